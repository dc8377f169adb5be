"""Reads rules.yaml, and finds the rules that a call matches."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal

from msgspec import Struct

from codegen.common.data import JsonObject
from codegen.draft.risk.call import Call
from codegen.manifest.documents import Document

Level = Literal["low", "medium", "ask", "high", "critical"]
"""`ask` is medium, but waits for a person."""
Condition = tuple[str, frozenset[str] | None]
"""A sign, and the words of which it must have one. With None, any word will do."""

_QUICKEST = {
    sign: rank for rank, sign in enumerate("argument object deletes unknown verb kind method".split())
}


class Rule(Struct, frozen=True):
    name: str
    level: Level
    when: tuple[Condition, ...]
    unless: tuple[Condition, ...]

    def matches(self, call: Call) -> bool:
        for sign, words in self.when:
            if words.isdisjoint(call[sign]) if words else not call[sign]:
                return False
        return not self.unless or all(
            words.isdisjoint(call[sign]) if words else not call[sign] for sign, words in self.unless
        )

    def evidence(self, call: Call) -> str:
        """The word that met the first condition, as the spec spells it."""
        sign, words = self.when[0]
        found = call[sign]
        word = next(each for each in found if not words or each in words)
        return str(found[word]) if isinstance(found, dict) else word


class RuleTable:
    """One section of rules.yaml. `lists` holds the word lists that `$name` stands for."""

    def __init__(self, section: Mapping[Level, JsonObject], lists: Mapping[str, frozenset[str]]) -> None:
        def conditions(signs: dict[str, str]) -> tuple[Condition, ...]:
            return tuple(
                [
                    (sign, None if text == "any" else _words(text.split(), lists))
                    for sign, text in signs.items()
                ]
            )

        self.rules = [
            Rule(name, level, conditions(row["when"]), conditions(row.get("unless", {})))
            for level, by_name in section.items()
            for name, rows in by_name.items()
            for row in rows
        ]
        # A call tries only the rules for which it meets one condition, the quickest to look up.
        self._index: dict[str, dict[str | None, list[int]]] = {}
        for number, rule in enumerate(self.rules):
            sign, words = min(rule.when, key=lambda each: _QUICKEST.get(each[0], len(_QUICKEST)))
            by_word = self._index.setdefault(sign, {})
            for word in words or [None]:
                by_word.setdefault(word, []).append(number)

    def matching(self, call: Call) -> Iterator[Rule]:
        """In the table's order."""
        numbers: set[int] = set()
        for sign, by_word in self._index.items():
            if found := call[sign]:
                numbers.update(by_word.get(None, ()), *filter(None, map(by_word.get, found)))
        for number in sorted(numbers):
            if self.rules[number].matches(call):
                yield self.rules[number]


def _words(entries: list[str], lists: Mapping[str, frozenset[str]]) -> frozenset[str]:
    return frozenset(entries).union(*filter(None, map(lists.get, entries)))


def sections() -> JsonObject:
    return Document.read(Path(__file__).with_suffix(".yaml")).data
