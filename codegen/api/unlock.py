"""Lifting a lock or an exclusion that has stopped a call."""

from datetime import UTC, datetime
from pathlib import Path

from codegen.api.store import opened_store
from codegen.common.errors import InputError
from codegen.gateway.audit import records as audit
from codegen.gateway.audit.records import AuditFilter, AuditRecord
from codegen.gateway.auth.local_user import local_user


def unlock(trace_id: str, *, out: Path | str = "out") -> AuditRecord:
    """Lift what stopped the latest such call of this trace, as the local user. Gives that call's record."""
    with opened_store(out) as (database, _):
        known = trace_id.strip() and database.dialect.exists()
        records = audit.read(database, AuditFilter(trace_id=trace_id.strip())) if known else ()
        stopped = next((each for each in records if each.locks), None)
        if stopped is None:
            raise InputError(
                "no call with this trace id was stopped by a lock or an exclusion. "
                "gen audit --code TEMPORARILY_LOCKED, or MUTUALLY_EXCLUSIVE, lists those that were."
            )
        with database.transaction() as tx:
            for name in stopped.locks:
                tx.delete(name)
            lifting = AuditRecord(
                time=datetime.fromtimestamp(tx.now, UTC),
                trace_id=stopped.trace_id,
                user=local_user(),
                door="host",
                tool_id="gateway.unlock",
                arguments={"user": stopped.user, "tool_id": stopped.tool_id, "rule": stopped.rule},
                code="OK",
            )
            audit.write(tx, lifting)
        return stopped
