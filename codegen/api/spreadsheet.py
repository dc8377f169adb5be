"""The open questions out as a spreadsheet, and their answers back in."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from codegen.api.fill import fill, questions
from codegen.common.errors import InputError
from codegen.review.fill.model import FillResult
from codegen.review.spreadsheet import read_answers, to_spreadsheet


def spreadsheet(tools: Sequence[str] = (), *, out: Path | str = "out", limit: int | None = None) -> bytes:
    """The content of an .xlsx file with the open questions of these ids and globs (default all)."""
    return to_spreadsheet(questions(tools, out=out, limit=limit))


def fill_from_spreadsheet(
    content: bytes, name: Path | str, *, out: Path | str = "out", tools: Sequence[str] = ()
) -> FillResult:
    """Write the sheet's answers. Those to questions that have since changed are left out, as `already_answered`."""
    answers, stale = read_answers(content, name, questions(tools, out=out))
    result = fill(answers, out=out, tools=tools)
    return replace(result, already_answered=[*result.already_answered, *stale])


def holds_answers(content: bytes, name: Path | str, *, out: Path | str = "out") -> bool:
    """Whether writing over this file would lose answers to open questions."""
    try:
        return bool(read_answers(content, name, questions(out=out)).answers)
    except InputError:  # another workbook, or one with a cell in doubt
        return bool(content)
