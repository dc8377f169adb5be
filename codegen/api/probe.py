"""`gen probe`: which tools work, and what their results show."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from codegen.api.call import caller_from
from codegen.common.data import one_or_many
from codegen.learn.run import given_url
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace
from codegen.probe.prober import ProbeLimits, ToolVerdict
from codegen.probe.run import ProbePlan, ProbeReport, ProbeRun

__all__ = ["ProbeLimits", "ProbePlan", "ProbeReport", "ToolVerdict", "probe"]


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
    `values` gives arguments by name, for every tool that has such a parameter.
    """
    given_url(base_url)
    registry = load_registry(Workspace(Path(out)), one_or_many(tools))
    run = ProbeRun(registry, one_or_many(tools), system, base_url, values or {})
    if not confirm(run.plan):
        return None
    return run.carry_out(caller_from(dict(caller or {})), limits, learn, progress)
