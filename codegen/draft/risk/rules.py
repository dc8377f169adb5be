"""Reads rules.yaml, and finds the rules that a call matches."""

from collections import defaultdict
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


class Rule(Struct, frozen=True):
    name: str
    level: Level
    when: tuple[Condition, ...]
    unless: tuple[Condition, ...]

    def matches(self, call: Call) -> bool:
        for sign, words in self.when:
            if words.isdisjoint(call[sign]) if words else not call[sign]:
                return False
        return all(words.isdisjoint(call[sign]) if words else not call[sign] for sign, words in self.unless)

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
            return tuple([(sign, None if text == "any" else words(text)) for sign, text in signs.items()])

        def words(text: str) -> frozenset[str]:
            return frozenset(text.split()).union(*filter(None, map(lists.get, text.split())))

        self.rules = [
            Rule(name, level, conditions(row["when"]), conditions(row.get("unless", {})))
            for level, by_name in section.items()
            for name, rows in by_name.items()
            for row in rows
        ]
        # A call tries only the rules whose first condition it meets.
        self._by_first: dict[str, dict[str | None, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number, rule in enumerate(self.rules):
            sign, first = rule.when[0]
            for word in first or [None]:
                self._by_first[sign][word].append(number)

    def matching(self, call: Call) -> Iterator[Rule]:
        """In the table's order."""
        numbers: set[int] = set()
        for sign, by_word in self._by_first.items():
            if found := call[sign]:
                for word in by_word.keys() & (*found, None):
                    numbers.update(by_word[word])
        return (rule for number in sorted(numbers) if (rule := self.rules[number]).matches(call))


def sections() -> JsonObject:
    return Document.read(Path(__file__).with_suffix(".yaml")).data
