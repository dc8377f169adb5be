"""The open questions as a spreadsheet for someone who has no checkout, and the answers from it.

Each code has a row of its own. Columns are found by their headings and rows by their ids, so people may sort,
filter and add to the sheet.
"""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from codegen.common.data import value_key
from codegen.common.errors import InputError
from codegen.common.printing import listed
from codegen.lint.questions import EVERYWHERE
from codegen.manifest.model import RISK_SPELLINGS, RISKS, Risk
from codegen.manifest.workspace import Workspace
from codegen.review.editing import locked
from codegen.review.fill.batch import write_answers
from codegen.review.fill.model import Answer, FillResult, Question
from codegen.review.fill.questionnaire import Questionnaire
from codegen.review.fill.views import in_words
from codegen.text.words import folded, has_chinese

MAX_BYTES = 100 << 20
"""Of the workbook once it is unpacked."""
MAX_ROWS = 100_000

_LONGEST_CELL = 32_000
_LAST_HEADING_ROW = 20
_MOST_COLUMNS = 100


class _Column(NamedTuple):
    english: str
    chinese: str
    width: int
    is_input: bool = False


_COLUMNS = {
    "tools": _Column("Tools", "工具", 24),
    "question": _Column("Question", "问题", 48),
    "code": _Column("Code", "代码", 9),
    "answer": _Column("Answer", "回答", 44, is_input=True),
    "proposal": _Column("Proposed answer", "建议的回答", 28),
    "accept": _Column("Use the proposal?", "采用建议？", 12, is_input=True),
    "reason": _Column("Proposed by", "建议来源", 26),
    "risk": _Column("New risk level", "新的风险等级", 12, is_input=True),
    "context": _Column("What is known", "已知信息", 60),
    "id": _Column("Id", "编号", 30),
    "version": _Column("Version", "版本", 10),
}
_HEADINGS = {folded(heading): key for key, column in _COLUMNS.items() for heading in column[:2]}
_SOURCES = {
    "draft": ("The spec", "接口文档"),
    "traffic": ("Recorded calls", "录制的调用"),
    "model": ("A language model; check it", "语言模型，请核对"),
}
_YES, _NO = ("yes", "是", "y", "x", "true", "1", "✓"), ("no", "否", "n", "false", "0", "")


def to_spreadsheet(questions: Iterable[Question]) -> bytes:
    questions = list(questions)
    is_chinese = 2 * sum(has_chinese(each.text) for each in questions) > len(questions)
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = "问题" if is_chinese else "Questions"
    headings = {key: column.chinese if is_chinese else column.english for key, column in _COLUMNS.items()}
    rows = [headings, *(row for question in questions for row in _rows(question, is_chinese))]
    wrapped, to_fill = Alignment(wrap_text=True, vertical="top"), PatternFill("solid", fgColor="FFF8DC")
    for number, row in enumerate(rows, 1):
        for place, (key, column) in enumerate(_COLUMNS.items(), 1):
            cell = sheet.cell(number, place)
            if text := row.get(key):
                cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", text)[:_LONGEST_CELL]
                cell.data_type, cell.quotePrefix = "s", text[0] in "=+-@"  # never a formula, even once edited
            # As text, an answer such as 00000 or 1-2 is not turned into a number or a date.
            cell.number_format = "@" if column.is_input or key == "code" else "General"
            cell.alignment = wrapped
            if number == 1:
                cell.font = Font(bold=True)
            elif column.is_input and key in row:
                cell.fill = to_fill
    _lay_out(sheet, rows, is_chinese)
    book.save(content := io.BytesIO())
    return content.getvalue()


def _rows(question: Question, is_chinese: bool) -> Iterator[dict[str, str]]:
    """A row has the key of an input column only if that column applies to it."""
    known = [f"{name}: {in_words(value)}" for name, value in question.context.items()]
    known += dict.fromkeys(place.known for place in question.places if place.known)
    for code in question.codes or ("",):
        row = {
            "tools": listed(question.tools[:3], question.tool_count),
            "question": question.text,
            "code": code,
            "answer": "",
            "context": "\n".join(known),
            "id": question.id,
            "version": _version(question),
        }
        if proposal := question.proposal:
            value = proposal.value.get(code) if isinstance(proposal.value, dict) else proposal.value
            if value is not None:
                reason = f"{_SOURCES[proposal.source][is_chinese]}\n{proposal.reason}".strip()
                row |= {"proposal": in_words(value), "accept": "", "reason": reason}
        yield row | ({"risk": ""} if question.kind == "risk" else {})


def _lay_out(sheet: Worksheet, rows: list[dict[str, str]], is_chinese: bool) -> None:
    choices = {"accept": (_YES[is_chinese], _NO[is_chinese]), "risk": RISKS}
    for place, (key, column) in enumerate(_COLUMNS.items(), 1):
        letter = get_column_letter(place)
        sheet.column_dimensions[letter].width = column.width
        sheet.column_dimensions[letter].hidden = key in ("id", "version") or not any(
            key in row for row in rows[1:]
        )
        if key in choices:
            validation = DataValidation("list", formula1=f'"{",".join(choices[key])}"', allow_blank=True)
            validation.add(f"{letter}2:{letter}{len(rows) + 1}")
            sheet.add_data_validation(validation)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions


def _version(question: Question) -> str:
    """Changes when the same id comes to ask something else. The letter keeps it from being read as a number."""
    return f"v{zlib.crc32(f'{question.kind} {question.text}'.encode()):08x}"


def fill_from_sheet(
    workspace: Workspace, content: bytes, name: Path | str, patterns: Sequence[str]
) -> FillResult:
    """Raises InputError if the file is not such a sheet, or a cell's meaning is in doubt."""
    rows = _answered_rows(content, name)
    with locked(workspace):
        form, counted_for = Questionnaire.for_answers(workspace, _ids(rows), patterns)
        answers, stale = _current_answers(rows, form)
        result = write_answers(form, answers.items(), counted_for)
    return replace(result, already_answered=[*result.already_answered, *stale])


def holds_answers(workspace: Workspace, content: bytes, name: Path | str) -> bool:
    """Whether writing over this file would lose answers to open questions."""
    try:
        rows = _answered_rows(content, name)
        return bool(
            rows and _current_answers(rows, Questionnaire.for_answers(workspace, _ids(rows), ())[0])[0]
        )
    except InputError:  # another workbook, or one with a cell in doubt
        return bool(content)


def _answered_rows(content: bytes, name: Path | str) -> "list[_SheetRow]":
    rows = [row for row in _read_rows(content, name) if any([row.answer(), row.risk_level()])]
    if stray := next((row for row in rows if not row.text("id")), None):
        raise stray.error("answer", "answers no question. Move it to the row of its question, or delete it.")
    return rows


def _ids(rows: "list[_SheetRow]") -> dict[str, Answer]:
    return {row.text("id"): Answer(answer=row.answer()) for row in rows}


def _current_answers(rows: "list[_SheetRow]", form: Questionnaire) -> tuple[dict[str, Answer], list[str]]:
    """And the rows whose question has been answered, changed or removed since the sheet was made."""
    texts: dict[str, dict[str, str]] = {}
    risks: dict[str, Risk] = {}
    stale = []
    for row in rows:
        question_id, code, text = row.text("id"), row.text("code"), row.answer()
        item, place = form.by_id.get(question_id), form.by_id.get(question_id.removesuffix(EVERYWHERE))
        question = form.view(place) if item and place and form.askers(item) & form.wanted else None
        if not (question and row.text("version") == _version(question) and code in (question.codes or ("",))):
            stale.append(f"{question_id} (code {code})" if code else question_id)
        elif texts.setdefault(question_id, {}).setdefault(code, text) != text:
            raise row.error("answer", "differs from another row's answer to the same question. Keep one.")
        elif level := row.risk_level():
            risks[question_id] = level
    answers = {
        key: Answer(answer=given.get("", given), risk_level=risks.get(key)) for key, given in texts.items()
    }
    return answers, stale


class _SheetRow(NamedTuple):
    file: Path | str
    cells: dict[str, Any]

    def error(self, key: str, problem: str) -> InputError:
        return InputError(f"cell {self.cells[key].coordinate} {problem}", self.file)

    def text(self, key: str) -> str:
        """What the person saw in the cell. Pasting can replace a cell's text format with a number's."""
        cell = self.cells.get(key)
        if cell is None or cell.value is None:
            return ""
        value = cell.value
        if cell.data_type in ("f", "e") or cell.is_date:
            if value in ("=TRUE()", "=FALSE()"):  # as LibreOffice saves a truth value
                return str(value[1:-2]).lower()
            kind = "a date or time" if cell.is_date else "a formula or an error"
            raise self.error(
                key, f"holds {kind}, which may not be what was typed. Type it again after an apostrophe."
            )
        if isinstance(value, str | bool):
            return unescape(value_key(value)).replace("\r\n", "\n").strip()
        if cell.number_format.endswith("%"):
            return f"{value * 100:.15g}%"
        return f"{value:.15g}".zfill(len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0)

    def answer(self) -> str:
        """What was typed goes before the proposal, which is taken as the sheet showed it."""
        accept = self.text("accept").lower()
        if accept not in (*_YES, *_NO):
            raise self.error("accept", "should be yes, no or empty. Write other answers under Answer.")
        text = self.text("answer") or (self.text("proposal") if accept in _YES else "")
        if accept in _YES and not text:
            raise self.error(
                "accept", "says yes, but its row has no proposal. Write an answer, or empty the cell."
            )
        return text

    def risk_level(self) -> Risk | None:
        if (level := self.text("risk").lower()) and level not in RISK_SPELLINGS:
            raise self.error("risk", f"should be empty or one of: {', '.join(RISKS)}.")
        return RISK_SPELLINGS.get(level)


def _read_rows(content: bytes, name: Path | str) -> list[_SheetRow]:
    """From every sheet that has the headings."""
    rows: list[_SheetRow] = []
    has_headings = False
    try:
        if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MAX_BYTES:
            raise InputError(
                f"unpacks to more than {MAX_BYTES >> 20} MB. Remove its other sheets and pictures.", name
            )
        with warnings.catch_warnings(action="ignore"):  # about features that reading does not need
            for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True).worksheets:
                sheet.reset_dimensions()
                places: dict[str, int] = {}
                for number, cells in enumerate(sheet.iter_rows(max_col=_MOST_COLUMNS), 1):
                    if places and any(cells[place].value is not None for place in places.values()):
                        rows.append(_SheetRow(name, {key: cells[place] for key, place in places.items()}))
                    elif not places:
                        places = _heading_places(cells)
                    if len(rows) > MAX_ROWS:
                        raise InputError(f"has more than {MAX_ROWS:,} rows. Split it.", name)
                    if not places and number >= _LAST_HEADING_ROW:
                        break
                has_headings |= bool(places)
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        cure = "Save it as Excel Workbook (.xlsx), with no password."
        raise InputError(f"is not an .xlsx workbook, or is damaged. {cure}", name) from None
    if not has_headings:
        cure = "Start from the file that gen fill --format xlsx writes, and keep its hidden columns."
        raise InputError(f"has no sheet with the headings Answer, Code, Id and Version. {cure}", name)
    return rows


def _heading_places(cells: Iterable[Any]) -> dict[str, int]:
    """Empty unless this is the row of headings."""
    places: dict[str, int] = {}
    for place, cell in enumerate(cells):
        if key := _HEADINGS.get(folded(str(cell.value))):
            places.setdefault(key, place)
    return places if places.keys() >= {"answer", "code", "id", "version"} else {}
