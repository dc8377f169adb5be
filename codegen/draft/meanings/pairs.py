"""The ways in which prose sets a code beside a meaning. code_lists.py decides whether to believe them."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise, zip_longest

from msgspec import Struct

from codegen.common.patterns import pattern

EDGES = " ,;，；、/|.。\n"

# A code starts a word, and is no standard's number. It may follow the slash of 1=on/2=off, but not of 1/2.
_APART = r"(?<![A-Za-z0-9_.+-])(?<!RFC |ISO )(?:(?<!/)|(?<=[^\s\dA-Z/]/)(?=[\dA-Z]))"
_CODE = (
    r"(?:[`'\"“‘「]+(?P<quoted>[^`'\"”’」\n]{1,80})[`'\"”’」]+"
    rf"|{_APART}(?P<bare>[\dA-Z][\dA-Z.-]{{1,8}}(?= ?=)|-?\d{{1,12}}|[A-Za-z][A-Za-z0-9_]{{0,79}})(?![A-Za-z0-9_]))"
)
_CODE_COLUMNS = frozenset("code value 值 取值 代码 编码".split())
_ARROW = r"=>|-+>|→|==?|：|:(?![\d/:])|[–—]+|-+(?= )"
_CHINESE_NEXT = r"(?= ?[^\W\0-\xff])"  # any letter past Latin-1, since a wide range is slow to compile
_LIST_LINE = (
    r"(?P<bullet> *(?:[-*+•]|\d{1,2}\.) +)? *"
    r"(?:[`'\"]+(?P<quoted>[^`'\"\n]{1,80})[`'\"]+|\*?(?P<bare>-?[\w.+/]+(?:-\w+)*?)\*?)"
    rf"(?P<aside> \([^()]*\))?(?: *(?:{_ARROW}) *|(?<=[`'\"]) +(?![ ,]|and |or ))(?P<meaning>\S.*)"
)
_CODE_AFTER_MEANING = (
    r"(?P<meaning>[^\W\d][^,;:()（），；：、=\n.。-]{0,40}?) *"
    r"(?:[(（] *`?(?P<bracketed>-?\w{1,8})`? *[)）]"
    r"|(?:[=：:传]|(?<![A-Za-z\d])-) *[`']?(?P<bare>-?\d{1,3}|(?<==)[A-Z]{1,3})[`']?(?![\w:/-]|\.\d))"
)
_CODE_ALONE = r"[(（=：:传-](?:(?<=[(（]) *`?-?\w{1,8}`? *[)）]| *[`']?(?:-?\d{1,3}|(?<==)[A-Z]{1,3})[`']?)"
_LONGEST_MEANING_FIRST = 45
_MEANING_ENDS = r"[。\n]|(?<!e\.g)(?<!i\.e)\.\s"
_LAST_MEANING_ENDS = r"(?<!e\.g)(?<!i\.e)[.!?](?:\s|$)|[。\n;；]|[,，] *(?:[Dd]efault|默认|不传|不填|为空)"

SIGNED = (
    rf"{_CODE} *(?P<sign>{_ARROW}|-+(?![\d-])|表示|代表|为|(?<=\d)[、.．)）]{_CHINESE_NEXT}"
    r"|(?<= )(?:means|indicates|for)(?= )|(?<=\d )i[sf](?= )) *"
)
"""`P=paid`, `0-待支付`, `1 for yes`."""
BRACKETED = rf"{_CODE} *(?P<sign>[(（])(?=[^()（）]+[)）])"
"""`P (paid)`."""
UNSIGNED = (
    rf"[\[【“]?{_APART}(?P<quoted>(?!))?(?P<bare>-?\d{{1,3}}|[A-Z]+{_CHINESE_NEXT})(?P<sign>)"
    rf"(?: *[,，_\]】”]?{_CHINESE_NEXT} ?|[.)\]]? (?=[A-Za-z]))"
)
"""`0待支付`, `Y是`, `0 off`."""
LEADING = (
    r"(?m)(?:^ *(?:[-*+] )?|(?<=[,;:] ))(?P<quoted>(?!))?(?P<bare>-?\d+|[A-Z]{1,3})(?P<sign>) (?=[A-Za-z])"
)
"""`P paid`, at the start of a line or a clause."""


class Pair(Struct):
    code: str
    meaning: str
    start: int
    end: int
    quoted: bool = False
    sign: str = ":"


def in_running_text(text: str, form: str, is_code: Callable[[str, str, bool], bool]) -> list[Pair]:
    """Each meaning runs to the next code. `is_code` is given the code, what follows, and whether it is quoted."""
    marks = [
        mark
        for mark in pattern(form).finditer(text)
        if is_code(mark["quoted"] or mark["bare"], text[mark.end() : mark.end() + 40], bool(mark["quoted"]))
        and not _is_hyphenated_word(mark)
    ]
    # What stands right after a sign is the meaning, as the `2-day` of `1=2-day shipping` is.
    marks[1:] = [
        mark for before, mark in pairwise(marks) if mark.start() > before.end() or mark["sign"] != "-"
    ]
    pairs = []
    for mark, following in zip_longest(marks, marks[1:]):
        stretch = text[mark.end() : following.start() if following else None]
        ending = pattern(_MEANING_ENDS if following else _LAST_MEANING_ENDS).search(stretch)
        meaning = _balanced(stretch[: ending.start() if ending else None])
        end = mark.end() + len(meaning) + (form is BRACKETED)
        meaning = _trimmed(pattern(r"(?:\b(?:and|or)|[，, ]或者?)$").sub("", meaning.strip(EDGES)))
        sign = mark["sign"] if mark[0][-1] != " " or mark["sign"] != "-" else ":"
        pairs.append(
            Pair(mark["quoted"] or mark["bare"], meaning, mark.start(), end, bool(mark["quoted"]), sign)
        )
    return pairs


def in_table(text: str, values: Collection[str] | None) -> list[Pair]:
    rows = [
        ([cell.strip() for cell in line.strip().removeprefix("|").removesuffix("|").split("|")], start, end)
        for line, start, end in _lines(text)
        if "|" in line and line.strip(" |:-")
    ]
    if len(rows) < 2 or (width := len(rows[0][0])) < 2:
        return []
    rows = [row for row in rows if len(row[0]) == width]

    def is_code(cell: str) -> bool:
        return cell.strip("`'\"") in values if values else cell.isdecimal() or cell.strip("`'\"").isupper()

    heading, top, _ = rows[0]
    is_named = [cell.lower() in _CODE_COLUMNS for cell in heading]
    column = max(range(width), key=lambda at: (sum(is_code(row[0][at]) for row in rows[1:]), is_named[at]))
    has_heading = not (is_code(heading[column]) and (values or heading[column].isdecimal()))
    pairs = []
    for cells, _, end in rows[has_heading:]:
        meaning = ": ".join(cell for place, cell in enumerate(cells) if cell and place != column)
        code = cells[column].strip("`'\"")
        pairs.append(Pair(code, _trimmed(meaning), top, end, code != cells[column] or is_named[0]))
    return pairs


def in_list(text: str) -> list[Pair]:
    pairs: list[Pair] = []
    is_open, meaning = False, ""
    for line, start, end in _lines(text):
        if item := pattern(_LIST_LINE).fullmatch(line):
            meaning = item["meaning"] + (item["aside"] or "")
            # `- asc - Oldest first` sets its word off as plainly as quotes do.
            is_set_off = item["quoted"] or (item["bullet"] and f"{item['bare']} - " in line.lower())
            pairs.append(
                Pair(item["quoted"] or item["bare"], _trimmed(meaning), start, end, bool(is_set_off))
            )
            is_open = bool(item["bullet"])
        elif is_open and line and not line.lstrip().startswith(("- ", "* ")):
            meaning = f"{meaning} {line.strip()}"
            pairs[-1].meaning, pairs[-1].end = _trimmed(meaning), end
        else:
            is_open = False
    return pairs


def with_meaning_first(text: str) -> list[Pair]:
    """`paid (P), shipped (S)` and `男：1，女：2`."""
    pairs: list[Pair] = []
    for code in pattern(_CODE_ALONE).finditer(text):  # the whole pattern is too slow to try at every letter
        earliest = max(pairs[-1].end if pairs else 0, code.start() - _LONGEST_MEANING_FIRST)
        if not (mark := pattern(_CODE_AFTER_MEANING).search(text, earliest, code.end() + 2)):
            continue
        meaning = pattern(r"^(?:and|or) |^.* (?=[^\W\0-\xff])").sub("", mark["meaning"].strip())
        start = mark.start("meaning") + mark["meaning"].rindex(meaning)
        pairs.append(Pair(mark["bracketed"] or mark["bare"], meaning, start, mark.end()))
    # With no colon before it, the first meaning can't be told from the words that lead up to it.
    longest = max((len(pair.meaning.split()) for pair in pairs[1:]), default=0)
    return pairs if pairs and len(pairs[0].meaning.split()) <= longest + 1 else []


def _trimmed(meaning: str) -> str:
    meaning = meaning.strip(EDGES).removeprefix("for ")
    inner = meaning.strip("`'\"")
    return inner if len(meaning) - len(inner) > 1 and pattern(r"[^`'\"]+").fullmatch(inner) else meaning


def _is_hyphenated_word(mark: re.Match[str]) -> bool:
    """`en-US` and `read-only`."""
    code = mark["bare"] or ""
    is_word = len(code) > 1 and not code.isupper() and not code.lstrip("-").isdecimal()
    return is_word and mark[0] == f"{code}-" and mark.string[mark.end() : mark.end() + 1].isascii()


def _balanced(meaning: str) -> str:
    """Up to a bracket that closes something opened before the meaning."""
    depth = 0
    for bracket in pattern(r"([(（\[【{])|[)）\]】}]").finditer(meaning):
        depth += 1 if bracket[1] else -1
        if depth < 0:
            return meaning[: bracket.start()]
    return meaning


def _lines(text: str) -> Iterator[tuple[str, int, int]]:
    start = 0
    for line in text.split("\n"):
        yield line, start, start + len(line)
        start += len(line) + 1
