"""Changing a system's selection as the command line asks, and finding patterns that match nothing."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import asdict, replace

from codegen.common.errors import InputError, did_you_mean
from codegen.generate.merge.identity import id_stem
from codegen.manifest.model import catalog_name
from codegen.manifest.selection import Filter, Selection, values_of
from codegen.spec.model import OperationSummary
from codegen.text.words import matches_glob

_MOST_SHOWN = 6


def with_filters(selection: Selection, include: Filter, exclude: Filter) -> Selection:
    """Each list that is given replaces the remembered one. "Take only" also ends earlier additions."""

    def updated(remembered: Filter, given: Filter) -> Filter:
        return replace(remembered, **{kind: globs for kind, globs in asdict(given).items() if globs})

    return Selection(
        include=updated(selection.include, include),
        exclude=updated(selection.exclude, exclude),
        add=selection.add if include == Filter() else [],
        remove=[name for name in selection.remove if name not in include.operations],
    )


def named_operations(
    names: Sequence[str], operations: Sequence[OperationSummary], tool_ids: Mapping[str, str]
) -> list[OperationSummary]:
    """The operations that these tool ids, operation ids, `METHOD /path` keys and globs name."""
    found: dict[str, OperationSummary] = {}
    for name in names:
        by_operation = Filter(operations=[name])
        matches = [each for each in operations if tool_ids.get(each.key) == name] or [
            each
            for each in operations
            if by_operation.matches_any(each)
            or ((tool_id := tool_ids.get(each.key)) and _names_tool(name, tool_id))
        ]
        if not matches:
            known = [*tool_ids.values(), *filter(None, (each.operation_id for each in operations))]
            cure = did_you_mean(name, known) or " gen inventory --unselected lists them all."
            raise InputError(f"no tool or operation of the spec matches {name}.{cure}")
        found |= {each.key: each for each in matches}
    return list(found.values())


def _names_tool(name: str, tool_id: str) -> bool:
    return name == catalog_name(tool_id) or matches_glob(tool_id, name)


def with_operations(
    selection: Selection,
    operations: Sequence[OperationSummary],
    add: Sequence[OperationSummary],
    remove: Sequence[OperationSummary],
) -> Selection:
    """The selection that also takes `add` and leaves out `remove`, which wins. The rest stays as it is."""
    wanted = {each.key: (each, True) for each in add} | {each.key: (each, False) for each in remove}
    stale = {name for each, _ in wanted.values() for name in values_of(each, "operations")}
    rest = replace(
        selection,
        add=[name for name in selection.add if name not in stale],
        remove=[name for name in selection.remove if name not in stale],
    )
    stems = Counter(id_stem(each.operation_id or "") for each in operations)
    exceptions: dict[bool, list[str]] = {True: [], False: []}
    for each, is_wanted in wanted.values():
        if rest.selects(each) != is_wanted:
            # A repeated or numbered id can pass to another operation, so the path is the safer name.
            name = each.operation_id
            exceptions[is_wanted].append(name if name and stems[id_stem(name)] == 1 else each.key)
    return replace(rest, add=rest.add + exceptions[True], remove=rest.remove + exceptions[False])


def only_these(operations: Sequence[OperationSummary], wanted: Sequence[OperationSummary]) -> Filter:
    """The filter that takes only `wanted`."""
    nothing = Selection(exclude=Filter(paths=["*"]))
    return Filter(operations=with_operations(nothing, operations, wanted, ()).add)


def unmatched_patterns(selection: Selection, operations: Sequence[OperationSummary]) -> Iterator[str]:
    """A sentence for each pattern that matches no operation: a typo would select or let through too much."""
    lists = [*asdict(selection.include).items(), *asdict(selection.exclude).items()]
    for kind, patterns in (*lists, ("operations", selection.add + selection.remove)):
        values = {value for each in operations for value in values_of(each, kind)} if patterns else set()
        for pattern in patterns:
            alone = Filter(**{kind: [pattern]})
            if pattern not in values and not any(map(alone.matches_any, operations)):
                alike = sorted(value for value in values if (" /" in value) == (" /" in pattern))
                yield f"{pattern} matches none of the spec's {kind}.{did_you_mean(pattern, alike) or _some(alike)}"


def _some(values: Sequence[str]) -> str:
    spread = values[:: len(values) // _MOST_SHOWN + 1]
    return f" They include {', '.join(spread)}." if values else " It has none."
