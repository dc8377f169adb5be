"""Finds the tools that a request needs: those that its words ask for, and those that supply their ids."""

import heapq
from collections.abc import Container, Iterable
from dataclasses import dataclass

from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace
from codegen.search.id_lookups import IdLookups, either
from codegen.search.lexicon import SearchLexicon
from codegen.search.profile import Profiler
from codegen.search.query import QueryReader
from codegen.search.ranking import Postings, Ranking


@dataclass(frozen=True, slots=True)
class Hit:
    tool: Tool
    score: float
    """From 0 to 1. It orders the hits of one search, and means nothing between searches."""
    supplies: str | None = None
    """The id of the tool that this one is listed for, because it gives that tool an argument."""

    @property
    def tool_id(self) -> str:
        return self.tool.id


class SearchIndex:
    def __init__(self, tools: Iterable[Tool], workspace: Workspace | None = None) -> None:
        self.tools = sorted(tools, key=lambda tool: tool.id)
        lexicon = SearchLexicon(workspace)
        profiles = list(map(Profiler(lexicon).profile, self.tools))
        postings = Postings(profiles)
        self._lookups = IdLookups(profiles)
        self._ranking = Ranking(profiles, postings, self._lookups.centrality)
        self._reader = QueryReader(lexicon, postings.by_term, self._lookups.centrality)
        self._ids = [tool.id for tool in self.tools]
        self._numbers = {
            name: number for number, tool in enumerate(self.tools) for name in (tool.id, tool.catalog_name)
        }

    def search(self, query: str, limit: int = 10, allowed: Container[str] | None = None) -> list[Hit]:
        """Best first. With `allowed`, only the tools with these ids are found."""

        def is_allowed(number: int) -> bool:
            return allowed is None or self._ids[number] in allowed

        parsed = self._reader.read(query)
        ranked = self._ranking.rank(parsed, is_allowed)
        asked = ranked.chances
        if (exact := self._numbers.get(query.strip())) is not None and is_allowed(exact):
            asked[exact] = 1
        lookups = self._lookups.find(parsed, ranked, is_allowed)
        scores = asked | {
            number: either(asked.get(number, 0), each.chance) for number, each in lookups.items()
        }
        if asked:
            # What was asked for leads, however many tools get their ids from one other.
            scores[max(asked, key=asked.__getitem__)] = 1

        def hit(number: int) -> Hit:
            lookup = lookups.get(number)
            user = lookup.user if lookup and lookup.chance > asked.get(number, 0) else None
            return Hit(self.tools[number], scores[number], None if user is None else self._ids[user])

        return [
            hit(number)
            for number in heapq.nsmallest(limit, scores, key=lambda number: (-scores[number], number))
        ]
