"""The agent's HTTP API."""

import math
import re
from contextlib import suppress
from typing import Annotated, Any, Literal
from urllib.parse import quote

import msgspec
from msgspec import Meta

from codegen.catalog.formats.providers import PROVIDERS
from codegen.common.data import JsonObject
from codegen.gateway import exact_json
from codegen.gateway.doors.endpoint import Endpoint, RequestBody
from codegen.gateway.doors.request_context import MOST_TOKENS, HttpResponse, RequestContext
from codegen.gateway.doors.service import success
from codegen.gateway.envelope import Envelope
from codegen.gateway.errors import ToolError
from codegen.gateway.messages import STORE_DOWN
from codegen.gateway.pipeline.builtin_tools import ApprovalState
from codegen.gateway.policies.budgets import Left
from codegen.manifest.builtin import APPROVAL_STATUS, DESCRIBE, SEARCH
from codegen.manifest.model import IDEMPOTENCY_KEY

_ANONYMOUS_BODY_BYTES = 16 * 1024
_MEDIA_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+", re.ASCII)


class ToolCallBody(RequestBody):
    tool_id: Annotated[str, Meta(description="The tool's id or catalog name.", examples=["order.get"])]
    params: Annotated[dict[str, Any] | None, Meta(description="The tool's arguments.")] = None
    idempotency_key: Annotated[str | None, Meta(description="May also stand in params or in the header.")] = (
        None
    )


class Usage(RequestBody):
    tokens: Annotated[float, Meta(ge=0, lt=MOST_TOKENS, description="Used since the last report.")]


class ListingQuery(msgspec.Struct):
    format: Annotated[str, Meta(pattern=f"^({'|'.join(PROVIDERS)})$")] = "mcp"
    mode: Annotated[
        Literal["auto", "all", "search"],
        Meta(description="search lists only the built-in tools. auto does so past the provider's limit."),
    ] = "auto"


class StatusQuery(msgspec.Struct):
    wait_seconds: Annotated[int, Meta(ge=0, le=45, description="How long to wait for the decision.")] = 0


class SearchQuery(msgspec.Struct):
    query: Annotated[str, Meta(min_length=1, examples=["refund an order"])]
    limit: Annotated[int, Meta(ge=1, le=50)] = 10


class DescribeQuery(msgspec.Struct):
    path: Annotated[str, Meta(description="A dotted path to one parameter.")] = ""


_CALL = msgspec.json.Decoder(ToolCallBody, float_hook=exact_json.number)
_USAGE = msgspec.json.Decoder(Usage)


async def execute_tool(request: RequestContext) -> HttpResponse:
    """Call a tool, or a built-in one such as gateway.load_more."""
    try:
        caller = await request.sign_in()
    except ToolError:
        # The audit wants the tool's name, but an unknown caller must not make the gateway hold megabytes.
        with suppress(ToolError, ValueError, RecursionError):
            request.tool_id = _CALL.decode(await request.body(_ANONYMOUS_BODY_BYTES)).tool_id
        raise
    call = await request.json(_CALL, '{"tool_id": "order.get", "params": {...}}')
    request.tool_id, params = call.tool_id, call.params or {}
    if (
        call.idempotency_key is not None
        and params.setdefault(IDEMPOTENCY_KEY, call.idempotency_key) != call.idempotency_key
    ):
        raise ToolError(
            "PARAM_FORMAT_ERROR", "There are two idempotency keys.", "Send one.", fields=[IDEMPOTENCY_KEY]
        )
    envelope = await request.service.gateway.execute(caller, call.tool_id, params, request.origin("http"))
    own_fault = not envelope.success and envelope.message == STORE_DOWN
    return HttpResponse.of(envelope, 503 if own_fault else None)


async def list_tools(request: RequestContext) -> Envelope:
    """The tools that the caller may use, in a provider's format. meta.budgets says what is left."""
    caller, gateway = await request.sign_in(), request.service.gateway
    query, usable = request.query(ListingQuery), gateway.usable(caller)
    limit, count = PROVIDERS[query.format].most_tools, len(usable) + len(gateway.snapshot.catalog.builtins)
    too_many = limit is not None and count > limit
    listed = {} if query.mode == "search" or (too_many and query.mode == "auto") else usable
    meta: JsonObject = {"budgets": await gateway.budgets_left(caller, list(listed))}
    envelope = success("", {"tools": await gateway.snapshot.catalog.listing(listed, query.format)}, meta)
    if too_many:
        meta |= {"total": count, "provider_limit": limit}
        envelope.agent_hint = (
            f"{query.format} takes at most {limit} tools in a request, and this caller has {count}. "
            + ("Send only some of them." if listed else "These find and run the others; mode=all lists all.")
        )
    return envelope


async def search_tools(request: RequestContext) -> Envelope:
    """The caller's tools that a request needs, best first."""
    return await _built_in(request, SEARCH, SearchQuery)


async def describe_tool(request: RequestContext) -> Envelope:
    """One tool in full."""
    return await _built_in(request, DESCRIBE, DescribeQuery, tool_id=request.scope["path_params"]["tool_id"])


async def approval_status(request: RequestContext) -> Envelope:
    """The state of one of the caller's own approval requests."""
    return await _built_in(
        request, APPROVAL_STATUS, StatusQuery, approval_id=request.scope["path_params"]["id"]
    )


async def _built_in(
    request: RequestContext, tool: str, query: type[msgspec.Struct], **from_path: str
) -> Envelope:
    caller, params = await request.sign_in(), from_path | msgspec.structs.asdict(request.query(query))
    return await request.service.gateway.execute(caller, tool, params, request.origin("http"))


async def download_file(request: RequestContext) -> HttpResponse:
    """A file that one of the caller's own calls returned, by the link in its meta.file."""
    caller, file_id = await request.sign_in(), request.scope["path_params"]["id"]
    file = await request.service.gateway.file(caller, file_id, request.origin("http"))
    if file is None:
        raise ToolError(
            "NOT_FOUND", "You have no such file.", "If its link has expired, make the call again."
        )
    # The name and type are the legacy system's, and the content must never run as a page of the gateway.
    media_type = file.media_type if _MEDIA_TYPE.fullmatch(file.media_type) else "application/octet-stream"
    headers = (
        (b"content-disposition", f"attachment; filename*=UTF-8''{quote(file.name, safe='')}".encode()),
        (b"content-security-policy", b"sandbox"),
    )
    return HttpResponse(file.content, 200, media_type.encode(), headers)


async def get_usage(request: RequestContext) -> Envelope:
    """What is left of the caller's budgets."""
    return success("", await request.service.gateway.budgets_left(await request.sign_in()))


async def report_usage(request: RequestContext) -> Envelope:
    """Count the tokens that the agent's model has used against the caller's budgets."""
    caller, gateway = await request.sign_in(), request.service.gateway
    usage = await request.json(_USAGE, '{"tokens": 1200}')
    await gateway.report_tokens(caller, math.ceil(usage.tokens))
    return success("", await gateway.budgets_left(caller))


_HEADERS = {
    "Idempotency-Key": "The same for every repeat of one write.",
    "traceparent": "W3C trace context, followed through to the legacy system.",
    "X-Task-Id": "The agent's name for the job that this call is part of.",
    "X-Tokens-Used": "Tokens that the agent's model has used since its last report.",
    "X-On-Behalf-Of": "The user whom an application's key speaks for, percent-encoded.",
    "X-On-Behalf-Facts": "More about that user, as a query string: department=sales&tenant=acme.",
}
ENDPOINTS = (
    Endpoint("POST", "/v1/tool/execute", execute_tool, body=ToolCallBody, headers=_HEADERS),
    Endpoint("GET", "/v1/tools", list_tools, query=ListingQuery),
    Endpoint("GET", "/v1/tools/search", search_tools, query=SearchQuery),
    Endpoint("GET", "/v1/tools/{tool_id}", describe_tool, query=DescribeQuery),
    Endpoint("GET", "/v1/approvals/{id}/status", approval_status, query=StatusQuery, data=ApprovalState),
    Endpoint("GET", "/v1/files/{id}", download_file, data=bytes),
    Endpoint("GET", "/v1/usage", get_usage, data=list[Left]),
    Endpoint("POST", "/v1/usage", report_usage, body=Usage, data=list[Left]),
)
