"""The store as the event loop sees it: group commit on a thread of its own.

While one batch commits, the next gathers, so a busy gateway pays for a transaction once in many calls.
"""

import asyncio
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from codegen.gateway.errors import log
from codegen.gateway.store.committer import Committer, StoreJob, Work
from codegen.gateway.store.database import Database
from codegen.gateway.store.dialect import StoreDown
from codegen.gateway.store.transaction import Transaction

T = TypeVar("T")

_TIMEOUT_SECONDS = 5.0
_TIMEOUT_WHEN_DOWN = 0.5
_WATCH_SECONDS = 0.25
_LINGER_SECONDS = 0.005
_BATCH_JOBS = 500
_BUSY_JOBS = 2
_SMOOTHING = 8
_GATHER_TURNS = 10
_BACKLOG_JOBS = 10_000


_Waiting = tuple[StoreJob, "asyncio.Future[Any] | None", float]
"""A job, who waits for it, and since when."""


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._committer = Committer(database)
        self.node = self._committer.node
        self._queue: list[_Waiting] = []
        self._running: list[_Waiting] | None = None
        self._start: asyncio.Handle | None = None
        self._lingering = False
        self._down = False
        self._open = False
        self.busy = False
        """Of late, several calls have waited for each transaction."""
        self._waiters = 0.0
        self._inbox: SimpleQueue[list[StoreJob] | None] = SimpleQueue()

    def start(self) -> None:
        """On the event loop that will use the store."""
        self._loop = asyncio.get_running_loop()
        self._open = True
        # A daemon, so that a database that hangs can't keep the process from ending.
        self._thread = threading.Thread(target=self._serve, name="store", daemon=True)
        self._thread.start()
        self._watcher = self._loop.call_later(_WATCH_SECONDS, self._watch)

    @property
    def _backlog(self) -> int:
        return len(self._queue) + self._committer.backlog

    async def run(
        self,
        work: Callable[[Transaction], T],
        names: Sequence[str] = (),
        *,
        durable: bool = False,
        must_commit: bool = False,
        undo: Work | None = None,
    ) -> T:
        """The result of `work`, once it is committed. Raises StoreDown within seconds otherwise."""
        if not self._open:
            raise StoreDown("the gateway is not open.")
        future: asyncio.Future[T] = self._loop.create_future()
        self._queue.append((StoreJob(work, names, durable, must_commit, undo), future, self._loop.time()))
        if self._running is None and (self._start is None or self._lingering):
            self._schedule(linger=False)
        try:
            return await future
        except asyncio.CancelledError:
            if undo and not future.cancelled() and not future.exception():
                self.run_later(undo)
            raise

    def run_later(self, work: Work, names: Sequence[str] = (), *, expendable: bool = False) -> None:
        """Commits `work` soon, or once the store is back, without waiting. A long outage drops `expendable` work."""
        if not self._open or (expendable and self._down and self._backlog > _BACKLOG_JOBS):
            return
        self._queue.append((StoreJob(work, names, must_commit=True), None, 0))
        if self._running is None and self._start is None and not self._down:
            self._schedule(linger=True)

    async def close(self) -> None:
        if not self._open:
            return
        try:
            await self.run(lambda _: None, durable=True)
        except StoreDown:
            if self._committer.backlog:
                log.error("The store is down: up to %d outcomes were not recorded.", self._backlog)
        self._open = False
        self._watcher.cancel()
        self._inbox.put(None)
        await asyncio.to_thread(self._thread.join, 1)

    def _schedule(self, linger: bool) -> None:
        """Work that nobody waits for lingers a moment, to share the next call's transaction."""
        if self._start:
            self._start.cancel()
        self._lingering = linger
        if linger:
            self._start = self._loop.call_later(_LINGER_SECONDS, self._send)
        else:
            self._start = self._loop.call_soon(self._send, _GATHER_TURNS if self.busy else 0)

    def _send(self, turns: int = 0) -> None:
        """After so many more turns of the loop, in which calls that are a stage behind can join the batch."""
        if turns:
            self._start = self._loop.call_soon(self._send, turns - 1)
            return
        self._start = None
        self._running, self._queue = self._queue[:_BATCH_JOBS], self._queue[_BATCH_JOBS:]
        self._inbox.put([job for job, _, _ in self._running])

    def _serve(self) -> None:
        while (jobs := self._inbox.get()) is not None:
            failure = None
            try:
                self._committer.commit(jobs)
            except StoreDown as error:
                failure = error
            except Exception as error:
                failure = StoreDown(f"the store can't be used: {error}", self._database.dialect.name)
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._finish, failure)
        self._database.close()

    def _finish(self, failure: StoreDown | None) -> None:
        batch, self._running = self._running or [], None
        self._note(failure)
        awaited = [(job, future) for job, future, _ in batch if future]
        self._waiters += (len(awaited) - self._waiters) / _SMOOTHING
        self.busy = self._waiters >= _BUSY_JOBS
        for job, future in awaited:
            if job.undo and not failure and (future.done() or job.error):
                self.run_later(job.undo)
            if future.done():
                continue
            if failure:
                future.set_exception(StoreDown(failure.message, failure.file))
            elif job.error:
                future.set_exception(job.error)
            else:
                future.set_result(job.result)
        if self._queue:
            self._schedule(linger=not any(future for _, future, _ in self._queue))

    def _watch(self) -> None:
        """Fail the calls that have waited too long, and try a store that was down again."""
        self._watcher = self._loop.call_later(_WATCH_SECONDS, self._watch)
        limit = self._loop.time() - (_TIMEOUT_WHEN_DOWN if self._down else _TIMEOUT_SECONDS)
        for _, future, since in (*(self._running or ()), *self._queue):
            if future and since < limit and not future.done():
                failure = StoreDown("the store does not answer.", self._database.dialect.name)
                self._note(failure)
                future.set_exception(failure)
        if self._down:
            self._queue = [
                each for each in self._queue if each[0].must_commit or not (each[1] and each[1].done())
            ]
            if self._running is None:
                self._schedule(linger=False)

    def _note(self, failure: StoreDown | None) -> None:
        if self._down != bool(failure) and self._committer.has_committed:
            log.warning(
                f"{failure} (calls are refused until it is back)" if failure else "The store is back."
            )
        self._down = bool(failure)
