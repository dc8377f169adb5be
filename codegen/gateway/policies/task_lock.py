"""Repeated authentication failures stop a task.

Failures count against the credential that made the calls. Signing in again gives a new one, and nobody
can add to the count of a credential that they don't hold.
"""

from codegen.gateway.policies.policy import Outcome, Policy, Rejection, ToolCall
from codegen.gateway.store.transaction import DAY, Transaction, name_of

AUTH_FAILURES = ("AUTH_REQUIRED", "AUTH_EXPIRED")


class TaskLock(Policy):
    def __init__(self, call: ToolCall, most: int, login_url: str | None, failed: bool = False) -> None:
        """`failed`: a door has refused the credential itself. Such calls are counted by address."""
        record = call.record
        holder = [record.address] if failed else [record.credential_id, record.user]
        self._call, self._most, self._login_url, self._failed = call, most, login_url, failed
        self.names = (name_of("failures", record.task, holder),)

    def check(self, tx: Transaction) -> Rejection | None:
        if (tx.get(self.names[0], int) or 0) < self._most:
            if self._failed:
                self._count(tx)
            return None
        link = f" Give the user this link: {self._login_url}" if self._login_url else ""
        sign_in = self._call.messages.refusal("AUTH_EXPIRED", self._call.tool or "", "", "", "")
        return self._call.reject(
            "TEMPORARILY_LOCKED",
            "auth_failures_per_task",
            f"This task is stopped after {self._most} authentication failures.",
            f"Do not retry, and call no other tool for this task. The user must sign in again.{link}",
            locks=self.names,
            customer_message=sign_in.customer_message,
        )

    def settle(self, tx: Transaction, outcome: Outcome) -> None:
        if not outcome.needs_connection and (outcome.code in AUTH_FAILURES or outcome.upstream_status == 401):
            self._count(tx)

    def _count(self, tx: Transaction) -> None:
        tx.put(self.names[0], (tx.get(self.names[0], int) or 0) + 1, tx.now + DAY)
