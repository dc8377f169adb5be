"""Sending a probe's call through the gateway's executor, and recording it for the learner."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from codegen.common import media
from codegen.common.data import JsonObject, value_key
from codegen.gateway.caller import Caller
from codegen.gateway.context import CallContext, new_trace_id
from codegen.gateway.pipeline.executor import Executor
from codegen.learn.calls import PathMatch, Payload, RecordedCall, Url
from codegen.learn.paths import skeleton
from codegen.manifest.tool import Tool


class ProbeReply(NamedTuple):
    status: int | None
    """None if no reply came."""
    error_code: str | None
    """The gateway's code for a failure."""
    message: str
    data: Any
    """Without the system's wrapper."""
    call: RecordedCall | None


class Sender:
    def __init__(self, executor: Executor, caller: Caller, progress: Callable[[str], None]) -> None:
        self._executor, self._caller, self._progress = executor, caller, progress
        self.calls = 0

    async def send(self, tool: Tool, arguments: JsonObject) -> ProbeReply:
        self.calls += 1
        self._progress(f"call {self.calls:,}")
        context = CallContext(self._caller, new_trace_id(), None)
        _, reply, envelope = await self._executor.exchange(tool, arguments, context)
        error = None if envelope.success else envelope.code
        if reply is None:
            return ProbeReply(None, error, envelope.message, None, None)
        # Only JSON is learned from. XML and forms are data too, but all their values are text.
        looks_like_json = reply.media_type.endswith("json") or reply.body.lstrip()[:1] in (b"{", b"[")
        is_json = looks_like_json and not reply.cut and reply.parsed()[0] == "data"
        payload = Payload(media.JSON, reply.document) if is_json else Payload("")
        base_url = self._executor.prepared(tool).base_url
        call = _as_recorded(tool, arguments, base_url, reply.status, reply.headers, payload)
        return ProbeReply(reply.status, error, envelope.message, envelope.data, call)


def _as_recorded(
    tool: Tool, values: JsonObject, base_url: str, status: int, headers: Mapping[str, str], reply: Payload
) -> RecordedCall | None:
    """The call as the learner takes it, with only the arguments and none of what the gateway adds to them."""
    http, url = tool.manifest.http, Url.parse(base_url)
    if url is None or tool.manifest.custom:
        return None
    sent = [
        (http.arguments[name], value_key(value)) for name, value in values.items() if name in http.arguments
    ]
    in_path, query = (
        {each.name or "": text for each, text in sent if each.place == place} for place in ("path", "query")
    )
    url = Url(url.origin, (*url.segments, *skeleton(http.path), *in_path.values()), tuple(query.items()))
    lowered = {name.lower(): value for name, value in headers.items()}
    return RecordedCall(http.method, url, {}, None, status, lowered, reply, PathMatch(http.path, in_path))
