"""The level that the rules of rules.yaml give an operation, first by its action and then by its arguments."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from codegen.analysis.lexicon import joined_set
from codegen.common.data import JsonObject
from codegen.draft.risk.field_names import meanings
from codegen.draft.risk.signs import (
    Signs,
    argument_signs,
    described_actions,
    is_plain_role,
    listed_values,
)
from codegen.draft.vocabulary import Vocabulary
from codegen.manifest.documents import Document
from codegen.manifest.model import HIGH_RISKS, RISKS, Risk

Level = Literal["low", "medium", "ask", "high", "critical"]
"""`ask` is medium, but waits for a person."""
Condition = tuple[str, frozenset[str] | None]
"""A sign, and the words of which it must have one. With None, any word will do."""

_QUICKEST = {
    sign: rank
    for rank, sign in enumerate("argument object deletes unknown verb mentions_in_path kind method".split())
}
_STATED = frozenset({"deletes", "says", "many", "ids"})
"""Signs by which the spec says what a call does. From any other, such as a noun, a hazard is only inferred."""
_ARGUMENT_HAZARDS = {"may_grant": "access", "password_field": "secret", "sends_flag": "outward"}
_ARGUMENT_HAZARDS |= dict.fromkeys(("any_action", "delete_flag", "free_sql"), "delete")


class RiskyArgument(Struct, frozen=True):
    """An argument that lifts a tool above the level of its action."""

    place: str
    """`path`, `query`, `header`, `cookie` or `body`."""
    name: str
    level: Risk
    """The worst that it allows."""
    safe_values: list[Any]
    """The values that don't lift the level. With none, only hiding the argument helps."""
    within: str = ""
    """The field of the body that holds it, if it isn't one itself."""


class Rating(Struct):
    level: Risk
    why: str
    """Names the reason's phrase."""
    word: str = ""
    """The evidence."""
    hazards: dict[str, bool] = {}
    """The names of the high and critical rules that match, each with whether the spec states it."""
    writes: bool = False
    ask_first: bool = False
    value: str = ""
    """The value of the argument `word` that gives the level."""

    @property
    def rank(self) -> int:
        return RISKS.index(self.level)


class RiskRule(Struct, frozen=True):
    name: str
    level: Level
    when: tuple[Condition, ...]
    unless: tuple[Condition, ...]

    def matches(self, signs: Signs) -> bool:
        for sign, words in self.when:
            if words.isdisjoint(signs[sign]) if words else not signs[sign]:
                return False
        return all(words.isdisjoint(signs[sign]) if words else not signs[sign] for sign, words in self.unless)

    def is_stated(self, signs: Signs) -> bool:
        """A verb states it only if it is the action's own: `smsLogin` sends no SMS, and `requestRefund` no money."""
        sign, words = self.when[0]
        if sign == "verb" and words:
            verb = signs.facts.verbs[0]
            return "request" not in signs.facts.manner and not words.isdisjoint(
                (verb.name.replace("_", ""), f"${verb.category}")
            )
        if sign == "collection":  # a plural in the path may only name the group of operations
            return any(not set(signs[sign]).isdisjoint(each.thing) for each in signs.phrases)
        return sign in _STATED

    def evidence(self, signs: Signs) -> str:
        """The word that met the first condition, as the spec spells it."""
        sign, words = self.when[0]
        found = signs[sign]
        word = next(each for each in found if not words or each in words)
        return str(found[word]) if isinstance(found, dict) else word


class RuleTable:
    """One section of rules.yaml. `expand` gives all the words that a condition's text stands for."""

    def __init__(self, section: Mapping[Level, JsonObject], expand: Callable[[str], frozenset[str]]) -> None:
        def conditions(signs: dict[str, str]) -> tuple[Condition, ...]:
            return tuple([(sign, None if text == "any" else expand(text)) for sign, text in signs.items()])

        self.rules = [
            RiskRule(name, level, conditions(row["when"]), conditions(row.get("unless", {})))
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

    def matching(self, signs: Signs) -> Iterator[RiskRule]:
        """In the table's order."""
        numbers: set[int] = set()
        for sign, by_word in self._index.items():
            if found := signs[sign]:
                numbers.update(by_word.get(None, ()), *filter(None, map(by_word.get, found)))
        for number in sorted(numbers):
            if self.rules[number].matches(signs):
                yield self.rules[number]


def sections() -> JsonObject:
    return Document.read(Path(__file__).with_name("rules.yaml")).data


class Rater:
    def __init__(self, sections: JsonObject, vocabulary: Vocabulary) -> None:
        lists = {f"${name}": words for name, words in asdict(vocabulary.lexicon.nouns).items()}
        lists["$reversible_verbs"] |= joined_set(vocabulary.words("risk")["change"])

        def expand(text: str) -> frozenset[str]:
            entries = frozenset(text.split())
            return vocabulary.lexicon.translated(entries).union(*filter(None, map(lists.get, entries)))

        self._reads, self._removals, self._writes, self._arguments = (
            RuleTable(sections[name], expand) for name in ("reads", "removals", "writes", "arguments")
        )

    def action(self, signs: Signs) -> Rating:
        return self._read(signs) if signs.facts.effect.value == "read" else self._write(signs)

    def _read(self, signs: Signs) -> Rating:
        action = signs.facts.action
        if rule := next(self._reads.matching(signs), None):
            # "Get a token" by POST, like "Generate a token" by GET, makes a new one each time.
            makes = rule.when[0][0] == "object" and (signs.it.method == "POST" or "$produce" in signs["verb"])
            writes = makes or rule.name != "reveals"
            return Rating("high", rule.name, rule.evidence(signs), {rule.name: rule.is_stated(signs)}, writes)
        why = "read" if signs.it.is_safe else "read_scope" if action.source == "scope" else "read_word"
        return Rating("low", why, action.word)

    def _write(self, signs: Signs) -> Rating:
        action = signs.facts.action
        if signs["deletes"] and "irreversible" not in signs["says"] and any(self._removals.matching(signs)):
            signs["deletes"] = ()
        found = Rating("medium", "unproven", action.word or action.value, writes=True, ask_first=True)
        for rule in self._writes.matching(signs):
            if not found.hazards:
                found.level = "medium" if rule.level == "ask" else rule.level
                found.why, found.ask_first = rule.name, rule.level == "ask"
                found.word = action.word if rule.name == "write" else rule.evidence(signs)
            if rule.level not in HIGH_RISKS:
                break
            found.hazards.setdefault(rule.name, rule.is_stated(signs))
        return found

    def raise_by_arguments(self, found: Rating, signs: Signs) -> list[RiskyArgument]:
        """Lifts `found` to the worst that an argument allows, and lists each argument that lifts it."""
        base, raised_by = found.rank, []
        for argument in signs.it.arguments:
            if not meanings(argument.name, signs.lexicon):
                continue
            signs.update(argument_signs(argument, signs))
            rule = next(self._arguments.matching(signs), None)
            if rule and rule.level == "ask" and found.why == "write":
                found.why, found.word, found.ask_first = rule.name, argument.name, True
            if not rule or rule.level == "ask":
                continue
            values = listed_values(argument, signs)
            hazard = _ARGUMENT_HAZARDS.get(rule.name)
            worst = Rating(rule.level, rule.name, hazards={hazard: False} if hazard else {})
            safe: list[Any] = [False] if "flag" in signs["value"] else list(filter(is_plain_role, values))
            if rule.name == "argument_value":
                rated = [self._chosen(each, signs) for each in values or described_actions(argument, signs)]
                worst = max(rated, key=lambda each: (each.rank, "delete" in each.hazards), default=worst)
                safe = [each.value for each in rated if each.rank <= base and values]
            if worst.rank > base:
                raised_by.append(
                    RiskyArgument(argument.place, argument.name, worst.level, safe, argument.within)
                )
                found.writes = True
                found.hazards |= {name: False for name in worst.hazards if name not in found.hazards}
            if worst.rank > found.rank:
                found.level, found.why = worst.level, rule.name
                found.word, found.value = argument.name, worst.value
        return raised_by

    def _chosen(self, value: str, signs: Signs) -> Rating:
        """The rating of the call that this value of an argument such as `action` makes."""
        phrase = signs.it.phrases.name(signs.lexicon.words(value), "id")
        if phrase.word and not phrase.verb.reads:
            chosen = Signs(signs.facts, phrase.verb, phrase.thing)
            chosen.update(says=(), unknown=())
            return replace(self._write(chosen), value=value)
        return Rating("low" if phrase.word or "read" in signs["effect"] else "medium", "", value=value)
