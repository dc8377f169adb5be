"""Planning one system: its own file, then its tools, then the schemas that they share."""

from collections.abc import Collection
from functools import partial

from msgspec.structs import replace

from codegen.common.data import JsonObject, as_map
from codegen.common.errors import InputError
from codegen.common.parallel import each_of, in_shares_after
from codegen.common.printing import counted
from codegen.draft.credentials import variable_name, with_settled_types
from codegen.draft.schemas import SchemaDrafter
from codegen.draft.system import draft_system
from codegen.draft.vocabulary import Vocabulary
from codegen.generate import selection
from codegen.generate.job import Changes, Job
from codegen.generate.merge import conflicts
from codegen.generate.merge.ancestors import Ancestors
from codegen.generate.merge.history import History, ManifestSummaries, read_history
from codegen.generate.merge.ownership import FileMerge
from codegen.generate.model import Counts, Options, SystemResult
from codegen.generate.schemas import plan_each_schema, plan_schemas
from codegen.generate.sources import SystemSource
from codegen.generate.tools import ToolIds, ToolPlanner
from codegen.manifest.base import Base
from codegen.manifest.coverage import SpecCoverage, Unselected
from codegen.manifest.inputs import encode_inputs
from codegen.manifest.model import RISKS
from codegen.manifest.registry import SchemaFiles
from codegen.manifest.selection import Filter
from codegen.manifest.system import System
from codegen.manifest.workspace import Workspace
from codegen.spec.model import OperationSummary, Spec
from codegen.spec.servers import beside_spec
from codegen.yamlio.records import to_record

_HEADER = (
    "# How this system is read and called. Paths start at the workspace; secrets are named, never stored.\n"
)


def plan_system(
    workspace: Workspace,
    source: SystemSource,
    options: Options,
    summaries: ManifestSummaries,
    taken: Collection[str],
) -> SystemResult:
    """`taken` holds the lower-case catalog names of other systems' tools."""
    job, ids, changes = _start(workspace, source, options, summaries, taken)
    name, spec = job.name, job.spec
    schema_files = SchemaFiles(workspace.schemas(name))
    # Choosing ids takes one core, so the others start on the schemas.
    tools, schema_plans = in_shares_after(
        lambda: ToolPlanner(job, ids.of_selected(spec)),
        partial(plan_each_schema, job, schema_files),
        list(spec.schemas),
        size=len(spec.operations) + len(spec.schemas),
    )
    tools.plan(changes)
    plan_schemas(job, schema_files, schema_plans, changes)
    _plan_base(job, changes)

    plan, risks = changes.plan, {risk: changes.risks[risk] for risk in RISKS}
    stale = sorted((plan.changed.keys() - plan.incidental) | plan.moved.keys())
    unselected = list(map(_unselected, spec.unselected))
    coverage = SpecCoverage(
        name, sorted(changes.missing), changes.orphans, changes.unknown, stale, unselected
    )
    tool_ids, counts = list(tools.ids.values()), Counts(**changes.counts)
    return SystemResult(name, tool_ids, counts, risks, changes.withdrawn, changes.findings, coverage, plan)


def preview_system(
    workspace: Workspace, source: SystemSource, summaries: ManifestSummaries, taken: Collection[str]
) -> SpecCoverage:
    """The operations that have no manifest. Only the unselected ones are drafted, for their ids and risks."""
    job, ids, _ = _start(workspace, source, Options(check=True), summaries, taken)
    known = {key for key, past in job.history.by_operation.items() if past.files or past.is_broken}
    coverage = SpecCoverage(job.name, missing=sorted({each.key for each in job.spec.operations} - known))
    if job.spec.unselected:
        whole = source.whole_spec
        schemas = SchemaDrafter(whole, job.name, job.system.language, job.vocabulary)
        planner = ToolPlanner(replace(job, spec=whole, schemas=schemas), ids.of_all)
        by_key = {operation.key: operation for operation in whole.operations}
        coverage.unselected = each_of(
            lambda each: _unselected(each, ids.of_all[each.key], planner.risk_of(by_key[each.key])),
            job.spec.unselected,
        )
    return coverage


def _unselected(it: OperationSummary, tool_id: str = "", risk: str | None = None) -> Unselected:
    return Unselected(it.method, it.path, it.operation_id, it.summary, it.tags, tool_id, risk)


def _start(
    workspace: Workspace,
    source: SystemSource,
    options: Options,
    summaries: ManifestSummaries,
    taken: Collection[str],
) -> tuple[Job, ToolIds, Changes]:
    """Settle the selection and the system's file, on which all else depends."""
    name, base_file = source.name, workspace.base_file(source.name)
    base, vocabulary = Base.read(base_file), Vocabulary(workspace)
    history = read_history(workspace.manifests(name), source.reading.spec, base, summaries)
    ids = ToolIds(source, history, vocabulary, taken)
    source, added = _reselected(source, history, ids)
    spec, ancestors = source.reading.spec, Ancestors(base, base_file)
    changes = Changes(findings=list(source.reading.warnings))
    for path, content in source.copies.items():
        changes.plan.generate(path, content)
    system = _plan_system_file(workspace, source, ancestors, vocabulary, changes)
    schemas = SchemaDrafter(spec, name, system.language, vocabulary)
    job = Job(workspace, name, system, spec, ancestors, history, vocabulary, schemas, options, added)
    _check_selection(job, changes)
    changes.base["inputs", ""] = encode_inputs(workspace, system, source.reading.checksums)
    return job, ids, changes


def _reselected(source: SystemSource, history: History, ids: ToolIds) -> tuple[SystemSource, frozenset[str]]:
    """The source with `--add` and `--remove` applied, and the keys of the operations that `--add` names."""
    settings, spec, wanted = source.settings, source.reading.spec, source.selection
    if not (settings.add or settings.remove or wanted.add):
        return source, frozenset()
    for document in history.custom:
        if document.data["tool_id"] in settings.remove:
            raise InputError("is a tool of your own. Delete this file, its stub and its pin.", document.path)
    operations = [*spec.operations, *spec.unselected]
    tool_ids = ids.of_all if settings.add else ids.of_selected(spec) | ids.kept
    add = selection.named_operations(settings.add, operations, tool_ids)
    remove = selection.named_operations(settings.remove, operations, tool_ids)
    remove += filter(settings.exclude.matches_any, (each for each in spec.operations if each not in add))
    if add and source.document is None and wanted.include == Filter():
        wanted = replace(wanted, include=selection.only_these(operations, add))
    wanted = selection.with_operations(wanted, operations, add, remove)
    return source.with_selection(wanted), frozenset(each.key for each in add)


def _plan_base(job: Job, changes: Changes) -> None:
    path = job.workspace.base_file(job.name)
    base = Base(changes.base)
    differences = base.differences(job.base)
    if differences or not job.base.is_tidy:
        changes.plan.generated[path] = base.to_bytes()
        if all(kind in ("inputs", "replaced") for kind, _ in differences):
            changes.plan.incidental.add(path)


def _check_selection(job: Job, changes: Changes) -> None:
    spec, path = job.spec, job.workspace.system_file(job.name)
    idle = list(selection.unmatched_patterns(job.system.select, [*spec.operations, *spec.unselected]))
    if spec.unselected and not spec.operations:
        cure = " ".join(idle) or "Every list that is given has to match."
        raise InputError(
            f"the selection leaves none of {counted(len(spec.unselected), 'operation')}. {cure}", path
        )
    for sentence in idle:
        changes.warn(path, "idle-selection", sentence)


def _plan_system_file(
    workspace: Workspace, source: SystemSource, ancestors: Ancestors, vocabulary: Vocabulary, changes: Changes
) -> System:
    """Returns the system as the file will have it."""
    path, document = workspace.system_file(source.name), source.document
    ancestor = ancestors.of(document, ("system", "")) if document else None
    fresh = _draft(source, ancestor.draft if ancestor else {}, vocabulary)
    stamp = changes.remember(("system", ""), fresh)
    if document is None:
        data = source.data | {key: value for key, value in fresh.items() if key not in source.data}
        changes.create(path.parent, source.name, data, stamp, _HEADER)
    else:
        merged = FileMerge(ancestor).system_or_schema(source.data, fresh, conflicts.KEY)
        data = {key: merged[key] for key in source.data | merged if key in merged}
        changes.update(document, data, stamp)
    return to_record(data, System, path)


def _draft(source: SystemSource, before: JsonObject, vocabulary: Vocabulary) -> JsonObject:
    """The new draft of the system's file. Variable names and credential types stay as in the draft `before`."""
    spec = source.reading.spec
    variable = before.get("base_url_env") or ""
    is_renamed = variable and variable != variable_name(source.name, "base url")
    prefix = variable.removesuffix("_BASE_URL") if is_renamed else source.name
    fresh = {"owner": None} | draft_system(spec, source.name, vocabulary, prefix)
    # An address that was left relative before stays so, since pins hold it.
    if (url := source.data.get("source")) and before.get("base_url", "") != spec.base_url:
        fresh["base_url"] = beside_spec(spec.base_url, url)
    if spec.unselected and before:
        fresh = _with_earlier_rules(fresh, before, spec)
    if earlier := before.get("credentials"):
        drafted, edited = as_map(fresh.get("credentials")), as_map(source.data.get("credentials"))
        if credentials := with_settled_types(drafted, earlier, edited, spec):
            fresh["credentials"] = credentials
    return fresh


def _with_earlier_rules(fresh: JsonObject, before: JsonObject, spec: Spec) -> JsonObject:
    """Keep earlier rules: they come from what many operations share, which a small selection may not show."""
    kept = ["language"] if "wrapper" in fresh else ["language", "wrapper", "errors"]
    earlier = {key: before[key] for key in kept if key in before}
    credentials = {
        name: each for name, each in before.get("credentials", {}).items() if name in spec.security_schemes
    }
    for key, entries in (("credentials", credentials), ("parameters", before.get("parameters"))):
        if entries:
            earlier[key] = entries | fresh.get(key, {})
    return fresh | earlier
