"""The API through which people decide: for the approval page and for chat integrations."""

from typing import Annotated

import msgspec
from msgspec import Meta

from codegen.gateway.doors.endpoint import Endpoint, RequestBody
from codegen.gateway.doors.request_context import RequestContext
from codegen.gateway.doors.service import success
from codegen.gateway.doors.sign_in import person_of
from codegen.gateway.envelope import Envelope
from codegen.gateway.policies.approval import Approval, Grant


class Decision(RequestBody):
    approve: bool
    always: Annotated[bool, Meta(description="Allow this user this tool from now on. Only below high.")] = (
        False
    )
    note: Annotated[str, Meta(max_length=500, description="Passed on to the agent with a denial.")] = ""


_DECISION = msgspec.json.Decoder(Decision)


async def list_approvals(request: RequestContext) -> Envelope:
    """The waiting calls that this person may see."""
    return success("", await request.service.gateway.approvals.waiting(await person_of(request)))


async def get_approval(request: RequestContext) -> Envelope:
    """One call: its purpose, its effects and its masked arguments with their meanings."""
    approval = await request.service.gateway.approvals.get(
        request.scope["path_params"]["id"], await person_of(request)
    )
    return success(approval.tool_id, approval)


async def decide_approval(request: RequestContext) -> Envelope:
    """Approve or deny a waiting call. The agent then repeats it."""
    person, decision = await person_of(request), await request.json(_DECISION, '{"approve": true}')
    approval = await request.service.gateway.approvals.decide(
        request.scope["path_params"]["id"], person, decision.approve, decision.always, decision.note
    )
    return success(approval.tool_id, approval)


async def list_grants(request: RequestContext) -> Envelope:
    """The standing "always allow" grants that this person may see."""
    return success("", await request.service.gateway.approvals.grants(await person_of(request)))


async def revoke_grant(request: RequestContext) -> Envelope:
    """End an "always allow"."""
    grant = await request.service.gateway.approvals.revoke(
        request.scope["path_params"]["id"], await person_of(request)
    )
    return success(grant.tool_id, grant)


ENDPOINTS = (
    Endpoint("GET", "/v1/approvals", list_approvals, data=list[Approval]),
    Endpoint("GET", "/v1/approvals/{id}", get_approval, data=Approval),
    Endpoint("POST", "/v1/approvals/{id}", decide_approval, body=Decision, data=Approval),
    Endpoint("GET", "/v1/grants", list_grants, data=list[Grant]),
    Endpoint("DELETE", "/v1/grants/{id}", revoke_grant, data=Grant),
)
