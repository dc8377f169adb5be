"""Many jobs in one transaction, each applied once even if the connection breaks during a commit.

Every batch writes its number under this node's name. After a failed commit the next transaction reads
that number, and so learns whether the batch took effect.
"""

import secrets
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from codegen.common.errors import InputError
from codegen.gateway.errors import log
from codegen.gateway.store.database import Database
from codegen.gateway.store.transaction import DAY, LAST_RECORD, Transaction

Work = Callable[[Transaction], Any]


class StoreJob(msgspec.Struct):
    work: Work
    names: Sequence[str] = ()
    """The state that `work` will read."""
    durable: bool = False
    must_commit: bool = False
    """Tried again until it is committed."""
    undo: Work | None = None
    """Run if `work` was committed though its caller was told that it failed."""
    result: Any = None
    error: Exception | None = None


class Heartbeat(msgspec.Struct):
    """A node's latest commit."""

    batch: int
    time: float


class Committer:
    def __init__(self, database: Database) -> None:
        self.node = f"node:{secrets.token_hex(12)}"
        self.has_committed = False
        self._database = database
        self._number = 0
        self._to_commit: list[StoreJob] = []
        self._in_doubt: list[StoreJob] = []

    @property
    def backlog(self) -> int:
        return len(self._to_commit) + len(self._in_doubt)

    def commit(self, jobs: list[StoreJob]) -> None:
        """Leaves each job's result or error in it. Raises if the store fails."""
        self._to_commit += [job for job in jobs if job.must_commit]
        durable = any(job.durable for job in jobs)
        names = {LAST_RECORD}.union(*(job.names for job in jobs))
        with self._database.transaction(durable, names) as transaction:
            # Jobs that must commit go first, so that a call finds the effects of those that ended before it.
            batch = [
                *self._after_failed_commit(transaction),
                *self._to_commit,
                *(job for job in jobs if not job.must_commit),
            ]
            self._to_commit, self._in_doubt = [], batch
            self._number += 1
            if len(batch) > len(jobs):
                transaction.load({name for job in batch for name in job.names})
            for job in batch:
                self._attempt(job, transaction)
            transaction.put(self.node, Heartbeat(self._number, transaction.now), transaction.now + 30 * DAY)
        self._in_doubt = []
        self.has_committed = True

    def _after_failed_commit(self, transaction: Transaction) -> list[StoreJob]:
        """The undo jobs if a failed commit did take effect. Otherwise its jobs that must commit."""
        if not self._in_doubt:
            return []
        beat = transaction.get(self.node, Heartbeat)
        if beat and beat.batch == self._number:
            return [StoreJob(job.undo, must_commit=True) for job in self._in_doubt if job.undo]
        return [job for job in self._in_doubt if job.must_commit]

    def _attempt(self, job: StoreJob, transaction: Transaction) -> None:
        """One job's fault must not fail the others. Jobs check first and write last."""
        try:
            job.result = job.work(transaction)
        except self._database.dialect.failure:
            raise
        except Exception as error:
            job.error = error
            if job.must_commit and not isinstance(error, InputError):
                log.exception("The store could not apply a call's outcome.")
