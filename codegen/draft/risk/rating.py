"""The level that the rules give an operation, first by its action and then by its arguments."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from codegen.analysis.facts import Facts
from codegen.analysis.fields import InputField
from codegen.analysis.lexicon import joined, joined_set
from codegen.common.data import JsonObject
from codegen.draft.risk.arguments import (
    PLAIN_ROLES,
    argument_signs,
    described_actions,
    listed_values,
    meanings,
)
from codegen.draft.risk.call import Call
from codegen.draft.risk.rules import Rule, RuleTable
from codegen.draft.vocabulary import Vocabulary
from codegen.manifest.model import HIGH_RISKS, RISKS, Risk

_ARGUMENT_HAZARDS = {
    "may_grant": "access",
    "password_field": "secret",
    "sends_flag": "outward",
    "any_action": "delete",
    "delete_flag": "delete",
    "free_sql": "delete",
}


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
        for rule in self._reads.matching(call):
            # "Get a token" by POST, like "Generate a token" by GET, makes a new one each time.
            makes = rule.when[0][0] == "object" and (call.it.method == "POST" or "$produce" in call["verb"])
            return Rating(
                "high", rule.name, rule.evidence(call), [rule.name], makes or rule.name == "outward"
            )
        why = "read" if call.it.is_safe else "read_scope" if action.source == "scope" else "read_word"
        return Rating("low", why, action.word)

    def _write(self, call: Call) -> Rating:
        verbs = call["verb"]
        removes = {each: verbs[each] for each in ("$delete", "$wipe") if each in verbs}  # type: ignore[index]
        is_kept = removes and "irreversible" not in call["says"] and any(self._removals.matching(call))
        call["deletes"] = {} if is_kept else removes
        found = Rating("medium", "unproven", call.facts.action.word, writes=True, ask_first=True)
        for rule in self._writes.matching(call):
            if not found.hazards:
                found.level = "medium" if rule.level == "ask" else rule.level
                found.why, found.ask_first = rule.name, rule.level == "ask"
                found.word = found.word if rule.name == "write" else rule.evidence(call)
            if rule.level not in HIGH_RISKS:
                break
            if rule.name not in found.hazards:
                found.hazards.append(rule.name)
        return found

    def raise_by_arguments(self, found: Rating, call: Call) -> list[RiskyArgument]:
        """Lifts `found` to the worst that an argument allows, and lists each argument that lifts it."""
        base, raised_by = RISKS.index(found.level), []
        for argument in call.it.arguments:
            if not meanings(argument.name, call.lexicon):
                continue
            call.update(argument_signs(argument, call))
            if not (rule := next(self._arguments.matching(call), None)):
                continue
            if rule.level == "ask":
                if found.level == "medium" and not found.why.startswith("unknown"):
                    found.why, found.word, found.ask_first = rule.name, argument.name, True
                continue
            by_value = self._by_value(rule, argument, call)
            worst = max(
                by_value.values(),
                default=Rating("high", ""),
                key=lambda each: (RISKS.index(each.level), "delete" in each.hazards),
            )
            if RISKS.index(worst.level) <= base:
                continue
            allowed = [False, *listed_values(argument, call)]
            safe = [
                value
                for value, each in by_value.items()
                if RISKS.index(each.level) <= base and value in allowed
            ]
            raised_by.append(RiskyArgument(argument.place, argument.name, worst.level, safe, argument.within))
            found.writes, found.hazards = True, list(dict.fromkeys(found.hazards + worst.hazards))
            if RISKS.index(worst.level) > RISKS.index(found.level):
                found.level, found.why, found.word, found.value = (
                    worst.level,
                    rule.name,
                    argument.name,
                    worst.value,
                )
        return raised_by

    def _by_value(self, rule: Rule, argument: InputField, call: Call) -> dict[Any, Rating]:
        """The rating of each value that the argument is known to take. None stands for all the others."""
        values = listed_values(argument, call)
        if rule.name == "argument_value":
            return {
                value: self._chosen_action(value, call.facts)
                for value in values or described_actions(argument, call)
            }
        safe = (
            [False] if "flag" in call["value"] else [each for each in values if joined(each) in PLAIN_ROLES]
        )
        hazard = _ARGUMENT_HAZARDS.get(rule.name)
        level: Risk = "critical" if rule.level == "critical" else "high"
        return dict.fromkeys(safe, Rating("low", "")) | {
            None: Rating(level, "", hazards=[hazard] if hazard else [])
        }

    def _chosen_action(self, value: str, facts: Facts) -> Rating:
        phrase = facts.evidence.phrases.name(facts.evidence.lexicon.words(value), "id")
        if phrase.verb.reads or not phrase.word:
            return Rating(
                "low" if phrase.verb.reads or facts.effect.value == "read" else "medium", "", value=value
            )
        call = Call(facts, phrase.verb, phrase.thing)
        call.update(says=(), unknown=())
        found = self._write(call)
        found.value = value
        return found
