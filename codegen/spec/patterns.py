"""Keeping only the regular expressions that a validator can use."""

import re
from functools import lru_cache

_LITERAL = re.compile(r"/(\^.*|.*\$)/([a-z]*)", re.DOTALL)
_RANGE = r"a-z|A-Z|a-f|A-F|0-9|1-9|\\[dws.-](?!-[^\]])|[\w.:/@ +=,#$%*()](?!-[^\]])"
_ATOM = rf"[\w /:@,=#-]|\.|\\[dws./-]|\[\^?(?:{_RANGE})++-?\]"
_PLAIN = re.compile(
    rf"\^?(?:(?:{_ATOM})(?:[*+?]|\{{\d\d?\}}|\{{[01],\d{{0,2}}\}}(?<!,0\}})(?<!,00\}}))?)*+\$?", re.ASCII
)
"""Patterns that surely compile, which spares most runs the validator's import."""


@lru_cache(maxsize=4096)
def usable_pattern(pattern: str) -> str | None:
    """The pattern as JSON Schema reads it, or None if it is in a dialect that can't be checked."""
    if literal := _LITERAL.fullmatch(pattern):  # JavaScript's /^…$/ would match nothing as it stands
        if literal[2].strip("gu"):
            return None
        pattern = literal[1]
    if _PLAIN.fullmatch(pattern):
        return pattern or None
    import jsonschema_rs

    try:
        jsonschema_rs.Draft202012Validator({"pattern": pattern})
    except ValueError:
        return None
    return pattern
