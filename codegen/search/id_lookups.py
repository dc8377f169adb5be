"""The tools that a query needs without saying so: those that look up the ids which other tools take.

If a matching tool needs an id, the tools that find that id are listed too, up to two steps away. They come from
the manifest's `id_sources` and from the shape of the API.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from codegen.manifest.mentions import Mentions
from codegen.manifest.model import catalog_name
from codegen.manifest.tool import Tool
from codegen.search.lexicon import MINE
from codegen.search.profile import Profile
from codegen.search.query import Query
from codegen.search.ranking import Ranked, Scores
from codegen.text.todo import without_questions

Sources = tuple[tuple[int, float], ...]
"""The tools that could each give one id, by number and with a weight, best first."""

# The weight of a source:
_INFERRED = 0.5
"""No manifest names it."""
_IN_PASSING = 0.4
"""It is about something else, but has the thing in its result."""
_PER_NEED = 0.5
"""For each id that it needs itself."""
_PER_PLACE = 0.8
"""For each source that the manifest names before it."""
_OPTIONAL = 0.25
_WRITE = 0.05
"""It gives the id of what it has just made. A query that wants that made says so itself."""
_MOST_SOURCES = 12

# How well a source suits the query:
_SEARCH_WITHOUT_NAME = 0.15
_LIST_WITH_NAME = 0.4
_NARROW_LIST = 0.6
_MINE = 2
_FIT = 3

# The share of a tool's chance that passes on:
_TO_SOURCES = 0.8
_SPREAD = 0.6
_TO_FIRST_LIST = 0.4
"""The least for a list that the manifest names first, whatever the query looks like."""
_TO_READ_BEFORE_DELETE = 0.4
_TO_READ_BEFORE_WRITE = 0.16
_TO_PARENT = 0.25

_FOR_A_NAME = 0.6
"""The chance that a named thing must be searched for, whichever tool then takes it."""
_PER_FURTHER_USER = 0.5
"""Tools that use one source are mostly alternatives, so each further one adds less."""
_TOOLS_FOLLOWED = 15
_STEPS = 2


class Lookup(NamedTuple):
    chance: float
    user: int | None
    """The tool that needs it most."""


class IdLookups:
    def __init__(self, profiles: Sequence[Profile]) -> None:
        self._profiles = profiles
        self._numbers = {each.tool.catalog_name: number for number, each in enumerate(profiles)}
        self._mentions = Mentions(each.tool.id for each in profiles)
        counts = Counter(kind for each in profiles for kind in set(each.needs.values()))
        most = max(counts.values(), default=1)
        self.centrality: dict[str, float] = {kind: (count / most) ** 0.4 for kind, count in counts.items()}
        """By how many tools take each kind of id. A name of no stated kind is likely to be of a central one."""
        self._readers: dict[tuple[str, tuple[str, ...]], int] = {}
        """By system and route."""
        self._by_kind: dict[tuple[str, str], Scores] = defaultdict(dict)
        """By system and kind. The kind "" holds the searches that are for no one kind."""
        for number, each in enumerate(profiles):
            if each.reads:
                self._add_reader(number, each)
        searches = {number: self._search_weight(each) for number, each in enumerate(profiles) if each.finds}
        self._searches = _best(searches)
        self._sources_of = cache(self._find_sources)

    def find(self, query: Query, ranked: Ranked, allowed: Callable[[int], bool]) -> dict[int, Lookup]:
        is_about_mine = any(MINE in word.terms for word in query.words)

        def suitability(number: int) -> float:
            """A name calls for a search, and "my first…" for a list of the caller's own."""
            profile = self._profiles[number]
            as_search = profile.finds * max(query.named, _SEARCH_WITHOUT_NAME)
            as_list = (
                (profile.finds < 1)
                * (_LIST_WITH_NAME if query.named else 1)
                * (_NARROW_LIST if len(profile.core) > 1 else 1)
            )
            ownership = (_MINE if is_about_mine else 1 / _MINE) if MINE in profile.fields["head"] else 1
            return (as_search + as_list) * ownership * (1 + _FIT * ranked.fits.get(number, 0))

        @cache
        def shares(sources: Sources) -> list[tuple[int, float]]:
            weights = {number: weight * suitability(number) for number, weight in sources if allowed(number)}
            total = max(sum(weights.values()), 1)
            return [(number, _TO_SOURCES * (weight / total) ** _SPREAD) for number, weight in weights.items()]

        gains: dict[int, dict[int | None, float]] = defaultdict(dict)
        for number, share in shares(self._searches) if query.named else ():
            gains[number][None] = _FOR_A_NAME * query.named * share
        needed = ranked.chances
        for _ in range(_STEPS):
            passed: Scores = {}
            for user in heapq.nlargest(_TOOLS_FOLLOWED, needed, key=needed.__getitem__):
                by_query = (pair for sources in self._sources_of(user) for pair in shares(sources))
                for number, share in (*by_query, *self._fixed_shares(user)):
                    gain = needed[user] * share
                    if number != user and allowed(number) and gain > gains[number].get(user, 0):
                        gains[number][user] = gain
                        passed[number] = max(passed.get(number, 0), gain)
            needed = passed
        return {number: _lookup(found) for number, found in gains.items() if found}

    def _add_reader(self, number: int, profile: Profile) -> None:
        system, weight = profile.tool.system_name, _PER_NEED ** len(profile.needs)
        self._readers.setdefault((system, profile.route), number)
        weights = dict.fromkeys(profile.yields, _IN_PASSING)
        if profile.subject in self.centrality:
            weights[profile.subject] = weight if profile.finds or profile.route[-1] != "{}" else 0
        elif profile.finds == 1:
            weights |= {"": weight / 2} | dict.fromkeys(profile.fields["choices"], weight)
        for kind, value in weights.items():
            if value and kind not in profile.needs.values():
                self._by_kind[system, kind][number] = value

    def _search_weight(self, profile: Profile) -> float:
        general = 1 if len(profile.core) < 2 or profile.fields["choices"] else 0.5
        centrality = self.centrality.get(profile.subject, general)
        return (profile.finds * _PER_NEED ** len(profile.needs)) ** 2 * centrality

    def _find_sources(self, user: int) -> list[Sources]:
        """For each id that the tool takes."""
        profile = self._profiles[user]
        tool = profile.tool
        weights: dict[str, Scores] = defaultdict(dict)
        for name, kind in profile.needs.items():
            for key in ("", kind):
                found = self._by_kind.get((tool.system_name, key), {})
                weights[name] |= {number: weight * _INFERRED for number, weight in found.items()}
        required = tool.visible_parameters.get("required", ())
        for name, sources in self._stated(tool):
            need = 1 if name in required or name not in tool.manifest.id_sources else _OPTIONAL
            for place, number in enumerate(sources):
                weights[name][number] = (
                    need * _PER_PLACE**place * (1 if self._profiles[number].reads else _WRITE)
                )
        return list(map(_best, weights.values()))

    def _stated(self, tool: Tool) -> Iterator[tuple[str, list[int]]]:
        """The tools in `id_sources` by parameter, and then each tool that the parameter notes name."""
        parameters = tool.visible_parameters["properties"]
        for name, sources in tool.manifest.id_sources.items():
            if name in parameters:
                found = (self._numbers.get(catalog_name(source.tool)) for source in sources)
                yield name, [number for number in found if number is not None]
        notes = without_questions(tool.manifest.description.parameter_notes)
        for name in self._mentions.names_in(notes, parameters):
            yield name, [self._numbers[name]]

    def _fixed_shares(self, user: int) -> Iterator[tuple[int, float]]:
        """The lists that the manifest names first, the read of the same path, and the read of its parent."""
        for number, weight in (sources[0] for sources in self._sources_of(user) if sources):
            if weight == 1 and not self._profiles[number].finds:
                yield number, _TO_FIRST_LIST
        profile = self._profiles[user]
        route = profile.route
        routes = {route: _TO_READ_BEFORE_DELETE if "@delete" in profile.verbs else _TO_READ_BEFORE_WRITE}
        if "{}" in route[:-1]:
            routes[route[: len(route) - route[-2::-1].index("{}") - 1]] = _TO_PARENT
        for each, share in routes.items():
            if (reader := self._readers.get((profile.tool.system_name, each))) is not None:
                yield reader, share


def either(*chances: float) -> float:
    return 1 - math.prod(1 - chance for chance in chances)


def _best(weights: Scores) -> Sources:
    return tuple(sorted(weights.items(), key=lambda pair: (-pair[1], pair[0]))[:_MOST_SOURCES])


def _lookup(gains: dict[int | None, float]) -> Lookup:
    users = sorted(gains, key=gains.__getitem__, reverse=True)
    chance = either(*(gains[user] * _PER_FURTHER_USER**place for place, user in enumerate(users)))
    return Lookup(chance, next((user for user in users if user is not None), None))
