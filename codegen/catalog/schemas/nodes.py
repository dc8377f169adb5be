"""A manifest's schema as a tree of what a model may be shown, ready to be measured and folded."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

import msgspec

from codegen.catalog.authorship import Authorship
from codegen.catalog.prose import shortened
from codegen.catalog.redaction import Redactor
from codegen.catalog.schemas import keywords
from codegen.catalog.tokens import json_size
from codegen.common.data import Keys, Schema, as_list
from codegen.manifest.mentions import Mentions
from codegen.manifest.sensitive import is_sensitive_name
from codegen.schema.walk import SchemaSet, children, meanings, ref_name, unit
from codegen.text.todo import is_open, without_questions
from codegen.text.words import one_line, split_words

_BRIEF_BYTES, _LONG_BYTES = 100, 400
_EXAMPLE_BYTES = 48
_LONG_ENUM = 24
_NONE: frozenset[str] = frozenset()  # each new empty set takes 216 bytes
_FILLER = frozenset({"the", "a", "an", "of", "for", "this", "parameter", "field", "value"})


class Detail(IntEnum):
    """How much of the spec's prose is shown. A person's is always shown whole."""

    BARE = 0
    BRIEF = 1
    LONG = 2
    WHOLE = 3


class Node(msgspec.Struct, eq=False):
    limits: Schema
    structure: Schema
    """Its subschemas are the raw ones; `parts` holds their nodes, in the same order."""
    parts: list[tuple[Keys, "Node"]]
    ref: str | None
    prose: str
    meanings: dict[str, str]
    unit: str | None
    examples: list[Any]
    written: frozenset[str]
    """The keywords of this very node that a person wrote."""
    has_edits: bool
    """A person wrote something here or inside, references aside."""
    refs: frozenset[str]
    widened: bool
    """A keyword or a read-only property was dropped here."""
    mentions: list[str]
    has_long_enum: bool
    foldable: bool
    sizes: dict[object, int] = {}
    rendered: dict[object, Schema] = {}
    """Both are caches, for the many tools that share a node."""

    @property
    def unit_note(self) -> str:
        return f"Unit: {one_line(self.unit)}" if self.unit else ""

    def prose_at(self, detail: Detail) -> str:
        return _at(self.prose, Detail.WHOLE if "description" in self.written else detail)

    def codes_at(self, detail: Detail) -> str:
        """`A = Alipay; W = WeChat Pay`. Only meanings are spelt with ` = `."""
        detail = Detail.WHOLE if "x-enum-descriptions" in self.written else max(detail, Detail.BRIEF)
        return "; ".join(
            f"{one_line(code) or '(empty)'} = {_at(meaning, detail).replace(';', ',').rstrip('.')}"
            for code, meaning in self.meanings.items()
        )

    def examples_at(self, detail: Detail) -> list[Any]:
        if detail is Detail.WHOLE or "examples" in self.written:
            return self.examples
        if (
            not self.examples
            or detail is Detail.BARE
            or not self.limits.keys().isdisjoint(("enum", "const", "default"))
        ):
            return []
        return [
            each
            for each in self.examples[:1]
            if json_size(each) <= _EXAMPLE_BYTES and each not in (True, False)
        ]


def _at(text: str, detail: Detail) -> str:
    if detail is Detail.WHOLE:
        return one_line(text)
    return shortened(text, _BRIEF_BYTES if detail is Detail.BRIEF else _LONG_BYTES) if text and detail else ""


@dataclass
class NodeBuilder:
    """Makes the nodes of one system. Those of a shared schema are made once."""

    schemas: SchemaSet
    authorship: Authorship
    redactor: Redactor
    mentions: Mentions
    absent_if: str = "readOnly"
    """The mark of a property that never travels this way."""
    _shared: dict[str, Node] = field(default_factory=dict, init=False)

    _leaves: dict[tuple[str, bytes], Node] = field(default_factory=dict, init=False)

    def for_results(self) -> "NodeBuilder":
        return replace(self, absent_if="writeOnly")

    def shared(self, name: str) -> Node:
        if name not in self._shared:
            ref = {"$ref": name}
            self._shared[name] = self.node(
                self.schemas.resolve(ref), self.authorship.drafted_schemas.resolve(ref)
            )
        return self._shared[name]

    def fields(self, node: Node) -> dict[str, Node]:
        """The properties one level down, through references, lists and unions."""
        found: dict[str, Node] = {}
        waiting = [node]
        for each in waiting:  # grows as it goes
            if each.ref and (target := self.shared(each.ref)) not in waiting:
                waiting.append(target)
            for keys, part in each.parts:
                if keys[0] == "properties":
                    found.setdefault(str(keys[1]), part)
                else:
                    waiting.append(part)
        return found

    def node(self, schema: Schema, draft: Schema | None, name: str = "") -> Node:
        """`draft` is the same place in the merge base; None says that nothing here was edited."""
        if draft is not None and draft != schema:
            return self._node(schema, draft, name)
        if not _is_leaf(schema):
            return self._node(schema, None, name)
        key = (name, msgspec.json.encode(schema))
        if key not in self._leaves:
            self._leaves[key] = self._node(schema, None, name)
        return self._leaves[key]

    def _node(self, schema: Schema, draft: Schema | None, name: str) -> Node:
        written = _NONE if draft is None else _written(schema, draft)
        structure, widened = keywords.structure(schema)
        widened |= self._drop_absent(structure)
        drafts = dict(children(draft)) if draft else {}
        parts = [
            (keys, self.node(child, None if draft is None else drafts.get(keys, {}), _name(keys, name)))
            for keys, child in (children(structure) if structure else ())
        ]
        ref = ref_name(schema["$ref"]) if isinstance(schema.get("$ref"), str) else None
        inner = [part.refs for _, part in parts if part.refs]
        refs = _NONE.union(*inner, [ref] if ref else ()) if ref or inner else _NONE
        limits = keywords.limits(schema)
        if "default" in limits and not self._may_show(limits["default"], name, "default" in written):
            del limits["default"]
        examples = as_list(schema.get("examples"))
        prose = self._prose(schema, name, "description" in written)
        codes = {
            code: self._text(text, "x-enum-descriptions" in written)
            for code, text in meanings(schema).items()
        }
        has_long_enum = max(len(limits.get("enum", ())), len(codes)) > _LONG_ENUM
        return Node(
            limits=limits,
            structure=structure,
            parts=parts,
            ref=ref,
            prose=prose,
            meanings=codes,
            unit=unit(schema),
            examples=[each for each in examples if self._may_show(each, name, "examples" in written)],
            written=written,
            has_edits=bool(written) or any(part.has_edits for _, part in parts),
            refs=refs,
            widened=widened,
            mentions=self.mentions.ids_in(prose),
            has_long_enum=has_long_enum,
            foldable=bool(structure or ref) or has_long_enum,
        )

    def _drop_absent(self, structure: Schema) -> bool:
        properties = structure.get("properties")
        if not properties:
            return False
        kept = {
            name: each
            for name, each in properties.items()
            if not (isinstance(each, dict) and self.schemas.resolve(each).get(self.absent_if) is True)
        }
        structure["properties"] = kept
        if len(kept) < len(properties) and "required" in structure:
            structure["required"] = [
                name for name in structure["required"] if name in kept or name not in properties
            ]
        return len(kept) < len(properties)

    def _prose(self, schema: Schema, name: str, written: bool) -> str:
        text = schema.get("description") or schema.get("title")
        if not isinstance(text, str):
            return ""
        text = self._text(without_questions(text), written)
        return "" if not written and _restates(text, name) else text

    def _text(self, text: str, written: bool) -> str:
        text = self.redactor.scrub(text, keep_links=written)
        return text if written else text.replace(" = ", "=")

    def _may_show(self, sample: Any, name: str, written: bool) -> bool:
        """A spec's sample of a secret may well be a real one."""
        if isinstance(sample, bool | None):
            return True
        return not (
            is_open(str(sample))
            or self.redactor.shows_in(sample)
            or (not written and is_sensitive_name(name))
        )


def _is_leaf(schema: Schema) -> bool:
    """Only such a node may stand in two places of a plan, which counts the references that it opens."""
    return "$ref" not in schema and keywords.STRUCTURE.keys().isdisjoint(schema)


def _name(keys: Keys, parent: str) -> str:
    return str(keys[1]) if keys[0] == "properties" else parent


def _restates(text: str, name: str) -> bool:
    """`The user id.` says nothing of `user_id`."""
    if len(text) > len(name) + 24 or not text.isascii():
        return False
    return _FILLER.union(split_words(name)).issuperset(split_words(text))


def _written(schema: Schema, draft: Schema) -> frozenset[str]:
    def shown(source: Schema) -> Schema:
        prose = source.get("description")
        return keywords.limits(source) | {
            "description": without_questions(prose) if isinstance(prose, str) else None,
            "x-enum-descriptions": meanings(source) or None,
            "x-unit": unit(source),
            "examples": source.get("examples"),
            "required": source.get("required"),
        }

    before = shown(draft)
    return frozenset(key for key, value in shown(schema).items() if value not in (None, "", before.get(key)))
