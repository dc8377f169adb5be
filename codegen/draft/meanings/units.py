"""The unit of a number, where the spec says it, and whether to ask where it doesn't."""

import re
from functools import cached_property
from typing import Literal

from codegen.common.data import JsonObject, Schema
from codegen.draft.text import has_any
from codegen.text.words import has_chinese, split_words

Quantity = Literal["amount", "moment", "duration"]

_SINCE_EPOCH = {"seconds", "milliseconds", "microseconds", "nanoseconds"}
_EPOCH_SIGNS = ("epoch", "unix", "posix", "1970", "时间戳")


class UnitReader:
    """Units are named by the keys of `units` in words/units.yaml."""

    def __init__(self, words: JsonObject) -> None:
        self._units = {spelling: unit for unit, spellings in words["units"].items() for spelling in spellings}
        self._not_suffixes = frozenset(words["not_suffixes"])
        self._counts = frozenset(words["counts"])
        kinds: tuple[Quantity, ...] = ("amount", "moment", "duration")
        self._quantities = {word: kind for kind in kinds for word in words[kind]}
        self._chinese_quantities = [pair for pair in self._quantities.items() if has_chinese(pair[0])]
        self._money_cues = tuple(words["money_cues"])

    @cached_property
    def _in_prose(self) -> re.Pattern[str]:
        """`in cents`, `(ms)`, `seconds since` and `毫秒级`. It lists the units only once, to compile fast.

        A unit that a letter follows only starts a word: 秒杀 is a flash sale.
        """
        units = "|".join(map(re.escape, sorted(self._units, key=len, reverse=True)))
        lead = r"\bin (?:the |whole )?|\bnumber of |\bhow many |\bunits?(?: is|:) ?|^|单位[为是:： ]*|以"
        return re.compile(
            rf"(?:(?P<lead>{lead})|(?P<bracket>[(（\[] ?)|\b)({units})"
            r"(?(lead)(?![/-]|[^\W\d_为计数]| per )|(?(bracket) ?[)）\]]| (?:since|from|after) ))|([毫微纳]?秒)[级数]"
        )

    def unit(self, field: str, schema: Schema) -> str | None:
        words = split_words(field)
        text = schema.get("description", "").lower()
        shape = schema.get("format", "").lower()
        quantity = self.quantity(field, schema)
        stated = self._in_prose.search(text) if text else None
        spelling = stated and stated[stated.lastindex or 0]
        if spelling == "分":  # a cent, a minute or a point
            return {"amount": "fen", "duration": "minutes"}.get(quantity or "")
        unit = self._units.get(spelling or "") or self._units.get(shape)
        if not unit and words and words[-1] not in self._not_suffixes and "per" not in words:
            unit = self._units.get(words[-1]) if len(words) > 1 else None
        says_epoch = has_any(f"{text} {shape} {field.lower()}", _EPOCH_SIGNS)
        if unit in _SINCE_EPOCH and (
            says_epoch or "timestamp" in words or ("timestamp" in text and quantity == "moment")
        ):
            return f"epoch {unit}"
        if unit or not says_epoch or quantity not in ("moment", None):
            return unit
        digits = {len(str(example)) for example in schema.get("examples", ())}
        if 13 in digits or "毫秒" in text or "millis" in text:
            return "epoch milliseconds"
        is_unix_time = "unix" in f"{text}{shape}" and "time" in f"{text}{shape}"  # which counts seconds
        return "epoch seconds" if 10 in digits or is_unix_time else None

    def quantity(self, field: str, schema: Schema) -> Quantity | None:
        """What a number measures, if it is one that can't be read without its unit."""
        words = split_words(field)
        text = schema.get("description", "").lower()
        if not words or not self._counts.isdisjoint(words) or text.startswith(("number of", "the number of")):
            return None
        if words[-1] == "total":  # as often a count as a sum
            return "amount" if has_any(text, self._money_cues) else None
        named = self._quantities.get(words[-1]) or (
            self._quantities.get(words[0]) if words[0] == "amount" else None
        )
        if named or text.isascii():
            return named
        label = text[:12].split(" ")[0]
        return next((kind for word, kind in self._chinese_quantities if label.endswith(word)), None)
