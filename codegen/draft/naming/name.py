"""A tool id in its parts, and its spelling within the length that providers allow."""

from itertools import product

from msgspec import Struct

from codegen.analysis.facts import Facts
from codegen.manifest.model import TOOL_ID_LENGTH
from codegen.text.words import Words

_OWNER_PREPOSITIONS = ("for", "from", "in", "of", "on", "to")
_BEFORE_THE_VERB = ("batch", "bulk", "force", "soft", "partial", "quick", "request")
_LONGEST_VERB = 20
_ABBREVIATIONS = (8, 5, 3)


class Name(Struct, eq=False):
    """Spelt `system_owners_resource.action_tail_marks`. Owners and marks are added to tell clashing names apart."""

    facts: Facts
    resource: Words
    action: Words
    tail: Words
    """Which records the action is for: `by_status`."""
    parents: tuple[Words, ...]
    owners: frozenset[int] = frozenset()
    """Which of the parents are spelt out."""
    system: Words = ()
    marks: Words = ()

    @classmethod
    def of(cls, facts: Facts, system: Words, given: str) -> "Name":
        """`system` stands in for a missing resource. `given` is any name from an extension: `cancelOrder`."""
        if given:
            lexicon = facts.evidence.lexicon
            phrase = facts.evidence.phrases.name(lexicon.words(given), "id", True)
            resource = lexicon.noun(phrase.thing) or facts.resource.value or system
            return cls(facts, resource, (phrase.verb.name or facts.action.value,), phrase.tail, facts.parents)
        action = tuple(facts.action.value.split("_"))
        for word in facts.manner:
            action = (word, *action) if word in _BEFORE_THE_VERB else (*action, word)
        tail = () if set(facts.qualifier) <= set(action) else facts.qualifier
        owners = frozenset((len(facts.parents) - 1,) if facts.needs_parent else ())
        return cls(facts, facts.resource.value or system, action, tail, facts.parents, owners)

    def spell(self) -> str:
        owners: Words = ()
        for place in sorted(self.owners, reverse=True):
            owners = _before(self.parents[place], owners + self.resource) + owners
        owners, tail = self.system + owners, self.tail
        if (
            len(tail) > 1
            and tail[0] in _OWNER_PREPOSITIONS
            and set(owners + self.resource).issuperset(tail[1:])
        ):
            tail = ()  # not playlist_track.add_to_playlist
        tool_id = _joined(owners + self.resource, self.action + tail + self.marks)
        return tool_id if len(tool_id) <= TOOL_ID_LENGTH else self._shortened([*owners])

    def _shortened(self, owners: list[str]) -> str:
        """Gives up the last words of the action, then the ends of the owners' words, then the first words."""
        action = [*self.action, *self.tail]

        def spelt() -> str:
            return _joined((*owners, *self.resource), (*action, *self.marks))

        # A short last word, such as `for`, would dangle.
        while len(action) > len(self.action) and (len(spelt()) > TOOL_ID_LENGTH or len(action[-1]) < 4):
            del action[-1]
        for length, place in product(_ABBREVIATIONS, range(len(owners))):
            if len(spelt()) > TOOL_ID_LENGTH:
                owners[place] = owners[place][:length]
        if len(spelt()) <= TOOL_ID_LENGTH:
            return spelt()
        verb = action[0][:_LONGEST_VERB]
        ending = (verb, *_last_words((*action[1:], *self.marks), TOOL_ID_LENGTH // 2 - len(verb) - 1))
        return _joined(
            _last_words((*owners, *self.resource), TOOL_ID_LENGTH - len("_".join(ending)) - 2), ending
        )


def _last_words(words: Words, room: int) -> Words:
    """As many as fit whole, or else the start of the last."""
    while len(words) > 1 and len("_".join(words)) > room:
        words = words[1:]
    return tuple(word[:room] for word in words)


def _before(owner: Words, resource: Words) -> Words:
    """The owner's words, less those that the rest starts with: not `sales_order_order_line`."""
    start = owner.index(resource[0]) if resource[0] in owner else len(owner)
    return owner[:start] if owner[start:] == resource[: len(owner) - start] else owner


def _joined(resource: Words, action: Words) -> str:
    tool_id = f"{'_'.join(resource)}.{'_'.join(action)}"
    return tool_id if tool_id[0].isalpha() else f"n{tool_id}"
