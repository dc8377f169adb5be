"""The tables, as the list of steps that build them. A release only ever appends a step."""

from contextlib import suppress

from codegen.gateway.store.dialect import Dialect, StoreDown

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
