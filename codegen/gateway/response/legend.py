"""An envelope's `legend`: the meanings of the codes, and the units of the numbers, that occur in its data."""

from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

from codegen.common.data import value_key
from codegen.gateway.masking.text import MASK
from codegen.schema.shapes import Shape
from codegen.schema.walk import meanings, unit
from codegen.text.todo import is_open

_UNEXPLAINED = " is not documented"
_NOTES_A_FIELD = 30
_CODE_LENGTH = 40


class _Notes(NamedTuple):
    """What the schema says of one field's values."""

    meanings: dict[str, str]
    """Each code's note, such as `P = paid`."""
    unit: str | None
    unexplained: frozenset[str]
    """Codes whose meaning is still a question."""
    closed: frozenset[str]
    """The whole enum, where there are meanings: any other value is undocumented."""

    def about(self, value: Any) -> str | None:
        code = value_key(value)
        if code in self.meanings:
            return self.meanings[code]
        if value is None or code == MASK:
            return None
        if code in self.unexplained or (self.closed and code and code not in self.closed):
            return code[:_CODE_LENGTH] + _UNEXPLAINED
        return self.unit


_Found = defaultdict[str, dict[str, None]]


class LegendBuilder:
    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._notes = cache(_read_notes)
        self._fields = cache(self._relevant_fields)
        self._item = cache(self._item_of)

    def of(self, value: Any) -> dict[str, str] | None:
        """By field, as in `items[].price`. The items of a top-level list go by their own field names."""
        found: _Found = defaultdict(dict)
        self._visit(value, self._shape, "", found)
        return {path: _joined(notes) for path, notes in found.items()} or None

    def _visit(self, value: Any, shape: Shape, path: str, found: _Found) -> None:
        if type(value) is dict:
            shape = shape.narrowed(value)
            if not shape.properties and shape.item.nodes:  # XML gives a list of one as the item alone
                shape = shape.item
            prefix = f"{path}." if path else ""
            for name, field in self._fields(shape):
                if name in value:
                    self._visit(value[name], field, prefix + name, found)
            if shape.others.nodes:
                for name, each in value.items():
                    if name not in shape.properties:
                        self._visit(each, shape.others, f"{prefix}*", found)
        elif type(value) is list:
            item, inside = self._item(shape), f"{path}[]" if path else ""
            for each in value:
                self._visit(each, item, inside if type(each) is dict else path, found)
        elif notes := self._notes(shape):
            is_quantity = type(value) is int and not (notes.meanings or notes.unexplained)
            note = notes.unit if is_quantity else notes.about(value)
            if note and len(known := found[path or "data"]) < _NOTES_A_FIELD:
                known[note] = None

    def _may_have_notes(self, shape: Shape) -> bool:
        nests = any(
            key in node for node in shape.nodes for key in ("properties", "items", "additionalProperties")
        )
        return nests or self._notes(shape) is not None

    def _relevant_fields(self, shape: Shape) -> list[tuple[str, Shape]]:
        return [(name, each) for name, each in shape.properties.items() if self._may_have_notes(each)]

    def _item_of(self, shape: Shape) -> Shape:
        """Specs often put the meanings on the array, or declare one object where several come."""
        return shape.item if self._may_have_notes(shape.item) else shape


def _joined(notes: dict[str, None]) -> str:
    text = "; ".join(notes)
    return f"{text} (do not guess)" if _UNEXPLAINED in text else text


def _read_notes(shape: Shape) -> _Notes | None:
    texts: dict[str, dict[str, None]] = {}
    unexplained: set[str] = set()
    for node in shape.nodes:
        for code, text in meanings(node).items():
            texts.setdefault(code, {})[" ".join(text.split())] = None
        if isinstance(given := node.get("x-enum-descriptions"), dict):
            unexplained |= {value_key(code) for code, text in given.items() if is_open(text)}
    units = dict.fromkeys(filter(None, map(unit, shape.nodes)))
    if not (texts or units or unexplained):
        return None
    return _Notes(
        {code: f"{code} = {' or '.join(each)}" for code, each in texts.items()},
        f"Unit: {' or '.join(units)}" if units else None,
        frozenset(unexplained),
        frozenset(map(value_key, shape.values) if texts and not units else ()),
    )
