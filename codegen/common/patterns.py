"""Regular expressions: our own, compiled late, and those of schemas, checked."""

import re
from functools import cache, lru_cache


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use, since most runs need few of the patterns."""
    return re.compile(source)


@lru_cache(maxsize=4096)
def compiles(source: str) -> bool:
    """Whether the validator can use a schema's `pattern`."""
    import jsonschema_rs

    try:
        jsonschema_rs.Draft202012Validator({"pattern": source})
    except ValueError:
        return False
    return True
