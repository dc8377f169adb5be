"""Who is calling, and from where."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import msgspec


@dataclass(frozen=True, slots=True)
class Caller:
    user: str
    roles: tuple[str, ...] = ()
    department: str | None = None
    application: str | None = None
    claims: Mapping[str, str] = field(default_factory=dict)
    """Further facts from the key or the JWT, such as `tenant`."""
    credential_id: str = ""
    """Tells apart the keys and tokens of one user. Never the secret itself."""
    token: str = field(default="", repr=False, compare=False)
    """The JWT that the caller showed, kept only for a token exchange. It is never stored or sent upstream."""

    def fact(self, name: str) -> str | None:
        """The value for a hidden parameter's `caller`."""
        own = {"user": self.user, "department": self.department, "application": self.application}
        return own[name] if name in own else self.claims.get(name)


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
