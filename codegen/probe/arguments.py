"""Arguments for a probe's calls: the ids that earlier results hold, and what the schemas allow for the rest."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain, islice
from typing import Any, NamedTuple

import msgspec

from codegen.common.data import JsonObject, Schema, as_list, as_map, fixed_values, types_of
from codegen.common.routes import PLACEHOLDER, in_braces, placeholder_name
from codegen.learn.calls import CONTAINERS, Segments, scalars
from codegen.learn.evidence import without_null_branch
from codegen.learn.paths import resource_of, skeleton
from codegen.manifest.paging import parameter_role
from codegen.manifest.sensitive import is_sensitive_name
from codegen.manifest.tool import Tool
from codegen.text.words import folded, singular, split_words

_RECORDS_OF_A_LIST = 5
_VALUES_OF_A_PARAMETER = 6
_DEEPEST_RECORD = 3
_SHORTEST_ABBREVIATION = 3
_NUMBER_FIELDS = ("id", "number", "index", "no")
_NAME_FIELDS = tuple("login username slug key name code ref sha uuid id path title".split())
_SEARCH_TERMS = frozenset("q query search keyword keywords term".split())
_PAGING_VALUES = {"page": 1, "offset": 0, "size": 10}

PathValues = dict[Segments, str]
"""The values in a call's path, each by the template up to its placeholder."""


class NeededValue(NamedTuple):
    """A parameter that a call can't do without."""

    name: str
    wire_name: str
    schema: Schema
    before: Segments
    """The path up to the placeholder; the whole path for a parameter elsewhere."""
    position: Segments | None
    """The path including the placeholder, if it is one."""


class FoundRecord(NamedTuple):
    noun: str
    fields: JsonObject
    """By their folded names."""
    listed_at: Segments | None
    """The path that returned it, unless it was nested in another record."""
    scope: PathValues


Offered = tuple[Any, FoundRecord | None, bool]
"""A value, the record that held it, and whether that record is from the parameter's own list."""


class Arguments(NamedTuple):
    values: JsonObject
    scope: PathValues
    is_certain: bool
    """Its last id is from the list that the manifest or the path names, so that the record must exist."""


def needs_of(tool: Tool) -> list[NeededValue]:
    """Those of the path first, in its order."""
    http = tool.manifest.http
    shape, segments = skeleton(http.path), filter(None, in_braces(http.path).split("/"))
    places = {
        placeholder_name(name): (index, number == 0)
        for index, segment in enumerate(segments)
        for number, name in enumerate(PLACEHOLDER.findall(segment))
    }
    needs = []
    for name in tool.visible_parameters.get("required", ()):
        is_in_path = name in http.arguments and http.arguments[name].place == "path"
        index, is_first_in_segment = (is_in_path and places.get(wire_name(tool, name))) or (None, False)
        position = (*shape[:index], "{}") if is_first_in_segment else None
        needs.append(
            NeededValue(name, wire_name(tool, name), _schema_of(tool, name), shape[:index], position)
        )
    return sorted(needs, key=lambda need: (len(need.before), need.position is None))


def wire_name(tool: Tool, name: str) -> str:
    argument = tool.manifest.http.arguments.get(name)
    return (argument and argument.name) or name


def _schema_of(tool: Tool, name: str) -> Schema:
    return without_null_branch(as_map(tool.visible_parameters["properties"][name]), tool.schemas)


class ArgumentFinder:
    def __init__(self, given: Mapping[str, str]) -> None:
        """`given` has the user's values, by parameter name."""
        self._given = given
        self._records: list[FoundRecord] = []
        self._listed: dict[Segments | None, list[FoundRecord]] = defaultdict(list)
        """The same records, by the path that returned them."""
        self._results: dict[str, list[tuple[PathValues, Any]]] = defaultdict(list)
        self._proven: dict[Segments, Counter[tuple[tuple[Segments, str], ...]]] = defaultdict(Counter)
        """For each place in a path: the values up to there that have worked, and how often they gave data."""

    def add(self, tool: Tool, arguments: Arguments, data: Any, has_data: bool) -> None:
        """Note a call that worked."""
        path, scope = skeleton(tool.manifest.http.path), list(arguments.scope.items())
        self._results[tool.id].append((arguments.scope, data))
        for record in _records_in(data, "".join(resource_of(path)[-1:]), path, arguments.scope, 0):
            self._records.append(record)
            self._listed[record.listed_at].append(record)
        for end, (position, _) in enumerate(scope, 1):
            self._proven[position][tuple(scope[:end])] += has_data

    def candidates(self, tool: Tool) -> Iterator[Arguments]:
        """The likeliest first."""
        given = {
            name: _typed(value, _schema_of(tool, name))
            for name in tool.visible_parameters["properties"]
            if (value := self._given_for(tool, name)) is not None
        }
        return self._complete(tool, needs_of(tool), Arguments(given, {}, True), None)

    def _given_for(self, tool: Tool, name: str) -> str | None:
        return self._given.get(name, self._given.get(wire_name(tool, name)))

    def missing(self, tool: Tool) -> str:
        """The first parameter that no value is known for."""
        needs = needs_of(tool)
        for end in range(1, len(needs)):
            if next(self._complete(tool, needs[:end], Arguments({}, {}, True), None), None) is None:
                return needs[end - 1].name
        return needs[-1].name

    def _complete(
        self, tool: Tool, needs: list[NeededValue], so_far: Arguments, record: FoundRecord | None
    ) -> Iterator[Arguments]:
        """`record` gave the previous value. In `/repos/{owner}/{repo}`, one record must give both."""
        if not needs:
            yield so_far
            return
        need, offered = needs[0], set()
        for value, source, is_certain in self._values(tool, need, so_far.scope, record):
            if (identity := (str(value), id(source) if _opens_pair(needs) else 0)) in offered:
                continue
            offered.add(identity)
            scope = so_far.scope | ({need.position: str(value)} if need.position else {})
            filled = Arguments(so_far.values | {need.name: _typed(value, need.schema)}, scope, is_certain)
            yield from self._complete(tool, needs[1:], filled, source if _opens_pair(needs) else None)
            if len(offered) >= _VALUES_OF_A_PARAMETER:
                return

    def _values(
        self, tool: Tool, need: NeededValue, scope: PathValues, partner: FoundRecord | None
    ) -> Iterator[Offered]:
        if (given := self._given_for(tool, need.name)) is not None:
            return iter([(given, None, False)])
        if (plain := _plain_value(need)) is not None:
            return iter([(plain, None, False)])
        if is_sensitive_name(need.wire_name):  # a token in one result is not for sending to another address
            return iter(())
        proven = self._proven[need.position].most_common() if need.position else []
        earlier = [(values[-1][1], None, False) for values, _ in proven if dict(values[:-1]) == scope]
        examples = [(each, None, False) for each in as_list(need.schema.get("examples"))[:1]]
        if partner:
            return ((value, None, False) for _, value in _values_in(partner, need))
        listed = list(_from_records(self._listed[need.before] if need.position else (), need, scope, True))
        others = (each for each in self._records if not (need.position and each.listed_at == need.before))
        guessed = _from_records(others, need, scope, False)
        is_pair_or_parent = need.position != skeleton(tool.manifest.http.path)
        stated = self._from_stated_sources(tool, need, scope)
        if is_pair_or_parent and need.position:
            return chain(earlier, listed, stated, guessed, examples)
        return chain(listed[:1], stated, listed[1:], earlier, guessed, examples)

    def _from_stated_sources(self, tool: Tool, need: NeededValue, scope: PathValues) -> Iterator[Offered]:
        for source in tool.manifest.id_sources.get(need.name, ()):
            wanted = tuple(source.field.split("."))
            for source_scope, data in self._results.get(source.tool, ()):
                if _shared(source_scope, scope) is not None:
                    values = (value for keys, value in scalars(data, len(wanted)) if keys == wanted and value)
                    yield from ((value, None, False) for value in islice(values, 2))


def _from_records(
    records: Iterable[FoundRecord], need: NeededValue, scope: PathValues, is_own: bool
) -> Iterator[Offered]:
    """The likeliest first. `is_own`: the records are from the parameter's own list. Lazy, since there may be many."""
    ranked: list[tuple[tuple[int, ...], Offered]] = []
    for record in records:
        if (shared := _shared(record.scope, scope)) is not None:
            for rank, (fit, value) in enumerate(_values_in(record, need)):
                order = -shared, -fit, record.listed_at is None, rank, len(record.scope)
                ranked.append((order, (value, record, is_own and fit > 1 and "/" not in str(value))))
    yield from (each for _, each in sorted(ranked, key=lambda pair: pair[0]))


def _opens_pair(needs: list[NeededValue]) -> bool:
    return len(needs) > 1 and needs[1].position is not None and needs[1].before == needs[0].position


def _shared(one: PathValues, other: PathValues) -> int | None:
    """How many values two paths have in common. None if they are about different records."""
    common = one.keys() & other.keys()
    return len(common) if all(one[position] == other[position] for position in common) else None


def _records_in(
    data: Any, noun: str, path: Segments | None, scope: PathValues, depth: int
) -> Iterator[FoundRecord]:
    for each in data[:_RECORDS_OF_A_LIST] if isinstance(data, list) else [data]:
        if isinstance(each, str) and isinstance(data, list):
            yield FoundRecord(noun, {"name": each}, path, scope)
        elif isinstance(each, dict):
            yield FoundRecord(noun, {folded(key): value for key, value in each.items()}, path, scope)
            for key, inner in each.items() if depth < _DEEPEST_RECORD else ():
                own_noun = singular("".join(split_words(key)[-1:]))
                if "id" not in each and (key.lower() in CONTAINERS or own_noun == noun):
                    yield from _records_in(inner, noun, path, scope, depth + 1)
                elif isinstance(inner, dict | list):
                    yield from _records_in(inner, own_noun, None, scope, depth + 1)


def _values_in(record: FoundRecord, need: NeededValue) -> list[tuple[int, Any]]:
    """The fields of a record that may supply a parameter, each with how well its name fits."""
    words = split_words(need.wire_name) or ("",)
    is_number = "string" not in types_of(need.schema) and "integer" in types_of(need.schema)
    usual = _NUMBER_FIELDS if is_number else (f"{record.noun}name", *_NAME_FIELDS)
    nouns = {*resource_of(need.before)[-1:], *words[-2:]}
    is_about_it = record.listed_at == need.before or any(_is_same_noun(record.noun, noun) for noun in nouns)
    namesake = record.fields.get("".join(words))
    if isinstance(namesake, dict):  # as `owner` is in a repository
        found = [(2, namesake.get(name)) for name in usual] if is_about_it else []
    elif is_about_it:
        own = ("number",) if words[-1] == "index" else ()
        found = [(3, namesake), *((2, record.fields.get(name)) for name in (words[-1], *own))]
        found += [(1, record.fields.get(name)) for name in usual]
    elif words[-1].endswith("path"):
        found = [(1, record.fields.get("path"))]
    else:
        found = [(1, namesake)] if len(words) > 1 or words[0] not in ("id", "name", "key", "index") else []
    fitting = [
        (fit, value)
        for fit, value in found
        if type(value) in (int, str) and value and (not is_number or str(value).isdecimal())
    ]
    return fitting[:2]


def _is_same_noun(one: str, other: str) -> bool:
    """`repo` is `repository`."""
    short, long = sorted((one, other), key=len)
    return len(short) >= _SHORTEST_ABBREVIATION and long.startswith(short)


def _plain_value(need: NeededValue) -> Any:
    """A value that needs no record: the schema's own, a first page, a date or a search term."""
    schema, types, now = need.schema, types_of(need.schema), datetime.now(UTC)
    for each in (schema.get("default"), *fixed_values(schema)):
        if each is not None:
            return each
    if (role := parameter_role(need.wire_name)) in _PAGING_VALUES:
        return max(_PAGING_VALUES[role], int(schema.get("minimum", 0)))
    if "boolean" in types or ("object" in types and not schema.get("required")):
        return False if "boolean" in types else {}
    if folded(need.wire_name) in _SEARCH_TERMS:
        return "a" * max(int(schema.get("minLength", 1)), 1)
    return {"date": f"{now:%Y-%m-%d}", "date-time": f"{now:%Y-%m-%dT%H:%M:%SZ}"}.get(schema.get("format", ""))


def _typed(value: Any, schema: Schema) -> Any:
    types = types_of(schema)
    if type(value) not in (int, str):
        return value
    if "array" in types:
        return [_typed(value, as_map(schema.get("items")))]
    if "string" in types:
        return str(value)
    with suppress(msgspec.DecodeError):  # --value gives text, also for a number or a flag
        return msgspec.json.decode(re.sub(r"^0+(?=\d)", "", str(value))) if types else value
    return value
