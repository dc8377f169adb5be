"""All that a request can carry, as one flat list: the operation's parameters and its body's fields."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from codegen.common.data import JsonObject, Schema
from codegen.spec.model import Body, Parameter, Spec

_DEFAULT_STYLES = {"path": "simple", "header": "simple"}
_OTHER_FIELDS = ("patternProperties", "additionalProperties")
_NULL = {"type": "null"}
# A body with one of these is more than the sum of its fields, and so stays whole.
_BEYOND_FIELDS = frozenset({"allOf", "enum", "const"})
_CONDITIONS = ("if", "then", "else", "not", "dependentRequired", "dependentSchemas")
_VALUE_TESTS = frozenset({"const", "enum", "type", "minimum", "maximum", "minLength", "maxLength", "pattern"})


class Input(Struct, frozen=True):
    address: str
    """`query.limit`, or `body` for a whole body."""
    place: str
    name: str | None
    required: bool
    schema: Schema
    wire: JsonObject
    """Its entry in `http.arguments`."""
    is_rest: bool = False
    """It holds the body's fields that have no parameter of their own."""


class BodyInputs(Struct, frozen=True):
    inputs: list[Input]
    choices: list[list[str]] = []
    """Sets of addresses, one of which must be given."""
    needed: list[str] = []
    """Addresses that a body, itself optional, can't do without."""
    xml: JsonObject | None = None
    """How the root element of an XML body is written."""
    conditions: Schema = {}
    """Rules between the fields, by their names on the wire."""


def parameter_input(parameter: Parameter) -> Input:
    place, name = parameter.location, parameter.name
    wire = _wire(place, name, parameter.style, parameter.explode, parameter.content_type, parameter.schema)
    if parameter.allow_reserved:
        wire["allow_reserved"] = True
    if parameter.item_styles:
        wire["item_styles"] = list(parameter.item_styles)
    return Input(f"{place}.{name}", place, name, parameter.required, parameter.schema, wire)


def body_inputs(spec: Spec, body: Body) -> BodyInputs:
    schema = plain_schema(spec, body.schema)
    fields: dict[str, Any] = schema.get("properties") or {}
    extra = schema.get("additionalProperties")
    choices, conditions = _choices(schema, fields), _conditions(schema, fields)
    kinds = schema.get("type", "object")
    is_object = kinds == "object" or (isinstance(kinds, list) and set(kinds) <= {"object", "null"})
    if (
        not is_object
        or choices is None
        or conditions is None
        or not _BEYOND_FIELDS.isdisjoint(schema)
        or not (fields or extra is False)
    ):
        whole = body.schema | {"description": body.description} if body.description else body.schema
        return BodyInputs([Input("body", "body", None, body.required, whole, {"in": "body"})])

    required = schema.get("required", ())
    sample = next((each for each in schema.get("examples", ()) if isinstance(each, dict)), {})
    inputs = []
    undeclared: dict[str, Any] = {name: {} for name in required if name not in fields}
    for name, field in (fields | undeclared).items():
        if field is False:
            continue
        field = {} if field is True else field
        if field.get("readOnly") or ("$ref" in field and spec.resolve(field).get("readOnly")):
            continue
        if name in sample and "examples" not in field:
            field = field | {"examples": [sample[name]]}
        wire: JsonObject = {"in": "body", "name": name}
        if encoding := body.encoding.get(name):
            wire = _wire("body", name, encoding.style, encoding.explode, encoding.content_type, field)
            if (
                "style" not in wire
                and not encoding.content_type
                and spec.resolve(field).get("type") == "object"
            ):
                wire["explode"] = encoding.explode  # with nothing said, an object would be sent as JSON
            if encoding.item_styles:
                wire["item_styles"] = list(encoding.item_styles)
        inputs.append(Input(f"body.{name}", "body", name, body.required and name in required, field, wire))
    needed = [] if body.required else [each.address for each in inputs if each.name in required]
    if extra not in (None, False) or "patternProperties" in schema:
        rest = {"type": "object"} | {key: schema[key] for key in _OTHER_FIELDS if key in schema}
        inputs.append(Input("body", "body", None, False, rest, {"in": "body"}, is_rest=bool(inputs)))
    xml = None
    if body.content_type.partition(";")[0].endswith("xml"):
        xml = ({"name": body.schema["$ref"]} if "$ref" in body.schema else {}) | schema.get("xml", {})
    if not body.required:  # rules would bind a call that sends no body
        return BodyInputs(inputs, [], needed, xml)
    return BodyInputs(inputs, choices, needed, xml, conditions)


def plain_schema(spec: Spec, schema: Schema) -> Schema:
    """The schema behind references, `or null` and unions of one."""
    for _ in range(8):  # a union may hold only itself
        schema = spec.resolve(schema)
        union = schema.get("anyOf") or schema.get("oneOf")
        members = [member for member in union if member != _NULL] if union else []
        if len(members) != 1 or "properties" in schema or not isinstance(members[0], dict):
            break
        schema = members[0] | {key: value for key, value in schema.items() if key not in ("anyOf", "oneOf")}
    return spec.resolve(schema)


def _choices(schema: Schema, fields: JsonObject) -> list[list[str]] | None:
    """A union that only says which fields to give. None for any other union."""
    if "anyOf" in schema and "oneOf" in schema:
        return None
    choices = []
    for member in schema.get("anyOf") or schema.get("oneOf") or ():
        if not isinstance(member, dict) or member.keys() - {"type", "description", "title"} != {"required"}:
            return None
        if not fields.keys() >= set(member["required"]):
            return None
        choices.append([f"body.{name}" for name in member["required"]])
    return choices


def _conditions(schema: Schema, fields: JsonObject) -> Schema | None:
    """None if they can't be said of the fields one by one."""
    try:
        rules = {key: schema[key] for key in _CONDITIONS if key in schema}
        return rules and dict(renamed(rules, {name: name for name in fields}))
    except KeyError:
        return None


def renamed(rule: Any, names: Mapping[str, str]) -> Any:
    """A rule that ties a body's fields to each other, restated for the parameters that they become.

    Raises KeyError if it speaks of an unknown field, or says more than which fields go together.
    """
    if not isinstance(rule, dict):
        return rule
    result: Schema = {}
    for key, value in rule.items():
        if key == "required":
            result[key] = [names[field] for field in value]
        elif key == "dependentRequired":
            result[key] = {names[field]: [names[each] for each in needs] for field, needs in value.items()}
        elif key == "dependentSchemas":
            result[key] = {names[field]: renamed(each, names) for field, each in value.items()}
        elif key == "properties" and all(map(_tests_a_value, value.values())):
            result[key] = {names[field]: each for field, each in value.items()}
        elif key in _CONDITIONS:
            result[key] = renamed(value, names)
        elif key not in ("type", "title", "description"):
            raise KeyError(key)
    return result


def _tests_a_value(schema: Any) -> bool:
    return isinstance(schema, bool) or schema.keys() <= _VALUE_TESTS


def _wire(
    place: str, name: str, style: str, explode: bool, content_type: str | None, schema: Schema
) -> JsonObject:
    wire: JsonObject = {"in": place, "name": name}
    if style != _DEFAULT_STYLES.get(place, "form"):
        wire["style"] = style
    is_single = schema.get("type") in ("string", "integer", "number", "boolean")
    if explode != (style in ("form", "cookie")) and not is_single:
        wire["explode"] = explode
    if content_type:
        wire["content_type"] = content_type
    return wire
