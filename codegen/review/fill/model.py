"""Questions and answers as the terminal, the review app and other programs see them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from codegen.common.data import JsonObject
from codegen.lint.gaps import Kind
from codegen.manifest.model import InjectedValue, Risk
from codegen.manifest.proposals import Proposal
from codegen.yamlio.records import Record

FILL_VERSION = 1
OfferKind = Literal["argument", "fields"]


class QuestionPlace(msgspec.Struct, frozen=True, omit_defaults=True):
    """One place in a file where the answer goes."""

    id: str
    file: str
    known: str = ""
    """The text that stands there already."""


class Question(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    kind: Kind | OfferKind
    text: str = msgspec.field(name="question")
    codes: tuple[str, ...] = ()
    """For the kind `codes`, those that lack a meaning."""
    tool_risk: Risk
    tools: list[str]
    """The first ten of the tools that wait for the answer, the riskiest first."""
    tool_count: int
    context: JsonObject
    places: list[QuestionPlace]
    proposal: Proposal | None = None

    def to_json(self) -> JsonObject:
        """With a blank `answer` to fill in."""
        data: JsonObject = msgspec.to_builtins(self)
        blank = dict.fromkeys(data.pop("codes")) or None
        data = {key: data[key] for key in ("id", "kind", "question")} | {"answer": blank} | data
        if self.proposal:
            return data | {"accept": False}
        del data["proposal"]
        return data


class QuestionList(msgspec.Struct, frozen=True, kw_only=True):
    open: int
    """How many questions are open, however few are listed."""
    unreadable: list[str]
    questions: list[Question]
    offers: list[Question] = []
    """Improvements that no approval waits for: an argument to hide or narrow, and result fields to keep."""

    def __iter__(self) -> Iterator[Question]:
        return iter(self.questions)

    def to_json(self) -> JsonObject:
        return {
            "fill_version": FILL_VERSION,
            "open": self.open,
            "unreadable": self.unreadable,
            "questions": [question.to_json() for question in self.questions],
            "offers": [offer.to_json() for offer in self.offers],
        }


@dataclass(frozen=True)
class FillResult:
    answered: list[str]
    already_answered: list[str]
    """Questions that were no longer open. What stands there was left as it is."""
    remaining: int
    to_approve_again: list[str]
    """Ready tools that differ from their pin, as they do once a unit is given."""
    unreadable: list[str]
    offers: int = 0
    """How many improvements are on offer."""
    tools: Sequence[str] = ()
    """The ids and globs that `remaining` and `offers` count for. Empty for the whole workspace."""


class Answer(Record, frozen=True, kw_only=True):
    answer: Any = None
    """Text, or for codes a map from code to meaning."""
    accept: bool = False
    """Take the question's proposal as the answer."""
    hide: bool | InjectedValue = False
    risk_level: Risk | None = None
    """Goes with the answer to a question about risk."""

    @property
    def has_text(self) -> bool:
        return not all(
            map(is_blank, self.answer.values() if isinstance(self.answer, dict) else [self.answer])
        )

    @property
    def is_blank(self) -> bool:
        return not (self.has_text or self.accept or self.risk_level) and self.hide is False


def is_blank(answer: Any) -> bool:
    return answer is None or (isinstance(answer, str) and not answer.strip())
