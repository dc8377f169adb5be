"""A tool id in the making."""

from dataclasses import dataclass

from codegen.draft.naming.lexicon import Words
from codegen.draft.naming.route import Route
from codegen.manifest.model import TOOL_ID_LENGTH
from codegen.spec.model import Heading

_SHORTEST_ABBREVIATION = 3


@dataclass(slots=True, eq=False)
class Name:
    """Spelt `owners_resource.action_marks`. Owners and marks are added to tell clashing names apart."""

    operation: Heading
    route: Route
    resource: Words
    action: Words
    parents: tuple[Words, ...]
    """What the resource belongs to, the nearest last."""
    said: Words
    """All the words of the operation id."""
    owners: frozenset[int] = frozenset()
    """Which of the parents are spelt out."""
    system: Words = ()
    marks: Words = ()

    def spell(self) -> str:
        owners = [*self.system]
        for place in sorted(self.owners):
            owners += _before(self.parents[place], self.resource)
        tool_id = _joined([*owners, *self.resource], [*self.action, *self.marks])
        return tool_id if len(tool_id) <= TOOL_ID_LENGTH else self._shortened(owners)

    def _shortened(self, owners: list[str]) -> str:
        """Gives up the action's last words, then the resource's first, then the ends of the longest words."""
        resource, action = list(self.resource), list(self.action)

        def excess() -> int:
            return len(_joined(owners + resource, [*action, *self.marks])) - TOOL_ID_LENGTH

        while excess() > 0 and len(action) > 1:
            del action[-1]
        while excess() > 0 and len(resource) > 2:
            del resource[0]
        left, right = owners + resource, [*action, *self.marks]
        for length in range(12, _SHORTEST_ABBREVIATION - 1, -1):
            for place, word in enumerate(left[:-1]):
                left[place] = word[:length]
                if len(tool_id := _joined(left, right)) <= TOOL_ID_LENGTH:
                    return tool_id
        if len(tool_id := _joined(left, right)) <= TOOL_ID_LENGTH:
            return tool_id
        ending = "_".join(right)[-TOOL_ID_LENGTH // 2 :].strip("_")
        return _joined(["_".join(left)[: TOOL_ID_LENGTH - len(ending) - 3].strip("_")], [ending])


def _before(owner: Words, resource: Words) -> Words:
    """The owner's words, less those that the resource starts with: not `sales_order_order_line`."""
    for length in range(min(len(owner), len(resource)), 0, -1):
        if owner[-length:] == resource[:length]:
            return owner[:-length]
    return owner


def _joined(resource: list[str], action: list[str]) -> str:
    tool_id = f"{'_'.join(resource)}.{'_'.join(action)}"
    return tool_id if tool_id[0].isalpha() else f"n{tool_id}"
