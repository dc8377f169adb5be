"""Splitting names and prose into words."""

import re
from functools import lru_cache

CJK = re.compile(r"[\u3400-\u9fff]")
_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+|[\u3400-\u9fff]+")


def has_chinese(text: str) -> bool:
    return not text.isascii() and CJK.search(text) is not None


@lru_cache(maxsize=65536)
def split_words(text: str) -> tuple[str, ...]:
    """Lower-case words of any naming style; a run of Chinese characters is one word."""
    return tuple(map(str.lower, _WORD.findall(text)))
