"""Reading a whole workspace, and noticing when it changes.

Files are polled, not watched: a mounted volume or a swapped symbolic link sends no events, the database
beside them sends thousands, and a change made while loading can't be missed.
"""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from codegen.manifest.registry import Registry, load_registry
from codegen.manifest.workspace import Workspace

_POLL_SECONDS = 0.4
_REST_PER_SCAN = 50  # a huge workspace is looked at less often, and never takes over 2% of the time
_SUFFIXES = (".yaml", ".yml", ".py", ".j2", ".js", ".css", ".pem")


def load_whole(workspace: Workspace, drafts: bool) -> Registry:
    """With every schema that an offered tool needs read now, so that later edits can't reach into it."""
    registry = load_registry(workspace)
    registry.require_readable()
    offered = registry.offered(drafts)
    for schemas in {tool.schemas for tool in offered}:
        manifests = [tool.manifest for tool in offered if tool.schemas is schemas]
        schemas.reach(*(each.parameters for each in manifests), *(each.returns for each in manifests))
    return registry


def fingerprint(workspace: Workspace) -> int:
    """Changes with any file that the gateway reads."""
    files = []
    for folder, folders, names in os.walk(workspace.root, followlinks=True):
        unread = ("base", "catalog") if Path(folder) == workspace.root else ("__pycache__",)
        folders[:] = [name for name in folders if name[0] != "." and name not in unread]
        for name in names:
            if name[0] != "." and name.lower().endswith(_SUFFIXES):
                with suppress(OSError):  # gone since it was listed
                    stat = os.stat(f"{folder}/{name}")  # noqa: PTH116
                    files.append((folder, name, stat.st_mtime_ns, stat.st_size, stat.st_ino))
    return hash(frozenset(files))


async def changes(workspace: Workspace, loaded: int) -> AsyncIterator[None]:
    """Yields once the files differ from those loaded and have stopped changing."""
    previous, pause = loaded, _POLL_SECONDS
    while True:
        await asyncio.sleep(pause)
        started = time.monotonic()
        current = await asyncio.to_thread(fingerprint, workspace)
        scan = time.monotonic() - started
        if current == previous != loaded:
            loaded = current
            yield
        previous = current
        pause = max(_POLL_SECONDS, min(scan * _REST_PER_SCAN, 5) if current == loaded else 0)
