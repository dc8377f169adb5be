"""Listing, searching and describing the tools of one loaded workspace, as one caller may see them."""

import asyncio
from collections.abc import Mapping
from functools import cached_property

from codegen.catalog.entries import Entries
from codegen.catalog.entry import builtin_entries
from codegen.catalog.formats.providers import PROVIDERS, ToolList
from codegen.common.data import JsonObject
from codegen.gateway.arguments.check import ArgumentCheck
from codegen.gateway.errors import ToolError
from codegen.manifest.model import Language
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.search.index import SearchIndex

Usable = Mapping[str, Tool]

_LISTINGS_KEPT = 32


class ToolCatalog:
    """Slow work is done in a thread, one piece at a time, so that calls go on meanwhile."""

    def __init__(self, registry: Registry, tools: list[Tool], language: Language) -> None:
        self._registry, self._tools = registry, tools
        self._listings: dict[tuple[str, tuple[str, ...]], list[JsonObject]] = {}
        self._lock = asyncio.Lock()
        self.builtins = builtin_entries(language, registry.workspace)
        self.checks = {tool_id: ArgumentCheck(entry.input_schema) for tool_id, entry in self.builtins.items()}

    @cached_property
    def _entries(self) -> Entries:
        return Entries(self._registry, self._tools)

    @cached_property
    def _index(self) -> SearchIndex:
        return SearchIndex(self._tools, self._registry.workspace)

    async def listing(self, usable: Usable, provider: str) -> list[JsonObject]:
        """These tools, then the built-in ones."""

        def render() -> list[JsonObject]:
            entries = self._entries.among(usable.values())
            return PROVIDERS[provider].tools(
                ToolList([*map(entries.of, usable.values()), *self.builtins.values()])
            )

        key = (provider, tuple(usable))
        async with self._lock:
            if key not in self._listings:
                if len(self._listings) >= _LISTINGS_KEPT:
                    del self._listings[next(iter(self._listings))]
                self._listings[key] = await asyncio.to_thread(render)
            return self._listings[key]

    async def search(self, usable: Usable, query: str, limit: int = 10) -> list[JsonObject]:
        def find() -> list[JsonObject]:
            entries = self._entries.among(usable.values())
            return [entries.summary(hit.tool) for hit in self._index.search(query, limit, usable)]

        async with self._lock:
            return await asyncio.to_thread(find)

    async def describe(self, usable: Usable, tool: Tool, path: str = "") -> JsonObject:
        try:
            async with self._lock:
                return await asyncio.to_thread(
                    lambda: self._entries.among(usable.values()).describe(tool, path)
                )
        except LookupError as error:
            raise ToolError(
                "PARAM_FORMAT_ERROR", "path is not valid.", error.args[0], fields=["path"]
            ) from None
