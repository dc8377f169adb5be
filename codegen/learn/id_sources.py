"""Which field of which result supplies a parameter, from values that went from one call into another."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from codegen.learn.calls import CONTAINERS, scalars
from codegen.learn.paths import resource_of, skeleton
from codegen.learn.privacy import PrivacyFilter, last_word
from codegen.spec.model import Operation
from codegen.text.words import singular, split_words

_DEEPEST_FIELD = 3
_MOST_VALUES = 20
_MOST_FIELDS = 200
_DISTINCTIVE = re.compile(r"(?=.*\d).{6}").match
"""Two such values are not equal by chance, as two ids 1 or two names may be."""


class ResultField(NamedTuple):
    operation: str
    keys: tuple[str, ...]


class ObservedSource(NamedTuple):
    operation: str
    """The operation that takes the value."""
    parameter: str
    source: ResultField
    is_sure: bool


class IdSourceEvidence:
    def __init__(self, privacy: PrivacyFilter, sent: Collection[str]) -> None:
        """`sent` holds the values that any call sent. Only those are remembered of a result."""
        self._privacy, self._sent = privacy, sent
        self._taken: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._given: dict[str, set[ResultField]] = defaultdict(set)

    def add_argument(self, operation: str, parameter: str, value: str, may_create: bool = False) -> None:
        """A name that a write sends shows up in later results, so for a write only earlier results count."""
        if may_create and value not in self._given:
            return
        if len(values := self._taken[operation, parameter]) < _MOST_VALUES:
            values.add(value)

    def add_result(self, operation: str, result: Any, own_values: Collection[str]) -> None:
        """A call that was given a value is no source of it."""
        for keys, value in scalars(result, _DEEPEST_FIELD):
            if value in self._sent and value not in own_values and keys and self.is_identifier(keys[-1]):
                given = self._given[value]
                is_new = len(given) < _MOST_FIELDS and (operation, keys) not in given
                if is_new and all(map(self._privacy.is_parameter_name, keys)):
                    given.add(ResultField(operation, keys))

    def is_identifier(self, name: str) -> bool:
        return last_word(name) in self._privacy.identifier_fields and not self._privacy.code_field(name)

    def sources(self, operations: Mapping[str, Operation]) -> Iterator[ObservedSource]:
        for (key, parameter), values in sorted(self._taken.items()):
            counts = Counter(
                each for value in values for each in self._given.get(value, ()) if each.operation != key
            )
            fits = {
                each: _fit(operations[key].path, parameter, operations[each.operation].path, each.keys)
                for each, count in counts.items()
                if 2 * count > len(values)
            }
            if not fits:
                continue
            top = max((fit, counts[each]) for each, fit in fits.items())
            best = [each for each, fit in fits.items() if (fit, counts[each]) == top]
            source = min(best, key=lambda each: (len(each.keys), len(each.operation), each))
            # With ids 1 and 2, both `id` and `number` may hold them.
            is_ambiguous = sum(each.operation == source.operation for each in best) > 1
            if fits[source] or all(map(_DISTINCTIVE, values)):
                is_sure = not is_ambiguous and (fits[source] > 0 or counts[source] > 1)
                yield ObservedSource(key, parameter, source, is_sure)


def _fit(path: str, parameter: str, source_path: str, keys: tuple[str, ...]) -> int:
    """How well the names agree that a field of one path's result supplies another's parameter. 0 is not at all."""
    before, placeholder, _ = path.partition(f"{{{parameter}}}")
    wanted, field = split_words(parameter), split_words(keys[-1])
    holders = [key for key in keys[:-1] if key.lower() not in CONTAINERS]
    owner = _singular(split_words(holders[-1])) if holders else resource_of(skeleton(source_path))
    collection = resource_of(skeleton(before)) if placeholder or len(wanted) == 1 else ()
    things = {wanted[:-1], wanted, collection} - {()}
    is_own_field = field[:-1] in ((), owner) or field[:-1] == owner[-1:]
    is_same_thing = is_own_field and any(thing[-1:] == owner[-1:] for thing in things)
    is_parent = (
        bool(placeholder) and not holders and is_own_field and skeleton(before) == skeleton(source_path)
    )
    is_namesake = len(wanted) > 1 and field == wanted
    if not (is_parent or is_same_thing or is_namesake):
        return 0
    return 1 + 4 * is_parent + 2 * (is_same_thing and not holders) + (field[-1:] == wanted[-1:])


def _singular(words: tuple[str, ...]) -> tuple[str, ...]:
    return (*words[:-1], *map(singular, words[-1:]))
