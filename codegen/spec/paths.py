"""Finding a spec's operations and reading their summaries."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec

from codegen.common.data import JsonObject, as_map
from codegen.spec.diagnostics import Diagnostics, PartFlaws
from codegen.spec.keywords import UNFIT, plain
from codegen.spec.model import OperationSummary
from codegen.spec.references import References
from codegen.spec.source import Found, Place, is_true, refusal, sequence, text_of

_METHODS = frozenset(
    {"get", "put", "post", "delete", "options", "head", "patch", "trace", "query", "connect"}
)
_ANY_METHOD = "x-amazon-apigateway-any-method"
_USUAL_METHODS = {"GET": False, "POST": True, "PUT": True, "PATCH": True, "DELETE": False}
"""The methods that `x-amazon-apigateway-any-method` stands for, and whether each sends a body."""
_TOKEN = r"(?a)[\w!#$%&'*+.^`|~-]+"


class FoundOperation(msgspec.Struct, frozen=True):
    """An operation that has been found but not yet read."""

    summary: OperationSummary
    operation: Found
    path_item: Found
    flaws: PartFlaws


def extensions_of(raw: dict[Any, Any]) -> JsonObject:
    found = {key: plain(value) for key, value in raw.items() if key.startswith("x-")}
    return {key: value for key, value in found.items() if value is not UNFIT}


def find_operations(references: References) -> Iterator[FoundOperation]:
    root, diagnostics = references.root, references.diagnostics
    seen: set[str] = set()
    for section in ("paths", "x-ms-paths"):
        paths, place = references.follow(root.data.get(section), (root, section))
        if type(paths) is not dict and (paths or root.data.get(section)):
            raise refusal(place, f"`{section}` must map each path to its operations. Correct it.")
        for path, item in as_map(paths).items():
            if path.startswith("x-"):
                continue
            item, at = references.follow(item, (*place, path))
            if type(item) is not dict and paths[path]:
                message = (
                    f"The operations of {path} can't be read, so they get no tools. Correct the path item."
                )
                diagnostics.warn((*place, path), "unreadable-path", message)
            for method, raw, where in _operations(as_map(item), at, diagnostics):
                flaws = PartFlaws()
                follow = partial(_followed, references, raw, where)
                operation = diagnostics.within(flaws, where, follow, (None, where))
                summary = _summary(method, path, as_map(operation[0]), item, root.data)
                if summary.key in seen:
                    diagnostics.warn(
                        where, "repeated-operation", f"{summary.key} is written twice. The first is used."
                    )
                else:
                    seen.add(summary.key)
                    yield FoundOperation(summary, operation, (item, at), flaws)


def _followed(references: References, raw: Any, place: Place) -> Found:
    if place[-1] == _ANY_METHOD:
        reason = "The spec takes any method here, and does not say which of them work."
        references.diagnostics.add(place, "any-method", reason, "Keep the tools for those that do.")
    return references.follow(raw, place)


def _operations(
    item: dict[Any, Any], place: Place, diagnostics: Diagnostics
) -> Iterator[tuple[str, Any, Place]]:
    for key, raw in item.items():
        if key.lower() in _METHODS:
            yield key.upper(), raw, (*place, key)
        elif key == "additionalOperations":
            for method, each in as_map(raw).items():
                if re.fullmatch(_TOKEN, method):
                    yield method, each, (*place, key, method)
                else:
                    diagnostics.warn(
                        (*place, key, method), "unknown-method", f"{method} is no HTTP method. Correct it."
                    )
        elif key == _ANY_METHOD:
            without_body = {name: each for name, each in as_map(raw).items() if name != "requestBody"}
            for method, has_body in _USUAL_METHODS.items():
                if method.lower() not in item:
                    yield method, raw if has_body else without_body, (*place, key)
        elif not key.startswith("x-") and as_map(raw).keys() & {"responses", "operationId", "get", "post"}:
            message = (
                f"{key} is no OpenAPI method, so it gets no tool. Name a method, or use additionalOperations."
            )
            diagnostics.warn((*place, key), "unknown-method", message)


def _summary(
    method: str, path: str, raw: dict[Any, Any], item: dict[Any, Any], root: dict[Any, Any]
) -> OperationSummary:
    own = extensions_of(raw)
    for outer in (item, root):
        if type(outer.get("x-mcp")) is bool:  # an object there is only documentation
            own.setdefault("x-mcp", outer["x-mcp"])
    # A path's own text describes an operation only if it has no other.
    told = raw if raw.get("summary") or raw.get("description") or len(_METHODS & item.keys()) > 1 else item
    return OperationSummary(
        method,
        path,
        text_of(raw.get("operationId")) or None,
        text_of(told.get("summary")),
        text_of(told.get("description")),
        tuple(filter(None, map(text_of, sequence(raw.get("tags"))))),
        is_true(raw.get("deprecated")),
        own,
    )
