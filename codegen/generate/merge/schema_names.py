"""Which new shared schema is an old one under another name."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping

from codegen.common.data import Schema

_LEAST_OVERLAP = 0.7
_FEWEST_FIELDS = 3


def renamed_schemas(
    before: Mapping[str, Schema], now: Mapping[str, Schema], maybe_alive: Container[str]
) -> dict[str, str]:
    """From old name to new. One that the spec may still have is never matched by its fields alone."""
    by_case = {name.lower(): name for name in before}
    by_draft = {repr(draft): name for name, draft in before.items()}
    renames: dict[str, str] = {}
    for name, draft in now.items():
        if old_name := by_case.get(name.lower()) or by_draft.get(repr(draft)):
            renames.setdefault(old_name, name)
    taken = set(renames.values())
    olds = {name: draft for name, draft in before.items() if name not in renames and name not in maybe_alive}
    return renames | _by_fields(olds, {name: draft for name, draft in now.items() if name not in taken})


def _by_fields(before: Mapping[str, Schema], now: Mapping[str, Schema]) -> dict[str, str]:
    """The pairs that share most of their fields, where neither has another such match."""
    holders = defaultdict(list)
    for name, draft in before.items():
        for field in draft.get("properties", ()):
            holders[field].append(name)
    pairs = []
    for name, draft in now.items():
        fields = draft.get("properties", ())
        for old_name, shared in Counter(old for field in fields for old in holders[field]).items():
            in_either = len(fields) + len(before[old_name]["properties"]) - shared
            if shared >= max(_FEWEST_FIELDS, _LEAST_OVERLAP * in_either):
                pairs.append((old_name, name))
    uses = Counter(name for pair in pairs for name in pair)
    return {old_name: name for old_name, name in pairs if uses[old_name] == uses[name] == 1}
