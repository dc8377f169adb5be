"""Approving: check a tool, pin it, and only then mark it ready."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

import msgspec

from codegen.common.data import Keys
from codegen.common.errors import Finding, InputError, shown
from codegen.common.files import write_file
from codegen.lint.rules.registry import TOOL_RULES
from codegen.lint.rules.rule import Review
from codegen.lint.run import run_rules
from codegen.lint.schema_document import SchemaDocument
from codegen.lint.tool_set import NO_TOOLS
from codegen.manifest import pins
from codegen.manifest.model import RETIRED, RISKS
from codegen.manifest.registry import Registry
from codegen.manifest.risky_arguments import inferred_risk
from codegen.manifest.tool import Tool
from codegen.review.editing import typed_text
from codegen.text.todo import is_unanswered


@dataclass
class Approvals:
    approved: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    """Ready and pinned as they stand."""
    skipped: list[str] = field(default_factory=list)
    """Obsolete and not recommended tools that a glob matched."""
    refused: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    """Why the refused ones were refused."""


def approve_tools(registry: Registry, patterns: Sequence[str], reason: str | None = None) -> Approvals:
    """Each tool is approved whole or left untouched. The caller holds the workspace's lock."""
    if reason is not None and is_unanswered(reason):
        raise InputError("the reason is empty or a TODO. Write why the tool is safe with less.")
    reason = reason and typed_text(reason)
    result = Approvals()
    review = Review(registry, _candidates(registry, patterns, result), strict=True)
    failing = NO_TOOLS
    for finding, tools in run_rules(review, TOOL_RULES):
        if tools:
            failing |= tools
            result.findings.append(finding)
    _refuse_unreadable(registry, patterns, result)
    left_behind = _left_behind(registry)
    for tool, source in zip(review.tools, review.manifests, strict=True):
        if failing & review.only(tool):
            result.refused.append(tool.id)
            continue
        pin = _pin_for(tool, source)
        old_id = None if tool.pin else left_behind.get(pin.contract.operation)
        before = registry.pins[old_id] if old_id else tool.pin
        if left := _stub_left_behind(registry, tool, before):
            result.refused.append(tool.id)
            result.findings.append(left)
            continue
        lowerings = list(_lowerings(before, pin))
        if lowerings and reason is None:
            result.refused.append(tool.id)
            result.findings += [_needs_reason(tool, *lowering) for lowering in lowerings]
            continue
        reasons = list(before.reasons) if before else []
        if lowerings and reason:
            reasons.append(f"{'; '.join(change for _, (_, change) in lowerings)}: {reason}")
        changed = _save(registry, tool, msgspec.structs.replace(pin, reasons=reasons))
        (result.approved if changed else result.unchanged).append(tool.id)
        if old_id:
            registry.workspace.pin_file(old_id).unlink(missing_ok=True)
    for listing in (result.approved, result.unchanged, result.refused):
        listing.sort()
    result.findings = sorted(set(result.findings))
    return result


def _candidates(registry: Registry, patterns: Sequence[str], result: Approvals) -> Iterator[Tool]:
    for tool in registry.matching(patterns):
        is_named = tool.id in patterns or tool.catalog_name in patterns
        if tool.manifest.status in RETIRED and not is_named:
            result.skipped.append(tool.id)
        elif tool.manifest.status == "obsolete":
            message = "it is obsolete. gen manifests brings it back once the spec has its operation again."
            result.refused.append(tool.id)
            result.findings.append(_finding(tool, "orphan-manifest", ("status",), message))
        else:
            yield tool


def _refuse_unreadable(registry: Registry, patterns: Sequence[str], result: Approvals) -> None:
    """A glob must not pass over a tool just because its file is broken."""
    for problem in registry.problems:
        if problem.tool_id and any(fnmatchcase(problem.tool_id, pattern) for pattern in patterns):
            result.findings.append(problem)
            if problem.tool_id not in registry.tools:
                result.refused.append(problem.tool_id)


def _left_behind(registry: Registry) -> dict[str, str]:
    """From operation to the id of a pin with no tool, so that renaming a tool does not shed its pin."""
    broken = {problem.tool_id for problem in registry.problems}
    return {
        pin.contract.operation: tool_id
        for tool_id, pin in registry.pins.items()
        if tool_id not in registry.tool_ids and tool_id not in broken and pin.contract.operation.strip()
    }


def _stub_left_behind(registry: Registry, tool: Tool, before: pins.Pin | None) -> Finding | None:
    """A renamed tool would run without the stub that it was approved with, which still has the old name."""
    if before is None or not before.stub or tool.stub_digest:
        return None
    for file in registry.stub_sources.files:
        name = file.removesuffix(".py")
        if registry.stub_sources.digest_of(name) == before.stub and not registry.find(name):
            message = (
                f"its stub is still adapters/{file}. Rename that to {tool.catalog_name}.py, correct its import "
                "of Arguments and run gen adapters, or delete it."
            )
            return _finding(tool, "orphan-adapter", ("tool_id",), message)
    return None


def _pin_for(tool: Tool, source: SchemaDocument) -> pins.Pin:
    """The inferred risk is also read from the last draft, so that editing it avoids no reason."""
    inferred = [
        risk
        for risk in RISKS
        if risk in (tool.manifest.inferred_risk, inferred_risk(source.draft, tool.document.data))
    ]
    return msgspec.structs.replace(tool.current_pin, inferred_risk=inferred[-1] if inferred else None)


def _lowerings(before: pins.Pin | None, pin: pins.Pin) -> Iterator[tuple[str, pins.Deviation]]:
    """What takes a written reason, each with the rule that asks for it."""
    weaker = list(pins.weakenings(before, pin)) if before else []
    yield from (("weaker-than-pin", shortfall) for shortfall in weaker)
    if not pin.is_below_inference:
        return
    is_settled = (
        before is not None
        and before.reasons
        and before.is_below_inference
        and RISKS.index(pin.inferred_risk or "low") <= RISKS.index(before.inferred_risk or "low")
    )
    if not is_settled:
        change = f"risk_level {pin.risk_level} is below the inferred {pin.inferred_risk}"
        yield "below-inferred-risk", pins.Deviation(("risk_level",), change)


def _needs_reason(tool: Tool, rule: str, shortfall: pins.Deviation) -> Finding:
    keys, change = shortfall
    return _finding(tool, rule, keys, f'{change}. Undo that, or approve with --reason "why it is safe".')


def _finding(tool: Tool, rule: str, keys: Keys, message: str) -> Finding:
    return Finding(shown(tool.document.path), *tool.document.locate(keys), rule, message, "error", tool.id)


def _save(registry: Registry, tool: Tool, pin: pins.Pin) -> bool:
    """The pin goes first: a pinned draft is harmless, and a second run finishes the job."""
    if pin != tool.pin:
        write_file(registry.workspace.pin_file(tool.id), pin.to_text())
    if tool.manifest.status != "ready":
        data = {key: value for key, value in tool.document.data.items() if key != "status_reason"}
        tool.document.save(data | {"status": "ready"})
    return pin != tool.pin or tool.manifest.status != "ready"
