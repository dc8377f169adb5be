"""Request bodies and responses of every version."""

from collections.abc import Callable
from typing import Any

from codegen.common import media
from codegen.common.data import Schema, as_map, types_of
from codegen.spec.model import Body, Encoding, Parameter, Response
from codegen.spec.parameters import style_of
from codegen.spec.references import References
from codegen.spec.schemas import SchemaReader
from codegen.spec.source import Place, is_true, text_of

_NULL = {"type": "null"}
_FILE = {"type": "string", "format": "binary"}


class PayloadReader:
    def __init__(self, references: References, schemas: SchemaReader) -> None:
        self._references, self._schemas, self._diagnostics = references, schemas, references.diagnostics

    def body(self, raw: Any, place: Place, shared: bool) -> Body | None:
        content = as_map(raw).get("content")
        if type(raw) is not dict or (
            type(content) is not dict and (content or "schema" in raw or "type" in raw)
        ):
            self._diagnostics.malformed("RequestBody", raw, place, "content")
            return None
        chosen = self._choose(raw, place, shared, self._schemas.read_body)
        if chosen is None:
            return None
        content_type, entry, schema = chosen
        if media.is_binary(content_type) and (not schema or schema.get("type") == "string"):
            schema = (schema or {}) | _FILE
        elif not schema:
            schema = {"type": "string"} if media.essence(content_type).startswith("text/") else {}
        content_type = media.concrete(content_type, binary=schema.get("format") == "binary")
        encoding = {
            name: Encoding(*style_of(each, "query"), text_of(each.get("contentType")) or None)
            for name, each in as_map(entry.get("encoding")).items()
            if type(each) is dict
        }
        if content_type == media.JSON and _holds_only_files(schema):  # springdoc's default for an upload
            content_type = media.MULTIPART
        if content_type.startswith("multipart/") and "properties" in schema:
            fields = schema["properties"].items()
            schema = schema | {
                "properties": {name: _as_part(each, encoding.get(name)) for name, each in fields}
            }
        return Body(
            content_type, is_true(raw.get("required")), schema, text_of(raw.get("description")), encoding
        )

    def response(self, raw: Any, place: Place, shared: bool) -> Response:
        """The status is left empty, since operations may share one response under different statuses."""
        if type(raw) is not dict:
            if type(raw) is not str:
                self._diagnostics.malformed("Response", raw, place)
            return Response("", text_of(raw), None, None)
        content_type = schema = None
        if type(raw.get("content") or {}) is not dict:
            self._diagnostics.malformed("Response", raw, place, "content")
        elif chosen := self._choose(raw, place, shared, self._schemas.read):
            schema = chosen[2]
            content_type = media.concrete(chosen[0], binary=as_map(schema).get("format") == "binary")
        elif raw.get("schema") is not None:
            schema = self._schemas.read(raw["schema"], (*place, "schema"), shared=shared)
        return Response("", text_of(raw.get("description")), content_type, schema)

    def _choose(
        self, raw: dict[Any, Any], place: Place, shared: bool, read: Callable[..., Schema]
    ) -> tuple[str, dict[Any, Any], Schema | None] | None:
        content, place = self._references.follow(raw.get("content"), (*place, "content"))
        content = as_map(content)
        content_type = media.best([key for key in content if content[key]]) or media.best(content)
        if content_type is None:
            return None
        entry, place = content[content_type], (*place, content_type)
        if content_type == "schema":  # the media type was left out
            return media.JSON, {}, read(entry, place, shared=shared)
        entry, at = self._references.follow(entry, place)
        entry, shared, schema = as_map(entry), shared or at is not place, None
        if entry.get("schema") is not None:
            schema = read(entry["schema"], (*at, "schema"), shared=shared)
        elif "itemSchema" in entry:
            items = self._schemas.read(entry["itemSchema"], (*at, "itemSchema"), shared=shared)
            schema = {"type": "array", "items": items}
        elif "type" in entry or "properties" in entry:  # the `schema` key was left out
            schema = read(entry, at, shared=shared)
        return content_type, entry, schema


def _is_file(schema: Any) -> bool:
    """Whether a field is a file or a list of files, which may also be null."""
    branches = [each for each in as_map(schema).get("anyOf", ()) if each != _NULL]
    inner = branches[0] if len(branches) == 1 else as_map(schema).get("items")
    return _is_file(inner) if inner else as_map(schema).get("format") == "binary"


def _holds_only_files(schema: Schema) -> bool:
    return "properties" in schema and all(map(_is_file, schema["properties"].values()))


def _as_part(schema: Any, encoding: Encoding | None) -> Any:
    """OpenAPI 3.1 marks a file by its media type alone."""
    if type(schema) is not dict:
        return schema
    types = [each for each in types_of(schema) if each != "null"]
    if types == ["array"]:
        return schema | {"items": _as_part(schema.get("items", {}), encoding)}
    if len(branches := schema.get("anyOf", ())) == 2 and _NULL in branches:
        return schema | {"anyOf": [each if each == _NULL else _as_part(each, encoding) for each in branches]}
    kind = schema.get("contentMediaType") or (encoding and encoding.content_type)
    is_text = types in ([], ["string"]) and schema.keys().isdisjoint(("$ref", "anyOf", "oneOf"))
    raw_bytes = kind and media.is_binary(kind) and "contentEncoding" not in schema and "format" not in schema
    is_file = is_text and (raw_bytes or schema.get("format") == "file")
    return schema | _FILE | {"type": schema.get("type", "string")} if is_file else schema


def swagger_body(parameter: Parameter, consumes: list[Any]) -> Body:
    binary = parameter.schema.get("format") == "binary"
    content_type = media.concrete(media.best(consumes) or "*/*", binary=binary)
    if binary and content_type.startswith("multipart/"):  # Springfox declares an uploaded file as the body
        return form_body([parameter], consumes)
    schema = dict(parameter.schema)
    description = schema.pop("description", "") if "$ref" in schema else schema.get("description", "")
    return Body(content_type, parameter.required, schema, description)


def form_body(fields: list[Parameter], consumes: list[Any]) -> Body:
    offered = {media.essence(text_of(each)) for each in consumes}
    has_file = any(_is_file(each.schema) for each in fields)
    multipart = has_file or (media.MULTIPART in offered and media.FORM not in offered)
    required = [each.name for each in fields if each.required]
    schema: Schema = {"type": "object", "properties": {each.name: each.schema for each in fields}}
    encodings = {each.name: Encoding(each.style, each.explode, None, each.item_styles) for each in fields}
    return Body(
        media.MULTIPART if multipart else media.FORM,
        bool(required),
        schema | {"required": required} if required else schema,
        encoding={name: each for name, each in encodings.items() if each != Encoding()},
    )


def main_status(responses: dict[str, Any]) -> str | None:
    """The first 2xx or 3xx status, preferring one with content. `default` counts only where there is no other."""
    if len(responses) == 1 or "200" not in responses or not _has_content(responses["200"]):
        for first in "23":
            if keys := [key for key in responses if key.startswith(first)]:
                return min(keys, key=lambda key: (not _has_content(responses[key]), key))
        return "default" if "default" in responses else None
    return "200"


def _has_content(response: Any) -> bool:
    return any(map(as_map(response).get, ("content", "schema", "$ref")))


def with_status(response: Response | None, status: str, produces: list[Any]) -> Response:
    response = response or Response("", "", None, None)
    content_type = response.content_type
    if content_type is None and response.schema is not None:
        binary = response.schema.get("format") == "binary"
        content_type = media.concrete(media.best(produces) or "*/*", binary=binary)
    return Response(status, response.description, content_type, response.schema)
