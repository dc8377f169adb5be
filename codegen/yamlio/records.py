"""Typed records from YAML files that people edit, with errors that name the line and the cure."""

import re
from collections.abc import Iterable
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import inspect

from codegen.common.data import JsonObject, Keys, dotted
from codegen.common.errors import InputError, did_you_mean
from codegen.common.files import read_text
from codegen.yamlio import read as yaml_read

T = TypeVar("T")

_LISTS = (list, tuple, set, frozenset)
_SHAPES = {
    inspect.BoolType: "true or false",
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.StrType: "text (in quotes if it looks like anything else)",
    inspect.DictType: "a map, as in {key: value}",
    inspect.StructType: "a map, as in {key: value}",
}
_LIMITS = {
    "gt": "above {}",
    "ge": "at least {}",
    "lt": "below {}",
    "le": "at most {}",
    "min_length": "at least {} long",
    "max_length": "at most {} long",
    "pattern": "matching {}",
}


class Record(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The base of every file model. Subclasses repeat `frozen=True, kw_only=True`."""


def parse_mapping(text: str, path: Path | str) -> JsonObject:
    """A workspace file's content. Every key is a string, and an empty file is an empty mapping."""
    if "<<<<<<<" in text and (marker := re.search(r"(?m)^(?:<{7}|>{7}) ", text)):
        line = text.count("\n", 0, marker.start()) + 1
        raise InputError("has git conflict markers. Finish the merge in this file.", path, line)
    data = yaml_read.parse(text, path)
    if data is None:
        return {}
    if not isinstance(data, dict):
        raise InputError("should hold `key: value` lines. Restore it from git, or move it away.", path, 1)
    return data


def to_record(data: JsonObject, kind: type[T], path: Path | str, text: str = "") -> T:
    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        keys, message = _find_fault(data, kind, ()) or ((), str(error))
        raise InputError(message, path, *(yaml_read.locator(text)(keys) if text else ())) from None


def read_record(path: Path, kind: type[T]) -> T:
    text = read_text(path)
    return to_record(parse_mapping(text, path), kind, path, text)


def _find_fault(value: Any, annotation: Any, keys: Keys) -> tuple[Keys, str] | None:
    """The place of the innermost part of `value` that does not fit, and what to do about it."""
    try:
        msgspec.convert(value, annotation, strict=False)
    except msgspec.ValidationError as error:
        own_check = error.__cause__
    else:
        return None
    where, options = dotted(keys) or "the file", _options(annotation)
    if isinstance(value, dict) and (records := [each for each in options if _is_record(each)]):
        config = records[0].__struct_config__
        tags = {each.__struct_config__.tag: each for each in records}
        tag = value.get(config.tag_field)
        if len(records) > 1 and (not isinstance(tag, str) or tag not in tags):
            keys = (*keys, config.tag_field)
            return keys, _not_a_choice(dotted(keys), tag, tags)
        record = tags[tag] if len(records) > 1 else records[0]
        fields = {each.encode_name: each for each in msgspec.structs.fields(record)}
        for key in value if config.forbid_unknown_fields else ():
            if key not in fields and key != config.tag_field:
                cure = did_you_mean(key, fields) or f" The keys are: {', '.join(fields)}."
                return (*keys, key), f"{where} has an unknown key, {key}.{cure}"
        for key, field in fields.items():
            if key in value and (fault := _find_fault(value[key], field.type, (*keys, key))):
                return fault
        if missing := [key for key, field in fields.items() if field.required and key not in value]:
            wanted = _in_words(inspect.type_info(fields[missing[0]].type))
            return (
                keys,
                f"{where} lacks the key {missing[0]}. Add it as {wanted}, or restore the file from git.",
            )
    inner: Iterable[tuple[str | int, Any, Any]] = ()
    for option in options:
        if isinstance(value, dict) and get_origin(option) is dict:
            inner = [(key, each, get_args(option)[1]) for key, each in value.items()]
        elif isinstance(value, list) and get_origin(option) in _LISTS:
            inner = [(at, each, get_args(option)[0]) for at, each in enumerate(value)]
    faults = filter(None, (_find_fault(each, kind, (*keys, key)) for key, each, kind in inner))
    return next(faults, None) or (keys, str(own_check) if own_check else _misfit(where, value, annotation))


def _is_record(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


def _options(annotation: Any) -> list[Any]:
    """The members of a union, each without `Annotated`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return [option for each in arguments for option in _options(each)]
    return _options(arguments[0]) if origin is Annotated else [annotation]


def _not_a_choice(where: str, value: Any, choices: Iterable[Any]) -> str:
    if where.endswith("_version"):
        return f"{where} {value} is unknown to this release. Upgrade manifestgen to read the file."
    problem = "is blank" if value is None else f"can't be {value!r}"
    return f"{where} {problem}. Write one of: {', '.join(map(str, choices))}."


def _misfit(where: str, value: Any, annotation: Any) -> str:
    options = [each for each in _options(annotation) if each is not NoneType]
    if all(get_origin(each) is Literal for each in options):
        return _not_a_choice(where, value, [choice for each in options for choice in get_args(each)])
    wanted = _in_words(inspect.type_info(annotation))
    if value is None:
        return f"{where} is blank. Write {wanted}, or remove the key."
    return f"{where} should be {wanted}."


def _in_words(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.Metadata):
        return (kind.extra or {}).get("form") or _in_words(kind.type)
    if isinstance(kind, inspect.UnionType):
        options = (_in_words(each) for each in kind.types if not isinstance(each, inspect.NoneType))
        return " or ".join(dict.fromkeys(options))
    if isinstance(kind, inspect.LiteralType):
        return " or ".join(map(str, kind.values))
    shape = "a list, as in [a, b]" if hasattr(kind, "item_type") else _SHAPES.get(type(kind), "another value")
    limits = {words: getattr(kind, name, None) for name, words in _LIMITS.items()}
    return ", ".join([shape, *(words.format(limit) for words, limit in limits.items() if limit is not None)])
