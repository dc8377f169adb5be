"""Digests of what a tool's call and result mean. Descriptions and examples are no part of them."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice
from typing import Any

import msgspec

from codegen.common.data import Schema, as_list, as_map, dotted
from codegen.manifest.model import Manifest
from codegen.manifest.system import System
from codegen.schema.walk import SchemaSet, map_children, meanings, references, walk
from codegen.text.todo import is_open
from codegen.yamlio.records import Record

_WORDING = frozenset({"description", "title", "examples", "example", "deprecated", "$comment"})
SETTINGS = ("wrapper", "paging", "charset", "credentials")
"""The roots of the names in `Digests.meanings` that are not fields."""
_WRAPPER_KEYS = ("code", "message", "data")
_MOST_MEANINGS = 300
"""Fields of shared schemas that a pin lists one by one. Any further ones share one digest."""


class Contract(Record, frozen=True, kw_only=True):
    """Stored pins and waiting approvals hold these digests, so how they are made must not change."""

    operation: str
    parameters: str
    results: str
    auth: str


class Digests:
    """For the tools of one system. Each shared schema is digested once, however many tools reach it."""

    def __init__(self, system: System, schemas: SchemaSet) -> None:
        self._system, self._schemas = system, schemas
        self._of_shared = cache(self._digest_shared)
        self._of_reach = cache(self._digest_reach)
        self._meanings_in = cache(lambda name: _meanings(name, schemas.by_name.get(name, {})))
        self._shared_meanings = cache(self._collect_meanings)

    def contract(self, manifest: Manifest) -> Contract:
        http, system = manifest.http, self._system
        rules = {address: system.parameters.get(address) for address in http.system_arguments}
        sign_ins = {
            name: each.pinned_in_version_1()
            for name, each in system.credentials.items()
            if any(name in alternative for alternative in http.security)
        }
        parameters = self._with_shared(manifest.parameters, _shape)
        return Contract(
            operation=f"{http.method} {http.base_url or ''}{http.path}",
            parameters=digest([parameters, http.content_type, http.arguments, rules]),
            results=digest(self._with_shared(manifest.returns or {}, _codes)),
            auth=digest([sorted(map(sorted, http.security)), sign_ins]),
        )

    def meanings(self, manifest: Manifest) -> dict[str, str]:
        """A digest for each field with codes or a unit, and for how a reply is read."""
        returns = manifest.returns or {}
        wrapper = msgspec.to_builtins(self._system.wrapper) or {}
        found = {"wrapper": digest([wrapper.get(key) for key in _WRAPPER_KEYS])}
        found |= {
            f"wrapper.{key}": digest(value) for key, value in wrapper.items() if key not in _WRAPPER_KEYS
        }
        paging = msgspec.to_builtins(manifest.paging) or {}
        found |= {f"paging.{key}": digest(value) for key, value in paging.items()}
        found |= {"charset": digest(self._system.charset)} if self._system.charset else {}
        found |= {
            f"credentials.{name}": digest(each.pinned())
            for name, each in self._system.credentials.items()
            if each.is_per_user
            or each.is_additional
            or any(name in names for names in manifest.http.security)
        }
        found |= _meanings("parameters", manifest.parameters) | _meanings("returns", returns)
        return found | self._shared_meanings((*references(manifest.parameters), *references(returns)))

    def result_names(self, manifest: Manifest) -> str:
        """Changes when the result gains or loses a field."""
        return digest(self._with_shared(manifest.returns or {}, _field_names))

    def _with_shared(self, schema: Schema, essence: Callable[[Schema], Any]) -> list[Any]:
        return [essence(schema), self._of_reach(tuple(references(schema)), essence)]

    def _digest_reach(self, starts: tuple[str, ...], essence: Callable[[Schema], Any]) -> list[str]:
        names = sorted(self._schemas.reached_from(starts))
        return [each for name in names if (each := self._of_shared(name, essence))]

    def _digest_shared(self, name: str, essence: Callable[[Schema], Any]) -> str:
        content = essence(self._schemas.by_name.get(name, {}))
        return digest(content) if content else ""

    def _collect_meanings(self, starts: tuple[str, ...]) -> dict[str, str]:
        names = self._schemas.reached_from(starts)
        nearest_first = (pair for name in names for pair in self._meanings_in(name).items())
        found = dict(islice(nearest_first, _MOST_MEANINGS))
        if rest := sorted(each for _, each in nearest_first):
            found["the more distant fields"] = digest(rest)
        return found


def digest(value: Any) -> str:
    import hashlib  # a slow import, which drafting never needs

    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:32]


def _shape(schema: Schema) -> Schema:
    """The schema without its wording, and without order where order means nothing."""
    shape = {
        key: sorted(value, key=repr) if key in ("required", "enum") and isinstance(value, list) else value
        for key, value in map_children(schema, _shape).items()
        if key not in _WORDING and (key == "x-unit" or not key.startswith("x-"))
    }
    if "enum" not in schema and isinstance(codes := schema.get("x-enum-descriptions"), dict):
        shape["x-codes"] = sorted(codes)
    return shape


def _codes(schema: Schema) -> list[Any]:
    return sorted(
        [list(map(str, keys)), sorted(map(str, _codes_of(node))), str(node.get("x-unit"))]
        for keys, node in walk(schema)
        if _codes_of(node) or "x-unit" in node
    )


def _codes_of(node: Schema) -> Iterable[Any]:
    return as_list(node.get("enum")) or as_map(node.get("x-enum-descriptions"))


def _meanings(name: str, schema: Schema) -> dict[str, str]:
    found = {}
    for keys, node in walk(schema):
        unit = None if is_open(node.get("x-unit")) else node.get("x-unit")
        if (codes := sorted(map(str, _codes_of(node)))) or unit:
            place = dotted((name, *(key for key in keys if key != "properties")))
            found[place] = digest([codes, meanings(node), unit])
    return found


def _field_names(schema: Schema) -> list[str]:
    return sorted(name for _, node in walk(schema) for name in as_map(node.get("properties")))
