"""A file that holds schemas, with the draft that it started from."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from codegen.common.data import JsonObject, Keys, Schema, as_list, as_map, same
from codegen.common.errors import InputError
from codegen.manifest.base import Base
from codegen.manifest.documents import Document
from codegen.manifest.drafts import Drafts
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.schema.walk import children, ref_name, walk

Node = tuple[Keys, Schema]


def value_at(data: Any, keys: Keys) -> Any:
    """None where the keys lead nowhere."""
    try:
        for key in keys:
            data = data[key]
    except (LookupError, TypeError):
        return None
    return data


def properties_of(schema: Schema) -> JsonObject:
    return as_map(schema.get("properties"))


def required_of(schema: Schema) -> list[Any]:
    return as_list(schema.get("required"))


def field_path(keys: Keys) -> tuple[str, ...]:
    """The property names on the way to a subschema."""
    names = []
    steps = iter(keys)
    for step in steps:
        if step in ("properties", "patternProperties", "dependentSchemas", "$defs"):
            name = next(steps, None)
            if step == "properties" and name is not None:
                names.append(str(name))
    return tuple(names)


class SchemaCache:
    """What the files of one run share."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._walked: dict[tuple[Keys, int], list[Node]] = {}
        self._drafts: dict[str, Drafts] = {}

    def nodes_of(self, keys: Keys, root: Schema) -> Iterator[Node]:
        """As `walk`. Manifests share equal parameters, so each of those is walked once."""
        yield keys, root
        for step, child in children(root):
            if (place := (keys + step, id(child))) not in self._walked:
                self._walked[place] = list(walk(child, place[0]))
            yield from self._walked[place]

    def drafts(self, system: str) -> Drafts:
        if system not in self._drafts:
            try:
                self._drafts[system] = self._registry.drafts(system)
            except InputError:  # another rule reports it, and without a base every flaw counts in full
                self._drafts[system] = Drafts(Base({}))
        return self._drafts[system]


class SchemaDocument:
    """A tool's manifest, or with no `tool` a shared schema."""

    def __init__(
        self, system: str, name: str, document: Document, tool: Tool | None, cache: SchemaCache
    ) -> None:
        self.system, self.name, self.document, self.tool, self._cache = system, name, document, tool, cache

    @property
    def label(self) -> str:
        return self.name if self.tool else f"{self.system}/{self.name}"

    @property
    def roots(self) -> list[Node]:
        if not self.tool:
            return [((), self.document.data)]
        manifest = self.tool.manifest
        return [(("parameters",), manifest.parameters), (("returns",), manifest.returns or {})]

    @cached_property
    def nodes(self) -> list[Node]:
        return [node for keys, schema in self.roots for node in self._cache.nodes_of(keys, schema)]

    @cached_property
    def references(self) -> list[tuple[Keys, str]]:
        return [
            (keys, ref_name(ref)) for keys, node in self.nodes if isinstance(ref := node.get("$ref"), str)
        ]

    @property
    def draft(self) -> JsonObject:
        """What was last generated for this file; empty if that is not known."""
        drafts = self._cache.drafts(self.system)
        return drafts.of_tool(self.tool) if self.tool else drafts.of_schema(self.name)

    def is_drafted(self, keys: Keys) -> bool:
        """Whether the value came from the spec, so that a flaw in it is not a person's mistake."""
        return bool(self.draft) and same(value_at(self.draft, keys), value_at(self.document.data, keys))
