"""Keeping and dropping result fields by dotted path. Lists are passed through, and `*` is any key."""

from typing import Any

from codegen.manifest.model import ResultFields

_Paths = list[tuple[str, ...]]


class FieldFilter:
    def __init__(self, fields: ResultFields) -> None:
        self._keep, self._drop = _split(fields.keep), _split(fields.drop)

    def apply(self, value: Any) -> Any:
        if self._keep and isinstance(value, (dict, list)):
            value = _kept(value, self._keep)
        return _dropped(value, self._drop)


def _split(paths: list[str]) -> _Paths:
    return [tuple(path.replace("[]", "").strip(".").split(".")) for path in paths]


def _below(paths: _Paths, key: str) -> _Paths:
    """What is left of the paths that go through this key, which may itself hold dots."""
    steps = tuple(key.split("."))
    return [
        path[1:] if path[0] == "*" else path[len(steps) :]
        for path in paths
        if path[0] == "*" or path[: len(steps)] == steps
    ]


def _kept(value: Any, paths: _Paths) -> Any:
    if isinstance(value, list):
        return [_kept(each, paths) for each in value if isinstance(each, (dict, list))]
    kept = {}
    for key, each in value.items():
        below = _below(paths, key)
        if () in below or (below and each is None):
            kept[key] = each
        elif below and isinstance(each, (dict, list)):
            kept[key] = _kept(each, below)
    return kept


def _dropped(value: Any, paths: _Paths) -> Any:
    if paths and isinstance(value, list):
        return [_dropped(each, paths) for each in value]
    if paths and isinstance(value, dict):
        return {
            key: _dropped(each, below)
            for key, each in value.items()
            if () not in (below := _below(paths, key))
        }
    return value
