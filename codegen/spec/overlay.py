"""OpenAPI Overlays 1.0 and 1.1: corrections to a spec that its user does not own."""

from collections.abc import Sequence
from typing import Any

import jsonpath

from codegen.common.data import as_map
from codegen.spec.diagnostics import Diagnostics
from codegen.spec.source import Place, Source, is_true, refusal, text_of
from codegen.yamlio import read as yaml_read
from codegen.yamlio.parsed import MAX_DEPTH, TOO_DEEP

ADDS_ONLY = "x-adds-only"
"""Marks an overlay that never replaces what the spec says, even once a newer spec says more."""

_ACTION_KEYS = ("update", "remove", "copy")
_STRUCTURE = ("$ref", "properties", "items", "allOf", "anyOf", "oneOf", "enum")


class _Environment(jsonpath.JSONPathEnvironment):
    max_recursion_depth = MAX_DEPTH + 1


def apply_overlays(spec: Source, overlays: Sequence[Source], diagnostics: Diagnostics) -> None:
    # An action must change one place, not every alias of it.
    spec.data, spec.aliased = _copy(spec.data, (spec,)), {}
    for overlay in overlays:
        yaml_read.parse(overlay.text, overlay.address)  # people write overlays, so a repeated key is an error
        data = as_map(overlay.data)
        if "overlay" not in data or type(data.get("actions")) is not list:
            raise refusal((overlay,), "is not an Overlay. Give it `overlay: 1.1.0` and a list of `actions`.")
        for index, action in enumerate(data["actions"]):
            _apply(spec, as_map(action), (overlay, "actions", index), diagnostics)


def _apply(spec: Source, action: dict[Any, Any], place: Place, diagnostics: Diagnostics) -> None:
    if "target" not in action or action.keys().isdisjoint(_ACTION_KEYS):
        raise refusal(place, "an action needs `target` and one of `update`, `remove` and `copy`. Add it.")
    matches = _select(spec, action, "target", place)
    if not matches:
        message = f"{action['target']} matches nothing, so this action does nothing. Correct or remove it."
        diagnostics.warn((*place, "target"), "idle-overlay", message)
    if is_true(action.get("remove")):
        _remove(matches, place)
        return
    if "copy" in action:
        sources = _select(spec, action, "copy", place)
        if len(sources) != 1:
            raise refusal(
                (*place, "copy"), f"`copy` matches {len(sources)} values. Make it match exactly one."
            )
        update = _copy(sources[0].obj, (*place, "copy"))
    elif "update" in action:
        update = action["update"]
    else:
        return
    appends_lists = text_of(place[0].data["overlay"]).startswith("1.0")
    for match in matches:
        target: Any = match.obj
        fresh = _copy(update, (*place, "update"))
        if type(target) is list:
            nests = appends_lists and all(type(each) is list for each in target) and bool(target)
            target += fresh if type(fresh) is list and not nests else [fresh]
        elif type(target) is dict and type(fresh) is dict:
            (_add if is_true(place[0].data.get(ADDS_ONLY)) else _merge)(target, fresh)
        elif type(target) is dict or match.parent is None:
            raise refusal(place, f"{match.path} is a mapping, so its update must be one. Correct the action.")
        else:
            match.parent.obj[match.parts[-1]] = fresh


def _select(spec: Source, action: dict[Any, Any], key: str, place: Place) -> list[Any]:
    """By RFC 9535, or else in the older dialect that many overlays use, as in `@.x-internal`."""
    expression = text_of(action[key]).strip()
    problem = "it must start with $"
    for strict in (True, False) if expression.startswith("$") else ():
        try:
            found = _Environment(strict=strict).finditer(expression, spec.data)
            return list({match.parts: match for match in found}.values())
        except (jsonpath.JSONPathError, RecursionError) as error:
            problem = str(error).partition("\n")[0]
    example = "$.paths['/orders'].get"
    raise refusal((*place, key), f"`{key}` is no valid JSONPath: {problem}. Write it like {example}.")


def _remove(matches: list[Any], place: Place) -> None:
    if any(match.parent is None for match in matches):
        raise refusal(place, "this would remove the whole spec. Narrow the target.")
    # The last entries of a list go first, so that the indexes of the others hold.
    for match in sorted(matches, key=lambda each: -each.parts[-1] if type(each.parts[-1]) is int else 0):
        del match.parent.obj[match.parts[-1]]


def _merge(target: dict[Any, Any], update: dict[Any, Any]) -> None:
    for key, value in update.items():
        if type(value) is dict and type(target.get(key)) is dict:
            _merge(target[key], value)
        elif type(value) is list and type(target.get(key)) is list:
            target[key] += value
        else:
            target[key] = value


def _add(target: dict[Any, Any], update: dict[Any, Any]) -> None:
    """An update with a type or a reference is a whole schema, and fills only a place that has none."""
    if type(update.get("type", update.get("$ref"))) in (str, list):
        if any(map(target.get, _STRUCTURE)) or target.get("type", "object") != "object":
            return
        for key in ("type", *_STRUCTURE):
            target.pop(key, None)
    for key, value in update.items():
        present = target.get(key)
        if type(value) is dict and type(present) is dict:
            _add(present, value)
        elif key == "parameters" and type(value) is list and type(present) is list:
            known = [(as_map(each).get("name"), as_map(each).get("in")) for each in present]
            # Of two parameters with one name the later counts, and the spec's may be behind a reference.
            present[:0] = [e for e in value if (as_map(e).get("name"), as_map(e).get("in")) not in known]
        elif present is None:
            target[key] = value


def _copy(value: Any, place: Place) -> Any:
    if type(value) not in (dict, list):
        return value
    if len(place) > MAX_DEPTH:
        raise refusal(place, TOO_DEEP)
    if type(value) is list:
        return [_copy(each, (*place, index)) for index, each in enumerate(value)]
    return {key: _copy(each, (*place, key)) for key, each in value.items()}
