"""An operation's risk, and the safety fields that follow from the same evidence."""

from functools import cache, lru_cache
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from codegen.analysis.facts import Facts
from codegen.draft.risk.declared import Claim, claims, said_idempotent
from codegen.draft.risk.effects import side_effects
from codegen.draft.risk.rating import Rater, Rating, RiskyArgument, sections
from codegen.draft.risk.sensitivity import SensitiveFields, SensitivityGrader, SensitivityWords
from codegen.draft.risk.signs import Signs
from codegen.draft.text import clean
from codegen.draft.vocabulary import Vocabulary
from codegen.manifest.model import HIGH_RISKS, RISK_SPELLINGS, RISKS, Language, Risk, Sensitivity
from codegen.spec.model import Spec
from codegen.text.todo import TODO
from codegen.text.words import one_line, split_words

Access = Literal["read", "write", "delete"]

_ADDING = frozenset({"create", "append", "increment", "decrement", "increase", "decrease", "toggle"})
_INFERRED = frozenset(
    "money access bulk_delete account new_account outward secret reveals runs device".split()
)
"""Hazards whose own reason would state a guess as a fact."""
_LONGEST_NAME = 40
_WORDS = attrgetter("words")
_REPEATS_DIFFER = frozenset({"money", "outward", "secret", "runs"})
"""Hazards that strike again on a repeat, whatever the method promises."""


class Assessment(Struct, frozen=True):
    risk_level: Risk
    risk_reason: str
    side_effects: list[str]
    auto_execute: bool
    idempotent: bool
    retryable: bool
    required_permissions: list[str]
    data_sensitivity: Sensitivity
    sensitive_fields: list[str]
    access: Access
    raised_by: list[RiskyArgument]
    base_level: Risk
    """The level with each of `raised_by` hidden, or narrowed to its safe values."""


class RiskJudge:
    def __init__(self, spec: Spec, language: Language, vocabulary: Vocabulary) -> None:
        graded = vocabulary.record("sensitivity", SensitivityWords)
        self._say = cache(vocabulary.phrases("risk", language))
        self._rater = Rater(sections(), vocabulary)
        self._rules = vocabulary.lexicon.rules[::-1]
        self._sensitive = SensitiveFields(spec, graded.masked_fields)
        self._language = language
        self._grader = SensitivityGrader(graded)

    def assess(self, facts: Facts, resource: str) -> Assessment:
        """`resource` is the first part of the tool's id, which names its permission."""
        operation, signs = facts.operation, Signs(facts)
        found = self._rater.action(signs)
        sensitivity, base = self._sensitivity(facts, found), found.level
        raised_by = self._rater.raise_by_arguments(found, signs)
        reason = self._reason(found, signs)
        if self._rules and (
            rule := next((each for each in self._rules if each.matches_all(operation)), None)
        ):
            found = _overruled(found, RISK_SPELLINGS[rule.level.lower()], facts)
            reason, raised_by = _one_line(rule.reason) or self._say("reason_own_rule"), []
        if declared := claims(operation.extensions):
            reason = self._heed(declared, found, facts, reason)
            base = max(base, *(claim.at_least for claim in declared), key=RISKS.index)
            raised_by = [each for each in raised_by if RISKS.index(each.level) > RISKS.index(base)]

        runs_alone = found.level not in HIGH_RISKS
        idempotent = _idempotent(facts, found)
        deletes = "delete" in found.hazards or signs.it.method == "DELETE"
        access: Access = "read" if not found.writes else "delete" if deletes else "write"
        return Assessment(
            risk_level=found.level,
            risk_reason=reason,
            side_effects=side_effects(facts, found, self._language, self._say),
            auto_execute=runs_alone and not found.ask_first,
            idempotent=idempotent,
            retryable=idempotent and (runs_alone or not found.writes),
            required_permissions=[f"{resource}:{access}"],
            data_sensitivity=sensitivity,
            sensitive_fields=self._sensitive.of(operation),
            access=access,
            raised_by=raised_by,
            base_level=base if raised_by else found.level,
        )

    def _reason(self, found: Rating, signs: Signs) -> str:
        why, facts, it, method = found.why, signs.facts, signs.it, signs.facts.operation.method
        if why == "delete" and "recoverable" in signs["says"]:
            why = "delete_soft"
        elif why == "delete" and it.method == "DELETE":
            why = "delete_method"
        elif why == "read" and it.method != method and found.word:
            why = "read_word"
        elif why == "read" and not facts.is_plain_read:
            why = "read_method"
        elif why == "write" and it.is_safe:
            why = "write_scope" if facts.effect.source == "scope" else "write_by_get"
        elif why == "write" and facts.kind == "other" and found.word:
            why = "write_word"
        word, value = _quotable(signs.spelling(found.word)), _quotable(found.value)
        if not found.hazards.get(why, True) and why in _INFERRED:
            return self._say("reason_inferred", word=word, hazard=self._say(f"effect_{why}"))
        return self._say(f"reason_{why}", method=method, word=word, value=value)

    def _heed(self, declared: list[Claim], found: Rating, facts: Facts, reason: str) -> str:
        """Raise `found` as far as the extensions ask, and give the reason that then holds."""
        top = max(declared, key=lambda claim: RISKS.index(claim.at_least))
        own = _one_line(next((claim.reason for claim in declared if claim.reason), ""))
        if RISKS.index(top.at_least) > found.rank:
            _lift(found, top.at_least, facts)
            reason = self._say("reason_raised", extension=top.extension, level=found.level)
        found.writes |= any(claim.writes for claim in declared)
        found.ask_first |= any(claim.ask_first for claim in declared)
        lower = [claim for claim in declared if RISKS.index(claim.at_most) < found.rank]
        if own and not any(claim.reason for claim in lower):
            reason = own
        if lower:
            extension, level = lower[0].extension, lower[0].at_most
            reason = self._say("reason_asks_lower", reason=reason, extension=extension, level=level)
        if any(claim.unreadable for claim in declared):
            reason = self._say("reason_unreadable", reason=reason)
        return reason

    def _sensitivity(self, facts: Facts, found: Rating) -> Sensitivity:
        if found.why in ("reveals", "secret"):
            return "restricted"
        it = facts.evidence
        texts = [*map(_WORDS, it.steps), it.id.words, it.summary.words or it.description.words]
        grade = self._grader.grade(texts, it.result)
        return "internal" if grade == "public" and found.writes else grade


def _overruled(found: Rating, level: Risk, facts: Facts) -> Rating:
    if level == "low":
        return Rating(level, "own_rule")
    found.ask_first = False
    if level == "medium":
        found.hazards = {name: stated for name, stated in found.hazards.items() if name == "delete"}
    _lift(found, level, facts)
    return found


def _lift(found: Rating, level: Risk, facts: Facts) -> None:
    """A person has set the level. High may be a read of something secret; the other levels mean a write."""
    found.level = level
    found.writes |= level != "high" or facts.action.source == "method"


def _idempotent(facts: Facts, found: Rating) -> bool:
    operation = facts.operation
    if not found.writes:
        return True
    if (said := said_idempotent(operation.extensions)) is not None:
        return said
    if facts.evidence.method == "PUT":
        adds = facts.action.value in _ADDING and not operation.path.endswith("}")
        return not adds and _REPEATS_DIFFER.isdisjoint(found.hazards)
    return facts.evidence.method == "DELETE"


@lru_cache(maxsize=1024)
def _quotable(name: str) -> str:
    """The evidence may be a field's name or value, which is any text that the spec likes."""
    is_plain = name.isidentifier() and len(name) <= _LONGEST_NAME and TODO not in name
    return name if is_plain else " ".join(split_words(name)[-4:])


def _one_line(text: str) -> str:
    return one_line(clean(text))
