"""What is known about single words: the verb table and the word lists, with a workspace's additions."""

import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property

from msgspec.structs import replace

from codegen.analysis.wordlists import ForeignWords, NameWords, Nouns, RiskWords, word_set
from codegen.common.patterns import pattern
from codegen.text.verbs import CATEGORIES, VERBS, Category, Verb, VerbTable
from codegen.text.words import Words, singular, split_words, unaccented

CURRENT_USER = ("current", "user")

_DIGIT_IN_WORD = re.compile(r"[a-zA-Z]\d+(?:[a-z]|[A-Z](?![a-z]))")
_DIGIT_GAP = r"(?<=\d) (?=[a-z]\b|alpha|beta)"
_SAY_NOTHING = frozenset(
    "id uuid entity object resource record info information action manage management received v1 v2 v3 信息".split()
)
_USUAL_VERBS: dict[Category, str] = {
    "read": "get", "read_by_get": "export", "light": "run", "create": "create", "produce": "generate",
    "change": "update", "unlink": "detach", "irreversible": "cancel", "outward": "send", "sign_in": "login",
    "delete": "delete", "wipe": "clear", "grant": "grant", "pay": "pay",
}  # fmt: skip
"""What a tool id calls a Chinese verb that a workspace adds without a translation."""


def joined(entry: str) -> str:
    """`api key`, `apiKey` and `API-key` are all looked up as `apikey`."""
    return entry if entry.isalpha() and entry == entry.lower() else "".join(split_words(entry))


def joined_set(entries: Iterable[str]) -> frozenset[str]:
    """With the singular of any entry that is written in the plural."""
    words = list(map(joined, entries))
    return frozenset([*words, *map(singular, words)])


class Lexicon:
    def __init__(self, names: NameWords, risk: RiskWords, foreign: ForeignWords) -> None:
        self.rules = risk.rules
        self._foreign_nouns = {name: word_set(words) for name, words in foreign.nouns.items()}
        self.foreign_verbs = {word: name for name, words in foreign.verbs.items() for word in word_set(words)}
        """The English verb that each counts as."""
        lists = {name: self.translated(joined_set(getattr(risk, name))) for name in Nouns.__struct_fields__}
        self.nouns = Nouns(**lists)
        """The nouns that bear on risk, each joined and in the singular."""
        things = [
            words
            for name, words in lists.items()
            if not name.endswith(("_arguments", "_verbs", "_providers"))
        ]
        self.known_nouns = frozenset[str]().union(*things) - self.nouns.paging - self.nouns.many
        self.verbs = _with_own_verbs(names, risk, self.foreign_verbs)
        self.always_verbs = joined_set(risk.always_verbs)
        self.first_only = joined_set(risk.first_only)
        self.in_place = joined_set(risk.in_place)
        self.undoing = word_set(names.undoing)
        self.confused = [word_set([group]) for group in names.confused]
        self.manners = word_set(names.manners)
        self.adjectives = word_set(names.adjectives)
        self.prepositions = word_set(names.prepositions)
        self.filler = word_set(names.filler)
        self.unnamed = self.filler | self.manners
        """Words that are no part of a thing's name."""
        self.group_filler = word_set(names.group_filler)
        self.areas = word_set(names.areas)
        self.acronyms = word_set(names.acronyms)
        self.formats = word_set(names.formats)
        self.operation_keys = word_set(names.operation_keys)
        self.path_filler = word_set(names.path_filler)
        self.list_shapes = word_set(names.list_shapes)
        self.shapes = self.list_shapes | word_set(names.record_shapes)
        self.dependent = word_set(names.dependent)
        self.keys = word_set(names.keys)
        self.selves = word_set(names.selves)
        listed = word_set([*names.chinese, *names.compounds, *names.one_word])
        self.common_words = listed.union(
            self.shapes, self.dependent, self.keys, self.manners, self.adjectives, risk.entries()
        )
        """Words that count as known in every spec."""
        singulars = {word: word for word in word_set(names.invariable)} | names.plurals
        self._one_word = re.compile("|".join(map(re.escape, sorted(" ".join(names.one_word).split()))))
        self._english = {
            word: verb.name for word, verb in self.verbs.by_spelling.items() if not word.isascii()
        }
        self._english |= {word: key for key, words in names.chinese.items() for word in word_set(words)}
        self.words = cache(self._words)
        self.verb = cache(self.verbs.get)
        self.singular: Callable[[str], str] = cache(lambda word: singulars.get(word) or singular(word))
        self.is_plural: Callable[[str], bool] = cache(lambda word: self.singular(word) != word)
        self.noun: Callable[[Words], Words] = cache(lambda words: tuple(map(self.singular, words)))
        self.thing = cache(self._thing)
        self.head = cache(self._head)

    def translated(self, nouns: frozenset[str]) -> frozenset[str]:
        """These English nouns, with their equals in other languages."""
        return nouns.union(*[self._foreign_nouns[each] for each in self._foreign_nouns.keys() & nouns])

    def _words(self, text: str) -> Words:
        """ASCII words. Accents are dropped, and Chinese is translated where the lists can."""
        if not text.islower():
            text = self._one_word.sub(lambda found: found[0].capitalize(), text)
        if not text.isascii():
            text = self._chinese.sub(lambda found: f" {self._english.get(found[0], '')} ", unaccented(text))
            text = text.encode("ascii", "replace").decode()
        words = split_words(text)
        if not "".join(words).isalpha() and _DIGIT_IN_WORD.search(text):  # k8s, V1beta2
            words = tuple(pattern(_DIGIT_GAP).sub("", " ".join(words)).split())
        return words

    def segments(self, text: str) -> Words:
        """Chinese text cut at each known word, with what lies between them kept whole."""
        return split_words(self._chinese.sub(r" \g<0> ", text))

    @cached_property
    def _chinese(self) -> re.Pattern[str]:
        known = {*self._english, *self.known_nouns, *self.nouns.many}
        longest_first = sorted((word for word in known if not word.isascii()), key=lambda w: (-len(w), w))
        return re.compile("|".join(map(re.escape, longest_first)))

    def _thing(self, words: Words) -> Words:
        return CURRENT_USER if len(words) == 1 and words[0] in self.selves else self.noun(words)

    def _head(self, words: Words) -> str:
        """The main noun, as `nouns` spells it: `apikey` for "API keys", and `user` for "user ids"."""
        words = self.noun(words)
        while len(words) > 1 and (
            words[-1] in _SAY_NOTHING or words[-1] in self.nouns.many or words[-1] < "a"
        ):
            words = words[:-1]
        compound = "".join(words[-2:])
        return compound if compound in self.known_nouns or not words else words[-1]

    def is_adjective(self, word: str) -> bool:
        return word in self.adjectives or self.is_participle(word)

    def is_participle(self, word: str) -> bool:
        return word.endswith("ed") and not word.endswith("eed") and len(word) > 4

    def is_view(self, word: str) -> bool:
        """Whether it names something to look at, like `history`."""
        return self.singular(word) in self.nouns.views


def _with_own_verbs(names: NameWords, risk: RiskWords, foreign: dict[str, str]) -> VerbTable:
    verbs = dict(VERBS.by_spelling)
    for word in word_set(names.reading):
        verbs.setdefault(word, Verb(word, "read_by_get"))
    for word in word_set([*names.verbs, *names.verbs_or_nouns]):
        verbs.setdefault(word, Verb(word, "change"))
    for kind, entries in names.kinds.items():
        verbs |= {word: replace(verbs[kind], name=word, also_noun=False) for word in word_set(entries)}
    for category in CATEGORIES:
        for word in ("_".join(split_words(entry)) for entry in getattr(risk, category)):
            known = VERBS.get(word)
            if known is None or known.gravity < CATEGORIES.index(category):
                usual = verbs[_USUAL_VERBS[category]]
                verbs[word] = verbs[word.replace("_", "")] = replace(
                    usual, name=word if word.isascii() else usual.name, also_noun=False
                )
    nouns = joined_set([*risk.marks, *risk.views])  # 标签 is a tag, and never tags
    for name, entries in names.chinese.items():
        verbs |= {
            word: verbs[name]
            for word in word_set(entries)
            if name in verbs and name not in nouns and word not in verbs
        }
    for word, name in (foreign | names.synonyms).items():
        verb = verbs.get(name) or Verb(name, "change")
        verbs[word] = replace(verb, also_noun=False) if verb.also_noun and word in foreign else verb
    for word in word_set(names.verbs_or_nouns) | joined_set(risk.also_nouns):
        if word in verbs:
            verbs[word] = replace(verbs[word], also_noun=True)
    return VerbTable(verbs)
