"""The MCP server that both transports run: two handlers on the official SDK."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import mcp.types as protocol
import msgspec
from mcp.server import Server, ServerRequestContext

from codegen import __version__
from codegen.common.data import JsonObject
from codegen.gateway import exact_json
from codegen.gateway.caller import Caller, Origin
from codegen.gateway.doors.mcp.calls import (
    QUESTION,
    Link,
    McpCall,
    opens_links,
    protocol_error,
    tool_result,
    with_meta,
)
from codegen.gateway.doors.service import Service
from codegen.gateway.envelope import Envelope
from codegen.gateway.store.dialect import StoreDown

Context = ServerRequestContext[Any]

SERVER_INFO = {"name": "manifestgen", "version": __version__}
STATELESS_REVISION = "2026-07-28"
"""The first with no handshake. Revisions are dates, so later ones compare greater."""
_INSTRUCTIONS = (
    "Every tool answers with one JSON envelope. On success read data, with legend for its codes and units "
    "and meta for totals and further pages. On failure follow agent_hint, and tell the user customer_message. "
    "On RISK_NEED_CONFIRM give the user approval_url, and repeat the same call once they have approved."
)


class RequestSource(NamedTuple):
    """What a transport knows of a request."""

    caller: Caller
    origin: Origin
    message: bytes | str | None
    """As it arrived, because the SDK rounds long numbers."""


class McpServer:
    def __init__(
        self, service: Service, source_of: Callable[[Context], Awaitable[RequestSource | Envelope]]
    ) -> None:
        """`source_of` gives an envelope to refuse the request."""
        self._gateway, self._source_of = service.gateway, source_of
        self.server: Server[Any] = Server(
            SERVER_INFO["name"],
            version=SERVER_INFO["version"],
            instructions=_INSTRUCTIONS,
            # No tool mirrors an argument into a header. Without this, each call would list every tool.
            get_tool_input_schema=lambda name: None,
        )
        self.server.add_request_handler("tools/list", protocol.PaginatedRequestParams, self._list)
        self.server.add_request_handler("tools/call", protocol.CallToolRequestParams, self._call)
        self.server.middleware.clear()  # the gateway makes its own spans

    async def _list(self, ctx: Context, params: protocol.PaginatedRequestParams) -> JsonObject:
        source, gateway = await self._source_of(ctx), self._gateway
        if isinstance(source, Envelope):
            raise protocol_error(protocol.INVALID_REQUEST, source)
        usable = gateway.usable(source.caller) if gateway.config.server.mcp_tools == "all" else {}
        try:
            budgets = await gateway.budgets_left(source.caller, list(usable))
        except StoreDown:
            raise protocol_error(protocol.INTERNAL_ERROR, gateway.snapshot.messages.store_down("")) from None
        return {
            "tools": await gateway.snapshot.catalog.listing(usable, "mcp"),
            "_meta": {"manifestgen/budgets": msgspec.to_builtins(budgets)},
            "resultType": "complete",
            "ttlMs": 0,
            "cacheScope": "private",
        }

    async def _call(self, ctx: Context, params: protocol.CallToolRequestParams) -> JsonObject:
        source = await self._source_of(ctx)
        result = tool_result(source) if isinstance(source, Envelope) else await self._run(ctx, params, source)
        if "structuredContent" in result:
            result["structuredContent"] = msgspec.json.decode(result["structuredContent"])
        return result

    async def _run(
        self, ctx: Context, params: protocol.CallToolRequestParams, source: RequestSource
    ) -> JsonObject:
        origin = with_meta(source.origin, (ctx.params or {}).get("_meta"))
        call = McpCall(self._gateway, source.caller, origin, params.name, _exact(params.arguments, source))

        async def ask(link: Link) -> bool:
            return _accepted(await ctx.session.elicit_url(link.message, link.url, link.id, ctx.request_id))

        async def tell_done(link: Link) -> None:
            await ctx.session.send_elicit_complete(link.id, ctx.request_id)

        if not opens_links(ctx.session.client_capabilities):
            return await call.without_links()
        if ctx.protocol_version >= STATELESS_REVISION:
            answer = (params.input_responses or {}).get(QUESTION)
            return await call.returning_links(params.request_state, _accepted(answer))
        return await call.asking_for_links(ask, tell_done)


def _exact(arguments: JsonObject | None, source: RequestSource) -> JsonObject | None:
    if not (arguments and source.message):
        return arguments
    try:
        exact: JsonObject = exact_json.decode(source.message)["params"]["arguments"]
    except (ValueError, RecursionError):  # the SDK also takes NaN, which the argument check refuses
        return arguments
    return exact


def _accepted(answer: object) -> bool:
    return isinstance(answer, protocol.ElicitResult) and answer.action == "accept"
