"""How a system says that a call succeeded or failed: the `wrapper` and `errors` keys of its file."""

from typing import Any, Literal

from codegen.yamlio.records import Record

FailureCode = Literal[
    "AUTH_REQUIRED",
    "AUTH_EXPIRED",
    "TOOL_NOT_FOUND",
    "PERMISSION_DENIED",
    "PARAM_MISSING",
    "PARAM_FORMAT_ERROR",
    "IDEMPOTENCY_KEY_REQUIRED",
    "IDEMPOTENCY_CONFLICT",
    "QUOTA_EXCEEDED",
    "PRECONDITION_FAILED",
    "MUTUALLY_EXCLUSIVE",
    "RISK_NEED_CONFIRM",
    "TEMPORARILY_LOCKED",
    "NOT_FOUND",
    "BUSINESS_ERROR",
    "UPSTREAM_ERROR",
    "OUTCOME_UNKNOWN",
]
"""The envelope's codes for a failure."""


# The names of a wrapper's keys, for drafting, `gen learn` and the gateway. They are folded, likeliest first.
CODE_NAMES = tuple("code errcode errorcode errno retcode ret resultcode returncode respcode rescode".split())
STATE_NAMES = ("statuscode", "status", "state")
"""These hold a wrapper's code, or a record's own state."""
FLAG_NAMES = ("success", "ok", "issuccess", "succeeded", "successful", "succeed")
MESSAGE_NAMES = tuple(
    "msg message errmsg errormsg errormessage retmsg resultmsg resultmessage returnmsg respmsg info desc error".split()
)
DATA_NAMES = tuple("data result results payload body content response obj value rows".split())
MOST_WRAPPER_KEYS = 10


class Wrapper(Record, frozen=True, kw_only=True):
    """The object that a system puts around every result, such as `{code, msg, data}`."""

    code: str
    """The key that says whether the call succeeded. It may be one level down, as in `header.code`."""
    message: str | None = None
    """The key of the system's own message."""
    data: str | None = None
    """The key of the result. Leave it out if the result's fields stand beside the code."""
    success: list[Any] = []
    """The codes that mean success, such as `[0]`. Every other code is a failure."""


class LegacyError(Record, frozen=True, kw_only=True):
    """What one of the system's error codes, or an HTTP status, means."""

    meaning: str
    """What went wrong, in words for the model."""
    code: FailureCode = "BUSINESS_ERROR"
    """The code that the gateway answers with."""
    agent_hint: str = ""
    """What the model should do next. Leave it out for the usual advice."""
    customer_message: str = ""
    """A sentence that the model can pass on to the customer."""
