"""Checking a model's arguments against the full schema."""

import math
from collections.abc import Collection, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any

import jsonschema_rs

from codegen.common.data import JsonObject, Keys, Schema, well_formed
from codegen.common.errors import did_you_mean
from codegen.gateway.arguments.problems import ArgumentProblem, ProblemExplainer
from codegen.gateway.arguments.schema import compile_schema
from codegen.gateway.context import CallContext
from codegen.gateway.envelope import Envelope
from codegen.gateway.masking.data import Masker
from codegen.gateway.masking.text import MASK, holds_mask
from codegen.gateway.messages import Messages
from codegen.manifest.model import IDEMPOTENCY_KEY
from codegen.manifest.tool import Tool
from codegen.schema.shapes import Shape, Shapes
from codegen.schema.walk import SchemaSet

MAX_NESTING = 64
_PROBLEMS_SHOWN = 30
_LARGEST_EXPONENT = 308
_DROPPED = object()


class _BadValueError(Exception):
    """A value that can't be sent whatever the schema says, such as a mask or one that JSON can't carry."""

    def __init__(self, expected: str, keys: Keys = ()) -> None:
        self.expected, self.keys = expected, keys


class ArgumentCheck:
    def __init__(
        self,
        schema: Schema,
        schemas: SchemaSet | None = None,
        masker: Masker | None = None,
        null_deletes: Collection[str] = (),
    ) -> None:
        """In the parameters named by `null_deletes`, a null is never taken for "not given"."""
        self._null_deletes = null_deletes
        self._schema, self._schemas = schema, schemas or SchemaSet({})
        self._shape = Shapes(self._schemas).of(schema)
        self._masker = masker or Masker()
        self._explainer = ProblemExplainer(self._shape, self._masker)

    @cached_property
    def _validator(self) -> jsonschema_rs.Validator:
        return compile_schema(self._schemas.bundle(self._schema))

    def clean(self, params: Mapping[str, Any]) -> tuple[JsonObject, list[ArgumentProblem]]:
        """The arguments as they will be sent, and all that is wrong with them."""
        known = self._shape.properties
        problems = [
            self._explainer.unknown((), name)
            for name in params
            if name not in known and name != IDEMPOTENCY_KEY
        ]
        try:
            given = {name: each for name, each in params.items() if name in known}
            cleaned = _normalised(given, self._shape, 0)
            for name in self._null_deletes:
                _require_nulls(given.get(name, 0), cleaned.get(name, _DROPPED), (name,))
        except _BadValueError as bad_value:
            return {}, [*problems, self._explainer.bad_value(bad_value.keys[:3], bad_value.expected)]
        if not self._validator.is_valid(cleaned):
            problems += self._explainer.explain(self._validator.iter_errors(cleaned), cleaned)
        return cleaned, problems

    def without_misspelt_secrets(self, value: Any, shape: Shape | None = None) -> Any:
        """Refused arguments, masked under each unknown name that is near a sensitive one, as `pasword` is."""
        shape = shape or self._shape
        if isinstance(value, list):
            return [self.without_misspelt_secrets(each, shape.item) for each in value]
        if not isinstance(value, dict):
            return value
        known = shape.properties
        secrets = [*filter(self._masker.hides, known)]
        return {
            name: MASK
            if secrets and name not in known and did_you_mean(str(name)[:100], secrets)
            else self.without_misspelt_secrets(each, known.get(name, shape.others))
            for name, each in value.items()
        }


def _normalised(value: Any, shape: Shape, depth: int) -> Any:
    """Undoes two habits of providers: null for what is left out, and 2.0 for the integer 2."""
    if isinstance(value, str):
        if not value.isascii() and well_formed(value) != value:
            raise _BadValueError("valid Unicode text")
        if MASK in value and holds_mask(value) and value not in shape.values:
            raise _BadValueError(f"the real value, or left out: {MASK} is only a mask")
        return value
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        if not math.isfinite(value):
            raise _BadValueError("a finite number")
        is_whole = value.is_integer() and "integer" in shape.types
        return int(Decimal(repr(value))) if is_whole else value
    if isinstance(value, Decimal):  # more digits than a float holds
        if not value.is_finite() or abs(value.adjusted()) > _LARGEST_EXPONENT:
            raise _BadValueError("a number of ordinary size")
        return int(value) if value == int(value) and "integer" in shape.types else value
    if depth >= MAX_NESTING:
        raise _BadValueError(f"nested at most {MAX_NESTING} levels deep")
    key: str | int = 0
    try:
        if isinstance(value, (list, tuple)):
            items = []
            for key, each in enumerate(value):  # noqa: B007
                items.append(_normalised(each, shape.item, depth + 1))
            return items
        if isinstance(value, dict):
            shape, fields = shape.narrowed(value), {}
            for key, each in value.items():
                declared = shape.properties.get(str(key))
                if each is None and declared and not declared.nullable and key not in shape.required:
                    continue
                name = str(key) if declared else _normalised(str(key), shape, depth)
                fields[name] = _normalised(each, declared or shape.others, depth + 1)
            return fields
    except _BadValueError as bad_value:
        bad_value.keys = (key if isinstance(key, int) else well_formed(key), *bad_value.keys)
        raise
    raise _BadValueError("plain JSON data")


def _require_nulls(given: Any, cleaned: Any, keys: Keys) -> None:
    if given is None and cleaned is _DROPPED:
        raise _BadValueError(
            "a value, or left out: null would delete it, and its schema does not allow that", keys
        )
    for key, each in given.items() if isinstance(given, dict) else ():
        _require_nulls(each, cleaned.get(key, _DROPPED), (*keys, key))


def refuse(
    messages: Messages, tool: Tool | str, context: CallContext, problems: list[ArgumentProblem]
) -> Envelope:
    shown = problems[:_PROBLEMS_SHOWN]
    missing = all(problem.missing for problem in problems)
    fields = list(dict.fromkeys(problem.field for problem in shown))
    sentences = [problem.hint for problem in shown]
    if len(problems) > len(shown):
        sentences.append("There are more faults after these.")
    one = len(fields) == 1
    if missing:
        message = f"{', '.join(fields)} {'is' if one else 'are'} missing."
        sentences.append(f"Add {'it' if one else 'them'}, or ask the user; do not make values up.")
    else:
        message = f"{', '.join(fields)} {'is' if one else 'are'} not valid."
        sentences.append(f"Correct {'it' if one else 'them'} or ask the user.")
    customer_message = None
    if one and (label := shown[0].label):
        key = "missing_field" if missing else "wrong_field"
        customer_message = messages.phrase(key, tool, field=label)
    return messages.refusal(
        "PARAM_MISSING" if missing else "PARAM_FORMAT_ERROR",
        tool,
        context.trace_id,
        message,
        " ".join(sentences),
        customer_message=customer_message,
        fields=fields,
    )
