"""A person's own pages: the calls that wait for them, past decisions, standing grants and accounts."""

import asyncio
import re

from codegen.gateway.auth.keys import Person
from codegen.gateway.doors.account_routes import accounts_of
from codegen.gateway.doors.pages.layout import query_of
from codegen.gateway.doors.pages.signed_in import PageContent, signed_in
from codegen.gateway.doors.request_context import RequestContext
from codegen.gateway.policies.approval import Approval
from codegen.gateway.policies.decisions import Refused

_MOST_WAITING = 100
_MOST_SHOWN = 300
_MOST_DECIDED = 200
_APPROVAL_ID = re.compile(r"\w+", re.ASCII)


async def inbox(request: RequestContext, person: Person) -> PageContent:
    """`?shown=` names the cards that are on screen, so that one that has been decided can say what happened."""
    service = request.service.gateway.approvals
    waiting = await service.waiting(person)
    listed = {approval.id: approval for approval in waiting[:_MOST_WAITING]}
    shown = _APPROVAL_ID.findall(query_of(request).get("shown", ""))[-_MOST_SHOWN:]

    async def find(approval_id: str) -> Approval | None:
        try:
            return await service.get(approval_id, person)
        except Refused:
            return None

    decided = await asyncio.gather(*(find(each) for each in shown if each not in listed))
    return "approval", {
        "approvals": [*filter(None, decided), *listed.values()],
        "grants": await service.grants(person),
        "waiting": len(waiting),
        "is_cut": len(waiting) > _MOST_WAITING,
    }


async def one_call(request: RequestContext, person: Person) -> PageContent:
    service = request.service.gateway.approvals
    approval = await service.get(request.scope["path_params"]["id"], person)
    return "approval", {"approvals": [approval], "grants": await service.grants(person)}


async def history(request: RequestContext, person: Person) -> PageContent:
    return "history", {"approvals": await request.service.gateway.approvals.history(person, _MOST_DECIDED)}


async def grants(request: RequestContext, person: Person) -> PageContent:
    return "grants", {"grants": await request.service.gateway.approvals.grants(person)}


async def accounts(request: RequestContext, person: Person) -> PageContent:
    return "accounts", {"accounts": await accounts_of(request, person)}


ENDPOINTS = (
    signed_in("/", inbox, tab="inbox"),
    signed_in("/approvals", inbox, tab="inbox"),
    signed_in("/approvals/{id}", one_call),
    signed_in("/history", history, tab="history"),
    signed_in("/grants", grants, tab="grants"),
    signed_in("/accounts", accounts, tab="accounts"),
)
