"""A rate limit on requests with no valid key or token. It is counted in memory, to spare the store.

Only refused requests are counted, so it never stops a valid credential.
"""

import math
from collections import Counter

from codegen.common.printing import counted
from codegen.gateway.envelope import Envelope
from codegen.gateway.policies.policy import Rejection, ToolCall, duration

RULE = "budgets.anonymous.calls_per_minute"


class AnonymousLimit:
    def __init__(self, limit: int | None) -> None:
        self._limit = limit
        self._counts: Counter[tuple[str | None, str]] = Counter()
        self._end = 0.0

    def excess(self, call: ToolCall, refusal: Envelope) -> int:
        """Counts the request, by address and code, and says how far past the limit it is."""
        if self._limit is None:
            return 0
        if (now := call.record.time.timestamp()) >= self._end:
            self._counts, self._end = Counter(), now + 60
        self._counts[source := (call.record.address, refusal.code)] += 1
        return max(0, self._counts[source] - self._limit)

    def rejection(self, call: ToolCall, refusal: Envelope) -> Rejection:
        """An expired token and an MCP client keep their own refusal, since both need it to sign in again."""
        if refusal.code != "AUTH_REQUIRED" or call.record.door == "mcp":
            return Rejection(refusal, RULE)
        wait = math.ceil(self._end - call.record.time.timestamp())
        return call.reject(
            "QUOTA_EXCEEDED",
            RULE,
            f"More than {counted(self._limit or 0, 'request')} a minute from this address had no valid key or token.",
            f"Do not retry with the same credentials: a valid key works at once. To sign in, wait {duration(wait)}.",
            retry_after_seconds=wait,
        )
