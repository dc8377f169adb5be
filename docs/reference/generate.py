"""Writes the reference pages and the manifest's JSON Schema from the code. A test fails when one is stale.

python docs/reference/generate.py
"""

import ast
import inspect
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import click
import msgspec
import msgspec.inspect as types

from codegen.cli.main import gen
from codegen.gateway.config import Config
from codegen.gateway.envelope import HTTP_STATUS
from codegen.lint.rules import registry
from codegen.manifest.model import RISKS, SENSITIVITIES, Manifest
from codegen.manifest.system import System

_Records = dict[type, tuple[types.StructType, str]]

HERE = Path(__file__).parent
_ORDER = {value: rank for values in (RISKS, SENSITIVITIES) for rank, value in enumerate(values)}
_NOTE = "<!-- Written by docs/reference/generate.py. Change the code, then run it. -->"
_PLAIN_TYPES = {
    types.StrType: "text",
    types.IntType: "whole number",
    types.FloatType: "number",
    types.BoolType: "true or false",
    types.AnyType: "any value",
}
_CODES = {
    "OK": "The call succeeded.",
    "AUTH_REQUIRED": "The caller must sign in, or connect their account with the link in the answer.",
    "AUTH_EXPIRED": "The caller's key, token or connected account is no longer valid.",
    "TOOL_NOT_FOUND": "No such tool is offered.",
    "PERMISSION_DENIED": "The caller's roles or network don't allow the call, or the legacy system answered 403.",
    "PARAM_MISSING": "A required argument is missing. `fields` names it.",
    "PARAM_FORMAT_ERROR": "An argument is wrong, by the schema or by the legacy system. `fields` names it.",
    "IDEMPOTENCY_KEY_REQUIRED": "A tool that is not idempotent was called without a key.",
    "IDEMPOTENCY_CONFLICT": "The key is in use for another call.",
    "QUOTA_EXCEEDED": "A budget is spent, or the legacy system answered 429.",
    "PRECONDITION_FAILED": "A precondition does not hold, or the legacy system answered 412.",
    "MUTUALLY_EXCLUSIVE": "An earlier call rules this one out.",
    "RISK_NEED_CONFIRM": "A person must approve the call at `approval_url`. Repeat it afterwards.",
    "TEMPORARILY_LOCKED": "A behaviour rule has locked the tool, or the legacy system answered 423.",
    "NOT_FOUND": "The legacy system has no such thing, or a handle is unknown.",
    "BUSINESS_ERROR": "The legacy system refused for a reason of its own.",
    "UPSTREAM_ERROR": "The legacy system failed, could not be reached, or refused the gateway's credentials.",
    "OUTCOME_UNKNOWN": "A write was sent and no usable answer came. It may have happened, so check first.",
}


def pages() -> dict[Path, str]:
    sections = {
        "commands": ("Commands", _commands()),
        "manifest": (
            "Manifest keys",
            _keys(Manifest, "`manifests/<system>/<tool_id>.yaml` describes one tool."),
        ),
        "system": (
            "System keys",
            _keys(System, "`systems/<system>.yaml` says how to read and call one system."),
        ),
        "gateway": ("Gateway settings", _keys(Config, "`gateway.yaml` sets up the gateway.")),
        "lint-rules": ("Lint rules", _lint_rules()),
        "error-codes": ("Error codes", _error_codes()),
    }
    files = {
        HERE / f"{name}.md": "\n\n".join([f"# {title}", _NOTE, *blocks]) + "\n"
        for name, (title, blocks) in sections.items()
    }
    schema = json.dumps(msgspec.json.schema(Manifest), indent=2) + "\n"
    return files | {HERE.parent.parent / "templates" / "manifest.schema.json": schema}


def _commands() -> Iterator[str]:
    yield "A command exits 0 when all is well, 1 when it found problems, and 2 when it could not run."
    root = click.Context(gen, info_name="gen", terminal_width=100, max_content_width=100)
    for name in gen.list_commands(root):
        command = gen.get_command(root, name)
        assert command
        text = command.get_help(click.Context(command, root, name))
        yield f"## gen {name}\n\n```text\n" + re.sub(r"\n +--help .*", "", text) + "\n```"


def _lint_rules() -> Iterator[str]:
    yield "Each row says what must hold. [Reviewing](../review.md#lint) explains gaps and waivers."
    for title, rules in (
        ("Checked by lint, catalog and approve", registry.TOOL_RULES),
        ("Checked by lint and catalog", registry.PIN_RULES),
        ("Checked by lint", (*registry.LEFTOVER_RULES, *registry.SPEC_RULES, *registry.WARNINGS)),
    ):
        rows = ([f"`{rule.id}`", rule.severity, "yes" * rule.waivable, rule.summary] for rule in rules)
        yield f"## {title}\n\n" + _table(["Rule", "Severity", "Waivable", "What must hold"], rows)


def _error_codes() -> Iterator[str]:
    yield "Every answer has one of these as its `code`. [The envelope](http-api.md#the-envelope) has the rest."
    rows = ([f"`{code}`", str(status), _CODES[code]] for code, status in HTTP_STATUS.items())
    yield _table(["Code", "HTTP status", "Meaning"], rows)


def _keys(root: type, introduction: str) -> Iterator[str]:
    """A table for the file, then one for each kind of map inside it, headed by where it first stands."""
    yield introduction
    records = _records_under(types.type_info(root), "", {})
    places = {cls: place for cls, (_, place) in records.items()}
    first_seen: dict[tuple[str, ...], str] = {}
    for record, place in records.values():
        if place:
            yield f"## `{place}`"
            yield from filter(None, [inspect.cleandoc(record.cls.__doc__ or "")])
        rows = list(_rows(record, places))
        shared = Counter(first_seen[row] for row in rows if row in first_seen)
        repeated = [row for row in rows if shared[first_seen.get(row, "")] > 1]
        if own := [row for row in rows if row not in repeated]:
            yield _table(["Key", "Value", "Default", "Meaning"], own)
        for other in dict.fromkeys(first_seen[row] for row in repeated):
            keys = ", ".join(row[0] for row in repeated if first_seen[row] == other)
            yield f"It takes {keys} as [`{other}`](#{_anchor(other)}) does."
        first_seen = dict.fromkeys(rows, place) | first_seen if place else first_seen


def _rows(record: types.StructType, places: dict[type, str]) -> Iterator[tuple[str, ...]]:
    meanings = _docstrings(record.cls)
    for field in _fields(record):
        if field.name in meanings:
            yield f"`{field.encode_name}`", _kind(field.type, places), _default(field), meanings[field.name]
        elif not record.tag:  # a credential type tolerates the keys of others, so that old files open
            raise SystemExit(f"{record.cls.__module__}.{record.cls.__name__}.{field.name} has no docstring")


def _fields(record: types.StructType) -> list[types.Field]:
    """Its own before those that it inherits."""
    return sorted(record.fields, key=lambda field: field.name not in record.cls.__annotations__)


def _records_under(kind: types.Type, place: str, found: _Records) -> _Records:
    for record, its_place in _records_in(kind, place):
        if record.cls not in found:
            found[record.cls] = record, its_place
            for field in _fields(record):
                _records_under(field.type, f"{its_place}.{field.encode_name}".lstrip("."), found)
    return found


def _records_in(kind: types.Type, place: str) -> Iterator[tuple[types.StructType, str]]:
    match kind:
        case types.StructType():
            yield kind, f"{place} ({kind.tag_field}: {kind.tag})" if kind.tag else place
        case types.UnionType(types=members):
            yield from (found for member in members for found in _records_in(member, place))
        case types.CollectionType(item_type=item):
            yield from _records_in(item, f"{place}[]")
        case types.DictType(value_type=value):
            yield from _records_in(value, f"{place}.NAME")
        case types.Metadata(type=inner):
            yield from _records_in(inner, place)


def _kind(kind: types.Type, places: dict[type, str]) -> str:
    match kind:
        case types.StructType(tag=None):
            return f"[map](#{_anchor(places[kind.cls])})"
        case types.StructType():
            return f"`{kind.tag}`"
        case types.UnionType(types=members):
            return " or ".join(
                _kind(each, places) for each in members if not isinstance(each, types.NoneType)
            )
        case types.LiteralType(values=values):
            return ", ".join(f"`{value}`" for value in sorted(values, key=lambda each: _ORDER.get(each, 0)))
        case types.CollectionType(item_type=item):
            return f"list of {_kind(item, places)}"
        case types.DictType(value_type=types.AnyType()):
            return "map"
        case types.DictType(value_type=value):
            return f"names, each with {_kind(value, places)}"
        case types.Metadata(type=inner):
            return _kind(inner, places)
    return _PLAIN_TYPES[type(kind)]


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _default(field: types.Field) -> str:
    if field.required:
        return "required"
    value: Any = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    if isinstance(value, msgspec.Struct) or value in (msgspec.NODEFAULT, None, "", [], (), {}):
        return ""
    return f"`{value if isinstance(value, str) else msgspec.json.encode(value).decode()}`"


def _docstrings(record: type) -> dict[str, str]:
    """The string below each field, in the class and those it inherits from."""
    found = {}
    for base in reversed(record.__mro__):
        if base.__module__.startswith("codegen."):
            [definition] = ast.parse(inspect.getsource(base)).body
            assert isinstance(definition, ast.ClassDef)
            for pair in pairwise(definition.body):
                match pair:
                    case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(
                        value=ast.Constant(value=str(text))
                    ):
                        found[name] = " ".join(text.split())
    return found


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Columns that are empty in every row are left out."""
    columns = [column for column in zip(header, *rows, strict=True) if any(column[1:])]
    lines = [[cell.replace("|", "\\|") for cell in line] for line in zip(*columns, strict=True)]
    lines.insert(1, ["---"] * len(columns))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
