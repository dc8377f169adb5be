"""Tools that are no longer what was approved."""

from collections.abc import Iterable, Iterator
from itertools import islice

from codegen.common.errors import InputError
from codegen.common.printing import counted
from codegen.lint.rules.rule import Fault, Problem, Review, each_tool
from codegen.manifest import pins
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool


@each_tool
def check_pinned(tool: Tool, _: Registry) -> Iterator[Fault]:
    if tool.manifest.status == "ready" and tool.pin is None:
        yield ("status",), f"it is ready but has no pin, so no model gets it. Run gen approve {tool.id}."


@each_tool
def check_weakening(tool: Tool, _: Registry) -> Iterator[Fault]:
    """Drafts too: setting the status back must not be a way around the pin."""
    for keys, change in tool.weakenings:
        yield keys, f'{change} since approval. Restore it, or run gen approve {tool.id} --reason "why".'


@each_tool
def check_drift(tool: Tool, _: Registry) -> list[Fault]:
    return _to_review(tool, tool.drift) if _ready_pin(tool) else []


@each_tool
def check_additions(tool: Tool, _: Registry) -> list[Fault]:
    if (pin := _ready_pin(tool)) and pin.pin_version == pins.PIN_VERSION and not tool.drift:
        return _to_review(tool, pins.additions(pin, tool.current_pin))
    return []


@each_tool
def check_tightening(tool: Tool, _: Registry) -> Iterator[Fault]:
    if (pin := _ready_pin(tool)) and not tool.weakenings:
        for keys, _change in islice(pins.weakenings(tool.manifest, pin), 1):
            yield keys, f"{keys[0]} is stricter than the pin, and could be undone. Run gen approve {tool.id}."


def check_reasons(review: Review) -> Iterator[Problem]:
    for tool in review.ready:
        if (pin := tool.pin) and pin.is_below_inference and not pin.reasons:
            message = (
                f"it is pinned as {pin.risk_level}, below the inferred {pin.inferred_risk}, with no reason. "
                f'Run gen approve {tool.id} --reason "why".'
            )
            yield Problem(review.registry.workspace.pin_file(tool.id), (), message, review.only(tool))


def check_versions(review: Review) -> Iterator[Problem]:
    if old := [tool for tool in review.ready if tool.pin and tool.pin.pin_version < pins.PIN_VERSION]:
        message = (
            f"{counted(len(old), 'pin')} of version 1 can't hold meanings, the base URL, the wrapper or stubs. "
            "Run gen manifests, which upgrades them."
        )
        yield Problem(review.registry.workspace.pin_file(old[0].id), (), message)


def check_orphans(review: Review) -> Iterator[Problem]:
    registry = review.registry
    broken = {problem.tool_id for problem in registry.problems}
    if len(registry.systems) < len(registry.workspace.system_names()):
        return  # a broken system file hides its tools
    for tool_id in registry.pins.keys() - registry.tools.keys() - broken:
        message = (
            f"there is no tool {tool_id}. If you changed its tool_id, gen manifests moves the pin; "
            "if it is gone, delete the pin."
        )
        yield Problem(registry.workspace.pin_file(tool_id), (), message)


def withheld(tool: Tool) -> str | None:
    """As `Tool.withheld`, for reports that go on past a broken shared schema."""
    try:
        return tool.withheld()
    except InputError:
        return "a shared schema can't be read"


def _ready_pin(tool: Tool) -> pins.Pin | None:
    return tool.pin if tool.manifest.status == "ready" else None


def _to_review(tool: Tool, changes: Iterable[pins.Deviation]) -> list[Fault]:
    cure = f"Review it with gen diff, then run gen approve {tool.id}."
    return [(keys, f"{change} since approval. {cure}") for keys, change in changes]
