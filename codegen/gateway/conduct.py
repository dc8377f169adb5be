"""The order of the brakes.

tool, permission, network, arguments, key given      need no state, so they are worked out first
task lock, the user's rate                           meet every call, even one refused above
idempotency                                          a replay needs no budget and no approval
behaviour rules, exclusions, budgets
preconditions                                        read the legacy system, once all the above pass
approval
durable audit record, the call, settlement
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import msgspec

from codegen.catalog.meta import LOAD_MORE
from codegen.catalog.tokens import estimate_tokens
from codegen.gateway import audit
from codegen.gateway.arguments import refuse
from codegen.gateway.brakes import preconditions
from codegen.gateway.brakes.brake import Brake, Refusal
from codegen.gateway.brakes.budgets import Spending
from codegen.gateway.brakes.idempotency import Idempotency, choose_key
from codegen.gateway.brakes.task_lock import AUTH_FAILURES, TaskLock
from codegen.gateway.call import Call, Stop
from codegen.gateway.edition import Edition
from codegen.gateway.envelope import Envelope
from codegen.gateway.passage import Passage
from codegen.gateway.store.store import Store
from codegen.manifest.model import IDEMPOTENCY_KEY, Check
from codegen.manifest.tool import Tool


class Conduct:
    """Takes one call from its door to its answer."""

    def __init__(self, edition: Edition, store: Store, call: Call, writes: bool = False) -> None:
        self.edition, self._store, self.call = edition, store, call
        self.passage = Passage(store, call, writes)

    async def tool_call(self, tool: Tool | None, params: Mapping[str, Any], public_url: str) -> Envelope:
        edition, call = self.edition, self.call
        call.tool = tool
        self._keep_arguments(params)
        if tool is None:
            return await self.refuse(edition.unknown(call))
        call.entry.risk_level = tool.manifest.risk_level
        if stop := edition.admission(call, tool):
            return await self._refuse_unfit(tool, stop)
        checked = edition.executor.check(tool, params, call.context)
        key = choose_key(call, tool, params.get(IDEMPOTENCY_KEY))
        if isinstance(checked, Envelope):
            if isinstance(key, Stop) and checked.code.startswith("PARAM_"):
                checked.agent_hint = f"{checked.agent_hint} {key.envelope.agent_hint}"
            return await self._refuse_unfit(tool, Stop(checked, "arguments"))
        call.params = checked
        if isinstance(key, Stop):
            return await self.refuse(key)

        terms, brakes = edition.terms(tool), edition.common_brakes(call)
        if key:
            days, stub = edition.config.retention.idempotency_days, edition.executor.prepared(tool).stub
            brakes.append(Idempotency(call, tool, key, self._store.node, days, stub is not None))
        brakes += edition.tool_brakes(call, tool, terms)
        if terms.checks and (answer := await self.passage.admit(brakes, trial=True)):
            return answer
        for text, check in terms.checks:
            # Behind the others again: a repeat whose first call has just changed the state gets the replay.
            if stop := await self._test(text, check):
                brakes.append(Refusal(stop))
                break
        if answer := await self.passage.admit(brakes + edition.consent(call, tool, key, public_url)):
            return answer

        envelope = await edition.executor.run(tool, checked, call.context)
        tokens = _tokens(checked, envelope)
        terms.likely_tokens = max(tokens, terms.likely_tokens * 9 // 10)
        await self.passage.settle(envelope, self._for_log(tool, envelope.data), tokens)
        return envelope

    async def builtin(self, params: Any, work: Callable[[], Awaitable[Envelope]]) -> Envelope:
        """One of the gateway's own tools. Its result is on record already, or in the workspace."""
        edition, call = self.edition, self.call
        self._keep_arguments(params)
        spending = Spending(call, edition.allowance_of(call).for_work, cost=0, likely_tokens=1)
        if answer := await self.passage.admit([*edition.common_brakes(call), spending]):
            return answer
        envelope = await work()
        envelope.trace_id = call.context.trace_id
        await self.passage.settle(envelope, None, _tokens(call.entry.arguments, envelope))
        return envelope

    async def load_more(self, params: Mapping[str, Any]) -> Envelope:
        edition, call = self.edition, self.call

        async def load() -> Envelope:
            checked, problems = edition.load_more_arguments.clean(params)
            if problems:
                return refuse(edition.messages, LOAD_MORE, call.context, problems)
            return await edition.executor.load_more(
                checked["handle"], call.context, lambda tool: edition.admission(call, tool) is None
            )

        return await self.builtin(params, load)

    async def refuse(self, stop: Stop) -> Envelope:
        return (
            await self.passage.admit([*self.edition.common_brakes(self.call), Refusal(stop)]) or stop.envelope
        )

    async def refuse_stranger(self, envelope: Envelope) -> Envelope:
        """A refusal by a door that does not know who is calling."""
        if excess := self.edition.anonymous.excess(self.call, envelope):
            stop = self.edition.anonymous.stop(self.call, envelope)
            self.call.entry.code = stop.envelope.code
            if excess == 1:  # one record stands for the rest of the minute
                await self.passage.admit([Refusal(stop)])
            return stop.envelope
        config, failed = self.edition.config, envelope.code in AUTH_FAILURES
        brakes: list[Brake] = [Refusal(Stop(envelope, "authentication" if failed else "request"))]
        if failed and self.call.entry.task:
            brakes.insert(
                0, TaskLock(self.call, config.auth_failures_per_task, config.login_url, failed=True)
            )
        return await self.passage.admit(brakes) or envelope

    async def _test(self, text: str, check: Check) -> Stop | None:
        """The check runs whatever the caller's roles, but tells them only what they could read themselves."""
        edition, call = self.edition, self.call
        tool = edition.registry.find(check.tool)
        if tool is None or tool.id not in edition.tools or edition.terms(tool).writes:
            reason = f"Its check, {check.tool}, is not a low-risk tool that is served. Do not retry."
            return preconditions.unchecked(
                call, text, f"{reason} Tell the user that an administrator must fix it."
            )
        reading = Conduct(edition, self._store, call.check_call(tool))
        result = await reading._read(tool, preconditions.arguments(check, call))
        if result.code == "QUOTA_EXCEEDED" and reading.call.entry.rule:
            result.tool_id = call.entry.tool_id
            return Stop(result, reading.call.entry.rule)
        readable = edition.admission(reading.call, tool) is None and not edition.terms(tool).checks
        if not result.success:
            reason = (
                f"{tool.id} answered: {result.message} {result.agent_hint}"
                if readable
                else "Do not retry at once."
            )
            return preconditions.unchecked(call, text, reason, result.retry_after_seconds)
        found = preconditions.values_at(result.data, check.field)
        if preconditions.holds(check, found):
            return None
        masked = preconditions.values_at(edition.executor.for_log(tool, result.data), check.field)
        return preconditions.unmet(
            call, text, check, masked if readable and not tool.manifest.result_fields else None
        )

    async def _read(self, tool: Tool, arguments: Mapping[str, Any]) -> Envelope:
        """A precondition's call: audited and charged like any other, but no model reads it."""
        edition, call = self.edition, self.call
        self._keep_arguments(arguments)
        meters = edition.allowance_of(call).for_work + edition.terms(tool).meters
        if refusal := await self.passage.admit([Spending(call, meters, tool.manifest.cost, likely_tokens=0)]):
            return refusal
        result = await edition.executor.read(tool, arguments, call.context)
        shown = None if tool.manifest.result_fields else edition.executor.for_log(tool, result.data)
        await self.passage.settle(result, shown, 0)
        return result

    def _keep_arguments(self, params: Any) -> None:
        if isinstance(params, Mapping) and IDEMPOTENCY_KEY in params:
            params = {name: value for name, value in params.items() if name != IDEMPOTENCY_KEY}
        self.call.entry.arguments = audit.bounded(self.edition.executor.for_log(self.call.tool, params))

    async def _refuse_unfit(self, tool: Tool, stop: Stop) -> Envelope:
        """For arguments that have not passed their check. It works on the record, whose size is bounded."""
        entry, check = self.call.entry, self.edition.executor.prepared(tool).arguments
        recorded = msgspec.json.decode(msgspec.json.encode(entry.arguments))
        entry.arguments = check.without_misspelt_secrets(recorded)
        return await self.refuse(stop)

    def _for_log(self, tool: Tool, data: Any) -> Any:
        """An answer is masked already, but for what its tool reveals; and bare text may be that very secret."""
        if not tool.manifest.reveals:
            return data
        return self.edition.executor.for_log(tool, data) if isinstance(data, dict) else None


def _tokens(arguments: Any, envelope: Envelope) -> int:
    return estimate_tokens(msgspec.json.encode((arguments, envelope)).decode())
