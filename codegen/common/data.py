"""Plain JSON data, and places inside it."""

from collections.abc import Sequence
from typing import Any

import msgspec

JsonObject = dict[str, Any]
Schema = dict[str, Any]
"""JSON Schema 2020-12. A subschema may also be `true` or `false`."""

Keys = tuple[str | int, ...]
"""The keys and indexes from a document's root to one value."""
TYPE_OF: dict[type, str] = {str: "string", int: "integer", float: "number", bool: "boolean"}
TYPE_OF |= {list: "array", dict: "object", type(None): "null"}


def same(one: object, other: object) -> bool:
    """Equality that tells `true` from `1`, which `==` does not."""
    if one is other or one != other:
        return one is other
    if isinstance(one, dict | list):
        return msgspec.json.encode(one, order="sorted") == msgspec.json.encode(other, order="sorted")
    return type(one) is type(other)


def dotted(keys: Keys) -> str:
    """Keys as people read them: `parameters.properties.pay_type`."""
    return ".".join(map(str, keys))


def value_key(value: object) -> str:
    """How an enum value is spelt as a key of `x-enum-descriptions`."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return "null" if value is None else str(value)


def one_or_many(names: str | Sequence[str]) -> Sequence[str]:
    """A lone string is one name, not a sequence of letters."""
    return [names] if isinstance(names, str) else names


def as_list(value: object) -> list[Any]:
    """People edit schemas, so what should be a list or a map may be anything."""
    return value if isinstance(value, list) else []


def as_map(value: object) -> JsonObject:
    return value if isinstance(value, dict) else {}


def deeper_than(limit: int, data: Any) -> bool:
    """Whether maps and lists are nested more than `limit` levels. No depth can overflow the stack."""
    level: list[Any] = [[data]]
    for _ in range(limit + 1):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, (dict, list))
        ]
        if not level:
            return False
    return True


def types_of(schema: Schema) -> list[Any]:
    """`type` as a list, however it is written."""
    given = schema.get("type", [])
    return given if isinstance(given, list) else [given]


def fixed_values(schema: Schema) -> list[Any]:
    """Those that `const` or `enum` names."""
    return [schema["const"]] if "const" in schema else as_list(schema.get("enum"))


def well_formed(text: str) -> str:
    """With `?` for each half of a surrogate pair, which JSON can carry and UTF-8 can't."""
    return text.encode(errors="replace").decode()
