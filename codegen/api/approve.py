"""Marking finished tools ready."""

from collections.abc import Sequence
from pathlib import Path

from codegen.common.data import one_or_many
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace
from codegen.review.approve import Approvals, approve_tools
from codegen.review.editing import locked


def approve(tools: str | Sequence[str], *, out: Path | str = "out", reason: str | None = None) -> Approvals:
    """Check, pin and mark ready the tools that these ids and globs name."""
    workspace, patterns = Workspace(Path(out)), one_or_many(tools)
    with locked(workspace):
        return approve_tools(load_registry(workspace, patterns), patterns, reason)
