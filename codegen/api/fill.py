"""The open questions out, and their answers back in."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from codegen.manifest.workspace import Workspace
from codegen.review.fill.batch import fill_answers
from codegen.review.fill.interview import Interview
from codegen.review.fill.model import Answer, FillResult, Question, QuestionList
from codegen.review.fill.questionnaire import Questionnaire

__all__ = [
    "Answer",
    "FillResult",
    "Question",
    "QuestionList",
    "fill",
    "hide_optional",
    "interview",
    "questions",
]


def questions(
    tools: Sequence[str] = (), *, out: Path | str = "out", limit: int | None = None
) -> QuestionList:
    """The open questions of these ids and globs (default all), riskiest and most shared first."""
    return Questionnaire.read(Workspace(Path(out)), tools).listing(limit)


def fill(answers: Any, *, out: Path | str = "out", tools: Sequence[str] = ()) -> FillResult:
    """Write answers: a map from question id to answer, or `questions().to_json()` with `answer` filled in.

    If one does not fit, this raises InputError and writes nothing. `tools` limits where `hide` applies.
    """
    return fill_answers(Workspace(Path(out)), answers, tools)


def hide_optional(tools: Sequence[str] = (), *, out: Path | str = "out") -> FillResult:
    """Hide each optional parameter that still lacks a description, so that it no longer blocks approval."""
    form = Questionnaire.read(Workspace(Path(out)), tools)
    return fill(dict.fromkeys(form.optional_parameters(), Answer(hide=True)), out=out, tools=tools)


def interview(tools: Sequence[str] = (), *, out: Path | str = "out") -> Interview:
    """The same questions, to be answered one at a time."""
    return Interview(Workspace(Path(out)), tools)
