"""Text to terms, and what the word lists say about them.

A term is an English stem or a pair of Chinese characters, which needs no dictionary to find.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import get_args

import Stemmer  # type: ignore[import-not-found]

from codegen.common.resources import TEMPLATES
from codegen.manifest.model import Language
from codegen.manifest.wording import layered
from codegen.manifest.workspace import Workspace
from codegen.text.verbs import VERBS
from codegen.text.words import character_pairs, has_chinese, split_words

Stems = tuple[str, ...]
"""An entry of a word list: its stems, or its Chinese characters."""

MINE = "@mine"
"""The term of tools that act on the caller's own things. Kinds of write are `@create` and so on."""

NAMED = "@named"
"""The term of tools that take the id of something."""

_SAME, _HINTED, _ACTION = 0.8, 0.6, 0.7
_VERBS = {
    word: verb
    for word, verb in VERBS.by_spelling.items()
    if word == verb.name or not (verb.also_noun or word == "show")
}
"""Without the other spellings that a query may mean as a noun."""
_FINDING = [word for word, verb in _VERBS.items() if verb.name in ("search", "find", "lookup")]
_PLAIN = [
    word
    for word, verb in _VERBS.items()
    if verb.name in ("get", "list", "create", "add", "update", "set", "delete", "remove")
]
_IRREGULAR = {"people": "person", "children": "child", "news": "news"}
_stem_word = Stemmer.Stemmer("english", 0).stemWord


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    return _IRREGULAR.get(word) or _stem_word(word)


def _phrase(entry: str) -> Stems:
    return tuple(
        part for word in split_words(entry) for part in (word if has_chinese(word) else [stem(word)])
    )


def _entries(lines: Iterable[object]) -> list[str]:
    return [
        entry.strip() for line in lines for entry in str(line).replace("，", ",").split(",") if entry.strip()
    ]


def _verb_synonyms() -> list[str]:
    """A line for each verb that has several spellings, such as `retrieve` and 获取 for `get`."""
    spellings = defaultdict(list)
    for word, verb in _VERBS.items():
        spellings[verb.name].append(word.replace("_", " "))
    return [", ".join(words) for words in spellings.values() if len(words) > 1]


def _stock_phrases(workspace: Workspace | None) -> list[re.Pattern[str]]:
    """Each with a group in place of each placeholder, such as `{thing}`."""
    names = (f"draft/description.{language}.yaml" for language in get_args(Language))
    files = (layered(TEMPLATES / name, workspace.templates / name if workspace else None) for name in names)
    texts = (text for phrases in files for key, text in phrases.items() if key.startswith("when_"))
    return [re.compile("(.{1,200}?)".join(map(re.escape, re.split(r"\{\w+\}", text)))) for text in texts]


class SearchLexicon:
    def __init__(self, workspace: Workspace | None) -> None:
        words = layered(
            Path(__file__).with_name("words.yaml"), workspace.words / "search.yaml" if workspace else None
        )
        self.stock_phrases = _stock_phrases(workspace)
        """What drafts say under `use_when` of many tools alike."""
        self.ignored = set(_entries(words["ignored"]))
        """As written, since a stem such as `us` or `be` would take real words along."""
        self.joining = set(_entries(words["joining"]))
        self.asking = set(_entries(words["asking"]))
        self.leading = set(_entries(words["leading"]))
        self.mine = set(_entries(words["mine"]))
        self.text_parameters = set(_entries(words["text_parameters"]))
        self.name_parameters = set(_entries(words["name_parameters"]))
        self.terms = lru_cache(maxsize=65536)(self._terms)
        self.finding = {
            term for entry in [*_entries(words["finding"]), *_FINDING] for term in self.terms(entry)
        }
        self.plain_verbs = {
            term for entry in [*_entries(words["plain"]), *_PLAIN] for term in self.terms(entry)
        }
        self.people = {term for entry in _entries(words["people"]) for term in self.terms(entry)}
        self.synonyms: dict[Stems, dict[str, float]] = defaultdict(dict)
        """The terms that a phrase of a query may stand for, and with what confidence."""
        for line in [*words["same"], *_verb_synonyms()]:
            self._link([line], [line], _SAME)
        for cues, hinted in words["hints"].items():
            self._link([cues], hinted if isinstance(hinted, list) else [hinted], _HINTED)
        for action, lines in words["actions"].items():
            verbs = [word for word, verb in _VERBS.items() if verb.kind == action]
            for entry in [*_entries(lines if isinstance(lines, list) else [lines]), *verbs]:
                self.synonyms[_phrase(entry)][f"@{action}"] = _ACTION

    def _terms(self, text: str) -> tuple[str, ...]:
        return tuple(
            term
            for word in split_words(text)
            if word not in self.ignored
            for term in (character_pairs(word) if word[0] > "z" else [stem(word)])
        )

    def _link(self, cues: list[object], targets: list[object], weight: float) -> None:
        # A part of a phrase is weaker evidence than the whole.
        weights = {
            term: weight / len(self.terms(entry)) ** 2
            for entry in sorted(_entries(targets), key=len, reverse=True)
            for term in self.terms(entry)
        }
        for cue in _entries(cues):
            known = self.synonyms[_phrase(cue)]
            known |= {term: max(value, known.get(term, 0)) for term, value in weights.items()}
