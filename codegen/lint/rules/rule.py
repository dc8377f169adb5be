"""What a rule is, what its check is given, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from codegen.common.data import Keys
from codegen.common.errors import Finding, InputError, Severity
from codegen.lint.gaps import Gap, find_gaps
from codegen.lint.scope import Scope
from codegen.lint.tool_set import NO_TOOLS, ToolSet
from codegen.manifest.coverage import SpecCoverage
from codegen.manifest.documents import Document
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool


class Review(Scope):
    """The tools to check. Those that are `held` must be finished."""

    def __init__(
        self,
        registry: Registry,
        tools: Iterable[Tool],
        *,
        strict: bool,
        coverage: Sequence[SpecCoverage] = (),
    ) -> None:
        super().__init__(registry, tools)
        self.coverage = coverage
        self.ready = [tool for tool in self.tools if tool.manifest.status == "ready"]
        self.held = self.where(lambda tool: strict or tool.manifest.status == "ready")

    @cached_property
    def gaps(self) -> list[Gap]:
        return find_gaps(self)


class Problem(NamedTuple):
    """A finding whose line is not looked up yet, since most gaps are only counted."""

    place: Document | Path | Finding
    keys: Keys
    message: str
    tools: ToolSet = NO_TOOLS
    """The ones it concerns, which may each waive it."""
    is_gap: bool = False
    """Unfinished work or the spec's own flaw, which counts only for held tools."""

    @classmethod
    def of(cls, finding: Finding, tools: ToolSet = NO_TOOLS) -> "Problem":
        return cls(finding, (), finding.message, tools)


Fault = tuple[Keys, str]
"""A place in a manifest, and the message."""


def each_tool(
    check: Callable[[Tool, Registry], Iterable[Fault]], is_gap: bool = False
) -> Callable[[Review], Iterator[Problem]]:
    """Makes a rule's check of one that looks at a single tool."""

    def check_all(review: Review) -> Iterator[Problem]:
        for tool in review.tools:
            try:
                for keys, message in check(tool, review.registry):
                    yield Problem(tool.document, keys, message, review.only(tool), is_gap)
            except InputError:  # a broken shared schema, which another rule reports
                continue

    return check_all


def no_such_tool(registry: Registry, name: str) -> str:
    return f"there is no tool {name}.{registry.suggest(name) or ' Name one that gen inventory lists.'}"


@dataclass(frozen=True)
class Rule:
    id: str
    summary: str
    check: Callable[[Review], Iterable[Problem]]
    severity: Severity = "error"
    waivable: bool = False
