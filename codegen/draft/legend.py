"""Codes and their meanings, read out of a description: tables, lists and running text.

Nothing is invented. Where the schema lists its values, only those count. Where it doesn't, it takes two
or more pairs whose left sides look like codes, so that ranges, dates and examples are left alone.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

from codegen.common.data import JsonObject
from codegen.common.words import CJK
from codegen.draft.text import pattern

_LONGEST_TEXT = 20_000
_MAY_HOLD_PAIRS = re.compile(r"[=|：→]|\d\D.*\d|[:(–—`-].*[:(–—`-]|\b(?:for|means)\b", re.DOTALL).search

_QUOTES = "`'\"“”‘’「」"
_CODE = (
    r"(?:[`'\"“‘「]+(?P<quoted>[^`'\"”’」\n]{1,80})[`'\"”’」]+"
    r"|(?<![A-Za-z0-9_./+-])(?P<bare>-?\d{1,12}|[A-Za-z][A-Za-z0-9_]{0,79})(?![A-Za-z0-9_]))"
)
_ARROW = r"=>|-+>|→|==?|：|:(?![\d/:])|[–—]+|-+(?= )"
_LIST_LINE = (
    r"(?P<bullet> *(?:[-*+•]|\d{1,2}\.) +)? *"
    r"(?:[`'\"]+(?P<quoted>[^`'\"\n]{1,80})[`'\"]+|(?P<bare>-?[\w.+/]+(?:-\w+)*?))"
    rf"(?P<aside> \([^()]*\))?(?: *(?:{_ARROW}) *|(?<=[`'\"]) +)(?P<meaning>\S.*)"
)
_IN_RUNNING_TEXT = (
    rf"{_CODE} *(?:{_ARROW}|-+(?![\d-])|表示|代表|为|(?<=\d)[、.．)）](?!\d)|(?<= )(?:means|indicates|for)(?= )) *",
    rf"{_CODE} *[(（](?=[^()（）]+[)）])",
    r"(?<![A-Za-z0-9_./+-])(?P<quoted>(?!))?(?P<bare>-?\d{1,2})(?: *[,，]? *(?=[\u3400-\u9fff])| (?=[A-Za-z]))",
)
_CODE_AFTER_MEANING = (
    r"(?P<meaning>[^\W\d][^,;:()（），；：、=\n.。-]{0,40}?) *"
    r"(?:[(（] *(?P<bracketed>-?\w{1,8}) *[)）]|[=：:-] *(?P<bare>-?\d{1,3})(?![\w.:/-]))"
)
_LAST_MEANING_ENDS = r"[.!?](?:\s|$)|[。\n;；]|[,，] *(?:[Dd]efault|默认|不传|不填|为空)"
_EDGES = " ,;，；、/|.。\n"


@dataclass(frozen=True, slots=True)
class Legend:
    meanings: dict[str, str]
    rest: str
    """The description without the part that `meanings` now says."""


@dataclass(frozen=True, slots=True)
class _Pair:
    code: str
    meaning: str
    start: int
    end: int
    quoted: bool = False


class LegendReader:
    def __init__(self, words: JsonObject) -> None:
        self._not_codes = frozenset(words["not_codes"])
        self._not_meanings = frozenset(words["not_meanings"])
        self._measures = tuple(words["chinese_measures"])
        self._example_cues = tuple(words["example_cues"])

    def read(self, text: str, values: Collection[str] | None, numeric: bool) -> Legend | None:
        """`values` are the schema's own, if it lists them; `numeric` says that it takes only numbers."""
        if len(text) > _LONGEST_TEXT or not (values or _MAY_HOLD_PAIRS(text)):
            return None
        best: list[_Pair] = []
        whole = False
        for pairs, loose in self._readings(text, values, numeric):
            taken = self._accepted(text, pairs, values, numeric, loose)
            if len(taken) > len(best):
                best, whole = taken, len(taken) == len(pairs)
                if values and len(best) == len(values):
                    break
        if not best:
            return None
        return Legend({pair.code: pair.meaning for pair in best}, _without(text, best) if whole else text)

    def _readings(
        self, text: str, values: Collection[str] | None, numeric: bool
    ) -> Iterator[tuple[list[_Pair], bool]]:
        """Each way to read the text, plainest first, and whether it is one that prose can fall into by chance."""
        if "\n" in text:
            if "|" in text:
                yield _table(text, values), False
            yield _list(text), False
        plain, bracketed, unmarked = _IN_RUNNING_TEXT
        yield self._running(text, plain, values, numeric), False
        if "(" in text or "（" in text:
            yield self._running(text, bracketed, values, numeric), True
        if numeric or CJK.search(text):
            yield self._running(text, unmarked, values, numeric), True
        if values or numeric or CJK.search(text):
            yield _meanings_first(text), True

    def _running(self, text: str, source: str, values: Collection[str] | None, numeric: bool) -> list[_Pair]:
        marks = [
            mark
            for mark in pattern(source).finditer(text)
            if ((code := mark["quoted"] or mark["bare"]) in (values or ()) and not _is_hyphenated(mark, code))
            or self._looks_like_code(code, text[mark.end() : mark.end() + 1], bool(mark["quoted"]), numeric)
        ]
        pairs = []
        for mark, following in pairwise([*marks, None]):
            assert mark is not None
            stretch = text[mark.end() : following.start() if following else None]
            ending = pattern(r"[。\n]|\.\s" if following else _LAST_MEANING_ENDS).search(stretch)
            meaning = _balanced(stretch[: ending.start() if ending else None])
            end = mark.end() + len(meaning) + (mark[0][-1] in "(（")
            meaning = pattern(r"(?:\b(?:and|or)|[，, ]或者?)$").sub("", meaning.strip(_EDGES)).strip(_EDGES)
            if meaning:
                code = mark["quoted"] or mark["bare"]
                pairs.append(_Pair(code, meaning, mark.start(), end, bool(mark["quoted"])))
        return pairs

    def _looks_like_code(self, code: str, meaning: str, quoted: bool, numeric: bool) -> bool:
        if code.lstrip("-").isdecimal():
            return True
        if numeric or code.lower() in self._not_codes:
            return False
        if quoted:
            return not any(sign in code for sign in " =<{:")
        abbreviates = len(code) <= 4 and code.islower() and meaning.lower().startswith(code[0])
        return code.isupper() or len(code) == 1 or abbreviates

    def _accepted(
        self, text: str, pairs: list[_Pair], values: Collection[str] | None, numeric: bool, loose: bool
    ) -> list[_Pair]:
        pairs = [pair for pair in pairs if self._explains(pair)]
        if values:
            pairs = [pair for pair in pairs if pair.code in values]
        else:
            pairs = [
                each for each in pairs if self._looks_like_code(each.code, each.meaning, each.quoted, numeric)
            ]
        codes = [pair.code for pair in pairs]
        if len(set(codes)) < len(codes) or len(codes) < (1 if values and not loose else 2):
            return []
        if values:
            return pairs
        lead = text[: pairs[0].start].lower().rstrip(" :：,，(（\n")
        numbers = sorted(int(code) for code in codes if code.lstrip("-").isdecimal())
        counts_up = len(numbers) == len(codes) and numbers[0] <= 1 and numbers[1] - numbers[0] == 1
        is_mixed = 0 < len(numbers) < len(codes) and any(len(code) > 1 and code.isalpha() for code in codes)
        if lead.endswith(self._example_cues) or "YYYY" in codes or is_mixed:
            return []
        return (
            pairs
            if not loose or counts_up or all(len(code) == 1 and code.isupper() for code in codes)
            else []
        )

    def _explains(self, pair: _Pair) -> bool:
        """False for the `Z` of `A-Z`, the `digit code` of `6-digit code` and the `个字符` of `20个字符`."""
        meaning = pair.meaning
        if CJK.match(meaning):
            return not (
                meaning.startswith(self._measures) and pair.end - pair.start <= len(pair.code + meaning) + 1
            )
        first_word = meaning.partition(" ")[0].lower().strip(_EDGES)
        is_count = pair.code.isdecimal() and first_word.removesuffix("s") in self._not_meanings
        return sum(map(str.isalpha, meaning)) > 1 and not (
            is_count
            and pair.end - pair.start <= len(pair.code + meaning) + 3
            and not pair.quoted
            and first_word == meaning.partition(" ")[0].strip(_EDGES)
        )


def _is_hyphenated(mark: re.Match[str], code: str) -> bool:
    """`en-US` and `read-only` are words, not pairs."""
    return mark[0] == f"{code}-" and len(code) > 1 and code.islower()


def _balanced(meaning: str) -> str:
    """Up to a bracket that closes something opened before the meaning."""
    depth = 0
    for place, character in enumerate(meaning):
        depth += (character in "(（[【{") - (character in ")）]】}")
        if depth < 0:
            return meaning[:place]
    return meaning


def _lines(text: str) -> Iterator[tuple[str, int, int]]:
    start = 0
    for line in text.split("\n"):
        yield line, start, start + len(line)
        start += len(line) + 1


def _table(text: str, values: Collection[str] | None) -> list[_Pair]:
    rows = [
        ([cell.strip() for cell in line.strip(" |").split("|")], start, end)
        for line, start, end in _lines(text)
        if "|" in line and line.strip(" |:-")
    ]
    width = len(rows[0][0]) if rows else 0
    if width < 2 or len(rows) < 2:
        return []
    top = rows[0][1]
    rows = [row for row in rows if len(row[0]) == width]

    def fitness(column: int) -> int:
        cells = [cells[column].strip(_QUOTES) for cells, _, _ in rows[1:]]
        return sum(cell in values if values else cell.isdecimal() or cell.isupper() for cell in cells)

    column = max(range(width), key=fitness)
    first = rows[0][0][column].strip(_QUOTES)
    has_header = not (first in values if values else first.isdecimal())
    pairs = []
    for cells, _, end in rows[has_header:]:
        meaning = ": ".join(cell for place, cell in enumerate(cells) if cell and place != column)
        code = cells[column].strip(_QUOTES)
        pairs.append(_Pair(code, meaning, top, end, code != cells[column]))
    return pairs


def _list(text: str) -> list[_Pair]:
    pairs: list[_Pair] = []
    is_open = False
    for line, start, end in _lines(text):
        if item := pattern(_LIST_LINE).fullmatch(line):
            meaning = item["meaning"] + (item["aside"] or "")
            pairs.append(_Pair(item["quoted"] or item["bare"], meaning, start, end, bool(item["quoted"])))
            is_open = bool(item["bullet"])
        elif (
            is_open
            and line
            and not line.lstrip().startswith(("- ", "* "))
            and (line[0] == " " or line[0].islower())
        ):
            last = pairs[-1]
            pairs[-1] = _Pair(last.code, f"{last.meaning} {line.strip()}", last.start, end, last.quoted)
        else:
            is_open = False
    return [_Pair(each.code, each.meaning.strip(_EDGES), each.start, each.end, each.quoted) for each in pairs]


def _meanings_first(text: str) -> list[_Pair]:
    """`Paid (P), Shipped (S)` and `男：1，女：2`."""
    pairs = []
    for mark in pattern(_CODE_AFTER_MEANING).finditer(text):
        meaning = pattern(r"^(?:and|or) |^.* (?=[\u3400-\u9fff])").sub("", mark["meaning"].strip())
        start = mark.start("meaning") + mark["meaning"].rindex(meaning)
        pairs.append(_Pair(mark["bracketed"] or mark["bare"], meaning, start, mark.end()))
    # With no colon before it, the first meaning can't be told from the words that lead up to it.
    longest = max((len(pair.meaning.split()) for pair in pairs[1:]), default=0)
    return pairs if pairs and len(pairs[0].meaning.split()) <= longest + 1 else []


def _without(text: str, pairs: list[_Pair]) -> str:
    """The text around the pairs. If anything but punctuation stands between them, the whole text."""
    if any(text[one.end : other.start].strip(_EDGES) for one, other in pairwise(pairs)):
        return text
    before = text[: pairs[0].start].rstrip(" \n-*")
    after = text[pairs[-1].end :].lstrip(_EDGES)
    if before.endswith(("(", "（", "[", "【", "{")):
        before, after = before[:-1], after[1:].lstrip(_EDGES)
    before = pattern(
        r"(?i)(?:^|(?<=[.\n]))\s*(?:(?:possible|valid|allowed|supported) values(?: are)?|(?:can be )?one of):?$"
    ).sub("", before)
    before = before.rstrip(" \n:：,，;；")
    if before and after and before[-1] not in ".。!?":
        before += "。" if CJK.match(before[-1]) else "."
    return f"{before} {after}".strip()
