"""`mutually_exclusive`: once one tool has acted on a thing, another may not, whoever calls it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from codegen.gateway.config import Retention
from codegen.gateway.policies import rate_counter
from codegen.gateway.policies.policy import Outcome, Policy, Rejection, ToolCall, facts_sent
from codegen.gateway.policies.preconditions import plain
from codegen.gateway.store.transaction import DAY, Transaction, name_of
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.text.todo import without_questions


@dataclass(frozen=True, slots=True)
class Mark:
    """The stored note that `tool_id` has acted on the thing that these parameters and claims identify."""

    tool_id: str
    same: tuple[str, ...]
    claims: tuple[str, ...]

    def name(self, call: ToolCall) -> str:
        values = [plain(call.value(parameter)) for parameter in self.same]
        # With nothing to name a thing by, the mark is for this user's task alone.
        thing = values or [call.record.user, call.record.task or ""]
        return name_of("mark", self.tool_id, self.same, thing, [*map(call.context.caller.fact, self.claims)])


def excluding_marks(tool: Tool, registry: Registry) -> Iterator[tuple[Mark, str]]:
    """The marks that exclude this tool, each with its reason."""
    for exclusion in tool.manifest.exclusions:
        if other := registry.find(exclusion.tool):
            same = exclusion.same or _required(tool) & _required(other)
            # Order 7 of one tenant is not order 7 of another; but it is the same order for every user.
            claims = (facts_sent(tool) & facts_sent(other)) - {"user", "department", "application"}
            mark = Mark(other.id, tuple(sorted(same)), tuple(sorted(claims)))
            yield mark, without_questions(exclusion.reason)


def _required(tool: Tool) -> set[str]:
    return set(tool.visible_parameters.get("required", ()))


class ExclusionCheck(Policy):
    def __init__(self, call: ToolCall, mark: Mark, reason: str) -> None:
        self._call, self._mark, self._reason = call, mark, reason
        self.names = (mark.name(call),)

    def check(self, tx: Transaction) -> Rejection | None:
        if not rate_counter.read(tx, self.names[0]).total:
            return None
        mark = self._mark
        thing = f"for this {' and '.join(mark.same)}" if mark.same else "in this task"
        return self._call.reject(
            "MUTUALLY_EXCLUSIVE",
            f"mutually_exclusive.{mark.tool_id}",
            f"{self._call.record.tool_id} is not allowed after {mark.tool_id} {thing}. {self._reason}".strip(),
            f"Do not retry: {mark.tool_id} was already called {thing}. Tell the user why it can't be done.",
            locks=self.names,
        )


class ExclusionMarks(Policy):
    """The mark stands while the call runs, too. If its outcome is never known, it stands for a day."""

    def __init__(self, call: ToolCall, marks: Sequence[Mark], retention: Retention) -> None:
        self._days = retention.exclusion_days
        self.names = [mark.name(call) for mark in marks]

    def take(self, tx: Transaction) -> None:
        self._end = rate_counter.window_end(tx.now, DAY)
        for name in self.names:
            rate_counter.add(tx, name, 1, self._end)

    def settle(self, tx: Transaction, outcome: Outcome) -> None:
        for name in self.names:
            if outcome.code != "OUTCOME_UNKNOWN":
                rate_counter.add(tx, name, -1, self._end)
            if outcome.code == "OK":
                rate_counter.add(tx, name, 1, rate_counter.window_end(tx.now, self._days * DAY))
