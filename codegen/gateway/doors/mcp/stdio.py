"""MCP over stdin and stdout, for a client that starts the gateway itself."""

import os
import sys
from contextlib import suppress
from typing import IO

import anyio
import mcp.types as protocol
import msgspec
from mcp.server import NotificationOptions
from mcp.server.session import ServerSession
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged

from codegen.common.errors import InputError
from codegen.gateway.auth.local_user import local_user
from codegen.gateway.caller import Caller, Origin
from codegen.gateway.doors.endpoint import refuse
from codegen.gateway.doors.mcp.server import Context, McpServer, RequestSource
from codegen.gateway.doors.service import Service
from codegen.gateway.envelope import Envelope
from codegen.gateway.errors import ToolError

KEY_VARIABLE = "MANIFESTGEN_KEY"


class _Stdin(anyio.AsyncFile[str]):
    """Keeps each `tools/call` as it arrived, by its id, until its handler takes it."""

    def __init__(self, file: IO[str]) -> None:
        super().__init__(file)
        self.calls: dict[object, str] = {}

    async def readline(self) -> str:
        line = await super().readline()
        with suppress(ValueError, RecursionError):
            match msgspec.json.decode(line):
                case {"method": "tools/call", "id": int() | str() as request_id}:
                    self.calls[request_id] = line
        return line


async def stdio_caller(service: Service) -> Caller:
    """Asked for each request, so that revoking the key ends a running session too."""
    if KEY_VARIABLE in os.environ:
        return await service.identities.caller(os.environ[KEY_VARIABLE].strip())
    return Caller(local_user(), service.gateway.config.server.stdio_roles, credential_id="stdio")


async def check_key(service: Service) -> None:
    """Raises InputError if the session could make no call."""
    try:
        await stdio_caller(service)
    except ToolError as error:
        raise InputError(f"{KEY_VARIABLE}: {error.message} Make a key with gen key.") from None


async def serve_stdio(service: Service) -> None:
    """Until the client closes stdin."""

    stdin = _Stdin(open(sys.stdin.fileno(), encoding="utf-8", errors="replace", closefd=False))  # noqa: SIM115

    async def source_of(ctx: Context) -> RequestSource | Envelope:
        origin, message = Origin(door="stdio"), stdin.calls.pop(ctx.request_id, None)
        try:
            return RequestSource(await stdio_caller(service), origin, message)
        except Exception as error:
            tool_id = str((ctx.params or {}).get("name", ""))
            return (await refuse(service, error, tool_id, origin, os.environ.get(KEY_VARIABLE, "")))[0]

    # A 2026 client subscribes to changes; a 2025 one is told of them once it has shaken hands.
    subscribers = InMemorySubscriptionBus()
    greeted: list[ServerSession] = []

    async def greet(ctx: Context, params: protocol.NotificationParams) -> None:
        greeted[:] = [ctx.session]

    async def announce() -> None:
        await subscribers.publish(ToolsListChanged())
        for session in greeted:
            await session.send_tool_list_changed()

    server = McpServer(service, source_of).server
    server.add_notification_handler("notifications/initialized", protocol.NotificationParams, greet)
    listen = ListenHandler(subscribers)
    server.add_request_handler("subscriptions/listen", protocol.SubscriptionsListenRequestParams, listen)
    service.on_reload.append(announce)
    async with stdio_server(stdin) as (incoming, outgoing):
        await server.run(
            incoming, outgoing, server.create_initialization_options(NotificationOptions(tools_changed=True))
        )
