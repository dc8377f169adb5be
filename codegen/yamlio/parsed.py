"""What all the YAML and JSON readers share: limits, the meaning of scalars, and the result."""

import math
import re
from typing import Any

import msgspec

MAX_BYTES = 128 * 1024 * 1024
TOO_LARGE = f"is larger than {MAX_BYTES >> 20} MB. Split it into files joined by $ref."
MAX_DEPTH = 128
TOO_DEEP = f"is nested more than {MAX_DEPTH} levels deep. Flatten it, or name the inner parts with $ref."

_WORDS = {
    spelling: value
    for word, value in {"null": None, "true": True, "false": False}.items()
    for spelling in (word, word.title(), word.upper())
} | {"": None, "~": None}
_INTEGER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,400})|0x[0-9a-fA-F]{1,300}|0o[0-7]{1,300}")
_FLOAT = re.compile(r"[-+]?(?:(?:\.[0-9]+|[0-9]+\.[0-9]*)(?:[eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+)")


class Parsed(msgspec.Struct):
    data: Any
    aliased: dict[int, tuple[str, Any]] = {}
    """Mappings that stand in several places as one object, by `id`, each with its anchor's name."""
    repeats: list[tuple[str, int, int]] = []
    """Keys written twice with different values, each with its line and column."""
    root: Any = None
    """The top `YamlNode`, if nodes were built."""


def scalar(text: str) -> Any:
    """What an unquoted value means: YAML 1.2's core schema, but `007` and what JSON lacks (`.inf`) are text."""
    if text in _WORDS:
        return _WORDS[text]
    if _INTEGER.fullmatch(text):
        return int(text, 0)
    return float(text) if _FLOAT.fullmatch(text) and math.isfinite(float(text)) else text


def repeated_value(key: str, first: Any, second: Any) -> Any:
    """The later value wins, but a path that is written twice keeps the operations of both."""
    if (key == "paths" or key.startswith("/")) and isinstance(first, dict) and isinstance(second, dict):
        return first | second
    return second
