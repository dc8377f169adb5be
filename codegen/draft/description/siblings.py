"""The few tools that a model would most easily take for this one. Found through indexes, never by pairs."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from codegen.draft.description.directory import Listing
from codegen.draft.naming.lexicon import Lexicon, Words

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
        self._confused: dict[str, list[str]] = defaultdict(list)
        for group in lexicon.confused:
            for verb in group:
                self._confused[verb] += sorted({lexicon.kinds.get(other, other) for other in group} - {verb})
        self._of_resource: dict[Words, dict[str, list[Listing]]] = defaultdict(dict)
        self._of_thing: dict[tuple[str, str], list[Listing]] = defaultdict(list)
        for tool in sorted(tools, key=_place):
            self._of_resource[tool.resource].setdefault(tool.kind, []).append(tool)
            self._of_thing[tool.resource[-1], tool.kind].append(tool)

    def alternatives(self, tool: Listing) -> list[Listing]:
        """Tools that do something else to the same resource."""
        family = self._of_resource.get(tool.resource, {})
        opposite = tool.kind[2:] if tool.kind.startswith(("un", "de")) else f"un{tool.kind}"
        kinds = (opposite, *self._confused.get(tool.verb, ()), *_MISTAKEN_FOR.get(tool.kind, ()))
        found = [kind for kind in kinds if kind in family and kind != tool.kind]
        found = found or [kind for kind in _NEXT_BEST if kind in family and kind != tool.kind][:1]
        return [_nearest(family[kind], tool)[0] for kind in list(dict.fromkeys(found))[:_MOST]]

    def lookalikes(self, tool: Listing) -> list[Listing]:
        """Tools that do the same to this resource in another way, or to its namesake elsewhere."""
        same = self._of_resource.get(tool.resource, {}).get(tool.kind, [])
        return (
            _nearest(same, tool)[:_MOST]
            or _nearest(self._of_thing.get((tool.resource[-1], tool.kind), []), tool)[:1]
        )


def _place(tool: Listing) -> str:
    return tool.operation.path


def _nearest(tools: list[Listing], tool: Listing) -> list[Listing]:
    """The tool's neighbours in the order of paths, the plainest first."""
    if len(tools) > 2 * _MOST:
        middle = bisect_left(tools, _place(tool), key=_place)
        tools = tools[max(middle - _MOST, 0) : middle + _MOST + 1]
    others = [each for each in tools if each is not tool]
    if len(others) > 1:
        others.sort(
            key=lambda each: (
                each.action[1:] != tool.action[1:],
                -_shared_steps(each, tool),
                len(each.action),
            )
        )
    return others


def _shared_steps(one: Listing, other: Listing) -> int:
    pairs = enumerate(zip(one.steps, other.steps, strict=False))
    return next((n for n, (a, b) in pairs if a.words != b.words), min(len(one.steps), len(other.steps)))
