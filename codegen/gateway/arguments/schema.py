"""The schema that a call's arguments are checked against, and a validator for schemas as specs write them."""

import re
from datetime import datetime

import jsonschema_rs

from codegen.common.data import Schema, as_list
from codegen.common.errors import InputError
from codegen.common.patterns import compiles
from codegen.manifest.builtin import ONLY_FIELDS, ONLY_FIELDS_SCHEMA, takes_only_fields
from codegen.manifest.tool import Tool
from codegen.schema.walk import walk

FORMATS = {
    "date": "a date, such as 2025-03-31",
    "date-time": "a date and time, such as 2025-03-31T09:30:00Z",
    "email": "an email address",
    "uuid": "a UUID",
    "byte": "encoded in base64, in which hello is aGVsbG8=",
    "ipv4": "an IPv4 address",
    "ipv6": "an IPv6 address",
}
"""The formats that are enforced. Specs use the others too loosely to refuse a call over them."""

_BASE64 = re.compile(r"(?:data:[^,]{0,200};base64,)?[A-Za-z0-9+/_\r\n-]*+={0,2}\s?")
_PATTERNS = jsonschema_rs.FancyRegexOptions(backtrack_limit=100_000)


def call_schema(tool: Tool) -> Schema:
    schema = tool.visible_parameters
    if takes_only_fields(tool.manifest):
        fields = ONLY_FIELDS_SCHEMA | {"maxItems": 100, "items": {"type": "string", "maxLength": 200}}
        schema = schema | {"properties": schema["properties"] | {ONLY_FIELDS: fields}}
    return schema


def merge_patch_fields(tool: Tool) -> list[str]:
    """The parameters in which null means "delete this field" (RFC 7396)."""
    http = tool.manifest.http
    return [name for name, each in http.arguments.items() if each.place == "body" and http.is_merge_patch]


def compile_schema(bundle: Schema) -> jsonschema_rs.Validator:
    """Changes `bundle`, leaving out the rules that would refuse every value or the spec's own."""
    for _, node in walk(bundle):
        for keyword in ("$id", "$schema"):
            node.pop(keyword, None)
        if str(node.get("contentEncoding")).lower() in ("base64", "base64url"):
            node.setdefault("format", "byte")
        if "format" in node and not _format_holds(node):
            del node["format"]
        if "pattern" in node and not compiles(str(node["pattern"])):
            del node["pattern"]
    try:
        return _validator(bundle)
    except (ValueError, jsonschema_rs.ReferencingError) as error:
        problem = str(error).partition("\n")[0]
        raise InputError(f"parameters is not a valid schema: {problem}. Run gen lint.") from None


def _validator(schema: Schema) -> jsonschema_rs.Validator:
    return jsonschema_rs.Draft202012Validator(
        schema,
        validate_formats=True,
        formats={"date-time": _is_date_time, "byte": _is_base64},
        pattern_options=_PATTERNS,
        offline=True,
    )


def _is_date_time(text: str) -> bool:
    """Looser than RFC 3339: old systems want a space for the T, and no offset."""
    try:
        datetime.fromisoformat(text.upper())
    except ValueError:
        return False
    return ":" in text


def _is_base64(text: str) -> bool:
    """In either alphabet, with or without padding and line breaks, or as a `data:` URL."""
    return _BASE64.fullmatch(text) is not None


def _format_holds(node: Schema) -> bool:
    if str(node["format"]) not in FORMATS or "pattern" in node or "enum" in node:
        return False
    samples = [*as_list(node.get("examples")), node.get("default")]
    return all(map(_validator({"format": node["format"]}).is_valid, samples))
