"""From manifests to what a model is given: budgeted for catalogs, and whole for gateway.describe."""

import copy
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache

import msgspec

from codegen.catalog.authorship import Authorship
from codegen.catalog.entry import DESCRIPTION_CHARACTERS, CatalogEntry
from codegen.catalog.prose import joined, literal
from codegen.catalog.redaction import Redactor
from codegen.catalog.results import ResultSummaries, ResultSummary
from codegen.catalog.schemas.folding import FOLDED, FoldingPlan, Inliner, plan_whole, plan_within
from codegen.catalog.schemas.nodes import Detail, Node, NodeBuilder
from codegen.catalog.statements import Statements, as_sentences, read_statements
from codegen.common.data import JsonObject, Schema
from codegen.common.errors import did_you_mean
from codegen.manifest.builtin import DESCRIBE, ONLY_FIELDS, ONLY_FIELDS_SCHEMA, takes_only_fields
from codegen.manifest.mentions import Mentions
from codegen.manifest.model import IDEMPOTENCY_KEY, Language, Manifest, catalog_name
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.manifest.wording import Say, phrases
from codegen.text.verbs import VERBS

DEFAULT_BUDGET = 4000
"""Bytes of input schema for one tool."""
_PROSE_SHARE = 0.2
"""A schema within this share of the budget keeps the spec's longer prose."""
_DESCRIBE_BUDGET = 40_000
_TOOLS_CACHED = 1000
_MANY_FIELDS = 15
_FIRST_TO_MOVE = (
    *("parameter_notes", "use_when", "visible_effects", "preconditions", "exclusions"),
    *("do_not_use", "purpose", "risk"),
)
_ROOT_KEYWORDS = (
    *("type", "properties", "required"),
    *("additionalProperties", "description", "dependentRequired"),
)
_COMBINATIONS = ("anyOf", "oneOf", "allOf", "not", "if", "then", "else", "dependentSchemas")

_Missing = frozenset[str]
"""The catalog names of the tools that a text names and the model lacks."""


@dataclass(slots=True)
class _Parameters:
    """Tools of one system that have the same drafted parameters share this."""

    root: Node
    nodes: NodeBuilder
    plan: FoldingPlan | None = None
    schemas: dict[_Missing, tuple[Schema, bool]] = field(default_factory=dict)


@dataclass(slots=True)
class _Analysed:
    """What is worked out for a tool, whichever others the model has."""

    statements: Statements
    parameters: _Parameters
    drafted_returns: Schema
    texts: dict[_Missing, dict[str, str]] = field(default_factory=dict)
    entries: dict[_Missing, CatalogEntry] = field(default_factory=dict)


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
        self._registry, self._budget, self._language = registry, budget, language
        self._available = {tool.catalog_name for tool in tools}
        self._mentions = Mentions([*registry.tool_ids, *registry.pins])
        self._phrases = cache(lambda each: phrases(registry.workspace, f"catalog/phrases.{each}.yaml"))
        self._nodes = cache(self._node_builder)
        self._results = cache(lambda system: ResultSummaries(self._nodes(system).for_results()))
        self._analysed = lru_cache(_TOOLS_CACHED)(self._analyse)
        self._unedited: OrderedDict[tuple[str, bytes], _Parameters] = OrderedDict()

    def among(self, tools: Iterable[Tool]) -> "Entries":
        """For a model that has these tools instead. The work done so far is shared."""
        view = copy.copy(self)
        view._available = {tool.catalog_name for tool in tools}
        return view

    def of(self, tool: Tool) -> CatalogEntry:
        """Within the budget, as far as it can be without losing anything that must stay."""
        analysed = self._analysed(tool)
        parameters, budget = analysed.parameters, self._budget
        if (plan := parameters.plan) is None:
            plan = parameters.plan = plan_within(
                parameters.root, parameters.nodes, budget, budget * _PROSE_SHARE
            )
        in_schema = self._missing(plan.mentions)
        missing = in_schema | self._missing(analysed.statements.named)
        if missing not in analysed.entries:
            if in_schema not in parameters.schemas:
                parameters.schemas[in_schema] = self._schema(tool, parameters.root, plan)
            schema, folded = parameters.schemas[in_schema]
            analysed.entries[missing] = self._entry(
                tool, schema, folded, self.texts(tool), DESCRIPTION_CHARACTERS
            )
        return analysed.entries[missing]

    def full(self, tool: Tool) -> CatalogEntry:
        """Uncut. Only a schema past 40 kB is still folded, and `describe` opens any part of that."""
        analysed, brief = self._analysed(tool), self.texts(tool)
        texts = analysed.statements.respelled(self._marks(tool, analysed.statements.named))
        texts |= {key: brief[key] for key in ("risk_reason", "side_effects")}
        return self._entry(tool, *self._whole_schema(tool, analysed.parameters.root), texts, None)

    def texts(self, tool: Tool) -> dict[str, str]:
        """The tool's words as a catalog has them, part by part."""
        analysed = self._analysed(tool)
        if (missing := self._missing(analysed.statements.named)) not in analysed.texts:
            analysed.texts[missing] = analysed.statements.brief(self._marks(tool, missing))
        return dict(analysed.texts[missing])

    def note_on_parameters(self, tool: Tool) -> str:
        """What the schema says of the parameters as a whole."""
        return self._analysed(tool).parameters.root.prose_at(Detail.BRIEF)

    def result(self, tool: Tool) -> ResultSummary:
        return self._results(tool.system_name).of(tool, self._analysed(tool).drafted_returns, self.say(tool))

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
        about: JsonObject = {"tool_id": tool.id, "name": tool.catalog_name}
        if path:
            return about | {"path": path, "schema": self._whole_schema(tool, self._node_at(tool, path))[0]}
        entry = self.full(tool)
        about |= {
            "description": entry.description,
            "risk_level": entry.risk_level,
            "input_schema": entry.input_schema,
        }
        return about | ({"returns": self.result(tool).text} if tool.manifest.returns else {})

    def say(self, tool: Tool) -> Say:
        return self._phrases(self._language or tool.system.language)

    def _node_builder(self, system: str) -> NodeBuilder:
        tools = self._registry.tools_of(system)
        authorship = Authorship(self._registry.drafts(system), tools[0].schemas)
        return NodeBuilder(tools[0].schemas, authorship, Redactor(tools), self._mentions)

    def _analyse(self, tool: Tool) -> _Analysed:
        system, manifest = tool.system_name, tool.manifest
        draft = self._registry.drafts(system).of_tool(tool)
        drafted = draft.get("parameters", {})
        schema = _portable_root(tool, drafted)
        parameters = self._parameters(system, schema, None if drafted == manifest.parameters else drafted)
        say = self._phrases(tool.system.language)
        statements = read_statements(manifest, draft, parameters.nodes.redactor, self._mentions, say)
        return _Analysed(statements, parameters, draft.get("returns") or {})

    def _parameters(self, system: str, schema: Schema, drafted: Schema | None) -> _Parameters:
        """`drafted` is None if nobody has edited them."""
        nodes = self._nodes(system)
        if drafted is not None:
            return _Parameters(nodes.node(schema, drafted), nodes)
        key = (system, msgspec.json.encode(schema))
        if key not in self._unedited:
            if len(self._unedited) == _TOOLS_CACHED:
                self._unedited.popitem(last=False)
            self._unedited[key] = _Parameters(nodes.node(schema, None), nodes)
        self._unedited.move_to_end(key)
        return self._unedited[key]

    def _missing(self, names: set[str]) -> _Missing:
        return frozenset(names - self._available)

    def _marks(self, tool: Tool, names: Iterable[str]) -> dict[str, str]:
        return {name: self.say(tool)("not_available", name=name) for name in self._missing(set(names))}

    def _schema(self, tool: Tool, root: Node, plan: FoldingPlan) -> tuple[Schema, bool]:
        """With whether anything in it is folded."""
        marks = self._marks(tool, plan.mentions)
        inliner = Inliner(plan, self._nodes(tool.system_name), marks, self.say(tool)("file"))
        return inliner.schema(root), inliner.folded

    def _whole_schema(self, tool: Tool, root: Node) -> tuple[Schema, bool]:
        return self._schema(tool, root, plan_whole(root, self._nodes(tool.system_name), _DESCRIBE_BUDGET))

    def _entry(
        self, tool: Tool, schema: Schema, folded: bool, texts: dict[str, str], room: int | None
    ) -> CatalogEntry:
        statements, say, manifest = self._analysed(tool).statements, self.say(tool), tool.manifest
        schema = schema | {"properties": dict(schema.get("properties", {}))}
        if not manifest.idempotent:
            schema["properties"][IDEMPOTENCY_KEY] = {"type": "string", "description": say("idempotency_key")}
            schema["required"] = list(dict.fromkeys([*schema.get("required", ()), IDEMPOTENCY_KEY]))
        if _offers_only_fields(tool):
            schema["properties"][ONLY_FIELDS] = ONLY_FIELDS_SCHEMA | {"description": say("only_fields")}
        said = as_sentences(statements, texts, say)
        if folded:
            said["folded"] = say("folded", mark=FOLDED, describe=catalog_name(DESCRIBE))
        description, overflow = _within(said, room, say)
        if overflow:
            schema["description"] = joined(overflow, schema.get("description", ""))
        return CatalogEntry(
            name=tool.catalog_name,
            title=statements.title,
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
        parameters = self._analysed(tool).parameters
        node = parameters.root
        for step in filter(None, path.replace("[]", "").split(".")):
            fields = parameters.nodes.fields(node)
            if step not in fields:
                known = f" The fields there: {', '.join(list(fields)[:40]) or 'none'}."
                hint = did_you_mean(step, fields) or known
                raise LookupError(f"{tool.catalog_name} has no field {step!r} in {path!r}.{hint}")
            node = fields[step]
        return node


def _portable_root(tool: Tool, drafted: Schema) -> Schema:
    """The visible parameters without `anyOf` and the like, which providers refuse at the root.

    Such a rule goes into the description, unless it names a hidden parameter or is the drafted `anyOf`,
    which `parameter_notes` tells already.
    """
    visible = tool.visible_parameters

    def names_hidden(rule: object) -> bool:
        return any(literal(name) in literal(rule) for name in tool.manifest.hidden)

    root = {key: visible[key] for key in _ROOT_KEYWORDS if key in visible}
    if names_hidden(root.get("dependentRequired")):
        del root["dependentRequired"]
    rules = {key: visible[key] for key in _COMBINATIONS if key in visible}
    if rules.get("anyOf") == drafted.get("anyOf"):
        rules.pop("anyOf", None)
    if rules and not names_hidden(rules):
        root["description"] = joined(str(root.get("description") or ""), literal(rules))
    return root


def _offers_only_fields(tool: Tool) -> bool:
    """Only a paged list of large records saves more tokens by it than it costs.

    One with default fields needs none: its answers say how to get more.
    """
    paging, fields = tool.manifest.paging, tool.manifest.result_fields
    if not (paging and takes_only_fields(tool.manifest)) or (fields and (fields.keep or fields.default)):
        return False
    items = tool.result_shape.at(tuple(paging.items.split(".")) if paging.items else ())
    return len(items.item.properties) >= _MANY_FIELDS


def _only_adds(manifest: Manifest) -> bool:
    """A POST that creates. Any other write may overwrite something, which MCP counts as destructive."""
    verbs = map(VERBS.get, manifest.tool_id.rpartition(".")[2].split("_"))
    kinds = {verb.kind for verb in verbs if verb and not verb.also_noun}
    return manifest.http.method == "POST" and kinds == {"create"}


def _within(said: dict[str, str], room: int | None, say: Say) -> tuple[str, str]:
    """A description of at most `room` characters, and the rest. Whole parts move; nothing is lost."""
    description = joined(*said.values())
    moved: set[str] = set()
    for key in _FIRST_TO_MOVE:
        if room is None or len(description) <= room:
            break
        moved.add(key)
        description = joined(*(text for each, text in said.items() if each not in moved), say("overflow"))
    return description, joined(*(text for key, text in said.items() if key in moved))
