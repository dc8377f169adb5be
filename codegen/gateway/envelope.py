"""The one shape of every answer."""

from typing import Any, Literal

import msgspec

from codegen.common.data import JsonObject
from codegen.manifest.replies import FailureCode

Code = Literal["OK", FailureCode]

HTTP_STATUS: dict[Code, int] = {
    "OK": 200,
    "AUTH_REQUIRED": 401,
    "AUTH_EXPIRED": 401,
    "TOOL_NOT_FOUND": 404,
    "PERMISSION_DENIED": 403,
    "PARAM_MISSING": 400,
    "PARAM_FORMAT_ERROR": 400,
    "IDEMPOTENCY_KEY_REQUIRED": 400,
    "IDEMPOTENCY_CONFLICT": 409,
    "QUOTA_EXCEEDED": 429,
    "PRECONDITION_FAILED": 412,
    "MUTUALLY_EXCLUSIVE": 409,
    "RISK_NEED_CONFIRM": 428,
    "TEMPORARILY_LOCKED": 423,
    "NOT_FOUND": 404,
    "BUSINESS_ERROR": 422,
    "UPSTREAM_ERROR": 502,
    "OUTCOME_UNKNOWN": 504,
}
FILE_WITHHELD = "You did not get the file's content: see meta.withheld, and tell the user."


class File(msgspec.Struct, frozen=True):
    """A file that is sent to a system, or that a system answered with."""

    name: str
    media_type: str
    content: bytes


class Envelope(msgspec.Struct, kw_only=True, omit_defaults=True):
    success: bool
    code: Code
    message: str
    tool_id: str
    trace_id: str
    data: Any
    legend: dict[str, str] | None = None
    meta: JsonObject | None = None
    """What surrounds the data: a new id, the real total, the next page's arguments, load-more handles."""
    agent_hint: str | None = None
    customer_message: str | None = None
    fields: list[str] | None = None
    """The parameters that were wrong."""
    retry_after_seconds: int | None = None
    approval_id: str | None = None
    approval_url: str | None = None
    connect_url: str | None = None
    """Where the user connects their own account at the system."""

    @classmethod
    def ok(cls, tool_id: str, trace_id: str, data: Any, **more: Any) -> "Envelope":
        return cls(
            success=True, code="OK", message="ok", tool_id=tool_id, trace_id=trace_id, data=data, **more
        )

    def add_meta(self, **entries: Any) -> None:
        self.meta = (self.meta or {}) | entries

    def add_hint(self, sentence: str) -> None:
        self.agent_hint = f"{self.agent_hint} {sentence}" if self.agent_hint else sentence

    def withhold_file(self, reason: str) -> None:
        self.add_meta(withheld=reason)
        self.add_hint(FILE_WITHHELD)


def encode(envelope: Envelope) -> bytes:
    return msgspec.json.encode(envelope)
