"""Planning the shared schemas: those that the drafts reach are added or merged, and the rest stay."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from codegen.common.data import Schema
from codegen.common.errors import InputError
from codegen.common.files import read_bytes
from codegen.generate.job import Changes, Job
from codegen.generate.merge.conflicts import SCHEMA_KEY
from codegen.generate.merge.schema_names import renamed_schemas
from codegen.manifest.base import Encoded
from codegen.manifest.registry import UNREADABLE, SchemaFiles
from codegen.schema.walk import SchemaSet, references


def plan_each_schema(job: Job, files: SchemaFiles, names: Sequence[str]) -> dict[str, Changes]:
    """A plan for each named schema. Only later is it known which of them the tools reach."""
    folder = job.workspace.schemas(job.name)

    def plan(name: str) -> Changes:
        fresh, changes = job.schemas.shared(name), Changes()
        if name in files:
            _merge(job, files, name, name, fresh, changes)
        else:
            changes.create(folder, name, fresh, changes.remember(("schema", name), fresh))
        return changes

    return {name: plan(name) for name in names}


def plan_schemas(
    job: Job, files: SchemaFiles, shares: Iterable[dict[str, Changes]], changes: Changes
) -> None:
    """Add the plans of the schemas that the tools in `changes` reach."""
    plans = {name: plan for share in shares for name, plan in share.items()}
    reached: set[str] = set()
    while waiting := sorted((changes.referenced - reached) & plans.keys()):
        reached.update(waiting)
        for name in waiting:
            changes.add(plans[name])
    drafted = {name: draft for (kind, name), draft in job.base.encoded.items() if kind == "schema"}
    unused = {name: draft for name, draft in drafted.items() if name in files and name not in reached}
    _follow_renames(job, files, unused, changes)
    _leave_or_prune(job, files, unused, changes)


def _merge(job: Job, files: SchemaFiles, old_name: str, name: str, fresh: Schema, changes: Changes) -> None:
    try:
        document = files.document(old_name)
    except InputError as error:
        changes.report_unreadable(error)
        changes.note_references(msgspec.json.encode(fresh))
        changes.base["schema", name] = job.base.encoded.get(("schema", old_name), b"{}")
        return
    merge = job.merge_of(document, ("schema", old_name), fresh, job.spec.schemas[name])
    merged = merge.system_or_schema(document.data, fresh, SCHEMA_KEY)
    changes.update(document, merged, changes.remember(("schema", name), fresh), merge.ancestor)
    changes.remember_replaced(("schema", name), merge.replaced)
    if job.options.prune:
        changes.still_needed.update(references(merged))


def _follow_renames(job: Job, files: SchemaFiles, unused: dict[str, Encoded], changes: Changes) -> None:
    """A schema that the spec renamed keeps its file, and so what people filled in."""
    folder = job.workspace.schemas(job.name)
    created = changes.plan.created.get(folder, {})
    if not (created and unused):
        return
    before = {name: msgspec.json.decode(draft) for name, draft in unused.items()}
    now = {name: job.schemas.shared(name) for name in sorted(file.removesuffix(".yaml") for file in created)}
    of_retired = _reached(before, changes.still_needed)
    for old_name, name in renamed_schemas(before, now, of_retired).items():
        del created[f"{name}.yaml"]
        _merge(job, files, old_name, name, now[name], changes)
        path = files.path(old_name)
        if old_name in of_retired and old_name.lower() != name.lower():  # they may come back for it
            change = changes.plan.changed.pop(path, None)
            created[f"{name}.yaml"] = change[1].encode() if change else read_bytes(path)
        else:
            del unused[old_name]
            changes.plan.moved[path] = folder / f"{name}.yaml"


def _reached(schemas: Mapping[str, Schema], names: Iterable[str]) -> set[str]:
    return set(SchemaSet(schemas).reached_from(names))


def _leave_or_prune(job: Job, files: SchemaFiles, unused: dict[str, Encoded], changes: Changes) -> None:
    needed = set(unused)
    if job.options.prune and not any(each.rule == UNREADABLE for each in changes.findings):
        needed = _reached(files, changes.still_needed)
    for name, draft in unused.items():
        if name in needed:
            changes.base["schema", name] = draft
        else:
            changes.plan.deleted.append(files.path(name))
