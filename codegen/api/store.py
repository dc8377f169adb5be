"""A workspace's store, for jobs that use it without running a gateway."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from codegen.gateway.config import Config, load_config
from codegen.gateway.store.database import Database
from codegen.manifest.workspace import Workspace


def existing_workspace(out: Path | str) -> Workspace:
    workspace = Workspace(Path(out))
    if not workspace.gateway_file.exists():
        workspace.require_systems()
    return workspace


@contextmanager
def opened_store(out: Path | str) -> Iterator[tuple[Database, Config]]:
    workspace = existing_workspace(out)
    config = load_config(workspace)
    with closing(Database(workspace, config.store)) as database:
        yield database, config
