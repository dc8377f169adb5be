"""Arguments as a model would write them: from a tool's unfolded input schema and nothing else."""

import math
from typing import Any

import jsonschema_rs

from benchmarks.sweep.judge import Json

_DEEPEST_OPTIONAL = 3
_DEEPEST = 12
_FORMATS = {
    "date": "2024-05-06",
    "date-time": "2024-05-06T07:08:09Z",
    "time": "07:08:09Z",
    "duration": "P1D",
    "email": "ann@example.com",
    "uri": "https://example.com/a",
    "uuid": "123e4567-e89b-42d3-a456-426614174000",
    "ipv4": "192.0.2.1",
    "ipv6": "2001:db8::1",
    "byte": "YWJj",
}


def arguments_for(schema: Json) -> Json | None:
    """All that are required, and each other one whose guess fits. None if a required guess does not."""
    fits = jsonschema_rs.Draft202012Validator(schema, validate_formats=True).is_valid
    guesses = _guess(schema, schema, 0)
    arguments = {name: guesses[name] for name in schema.get("required", ())}
    if not fits(arguments):
        return None
    for name, value in guesses.items():
        if fits(arguments | {name: value}):
            arguments[name] = value
    return arguments


def _guess(schema: Any, root: Json, depth: int) -> Any:
    if not isinstance(schema, dict) or depth > _DEEPEST:
        return "abc1"
    if "$ref" in schema:
        return _guess(root.get("$defs", {}).get(schema["$ref"].rpartition("/")[2], root), root, depth + 1)
    if given := [schema["const"]] if "const" in schema else schema.get("enum") or schema.get("examples"):
        return given[0]
    if branches := schema.get("anyOf") or schema.get("oneOf"):
        rest = {key: value for key, value in schema.items() if key not in ("anyOf", "oneOf")}
        return _guess(rest | branches[0], root, depth + 1)
    kind = schema.get("type", "object" if "properties" in schema else "string")
    match kind[0] if isinstance(kind, list) else kind:
        case "object":
            fields = schema.get("properties", {})
            names = [*schema.get("required", ()), *(fields if depth < _DEEPEST_OPTIONAL else ())]
            return {name: _guess(fields.get(name), root, depth + 1) for name in names}
        case "array":
            return [_guess(schema.get("items"), root, depth + 1)] * max(1, schema.get("minItems", 1))
        case "integer" | "number":
            return math.ceil(min(max(1, schema.get("minimum", 1)), schema.get("maximum", math.inf)))
        case "boolean":
            return True
        case "null":
            return None
    plain = "abc1".ljust(schema.get("minLength", 0), "a")[: schema.get("maxLength")]
    return _FORMATS.get(schema.get("format", ""), plain)
