"""Pages that need a signed-in person. Anyone else gets the sign-in form, at the same address."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

from codegen.gateway.auth.keys import Person
from codegen.gateway.doors.endpoint import Endpoint, refusal_reply
from codegen.gateway.doors.pages import layout
from codegen.gateway.doors.request_context import HttpResponse, RequestContext
from codegen.gateway.doors.sign_in import session_of

PageContent = tuple[str, dict[str, Any]]
"""A template's name, and its values."""

_CONNECT_PATH = re.compile(r"/connect/\w+", re.ASCII)


def signed_in(
    path: str, content: Callable[[RequestContext, Person], Awaitable[PageContent]], tab: str = ""
) -> Endpoint:
    async def handle(request: RequestContext) -> HttpResponse:
        header: dict[str, Any] = {}
        try:
            header = await _page_header(request)
            if not header:
                return _sign_in_form(request, 200)
            template, values = await content(request, header["person"])
            return layout.page(request, template, tab=tab, **header, **values)
        except Exception as error:
            status = (await refusal_reply(request, error)).status
            if not header and status in (401, 403):
                return _sign_in_form(request, status)
            return layout.page(request, "problem", status, tab=tab, **header)

    return Endpoint("GET", path, handle, documented=False)


async def _page_header(request: RequestContext) -> dict[str, Any]:
    """What the layout shows of the person; empty if nobody is signed in. A sign-in proxy sends a bearer token."""
    if request.secret:
        person, name, csrf = await request.service.identities.person(request.secret), "", ""
    elif session := await session_of(request):
        person, name, csrf = session.person, session.name, session.csrf_token
    else:
        return {}
    approves = request.service.gateway.approvals.approves(person)
    return {"person": person, "person_name": name or person.user, "csrf": csrf, "approves": approves}


def _sign_in_form(request: RequestContext, status: int) -> HttpResponse:
    wanted = layout.query_of(request).get("next", "")
    return layout.page(
        request,
        "approval",
        status,
        provider=request.service.gateway.config.oidc is not None,
        next=wanted if _CONNECT_PATH.fullmatch(wanted) else "",
    )
