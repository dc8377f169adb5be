"""How sensitive a tool's data is, by its subject and its result's own fields.

Fields further down don't count: in many APIs every record reaches every other, and a grade that all tools
share would shut readers out of all of them.
"""

import re
from collections.abc import Iterable

from codegen.common.records import Record
from codegen.common.words import split_words
from codegen.draft.risk.lexicon import nouns
from codegen.manifest.model import SENSITIVITIES, Sensitivity


class SensitivityWords(Record, frozen=True, kw_only=True):
    public_subjects: list[str] = []
    confidential_subjects: list[str] = []
    restricted_subjects: list[str] = []
    confidential_fields: list[str] = []
    restricted_fields: list[str] = []
    masked_fields: list[str] = []


class _Terms:
    """Graded terms of up to three words. Chinese has no spaces, so its terms are found anywhere."""

    def __init__(self, lists: dict[Sensitivity, list[str]]) -> None:
        self.grades = {term: grade for grade, terms in lists.items() for term in nouns(terms)}
        entries = [entry for terms in lists.values() for entry in terms]
        self._hints = self.grades.keys() | nouns(
            word for entry in entries for word in split_words(entry)[-1:]
        )
        self._chinese = [term for term in self.grades if not term.isascii() and not term.endswith("s")]

    def within(self, text: str, *, at_end: bool = False) -> list[Sensitivity]:
        found = [] if text.isascii() else [term for term in self._chinese if term in text]
        words = split_words(text)
        if not self._hints.isdisjoint(words):
            ends = [len(words)] if at_end else range(1, len(words) + 1)
            found += ["".join(words[max(0, end - size) : end]) for end in ends for size in (1, 2, 3)]
        return [self.grades[term] for term in found if term in self.grades]


_PARAMETER = re.compile(r"\{[^{}]*\}")


class SensitivityGrader:
    def __init__(self, words: SensitivityWords) -> None:
        self._subjects = _Terms(
            {
                "public": words.public_subjects,
                "confidential": words.confidential_subjects,
                "restricted": words.restricted_subjects,
            }
        )
        self._fields = _Terms(
            {"confidential": words.confidential_fields, "restricted": words.restricted_fields}
        )
        self._seen: set[str] = set()
        self._graded: dict[str, list[Sensitivity]] = {}

    def grade(self, path: str, names: Iterable[str], fields: Iterable[str]) -> Sensitivity:
        grades = [
            grade for text in (*_PARAMETER.split(path), *names) for grade in self._subjects.within(text)
        ]
        fields = set(fields)
        for name in fields - self._seen:
            if found := self._fields.within(name, at_end=True):
                self._graded[name] = found
        self._seen |= fields
        grades += [grade for name in self._graded.keys() & fields for grade in self._graded[name]]
        return max(grades, key=SENSITIVITIES.index, default="internal")
