"""One run of the probe: choosing the tools that are safe to call, calling them, and learning from them."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from codegen.common.errors import InputError, did_you_mean
from codegen.gateway.caller import Caller
from codegen.gateway.messages import Messages
from codegen.gateway.pipeline.executor import Executor
from codegen.learn.paths import skeleton
from codegen.learn.run import Learned, plan_learning
from codegen.manifest.model import RETIRED
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.probe.arguments import needs_of, wire_name
from codegen.probe.prober import ProbeLimits, Prober, ToolVerdict
from codegen.probe.sender import Sender
from codegen.text.todo import is_open


@dataclass(frozen=True)
class ProbePlan:
    tools: list[Tool]
    """Those that will be called, in order."""
    not_sent: list[ToolVerdict]
    addresses: list[str]
    unset: list[str]
    """The variables that the tools' credentials need and that are not set."""
    unused_values: list[str]
    """The given values that no parameter of these tools is named after."""


@dataclass(frozen=True)
class ProbeReport:
    verdicts: list[ToolVerdict]
    calls: int
    stopped: str
    """Why the probe ended early, if it did."""
    learned: list[Learned]


class ProbeRun:
    def __init__(
        self,
        registry: Registry,
        patterns: Sequence[str],
        system: str | None,
        base_url: str | None,
        values: Mapping[str, str],
    ) -> None:
        registry.require_readable()
        if system is not None and system not in registry.systems:
            raise InputError(f"there is no system {system}.{did_you_mean(system, registry.systems)}")
        named = registry.matching(patterns) if patterns else registry.tools.values()
        reasons = {tool: _why_not_sent(tool) for tool in named if system in (None, tool.system_name)}
        self._systems = sorted({tool.system_name for tool in reasons})
        if base_url and len(self._systems) > 1:
            raise InputError(f"say which system --base-url is for: --system {' or '.join(self._systems)}.")
        self._workspace, self._values = registry.workspace, values
        self._executor = Executor(registry, Messages(registry.workspace), base_url=base_url)
        tools = sorted((tool for tool, reason in reasons.items() if not reason), key=_calling_order)
        names = {
            spelling
            for tool in tools
            for name in tool.visible_parameters["properties"]
            for spelling in (name, wire_name(tool, name))
        }
        self.plan = ProbePlan(
            tools,
            [ToolVerdict(tool.id, "not sent", reason) for tool, reason in reasons.items() if reason],
            sorted({self._executor.prepared(tool).base_url for tool in tools}),
            self._executor.unset_variables(tools),
            [name for name in values if name not in names],
        )

    def carry_out(
        self, caller: Caller, limits: ProbeLimits, learn: bool, progress: Callable[[str], None]
    ) -> ProbeReport:
        sender = Sender(self._executor, caller, progress)
        probers = {name: Prober(sender, self._values, limits, self._workspace) for name in self._systems}
        verdicts = sorted(
            [*self.plan.not_sent, *asyncio.run(self._call(probers))], key=lambda each: each.tool_id
        )
        learned = []
        for name, prober in probers.items():
            if learn and (calls := prober.working_calls):
                learned.append(plan_learning(self._workspace, name, calls.copy, calls[0].url.origin))
                learned[-1].save(self._workspace)
        stopped = next((prober.stopped for prober in probers.values() if prober.stopped), "")
        return ProbeReport(verdicts, sender.calls, stopped, learned)

    async def _call(self, probers: Mapping[str, Prober]) -> list[ToolVerdict]:
        verdicts = []
        try:
            for name, prober in probers.items():
                verdicts += await prober.run([tool for tool in self.plan.tools if tool.system_name == name])
        finally:
            await self._executor.close()
        return verdicts


def _why_not_sent(tool: Tool) -> str | None:
    """None for a tool that surely only reads. Any method but GET and HEAD also needs a person's approval."""
    manifest = tool.manifest
    is_approved = tool.withheld() is None
    if manifest.status in RETIRED:
        return f"it is {manifest.status}"
    if not manifest.has_endpoint:
        return "it has no request of its own"
    if tool.stub_digest:
        return "it has an adapter stub, which may do anything"
    if manifest.risk_level != "low":
        return f"it is {manifest.risk_level} risk"
    if is_open(manifest.risk_reason) or manifest.conflicts or tool.weakenings or not manifest.auto_execute:
        return "its risk is in question"
    if manifest.side_effects or manifest.http.method not in ("GET", "HEAD", "POST", "QUERY"):
        return "it may write"
    if not is_approved and (manifest.http.method not in ("GET", "HEAD") or manifest.inferred_risk != "low"):
        return "nobody has approved it as a read yet"
    return None


def _calling_order(tool: Tool) -> tuple[int, int, str]:
    return len(needs_of(tool)), len(skeleton(tool.manifest.http.path)), tool.id
