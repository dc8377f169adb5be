"""A whole run: open each spec, plan each system, then write."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from codegen.common.errors import InputError
from codegen.common.files import create_folder, read_bytes
from codegen.common.printing import counted, listed
from codegen.common.resources import TEMPLATES
from codegen.generate.merge.history import ManifestSummaries
from codegen.generate.model import Generation, Options, Settings, SystemResult
from codegen.generate.sources import SourceOpener
from codegen.manifest.coverage import SpecCoverage
from codegen.manifest.model import catalog_name
from codegen.manifest.plan import Plan
from codegen.manifest.workspace import Workspace, yaml_files

_GIT_ATTRIBUTES = b"base/** linguist-generated merge=union\nmanifest.schema.json linguist-generated\n"
_MOST_NAMED = 10


def generate(
    workspace: Workspace,
    specs: Sequence[Path | str],
    system: str | None,
    settings: Settings,
    options: Options,
) -> Generation:
    opener = SourceOpener(workspace, settings)

    def planned(is_locked: bool) -> Generation:
        summaries = ManifestSummaries()
        sources = opener.open_all(specs, system, meanwhile=partial(_prepare, workspace, summaries))
        from codegen.generate.system import plan_system  # drafting loads while the spec is being read

        if is_locked:
            from codegen.generate.pin_upgrade import upgrade_pins

            upgrade_pins(workspace)
        results: list[SystemResult] = []
        for source in sources:
            taken = _taken_names(workspace, source.name, results)
            results.append(plan_system(workspace, source, options, summaries, taken))
        return Generation(results, [*(result.plan for result in results), _workspace_files(workspace)])

    if options.check:
        return planned(is_locked=False)
    # A new workspace appears whole or not at all, so it needs no lock.
    if not workspace.root.exists() and _create(workspace, generation := planned(is_locked=False)):
        return generation
    with workspace.locked():
        generation = planned(is_locked=True)
        if not options.yes:
            _refuse_withdrawals(generation.systems)
        for plan in generation.plans:
            plan.apply(lambda: options.progress("writing"))
    return generation


def survey(workspace: Workspace, preview: bool) -> list[SpecCoverage]:
    summaries, opener, coverages = ManifestSummaries(), SourceOpener(workspace, Settings()), []
    for name in workspace.system_names():
        try:
            (source,) = opener.open_all((), name, meanwhile=partial(_prepare, workspace, summaries))
            from codegen.generate.system import plan_system, preview_system

            taken = _taken_names(workspace, name)
            coverages.append(
                preview_system(workspace, source, summaries, taken)
                if preview
                else plan_system(workspace, source, Options(check=True), summaries, taken).coverage
            )
        except InputError as error:
            coverages.append(SpecCoverage(name, problem=error.finding("unreadable-spec")))
    return coverages


def _prepare(workspace: Workspace, summaries: ManifestSummaries, system: str) -> None:
    """What planning can do without the spec, while another core reads that."""
    from codegen.generate.warm_up import warm_up

    warm_up()
    summaries.preload(yaml_files(workspace.manifests(system)))


def _create(workspace: Workspace, generation: Generation) -> bool:
    """False if another run has created the workspace meanwhile."""
    files = {name: each for plan in generation.plans for name, each in plan.new_files(workspace.root).items()}
    if is_created := create_folder(workspace.root, files):
        workspace.state()
    return is_created


def _taken_names(workspace: Workspace, system: str, planned: Sequence[SystemResult] = ()) -> set[str]:
    """The lower-case catalog names of other systems' tools."""
    others = [name for name in workspace.system_names() if name != system]
    ids = [path.stem for name in others for path in yaml_files(workspace.manifests(name))]
    ids += [tool_id for result in planned for tool_id in result.tool_ids]
    return {catalog_name(each).lower() for each in ids}


def _refuse_withdrawals(results: Sequence[SystemResult]) -> None:
    if ids := sorted(tool_id for result in results for tool_id in result.withdrawn):
        raise InputError(
            f"this selection takes {counted(len(ids), 'approved tool')} out of service: "
            f"{listed(ids[:_MOST_NAMED], len(ids))}. Nothing was changed. Add --yes if you mean it, "
            "or use --add to select more and keep the rest."
        )


def _workspace_files(workspace: Workspace) -> Plan:
    plan = Plan()
    path, schema = workspace.root / "manifest.schema.json", read_bytes(TEMPLATES / "manifest.schema.json")
    if not (path.exists() and _is_same_json(read_bytes(path), schema)):
        plan.generated[path] = schema
    if not workspace.system_names() and not (workspace.root / ".gitattributes").exists():
        plan.generate(workspace.root / ".gitattributes", _GIT_ATTRIBUTES)
    return plan


def _is_same_json(one: bytes, other: bytes) -> bool:
    """However a formatter has laid them out."""
    try:
        return bool(json.loads(one) == json.loads(other))
    except ValueError:
        return False
