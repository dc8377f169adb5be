"""Two versions of a tool."""

import re
from collections.abc import Iterator

import msgspec

from codegen.manifest import pins
from codegen.manifest.model import PARTS, RISKS, Manifest, Risk, Safeguards
from codegen.manifest.tool import Tool
from codegen.review.diff.model import Change, Entry
from codegen.review.diff.schemas import SchemaDiff, reworded

_REQUEST = (
    "method",
    "path",
    "base_url",
    "content_type",
    "security",
    "idempotency_header",
    "system_arguments",
)
_WHAT_WAS_LOWERED = re.compile(rf"^(?:{'|'.join(Safeguards.__struct_fields__)}) .*?: ")
"""How gen approve starts each reason in a pin. The diff has said that already."""


def compare_tools(old: Tool | None, new: Tool | None, bundled_level: Risk | None) -> Entry | None:
    """`bundled_level` is the tool's level without the workspace's own words, if those lower it."""
    sides = [tool for tool in (old, new) if tool]
    changes = [*_presence(old, new), *(_pin_changes(old.pin if old else None, new) if new else ())]
    if new and bundled_level and (not old or (new.pin and not old.pin)):
        level = new.manifest.risk_level
        if RISKS.index(level) < RISKS.index(bundled_level):
            changes.append(
                Change("risk-lowered", "risk lowered by the files in words/", bundled_level, level)
            )
    if old and new and old.document.text != new.document.text:
        changes += [*_safeguards(old, new), *_contract(old, new), *_wording(old.manifest, new.manifest)]
    if old and new and old.stub_digest != new.stub_digest:
        changes.append(Change("request", "its stub's code changed"))
    if not changes:
        return None
    risk = max((tool.manifest.risk_level for tool in sides), key=RISKS.index)
    return Entry("tool", sides[-1].id, risk, any(not tool.withheld() for tool in sides), changes)


def _presence(old: Tool | None, new: Tool | None) -> Iterator[Change]:
    if new and not old:
        yield Change("added", f"added as {new.withheld() or 'ready'}: {new.manifest.http.key}")
    elif old and not new:
        yield Change("removed", "removed")
    elif old and new:
        before, after = old.withheld(), new.withheld()
        if old.id != new.id:
            yield Change("request", "renamed", old.id, new.id)
        if after == "obsolete" != before:
            yield Change("removed", "removed: it is now obsolete")
        elif before and not after:
            yield Change("offered", f"now offered to agents (it was {before})")
        elif after and not before:
            yield Change("withdrawn", f"no longer offered to agents: {after}")
        elif before != after:
            yield Change("status", "status", before, after)
        elif old.pin and new.pin and any(pins.drift(old.pin, new.pin)):
            yield Change("status", "approved again with a changed contract")


def _pin_changes(before: pins.Pin | None, tool: Tool) -> Iterator[Change]:
    after = tool.pin
    if after is None:
        if before:
            yield Change("pin-lowered", "its pin was deleted")
        return
    reasons = [reason for reason in after.reasons if not before or reason not in before.reasons]
    lowered = [change for _, change in pins.weakenings(before, after)] if before else []
    if lowered:
        yield Change("pin-lowered", f"pin lowered: {'; '.join(lowered)}" + ", with no reason" * (not reasons))
    elif after.is_below_inference and (reasons or not before):
        yield Change("pin-lowered", f"pinned as {after.risk_level}, below the inferred {after.inferred_risk}")
    for reason in reasons:
        yield Change("pin-lowered", "the reviewer's reason", after=_WHAT_WAS_LOWERED.sub("", reason))


def _safeguards(old: Tool, new: Tool) -> Iterator[Change]:
    before, after = old.manifest, new.manifest
    if before.risk_level != after.risk_level:
        if RISKS.index(after.risk_level) < RISKS.index(before.risk_level):
            yield Change("risk-lowered", "risk lowered", before.risk_level, after.risk_level)
        else:
            yield Change("risk-raised", "risk raised", before.risk_level, after.risk_level)
    looser = {keys[0] for keys, _ in pins.weakenings(before, after)}
    tighter = {keys[0] for keys, _ in pins.weakenings(after, before)}
    for key in Safeguards.__struct_fields__:
        if key != "risk_level" and key in looser | tighter:
            values = msgspec.to_builtins(before.safeguard(key)), msgspec.to_builtins(after.safeguard(key))
            if key in looser:
                yield Change("safeguard-loosened", f"{key} loosened", *values)
            elif key == "required_permissions":
                yield Change("permissions", key, *values)
            else:
                yield Change("safeguard-tightened", f"{key} tightened", *values)
    if before.inferred_risk != after.inferred_risk:
        yield Change("status", "inferred risk", before.inferred_risk, after.inferred_risk)


def _contract(old: Tool, new: Tool) -> Iterator[Change]:
    before, after = old.manifest, new.manifest
    for key in _REQUEST:
        if getattr(before.http, key) != getattr(after.http, key):
            yield Change("request", key, getattr(before.http, key), getattr(after.http, key))
    for name, was in before.http.arguments.items():
        if (now := after.http.arguments.get(name, was)) != was:
            yield Change("request", f"how {name} is sent", *map(msgspec.to_builtins, (was, now)))
    parameters = SchemaDiff(old.schemas, new.schemas, "parameters", "parameter")
    yield from parameters.changes(before.parameters, after.parameters)
    results = SchemaDiff(old.schemas, new.schemas, "results", "result field")
    yield from results.changes(before.returns or {}, after.returns or {})


def _wording(old: Manifest, new: Manifest) -> Iterator[Change]:
    for part in PARTS:
        yield from reworded(part, getattr(old.description, part), getattr(new.description, part))
    for key in ("name", "risk_reason", "side_effects"):
        yield from reworded(key, getattr(old, key), getattr(new, key))
    for rule in sorted(new.waive.keys() - old.waive.keys()):
        yield Change("status", f"waives {rule}", after=new.waive[rule])
    if len(new.conflicts) > len(old.conflicts):
        yield Change("status", "has a conflict for gen resolve")
