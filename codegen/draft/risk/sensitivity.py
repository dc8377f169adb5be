"""How sensitive a tool's data is, and which of its fields to mask."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate

from codegen.analysis.lexicon import joined, joined_set
from codegen.common.data import Schema
from codegen.manifest.model import SENSITIVITIES, Sensitivity
from codegen.manifest.sensitive import is_sensitive_name, secrecy
from codegen.schema.walk import NESTING, children
from codegen.spec.model import Operation, Spec
from codegen.text.words import Words, plural, singular, split_words
from codegen.yamlio.records import Record

_LEADS_ON = NESTING | {"$ref"}
_TELLING = _LEADS_ON | {"format"}
_UNNAMED_NESTING = NESTING - {"properties"}


class SensitivityWords(Record, frozen=True, kw_only=True):
    public_subjects: list[str] = []
    confidential_subjects: list[str] = []
    restricted_subjects: list[str] = []
    confidential_fields: list[str] = []
    restricted_fields: list[str] = []
    masked_fields: list[str] = []


class _Terms:
    """Graded terms of up to three words. Chinese has no spaces, so its terms are found anywhere."""

    def __init__(self, words: SensitivityWords, kind: str) -> None:
        graded = [
            (rank, term)
            for rank, grade in enumerate(SENSITIVITIES)
            for term in getattr(words, f"{grade}_{kind}", ())
        ]
        self._ranks = {joined(term): rank for rank, term in graded}
        openings = [*self._ranks, *(word for _, term in graded for word in split_words(term)[:1])]
        self._openings = {*openings, *map(plural, openings)}
        self._chinese = [term for term in self._ranks if not term.isascii()]

    def rank(self, words: Words, *, at_end: bool = False) -> int:
        """That of the highest grade among the terms in these words, or -1."""
        text = "".join(words)
        if text.isascii() and self._openings.isdisjoint(words):
            return -1
        found = [term for term in self._chinese if term in text]
        for place, word in enumerate(words):
            if word in self._openings:
                terms = accumulate(map(singular, words[place : None if at_end else place + 3]))
                found += [*terms][-1 if at_end else 0 :]
        return max([self._ranks.get(term, -1) for term in found], default=-1)


class SensitivityGrader:
    """Grades by the subject and the result's own fields.

    Fields further down don't count: in many APIs every record reaches every other, and a grade that all tools
    share would shut readers out of all of them.
    """

    def __init__(self, words: SensitivityWords) -> None:
        self._subject_rank, fields = cache(_Terms(words, "subjects").rank), _Terms(words, "fields")
        self._field_rank = cache(lambda name: fields.rank(split_words(name), at_end=True))

    def grade(self, subjects: Iterable[Words], fields: Iterable[str]) -> Sensitivity:
        rank = max([*map(self._subject_rank, subjects), *map(self._field_rank, fields)])
        return SENSITIVITIES[rank] if rank >= 0 else "internal"


class SensitiveFields:
    """Finds the fields to mask, at any depth."""

    def __init__(self, spec: Spec, masked: Iterable[str]) -> None:
        self._spec = spec
        own = joined_set(masked)
        self._is_named = (
            cache(lambda name: is_sensitive_name(name) or joined(name) in own) if own else secrecy
        )
        self._reached: dict[str, set[str]] = {}
        """The sensitive names that each shared schema leads to."""

    def of(self, operation: Operation) -> list[str]:
        roots = [{"properties": {each.name: each.schema for each in operation.parameters}}]
        roots += [part.schema for part in (operation.body, operation.response) if part and part.schema]
        names, references = self._scan(roots)
        if new := references.difference(self._reached):
            self._follow(new)
        return sorted(names.union(*map(self._reached.__getitem__, references)))

    def _scan(self, roots: list[Schema]) -> tuple[set[str], set[str]]:
        """The sensitive names in these schemas, and the shared schemas that they refer to."""
        names: set[str] = set()
        references: set[str] = set()
        is_named = self._is_named
        for node in roots:  # grows as it goes
            if "$ref" in node:
                references.add(node["$ref"])
                continue
            for name, child in node.get("properties", {}).items():
                if isinstance(child, dict) and (is_named(name) or not _TELLING.isdisjoint(child)):
                    if child.get("format") == "password" or (
                        is_named(name) and holds_text(child, self._spec.resolve)
                    ):
                        names.add(name)
                    if not _LEADS_ON.isdisjoint(child):
                        roots.append(child)
            if not _UNNAMED_NESTING.isdisjoint(node):
                roots += [child for keys, child in children(node) if keys[0] != "properties"]
        return names, references

    def _follow(self, new: set[str]) -> None:
        """Scans these schemas and all that they lead to. A name then crosses each reference once, rings or not."""
        reached, referrers = self._reached, defaultdict[str, list[str]](list)
        while new:
            name = new.pop()
            reached[name], references = self._scan([self._spec.schemas[name]])
            new |= references.difference(reached)
            for reference in references:
                referrers[reference].append(name)
        waiting = [(name, set(reached[name])) for name in referrers if reached[name]]
        for name, found in waiting:  # grows as it goes
            for referrer in referrers[name]:
                if fresh := found - reached[referrer]:
                    reached[referrer] |= fresh
                    waiting.append((referrer, fresh))


def holds_text(schema: Schema, resolve: Callable[[Schema], Schema]) -> bool:
    """Whether the value, or each of a list of them, is free. A flag, a choice or a record is not."""
    schema = resolve(schema)
    for inner in (schema.get("items"), *schema.get("anyOf", ())[:1]):
        schema = resolve(inner) if isinstance(inner, dict) else schema
    return not ("boolean" in schema.get("type", "") or "enum" in schema or "properties" in schema)
