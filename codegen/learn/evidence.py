"""What was seen at one place of many bodies: types, fields, formats and codes. Its size is that of the schema.

A schema inferrer such as genson sees each value without its field's name or its record, and makes every key a
property. Codes, labels and keeping names out all need those, and the types are then one set for each place.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from codegen.common.data import TYPE_OF, Schema, as_list, as_map, fixed_values, types_of, value_key
from codegen.learn.calls import MAX_DEPTH, Upload
from codegen.learn.privacy import PrivacyFilter
from codegen.schema.walk import SchemaSet, walk

ENOUGH = 3
"""A finding that rests on fewer distinct records is proposed, and not stated."""

_MOST_CODES = 24
_MOST_ITEMS = 500
_LONGEST_FORMATTED = 2000
_FORMATS = {
    "date-time": r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)",
    "local date-time": r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?",
    "spaced date-time": r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d",
    "date": r"\d{4}-\d\d-\d\d",
    "uuid": r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
    "email": r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "uri": r"https?://\S+",
    "epoch seconds": r"[1-3]\d{9}(?:\.\d+)?",
    "epoch milliseconds": r"[1-3]\d{12}(?:\.\d+)?",
}
_FORMAT_NAMES = ["", *_FORMATS]
_FORMAT = re.compile("|".join(f"({pattern})" for pattern in _FORMATS.values()), re.ASCII).fullmatch


@dataclass(slots=True)
class DistinctCount:
    """Counts distinct things up to ENOUGH, so that one record fetched ten times counts once."""

    hashes: set[int] = field(default_factory=set)

    def add(self, *hashes: int) -> None:
        if len(self.hashes) < ENOUGH:
            self.hashes.update(hashes)

    def __len__(self) -> int:
        return min(len(self.hashes), ENOUGH)


@dataclass(slots=True)
class Observation:
    types: set[str] = field(default_factory=set)
    fields: "dict[str, Observation]" = field(default_factory=dict)
    always: frozenset[str] | None = None
    """The keys that every object had."""
    members: "Observation | None" = None
    """The values under keys that are data."""
    items: "Observation | None" = None
    formats: set[str] = field(default_factory=set)
    """An empty name stands for a value of no format."""
    values: DistinctCount = field(default_factory=DistinctCount)
    codes: dict[int | str, DistinctCount] = field(default_factory=dict)
    labels: dict[int | str, dict[str | None, DistinctCount]] = field(default_factory=dict)
    """None stands for a label that may not be kept."""

    @property
    def format(self) -> str:
        """The one that every value had."""
        return next(iter(self.formats)) if len(self.formats) == 1 else ""

    @property
    def has_few_codes(self) -> bool:
        return 0 < len(self.codes) <= _MOST_CODES

    def add_code(self, code: int | str, *records: int) -> None:
        if code in self.codes or len(self.codes) <= _MOST_CODES:
            self.codes.setdefault(code, DistinctCount()).add(*records)

    def add_label(self, code: int | str, label: str | None, *records: int) -> None:
        labels = self.labels.setdefault(code, {}) if code in self.codes else {}
        if label in labels or len(labels) < 2:  # a second label already shows that there is no one meaning
            labels.setdefault(label, DistinctCount()).add(*records)

    def add_codes_of(self, other: "Observation") -> None:
        for code, records in other.codes.items():
            self.add_code(code, *records.hashes)
            for label, labelled in other.labels.get(code, {}).items():
                self.add_label(code, label, *labelled.hashes)

    def add_own_of(self, other: "Observation") -> None:
        """All but what is nested in it."""
        self.types |= other.types
        self.formats |= other.formats
        self.values.add(*other.values.hashes)
        self.add_codes_of(other)

    def nested(self) -> "Iterator[tuple[str, Observation]]":
        """Each field within, nearest first."""
        waiting = [self]
        for each in waiting:  # grows as it goes
            yield from each.fields.items()
            waiting += [*each.fields.values(), *filter(None, (each.items, each.members))]


class Observer:
    def __init__(self, privacy: PrivacyFilter) -> None:
        self._privacy = privacy

    def add(self, seen: Observation, value: Any, name: str = "", record: int = 0, depth: int = 0) -> None:
        """`name` is the field that holds the value, and `record` identifies the record that has that field."""
        if isinstance(value, Upload):
            seen.types.add("string")
            seen.formats.add("binary")
            return
        seen.types.add(TYPE_OF[type(value)])
        if isinstance(value, dict):
            if depth < MAX_DEPTH:
                self._add_object(seen, value, name, record, depth + 1)
        elif isinstance(value, list):
            for each in value[:_MOST_ITEMS] if depth < MAX_DEPTH else ():
                seen.items = seen.items or Observation()
                self.add(seen.items, each, name, record, depth + 1)
        elif value and value is not True and "" not in seen.formats:  # 0 and "" stand for no value
            found = _FORMAT(text) if len(text := str(value)) <= _LONGEST_FORMATTED else None
            seen.formats.add(_FORMAT_NAMES[found.lastindex or 0] if found else "")
            seen.values.add(hash(text))
        elif value and type(value) is int:
            seen.values.add(hash(str(value)))

    def _add_object(
        self, seen: Observation, data: dict[str, Any], name: str, holder: int, depth: int
    ) -> None:
        privacy = self._privacy
        names = privacy.field_names(data)
        seen.always = names if seen.always is None else seen.always & names
        record = holder if holder and privacy.code_field(name) else _identity(data)
        for key, value in data.items():
            if key not in names:
                seen.members = seen.members or Observation()
                self.add(seen.members, value, "", record, depth)
                continue
            inner = seen.fields.get(key) or seen.fields.setdefault(key, Observation())
            self.add(inner, value, key, record, depth)
        for key, label_key in privacy.code_fields(data, name).items():
            if key in names and privacy.is_code(code := data[key]):
                seen.fields[key].add_code(code, record)
                if label := data.get(label_key or ""):
                    seen.fields[key].add_label(code, label if privacy.is_label(label) else None, record)


def _identity(record: dict[str, Any]) -> int:
    if type(own := record.get("id")) in (int, str):
        return hash((own,))
    return hash(tuple(value for value in record.values() if type(value) in (int, str, float)))


def mismatches(
    seen: Observation, schema: Schema, schemas: SchemaSet, path: str = ""
) -> Iterator[tuple[str, str]]:
    """Each field that does not fit its schema, and how. The words hold no recorded value but a recurring code."""
    schema = without_null_branch(schema, schemas)
    if is_blank(schema):
        return
    stated = set(types_of(schema)) - {"null"}
    fitting = stated | {"null"} | ({"integer"} if "number" in stated else set())
    if stated and (others := seen.types - fitting):
        yield path, f"should be {' or '.join(sorted(stated))}, but was {' or '.join(sorted(others))}"
        return
    if allowed := set(map(value_key, fixed_values(schema))):
        strange = {code: len(records) for code, records in seen.codes.items() if str(code) not in allowed}
        if strange:
            recurring = sorted(str(code) for code, count in strange.items() if count > 1)
            yield path, f"had a value that is not in its enum{': ' * bool(recurring)}{', '.join(recurring)}"
    properties, prefix = as_map(schema.get("properties")), f"{path}." if path else ""
    if properties and len(seen.fields) > 1 and properties.keys().isdisjoint(seen.fields):
        yield path, "had none of its fields"
        return
    for name in as_list(schema.get("required")) if seen.always is not None else ():
        if name not in (seen.always or ()) and not as_map(properties.get(name)).get("writeOnly"):
            yield f"{prefix}{name}", "is required, but was missing"
    for name, inner in seen.fields.items():
        yield from mismatches(inner, as_map(properties.get(name)), schemas, prefix + name)
    if seen.items:
        yield from mismatches(seen.items, as_map(schema.get("items")), schemas, path)


def property_names(schema: Schema) -> Iterator[str]:
    return (name for _, node in walk(schema) for name in as_map(node.get("properties")))


def without_null_branch(schema: Schema, schemas: SchemaSet) -> Schema:
    """The schema with its reference followed, and with `anyOf: [X, null]` as X."""
    return schemas.resolve(sole_branch(schemas.resolve(schema)))


def sole_branch(schema: Schema) -> Schema:
    branches = [each for each in as_list(schema.get("anyOf")) if each != {"type": "null"}]
    if len(branches) != 1:
        return schema
    return as_map(branches[0]) | {key: value for key, value in schema.items() if key != "anyOf"}


def is_blank(schema: Schema) -> bool:
    """Whether it says nothing of the value. Generators write a bare `type: object` for a value of any type."""
    has_structure = any(
        map(schema.get, ("properties", "items", "oneOf", "anyOf", "enum", "patternProperties"))
    )
    members = as_map(schema.get("additionalProperties"))
    return (
        not has_structure
        and set(types_of(schema)) <= {"object", "null"}
        and (not members or is_blank(members))
    )
