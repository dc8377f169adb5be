"""What an approver is shown about a call."""

from collections.abc import Iterator
from typing import Any

from codegen.gateway.audit import records as audit
from codegen.gateway.envelope import Envelope
from codegen.gateway.masking.data import replaced
from codegen.gateway.pipeline.snapshot import WorkspaceSnapshot
from codegen.gateway.policies.approval import Approval, ApprovalContext
from codegen.gateway.policies.policy import ToolCall
from codegen.manifest.fields import FieldFilter, ResultFields
from codegen.manifest.model import ContextRead
from codegen.manifest.tool import Tool
from codegen.schema.shapes import Shape
from codegen.schema.walk import unit
from codegen.text.todo import without_questions


def approval_request(snapshot: WorkspaceSnapshot, call: ToolCall, tool: Tool) -> Approval:
    manifest, record = tool.manifest, call.record
    prepared = snapshot.executor.prepared(tool)
    arguments = replaced(
        prepared.strict_masker.for_approver(call.params), prepared.upstream.credentials.secrets
    )
    fields = dict(_fields(arguments, tool.context.shapes.of(tool.visible_parameters), ""))
    notes = {path: without_questions(str(shape.get("description") or "")) for path, shape in fields.items()}
    units = {path: next(filter(None, map(unit, shape.nodes)), None) for path, shape in fields.items()}
    return Approval(
        user=record.user,
        application=record.application,
        credential_id=record.credential_id,
        system=tool.system_name,
        tool_id=tool.id,
        tool_version=snapshot.version_of(tool),
        name=manifest.name,
        purpose=without_questions(manifest.description.purpose),
        effects=without_questions(manifest.description.visible_effects),
        side_effects=manifest.side_effects,
        risk_level=manifest.risk_level,
        inferred_risk=manifest.inferred_risk,
        risk_reason=without_questions(manifest.risk_reason),
        language=snapshot.config.language or tool.system.language,
        arguments=arguments,
        notes={path: text for path, text in notes.items() if text},
        units={path: text for path, text in units.items() if text},
        legend=prepared.argument_legend.of(arguments) or {},
        trace_id=record.trace_id,
    )


def approval_context(
    snapshot: WorkspaceSnapshot, read: ContextRead, tool: Tool, answer: Envelope
) -> ApprovalContext:
    if not answer.success:
        return ApprovalContext(tool_id=tool.id, error=answer.message)
    data = FieldFilter(ResultFields(keep=read.fields)).apply(answer.data) if read.fields else answer.data
    data = snapshot.executor.for_log(tool, data)
    legend = snapshot.executor.prepared(tool).legend.of(data)
    return ApprovalContext(tool_id=tool.id, data=audit.clipped(data), legend=legend or {})


def _fields(value: Any, shape: Shape, path: str) -> Iterator[tuple[str, Shape]]:
    """Each declared field that occurs in the value, named as in a legend."""
    if isinstance(value, dict):
        shape = shape.narrowed(value)
        for name, each in value.items():
            field = f"{path}.{name if name in shape.properties else '*'}".removeprefix(".")
            inner = shape.properties.get(name, shape.others)
            yield field, inner
            yield from _fields(each, inner, field)
    elif isinstance(value, list):
        for each in value:
            yield from _fields(each, shape.item, f"{path}[]")
