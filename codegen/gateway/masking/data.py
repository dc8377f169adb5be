"""Hiding secrets: by the name or path of their field, and wherever a value known to be secret turns up."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from itertools import pairwise
from typing import Any
from urllib.parse import quote, quote_plus

import msgspec

from codegen.common.data import JsonObject, Keys
from codegen.gateway import exact_json
from codegen.gateway.masking.text import ECHO_MASK, MASK, masked, masked_prose, secrets_in_text
from codegen.manifest.fields import FieldFilter, FieldPath, folded_steps
from codegen.manifest.sensitive import is_sensitive_name, secrecy
from codegen.text.words import folded, split_words

Found = dict[str, list[str]]
"""The names that were masked, each with what it held."""

MAX_DEPTH = 100
_DISTINCTIVE = 6
"""A shorter secret, such as `1234`, is too likely to stand in a result by chance."""
_UNMISTAKABLE = 12
"""A shorter one counts only where it stands alone, and not as part of an order number."""
_NAMES_REMEMBERED = 4096
_LONGEST_REMEMBERED = 200
_DIGITS_SHOWN = 4
_JSON_START = re.compile(r'\ufeff?[\s"\\]*[{\[]').match
"""Of a document, or of one that was written as a JSON string."""
_ESCAPED_START = re.compile(r"[\s{\[]*\\").match
"""Of such a string without its quotes."""
_DESCRIPTIVE = frozenset(
    """
    id name type kind description label status state scope scopes count at in on by time date created updated
    expires version visibility
    """.split()
)
"""Last words of the fields that only describe a secret, as in `secrets: [{name, created_at, value}]`."""
_NAMING = tuple("name key field path param parameter property attribute setting variable kind".split())
"""Endings of the fields that name the value beside them, as in `{configKey, configValue}`."""
_LABELLING = (*_NAMING, "code", "id", "type", "label", "title", "k")
"""These do too, but only a `value`: `{title: Reset password, text: ...}` holds no secret."""
_CONTENTS = frozenset("data stringdata content text old new from to before after default current".split())
_HEADINGS = frozenset(
    "columns cols columnnames columnheaders header headers fields keys names meta metadata schema".split()
)
_SECRET_FLAGS = frozenset("secret issecret sensitive issensitive masked secure secured encrypted".split())
"""As in `{key, value, masked: true}`."""
_ROWS = ("values", "row", "cell", "cells", "data")
_COLUMN_NAMES = ("name", "field", "key", "id", "text", "label", "title")
_ACCOUNTS = frozenset("account acct card iban phone mobile tel number no payee recipient beneficiary".split())


class _Field(Enum):
    """What a field's name says. Most names say nothing."""

    SECRET = "secret"
    SECRET_IF_TEXT = "pass"
    VALUE = "value"
    CONTENT = "content"
    HEADING = "heading"


class Masker:
    def __init__(self, sensitive_fields: Iterable[str] = (), reveals: Iterable[str] = ()) -> None:
        """A bare name or a dotted path may start at any depth, and matches in any spelling."""
        listed = set(sensitive_fields)
        self._revealed = set(map(folded, reveals))
        self._listed = set(map(folded, listed)) - self._revealed
        self._paths = [
            steps
            for steps in map(folded_steps, listed)
            if (len(steps) > 1 or steps == ("*",)) and "".join(steps) not in self._revealed
        ]
        self._plain: set[str] = set()
        self._special: dict[str, _Field] = {}
        self._harmless: set[str] = set()
        """Short texts with no secret. The items of a list repeat many, such as links."""

    def hides(self, name: str) -> bool:
        return name not in self._plain and self._kind(name) is _Field.SECRET

    def hides_path(self, keys: Keys) -> bool:
        names = [folded(key) for key in keys if isinstance(key, str)]
        return any(map(self.hides, (key for key in keys if isinstance(key, str)))) or any(
            all(step in ("*", name) for step, name in zip(path, names[start:], strict=False))
            for path in self._paths
            for start in range(len(names) - len(path) + 1)
        )

    def mask(self, value: Any, found: Found | None = None, depth: int = 0) -> Any:
        """The value is not changed in place. `found` is told what was masked."""
        found = {} if found is None else found
        if self._paths:
            value = self._by_path(value, [], found, depth)
        return self._by_name(value, "data", found, depth)

    def mask_result(self, data: Any, beside: JsonObject | None, found: Found) -> tuple[Any, Any]:
        """A result and what its wrapper holds beside it, which may be the heading of the result's rows."""
        if not beside:
            return self.mask(data, found), None
        for name, value in beside.items():
            if self._kind(name) is _Field.HEADING and (heading := self._sensitive_heading(value)):
                data = self._mask_table(heading, data, found, 0, "data")
        return self.mask(data, found), self.mask(beside, found)

    def secrets_in(self, value: Any) -> Found:
        found: Found = {}
        self.mask(value, found)
        return found

    def for_approver(self, value: Any) -> Any:
        """As `mask`, but account, card and phone numbers keep their last digits, so that a person can check them."""

        def with_digits(real: Any, shown: Any, name: str) -> Any:
            if isinstance(shown, dict):
                return {key: with_digits(real[key], each, key) for key, each in shown.items()}
            if isinstance(shown, list):
                return [with_digits(*pair, name) for pair in zip(real, shown, strict=True)]
            is_long = shown == MASK and len(str(real)) >= 2 * _DIGITS_SHOWN
            return f"{MASK}{str(real)[-_DIGITS_SHOWN:]}" if is_long and _names_an_account(name) else shown

        return with_digits(value, self.mask(value), "")

    def prose(self, text: str) -> str:
        """Masks `password: hunter2` and the like in a sentence."""
        return masked_prose(text, self._hides_in_text)

    def _kind(self, name: str) -> _Field | None:
        if known := self._special.get(name):
            return known
        ending = str(name)[-100:]
        key, kind = folded(ending), None
        if key in self._revealed:
            pass
        elif key in self._listed or is_sensitive_name(ending) or folded(_last_step(ending)) in self._listed:
            kind = _Field.SECRET
        elif key in ("pass", "pw"):  # also a count of passed tests, or a flag
            kind = _Field.SECRET_IF_TEXT
        elif key.endswith(("value", "values")) or key in ("val", "v"):
            kind = _Field.VALUE
        elif key in _CONTENTS:
            kind = _Field.CONTENT
        elif key in _HEADINGS:
            kind = _Field.HEADING
        if len(self._plain) + len(self._special) > _NAMES_REMEMBERED:  # some results use ids as keys
            self._plain, self._special = set(), {}
        if ending == name:
            if kind:
                self._special[name] = kind
            else:
                self._plain.add(name)
        return kind

    def _hides_in_text(self, name: str) -> bool:
        """Text does not show how fields nest, so the last step of a path is enough."""
        if name not in self._plain and self._kind(name) in (_Field.SECRET, _Field.SECRET_IF_TEXT):
            return True
        return bool(self._paths) and any(path[-1] == folded(name) for path in self._paths)

    def _by_path(self, value: Any, begun: list[FieldPath], found: Found, depth: int) -> Any:
        """`begun` holds the rest of each path that the keys above have started."""
        if depth > MAX_DEPTH:
            raise RecursionError
        if isinstance(value, list):
            return [self._by_path(each, begun, found, depth + 1) for each in value]
        if not isinstance(value, dict):
            return value
        copy, paths = {}, [*begun, *self._paths]
        for name, each in value.items():
            key = folded(str(name)[-100:])
            rest = [path[1:] for path in paths if path[0] in (key, "*")]
            if () in rest:
                each = self._mask_whole(name, each, found, depth + 1, whole=True)
            elif isinstance(each, (dict, list)):
                each = self._by_path(each, rest, found, depth + 1)
            elif rest and isinstance(each, str) and _JSON_START(each):
                each = Masker(map(".".join, rest))._in_text(each, name, found, depth + 1)
            copy[name] = each
        return copy

    def _by_name(self, value: Any, name: str, found: Found, depth: int) -> Any:
        """The hottest loop of a large reply. It copies only what it changes."""
        if depth > MAX_DEPTH:
            raise RecursionError
        shown: Any = value
        members: Iterable[tuple[Any, Any]]
        if isinstance(value, dict):
            if not self._plain.issuperset(value):
                shown = value.copy()
                self._mask_fields(value, shown, found, depth + 1)
            members = shown.items()
        elif isinstance(value, list):
            if value and type(value[0]) is list:
                shown = self._mask_rows(value, found, depth + 1)
            elif value and type(value[0]) is str:
                shown = self._mask_arguments(value, found)
            members = enumerate(shown)
        else:
            return self._in_text(value, name, found, depth) if isinstance(value, str) else value
        harmless = self._harmless
        for key, each in members:
            kind = type(each)
            if kind is int:
                continue
            if kind is str:
                may_hold_secret = (
                    "=" in each
                    or "\n" in each
                    or "<" in each
                    or (" " in each and (":" in each or "--" in each or " -" in each))
                    or (":" in each and ('"' in each or "@" in each or "'" in each or "\\" in each))
                )
                if not may_hold_secret or each in harmless:
                    continue
                new = self._in_text(each, key if type(key) is str else name, found, depth)
            elif kind is dict or kind is list:
                new = self._by_name(each, key if type(key) is str else name, found, depth + 1)
            else:
                continue
            if new is not each:
                shown = value.copy() if shown is value else shown
                shown[key] = new
        return shown

    def _mask_fields(self, record: JsonObject, copy: JsonObject, found: Found, depth: int) -> None:
        for name in record.keys() - self._plain:
            kind, value = self._kind(name), record[name]
            if kind is _Field.SECRET or (kind is _Field.SECRET_IF_TEXT and isinstance(value, str)):
                copy[name] = self._mask_whole(
                    name, value, found, depth, whole=folded(str(name)) in self._listed
                )
            elif kind is _Field.VALUE and (secret := self._secret_named_in(record.items())):
                copy[name] = self._mask_whole(secret, value, found, depth)
            elif kind is _Field.VALUE and _is_marked_secret(record):
                copy[name] = self._mask_whole(name, value, found, depth)
            elif kind is _Field.CONTENT and (secret := self._secret_named_in(record.items(), _NAMING)):
                copy[name] = value if " " in secret else self._mask_whole(secret, value, found, depth)
            elif kind is _Field.HEADING and (heading := self._sensitive_heading(value)):
                copy |= self._mask_table(heading, copy, found, depth) | {name: copy[name]}

    def _sensitive_heading(self, columns: Any) -> list[str] | None:
        if isinstance(columns, dict):  # as in `schema: {fields: [...]}`
            columns = next((each for key, each in columns.items() if folded(str(key)) in _HEADINGS), None)
        heading = [_column_name(each) for each in columns] if isinstance(columns, list) else []
        return heading if self._may_hold_secrets(heading) else None

    def _secret_named_in(
        self, fields: Iterable[tuple[str, Any]], endings: tuple[str, ...] = _LABELLING
    ) -> str | None:
        """`{name: DB_PASSWORD, value: ...}` names its secret in a value."""
        names = (each for key, each in fields if isinstance(each, str) and str(key).lower().endswith(endings))
        return next(filter(self.hides, names), None)

    def _may_hold_secrets(self, heading: list[str]) -> bool:
        """Whether a row under this heading may hold a secret."""
        return bool(self._secret_columns(heading, ["password"] * len(heading)))

    def _mask_table(self, heading: list[str], value: Any, found: Found, depth: int, name: str = "") -> Any:
        """Rows may lie deeper than their heading, as in `rows: [{id, cell: [...]}]`."""
        if depth > MAX_DEPTH:
            raise RecursionError
        if isinstance(value, dict):
            return {
                key: self._mask_table(heading, each, found, depth + 1, key) for key, each in value.items()
            }
        if not isinstance(value, list):
            return value
        if not name:
            return self._mask_row(heading, value, found, depth)
        # BigQuery writes a row as `f: [{v: ...}]`.
        if name == "f" or (name in _ROWS and not all(isinstance(each, (dict, list)) for each in value)):
            value = self._mask_row(heading, value, found, depth)
        return [self._mask_table(heading, each, found, depth + 1) for each in value]

    def _mask_rows(self, rows: list[Any], found: Found, depth: int) -> list[Any]:
        """A list of lists is a table under its first row, or pairs of a name and a value."""
        heading = [each if isinstance(each, str) else "" for each in rows[0]]
        if all(isinstance(each, str) for each in rows[0]) and self._may_hold_secrets(heading):
            rows = [rows[0], *(self._mask_row(heading, row, found, depth) for row in rows[1:])]
        if len(heading) == 2 and heading[0]:
            rows = [self._mask_row(["name", "value"], row, found, depth) for row in rows]
        return rows

    def _mask_arguments(self, arguments: list[Any], found: Found) -> list[Any]:
        """A command line as a list: `["--password", "x"]`. The same list if it holds no secret."""
        shown = arguments
        for at, (option, value) in enumerate(pairwise(arguments), 1):
            if type(option) is not str or option[:1] != "-" or str(value)[:1] == "-":
                continue
            if self._hides_in_text(name := option.lstrip("-")):
                value = self._mask_whole(name, value, found, 0)
            elif name in ("u", "user") and type(value) is str:
                value = self._in_text(f"-u {value}", "data", found, 0).removeprefix("-u ")
            if value != arguments[at]:
                shown = [*shown[:at], value, *shown[at + 1 :]]
        return shown

    def _mask_row(self, heading: list[str], row: Any, found: Found, depth: int) -> Any:
        secret = self._secret_columns(heading, row) if isinstance(row, list) else None
        if not secret:
            return row
        return [
            self._mask_whole(secret[at], each, found, depth) if at in secret else each
            for at, each in enumerate(row)
        ]

    def _secret_columns(self, heading: list[str], row: Sequence[Any]) -> dict[int, str]:
        secret = {}
        for at, name in enumerate(heading[: len(row)]):
            if name and self._hides_in_text(name):
                secret[at] = name
            elif name not in self._plain and self._kind(name) is _Field.VALUE:
                named = self._secret_named_in(zip(heading, row, strict=False))
                secret |= {at: named} if named else {}
        return secret

    def _mask_whole(self, name: str, value: Any, found: Found, depth: int, whole: bool = False) -> Any:
        """Masks all that a secret's field holds. Unless `whole`, fields that only describe it stay."""
        if value is None or isinstance(value, bool) or value == "":
            return value
        if depth > MAX_DEPTH:
            raise RecursionError
        if isinstance(value, list):
            return [self._mask_whole(name, each, found, depth + 1, whole) for each in value]
        if isinstance(value, dict):
            return {
                key: each
                if not whole and self._describes(str(key))
                else self._mask_whole(name, each, found, depth + 1, whole)
                for key, each in value.items()
            }
        found.setdefault(str(name), []).append(str(value))
        return MASK

    def _describes(self, name: str) -> bool:
        harmless = not _DESCRIPTIVE.isdisjoint(split_words(name)[-1:]) and not self.hides(name)
        return harmless or folded(name) in self._revealed

    def _in_text(self, text: str, field: str, found: Found, depth: int) -> str:
        inside: Found = {}
        shown = self._in_json(text, inside, depth) if _JSON_START(text) else None
        if shown is None:
            if not (secrets := secrets_in_text(text, self._hides_in_text, self._secret_columns)):
                if len(text) <= _LONGEST_REMEMBERED:
                    if len(self._harmless) > _NAMES_REMEMBERED:
                        self._harmless.clear()
                    self._harmless.add(text)
                return text
            for start, end, name in secrets:
                inside.setdefault(name, []).append(text[start:end])
            shown = masked(text, secrets)
        for name, values in inside.items():
            found.setdefault(name if field == "data" else str(field), []).extend(values)
        return shown

    def _in_json(self, text: str, found: Found, depth: int) -> str | None:
        """None if the text is not JSON."""
        with suppress(ValueError, RecursionError):
            if _ESCAPED_START(text):
                return (quoted := self._in_json(f'"{text}"', found, depth)) and quoted[1:-1]
            shown = self.mask(exact_json.decode(text.lstrip("\ufeff")), found, depth + 1)
            return exact_json.encode(shown).decode() if found else text
        return None


class TextFilter(Masker):
    """Applies `result_fields` to a result that is text, such as a table, by masking what they hide."""

    def __init__(self, fields: FieldFilter) -> None:
        super().__init__()
        self._fields = fields

    def _hides_in_text(self, name: str) -> bool:
        return bool(name) and self._fields.may_hide(name)


class ColumnFilter(Masker):
    """Applies `result_fields.drop` to rows that are lists, whose fields are named only in a heading.

    Made for one result.
    """

    def __init__(self, fields: FieldFilter) -> None:
        super().__init__()
        self._fields = fields

    def _kind(self, name: str) -> _Field | None:
        if folded(str(name)[-100:]) in _HEADINGS:
            return _Field.HEADING
        self._plain.add(name)  # so that the other records with these names are passed over
        return None

    def _hides_in_text(self, name: str) -> bool:
        return self._fields.may_drop(name)

    def _describes(self, name: str) -> bool:
        return False

    def _in_text(self, text: str, field: str, found: Found, depth: int) -> str:
        return text


def _is_marked_secret(record: JsonObject) -> bool:
    return any(
        each == "SecureString" or (each is True and folded(str(key)) in _SECRET_FLAGS)
        for key, each in record.items()
    )


def _column_name(column: Any) -> str:
    if isinstance(column, dict):
        column = next(filter(None, map(column.get, _COLUMN_NAMES)), "")
    return column if isinstance(column, str) else ""


def _last_step(name: str) -> str:
    """Flat records and patches write a path as one name: `owner.salary`, `/owner/salary`."""
    return name.replace("/", ".").rpartition(".")[2]


def _names_an_account(name: str) -> bool:
    kind = secrecy(name)
    return kind == "number" or (kind is None and not _ACCOUNTS.isdisjoint(split_words(name)))


def spellings(secrets: Iterable[str]) -> Iterator[str]:
    """Each secret as written, and as a URL, a form or a JSON document inside a text would echo it."""
    for secret in secrets:
        escaped = json.dumps(secret)[1:-1]
        yield from {secret, quote(secret, safe=""), quote_plus(secret), escaped, escaped.replace("/", r"\/")}


def _alone(secret: str) -> str:
    return rf"(?:(?<![A-Za-z0-9])|(?<=%[0-9A-Fa-f]{{2}})){re.escape(secret)}(?![A-Za-z0-9])"


def without_secrets(text: str, secrets: Iterable[str]) -> str:
    """For messages, where even a short secret is masked if it stands alone."""
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        if len(secret) >= _DISTINCTIVE:
            text = text.replace(secret, MASK)
        elif secret in text:
            text = re.sub(_alone(secret), MASK, text)
    return text


def replaced(value: Any, secrets: Iterable[str], found: Found | None = None) -> Any:
    """JSON data without these secrets, wherever they are echoed. `found` is told in which fields."""
    distinctive = [secret for secret in secrets if len(secret) >= _DISTINCTIVE]
    if not distinctive:
        return value
    encoded = msgspec.json.encode(value)  # searching this is far quicker than walking the value
    echoed = [secret for secret in distinctive if msgspec.json.encode(secret)[1:-1] in encoded]
    if not echoed:
        return value
    echoed.sort(key=len, reverse=True)
    echo = re.compile(
        "|".join(re.escape(each) if len(each) >= _UNMISTAKABLE else _alone(each) for each in echoed)
    )

    def rewrite(node: Any, name: str) -> Any:
        if isinstance(node, dict):
            # A password may be the word `password`, which must not cost the result a key.
            return {
                rewrite(key, name) if key in echoed and not key.isalpha() else key: rewrite(each, key)
                for key, each in node.items()
            }
        if isinstance(node, list):
            return [rewrite(each, name) for each in node]
        shown = MASK if str(node) in echoed else echo.sub(ECHO_MASK, node) if isinstance(node, str) else node
        if shown != node and found is not None:
            found.setdefault(MASK if name in echoed else name, [])
        return shown

    return rewrite(value, "data")
