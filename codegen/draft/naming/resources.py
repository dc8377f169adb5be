"""Settling each name's resource by looking at its neighbours: one name for a collection, and whose it is."""

from collections import Counter, defaultdict
from typing import NamedTuple

from codegen.draft.naming.lexicon import Lexicon, Words
from codegen.draft.naming.name import Name
from codegen.draft.naming.reading import Reading

CURRENT_USER = ("current", "user")


class Placed(NamedTuple):
    name: Name
    reading: Reading
    nouns: tuple[Words, ...]
    """The things of the path, in the singular."""


def settle_resources(placed: list[Placed], lexicon: Lexicon) -> None:
    collections: dict[tuple[Words, ...], list[Name]] = defaultdict(list)
    keyed: set[Words] = set()
    with_records: set[tuple[Words, ...]] = set()
    for name, reading, nouns in placed:
        if nouns and not (reading.path_has_verb and name.resource[-1] != nouns[-1][-1]):
            collections[nouns].append(name)
        for depth, step in enumerate(reading.things):
            if step.keys:
                keyed.add(nouns[depth])
                with_records.add(nouns[: depth + 1])
    for nouns, members in collections.items():
        _agree(nouns[-1][-1], members)
    for each in placed:
        name, _, nouns = each
        name.parents = _parents(each)
        if name.parents and _needs_owner(each, lexicon, keyed, with_records):
            name.owners = frozenset({len(name.parents) - 1})


def _agree(head: str, members: list[Name]) -> None:
    """The tools of one collection share a resource, even where their ids word it differently."""
    if len(members) < 2 or len({name.resource for name in members}) == 1:
        return
    if votes := Counter(name.resource for name in members if name.resource[-1] == head):
        agreed = min(votes, key=lambda resource: (-votes[resource], len(resource)))
        for name in members:
            if head in (name.resource[0], name.resource[-1]):
                name.resource = agreed


def _parents(placed: Placed) -> tuple[Words, ...]:
    """The id's groups and the path's things, less what the resource says already."""
    name, reading, nouns = placed
    own = set(name.resource)
    if (
        len(nouns) > 1
        and not reading.path_has_verb
        and own.isdisjoint(nouns[-1])
        and not reading.things[-1].keys
    ):
        nouns = nouns[:-1]  # another word for the resource itself
    parents = list(nouns)
    for group in reversed(name.parents):
        if group not in nouns and not set(group) <= {word for noun in nouns for word in noun}:
            # A long name is a resource's, and a short one often just a chapter's.
            parents.insert(len(parents) if len(group) > 1 and group is name.parents[-1] else 0, group)
    return tuple([("my",) if each == CURRENT_USER else each for each in parents if not own.issuperset(each)])


def _needs_owner(
    placed: Placed, lexicon: Lexicon, keyed: set[Words], with_records: set[tuple[Words, ...]]
) -> bool:
    """Whether the resource means little alone."""
    name, reading, nouns = placed
    resource, owner = name.resource, name.parents[-1]
    if (
        reading.path_has_verb
        and reading.phrase.object
        and resource[-1] in lexicon.noun(reading.phrase.object)
    ) and (not nouns or set(resource).isdisjoint(nouns[-1])):  # `/user/updatePassword`
        return not nouns or owner == nouns[-1]
    if len(resource) > 1:
        return False
    if resource[0] in lexicon.dependent:
        return True
    # `/users/{id}/avatar` and `/albums/{id}/tracks` have no records of their own, or have them elsewhere.
    has_records = nouns in with_records and (resource,) not in with_records
    if has_records or not nouns or nouns[-1] != resource or not (owner in keyed or owner == ("my",)):
        return False
    return not (name.action == ("create",) and resource in keyed) and name.tail[:1] not in (("for",), ("of",))
