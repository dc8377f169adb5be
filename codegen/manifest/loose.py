"""People edit schemas, so what should be a list or a map may be anything."""

from typing import Any

from codegen.common.data import JsonObject


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_map(value: object) -> JsonObject:
    return value if isinstance(value, dict) else {}
