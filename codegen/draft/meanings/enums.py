"""What the values of an enum mean, from wherever the spec says it, and which ones need saying."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from codegen.common.data import JsonObject, Schema, as_list, as_map, fixed_values, value_key
from codegen.common.patterns import pattern
from codegen.draft.text import clean
from codegen.text.words import folded, split_words

_CONSTANT_KEYS = frozenset(
    {"const", "enum", "type", "title", "description", "examples", "deprecated", "default"}
)
_MOST_CODES = 40  # a longer list with no meanings is a public standard: countries, currencies, time zones
_CODE = r"-?\d+|[A-Za-z]{1,2}|[B-DF-HJ-NP-TV-XZ]{3,4}|[A-Z]{1,3}[_-]?\d+|[A-Z]{1,2}_[A-Z]{1,2}"
_NUMBERED_NAME = r"(?i)(?:value|number|num|enum|item)?_*\d+_*"
_CODE_AND_MEANING = r"(?s)(\S+?) *(?:=|(?:[:：]| - )(?! *\d)) *(.+)"  # not `1:30 pm` or `2 - 3 days`


def fold_constants(schema: Schema, resolve: Callable[[Schema], Schema]) -> tuple[Schema, dict[str, str]]:
    """A choice between titled constants as an enum, with the titles as meanings."""
    keyword = "oneOf" if "oneOf" in schema else "anyOf"
    values: list[Any] = []
    meanings: dict[str, str] = {}
    is_closed = "enum" not in schema
    for branch in schema[keyword]:
        branch = resolve(branch) if isinstance(branch, dict) else {}
        own = [None] if branch.get("type") == "null" else fixed_values(branch)
        is_closed = is_closed and len(own) == 1 and branch.keys() <= _CONSTANT_KEYS
        if len(own) == 1:
            values += own
            texts = dict.fromkeys(clean(branch.get(key, "")) for key in ("title", "description"))
            if meaning := ": ".join(text for text in texts if text and text != own[0]):
                meanings[value_key(own[0])] = meaning
    if is_closed and values:
        schema = {key: value for key, value in schema.items() if key != keyword} | {"enum": values}
        if all(isinstance(value, str) for value in values):
            schema = {"type": "string"} | schema
    return schema, meanings


def extension_meanings(schema: Schema, codes: list[str]) -> dict[str, str]:
    """From the vendors' `x-…enum…` keys. A description wins over a variable's name."""
    names: dict[str, str] = {}
    texts: dict[str, str] = {}
    extensions = {key: given for key, given in schema.items() if key[:2] == "x-" and "enum" in key.lower()}
    for key, given in extensions.items():
        is_text = any(word in key.lower() for word in ("desc", "comment", "label", "title", "doc"))
        for code, name, text in _entries(given, codes, extensions.values(), is_text):
            if name:
                names[code] = name
            if text:
                texts[code] = text
    if not (names or texts):
        return {}
    meanings = {}
    for code in codes or names | texts:
        name = names.get(code, "")
        spelt_out = " ".join(split_words(name)) if name.isascii() else name
        says_more = split_words(code) != split_words(name) and not pattern(_NUMBERED_NAME).fullmatch(name)
        if text := clean(texts.get(code) or texts.get(name) or (spelt_out if says_more else "")):
            meanings[code] = " ".join(text.split()).removesuffix(".")
    return meanings


def _entries(
    given: Any, codes: list[str], beside: Iterable[Any], is_text: bool
) -> Iterator[tuple[str, str, str]]:
    """Code, name and description, from a list in the enum's order, a map, or a list of objects."""
    if isinstance(given, dict) and (
        "values" in given or "modelAsString" in given or given.keys() == {"name"}
    ):
        given = given.get("values")  # x-ms-enum
    entries: list[tuple[str, Any]] = []
    if isinstance(given, dict):
        entries = [(value_key(code), entry) for code, entry in given.items()]
    elif isinstance(given, list) and (keyed := [entry for entry in given if "value" in as_map(entry)]):
        entries = [(value_key(entry["value"]), entry) for entry in keyed]
    elif isinstance(given, list):
        entries = _paired(given, codes, beside)
    for code, entry in entries:
        if isinstance(entry, dict):
            name = entry.get("name")
            text = entry.get("description") or entry.get("title") or entry.get("label")
        else:
            name, text = (None, entry) if is_text else (entry, None)
        yield code, name if isinstance(name, str) else "", text if isinstance(text, str) else ""


def _paired(given: list[Any], codes: list[str], beside: Iterable[Any]) -> list[tuple[str, Any]]:
    """A list may lack any of the values. Then only its own words, or those of a list `beside` it, say which."""
    for order in (codes, [code for code in codes if code != "null"]):
        if len(order) == len(given):
            return list(zip(order, given, strict=True))
    by_name = {folded(code): code for code in codes}
    for names in beside if len(by_name) == len(codes) else ():
        named = [folded(str(name)) for name in as_list(names)]
        if len(named) == len(given) and by_name.keys() >= set(named):
            return [(by_name[name], entry) for name, entry in zip(named, given, strict=True)]
    spelt = (pattern(_CODE_AND_MEANING).fullmatch(str(entry)) for entry in given)
    return [(each[1], each[2]) for each in spelt if each and each[1] in codes]


class CodeDetector:
    """Tells codes, which need a meaning, from values that explain themselves."""

    def __init__(self, words: JsonObject) -> None:
        self._plain_values = frozenset(words["plain_values"])
        self._plain_fields = frozenset(
            word + ending for word in words["plain_fields"] for ending in ("", "s")
        )
        self._code_fields = frozenset(words["code_fields"])

    def opaque(self, field: str, codes: list[str]) -> list[str]:
        if not 1 < len(codes) <= _MOST_CODES or self._is_plain(field):
            return []
        if {code.lower() for code in codes} - {"", "null"} == {"y", "n"}:
            return []
        opaque = [
            code
            for code in codes
            if pattern(_CODE).fullmatch(code) and code.lower() not in self._plain_values
        ]
        if 2 * len(opaque) >= len(codes):
            return opaque
        return [
            code for code in opaque if len(code) == 1 and code.isupper()
        ]  # among words, a short one is a word too

    def is_bare_code(self, field: str, schema: Schema) -> bool:
        """A whole number called `status` or the like, with no word on which numbers there are."""
        words = split_words(field)
        if not words or words[-1] not in self._code_fields or self._is_plain(field):
            return False
        text = schema.get("description", "")
        is_http = any(isinstance(each, int) and 100 <= each < 600 for each in schema.get("examples", ()))
        return not (is_http or any(map(str.isdecimal, text)) or self._is_plain(text))

    def _is_plain(self, text: str) -> bool:
        return not self._plain_fields.isdisjoint(split_words(text))
