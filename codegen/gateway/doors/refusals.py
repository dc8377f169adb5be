"""Turns any failure at a door into an audited envelope."""

from codegen.gateway.auth import keys
from codegen.gateway.caller import Caller, Origin
from codegen.gateway.doors.request_context import HttpError, HttpResponse, RequestContext
from codegen.gateway.doors.service import Service
from codegen.gateway.doors.sign_in_challenge import challenge
from codegen.gateway.envelope import Code, Envelope
from codegen.gateway.errors import DO_NOT_RETRY, ToolError, log
from codegen.gateway.policies.decisions import Refused
from codegen.gateway.store.dialect import StoreDown

_REFUSED_CODES: dict[int, Code] = {403: "PERMISSION_DENIED", 404: "NOT_FOUND"}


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
        return service.gateway.messages.store_down(tool_id[:100]), 503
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
