"""Looking up calls, and finding the descriptions that agents stumble over."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from codegen.api.store import opened_store
from codegen.gateway.audit import records as audit
from codegen.gateway.audit.ranking import Failure, rank
from codegen.gateway.audit.records import AuditFilter, AuditRecord
from codegen.gateway.store.transaction import DAY
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace

_EVERYTHING = AuditFilter()


def audit_records(wanted: AuditFilter = _EVERYTHING, *, out: Path | str = "out") -> Iterator[AuditRecord]:
    """Newest first."""
    with opened_store(out) as (database, _):
        if database.dialect.exists():
            yield from audit.read(database, wanted)


def rank_failures(wanted: AuditFilter = _EVERYTHING, *, out: Path | str = "out") -> list[Failure]:
    """Most frequent first; of the last week, unless `wanted` gives a start."""
    since = time.time() - 7 * DAY if wanted.since is None else wanted.since
    records = audit_records(replace(wanted, failed=True, since=since), out=out)
    return rank(records, load_registry(Workspace(Path(out))))


def call_counts(*, out: Path | str = "out", days: float = 30) -> dict[str, int]:
    """By tool id, refused calls included. Empty if no gateway has run here."""
    with opened_store(out) as (database, _):
        return (
            audit.counts(database, AuditFilter(since=time.time() - days * DAY))
            if database.dialect.exists()
            else {}
        )
