"""One row for each tool, and for each operation that has none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from codegen.common.errors import InputError
from codegen.lint.gaps import find_gaps
from codegen.lint.questions import GapGroup, group_gaps
from codegen.lint.rules.pins import withheld
from codegen.lint.scope import Scope, live_tools
from codegen.lint.tool_set import ToolSet
from codegen.manifest.base import Stamp
from codegen.manifest.coverage import SpecCoverage
from codegen.manifest.inputs import changed_inputs
from codegen.manifest.model import RETIRED, Grade, Sensitivity
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import file_texts
from codegen.text.todo import without_questions

Verdict = Literal["now", "later", "not yet"]

_POINTS: dict[Grade | None, int] = {"low": 0, "medium": 1, None: 1, "high": 2}
_OFTEN, _SOMETIMES = 300, 30
UNSELECTED = "unselected"
MISSING = "missing"
"""The status of a selected operation that has no manifest."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    tool_id: str | None = None
    name: str
    system: str
    method: str
    path: str
    risk_level: str | None = None
    data_sensitivity: Sensitivity | None = None
    owner: str | None = None
    status: str
    withheld: str | None = None
    """Why a ready tool is not offered."""
    open_questions: int | None = None
    triage: Verdict | None = None
    frequency: Grade | None = None
    value: Grade | None = None
    difficulty: Grade | None = None
    calls: int | None = None
    operation_id: str | None = None
    tags: Sequence[str] = ()
    purpose: str = ""


@dataclass(frozen=True)
class Inventory:
    rows: list[Row]
    questions: list[GapGroup]
    unreadable: list[str]
    """Why some files are missing from the rows."""
    registry: Registry


def take_inventory(registry: Registry, calls: Mapping[str, int]) -> Inventory:
    scope = Scope(registry, live_tools(registry))
    questions = group_gaps(scope, find_gaps(scope))
    waiting = ToolSet.count((question.askers(scope) for question in questions), scope.tools)
    rows = [_of_tool(tool, waiting.get(tool, 0), calls) for tool in registry.tools.values()]
    return Inventory(rows, questions, scope.unread_files(), registry)


def may_lack_manifests(registry: Registry) -> bool:
    """False if no spec has changed since it was drafted, and each draft has a manifest. Parses none of these."""
    workspace = registry.workspace

    def is_complete(name: str) -> bool:
        base = registry.base(name)
        drafts = (draft for (kind, _), draft in base.encoded.items() if kind == "tool")
        stamps = (Stamp.in_text(text) for _, text in file_texts(workspace.manifests(name)))
        return (
            base.has_stamps
            and (workspace.root / registry.systems[name].spec).is_file()
            and not changed_inputs(registry, name)
            and {Stamp.of(draft).digest for draft in drafts} <= {stamp.digest for stamp in stamps if stamp}
        )

    try:
        return not all(map(is_complete, registry.systems))
    except InputError:  # which reading the spec reports
        return True


def operation_rows(registry: Registry, coverages: Sequence[SpecCoverage], unselected: bool) -> list[Row]:
    """The selected operations that have no manifest, and with `unselected` those that are not selected."""
    rows = []
    for coverage in coverages:
        if (system := registry.systems.get(coverage.system)) is None:
            continue
        row = partial(Row, system=coverage.system, owner=system.owner)
        for method, _, path in (key.partition(" ") for key in coverage.missing):
            rows.append(row(name="", method=method, path=path, status=MISSING))
        rows += [
            row(
                tool_id=each.tool_id or None,
                name=each.summary,
                method=each.method,
                path=each.path,
                risk_level=each.risk_level,
                status=UNSELECTED,
                operation_id=each.operation_id,
                tags=each.tags,
            )
            for each in (coverage.unselected if unselected else ())
        ]
    return rows


def _of_tool(tool: Tool, open_questions: int, calls: Mapping[str, int]) -> Row:
    manifest, grades = tool.manifest, tool.manifest.triage
    is_ready = manifest.status == "ready"
    # No calls say nothing about a tool that was never offered.
    count = calls.get(tool.id, 0 if calls and is_ready else None)
    frequency = grades.frequency or (None if count is None else _frequency(count))
    verdict = triage(frequency, grades.value, grades.difficulty)
    return Row(
        tool_id=tool.id,
        name=without_questions(manifest.name),
        system=tool.system_name,
        method=manifest.http.method,
        path=manifest.http.path,
        risk_level=manifest.risk_level,
        data_sensitivity=manifest.data_sensitivity,
        owner=tool.owner,
        status=manifest.status,
        withheld=withheld(tool) if is_ready else None,
        open_questions=open_questions,
        triage="not yet" if manifest.status in RETIRED else verdict,
        frequency=frequency,
        value=grades.value,
        difficulty=grades.difficulty,
        calls=count,
        operation_id=manifest.http.operation_id,
        tags=manifest.tags,
        purpose=without_questions(manifest.description.purpose),
    )


def _frequency(calls: int) -> Grade:
    return "high" if calls >= _OFTEN else "medium" if calls >= _SOMETIMES else "low"


def triage(frequency: Grade | None, value: Grade | None, difficulty: Grade | None) -> Verdict:
    """Worth against difficulty. A missing grade counts as medium, but nothing is `now` on no evidence at all."""
    gain = _POINTS[frequency] + _POINTS[value] - _POINTS[difficulty]
    if gain <= 0:
        return "not yet"
    return "now" if gain >= 2 and difficulty != "high" and (frequency or value) else "later"
