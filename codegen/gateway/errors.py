"""A call that fails in words fit for a model."""

import logging

from codegen.gateway.envelope import Code

log = logging.getLogger("manifestgen.gateway")
"""Takes what an operator needs to know and a model must not see."""

DO_NOT_RETRY = "Do not retry."
CHECK_FIRST = (
    "It may have taken effect. Do not repeat it blindly, even with a new idempotency_key: "
    "first check with a read tool, or tell the user that the outcome is unknown."
)
FOR_AN_ADMINISTRATOR = (
    "Do not retry. Tell the user that an administrator must look at it, and give the trace_id."
)
BROKE_OFF = "The call broke off after it had begun."


class ToolError(Exception):
    """Ends the call with this code in the envelope. The model reads `message` and `agent_hint` as written."""

    def __init__(
        self,
        code: Code,
        message: str,
        agent_hint: str = "Do not repeat this call unchanged. Tell the user what went wrong.",
        *,
        customer_message: str | None = None,
        fields: list[str] | None = None,
        retry_after_seconds: int | None = None,
        connect_url: str | None = None,
    ) -> None:
        super().__init__(message)
        self.code, self.message, self.agent_hint = code, message, agent_hint
        self.customer_message, self.fields = customer_message, fields
        self.retry_after_seconds, self.connect_url = retry_after_seconds, connect_url


class ForwardingError(ToolError):
    """Raised by the gateway itself, which knows whether the request left."""


def bad_argument(name: str, problem: str) -> ForwardingError:
    """For a value that the schema allows and the wire does not."""
    hint = f"{name} {problem}. Correct it or ask the user."
    return ForwardingError("PARAM_FORMAT_ERROR", f"{name} can't be sent as it is.", hint, fields=[name])


def not_sent(message: str) -> ForwardingError:
    hint = "Nothing was sent, so nothing changed. Try once more later; if it fails again, tell the user."
    return ForwardingError("UPSTREAM_ERROR", message, hint)


def unanswered(message: str, writes: bool) -> ForwardingError:
    """For a request that left and got no usable answer."""
    if writes:
        return ForwardingError("OUTCOME_UNKNOWN", message, CHECK_FIRST)
    hint = "Nothing was changed. Try once more later; if it fails again, tell the user."
    return ForwardingError("UPSTREAM_ERROR", message, hint)
