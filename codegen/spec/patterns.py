"""Keeping only the regular expressions that a validator can use."""

import re
from functools import lru_cache

from codegen.common.patterns import compiles

_LITERAL = r"(?s)/(\^.*|.*\$)/([a-z]*)"
_IN_CLASS = r"a-z|A-Z|a-f|A-F|0-9|1-9|(?:\\[dws.-]|[\w.:/@ +=,#$%*])(?!-[^\]])"
_ATOM = rf"[\w /:@,=#.-]|\\[dws./+-]|\[\^?(?:{_IN_CLASS})++-?\]"
_REPEAT = r"[*+?]|\{[1-9]\d?\}|\{[01],(?:[1-9]\d?)?\}"
_BRANCH = rf"\^?(?:(?:{_ATOM})(?:{_REPEAT})?)++\$?"
_GROUP = rf"(?a)(?<!\\)\((?:\?:)?{_BRANCH}(?:\|{_BRANCH})*\)"
_SURELY_SMALL = 150


def is_date_layout(pattern: str) -> bool:
    """Java's `yyyy-MM-dd` is often given as a pattern, which no date would match."""
    return pattern.lower().startswith(("yyyy", "dd/mm", "dd-mm", "dd.mm", "mm/dd", "mm-dd", "hh:mm"))


@lru_cache(maxsize=4096)
def usable_pattern(pattern: str) -> str | None:
    """The pattern as JSON Schema reads it, or None if it is in a dialect that can't be checked."""
    if pattern.startswith("/") and (literal := re.fullmatch(_LITERAL, pattern)):
        if literal[2].strip("gu"):  # JavaScript's /^…$/ would match nothing as it stands
            return None
        pattern = literal[1]
    return pattern if pattern and (_is_plain(pattern) or compiles(pattern)) else None


def _is_plain(pattern: str) -> bool:
    """Whether the pattern surely compiles, which spares most runs the validator's import."""
    if len(pattern) > _SURELY_SMALL or re.search(r"\[[^\]]*[()]", pattern):
        return False
    return bool(re.fullmatch(_GROUP, f"({re.sub(_GROUP, 'x', pattern)})"))
