"""One file of a spec, and places in it."""

import json
import re
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from codegen.common.errors import Finding, InputError, shown
from codegen.common.files import decode, read_bytes
from codegen.spec.other_formats import NOT_A_SPEC, told_by_text
from codegen.yamlio import read as yaml_read
from codegen.yamlio.parsed import MAX_BYTES, TOO_LARGE, scalar

if TYPE_CHECKING:
    from codegen.yamlio.positions import Outline

Place = tuple[Any, ...]
"""A `Source`, then the keys from its root to one value."""
Found = tuple[Any, Place]
"""A value as the spec has it, and where."""


class Source:
    def __init__(self, address: Path | str, content: bytes | None = None) -> None:
        """`address` is a file, or the URL that `content` came from."""
        if content is None:
            file = Path(address)
            if file.is_file() and file.stat().st_size > MAX_BYTES:
                raise InputError(TOO_LARGE, file)
            content = read_bytes(file)
        if len(content) > MAX_BYTES:
            raise InputError(TOO_LARGE, address)
        self.address, self.content = address, content
        quick = yaml_read.quick_json(content)
        self.is_json = bool(quick or yaml_read.is_json(self.text))
        if not self.is_json and (what := told_by_text(self.text)):
            raise InputError(f"{NOT_A_SPEC}: {what}", address)
        parsed = quick or yaml_read.load(self.text, address, lenient=True)
        self.data, self.aliased, self.repeats = parsed.data, parsed.aliased, parsed.repeats
        self._root = parsed.root

    @cached_property
    def text(self) -> str:
        return decode(self.content, self.address)

    @cached_property
    def outline(self) -> "Outline":
        from codegen.yamlio.positions import Outline

        return Outline(self.text, self._root)

    @cached_property
    def has_capital_null(self) -> bool:
        """Whether an enum may hold the word NULL, which YAML reads as no value."""
        return not self.is_json and bool(re.search(r"N(?<=[ \[,]N)(?:ULL|ull) *[,\]#\r\n]", self.text))


def warning(place: Place, rule: str, message: str) -> Finding:
    line, column = place[0].outline.locate(place[1:])
    return Finding(shown(place[0].address), line, column, rule, message, "warning")


def refusal(place: Place, message: str) -> InputError:
    return InputError(message, place[0].address, *place[0].outline.locate(place[1:]))


def spelt(value: bool | float | None, place: Place) -> str:
    """A number or boolean that should have been text, as its author wrote it: `1.10`, `1e3`, `True`."""
    written = None if place[0].is_json else place[0].outline.find(place[1:]).text
    # An overlay may have put another value in the place.
    return written if written and scalar(written) == value else json.dumps(value)


def mapping(value: Any) -> dict[Any, Any]:
    return value if type(value) is dict else {}


def sequence(value: Any) -> list[Any]:
    """A list; one value written in place of a list counts as a list of it."""
    return value if type(value) is list else [] if value is None else [value]


def text_of(value: Any) -> str:
    return value if type(value) is str else str(value) if type(value) in (int, float) else ""


def is_true(value: Any) -> bool:
    """True, also as YAML 1.1 and careless generators write it."""
    return value is True or (type(value) is str and value.lower() in ("true", "yes"))
