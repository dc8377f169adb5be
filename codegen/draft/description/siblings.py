"""The few tools that a model would most easily take for this one. Found through indexes, never by pairs."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from operator import attrgetter

from codegen.draft.description.listings import Listing
from codegen.draft.naming.lexicon import Lexicon, Words

_place = attrgetter("operation.path")
_MOST = 2
_MISTAKEN_FOR = {
    "get": ("search", "list"),
    "list": ("search", "get"),
    "search": ("get", "list"),
    "create": ("update",),
    "update": ("create",),
    "delete": ("update",),
}
_NEXT_BEST = ("get", "list", "update", "create")


class Siblings:
    def __init__(self, tools: Iterable[Listing], lexicon: Lexicon) -> None:
        self._vague = lexicon.dependent
        self._confused: dict[str, list[str]] = defaultdict(list)
        for group in lexicon.confused:
            for verb in group:
                self._confused[verb] += sorted({lexicon.kinds.get(other, other) for other in group} - {verb})
        self._of_resource: dict[Words, dict[str, list[Listing]]] = defaultdict(dict)
        self._of_thing: dict[tuple[Words, str], list[Listing]] = defaultdict(list)
        self._by_ending: dict[tuple[Words, str, Words], Listing] = {}
        for tool in sorted(tools, key=_place):
            self._of_resource[tool.resource].setdefault(tool.kind, []).append(tool)
            self._of_thing[self._thing(tool), tool.kind].append(tool)
            self._by_ending.setdefault((tool.resource, tool.kind, tool.action[1:]), tool)

    def alternatives(self, tool: Listing) -> list[Listing]:
        """Tools that do something else to the same resource."""
        family, own = self._of_resource.get(tool.resource, {}), tool.kind
        opposite = own[2:] if own.startswith(("un", "de")) else f"un{own}"
        kinds = (opposite, *self._confused.get(tool.verb, ()), *_MISTAKEN_FOR.get(own, ()))
        found = list({kind: None for kind in kinds if kind in family and kind != own})
        if not found:
            found = [
                kind
                for kind in (*_NEXT_BEST, *islice(family, 3))
                if kind in family and kind not in (own, "delete")
            ][:1]
        # The notes of a `get` already name the tools that find its id.
        return [self._counterpart(tool, family[kind]) for kind in found[: 1 if own == "get" else _MOST]]

    def lookalikes(self, tool: Listing) -> list[Listing]:
        """Tools that do the same to this resource in another way, or to its namesake elsewhere."""
        same = _nearest(self._of_resource.get(tool.resource, {}).get(tool.kind, []), tool)
        return same[:_MOST] or _nearest(self._of_thing.get((self._thing(tool), tool.kind), []), tool)[:1]

    def _counterpart(self, tool: Listing, others: list[Listing]) -> Listing:
        """`update_for_org` for `get_for_org`, or else the plain `update`."""
        if len(others) == 1:
            return others[0]
        kind = others[0].kind
        named = self._by_ending.get((tool.resource, kind, tool.action[1:]))
        return named or self._by_ending.get((tool.resource, kind, ())) or _nearest(others, tool)[0]

    def _thing(self, tool: Listing) -> Words:
        return tool.resource[-2:] if tool.resource[-1] in self._vague else tool.resource[-1:]


def _nearest(tools: list[Listing], tool: Listing) -> list[Listing]:
    """The tool's neighbours in the order of paths, those that share most of its path first."""
    path = tool.operation.path
    if len(tools) > 2 * _MOST:
        middle = bisect_left(tools, path, key=_place)
        tools = tools[max(middle - _MOST, 0) : middle + _MOST + 1]
    others = [each for each in tools if each is not tool]
    if len(others) > 1:
        others.sort(key=lambda each: (len(each.action) > 1, -_shared_steps(each, tool)))
    return others


def _shared_steps(one: Listing, other: Listing) -> int:
    shared = 0
    for step, other_step in zip(one.steps, other.steps, strict=False):
        if step.words != other_step.words:
            break
        shared += 1
    return shared
