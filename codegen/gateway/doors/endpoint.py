"""A route, and the audited envelope for any request that fails at a door."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from codegen.gateway.auth import keys
from codegen.gateway.caller import Caller, Origin
from codegen.gateway.doors.request_context import REQUEST_KEY, HttpError, HttpResponse, RequestContext
from codegen.gateway.doors.service import Service
from codegen.gateway.doors.sign_in_challenge import challenge
from codegen.gateway.envelope import Code, Envelope
from codegen.gateway.errors import DO_NOT_RETRY, ToolError, log
from codegen.gateway.policies.decisions import Refused
from codegen.gateway.store.dialect import StoreDown

_REFUSED_CODES: dict[int, Code] = {403: "PERMISSION_DENIED", 404: "NOT_FOUND"}


class RequestBody(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """The base of request bodies: a misspelt key is refused, never passed over."""


@dataclass(frozen=True)
class Endpoint:
    """A plain ASGI app, because FastAPI's per-request work would cost as much as the whole pipeline."""

    method: str
    path: str
    handle: Callable[[RequestContext], Awaitable[Envelope | HttpResponse | Response]]
    """Its docstring is the description in the OpenAPI document."""
    body: type[RequestBody] | None = None
    query: type[msgspec.Struct] | None = None
    data: Any = Any
    """The type of a successful envelope's `data`."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """The description of each that it reads."""
    documented: bool = True

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request: RequestContext = scope[REQUEST_KEY]
        request.scope, request.receive = scope, receive
        try:
            answer = await self.handle(request)
        except ClientDisconnect:
            return
        except Exception as error:
            answer = await refusal_reply(request, error)
        if isinstance(answer, Envelope):
            await HttpResponse.of(answer).send(send)
        elif isinstance(answer, HttpResponse):
            await answer.send(send)
        else:
            await answer(scope, receive, send)


async def refuse(
    service: Service,
    error: Exception,
    tool_id: str,
    origin: Origin,
    secret: str,
    caller: Caller | None = None,
) -> tuple[Envelope, int | None]:
    """The audited envelope, and its HTTP status where that is not the code's own."""
    if isinstance(error, StoreDown):
        return service.gateway.snapshot.messages.store_down(tool_id[:100]), 503
    if isinstance(error, Refused):
        error = HttpError(
            error.status, _REFUSED_CODES.get(error.status, "BUSINESS_ERROR"), error.message, DO_NOT_RETRY
        )
    if not isinstance(error, ToolError):
        log.error("a request failed inside the gateway", exc_info=error)
        error = HttpError(500, "UPSTREAM_ERROR", "The gateway failed.", f"{DO_NOT_RETRY} Tell the user.")
    credential_id = keys.fingerprint(secret) if secret else ""
    envelope = await service.gateway.reject(
        service.refusal(error, tool_id), origin, credential_id=credential_id, caller=caller
    )
    return envelope, error.status if isinstance(error, HttpError) and envelope.code == error.code else None


async def refusal_reply(request: RequestContext, error: Exception, door: str = "http") -> HttpResponse:
    service = request.service
    reply = HttpResponse.of(
        *await refuse(service, error, request.tool_id, request.origin(door), request.secret, request.caller)
    )
    if reply.status == 401:
        reply.headers += ((b"www-authenticate", challenge(request, door).encode()),)
    return reply
