"""An operation's risk, and the safety fields that follow from the same evidence."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Literal

from codegen.common.records import to_record
from codegen.draft.risk.action import SAFE_METHODS
from codegen.draft.risk.declared import LEVELS, Claim, claims, said_idempotent
from codegen.draft.risk.effects import side_effects
from codegen.draft.risk.fields import Fields
from codegen.draft.risk.infer import Inference, Inferrer
from codegen.draft.risk.lexicon import Lexicon, OwnRule, RiskWords
from codegen.draft.risk.sensitivity import SensitivityGrader, SensitivityWords
from codegen.draft.text import clean
from codegen.draft.vocabulary import Vocabulary
from codegen.manifest.model import RISKS, Language, Risk, Sensitivity
from codegen.manifest.todo import is_open
from codegen.spec.model import Operation, Spec

Access = Literal["read", "write", "delete"]

_REPEATS_DIFFER = frozenset({"money", "outward", "secret"})
"""Hazards that strike again on a repeat, whatever the method promises."""


@dataclass(frozen=True, slots=True)
class Assessment:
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


class RiskJudge:
    def __init__(self, spec: Spec, language: Language, vocabulary: Vocabulary) -> None:
        words = to_record(vocabulary.words("risk"), RiskWords, "words/risk.yaml")
        graded = to_record(vocabulary.words("sensitivity"), SensitivityWords, "words/sensitivity.yaml")
        self._language = language
        self._say = vocabulary.phrases("risk", language)
        self._rules = words.rules[::-1]
        self._fields = Fields(spec, graded.masked_fields)
        self._inferrer = Inferrer(spec, Lexicon(words), self._fields)
        self._grader = SensitivityGrader(graded)

    def assess(self, operation: Operation, resource: str) -> Assessment:
        found = self._inferrer.infer(operation)
        reason = self._say(f"reason_{found.why}", method=operation.method, word=found.word)
        if rule := next((rule for rule in self._rules if _matches(rule, operation)), None):
            found = _overruled(found, LEVELS[rule.level.lower()], operation)
            reason = _one_line(rule.reason) or self._say("reason_own_rule")
        declared = list(claims(operation.extensions)) if operation.extensions else []
        if declared:
            reason = self._heed(declared, found, reason)

        runs_alone = found.level in ("low", "medium")
        idempotent = _idempotent(operation, found)
        held = found.writes and (found.in_bulk or is_open(reason) or any(each.ask_first for each in declared))
        access: Access = "delete" if found.deletes else "write" if found.writes else "read"
        return Assessment(
            risk_level=found.level,
            risk_reason=reason,
            side_effects=side_effects(found, operation.method, resource, self._language, self._say),
            auto_execute=runs_alone and not held,
            idempotent=idempotent,
            retryable=idempotent and (runs_alone or not found.writes),
            required_permissions=[f"{resource}:{access}"],
            data_sensitivity=self._sensitivity(operation, found),
            sensitive_fields=self._fields.sensitive(operation),
            access=access,
        )

    def _heed(self, declared: list[Claim], found: Inference, reason: str) -> str:
        """Raise `found` as far as the extensions ask, and give the reason that then holds."""
        top = max(declared, key=lambda claim: RISKS.index(claim.at_least))
        own = _one_line(next((claim.reason for claim in declared if claim.reason), ""))
        if RISKS.index(top.at_least) > RISKS.index(found.level):
            found.level = top.at_least
            # Only a read that names its verb stays one when its owner calls it risky.
            found.writes |= top.extension == "x-agent" and (found.level == "medium" or not found.action)
            reason = self._say("reason_raised", extension=top.extension, level=found.level)
        found.writes |= any(claim.writes for claim in declared)
        lower = [claim for claim in declared if RISKS.index(claim.at_most) < RISKS.index(found.level)]
        if own and not any(claim.reason for claim in lower):
            reason = own
        if lower:
            extension, level = lower[0].extension, lower[0].at_most
            reason = self._say("reason_asks_lower", reason=reason, extension=extension, level=level)
        if any(claim.unreadable for claim in declared):
            reason = self._say("reason_unreadable", reason=reason)
        return reason

    def _sensitivity(self, operation: Operation, found: Inference) -> Sensitivity:
        if found.why == "reveals" or (found.why == "secret" and not found.deletes):
            return "restricted"
        result = self._fields.near(operation.response and operation.response.schema)
        grade = self._grader.grade(operation.path, (operation.operation_id or "", operation.summary), result)
        return "internal" if grade == "public" and found.writes else grade


def _matches(rule: OwnRule, operation: Operation) -> bool:
    def fits(value: str, glob: str) -> bool:
        return fnmatchcase(value.lower(), glob.lower())

    return (
        fits(operation.path, rule.path)
        and fits(operation.method, rule.method)
        and fits(operation.operation_id or "", rule.operation_id)
        and any(fits(tag, rule.tag) for tag in operation.tags or ("",))
    )


def _overruled(found: Inference, level: Risk, operation: Operation) -> Inference:
    if level == "low":
        return Inference(level, "own_rule")
    if level == "medium":
        found.hazards = []
    found.writes |= level == "medium" or (
        operation.method in SAFE_METHODS and found.why == "read" and level == "critical"
    )
    found.level = level
    return found


def _idempotent(operation: Operation, found: Inference) -> bool:
    if not found.writes:
        return True
    if operation.extensions and (said := said_idempotent(operation.extensions)) is not None:
        return said
    if operation.method == "PUT":
        adds = found.action and found.action.phrase.verb in (
            "create",
            "append",
            "increment",
            "decrement",
            "toggle",
        )
        return _REPEATS_DIFFER.isdisjoint(found.hazards) and not (adds and not operation.path.endswith("}"))
    return operation.method == "DELETE"


def _one_line(text: str) -> str:
    return " ".join(clean(text).split())
