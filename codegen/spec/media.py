"""Choosing among the media types of a body or a response."""

import re
from collections.abc import Iterable
from functools import lru_cache

JSON = "application/json"
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data"
BYTES = "application/octet-stream"

_PREFERRED = tuple(
    re.compile(pattern)
    for pattern in (
        r"application/json$",
        r"application/merge-patch\+json$",
        r"(?!.*json-patch).*[/+]json$",
        r".*\+json$",
        r"(?:\*|application)/\*$",
        FORM,
        MULTIPART,
        r".*json",
        r"text/plain",
    )
)
_UTF_8 = re.compile(r"""\s*;\s*charset\s*=\s*"?utf-?8"?""", re.IGNORECASE)


def essence(media_type: str) -> str:
    return media_type.partition(";")[0].strip().lower()


@lru_cache(maxsize=1024)
def rank(media_type: str) -> int:
    """Lower is easier for a model to write and read."""
    return next(
        (at for at, each in enumerate(_PREFERRED) if each.match(essence(media_type))), len(_PREFERRED)
    )


def best(media_types: Iterable[object]) -> str | None:
    return min((each for each in media_types if type(each) is str and each), key=rank, default=None)


def concrete(media_type: str, *, binary: bool = False) -> str:
    """A type that can stand in a Content-Type header: no wildcard, no list."""
    kind = essence(media_type)
    if "/" not in kind or "*" in kind:
        if kind.startswith("multipart"):
            return MULTIPART
        structured = kind.endswith("json") or (not binary and kind in ("*/*", "application/*", "*", ""))
        return JSON if structured else "text/plain" if kind.startswith("text") else BYTES
    kind, separator, parameters = _UTF_8.sub("", media_type.partition(",")[0]).partition(";")
    return kind.strip().lower() + separator + parameters


def is_binary(media_type: str) -> bool:
    return not re.search(
        r"json|xml$|yaml|^text/|form|^multipart/|graphql|^\*|^application/\*", essence(media_type)
    )
