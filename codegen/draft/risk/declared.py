"""What an API's owner says of an operation's risk, in extensions beside the handler."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from codegen.common.data import JsonObject, as_list, as_map
from codegen.manifest.model import RISK_SPELLINGS, Risk


class Claim(NamedTuple):
    extension: str
    at_least: Risk = "low"
    at_most: Risk = "critical"
    """Below the inferred level, this is a request that is left to review."""
    reason: str = ""
    writes: bool = False
    ask_first: bool = False
    unreadable: bool = False


_KEYS = frozenset(
    {"x-agent", "x-speakeasy-mcp", "x-gram", "x-openai-isConsequential", "x-requireConfirmation"}
)
_FLAGS = {"true": True, "yes": True, "enabled": True, "false": False, "no": False, "disabled": False}


def claims(extensions: JsonObject) -> list[Claim]:
    return [] if _KEYS.isdisjoint(extensions) else list(_claims(extensions))


def _claims(extensions: JsonObject) -> Iterator[Claim]:
    agent = as_map(extensions.get("x-agent"))
    reason = agent.get("risk_reason")
    reason = reason if isinstance(reason, str) else ""
    if (given := agent.get("risk_level", agent.get("risk"))) is not None:
        level = RISK_SPELLINGS.get(str(given).strip().lower())
        yield Claim("x-agent", level, level, reason) if level else Claim("x-agent", "high", unreadable=True)
    elif reason:
        yield Claim("x-agent", reason=reason)

    hints = as_map(extensions.get("x-speakeasy-mcp"))
    scopes = as_list(hints.get("scopes"))
    if _flag(hints.get("destructiveHint")) or "destructive" in scopes:
        yield Claim("x-speakeasy-mcp", "high", writes=True)
    elif _flag(hints.get("readOnlyHint")) is False or "write" in scopes:
        yield Claim("x-speakeasy-mcp", "medium", writes=True)
    elif _flag(hints.get("readOnlyHint")) or "read" in scopes:
        yield Claim("x-speakeasy-mcp", at_most="low")

    confirm = str(as_map(extensions.get("x-gram")).get("confirm")).lower()
    if confirm == "session":
        yield Claim("x-gram", "medium", ask_first=True)
    for extension, always in (
        ("x-gram", {"always": True, "never": False}.get(confirm)),
        ("x-openai-isConsequential", _flag(extensions.get("x-openai-isConsequential"))),
        ("x-requireConfirmation", _flag(extensions.get("x-requireConfirmation"))),
    ):
        if always is not None:
            yield Claim(extension, "high") if always else Claim(extension, at_most="medium")


def said_idempotent(extensions: JsonObject) -> bool | None:
    return _flag(as_map(extensions.get("x-speakeasy-mcp")).get("idempotentHint"))


def _flag(value: Any) -> bool | None:
    return _FLAGS.get(str(value).lower())
