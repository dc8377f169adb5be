"""The embedded store. The processes of one machine may share it."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from codegen.common.errors import shown
from codegen.gateway.store.dialect import Row, Statement
from codegen.manifest.workspace import Workspace

_FILE = "gateway.db"
_BUSY_SECONDS = 4
_POLL_SECONDS = 0.25


class Sqlite:
    failure: type[Exception] = sqlite3.Error
    types = {"id": "INTEGER", "key": "TEXT", "bytes": "BLOB"}

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._path = workspace.root.absolute() / ".state" / _FILE
        self.name = shown(self._path)

    def exists(self) -> bool:
        return self._path.exists()

    def connect(self) -> None:
        if not self.exists():
            self._create()
        self._connection = sqlite3.connect(
            self._path,
            timeout=_BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=256,
        )
        self._inode, self._next_check = self._path.stat().st_ino, 0.0
        self._durable: bool | None = None
        self.execute("PRAGMA journal_size_limit = 67108864")

    def _create(self) -> None:
        """Under a lock, since SQLite refuses rather than waits when two processes switch to WAL at once."""
        with self._workspace.locked():
            if not self.exists():
                for leftover in ("-wal", "-shm"):  # of a database that was deleted
                    self._path.with_name(_FILE + leftover).unlink(missing_ok=True)
                partial = self._path.with_suffix(".partial")
                partial.touch(0o600)
                connection = sqlite3.connect(partial)
                connection.execute("PRAGMA journal_mode = WAL")
                connection.close()
                partial.replace(self._path)

    def begin(self, durable: bool, query: Statement | None = None) -> tuple[float, list[Row]]:
        if durable or time.monotonic() >= self._next_check:
            self._check_file()
        if durable is not self._durable:
            self.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self._durable = durable
        self.execute("BEGIN IMMEDIATE")
        return time.time(), self.execute(*query) if query else []

    def commit(self, statements: Sequence[Statement] = ()) -> None:
        for statement in statements:
            self.execute(*statement)
        self.execute("COMMIT")

    def _check_file(self) -> None:
        """SQLite would go on writing to a deleted file, where no record lasts and no revocation arrives."""
        self._next_check = time.monotonic() + _POLL_SECONDS
        with suppress(FileNotFoundError):
            if self._path.stat().st_ino == self._inode:
                return
        raise sqlite3.OperationalError("its file was deleted or replaced")

    def execute(self, sql: str, values: Sequence[Any] = ()) -> list[Row]:
        return self._connection.execute(sql, values).fetchall()

    def close(self) -> None:
        self._connection.close()
