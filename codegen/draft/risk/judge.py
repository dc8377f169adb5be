"""An operation's risk, and the safety fields that follow from the same evidence."""

from dataclasses import dataclass
from typing import Literal

from codegen.draft.vocabulary import Vocabulary
from codegen.manifest.model import Language, Risk, Sensitivity
from codegen.spec.model import Operation, Spec

Access = Literal["read", "write", "delete"]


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
        self._spec = spec

    def assess(self, operation: Operation, resource: str) -> Assessment:
        method = operation.method
        access: Access = "read" if method in ("GET", "HEAD") else "delete" if method == "DELETE" else "write"
        level: Risk = "low" if access == "read" else "high" if access == "delete" else "medium"
        idempotent = method not in ("POST", "PATCH")
        return Assessment(
            level, f"{method} request.", [], level != "high", idempotent, idempotent,
            [f"{resource}:{access}"], "internal", [], access,
        )  # fmt: skip
