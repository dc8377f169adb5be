"""One schema's own keywords, from any OpenAPI version to JSON Schema 2020-12. No subschemas here.

Enums, defaults and examples are made to fit JSON and the schema's own type.
"""

import math
import re
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from codegen.common.data import TYPE_OF, JsonObject, Schema, as_map, deeper_than, types_of
from codegen.schema import walk
from codegen.spec.patterns import is_date_layout, usable_pattern
from codegen.spec.source import Found, Place, is_true, sequence, spelt, text_of

NESTING = walk.NESTING - {"allOf", "$defs", "contentSchema"}
"""The keywords whose subschemas are read in place."""
_TYPES = frozenset(TYPE_OF.values())
_INVENTED_TYPES: dict[str, tuple[str, str]] = {
    name: (kind, form)
    for (kind, form), names in {
        ("integer", ""): "int short uint uint32 uint64 int8 int16 bigint biginteger",
        ("integer", "int32"): "int32",
        ("integer", "int64"): "int64 long",
        ("number", ""): "float double decimal bigdecimal numeric float32 float64",
        ("boolean", ""): "bool",
        ("string", ""): "str text char varchar",
        ("string", "date"): "date localdate",
        ("string", "uuid"): "uuid guid",
        ("string", "date-time"): "datetime date-time",
        ("string", "binary"): "file binary multipartfile",
        ("array", ""): "list set",
        ("object", ""): "map dict dictionary hash",
    }.items()
    for name in names.split()
}
_TEXTS = frozenset({"description", "title", "format", "contentMediaType", "contentEncoding"})
_MARKS = frozenset({"readOnly", "writeOnly", "deprecated", "uniqueItems"})
LOWER_COUNTS = ("minLength", "minItems", "minProperties", "minContains")
UPPER_COUNTS = ("maxLength", "maxItems", "maxProperties", "maxContains")
_COUNTS = frozenset(LOWER_COUNTS + UPPER_COUNTS)
_BOUNDS = frozenset({"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"})
_EXAMPLES = frozenset({"example", "examples", "x-example"})
_VALUES = _EXAMPLES | {"enum", "const", "default"}
_OTHER_LEGENDS = {
    "enumNames": "x-enumNames",
    "enumDescriptions": "x-enumDescriptions",
    "meta:enum": "x-enumDescriptions",
    "x-apifox": "x-enumDescriptions",
}
"""Keys for the meanings of an enum that are not spelt `x-…enum…`."""
_MAX_EXAMPLES = 3
_LEAF = _TEXTS | {"type", "example"}
_EXAMPLE_TYPES = {"string": str, "integer": int, "number": None, "boolean": bool}
UNFIT: Any = object()
"""Stands for a value that can't be kept; None is a value."""

_MAX_DEPTH = 20
_NUMBER = r"(?a)\s*[-+]?\d{1,300}(\.\d*)?([eE][-+]?\d{1,2})?\s*"
_BOOLEANS = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}


def ready_leaf(raw: dict[Any, Any]) -> Schema | None:
    """A short cut for the commonest schema: a scalar with only text and a fitting example beside its type."""
    if not _LEAF.issuperset(raw) or type(kind := raw.get("type")) is not str or kind not in _EXAMPLE_TYPES:
        return None
    schema = dict(raw)
    example = schema.pop("example", None)
    for value in schema.values():
        if not value or type(value) is not str:
            return None
    if example is not None:
        if type(example) is not _EXAMPLE_TYPES[kind] or (type(example) is int and example.bit_length() > 64):
            return None
        schema["examples"] = [example]
    return schema


def own_keywords(raw: dict[Any, Any], place: Place, inherited_type: Any = None) -> Schema:
    """`inherited_type` is the type that values must fit where `raw` names none."""
    schema: Schema = {}
    has_values = False
    for key, value in raw.items():
        if key == "type":
            if type(value) is str and value in _TYPES:
                schema["type"] = value
            else:
                _read_type(schema, value)
        elif key in _TEXTS:
            if value and type(value) is str:
                schema[key] = value
        elif key in _VALUES:
            has_values = True
        elif key == "required":
            if value and type(value) is list:
                names = value if _are_texts(value) else _spelt_names(value, (*place, key))
                schema[key] = list(dict.fromkeys(filter(None, names)))
        elif key in _MARKS:
            if is_true(value):
                schema[key] = True
        elif key in _COUNTS or key in _BOUNDS:
            _read_limit(schema, key, raw)
        elif key == "pattern":
            if is_date_layout(text_of(value)):
                schema["format"] = value
            elif pattern := usable_pattern(text_of(value)):
                schema[key] = pattern
        elif key in ("dependentRequired", "dependencies"):
            needs = {text_of(name): each for name, each in as_map(value).items() if type(each) is list}
            if needs:
                schema["dependentRequired"] = {
                    name: [*{text_of(n): 0 for n in each}] for name, each in needs.items()
                }
        elif key not in NESTING and is_kept_extension(key):
            schema |= _extension(key, value)
    if has_values:
        if inherited_type and "type" not in schema:
            schema["type"] = inherited_type
        _read_values(schema, raw, place)
    return schema


def _are_texts(values: list[Any]) -> bool:
    return set(map(type, values)) == {str}


def _spelt_names(names: list[Any], place: Place) -> list[str]:
    return [text_of(_fitted(name, ("string",), (*place, at))) for at, name in enumerate(names)]


def is_kept_extension(key: str) -> bool:
    return key in _OTHER_LEGENDS or (
        key.startswith("x-") and ("enum" in key.lower() or "unit" in key.lower() or key == "x-proposals")
    )


def _extension(key: str, value: Any) -> Schema:
    if key == "x-apifox":
        return _extension("enumDescriptions", as_map(value).get("enumDescriptions"))
    kept = plain(value)
    return {} if kept is UNFIT or kept is None else {_OTHER_LEGENDS.get(key, key): kept}


def _read_type(schema: Schema, given: Any) -> None:
    """A type that means nothing to us, such as Springfox's `ref`, constrains nothing."""
    types = []
    for each in sequence(given):
        name = "null" if each is None else text_of(each).strip().lower()
        name = name.rpartition(".")[2]  # java.lang.Integer
        kind, form = (name, "") if name in _TYPES else _INVENTED_TYPES.get(name, ("", ""))
        kind = "array" if name.endswith("[]") or name.startswith(("array[", "array<", "list<")) else kind
        if not kind:
            return
        types.append(kind)
        if form:
            schema.setdefault("format", form)
    if types:
        set_types(schema, types)


def _read_limit(schema: Schema, key: str, raw: dict[Any, Any]) -> None:
    value = _number(raw[key])
    if value is UNFIT or (key == "multipleOf" and value <= 0):
        return
    if key in _COUNTS:
        if 0 <= value < 2**63 and value == int(value):
            schema[key] = int(value)
    elif key in ("minimum", "maximum") and is_true(raw.get(exclusive := f"exclusive{key.title()}")):
        schema[exclusive] = value
    else:
        schema[key] = value


def _read_values(schema: Schema, raw: dict[Any, Any], place: Place) -> None:
    enum = raw.get("enum")
    if enum and type(enum) is list and not misplaced_enum(raw, schema):
        fit_enum(schema, enum, (*place, "enum"))
    types = types_of(schema)
    if "const" in raw and (const := _fitted(raw["const"], types, (*place, "const"))) is not UNFIT:
        schema["const"] = const
    if "default" in raw:
        default = _fitted(raw["default"], types, (*place, "default"))
        if default is not UNFIT and default in schema.get("enum", (default,)):
            schema["default"] = default
    if examples := read_examples(raw, types, place):
        schema["examples"] = examples


def misplaced_enum(raw: dict[Any, Any], schema: Schema) -> bool:
    """Whether an array lists the values of its items as if they were its own."""
    enum = raw.get("enum")
    return (
        "array" in types_of(schema)
        and type(enum) is list
        and list not in map(type, enum)
        and any("string" not in types_of(schema) and each is not None for each in enum)
    )


def read_examples(raw: dict[Any, Any], types: Any, place: Place) -> list[Any]:
    """The examples of a schema or a parameter that fit its types."""
    if _EXAMPLES.isdisjoint(raw):
        return []
    given = [(raw[key], (*place, key)) for key in ("example", "x-example") if key in raw]
    if type(more := raw.get("examples")) is list:
        given += [(each, (*place, "examples", at)) for at, each in enumerate(more[:_MAX_EXAMPLES])]
    elif type(more) is dict:
        for name, each in more.items():
            given += [
                (each[key], (*place, "examples", name, key))
                for key in ("dataValue", "value")
                if key in as_map(each)
            ][:1]
    values = [_fitted(value, types, at) for value, at in given[:_MAX_EXAMPLES] if value is not None]
    return [value for value in values if value is not UNFIT]


def add_xml(schema: Schema, members: Sequence[Found]) -> None:
    """How the last member to say so is written as XML, in the words of OpenAPI before 3.2."""
    for raw, _ in members:
        given = as_map(raw.get("xml"))
        xml: JsonObject = {
            key: text for key in ("name", "prefix", "namespace") if (text := text_of(given.get(key)))
        }
        if is_true(given.get("attribute")) or given.get("nodeType") == "attribute":
            xml["attribute"] = True
        if is_true(given.get("wrapped")) or (given.get("nodeType") == "element" and "items" in raw):
            xml["wrapped"] = True
        if xml:
            schema["xml"] = xml


def is_nullable(raw: dict[Any, Any]) -> bool:
    return ("nullable" in raw and is_true(raw["nullable"])) or (
        "x-nullable" in raw and is_true(raw["x-nullable"])
    )


def allow_null(schema: Schema) -> None:
    """Let null through every keyword that would stop it."""
    if "type" in schema:
        set_types(schema, [*types_of(schema), "null"])
    if schema.get("const") is not None:
        schema["enum"] = [schema.pop("const")]
    if "enum" in schema and None not in schema["enum"]:
        schema["enum"] = [*schema["enum"], None]
    if "$ref" in schema:
        schema["anyOf"] = [{"$ref": schema.pop("$ref")}]
    if "oneOf" in schema and "anyOf" not in schema and not all("const" in each for each in schema["oneOf"]):
        schema["anyOf"] = schema.pop("oneOf")
    for holder in (schema, *schema.get("allOf", ())):
        for key in ("anyOf", "oneOf"):
            if key in holder and not any("null" in types_of(as_map(each)) for each in holder[key]):
                holder[key] = [*holder[key], {"type": "null"}]


def set_types(schema: Schema, types: Sequence[str]) -> None:
    unique = list(dict.fromkeys(types))
    schema["type"] = unique[0] if len(unique) == 1 else unique


def plain(value: Any) -> Any:
    """The value as JSON data. Containers pass through a compiled codec instead of being walked."""
    if type(value) is str or type(value) is bool or value is None:
        return value
    if type(value) in (int, float):
        return _number(value)
    try:
        encoded = msgspec.json.encode(value)
        copy = msgspec.json.decode(encoded)
    except (TypeError, ValueError, RecursionError):
        return UNFIT
    deep = encoded.count(b"{") + encoded.count(b"[") > _MAX_DEPTH and deeper_than(_MAX_DEPTH, copy)
    return UNFIT if deep else copy


def _number(value: Any) -> Any:
    if type(value) is str and (written := re.fullmatch(_NUMBER, value)):
        value = float(value) if written[1] or written[2] else int(value)
    if type(value) is int:
        return value if value.bit_length() < 1024 else UNFIT
    return value if type(value) is float and math.isfinite(value) else UNFIT


def _fitted(value: Any, types: Sequence[str], place: Place) -> Any:
    """The value as one of the types, where there is no doubt what its writer meant."""
    kind = TYPE_OF.get(type(value))
    if not types or kind in types or (kind == "integer" and "number" in types):
        return plain(value)
    if kind in ("string", "number") and ("integer" in types or "number" in types):
        found = _number(value)
        if found is not UNFIT and ("number" in types or found == int(found)):
            return found if "number" in types else int(found)
    if "boolean" in types and kind in ("string", "integer"):
        return (
            {0: False, 1: True}.get(value, UNFIT)
            if kind == "integer"
            else _BOOLEANS.get(value.lower(), UNFIT)
        )
    if "string" in types and kind in ("integer", "number", "boolean"):
        return str(value).lower() if kind == "boolean" else spelt(value, place)
    return UNFIT


def _fitted_choice(value: Any, types: Sequence[str], place: Place) -> Any:
    """As `fitted`, and the words TRUE and NULL in a list of text keep their letter case."""
    if value is None:
        word = spelt(value, place) if "string" in types and place[0].has_capital_null else ""
        return word if word in ("NULL", "Null") else None
    if type(value) is bool and "string" in types and "boolean" not in types:
        return spelt(value, place)
    return _fitted(value, types, place)


def fit_enum(schema: Schema, given: list[Any], place: Place) -> None:
    """Set `enum`. Where it contradicts `type`, the schema widens to what either could mean."""
    types = types_of(schema)
    if (not types or "string" in types) and _are_texts(given):
        schema["enum"] = given
    else:
        values = [_fitted_choice(each, types, (*place, at)) for at, each in enumerate(given)]
        strays = [plain(each) for each, value in zip(given, values, strict=True) if value is UNFIT]
        if UNFIT in strays:
            return
        if strays and {"integer", "number"}.intersection(types):
            # Generators list the names or meanings of numeric codes here, and the API may take either.
            listed = ", ".join(str(each) for each in given if each is not None)
            schema["description"] = f"{schema.get('description', '')}\n\n{listed}".lstrip()
            set_types(schema, [*types, *(TYPE_OF[type(each)] for each in strays)])
            return
        schema["enum"] = [
            plain(each) if value is UNFIT else value for each, value in zip(given, values, strict=True)
        ]
        if strays:
            set_types(schema, [TYPE_OF[type(each)] for each in schema["enum"]])
        elif types and None in values:
            set_types(schema, [*types, "null"])
    spellings = list(map(repr, schema["enum"]))
    if len(set(spellings)) < len(spellings):
        first = {spelling: at for at, spelling in reversed(list(enumerate(spellings)))}
        narrow_enum(schema, lambda at: first[spellings[at]] == at)


def narrow_enum(schema: Schema, keep: Callable[[int], bool]) -> None:
    """Keep some of the values, and the same entries of each list of names or meanings beside them."""
    values = schema["enum"]
    not_null = [at for at, value in enumerate(values) if value is not None]
    for key, entries in schema.items():
        if key != "enum" and not is_parallel_list(key, entries):
            continue
        places = range(len(values)) if len(entries) == len(values) else not_null
        if len(entries) == len(places):
            schema[key] = [entry for at, entry in zip(places, entries, strict=True) if keep(at)]
        elif len(entries) != len(set(map(repr, values))):
            schema[key] = []  # it is out of step, and could pass for the list of the values that are left


def is_parallel_list(key: str, entries: Any) -> bool:
    """Whether this extension lists an enum's names or meanings by position, and not each with its `value`."""
    is_list = key.startswith("x-") and "enum" in key.lower() and type(entries) is list
    return is_list and not any(type(each) is dict and "value" in each for each in entries)
