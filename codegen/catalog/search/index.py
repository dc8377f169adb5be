"""Finds the tools that a request needs."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from codegen.common.words import split_words
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Hit:
    tool: Tool
    score: float
    supplies: str | None = None
    """The id of the tool that this one was added for, because it gives that tool an argument."""

    @property
    def tool_id(self) -> str:
        return self.tool.id


class SearchIndex:
    def __init__(self, tools: Iterable[Tool], workspace: Workspace | None = None) -> None:
        self.tools = tools = list(tools)
        self._words = {
            tool: set(split_words(f"{tool.id} {tool.manifest.description.purpose}")) for tool in tools
        }

    def search(self, query: str, limit: int = 10, allowed: Container[str] | None = None) -> list[Hit]:
        asked = set(split_words(query))
        hits = [
            Hit(tool, len(words & asked))
            for tool, words in self._words.items()
            if allowed is None or tool.id in allowed
        ]
        return sorted((hit for hit in hits if hit.score), key=lambda hit: -hit.score)[:limit]
