"""The interface of a policy, and one call as the policies see it.

A call's policies are all checked, and only then all taken, in one transaction. So a refusal by one costs
nothing at another, and calls that race are judged one after the other.
"""

import math
import re
import time
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec
from msgspec.structs import replace

from codegen.common.data import JsonObject, well_formed
from codegen.common.printing import counted
from codegen.gateway.audit.records import AuditRecord
from codegen.gateway.caller import Caller, Origin
from codegen.gateway.context import CallContext, new_trace_id
from codegen.gateway.envelope import Code, Envelope
from codegen.gateway.messages import Messages
from codegen.gateway.store.transaction import Transaction
from codegen.manifest.model import InjectedValue
from codegen.manifest.tool import Tool

_TRACEPARENT = re.compile(
    r"(?!ff)([0-9a-f]{2})-(?!0{32})([0-9a-f]{32})-(?!0{16})[0-9a-f]{16}-([0-9a-f]{2})(-.*)?"
)
_TEXT_LENGTH = 200


class Rejection(msgspec.Struct):
    """An answer given without calling the legacy system."""

    envelope: Envelope
    rule: str
    locks: Sequence[str] = ()
    """The state that an operator may delete to lift it."""


class ToolCall(msgspec.Struct):
    context: CallContext
    origin: Origin
    messages: Messages
    record: AuditRecord
    """The audit record so far."""
    tool: Tool | None = None
    params: JsonObject = {}
    """Once they have been checked."""
    started: float = msgspec.field(default_factory=time.monotonic)

    @classmethod
    def begin(
        cls, caller: Caller, tool: Tool | str, origin: Origin, messages: Messages, now: float
    ) -> "ToolCall":
        """`tool` is a name if it is built in or unknown."""
        found, tool_id = (None, _storable(tool)) if isinstance(tool, str) else (tool, tool.id)
        parent = origin.traceparent and _TRACEPARENT.fullmatch(origin.traceparent.strip())
        if parent and not (parent[1] == "00" and parent[4]):  # only later versions may have more fields
            context = CallContext(caller, parent[2], trace_flags=parent[3])
            task = origin.task or parent[2]
        else:
            context, task = CallContext(caller, new_trace_id()), origin.task or ""
        record = AuditRecord(
            time=datetime.fromtimestamp(now, UTC),
            trace_id=context.trace_id,
            user=caller.user,
            application=caller.application,
            department=caller.department,
            credential_id=caller.credential_id,
            door=origin.door,
            address=origin.address,
            task=_storable(task) if task else None,
            tool_id=tool_id,
            risk_level=found.manifest.risk_level if found else None,
            code="OUTCOME_UNKNOWN",
        )
        return cls(context, origin, messages, record, found)

    def nested(self, tool: Tool, step: CallContext | None = None) -> "ToolCall":
        """A step of this call's stub, or else a read for a precondition or an approver, in the same trace."""
        outer = self.record.tool_id
        record = replace(
            self.record,
            time=self.record.time + timedelta(seconds=time.monotonic() - self.started),
            tool_id=tool.id,
            risk_level=tool.manifest.risk_level,
            cost=0,
            step_of=outer if step else None,
            checked_for=None if step else outer,
        )
        return ToolCall(step or self.context.nested(outer), self.origin, self.messages, record, tool)

    def reject(
        self, code: Code, rule: str, message: str, hint: str, locks: Sequence[str] = (), **fields: Any
    ) -> Rejection:
        subject = self.tool or self.record.tool_id
        return Rejection(
            self.messages.refusal(code, subject, self.context.trace_id, message, hint, **fields), rule, locks
        )

    def value(self, parameter: str) -> Any:
        """What is sent for a parameter, be it hidden or not."""
        injected = self.tool.manifest.hidden.get(parameter) if self.tool else None
        if injected is None:
            return self.params.get(parameter)
        return self.context.caller.fact(injected.caller) if injected.caller else injected.value

    def values(self, parameters: Mapping[str, str]) -> JsonObject:
        """Another tool's arguments, by a map from its parameters to this tool's."""
        given = {theirs: self.value(ours) for theirs, ours in parameters.items()}
        return {name: value for name, value in given.items() if value is not None}

    def meaning(self) -> list[Any]:
        """All that the request depends on: equal for a repeat, and for nothing else."""
        facts = {name: self.context.caller.fact(name) for name in facts_sent(self.tool)} if self.tool else {}
        return [self.context.caller.user, self.record.tool_id, self.params, facts]


def facts_sent(tool: Tool) -> set[str]:
    """The facts about the caller that the gateway adds to this tool's requests."""
    injected: list[InjectedValue | None] = [*tool.manifest.hidden.values()]
    injected += map(tool.system.parameters.get, tool.manifest.http.system_arguments)
    return {each.caller for each in injected if each and each.caller}


def _storable(text: str) -> str:
    return well_formed(text[:_TEXT_LENGTH])


class Outcome(msgspec.Struct):
    code: Code
    answer: bytes | None
    """The envelope, for repeats. None if a repeat may run again."""
    sent: bool
    """The request may have reached the legacy system."""
    tokens: int = 0
    upstream_status: int | None = None
    message: str = ""
    needs_connection: bool = False
    """The user has yet to connect their account, which is no failed sign-in."""

    @property
    def carried_out(self) -> bool:
        """An unknown outcome counts as done."""
        return self.code in ("OK", "OUTCOME_UNKNOWN")


class Policy:
    """Made for one call. Its methods run inside a transaction, on the store's thread."""

    names: Sequence[str] = ()
    """The stored values that it reads, so that one query can fetch them all."""

    def check(self, tx: Transaction) -> Rejection | None:
        """Refuse the call, or let the next policy check it."""
        return None

    def take(self, tx: Transaction) -> None:
        """Every check has passed: reserve what the call uses."""

    def settle(self, tx: Transaction, outcome: Outcome) -> None:
        """The call has ended: keep or return the reservation. Runs again if its transaction is lost."""

    def undo_check(self, tx: Transaction) -> None:
        """Its check was committed, but the call broke off and never learnt the result."""


class Rejected(Policy):
    """A rejection that was decided outside the transaction. The policies before it still come first."""

    def __init__(self, rejection: Rejection) -> None:
        self._rejection = rejection

    def check(self, tx: Transaction) -> Rejection:
        return self._rejection


def duration(seconds: float) -> str:
    """Rounded up, for a hint."""
    unit, size = ("second", 1) if seconds < 120 else ("minute", 60) if seconds < 7200 else ("hour", 3600)
    return counted(math.ceil(seconds / size), unit)
