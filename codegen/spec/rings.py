"""Cutting references that would send a validator round for ever without moving into the value."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from codegen.common.data import Schema

_BRANCHES = ("anyOf", "oneOf", "allOf")
_CONDITIONS = ("not", "if", "then", "else")
_SAME_VALUE = frozenset({"$ref", "dependentSchemas", *_BRANCHES, *_CONDITIONS})


def cut_rings(schemas: dict[str, Schema]) -> None:
    links = {
        name: list(_links(each)) for name, each in sorted(schemas.items()) if not _SAME_VALUE.isdisjoint(each)
    }
    while True:
        graph = {
            name: [each["$ref"] for each in found if each.get("$ref") in links]
            for name, found in links.items()
        }
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            ring = error.args[1]
            for name in ring:
                for link in links[name]:
                    if link.get("$ref") in ring:
                        del link["$ref"]
        else:
            return


def _links(schema: Any) -> Iterator[Schema]:
    """The subschemas that apply to the same value as `schema` and hold a reference."""
    if type(schema) is dict and not _SAME_VALUE.isdisjoint(schema):
        if "$ref" in schema:
            yield schema
        inside = [each for key in _BRANCHES for each in schema.get(key, ())]
        for each in (*inside, *map(schema.get, _CONDITIONS), *schema.get("dependentSchemas", {}).values()):
            yield from _links(each)
