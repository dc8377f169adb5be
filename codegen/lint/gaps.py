"""The places that still wait for an answer. Lint, gen fill and the inventory all read these."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from codegen.common.data import Keys, Schema, as_list, as_map, dotted, value_key
from codegen.common.errors import InputError
from codegen.lint.schema_document import SchemaDocument, field_path, properties_of, value_at
from codegen.lint.scope import Scope
from codegen.lint.tool_set import ToolSet
from codegen.manifest import proposals
from codegen.manifest.documents import Document
from codegen.manifest.model import PARTS
from codegen.manifest.tool import Tool
from codegen.schema.walk import meanings
from codegen.text.todo import is_empty, is_open, is_placeholder, is_unanswered

Kind = Literal["success", "risk", "part", "parameter", "codes", "unit", "id_field", "text"]

RULE_OF: dict[Kind, str] = {
    "success": "unknown-success-code",
    "risk": "open-risk-question",
    "part": "unfinished-part",
    "parameter": "undescribed-parameter",
    "codes": "unexplained-code",
    "unit": "unanswered-unit",
    "id_field": "unknown-id-field",
    "text": "leftover-todo",
}
UNWAIVABLE = ("success", "risk")
CODES = "x-enum-descriptions"
_LONGEST_CODE = 2


@dataclass(frozen=True, slots=True)
class Gap:
    file: SchemaDocument
    keys: Keys
    """Where the answer goes."""
    kind: Kind
    in_schema: bool = False
    codes: tuple[str, ...] = ()
    """The ones without a meaning."""

    @property
    def value(self) -> Any:
        return value_at(self.file.document.data, self.keys)

    @property
    def schema(self) -> Schema:
        """The subschema that is asked about, if any."""
        return value_at(self.file.document.data, self.keys[:-1]) if self.in_schema else {}

    @property
    def field(self) -> str:
        """`items.price`, or the name of the part or shared schema."""
        if not self.in_schema:
            return str(self.keys[1] if self.kind in ("part", "id_field") else self.keys[0])
        return ".".join(field_path(self.keys[:-1])) or (
            str(self.keys[0]) if self.file.tool else self.file.name
        )

    @property
    def proposal(self) -> proposals.Proposal | None:
        """The one that stands beside it in its file."""
        if self.in_schema:
            return proposals.proposal_from(value_at(self.schema, (proposals.SCHEMA_KEY, self.keys[-1])))
        return proposals.proposal_from(value_at(self.file.document.data, ("proposals", dotted(self.keys))))

    def viewers(self, scope: Scope) -> ToolSet:
        """The tools that it concerns. Hidden parameters and dropped result fields concern none."""
        if self.kind == "success":
            return scope.of_system(self.file.system)
        return scope.viewers(self.file, self.keys[:-1]) if self.in_schema else scope.users(self.file)


def find_gaps(scope: Scope) -> list[Gap]:
    gaps = [*_unknown_success(scope), *(gap for file in scope.files for gap in gaps_in(file))]
    return [gap for gap in gaps if gap.viewers(scope)]


def _unknown_success(scope: Scope) -> Iterator[Gap]:
    for name, system in scope.registry.systems.items():
        if system.wrapper and not system.wrapper.success:
            document = Document.read(scope.registry.workspace.system_file(name))
            yield Gap(
                SchemaDocument(name, "", document, None, scope.cache), ("wrapper", "success"), "success"
            )


def gaps_in(file: SchemaDocument) -> Iterator[Gap]:
    if file.tool:
        yield from _in_prose(file, file.tool)
        yield from _undescribed(file, file.tool)
    for keys, node in file.nodes:
        if "description" in node and _asks(file, (*keys, "description"), node["description"]):
            is_parameter = file.tool and len(keys) == 3 and keys[:2] == ("parameters", "properties")
            yield Gap(file, (*keys, "description"), "parameter" if is_parameter else "text", True)
        if ("enum" in node or CODES in node) and (codes := _unexplained(file, keys, node)):
            yield Gap(file, (*keys, CODES), "codes", True, codes)
        if "x-unit" in node and is_unanswered(node["x-unit"]):
            yield Gap(file, (*keys, "x-unit"), "unit", True)


def _asks(file: SchemaDocument, keys: Keys, text: object) -> bool:
    """The spec's own `TBD` may be a real value, such as a code that means "to be decided"."""
    return is_open(text) or (is_placeholder(text) and not file.is_drafted(keys))


def _in_prose(file: SchemaDocument, tool: Tool) -> Iterator[Gap]:
    manifest = tool.manifest
    if _asks(file, ("risk_reason",), manifest.risk_reason):
        yield Gap(file, ("risk_reason",), "risk")
    for part in PARTS:
        text = getattr(manifest.description, part)
        if is_empty(text) or _asks(file, ("description", part), text):
            yield Gap(file, ("description", part), "part")
    if is_empty(manifest.name) or _asks(file, ("name",), manifest.name):
        yield Gap(file, ("name",), "text")
    for name, sources in manifest.id_sources.items():
        for index, source in enumerate(sources if name not in manifest.hidden else ()):
            if is_open(source.field) or is_placeholder(source.field):
                yield Gap(file, ("id_sources", name, index, "field"), "id_field")
    for key, inner in (("side_effects", ""), ("preconditions", "text"), ("mutually_exclusive", "reason")):
        for index, entry in enumerate(file.document.data.get(key) or ()):
            keys = (key, index, inner) if isinstance(entry, dict) else (key, index)
            if _asks(file, keys, value_at(file.document.data, keys)):
                yield Gap(file, keys, "text")


def _undescribed(file: SchemaDocument, tool: Tool) -> Iterator[Gap]:
    for name, schema in properties_of(tool.manifest.parameters).items():
        if not isinstance(schema, dict):
            continue
        try:
            text = tool.schemas.resolve(schema).get("description")
        except InputError:  # reported as an unreadable file
            continue
        keys = ("parameters", "properties", name)
        if is_empty(text) and not _explains_itself(value_at(file.draft, keys)):
            yield Gap(file, (*keys, "description"), "parameter", True)


def _explains_itself(drafted: object) -> bool:
    """The draft gives no description to a parameter whose name says it all. Deleting a question is no answer."""
    return isinstance(drafted, dict) and "description" not in drafted


def _unexplained(file: SchemaDocument, keys: Keys, node: Schema) -> tuple[str, ...]:
    given = as_map(node.get(CODES))
    asked = [
        code
        for code, meaning in given.items()
        if is_empty(meaning) or _asks(file, (*keys, CODES, code), meaning)
    ]
    # Deleting a question does not answer it. Values that the draft left bare explain themselves.
    drafted = as_map(value_at(file.draft, keys)) if node.get("enum") else {}
    if listed := drafted.get(CODES):
        plain = {*map(value_key, drafted.get("enum", ()))} - listed.keys()
        explained = meanings(drafted)
        asked += [
            code
            for code in map(value_key, as_list(node["enum"]))
            if code not in given
            and (
                code not in explained if code in listed else code not in plain and len(code) <= _LONGEST_CODE
            )
        ]
    return tuple(asked)
