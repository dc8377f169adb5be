"""Codes and their meanings, read out of a description.

Nothing is invented. Where the schema lists its values, only those count. Where it doesn't, it takes two
or more pairs whose left sides look like codes, so that ranges, dates and examples are left alone.
"""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from codegen.common.data import JsonObject
from codegen.common.patterns import pattern
from codegen.draft.meanings import pairs as forms
from codegen.draft.meanings.pairs import EDGES, Pair
from codegen.text.words import has_chinese

_LONGEST_TEXT = 20_000
_NARROW = str.maketrans("０１２３４５６７８９－＝", "0123456789-=")
_SIGNS_OF_A_CODE = re.compile(
    r"[=|→]|\d\D+\d|[A-Z`'\"] ?(?:[:：(（–—-]|for |means |[^\0-\x7f])|\([A-Z]\)"
    r"|\b[a-z] ?[:-] |[-*] [a-z]+ - |[a-z][:：-][^\0-\x7f]"
).search
_BROKEN_OFF = r"(?:, and|, or) \S+$|\b(?:of|the|a|an)$"  # the next number belongs to the sentence
_NOT_PROSE = (
    r"[(\[{]|<\w+>|[A-Z]+\d+$|[zZfF]\w-\w|[a-z][-:][a-z]\b"  # a sample value, or the rest of `a-zA-Z`
)
_JOINS = r"[,;]? ?(?:or |and )?"
_GRADE = r"[A-Z]+\d*|\d+%"
_EMPTY_LEAD = (
    r"(?i)(?:^|(?<=[.\n]))\s*(?:(?:possible|valid|allowed|supported) values(?: are)?|(?:can be )?one of):?$"
)


class CodeList(NamedTuple):
    meanings: dict[str, str]
    rest: str
    """The description without the part that `meanings` now says."""


class CodeListReader:
    def __init__(self, words: JsonObject) -> None:
        self._not_codes = frozenset(words["not_codes"])
        self._not_meanings = frozenset(words["not_meanings"])
        self._measures = tuple(words["chinese_measures"])
        self._example_cues = tuple(words["example_cues"])
        self._note_headings = frozenset(words["note_headings"])

    def read(self, text: str, values: Collection[str] | None, numeric: bool) -> CodeList | None:
        """`values` are the schema's own, if it lists them; `numeric` says that it takes only numbers."""
        if len(text) > _LONGEST_TEXT or not (
            any(v in text for v in values) if values else _SIGNS_OF_A_CODE(text)
        ):
            return None
        text = text if text.isascii() else text.translate(_NARROW)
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
        return CodeList({pair.code: pair.meaning for pair in best}, rest) if best else None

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
        if values or (numeric and "\n" in text):
            yield forms.in_running_text(text, forms.LEADING, is_code), True
        if has_brackets or numeric or is_chinese or (values and "=" in text):
            yield forms.with_meaning_first(text), True

    def _looks_like_code(self, code: str, meaning: str, quoted: bool, numeric: bool) -> bool:
        if code.removeprefix("-").isdecimal():
            return True
        if numeric or (len(code) > 3 and len(set(code)) == 1):
            return False
        if code.lower() in self._not_codes:  # but for `DD: direct debit`
            return code.isupper() and code == "".join(word[:1] for word in meaning.upper().split()[:2])
        if quoted:
            return bool(pattern(r"[\w.+/-]+").fullmatch(code))
        abbreviates = len(code) <= 4 and code.islower() and meaning.lower().startswith(code[0])
        translated = code.isascii() and code.islower() and has_chinese(meaning[:1])
        return code.isupper() or len(code) == 1 or abbreviates or translated

    def _believed(
        self, text: str, pairs: list[Pair], values: Collection[str] | None, numeric: bool, by_chance: bool
    ) -> list[Pair]:
        pairs = [
            pair
            for pair in pairs
            if _has_meaning(pair)
            and (
                pair.code in values
                if values
                else self._looks_like_code(pair.code, pair.meaning, pair.quoted, numeric)
            )
        ]
        pairs = self._without_quantities(text, pairs)
        meanings = {pair.meaning.lower() for pair in pairs}
        fewest = 1 if values and not (by_chance or any(map(_is_in_words, pairs))) else 2
        is_ambiguous = len({pair.code for pair in pairs}) < len({(p.code, p.meaning.lower()) for p in pairs})
        if is_ambiguous or len(meanings) < fewest:
            return []
        if values:
            return pairs
        if meanings <= self._not_codes or self._is_other_list(text, pairs, numeric) or _is_prose(text, pairs):
            return []
        is_doubtful = by_chance or (
            any(map(_is_in_words, pairs)) and not all(pair.quoted or pair.code.isupper() for pair in pairs)
        )
        return [] if is_doubtful and not _are_regular(text, pairs) else pairs

    def _without_quantities(self, text: str, pairs: list[Pair]) -> list[Pair]:
        """`6-digit code` and `20个字符` are quantities, but not `1-day, 2-week, 3-month` or `1个人 2企业`."""
        others = [pair for pair in pairs if not self._is_quantity(pair)]
        if len(others) < len(pairs) > 1 and (others or len(pairs) > 2):
            may_be_codes = all(pair.sign == "-" or _stands_free(text, pair) for pair in pairs)
            numbers = [int(pair.code) for pair in pairs if pair.code.isdecimal()]
            in_turn = all(later == number + 1 for number, later in pairwise(numbers))
            if may_be_codes and in_turn and len({pair.meaning[:2] for pair in pairs}) == len(pairs):
                return pairs
        return others

    def _is_quantity(self, pair: Pair) -> bool:
        if has_chinese(pair.meaning):
            return not pair.sign and pair.meaning.startswith(self._measures)
        word = pair.meaning.partition(" ")[0].strip(EDGES)
        return pair.sign in ("", "-") and not self._not_meanings.isdisjoint((word, word.removesuffix("s")))

    def _is_other_list(self, text: str, pairs: list[Pair], numeric: bool) -> bool:
        """Numbered notes, or a sample value."""
        first = pairs[0]
        if numeric and first.sign in ("=", ":", "：", "-"):
            return False  # no number looks like this
        lead = text[: first.start].lower().rstrip(" :：,，(（[{`\n")
        if first.sign not in ("=", ":", "：", "-") and pattern(r"\W").split(lead)[-1] in self._note_headings:
            return True
        return lead.endswith(self._example_cues) or (first.quoted and "{" in text[: first.start])


def _has_meaning(pair: Pair) -> bool:
    """False for the `Z` of `A-Z`. After a number and a sign, `H5` and `10%` are meanings too."""
    if has_chinese(pair.meaning):
        return True
    if (
        pair.code.isdecimal()
        and pair.sign in ("=", ":", "：", "-")
        and pattern(_GRADE).fullmatch(pair.meaning)
    ):
        return True
    return sum(map(str.isalpha, pair.meaning)) > 1 and not pattern(_NOT_PROSE).match(pair.meaning)


def _is_prose(text: str, pairs: list[Pair]) -> bool:
    """Whether the pairs are only words of a sentence."""
    first, words = pairs[0], [pair.code for pair in pairs if not pair.code.removeprefix("-").isdecimal()]
    if len(words) < len(pairs) and any(len(word) > 1 and word.isalpha() for word in words):
        return True
    if not first.sign and pattern(r"[a-z]+ [a-z]+ $").search(text[: first.start]):
        return True
    if first.sign == "-" and pattern(r"-[a-z]+ (?:or|and) $").search(text[: pairs[1].start]):
        return first.code not in ("0", "1", first.meaning[0].upper())  # T-shirt or V-neck
    return any(pattern(_BROKEN_OFF).search(pair.meaning) for pair in pairs[:-1])


def _are_regular(text: str, pairs: list[Pair]) -> bool:
    """Whether the codes form a set that a sentence seldom holds by chance."""
    if not all(pair.sign or pair.code.isupper() for pair in pairs) and (
        len({pair.meaning for pair in pairs}) < len(pairs)
    ):
        return False
    numbers = sorted(int(pair.code) for pair in pairs if pair.code.removeprefix("-").isdecimal())
    are_listed = all(_stands_free(text, pair) for pair in pairs)
    first = pairs[0]
    if first.sign == "(" and pattern(_JOINS).fullmatch(text[first.end : pairs[1].start]):
        is_short = first.quoted or (first.code.isupper() and len(first.code) <= 2)
        are_listed = are_listed or is_short or text[: first.start].endswith(": ")
    if not numbers:
        are_letters = all(len(pair.code) == 1 and pair.code.isupper() for pair in pairs)
        return (are_listed or are_letters) if first.sign else (are_listed and are_letters)
    if len(numbers) < len(pairs):
        return False
    counts_up = numbers[0] <= 1 and (are_listed or numbers[1] - numbers[0] == 1)
    return counts_up or (are_listed and not any(number % 10 for number in numbers))


def _stands_free(text: str, pair: Pair) -> bool:
    """A Chinese meaning whose code follows no word, as it does in `最多2个`."""
    return has_chinese(pair.meaning[:1]) and not has_chinese(text[: pair.start + 1][-2:])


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
