"""The store for several nodes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import psycopg
from psycopg.adapt import PyFormat, Transformer
from psycopg.conninfo import conninfo_to_dict

from codegen.common.errors import InputError
from codegen.gateway.config import with_variables
from codegen.gateway.store.dialect import Row, Statement, StoreDown

_CONNECTION_DEFAULTS = {
    "application_name": "manifestgen",
    "client_encoding": "utf8",
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "tcp_user_timeout": "10000",
}
# One lock for all writers, as in SQLite, so that the same logic is right on both. A node that freezes
# while it holds the lock is thrown out by the server. Settings are local, which suits a pooler too.
_BEGIN = """BEGIN ISOLATION LEVEL READ COMMITTED;
SELECT set_config('lock_timeout', '4s', true), set_config('idle_in_transaction_session_timeout', '3s', true),
    CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END;
SELECT extract(epoch FROM clock_timestamp())::float8
    FROM pg_advisory_xact_lock(1835492718, coalesce(to_regclass('gateway_schema')::oid::int, 0))"""


class Postgres:
    failure: type[Exception] = psycopg.Error
    types = {"id": "BIGINT", "key": 'TEXT COLLATE "C"', "bytes": "BYTEA"}

    def __init__(self, url: str, file: Path) -> None:
        try:
            given = conninfo_to_dict(with_variables(url, "store", file))
        except psycopg.Error:  # its text may quote the password
            cure = "Write postgresql://USER:PASSWORD@HOST/DATABASE, with % escapes in the password."
            raise InputError(f"store is not a PostgreSQL URL. {cure}", file) from None
        self._settings: dict[str, Any] = _CONNECTION_DEFAULTS | given
        self.name = f"PostgreSQL at {given.get('host', 'localhost')}/{given.get('dbname', '')}"

    def exists(self) -> bool:
        return True

    def connect(self) -> None:
        self._connection = psycopg.connect(autocommit=True, prepare_threshold=None, **self._settings)
        # In any other, one caller's Chinese would fail the transaction that it shares with other calls.
        if self._connection.info.parameter_status("server_encoding") not in ("UTF8", "SQL_ASCII"):
            self.close()
            raise StoreDown("the database is not in UTF-8. Create it with ENCODING 'UTF8'.", self.name)
        self._cursor, transformer = self._connection.cursor(), Transformer(self._connection)
        # Looking a value's dumper up costs more than quoting it.
        self._quote = {
            type(each): transformer.get_dumper(each, PyFormat.TEXT).quote for each in ("", 2**62, b"")
        }

    def begin(self, durable: bool, query: Statement | None = None) -> tuple[float, list[Row]]:
        """Always durable: the server can crash while gateways run on, and they must find what they spent."""
        cursor = self._send([(_BEGIN, ()), *([query] if query else [])])
        [(now,)] = cursor.set_result(-2 if query else -1).fetchall()
        return now, cursor.set_result(-1).fetchall() if query else []

    def execute(self, sql: str, values: Sequence[Any] = ()) -> list[Row]:
        cursor = self._send([(sql, values)])
        return [] if cursor.rownumber is None else cursor.fetchall()

    def commit(self, statements: Sequence[Statement] = ()) -> None:
        self._send([*statements, ("COMMIT", ())])

    def close(self) -> None:
        self._connection.close()

    def _send(self, statements: Sequence[Statement]) -> psycopg.Cursor[Row]:
        """In one round trip, which the protocol allows only if psycopg quotes the values here."""
        quote = self._quote
        filled = [
            sql.encode().replace(b"%", b"%%").replace(b"?", b"%b")
            % tuple([quote[type(each)](each) for each in values])
            for sql, values in statements
        ]
        return self._cursor.execute(b";".join(filled))
