"""Where keys stand in YAML or JSON text.

Large YAML blocks are cut up by their indentation and JSON by the lengths of its values, and only the
branches asked about are opened. So one warning about a huge spec does not cost a second parse.
"""

import json
import re
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from codegen.common.data import Keys
from codegen.common.errors import InputError
from codegen.yamlio.pieces import entries
from codegen.yamlio.read import is_json

if TYPE_CHECKING:
    from codegen.yamlio.nodes import YamlNode

_SMALL = 20_000
_JSON_ENTRY = re.compile(rb'([\s,]*)(?:("(?:[^"\\]|\\.)*")\s*:\s*)?')


class Position(NamedTuple):
    line: int
    column: int
    children: Callable[[], dict[str, "Position"]]
    text: str | None = None
    """A YAML scalar as it is written."""


class Outline:
    def __init__(self, text: str, root: "YamlNode | None" = None) -> None:
        top = partial(_in_node, root, 1) if root else partial(_in_text, text.removeprefix("\ufeff"))
        self._root = Position(1, 1, cache(top))

    def locate(self, keys: Keys) -> tuple[int, int]:
        """The line and column of the keys, or of the nearest parent that exists."""
        return self.find(keys)[:2]

    def find(self, keys: Keys) -> Position:
        found = self._root
        for key in keys:
            if (child := found.children().get(str(key))) is None:
                return found._replace(text=None)
            found = child
        return found


def _in_text(text: str) -> dict[str, Position]:
    by_json = _in_json(text.encode(errors="replace"), 1, 1) if is_json(text) else {}
    return by_json or _in_block(text, 0, len(text), 1)


def _in_json(raw: bytes | msgspec.Raw, line: int, column: int) -> dict[str, Position]:
    data = bytes(raw)
    try:
        parts = msgspec.json.decode(data, type=dict[str, msgspec.Raw] | list[msgspec.Raw])
    except (ValueError, RecursionError):
        return {}
    children: dict[str, Position] = {}
    first_line = line
    counted, at = 0, len(data) - len(data.lstrip()) + 1

    def advance(to: int) -> tuple[int, int]:
        nonlocal counted, line, column
        passed, counted = data[counted:to], to
        line += passed.count(b"\n")
        column = (1 if b"\n" in passed else column) + len(
            passed.rpartition(b"\n")[2].decode(errors="replace")
        )
        return line, column

    while len(children) < len(parts) and (entry := _JSON_ENTRY.match(data, at)):
        key = json.loads(entry[2]) if entry[2] else str(len(children))
        value = parts[len(children)] if isinstance(parts, list) else parts[key]
        if not data.startswith(bytes(value), entry.end()):  # a repeated key: we hold its other value
            return _in_lines(data.decode(), first_line)
        children[key] = Position(
            *advance(entry.end(1)), cache(partial(_in_json, value, *advance(entry.end())))
        )
        at = entry.end() + len(value)
    return children


def _in_block(text: str, start: int, end: int, line: int) -> dict[str, Position]:
    """The entries of the block that fills whole lines from `start`, which is on `line`, to `end`."""
    blocks = list(entries(text, start, end)) if end - start >= _SMALL else []
    if not any(each.key for each in blocks):
        return _in_lines(text[start:end], line)
    children: dict[str, Position] = {}
    for each in blocks:
        line, start = line + text.count("\n", start, each.start), each.start
        if each.key is None:
            children |= _in_lines(text[each.start : each.end], line)
        else:
            head = text[each.start : each.body]
            inside = cache(partial(_in_block, text, each.body, each.end, line + 1))
            children[each.key] = Position(line, len(head) - len(head.lstrip()) + 1, inside)
    return children


def _in_lines(text: str, line: int) -> dict[str, Position]:
    from codegen.yamlio.nodes import compose

    try:
        return _in_node(compose(text, lenient=True).root, line)
    except (InputError, UnicodeError):
        return {}


def _in_node(node: "YamlNode", line: int) -> dict[str, Position]:
    return {
        key: Position(line + each.line - 1, each.column, cache(partial(_in_node, each, line)), each.text)
        for key, each in (node.children or {}).items()
    }
