"""Composed schemas: the members that `$ref` and `allOf` bring together, and one schema made of them.

Where members contradict each other, the later one wins: authors use `allOf` to inherit and override.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from codegen.common.data import Schema, as_map, types_of
from codegen.spec.keywords import (
    LOWER_COUNTS,
    NESTING,
    UPPER_COUNTS,
    is_parallel_list,
    narrow_enum,
    set_types,
)
from codegen.spec.references import References, is_reference
from codegen.spec.source import Found, Place, sequence

_CONSTRAINING = NESTING | {
    *("enum", "const", "pattern", "multipleOf", "uniqueItems", "dependentRequired"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength"),
    *("minItems", "maxItems", "minProperties", "maxProperties"),
}
REFERRING = ("$ref", "$dynamicRef", "$recursiveRef")
_COMPOSING = frozenset({*REFERRING, "allOf"})
_LOWER_LIMITS = frozenset({*LOWER_COUNTS, "minimum", "exclusiveMinimum"})
UPPER_LIMITS = frozenset({*UPPER_COUNTS, "maximum", "exclusiveMaximum"})
_RANGES = (("minimum", "maximum"), *zip(LOWER_COUNTS, UPPER_COUNTS, strict=True))


def is_composed(raw: dict[Any, Any]) -> bool:
    return not _COMPOSING.isdisjoint(raw)


class Members:
    def __init__(self, references: References) -> None:
        self._references = references

    def sole_reference(self, parts: Sequence[Found]) -> tuple[Found, list[Found]] | None:
        """The one schema that `parts` refer to, with the members that only annotate it. None if more."""
        raw, place = parts[0]
        if len(parts) == 1 and len(raw) == 1 and "$ref" in raw:
            target = self._references.target(raw["$ref"], place)
            return (target, []) if target else None
        written = list(_written(parts))
        targets = {id(target[0]): target for member in written for target in self._targets(*member)}
        if len(targets) != 1 or any(_constrains(raw) for raw, _ in written):
            return None
        return targets.popitem()[1], [each for each in written if not _COMPOSING.issuperset(each[0])]

    def deep(self, parts: Sequence[Found]) -> list[Found]:
        """Every member once, with what a schema inherits before the schema itself."""
        members: list[Found] = []
        seen: set[int] = set()
        waiting = [(part, False) for part in reversed(parts)]
        while waiting:
            (raw, place), opened = waiting.pop()
            if opened:
                members.append((raw, place))
            elif type(raw) is dict and id(raw) not in seen:
                seen.add(id(raw))
                inherited = [*self._targets(raw, place), *_all_of(raw, place)]
                waiting += [((raw, place), True), *((each, False) for each in reversed(inherited))]
        return members

    def refer_to_subschemas(self, parts: Sequence[Found], members: Sequence[Found]) -> bool:
        """Whether a member that was reached by reference has subschemas."""
        own = {id(raw) for raw, _ in _written(parts)}
        return any(id(raw) not in own and not NESTING.isdisjoint(raw) for raw, _ in members)

    def lists_a_member(self, member: Found, key: str, members: Sequence[Found]) -> bool:
        """Whether a parent's union lists the child that is inheriting from it, as discriminators do."""
        raw, place = member
        inheriting = {id(each) for each, _ in members}
        return any(
            id(target) in inheriting
            for at, branch in enumerate(sequence(raw[key]))
            if is_reference(branch)
            for target, _ in self._targets(branch, (*place, key, at))
        )

    def _targets(self, raw: dict[Any, Any], place: Place) -> list[Found]:
        refs = (raw[key] for key in REFERRING if key in raw)
        return [found for ref in refs if (found := self._references.target(ref, place))]


def _all_of(raw: dict[Any, Any], place: Place) -> list[Found]:
    return [(each, (*place, "allOf", at)) for at, each in enumerate(sequence(raw.get("allOf")))]


def _written(parts: Sequence[Found]) -> Iterator[Found]:
    """The members that stand in place, not behind a reference."""
    for raw, place in parts:
        if "allOf" in as_map(raw):
            yield from _written(_all_of(raw, place))
        if type(raw) is dict:
            yield raw, place


def _constrains(raw: dict[Any, Any]) -> bool:
    if type(raw.get("required")) is list and raw["required"]:
        return True
    return not _CONSTRAINING.isdisjoint(raw) and any(
        raw[key] not in ({}, []) for key in _CONSTRAINING & raw.keys()
    )


def fold(schema: Schema, member: Schema) -> None:
    """Add one member's own keywords to `schema`."""
    if "enum" in schema and "enum" in member:
        member = _meet_enums(schema, member)
    for key, value in member.items():
        if key not in schema:
            schema[key] = value
        elif key == "required":
            schema[key] = list(dict.fromkeys(schema[key] + value))
        elif key == "type":
            _meet_types(schema, member)
        elif key in _LOWER_LIMITS or key in UPPER_LIMITS:
            schema[key] = (max if key in _LOWER_LIMITS else min)(schema[key], value)
        else:
            schema[key] = value
    if "default" in schema and schema["default"] not in schema.get("enum", [schema["default"]]):
        del schema["default"]


def _meet_enums(schema: Schema, member: Schema) -> Schema:
    """Narrow the enum so that lists of meanings stay in step with it. Gives what is left of `member`."""
    member = dict(member)
    explains = any(is_parallel_list(key, value) for key, value in member.items())
    leader, other = (member, schema) if explains else (schema, member)
    values, allowed = leader["enum"], set(map(repr, other["enum"]))
    if not allowed.isdisjoint(map(repr, values)):
        narrow_enum(leader, lambda at: repr(values[at]) in allowed)
        if leader is schema:
            del member["enum"]
            return member
    for key in [key for key, value in schema.items() if is_parallel_list(key, value)]:
        del schema[key]
    return member


def _meet_types(schema: Schema, member: Schema) -> None:
    ours, theirs = types_of(schema), types_of(member)
    both = [kind for kind in theirs if kind in ours or (kind == "integer" and "number" in ours)]
    if "integer" in ours and "number" in theirs:
        both.append("integer")
    set_types(schema, both if both and both != ["null"] else theirs)


def drop_empty_ranges(schema: Schema) -> None:
    """A range that nothing fits is a slip, and there is no telling which end is wrong."""
    for lower, upper in _RANGES:
        if lower in schema and upper in schema and schema[lower] > schema[upper]:
            del schema[lower], schema[upper]


def are_exclusive(branches: list[Any]) -> bool:
    """Whether a `oneOf` can stay one. Most mean `anyOf`: a valid value often fits several branches."""
    if not all(type(each) is dict for each in branches):
        return False
    if all("const" in each or len(each.get("enum", ())) == 1 for each in branches):
        values = [repr(each["const"] if "const" in each else each["enum"][0]) for each in branches]
        return len(set(values)) == len(values)
    mentions: Counter[str] = Counter()
    for each in branches:
        mentions.update({*each.get("required", ()), *as_map(each.get("properties"))})
    return all(any(mentions[name] == 1 for name in each.get("required", ())) for each in branches)
