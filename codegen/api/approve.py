"""Marking finished tools ready."""

from collections.abc import Sequence
from pathlib import Path

from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace
from codegen.review.approve import Approvals, approve_tools


def approve(tools: str | Sequence[str], out: Path | str = "out", *, reason: str | None = None) -> Approvals:
    """Check, pin and mark ready the tools that these ids and globs name."""
    workspace = Workspace(Path(out))
    with workspace.locked():
        return approve_tools(load_registry(workspace), [tools] if isinstance(tools, str) else tools, reason)
