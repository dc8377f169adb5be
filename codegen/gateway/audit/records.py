"""The record of one call, and reading and counting records."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

import msgspec

from codegen.catalog.tokens import json_size
from codegen.common.data import well_formed
from codegen.gateway.store.database import Database
from codegen.gateway.store.transaction import DAY, MICROSECONDS, Transaction

_NAME_LENGTH = 200
_ARGUMENT_BYTES = 16_384
_PAGE_ROWS = 2000
WAITING = "RISK_NEED_CONFIRM"
"""A call that is held for approval has not failed."""
_DECISIONS = "'gateway.approve', 'gateway.deny', 'gateway.withdraw', 'gateway.revoke'"


class AuditRecord(msgspec.Struct, kw_only=True, omit_defaults=True):
    time: datetime
    """When the call arrived."""
    trace_id: str
    user: str
    application: str | None = None
    department: str | None = None
    credential_id: str = ""
    door: str
    address: str | None = None
    task: str | None = None
    tool_id: str
    risk_level: str | None = None
    arguments: Any = None
    code: str
    message: str = ""
    rule: str | None = None
    """The policy that stopped the call, or that answered it with an earlier result."""
    locks: tuple[str, ...] = ()
    """What `gen unlock` deletes to lift that refusal."""
    fields: list[str] | None = None
    excerpt: str = ""
    upstream_status: int | None = None
    extra_read: str | None = None
    """What the gateway also asked the system for, of its own accord, with the same tool."""
    approval_id: str | None = None
    approved_by: str | None = None
    checked_for: str | None = None
    """The tool for whose precondition or approver this call read."""
    step_of: str | None = None
    """The tool whose stub made this call."""
    tokens: int = 0
    cost: float = 0
    duration_ms: float = 0


def write(tx: Transaction, record: AuditRecord, number: int | None = None) -> int:
    row = record.trace_id, _column(record.user), _column(record.tool_id), record.code
    return tx.record((*row, msgspec.json.encode(record).decode()), number)


def bounded(masked_arguments: Any) -> Any:
    """Arguments in a form small enough to keep for every call."""
    try:
        encoded = msgspec.json.encode(masked_arguments)
    except (TypeError, ValueError, RecursionError):  # refused arguments may be anything
        return "(not JSON)"
    return msgspec.Raw(encoded) if len(encoded) <= _ARGUMENT_BYTES else clipped(masked_arguments)


def clipped(value: Any) -> Any:
    """The value if it is small. Otherwise its long parts are cut to their beginning and their size."""
    if json_size(value) <= _ARGUMENT_BYTES:
        return value
    if isinstance(value, dict):
        shorter = {name: _beginning(each) for name, each in value.items()}
        if json_size(shorter) <= _ARGUMENT_BYTES:
            return shorter
    return _beginning(value)


def _beginning(value: Any) -> Any:
    encoded = msgspec.json.encode(value)
    return (
        value if len(encoded) <= 1000 else f"{encoded[:1000].decode(errors='ignore')}… ({len(encoded)} bytes)"
    )


def _column(text: str) -> str:
    """PostgreSQL refuses a NUL, and would take the whole batch with it."""
    text = text[:_NAME_LENGTH]
    return text if text.isprintable() else well_formed(text.replace("\0", "\ufffd"))


@dataclass(frozen=True, kw_only=True)
class AuditFilter:
    trace_id: str | None = None
    user: str | None = None
    tool: str | None = None
    """An id in either spelling, in which `*` is any text."""
    code: str | None = None
    failed: bool = False
    since: float | None = None
    until: float | None = None

    def as_sql(self) -> tuple[str, list[Any]]:
        tool = self.tool and self.tool.replace(".", "_").replace("!", "!!").replace("%", "!%")
        tests = {
            "trace_id = ?": self.trace_id and _column(self.trace_id.lower()),
            "caller = ?": self.user and _column(self.user),
            "replace(lower(tool_id), '.', '_') LIKE lower(?) ESCAPE '!'": tool
            and _column(tool.replace("_", "!_").replace("*", "%")),
            "code = ?": self.code and _column(self.code.upper()),
            "code <> ?": "OK" if self.failed else None,
            # A record is written after its call arrives: at once, or when the store is back.
            "id >= ?": int((self.since or 0) * MICROSECONDS),
            "id < ?": None if self.until is None else int((self.until + DAY) * MICROSECONDS),
        }
        given = {test: value for test, value in tests.items() if value is not None}
        return " AND ".join(given), list(given.values())


def read(database: Database, wanted: AuditFilter) -> Iterator[AuditRecord]:
    """Newest first, a page at a time, so that an export of any size takes little memory."""
    where, values = wanted.as_sql()
    sql = f"SELECT id, entry FROM gateway_audit WHERE {where} AND id < ? ORDER BY id DESC LIMIT {_PAGE_ROWS}"
    before, since, until = 2**62, wanted.since or 0, math.inf if wanted.until is None else wanted.until
    while rows := database.query(sql, [*values, before]):
        records = (msgspec.json.decode(text, type=AuditRecord) for _, text in rows)
        yield from (each for each in records if since <= each.time.timestamp() < until)
        before = rows[-1][0]


def counts(database: Database, wanted: AuditFilter) -> dict[str, int]:
    where, values = wanted.as_sql()
    sql = f"SELECT tool_id, count(*) FROM gateway_audit WHERE {where} GROUP BY tool_id ORDER BY tool_id"
    return dict(database.query(sql, values))


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


@dataclass(frozen=True, slots=True)
class Bucket:
    start: float
    calls: int = 0
    failures: int = 0


def calls_over_time(database: Database, wanted: AuditFilter, buckets: int, seconds: int) -> list[Bucket]:
    """So many spans of so many seconds, from `wanted.since`. People's decisions are on record, but are no calls."""
    start = int(wanted.since or 0)
    where, values = replace(wanted, failed=False).as_sql()
    sql = (
        f"SELECT (id - {start * MICROSECONDS}) / {seconds * MICROSECONDS}, count(*), "
        f"count(*) FILTER (WHERE code NOT IN ('OK', '{WAITING}')) "
        f"FROM gateway_audit WHERE {where} AND tool_id NOT IN ({_DECISIONS}) GROUP BY 1"
    )
    counts = {number: found for number, *found in database.query(sql, values)}
    return [Bucket(start + number * seconds, *counts.get(number, ())) for number in range(buckets)]
