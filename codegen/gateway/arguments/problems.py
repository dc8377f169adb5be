"""A validator's errors as sentences that let a model get the next call right."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Any

import msgspec
from jsonschema_rs import ValidationError

from codegen.common.data import TYPE_OF, JsonObject, Keys, as_list, types_of, value_key, well_formed
from codegen.common.errors import did_you_mean
from codegen.common.printing import counted, listed
from codegen.gateway import exact_json
from codegen.gateway.arguments.schema import FORMATS
from codegen.gateway.masking.data import Masker
from codegen.schema.shapes import Shape, field_path
from codegen.schema.walk import meanings, unit
from codegen.text.todo import without_questions
from codegen.text.words import folded, has_chinese, split_words

_ERRORS_READ = 100

_BOUNDS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "exclusiveMinimum": "greater than {}",
    "exclusiveMaximum": "less than {}",
    "multipleOf": "a multiple of {}",
    "minLength": "at least {} characters long",
    "maxLength": "at most {} characters long",
    "minItems": "an array of at least {} items",
    "maxItems": "an array of at most {} items",
    "minProperties": "an object with at least {} fields",
    "maxProperties": "an object with at most {} fields",
}
_PLAIN_PATTERN = re.compile(r"\^(?:\\d|\[0-9\])\{(\d+)\}\$")
CHOICES_SHOWN = 20
VALUE_LENGTH = 80
_TYPES = {"integer": "an integer", "array": "an array", "object": "an object", "boolean": "true or false"}
_LABEL = re.compile(r"[\u3400-\u9fff][\u3400-\u9fffA-Za-z]{1,9}(?=$|[，。；：（(,.;:\s])")


@dataclass(frozen=True, slots=True)
class ArgumentProblem:
    field: str
    hint: str
    missing: bool = False
    label: str | None = None
    """What to call the field in front of a customer; None if the fault is not theirs to mend."""


class ProblemExplainer:
    def __init__(self, shape: Shape, masker: Masker) -> None:
        self._shape, self._masker = shape, masker

    def explain(self, errors: Iterable[ValidationError], arguments: JsonObject) -> list[ArgumentProblem]:
        expected: dict[Keys, tuple[Any, list[str]]] = {}
        problems = []
        for error in islice(_causes(errors), _ERRORS_READ):
            keys, facts = _keys(error, arguments), error.kind.as_dict()
            if error.kind.name == "required":
                problems.append(self._missing((*keys, facts["property"])))
            elif error.kind.name in ("additionalProperties", "unevaluatedProperties"):
                problems += [self.unknown(keys, name) for name in facts["unexpected"][:_ERRORS_READ]]
            else:
                expected.setdefault(keys, (error.instance, []))[1].append(self._expectation(error, keys))
        problems += [self._wrong(keys, *each) for keys, each in expected.items()]
        return list(dict.fromkeys(problems))

    def unknown(self, keys: Keys, name: str) -> ArgumentProblem:
        known = list(self._shape.at(keys).properties)
        name = well_formed(str(name)[:VALUE_LENGTH])
        field = field_path((*keys, name))
        if name in known:
            return ArgumentProblem(
                field, f"{field} belongs to another form than the fields beside it. Use one form only."
            )
        same = [each for each in known if folded(each) == folded(name)]
        cure = did_you_mean(same[0] if same else name, known)
        if not cure:
            cure = f" The names are: {some_of(known)}." if known else " Leave it out."
        return ArgumentProblem(
            field, f"{field} is not {'a field here' if keys else 'a parameter of this tool'}.{cure}"
        )

    def bad_value(self, keys: Keys, expected: str) -> ArgumentProblem:
        return ArgumentProblem(field_path(keys), f"{field_path(keys)} must be {expected}.")

    def _missing(self, keys: Keys) -> ArgumentProblem:
        shape, field = self._shape.at(keys), field_path(keys)
        kind = choices(shape) if shape.values else kinds(shape.types)
        if kind and (needs := sorted((shape.item if "array" in shape.types else shape).required)):
            kind += f"{' of objects' if 'array' in shape.types else ''} with {some_of(needs)}"
        hint = f"{field} is required{f' and must be {kind}' if kind else ''}{self._example(keys)}."
        if about := description(shape):
            hint += f" ({about})"
        return ArgumentProblem(field, hint, missing=True, label=label(keys, shape))

    def _wrong(self, keys: Keys, sent: Any, expectations: list[str]) -> ArgumentProblem:
        shape, field = self._shape.at(keys), field_path(keys) or "params"
        wanted = choices(shape) if shape.values and not shape.types - listed_types(shape) else None
        wanted = wanted or " and ".join(dict.fromkeys(expectations))
        if measure := next(filter(None, map(unit, shape.nodes)), None):
            wanted += f" (unit: {measure})"
        hint = f"{field} must be {wanted}{self._example(keys)}; "
        if self._secret(keys):
            hint += "what you sent is not shown, as it is sensitive."
        else:
            hint += f"you sent {quoted(self._masker.mask(sent))}.{nearest(sent, shape)}"
        return ArgumentProblem(field, hint, label=label(keys, shape))

    def _expectation(self, error: ValidationError, keys: Keys) -> str:
        name, facts, shape = error.kind.name, error.kind.as_dict(), self._shape.at(keys)
        if name in _BOUNDS:
            return _BOUNDS[name].format(*facts.values())
        if name == "type":
            return kinds(facts["types"])
        if name in ("enum", "const"):
            return choices(shape) if shape.values else quoted(error.kind.value)
        if name == "format":
            return FORMATS[facts["format"]]
        if name == "pattern":
            pattern = facts.get("pattern") or str(shape.get("pattern"))
            digits = _PLAIN_PATTERN.fullmatch(pattern)
            return counted(int(digits[1]), "digit") if digits else f"text that matches {pattern}"
        if name == "uniqueItems":
            return "an array with no item twice"
        if name in ("anyOf", "oneOf"):
            if not any(facts["context"]) or not all(facts["context"]):
                return "exactly one of its alternative forms, and this fits several"
            forms = (self._form(branch, keys, error) for branch in facts["context"][:CHOICES_SHOWN])
            return ", or ".join(dict.fromkeys(forms))
        return "left out" if name == "falseSchema" else f"a value that its schema's {name} rule allows"

    def _form(self, errors: list[ValidationError], keys: Keys, union: ValidationError) -> str:
        """One alternative of a union, told by what the value lacks to be it."""
        needs = [
            each.kind.value for each in errors if each.kind.name == "required" and _same_place(each, union)
        ]
        if needs:
            return f"an object with {' and '.join(needs)}"
        steps = tuple(errors[0].instance_path[len(union.instance_path) :])
        if not steps:
            return self._expectation(errors[0], keys)
        return f"one whose {field_path(steps)} is {self._expectation(errors[0], keys + steps)}"

    def _secret(self, keys: Keys) -> bool:
        return self._masker.hides_path(keys)

    def _example(self, keys: Keys) -> str:
        shape = self._shape.at(keys)
        samples = as_list(shape.get("examples")) or [shape.get("default")]
        if samples[0] is None or shape.values or self._secret(keys):
            return ""
        return f", such as {quoted(self._masker.mask(samples[0]))}"


def _causes(errors: Iterable[ValidationError]) -> Iterator[ValidationError]:
    """Where a value was plainly meant as one alternative of a union, that alternative's errors."""
    for error in errors:
        branches = error.kind.as_dict()["context"] if error.kind.name in ("anyOf", "oneOf") else []
        meant = [each for each in branches if not any(_rules_out(cause, error) for cause in each)]
        if len(meant) > 1:
            meant = [
                each
                for each in meant
                if not any(cause.kind.name == "required" and _same_place(cause, error) for cause in each)
            ]
        if len(meant) == 1 and all(branches):
            yield from _causes(meant[0])
        else:
            yield error


def _rules_out(cause: ValidationError, union: ValidationError) -> bool:
    """The wrong type altogether, or the tag of another alternative."""
    if _same_place(cause, union):
        return cause.kind.name in ("type", "const")
    is_tag = cause.kind.name == "const" or (cause.kind.name == "enum" and len(cause.kind.value) == 1)
    return is_tag and len(cause.instance_path) == len(union.instance_path) + 1


def _same_place(cause: ValidationError, union: ValidationError) -> bool:
    return len(cause.instance_path) == len(union.instance_path)


def _keys(error: ValidationError, value: Any) -> Keys:
    """The validator gives a key of digits as a number, whether or not it indexes an array."""
    keys: list[str | int] = []
    for step in error.instance_path:
        keys.append(step if isinstance(value, list) else str(step))
        value = value[int(step)] if isinstance(value, list) else value.get(str(step), {})
    return tuple(keys)


def quoted(value: Any) -> str:
    text = repr(value[: VALUE_LENGTH + 1]) if isinstance(value, str) else exact_json.encode(value).decode()
    return text if len(text) <= VALUE_LENGTH else f"{text[:VALUE_LENGTH]}…"


def some_of(names: list[str]) -> str:
    return listed(names[:CHOICES_SHOWN], len(names))


def kinds(types: Iterable[str]) -> str:
    return " or ".join(_TYPES.get(name, name if name == "null" else f"a {name}") for name in sorted(types))


def listed_types(shape: Shape) -> set[str]:
    """The types that only the listed values may have."""
    listing = (node for node in shape.nodes if "enum" in node or "const" in node)
    return {"null"} | {str(name) for node in listing for name in types_of(node)}


def _meanings(shape: Shape) -> dict[str, str]:
    return {code: text for node in reversed(shape.nodes) for code, text in meanings(node).items()}


def choices(shape: Shape) -> str:
    known = _meanings(shape)
    each_one = [
        f"{quoted(value)} ({known[value_key(value)][:VALUE_LENGTH]})"
        if value_key(value) in known
        else quoted(value)
        for value in shape.values
    ]
    return each_one[0] if len(each_one) == 1 else f"one of {some_of(list(dict.fromkeys(each_one)))}"


def nearest(sent: Any, shape: Shape) -> str:
    """The valid value that was probably meant: by its spelling, by its meaning, or without the quotes."""
    if isinstance(sent, dict | list):
        return ""
    text, known = value_key(sent)[:VALUE_LENGTH].casefold(), _meanings(shape)
    by_word = {known[value_key(each)].casefold(): each for each in shape.values if value_key(each) in known}
    by_word |= {value_key(each).casefold(): each for each in shape.values}
    near = get_close_matches(text, by_word, n=1) or [
        word for word in by_word if len(text) > 1 and text in word
    ]
    if len(near) == 1:
        return f" Did you mean {quoted(by_word[near[0]])}?"
    if not isinstance(sent, str) or not shape.types or "string" in shape.types or shape.values:
        return ""
    try:
        unquoted = msgspec.json.decode(sent)
    except (msgspec.DecodeError, RecursionError):
        return ""
    kind = None if unquoted is None else TYPE_OF[type(unquoted)]
    fits = kind in shape.types or (kind == "integer" and "number" in shape.types)
    return " Send it without the quotes." if fits else ""


def description(shape: Shape) -> str:
    text = " ".join(without_questions(str(shape.get("description") or "")).split())
    return text if len(text) <= 2 * VALUE_LENGTH else f"{text[: 2 * VALUE_LENGTH]}…"


def label(keys: Keys, shape: Shape) -> str | None:
    about = description(shape)
    if has_chinese(about):
        return named[0] if (named := _LABEL.match(about)) else None
    name = next((key for key in reversed(keys) if isinstance(key, str)), "body")
    words = split_words(name)
    return (
        " ".join("ID" if word == "id" else word for word in words)
        if len(name) > 2 and words not in ((), ("body",))
        else None
    )
