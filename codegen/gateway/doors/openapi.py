"""The gateway's own OpenAPI document, from the same records that check its requests."""

import re
from collections.abc import Iterable
from inspect import getdoc
from typing import Any

import msgspec

from codegen import __version__
from codegen.common.data import JsonObject, Schema
from codegen.gateway.doors.endpoint import Endpoint
from codegen.gateway.envelope import Envelope


def document(endpoints: Iterable[Endpoint]) -> JsonObject:
    components: JsonObject = {}

    def schema_of(kind: Any) -> Schema:
        (schema,), named = msgspec.json.schema_components([kind], ref_template="#/components/schemas/{name}")
        components.update(named)
        return schema

    def content(schema: Schema) -> JsonObject:
        return {"content": {"application/json": {"schema": schema}}}

    envelope = schema_of(Envelope)
    paths: dict[str, JsonObject] = {}
    for endpoint in endpoints:
        if not endpoint.documented:
            continue
        answer = {"allOf": [envelope, {"properties": {"data": schema_of(endpoint.data)}}]}
        operation: JsonObject = {
            "operationId": endpoint.handle.__name__,
            "description": getdoc(endpoint.handle),
            "parameters": _parameters(endpoint),
            "responses": {
                "200": {"description": "Success.", **content(answer)},
                "default": {
                    "description": "A refusal or a failure, with an agent_hint.",
                    **content(envelope),
                },
            },
        }
        paths.setdefault(endpoint.path, {})[endpoint.method.lower()] = operation
        if endpoint.data is bytes:
            operation["responses"]["200"] = {"description": "The file.", "content": {"*/*": {}}}
        if endpoint.body:
            operation["requestBody"] = {"required": True, **content(schema_of(endpoint.body))}
    return {
        "openapi": "3.1.0",
        "info": {"title": "manifestgen gateway", "version": __version__},
        "paths": paths,
        "security": [{"bearer": []}],
        "components": {
            "schemas": components,
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
        },
    }


def _parameters(endpoint: Endpoint) -> list[JsonObject]:
    text = {"type": "string"}
    in_path = [
        {"name": name, "in": "path", "required": True, "schema": text}
        for name in re.findall(r"{(\w+)}", endpoint.path)
    ]
    in_query = [
        {
            "name": field.name,
            "in": "query",
            "required": field.required,
            "schema": msgspec.json.schema(field.type),
        }
        for field in (msgspec.structs.fields(endpoint.query) if endpoint.query else ())
    ]
    in_header = [
        {"name": name, "in": "header", "description": about, "schema": text}
        for name, about in endpoint.headers.items()
    ]
    return [*in_path, *in_query, *in_header]
