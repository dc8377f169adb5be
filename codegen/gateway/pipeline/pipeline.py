"""Every call's way through the gateway. `Pipeline._call_tool` has the stages in order."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any

import msgspec

from codegen.catalog.tokens import estimate_tokens
from codegen.common.data import JsonObject
from codegen.gateway.arguments.check import refuse
from codegen.gateway.audit import records as audit
from codegen.gateway.audit.records import AuditRecord
from codegen.gateway.context import CallContext
from codegen.gateway.envelope import Envelope
from codegen.gateway.errors import BROKE_OFF, CHECK_FIRST, FOR_AN_ADMINISTRATOR, log
from codegen.gateway.masking.text import MASK
from codegen.gateway.pipeline.accounting import Accounting
from codegen.gateway.pipeline.approval_request import approval_context, approval_request
from codegen.gateway.pipeline.builtin_tools import BuiltInTools
from codegen.gateway.pipeline.snapshot import ToolRules, WorkspaceSnapshot
from codegen.gateway.policies import preconditions
from codegen.gateway.policies.approval import Approval, ApprovalCheck, ApprovalContext, needs_approval
from codegen.gateway.policies.behaviour import BehaviourLimit
from codegen.gateway.policies.budgets import Spending, UserRate
from codegen.gateway.policies.exclusions import ExclusionCheck, ExclusionMarks
from codegen.gateway.policies.idempotency import Idempotency, choose_key
from codegen.gateway.policies.policy import Policy, Rejected, Rejection, ToolCall
from codegen.gateway.policies.task_lock import AUTH_FAILURES, TaskLock
from codegen.gateway.store.dialect import StoreDown
from codegen.manifest.builtin import BUILT_IN_IDS
from codegen.manifest.model import IDEMPOTENCY_KEY, Check, ContextRead
from codegen.manifest.tool import Tool

_NO_SPAN = nullcontext()


@dataclass
class Hooks:
    around_call: Callable[[ToolCall], AbstractContextManager[object]] | None = None
    """Entered around every call, step and check. The call's record is final when it exits."""
    on_approval_needed: list[Callable[[Approval, str], None]] = field(default_factory=list)
    """Given each new approval request and its link, once, on the node that opened it. They must not block."""
    on_record: list[Callable[[AuditRecord], None]] = field(default_factory=list)
    """Given the record of every call that ends."""


class Pipeline:
    """Made for one call."""

    def __init__(self, snapshot: WorkspaceSnapshot, hooks: Hooks, call: ToolCall) -> None:
        self._snapshot, self._hooks, self._call = snapshot, hooks, call
        tool = call.tool
        self.writes = tool is not None and tool.id in snapshot.tools and snapshot.rules(tool).writes
        self._accounting = Accounting(snapshot.store, call, self.writes)

    def run(self, params: Mapping[str, Any]) -> Awaitable[Envelope]:
        is_built_in = self._call.record.tool_id in BUILT_IN_IDS
        return self._audited(self._call_built_in(params) if is_built_in else self._call_tool(params))

    def refuse(self, envelope: Envelope) -> Awaitable[Envelope]:
        """Counts and audits a door's own refusal. A lock or a spent budget may take its place."""
        envelope.trace_id = self._call.context.trace_id
        if self._call.record.user:
            return self._audited(self._reject(Rejection(envelope, "request")), envelope)
        return self._audited(self._reject_anonymous(envelope), envelope)

    async def _call_tool(self, params: Mapping[str, Any]) -> Envelope:
        snapshot, call, tool = self._snapshot, self._call, self._call.tool
        permissions, caller = snapshot.permissions, call.context.caller
        self._record_arguments(params)
        if not self.writes:  # a write has just begun a task of its own
            await call.context.end_stage()

        # 1. The checks that need no stored state: the tool, permission, the arguments and the key.
        if tool is None:
            return await self._reject(await self._unknown_tool())
        if not permissions.allow(caller, call.origin, tool):
            is_known = tool.id in snapshot.tools or permissions.roles_grant(caller, tool)
            rejection = permissions.rejection(call, tool) if is_known else await self._unknown_tool()
            return await self._reject_unchecked(tool, rejection)
        arguments = snapshot.executor.check(tool, params, call.context)
        key = choose_key(call, tool, params.get(IDEMPOTENCY_KEY))
        if isinstance(arguments, Envelope):
            if isinstance(key, Rejection) and arguments.code.startswith("PARAM_"):
                arguments.agent_hint = f"{arguments.agent_hint} {key.envelope.agent_hint}"
            return await self._reject_unchecked(tool, Rejection(arguments, "arguments"))
        call.params = arguments
        if isinstance(key, Rejection):
            return await self._reject(key)

        # 2. The policies that keep state, in the order in which they refuse.
        rules, retention = snapshot.rules(tool), snapshot.config.retention
        policies = self._caller_policies() + self._tool_policies(tool, rules, key)

        # 3. Preconditions read the legacy system, so they run only if those policies would pass.
        if rules.checks and (answer := await self._accounting.admit(policies, dry_run=True)):
            return answer
        unmet = None
        for text, check in rules.checks:
            unmet = unmet or await self._test_precondition(text, check)

        # 4. A person's approval. A step is covered by the approval of the tool that calls it.
        approval = None
        if not unmet and needs_approval(tool.manifest) and not call.context.outer_tools:
            if refusal := await snapshot.executor.not_connected(tool, call.context):
                unmet = Rejection(refusal, "connection")
            else:
                approval = ApprovalCheck(call, tool, key, approval_request(snapshot, call, tool), retention)
        if approval and (read := tool.manifest.approval_context) and await self._would_ask(approval):
            if answer := await self._accounting.admit(policies, dry_run=True):
                return answer
            approval.request.context = await self._read_context(read)
        # These come last, so that a repeat whose first call has just changed the state gets the replay.
        if last := Rejected(unmet) if unmet else approval:
            policies.append(last)

        # 5. One transaction checks and takes every policy, and records a write before it is sent.
        if answer := await self._accounting.admit(policies):
            if approval and approval.to_announce:
                self._announce(approval.to_announce, answer.approval_url or "")
            return answer

        # 6. The call itself, and a second transaction for its outcome.
        envelope = await snapshot.executor.run(tool, arguments, call.context, self._run_step)
        if call.context.file and envelope.success and not call.context.outer_tools:
            await snapshot.results.attach_file(envelope, call.context)
        await call.context.end_stage()
        tokens = 0 if call.context.outer_tools else _tokens(arguments, envelope)
        rules.estimated_tokens = max(tokens, rules.estimated_tokens * 9 // 10)
        await self._accounting.settle(envelope, self._excerpt(tool, envelope.data), tokens)
        return envelope

    async def _call_built_in(self, params: Mapping[str, Any]) -> Envelope:
        snapshot, call = self._snapshot, self._call
        # A handle is the key that its stored result is encrypted with.
        self._record_arguments({**params, "handle": MASK} if "handle" in params else params)
        arguments, problems = snapshot.catalog.checks[call.record.tool_id].clean(params)
        if problems:
            refusal = refuse(snapshot.messages, call.record.tool_id, call.context, problems)
            return await self._reject(Rejection(refusal, "arguments"))
        meters = snapshot.meters_of(call.context.caller).others
        spending = Spending(call, meters, cost=0, estimated_tokens=1)
        if answer := await self._accounting.admit([*self._caller_policies(), spending]):
            return answer
        envelope = await BuiltInTools(snapshot, call).run(arguments)
        await self._accounting.settle(envelope, None, _tokens(arguments, envelope))
        return envelope

    async def _unknown_tool(self) -> Rejection:
        call = self._call
        return Rejection(await self._snapshot.unknown_tool(call.record.tool_id, call.context), "tool")

    def _caller_policies(self) -> list[Policy]:
        """These apply to every call of a known caller, even one that is refused already."""
        config, call = self._snapshot.config, self._call
        policies: list[Policy] = []
        if call.record.task:
            policies.append(TaskLock(call, config.auth_failures_per_task, config.login_url))
        if meter := self._snapshot.meters_of(call.context.caller).user_rate:
            policies.append(UserRate(call, meter))
        return policies

    def _tool_policies(self, tool: Tool, rules: ToolRules, key: str | None) -> list[Policy]:
        """Idempotency is first, because a replay needs no budget and no approval."""
        snapshot, call, retention = self._snapshot, self._call, self._snapshot.config.retention
        policies: list[Policy] = []
        if key:
            has_stub = snapshot.executor.prepared(tool).stub is not None
            policies.append(
                Idempotency(
                    call,
                    tool,
                    key,
                    snapshot.store.node,
                    retention.idempotency_days,
                    has_stub,
                    snapshot.cipher,
                )
            )
        for name, rule in rules.behaviour:
            policies.append(BehaviourLimit(call, name, rule))
        for mark, reason in rules.excluded_by:
            policies.append(ExclusionCheck(call, mark, reason))
        if rules.leaves_marks:
            policies.append(ExclusionMarks(call, rules.leaves_marks, retention))
        meters = snapshot.meters_of(call.context.caller).others + rules.meters
        policies.append(Spending(call, meters, tool.manifest.cost, rules.estimated_tokens))
        return policies

    async def _would_ask(self, approval: ApprovalCheck) -> bool:
        return await self._snapshot.store.run(approval.would_ask, approval.names)

    def _announce(self, request: Approval, url: str) -> None:
        about = f"{request.tool_id} ({request.risk_level} risk) for {request.user!r}"
        log.info("%s waits for approval: %s", about, url or f"gen approvals approve {request.id}")
        for hook in self._hooks.on_approval_needed:
            hook(request, url)

    # Calls that the gateway makes on behalf of this one. Each has its own record in the same trace.

    async def _run_step(self, tool: Tool, params: JsonObject, context: CallContext) -> Envelope:
        """A stub's `call.tool`."""
        return await self._nested(tool, context).run(params)

    async def _read_context(self, read: ContextRead) -> ApprovalContext:
        """It needs the caller's own permission, because the caller may be the one who approves."""
        if (tool := self._read_only_tool(read.tool)) is None:
            return ApprovalContext(
                tool_id=read.tool, error=f"{read.tool} is not a low-risk tool that is served."
            )
        answer = await self._nested(tool).run(self._call.values(read.arguments))
        return approval_context(self._snapshot, read, tool, answer)

    async def _test_precondition(self, text: str, check: Check) -> Rejection | None:
        """The check runs whatever the caller's roles, but tells them only what they could read themselves."""
        snapshot, call = self._snapshot, self._call
        if (tool := self._read_only_tool(check.tool)) is None:
            return preconditions.no_check_tool(call, text, check)
        reader = self._nested(tool)
        result = await reader._audited(reader._read_unmasked(tool, call.values(check.arguments)))
        if (rule := reader._call.record.rule) and (result.code == "QUOTA_EXCEEDED" or rule == "store"):
            result.tool_id = call.record.tool_id
            return Rejection(result, rule)
        readable = (
            snapshot.permissions.allow(call.context.caller, call.origin, tool)
            and not snapshot.rules(tool).checks
        )
        if not result.success:
            return preconditions.check_failed(call, text, result, readable)
        if preconditions.holds(check, result.data):
            return None
        shown = readable and not tool.manifest.result_fields
        return preconditions.unmet(call, text, check, snapshot.executor.for_log(tool, result.data), shown)

    async def _read_unmasked(self, tool: Tool, params: JsonObject) -> Envelope:
        """A precondition's read. It is audited and charged like any call, but no model sees its result."""
        snapshot, call = self._snapshot, self._call
        self._record_arguments(params)
        meters = snapshot.meters_of(call.context.caller).others + snapshot.rules(tool).meters
        if refusal := await self._accounting.admit([Spending(call, meters, tool.manifest.cost, 0)]):
            return refusal
        result = await snapshot.executor.read(tool, params, call.context, self._run_step)
        excerpt = None if tool.manifest.result_fields else snapshot.executor.for_log(tool, result.data)
        await self._accounting.settle(result, excerpt, 0)
        return result

    def _read_only_tool(self, name: str) -> Tool | None:
        snapshot = self._snapshot
        tool = snapshot.registry.find(name)
        return tool if tool and tool.id in snapshot.tools and not snapshot.rules(tool).writes else None

    def _nested(self, tool: Tool, step: CallContext | None = None) -> "Pipeline":
        return Pipeline(self._snapshot, self._hooks, self._call.nested(tool, step))

    # Refusals and the audit record.

    async def _reject(self, rejection: Rejection) -> Envelope:
        answer = await self._accounting.admit([*self._caller_policies(), Rejected(rejection)])
        return answer or rejection.envelope

    async def _reject_unchecked(self, tool: Tool, rejection: Rejection) -> Envelope:
        """Arguments that did not pass their check may hold a secret under a misspelt name."""
        record, check = self._call.record, self._snapshot.executor.prepared(tool).arguments
        record.arguments = check.without_misspelt_secrets(
            msgspec.json.decode(msgspec.json.encode(record.arguments))
        )
        return await self._reject(rejection)

    async def _reject_anonymous(self, envelope: Envelope) -> Envelope:
        call, config, anonymous = self._call, self._snapshot.config, self._snapshot.anonymous
        if excess := anonymous.excess(call, envelope):
            rejection = anonymous.rejection(call, envelope)
            call.record.code = rejection.envelope.code
            if excess == 1:  # one record stands for the rest of the minute
                await self._accounting.admit([Rejected(rejection)])
            return rejection.envelope
        failed = envelope.code in AUTH_FAILURES
        policies: list[Policy] = [Rejected(Rejection(envelope, "authentication" if failed else "request"))]
        if failed and call.record.task:
            policies.insert(0, TaskLock(call, config.auth_failures_per_task, config.login_url, failed=True))
        return await self._accounting.admit(policies) or envelope

    def _record_arguments(self, params: Mapping[str, Any]) -> None:
        if IDEMPOTENCY_KEY in params:
            params = {name: value for name, value in params.items() if name != IDEMPOTENCY_KEY}
        self._call.record.arguments = audit.bounded(self._snapshot.executor.for_log(self._call.tool, params))

    def _excerpt(self, tool: Tool, data: Any) -> Any:
        """What the audit keeps of a result. It is masked already, except for the secrets that its tool reveals."""
        if self._call.context.step_revealed:
            return None
        if tool.manifest.reveals:
            return self._snapshot.executor.for_log(tool, data) if isinstance(data, dict) else None
        return data

    async def _audited(self, answer: Awaitable[Envelope], if_store_down: Envelope | None = None) -> Envelope:
        """However the call ends, it is audited and gives back what it had reserved."""
        call, hooks = self._call, self._hooks
        self._snapshot.running_calls += 1
        with hooks.around_call(call) if hooks.around_call else _NO_SPAN:
            try:
                return await answer
            except StoreDown:
                envelope = if_store_down or call.messages.store_down(
                    call.record.tool_id, call.context.trace_id
                )
                return self._accounting.abandon(Rejection(envelope, "store"))
            except asyncio.CancelledError:
                self._accounting.abandon(_broken_off(call, "cancelled"))
                raise
            except Exception:
                log.exception("%s [%s]", call.record.tool_id, call.context.trace_id)
                return self._accounting.abandon(_broken_off(call, "fault"))
            finally:
                self._snapshot.running_calls -= 1
                for hook in hooks.on_record:
                    hook(call.record)


def _broken_off(call: ToolCall, rule: str) -> Rejection:
    if call.context.may_have_run and call.tool and call.tool.manifest.risk_level != "low":
        return call.reject("OUTCOME_UNKNOWN", rule, BROKE_OFF, CHECK_FIRST)
    return call.reject("UPSTREAM_ERROR", rule, "The call broke off inside the gateway.", FOR_AN_ADMINISTRATOR)


def _tokens(arguments: JsonObject, envelope: Envelope) -> int:
    return estimate_tokens(msgspec.json.encode((arguments, envelope)))
