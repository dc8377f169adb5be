"""Codes and their meanings, read out of a description.

Nothing is invented. Where the schema lists its values, only those count. Where it doesn't, it takes two
or more pairs whose left sides look like codes, so that ranges, dates and examples are left alone.
"""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from codegen.common.data import JsonObject
from codegen.common.words import has_chinese
from codegen.draft import pairs as forms
from codegen.draft.pairs import EDGES, Pair
from codegen.draft.text import pattern

_LONGEST_TEXT = 20_000
_SIGNS_OF_A_CODE = re.compile(
    r"[=|→]|\d\D+\d|[A-Z`'\"] ?(?:[:：(（–—-]|for |means |[为表代])|\([A-Z]\)|\b[a-z] ?[:-] "
).search
_BROKEN_OFF = r"(?:, and|, or) \S+$|\b(?:of|the|a|an)$"  # the next number belongs to the sentence
_NOT_PROSE = r"[(\[{]|[A-Z]+\d+$|[zZfF]\w-\w"  # a sample value, or the rest of `a-zA-Z`
_EMPTY_LEAD = (
    r"(?i)(?:^|(?<=[.\n]))\s*(?:(?:possible|valid|allowed|supported) values(?: are)?|(?:can be )?one of):?$"
)


class Legend(NamedTuple):
    meanings: dict[str, str]
    rest: str
    """The description without the part that `meanings` now says."""


class LegendReader:
    def __init__(self, words: JsonObject) -> None:
        self._not_codes = frozenset(words["not_codes"])
        self._not_meanings = frozenset(words["not_meanings"])
        self._measures = tuple(words["chinese_measures"])
        self._example_cues = tuple(words["example_cues"])

    def read(self, text: str, values: Collection[str] | None, numeric: bool) -> Legend | None:
        """`values` are the schema's own, if it lists them; `numeric` says that it takes only numbers."""
        if len(text) > _LONGEST_TEXT or not (
            any(v in text for v in values) if values else _SIGNS_OF_A_CODE(text)
        ):
            return None
        best: list[Pair] = []
        rest = text
        for pairs, by_chance in self._readings(text, values, numeric):
            believed = (
                self._believed(text, pairs, values, numeric, by_chance) if len(pairs) > len(best) else []
            )
            if len(believed) > len(best):
                best, rest = believed, _without(text, believed) if believed == pairs else text
                if values and len(best) == len(values):
                    break
        return Legend({pair.code: pair.meaning for pair in best}, rest) if best else None

    def _readings(
        self, text: str, values: Collection[str] | None, numeric: bool
    ) -> Iterator[tuple[list[Pair], bool]]:
        """Each way to read the text, plainest first, and whether prose can fall into that form by chance."""

        def is_code(code: str, meaning: str, quoted: bool) -> bool:
            if values and not code.isupper():
                return code in values or quoted or (numeric and code.isdecimal())
            return code in (values or ()) or self._looks_like_code(code, meaning, quoted, numeric)

        if "\n" in text:
            if "|" in text:
                yield forms.in_table(text, values), False
            yield forms.in_list(text), False
        yield forms.in_running_text(text, forms.SIGNED, is_code), False
        has_brackets, is_chinese = "(" in text or "（" in text, has_chinese(text)
        if has_brackets:
            yield forms.in_running_text(text, forms.BRACKETED, is_code), True
        if is_chinese or (numeric and (values or "\n" not in text)):
            yield forms.in_running_text(text, forms.UNSIGNED, is_code), True
        if has_brackets or numeric or is_chinese:
            yield forms.with_meaning_first(text), True

    def _looks_like_code(self, code: str, meaning: str, quoted: bool, numeric: bool) -> bool:
        if code.removeprefix("-").isdecimal():
            return True
        if numeric or code.lower() in self._not_codes or (len(code) > 3 and len(set(code)) == 1):
            return False
        if quoted:
            return bool(pattern(r"[\w.+/-]+").fullmatch(code))
        abbreviates = len(code) <= 4 and code.islower() and meaning.lower().startswith(code[0])
        return code.isupper() or len(code) == 1 or abbreviates

    def _believed(
        self, text: str, pairs: list[Pair], values: Collection[str] | None, numeric: bool, by_chance: bool
    ) -> list[Pair]:
        pairs = [
            pair
            for pair in pairs
            if self._explains(pair)
            and (
                pair.code in values
                if values
                else self._looks_like_code(pair.code, pair.meaning, pair.quoted, numeric)
            )
        ]
        codes = [pair.code for pair in pairs]
        in_words = any(map(_is_in_words, pairs))
        fewest = 1 if values and not (by_chance or in_words) else 2
        if len(set(codes)) < len(codes) or len({pair.meaning for pair in pairs}) < fewest:
            return []
        if values:
            return pairs
        lead = text[: pairs[0].start].lower().rstrip(" :：,，(（[{`\n")
        is_sample = lead.endswith(self._example_cues) or (pairs[0].quoted and "{" in text[: pairs[0].start])
        numbers = sorted(int(code) for code in codes if code.removeprefix("-").isdecimal())
        is_mixed = 0 < len(numbers) < len(codes) and any(len(code) > 1 and code.isalpha() for code in codes)
        mid_sentence = not pairs[0].sign and pattern(r"[a-z]+ [a-z]+ $").search(text[: pairs[0].start])
        if (
            is_sample
            or is_mixed
            or mid_sentence
            or any(pattern(_BROKEN_OFF).search(pair.meaning) for pair in pairs[:-1])
        ):
            return []
        counts_up = len(numbers) == len(codes) and numbers[0] <= 1 and numbers[1] - numbers[0] == 1
        are_letters = all(len(code) == 1 and code.isupper() for code in codes)
        is_doubtful = by_chance or (
            in_words and not all(pair.quoted or pair.code.isupper() for pair in pairs)
        )
        return pairs if counts_up or are_letters or not is_doubtful else []

    def _explains(self, pair: Pair) -> bool:
        """False for the `Z` of `A-Z`, the `digit code` of `6-digit code` and the `个字符` of `20个字符`."""
        if has_chinese(pair.meaning):
            return bool(pair.sign) or not pair.meaning.startswith(self._measures)
        first_word = pair.meaning.partition(" ")[0].strip(EDGES)
        if pair.sign in ("", "-") and {first_word, first_word.removesuffix("s")} & self._not_meanings:
            return False
        return sum(map(str.isalpha, pair.meaning)) > 1 and not pattern(_NOT_PROSE).match(pair.meaning)


def _is_in_words(pair: Pair) -> bool:
    return pair.sign.isascii() and pair.sign.isalpha()


def _without(text: str, pairs: list[Pair]) -> str:
    """The text around the pairs; all of it, if they are part of a sentence."""
    between = (text[one.end : other.start].strip(EDGES + "-*") for one, other in pairwise(pairs))
    if any(between) or any(map(_is_in_words, pairs)):
        return text
    before = text[: pairs[0].start].rstrip(" \n-*")
    after = text[pairs[-1].end :].lstrip(EDGES)
    if "\n" not in text[len(before) : pairs[0].end] and pattern(r"(?:[A-Za-z]+ ){3}[A-Za-z]+$").search(
        before[-80:]
    ):
        return text
    if before.endswith(("(", "（", "[", "【", "{")):
        if not after.startswith((")", "）", "]", "】", "}")):
            return text
        before, after = before[:-1], after[1:].lstrip(EDGES)
    before = pattern(_EMPTY_LEAD).sub("", before).rstrip(" \n:：,，;；")
    if not (before and after):
        return before or after
    if has_chinese(before[-1]):
        return f"{before}。{after}"
    return f"{before}{'' if before[-1] in '.。!?' else '.'} {after}"
