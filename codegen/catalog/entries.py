"""From manifests to what a model is given: budgeted for catalogs, and whole for gateway.describe."""

import copy
from collections.abc import Iterable

from codegen.catalog.entry import DESCRIPTION_CHARACTERS, CatalogEntry
from codegen.catalog.material import Materials
from codegen.catalog.prose import joined
from codegen.catalog.results import ResultSummary
from codegen.catalog.schemas.folding import FoldingPlan, plan_whole, plan_within
from codegen.catalog.schemas.inlining import FOLDED, Inliner
from codegen.catalog.schemas.node import Node
from codegen.catalog.statements import as_sentences
from codegen.common.data import JsonObject, Schema
from codegen.common.errors import did_you_mean
from codegen.manifest.builtin import DESCRIBE
from codegen.manifest.model import IDEMPOTENCY_KEY, Language, Manifest, catalog_name
from codegen.manifest.only_fields import ONLY_FIELDS, ONLY_FIELDS_SCHEMA, offers_only_fields
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.manifest.wording import Say
from codegen.text.verbs import VERBS

DEFAULT_BUDGET = 4000
"""Bytes of input schema for one tool."""
_PROSE_SHARE = 0.2
"""A schema within this share of the budget keeps the spec's longer prose."""
_DESCRIBE_BUDGET = 40_000
_FIRST_TO_MOVE = (
    "parameter_notes",
    "use_when",
    "visible_effects",
    "preconditions",
    "exclusions",
    "do_not_use",
    "purpose",
)


class Entries:
    """`tools` are the ones that the model has. Any other that a description names is marked as not available."""

    def __init__(
        self,
        registry: Registry,
        tools: Iterable[Tool],
        *,
        budget: int = DEFAULT_BUDGET,
        language: Language | None = None,
    ) -> None:
        self.materials = Materials(registry)
        self._available = {tool.catalog_name for tool in tools}
        self._budget, self._language = budget, language
        self._plans: dict[Node, FoldingPlan] = {}
        self._schemas: dict[tuple[FoldingPlan, Say, frozenset[str]], tuple[Schema, bool]] = {}
        self._entries: dict[tuple[Tool, frozenset[str]], CatalogEntry] = {}
        """Both are also by the tools that are named and not available."""

    def among(self, tools: Iterable[Tool]) -> "Entries":
        """For a model that has these tools instead. The work done so far is shared."""
        view = copy.copy(self)
        view._available = {tool.catalog_name for tool in tools}
        return view

    def forget_tools(self) -> None:
        """Frees what was cached for single tools, for a job that meets each tool once."""
        self.materials.forget_tools()
        for cached in (self._plans, self._schemas, self._entries):
            cached.clear()

    def of(self, tool: Tool) -> CatalogEntry:
        """Within the budget, as far as it can be without losing anything that must stay."""
        material = self.materials.of(tool)
        root, say = material.parameters, self.say(tool)
        if root not in self._plans:
            self._plans[root] = plan_within(
                root, material.outliner, self._budget, self._budget * _PROSE_SHARE
            )
        plan = self._plans[root]
        key = (tool, frozenset((plan.mentions | material.statements.named) - self._available))
        if key not in self._entries:
            shared = (plan, say, frozenset(plan.mentions - self._available))
            if shared not in self._schemas:
                self._schemas[shared] = self._schema(tool, root, plan)
            self._entries[key] = self._entry(
                tool, *self._schemas[shared], self.texts(tool), DESCRIPTION_CHARACTERS
            )
        return self._entries[key]

    def full(self, tool: Tool) -> CatalogEntry:
        """Uncut. Only a schema past 40 kB is still folded, and `describe` opens any part of that."""
        material = self.materials.of(tool)
        texts = material.statements.respelled(self._marks(tool, material.statements.named))
        texts |= {
            key: text for key, text in self.texts(tool).items() if key in ("risk_reason", "side_effects")
        }
        plan = plan_whole(material.parameters, material.outliner, _DESCRIBE_BUDGET)
        return self._entry(tool, *self._schema(tool, material.parameters, plan), texts, None)

    def texts(self, tool: Tool) -> dict[str, str]:
        """The tool's words as a catalog has them, part by part."""
        statements = self.materials.of(tool).statements
        return statements.brief(self._marks(tool, statements.named))

    def summary(self, tool: Tool) -> JsonObject:
        """One row of a search's answer."""
        return {
            "tool_id": tool.id,
            "name": tool.catalog_name,
            "purpose": self.texts(tool)["purpose"],
            "risk_level": tool.manifest.risk_level,
            "required": tool.visible_parameters.get("required", []),
        }

    def describe(self, tool: Tool, path: str = "") -> JsonObject:
        """What gateway.describe answers. A `path` that leads nowhere raises LookupError, with a hint."""
        material = self.materials.of(tool)
        about: JsonObject = {"tool_id": tool.id, "name": tool.catalog_name}
        if path:
            node = self._node_at(tool, path)
            schema, _ = self._schema(tool, node, plan_whole(node, material.outliner, _DESCRIBE_BUDGET))
            return about | {"path": path, "schema": schema}
        entry = self.full(tool)
        about |= {
            "description": entry.description,
            "risk_level": entry.risk_level,
            "input_schema": entry.input_schema,
        }
        return about | ({"returns": self.result(tool).text} if tool.manifest.returns else {})

    def result(self, tool: Tool) -> ResultSummary:
        return self.materials.results(tool.system_name).of(
            tool, self.materials.of(tool).drafted_returns, self.say(tool)
        )

    def say(self, tool: Tool) -> Say:
        say: Say = self.materials.phrases(self._language or tool.system.language)
        return say

    def _marks(self, tool: Tool, mentions: Iterable[str]) -> dict[str, str]:
        return {
            name: self.say(tool)("not_available", name=name)
            for name in mentions
            if name not in self._available
        }

    def _schema(self, tool: Tool, root: Node, plan: FoldingPlan) -> tuple[Schema, bool]:
        inliner = Inliner(
            plan, self.materials.of(tool).outliner, self._marks(tool, plan.mentions), self.say(tool)("file")
        )
        return inliner.schema(root), inliner.folded

    def _entry(
        self, tool: Tool, schema: Schema, folded: bool, texts: dict[str, str], room: int | None
    ) -> CatalogEntry:
        material, say, manifest = self.materials.of(tool), self.say(tool), tool.manifest
        schema = schema | {"properties": dict(schema.get("properties", {}))}
        if not manifest.idempotent:
            schema["properties"][IDEMPOTENCY_KEY] = {"type": "string", "description": say("idempotency_key")}
            schema["required"] = list(dict.fromkeys([*schema.get("required", ()), IDEMPOTENCY_KEY]))
        if offers_only_fields(manifest, tool.schemas):
            schema["properties"][ONLY_FIELDS] = ONLY_FIELDS_SCHEMA | {"description": say("only_fields")}
        said = as_sentences(material.statements, texts, say)
        if folded:
            said["folded"] = say("folded", mark=FOLDED, describe=catalog_name(DESCRIBE))
        description, overflow = _within(said, room, say)
        if overflow:
            schema["description"] = joined(overflow, schema.get("description", ""))
        return CatalogEntry(
            name=tool.catalog_name,
            title=material.statements.title,
            description=description,
            input_schema=schema,
            risk_level=manifest.risk_level,
            idempotent=manifest.idempotent,
            only_adds=_only_adds(manifest),
            null_deletes=manifest.http.is_merge_patch,
            folded=folded,
            group=catalog_name(tool.id.rpartition(".")[0]),
        )

    def _node_at(self, tool: Tool, path: str) -> Node:
        material = self.materials.of(tool)
        node = material.parameters
        for step in filter(None, path.replace("[]", "").split(".")):
            fields = material.outliner.fields(node)
            if step not in fields:
                hint = (
                    did_you_mean(step, fields)
                    or f" The fields there: {', '.join(list(fields)[:40]) or 'none'}."
                )
                raise LookupError(f"{tool.catalog_name} has no field {step!r} in {path!r}.{hint}")
            node = fields[step]
        return node


def _only_adds(manifest: Manifest) -> bool:
    """A POST that creates. Any other write may overwrite something, which MCP counts as destructive."""
    verbs = map(VERBS.get, manifest.tool_id.rpartition(".")[2].split("_"))
    kinds = {verb.kind for verb in verbs if verb and not verb.also_noun}
    return manifest.http.method == "POST" and kinds == {"create"}


def _within(said: dict[str, str], room: int | None, say: Say) -> tuple[str, str]:
    """A description of at most `room` characters, and the rest. Whole parts move; nothing is lost."""
    description = joined(*said.values())
    moved: set[str] = set()
    for key in (*_FIRST_TO_MOVE, "risk"):
        if room is None or len(description) <= room:
            break
        moved.add(key)
        description = joined(*(text for each, text in said.items() if each not in moved), say("overflow"))
    return description, joined(*(text for key, text in said.items() if key in moved))
