"""`gen learn`: recorded traffic to an overlay."""

from collections.abc import Callable, Iterator
from pathlib import Path

from codegen.learn.calls import RecordedCall, Script
from codegen.learn.har import read_har
from codegen.learn.run import Learned, plan_learning, system_named
from codegen.manifest.workspace import Workspace

__all__ = ["Learned", "learn"]


def learn(
    *recordings: Path | str,
    system: str,
    out: Path | str = "out",
    base_url: str | None = None,
    new: bool = False,
    dry_run: bool = False,
    progress: Callable[[str], None] = lambda stage: None,
) -> Learned:
    """Add what HAR files show to the system's learned overlay, and create the system if there is none.

    `base_url` is the system's address in the recordings, for when it can't be told from them. `new` creates the
    system even if its name is near that of another.
    """
    stages = iter(("reading", "learning"))

    def traffic() -> Iterator[RecordedCall | Script]:
        stage = next(stages)
        for path in recordings:
            yield from read_har(Path(path), lambda done: progress(f"{stage}: {done >> 20:,} MB"))

    workspace = Workspace(Path(out))
    learned = plan_learning(workspace, system_named(workspace, system, new), traffic, base_url)
    if not dry_run:
        learned.save(workspace)
    return learned
