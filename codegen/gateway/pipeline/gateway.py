"""The gateway that HTTP, MCP and Python callers share: its store, its current snapshot and its lifecycle."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from codegen.common.data import deeper_than
from codegen.common.errors import InputError
from codegen.gateway.auth.keyring import Keyring
from codegen.gateway.auth.keys import Key
from codegen.gateway.caller import Caller, Origin
from codegen.gateway.config import Config
from codegen.gateway.context import CallContext
from codegen.gateway.envelope import Envelope, File
from codegen.gateway.pipeline import builtin_tools
from codegen.gateway.pipeline.pipeline import Hooks, Pipeline
from codegen.gateway.pipeline.snapshot import WorkspaceSnapshot, read_workspace
from codegen.gateway.policies import budgets
from codegen.gateway.policies.approval import end_outdated
from codegen.gateway.policies.budgets import Left
from codegen.gateway.policies.decisions import ApprovalService
from codegen.gateway.policies.idempotency import HEARTBEAT_SECONDS
from codegen.gateway.policies.policy import ToolCall
from codegen.gateway.store.database import Clock, Database
from codegen.gateway.store.dialect import StoreDown
from codegen.gateway.store.store import Store
from codegen.gateway.store.transaction import FOREVER, Transaction
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace

T = TypeVar("T")

_IN_PROCESS = Origin()
_SCALARS = frozenset({str, int, float, bool, type(None)})
_HEARTBEATS_A_SWEEP = 60
_RESTRICTING_FILES = "workspace:restricting-files"


class Gateway:
    """Use it with `async with`, or between `open` and `close`, on one event loop."""

    def __init__(
        self, registry: Registry, config: Config, *, drafts: bool = False, clock: Clock | None = None
    ) -> None:
        self.drafts = drafts
        self.listening_url = ""
        self.hooks = Hooks()
        self.store = Store(Database(registry.workspace, config.store, clock))
        self._clock = clock or time.time
        self._keyring = Keyring(self.store)
        self.snapshot = WorkspaceSnapshot(registry, config, drafts, self.store)
        """A reload replaces it."""
        self._tasks: set[asyncio.Future[Any]] = set()

    @classmethod
    def load(cls, out: Path | str = "out", drafts: bool = False) -> Self:
        return cls(*read_workspace(Workspace(Path(out))), drafts=drafts)

    @property
    def registry(self) -> Registry:
        return self.snapshot.registry

    @property
    def config(self) -> Config:
        return self.snapshot.config

    @property
    def tools(self) -> Mapping[str, Tool]:
        """Those that are served."""
        return self.snapshot.tools

    @property
    def public_url(self) -> str:
        return (self.config.server.public_url or self.listening_url).rstrip("/")

    @property
    def approvals(self) -> ApprovalService:
        return ApprovalService(self.store, self.config)

    async def open(self) -> None:
        """Raises StoreDown if the store can't be reached, or is of a later release."""
        self.store.start()
        try:
            self.snapshot.require_files(
                await self.store.run(lambda tx: tx.get(_RESTRICTING_FILES, list) or [])
            )
            await self.store.run(partial(_sync_store, self.snapshot))
        except BaseException:
            await self.store.close()
            raise
        self._maintenance = asyncio.create_task(self._maintain())

    async def close(self) -> None:
        """Waits for the calls in flight, and for their records."""
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.snapshot.close()
        self._maintenance.cancel()
        await self.store.close()

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def reload(self, registry: Registry, config: Config) -> None:
        """Later calls use these. On InputError nothing has changed."""
        if config.store != self.config.store:
            message = "store has changed. Restart the gateway to use it."
            raise InputError(message, registry.workspace.gateway_file)
        snapshot = await asyncio.to_thread(WorkspaceSnapshot, registry, config, self.drafts, self.store)
        try:
            snapshot.require_files(self.snapshot.restricting_files)
        except InputError:
            await snapshot.close()
            raise
        old, self.snapshot = self.snapshot, snapshot
        self.store.run_later(partial(_sync_store, snapshot))
        self._spawn(old.close())

    async def execute(
        self,
        caller: Caller,
        tool_id: str,
        params: Mapping[str, Any] | None = None,
        origin: Origin = _IN_PROCESS,
    ) -> Envelope:
        """Calls a tool, built in or not, by its id or its catalog name. Every failure is an envelope."""
        params = {} if params is None else params
        if refusal := self._malformed(tool_id, params):
            return await self.reject(refusal, origin, caller=caller)
        tool_id, params = builtin_tools.unwrap(self.snapshot, tool_id, params)
        pipeline = self._begin(caller, tool_id, origin, self.registry.find(tool_id))
        if pipeline.writes:  # it goes on when its caller hangs up, so that the repeat finds an answer
            return await asyncio.shield(self._spawn(pipeline.run(params)))
        return await pipeline.run(params)

    async def reject(
        self, envelope: Envelope, origin: Origin, *, credential_id: str = "", caller: Caller | None = None
    ) -> Envelope:
        """Counts and audits a door's own refusal. A lock or a spent budget may take its place."""
        caller = caller or Caller("", credential_id=credential_id)
        return await self._begin(caller, envelope.tool_id, origin).refuse(envelope)

    def usable(self, caller: Caller) -> Mapping[str, Tool]:
        return self.snapshot.permissions.usable(caller)

    async def budgets_left(self, caller: Caller, tool_ids: Iterable[str] = ()) -> list[Left]:
        return await self.snapshot.budgets_left(caller, tool_ids)

    async def all_budgets_left(self) -> list[Left]:
        """Of every user, department, application and tool that has spent something that still counts."""
        snapshot = self.snapshot
        return await self.store.run(lambda tx: budgets.in_use(tx, snapshot.config.budgets, snapshot.tools))

    async def report_tokens(self, caller: Caller, tokens: int) -> None:
        meters = self.snapshot.meters_of(caller)
        await self.store.run(lambda tx: meters.report(tx, tokens))

    async def is_connected(self, caller: Caller, tool: Tool) -> bool:
        """Whether the caller has connected the account that this tool needs, if it needs one."""
        context = CallContext(caller, "", store=self.store, public_url=self.public_url)
        return await self.snapshot.executor.not_connected(tool, context) is None

    async def file(self, caller: Caller, file_id: str, origin: Origin = _IN_PROCESS) -> File | None:
        """A file from one of this caller's calls, by the `id` in its `meta.file`, if they may still use that tool."""
        tool_id, file = await self.snapshot.results.file(caller, file_id) or ("", None)
        tool = self.tools.get(tool_id)
        return file if tool and self.snapshot.permissions.allow(caller, origin, tool) else None

    def find_key(self, secret: str) -> Awaitable[Key | None]:
        return self._keyring.find(secret)

    async def read(self, query: Callable[[Database], T]) -> T:
        """Runs a query of the audit on a connection of its own, so that it holds up no call."""

        def run() -> T:
            with closing(Database(self.registry.workspace, self.config.store)) as database:
                return query(database)

        return await asyncio.to_thread(run)

    async def healthy(self) -> bool:
        with suppress(StoreDown):
            return await self.store.run(lambda _: True)
        return False

    def _malformed(self, tool_id: str, params: object) -> Envelope | None:
        nesting = self.config.budgets.requests.nesting
        if not isinstance(params, (dict, Mapping)):
            words = "The arguments are not an object.", "Send one object of names and values."
        elif not _SCALARS.issuperset(map(type, params.values())) and deeper_than(nesting, params):
            words = f"The arguments are nested more than {nesting} levels deep.", "Send flatter arguments."
        else:
            return None
        return self.snapshot.messages.refusal("PARAM_FORMAT_ERROR", tool_id[:100], "", *words)

    def _begin(self, caller: Caller, tool_id: str, origin: Origin, tool: Tool | None = None) -> Pipeline:
        snapshot = self.snapshot
        call = ToolCall.begin(caller, tool or tool_id, origin, snapshot.messages, self._clock())
        call.context.store, call.context.public_url = self.store, self.public_url
        if origin.reported_tokens and caller.user:
            meters = snapshot.meters_of(caller)
            self.store.run_later(lambda tx: meters.report(tx, origin.reported_tokens), expendable=True)
        return Pipeline(snapshot, self.hooks, call)

    def _spawn(self, work: Awaitable[T]) -> "asyncio.Future[T]":
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _maintain(self) -> None:
        """Deletes what has expired, and shows other nodes that this one's writes are still running."""
        while True:
            with suppress(StoreDown):
                while await self.store.run(lambda tx: tx.sweep(self.config.retention.audit_days)):
                    await asyncio.sleep(0.05)
            for _ in range(_HEARTBEATS_A_SWEEP):
                await asyncio.sleep(HEARTBEAT_SECONDS)
                if self._tasks:
                    self.store.run_later(lambda _: None, expendable=True)


def _sync_store(snapshot: WorkspaceSnapshot, tx: Transaction) -> None:
    """Brings the stored state into line with a newly loaded workspace."""
    end_outdated(tx, snapshot.registry.tools, snapshot.config.retention)
    tx.put(_RESTRICTING_FILES, snapshot.restricting_files, FOREVER)
