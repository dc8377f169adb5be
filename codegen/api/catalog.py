"""Release the catalog that a model is given."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from codegen.catalog.entries import DEFAULT_BUDGET
from codegen.catalog.filters import Filters
from codegen.catalog.folder import digest_of, publish, released_version
from codegen.catalog.formats.providers import FORMATS
from codegen.catalog.release import MODES, Mode, Release, Style, render_release
from codegen.common.data import one_or_many
from codegen.common.errors import InputError
from codegen.common.parallel import in_child
from codegen.manifest.coverage import SpecCoverage
from codegen.manifest.inputs import changed_inputs
from codegen.manifest.model import RISKS, Language, Risk
from codegen.manifest.registry import Registry, load_registry, open_registry
from codegen.manifest.workspace import Workspace

__all__ = ["Release", "catalog"]

_MANY_TOOLS = 5000
"""Past this, a changed spec is drafted before the manifests are loaded: both don't fit in memory together."""


def catalog(
    *,
    out: Path | str = "out",
    formats: Sequence[str] = (),
    drafts: bool = False,
    systems: Sequence[str] = (),
    tags: Sequence[str] = (),
    roles: Sequence[str] = (),
    max_risk: Risk = "critical",
    mode: Mode = "all",
    strict: bool = False,
    builtins: bool = False,
    budget: int = DEFAULT_BUDGET,
    language: Language | None = None,
    version: str | None = None,
    check: bool = False,
    write: bool = True,
) -> Release:
    """Renders `formats`, or all, into the workspace's catalog folder.

    With `check` the folder is only compared, and without `write` it is not even read. A release that has a
    `refusal` has written nothing.
    """
    formats, systems, tags, roles = map(one_or_many, (formats, systems, tags, roles))
    _check_choices("format", formats, FORMATS)
    _check_choices("mode", [mode], MODES)
    _check_choices("risk level", [max_risk], RISKS)
    workspace = Workspace(Path(out))
    size, folder = len(workspace.manifest_stems()), workspace.catalog
    read_specs = cache(partial(_read_specs, workspace, size))
    if size > _MANY_TOOLS and _has_changed_inputs(open_registry(workspace)):
        read_specs()
    style = Style(
        mode, strict, builtins, budget, language, version or (released_version(folder) if check else None)
    )
    filters = Filters(systems, tags, roles, max_risk)
    release = render_release(load_registry(workspace), filters, style, formats, drafts, read_specs)
    if release.refusal:
        return release
    if write or check:
        publish(release, folder, formats, check=check)
    else:
        release.digest = digest_of(release)
    return release


def _has_changed_inputs(registry: Registry) -> bool:
    try:
        return any(changed_inputs(registry, name) for name in registry.systems)
    except InputError:  # which the release reports, if it concerns its tools
        return False


def _read_specs(workspace: Workspace, size: int) -> list[SpecCoverage]:
    from codegen.api.manifests import survey  # drafting is a slow import, and seldom needed

    return in_child(lambda: survey(workspace), size)


def _check_choices(kind: str, given: Sequence[str], known: Sequence[str]) -> None:
    for each in given:
        if each not in known:
            raise InputError(f"{each!r} is not a {kind}. Choose from: {', '.join(known)}.")
