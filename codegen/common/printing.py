"""Counts, lists, tables and JSON as every command prints them."""

import re
from collections.abc import Sequence
from unicodedata import east_asian_width

import msgspec

_CONTROLS = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], total: int | None = None) -> str:
    """`a, b and 3 more`, where `names` are the first of `total`."""
    others = (total or len(names)) - len(names)
    return ", ".join(names) + (f" and {others:,} more" if others else "")


def printable(text: str) -> str:
    """One line, in which a spec's text can't move the cursor or start a line of its own."""
    return text if text.isprintable() else re.sub(_CONTROLS, " ", text)


def table(rows: Sequence[Sequence[str]]) -> str:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(_padded, row, widths)).rstrip() for row in cells)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def width_of(text: str) -> int:
    """In a terminal's cells, of which a Chinese character takes two."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(each) in "WF") for each in text)


def indented_json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value)).decode()
