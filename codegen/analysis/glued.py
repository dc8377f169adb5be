"""Splits words that a spec runs together, such as `paymentgroups`, into words that it uses elsewhere."""

from collections.abc import Set
from functools import cache

from codegen.analysis.lexicon import Lexicon
from codegen.text.words import Words

_SHORTEST, _LONGEST = 6, 40
_SHORT_WORDS = frozenset({"by", "to", "of", "id", "ids", "ip", "db"})
_PREFIXES = ("id", "ids", "sub", "pre", "non", "out", "int", "over", "under", "inter", "head")
"""No glued word starts with one of these: `subtype`, `intact`."""
_VERBS = ("get", "add", "create", "update", "delete", "remove", "send", "cancel", "reset", "change", "list")
_ENDINGS = ("ed", "ing", "er", "en", "able", "ress", "ition", "on", "lation", "ation", "led", "set")
"""After one of those verbs, these make another word: `listener`, `address`."""


def glued_words(names: Set[str], prose: Set[str], lexicon: Lexicon) -> dict[str, Words]:
    """The parts of each glued word among the words of paths and ids. A word that prose uses is a real one."""
    whole = lexicon.common_words.union(prose)
    known = {*map(lexicon.singular, whole.union(names, _VERBS, lexicon.nouns.secrets))}

    def is_whole(word: str) -> bool:
        return word in whole or lexicon.singular(word) in whole or lexicon.verbs.inflected(word) is not None

    def is_word(part: str) -> bool:
        return part in _SHORT_WORDS or (len(part) > 2 and lexicon.singular(part) in known)

    def is_start(part: str) -> bool:
        return is_word(part) and part not in _PREFIXES

    @cache
    def split(word: str) -> Words:
        """The fewest known words that make it up. `get` only ever leads, which keeps `target` whole."""
        options = [
            split(word[:cut]) + rest
            for cut in (() if is_whole(word) else range(2, len(word) - 1))
            if is_start(word[:cut]) and not word.startswith("get", cut) and (rest := split(word[cut:]))
        ]
        return min(options, key=len, default=(word,) if is_word(word) else ())

    unknown = [word for word in names if _SHORTEST <= len(word) <= _LONGEST and not is_whole(word)]
    parts = {word: split(word) if len(split(word)) > 1 else _verb_and_rest(word) for word in unknown}
    return {word: each for word, each in parts.items() if each}


def _verb_and_rest(word: str) -> Words:
    """These verbs are split off even where the rest is unknown."""
    verb = next(filter(word.startswith, _VERBS), word)
    rest = word.removeprefix(verb)
    return (verb, rest) if len(rest) > 1 and not rest.startswith(_ENDINGS) else ()
