"""A writing operation as the rules see it."""

from collections.abc import Mapping
from typing import NamedTuple

from codegen.common.data import Schema
from codegen.draft.risk.lexicon import Kind, Lexicon
from codegen.draft.risk.wording import Wording

_FILLERS = frozenset(
    {"id", "ids", "uuid", "entity", "object", "resource", "record", "v1", "v2", "v3", "信息"}
)


class Write(NamedTuple):
    lexicon: Lexicon
    wording: Wording
    method: str
    verbs: Mapping[Kind, str]
    heads: list[str]
    """The main noun of each source's object."""
    inputs: Mapping[str, Schema]
    takes_list: bool
    """The whole body is an array."""
    new_secret: str
    """A field of the result that holds a secret which the caller did not send."""

    def head(self, nouns: frozenset[str]) -> str:
        return first_in(nouns, self.heads)

    def word(self, nouns: frozenset[str]) -> str:
        return first_in(nouns, self.wording.words + self.wording.path.parents)

    def verb(self, verbs: frozenset[str]) -> str:
        return first_in(verbs, list(self.verbs.values()))

    def says(self, verbs: frozenset[str]) -> bool:
        """Whether any source uses one of these verbs, even one that yielded to another."""
        return not verbs.isdisjoint([clue.phrase.verb for clue in self.wording.clues])

    def many(self) -> str:
        """`all` in "delete all rules", or `bulk` in `bulkDelete`. One batch or bulk job is not many."""
        leading = first_in(self.lexicon.many, [clue.phrase.words[0] for clue in self.wording.clues])
        word = leading or first_in(self.lexicon.many, sum(self.wording.things, ()))
        return "" if self.wording.path.addressed and not leading and word in ("batch", "bulk") else word

    @property
    def removes(self) -> bool:
        return "delete" in self.verbs or "wipe" in self.verbs


def first_in(known: frozenset[str], words: list[str] | tuple[str, ...]) -> str:
    return "" if known.isdisjoint(words) else next(filter(known.__contains__, words))


def heads_of(wording: Wording, lexicon: Lexicon) -> list[str]:
    heads = []
    for thing in wording.things:
        place = len(thing) - 1
        while place and (thing[place] in _FILLERS or thing[place] in lexicon.many or thing[place].isdigit()):
            place -= 1
        heads.append(thing[place])
    if "value" in wording.words:  # the keys of a key-value store
        heads = [head for head in heads if head not in ("key", "keys")]
    # One source's `ssh keys` tells what another's bare `keys` are.
    for exact in lexicon.exact_names.intersection(heads):
        stem = exact.rstrip("s")
        heads = [head for head in heads if head in lexicon.exact_names or not stem.endswith(head.rstrip("s"))]
    return heads
