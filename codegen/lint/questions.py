"""Grouping gaps into questions: one for all the places that the same answer fits."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

from codegen.common.data import dotted, one_or_many
from codegen.lint.gaps import RULE_OF, UNWAIVABLE, Gap, Kind, find_gaps
from codegen.lint.scope import Scope, live_tools
from codegen.lint.subjects import subject
from codegen.lint.tool_set import NO_TOOLS, ToolSet
from codegen.manifest.model import RETIRED, RISKS
from codegen.manifest.registry import Registry, load_registry
from codegen.manifest.workspace import Workspace

EVERYWHERE = ":all"
_KINDS = list(RULE_OF)


@dataclass(frozen=True, slots=True)
class GapGroup:
    """The gaps that one answer fills."""

    gaps: list[Gap]
    waiving: ToolSet = NO_TOOLS
    """The tools that have waived its rule."""

    @property
    def kind(self) -> Kind:
        return self.gaps[0].kind

    @property
    def id(self) -> str:
        return gap_id(self.gaps[0]) + EVERYWHERE * (len(self.gaps) > 1)

    def askers(self, scope: Scope) -> ToolSet:
        """The tools that wait for the answer."""
        return ToolSet.union(gap.viewers(scope) for gap in self.gaps) - self.waiving


def gap_id(gap: Gap) -> str:
    owner = gap.file.system if gap.kind == "success" else gap.file.label
    return f"{owner}:{dotted(gap.keys)}"


def group_gaps(scope: Scope, gaps: Iterable[Gap]) -> list[GapGroup]:
    """Gaps that every tool concerned has waived ask nothing."""
    waived = {kind: NO_TOOLS if kind in UNWAIVABLE else scope.waiving(rule) for kind, rule in RULE_OF.items()}
    groups: dict[Hashable, list[Gap]] = {}
    for gap in gaps:
        if not waived[gap.kind] or gap.viewers(scope) - waived[gap.kind]:
            groups.setdefault(subject(gap), []).append(gap)
    return [
        GapGroup(same, reduce(and_, {gap.kind: waived[gap.kind] for gap in same}.values()))
        for same in groups.values()
    ]


def scope_for(registry: Registry, patterns: Sequence[str]) -> tuple[Scope, ToolSet]:
    """All live tools, since an answer goes wherever its question stands, and the ones asked for."""
    patterns = one_or_many(patterns)
    matched = set(registry.matching(patterns))
    named = [tool for tool in matched if tool.manifest.status in RETIRED and tool.id in patterns]
    scope = Scope(registry, [*live_tools(registry), *sorted(named, key=lambda tool: tool.id)])
    return scope, scope.where(lambda tool: not patterns or tool in matched)


def in_order(scope: Scope, groups: Iterable[GapGroup], wanted: ToolSet) -> list[GapGroup]:
    """Those of the wanted tools: the riskiest tools' first, then the most shared, then tool by tool."""
    ranked = []
    for question in groups:
        if tools := question.askers(scope) & wanted:
            riskiest = next(iter(tools))
            level = -RISKS.index(riskiest.manifest.risk_level)
            ranked.append(((level, -len(tools), riskiest.id, _KINDS.index(question.kind)), question))
    return [question for _, question in sorted(ranked, key=lambda pair: pair[0])]


def count_questions(workspace: Workspace, most_tools: int) -> int | None:
    """As many as `gen fill` would ask. None for a workspace with more tools than that."""
    if len(workspace.manifest_stems()) > most_tools:
        return None
    scope, _ = scope_for(load_registry(workspace), ())
    return len(group_gaps(scope, find_gaps(scope)))
