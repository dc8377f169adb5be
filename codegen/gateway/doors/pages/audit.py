"""The audit page, for approvers: calls over time, the records, and what is left of the budgets."""

import time
from itertools import islice
from typing import Annotated, Literal

import msgspec

from codegen.gateway.audit import records as audit
from codegen.gateway.audit.records import WAITING, Bucket, calls_over_time
from codegen.gateway.auth.keys import Person
from codegen.gateway.doors.pages.signed_in import PageContent, signed_in
from codegen.gateway.doors.request_context import RequestContext
from codegen.gateway.policies.decisions import Refused
from codegen.gateway.store.database import Database

Period = Literal["hour", "day", "week", "month"]

_BARS: dict[Period, tuple[int, int]] = {
    "hour": (60, 60),
    "day": (48, 1800),
    "week": (56, 10_800),
    "month": (60, 43_200),
}
"""How many bars a period's chart has, and the seconds in each."""
_PAGE_RECORDS = 50
_MOST_BUDGETS = 30


class Search(msgspec.Struct, omit_defaults=True):
    trace: str = ""
    user: str = ""
    tool: str = ""
    period: Period = "day"
    failed: bool = False
    until: Annotated[float, msgspec.Meta(ge=0, le=10**10)] = 0
    """When the first page was read, so that newer records don't shift the pages after it."""
    skip: Annotated[int, msgspec.Meta(ge=0, le=100_000)] = 0
    lang: str = ""


async def audit_page(request: RequestContext, person: Person) -> PageContent:
    gateway, search = request.service.gateway, request.query(Search)
    if not gateway.approvals.approves(person):
        raise Refused("needs_approver", "Only approvers can read the audit.")
    now = search.until or time.time()
    records, buckets = await gateway.read(lambda database: _look_up(database, search, now))
    older = msgspec.structs.replace(search, until=now, skip=search.skip + _PAGE_RECORDS)
    budgets = sorted(await gateway.all_budgets_left(), key=lambda each: each.left / (each.limit or 1))
    return "audit", {
        "search": search,
        "periods": list(_BARS),
        "records": records[:_PAGE_RECORDS],
        "older": msgspec.to_builtins(older) if records[_PAGE_RECORDS:] else None,
        "buckets": buckets,
        "budgets": budgets[:_MOST_BUDGETS],
    }


def _look_up(database: Database, search: Search, now: float) -> tuple[list[audit.AuditRecord], list[Bucket]]:
    """One record more than a page holds, and the chart. A trace is found however old it is, and has no chart."""
    bars, seconds = _BARS[search.period]
    trace, start = search.trace.strip(), (int(now) // seconds + 1 - bars) * seconds
    wanted = audit.AuditFilter(
        trace_id=trace or None,
        user=search.user.strip() or None,
        tool=search.tool.strip() or None,
        failed=search.failed,
        since=None if trace else start,
        until=search.until or None,
    )
    records = (each for each in audit.read(database, wanted) if not (search.failed and each.code == WAITING))
    page = list(islice(records, search.skip, search.skip + _PAGE_RECORDS + 1))
    return page, [] if trace else calls_over_time(database, wanted, bars, seconds)


ENDPOINTS = (signed_in("/audit", audit_page, tab="audit"),)
