"""What the doors serve: a gateway, with sign-in and pages, that follows changes to its workspace.

Files are polled, not watched: a mounted volume or a swapped symbolic link sends no events, the database
beside them sends thousands, and a change made while loading can't be missed.
"""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from codegen.common.data import JsonObject
from codegen.common.errors import InputError
from codegen.gateway.config import Config
from codegen.gateway.context import new_trace_id
from codegen.gateway.doors.identity import Identities, Verifiers
from codegen.gateway.doors.pages.approval_html import Pages
from codegen.gateway.envelope import Envelope
from codegen.gateway.errors import ToolError, log
from codegen.gateway.notifications import Notifier
from codegen.gateway.pipeline.gateway import Gateway
from codegen.gateway.pipeline.snapshot import read_workspace, workspace_language
from codegen.gateway.upstream.tracing import configured_tracing
from codegen.manifest.registry import Registry
from codegen.manifest.workspace import Workspace

_POLL_SECONDS = 0.4
_REST_PER_SCAN = 50  # a huge workspace is looked at less often, and never takes over 2% of the time
_SUFFIXES = (".yaml", ".yml", ".py", ".j2", ".js", ".css", ".pem")


def success(tool_id: str, data: Any, about: JsonObject | None = None) -> Envelope:
    """An answer of the gateway's own, in a new trace."""
    return Envelope.ok(tool_id, new_trace_id(), data, meta=about)


class Loaded:
    """What the doors take from one reading of the workspace. A reload replaces all of it or none."""

    def __init__(self, registry: Registry, config: Config) -> None:
        self.language = workspace_language(registry, config)
        self.verifiers = Verifiers(config, registry.workspace)
        self.notifier = Notifier(config.notify, registry, self.language)
        self.pages = Pages(registry.workspace)


class Service:
    def __init__(self, workspace: Workspace, drafts: bool = False) -> None:
        self.workspace = workspace
        self._fingerprint = fingerprint(workspace)
        registry, config = read_workspace(workspace)
        self.loaded, self.gateway = Loaded(registry, config), Gateway(registry, config, drafts=drafts)
        self.identities = Identities(self.gateway, self.loaded.verifiers)
        hooks = self.gateway.hooks
        hooks.on_approval_needed.append(
            lambda approval, url: self.loaded.notifier.approval_needed(approval, url)
        )
        if tracing := configured_tracing():
            hooks.around_call = lambda call: tracing.call_span(call.record, call.origin.traceparent)
        self.stale = False
        """The files have changed and can't be loaded."""
        self.on_reload: list[Callable[[], Awaitable[None]]] = []

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self.gateway:
            watcher = asyncio.create_task(self._follow_changes())
            try:
                yield
            finally:
                watcher.cancel()
                await asyncio.wait([watcher])
        await asyncio.to_thread(self.loaded.notifier.finish)
        if tracing := configured_tracing():
            await asyncio.to_thread(tracing.flush)

    def refusal(self, error: ToolError, tool_id: str = "") -> Envelope:
        return self.gateway.snapshot.messages.from_error(error, tool_id[:100], new_trace_id())

    async def _follow_changes(self) -> None:
        async for _ in changes(self.workspace, self._fingerprint):
            try:
                await self._reload()
            except Exception as error:  # people's stubs run on import, and may raise anything
                self.stale = True
                log.error(
                    "still serving the workspace as it was: %s",
                    error,
                    exc_info=not isinstance(error, InputError),
                )

    async def _reload(self) -> None:
        registry, config = await asyncio.to_thread(read_workspace, self.workspace, self.gateway.registry)
        fresh = await asyncio.to_thread(Loaded, registry, config)
        await self.gateway.reload(registry, config)
        self.loaded, self.stale = fresh, False
        self.identities = Identities(self.gateway, fresh.verifiers)
        log.info("reloaded the workspace: %d tools", len(self.gateway.tools))
        for listener in self.on_reload:
            await listener()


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
