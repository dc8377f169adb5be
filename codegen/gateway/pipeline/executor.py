"""Runs a call that the policies have allowed. Whatever happens, the answer is an envelope."""

import asyncio
import copy
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from codegen.common.data import JsonObject
from codegen.common.errors import InputError
from codegen.common.media import charset_of, text_codec
from codegen.common.printing import counted
from codegen.gateway.adapter import Call
from codegen.gateway.arguments.check import refuse
from codegen.gateway.config import ResultLimits
from codegen.gateway.context import CallContext
from codegen.gateway.envelope import HTTP_STATUS, Envelope
from codegen.gateway.errors import (
    BROKE_OFF,
    CHECK_FIRST,
    FOR_AN_ADMINISTRATOR,
    ForwardingError,
    ToolError,
    log,
    unanswered,
)
from codegen.gateway.masking.data import Masker, replaced, without_secrets
from codegen.gateway.masking.text import MASK, without_passwords
from codegen.gateway.messages import Messages, visible
from codegen.gateway.pipeline.answer import add_unconfirmed, build_answer, build_later_answer
from codegen.gateway.pipeline.prepared import PreparedTool
from codegen.gateway.pipeline.steps import RunStep, StepError, Steps
from codegen.gateway.pipeline.stubs import AsyncFunction, Stubs
from codegen.gateway.response.failures import UnconfirmedError
from codegen.gateway.response.load_more import ResultCache, ResultSplitter
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.request import Request
from codegen.gateway.upstream.system import Upstream, writes
from codegen.manifest.builtin import LOAD_MORE
from codegen.manifest.model import IDEMPOTENCY_KEY
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool

_STUB_TIMEOUTS = 2
"""How many of its system's timeouts a stub may take in all."""
_NOT_SET_UP = "This tool is not set up correctly."
_DEFAULT_LIMITS = ResultLimits()
_BODY_SHOWN = 10_000


class Executor:
    def __init__(
        self,
        registry: Registry,
        messages: Messages,
        cache: ResultCache | None = None,
        limits: ResultLimits = _DEFAULT_LIMITS,
        base_url: str | None = None,
    ) -> None:
        self._registry, self._messages = registry, messages
        self._pages, self.stubs = ResultSplitter(cache, limits), Stubs(registry)
        uncut = {"list_items": sys.maxsize, "text_characters": sys.maxsize, "answer_characters": sys.maxsize}
        self._whole_pages = ResultSplitter(None, msgspec.structs.replace(limits, **uncut))
        self._upstreams = {
            name: Upstream(registry, name, limits.reply_bytes, base_url) for name in registry.systems
        }
        self.credentials = [upstream.credentials for upstream in self._upstreams.values()]
        self._prepared: dict[Tool, PreparedTool] = {}
        # A call under a misspelt name may be meant for any tool.
        self._masker = Masker(
            name for tool in registry.tools.values() for name in tool.manifest.sensitive_fields
        )

    def prepared(self, tool: Tool) -> PreparedTool:
        if tool not in self._prepared:
            self._prepared[tool] = PreparedTool(tool, self._upstreams[tool.system_name], self.stubs)
        return self._prepared[tool]

    def unset_variables(self, tools: Iterable[Tool]) -> list[str]:
        """The credentials that these tools would send if their variables were set."""
        # Tools that name the same credentials need the same variables.
        needs = {
            (tool.system_name, str(tool.manifest.http.security)): tool.manifest.http
            for tool in tools
            if tool.manifest.has_endpoint
        }
        chosen = (self._upstreams[system].credentials.choose(http) for (system, _), http in needs.items())
        return sorted({name for each in chosen for name in each.unset})

    async def not_connected(self, tool: Tool, context: CallContext) -> Envelope | None:
        """The refusal that the call would end in, if its user must first connect their account."""
        try:
            if not self.stubs.credentials_hook:
                await self.prepared(tool).credentials.require(context)
        except (ToolError, InputError) as error:
            return self.refusal(error, tool, context)
        return None

    def check(self, tool: Tool, params: Mapping[str, Any], context: CallContext) -> JsonObject | Envelope:
        """The arguments as they will be sent, or the refusal."""
        try:
            prepared = self.prepared(tool)
            arguments, problems = prepared.arguments.clean(params)
            if problems:
                return refuse(self._messages, tool, context, problems)
            context.not_sent = prepared.request.left_out(params, arguments)
            for each in prepared.request.injected:
                each.value(context.caller)
            if not (tool.manifest.has_endpoint or prepared.stub):
                raise InputError(f"{tool.id} has neither http nor a stub. Run gen adapters {tool.id}.")
            if not (tool.manifest.auto_execute or prepared.stub):
                prepared.request.build("", arguments, context.caller)  # ask nobody about what can't be sent
        except Exception as error:
            return self.refusal(error, tool, context)
        return arguments

    async def read(
        self, tool: Tool, params: Mapping[str, Any], context: CallContext, run_step: RunStep | None = None
    ) -> Envelope:
        """Checks and runs, and gives the data whole and unmasked. It is for checks, never for showing."""
        arguments = self.check(tool, params, context)
        if isinstance(arguments, Envelope):
            return arguments
        return await self.run(tool, arguments, context, run_step, masked=False)

    async def exchange(
        self, tool: Tool, params: Mapping[str, Any], context: CallContext
    ) -> tuple[Request | None, Reply | None, Envelope]:
        """As `read`, but never through a stub, and with the request and the reply as far as they came."""
        request = reply = None
        arguments = self.check(tool, params, context)
        if isinstance(arguments, Envelope):
            return None, None, arguments
        call = Call(self.prepared(tool), arguments, context)
        try:
            request = await call.request(arguments)
            reply = await call.send(request)
            return request, reply, Envelope.ok(tool.id, context.trace_id, call.result(reply))
        except Exception as error:
            return request, reply, self.refusal(error, tool, context, call.conceal)

    async def run(
        self,
        tool: Tool,
        arguments: JsonObject,
        context: CallContext,
        run_step: RunStep | None = None,
        masked: bool = True,
    ) -> Envelope:
        """Takes checked arguments. Without `run_step`, a stub's steps run here too, under no policy."""
        conceal, steps = self._masker.prose, None
        try:
            prepared = self.prepared(tool)
            if stub := prepared.stub:
                steps = Steps(self._registry, tool, context, run_step or self._run_step)
                call = Call(prepared, copy.deepcopy(arguments), context, steps)
                conceal = call.conceal
                try:
                    data = await _through_stub(stub, call, tool, context)
                finally:
                    await steps.finish()
                call.arguments = arguments  # the stub may have converted its copy
                context.file = steps.file_in(data)
            else:
                call = Call(prepared, arguments, context)
                conceal = call.conceal
                data = await call.forward(arguments)
            await context.end_stage()
            if masked:
                pages = self._whole_pages if context.outer_tools else self._pages
                envelope = await build_answer(prepared, call, data, pages, context)
            else:
                envelope = Envelope.ok(tool.id, context.trace_id, data)
        except (Exception, SystemExit) as error:
            if steps and isinstance(error, StepError):
                envelope = steps.failure(error)
            else:
                envelope = self.refusal(error, tool, context, conceal)
            if isinstance(error, UnconfirmedError):
                with suppress(RecursionError):
                    await add_unconfirmed(envelope, error, prepared, call, self._pages, context)
        if steps and steps.steps:
            steps.report(envelope, self._messages.phrase("partly_done", tool))
        return envelope

    async def _run_step(self, tool: Tool, params: JsonObject, context: CallContext) -> Envelope:
        context.idempotency_key = context.step_seed = params.get(IDEMPOTENCY_KEY)
        arguments = self.check(tool, params, context)
        return arguments if isinstance(arguments, Envelope) else await self.run(tool, arguments, context)

    async def load_more(
        self,
        handle: str,
        context: CallContext,
        allowed: Callable[[Tool], bool],
        only_fields: list[str] | None = None,
    ) -> Envelope:
        page = await self._pages.later(handle, context.caller, only_fields)
        tool = self._registry.find(page.result.tool_id) if page else None
        if page and tool and allowed(tool):
            return build_later_answer(self.prepared(tool), page, context)
        hint = "Use a handle exactly as meta.more gave it. If it has expired, make the first call again."
        return self._messages.refusal(
            "NOT_FOUND", LOAD_MORE, context.trace_id, "There is no such handle.", hint
        )

    def for_log(self, tool: Tool | None, value: Any) -> Any:
        """A masked copy of arguments or of a result. What a tool reveals to its caller is masked here too."""
        try:
            if tool is None:
                secrets = [
                    each for upstream in self._upstreams.values() for each in upstream.credentials.secrets
                ]
                return replaced(self._masker.mask(value), secrets)
            if tool.manifest.reveals and isinstance(value, str):
                return MASK  # the secret alone, with no name to know it by
            prepared = self.prepared(tool)
            return replaced(prepared.strict_masker.mask(value), prepared.upstream.credentials.secrets)
        except (RecursionError, TypeError, ValueError):  # refused arguments may be anything
            return MASK

    async def close(self) -> None:
        for upstream in self._upstreams.values():
            await upstream.client.close()
        self.stubs.unload()

    def refusal(
        self, error: BaseException, tool: Tool, context: CallContext, conceal: Callable[[str], str] = str
    ) -> Envelope:
        """Only a ToolError's words reach the model. Anything else goes to the log."""
        if not isinstance(error, ToolError) or error.code == "OK" or error.code not in HTTP_STATUS:
            trace = (
                str(error)
                if isinstance(error, InputError)
                else "".join(traceback.format_exception(error, limit=-8))
            )
            log.error("%s [%s]: %s", tool.id, context.trace_id, conceal(trace))
            if context.may_have_run and writes(tool.manifest):
                error = ForwardingError("OUTCOME_UNKNOWN", BROKE_OFF, CHECK_FIRST)
            else:
                message = (
                    "The reply is nested too deeply." if isinstance(error, RecursionError) else _NOT_SET_UP
                )
                error = ForwardingError("UPSTREAM_ERROR", message, FOR_AN_ADMINISTRATOR)
        # Ours were masked as they were made; a stub's may quote the reply.
        conceal = str if isinstance(error, ForwardingError) else conceal
        if error.agent_hint is CHECK_FIRST and not error.customer_message:  # not "please try again"
            error.customer_message = self._messages.phrase("OUTCOME_UNKNOWN", tool)
        return self._messages.from_error(error, tool, context.trace_id, conceal)


async def _through_stub(stub: AsyncFunction, call: Call[JsonObject], tool: Tool, context: CallContext) -> Any:
    """A stub can act unseen by the gateway, so it counts as run unless it refused the arguments or the sign-in."""
    try:
        async with asyncio.timeout(tool.system.connection.timeout_seconds * _STUB_TIMEOUTS):
            data = await stub(call)
    except (ForwardingError, InputError, StepError):
        raise
    except BaseException as error:
        if not (isinstance(error, ToolError) and error.code.startswith(("PARAM_", "AUTH_"))):
            context.may_have_run = True
        if isinstance(error, TimeoutError):
            raise unanswered("The system did not answer in time.", writes(tool.manifest)) from None
        raise
    context.may_have_run = True
    return msgspec.json.decode(msgspec.json.encode(data))


def preview(prepared: PreparedTool, arguments: JsonObject, context: CallContext) -> str:
    """Touches no network. Credentials are masked; the arguments are the reader's own, and are shown."""
    call = Call(prepared, arguments, context)
    request = call.unsigned_request(arguments)
    prepared.credentials.show_in(request, context)
    lines = [f"{request.method} {without_passwords(request.url)}"]
    lines += [f"{name}: {value}" for name, value in request.headers.items()]
    charset = charset_of(request.headers.get("Content-Type", "")) or ""
    body = (request.body or b"").decode(text_codec(charset) or "utf-8", "replace")
    text = without_secrets("\n".join([*lines, "", body]).rstrip(), call.credential_values())
    shown = visible(text[:_BODY_SHOWN].replace("\r\n", "\n"))
    return (
        shown
        if len(text) <= _BODY_SHOWN
        else f"{shown}\n… and {counted(len(text) - _BODY_SHOWN, 'more character')}"
    )
