"""The interface to a database: all that differs between SQLite and PostgreSQL."""

from collections.abc import Sequence
from typing import Any, Protocol

from codegen.common.errors import InputError

Row = tuple[Any, ...]
Statement = tuple[str, Sequence[Any]]
"""SQL and its values."""


class Dialect(Protocol):
    """One connection, opened when first needed. SQL marks its values with `?`."""

    name: str
    """For messages. Never holds a password."""
    failure: type[Exception]
    types: dict[str, str]
    """The spellings of `{id}`, `{key}` and `{bytes}` in the schema."""

    def exists(self) -> bool:
        """False if there is certainly nothing stored yet."""

    def connect(self) -> None: ...

    def begin(self, durable: bool, query: Statement | None = None) -> tuple[float, list[Row]]:
        """Starts a transaction once every other writer's has ended. Gives the store's time and the query's rows.

        A durable transaction survives a power cut.
        """

    def execute(self, sql: str, values: Sequence[Any] = ()) -> list[Row]: ...

    def commit(self, statements: Sequence[Statement] = ()) -> None:
        """Runs these, and then commits."""

    def close(self) -> None: ...


class StoreDown(InputError):
    """The store can't be used now. The gateway refuses calls; a command exits 2."""
