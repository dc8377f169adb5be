"""Failures by tool and parameter, each with the line of the manifest that could prevent it."""

import re
from collections import Counter
from collections.abc import Iterable

import msgspec

from codegen.common.data import Keys
from codegen.common.errors import shown
from codegen.gateway.audit.records import AuditRecord
from codegen.manifest.documents import Document
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.schema.walk import ref_name

_INDEX = re.compile(r"\[\d+\]")
_NOTES = ("description", "parameter_notes")
_ADVICE: dict[str, tuple[Keys, str]] = {
    "PARAM_MISSING": (_NOTES, "Say where its value comes from."),
    "PARAM_FORMAT_ERROR": (_NOTES, "State the format, and add an example."),
    "NOT_FOUND": (_NOTES, "Name the tool that gives a valid id."),
    "BUSINESS_ERROR": (("preconditions",), "State the rule that the legacy system enforces."),
    "PRECONDITION_FAILED": (("description", "use_when"), "Say what to check first."),
    "MUTUALLY_EXCLUSIVE": (("description", "do_not_use"), "Say after which step it is too late."),
    "PERMISSION_DENIED": (("required_permissions",), "Grant the role, or say in do_not_use who it is for."),
    "TEMPORARILY_LOCKED": (("description", "do_not_use"), "Say that it is not for bulk work."),
    "QUOTA_EXCEEDED": (("rate_limit",), "Look for a loop, or raise the budget."),
    "IDEMPOTENCY_KEY_REQUIRED": (("idempotent",), "Give the agent the current catalog."),
    "IDEMPOTENCY_CONFLICT": (_NOTES, "Say that each new action needs a new idempotency_key."),
    "TOOL_NOT_FOUND": (("status",), "Approve it, or take it out of the agent's catalog."),
}
_NOT_WORDING = ("http",), "Not a matter of wording: look at the legacy system and its credentials."
_NOT_THE_TOOLS = ("approval", "auth_failures_per_task", "store", "cancelled", "request", "idempotency.replay")
"""Rules whose refusals say nothing about a manifest."""


class Failure(msgspec.Struct):
    count: int
    tool_id: str
    parameter: str | None
    code: str
    example: str
    """The latest message."""
    trace_id: str
    file: str | None
    line: int | None
    advice: str


def rank(newest_first: Iterable[AuditRecord], registry: Registry) -> list[Failure]:
    counts: Counter[tuple[str, str, str]] = Counter()
    latest: dict[tuple[str, str, str], AuditRecord] = {}
    for entry in newest_first:
        if not entry.user or (entry.rule or "").startswith(_NOT_THE_TOOLS):
            continue
        if entry.rule != "tool" and not registry.find(entry.tool_id):  # built in, or gone since
            continue
        for field in {_INDEX.sub("[]", each) for each in entry.fields or [""]}:
            counts[kind := (entry.tool_id, field, entry.code)] += 1
            latest.setdefault(kind, entry)
    order = sorted(counts, key=lambda kind: (-counts[kind], kind))
    return [_failure(counts[kind], kind[1], latest[kind], registry) for kind in order]


def _failure(count: int, field: str, entry: AuditRecord, registry: Registry) -> Failure:
    file = line = None
    advice = "No manifest has this name. If agents keep trying it, say in a do_not_use what to call instead."
    if tool := registry.find(entry.tool_id):
        keys, advice = _ADVICE.get(entry.code, _NOT_WORDING)
        document = tool.document
        if place := field and _definition(tool, field, registry):
            document, keys = place
        elif field and entry.rule == "arguments":
            advice = "There is no such parameter. Say what to send instead."
        file, line = shown(document.path), document.locate(keys)[0]
    return Failure(
        count, entry.tool_id, field or None, entry.code, entry.message, entry.trace_id, file, line, advice
    )


def _definition(tool: Tool, field: str, registry: Registry) -> tuple[Document, Keys] | None:
    """The deepest part of `items[].price` that is written down, in the manifest or a shared schema."""
    files, found = registry.schema_files[tool.system_name], None
    document, node = tool.document, tool.manifest.parameters
    keys: Keys = ("parameters",)
    for step in re.findall(r"\[\]|[^.\[]+", field):
        if isinstance(ref := node.get("$ref"), str) and ref_name(ref) in files:
            document = files.document(ref_name(ref))
            node, keys = document.data, ()
        for key in ("items",) if step == "[]" else ("properties", step):
            if not isinstance(child := node.get(key), dict):
                return found
            node, keys = child, (*keys, key)
        found = document, keys
    return found
