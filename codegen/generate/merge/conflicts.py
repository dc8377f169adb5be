"""Fields that both a person and the spec changed: finding them, noting them in the file, and settling them.

Taking one side of a git conflict can undo a constraint that the spec changed, and leave the stamp. That
looks like a person's edit. So the base remembers what the spec replaced, and the old value's return is a
conflict too.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import Any

from codegen.common.data import JsonObject, as_list, as_map, same
from codegen.generate.merge.merge import MISSING, Field

KEY = "conflicts"
SCHEMA_KEY = "x-conflicts"
Replaced = list[list[Any]]
"""Each field, followed by a value that it used to have, or by nothing if it was absent."""

_SCHEMAS = ("parameters", "returns")
_WORDING = ("description", "title", "examples")


def value_at(data: Any, field: Sequence[str]) -> Any:
    for key in field:
        if isinstance(data, list) and key.isdecimal() and int(key) < len(data):
            data = data[int(key)]
        else:
            data = data.get(key, MISSING) if isinstance(data, dict) else MISSING
    return data


def open_fields(data: JsonObject, key: str) -> list[Field]:
    return list(filter(None, map(_field_of, as_list(data.get(key)))))


def _field_of(note: object) -> Field:
    return tuple(map(str, as_list(as_map(note).get("field"))))


def noted(merged: JsonObject, fresh: JsonObject, clashes: Sequence[Field], key: str) -> JsonObject:
    """`merged` with the fresh draft beside each unsettled field. One where the two now agree is settled."""
    notes = []
    holders = {field[:length] for field in clashes for length in range(len(field))}
    still_open = [field for field in open_fields(merged, key) if field not in holders]
    for field in dict.fromkeys([*still_open, *clashes]):
        draft = value_at(fresh, field)
        if not same(draft, value_at(merged, field)):
            notes.append(
                {"field": list(field)} | ({"removed": True} if draft is MISSING else {"draft": draft})
            )
    return _with_notes(merged, notes, key)


def settled(data: JsonObject, fields: Iterable[Field], key: str, take_draft: bool) -> JsonObject:
    data, chosen = deepcopy(data), set(fields)
    remaining = []
    for note in data[key]:
        field = _field_of(note)
        if field not in chosen:
            remaining.append(note)
        elif take_draft:
            _put(data, field, MISSING if note.get("removed") else note.get("draft"))
    return _with_notes(data, remaining, key)


def _with_notes(data: JsonObject, notes: list[Any], key: str) -> JsonObject:
    return {name: value for name, value in data.items() if name != key} | ({key: notes} if notes else {})


def _put(data: JsonObject, field: Field, value: Any) -> None:
    parent = value_at(data, field[:-1])
    if isinstance(parent, list) and value_at(parent, field[-1:]) is not MISSING and value is not MISSING:
        parent[int(field[-1])] = value
    elif isinstance(parent, dict) and value is MISSING:
        parent.pop(field[-1], None)
    elif isinstance(parent, dict):
        parent[field[-1]] = value
    elif value is not MISSING:
        _put(data, field[:-1], {field[-1]: value})


def is_constraint(field: Field, in_manifest: bool) -> bool:
    """Whether the field is part of a schema, and says what a value may be instead of explaining it."""
    keywords = (key for before, key in zip(("", *field), field, strict=False) if before != "properties")
    is_in_schema = not in_manifest or field[0] in _SCHEMAS
    return is_in_schema and not any(key in _WORDING or key.startswith("x-") for key in keywords)


def changed_constraints(before: Any, now: Any, in_manifest: bool, field: Field = ()) -> Iterator[Field]:
    """The constraints in which two versions of a file differ."""
    if (field and not is_constraint(field, in_manifest)) or same(before, now):
        return
    if isinstance(before, dict) and isinstance(now, dict):
        for key in before | now:
            yield from changed_constraints(
                before.get(key, MISSING), now.get(key, MISSING), in_manifest, (*field, key)
            )
    else:
        yield field


def undone_constraints(replaced: Replaced, merged: JsonObject, fresh: JsonObject) -> list[Field]:
    fields = []
    for field, *old in replaced:
        theirs, now = value_at(merged, field), value_at(fresh, field)
        is_back = same(theirs, old[0] if old else MISSING) or (bool(old) and now is MISSING)
        if is_back and not same(theirs, now) and not _is_left_out(tuple(field), merged):
            fields.append(tuple(field))
    return fields


def _is_left_out(field: Field, merged: JsonObject) -> bool:
    """Whether a person removed what holds the field, or removed a parameter from `http` as well."""
    is_parameter = field[:-1] == ("parameters", "properties")
    if is_parameter and value_at(merged, field) is MISSING:
        return value_at(merged, ("http", "arguments", field[-1])) is MISSING
    return value_at(merged, field[:-1]) is MISSING


def now_replaced(replaced: Replaced, base: JsonObject, fresh: JsonObject, in_manifest: bool) -> Replaced:
    news = [
        [list(field), *([] if (old := value_at(base, field)) is MISSING else [old])]
        for field in changed_constraints(base, fresh, in_manifest)
    ]
    entries = [*replaced, *(each for each in news if each not in replaced)]
    return [each for each in entries if not same(value_at(fresh, each[0]), each[1] if each[1:] else MISSING)]
