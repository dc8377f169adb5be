"""MCP over streamable HTTP.

It is stateless, so any node answers any request. The exception is a 2025 client that can open links for its
user: asking it to takes a session. A session that this node doesn't hold is passed over, and such a client
then finds the link in the envelope like any other.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec
from mcp.server.auth.middleware.bearer_auth import AuthenticatedUser
from mcp.server.auth.provider import AccessToken
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive, Scope, Send

from codegen.gateway.doors.endpoint import refusal_reply
from codegen.gateway.doors.mcp import plain
from codegen.gateway.doors.mcp.server import Context, McpServer, RequestSource
from codegen.gateway.doors.request_context import REQUEST_KEY, RequestContext
from codegen.gateway.doors.service import Service

_BODY_KEY = "manifestgen.body"
_SESSIONS = 2000
_NO_SESSION = (404, 503)
"""The SDK's answers for a session that it does not hold, and for one too many."""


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
            reply = await plain.answer(request, caller, body) if is_plain else None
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
