"""The calls of other tools that a stub makes, and the limits on them.

A tool may do no more than it was approved for, so a step may not be riskier than the tool that calls it.
"""

import asyncio
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

import msgspec

from codegen.common.data import JsonObject
from codegen.common.errors import did_you_mean
from codegen.common.routes import PLACEHOLDER
from codegen.gateway.context import CallContext
from codegen.gateway.envelope import Envelope, File
from codegen.gateway.errors import FOR_AN_ADMINISTRATOR, ForwardingError, ToolError
from codegen.gateway.store.transaction import digest
from codegen.gateway.upstream.request import Request
from codegen.gateway.upstream.system import writes
from codegen.manifest.model import HIGH_RISKS, IDEMPOTENCY_KEY, RISKS, Manifest, Risk
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool

RunStep = Callable[[Tool, JsonObject, CallContext], Awaitable[Envelope]]

MAX_DEPTH = 4
MAX_STEPS = 100
"""In one call, nested steps included."""
_METHOD_RISKS: dict[str, Risk] = {"GET": "low", "HEAD": "low", "OPTIONS": "low", "DELETE": "high"}


class StepError(ToolError):
    """A step failed. A stub may catch it, as any ToolError."""

    def __init__(self, envelope: Envelope) -> None:
        super().__init__(envelope.code, envelope.message, envelope.agent_hint or "")
        self.envelope = envelope


@dataclass
class ToolStep:
    tool: Tool
    context: CallContext
    answer: "asyncio.Future[Envelope]"

    @property
    def code(self) -> str:
        return "OUTCOME_UNKNOWN" if self.answer.cancelled() else self.answer.result().code

    def summary(self) -> JsonObject:
        """Its code, and whatever its `meta` says is missing or changed."""
        meta = (self.answer.result().meta if self.code == "OK" else None) or {}
        partial = {"partial": True} if meta.keys() & {"next_page", "partial", "incomplete"} else {}
        notes = {key: meta[key] for key in ("pending", "masked", "changed", "withheld") if key in meta}
        return {"tool_id": self.tool.id, "code": self.code} | partial | notes


class Steps:
    """Of one call of one stub."""

    def __init__(self, registry: Registry, tool: Tool, context: CallContext, run_step: RunStep) -> None:
        self._registry, self._tool, self._context, self._run_step = registry, tool, context, run_step
        self.steps: list[ToolStep] = []
        self._counts: Counter[str] = Counter()
        self._own_requests: set[tuple[object, ...]] = set()
        self._ended = False

    async def call(self, name: str, arguments: Mapping[str, Any]) -> Envelope:
        """Raises StepError if the step fails, and ForwardingError if the stub may not make it."""
        tool, outer = self._allowed(name), self._context
        params = dict(arguments)
        self._counts[tool.id] += 1
        outer.steps_made.append(tool.id)
        context = outer.nested(self._tool.id)
        if outer.step_seed:
            # By position and not by arguments: a step whose arguments differ on a repeat must not run again.
            params[IDEMPOTENCY_KEY] = digest(self._tool.id, outer.step_seed, tool.id, self._counts[tool.id])[
                :32
            ]
        step = ToolStep(tool, context, asyncio.ensure_future(self._run_step(tool, params, context)))
        self.steps.append(step)
        envelope = await asyncio.shield(step.answer)
        outer.step_revealed |= context.step_revealed or bool(tool.manifest.reveals)
        if not envelope.success:
            raise StepError(envelope)
        return envelope

    async def finish(self) -> None:
        """Waits for the steps that the stub left running, so that the answer can say how each ended."""
        self._ended = True
        if self.steps:
            await asyncio.wait([step.answer for step in self.steps])
        for step in self.steps:
            is_write = step.code == "OK" and writes(step.tool.manifest)
            self._context.steps_done += step.context.steps_done or [step.tool.id] * is_write

    def file_in(self, data: Any) -> File | None:
        """The file of the step whose result the stub returns as it is."""
        files = (each for each in self.steps if each.context.file and each.code == "OK")
        return next((each.context.file for each in files if each.answer.result().data == data), None)

    def failure(self, error: StepError) -> Envelope:
        """The tool's answer when a step's failure ends it."""
        failed = error.envelope
        step = next(
            (each for each in self.steps if not each.answer.cancelled() and each.answer.result() is failed),
            None,
        )
        if step is None or (step.context.may_have_run and writes(step.tool.manifest)):
            self._context.may_have_run = True  # so a repeat gets this answer, and does not resume
        own = self._tool.visible_parameters["properties"]
        return msgspec.structs.replace(
            failed,
            code="UPSTREAM_ERROR" if failed.code == "TOOL_NOT_FOUND" else failed.code,
            tool_id=self._tool.id,
            message=f"The step {failed.tool_id} failed: {failed.message}",
            meta={"needed_by": failed.tool_id} | (failed.meta or {}) if failed.connect_url else failed.meta,
            fields=[name for name in failed.fields or () if name in own] or None,
        )

    def report(self, envelope: Envelope, partly_done: str) -> None:
        """Adds to the answer how each step ended, unless all went well."""
        rows = [step.summary() for step in self.steps]
        if envelope.success and all(len(row) == 2 and row["code"] == "OK" for row in rows):
            return
        envelope.add_meta(steps=rows)
        if envelope.success:
            if any(row["code"] != "OK" or row.keys() & {"partial", "pending"} for row in rows):
                envelope.add_hint("Some steps failed or are not complete: see meta.steps before you report.")
            return
        own_write = writes(self._tool.manifest) and 200 <= (self._context.upstream_status or 0) < 300
        done = [*self._context.steps_done, *([f"the request of {self._tool.id} itself"] if own_write else [])]
        if not done or self._context.outer_tools:
            return
        envelope.message += f" These steps were done, and stay done: {', '.join(done)}."
        resumes = self._context.step_seed and not self._context.may_have_run
        envelope.agent_hint = (
            f"Part of this call was done; tell the user which part. Do not start again under a new "
            f"{IDEMPOTENCY_KEY}, which would do it twice. "
            + (
                f"A repeat with the same {IDEMPOTENCY_KEY} continues at the step that failed. "
                if resumes
                else ""
            )
            + f"About that step alone: {envelope.agent_hint}"
        )
        envelope.customer_message = partly_done

    def note_built(self, request: Request, arguments_are_valid: Callable[[], bool]) -> None:
        """The manifest has built this request, which is the tool's own for as long as it stays unchanged."""
        if not self._tool.manifest.custom or arguments_are_valid():
            self._own_requests.add(self._identity(request))

    def require_allowed(self, request: Request) -> None:
        """A request that is not the tool's own is as risky as the riskiest tool with its endpoint."""
        if self._identity(request) in self._own_requests:
            return
        own, system = self._tool.manifest, self._tool.system_name
        method, path = request.method.upper(), unquote(urlsplit(request.url).path)
        tools = filter(None, map(self._registry.find, self._registry.tool_ids))
        matches = [
            each.manifest
            for each in tools
            if each.system_name == system and _is_endpoint_of(each.manifest, method, path)
        ]
        longest = max(map(_literal_length, matches), default=0)
        if closest := [each for each in matches if _literal_length(each) == longest]:
            riskiest = max(closest, key=lambda each: RISKS.index(each.risk_level))
            self._require_risk(f"{riskiest.tool_id}, whose request its stub sends,", riskiest.risk_level)
        elif method != own.http.method.upper():
            self._require_risk(f"a {method} request", _METHOD_RISKS.get(method, "medium"))

    def _identity(self, request: Request) -> tuple[object, ...]:
        """A custom tool may be a narrowed copy, which differs from a riskier tool only in its arguments."""
        if self._tool.manifest.custom:
            return request.method, request.url, request.body
        return request.method, request.url.partition("?")[0]

    def _allowed(self, name: str) -> Tool:
        own, outer = self._tool.manifest, self._context
        tool = self._registry.find(name)
        if tool is None:
            problem = f"calls {name[:100]}, which is no tool.{did_you_mean(name, self._registry.tool_ids)}"
            raise ForwardingError("UPSTREAM_ERROR", f"{own.tool_id} {problem}", FOR_AN_ADMINISTRATOR)
        if self._ended:
            raise self._refusal(f"calls {tool.id} after it has returned. Await every step.")
        if tool.id in (*outer.outer_tools, own.tool_id):
            raise self._refusal(f"calls {tool.id}, which is already running. Tools can't call in a circle.")
        if len(outer.outer_tools) >= MAX_DEPTH or len(outer.steps_made) >= MAX_STEPS:
            raise self._refusal(f"goes past {MAX_STEPS} steps or {MAX_DEPTH} levels of tools. Split it up.")
        step = tool.manifest
        self._require_risk(tool.id, step.risk_level)
        if not step.auto_execute and own.auto_execute and own.risk_level not in HIGH_RISKS:
            raise self._refusal(
                f"runs unasked, but {tool.id} needs a person's approval. Set auto_execute: false."
            )
        if own.idempotent and not step.idempotent:
            raise self._refusal(f"is marked idempotent, but {tool.id} is not. Set idempotent: false.")
        return tool

    def _require_risk(self, what: str, risk: Risk) -> None:
        tool = self._tool
        approved = min(tool.manifest.risk_level, (tool.pin or tool.manifest).risk_level, key=RISKS.index)
        if RISKS.index(risk) > RISKS.index(approved):
            raise self._refusal(
                f"is {approved} risk, but {what} is {risk}. Raise its risk_level and approve it."
            )

    def _refusal(self, problem: str) -> ForwardingError:
        return ForwardingError("PERMISSION_DENIED", f"{self._tool.id} {problem}", FOR_AN_ADMINISTRATOR)


def _is_endpoint_of(manifest: Manifest, method: str, path: str) -> bool:
    if manifest.http.method.upper() != method:
        return False
    pattern = "[^/]+".join(map(re.escape, PLACEHOLDER.split(manifest.http.path.rstrip("/"))[::2]))
    return re.search(f"{pattern}/?$", path) is not None


def _literal_length(manifest: Manifest) -> int:
    return len(PLACEHOLDER.sub("", manifest.http.path))
