"""Holding a workspace against its raw spec and the providers' rules, with none of manifestgen's code."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import unquote

import jsonschema_rs
import yaml
import yaml_rs

from benchmarks.sweep.outcome import Outcome

Json = dict[str, Any]

_METHODS = "get put post delete options head patch trace query".split()
_NAME = re.compile(r"[a-zA-Z_][a-zA-Z0-9_-]{0,63}")
_KEY = re.compile(r"[a-zA-Z_][a-zA-Z0-9_]{0,63}")
_LONGEST_DESCRIPTION = 1024
_REREAD = 10
_MOST_TOOLS = {"openai": 128, "gemini": 512}
_TOOLS_OF = {
    "mcp": lambda file: file["tools"],
    "openai": lambda file: [each["function"] for each in file["tools"]],
    "openai-responses": lambda file: file["tools"],
    "anthropic": lambda file: file["tools"],
    "gemini": lambda file: file["tools"][0]["functionDeclarations"],
    "bedrock": lambda file: [each["toolSpec"] for each in file["toolConfig"]["tools"]],
}


def operations(spec: Json) -> dict[tuple[str, str], Json]:
    """By method and path."""
    found = {}
    for path, item in (*spec.get("paths", {}).items(), *spec.get("x-ms-paths", {}).items()):
        item = {} if path.startswith("x-") else _followed(spec, item)
        for method in filter(item.__contains__, _METHODS):
            found[method.upper(), path] = item[method]
    return found


def _followed(root: Json, node: Any) -> Json:
    """Nothing, if the reference leads nowhere."""
    while isinstance(node, dict) and "$ref" in node:
        start, *steps = unquote(node["$ref"]).split("/")
        node = root if start == "#" else None
        for step in steps:
            children = (
                dict(zip(map(str, range(len(node))), node, strict=True)) if type(node) is list else node
            )
            node = (children or {}).get(step.replace("~1", "/").replace("~0", "~"))
    return node if isinstance(node, dict) else {}


def read_manifests(out: Path, outcome: Outcome, random: Random) -> list[Json]:
    texts = {path.name: path.read_text(encoding="utf-8") for path in sorted(out.glob("manifests/*/*"))}
    manifests: dict[str, Any] = {
        name: yaml_rs.loads(text, parse_datetime=False) for name, text in texts.items()
    }
    for name in random.sample(list(texts), min(_REREAD, len(texts))):
        outcome.counts["manifests read again with PyYAML"] += 1
        if yaml.load(texts[name], yaml.CSafeLoader) != manifests[name]:
            outcome.note("manifest that PyYAML reads differently", name)
    outcome.counts["TODOs in manifests"] += sum(text.count("TODO") for text in texts.values())
    return list(manifests.values())


def judge_manifests(spec: Json, manifests: list[Json], outcome: Outcome) -> list[str]:
    """Returns the names of the tools that the catalog must hold."""
    by_key = {(each["http"]["method"], each["http"]["path"]): each for each in manifests}
    wanted = []
    for key, operation in operations(spec).items():
        outcome.counts["operations"] += 1
        outcome.counts["operations that are not deprecated"] += not operation.get("deprecated")
        if not (manifest := by_key.get(key)):
            outcome.note("operation without a manifest", " ".join(key))
            continue
        outcome.counts["operations with a manifest"] += 1
        for kind, details in _blemishes(operation, manifest):
            outcome.note(kind, f"{manifest['tool_id']} ({' '.join(key)}) {details}")
        if not operation.get("deprecated"):
            wanted.append(manifest["tool_id"].replace(".", "_"))
    return wanted


def _blemishes(operation: Json, manifest: Json) -> Iterator[tuple[str, str]]:
    http, tool_id = manifest["http"], manifest["tool_id"]
    source = f"{http['path']} {operation.get('operationId')}".lower()
    if (suffix := re.search(r"_(\d+)$", tool_id)) and suffix[1] not in http["path"]:
        yield "id with a numeric suffix", operation.get("operationId", "")
    if any(each not in source for each in re.findall(r"(?<=[_.])(?=[a-f]*\d)[0-9a-f]{6,}(?![^_.])", tool_id)):
        yield "id with a hash", ""
    if not re.sub("TODO.*", "", manifest["description"]["purpose"]).strip():
        yield "empty purpose", f"{operation.get('summary', '')} {operation.get('description', '')}"[:200]
    elif "TODO" in manifest["description"]["purpose"]:
        yield "purpose that is only the id and a question", ""
    if manifest["status"] == "needs_adapting":
        yield "needs_adapting", manifest["status_reason"]


def judge_catalog(out: Path, wanted: list[str], outcome: Outcome) -> None:
    listed: dict[str, dict[str, Json]] = {}
    for name, tools_of in _TOOLS_OF.items():
        if (path := out / "catalog" / f"{name}.json").exists():
            listed[name] = {each["name"]: each for each in tools_of(json.loads(path.read_bytes()))}
            if len(listed[name]) > _MOST_TOOLS.get(name, len(listed[name])):
                outcome.note("format over its provider's limit", name)
        elif len(listed.get("mcp", wanted)) <= _MOST_TOOLS.get(name, len(wanted) + 1) and wanted:
            outcome.note("format missing", name)
    for name in wanted:
        faults = {
            fault
            for tools in listed.values() or [{}]
            for fault in (_faults(tools[name]) if name in tools else ["not in the catalog"])
        }
        outcome.counts["valid, portable tools"] += not faults
        if faults:
            outcome.note("operation without a valid, portable tool", f"{name}: {'; '.join(sorted(faults))}")


def _faults(tool: Json) -> Iterator[str]:
    key = next(
        key for key in ("inputSchema", "input_schema", "parametersJsonSchema", "parameters") if key in tool
    )
    schema, description = tool[key].get("json", tool[key]), tool["description"]
    if not _NAME.fullmatch(tool["name"]):
        yield "name"
    if not description.strip() or len(description) > _LONGEST_DESCRIPTION:
        yield "length of the description"
    if schema.get("type") != "object" or schema.keys() & {"oneOf", "anyOf", "allOf"}:
        yield "root is no plain object"
    if not all(map(_KEY.fullmatch, schema.get("properties", {}))):
        yield "key"
    if not jsonschema_rs.meta.is_valid(schema):
        yield "not JSON Schema 2020-12"
        return
    for each in _subschemas(schema):
        description += str(each.get("description", ""))
        if "array" in each.get("type", ()) and "items" not in each:
            yield "array without items"
        if "$ref" in each and not _followed(schema, {"$ref": each["$ref"]}):
            yield "not self-contained"
    if "TODO" in description:
        yield "TODO"


def _subschemas(schema: Any) -> Iterator[Json]:
    if not isinstance(schema, dict):
        return
    yield schema
    for key, value in schema.items():
        if key in ("properties", "patternProperties", "$defs", "dependentSchemas"):
            children = value.values()
        elif key in ("anyOf", "oneOf", "allOf", "prefixItems"):
            children = value
        elif key in ("items", "additionalProperties", "not", "if", "then", "else", "contains"):
            children = [value]
        else:
            continue
        for child in children:
            yield from _subschemas(child)
