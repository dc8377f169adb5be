"""The three-way merge of plain data: the last draft, the person's file and the fresh draft.

What nobody touched follows the fresh draft. What a person wrote or deleted stays. Where both changed,
the person's value stays and the field is reported.
"""

from typing import Any

from codegen.common.data import same
from codegen.text.todo import is_open, without_questions

MISSING: Any = object()
"""An absent key, which is not the same as `null`."""

Field = tuple[str, ...]

_SETS = frozenset({"required", "required_permissions", "sensitive_fields", "tags"})
_BRANCHES = frozenset({"oneOf", "anyOf", "allOf", "prefixItems"})


def merge(base: Any, edited: Any, fresh: Any, clashes: list[Field], field: Field = ()) -> Any:
    """The merged value, or MISSING. Fields that both sides changed are added to `clashes`."""
    if same(edited, base):
        return fresh
    if same(fresh, base) or same(fresh, edited):
        return edited
    key = field[-1] if field else ""
    if key == "x-enum-descriptions" and fresh is MISSING and isinstance(edited, dict):
        fresh = {}
    if isinstance(edited, dict) and isinstance(fresh, dict):
        before = base if isinstance(base, dict) else {}
        values = {}
        for name in fresh | edited:
            sides = before.get(name, MISSING), edited.get(name, MISSING), fresh.get(name, MISSING)
            values[name] = merge(*sides, clashes, (*field, name))
        return {name: value for name, value in values.items() if value is not MISSING}
    if key in _SETS and all(side is MISSING or isinstance(side, list) for side in (base, edited, fresh)):
        return _merge_sets(*([] if side is MISSING else side for side in (base, edited, fresh)))
    if key in _BRANCHES and _line_up(base, edited) and _line_up(base, fresh):
        rows = enumerate(zip(base, edited, fresh, strict=True))
        return [merge(*sides, clashes, (*field, str(number))) for number, sides in rows]
    if _only_asks(base, fresh) or _answer_to(fresh, edited):
        return edited
    if is_open(fresh) and (answer := _answer_to(base, edited)):
        return without_questions(fresh) + answer
    clashes.append(field)
    return edited


def _merge_sets(base: list[Any], edited: list[Any], fresh: list[Any]) -> list[Any]:
    kept = [member for member in edited if member in fresh or member not in base]
    return kept + [member for member in fresh if member not in base and member not in edited]


def _line_up(one: Any, other: Any) -> bool:
    """Whether two lists of schemas hold the same branches in the same order."""

    def marks(branches: list[Any]) -> list[Any]:
        keys = ("$ref", "type", "required", "const", "enum")
        return [
            [*map(each.get, keys), next(iter(each.get("properties") or ()), None)]
            if isinstance(each, dict)
            else each
            for each in branches
        ]

    return isinstance(one, list) and isinstance(other, list) and marks(one) == marks(other)


def _only_asks(base: Any, fresh: Any) -> bool:
    """Whether the drafts differ only in a TODO question, which is no conflict with a person's answer."""
    if fresh is MISSING:
        return is_open(base)
    if not isinstance(fresh, str) or not (is_open(fresh) or is_open(base)):
        return False
    known = without_questions(fresh)
    return not known or (isinstance(base, str) and known == without_questions(base))


def _answer_to(draft: Any, edited: Any) -> str:
    """What a person put in place of the question, if they left the drafted lines before it alone."""
    known = without_questions(draft) if is_open(draft) else ""
    is_kept = known and isinstance(edited, str) and edited.startswith(known)
    return edited.removeprefix(known) if is_kept else ""
