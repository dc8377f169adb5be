"""The few tools that a model would most easily take for this one. Found through indexes, never by pairs."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from os.path import commonprefix

from codegen.analysis.facts import Facts
from codegen.analysis.lexicon import Lexicon
from codegen.text.words import Words

_path = attrgetter("operation.path")
_NEIGHBOURS = 3
_MISTAKEN_FOR = {
    "get": ("search", "list"),
    "list": ("search", "get"),
    "search": ("get", "list"),
    "create": ("update",),
    "update": ("create",),
    "delete": ("update",),
}


class Siblings:
    def __init__(self, offered: Iterable[Facts], lexicon: Lexicon) -> None:
        self._confused: dict[str, list[str]] = defaultdict(list)
        for group in lexicon.confused:
            for verb in group:
                self._confused[verb] += sorted(group - {verb})
        self._by_resource: dict[object, dict[str, list[Facts]]] = defaultdict(lambda: defaultdict(list))
        self._namesakes: dict[tuple[Words, str], list[Facts]] = defaultdict(list)
        for facts in sorted(offered, key=_path):
            resource = facts.resource.value
            if facts.resource.certain and facts.action.certain and not _is_spare(facts):
                self._by_resource[facts.parents, resource][_action(facts)].append(facts)
                # An order's history is nothing like a rate's.
                if facts.kind in ("list", "search") and not lexicon.dependent.issuperset(resource):
                    self._namesakes[resource, facts.kind].append(facts)

    def of(self, facts: Facts) -> list[Facts]:
        """Up to two that do something else to its resource, then one that does the same in another way or place."""
        by_action, own = self._by_resource.get((facts.parents, facts.resource.value), {}), _action(facts)
        if not (facts.resource.certain and facts.action.certain and own in by_action):
            return []
        opposite = own[2:] if own.startswith(("un", "de")) else f"un{own}"
        is_special_write = facts.qualifier and facts.effect.value != "read"  # `set_password`
        mistaken_for = () if is_special_write else _MISTAKEN_FOR.get(own, ())
        actions = dict.fromkeys((opposite, *self._confused.get(facts.action.value, ()), *mistaken_for))
        others = [by_action[each] for each in actions if each in by_action and each != own]
        namesakes = self._namesakes.get((facts.resource.value, own), [])
        alike = _nearest(by_action[own], facts) or _nearest(namesakes, facts)
        return [_nearest(each, facts)[0] for each in others[: 1 if own == "get" else 2]] + alike[:1]


def _is_spare(facts: Facts) -> bool:
    """It returns no body, or is one more method of a handler that answers to them all."""
    method = facts.operation.method
    return method in ("HEAD", "OPTIONS", "TRACE") or method not in (facts.evidence.method, "POST")


def _action(facts: Facts) -> str:
    return facts.action.value if facts.kind == "other" else facts.kind


def _nearest(tools: list[Facts], facts: Facts) -> list[Facts]:
    """The other tools, the plain ones first, and then those that share most of the path."""
    if len(tools) < 2:
        return [] if facts in tools else tools
    path = facts.operation.path
    if len(tools) > 2 * _NEIGHBOURS:
        middle = bisect_left(tools, path, key=_path)
        tools = tools[max(middle - _NEIGHBOURS, 0) : middle + _NEIGHBOURS + 1]
    others = [each for each in tools if each is not facts]
    if len(others) > 1:
        others.sort(
            key=lambda each: (
                each.qualifier != facts.qualifier,
                bool(each.qualifier),
                -len(commonprefix([each.operation.path, path])),  # noqa: RUF071
                len(each.operation.path),
                each.operation.method == "PUT",  # a PATCH is the safer way to change a record
            )
        )
    return others
