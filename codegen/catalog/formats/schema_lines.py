"""An input schema as an indented list, which takes far fewer tokens than its JSON."""

from collections.abc import Iterator
from typing import Any

from codegen.catalog.prose import joined, literal, word
from codegen.catalog.schemas.keywords import LIMITS
from codegen.common.data import Schema, types_of
from codegen.schema.walk import children

_SHOWN_AS_TYPE = frozenset({"type", "enum", "const", "format"})
_SHORT_NAMES = {"minimum": "min", "maximum": "max"}
_BRANCHES = {"oneOf": "one of", "anyOf": "one of", "allOf": "all of"}


def field_lines(name: str, schema: Any) -> tuple[str, ...]:
    """`- name (type, limits): description`, then what is inside it. No text can leave its line."""
    return tuple(_lines(word(name), schema if isinstance(schema, dict) else {}, ""))


def _lines(label: str, schema: Schema, indent: str) -> Iterator[str]:
    layers = [schema]
    while (
        isinstance(items := layers[-1].get("items"), dict)
        and types_of(layers[-1]) == ["array"]
        and "prefixItems" not in layers[-1]
    ):
        layers.append(items)
    inner = layers[-1]
    description = joined(*dict.fromkeys(each.get("description", "") for each in layers))
    kind = _kind(inner, description)
    if len(layers) > 1:
        kind = (f"({kind})" if " " in kind or "|" in kind else kind) + "[]" * (len(layers) - 1)
    facts = [kind] if kind not in ("string", "any") or not label else []
    facts += [_fact(key, value) for each in layers for key, value in each.items() if _is_fact(key)]
    if unlisted := [name for name in inner.get("required", ()) if name not in inner.get("properties", ())]:
        facts.append(f"with {' and '.join(map(word, unlisted))}")
    head = " ".join(filter(None, [label, f"({', '.join(facts)})" if facts else "(any)" * (kind == "any")]))
    yield f"{indent}- {head}: {description}" if description else f"{indent}- {head}"
    for keys, child in children(inner):
        if keys[0] == "properties":
            yield from _lines(
                word(str(keys[1])) + "*" * (keys[1] in inner.get("required", ())), child, indent + "  "
            )
        elif keys[0] in _BRANCHES and not _is_plain(inner[str(keys[0])]):
            yield from _lines("", child, indent + "  ")
        elif keys[0] not in _BRANCHES and child:
            yield from _lines(f"<{' '.join(word(str(key)) for key in keys)}>", child, indent + "  ")


def _kind(schema: Schema, description: str) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if values := schema.get("enum", [schema["const"]] if "const" in schema else None):
        explained = all(f" {value} = " in f" {description}" for value in values)
        if not explained or len(values) == 1:
            return (
                "|".join(_value(value) for value in values)
                if len(values) > 1
                else f"only {literal(values[0])}"
            )
        return f"{'|'.join(types_of(schema))} enum".lstrip()
    for keyword, words in _BRANCHES.items():
        if keyword in schema:
            plain = _is_plain(schema[keyword])
            return "|".join(_kind(each, "") for each in schema[keyword]) if plain else words
    kind = "|".join(types_of(schema)) or "any"
    return f"{kind} {word(schema['format'])}" if "format" in schema else kind


def _is_plain(branches: list[Any]) -> bool:
    return all(
        isinstance(each, dict) and each and each.keys() <= {"type", "$ref", "enum", "const"}
        for each in branches
    )


def _value(value: object) -> str:
    """A text is quoted where it would read as a number, a boolean or a type."""
    bare = (
        isinstance(value, str)
        and value[:1].isalpha()
        and value not in ("true", "false", "null", "string", "any")
    )
    return word(str(value)) if bare else literal(value)


def _is_fact(key: str) -> bool:
    return key == "examples" or (key in LIMITS and key not in _SHOWN_AS_TYPE)


def _fact(key: str, value: Any) -> str:
    if key == "examples":
        return "e.g. " + ", ".join(map(literal, value))
    return key if value is True and key != "default" else f"{_SHORT_NAMES.get(key, key)} {literal(value)}"
