"""Reads a query: its steps, what each word may stand for, and whether it names a particular thing."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import itemgetter
from unicodedata import normalize

from codegen.search.lexicon import MINE, NAMED, SearchLexicon, Stems, stem
from codegen.text.words import character_pairs, has_chinese, split_words

_NAMED_WEIGHT = 0.4
_PERSON_WEIGHT = 0.6
MOST_CHARACTERS = 1000
_NAME_WEIGHT = 0.25
"""A name's words seldom describe a tool: The Dark Side is not about sides."""
_ASKING_WEIGHT = 0.15
_MINE_WEIGHT = 0.5
_UNKNOWN_IS_NAME = 0.6
_LONGEST_CHINESE_WORD = 4
_TOKEN = re.compile(
    r"""(?:"[^"]+"|(?<![A-Za-z])'[^']+'(?![A-Za-z])|“[^”]+”|‘[^’]+’|《[^》]+》|「[^」]+」)"""
    r"|(?:[\u3400-\u9fff]+)|(?:[^\W_\u3400-\u9fff]+)|(?P<stop>[,;?!。、]|\.(?!\w))"
)


@dataclass(slots=True)
class QueryWord:
    terms: dict[str, float]
    """What it may stand for, and with what confidence."""
    step: int
    weight: float = 1
    commands: bool = False
    """It opens a step, or is Chinese, so it may be the verb of a write."""


@dataclass(slots=True)
class Query:
    words: list[QueryWord] = field(default_factory=list)
    named: float = 0
    """How surely a particular thing is named: 1 for quotes or capitals, less for a word that nothing knows."""


class QueryReader:
    def __init__(self, lexicon: SearchLexicon, vocabulary: Container[str], kinds: Container[str]) -> None:
        self._lexicon, self._vocabulary, self._kinds = lexicon, vocabulary, kinds

    def read(self, text: str) -> Query:
        text = normalize("NFKC", text[:MOST_CHARACTERS])
        query = Query()
        for step, tokens in enumerate(self._steps(text)):
            english: list[tuple[str, float]] = []
            marked = [
                (self._is_name(token, plain=place == 0 or text.istitle()), token)
                for place, token in enumerate(tokens)
            ]
            for is_name, run in groupby(marked, key=itemgetter(0)):
                run_tokens = [token for _, token in run]
                words = [word for token in run_tokens for word in split_words(token)]
                # In Season 2 or the Rocky Collection, one word names a kind of thing. In quotes, none does.
                kinds = self._kinds if all(token[0].isalnum() for token in run_tokens) else ()
                if is_name:
                    self._note_name(words, step, query)
                for word in words:
                    if not has_chinese(word):
                        english.append((word, _NAME_WEIGHT if is_name and stem(word) not in kinds else 1))
                    elif is_name:
                        query.words += [
                            QueryWord({pair: 1}, step, _NAME_WEIGHT) for pair in character_pairs(word)
                        ]
                    else:
                        self._read_chinese(word, step, query)
            self._read_english(english, step, query)
        if query.named < 1 and not any(
            term in self._vocabulary for word in query.words for term in word.terms
        ):
            return Query()
        if 0 < query.named < 1:
            query.words.append(QueryWord({NAMED: 1}, 0, _NAMED_WEIGHT * query.named))
        return query

    def _steps(self, text: str) -> Iterator[list[str]]:
        tokens: list[str] = []
        for found in _TOKEN.finditer(text):
            if found["stop"] or found[0].lower() in self._lexicon.joining:
                yield tokens
                tokens = []
            else:
                tokens.append(found[0])
        yield tokens

    def _is_name(self, token: str, *, plain: bool) -> bool:
        """`plain`: any word would have a capital here. Nor does one say much in TV or in an identifier."""
        if not token[0].isalnum():
            return True
        if not token[0].isupper() or token.lower() in self._lexicon.ignored:
            return False
        return not ((plain or not token[1:].islower()) and all(map(self._knows, split_words(token))))

    def _note_name(self, words: list[str], step: int, query: Query) -> None:
        query.named = 1
        query.words.append(QueryWord({NAMED: 1}, step, _NAMED_WEIGHT))
        if len(words) == 2 and not any(map(self._knows, words)):
            query.words.append(
                QueryWord(dict.fromkeys(sorted(self._lexicon.people), 1), step, _PERSON_WEIGHT)
            )

    def _knows(self, word: str) -> bool:
        lexicon = self._lexicon
        listed = any(
            word in each for each in (lexicon.ignored, lexicon.asking, lexicon.mine, lexicon.leading)
        )
        return listed or word.isdigit() or stem(word) in self._vocabulary or (stem(word),) in lexicon.synonyms

    def _read_english(self, words: list[tuple[str, float]], step: int, query: Query) -> None:
        lexicon, add = self._lexicon, query.words.append
        spelt = [word for word, _ in words]
        start = 0
        while start < len(spelt) - 1 and (
            spelt[start] in lexicon.leading or spelt[start : start + 2] == ["like", "to"]
        ):
            start += 1
        kept: list[tuple[str, float]] = []
        for place, ((word, weight), following) in enumerate(
            zip(words[start:], [*spelt[start + 1 :], ""], strict=False)
        ):
            commands = place == 0 and not word.endswith(("ing", "ed"))
            if word in lexicon.mine:
                add(QueryWord({MINE: 1}, step, _MINE_WEIGHT))
            elif word in lexicon.asking and (commands or following in ("me", "us")):
                add(QueryWord({stem(word): 1}, step, _ASKING_WEIGHT))
            elif word not in lexicon.ignored and not word.isdigit():
                add(QueryWord(self._synonyms((stem(word),), [stem(word)]), step, weight, commands))
                kept.append((stem(word), weight))
                query.named = max(query.named, 0 if self._knows(word) else _UNKNOWN_IS_NAME)
            if phrase := lexicon.synonyms.get((stem(word), stem(following))):
                add(QueryWord(phrase, step, weight, commands))
            if min(len(word), len(following)) > 1 and stem(word + following) in self._vocabulary:
                add(QueryWord({stem(word + following): 1}, step, weight))  # "watch list"
        query.words += [QueryWord({f"{a} {b}": 1}, step, min(x, y)) for (a, x), (b, y) in pairwise(kept)]

    def _synonyms(self, phrase: Stems, own_terms: list[str]) -> dict[str, float]:
        return self._lexicon.synonyms.get(phrase, {}) | dict.fromkeys(own_terms, 1)

    def _read_chinese(self, text: str, step: int, query: Query) -> None:
        """Listed words are taken longest first. Between them, each pair that some tool has is a word."""
        lexicon, add = self._lexicon, query.words.append
        start = explained = 0
        while start < len(text):
            pair = text[start : start + 2]
            shortest = 2 if pair in self._vocabulary or start < explained else 1
            options = (
                text[start : start + length] for length in range(_LONGEST_CHINESE_WORD, shortest - 1, -1)
            )
            word = next((each for each in options if self._is_listed(each)), "")
            if word in lexicon.mine:
                add(QueryWord({MINE: 1}, step, _MINE_WEIGHT))
            elif tuple(word) in lexicon.synonyms:
                add(QueryWord(self._synonyms(tuple(word), character_pairs(word)), step, commands=True))
            elif not word and pair in self._vocabulary:
                add(QueryWord({pair: 1}, step, commands=True))
                explained = start + 2
            elif not word and start > explained:
                query.named = max(query.named, _UNKNOWN_IS_NAME)
            start += len(word) or 1
            explained = max(explained, start) if word else explained

    def _is_listed(self, word: str) -> bool:
        lexicon = self._lexicon
        return tuple(word) in lexicon.synonyms or any(
            word in each for each in (lexicon.mine, lexicon.ignored, lexicon.joining)
        )
