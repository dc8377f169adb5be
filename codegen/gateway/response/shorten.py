"""Cutting a result down to what a model can read at once, and naming what was left out."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import msgspec

from codegen.common.data import Keys
from codegen.gateway.config import ResultLimits

_ENTRIES = 200
"""An object with more keys than this is a map, and is paged like a list."""
_CONTAINERS = frozenset({dict, list})
_CUT_COST = 120
_TEXT_PAGES = 4
"""Text that was asked for by its handle comes in larger pieces than an excerpt."""

Steps = tuple[int, ...]
"""A path to a value as positions, which is short enough for a handle."""


@dataclass(frozen=True, slots=True)
class Cut:
    keys: Keys
    steps: Steps
    start: int
    end: int
    length: int


class Shortener:
    def __init__(self, limits: ResultLimits) -> None:
        self._limits, self._room = limits, limits.answer_characters
        self.cuts: list[Cut] = []

    def shorten(self, value: Any, keys: Keys = (), steps: Steps = (), start: int = 0) -> Any:
        limits, shown = self._limits, value
        if isinstance(value, str):
            size = limits.text_characters * (_TEXT_PAGES if start else 1)
            shown = value[start : start + size]
            shown = shown[: max(self._room * len(shown) // (_cost(shown) or 1), 100)]
            self._room -= _cost(shown) + 3
        elif isinstance(value, list):
            shown = []
            for at, each in enumerate(value[start : start + limits.list_items], start):
                if shown and self._room < 0:
                    break
                shown.append(self.shorten(each, (*keys, at), (*steps, at)))
        elif isinstance(value, dict):
            shown = {}
            for at, (key, each) in enumerate(islice(value.items(), start, start + _ENTRIES), start):
                # Objects get some credit, so that an item, or the total after a list, is seldom cut off.
                if shown and self._room < -limits.answer_characters // 2:
                    break
                key = key if len(key) <= _ENTRIES else f"{key[:_ENTRIES]}… ({at})"
                self._room -= _cost(key) + 4
                shown[key] = self.shorten(each, (*keys, key), (*steps, at))
        else:
            self._room -= len(str(value)) + 2
            return value
        if start + len(shown) < len(value):
            self._room -= _CUT_COST
            self.cuts.append(Cut(keys, steps, start, start + len(shown), len(value)))
        return shown


def _cost(text: str) -> int:
    """Bytes follow tokens better than characters do."""
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


def is_short(value: Any, limits: ResultLimits) -> bool:
    """Most results are, and this is several times quicker than shortening them to find out."""
    if type(value) is list and len(value) > limits.list_items:
        return False
    encoded = msgspec.json.encode(value)
    if len(encoded) > min(limits.text_characters, limits.answer_characters):
        return False
    if encoded.count(b",") < min(limits.list_items, _ENTRIES):
        return True
    containers: list[Any] = [value] if isinstance(value, (dict, list)) else []
    for each in containers:  # grows as it goes
        is_list = type(each) is list
        if len(each) > (limits.list_items if is_list else _ENTRIES):
            return False
        for member in each if is_list else each.values():
            if type(member) in _CONTAINERS:
                containers.append(member)
    return True


def follow(value: Any, steps: Steps) -> tuple[Keys, Any]:
    """Raises LookupError if the steps lead nowhere."""
    keys: list[str | int] = []
    for step in steps:
        if not isinstance(value, (dict, list)):
            raise LookupError(step)
        key, value = list(value.items())[step] if isinstance(value, dict) else (step, value[step])
        keys.append(key)
    return tuple(keys), value


def steps_to(value: Any, keys: Keys) -> tuple[Steps, Any]:
    """The reverse of `follow`."""
    steps: list[int] = []
    for key in keys:
        steps.append(key if isinstance(key, int) else {name: at for at, name in enumerate(value)}[key])
        value = value[key]
    return tuple(steps), value
