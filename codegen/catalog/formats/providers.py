"""Each provider's wrapping of the tools. A file is the part of a request that holds them."""

import io
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import msgspec

from codegen.catalog.entry import DESCRIPTION_CHARACTERS, CatalogEntry
from codegen.catalog.formats.dialects import (
    NotStrict,
    bedrock_schema,
    first_parameter,
    gemini_schema,
    openai_schema,
    strict_schema,
)
from codegen.catalog.prose import joined
from codegen.common.data import JsonObject
from codegen.manifest.model import HIGH_RISKS

_NAMESPACE_TOOLS = 9
_ANTHROPIC_SEARCH = {"type": "tool_search_tool_bm25_20251119", "name": "tool_search_tool_bm25"}


@dataclass(frozen=True)
class ToolList:
    """The tools to wrap, and how."""

    entries: Sequence[CatalogEntry]
    strict: bool = False
    deferred: bool = False
    not_strict: dict[str, str] = field(default_factory=dict)
    """Filled while wrapping: why each of these tools was left out of strict mode."""


def mcp_tool(entry: CatalogEntry) -> JsonObject:
    """A write always has both of its hints, since MCP's defaults assume the worst."""
    reads = entry.risk_level == "low"
    destroys = entry.risk_level in HIGH_RISKS or not (reads or entry.only_adds)
    hints = {"readOnlyHint": reads, "destructiveHint": destroys, "idempotentHint": entry.idempotent}
    title = {"title": entry.title} if entry.title else {}
    return _named(entry) | title | {"inputSchema": entry.input_schema, "annotations": hints}


def _named(entry: CatalogEntry) -> JsonObject:
    return {"name": entry.name, "description": entry.description}


def _function(entry: CatalogEntry, listing: ToolList) -> JsonObject:
    """`strict` is always written: left out, Chat and Responses differ in what they assume."""
    if listing.strict:
        try:
            if entry.null_deletes:
                raise NotStrict("a null deletes a field here, and strict mode would send one for 'not given'")
            return _named(entry) | {
                "parameters": strict_schema(openai_schema(entry.input_schema, strict=True)),
                "strict": True,
            }
        except NotStrict as reason:
            listing.not_strict[entry.name] = str(reason)
    return _named(entry) | {"parameters": openai_schema(entry.input_schema, strict=False), "strict": False}


def _mcp(listing: ToolList) -> list[JsonObject]:
    return [mcp_tool(entry) for entry in listing.entries]


def _openai(listing: ToolList) -> list[JsonObject]:
    return [{"type": "function", "function": _function(entry, listing)} for entry in listing.entries]


def _openai_responses(listing: ToolList) -> list[JsonObject]:
    if not listing.deferred:
        return [{"type": "function"} | _function(entry, listing) for entry in listing.entries]
    # Outside a namespace, a deferred function still shows its name and description.
    groups: dict[str, list[CatalogEntry]] = defaultdict(list)
    for entry in listing.entries:
        groups[entry.group[:52]].append(entry)
    tools = [
        {"type": "tool_search"},
        *({"type": "function"} | _function(each, listing) for each in groups.pop("", ())),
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
                        {"type": "function"} | _function(each, listing) | {"defer_loading": True}
                        for each in members
                    ],
                }
            )
    return tools


def _anthropic(listing: ToolList) -> list[JsonObject]:
    tools = [
        _named(entry)
        | {"input_schema": entry.input_schema}
        | ({"defer_loading": True} if listing.deferred and entry.group else {})
        for entry in listing.entries
    ]
    return [_ANTHROPIC_SEARCH, *tools] if listing.deferred else tools


def _gemini(listing: ToolList) -> list[JsonObject]:
    return [
        _named(each) | {"parametersJsonSchema": gemini_schema(each.input_schema)} for each in listing.entries
    ]


def _bedrock(listing: ToolList) -> list[JsonObject]:
    tools = []
    for entry in listing.entries:
        schema, notes = bedrock_schema(entry.input_schema)
        words = {"description": joined(entry.description, notes)}
        if len(words["description"]) > DESCRIPTION_CHARACTERS and (name := first_parameter(schema)):
            holder = schema["properties"][name]
            holder = holder | {"description": joined(holder.get("description", ""), notes)}
            schema, words = schema | {"properties": schema["properties"] | {name: holder}}, {}
        tools.append({"toolSpec": _named(entry) | words | {"inputSchema": {"json": schema}}})
    return tools


@dataclass(frozen=True, slots=True)
class Provider:
    tools: Callable[[ToolList], list[JsonObject]]
    around: Callable[[object], JsonObject] = lambda tools: {"tools": tools}
    most_tools: int | None = None
    most_deferred: int | None = None
    defers: bool = False

    def render(self, listing: ToolList) -> bytes:
        """Compact JSON with a line for each tool, so that a diff shows which ones changed."""
        before, _, after = msgspec.json.encode(self.around([])).partition(b"[]")
        content = io.BytesIO()
        content.write(before + b"[")
        for position, tool in enumerate(self.tools(listing)):
            content.write((b",\n" if position else b"\n") + msgspec.json.encode(tool))
        content.write(b"\n]" + after + b"\n")
        return content.getvalue()


PROVIDERS = {
    "mcp": Provider(_mcp),
    "openai": Provider(_openai, most_tools=128),
    "openai-responses": Provider(_openai_responses, defers=True),
    "anthropic": Provider(_anthropic, defers=True, most_deferred=10_000),
    "gemini": Provider(_gemini, lambda tools: {"tools": [{"functionDeclarations": tools}]}, most_tools=512),
    "bedrock": Provider(_bedrock, lambda tools: {"toolConfig": {"tools": tools}}),
}
"""A row here is all that a provider needs: the commands and the gateway take their choices from it."""
FORMATS = ("prompt", *PROVIDERS)


def refusal_of(format_name: str, listing: ToolList) -> str | None:
    """Why the format can't hold these tools, and the cure."""
    provider = PROVIDERS.get(format_name)
    most = provider and (provider.most_deferred if listing.deferred else provider.most_tools)
    if most and len(listing.entries) > most:
        return (
            f"{format_name} takes at most {most:,} tools, and this catalog has {len(listing.entries):,}. Narrow it "
            "with --system, --tag, --role or --max-risk, or let the model search with --mode meta."
        )
    if listing.deferred and not (provider and provider.defers):
        able = " and ".join(name for name, each in PROVIDERS.items() if each.defers)
        return f"{format_name} has no deferred loading; only {able} have. Use --mode meta for it."
    return None
