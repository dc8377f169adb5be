"""Cutting a YAML block mapping into smaller ones by the indent alone, which takes no parse.

Small pieces parse faster and in less memory, several cores can share them, and an edit or a position needs
only one. A cut can be wrong, as inside a quoted text. The piece is then no mapping, and the file is read whole.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from codegen.common.data import JsonObject
from codegen.common.patterns import pattern

_KEY_START = r"""[^ ](?<=[\w/'"])"""  # most lines fail the first test, which is the quicker
_OPENS_MAPPING = rf" *[^\s#]+:\r?\n(?=( +){_KEY_START})"
_FIRST_LINE = r"(?m)^( *)(?!---|%)[^\s#]"
_KEY_ALONE = (
    r""" *(?:"([^"\\\n]*)"|'([^'\n]*)'|([^\s"'\[{&*!|>?#-](?:(?!: | #).)*?)) *:(?: +#[^\n]*| *)\r?\n"""
)
_DEEPEST_CUT = 3
_LARGE = 16
"""An entry of this many times the size is cut up too."""


class MappingEntry(NamedTuple):
    start: int
    end: int
    key: str | None
    """Set if the key stands alone on its line. The value then begins at `body`."""
    body: int


def entries(text: str, start: int, end: int) -> Iterator[MappingEntry]:
    """Those of the block that fills the lines from `start` to `end`, each with the comments below it."""
    if first := pattern(_FIRST_LINE).search(text, start, end):
        others = pattern(rf"\n{first[1]}(?=[^\s#:])(?!-\s)").finditer(text, first.end(), end)
        for here, following in pairwise([first.start(), *(found.start() + 1 for found in others), end]):
            key = pattern(_KEY_ALONE).match(text, here, following)
            yield MappingEntry(
                here, following, key[key.lastindex or 0] if key else None, key.end() if key else here
            )


class Piece(NamedTuple):
    depth: int
    """One more than in the piece before if it continues under that piece's last key."""
    whole: str
    span: slice

    @property
    def text(self) -> str:
        return self.whole[self.span]


def cut(text: str, size: int) -> list[Piece]:
    """Pieces of about `size` characters."""

    def pieces(start: int, end: int, indent: str, depth: int) -> Iterator[Piece]:
        keys = pattern(f"\n{indent}{_KEY_START}")
        while start < end:
            stop = found.start() + 1 if (found := keys.search(text, start + size, end)) else end
            opened = None
            if stop - start > _LARGE * size:
                before = keys.finditer(text, start, start + size + len(indent) + 1)
                last = max((each.start() + 1 for each in before), default=start)
                opened = pattern(_OPENS_MAPPING).match(text, last)
            if opened and len(opened[1]) > len(indent) and depth < _DEEPEST_CUT:
                yield Piece(depth, text, slice(start, opened.end()))
                yield from pieces(opened.end(), stop, opened[1], depth + 1)
            else:
                yield Piece(depth, text, slice(start, stop))
            start = stop

    return list(pieces(0, len(text), "", 0))


def join(pieces: Iterable[tuple[int, JsonObject]]) -> JsonObject:
    """From the depth and data of each piece. Raises ValueError if two of them have the same key."""
    parents: list[JsonObject] = [{}]
    for depth, data in pieces:
        if depth == len(parents):
            parents[-1][next(reversed(parents[-1]))] = data
            parents.append(data)
        elif parents[depth].keys().isdisjoint(data):
            parents[depth] |= data
            del parents[depth + 1 :]
        else:
            raise ValueError("a key is written twice")
    return parents[0]
