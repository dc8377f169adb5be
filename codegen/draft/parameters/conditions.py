"""Rules that tie the fields of a body to each other, restated for the parameters that the fields become."""

from collections.abc import Mapping
from typing import Any

from codegen.common.data import Schema

CONDITIONS = ("if", "then", "else", "not", "dependentRequired", "dependentSchemas")
_VALUE_TESTS = frozenset({"const", "enum", "type", "minimum", "maximum", "minLength", "maxLength", "pattern"})


def renamed(rule: Any, names: Mapping[str, str]) -> Any:
    """Raises KeyError if the rule speaks of an unknown field, or says more than which fields go together."""
    if not isinstance(rule, dict):
        return rule
    result: Schema = {}
    for key, value in rule.items():
        if key == "required":
            result[key] = [names[field] for field in value]
        elif key == "dependentRequired":
            result[key] = {names[field]: [names[each] for each in needs] for field, needs in value.items()}
        elif key == "dependentSchemas":
            result[key] = {names[field]: renamed(each, names) for field, each in value.items()}
        elif key == "properties" and all(map(_tests_a_value, value.values())):
            result[key] = {names[field]: each for field, each in value.items()}
        elif key in CONDITIONS:
            result[key] = renamed(value, names)
        elif key not in ("type", "title", "description"):
            raise KeyError(key)
    return result


def _tests_a_value(schema: Any) -> bool:
    return isinstance(schema, bool) or schema.keys() <= _VALUE_TESTS
