"""Examples that their own schema rejects. A model copies an example, and the gateway would refuse it."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import jsonschema_rs

from codegen.common.data import Schema
from codegen.common.errors import InputError
from codegen.manifest.schemas import SchemaSet, map_children
from codegen.review.rules.rule import Problem, Review
from codegen.review.sheet import field_path, properties_of

_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}
_JUDGED_QUICKLY = frozenset(
    {
        *("type", "enum", "format", "title", "description", "default", "examples", "example"),
        *("deprecated", "readOnly", "writeOnly", "x-enum-descriptions", "x-unit"),
    }
)


def check_examples(review: Review) -> Iterator[Problem]:
    verdicts: dict[str, str] = {}
    for sheet in review.sheets:
        shared = review.registry.schema_files[sheet.system]
        for keys, node in sheet.nodes:
            for key in ("examples", "example"):
                if key not in node:
                    continue
                values = [node[key]] if key == "example" else node[key]
                for value in values if isinstance(values, list) else ():
                    if _plainly_fits(value, node) or not (tools := review.viewers(sheet, keys)):
                        continue
                    case = f"{sheet.system} {value!r} {node!r}"
                    if case not in verdicts:
                        verdicts[case] = rejection(value, node, shared)
                    if verdicts[case]:
                        name = ".".join(field_path(keys)) or "its schema"
                        example = json.dumps(value, ensure_ascii=False)
                        message = f"the example {example:.80} does not fit {name}: {verdicts[case]}."
                        cure = " Correct or remove the example."
                        place = (*keys, key)
                        yield Problem(sheet.document, place, message + cure, tools, sheet.is_drafted(place))


def _plainly_fits(value: Any, schema: Schema) -> bool:
    """Settles most examples, so that few need a validator built."""
    kind, wanted = _TYPES.get(type(value)), schema.get("type")
    if kind is None or not _JUDGED_QUICKLY.issuperset(schema):
        return False
    if not (kind == wanted or (isinstance(wanted, list) and kind in wanted)):
        return False
    return "enum" not in schema or (
        kind == "string" and isinstance(schema["enum"], list) and value in schema["enum"]
    )


def rejection(value: Any, schema: Schema, shared: Mapping[str, Schema]) -> str:
    """Why the schema refuses the value; empty if it doesn't."""
    trimmed = _Trimmed(shared, set(_keys_in(value)))
    try:
        validator = jsonschema_rs.Draft202012Validator(SchemaSet(trimmed).bundle(trimmed.trim(schema)))
        error = next(validator.iter_errors(value), None)
    except (ValueError, InputError):  # other rules report a broken schema
        return ""
    return error.message[:160] if error else ""


def _keys_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
    for member in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _keys_in(member)


class _Trimmed(Mapping[str, Schema]):
    """Shared schemas with only the fields that one example has, so that it never pulls in a whole cycle."""

    def __init__(self, schemas: Mapping[str, Schema], names: set[str]) -> None:
        self._schemas, self._names = schemas, names

    def trim(self, schema: Schema) -> Schema:
        # These three can name an address, and checking an example fetches nothing.
        kept = {key: value for key, value in schema.items() if key not in ("$schema", "$id", "$dynamicRef")}
        if properties := properties_of(schema):
            kept["properties"] = {name: each for name, each in properties.items() if name in self._names}
        return map_children(kept, self.trim)

    def __getitem__(self, name: str) -> Schema:
        return self.trim(self._schemas[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._schemas)

    def __len__(self) -> int:
        return len(self._schemas)
