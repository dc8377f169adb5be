"""The level that the rules give an operation, first by its action and then by its arguments."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from codegen.analysis.lexicon import joined_set
from codegen.common.data import JsonObject
from codegen.draft.risk.arguments import (
    argument_signs,
    described_actions,
    is_plain_role,
    listed_values,
    meanings,
)
from codegen.draft.risk.call import Call
from codegen.draft.risk.rules import RuleTable
from codegen.draft.vocabulary import Vocabulary
from codegen.manifest.model import HIGH_RISKS, RISKS, Risk

_ARGUMENT_HAZARDS = {"may_grant": ["access"], "password_field": ["secret"], "sends_flag": ["outward"]}
_ARGUMENT_HAZARDS |= {name: ["delete"] for name in ("any_action", "delete_flag", "free_sql")}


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
    hazards: list[str] = []
    """The names of the high and critical rules that match."""
    writes: bool = False
    ask_first: bool = False
    value: str = ""
    """The value of the argument `word` that gives the level."""

    @property
    def rank(self) -> int:
        return RISKS.index(self.level)


class Rater:
    def __init__(self, sections: JsonObject, vocabulary: Vocabulary) -> None:
        lists = {f"${name}": words for name, words in asdict(vocabulary.lexicon.nouns).items()}
        lists["$reversible_verbs"] |= joined_set(vocabulary.words("risk")["change"])
        self._reads, self._removals, self._writes, self._arguments = (
            RuleTable(sections[name], lists) for name in ("reads", "removals", "writes", "arguments")
        )

    def action(self, call: Call) -> Rating:
        return self._read(call) if call.facts.effect.value == "read" else self._write(call)

    def _read(self, call: Call) -> Rating:
        action = call.facts.action
        if rule := next(self._reads.matching(call), None):
            # "Get a token" by POST, like "Generate a token" by GET, makes a new one each time.
            makes = rule.when[0][0] == "object" and (call.it.method == "POST" or "$produce" in call["verb"])
            writes = makes or rule.name == "outward"
            return Rating("high", rule.name, rule.evidence(call), [rule.name], writes)
        why = "read" if call.it.is_safe else "read_scope" if action.source == "scope" else "read_word"
        return Rating("low", why, action.word)

    def _write(self, call: Call) -> Rating:
        action = call.facts.action
        if call["deletes"] and "irreversible" not in call["says"] and any(self._removals.matching(call)):
            call["deletes"] = ()
        found = Rating("medium", "unproven", action.word or action.value, writes=True, ask_first=True)
        for rule in self._writes.matching(call):
            if not found.hazards:
                found.level = "medium" if rule.level == "ask" else rule.level
                found.why, found.ask_first = rule.name, rule.level == "ask"
                found.word = action.word if rule.name == "write" else rule.evidence(call)
            if rule.level not in HIGH_RISKS:
                break
            if rule.name not in found.hazards:
                found.hazards.append(rule.name)
        return found

    def raise_by_arguments(self, found: Rating, call: Call) -> list[RiskyArgument]:
        """Lifts `found` to the worst that an argument allows, and lists each argument that lifts it."""
        base, raised_by = found.rank, []
        for argument in call.it.arguments:
            if not meanings(argument.name, call.lexicon):
                continue
            call.update(argument_signs(argument, call))
            rule = next(self._arguments.matching(call), None)
            if rule and rule.level == "ask" and found.why == "write":
                found.why, found.word, found.ask_first = rule.name, argument.name, True
            if not rule or rule.level == "ask":
                continue
            values = listed_values(argument, call)
            worst = Rating(rule.level, rule.name, hazards=_ARGUMENT_HAZARDS.get(rule.name, []))
            safe: list[Any] = [False] if "flag" in call["value"] else list(filter(is_plain_role, values))
            if rule.name == "argument_value":
                rated = [self._chosen(each, call) for each in values or described_actions(argument, call)]
                worst = max(rated, key=lambda each: (each.rank, "delete" in each.hazards), default=worst)
                safe = [each.value for each in rated if each.rank <= base and values]
            if worst.rank > base:
                raised_by.append(
                    RiskyArgument(argument.place, argument.name, worst.level, safe, argument.within)
                )
                found.writes, found.hazards = True, list(dict.fromkeys(found.hazards + worst.hazards))
            if worst.rank > found.rank:
                found.level, found.why = worst.level, rule.name
                found.word, found.value = argument.name, worst.value
        return raised_by

    def _chosen(self, value: str, call: Call) -> Rating:
        """The rating of the call that this value of an argument such as `action` makes."""
        phrase = call.it.phrases.name(call.lexicon.words(value), "id")
        if phrase.word and not phrase.verb.reads:
            chosen = Call(call.facts, phrase.verb, phrase.thing)
            chosen.update(says=(), unknown=())
            return replace(self._write(chosen), value=value)
        return Rating("low" if phrase.word or "read" in call["effect"] else "medium", "", value=value)
