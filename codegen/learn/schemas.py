"""Writing into the overlay what was observed and the spec's schemas lack: types, fields, formats, units and codes.

Evidence is pooled by the place that it is written to. All that was seen of a named schema counts together, and
records that the spec does not describe become named schemas too, so that each question is asked once.
"""

from collections import deque
from typing import Any, NamedTuple

from codegen.common.data import Schema, as_list, as_map, fixed_values, types_of, value_key
from codegen.common.printing import counted, listed
from codegen.draft.meanings.enums import CodeDetector
from codegen.draft.meanings.units import UnitReader
from codegen.draft.schemas import SchemaDrafter
from codegen.draft.vocabulary import Vocabulary
from codegen.learn.calls import CONTAINERS
from codegen.learn.evidence import ENOUGH, Observation, is_blank, sole_branch
from codegen.learn.layout import SpecLayout
from codegen.learn.overlay import Address
from codegen.learn.paths import numbered
from codegen.learn.privacy import PrivacyFilter, last_word
from codegen.learn.report import Contradiction, LearningReport
from codegen.lint.gaps import CODES
from codegen.manifest.model import Language
from codegen.manifest.paging import may_page
from codegen.schema.walk import meanings, ref_name, unit
from codegen.spec.model import Spec
from codegen.text.words import singular, split_words

_MOST_NAMED = 10
_FEWEST_SHARED_FIELDS = 4
_LARGE_RECORD, _HUGE_RECORD = 8, 30
_SAME_RECORD, _SAME_RECORD_BY_NAME = 0.9, 0.6
"""The share of their fields that two records have in common, with and without the same name."""
_STANDARD_FORMATS = ("date-time", "date", "uuid", "email", "uri", "binary")
_LAYOUT_EXAMPLES = {
    "date-time": "2001-02-03T04:05:06Z",
    "local date-time": "2001-02-03T04:05:06",
    "spaced date-time": "2001-02-03 04:05:06",
    "date": "2001-02-03",
}
_MOMENTS = frozenset("created updated modified deleted expired started finished ended epoch".split())


class SchemaPlace(NamedTuple):
    """One place of a request or a result, with what was seen there and what the spec says of it."""

    address: Address
    seen: Observation
    declared: Schema | None
    """None where the spec does not know the place."""
    name: str = ""
    """The field's name."""
    record_name: tuple[str, ...] = ()
    """What to call a record that is found here."""
    is_request: bool = False
    is_open: bool = False
    """The spec accepts any value here, and must go on doing so."""
    of_operation: Address | None = None
    """The same place in the operation's own schema, while the way leads only through wrappers and pages."""

    def inner(self, seen: Observation, declared: Any, *keys: str) -> "SchemaPlace":
        name = keys[-1] if keys[0] == "properties" else self.name
        keeps_name = keys[0] != "properties" or name.lower() in CONTAINERS
        return SchemaPlace(
            self.address.child(*keys),
            seen,
            None if declared is None else as_map(declared),
            name,
            self.record_name if keeps_name else split_words(name),
            self.is_request,
            self.is_open,
            self.of_operation.child(*keys) if self.of_operation and keeps_name else None,
        )


class SchemaLearner:
    def __init__(
        self,
        spec: Spec,
        language: Language,
        vocabulary: Vocabulary,
        privacy: PrivacyFilter,
        layout: SpecLayout,
    ) -> None:
        self._spec, self._privacy, self._layout, self._overlay = spec, privacy, layout, layout.overlay
        self._drafter = SchemaDrafter(spec, "", language, vocabulary)
        self._units = UnitReader(vocabulary.words("units"))
        self._unit_names = vocabulary.words("units")["names"].get(language, {})
        self._codes = CodeDetector(vocabulary.words("enums"))
        self._new_integers: set[Address] = set()
        self._pooled: dict[Address, SchemaPlace] = {}
        self._record_fields = {
            name: set(as_map(as_map(schema).get("properties")))
            for name, schema in layout.overlay.get(layout.schemas).items()
        }
        self._maps: set[str] = set()
        """The fields in which some keys were taken for data."""
        self._contradictions: set[Contradiction] = set()

    def learn(self, places: list[SchemaPlace], report: LearningReport) -> None:
        """Level by level, so that a record is named after the operation that returns it, if one does."""
        waiting = deque(places)
        while waiting:
            waiting += self._visit(waiting.popleft())
        for place in self._pooled.values():
            if place.address in self._new_integers and not self._is_surely_whole(place):
                self._add_types(place.address, {"number"})
            if not (place.seen.types & {"object", "array"} or place.is_open):
                drafted = self._drafter.parameter(place.name, place.declared) if place.declared else {}
                self._add_format(place, drafted)
                self._add_codes(place, drafted)
        report.contradictions += sorted(self._contradictions)
        if maps := sorted(self._maps):
            report.notes.append(
                f"keys that may be data were left out of: {listed(maps[:_MOST_NAMED], len(maps))}. If they name "
                "fields, add their words to api_words in words/traffic.yaml."
            )

    def _visit(self, place: SchemaPlace) -> list[SchemaPlace]:
        """Write the place's type or reference, and return the places within it."""
        seen, declared = place.seen, sole_branch(place.declared or {})
        resolved = sole_branch(self._spec.resolve(declared))
        if is_blank(resolved):
            return self._visit_undescribed(place, resolved)
        stated = set(types_of(resolved))
        if "oneOf" in resolved or "anyOf" in resolved or (stated and not seen.types & (stated | {"integer"})):
            return []
        home = self._layout.declared.get(declared.get("$ref", ""))
        if home and "properties" in resolved and declared.keys().isdisjoint(("properties", "items")):
            place = place._replace(address=home)
        self._pool(place._replace(declared=resolved))
        properties, members = as_map(resolved.get("properties")), resolved.get("additionalProperties")
        is_map = isinstance(members, dict) and not is_blank(members)
        inner = [
            place.inner(each, properties.get(name), "properties", name)._replace(
                is_open=place.is_request and name not in properties and members in (True, {})
            )
            for name, each in seen.fields.items()
            if name in properties or not (is_map or (place.is_request and members is False))
        ]
        if seen.items and "array" in stated:
            inner.append(place.inner(seen.items, resolved.get("items", {}), "items"))
        return inner

    def _visit_undescribed(self, place: SchemaPlace, resolved: Schema) -> list[SchemaPlace]:
        seen, overlay = place.seen, self._overlay
        if place.of_operation and seen.types & {"object", "array"}:
            place = place._replace(address=place.of_operation)
        place = place._replace(is_open=place.is_open or (place.is_request and place.declared is not None))
        if place.is_open:
            return self._visit_open(place)
        is_beside_reference = "$ref" in sole_branch(place.declared or {})
        if is_beside_reference:
            if "object" not in seen.types:
                return []
        elif name := self._record_for(place):
            place = place._replace(address=self._layout.schemas.child(name), of_operation=None)
            self._add_types(place.address, seen.types & {"object", "null"})
        elif "$ref" in overlay.get(place.address):
            return []  # a person's reference to a schema of the spec
        else:
            self._add_types(place.address, seen.types)
        self._pool(place._replace(declared=resolved))
        inner = [place.inner(each, None, "properties", name) for name, each in seen.fields.items()]
        if seen.members:
            self._maps.add(place.name or "_".join(place.record_name) or "a body")
        if seen.members and not place.is_request:
            inner.append(place.inner(seen.members, None, "additionalProperties")._replace(name=""))
        elif seen.members:
            overlay.add(place.address, additionalProperties=True)
        if "array" in seen.types and not is_beside_reference:
            overlay.add(place.address, items={})
            inner += [place.inner(seen.items, None, "items")] if seen.items else []
        return inner

    def _visit_open(self, place: SchemaPlace) -> list[SchemaPlace]:
        """The fields are named, but their types are only described: a type would refuse what is accepted today."""
        seen = place.seen
        if place.declared is None and (types := " or ".join(sorted(seen.types - {"null"}))):
            self._overlay.propose(
                place.address, "description", f"Usually of type {types}.", "recorded calls sent that type"
            )
        if seen.fields:
            self._overlay.add(place.address, additionalProperties=True)
        return [place.inner(each, None, "properties", name) for name, each in seen.fields.items()]

    def _is_surely_whole(self, place: SchemaPlace) -> bool:
        """After a price of 10 may come 10.5. A request's type must not refuse that, however many were whole."""
        if last_word(place.name).removesuffix("s") in self._privacy.identifier_fields:
            return True
        if self._privacy.code_field(place.name) or may_page(place.name):
            return True
        if place.is_request or self._units.quantity(place.name, {}) == "amount":
            return False
        is_count = not self._privacy.counting_words.isdisjoint(split_words(place.name))
        return is_count or len(place.seen.values) >= ENOUGH

    def _add_types(self, address: Address, types: set[str]) -> None:
        """A value that was only ever null has no known type."""
        schema = self._overlay.edit(address)
        known = self._layout.types(schema)
        wanted = known | types | (self._pooled[address].seen.types if address in self._pooled else set())
        if wanted - {"null"} and wanted - known - ({"integer"} if "number" in known else set()):
            self._layout.set_types(schema, wanted)
            if "integer" in wanted - known:
                self._new_integers.add(address)

    def _pool(self, place: SchemaPlace) -> None:
        if place.address not in self._pooled:
            self._pooled[place.address] = place._replace(seen=Observation())
        elif place.is_request:
            self._pooled[place.address] = self._pooled[place.address]._replace(is_request=True)
        self._pooled[place.address].seen.add_own_of(place.seen)

    def _record_for(self, place: SchemaPlace) -> str | None:
        """The learned schema that a result's record belongs to. Wrappers, pages and small objects stay in place."""
        written, fields = self._overlay.get(place.address), set(place.seen.fields)
        if "$ref" in written:
            name = ref_name(str(written["$ref"]))
            if name not in self._record_fields or "object" not in place.seen.types:
                return None
        else:
            is_container = "id" not in fields and any(name.lower() in CONTAINERS for name in fields)
            is_record = place.seen.types <= {"object", "null"} and len(fields) >= _FEWEST_SHARED_FIELDS
            if written or place.is_request or not is_record or (is_container and place.of_operation):
                return None
            name = self._record_name(place.record_name, fields)
            self._overlay.edit(place.address)["$ref"] = self._layout.reference(name)
        self._record_fields.setdefault(name, set()).update(fields)
        return name

    def _record_name(self, words: tuple[str, ...], fields: set[str]) -> str:
        wanted = "".join(map(str.capitalize, (*words[:-1], singular(words[-1])))) if words else "Record"
        shares = {
            name: len(fields & known) / len(fields | known) for name, known in self._record_fields.items()
        }
        for name in sorted(shares, key=lambda each: -shares[each]):
            is_expected = name.rstrip("0123456789") == wanted or len(fields) >= _HUGE_RECORD
            is_alike = shares[name] >= _SAME_RECORD and len(fields) >= _LARGE_RECORD
            if is_alike or (is_expected and shares[name] >= _SAME_RECORD_BY_NAME):
                return name
        taken = self._layout.taken_names | set(map(str.lower, shares))
        return next(name for name in numbered(wanted) if name.lower() not in taken)

    def _add_format(self, place: SchemaPlace, drafted: Schema) -> None:
        """A request gets a made-up example in place of a format, which would refuse other values."""
        seen, address, found = place.seen, place.address, place.seen.format
        if found.startswith("epoch"):
            self._add_epoch_unit(place, drafted)
        elif not found or "format" in drafted or "enum" in drafted:
            return
        elif found == "binary" or (found in _STANDARD_FORMATS and not place.is_request):
            if len(seen.values) > 1 or found in ("date-time", "binary"):
                self._overlay.add(address, format=found)
        elif found in _LAYOUT_EXAMPLES and "examples" not in drafted:
            self._overlay.add(address, examples=[_LAYOUT_EXAMPLES[found]])

    def _add_epoch_unit(self, place: SchemaPlace, drafted: Schema) -> None:
        is_moment = self._units.quantity(place.name, {}) == "moment" or not _MOMENTS.isdisjoint(
            split_words(place.name)
        )
        if not is_moment:
            return
        found, count = self._unit_names.get(place.seen.format, place.seen.format), len(place.seen.values)
        if stated := unit(drafted) or unit(self._overlay.get(place.address)):
            says_milliseconds = any(word in stated.lower() for word in ("milli", "ms", "毫秒"))
            if says_milliseconds != place.seen.format.endswith("milliseconds"):
                self._contradictions.add(
                    Contradiction(
                        place.name, f"should be in {stated}, but its values were {place.seen.format}"
                    )
                )
        elif count >= ENOUGH:
            self._overlay.add(place.address, **{"x-unit": found})
            self._overlay.withdraw(place.address, "x-unit")
        else:
            self._overlay.propose(
                place.address, "x-unit", found, f"{counted(count, 'recorded value')} of that size"
            )

    def _add_codes(self, place: SchemaPlace, drafted: Schema) -> None:
        """Meanings and examples, never an enum: the values that were seen are not all the values."""
        seen, overlay, address = place.seen, self._overlay, place.address
        if not seen.has_few_codes:
            return
        allowed = set(map(value_key, fixed_values(drafted)))
        explained = meanings(drafted) | meanings(overlay.get(address))
        codes = [code for code in sorted(seen.codes, key=_in_order) if not allowed or str(code) in allowed]
        recurring = [code for code in codes if len(seen.codes[code]) > 1]
        opaque = set(self._codes.opaque(place.name, [*map(str, codes), *map(str, codes[:1])]))
        proposed: dict[str, str | None] = {}
        for code in (each for each in codes if str(each) not in explained):
            label, records = _label_of(seen, code)
            if label and records >= ENOUGH:
                overlay.edit(address.child(CODES))[str(code)] = label
                self._overlay.withdraw(address, CODES, str(code))
            elif label and (records > 1 or self._privacy.is_everyday_label(label)):
                proposed[str(code)] = label
            elif code in recurring and str(code) in opaque:
                proposed[str(code)] = None
        if proposed:
            reason = "these codes were in recorded calls, with any label that stood beside them"
            value = as_map(self._overlay.propose(address, CODES, {}, reason)["value"])
            value.update({code: label for code, label in proposed.items() if not value.get(code)})
        words = [code for code in recurring if isinstance(code, str) and code not in opaque]
        if words and not allowed and "examples" not in drafted:
            examples = as_list(overlay.edit(address).setdefault("examples", []))
            examples += [word for word in words if word not in examples]


def _label_of(seen: Observation, code: int | str) -> tuple[str | None, int]:
    """The label that always stood beside a code, and in how many records."""
    labels = seen.labels.get(code, {})
    label = next(iter(labels)) if len(labels) == 1 else None
    return (label, len(labels[label])) if label and label.lower() != str(code).lower() else (None, 0)


def _in_order(code: int | str) -> tuple[int, str]:
    return (code, "") if isinstance(code, int) else (len(code) if code.isdecimal() else 9, code)
