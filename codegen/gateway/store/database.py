"""The store for one thread at a time, and the steps that build its tables. A release only ever appends a step."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from codegen.gateway.store.dialect import Dialect, Row, Statement, StoreDown
from codegen.gateway.store.sqlite import Sqlite
from codegen.gateway.store.transaction import Transaction, select
from codegen.manifest.workspace import Workspace

Clock = Callable[[], float]
MIGRATIONS = (
    (
        # Keys, counters, approvals and all else that the policies remember: JSON under `kind:name`.
        "CREATE TABLE gateway_state (name {key} PRIMARY KEY, value {bytes} NOT NULL, expires BIGINT NOT NULL)",
        "CREATE INDEX gateway_state_expires ON gateway_state (expires)",
        # An id is the microsecond at which its record was written, so one index serves order and time.
        """CREATE TABLE gateway_audit (id {id} PRIMARY KEY, trace_id {key} NOT NULL, caller {key} NOT NULL,
           tool_id {key} NOT NULL, code {key} NOT NULL, entry TEXT NOT NULL)""",
        "CREATE INDEX gateway_audit_trace ON gateway_audit (trace_id)",
    ),
)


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


def migrate(dialect: Dialect) -> None:
    """Bring the schema up to date, in one transaction. One that is needs no lock and no right to write."""
    with suppress(dialect.failure):  # there are no tables yet
        if _version(dialect) == len(MIGRATIONS):
            return
    dialect.begin(durable=True)
    dialect.execute("CREATE TABLE IF NOT EXISTS gateway_schema (version INTEGER NOT NULL)")
    version = _version(dialect)
    for number, statements in enumerate(MIGRATIONS[version:], version + 1):
        for statement in statements:
            dialect.execute(statement.format_map(dialect.types))
        dialect.execute("INSERT INTO gateway_schema VALUES (?)", [number])
    dialect.commit()


def _version(dialect: Dialect) -> int:
    [(version,)] = dialect.execute("SELECT coalesce(max(version), 0) FROM gateway_schema")
    if version > len(MIGRATIONS):
        raise StoreDown(
            f"has schema version {version}, and this release knows {len(MIGRATIONS)}. Upgrade manifestgen.",
            dialect.name,
        )
    return int(version)
