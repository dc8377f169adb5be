"""Matching the operations of the current spec with those of the last run, through renames and moves."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from codegen.common.routes import PLACEHOLDER


def id_stem(operation_id: str) -> str:
    """Generators number repeated ids in order, so `listUsingGET_1` can pass to another operation."""
    return operation_id.rstrip("0123456789").rstrip("_")


class Identity(NamedTuple):
    method: str
    path: str
    operation_id: str
    title: str

    @property
    def key(self) -> str:
        return f"{self.method} {self.path}"

    @property
    def id_stem(self) -> str:
        return id_stem(self.operation_id)

    @property
    def route(self) -> tuple[str, str]:
        return self.method, PLACEHOLDER.sub("{}", self.path).rstrip("/").lower()

    @property
    def plain_title(self) -> str:
        return self.title.lower().rstrip(".。")


def match(before: Sequence[Identity], now: Sequence[Identity]) -> dict[int, int]:
    """Map indexes of `before` to those of `now`. Each key is tried in turn, and matches only where it is unique."""
    stems = [Counter(each.id_stem for each in side) for side in (before, now)]

    def own_id(each: Identity) -> Hashable:
        is_numbered = any(counts[each.id_stem] > 1 for counts in stems)
        return each.operation_id and (each.operation_id, each.plain_title if is_numbered else "")

    def unversioned(each: Identity) -> Hashable:
        return each.method, re.sub(r"/(?:api|v\d[\w.]*)(?=/|$)", "", each.route[1])

    keys: list[Callable[[Identity], Hashable]] = [
        lambda each: (each.key, each.id_stem),
        own_id,
        lambda each: each.key,
        lambda each: each.route,
        unversioned,
        lambda each: each.title and (each.method, each.plain_title),
    ]
    pairs: dict[int, int] = {}
    old, new = dict(enumerate(before)), dict(enumerate(now))
    for key in keys:
        olds, news = _by_unique_key(old, key), _by_unique_key(new, key) if old else {}
        for found in olds.keys() & news.keys():
            pairs[olds[found]] = news[found]
            del old[olds[found]], new[news[found]]
    return pairs


def _by_unique_key(
    identities: dict[int, Identity], key: Callable[[Identity], Hashable]
) -> dict[Hashable, int]:
    keys = {place: key(each) for place, each in identities.items()}
    counts = Counter(keys.values())
    return {found: place for place, found in keys.items() if found and counts[found] == 1}
