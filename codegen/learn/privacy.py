"""What may be copied from recorded traffic into the workspace. Every key, path segment, code and label asks here.

A text passes only with evidence that the API's authors wrote it: it is made of words that APIs use, or the spec or
the page's scripts spell it, or it names a field of a record. A text that the traffic also holds as a value fails.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict

from codegen.analysis.wordlists import word_set
from codegen.common.errors import InputError
from codegen.draft.vocabulary import Vocabulary
from codegen.learn.calls import MAX_DEPTH, RecordedCall, Script
from codegen.manifest.sensitive import is_sensitive_name
from codegen.text.verbs import VERBS
from codegen.text.words import folded, has_chinese, singular, split_words
from codegen.yamlio.records import Record

MAX_VALUES = 500_000
"""Distinct names that one run remembers in order to keep them out."""

_KEY = re.compile(
    r"[_$@]{0,2}[A-Za-z]+\d{0,3}(?:(?:[_.-]{1,2}|\[)?[A-Za-z]+\d{0,3}\]?|_\d)*+(?:\[\])?"
).fullmatch
_LONGEST_KEY = 64
_LONGEST_VALUE = 120
_MOST_FIELDS = 400
_NOT_A_NAME = re.compile(r"\d{4}").search
_SHORT_CODE = re.compile(r"-?\d{1,4}|[A-Za-z]{1,2}|[A-Z]{1,4}|[A-Z]{1,2}_?\d{1,2}").fullmatch
_LONGEST_CODE = 32
_LABEL = re.compile(r"[A-Za-z]+(?:[ _/-][A-Za-z]+){0,3}|[\u3400-\u9fff]{1,8}").fullmatch
_CHINESE_STATE = re.compile(
    r"[已待未].{1,3}|.{2,3}中|.{0,2}(?:成功|失败|完成|取消|关闭)|正常|[启停禁]用|草稿"
).fullmatch
_ROUTE_IN_SCRIPT = re.compile(
    r"""["'`}]((?:/?[A-Za-z][\w.-]{0,40})?(?:/[A-Za-z][\w.-]{0,40}){1,8})/?["'`?$]"""
)
_INFLECTED = re.compile(r"(.{3,})(?:ed|ing|able|(?<=.{6})[eo]r)s?").fullmatch
"""A short word with -er is often a surname, as Baker is."""
_PRONOUNCEABLE = re.compile(r"(?i)[aeiouy][a-z]{2}|[a-z][aeiouy][a-z]|[a-z]{2}[aeiouy]").search
_CODE_ENDING = re.compile("(?:code|cd|id|value)$")
_MOST_KEYS_OF_A_CODE = 3
_SHORTEST_PART = 3
_SHORTEST_COMPOUND = 7


class TrafficWords(Record, frozen=True, kw_only=True):
    """words/traffic.yaml, which explains each list."""

    code_fields: list[str] = []
    label_fields: list[str] = []
    identifier_fields: list[str] = []
    personal_fields: list[str] = []
    counting_words: list[str] = []
    schema_fields: list[str] = []
    address_fields: list[str] = []
    route_words: list[str] = []
    api_words: list[str] = []


@lru_cache(maxsize=4096)
def last_word(name: str) -> str:
    return words[-1] if (words := split_words(name[-_LONGEST_KEY:])) else ""


class PrivacyFilter:
    """Give it every call with `note` before asking it anything."""

    def __init__(self, vocabulary: Vocabulary, spec_names: Iterable[str], routes: Iterable[str] = ()) -> None:
        """`spec_names` are the names of the spec's fields and parameters, and `routes` the segments of its paths."""
        lists = asdict(vocabulary.record("traffic", TrafficWords))
        words = {key: word_set(entries) for key, entries in lists.items()}
        self.identifier_fields, self.counting_words = words["identifier_fields"], words["counting_words"]
        self._code_fields = words["code_fields"] | word_set(vocabulary.words("enums")["code_fields"])
        self._label_fields, self._personal_fields = words["label_fields"], words["personal_fields"]
        self._schema_fields, self._address_fields = words["schema_fields"], words["address_fields"]
        self._route_words = words["route_words"]
        self._api_words = words["api_words"] | self._route_words | self._code_fields
        self._spec_names, self._routes = frozenset(spec_names), frozenset(routes)
        self._script_segments: set[str] = set()
        self._field_names: set[str] = set()
        self._values: dict[str, str] = {}
        """From a recorded value in lower case to the last word of the field that held it."""
        self._personal_words: set[str] = set()
        self.is_known = lru_cache(maxsize=65536)(self._is_known)
        self._fields_among = lru_cache(maxsize=4096)(self._find_fields)
        self._codes_among = lru_cache(maxsize=4096)(self._find_codes)
        self.code_field = lru_cache(maxsize=65536)(self._code_field)

    def note(self, seen: RecordedCall | Script) -> None:
        if isinstance(seen, Script):
            for route in _ROUTE_IN_SCRIPT.findall(seen.text):
                self._script_segments.update(route.split("/"))
        else:
            for name, value in seen.url.query:
                self._note_text(name, value)
                if value and not self._is_unlike_key(name):
                    self._field_names.add(name)
            if seen.body and seen.body.is_form and seen.body.data:
                self._field_names.update(seen.body.data)
            self._note("", seen.body and seen.body.data, 0)
            self._note("name", seen.reply.data, 0)  # a bare list of texts is a list of names
        kept = (self._values, self._personal_words, self._field_names, self._script_segments)
        if sum(map(len, kept)) > MAX_VALUES:
            raise InputError(
                f"the traffic holds more than {MAX_VALUES:,} distinct names. Learn from less at a time."
            )

    def _note(self, name: str, value: Any, depth: int) -> None:
        if isinstance(value, str):
            self._note_text(name, value)
        elif depth > MAX_DEPTH:
            return
        elif isinstance(value, list):
            if len(value) > 1 and isinstance(value[0], dict) and isinstance(value[1], dict):
                self._note_keys(value[0], is_row=value[0].keys() == value[1].keys())
            for each in value:
                self._note(name, each, depth + 1)
        elif isinstance(value, dict):
            self._note_keys(value, is_row=False)
            labels = self.code_fields(value, name).values()
            for key, each in value.items():
                if key not in labels and isinstance(each, str | list | dict):
                    self._note(key, each, depth + 1)

    def _note_keys(self, record: Mapping[str, Any], is_row: bool) -> None:
        """Note the keys that are not made of known words and still name fields. `is_row`: the next has them too.

        Names in a map, or as the columns of a pivot table, all have values of one type.
        """
        unknown = [key for key in record if not self.is_known(key)] if len(record) <= _MOST_FIELDS else []
        if not unknown:
            return
        namelike = [
            key for key in unknown if _PRONOUNCEABLE(key) and not any(map(self.is_known, split_words(key)))
        ]
        types = _types_among(record[key] for key in namelike)
        if len(types) > 1 or (is_row and types <= {str}):
            self._field_names.update(unknown)
        elif is_row or len(_types_among(record.values())) > 1:
            self._field_names.update(key for key in unknown if key not in namelike)

    def _note_text(self, name: str, text: str) -> None:
        if not text or len(text) > _LONGEST_VALUE:
            return
        kind, lower = last_word(name), text.lower()
        if kind in self._schema_fields or folded(name[:_LONGEST_KEY]) in self._schema_fields:
            return
        if kind in self._personal_fields:
            self._personal_words.update(word for word in split_words(text) if not _NOT_A_NAME(word))
        if _NOT_A_NAME(text) and "/" not in text:  # which no other rule would let through
            return
        if kind in self.identifier_fields or kind in self._personal_fields:
            if not (self.code_field(name) or self._values.get(lower)):
                self._values[lower] = kind
        elif not (self.code_field(name) or self._is_unlike_key(text) or self.is_known(text)):
            self._values.setdefault(lower, "")

    def field_holding(self, text: str) -> str | None:
        """The last word of a field in which the traffic holds this text; empty if it names nothing; else None."""
        return self._values.get(text.lower())

    def _is_recorded(self, text: str) -> bool:
        return text.lower() in self._values or any(
            word in self._personal_words and not self._is_word(word) for word in split_words(text)
        )

    def _is_known(self, text: str) -> bool:
        """Whether it is made of words that APIs use."""
        words = split_words(text)
        return bool(words) and text.isascii() and all(self._is_word(word) for word in words)

    def _is_word(self, word: str) -> bool:
        stem = word.rstrip("0123456789")
        if len(word) - len(stem) > _SHORTEST_PART or not stem:
            return len(word) == 1
        if self._is_listed(stem) or (stem == "v" and stem != word):
            return True
        cuts = (
            range(_SHORTEST_PART, len(stem) - _SHORTEST_PART + 1) if len(stem) >= _SHORTEST_COMPOUND else ()
        )
        is_compound = any(stem[:cut] in self._api_words and self._is_listed(stem[cut:]) for cut in cuts)
        return is_compound and stem not in self._personal_words

    def _is_listed(self, word: str) -> bool:
        stems = [word, singular(word)]
        if inflected := _INFLECTED(word):
            stems += [inflected[1], f"{inflected[1]}e", re.sub(r"(.)\1$", r"\1", inflected[1])]
        return not self._api_words.isdisjoint(stems) or word in VERBS.by_spelling

    @staticmethod
    def _is_unlike_key(text: str) -> bool:
        return len(text) > _LONGEST_KEY or not _KEY(text)

    def field_names(self, record: Mapping[str, Any]) -> frozenset[str]:
        """The keys that name fields. The others are data, as in a map from user names to scores."""
        if len(record) > _MOST_FIELDS:
            return self._spec_names.intersection(record)
        return self._fields_among(tuple(record), len(_types_among(record.values())) > 1)

    def _find_fields(self, keys: tuple[str, ...], has_mixed_values: bool) -> frozenset[str]:
        declared = self._spec_names.intersection(keys)
        others = [key for key in keys if key not in declared and not self._is_unlike_key(key)]
        sure = declared | {
            key for key in others if not self._is_recorded(key) and self._looks_like_field(key, keys)
        }
        # A list of columns or permissions holds field names as values, so a record keeps its everyday words.
        is_record = has_mixed_values or 2 * len(sure) > len(keys)
        return sure.union(filter(self.is_known, others)) if is_record else declared

    def _looks_like_field(self, key: str, keys: tuple[str, ...]) -> bool:
        if self.is_known(key):
            return True
        is_proper_name = key.istitle() and any(other[:1].islower() for other in keys)
        return key in self._field_names and not is_proper_name

    def is_parameter_name(self, name: str) -> bool:
        if name in self._spec_names:
            return True
        if self._is_unlike_key(name):
            return False
        is_plain = name in self._field_names and "[" not in name and not self._is_recorded(name)
        return is_plain or self.is_known(name)

    def may_be_route(self, segment: str) -> bool:
        """Whether there is evidence that a path segment is fixed text. It may still be a value."""
        if segment in self._routes or (not self._is_unlike_key(segment) and self.is_known(segment)):
            return True
        if not self.is_unrecorded_word(segment):
            return False
        first, *rest = split_words(segment)
        is_method_name = bool(rest) and first in VERBS.by_spelling and segment.isalpha()
        return is_method_name or segment in self._script_segments or segment in self._field_names

    def is_unrecorded_word(self, segment: str) -> bool:
        return not (self._is_unlike_key(segment) or self._is_recorded(segment))

    def is_route_word(self, segment: str) -> bool:
        """`search` in `/users/search`, which is no user."""
        first = next(iter(split_words(segment)), "")
        is_fixed = first in self._route_words or first in VERBS.by_spelling
        return is_fixed and self.may_be_route(segment) and not self._is_recorded(segment)

    def _code_field(self, name: str) -> bool:
        words = split_words(name[-_LONGEST_KEY:])
        if words[-1:] in (("code",), ("cd",)) or words[-2:] in (("status", "id"), ("state", "id")):
            words = words[:-1]
        return bool(words) and words[-1] in self._code_fields and not is_sensitive_name(name)

    def code_fields(self, record: Collection[str], holder: str) -> Mapping[str, str | None]:
        """A record's keys that hold codes, each with the key of its label, as `statusName` is for `status`.

        `holder` is the field that holds the record, as in `status: {code: 2, name: Shipped}`.
        """
        return self._codes_among(tuple(record), holder) if len(record) <= _MOST_FIELDS else {}

    def _find_codes(self, keys: tuple[str, ...], holder: str) -> dict[str, str | None]:
        is_address = not self._address_fields.isdisjoint(
            [last_word(holder), *map(last_word, keys), *map(folded, keys)]
        )
        is_one_code = self.code_field(holder) and len(keys) <= _MOST_KEYS_OF_A_CODE
        labels = {"".join(split_words(key)[:-1]): key for key in keys if last_word(key) in self._label_fields}
        return {
            key: labels.get(_CODE_ENDING.sub("", folded(key)))
            for key in keys
            if (is_one_code and key in ("code", "value"))
            or (self.code_field(key) and not (is_address and "state" in split_words(key)))
        }

    def is_code(self, value: Any) -> bool:
        """Whether a value of a code field is short and impersonal enough to keep, if it recurs."""
        if type(value) is int:
            return bool(_SHORT_CODE(str(value)))
        if type(value) is not str or len(value) > _LONGEST_CODE or value.lower() in self._values:
            return False
        if _SHORT_CODE(value):
            return value.lower() not in self._personal_words or not value.isalpha() or self.is_known(value)
        return not self._is_unlike_key(value) and self.is_known(value)

    def is_label(self, text: Any) -> bool:
        """The same for a code's label."""
        if type(text) is not str or len(text) > _LONGEST_CODE or not _LABEL(text):
            return False
        if has_chinese(text):
            parts = (text[start:end] for start in range(len(text)) for end in range(start + 2, len(text) + 1))
            return bool(_CHINESE_STATE(text)) or self._personal_words.isdisjoint(parts)
        names_someone = any(word.istitle() and not self.is_known(word) for word in text.split()[1:])
        return self.is_known(text) or not (names_someone or self._is_recorded(text))

    def is_everyday_word(self, word: str) -> bool:
        """For a word of a message, where `mark` may be a user."""
        return self.is_known(word) and self._values.get(word) not in self._personal_fields

    def is_everyday_label(self, text: str) -> bool:
        """Whether a label can't be personal, so that it need not recur."""
        return bool(_CHINESE_STATE(text)) or self.is_known(text)


def _types_among(values: Iterable[Any]) -> set[type]:
    types = set(map(type, values)) - {type(None)}
    return types - {int} if float in types else types
