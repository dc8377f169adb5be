"""Making one schema of the members of an `allOf`.

Where members contradict each other, the later one wins: authors use `allOf` to inherit and override.
"""

from collections import Counter
from typing import Any

from codegen.common.data import Schema, types_of
from codegen.spec.keywords import LOWER_COUNTS, UPPER_COUNTS
from codegen.spec.source import mapping
from codegen.spec.values import narrow_enum, set_types

_LOWER_LIMITS = frozenset({*LOWER_COUNTS, "minimum", "exclusiveMinimum"})
UPPER_LIMITS = frozenset({*UPPER_COUNTS, "maximum", "exclusiveMaximum"})
_RANGES = (("minimum", "maximum"), *zip(LOWER_COUNTS, UPPER_COUNTS, strict=True))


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
    explains = any(key.startswith("x-") and type(value) is list for key, value in member.items())
    leader, other = (member, schema) if explains else (schema, member)
    values, allowed = leader["enum"], set(map(repr, other["enum"]))
    if not allowed.isdisjoint(map(repr, values)):
        narrow_enum(leader, lambda at: repr(values[at]) in allowed)
        if leader is schema:
            del member["enum"]
            return member
    for key in [key for key, value in schema.items() if key.startswith("x-") and type(value) is list]:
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
        mentions.update({*each.get("required", ()), *mapping(each.get("properties"))})
    return all(any(mentions[name] == 1 for name in each.get("required", ())) for each in branches)
