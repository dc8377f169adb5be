"""`gen probe`: the learner's probe, sending through the gateway's executor."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from codegen.api.call import caller_from
from codegen.common import media
from codegen.common.data import JsonObject, one_or_many
from codegen.common.errors import InputError, did_you_mean
from codegen.gateway.context import CallContext, new_trace_id
from codegen.gateway.messages import Messages
from codegen.gateway.pipeline.executor import Executor
from codegen.learn.calls import Payload, Url
from codegen.learn.probe import (
    ProbeLimits,
    Prober,
    ProbeReply,
    ToolVerdict,
    as_recorded,
    in_calling_order,
    why_not_sent,
)
from codegen.learn.run import Learned, plan_learning
from codegen.manifest.registry import Registry, load_registry
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace

__all__ = ["ProbeLimits", "ProbePlan", "ProbeReport", "ToolVerdict", "probe"]


@dataclass(frozen=True)
class ProbePlan:
    tools: list[Tool]
    """Those that will be called, in order."""
    not_sent: list[ToolVerdict]
    addresses: list[str]
    unset: list[str]
    """The variables that the tools' credentials need and that are not set."""


@dataclass
class ProbeReport:
    verdicts: list[ToolVerdict]
    calls: int = 0
    stopped: str = ""
    """Why the probe ended early, if it did."""
    learned: list[Learned] = field(default_factory=list)


def probe(
    tools: Sequence[str] = (),
    *,
    confirm: Callable[[ProbePlan], bool],
    out: Path | str = "out",
    system: str | None = None,
    base_url: str | None = None,
    values: Mapping[str, str] | None = None,
    caller: Mapping[str, str] | None = None,
    limits: ProbeLimits = ProbeLimits(),  # noqa: B008 (it is frozen)
    learn: bool = True,
    progress: Callable[[str], None] = lambda stage: None,
) -> ProbeReport | None:
    """Call the low-risk tools among these ids and globs (default all), and add what they show to the overlay.

    `confirm` sees the plan first; if it returns False, nothing is sent and the result is None.
    `values` gives arguments by name, for parameters that no result supplies.
    """
    if base_url is not None and Url.parse(base_url) is None:
        raise InputError(
            f"the base URL can't be {base_url!r}. Write it whole, such as http://127.0.0.1:8081/api."
        )
    workspace = Workspace(Path(out))
    registry = load_registry(workspace, one_or_many(tools))
    chosen = _chosen(registry, one_or_many(tools), system)
    systems = sorted({tool.system_name for tool in chosen})
    if base_url and len(systems) > 1:
        raise InputError(f"say which system --base-url is for: --system {' or '.join(systems)}.")
    executor = Executor(registry, Messages(workspace), base_url=base_url)
    sent = in_calling_order([tool for tool in chosen if not why_not_sent(tool)])
    plan = ProbePlan(
        sent,
        [ToolVerdict(tool.id, "not sent", reason) for tool in chosen if (reason := why_not_sent(tool))],
        sorted({executor.prepared(tool).base_url for tool in sent}),
        executor.unset_variables(sent),
    )
    if not confirm(plan):
        return None
    report, who = ProbeReport(list(plan.not_sent)), caller_from(dict(caller or {}))

    async def send(tool: Tool, arguments: JsonObject) -> ProbeReply:
        report.calls += 1
        progress(f"call {report.calls:,}")
        _, reply, envelope = await executor.exchange(tool, arguments, CallContext(who, new_trace_id(), None))
        error = None if envelope.success else envelope.code
        if reply is None:
            return ProbeReply(None, error, envelope.message, None, None)
        # Only JSON is learned from. XML and forms are data too, but all their values are text.
        is_json = not reply.cut and (
            reply.media_type.endswith("json") or reply.body.lstrip()[:1] in (b"{", b"[")
        )
        payload = (
            Payload(media.JSON, reply.document) if is_json and reply.parsed()[0] == "data" else Payload("")
        )
        call = as_recorded(
            tool, arguments, executor.prepared(tool).base_url, reply.status, reply.headers, payload
        )
        return ProbeReply(reply.status, error, envelope.message, envelope.data, call)

    probers = {name: Prober(send, values or {}, limits, workspace) for name in systems}

    async def run() -> None:
        try:
            for name, prober in probers.items():
                report.verdicts += await prober.run([tool for tool in sent if tool.system_name == name])
                report.stopped = report.stopped or prober.stopped
        finally:
            await executor.close()

    asyncio.run(run())
    report.verdicts.sort(key=lambda each: each.tool_id)
    for name, prober in probers.items():
        if learn and (calls := prober.calls):
            report.learned.append(plan_learning(workspace, name, calls.copy, calls[0].url.origin))
            report.learned[-1].save(workspace)
    return report


def _chosen(registry: Registry, patterns: Sequence[str], system: str | None) -> list[Tool]:
    registry.require_readable()
    if system is not None and system not in registry.systems:
        raise InputError(f"there is no system {system}.{did_you_mean(system, registry.systems)}")
    tools = registry.matching(patterns) if patterns else registry.tools.values()
    return [tool for tool in tools if system in (None, tool.system_name)]
