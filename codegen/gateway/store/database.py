"""The store, for one thread at a time. It connects, and reconnects, when it is used."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from codegen.gateway.store.dialect import Dialect, Row, Statement, StoreDown
from codegen.gateway.store.schema import migrate
from codegen.gateway.store.sqlite import Sqlite
from codegen.gateway.store.transaction import Transaction, select
from codegen.manifest.workspace import Workspace

Clock = Callable[[], float]


class Database:
    def __init__(self, workspace: Workspace, url: str | None, clock: Clock | None = None) -> None:
        """With no `clock`, time is the store's own, on which all nodes agree."""
        self.dialect: Dialect
        if url is None:
            self.dialect = Sqlite(workspace)
        else:
            from codegen.gateway.store.postgres import Postgres

            self.dialect = Postgres(url, workspace.gateway_file)
        self._clock = clock
        self._connected = False

    @contextmanager
    def transaction(self, durable: bool = True, names: Collection[str] = ()) -> Iterator[Transaction]:
        """Commits at the end of the block; an exception rolls back. `names` are fetched as it begins."""
        with self._guard():
            now, rows = self._begin(durable, select(names) if names else None)
            transaction = Transaction(self.dialect, self._clock() if self._clock else now)
            transaction.remember(names, rows)
            yield transaction
            self.dialect.commit(transaction.take_writes())

    def query(self, sql: str, values: Sequence[Any] = ()) -> list[Row]:
        """A read that holds up no writer."""
        with self._guard():
            self._connect()
            return self.dialect.execute(sql, values)

    def close(self) -> None:
        if self._connected:
            self._connected = False
            self.dialect.close()

    def _connect(self) -> None:
        if not self._connected:
            self.dialect.connect()
            self._connected = True
            migrate(self.dialect)

    def _begin(self, durable: bool, query: Statement | None) -> tuple[float, list[Row]]:
        if self._connected:
            try:
                return self.dialect.begin(durable, query)
            except self.dialect.failure:  # the server may have restarted since the last call
                self.close()
        self._connect()
        return self.dialect.begin(durable, query)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Closing is the one way to roll back that works on a broken connection too."""
        try:
            yield
        except (self.dialect.failure, OSError) as error:
            self.close()
            reason = str(error).strip().partition("\n")[0]
            raise StoreDown(f"the store can't be used: {reason}", self.dialect.name) from None
        except BaseException:
            self.close()
            raise
