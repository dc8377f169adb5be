"""Calls a minute, and tokens and cost a day, for each user, department, application and tool."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, cast

import msgspec

from codegen.gateway.config import Budget, Budgets
from codegen.gateway.policies import rate_counter
from codegen.gateway.policies.policy import Outcome, Policy, Rejection, ToolCall, duration
from codegen.gateway.policies.rate_counter import RateCounter
from codegen.gateway.store.transaction import DAY, Transaction, name_of
from codegen.manifest.model import Manifest
from codegen.manifest.tool import Tool

Scope = Literal["user", "department", "application", "tool"]
Kind = Literal["calls_per_minute", "tokens_per_day", "cost_per_day"]

_KINDS: tuple[Kind, ...] = ("calls_per_minute", "tokens_per_day", "cost_per_day")
_COST_STEPS = 10**9  # whole numbers, so that ten calls at 0.1 cost exactly 1


class Left(msgspec.Struct, frozen=True):
    scope: Scope
    name: str
    budget: Kind
    limit: float
    left: float
    resets_in_seconds: int
    """Until all that was spent is available again."""


@dataclass(frozen=True, slots=True)
class Meter:
    """One limit of one spender."""

    scope: Scope
    spender: str
    kind: Kind
    limit: int
    name: str
    label: str

    def add(self, tx: Transaction, amount: int, spent_at: float) -> None:
        """It counts for a minute, or to the end of the UTC day."""
        second = int(spent_at)
        end = second + 61 if self.kind == "calls_per_minute" else (second // DAY + 1) * DAY
        rate_counter.add(tx, self.name, amount, end, self.label)

    def left(self, tx: Transaction) -> Left:
        spent = rate_counter.read(tx, self.name)
        resets = math.ceil(spent.ends[-1] - tx.now) if spent.total else 0
        left = self._shown(max(0, self.limit - spent.total))
        return Left(self.scope, self.spender, self.kind, self._shown(self.limit), left, resets)

    def refusal(self, tx: Transaction, call: ToolCall, amount: int) -> Rejection:
        end = rate_counter.read(tx, self.name).falls_to(self.limit - amount)
        wait = None if end is None else max(1, math.ceil(end - tx.now))
        kind = self.kind.replace("s_per", "_per") if self.limit == 1 else self.kind
        budget = f"{self._shown(self.limit)} {kind.replace('_', ' ')} for {self.scope} {self.spender}"
        advice = (
            f"Come back in {duration(wait)}; trying sooner will not help. If you are in a loop, stop."
            if wait
            else "It is too small for this call, so do not retry. Tell the user to ask for a larger one."
        )
        return call.reject(
            "QUOTA_EXCEEDED",
            f"budgets.{self.scope}.{self.kind}",
            f"The budget of {budget} is spent.",
            f"The {self.scope}'s {self.kind} budget refused this call. {advice}",
            retry_after_seconds=wait,
        )

    def _shown(self, amount: int) -> float:
        return amount / _COST_STEPS if self.kind == "cost_per_day" else amount


def meters(budgets: Budgets, scope: Scope, spender: str | None, rate: int | None = None) -> Iterator[Meter]:
    """The limits that are set. `rate` is a further limit on calls a minute."""
    if spender is None:
        return
    common: Budget = getattr(budgets, scope)
    own = common.overrides.get(spender)
    for kind in _KINDS:
        limit = getattr(own, kind, msgspec.UNSET)
        limit = getattr(common, kind) if limit is msgspec.UNSET else limit
        if kind == "calls_per_minute" and rate is not None:
            limit = rate if limit is None else min(limit, rate)
        if limit is not None:
            steps = round(limit * _COST_STEPS) if kind == "cost_per_day" else limit
            yield Meter(
                scope, spender, kind, steps, name_of("spent", scope, spender, kind), f"{scope}:{spender}"
            )


def tool_meters(budgets: Budgets, manifest: Manifest) -> tuple[Meter, ...]:
    rate = manifest.rate_limit.per_minute if manifest.rate_limit else None
    return tuple(meters(budgets, "tool", manifest.tool_id, rate))


def in_use(tx: Transaction, budgets: Budgets, tools: Mapping[str, Tool]) -> list[Left]:
    """What is left for each spender who has spent something that still counts."""
    found: list[Meter] = []
    for label in sorted({each.label for each in tx.scan("spent", RateCounter) if each.label}):
        scope, _, spender = label.partition(":")
        if scope != "tool":
            found += meters(budgets, cast(Scope, scope), spender)
        elif spender in tools:
            found += tool_meters(budgets, tools[spender].manifest)
    tx.load(meter.name for meter in found)
    return [meter.left(tx) for meter in found]


class CallerMeters:
    """The meters of a caller's user, department and application."""

    def __init__(self, budgets: Budgets, user: str, department: str | None, application: str | None) -> None:
        self.every = (
            *meters(budgets, "user", user),
            *meters(budgets, "department", department),
            *meters(budgets, "application", application),
        )
        self.user_rate = next(
            (m for m in self.every if (m.scope, m.kind) == ("user", "calls_per_minute")), None
        )
        self.others = tuple(meter for meter in self.every if meter is not self.user_rate)
        """All but `user_rate`."""

    def report(self, tx: Transaction, tokens: int) -> None:
        """Count tokens that the agent application has spent elsewhere."""
        for meter in self.every:
            if meter.kind == "tokens_per_day":
                meter.add(tx, min(max(0, tokens), 10**12), tx.now)


class UserRate(Policy):
    """The user's own rate. Refused and replayed calls count too, since a runaway loop is made of them."""

    def __init__(self, call: ToolCall, meter: Meter) -> None:
        self._call, self._meter = call, meter
        self._counted = False
        self.names = (meter.name,)

    def check(self, tx: Transaction) -> Rejection | None:
        meter = self._meter
        if not self._counted:
            if rate_counter.read(tx, meter.name).total >= meter.limit:
                return meter.refusal(tx, self._call, 1)
            meter.add(tx, 1, tx.now)
            self._counted = True
        return None


class Spending(Policy):
    """Every other budget, spent only by calls that run.

    Each running call reserves an estimate of its tokens, so parallel calls can't overshoot the budget together.
    """

    def __init__(self, call: ToolCall, meters: Sequence[Meter], cost: float, estimated_tokens: int) -> None:
        self._call, self._cost = call, cost
        amounts = {
            "calls_per_minute": 1,
            "tokens_per_day": estimated_tokens,
            "cost_per_day": round(cost * _COST_STEPS),
        }
        self._charges: list[tuple[Meter, int]] = []
        self.names: list[str] = []
        for meter in meters:
            if amount := amounts[meter.kind]:
                self._charges.append((meter, amount))
                self.names.append(meter.name)

    def check(self, tx: Transaction) -> Rejection | None:
        refusals = []
        for meter, amount in self._charges:
            needed = 1 if meter.kind == "tokens_per_day" else amount
            if rate_counter.read(tx, meter.name).total + needed > meter.limit:
                refusals.append(meter.refusal(tx, self._call, needed))
        return (
            max(refusals, key=lambda each: each.envelope.retry_after_seconds or math.inf)
            if refusals
            else None
        )

    def take(self, tx: Transaction) -> None:
        self._taken = tx.now
        self._call.record.cost = self._cost
        for meter, amount in self._charges:
            meter.add(tx, amount, tx.now)

    def settle(self, tx: Transaction, outcome: Outcome) -> None:
        for meter, amount in self._charges:
            used = outcome.tokens if meter.kind == "tokens_per_day" else amount * outcome.sent
            if used != amount:
                meter.add(tx, used - amount, self._taken)
