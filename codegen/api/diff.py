"""What changed for the agent since a git ref."""

from pathlib import Path

from codegen.manifest.workspace import Workspace
from codegen.review.diff.compare import changes_since
from codegen.review.diff.model import Diff


def diff(ref: str = "HEAD", *, out: Path | str = "out") -> Diff:
    """The workspace on disk against the same folder at `ref`, riskiest change first."""
    workspace = Workspace(Path(out))
    workspace.require_systems()
    return Diff(ref, changes_since(ref, workspace))
