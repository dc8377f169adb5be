"""The gateway's own tools. catalog/meta.py declares their arguments."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec

from codegen.common.data import JsonObject
from codegen.gateway.caller import Caller
from codegen.gateway.envelope import Envelope
from codegen.gateway.errors import ToolError
from codegen.gateway.pipeline.snapshot import WorkspaceSnapshot
from codegen.gateway.policies import approval as approvals
from codegen.gateway.policies.approval import Approval, CallOutcome, Status
from codegen.gateway.policies.policy import ToolCall
from codegen.gateway.store.store import Store
from codegen.manifest.builtin import APPROVAL_STATUS, BUILT_IN_IDS, DESCRIBE, EXECUTE, LOAD_MORE, SEARCH
from codegen.manifest.model import IDEMPOTENCY_KEY

_POLL_SECONDS = 0.25
_DECLINED = "Do not retry or reword the call. Tell the user that a person declined it."
_ASK_AGAIN = "Nothing was done. If the user still wants it, repeat the call, which asks for a new approval."
_HAS_RUN = "The call was made already; data.outcome says how it ended. Do not send it under a new key."
_NEXT_STEP: dict[Status, str] = {
    "waiting": "Nobody has decided yet. Ask again later, and do not repeat the call meanwhile.",
    "approved": "Repeat the call now, with exactly the same arguments and idempotency_key.",
    "denied": _DECLINED,
    "withdrawn": _DECLINED,
    "used": _HAS_RUN,
    "expired": _ASK_AGAIN,
    "superseded": _ASK_AGAIN,
}


class ApprovalState(msgspec.Struct, kw_only=True, omit_defaults=True):
    """What an agent may know of its own approval request."""

    approval_id: str
    tool_id: str
    status: Status
    decided_by: str | None = None
    note: str = ""
    expires_in_seconds: int | None = None
    outcome: CallOutcome | None = None


def unwrap(
    snapshot: WorkspaceSnapshot, name: str, params: Mapping[str, Any]
) -> tuple[str, Mapping[str, Any]]:
    """The call that a valid `gateway.execute` stands for, or any other call as it is."""
    while (tool_id := BUILT_IN_IDS.get(name, name)) == EXECUTE:
        arguments, problems = snapshot.catalog.checks[EXECUTE].clean(params)
        if problems:
            break
        # Models put the key beside `params` as often as inside.
        beside = {IDEMPOTENCY_KEY: params[IDEMPOTENCY_KEY]} if params.get(IDEMPOTENCY_KEY) else {}
        name, params = arguments["tool_id"], beside | arguments.get("params", {})
    return tool_id, params


async def own_approval(
    store: Store, caller: Caller, approval_id: str, wait_seconds: float
) -> Approval | None:
    """The caller's request, once it is decided or the time is up. Any node may take the decision, so it polls."""
    deadline = time.monotonic() + wait_seconds
    while True:
        approval = await store.run(lambda tx: approvals.find(tx, approval_id))
        if approval is None or (approval.user, approval.application) != (caller.user, caller.application):
            return None
        if approval.status != "waiting" or time.monotonic() >= deadline:
            return approval
        await asyncio.sleep(_POLL_SECONDS)


@dataclass
class BuiltInTools:
    snapshot: WorkspaceSnapshot
    call: ToolCall

    async def run(self, arguments: JsonObject) -> Envelope:
        functions: dict[str, Callable[..., Awaitable[Envelope]]] = {
            SEARCH: self._search,
            DESCRIBE: self._describe,
            LOAD_MORE: self._load_more,
            APPROVAL_STATUS: self._approval_status,
        }
        try:
            return await functions[self.call.record.tool_id](**arguments)
        except ToolError as error:
            return self.call.messages.from_error(error, self.call.record.tool_id, self.call.context.trace_id)

    async def _search(self, query: str, limit: int = 10) -> Envelope:
        rows = await self.snapshot.catalog.search(
            self.snapshot.permissions.usable(self.call.context.caller), query, limit
        )
        hint = "No tool of yours matches. Try other words once, or say that you can't do this."
        budgets = await self._budgets([row["tool_id"] for row in rows])
        return self._ok({"tools": rows}, meta=budgets, agent_hint=None if rows else hint)

    async def _describe(self, tool_id: str, path: str = "") -> Envelope:
        snapshot, context = self.snapshot, self.call.context
        usable, tool = snapshot.permissions.usable(context.caller), snapshot.registry.find(tool_id)
        if tool is None or tool.id not in usable:
            return await snapshot.unknown_tool(tool_id, context)
        return self._ok(
            await snapshot.catalog.describe(usable, tool, path), meta=await self._budgets([tool.id])
        )

    async def _load_more(self, handle: str, only_fields: list[str] | None = None) -> Envelope:
        allowed = partial(self.snapshot.permissions.allow, self.call.context.caller, self.call.origin)
        return await self.snapshot.executor.load_more(handle, self.call.context, allowed, only_fields)

    async def _approval_status(self, approval_id: str, wait_seconds: int = 0) -> Envelope:
        approval = await own_approval(
            self.snapshot.store, self.call.context.caller, approval_id, wait_seconds
        )
        if approval is None:
            hint = "Use the approval_id of one of your own calls, exactly as it was given."
            raise ToolError("NOT_FOUND", "You have no such approval request.", hint)
        is_open, has_run = approval.status in approvals.OPEN, approval.superseded_because == "granted"
        state = ApprovalState(
            approval_id=approval.id,
            tool_id=approval.tool_id,
            status=approval.status,
            decided_by=approval.withdrawn_by or approval.decided_by,
            note=approval.note if approval.status in ("denied", "withdrawn") else "",
            expires_in_seconds=int(approval.expires - self.call.record.time.timestamp()) if is_open else None,
            outcome=approval.outcome,
        )
        return self._ok(
            msgspec.to_builtins(state), agent_hint=_HAS_RUN if has_run else _NEXT_STEP[state.status]
        )

    async def _budgets(self, tool_ids: list[str]) -> JsonObject:
        return {"budgets": await self.snapshot.budgets_left(self.call.context.caller, tool_ids)}

    def _ok(self, data: Any, **fields: Any) -> Envelope:
        return Envelope.ok(self.call.record.tool_id, self.call.context.trace_id, data, **fields)
