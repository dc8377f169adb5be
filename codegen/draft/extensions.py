"""What an API's owner wrote for agents beside an operation. The extensions about risk are read in risk/."""

from typing import Any

from msgspec import Struct

from codegen.common.data import as_map
from codegen.draft.text import clean
from codegen.manifest.model import PARTS
from codegen.manifest.proposals import SCHEMA_KEY, Proposal, proposal_from
from codegen.spec.model import OperationSummary

_OTHER_TOOLS = ("x-mcp", "x-speakeasy-mcp", "x-gram")


class Overrides(Struct, frozen=True):
    tool_name: str = ""
    title: str = ""
    parts: dict[str, str] = {}
    switched_off_by: str = ""
    """The extension that keeps the operation from agents."""


_NONE = Overrides()


def overrides_of(operation: OperationSummary) -> Overrides:
    """Where extensions disagree, `x-agent` wins. A value of the wrong type is passed over."""
    extensions = operation.extensions
    if "x-agent" not in extensions and extensions.keys().isdisjoint(_OTHER_TOOLS):
        return _NONE
    agent, mcp, speakeasy, gram = (as_map(extensions.get(key)) for key in ("x-agent", *_OTHER_TOOLS))
    written = as_map(agent.get("description")) | agent
    parts = {part: _text(written.get(part)) for part in PARTS}
    parts["purpose"] = parts["purpose"] or _text(
        *(e.get("description") for e in (agent, mcp, speakeasy, gram))
    )
    names = [each.get("name") for each in (mcp, speakeasy, gram)]
    switches = {
        "x-agent": extensions.get("x-agent") is False or agent.get("skip") is True,
        "x-mcp": extensions.get("x-mcp") is False or mcp.get("skip") is True,
        "x-speakeasy-mcp": speakeasy.get("disabled") is True,
    }
    return Overrides(
        tool_name=_text(agent.get("tool_id"), *names),
        title=_text(agent.get("name"), speakeasy.get("title"), gram.get("summary"), *names),
        parts={part: text for part, text in parts.items() if text},
        switched_off_by=next((key for key, is_off in switches.items() if is_off), ""),
    )


def proposals_of(operation: OperationSummary) -> dict[str, Proposal]:
    """Its `x-proposals`, by the dotted key of the question that each would answer."""
    given = as_map(operation.extensions.get(SCHEMA_KEY))
    return {str(key): proposal for key, each in given.items() if (proposal := proposal_from(each))}


def _text(*values: Any) -> str:
    """The first that is text, or a list of texts."""
    for value in values:
        lines = value if isinstance(value, list) else [value]
        if text := clean("\n".join(line for line in lines if isinstance(line, str))):
            return text
    return ""
