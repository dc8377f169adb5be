"""A spec's schemas to JSON Schema 2020-12, each visited once.

A reference only queues its target, so cycles need no care and the stack stays shallow. A nested `allOf`
that takes in a structured schema is queued too, under a name of its own: folded in place, it could grow
without end.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from codegen.common.data import Schema, as_map, types_of
from codegen.spec.composition import (
    UPPER_LIMITS,
    Members,
    are_exclusive,
    drop_empty_ranges,
    fold,
    is_composed,
)
from codegen.spec.cycles import cut_cycles
from codegen.spec.diagnostics import PartFlaws
from codegen.spec.discriminators import Children, add_discriminator_values, with_selector
from codegen.spec.keywords import (
    NESTING,
    add_xml,
    allow_null,
    fit_enum,
    is_nullable,
    misplaced_enum,
    own_keywords,
    ready_leaf,
)
from codegen.spec.names import Names
from codegen.spec.patterns import usable_pattern
from codegen.spec.references import References
from codegen.spec.source import Found, Place, is_true, refusal, sequence
from codegen.yamlio.parsed import MAX_DEPTH, TOO_DEEP

_BULKY = NESTING - {"items"}
_LONG_ENUM = 20
_FIELD_ALLOWANCE = 300_000
"""Fields that folding may yield, besides one for every ten bytes of the spec."""
_MAX_KEYS = MAX_DEPTH - 8
"""Leaves room for the levels that a manifest puts around a schema."""
_SINGLE = (
    *("additionalProperties", "unevaluatedProperties", "unevaluatedItems", "propertyNames"),
    *("contains", "not", "if", "then", "else"),
)
_RARE = frozenset({*_SINGLE, "patternProperties", "dependentSchemas", "prefixItems"})
_STRUCTURED = NESTING | {"allOf"}
_SETTLED = NESTING | {"$ref", "enum"}


class SchemaReader:
    def __init__(self, references: References, *, xml: bool) -> None:
        self._references, self._diagnostics = references, references.diagnostics
        self._keeps_xml = xml
        self._fields = 0
        self._members, self._children = Members(references), Children(references.sources)
        self._names = Names(references.root)
        self._named: dict[Any, tuple[str, PartFlaws]] = {}
        self._queue: list[tuple[str, PartFlaws, Sequence[Found]]] = []

    def read(self, raw: Any, place: Place, *, shared: bool = False) -> Schema:
        """An operation's schema. A `shared` one is in a part that other operations may use."""
        if shared and type(raw) is dict and _is_bulky(raw):
            return self._refer([(raw, place)])
        if type(raw) is dict and is_composed(raw) and id(raw) not in place[0].aliased:
            return self._composed([(raw, place)], nested=shared)
        return as_map(self._inner(raw, place))

    def read_body(self, raw: Any, place: Place, *, shared: bool = False) -> Schema:
        """A body with a discriminator gets its children's fields too, so that they can be sent."""
        if not (children := self._children.child_fields(raw, place)):
            return self.read(raw, place, shared=shared)
        schema = self._build(self._members.deep([(raw, place)]))
        if self._keeps_xml and "$ref" in (named := self.read(raw, place)):
            schema["xml"] = {"name": named["$ref"]} | schema.get("xml", {})
        if children.fields is None:
            return schema | {"additionalProperties": True}
        added = {name: self._child_field(children.key, uses) for name, uses in children.fields.items()}
        return {"type": "object"} | schema | {"properties": schema.get("properties", {}) | added}

    def _child_field(self, key: str, uses: Sequence[tuple[str, Found]]) -> Schema:
        """A field that only some children have. Its description ends with them, as in `(kind: card, bank)`."""
        kinds: dict[str, Schema] = {}
        for _, field in uses:
            schema = self.read(*field, shared=True)
            kinds.setdefault(repr(schema | {"description": ""}), schema)
        first, *others = kinds.values()
        schema = {"anyOf": [first, *others]} if others else first
        values = ", ".join(value for value, _ in uses)
        return schema | {"description": f"{schema.get('description', '')} ({key}: {values})".lstrip()}

    def types(self, raw: Any, place: Place) -> Sequence[str]:
        """The types that a schema names, through references and `allOf`."""
        typed = [(each["type"], at) for each, at in self._members.deep([(raw, place)]) if "type" in each]
        return types_of(own_keywords({"type": typed[-1][0]}, typed[-1][1])) if typed else ()

    def finish(self) -> dict[str, Schema]:
        """The named schemas that all the reading so far has reached."""
        schemas: dict[str, Schema] = {}
        for name, flaws, parts in self._queue:  # grows as it goes
            schemas[name] = self._diagnostics.within(flaws, parts[-1][1], partial(self._whole, parts), {})
        cut_cycles(schemas)
        return schemas

    def _refer(self, parts: Sequence[Found]) -> Schema:
        key = id(parts[0][0]) if len(parts) == 1 else frozenset(id(raw) for raw, _ in parts)
        if key not in self._named:
            self._named[key] = self._names.new(*parts[-1]), PartFlaws()
            self._queue.append((*self._named[key], parts))
        name, flaws = self._named[key]
        self._diagnostics.use(flaws)
        return {"$ref": name}

    def _whole(self, parts: Sequence[Found]) -> Schema:
        if len(parts) == 1 and not is_composed(parts[0][0]):
            return self._build(parts)
        return self._composed(parts, nested=False)

    def _inner(self, raw: Any, place: Place) -> Any:
        if type(raw) is not dict:
            return raw if raw is False else self._not_a_mapping(raw, place)
        if leaf := ready_leaf(raw):
            return leaf
        if len(place) > _MAX_KEYS:
            raise refusal(place, TOO_DEEP)
        if place[0].aliased and id(raw) in place[0].aliased and _is_bulky(raw):
            return self._refer([(raw, place)])
        if is_composed(raw):
            return self._composed([(raw, place)], nested=True)
        return self._build(((raw, place),))

    def _not_a_mapping(self, raw: Any, place: Place) -> Schema:
        if raw is None or raw is True or raw == []:
            return {}
        if type(raw) is str and (shorthand := own_keywords({"type": raw}, place)):
            return self._build([(shorthand, place)])
        reason = f"The schema of {str(place[-1])[:80]} is not a mapping."
        self._diagnostics.add(place, "malformed-schema", reason, "Write one, such as {type: string}.")
        return {}

    def _joined(self, parts: Sequence[Found]) -> Any:
        """One subschema from what several members say about it."""
        if len(parts) == 1 or not all(type(raw) is dict for raw, _ in parts):
            return self._inner(*next((part for part in reversed(parts) if type(part[0]) is dict), parts[-1]))
        return self._composed(parts, nested=True)

    def _composed(self, parts: Sequence[Found], *, nested: bool) -> Schema:
        if sole := self._members.sole_reference(parts):
            (target, place), notes = sole
            if type(target) is not dict:
                return as_map(self._inner(target, place))
            if self._names.is_declared(place) or is_composed(target) or _is_bulky(target) or "enum" in target:
                return self._annotated(self._refer([(target, place)]), notes, (target, place))
        members = self._members.deep(parts)
        if nested and self._members.refer_to_subschemas(parts, members):
            return self._refer(parts)
        return self._build(members)

    def _annotated(self, reference: Schema, notes: Sequence[Found], target: Found) -> Schema:
        if not notes:
            return reference
        for raw, place in notes:
            reference |= own_keywords(raw, place, list(self.types(*target)) if _has_values(raw) else None)
        reference.pop("type", None)
        if self._keeps_xml:
            add_xml(reference, notes)
        if any(is_nullable(raw) or "null" in sequence(raw.get("type")) for raw, _ in notes):
            allow_null(reference)
        return reference

    def _build(self, members: Sequence[Found]) -> Schema:
        if len(members) == 1:
            raw, place = members[0]
            schema = own_keywords(raw, place)
            if not NESTING.isdisjoint(raw):
                self._add_subschemas(schema, members)
            nullable = is_nullable(raw)
        else:
            schema = {}
            for raw, place in members:
                fold(schema, own_keywords(raw, place, schema.get("type")))
            self._add_subschemas(schema, members)
            nullable = any(is_nullable(raw) for raw, _ in members)
        kind = schema.get("type")
        if kind == "array" or type(kind) is list:
            nullable = nullable or "null" in kind
            if "array" in kind:
                _complete_array(schema, members)
        elif kind is None and "properties" in schema and "anyOf" not in schema and "oneOf" not in schema:
            schema = {"type": "object"} | schema
        if self._keeps_xml:
            add_xml(schema, members)
        if not UPPER_LIMITS.isdisjoint(schema):
            drop_empty_ranges(schema)
        if nullable:
            allow_null(schema)
        return schema

    def _add_subschemas(self, schema: Schema, members: Sequence[Found]) -> None:
        properties: dict[str, list[Found]] = {}
        borrowed: set[str] = set()
        items: list[Found] = []
        for raw, place in members:
            if "properties" in raw:
                entries, at = self._references.follow(raw["properties"], here := (*place, "properties"))
                for name, each in as_map(entries).items():
                    if type(each) is dict or not name.startswith("x-"):
                        properties.setdefault(name, []).append((each, (*at, name)))
                    # Behind a reference to a whole map of properties, a schema could hold itself.
                    if at is not here and not _STRUCTURED.isdisjoint(as_map(each)):
                        borrowed.add(name)
            if type(given := raw.get("items")) is list:
                self._add_item_list(schema, raw, place)
            elif given is not None:
                items.append((given, (*place, "items")))
            if "oneOf" in raw or "anyOf" in raw:
                self._add_unions(schema, (raw, place), members)
        if properties:
            self._add_properties(schema, properties, borrowed)
            add_discriminator_values(schema["properties"], as_map(members[-1][0].get("discriminator")))
        if items:
            schema["items"] = self._joined(items)
        for raw, place in members:
            if not _RARE.isdisjoint(raw):
                self._add_rare(schema, raw, place)
        if (
            len(members) > 1
            and schema.get("additionalProperties") is False
            and schema.keys() & {"anyOf", "oneOf"}
        ):
            del schema["additionalProperties"]  # it would shut out the fields of the branches
        self._fields += len(members) + len(schema.get("properties", ()))
        if self._fields > _FIELD_ALLOWANCE + self._references.sources.size // 10:
            raise refusal(members[-1][1], "allOf copies far more fields than the spec holds. Shorten it.")

    def _add_properties(self, schema: Schema, properties: dict[str, list[Found]], borrowed: set[str]) -> None:
        built = schema["properties"] = {}
        for name, parts in properties.items():
            raw, place = parts[-1]
            if name in borrowed:
                built[name] = self._refer([part for part in parts if type(part[0]) is dict])
            else:
                built[name] = self._inner(raw, place) if len(parts) == 1 else self._joined(parts)
            # JSON Schema 3 marked the property itself.
            marked = type(raw) is dict and "required" in raw and is_true(raw["required"])
            if marked and name not in schema.get("required", ()):
                schema["required"] = [*schema.get("required", ()), name]

    def _each(self, raw: dict[Any, Any], key: str, place: Place) -> list[Any]:
        return [self._inner(each, (*place, key, at)) for at, each in enumerate(sequence(raw[key]))]

    def _add_item_list(self, schema: Schema, raw: dict[Any, Any], place: Place) -> None:
        """An old tuple, if it says what may follow. Otherwise authors mean "each item is one of these"."""
        kinds = self._each(raw, "items", place)
        if kinds and "additionalItems" in raw:
            schema["prefixItems"] = kinds
            schema["items"] = self._inner(raw["additionalItems"], (*place, "additionalItems"))
        elif kinds:
            schema["items"] = kinds[0] if len(kinds) == 1 else {"anyOf": kinds}

    def _add_unions(self, schema: Schema, member: Found, members: Sequence[Found]) -> None:
        raw, place = member
        for key in ("anyOf", "oneOf"):
            if not raw.get(key) or (len(members) > 1 and self._members.lists_a_member(member, key, members)):
                continue
            branches = self._each(raw, key, place)
            if "discriminator" in raw:
                pairs = zip(branches, sequence(raw[key]), strict=True)
                branches = [with_selector(*pair, as_map(raw["discriminator"])) for pair in pairs]
            branches = [each for each in branches if each is not False] or [{}]
            union = "oneOf" if key == "oneOf" and are_exclusive(branches) else "anyOf"
            if "anyOf" in schema or "oneOf" in schema:
                schema.setdefault("allOf", []).append({union: branches})
            else:
                schema[union] = branches

    def _add_rare(self, schema: Schema, raw: dict[Any, Any], place: Place) -> None:
        for key in _SINGLE:
            if key == "additionalProperties" and raw.get(key) == {"type": "object"}:
                schema[key] = True  # how Java generators write `Map<String, Object>`, which takes any value
            elif type(value := raw.get(key)) in (dict, bool):
                schema[key] = value if type(value) is bool else self._inner(value, (*place, key))
        if raw.get("prefixItems"):
            schema["prefixItems"] = self._each(raw, "prefixItems", place)
        for key in ("patternProperties", "dependentSchemas"):
            for name, each in as_map(raw.get(key)).items():
                if key == "patternProperties" and usable_pattern(name) != name:
                    schema.pop("additionalProperties", None)  # it would apply to the fields meant here
                else:
                    schema.setdefault(key, {})[name] = self._inner(each, (*place, key, name))
        if schema.get("not") in ({}, True) and raw.get("not"):
            del schema["not"]  # what it excluded could not be read, and now it would exclude everything


def _has_values(raw: dict[Any, Any]) -> bool:
    return "example" in raw or "examples" in raw or "default" in raw


def _is_bulky(raw: dict[Any, Any]) -> bool:
    """Whether a schema is worth writing once, in a file of its own."""
    items = as_map(raw.get("items"))
    parts = (raw, items, *map(as_map, sequence(raw.get("allOf"))))
    return "items" in items or any(
        not _BULKY.isdisjoint(each) or len(sequence(each.get("enum"))) > _LONG_ENUM for each in parts
    )


def _complete_array(schema: Schema, members: Sequence[Found]) -> None:
    """Give an array `items`, and give those the enum that Springfox puts on the array."""
    items = schema.setdefault("items", {})
    for raw, place in members:
        if (
            "enum" in raw
            and items is not False
            and _SETTLED.isdisjoint(items)
            and misplaced_enum(raw, schema)
        ):
            fit_enum(items, raw["enum"], (*place, "enum"))
