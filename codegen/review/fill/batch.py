"""Answers given as data. All are checked before any is written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from codegen.common.data import as_list
from codegen.common.errors import InputError, did_you_mean
from codegen.common.printing import counted
from codegen.lint.gaps import Gap
from codegen.lint.questions import EVERYWHERE, GapGroup
from codegen.lint.scope import Scope
from codegen.manifest.workspace import Workspace
from codegen.review.editing import Edits, locked
from codegen.review.fill.model import FILL_VERSION, Answer, FillResult, Question
from codegen.review.fill.questionnaire import Questionnaire, fill_result
from codegen.yamlio.records import to_record

_LISTING_KEYS = frozenset(Question.__struct_encode_fields__)
_MOST_FAULTS = 20


def fill_answers(workspace: Workspace, document: Any, patterns: Sequence[str]) -> FillResult:
    """`document` is an answer file's data. Raises InputError, and writes nothing, if an answer does not fit."""
    with locked(workspace):
        entries = list(_entries(document))
        form, counted_for = Questionnaire.for_answers(workspace, _given(entries), patterns)
        return write_answers(form, entries, counted_for)


def _given(entries: list[tuple[str, Any]]) -> dict[str, Answer]:
    """The answers that are not blank, as far as that can be told without their questions."""
    given = {}
    for name, entry in entries:
        try:
            answer = _answer(entry, None)
        except InputError:  # reported later, unless its keys turn out to be codes
            answer = Answer(answer=entry)
        if not answer.is_blank:
            given[name] = answer
    return given


def write_answers(
    form: Questionnaire, entries: Iterable[tuple[str, Any]], counted_for: Sequence[str]
) -> FillResult:
    """The caller holds the workspace's lock."""
    edits = Edits()
    answered, already_answered, faults = [], [], []
    # An answer for one place goes first, and so wins over the one for all.
    for name, entry in sorted(entries, key=lambda pair: pair[0].endswith(EVERYWHERE)):
        try:
            found = form.find(name)
            answer = _answer(entry, found.gaps[0] if isinstance(found, GapGroup) else None)
            if answer.is_blank:
                continue
            if found:
                form.apply(found, answer, edits)
                answered.append(name)
            elif answer == Answer(accept=True) and (tool := form.scope.registry.find(name)):
                for question in form.with_proposals(tool, form.questions):
                    form.apply(question, answer, edits)
                    answered.append(question.id)
            elif _exists(form.scope, name):
                already_answered.append(name)
            else:
                alike = [
                    each for each in form.by_id if each.startswith(name[:3]) and not each.endswith(EVERYWHERE)
                ]
                cure = did_you_mean(name, alike[:200]) or " gen fill --format json lists them."
                raise InputError(f"there is no such question.{cure}")
        except InputError as error:
            faults.append(f"{name}: {error}")
    if faults:
        lines = [
            f"{counted(len(faults), 'answer')} did not fit, so nothing was written:",
            *faults[:_MOST_FAULTS],
        ]
        raise InputError("\n  ".join(lines))
    edits.save()
    return fill_result(form, counted_for, answered, already_answered)


def _entries(document: Any) -> Iterator[tuple[str, Any]]:
    """From the listing with its answers filled in, its list alone, or a map from id to answer."""
    if isinstance(document, dict) and "questions" in document:
        if document.get("fill_version", FILL_VERSION) != FILL_VERSION:
            raise InputError("these answers are for another version of gen fill. List the questions again.")
        questions, offers = document["questions"], as_list(document.get("offers"))
        document = [*questions, *offers] if isinstance(questions, list) else questions
    if isinstance(document, dict):
        yield from ((str(name), entry) for name, entry in document.items())
    elif isinstance(document, list) and all(isinstance(each, dict) and "id" in each for each in document):
        for each in document:
            yield (
                str(each["id"]),
                {"answer": None} | {k: v for k, v in each.items() if k not in _LISTING_KEYS},
            )
    else:
        raise InputError('answers should be {"QUESTION ID": "answer"}, or the listing with answer filled in.')


def _answer(entry: Any, gap: Gap | None) -> Answer:
    if isinstance(entry, Answer):
        return entry
    is_full = isinstance(entry, dict) and any(
        key in entry and not (gap and key in gap.codes) for key in Answer.__struct_fields__
    )
    if not is_full:
        return Answer(answer=entry)
    return to_record({key: value for key, value in entry.items() if value is not None}, Answer, "")


def _exists(scope: Scope, name: str) -> bool:
    """Whether the id leads to a value in a file, as it does once its question is answered or hidden."""
    label, _, keys = name.removesuffix(EVERYWHERE).partition(":")
    if keys == "wrapper.success":
        return label in scope.registry.systems
    keys = re.sub(r"^risky_arguments\.", "risky_arguments.arguments.", keys)
    system, _, schema = label.partition("/")
    owner = scope.registry.find(label) or (
        scope.shared((system, schema)) if system in scope.registry.schema_files else None
    )
    return owner is not None and _leads_somewhere(owner.document.data, keys)


def _leads_somewhere(data: Any, keys: str) -> bool:
    members = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    return any(
        keys == str(key) or (keys.startswith(f"{key}.") and _leads_somewhere(value, keys[len(f"{key}.") :]))
        for key, value in members
    )
