"""JSON data to YAML that reads well in a pull request and means the same under YAML 1.1 and 1.2.

The compiled emitters leave `2024-01-01`, `1_000` or `y` unquoted, or escape Chinese, and PyYAML's is
many times slower than the rest of a run. So a string is bare here only when no reader could doubt it.
"""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any

import msgspec

_WIDTH = 100
_RESERVED = frozenset(["y", "n", "yes", "no", "on", "off", "true", "false", "null"])
_STARTS_AS_TEXT = re.compile(r"[^\W\d_]|[/$(]|_[A-Za-z]|\.\./").match
_ENDS_FLOW_TEXT = re.compile(r"[,\[\]{}:?]").search
_NEEDS_ESCAPE = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]"
_FOLDED_LINES = re.compile(rf"[^ ].{{0,{_WIDTH - 12}}}(?= |$)|[^ ]+").findall
_as_json = json.JSONEncoder(ensure_ascii=False).encode
_COLLECTIONS = (dict, list, tuple)
_LONGEST_SIMPLE_KEY = 250  # YAML allows 1,024 characters, which libyaml counts in bytes
_LIST_ITEM = object()
_CACHE_SIZE = 8192
_LONGEST_CACHED = 2000
_pack = msgspec.msgpack.Encoder().encode
_written: dict[tuple[object, str, object], str] = {}
"""Recent entries by key, indent and value. The manifests of one spec repeat most of theirs."""


def dump(document: dict[str, Any] | Sequence[Any], indent: str = "") -> str:
    """A block mapping or list, each line ending in a newline."""
    entries = []
    for key, value in document.items() if isinstance(document, dict) else zip(repeat(_LIST_ITEM), document):
        try:
            cache_key = key, indent, value if type(value) is str else _pack(value)
        except (UnicodeError, OverflowError):  # half a surrogate pair, or a huge number
            cache_key = key, indent, b"\xc1" + repr(value).encode()  # a byte that msgpack never uses
        if (entry := _written.get(cache_key)) is None:
            entry = _entry(key, value, indent)
            if len(entry) < _LONGEST_CACHED:
                _written[cache_key] = entry
        entries.append(entry)
    if len(_written) > _CACHE_SIZE:
        _written.clear()
    return "".join(entries) or indent + ("{}\n" if isinstance(document, dict) else "[]\n")


def _entry(key: object, value: Any, indent: str) -> str:
    is_item = key is _LIST_ITEM
    head, inner = "-" if is_item else _key(key, indent), indent + "  "
    if type(value) is str:
        return f"{indent}{head} {_text(value, inner)}\n"
    if not isinstance(value, _COLLECTIONS):
        return f"{indent}{head} {_literal(value)}\n"
    if short := _flow(value, _WIDTH - len(indent) - len(head) - is_item):
        return f"{indent}{head} {short}\n"
    block = dump(value, inner)
    return f"{indent}- {block[len(inner) :]}" if is_item else f"{indent}{head}\n{block}"


def _flow(collection: Any, room: int) -> str | None:
    """A short collection of scalars on one line. Prose stays in blocks, where it is easy to edit."""
    is_mapping = isinstance(collection, dict)
    if is_mapping and "description" in collection:
        return None
    values = collection.values() if is_mapping else collection
    for value in values:
        if (len(value) > 80 or "TODO" in value) if type(value) is str else isinstance(value, _COLLECTIONS):
            return None
    members = [_flow_text(value) if type(value) is str else _literal(value) for value in values]
    if is_mapping:
        members = [f"{_key(key, ' ')} {member}" for key, member in zip(collection, members, strict=True)]
    line = f"{{{', '.join(members)}}}" if is_mapping else f"[{', '.join(members)}]"
    return line if len(line) < room or not members else None


def _literal(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "null" if value is None else "true" if value else "false"
    if not isinstance(value, float):
        return str(value)
    digits = repr(value)
    return digits if "." in digits else digits.replace("e", ".0e")  # YAML 1.1 floats need the point


@lru_cache(maxsize=16384)
def _key(key: object, indent: str) -> str:
    text = _flow_text(str(key))
    return f"{text}:" if len(text) < _LONGEST_SIMPLE_KEY else f"? {text}\n{indent}:"


@lru_cache(maxsize=16384)
def _flow_text(text: str) -> str:
    return text if _is_bare(text) and not _ENDS_FLOW_TEXT(text) else _quoted(text)


def _text(text: str, indent: str) -> str:
    if "\n" in text:
        if text[0] in " \n" or text.endswith((" ", "\n\n")) or " \n" in text or _needs_escape(text):
            return _quoted(text)
        lines = [indent + line if line else "" for line in text.removesuffix("\n").split("\n")]
        return "\n".join(["|" if text[-1] == "\n" else "|-", *lines])
    if len(text) > _WIDTH and " " in text and "  " not in f" {text} " and text.isprintable():
        return f"\n{indent}".join([">-", *_FOLDED_LINES(text)])
    return text if _is_bare(text) else _quoted(text)


def _is_bare(text: str) -> bool:
    return bool(
        _STARTS_AS_TEXT(text)
        and text.isprintable()
        and not (": " in text or " #" in text or text[-1] in ": ")
        and (len(text) > 5 or text.lower() not in _RESERVED)
    )


def _needs_escape(text: str) -> bool:
    return not text.replace("\n", "").isprintable() and bool(re.search(_NEEDS_ESCAPE, text))


def _quoted(text: str) -> str:
    quoted = _as_json(text)
    return (
        re.sub(_NEEDS_ESCAPE, lambda at: f"\\u{ord(at[0]):04x}", quoted) if _needs_escape(quoted) else quoted
    )
