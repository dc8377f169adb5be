"""What changed for the agent since a git ref."""

from pathlib import Path

from codegen.manifest.model import Risk
from codegen.manifest.system import System
from codegen.manifest.workspace import Workspace
from codegen.review.diff.compare import changes_since
from codegen.review.diff.model import Diff


def diff(ref: str = "HEAD", *, out: Path | str = "out") -> Diff:
    """The workspace on disk against the same folder at `ref`, riskiest change first."""
    workspace = Workspace(Path(out))
    workspace.require_systems()

    def lowered(name: str, system: System) -> dict[str, Risk]:
        from codegen.generate.ratings import lowered_by_own_words  # a slow import, and seldom needed

        return lowered_by_own_words(workspace, name, system)

    return Diff(ref, changes_since(ref, workspace, lowered))
