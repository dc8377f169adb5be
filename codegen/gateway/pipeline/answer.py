"""A result as the model gets it: filtered, masked, shortened and explained. `meta` names every change."""

import asyncio
from itertools import chain
from typing import Any

from codegen.common.data import JsonObject
from codegen.gateway.adapter import Call
from codegen.gateway.context import CallContext
from codegen.gateway.envelope import FILE_WITHHELD, Envelope
from codegen.gateway.errors import ToolError, log
from codegen.gateway.masking.data import ColumnFilter, Found, TextFilter, replaced
from codegen.gateway.masking.internals import without_internals
from codegen.gateway.pipeline.prepared import PreparedTool
from codegen.gateway.response.failures import UnconfirmedError
from codegen.gateway.response.headers import from_headers
from codegen.gateway.response.load_more import Part, ResultSplitter, StoredResult, chosen_fields
from codegen.gateway.response.outcome import Result
from codegen.gateway.response.paging import Page
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.system import writes
from codegen.manifest.builtin import LOAD_MORE, ONLY_FIELDS, takes_only_fields
from codegen.manifest.model import catalog_name
from codegen.manifest.tool import Tool

_MASKED_NAMED = 20
_NO_RESULT = Result(None)
_LOAD_MORE = catalog_name(LOAD_MORE)


async def build_answer(
    prepared: PreparedTool, call: Call[JsonObject], data: Any, splitter: ResultSplitter, context: CallContext
) -> Envelope:
    reply, result = call.last or (None, _NO_RESULT)
    sent: Found = {}
    page = prepared.paging.read(reply, data, result.beside, prepared.masker.mask(call.arguments, sent))
    if (page.may_repeat or page.may_be_last) and not (sent or prepared.stub):
        page = await _after_looking_ahead(prepared, call, page, data, context)
    if reply and reply.is_large:
        stored, meta = await asyncio.to_thread(_filter_and_mask, prepared, call, data, page, sent, context)
    else:
        stored, meta = _filter_and_mask(prepared, call, data, page, sent, context)
    part = await splitter.first(stored, context.caller)
    meta |= part.meta
    if "more" in meta and stored.total is not None:
        meta["total"] = stored.total
    if "beside" in meta:
        beside = StoredResult(tool_id=stored.tool_id, data=meta["beside"], place="meta.beside")
        aside = await splitter.first(beside, context.caller)
        meta["beside"] = aside.shown
        if aside.meta:
            meta["more"] = [*meta.get("more", ()), *aside.meta["more"]]
    return _answer(prepared, prepared.tool.id, context, part.shown, prepared.legend.of(part.shown), meta)


async def add_unconfirmed(
    refusal: Envelope,
    error: UnconfirmedError,
    prepared: PreparedTool,
    call: Call[JsonObject],
    splitter: ResultSplitter,
    context: CallContext,
) -> None:
    """Gives the refusal the reply's data, unless a stub would have changed that, and tells the operator the cure."""
    if not prepared.stub:
        call.last = error.reply, error.result
        shown = await build_answer(prepared, call, error.result.data, splitter, context)
        refusal.data, refusal.legend, refusal.meta = shown.data, shown.legend, shown.meta
    if error.cure:
        log.warning("%s [%s]: %s", prepared.tool.id, context.trace_id, error.cure)
        refusal.add_meta(for_operator=error.cure)


def build_later_answer(prepared: PreparedTool, part: Part, context: CallContext) -> Envelope:
    stored, in_place = part.result, part.shown
    for key in reversed(part.keys):
        in_place = [in_place] if isinstance(key, int) else {key: in_place}
    known = {name: getattr(stored, name) for name in ("total", "next_page", "partial", "incomplete")}
    meta = part.meta | {name: value for name, value in known.items() if value}
    legend = prepared.legend.of(in_place) if stored.place == "data" else None
    return _answer(prepared, LOAD_MORE, context, part.shown, legend, meta)


def _answer(
    prepared: PreparedTool,
    tool_id: str,
    context: CallContext,
    data: Any,
    legend: dict[str, str] | None,
    meta: JsonObject,
) -> Envelope:
    if prepared.links:
        both = [data, meta.get("beside")]
        if (rewritten := prepared.links.rewritten(both)) is not both:
            data = rewritten[0]
            meta |= {"beside": rewritten[1]} if "beside" in meta else {}
            meta["changed"] = [*meta.get("changed", ()), prepared.links.change]
    hint = _advice(meta) if meta else None
    return Envelope.ok(tool_id, context.trace_id, data, legend=legend, meta=meta or None, agent_hint=hint)


async def _after_looking_ahead(
    prepared: PreparedTool, call: Call[JsonObject], page: Page, data: Any, context: CallContext
) -> Page:
    """Where the next page may be this one again, or empty, a read that costs nothing asks the system for it."""
    manifest, last, status = prepared.tool.manifest, call.last, context.upstream_status
    if writes(manifest) or manifest.cost:
        return page
    context.extra_read = (
        "page 1, to learn whether pages count from 0 or 1"
        if page.may_repeat
        else "the next page, to learn whether this short one is the last"
    )
    try:
        while page.may_repeat or page.may_be_last:
            page = prepared.paging.settled(page, data, await call.forward(page.next_arguments or {}))
    except ToolError as error:
        if error.code == "NOT_FOUND" and page.may_be_last:  # some systems say so of a page past the end
            page = prepared.paging.settled(page, data, None)
    call.last, context.upstream_status = last, status
    return page


def _filter_and_mask(
    prepared: PreparedTool, call: Call[JsonObject], data: Any, page: Page, sent: Found, context: CallContext
) -> tuple[StoredResult, JsonObject]:
    """The result without dropped fields and secrets, which makes it safe to store, and its `meta`."""
    reply, result = call.last or (None, _NO_RESULT)
    meta = _about_reply(prepared, call, reply, result) if reply else {}
    masked: Found = {name: [] for name in result.masked}
    beside = result.beside
    if result.file and data == result.data:
        if prepared.restricts_results:
            data = {key: each for key, each in data.items() if key != "base64"}
            meta["withheld"] = "The file may hold fields that this tool hides, and a file can't be filtered."
        else:
            context.file = result.file
    elif prepared.fields:
        data, beside = map(
            prepared.fields.apply, ColumnFilter(prepared.fields).mask_result(data, beside, masked)
        )
        if isinstance(data, str):
            data = TextFilter(prepared.fields).mask(data, masked)
    data, beside = prepared.masker.mask_result(data, beside, masked)
    if beside:
        meta["beside"] = beside
    if sent:
        data = replaced(data, chain(*sent.values()), masked)
    if page.stated and page.total is not None:
        meta["total"] = page.total
    if page.next_arguments:
        meta["next_page"] = page.next_arguments
    if page.may_repeat:
        meta["may_repeat"] = True
    if page.partial:
        meta["partial"] = True
    if context.not_sent:
        meta["not_sent"] = context.not_sent
    data, meta = replaced([data, meta], call.credential_values(), masked)
    if masked:
        meta["masked"] = sorted(name[:100] for name in masked)[:_MASKED_NAMED]
    stored = StoredResult(
        tool_id=prepared.tool.id,
        data=data,
        fields=[] if result.file else _fields_to_show(prepared.tool, call.arguments, context),
        main_list=None if page.length is None else list(page.keys),
        total=page.total,
        next_page=meta.get("next_page"),
        partial=page.partial,
        incomplete="incomplete" in meta,
    )
    return stored, meta


def _fields_to_show(tool: Tool, arguments: JsonObject, context: CallContext) -> list[str]:
    """A stub that calls this tool as a step gets all fields, unless it asks for some."""
    asked = arguments[ONLY_FIELDS] if ONLY_FIELDS in arguments and takes_only_fields(tool.manifest) else None
    default = tool.manifest.result_fields and not context.outer_tools and tool.manifest.result_fields.default
    return chosen_fields(asked or default or None)


def _about_reply(prepared: PreparedTool, call: Call[JsonObject], reply: Reply, result: Result) -> JsonObject:
    meta = from_headers(reply, "ETag" in reply.headers and prepared.upstream.takes_etags)
    for name, value in (result.meta or {}).items():
        said = value if isinstance(value, int) else without_internals(call.conceal(str(value)[:20_000]))
        meta[name] = said if said != "" else "(not shown: it holds the system's internals)"
    if reply.cut:
        meta["incomplete"] = True
    if reply.undecoded:
        meta["charset"] = reply.undecoded
    if reply.changes:
        meta["changed"] = reply.changes
    return meta


def _advice(meta: JsonObject) -> str | None:
    """The `agent_hint` that says what is missing from an answer, and how to get it."""
    sentences = []
    if more := meta.get("more"):
        sentences.append("This is only part of the result: see meta.more.")
        kept = "handle" in more[0]
        sentences.append(
            f"For the rest, call {_LOAD_MORE} with a handle."
            if kept
            else "The rest could not be kept: ask for less."
        )
    if "next_page" in meta:
        sentences.append(
            f"{'After that, for' if more else 'For'} the next page, call the tool with meta.next_page."
        )
    if meta.get("may_repeat"):
        sentences.append("That page may be this one again: if so, count its items once and go on.")
    if meta.get("partial"):
        sentences.append(
            "The system may have more than this, with no next page to ask for: narrow the request."
        )
    if meta.get("incomplete") and "withheld" not in meta:
        sentences.append("The reply was too long or did not end, so only its beginning was read.")
    if sentences and "total" not in meta and not (more and "total" in more[0]):
        sentences.append("The total is not known: do not count these items as all.")
    if omitted := meta.get("omitted"):
        how = f"call {_LOAD_MORE} with its handle" if "handle" in omitted else "call again"
        sentences.append(f'For the fields in meta.omitted, {how} and {ONLY_FIELDS} (["*"] for all).')
    if "withheld" in meta:
        sentences.append(FILE_WITHHELD)
    if meta.get("pending"):
        sentences.append("The system has accepted the request and not finished it: do not report it as done.")
    return " ".join(sentences) or None
