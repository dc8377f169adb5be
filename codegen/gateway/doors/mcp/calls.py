"""`tools/call`, whichever way it arrives: the result's content, and links for the user to open."""

import asyncio
import base64
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import mcp.types as protocol
import msgspec
from mcp import MCPError

from codegen.common.data import JsonObject
from codegen.gateway.caller import Caller, Origin
from codegen.gateway.doors.request_context import NAME_LENGTH, is_token_count
from codegen.gateway.envelope import Envelope, File, encode
from codegen.gateway.pipeline.builtin_tools import own_approval
from codegen.gateway.pipeline.gateway import Gateway
from codegen.gateway.store.dialect import StoreDown
from codegen.manifest.builtin import BUILT_IN_IDS

QUESTION = "approval"
"""The key of the one input request."""
CLIENT_PATIENCE_SECONDS = 45
"""Clients give a request up after 60 seconds, and the call itself still needs some."""
_CONNECT = "connect:"
_POLL_SECONDS = 0.25
_INLINE_FILE_BYTES = 3_000_000
_IMAGE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")


class Link(NamedTuple):
    """A page that the user must visit before the call can go on."""

    id: str
    """An approval's id, or `connect:` and the id of the tool that needs an account."""
    url: str
    message: str


@dataclass(slots=True)
class McpCall:
    gateway: Gateway
    caller: Caller
    origin: Origin
    name: str
    arguments: Mapping[str, Any] | None

    async def without_links(self) -> JsonObject:
        return await self._result(await self._run())

    async def returning_links(self, asked: str | None = None, accepted: bool = False) -> JsonObject:
        """Revision 2026-07-28: a link is the result, and the client calls again with the link's id as `asked`.

        What the client answers proves nothing. It only says whether the visit is worth waiting for.
        """
        if asked:
            self._count_tokens_once()
            if accepted:
                await self._visited(asked, self.gateway.config.server.approval_wait_seconds)
        envelope = await self._run()
        link = _link_in(envelope)
        if link is None or link.id == asked:
            return await self._result(envelope)
        question = {"mode": "url", "message": link.message, "url": link.url}
        return {
            "resultType": "input_required",
            "inputRequests": {QUESTION: {"method": "elicitation/create", "params": question}},
            "requestState": link.id,
        }

    async def asking_for_links(
        self, ask: Callable[[Link], Awaitable[bool]], tell_done: Callable[[Link], Awaitable[None]]
    ) -> JsonObject:
        """Revision 2025-11-25: the server asks the client while the request stays open."""
        wait = self.gateway.config.server.approval_wait_seconds
        deadline = asyncio.get_running_loop().time() + max(wait, CLIENT_PATIENCE_SECONDS)
        envelope, asked = await self._run(), None
        self._count_tokens_once()
        while (link := _link_in(envelope)) and link.id != asked:
            asked, visited = link.id, False
            with suppress(MCPError, TimeoutError):
                async with asyncio.timeout_at(deadline):
                    visited = await ask(link) and await self._visited(link.id, wait)
            if visited:
                await tell_done(link)
                envelope = await self._run()
        return await self._result(envelope)

    async def _run(self) -> Envelope:
        envelope = await self.gateway.execute(self.caller, self.name, self.arguments, self.origin)
        if envelope.code == "TOOL_NOT_FOUND" and self.name not in BUILT_IN_IDS:
            raise protocol_error(protocol.INVALID_PARAMS, envelope)
        return envelope

    def _count_tokens_once(self) -> None:
        """A repeat of the call must not report the same tokens again."""
        self.origin = msgspec.structs.replace(self.origin, reported_tokens=0)

    async def _visited(self, link_id: str, seconds: float) -> bool:
        """Whether the request was decided, or the account connected, within this time."""
        deadline = time.monotonic() + seconds
        with suppress(StoreDown):
            if not link_id.startswith(_CONNECT):
                approval = await own_approval(self.gateway.store, self.caller, link_id, seconds)
                return approval is None or approval.status != "waiting"
            tool = self.gateway.tools.get(link_id.removeprefix(_CONNECT))
            while tool and not await self.gateway.is_connected(self.caller, tool):
                if time.monotonic() >= deadline:
                    return False
                await asyncio.sleep(_POLL_SECONDS)
        return True

    async def _result(self, envelope: Envelope) -> JsonObject:
        about = envelope.meta and envelope.meta.get("file")
        if not (about and "id" in about):
            return tool_result(envelope)
        file = None
        with suppress(StoreDown):
            file = await self.gateway.file(self.caller, about["id"], self.origin)
        if file and len(file.content) <= _INLINE_FILE_BYTES:
            return tool_result(envelope, _file_content(file, about["url"]))
        too_large = "It is too large for a tool result. The application can fetch it from meta.file.url."
        envelope.withhold_file(too_large if file else "The file is no longer kept.")
        return tool_result(envelope)


def tool_result(envelope: Envelope, *more_content: JsonObject) -> JsonObject:
    """`structuredContent` is still encoded, which spares the plain path a second pass over the data."""
    text = encode(envelope)
    return {
        "resultType": "complete",
        "content": [{"type": "text", "text": text.decode()}, *more_content],
        "structuredContent": msgspec.Raw(text),
        "isError": not envelope.success,
    }


def protocol_error(code: int, envelope: Envelope) -> MCPError:
    return MCPError(code, f"{envelope.message} {envelope.agent_hint}", msgspec.to_builtins(envelope))


def opens_links(capabilities: protocol.ClientCapabilities | None) -> bool:
    return bool(capabilities and capabilities.elicitation and capabilities.elicitation.url is not None)


def with_meta(origin: Origin, meta: Mapping[str, Any] | None) -> Origin:
    """The request's `_meta` may say what the HTTP headers would."""
    if not meta:
        return origin
    task, traceparent = meta.get("manifestgen/task_id"), meta.get("traceparent")
    tokens = str(meta.get("manifestgen/tokens_used", ""))
    return msgspec.structs.replace(
        origin,
        task=task[:NAME_LENGTH] if isinstance(task, str) and task.isprintable() else origin.task,
        traceparent=traceparent if isinstance(traceparent, str) else origin.traceparent,
        reported_tokens=int(tokens) if is_token_count(tokens) else origin.reported_tokens,
    )


def _link_in(envelope: Envelope) -> Link | None:
    if envelope.success:
        return None
    message = envelope.customer_message or envelope.message
    if envelope.connect_url:
        return Link(
            _CONNECT + (envelope.meta or {}).get("needed_by", envelope.tool_id), envelope.connect_url, message
        )
    if envelope.code == "RISK_NEED_CONFIRM" and envelope.approval_id and envelope.approval_url:
        return Link(envelope.approval_id, envelope.approval_url, message)
    return None


def _file_content(file: File, url: str) -> JsonObject:
    data = base64.b64encode(file.content).decode()
    if file.media_type in _IMAGE_TYPES:
        return {"type": "image", "data": data, "mimeType": file.media_type}
    return {"type": "resource", "resource": {"uri": url, "mimeType": file.media_type, "blob": data}}
