"""Cutting references that would send a validator round for ever without moving into the value."""

from collections.abc import Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from codegen.common.data import Schema
from codegen.schema.walk import children

_SAME_VALUE = frozenset({"$ref", "dependentSchemas", "anyOf", "oneOf", "allOf", "not", "if", "then", "else"})


def cut_cycles(schemas: dict[str, Schema]) -> None:
    links = {name: list(_links(each)) for name, each in schemas.items() if not _SAME_VALUE.isdisjoint(each)}
    uses = {name: {each["$ref"] for each in found} for name, found in links.items()}
    used_by: dict[str, set[str]] = {name: set() for name in _leading_to_cycles(uses)}
    for name in used_by:
        for other in uses[name] & used_by.keys():
            used_by[other].add(name)
    in_cycles = _leading_to_cycles(used_by)
    for name in in_cycles:
        for link in links[name]:
            if link["$ref"] in in_cycles:
                del link["$ref"]


def _leading_to_cycles(graph: dict[str, set[str]]) -> set[str]:
    """The names from which a cycle can be reached."""
    left, order = set(graph), TopologicalSorter(graph)
    with suppress(CycleError):
        order.prepare()
    while ready := order.get_ready():
        left.difference_update(ready)
        order.done(*ready)
    return left


def _links(schema: Schema) -> Iterator[Schema]:
    """The subschemas that apply to the same value as `schema` and hold a reference."""
    if "$ref" in schema:
        yield schema
    for (keyword, *_), child in children(schema):
        if keyword in _SAME_VALUE:
            yield from _links(child)
