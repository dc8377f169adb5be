"""Behaviour rules: a user who calls the matching tools too often is locked out of them for a while."""

import math
from fnmatch import fnmatchcase

from codegen.common.printing import counted
from codegen.gateway.config import BehaviourRule
from codegen.gateway.policies import rate_counter
from codegen.gateway.policies.policy import Outcome, Policy, Rejection, ToolCall, duration
from codegen.gateway.store.transaction import Transaction, name_of
from codegen.manifest.model import RISKS, Manifest, catalog_name


def is_delete(manifest: Manifest) -> bool:
    by_permission = any(each.endswith(":delete") for each in manifest.required_permissions)
    return by_permission or manifest.http.method.upper() == "DELETE"


def covers(rule: BehaviourRule, manifest: Manifest) -> bool:
    def matches(names: list[str], patterns: list[str]) -> bool:
        return not patterns or any(fnmatchcase(name, pattern) for name in names for pattern in patterns)

    return (
        (not rule.deletes or is_delete(manifest))
        and matches([manifest.tool_id, catalog_name(manifest.tool_id)], rule.tools)
        and matches(manifest.required_permissions, rule.permissions)
        and RISKS.index(manifest.risk_level) >= RISKS.index(rule.min_risk)
    )


class BehaviourLimit(Policy):
    """A call counts from the moment it is let through, and is taken off again if it fails."""

    def __init__(self, call: ToolCall, name: str, rule: BehaviourRule) -> None:
        self._call, self._name, self._rule = call, name, rule
        self.names = self._count, self._lock = [
            name_of(kind, name, call.record.user) for kind in ("done", "lock")
        ]

    def check(self, tx: Transaction) -> Rejection | None:
        rule = self._rule
        until = tx.get(self._lock, float) or 0
        if until <= tx.now:
            if rate_counter.read(tx, self._count).total < rule.calls:
                return None
            until = tx.now + rule.lock_minutes * 60
            tx.put(self._lock, until, until)
        # A lock may be shorter than the window, and then the user must wait for the window too.
        wait = math.ceil(max(until, self._window_opens(tx)) - tx.now)
        calls = (
            counted(rule.calls, "delete") if rule.deletes else f"{counted(rule.calls, 'call')} of this kind"
        )
        return self._call.reject(
            "TEMPORARILY_LOCKED",
            f"rules.{self._name}",
            f"More than {calls} in {duration(rule.within_minutes * 60)}: they are locked for "
            f"this user by the rule {self._name}.",
            f"Stop, and do not look for another way to do it. Tell the user what is done and what is left; "
            f"the lock ends in {duration(wait)}.",
            locks=self.names,
            retry_after_seconds=wait,
        )

    def take(self, tx: Transaction) -> None:
        self._end = rate_counter.window_end(tx.now, self._rule.within_minutes * 60)
        rate_counter.add(tx, self._count, 1, self._end)

    def settle(self, tx: Transaction, outcome: Outcome) -> None:
        if not outcome.carried_out:
            rate_counter.add(tx, self._count, -1, self._end)

    def _window_opens(self, tx: Transaction) -> float:
        done = rate_counter.read(tx, self._count)
        return (done.total >= self._rule.calls and done.falls_to(self._rule.calls - 1)) or 0
