"""Drafting a small spec into a real workspace."""

import json

from codegen.api.manifests import manifests
from tests.support import openapi, paths_of, read_yaml

OK = {"200": {"description": "OK"}}


def operation(operation_id=None, *parameters, body=None, returns=None, **rest):
    made = {"responses": OK, "parameters": list(parameters), **rest}
    if operation_id:
        made["operationId"] = operation_id
    if body is not None:
        made["requestBody"] = {"required": True, "content": {"application/json": {"schema": body}}}
    if returns is not None:
        made["responses"] = {
            "200": {"description": "OK", "content": {"application/json": {"schema": returns}}}
        }
    return made


def parameter(name, place="query", required=False, **schema):
    return {
        "name": name,
        "in": place,
        "required": required or place == "path",
        "schema": {"type": "string"} | schema,
    }


def record(required=(), **fields):
    kinds = {name: {"type": kind} if isinstance(kind, str) else kind for name, kind in fields.items()}
    return {"type": "object", "required": list(required), "properties": kinds}


def draft(folder, operations, system="shop", **rest):
    """`operations` and the result are keyed like `GET /orders`."""
    spec = folder / f"{system}.json"
    spec.write_text(json.dumps(openapi(paths_of(operations), **rest)), encoding="utf-8")
    manifests(spec, out=folder / "out", system=system)
    return drafted(folder, system)


def drafted(folder, system="shop"):
    found = map(read_yaml, (folder / "out" / "manifests" / system).glob("*.yaml"))
    return {f"{each['http']['method']} {each['http']['path']}": each for each in found}


def draft_one(folder, key, each, **rest):
    return draft(folder, {key: each}, **rest)[key]


def system_file(folder, system="shop"):
    return folder / "out" / "systems" / f"{system}.yaml"
