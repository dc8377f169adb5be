"""Problems in what users give us: one that stops the job, and ones that are collected."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Severity = Literal["error", "warning"]


def shown(path: Path | str) -> str:
    """A path as the user would type it: relative to the working folder where it lies inside."""
    if isinstance(path, str):
        return path
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def _place(file: str, line: int, column: int) -> str:
    return ":".join(str(part) for part in (file, line, line and column) if part)


class InputError(Exception):
    """Wrong usage or unreadable input. The message says what is wrong and the cure; `gen` exits 2."""

    def __init__(self, message: str, file: Path | str = "", line: int = 0, column: int = 0) -> None:
        self.message, self.file, self.line, self.column = message, shown(file), line, column
        place = _place(self.file, line, column)
        super().__init__(f"{place}: {message}" if place else message)

    def finding(self, rule: str, tool_id: str = "") -> "Finding":
        return Finding(self.file, self.line, self.column, rule, self.message, tool_id=tool_id)


@dataclass(frozen=True, order=True, slots=True)
class Finding:
    """A located problem that does not stop the job. Lines and columns count from 1; 0 is unknown."""

    file: str
    line: int
    column: int
    rule: str
    message: str
    severity: Severity = "error"
    tool_id: str = ""

    def __str__(self) -> str:
        return f"{_place(self.file, self.line, self.column)}: {self.severity}: {self.rule}: {self.message}"

    def as_error(self) -> InputError:
        return InputError(self.message, self.file, self.line, self.column)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that names the nearest known word; empty if none is near."""
    from difflib import get_close_matches

    by_folded = {each.casefold(): each for each in known}
    near = get_close_matches(word.casefold(), by_folded, n=1)
    return f" Did you mean {by_folded[near[0]]}?" if near else ""
