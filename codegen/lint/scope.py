"""The tools under review, the shared schemas behind them, and how much of those a model sees."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from codegen.common.data import Keys, Schema
from codegen.common.errors import InputError
from codegen.lint.schema_document import SchemaCache, SchemaDocument
from codegen.lint.tool_set import NO_TOOLS, ToolSet, reaching_tools
from codegen.manifest.fields import FieldFilter, FieldPath, ResultFields
from codegen.manifest.model import RETIRED, RISKS, Manifest
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.schema.walk import children, ref_name
from codegen.text.todo import is_unanswered

SchemaKey = tuple[str, str]
"""A system, and the name of one of its shared schemas."""


class Scope:
    """`tools`, and every ToolSet made here, list the riskiest tool first."""

    def __init__(self, registry: Registry, tools: Iterable[Tool]) -> None:
        self.registry = registry
        self.tools = sorted(tools, key=lambda tool: -RISKS.index(tool.manifest.risk_level))
        self._positions = {tool: position for position, tool in enumerate(self.tools)}
        self.cache = SchemaCache(registry)
        self.manifests = [
            SchemaDocument(tool.system_name, tool.id, tool.document, tool, self.cache) for tool in self.tools
        ]
        self._with_waivers = [tool for tool in self.tools if tool.manifest.waive]
        self._shared: dict[SchemaKey, SchemaDocument | None] = {}
        self.unreadable: dict[SchemaKey, InputError] = {}
        """The shared schemas that were asked for and are broken."""

    def manifest_of(self, tool: Tool) -> SchemaDocument:
        return self.manifests[self._positions[tool]]

    def only(self, tool: Tool) -> ToolSet:
        return ToolSet.one(self.tools, self._positions[tool])

    def where(self, test: Callable[[Tool], bool]) -> ToolSet:
        return ToolSet.where(self.tools, test)

    def waiving(self, rule_id: str) -> ToolSet:
        """The tools that have waived the rule."""
        return ToolSet.union(self.only(tool) for tool in self._with_waivers if waives(tool, rule_id))

    def of_system(self, name: str) -> ToolSet:
        return self.where(lambda tool: tool.system_name == name)

    def shared(self, key: SchemaKey) -> SchemaDocument | None:
        """None for a schema that is missing or broken."""
        if key not in self._shared:
            system, name = key
            files = self.registry.schema_files[system]
            self._shared[key] = None
            try:
                if name in files:
                    self._shared[key] = SchemaDocument(system, name, files.document(name), None, self.cache)
            except InputError as error:
                self.unreadable[key] = error
        return self._shared[key]

    def unread_files(self) -> list[str]:
        """What is wrong with each file that could not be read so far."""
        return [*map(str, self.registry.problems), *map(str, self.unreadable.values())]

    @cached_property
    def reached(self) -> dict[SchemaKey, ToolSet]:
        """The tools that refer to each shared schema, however indirectly."""
        return self._reaching({})

    @cached_property
    def files(self) -> list[SchemaDocument]:
        return [*self.manifests, *filter(None, map(self.shared, sorted(self.reached)))]

    def users(self, file: SchemaDocument) -> ToolSet:
        return self.only(file.tool) if file.tool else self.reached.get((file.system, file.name), NO_TOOLS)

    def viewers(self, file: SchemaDocument, keys: Keys) -> ToolSet:
        """The tools that show this subschema to a model."""
        wholes, parts = self._views
        if file.tool and not _hides_fields(file.tool):
            return self.only(file.tool)
        whole = NO_TOOLS if file.tool else wholes.get((file.system, file.name), NO_TOOLS)
        return whole | parts.get((file, keys), NO_TOOLS)

    @cached_property
    def _views(self) -> tuple[dict[SchemaKey, ToolSet], dict[tuple[SchemaDocument, Keys], ToolSet]]:
        """Who sees a shared schema whole, and who sees single subschemas of a file."""
        wholes: dict[Tool, list[str]] = {}
        parts: dict[tuple[SchemaDocument, Keys], ToolSet] = defaultdict(ToolSet)
        for tool in filter(_hides_fields, self.tools):
            places, wholes[tool] = self._view_of(tool.manifest, self.manifest_of(tool))
            for place in places:
                parts[place] |= self.only(tool)
        return (self._reaching(wholes) if wholes else self.reached), parts

    def _reaching(self, narrowed: dict[Tool, list[str]]) -> dict[SchemaKey, ToolSet]:
        """A tool starts from the schemas that its manifest refers to, or from those in `narrowed`."""
        starts: dict[SchemaKey, ToolSet] = defaultdict(ToolSet)
        for tool, file in zip(self.tools, self.manifests, strict=True):
            for name in narrowed.get(tool, (name for _, name in file.references)):
                starts[file.system, name] |= self.only(tool)
        return reaching_tools(starts, self._referred_to)

    def _view_of(
        self, manifest: Manifest, own: SchemaDocument
    ) -> tuple[list[tuple[SchemaDocument, Keys]], list[str]]:
        """Follows references only as far as a hidden, kept or dropped path goes."""
        places: list[tuple[SchemaDocument, Keys]] = []
        wholes: list[str] = []
        filters = FieldFilter(ResultFields(drop=list(manifest.hidden))), FieldFilter(manifest.result_fields)
        for root, shown in zip(own.roots, filters, strict=True):
            waiting: list[tuple[SchemaDocument, Keys, Schema, FieldPath]] = [(own, *root, ())]
            entered: set[tuple[str, FieldPath]] = set()
            while waiting:
                file, keys, node, path = waiting.pop()
                places.append((file, keys))
                if isinstance(ref := node.get("$ref"), str):
                    name = ref_name(ref)
                    if shown.shows_all_of(path):
                        wholes.append(name)
                    elif (name, path) not in entered and (target := self.shared((own.system, name))):
                        entered.add((name, path))
                        waiting.append((target, (), target.document.data, path))
                for step, child in children(node):
                    inner = (*path, str(step[1])) if step[0] == "properties" else path
                    if shown.shows_some_of(inner):
                        waiting.append((file, keys + step, child, inner))
        return places, wholes

    def _referred_to(self, key: SchemaKey) -> list[SchemaKey]:
        file = self.shared(key)
        return [(key[0], name) for _, name in file.references] if file else []


def _hides_fields(tool: Tool) -> bool:
    return bool(tool.manifest.hidden or tool.manifest.result_fields)


def waives(tool: Tool, rule_id: str) -> bool:
    """A waiver counts only with a reason."""
    return not is_unanswered(tool.manifest.waive.get(rule_id))


def live_tools(registry: Registry) -> list[Tool]:
    return [tool for tool in registry.tools.values() if tool.manifest.status not in RETIRED]
