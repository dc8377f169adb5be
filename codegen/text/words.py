"""Words: splitting them out of names and prose, comparing them, and their plurals."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache

from codegen.common.patterns import pattern

_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?:\d+|(?![a-z]))|[A-Z]?[a-z]+\d*|\d+")
_CHINESE = r"[\u3400-\u9fff]+"
"""Slow to compile, so only text outside ASCII meets it."""
_PLAIN = re.compile(r"[A-Z]?[a-z _-]*")

_INVARIABLE = frozenset(
    """
    alias analytics arrears atlas aws bias bios canvas chaos cms cors cos credentials devops dns ecs gas goods gps https
    ios k8s kms kubernetes lens lfs lms logistics macos news nfs os pos postgres preferences qos redis rss saas
    sales series settings sms sos species statistics stats sys timeseries tls trans vps windows
    """.split()
)
_IRREGULAR_PLURALS = {
    "analysis": "analyses",
    "child": "children",
    "criterion": "criteria",
    "diagnosis": "diagnoses",
    "index": "indices",
    "person": "people",
    "quiz": "quizzes",
    "shelf": "shelves",
    **{word: f"{word}es" for word in "alias bonus bus campus status".split()},
    **{word: f"{word}s" for word in "api cache cookie cpu emoji gpu kpi menu movie sku uri wiki".split()},
}
_IRREGULAR = {many: one for one, many in _IRREGULAR_PLURALS.items()} | {"quizes": "quiz"}

Words = tuple[str, ...]


def has_chinese(text: str) -> bool:
    return not text.isascii() and pattern(_CHINESE).search(text) is not None


@lru_cache(maxsize=65536)
def split_words(text: str) -> tuple[str, ...]:
    """Lower-case words of any naming style; a run of Chinese characters is one word."""
    if _PLAIN.fullmatch(text):  # the same words, several times faster
        return tuple(text.lower().replace("_", " ").replace("-", " ").split())
    word = _WORD if text.isascii() else pattern(f"{_WORD.pattern}|{_CHINESE}")
    return tuple(" ".join(word.findall(text)).lower().split())


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """One spelling for `card_no`, `cardNo` and `Card-No`."""
    return "".join(filter(str.isalnum, name)).casefold()


def character_pairs(characters: str) -> list[str]:
    """What stands in for the words of Chinese text, and needs no dictionary to find."""
    return [characters[start : start + 2] for start in range(max(len(characters) - 1, 1))]


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    from unicodedata import combining, normalize

    return "".join(each for each in normalize("NFKD", text) if not combining(each))


def with_s(word: str) -> str:
    """A noun's plural, or a verb's third person."""
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + "s"


def singular(word: str) -> str:
    """Of a lower-case noun. Any other word comes back as it is."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if (
        len(word) < 3
        or word[-1] != "s"
        or word.endswith(("ss", "us", "is"))
        or word in _INVARIABLE
        or word[-2].isdigit()
    ):
        return word
    if word.endswith(("dores", "iones")):  # Spanish and Portuguese
        return word[:-2]
    if word.endswith("coes"):
        return word[:-3] + "ao"
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def plural(word: str) -> str:
    return word if word in _INVARIABLE else _IRREGULAR_PLURALS.get(word) or with_s(word)


def is_plural(word: str) -> bool:
    return singular(word) != word


def matches_glob(name: str, glob: str) -> bool:
    """In any letter case. A name with brackets in it matches itself."""
    return name == glob or fnmatchcase(name.casefold(), glob.casefold())


def one_line(text: str) -> str:
    """With no line break of any kind, so that it can't start a section of its own."""
    return " ".join(text.split())
