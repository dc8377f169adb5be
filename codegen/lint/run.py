"""Running rules: which tools a problem counts for, what is waived, and where in the file it is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from codegen.common.errors import Finding, shown
from codegen.common.parallel import both
from codegen.common.printing import listed
from codegen.lint.questions import group_gaps
from codegen.lint.rules.registry import PIN_RULES, RULES, SPEC_RULES, TOOL_RULES
from codegen.lint.rules.rule import Problem, Review, Rule
from codegen.lint.scope import live_tools
from codegen.lint.tool_set import NO_TOOLS, ToolSet
from codegen.manifest.coverage import SpecCoverage
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool

_MOST_NAMED = 3


@dataclass(frozen=True)
class LintReport:
    findings: list[Finding]
    ready: int
    drafts: int
    """Tools that are `draft` or `needs_adapting`."""
    open_questions: int
    """As many as `gen fill` would ask."""

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "warning"]


def lint_workspace(
    registry: Registry, coverage: Sequence[SpecCoverage], *, strict: bool = False
) -> LintReport:
    review = Review(registry, live_tools(registry), strict=strict, coverage=coverage)
    for system, files in registry.schema_files.items():
        for name in files:  # a broken one is reported even if no live tool reaches it
            review.shared((system, name))
    others = [rule for rule in RULES if rule not in TOOL_RULES]
    findings, aside = both(
        lambda: _findings(review, TOOL_RULES),
        lambda: (_findings(review, others), len(group_gaps(review, review.gaps))),
        len(review.files),  # which reads them here, once for both
    )
    more, questions = aside
    drafts = len(review.tools) - len(review.ready)
    return LintReport(sorted([*findings, *more]), len(review.ready), drafts, questions)


def lint_coverage(
    registry: Registry, tools: Iterable[Tool], coverage: Sequence[SpecCoverage]
) -> list[Finding]:
    """How these tools stand against their specs."""
    return _findings(Review(registry, tools, strict=False, coverage=coverage), SPEC_RULES)


def lint_tools(registry: Registry, tools: Iterable[Tool], *, strict: bool = False) -> list[Finding]:
    """The errors that bar these tools from a release. A file that can't be read may be one of them."""
    return _findings(Review(registry, tools, strict=strict), (*TOOL_RULES, *PIN_RULES))


def run_rules(review: Review, rules: Iterable[Rule]) -> Iterator[tuple[Finding, ToolSet]]:
    """Each finding that counts, with the tools that it counts for."""
    for rule in rules:
        waived = review.waiving(rule.id) if rule.waivable else NO_TOOLS
        for problem in rule.check(review):
            tools = problem.tools - waived
            if problem.is_gap:
                tools &= review.held
            if tools or not (problem.tools or problem.is_gap):
                yield _located(review, rule, problem, tools), tools


def _findings(review: Review, rules: Iterable[Rule]) -> list[Finding]:
    return sorted({finding for finding, _ in run_rules(review, rules)})


def _located(review: Review, rule: Rule, problem: Problem, tools: ToolSet) -> Finding:
    named = list(islice(tools, _MOST_NAMED))
    tool_id, place, message = named[0].id if named else "", problem.place, problem.message
    if isinstance(place, Finding):
        return replace(place, rule=rule.id, severity=rule.severity, tool_id=place.tool_id or tool_id)
    if isinstance(place, Path):
        return Finding(shown(place), 1, 1, rule.id, message, rule.severity, tool_id)
    if named and place is not named[0].document:
        message += f" It affects {listed([tool.id for tool in named], len(tools))}."
    return Finding(shown(place.path), *place.locate(problem.keys), rule.id, message, rule.severity, tool_id)
