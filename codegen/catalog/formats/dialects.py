"""Schemas for providers that know only part of JSON Schema."""

import re
from collections.abc import Container
from urllib.parse import quote

import msgspec

from codegen.catalog.prose import joined, literal
from codegen.catalog.schemas.keywords import LIMITS, relaxed
from codegen.common.data import Schema, types_of
from codegen.schema.walk import SchemaSet, children, map_children, references, walk

_UNICODE_CLASS = re.compile(r"\\[pP][{A-Z]")
_UNICODE_CLASS_OR_LOOKAROUND = re.compile(r"\\[pP][{A-Z]|\(\?<?[=!]")
_NOVA_ROOT = ("type", "properties", "required")
_GEMINI = frozenset(
    {
        *("$defs", "$ref", "type", "format", "description", "enum", "items", "prefixItems", "minItems"),
        *("maxItems", "minimum", "maximum", "anyOf", "properties", "additionalProperties", "required"),
    }
)
_STRICT_KEYWORDS = frozenset(
    {
        *("type", "description", "properties", "required", "additionalProperties", "items", "anyOf", "enum"),
        *("const", "$ref", "$defs", "pattern", "format", "minItems", "maxItems", "multipleOf"),
        *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    }
)
_STRICT_FORMATS = frozenset(
    {"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}
)
_JSON_TYPES = {str: "string", bool: "boolean", int: "number", float: "number", type(None): "null"}
_STRICT_LIMITS = {"properties": 5000, "levels": 10, "enum values": 1000, "characters": 120_000}
_LONG_ENUM_VALUES, _LONG_ENUM_CHARACTERS = 250, 15_000


def with_notes(schema: Schema, known: Container[str]) -> Schema:
    """Without the keywords that are not `known`. Those that limit a value are told in the description."""
    told = [
        f"{key}: {literal(value)}"
        for key, value in schema.items()
        if key not in known and (key in LIMITS or key == "examples")
    ]
    kept = {key: value for key, value in schema.items() if key in known}
    return kept | {"description": joined(schema.get("description", ""), ", ".join(told))} if told else kept


def openai_schema(schema: Schema, *, strict: bool) -> Schema:
    """One pattern that OpenAI can't compile fails the whole request, so such a pattern is told in words."""
    refused = _UNICODE_CLASS_OR_LOOKAROUND if strict else _UNICODE_CLASS

    def convert(node: Schema) -> Schema:
        if refused.search(str(node.get("pattern", ""))):
            node = with_notes(node, node.keys() - {"pattern"})
        if any(map(refused.search, node.get("patternProperties", ()))):
            node = with_notes(node, node.keys() - {"patternProperties", "additionalProperties"})
        if not (changed := {keys[0] for keys, part in children(node) if has_refused(part)}):
            return node
        return map_children(relaxed(node, changed), convert)

    def has_refused(node: Schema) -> bool:
        return bool(refused.search(msgspec.json.encode(node).decode()))

    return convert(schema) if has_refused(schema) else schema


def bedrock_schema(schema: Schema) -> tuple[Schema, str]:
    """Amazon Nova takes only three keywords at the root. Returns the schema, and the root's notes in words.

    Shared schemas move under the first parameter, where references can still reach them.
    """
    root = {key: schema[key] for key in _NOVA_ROOT if key in schema}
    holder = first_parameter(schema)
    if "$defs" in schema and holder is not None:
        step = quote(holder.replace("~", "~0").replace("/", "~1"), safe="")

        def repoint(node: Schema) -> Schema:
            moved = {"$ref": f"#/properties/{step}{node['$ref'][1:]}"} if "$ref" in node else {}
            return map_children(node, repoint) | moved

        holding = schema["properties"][holder] | {"$defs": schema["$defs"]}
        root = repoint(root | {"properties": schema["properties"] | {holder: holding}})
    needs = {key: schema[key] for key in ("dependentRequired",) if key in schema}
    return root, joined(schema.get("description", ""), literal(needs) if needs else "")


def first_parameter(schema: Schema) -> str | None:
    return next((name for name, each in schema["properties"].items() if isinstance(each, dict)), None)


def gemini_schema(schema: Schema) -> Schema:
    """Gemini takes no words beside a `$ref`, and a cycle only through an optional property."""
    shared = SchemaSet(schema.get("$defs", {}))
    recursive = {name for name, each in shared.by_name.items() if name in shared.reach(each)}

    def convert(node: Schema, in_cycle: bool) -> Schema:
        node = dict(node)
        if "const" in node:
            node["enum"] = [node.pop("const")]
        if "oneOf" in node:
            node.setdefault("anyOf", node.pop("oneOf"))
        if "patternProperties" in node:
            node.pop("additionalProperties", None)
        if len(members := node.get("allOf", ())) == 1:
            node.setdefault("anyOf", members)
        if in_cycle and "required" in node:
            looping = {
                name
                for name, each in node.get("properties", {}).items()
                if isinstance(each, dict) and recursive.intersection(references(each))
            }
            node["required"] = [name for name in node["required"] if name not in looping]
        converted = map_children(with_notes(node, _GEMINI), lambda child: convert(child, in_cycle))
        if "$ref" in converted and len(converted) > 1:
            converted["anyOf"] = [{"$ref": converted.pop("$ref")}]
        return converted

    root = convert({key: value for key, value in schema.items() if key != "$defs"}, False)
    definitions = {name: convert(each, name in recursive) for name, each in shared.by_name.items()}
    return root | {"$defs": definitions} if definitions else root


class NotStrict(Exception):
    """Why strict mode would refuse this schema, or would refuse calls that the tool accepts."""


def strict_schema(schema: Schema) -> Schema:
    """For OpenAI's strict mode, which has no optional properties: a null stands for "not given"."""
    shared = SchemaSet(schema.get("$defs", {}))

    def convert(node: Schema) -> Schema:
        _check_shape(node, node is schema)
        if "oneOf" in node:
            node = {("anyOf" if key == "oneOf" else key): value for key, value in node.items()}
        if "type" not in node and ("enum" in node or "const" in node):
            kinds = sorted({_JSON_TYPES[type(each)] for each in node.get("enum") or [node["const"]]})
            node = {"type": kinds[0] if len(kinds) == 1 else kinds} | node
        strict = map_children(
            with_notes(
                node,
                _STRICT_KEYWORDS if node.get("format") in _STRICT_FORMATS else _STRICT_KEYWORDS - {"format"},
            ),
            convert,
        )
        if "properties" in strict:
            for name in strict["properties"].keys() - set(node.get("required", ())):
                if _takes_null(node["properties"][name], shared):
                    raise NotStrict(
                        "an optional field takes null, which strict mode would send for 'not given'"
                    )
                strict["properties"][name] = _or_null(strict["properties"][name])
            strict = (
                {"type": "object"}
                | strict
                | {"required": list(strict["properties"]), "additionalProperties": False}
            )
        if "$ref" in strict and len(strict) > 1:
            strict["anyOf"] = [{"$ref": strict.pop("$ref")}]
        return strict

    strict = convert(schema)
    _check_size(strict)
    return strict


def _check_shape(node: Schema, is_root: bool) -> None:
    union = "anyOf" in node or "oneOf" in node
    properties = node.get("properties", {})
    if (
        not node.keys().isdisjoint(("allOf", "prefixItems"))
        or (union and not node.keys().isdisjoint(("properties", "$ref")))
        or ("anyOf" in node and "oneOf" in node)
    ):
        raise NotStrict("it combines schemas in a way that strict mode lacks")
    is_map = "object" in types_of(node) and not (
        properties or union or is_root or node.get("additionalProperties") is False
    )
    if (
        is_map
        or "patternProperties" in node
        or node.get("additionalProperties")
        or set(node.get("required", ())) - properties.keys()
    ):
        raise NotStrict("it takes a free-form or folded object")
    values = node.get("enum", [node["const"]] if "const" in node else [])
    typed = union or values or not node.keys().isdisjoint(("type", "$ref", "properties"))
    if (
        not typed
        or any(type(each) not in _JSON_TYPES for each in values)
        or not all(isinstance(each, dict) for each in properties.values())
    ):
        raise NotStrict("it takes a value of any type")


def _or_null(schema: Schema) -> Schema:
    if "type" in schema and schema.keys().isdisjoint(("anyOf", "const")):
        nullable = schema | {"type": list(dict.fromkeys([*types_of(schema), "null"]))}
        return nullable | ({"enum": [*schema["enum"], None]} if "enum" in schema else {})
    words = {"description": schema.pop("description")} if "description" in schema else {}
    return words | {
        "anyOf": [
            *(schema["anyOf"] if len(schema) == 1 and "anyOf" in schema else [schema]),
            {"type": "null"},
        ]
    }


def _check_size(schema: Schema) -> None:
    nodes = [node for _, node in walk(schema)]
    names = [name for node in nodes for name in node.get("properties", ())]
    enums = [node["enum"] for node in nodes if "enum" in node]
    texts = [
        *names,
        *schema.get("$defs", ()),
        *(value for each in enums for value in each),
        *(node.get("const", "") for node in nodes),
    ]
    counts = {
        "properties": len(names),
        "levels": _levels(schema),
        "enum values": sum(map(len, enums)),
        "characters": sum(len(str(each)) for each in texts),
    }
    for what, count in counts.items():
        if count > _STRICT_LIMITS[what]:
            raise NotStrict(f"it has more than {_STRICT_LIMITS[what]:,} {what}")
    if any(
        len(each) > _LONG_ENUM_VALUES and sum(len(str(v)) for v in each) > _LONG_ENUM_CHARACTERS
        for each in enums
    ):
        raise NotStrict("it has too long an enum")


def _levels(schema: Schema) -> int:
    own = "properties" in schema or "items" in schema
    return own + max((_levels(child) for _, child in children(schema)), default=0)


def _takes_null(schema: Schema, shared: SchemaSet) -> bool:
    waiting = [schema]
    for each in waiting:  # grows as it goes
        node = shared.resolve(each)
        branches = [child for keys, child in children(node) if keys[0] in ("anyOf", "oneOf")]
        waiting += [branch for branch in branches if branch not in waiting]
        if "null" in types_of(node) or ("type" not in node and None in node.get("enum", ())):
            return None in node.get("enum", [None])
    return False
