"""Merging one file: who owns which field.

People own the words and the decisions. The spec owns the wire facts under `http`, and the generator
`inferred_risk`. What was approved is never loosened by a new draft.
"""

import re
from collections.abc import Set
from typing import Any

import msgspec
from msgspec import Struct

from codegen.common.data import JsonObject, as_map, dotted, same
from codegen.generate.merge import conflicts
from codegen.generate.merge.ancestors import Ancestor
from codegen.generate.merge.conflicts import is_constraint, value_at
from codegen.generate.merge.merge import MISSING, Field, merge
from codegen.generate.merge.parameter_names import renamed_like
from codegen.manifest.pins import Pin, weakenings
from codegen.manifest.risky_arguments import inferred_risk
from codegen.text.sentences import sentences
from codegen.text.todo import NOTHING_TO_SAY, is_open, without_questions

_GENERATED = ("inferred_risk", "risky_arguments", "proposals")
_DRAFTED_SAFEGUARDS = (
    *("risk_level", "data_sensitivity", "auto_execute", "idempotent", "retryable", "auth_required"),
    *("required_permissions", "sensitive_fields"),
)
_FROM_THE_SPEC = ("name", "purpose", "description")
_PARTS_THAT_NAME_TOOLS = ("do_not_use", "parameter_notes")


class FileMerge(Struct):
    """The merge of one file. Each method returns what the file should hold."""

    ancestor: Ancestor | None
    """Without one, nothing is overwritten, and each difference is a conflict."""
    source: object = None
    """The operation or schema as the spec has it."""
    replaced: conflicts.Replaced = []
    """The constraints that the spec has replaced so far. The merge updates this list."""
    overruled: list[str] = []
    """A person's changes under `http` that the merge replaced with the spec's values."""

    def system_or_schema(self, edited: JsonObject, fresh: JsonObject, conflicts_key: str) -> JsonObject:
        base = self.ancestor.draft if self.ancestor else {}
        merged, clashes = self._merge(base, edited, fresh, in_manifest=conflicts_key == conflicts.KEY)
        return conflicts.noted(merged, fresh, clashes, conflicts_key)

    def manifest(self, edited: JsonObject, fresh: JsonObject, pin: Pin | None) -> JsonObject:
        edited = _revived(edited)
        fresh = renamed_like(fresh, edited) | {"tool_id": edited["tool_id"]}
        base = renamed_like(self.ancestor.draft, edited) if self.ancestor else {}
        owned = {"http": _wire_facts(base.get("http"), edited["http"], fresh["http"], self.overruled)}
        owned |= {key: fresh[key] for key in _GENERATED if key in fresh}
        base, edited = (
            {key: value for key, value in side.items() if key in fresh or key not in _GENERATED}
            for side in (base, edited)
        )
        if not same(base, edited):
            base = _with_own_id_sources(base, edited, fresh)
        merged, clashes = self._merge(base | owned, edited | owned, fresh | owned, True)
        if "risky_arguments" in fresh:
            merged = merged | {"inferred_risk": inferred_risk(fresh, merged)}
        if fresh["status"] == "draft":  # which is no opinion, so it ends a conflict as well
            fresh["status"] = merged.get("status", MISSING)
        if pin:
            merged = merged | _approved_safeguards(merged, edited, pin)
        return conflicts.noted(merged, fresh, clashes, conflicts.KEY)

    def _merge(
        self, base: JsonObject, edited: JsonObject, fresh: JsonObject, in_manifest: bool
    ) -> tuple[JsonObject, list[Field]]:
        clashes: list[Field] = []
        merged = merge(base, edited, fresh, clashes)
        if (
            self.ancestor and self.ancestor.is_reworded
        ):  # new wording alone is no conflict and no new question
            if not same(base, edited):
                merged = _without_new_questions(edited, merged)
            return merged, [each for each in clashes if _is_news(each, base, fresh, self.source, in_manifest)]
        if self.source is not None and self.ancestor:
            clashes += conflicts.undone_constraints(self.replaced, merged, fresh)
            self.replaced = conflicts.now_replaced(self.replaced, base, fresh, in_manifest)
        elif self.source is not None:  # what only the file has, a person added or the spec dropped
            clashes += conflicts.changed_constraints(merged, fresh, in_manifest)
        return merged, clashes


def _with_own_id_sources(base: JsonObject, edited: JsonObject, fresh: JsonObject) -> JsonObject:
    """`base`, changed so that id sources which a person edited are kept without a conflict."""
    before, theirs, now = (as_map(side.get("id_sources")) for side in (base, edited, fresh))
    changed = [name for name in before | theirs if not same(before.get(name), theirs.get(name))]
    if not changed:
        return base
    kept = {name: each for name, each in before.items() if name not in changed}
    kept |= {name: now[name] for name in changed if name in now}
    rest = {key: value for key, value in base.items() if key != "id_sources"}
    return rest | {"id_sources": kept} if kept else rest


def retired(edited: JsonObject) -> JsonObject:
    """The manifest of an operation that is gone or no longer selected."""
    status = edited.get("status", "draft")
    if status == "obsolete":
        return edited
    marks = {"status": "obsolete", "former_status": status}
    pairs = (marks.items() if key == "status" else [(key, value)] for key, value in edited.items())
    return {key: value for pair in pairs for key, value in pair} | marks


def _revived(edited: JsonObject) -> JsonObject:
    if "former_status" not in edited:
        return edited
    status = edited["former_status"] if edited.get("status") == "obsolete" else edited.get("status")
    return {key: value for key, value in edited.items() if key != "former_status"} | {"status": status}


def _wire_facts(
    base: JsonObject | None, edited: JsonObject, fresh: JsonObject, overruled: list[str]
) -> JsonObject:
    """The fresh `http`, with the keys that a person added and without the arguments that they removed."""

    def follow(before: JsonObject, theirs: JsonObject, now: JsonObject, field: Field) -> JsonObject:
        for key, value in theirs.items():
            was_theirs = not any(same(value, side.get(key, MISSING)) for side in (before, now))
            if was_theirs and key in before | now and (*field, key) != ("http", "arguments"):
                overruled.append(f"{dotted((*field, key))}: {msgspec.json.encode(value).decode()}")
        return now | {key: value for key, value in theirs.items() if key not in before and key not in now}

    before, theirs, now = (as_map(side.get("arguments")) for side in (base or {}, edited, fresh))
    wanted = {name: place for name, place in now.items() if name in theirs or name not in before}
    arguments = follow(before, theirs, wanted, ("http", "arguments"))
    facts = follow(base or {}, edited, fresh, ("http",))
    return facts | {"arguments": arguments} if arguments or "arguments" in facts else facts


def _approved_safeguards(merged: JsonObject, edited: JsonObject, pin: Pin) -> JsonObject:
    """The person's values for the fields in which the fresh draft would fall below the pin."""
    changed = {
        key: merged.get(key, []) for key in _DRAFTED_SAFEGUARDS if not same(merged.get(key), edited.get(key))
    }
    kept: dict[str, Any] = {}
    for (key, *_), _why in weakenings(pin, msgspec.structs.replace(pin, **changed)):
        theirs, now = edited.get(str(key)), changed[str(key)]
        if isinstance(theirs, list):
            kept[str(key)] = theirs + [each for each in now if each not in theirs]
        elif theirs is not None:
            kept[str(key)] = theirs
    if "risk_level" in kept and "risk_reason" in edited:
        kept["risk_reason"] = edited["risk_reason"]
    return kept


def _without_new_questions(edited: JsonObject, merged: JsonObject) -> JsonObject:
    """Keep finished text in a file that a person has edited, where the new draft has a TODO instead."""
    result: JsonObject = _finished(edited, merged)
    if "id_sources" in merged and "id_sources" not in edited:
        result["id_sources"] = {
            name: [{"tool": each["tool"]} if is_open(each.get("field")) else each for each in sources]
            for name, sources in merged["id_sources"].items()
        }
    if edited.get("status") != "ready" and "risk_reason" in merged:  # a doubt must reach whoever approves
        result["risk_reason"] = merged["risk_reason"]
    return result


def _finished(edited: Any, merged: Any) -> Any:
    if isinstance(edited, list) and isinstance(merged, list) and len(edited) == len(merged):
        return list(map(_finished, edited, merged))
    if not isinstance(merged, dict):
        return edited if is_open(merged) and not is_open(edited) and isinstance(edited, str) else merged
    if not isinstance(edited, dict):
        return merged
    return {
        key: _finished(edited[key], value) if key in edited else value
        for key, value in merged.items()
        if key in edited or not is_open(value)
    }


def _is_news(field: Field, base: JsonObject, fresh: JsonObject, source: object, in_manifest: bool) -> bool:
    """Whether it was the spec that changed the field. `source` is the operation or schema as the spec has it."""
    before, now = value_at(base, field), value_at(fresh, field)
    if source is None or field == ("status",):
        return same(now, "not_recommended")
    if field[-1] not in _FROM_THE_SPEC or not (isinstance(before, str) and isinstance(now, str)):
        return is_constraint(field, in_manifest)
    old, new, spec = _words(without_questions(before)), _words(without_questions(now)), _words(source)
    # We may quote more or less of the spec than before, but not exchange its words for others.
    return bool((new & spec) - _words(base)) and bool(old - spec - new)


def _words(value: object) -> set[str]:
    text = msgspec.json.encode(value).decode()
    return set(re.findall(r"[a-z0-9]+|[^\W_]", re.sub(r"\\.", " ", text).lower()))


class ToolMentions(Struct, frozen=True):
    """Drafted text that changed only because other tools were renamed or came and went is no conflict."""

    known: Set[str]
    """The ids of the system's tools, before this run and after it."""
    added: Set[str]
    """The ids of the tools that this run adds."""

    def adjusted_base(self, base: JsonObject, edited: JsonObject, fresh: JsonObject) -> JsonObject:
        """`base`, changed so that a part which a person wrote is no conflict if its draft says nothing new."""
        before, theirs, now = (as_map(side.get("description")) for side in (base, edited, fresh))
        quiet = {
            part: now[part]
            for part in _PARTS_THAT_NAME_TOOLS
            if before.get(part) not in (theirs.get(part), now[part], None)
            and self._apart_from_tools(before[part]) == self._apart_from_tools(now[part])
            and self._named(now[part]) & self.added <= self._named(str(theirs.get(part)))
        }
        # A stock phrase says less than what a person wrote.
        if before.get("use_when") not in (theirs.get("use_when"), None):
            quiet["use_when"] = now["use_when"]
        return base | {"description": before | quiet} if quiet else base

    def _named(self, text: str) -> Set[str]:
        return {word for word in re.findall(r"(?a)\w+(?:\.\w+)+", text) if word in self.known}

    def _apart_from_tools(self, text: str) -> list[str]:
        if text in NOTHING_TO_SAY:
            return []
        return [each for each in sentences(without_questions(text)) if not self._named(each)]
