"""Checking one answer, and writing it wherever its question stands."""

import re
from typing import Any

from codegen.common.data import JsonObject, value_key
from codegen.common.errors import InputError, did_you_mean
from codegen.lint.gaps import Gap
from codegen.lint.questions import GapGroup
from codegen.lint.schema_document import value_at
from codegen.lint.scope import Scope
from codegen.lint.tool_set import ToolSet
from codegen.manifest.model import HIGH_RISKS, InjectedValue
from codegen.review.editing import Edits, as_keyword, typed_text
from codegen.review.fill.hiding import hide
from codegen.review.fill.model import Answer, is_blank
from codegen.schema.walk import NO_UNIT
from codegen.text.todo import TODO, is_open, is_placeholder, is_unanswered, without_questions

_LONGEST_ANSWER = 10_000
_CODE = re.compile(r"[\w.+-]{1,40}")
_NUMBER = re.compile(r"0|-?[1-9]\d*")
_FIRST_QUESTION = re.compile(f"{TODO}.*")


def apply_answer(scope: Scope, question: GapGroup, given: Answer, wanted: ToolSet, edits: Edits) -> None:
    """Raises InputError if the answer does not fit. `wanted` are the tools that `hide` applies to."""
    if given.hide is not False:
        hide(scope, question, InjectedValue() if given.hide is True else given.hide, wanted, edits)
        return
    answer = checked(question.gaps[0], given.answer)
    for gap in question.gaps:
        data = edits.data(gap.file.document)
        _write(data, gap, answer)
        if given.risk_level:
            data["risk_level"] = given.risk_level
            if given.risk_level in HIGH_RISKS:
                data["auto_execute"] = False


def checked(gap: Gap, answer: Any) -> Any:
    """The answer as it is stored. Raises InputError if it does not fit the question."""
    if gap.kind == "codes":
        return _meanings(gap, answer)
    if gap.kind == "success":
        return _success_codes(answer)
    text = _text(answer)
    if gap.kind == "unit" and "\n" in text:
        raise InputError("a unit is a few words on one line, such as cents.")
    return NO_UNIT if gap.kind == "unit" and as_keyword(text).lower() in (NO_UNIT, "无") else text


def _write(data: JsonObject, gap: Gap, answer: Any) -> None:
    holder = value_at(data, gap.keys[:-1])
    key: Any = gap.keys[-1]
    standing = value_at(data, gap.keys)
    if not isinstance(holder, dict if isinstance(key, str) else list):
        raise InputError(
            "has changed since the question was read. Run gen fill again.", gap.file.document.path
        )
    if gap.kind == "codes":
        known = standing if isinstance(standing, dict) else {}
        fresh = {code: text for code, text in answer.items() if is_unanswered(known.get(code))}
        holder[key] = known | {code: _in_place_of_question(known.get(code), fresh[code]) for code in fresh}
    elif standing == [] or is_unanswered(standing):  # an answer that was given meanwhile stays
        holder[key] = _in_place_of_question(standing, answer)


def _in_place_of_question(text: Any, answer: Any) -> Any:
    """What is known stays around the answer."""
    if is_placeholder(text) and not is_open(text):
        return "\n".join([*(line for line in text.split("\n") if not is_placeholder(line)), answer])
    if not is_open(text):
        return answer
    return without_questions(_FIRST_QUESTION.sub(lambda _: answer, text, count=1)).strip()


def _text(answer: Any) -> str:
    if not isinstance(answer, str) or is_blank(answer):
        raise InputError("the answer should be text. Write it in quotes.")
    if is_open(answer):
        raise InputError(f"the answer holds {TODO}, which would leave it open. Reword it, or leave it out.")
    if is_placeholder(answer):
        raise InputError("a placeholder such as TBD or ? is no answer. Skip the question until you know.")
    if len(answer) > _LONGEST_ANSWER:
        raise InputError(f"the answer is longer than {_LONGEST_ANSWER:,} characters. Shorten it.")
    return typed_text(answer)


def _success_codes(answer: Any) -> list[Any]:
    """From `0`, `0, 200` or a list. `00000` stays text, since a number would lose its zeros."""
    words = as_keyword(_text(answer)).split(",") if isinstance(answer, str) else answer
    words = [value_key(each).strip(" \"'[]") for each in (words if isinstance(words, list) else [words])]
    if not words or answer is None or not all(_CODE.fullmatch(word) for word in words):
        raise InputError("give the codes alone, as in 0 or 0, 200.")
    flags = {"true": True, "false": False}
    return [
        int(word) if _NUMBER.fullmatch(word) else flags.get(word.lower(), word)
        for word in dict.fromkeys(words)
    ]


def _meanings(gap: Gap, answer: Any) -> dict[str, str]:
    if not isinstance(answer, dict):
        raise InputError(f'the answer should map codes to meanings, as {{"{gap.codes[0]}": "..."}}.')
    given = {value_key(code): text for code, text in answer.items() if not is_blank(text)}
    known = [*gap.codes, *(gap.value if isinstance(gap.value, dict) else ())]
    for code in given:
        if code not in known:
            cure = did_you_mean(code, gap.codes) or f" The open ones are: {', '.join(gap.codes)}."
            raise InputError(f"there is no code {code}.{cure}")
    return {code: _text(text) for code, text in given.items()}
