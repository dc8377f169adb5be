"""What a tool returns, in one line: its first fields, and those with codes, units or a person's words."""

from collections import deque
from dataclasses import dataclass

from codegen.catalog.prose import joined, word
from codegen.catalog.schemas.nodes import Detail, Node, NodeBuilder
from codegen.common.data import Schema, types_of
from codegen.manifest.fields import FieldFilter
from codegen.manifest.tool import Tool
from codegen.manifest.wording import Say

_FIRST_FIELDS = 10
_EXPLAINED_FIELDS = 6
_DEEPEST = 3


@dataclass(frozen=True, slots=True)
class ResultSummary:
    shape: str
    """`{id, total (Unit: cents)}`, or a type."""
    name: str | None
    """The shared schema that `shape` stands for."""
    around: str
    """The words around the shape, with a NUL in its place."""

    @property
    def text(self) -> str:
        return self.with_shape(self.shape)

    def with_shape(self, shape: str) -> str:
        return self.around.replace("\0", shape, 1)


class ResultSummaries:
    def __init__(self, nodes: NodeBuilder) -> None:
        self._nodes = nodes
        self._shapes: dict[tuple[Node, Say], str] = {}

    def of(self, tool: Tool, drafted: Schema, say: Say) -> ResultSummary:
        node = self._nodes.node(tool.manifest.returns or {}, drafted)
        around, name, notes, seen = "\0", None, [], set()
        while node not in seen:
            seen.add(node)
            notes.append(_explanation(node))
            if node.ref:
                name, node = node.ref, self._nodes.shared(node.ref)
            elif items := [part for keys, part in node.parts if keys == ("items",)]:
                name, node, around = None, items[0], say("list_of", shape=around)
        if note := joined(*dict.fromkeys(notes)):
            around += f" ({note})"
        chosen = FieldFilter(tool.manifest.result_fields)
        if tool.manifest.result_fields:
            return ResultSummary(self._shape(node, chosen, say), None, around)
        if (node, say) not in self._shapes:
            self._shapes[node, say] = self._shape(node, chosen, say)
        return ResultSummary(self._shapes[node, say], name, around)

    def _shape(self, root: Node, chosen: FieldFilter, say: Say) -> str:
        names = [name for name in self._nodes.fields(root) if chosen.shows_some_of((name,))]
        if not names:
            return "|".join(types_of(root.limits))
        shown = dict.fromkeys(names[:_FIRST_FIELDS], "") | self._explained(root, chosen)
        listed = [f"{word(path)} ({note})" if note else word(path) for path, note in shown.items()]
        if left := sum(name not in shown for name in names):
            listed.append(say("more_fields", count=left))
        return "{" + ", ".join(listed) + "}"

    def _explained(self, root: Node, chosen: FieldFilter) -> dict[str, str]:
        """By dotted path, nearest first. The spec's are limited in number and depth; a person's are not."""
        wanted = frozenset().union(*map(self._nodes.authorship.routes_to_edits, root.refs))
        found: dict[str, str] = {}
        waiting: deque[tuple[tuple[str, ...], Node]] = deque([((), root)])
        seen = {root}
        while waiting:
            keys, node = waiting.popleft()
            path = ".".join(keys)
            if keys and (node.written or len(found) < _EXPLAINED_FIELDS) and (note := _explanation(node)):
                found[path] = note if found.get(path, note) == note else joined(found[path], note)
            if node.ref and (target := self._nodes.shared(node.ref)) not in seen:
                if target.structure:
                    seen.add(target)
                waiting.append((keys, target))
            for step, part in node.parts:
                inner = (*keys, str(step[1])) if step[0] == "properties" else keys
                near = len(inner) < _DEEPEST or (len(inner) == _DEEPEST and not part.foldable)
                matters = near or part.has_edits or not wanted.isdisjoint(part.refs)
                if matters and chosen.shows_some_of(inner):
                    waiting.append((inner, part))
        return found


def _explanation(node: Node) -> str:
    if not (node.written or node.meanings or node.unit):
        return ""
    prose = node.prose_at(Detail.BARE)
    codes = node.codes_at(Detail.BRIEF) if node.written or not node.has_long_enum else ""
    return joined(prose, codes, node.unit_note)
