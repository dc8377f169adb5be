"""Drafting and updating manifests."""

from collections.abc import Callable
from pathlib import Path

from codegen.generate import run
from codegen.generate.model import Generation, Options, Settings
from codegen.manifest.coverage import SpecCoverage
from codegen.manifest.workspace import Workspace


def manifests(
    *specs: Path | str,
    out: Path | str = "out",
    system: str | None = None,
    settings: Settings | None = None,
    check: bool = False,
    prune: bool = False,
    restore: bool = False,
    yes: bool = False,
    progress: Callable[[str], None] = lambda stage: None,
) -> Generation:
    """Draft each spec (a file, a URL or `-`), or with none update every known system.

    Only with `yes` may the selection take approved tools out of service.
    """
    options = Options(check=check, prune=prune, restore=restore, yes=yes, progress=progress)
    return run.generate(Workspace(Path(out)), specs, system, settings or Settings(), options)


def survey(workspace: Workspace, *, preview: bool = False) -> list[SpecCoverage]:
    """How each system's manifests stand against its spec. Writes nothing.

    With `preview`, only `missing` and `unselected` are filled, the latter with the id and risk that `--add`
    would give each operation.
    """
    return run.survey(workspace, preview)
