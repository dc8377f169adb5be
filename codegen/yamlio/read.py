"""YAML and JSON text to plain data, and keys back to lines.

msgspec and yaml-rs read nearly every file. What they refuse goes to a slower reader, which forgives more
and words the errors. Either way a file has the same meaning.
"""

import json
import re
import threading
from codecs import BOM_UTF8
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from itertools import pairwise, repeat
from pathlib import Path
from typing import Any

import msgspec

from codegen.common.data import Keys, deeper_than
from codegen.common.errors import InputError
from codegen.common.parallel import each_of
from codegen.common.patterns import pattern
from codegen.yamlio import pieces
from codegen.yamlio.parsed import MAX_BYTES, MAX_DEPTH, TOO_LARGE, Parsed, repeated_value, scalar

# yaml-rs's allocator crashes the process once the thread that imported it has ended.
if threading.current_thread() is not threading.main_thread():

    def _import_and_stay() -> None:
        try:
            import_module("yaml_rs")
        finally:
            _imported.set()
        threading.Event().wait()

    _imported = threading.Event()
    threading.Thread(target=_import_and_stay, name="yaml-rs", daemon=True).start()
    _imported.wait()

import yaml_rs

JsonPieces = list[tuple[int, bytes]]
"""The depth of each piece of a YAML file, and its content as JSON."""

_JSON_GAP = r"(?:\s|//[^\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?)*+"
_MISREAD = {
    "<": r"<< *:",
    "!": r"!(?<![^\s\[,]!)(?:![a-z]+|<tag:\S+)\s",
    ".": r"\.(?<![^\s\[,{:+_-]\.)(?i:inf|nan)\b",
}
"""Merge keys, tags and `.inf`. Each pattern here starts with a literal, which `re` finds ten times as fast."""
_NAME_AFTER_SIGN = r"(?<![^\s\[,{:].)([^\s,\[\]{}]+)"
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
_NUMBER = re.compile(rb"""0(?<![^\s\[,{:'"+._-]0)[-+.\w]*+(?=(['"]?[ \t]*:\s)|[ \t]*[,\]}#\r\n])""")
_MAPPING = msgspec.json.Decoder(dict[str, Any])
_NO_ALIASES = yaml_rs.AliasLimits(max_total_replayed_events=0)
_REFUSED = (ValueError, TypeError, RecursionError)
_PIECE_SIZE = 8000
_MARK = "zQ7^Kz"
_STRIDE = 256
_DEEP_INDENT = re.compile(rf"[ \t?:-]{{{_STRIDE}}}")


def parse(text: str, name: Path | str) -> Any:
    """One document as JSON data: YAML 1.2 scalars, merge keys applied, every key text as it is spelt.

    A key that is written twice is an error: to pick one could lose a person's edit.
    """
    return load(text, name, lenient=False).data


def is_json(text: str) -> bool:
    return bool(pattern(rf'{_JSON_GAP}\{{{_JSON_GAP}"').match(text))


def load(text: str, name: Path | str, *, lenient: bool, converted: JsonPieces | None = None) -> Parsed:
    """`lenient` is for specs, whose reader bounds the depth. `converted` is from `in_pieces`, if that has run."""
    if len(text) > MAX_BYTES:
        raise InputError(TOO_LARGE, name)
    text = text.removeprefix("\ufeff")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError("holds a NUL byte, so it is binary or damaged. Save it as UTF-8 text.", name, line)
    if lenient and is_json(text):
        try:
            if parsed := _careful_json(text):
                return parsed
        except json.JSONDecodeError as error:
            if not str(name).lower().endswith((".yaml", ".yml")):  # YAML's flow style can start alike
                problem = error.msg.removesuffix(" at").removesuffix(" starting").lower()
                message = f"broken JSON: {problem}. Correct it here, or check that the file is whole."
                raise InputError(message, name, error.lineno, error.colno) from None
    with suppress(*_REFUSED):
        if lenient and (converted := in_pieces(text) if converted is None else converted):
            return Parsed(pieces.join((depth, _MAPPING.decode(each)) for depth, each in converted))
    with suppress(*_REFUSED):
        data = _MAPPING.decode(encoded := _as_json(text))
        if (
            lenient
            or encoded.count(b"{") + encoded.count(b"[") <= MAX_DEPTH
            or not deeper_than(MAX_DEPTH, data)
        ):
            return Parsed(data)
    from codegen.yamlio.nodes import compose

    parsed = compose(_with_line_end(text), name, lenient=lenient)
    # An alias in a file that people edit is a copy, so that changing one place leaves the other alone.
    return parsed if lenient else Parsed(msgspec.to_builtins(parsed.data))


def quick_json(content: bytes) -> Parsed | None:
    """A spec in sound JSON, read without the cost of making text of it. None for anything else."""
    try:
        data = msgspec.json.decode(content.removeprefix(BOM_UTF8))
    except (ValueError, RecursionError):
        return None
    paths = re.findall(rb'"(/[^"\n]*)"\s*:\s*\{', content)
    return Parsed(data) if len(paths) == len(set(paths)) else None


def _careful_json(text: str) -> Parsed | None:
    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        built: dict[str, Any] = {}
        for key, value in pairs:
            built[key] = repeated_value(key, built[key], value) if key in built else value
        return built

    # Comments and trailing commas turn into spaces, so that errors keep their places.
    extras = rf'("(?:[^"\\]|\\.)*+"?)|(?=/[/*]){_JSON_GAP}|,(?={_JSON_GAP}[\]}}])'
    text = re.sub(extras, lambda found: found[1] or re.sub(".", " ", found[0]), text)
    try:
        # The standard library also reads NaN, raw control characters and halves of surrogate pairs.
        whole = json.dumps(json.loads(text, strict=False, object_pairs_hook=mapping), ensure_ascii=False)
        return Parsed(json.loads(re.sub(r"[\ud800-\udfff]", "\ufffd", whole)))
    except json.JSONDecodeError:
        raise
    except (ValueError, RecursionError):
        return None


def in_pieces(text: str) -> JsonPieces:
    """The slow half of loading a large YAML file, shared among the cores. Empty if it must be read whole."""
    parts = pieces.cut(text, _PIECE_SIZE) if len(text) > _PIECE_SIZE else []

    def converted(part: pieces.Piece) -> tuple[int, bytes]:
        if "\n..." in (piece := part.text) and part is not parts[-1]:
            raise ValueError("a second document follows")
        return part.depth, _as_json(piece)

    with suppress(*_REFUSED):
        return each_of(converted, parts)
    return []


def _as_json(text: str) -> bytes:
    """What `compose` would give, twenty times as fast. Raises ValueError for a text that needs `compose`."""
    # Deep blocks overflow yaml-rs's stack. They need a long indent, which one of these probes must hit.
    is_deep = any(map(_DEEP_INDENT.match, repeat(text), range(0, len(text), _STRIDE)))
    if (
        is_deep
        or ("^" in text and _MARK in text)
        or any(sign in text and pattern(each).search(text) for sign, each in _MISREAD.items())
    ):
        raise ValueError("yaml-rs would misread this")
    anchors = {*pattern(f"&{_NAME_AFTER_SIGN}").findall(text)} if "&" in text else None
    if anchors and not anchors.isdisjoint(pattern(rf"\*{_NAME_AFTER_SIGN}").findall(text)):
        raise ValueError("yaml-rs copies what an alias names, however large")
    text = _with_line_end(text)
    data = yaml_rs.loads(marked := _marked(text), parse_datetime=False, alias_limits=_NO_ALIASES)
    encoded = msgspec.json.encode(data)  # refuses `true` and `null` as keys
    return encoded if len(marked) == len(text) else encoded.replace(_MARK.encode(), b"")


def _with_line_end(text: str) -> str:
    """Parsers differ on a block of text that ends the file."""
    return text if text.endswith("\n") else text + "\n"


def _marked(text: str) -> str:
    """yaml-rs makes numbers of `007`, `1_000` and the key `1.10`. Letters in front keep each as it is written."""
    cuts = [0]
    for found in _NUMBER.finditer(text.encode("ascii", "replace").translate(_DIGITS_AS_ZERO)):
        start = found.start()
        while start and text[start - 1] in "+-._":
            start -= 1
        if text[start - 1 : start] not in " \t\r\n[,{:'\"":
            continue  # the end of a word, as in v-1
        if found[1] or text.endswith("? ", 0, start) or type(scalar(text[start : found.end()])) is str:
            cuts.append(start)
    return _MARK.join([text[start:end] for start, end in pairwise([*cuts, len(text)])])


def locator(text: str) -> Callable[[Keys], tuple[int, int]]:
    """A function from keys to their line and column, or those of the nearest parent that exists."""
    from codegen.yamlio.positions import Outline

    return Outline(text).locate
