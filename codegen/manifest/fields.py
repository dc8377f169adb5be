"""Keeping and dropping result fields by dotted path. Lists are passed through, and `*` is any key."""

from typing import Any

from codegen.manifest.model import ResultFields

FieldPath = tuple[str, ...]
_Paths = list[FieldPath]


class FieldFilter:
    """The gateway applies it to values; catalogs and lint ask it about schemas."""

    def __init__(self, fields: ResultFields | None) -> None:
        fields = fields or ResultFields()
        self._keep, self._drop = list(map(steps_of, fields.keep)), list(map(steps_of, fields.drop))

    def apply(self, value: Any) -> Any:
        if self._keep and isinstance(value, (dict, list)):
            value = _kept(value, self._keep)
        return _dropped(value, self._drop)

    def shows_some_of(self, field: FieldPath) -> bool:
        keep, drop = self._within(field)
        return bool(keep) and () not in drop

    def shows_all_of(self, field: FieldPath) -> bool:
        keep, drop = self._within(field)
        return () in keep and not drop

    def _within(self, field: FieldPath) -> tuple[_Paths, _Paths]:
        """What is kept and what is dropped inside a field. The empty path is all of it."""
        keep, drop = self._keep or [()], self._drop
        for key in field:
            keep = keep if () in keep else _below(keep, key)
            drop = drop if () in drop else _below(drop, key)
        return keep, drop


def steps_of(path: str) -> FieldPath:
    """`items[].sku` and `items.sku` are the same."""
    return tuple(path.replace("[]", "").strip(".").split("."))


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
