"""Assertions for users' own test suites, so that a refactor can't quietly lower a risk.

def test_refunds_need_an_approver():
    assert_tool("order.refund", risk_level="critical", auto_execute=False)
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec

from codegen.api.lint import lint
from codegen.common.errors import InputError, did_you_mean
from codegen.lint.run import lint_tools
from codegen.manifest.model import RISKS, Manifest, Risk
from codegen.manifest.registry import Registry, load_registry
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace

__all__ = ["assert_approved", "assert_lint_clean", "assert_risk_at_least", "assert_tool"]


def assert_lint_clean(out: Path | str = "out", *, strict: bool = False) -> None:
    """`gen lint` finds no error."""
    __tracebackhide__ = True  # pytest then points at the user's line
    _expect_none(lint(out=out, strict=strict).errors)


def assert_approved(tool: str, out: Path | str = "out") -> None:
    """Each tool that the id or glob names is ready, passes `gen approve`'s checks and matches its pin."""
    __tracebackhide__ = True
    registry, tools = _load(tool, out)
    # As in gen approve, a glob passes over a tool that is not recommended and was never approved.
    tools = [t for t in tools if t.pin or t.manifest.status != "not_recommended"] or tools
    unready = [f"{t.id} is {t.manifest.status}, not ready" for t in tools if t.manifest.status != "ready"]
    _expect_none([*unready, *lint_tools(registry, tools)])


def assert_risk_at_least(floors: Mapping[str, Risk], out: Path | str = "out") -> None:
    """No tool is rated below the level given for its id or glob: `{"*.delete": "high"}`."""
    __tracebackhide__ = True
    if unknown := set(floors.values()) - set(RISKS):
        raise ValueError(f"{unknown.pop()} is no risk level. Write one of: {', '.join(RISKS)}.")
    registry = load_registry(Workspace(Path(out)))
    _expect_none(
        f"{tool.id} is {tool.manifest.risk_level}, below {floor}"
        for pattern, floor in floors.items()
        for tool in _matching(registry, pattern)
        if RISKS.index(tool.manifest.risk_level) < RISKS.index(floor)
    )


def assert_tool(tool: str, out: Path | str = "out", **expected: Any) -> None:
    """Each tool that the id or glob names has exactly these values under these manifest keys."""
    __tracebackhide__ = True
    keys = Manifest.__struct_fields__
    if unknown := next((key for key in expected if key not in keys), None):
        raise TypeError(f"{unknown} is no manifest key.{did_you_mean(unknown, keys)}")
    if not expected:
        raise TypeError("name a value to check, such as risk_level='high'.")
    _expect_none(
        f"{each.id} has {key} {actual!r}, not {value!r}"
        for each in _load(tool, out)[1]
        for key, value in expected.items()
        if (actual := msgspec.to_builtins(getattr(each.manifest, key))) != value
    )


def _load(pattern: str, out: Path | str) -> tuple[Registry, list[Tool]]:
    __tracebackhide__ = True
    registry = load_registry(Workspace(Path(out)))
    return registry, _matching(registry, pattern)


def _matching(registry: Registry, pattern: str) -> list[Tool]:
    """A tool that has vanished fails the test, and so does a file that may hold one but can't be read."""
    __tracebackhide__ = True
    _expect_none(registry.problems)
    try:
        tools = registry.matching([pattern])
    except InputError as error:
        raise AssertionError(str(error)) from None
    return [tool for tool in tools if tool.manifest.status != "obsolete"] or tools


def _expect_none(faults: Iterable[object]) -> None:
    __tracebackhide__ = True
    if report := "\n".join(map(str, faults)):
        raise AssertionError(report)
