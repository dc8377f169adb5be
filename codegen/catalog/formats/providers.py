"""Each provider's wrapping of the tools. A file is the part of a request that holds them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import msgspec

from codegen.catalog.entry import Entry
from codegen.catalog.formats.dialects import gemini_schema
from codegen.catalog.formats.strict import NotStrict, strict_schema
from codegen.common.data import JsonObject
from codegen.manifest.model import HIGH_RISKS

_NAMESPACE_TOOLS = 9
_ANTHROPIC_SEARCH = {"type": "tool_search_tool_bm25_20251119", "name": "tool_search_tool_bm25"}


@dataclass(frozen=True)
class Offer:
    """The tools to wrap, and how."""

    entries: Sequence[Entry]
    strict: bool = False
    deferred: bool = False
    not_strict: dict[str, str] = field(default_factory=dict)
    """Filled while wrapping: why each of these tools was left out of strict mode."""


def mcp_tool(entry: Entry) -> JsonObject:
    """A write always has both of its hints, since MCP's defaults assume the worst."""
    hints = {"readOnlyHint": entry.risk_level == "low"}
    hints |= {"destructiveHint": entry.risk_level in HIGH_RISKS, "idempotentHint": entry.idempotent}
    title = {"title": entry.title} if entry.title else {}
    return _named(entry) | title | {"inputSchema": entry.input_schema, "annotations": hints}


def _named(entry: Entry) -> JsonObject:
    return {"name": entry.name, "description": entry.description}


def _function(entry: Entry, offer: Offer) -> JsonObject:
    """`strict` is always written: left out, Chat and Responses differ in what they assume."""
    if offer.strict:
        try:
            return _named(entry) | {"parameters": strict_schema(entry.input_schema), "strict": True}
        except NotStrict as reason:
            offer.not_strict[entry.name] = str(reason)
    return _named(entry) | {"parameters": entry.input_schema, "strict": False}


def _mcp(offer: Offer) -> list[JsonObject]:
    return [mcp_tool(entry) for entry in offer.entries]


def _openai(offer: Offer) -> list[JsonObject]:
    return [{"type": "function", "function": _function(entry, offer)} for entry in offer.entries]


def _openai_responses(offer: Offer) -> list[JsonObject]:
    if not offer.deferred:
        return [{"type": "function"} | _function(entry, offer) for entry in offer.entries]
    # Outside a namespace, a deferred function still shows its name and description.
    groups: dict[str, list[Entry]] = defaultdict(list)
    for entry in offer.entries:
        groups[entry.group[:52]].append(entry)
    tools = [
        {"type": "tool_search"},
        *({"type": "function"} | _function(each, offer) for each in groups.pop("", ())),
    ]
    parts: Counter[str] = Counter()
    for group, entries in groups.items():
        for start in range(0, len(entries), _NAMESPACE_TOOLS):
            members = entries[start : start + _NAMESPACE_TOOLS]
            parts[group] += 1
            tools.append(
                {
                    "type": "namespace",
                    "name": f"{group}-tools{parts[group] if start else ''}",
                    "description": "; ".join((each.title or each.name)[:100] for each in members),
                    "tools": [
                        {"type": "function"} | _function(each, offer) | {"defer_loading": True}
                        for each in members
                    ],
                }
            )
    return tools


def _anthropic(offer: Offer) -> list[JsonObject]:
    tools = [
        _named(entry)
        | {"input_schema": entry.input_schema}
        | ({"defer_loading": True} if offer.deferred and entry.group else {})
        for entry in offer.entries
    ]
    return [_ANTHROPIC_SEARCH, *tools] if offer.deferred else tools


def _gemini(offer: Offer) -> list[JsonObject]:
    return [
        _named(each) | {"parametersJsonSchema": gemini_schema(each.input_schema)} for each in offer.entries
    ]


def _bedrock(offer: Offer) -> list[JsonObject]:
    return [
        {"toolSpec": _named(each) | {"inputSchema": {"json": each.input_schema}}} for each in offer.entries
    ]


@dataclass(frozen=True, slots=True)
class Provider:
    tools: Callable[[Offer], list[JsonObject]]
    around: Callable[[object], JsonObject] = lambda tools: {"tools": tools}
    most_tools: int | None = None
    most_deferred: int | None = None
    defers: bool = False

    def render(self, offer: Offer) -> str:
        """Compact JSON with a line for each tool, so that a diff shows which ones changed."""
        lines = b",\n".join(map(msgspec.json.encode, self.tools(offer)))
        return msgspec.json.encode(self.around(msgspec.Raw(b"[\n%s\n]" % lines))).decode() + "\n"


PROVIDERS = {
    "mcp": Provider(_mcp),
    "openai": Provider(_openai, most_tools=128),
    "openai-responses": Provider(_openai_responses, defers=True),
    "anthropic": Provider(_anthropic, defers=True, most_deferred=10_000),
    "gemini": Provider(_gemini, lambda tools: {"tools": [{"functionDeclarations": tools}]}, most_tools=512),
    "bedrock": Provider(_bedrock, lambda tools: {"toolConfig": {"tools": tools}}),
}
