"""`gen adapters`: stubs for people to edit, and the argument types that they import."""

from collections.abc import Sequence
from pathlib import Path

from codegen.adapters.plan import AdapterChanges, update_adapters
from codegen.common.data import one_or_many
from codegen.manifest.workspace import Workspace

__all__ = ["AdapterChanges", "write_adapters"]


def write_adapters(
    tools: Sequence[str] = (), *, out: Path | str = "out", drafts: bool = False, check: bool = False
) -> AdapterChanges:
    """For the tools that these ids and globs name, whatever their status. With none, for all that are ready.

    With `check`, it only says what would change.
    """
    return update_adapters(Workspace(Path(out)), one_or_many(tools), drafts, check)
