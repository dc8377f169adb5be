"""The few fields by which people tell the records of a list apart."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from codegen.manifest.fields import FieldFilter, steps_of
from codegen.manifest.proposals import Proposal
from codegen.manifest.tool import Tool
from codegen.manifest.wording import Say
from codegen.schema.shapes import Shape
from codegen.text.todo import is_open
from codegen.text.words import folded, split_words

_LARGE = 20
"""The values in one record, those of the records inside it included."""
_MOST_FIELDS = 10
_NAMES = ("login", "username", "name", "title", "displayname", "fullname", "nickname")
# By the last word of a field's name, the most telling first, each with how many such fields are taken.
_TELLING = (
    ("number no code key sku slug sha reference", 2),
    ("name title subject login username nickname", 2),
    ("status state", 2),
    ("amount total price balance", 1),
    ("type kind priority email", 1),
)
_RELATED = ("user", "author", "owner", "customer", "assignee", "labels", "tags", "category")
_MOMENTS = ("updatedat", "updated", "updatetime", "modifiedat", "createdat", "created", "createtime", "date")


class DefaultFields:
    def __init__(self, tools: Iterable[Tool]) -> None:
        self._chosen = cache(_chosen)
        self._ids_from: dict[str, set[str]] = defaultdict(set)
        """By tool, the result fields that other tools take their ids from."""
        for tool in tools:
            for source in (each for sources in tool.manifest.id_sources.values() for each in sources):
                if source.field and not is_open(source.field):
                    self._ids_from[source.tool].add(".".join(steps_of(source.field)))

    def proposal(self, tool: Tool, say: Say) -> Proposal | None:
        """None unless the tool reads a list of large records, and nobody has chosen its fields."""
        manifest, fields = tool.manifest, tool.manifest.result_fields
        if (
            manifest.risk_level != "low"
            or not manifest.returns
            or (fields and (fields.default or fields.keep))
        ):
            return None
        found = _main_list(tool.result_shape)
        if found is None:
            return None
        path, record, beside = found
        size, names = self._chosen(record)
        if size < _LARGE or len(names) < 2:
            return None
        paths = [*(".".join((*path, name)) for name in names), *sorted(self._ids_from[tool.id]), *beside]
        shown = [each for each in dict.fromkeys(paths) if FieldFilter(fields).shows_some_of(steps_of(each))]
        return Proposal(value=shown, source="draft", reason=say("record_size", size=size))


def _main_list(shape: Shape, path: tuple[str, ...] = ()) -> tuple[tuple[str, ...], Shape, list[str]] | None:
    """The path to the one list of records, their shape, and the fields beside the list, such as a total."""
    if shape.item.properties:
        return path, shape.item, []
    if len(path) > 1 or "id" in shape.properties:
        return None
    lists = [found for name, each in shape.properties.items() if (found := _main_list(each, (*path, name)))]
    if len(lists) != 1:
        return None
    inner, record, beside = lists[0]
    return (
        inner,
        record,
        beside + [".".join((*path, name)) for name in shape.properties if name != inner[len(path)]],
    )


def _chosen(record: Shape) -> tuple[int, list[str]]:
    """How many values a record holds, and its most telling fields."""
    size = sum(len(each.properties or each.item.properties) or 1 for each in record.properties.values())
    return size, list(dict.fromkeys(_telling(record)))[:_MOST_FIELDS]


def _telling(record: Shape) -> Iterator[str]:
    plain = {name: split_words(name) for name, each in record.properties.items() if _is_plain(each)}
    by_spelling = {folded(name): name for name in plain}
    ids = [name for name, words in plain.items() if words[-1:] in (("id",), ("uuid",), ("gid",))]
    yield from [by_spelling["id"]] if "id" in by_spelling else ids[:1]
    for endings, most in _TELLING:
        found = [name for name, words in plain.items() if 0 < len(words) < 3 and words[-1] in endings.split()]
        yield from sorted(found, key=lambda name: len(plain[name]))[:most]
    if by_spelling.keys().isdisjoint((*_NAMES, "subject")):  # a comment is known by its text
        yield from [
            by_spelling[name] for name in ("body", "content", "text", "message") if name in by_spelling
        ][:1]
    for name in _RELATED:
        if related := record.properties.get(name):
            inner = {folded(key): key for key in related.properties or related.item.properties}
            yield from [f"{name}.{inner[key]}" for key in _NAMES if key in inner][:1] if inner else [name]
    yield from [by_spelling[name] for name in _MOMENTS if name in by_spelling][:1]
    yield from [by_spelling[name] for name in ("htmlurl", "weburl", "permalink") if name in by_spelling][:1]


def _is_plain(shape: Shape) -> bool:
    return not shape.properties and shape.types.isdisjoint(("array", "object", "boolean"))
