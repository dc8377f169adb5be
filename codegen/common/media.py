"""Media types, and choosing among those of a body or a response."""

import codecs
import re
from collections.abc import Iterable
from functools import lru_cache

JSON = "application/json"
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data"
BYTES = "application/octet-stream"

_PREFERRED = (
    r"application/merge-patch\+json$",
    r"(?!.*json-patch).*[/+]json$",
    r".*\+json$",
    r"(?:\*|application)/\*$",
    FORM,
    MULTIPART,
    r".*json",
    r"text/plain",
)
_SUPERSETS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "iso8859-1": "cp1252",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
"""Text with these labels often holds characters of the larger set, so browsers read it so too."""


@lru_cache(maxsize=1024)
def essence(media_type: str) -> str:
    return media_type.partition(";")[0].strip().lower()


@lru_cache(maxsize=1024)
def charset_of(media_type: str) -> str | None:
    named = re.search(r"""charset\s*=\s*["']?([\w.:-]+)""", media_type, re.IGNORECASE)
    return named[1] if named else None


@lru_cache(maxsize=64)
def text_codec(charset: str) -> str | None:
    """Python's name for the codec that reads this charset. None if there is none."""
    if not charset:
        return None
    try:
        b"a".decode(charset, "ignore")  # refuses codecs that are not for text, such as zlib
    except (LookupError, ValueError):
        return None
    name = codecs.lookup(charset).name
    return _SUPERSETS.get(name, name)


@lru_cache(maxsize=1024)
def rank(media_type: str) -> int:
    """Lower is easier for a model to write and read."""
    if (kind := essence(media_type)) == JSON:
        return -1
    return next((at for at, each in enumerate(_PREFERRED) if re.match(each, kind)), len(_PREFERRED))


def best(media_types: Iterable[object]) -> str | None:
    named = [each for each in media_types if type(each) is str and each]
    return min(named, key=rank) if named else None


@lru_cache(maxsize=1024)
def concrete(media_type: str, *, binary: bool = False) -> str:
    """A type that can stand in a Content-Type header: no wildcard, no list."""
    kind = essence(media_type)
    if "/" not in kind or "*" in kind:
        if kind.startswith("multipart"):
            return MULTIPART
        structured = kind.endswith("json") or (not binary and kind in ("*/*", "application/*", "*", ""))
        return JSON if structured else "text/plain" if kind.startswith("text") else BYTES
    kind, *parameters = media_type.partition(",")[0].split(";")
    kept = [each for each in parameters if each.strip().lower().replace('"', "") != "charset=utf-8"]
    return ";".join([kind.strip().lower(), *kept])


@lru_cache(maxsize=1024)
def is_binary(media_type: str) -> bool:
    return not re.search(
        r"json|xml$|yaml|^text/|form|^multipart/|graphql|^\*|^application/\*", essence(media_type)
    )
