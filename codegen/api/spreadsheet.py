"""The open questions out as a spreadsheet, and their answers back in."""

from collections.abc import Sequence
from pathlib import Path

from codegen.api.fill import questions
from codegen.manifest.workspace import Workspace
from codegen.review.fill.model import FillResult
from codegen.review.spreadsheet import fill_from_sheet, to_spreadsheet


def spreadsheet(tools: Sequence[str] = (), *, out: Path | str = "out", limit: int | None = None) -> bytes:
    """The content of an .xlsx file with the open questions of these ids and globs (default all)."""
    return to_spreadsheet(questions(tools, out=out, limit=limit))


def fill_from_spreadsheet(
    content: bytes, name: Path | str, *, out: Path | str = "out", tools: Sequence[str] = ()
) -> FillResult:
    """Write the sheet's answers. Those to questions that have since changed are left out, as `already_answered`."""
    return fill_from_sheet(Workspace(Path(out)), content, name, tools)
