"""What travels with one call."""

import asyncio
import os
import random
import time

import msgspec

from codegen.gateway.caller import Caller
from codegen.gateway.envelope import File
from codegen.gateway.store.store import Store

# Trace ids are no secrets, and this spares each call two system calls. A stub's random.seed() can't reach it.
_random = random.Random()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_random.seed)


def new_trace_id() -> str:
    """The time comes first, which keeps the audit's index on it cheap to add to."""
    return f"{time.time_ns() // 10**6:012x}{_random.getrandbits(80):020x}"


class CallContext(msgspec.Struct):
    caller: Caller
    trace_id: str
    idempotency_key: str | None = None
    trace_flags: str = "01"
    may_have_run: bool = False
    """Stays False only while it is certain that the legacy system has done nothing."""
    upstream_status: int | None = None
    extra_read: str | None = None
    """For the audit record's field of this name."""
    store: Store | None = None
    """None under `gen call`, which runs no gateway."""
    public_url: str = ""
    """Where people reach the gateway. Empty if it has no HTTP address."""
    file: File | None = None
    """The result, if it is a file."""
    not_sent: list[str] | None = None
    """What the model gave that the request does not carry, such as a null in a query."""
    outer_tools: tuple[str, ...] = ()
    """For a step or a check: the tools that it runs for, outermost first. No model reads its result."""
    step_seed: str | None = None
    """The caller's own idempotency key, from which the keys of this call's steps are made."""
    steps_made: list[str] = []
    """One list for a call and all that is nested in it."""
    steps_done: list[str] = []
    """The writes that this call's steps have completed."""
    step_revealed: bool = False
    """A step returned a secret, which this call's result may hold under any name."""

    def nested(self, tool_id: str) -> "CallContext":
        """For a call that is made on behalf of this call of `tool_id`, in the same trace."""
        return CallContext(
            self.caller,
            self.trace_id,
            trace_flags=self.trace_flags,
            store=self.store,
            public_url=self.public_url,
            outer_tools=(*self.outer_tools, tool_id),
            steps_made=self.steps_made,
        )

    async def end_stage(self) -> None:
        """In a busy gateway, lets the other calls finish this stage before any begins the next.

        A whole call's code does not fit in the processor's caches, and one stage's does, so this saves CPU time.
        """
        if self.store and self.store.busy:
            await asyncio.sleep(0)

    def traceparent(self) -> str:
        """The same trace, with a new parent id for the next hop."""
        return f"00-{self.trace_id}-{_random.getrandbits(64):016x}-{self.trace_flags}"
