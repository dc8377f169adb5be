"""Codes and their meanings, read out of a description.

Nothing is invented. Where the schema lists its values, only those count. Where it doesn't, it takes two
or more pairs whose left sides look like codes, so that ranges, dates and examples are left alone.
"""

from collections.abc import Collection, Iterator
from itertools import pairwise

from msgspec import Struct

from codegen.analysis.rules import Table
from codegen.common.data import JsonObject
from codegen.common.patterns import pattern
from codegen.draft.meanings import pairs as forms
from codegen.draft.meanings.pairs import EDGES, Pair
from codegen.draft.text import has_any
from codegen.text.words import has_chinese

_LONGEST_TEXT = 20_000
_NARROW = str.maketrans("０１２３４５６７８９－＝", "0123456789-=")
_PLAIN_SIGNS = ("=", ":", "：", "-")
_SIGNS_OF_A_CODE = (
    r"[A-Z`'\"] ?(?:[:：(（–—-]|for |means |[^\0-\x7f])",
    r"[=|→]",
    r"\([A-Z]\)",
    r"[-*] [a-z]+ - ",
    r"[:：-](?:(?<=[a-z].)[^\0-\x7f]|(?:(?<=\b[a-z].)|(?<=\b[a-z] .)) )",  # `a: all`, `on:开`
)
"""Each starts with a set of characters, which `re` finds far faster than one of several patterns."""
_NOT_PROSE = r"[(\[{]|<\w+>|[A-Z]+\d+$|[zZfF]\w-\w|[a-z][-:][a-z]\b"
"""A sample value, or the rest of `a-zA-Z`."""
_EMPTY_LEAD = (
    r"(?i)(?:^|(?<=[.\n]))\s*(?:(?:possible|valid|allowed|supported) values(?: are)?|(?:can be )?one of):?$"
)


class CodeList(Struct, frozen=True):
    meanings: dict[str, str]
    rest: str
    """The description without the part that `meanings` now says."""


class PairsInText(Struct, frozen=True):
    """Two or more pairs, for a schema that lists no values."""

    text: str
    pairs: list[Pair]
    numeric: bool
    by_chance: bool
    """Ordinary prose can fall into their form."""
    words: JsonObject


class CodeListReader:
    def __init__(self, words: JsonObject) -> None:
        self._words = words
        self._not_codes = frozenset(words["not_codes"])
        self._not_meanings = frozenset(words["not_meanings"])
        self._measures = tuple(words["chinese_measures"])

    def read(self, text: str, values: Collection[str] | None, numeric: bool) -> CodeList | None:
        """`values` are the schema's own, if it lists them; `numeric` says that it takes only numbers."""
        if len(text) > _LONGEST_TEXT or not _may_have_codes(text, values, numeric):
            return None
        text = text if text.isascii() else text.translate(_NARROW)
        best: list[Pair] = []
        rest = text
        for pairs, by_chance in self._readings(text, values, numeric):
            if len(pairs) <= len(best):
                continue
            believed = self._believed(text, pairs, values, numeric, by_chance)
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
        if values:
            pairs = [pair for pair in pairs if pair.code in values]
        else:
            pairs = [
                pair for pair in pairs if self._looks_like_code(pair.code, pair.meaning, pair.quoted, numeric)
            ]
        pairs = self._without_quantities(text, list(filter(_has_meaning, pairs)))
        fewest = 1 if values and not (by_chance or any(map(_is_in_words, pairs))) else 2
        is_ambiguous = len({pair.code for pair in pairs}) < len({(p.code, p.meaning.lower()) for p in pairs})
        if is_ambiguous or len({pair.meaning.lower() for pair in pairs}) < fewest:
            return []
        is_lookalike = not values and LOOKALIKES.first(
            PairsInText(text, pairs, numeric, by_chance, self._words)
        )
        return [] if is_lookalike else pairs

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


def _may_have_codes(text: str, values: Collection[str] | None, numeric: bool) -> bool:
    """A quick test that most descriptions fail. A list of numbers takes two of them."""
    if values:
        return has_any(text, values)
    if pattern(r"\d\D+\d").search(text):
        return True
    return not numeric and any(pattern(each).search(text) for each in _SIGNS_OF_A_CODE)


def _has_meaning(pair: Pair) -> bool:
    """False for the `Z` of `A-Z`. After a number and a sign, `H5` and `10%` are meanings too."""
    is_after_a_number = pair.code.isdecimal() and pair.sign in _PLAIN_SIGNS
    if has_chinese(pair.meaning) or (
        is_after_a_number and pattern(r"[A-Z]+\d*|\d+%").fullmatch(pair.meaning)
    ):
        return True
    return sum(map(str.isalpha, pair.meaning)) > 1 and not pattern(_NOT_PROSE).match(pair.meaning)


LOOKALIKES: Table[PairsInText, object] = Table()
"""When pairs are no list of codes. An example is a description in which none is found, after its schema's type."""


def _lead(it: PairsInText) -> str:
    """The words before the first pair."""
    return it.text[: it.pairs[0].start].lower().rstrip(" :：,，(（[{`\n")


def _numbers(pairs: list[Pair]) -> list[int]:
    return sorted(int(pair.code) for pair in pairs if pair.code.removeprefix("-").isdecimal())


@LOOKALIKES.row("integer: 1: min, 99: max", but="integer: 1: low, 99: high")
def meanings_are_labels(it: PairsInText) -> object:
    return all(pair.meaning.lower() in it.words["not_codes"] for pair in it.pairs)


@LOOKALIKES.row("string: 注意：1、不能为空 2、不能重复", but="string: 状态：1、正常 2、停用")
def numbered_notes(it: PairsInText) -> object:
    heading = pattern(r"\W").split(_lead(it))[-1]
    return it.pairs[0].sign not in _PLAIN_SIGNS and heading in it.words["note_headings"]


@LOOKALIKES.row(
    "string: Tags, e.g. A=red, B=blue",
    'string: Like {"a": "red", "b": "blue"} in JSON',
    but="integer: Colour, e.g. 1=red, 2=blue",
)
def sample_value(it: PairsInText) -> object:
    first = it.pairs[0]
    is_sample = _lead(it).endswith(tuple(it.words["example_cues"])) or (
        first.quoted and "{" in it.text[: first.start]
    )
    return is_sample and not (it.numeric and first.sign in _PLAIN_SIGNS)  # no number looks like this


@LOOKALIKES.row("string: PIN: secret, 4: its length", but="string: X: unknown, 1: male")
def words_among_numbers(it: PairsInText) -> object:
    return _numbers(it.pairs) and any(len(pair.code) > 1 and pair.code.isalpha() for pair in it.pairs)


@LOOKALIKES.row("integer: A room can have 1 bed, 2 chairs", but="integer: Furniture: 1 bed, 2 chair")
def middle_of_a_sentence(it: PairsInText) -> object:
    return not it.pairs[0].sign and pattern(r"[a-z]+ [a-z]+ $").search(it.text[: it.pairs[0].start])


@LOOKALIKES.row("string: T-shirt or V-neck", but="string: M-male or F-female")
def hyphenated_words(it: PairsInText) -> object:
    first, second, *_ = it.pairs
    is_choice = first.sign == "-" and pattern(r"-[a-z]+ (?:or|and) $").search(it.text[: second.start])
    return is_choice and first.code not in ("0", "1", first.meaning[0].upper())


@LOOKALIKES.row("integer: 0: no limit, or the 1: default", but="integer: 0: no limit, or 1: default")
def meaning_breaks_off(it: PairsInText) -> object:
    """The next code belongs to the sentence."""
    broken_off = pattern(r"(?:, and|, or) \S+$|\b(?:of|the|a|an)$")
    return any(broken_off.search(pair.meaning) for pair in it.pairs[:-1])


@LOOKALIKES.row("integer: Use 80 for plain, 443 for secure", but="integer: Use 0 for plain, 1 for secure")
def loose_form_with_irregular_codes(it: PairsInText) -> object:
    are_marked = all(pair.quoted or pair.code.isupper() for pair in it.pairs)
    is_loose = it.by_chance or (any(map(_is_in_words, it.pairs)) and not are_marked)
    return is_loose and not _are_regular(it.text, it.pairs)


def _are_regular(text: str, pairs: list[Pair]) -> bool:
    """Whether the codes form a set that a sentence seldom holds by chance."""
    repeats_a_meaning = len({pair.meaning for pair in pairs}) < len(pairs)
    if repeats_a_meaning and not all(pair.sign or pair.code.isupper() for pair in pairs):
        return False
    first, numbers = pairs[0], _numbers(pairs)
    are_listed = all(_stands_free(text, pair) for pair in pairs)
    if first.sign == "(" and pattern(r"[,;]? ?(?:or |and )?").fullmatch(text[first.end : pairs[1].start]):
        is_short = first.quoted or (first.code.isupper() and len(first.code) <= 2)
        are_listed = are_listed or is_short or text[: first.start].endswith(": ")
    if not numbers:
        are_letters = all(len(pair.code) == 1 and pair.code.isupper() for pair in pairs)
        return (are_listed or are_letters) if first.sign else (are_listed and are_letters)
    counts_up = len(numbers) > 1 and numbers[0] <= 1 and (are_listed or numbers[1] - numbers[0] == 1)
    are_tens = are_listed and not any(number % 10 for number in numbers)
    return len(numbers) == len(pairs) and (counts_up or are_tens)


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
    is_on_one_line = "\n" not in text[len(before) : pairs[0].end]
    if is_on_one_line and pattern(r"(?:[A-Za-z]+ ){3}[A-Za-z]+$").search(before[-80:]):
        return text
    if before.endswith(("(", "（", "[", "【", "{")):
        if not after.startswith((")", "）", "]", "】", "}")):
            return text
        before, after = before[:-1], after[1:].lstrip(EDGES)
    elif max(map(before.rfind, "(（")) > max(map(before.rfind, ")）")):  # the pairs are part of an aside
        return text
    before = pattern(_EMPTY_LEAD).sub("", before).rstrip(" \n:：,，;；|")
    if not (before and after):
        return before or after
    if has_chinese(before[-1]):
        return f"{before}。{after}"
    return f"{before}{'' if before[-1] in '.。!?' else '.'} {after}"
