"""The envelope's codes for a failure, which a system's file also names."""

from typing import Literal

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
