"""What changed for the agent since a git ref."""

from pathlib import Path

from codegen.manifest.workspace import Workspace
from codegen.review.diff.compare import Comparison
from codegen.review.diff.git import files_at, files_now
from codegen.review.diff.model import Diff
from codegen.review.diff.snapshot import Parsed, Snapshot


def diff(ref: str = "HEAD", *, out: Path | str = "out") -> Diff:
    """The workspace on disk against the same folder at `ref`, riskiest change first."""
    workspace = Workspace(Path(out))
    workspace.require_systems()
    now = files_now(workspace)
    parsed: Parsed = {}
    old = Snapshot(workspace.root, files_at(ref, workspace.root, now), parsed)
    return Diff(ref, Comparison(old, Snapshot(workspace.root, now, parsed)).entries())
