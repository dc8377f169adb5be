"""Masking secrets inside text: URLs, `NAME=value`, XML, YAML, tables and sentences.

Only the secret's own characters change. All the rest stays as it was written.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

MASK = "***"
ECHO_MASK = f"[masked]{MASK}"
"""For a secret in the middle of prose, where a bare mask could not be told from Markdown if it came back."""

_NAME = r"[\w.-]{2,60}"
_QUOTED = r""""(?:[^"\\\n]|\\.){1,4000}"|'[^'\n]{1,4000}'"""
_EQUALS = re.compile(
    r"""=(?!=(?:$|\s|"))("[^"]{1,4000}"|'[^']{1,4000}'|\{[^{}]{1,500}\}(?=;|$)"""
    r"""|[^&;=\r\n"']{1,500}(?=;[\w ]+=)|[^&;,\s"']+)"""
)
"""In a connection string, a value may be in braces or hold spaces."""
_NAME_BACKWARDS = re.compile(rf"(?:\]|D5%)?({_NAME})")
"""It may stand in brackets, as in `user[password]`."""
_ELEMENT = re.compile(
    rf"<(?:\w{{1,20}}:)?(?P<name>{_NAME})(?:\s[^<>]{{0,200}})?>"
    r"(?P<value><!\[CDATA\[[^\]]{0,4000}\]\]>|[^<]+)(?=</)"
)
_NAMED_ELEMENT = re.compile(
    rf"""\s(?:name|key)=["'](?P<name>{_NAME})["'](?:(?:\s[^<>]{{0,200}}?)??\svalue=|\s*>(?=[^<\s]))(?P<value>(?<==)(?:{_QUOTED})|[^<]+)""",
    re.IGNORECASE,
)
_PAIRED_ELEMENTS = re.compile(
    rf"<(?:name|key)>(?P<name>{_NAME})</\w+>\s*<(?:value|string)>(?P<value>[^<]+)", re.I
)
_HTML_ROW = re.compile(r"<tr\b", re.IGNORECASE)
_HTML_CELL = re.compile(r"<t[dh]\b[^<>]*>(?:\s|<(?!/?t[dhr]\b)[^<>]*>)*+([^<]*)", re.IGNORECASE)
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----"
    r"\s*+(?P<value>(?:\s*+(?:[^\s-]|-(?!-)))++)"
)
_NEXT_ARGUMENT = r"""(?:[ \t]++(?:\\\r?\n\s*+)?|["']?, ?|["']?\r?\n *+- )"""
"""Between two arguments of a command line, of a list in brackets, or of a YAML list."""
_OPTION = re.compile(
    rf"""-(?<![^\s"'\[]-)-?(?P<name>{_NAME}+){_NEXT_ARGUMENT}(?!["']?-)(?P<value>{_QUOTED}|(?<=, )[^\s,\]]+|\S+)"""
)
_USER_OPTION = re.compile(
    r"""-(?<![^\s"']-)(?:u|-user)[ =]["']?+(?!\d+:)[^\s:]{1,100}:(?![$<])(?P<value>[^\s"']+)"""
)
"""curl's `-u ada:hunter2`, but not Docker's `-u 1000:1000` or a placeholder such as `$TOKEN`."""
_HEADER_OPTION = re.compile(
    rf"""-(?:H|-header)[ =]["'](?P<name>{_NAME}): ?+(?!(?:Bearer )?[$<])(?P<value>[^"'\n]+)"""
)
_AUTHORIZATION = re.compile(r"(?P<name>[Aa]uthorization): (?P<value>(?:Bearer|Basic) [\w.~+/=-]{8,})")
_ARROW_MEMBER = re.compile(rf"""(?:\b|["'])(?P<name>{_NAME}+)["']? ?=> ?(?P<value>{_QUOTED})""")
_PHP_CONSTANT = re.compile(rf"""define\( ?["'](?P<name>{_NAME})["'], ?(?P<value>{_QUOTED})""")
_DOCKER_ENV = re.compile(rf"ENV (?P<name>{_NAME}) +(?P<value>{_QUOTED}|\S+)")
_VALUE_FIRST = re.compile(
    rf"""\svalue=(?P<value>{_QUOTED})[^<>]{{0,200}}?\s(?:name|key)=["'](?P<name>{_NAME})["']""", re.IGNORECASE
)
_FLOW_MEMBER = re.compile(rf"[{{,] ?(?P<name>{_NAME}): (?P<value>{_QUOTED}|[^\s,{{}}\[]+)(?= ?[,}}])")
_JSON_MEMBER = re.compile(
    rf"""["'](?P<name>{_NAME})["'][ \t]*:[ \t]*(?=(?P<value>{_QUOTED}|"[^"\n]+|-?\d[\d.]*))"""
)
"""The value may be cut off. It is not consumed, since it may hold another document."""
_ESCAPE = re.compile(r'\\(?:u[0-9A-Fa-f]{4}|["\\/nrt])')
_ESCAPED_LETTERS = {"n": "\n", "r": "\r", "t": "\t"}
_MOST_ESCAPINGS = 8
_SETTING = re.compile(
    rf"""\n(?P<indent>[ \t]*+(?:- +)?)["']?(?P<name>{_NAME}+(?: (?:Key|Token|Secret|Password))?)["']?"""
    r"(?:[ \t]*:(?=\s|$)|：|[ \t]+=|=(?![^\r\n]{0,4000}[&;, ][\w.-]+=)(?=[^\r\n=]))[ \t]*"
    rf"(?P<value>{_QUOTED}|[^\r\n]*)"
)
_MAY_HOLD_SETTINGS = re.compile(r"""\n[ \t"'-]*+[\w.-]*+(?: [A-Z]\w++)?+["' \t]*+[:=：]""").search
"""Rules out most prose in half the time."""
_BLOCK_START = re.compile(r"[|>][+-]?\d?|")
_NO_SECRET = re.compile(r"true|false|null|~|\{\}|\[\]|\"\"|''|", re.IGNORECASE)
_IN_PROSE = re.compile(
    rf"""(?<![\w.-])({_NAME})["']?\s{{0,3}}(?:=|[:：](?=\s?(?:["']|Bearer |Basic |\S{{0,60}}\d)))\s{{0,3}}"""
    r"""(?=((?:Bearer |Basic )?(?:"[^"]{0,500}"|'[^']{0,500}'|[^&;,\s]{1,4000})))"""
)
_URL_PASSWORD = re.compile(r"""://[^/:@\s]{0,100}:(?P<value>[^/\s,;"'<>?]{1,200}(?=@)|[^/@\s]{1,200})@""")
_CREDENTIALS = re.compile(r"(?:Bearer|Basic|Token) \S+")
_WRITTEN_BACK = re.compile(
    r"""
      \A\*{3}\Z | \[masked\]\*{3} | :\*{3}@ | >\*{3}</ | KEY-----\s*\*{3} | ：\*{3}
    | -[\w-]+["']?[\ \t,\\\r\n]+["']?\*{3}(?![*\w]) | (?:-u|-user)[\ =]\S+:\*{3} | \A[^\s*]+:\*{3}\Z    # a command line
    | (?:=>\ ? | ["'],\ ?)["']\*{3}["'] | ENV\ \S+\ +["']?\*{3} | (?:["'][\w-]+|uthorization):\ ?\*{3}(?![*\w])
    | \S\ {2,}\*{3}(?:\ {2}|\r?$) | ^\*{3}\ {2,}\S                                   # an aligned column
    | (?:= | ["']\s?:\s? | ^[ \t-]*[^\s:]{1,80}(?:\ [A-Z]\w+)?[ \t]*[:=][ \t]) ["']?\*{3}(?![*\w])  # after a name
    | (?:[,;\t] | \|\ * | ^[ \t]+ | ^[ \t]*-\ ) ["']?\*{3}["']?\ *(?:[,;\t|\r]|$)     # a cell, or a line of YAML
    | ^["']?\*{3}["']?[,;\t] | \A[\w.-]+\r?\n\*{3}\r?$                                # the first or only column
    | [{,]\ ?[\w.-]+:\ ["']?\*{3}["']?\ ?[,}]
    """,
    re.MULTILINE | re.VERBOSE,
)
_CELLS = {mark: re.compile(rf'("(?:[^"]|"")*"|[^{mark}\r\n]*)([{mark}]|\r?\n|\r|\Z)') for mark in ",;\t|"}
_DELIMITER = re.compile(r"[,;\t|]").search
_COLUMN_NAME = re.compile(r"(?:[^\W\d]|[ .-])*").fullmatch
_ONE_COLUMN = re.compile(rf"({_NAME})(?:\r?\n[^\s,;|]*+)++")
_WORD = re.compile(r"\S+")
_HEADING_LINES = 5
_TABLE_START = re.compile(
    rf"{_NAME}\r?\n|(?:[^\n]*+\n){{0,{_HEADING_LINES - 1}}}?[^\n,;\t|]*+[,;\t|][^\n]*+(?<![.。])\n"
).match
"""One word, or one of the first lines has a delimiter and no full stop. This spares most prose a closer look."""
_ALIGNED_START = re.compile(r" *+(?:[\w.-]++ ?){1,3}+ [^\n]*+\n").match
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_MOST_ALIGNED = 50
_HEADING_CHARACTERS = 20_000
_MOST_SPACES = 2
"""In a column's name. With more, the line is a sentence."""


class Secret(NamedTuple):
    start: int
    end: int
    name: str


_Hides = Callable[[str], bool]
_SecretColumns = Callable[[list[str], list[str]], dict[int, str]]
"""From a table's heading and one of its rows, the cells that hold a secret, each with its name."""


def secrets_in_text(text: str, hides: _Hides, columns: _SecretColumns) -> list[Secret]:
    """In order, and without overlaps."""
    return _through_escapes(text, lambda each: _as_written(each, hides, columns))


def _as_written(text: str, hides: _Hides, columns: _SecretColumns) -> list[Secret]:
    """Each pattern is tried only if the text has a character that it needs."""
    found: list[Secret] = []
    if "=" in text:
        found += _assignments(text, hides)
        if "=>" in text:
            found += _named(text, hides, _ARROW_MEMBER)
    if "<" in text:
        found += _named(text, hides, _ELEMENT, _NAMED_ELEMENT, _PAIRED_ELEMENTS, _VALUE_FIRST)
        found += _html_cells(text, columns)
    if "-" in text:
        found += _named(text, hides, _OPTION, _HEADER_OPTION)
        found += _unnamed(text, "password", _USER_OPTION)
        if "-----" in text and hides("private_key"):
            found += _unnamed(text, "private_key", _PRIVATE_KEY)
    if "{" in text:
        found += _named(text, hides, _FLOW_MEMBER)
    if '"' in text or "'" in text:
        found += _named(text, hides, _PHP_CONSTANT)
        if '":' in text or "':" in text or '" :' in text:
            found += _named(text, hides, _JSON_MEMBER)
    if "@" in text and "://" in text:
        found += _unnamed(text, "password", _URL_PASSWORD)
    if "V" in text and "ENV " in text:
        found += _named(text, hides, _DOCKER_ENV)
    if ":" in text or "：" in text or ("=" in text and (" " in text or "\n" in text)):
        if _MAY_HOLD_SETTINGS(f"\n{text}"):
            found += _settings(text, hides)
        if "z" in text and "uthorization: " in text:
            found += _named(text, hides, _AUTHORIZATION)
    if "\n" in text:
        if _TABLE_START(text):
            found += _cells(text, hides, columns)
        if _ALIGNED_START(text):
            found += _aligned_cells(text, columns)
    return found


def _through_escapes(text: str, find: Callable[[str], list[Secret]], depth: int = 0) -> list[Secret]:
    """What `find` sees in the text, and in any document that was written into it as a JSON string."""
    found = find(text)
    has_strings = "\\" in text and ('"' in text or "\\u0022" in text)
    is_escaped = has_strings and depth < _MOST_ESCAPINGS and _ESCAPE.search(text)
    if is_escaped and (inner := _through_escapes(_ESCAPE.sub(_unescaped, text), find, depth + 1)):
        places, shifts = [], [0]  # where each escape stands once it is one character, and what that took out
        for escape in _ESCAPE.finditer(text):
            places.append(escape.start() - shifts[-1])
            shifts.append(shifts[-1] + len(escape[0]) - 1)
        for each in inner:
            start, end = (at + shifts[bisect_left(places, at)] for at in (each.start, each.end))
            found.append(Secret(start, end, each.name))
    if not found:
        return found
    apart: list[Secret] = []
    for secret in sorted(found, key=lambda each: (each.start, -each.end)):
        if not apart or secret.start >= apart[-1].end:
            apart.append(secret)
        elif secret.end > apart[-1].end:
            apart[-1] = apart[-1]._replace(end=secret.end)
    return apart


def _unescaped(escape: re.Match[str]) -> str:
    letter = escape[0][1]
    return chr(int(escape[0][2:], 16)) if letter == "u" else _ESCAPED_LETTERS.get(letter, letter)


def masked(text: str, secrets: list[Secret]) -> str:
    starts, ends = [*(each.start for each in secrets), len(text)], [0, *(each.end for each in secrets)]
    return MASK.join(text[end:start] for end, start in zip(ends, starts, strict=True))


def masked_prose(text: str, hides: _Hides) -> str:
    """For messages and logs, where `password: hunter2` may stand anywhere in a sentence."""

    def find(text: str) -> list[Secret]:
        secrets: list[Secret] = []
        for match in _IN_PROSE.finditer(text):
            if (not secrets or match.start() >= secrets[-1].end) and hides(match[1]):
                secrets.append(Secret(match.end(), match.end(2), match[1]))
        return secrets

    text = masked(text, _through_escapes(text, find))
    return without_passwords(masked(text, list(_named(text, hides, _ELEMENT))))


def without_passwords(text: str) -> str:
    """Masks the password in any `scheme://user:password@host`."""
    return masked(text, _unnamed(text, "", _URL_PASSWORD))


def holds_mask(text: str) -> bool:
    """Whether a mask stands where masking puts one. Markdown's `***bold***` and rules don't count."""
    return MASK in text and bool(
        _through_escapes(
            text, lambda each: [Secret(*mask.span(), "") for mask in _WRITTEN_BACK.finditer(each)]
        )
    )


def _unquoted(text: str, start: int, end: int, name: str) -> Secret:
    is_quoted = end - start > 1 and text[start] in "\"'" and text[end - 1] == text[start]
    return Secret(start + is_quoted, end - is_quoted, name)


def _named(text: str, hides: _Hides, *patterns: re.Pattern[str]) -> Iterator[Secret]:
    for pattern in patterns:
        for match in pattern.finditer(text):
            if hides(match["name"]):
                yield _unquoted(text, *match.span("value"), match["name"])


def _unnamed(text: str, name: str, pattern: re.Pattern[str]) -> list[Secret]:
    """For secrets that are known by their place alone."""
    return [Secret(*match.span("value"), name) for match in pattern.finditer(text)]


def _assignments(text: str, hides: _Hides) -> Iterator[Secret]:
    """`=` is looked for first, since that is far quicker than trying every word as a name."""
    at = text.find("=")
    while at >= 0:
        backwards = _NAME_BACKWARDS.match(text[max(at - 60, 0) : at][::-1])
        if (
            backwards
            and hides(name := backwards[1][::-1].removeprefix("5B"))
            and (value := _EQUALS.match(text, at))
        ):
            yield _unquoted(text, *value.span(1), name)
            at = value.end() - 1
        at = text.find("=", at + 1)


def _settings(text: str, hides: _Hides) -> Iterator[Secret]:
    """Lines of YAML, INI, .env and HTTP headers. `name: DB_PASSWORD` makes a secret of the `value:` after it."""
    named, depth = None, 0
    for match in _SETTING.finditer(f"\n{text}"):  # a literal start is found far quicker than `^`
        name, value, indent = match["name"], match["value"].rstrip(), match["indent"]
        if named and ("-" in indent or len(indent) != depth):
            named = None  # the next record
        secret = name if hides(name) else named if name == "value" else None
        if name in ("name", "key") and hides(given := value.strip("\"'")):
            named, depth = given, len(indent)
        if not secret:
            continue
        if _BLOCK_START.fullmatch(value):
            yield from _indented(text, match.end() - 1, len(indent), secret, is_text=bool(value))
        elif not _NO_SECRET.fullmatch(value) and ("\n" in text or _is_one_value(value)):
            start = match.start("value") - 1
            yield _unquoted(text, start, start + len(value), secret)


def _is_one_value(value: str) -> bool:
    """As against the rest of a sentence, such as `Token: expired when I signed in`."""
    return " " not in value or value[0] in "\"'" or _CREDENTIALS.fullmatch(value) is not None


def _html_cells(text: str, columns: _SecretColumns) -> Iterator[Secret]:
    """Under the first row as a heading, or in rows of a name and a value."""
    starts = [match.start() for match in _HTML_ROW.finditer(text)]
    heading: list[str] = []
    for start, end in pairwise([*starts, len(text)]):
        cells = list(_HTML_CELL.finditer(text, start, end))
        row = [cell[1].strip() for cell in cells]
        is_heading = bool(cells) and all(cell[0][2] in "hH" for cell in cells)
        secret = {} if is_heading else columns(heading, row)
        if len(row) == 2 and not is_heading:
            secret |= columns(["name", "value"], [row[0].rstrip(":"), row[1]])
        if is_heading or (start == starts[0] and not secret):
            heading = row
        yield from (Secret(*cells[at].span(1), name) for at, name in secret.items() if row[at])


def _indented(text: str, start: int, indent: int, name: str, is_text: bool) -> Iterator[Secret]:
    """The lines of a YAML block scalar, or the values of the list or map under a name."""
    deeper = rf"[ \t]{{{indent + 1},}}"
    before = deeper if is_text else rf"(?:[ \t]{{{indent},}}- +|{deeper})(?:[\w.-]+:(?=\s)[ \t]*)?"
    pattern = re.compile(rf"\s*\n{before}([^\r\n]*)")
    while match := pattern.match(text, start):
        if match[1]:
            yield _unquoted(text, *match.span(1), name)
        start = match.end()


def _cells(text: str, hides: _Hides, columns: _SecretColumns) -> Iterator[Secret]:
    """CSV and its kin, and Markdown tables. A title or `sep=;` may stand above the heading."""
    if (column := _ONE_COLUMN.fullmatch(text)) and hides(column[1]):
        yield from (Secret(*cell.span(), column[1]) for cell in _WORD.finditer(text, column.end(1)))
    start = 0
    for line in text[:_HEADING_CHARACTERS].split("\n", _HEADING_LINES)[:-1]:
        begin, start = start, start + len(line) + 1
        if line.endswith((".", ".\r", "。")) or not _DELIMITER(line):
            continue
        mark = max(_CELLS, key=line.count)
        names = [cell.strip(' "\r') for cell in line.split(mark)]
        if ", " in line:  # it may be a sentence
            names = [name if name.count(" ") <= _MOST_SPACES else "" for name in names]
        if len(names) == 2 and hides(names[0]) and not _COLUMN_NAME(names[1]):
            names, start = ["name", "value"], begin  # rows of a name and a value, with no heading
        if any(names) and columns(names, ["password"] * len(names)):
            for row in _rows(text, start, mark):
                cells = [text[slice(*span)].strip('"') for span in row]
                for at, name in columns(names, cells).items() if len(row) > 1 else ():
                    if cells[at].strip("-: "):
                        yield _unquoted(text, *row[at], name)
            return


def _aligned_cells(text: str, columns: _SecretColumns) -> Iterator[Secret]:
    """A table as command-line tools print it. A cell belongs to the last column that starts before its end."""
    first, *lines = text.split("\n")
    heading = list(islice(_ALIGNED_CELL.finditer(first), _MOST_ALIGNED))
    names, starts = [each[0] for each in heading], [each.start() for each in heading]
    if not columns(names, ["password"] * len(names)):
        return
    begin = len(first) + 1
    for line in lines:
        cells = [(max(bisect_left(starts, each.end()) - 1, 0), each) for each in _ALIGNED_CELL.finditer(line)]
        row = {at: each[0] for at, each in cells}
        secret = columns(names, [row.get(at, "") for at in range(max(row, default=-1) + 1)])
        for at, each in cells:
            if at in secret and each[0].strip("-= "):
                yield Secret(begin + each.start(), begin + each.end(), secret[at])
        begin += len(line) + 1


def _rows(text: str, start: int, mark: str) -> Iterator[list[tuple[int, int]]]:
    """Where each cell starts and ends, without the spaces around it."""
    row: list[tuple[int, int]] = []
    for match in _CELLS[mark].finditer(text, start):
        begin = match.end(1) - len(match[1].lstrip(" "))
        row.append((begin, begin + len(match[1].strip(" "))))
        if match[2] != mark:
            yield row
            row = []
