"""MCP over stdin and stdout, for a client that starts the gateway itself."""

import os

import mcp.types as protocol
from mcp.server import NotificationOptions
from mcp.server.session import ServerSession
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged

from codegen.gateway.auth.local_user import local_user
from codegen.gateway.caller import Caller
from codegen.gateway.doors.mcp.server import Context, McpTools
from codegen.gateway.doors.refusals import refuse
from codegen.gateway.envelope import Envelope
from codegen.gateway.origin import Origin
from codegen.gateway.service.service import Service

KEY_VARIABLE = "MANIFESTGEN_KEY"


async def stdio_caller(service: Service) -> Caller:
    """Asked for each request, so that revoking the key ends a running session too."""
    if KEY_VARIABLE in os.environ:
        return await service.identities.caller(os.environ[KEY_VARIABLE].strip())
    return Caller(local_user(), service.loaded.config.server.stdio_roles, credential_id="stdio")


async def serve_stdio(service: Service) -> None:
    """Until the client closes stdin."""

    async def sign_in(ctx: Context) -> tuple[Caller, Origin] | Envelope:
        origin = Origin(door="stdio")
        try:
            return await stdio_caller(service), origin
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

    server = McpTools(service, sign_in).server
    server.add_notification_handler("notifications/initialized", protocol.NotificationParams, greet)
    listen = ListenHandler(subscribers)
    server.add_request_handler("subscriptions/listen", protocol.SubscriptionsListenRequestParams, listen)
    service.on_reload.append(announce)
    async with stdio_server() as (incoming, outgoing):
        await server.run(
            incoming, outgoing, server.create_initialization_options(NotificationOptions(tools_changed=True))
        )
