"""MCP over streamable HTTP.

It is stateless, so any node answers any request. The exception is a 2025 client that can open links for its
user: asking it to takes a session. A session that this node doesn't hold is passed over, and such a client
then finds the link in the envelope like any other.

A stateless `tools/call` of the usual shape is answered here as plain JSON-RPC, because the SDK's transport
costs more than the whole pipeline. Any other request is left to the SDK before anything has run, so every
protocol error is the SDK's own. A test holds the two answers equal.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import Any, Literal

import mcp.types as protocol
import msgspec
from mcp import MCPError
from mcp.server.auth.middleware.bearer_auth import AuthenticatedUser
from mcp.server.auth.provider import AccessToken
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive, Scope, Send

from codegen.common.data import JsonObject
from codegen.gateway import exact_json
from codegen.gateway.caller import Caller
from codegen.gateway.doors.endpoint import refusal_reply
from codegen.gateway.doors.mcp.calls import McpCall, opens_links, with_meta
from codegen.gateway.doors.mcp.server import (
    SERVER_INFO,
    STATELESS_REVISION,
    Context,
    McpServer,
    RequestSource,
)
from codegen.gateway.doors.request_context import REQUEST_KEY, HttpResponse, RequestContext
from codegen.gateway.doors.service import Service

_BODY_KEY = "manifestgen.body"
_SESSIONS = 2000
_NO_SESSION = (404, 503)
"""The SDK's answers for a session that it does not hold, and for one too many."""
_HANDSHAKE_REVISIONS = ("2025-03-26", "2025-06-18", "2025-11-25")
_RESERVED = "io.modelcontextprotocol/"
_REQUIRED_META = {protocol.PROTOCOL_VERSION_META_KEY, protocol.CLIENT_CAPABILITIES_META_KEY}
_USUAL_META = {*_REQUIRED_META, protocol.CLIENT_INFO_META_KEY}
_CACHED_BYTES = 2000


class McpDoor:
    def __init__(self, service: Service) -> None:
        self._server = McpServer(service, _source_of).server

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        # Host, Origin and size are checked before the SDK, by settings that a reload can change.
        unlimited = 2**62
        self._stateless = StreamableHTTPSessionManager(
            self._server, stateless=True, json_response=True, max_request_body_size=unlimited
        )
        self._sessions = StreamableHTTPSessionManager(
            self._server, max_sessions=_SESSIONS, max_request_body_size=unlimited
        )
        async with self._stateless.run(), self._sessions.run():
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request: RequestContext = scope[REQUEST_KEY]
        request.scope, request.receive = scope, receive
        in_session = "mcp-session-id" in request.headers
        try:
            request.tool_id = request.headers.get("mcp-name", "")
            caller, body = await request.sign_in(), await request.body()
            is_plain = scope["method"] == "POST" and not in_session
            reply = await _answer_plainly(request, caller, body) if is_plain else None
        except ClientDisconnect:
            return None
        except Exception as error:
            reply = await refusal_reply(request, error, "mcp")
        if reply:
            return await reply.send(send)
        scope[_BODY_KEY] = body
        # No standing GET stream: there is nothing to say on it, and it would hold up a shutdown.
        if scope["method"] != "GET" and (in_session or _wants_session(request, body)):
            owner = AccessToken(token="", client_id=caller.application or "", subject=caller.user, scopes=[])
            if await self._in_session(
                {**scope, "user": AuthenticatedUser(owner)}, _replay(body, receive), send
            ):
                return None
        return await self._stateless.handle_request(scope, _replay(body, receive), send)

    async def _in_session(self, scope: Scope, receive: Receive, send: Send) -> bool:
        held = True

        async def send_if_held(message: Message) -> None:
            nonlocal held
            held = held and message.get("status") not in _NO_SESSION
            if held:
                await send(message)

        await self._sessions.handle_request(scope, receive, send_if_held)
        return held


async def _source_of(ctx: Context) -> RequestSource:
    assert ctx.request is not None
    request: RequestContext = ctx.request.scope[REQUEST_KEY]
    assert request.caller is not None
    return RequestSource(request.caller, request.origin("mcp"), ctx.request.scope[_BODY_KEY])


def _wants_session(request: RequestContext, body: bytes) -> bool:
    if b'"initialize"' not in body or "text/event-stream" not in request.headers.get("accept", ""):
        return False
    try:
        message = msgspec.json.decode(body)
    except (ValueError, RecursionError):
        return False
    match message:
        case {"method": "initialize", "params": {"capabilities": {"elicitation": {"url": dict()}}}}:
            return True
    return False


def _replay(body: bytes, receive: Receive) -> Receive:
    """For the SDK, which reads the body that has been read already."""
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


class _Params(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    arguments: JsonObject | None = None
    meta: JsonObject = msgspec.field(name="_meta", default_factory=dict)


class _ToolsCall(msgspec.Struct, forbid_unknown_fields=True):
    jsonrpc: Literal["2.0"]
    id: int | str
    method: Literal["tools/call"]
    params: _Params


_DECODER = msgspec.json.Decoder(_ToolsCall, float_hook=exact_json.number)


async def _answer_plainly(request: RequestContext, caller: Caller, body: bytes) -> HttpResponse | None:
    """None leaves the request to the SDK."""
    headers = request.headers
    is_json = headers.get("content-type", "").partition(";")[0] == "application/json"
    if not (is_json and headers.get("accept", "").startswith("application/json,")):
        return None
    try:
        message = _DECODER.decode(body)
        capabilities = _capabilities(message.params, headers)
    except (ValueError, RecursionError):
        return None

    params = message.params
    origin = with_meta(request.origin("mcp"), params.meta)
    call = McpCall(request.service.gateway, caller, origin, params.name, params.arguments)
    reply: JsonObject = {"jsonrpc": "2.0", "id": message.id}
    try:
        result = reply["result"] = await (
            call.returning_links() if opens_links(capabilities) else call.without_links()
        )
    except MCPError as error:
        reply["error"] = error.error.model_dump(mode="json", exclude_none=True)
    else:
        if capabilities is None:
            del result["resultType"]
        else:
            result["_meta"] = {protocol.SERVER_INFO_META_KEY: SERVER_INFO}
    return HttpResponse(msgspec.json.encode(reply))


def _capabilities(params: _Params, headers: dict[str, str]) -> protocol.ClientCapabilities | None:
    """None for a revision with a handshake. Raises ValueError unless the headers and `_meta` are as usual."""
    meta, revision = params.meta, headers.get("mcp-protocol-version")
    reserved = {key for key in meta if key.startswith(_RESERVED)}
    if type(meta.get("progressToken", 0)) in (int, str):
        if revision in _HANDSHAKE_REVISIONS and not reserved:
            return None
        if (
            _REQUIRED_META <= reserved <= _USUAL_META
            and revision == meta[protocol.PROTOCOL_VERSION_META_KEY] == STATELESS_REVISION
            and (headers.get("mcp-method"), headers.get("mcp-name")) == ("tools/call", params.name)
        ):
            client = msgspec.json.encode({key: meta[key] for key in reserved})
            if len(client) <= _CACHED_BYTES:
                return _validated_client(client)
    raise ValueError


@lru_cache(maxsize=256)
def _validated_client(encoded: bytes) -> protocol.ClientCapabilities:
    meta: dict[str, Any] = msgspec.json.decode(encoded)
    if protocol.CLIENT_INFO_META_KEY in meta:
        protocol.Implementation.model_validate(meta[protocol.CLIENT_INFO_META_KEY])
    return protocol.ClientCapabilities.model_validate(meta[protocol.CLIENT_CAPABILITIES_META_KEY])
