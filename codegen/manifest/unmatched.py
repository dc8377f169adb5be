"""Entries of `sensitive_fields` and `result_fields` that name no field, and so protect nothing."""

from collections.abc import Iterator

from codegen.common.data import Keys
from codegen.common.errors import did_you_mean
from codegen.manifest.fields import FieldPath, folded_steps, steps_of
from codegen.manifest.model import Manifest
from codegen.manifest.sensitive import is_sensitive_name
from codegen.manifest.system import System
from codegen.schema.shapes import Shape, Shapes
from codegen.text.words import folded

_CURE = " Correct the path, or add the field to returns."


class FieldFinder:
    """For the tools of one system, which need not each search the same large graph of schemas."""

    def __init__(self, system: System, shapes: Shapes) -> None:
        self._system, self._shapes = system, shapes
        self._holders: dict[FieldPath, set[Shape]] = {}
        """For each path, the shapes that are known to hold it at some depth."""

    def unmatched(self, manifest: Manifest) -> list[tuple[Keys, str]]:
        """Each with its place in the manifest and a message. A result with no schema may hold any field."""
        fields = manifest.result_fields
        if not (manifest.sensitive_fields or fields):
            return []
        returns = self._shapes.of(manifest.returns)
        found: list[tuple[Keys, str]] = []
        for key, paths in (("keep", fields.keep), ("drop", fields.drop)) if fields else ():
            for index, path in enumerate(paths):
                if message := missing_from(returns, path, any_spelling=key == "drop"):
                    found.append((("result_fields", key, index), message))
        if _is_open(returns):
            return found + _around_wrapper(manifest, self._system)
        roots = [returns, self._shapes.of(manifest.parameters)]
        for index, path in enumerate(manifest.sensitive_fields):
            if not (
                _is_outside_schemas(path, manifest, self._system) or self._occurs(folded_steps(path), roots)
            ):
                names = (name for each in _reach(roots, {}) for name in each.properties)
                cure = did_you_mean(steps_of(path)[-1], names) or _CURE
                found.append((("sensitive_fields", index), f"no parameter or result has {path}.{cure}"))
        return found

    def _occurs(self, steps: FieldPath, roots: list[Shape]) -> bool:
        """Whether the path starts at any depth."""
        holders = self._holders.setdefault(steps, set())
        parents: dict[Shape, Shape | None] = {}
        for shape in _reach(roots, parents):
            if shape in holders or _starts_in(shape, steps):
                found: Shape | None = shape
                while found:
                    holders.add(found)
                    found = parents[found]
                return True
        return False


def _around_wrapper(manifest: Manifest, system: System) -> list[tuple[Keys, str]]:
    """With no schema to tell, a path copied from a raw reply would silently hide nothing."""
    if not (system.wrapper and (data := system.wrapper.data)):
        return []
    lists: dict[Keys, list[str]] = {("sensitive_fields",): manifest.sensitive_fields}
    lists["result_fields", "drop"] = manifest.result_fields.drop if manifest.result_fields else []
    return [
        ((*keys, index), f"paths start inside the wrapper's {data}. Write {'.'.join(steps[1:])}.")
        for keys, paths in lists.items()
        for index, steps in enumerate(map(steps_of, paths))
        if steps[0] == data and len(steps) > 1
    ]


def missing_from(returns: Shape, path: str, any_spelling: bool = False) -> str:
    """Why a path from the result's root leads nowhere. Empty if it may lead to a field."""
    dead_end = _dead_end(returns, folded_steps(path) if any_spelling else steps_of(path), any_spelling)
    if dead_end is None:
        return ""
    step, known = dead_end
    return f"the result has no field {path}.{did_you_mean(step, known) or _CURE}"


def _dead_end(shape: Shape, steps: FieldPath, any_spelling: bool) -> tuple[str, list[str]] | None:
    """The step that fits no field, and the fields that are there."""
    if not steps or _is_open(shape) or steps[0] == "*":
        return None
    fields = _record(shape).properties
    if any_spelling and len(steps) == 1 and any("array" in each.item.types for each in fields.values()):
        return None  # it may be a column of these rows
    dead_end: tuple[str, list[str]] | None = steps[0], list(fields)
    for name, field in fields.items():
        own = folded_steps(name) if any_spelling else tuple(name.split("."))
        if dead_end and steps[: len(own)] == own:
            dead_end = _inside(field, steps[len(own) :], any_spelling)
    return dead_end


def _inside(field: Shape, steps: FieldPath, any_spelling: bool) -> tuple[str, list[str]] | None:
    """A whole result that is text may be a table with any fields. A field that is text has none."""
    if steps and field.types - {"null"} == {"string"}:
        return steps[0], []
    return _dead_end(field, steps, any_spelling)


def _starts_in(shape: Shape, steps: FieldPath) -> bool:
    """A field may also be named by the whole path, as `card.number` names `cardNumber`."""
    whole = "".join(steps)
    for name, field in shape.properties.items():
        if steps[0] in ("*", own := folded(name)):
            if not _inside(field, steps[1:], True):
                return True
        elif own == whole:
            return True
    return False


def _is_outside_schemas(path: str, manifest: Manifest, system: System) -> bool:
    """A name on the wire, or a secret that the spec has beside the wrapper's data or among the credentials."""
    http = manifest.http
    on_wire = [each.name or "" for each in http.arguments.values()]
    on_wire += [address.partition(".")[2] for address in http.system_arguments]
    if folded(path) in map(folded, on_wire):
        return True
    return bool(system.wrapper or http.content_type or http.security) and is_sensitive_name(path)


def _reach(roots: list[Shape], parents: dict[Shape, Shape | None]) -> Iterator[Shape]:
    """Nearest first. `parents` is told how each was reached."""
    parents |= dict.fromkeys(roots)
    waiting = list(roots)
    for shape in waiting:  # grows as it goes
        yield shape
        for inner in (*shape.properties.values(), shape.item, shape.others):
            if inner not in parents:
                parents[inner] = shape
                waiting.append(inner)


def _record(shape: Shape) -> Shape:
    """What a list, or a list of lists, holds."""
    return shape if shape.properties else shape.item if shape.item.properties else shape.item.item


def _is_open(shape: Shape) -> bool:
    """The schema does not list the fields, so there may be any."""
    record = _record(shape)
    if record.properties:
        return any(node.get("additionalProperties") or "patternProperties" in node for node in record.nodes)
    types = shape.item.types if "array" in shape.types else shape.types
    return not types or not types.isdisjoint(("object", "array", "string"))
