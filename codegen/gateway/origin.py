"""What a door knows of a call besides its caller, tool and arguments."""

import msgspec


class Origin(msgspec.Struct, frozen=True, kw_only=True):
    door: str = "python"
    """`http`, `mcp`, `stdio` or `python`."""
    address: str | None = None
    """The client's IP address, past trusted proxies. A call from the gateway's own process has none."""
    task: str | None = None
    """The agent's name for the job that this call is part of."""
    traceparent: str | None = None
    idempotency_key: str | None = None
    """The `Idempotency-Key` header."""
    reported_tokens: int = 0
    """What the agent application says its model has used since its last call."""
