"""Choosing how much of a schema fits a budget, and writing that out as one self-contained schema.

Nodes are opened nearest first. A shared schema is opened at most once and each opening costs bytes, so
the work is bounded by the budget, however large or cyclic the graph. Two things are opened whatever they
cost: what a call can't do without, and the way to anything that a person wrote.

The result accepts every call that the manifest's schema accepts. Folding a subschema widens it, which
would narrow a `not`, an `if` or a `oneOf` around it, so those are relaxed wherever something inside changed.
"""

import heapq
import itertools
import re
from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from codegen.catalog.prose import joined
from codegen.catalog.schemas.keywords import relaxed
from codegen.catalog.schemas.nodes import Detail, Node, NodeBuilder
from codegen.catalog.tokens import json_size
from codegen.common.data import Keys, Schema, types_of
from codegen.manifest.mentions import respelled
from codegen.schema.walk import map_children

_DESCRIPTION_KEY = len(',"description":""')
_NEGLIGIBLE_BYTES = 80
"""An opening of so few bytes costs little more than the mark that would stand for it."""
_MARK = _DESCRIPTION_KEY + 5
_REFERENCE = len('"$ref":"#/$defs/"')
FOLDED = "[…]"
"""Ends the description of a schema that has more to it."""

_DEEPEST_INLINE = 8
_REPEATABLE_BYTES = 60
_SAMPLE_VALUES = 4


class _Need(IntEnum):
    REQUIRED = 0
    WRITTEN = 1
    OPTIONAL = 2


class _Candidate(NamedTuple):
    """A node that waits to be opened. The least goes first."""

    need: _Need
    optional_steps: int
    """The optional properties on the way here."""
    is_object: bool
    depth: int
    order: int
    node: Node


@dataclass(slots=True, eq=False)
class FoldingPlan:
    top: Detail
    """For the parameters themselves."""
    nested: Detail
    opened: set[Node] = field(default_factory=set)
    uses: Counter[str] = field(default_factory=Counter)
    """How many opened references lead to each shared schema."""
    mentions: set[str] = field(default_factory=set)
    widened: bool = False

    def detail(self, depth: int) -> Detail:
        return self.top if depth <= 1 else self.nested


def plan_within(root: Node, nodes: NodeBuilder, budget: float, prose_budget: float) -> FoldingPlan:
    """Long prose is the first to go, then nested prose, then nested structure."""
    for detail, room in ((Detail.LONG, prose_budget), (Detail.BRIEF, budget)):
        if _fill(plan := FoldingPlan(detail, detail), root, nodes, room, give_up=True):
            return plan
    _fill(plan := FoldingPlan(Detail.BRIEF, Detail.BARE), root, nodes, budget, give_up=False)
    return plan


def plan_whole(root: Node, nodes: NodeBuilder, budget: float) -> FoldingPlan:
    """Cuts nothing, unless even the whole would exceed this far larger budget."""
    plan = FoldingPlan(Detail.WHOLE, Detail.WHOLE)
    if not _fill(plan, root, nodes, budget, give_up=True):
        _fill(plan := FoldingPlan(Detail.WHOLE, Detail.BRIEF), root, nodes, budget, give_up=False)
    return plan


def _fill(plan: FoldingPlan, root: Node, nodes: NodeBuilder, room: float, *, give_up: bool) -> bool:
    """Opens what fits. With `give_up`, stops and says so as soon as the room has run out."""
    wanted = frozenset().union(*map(nodes.authorship.routes_to_edits, root.refs))
    order = itertools.count()
    waiting = [_Candidate(_Need.REQUIRED, 0, False, 0, next(order), root)]
    while waiting:
        candidate = heapq.heappop(waiting)
        members, cost = _opening(candidate, plan, nodes)
        if cost > room:
            if give_up:
                return False
            is_negligible = cost <= _NEGLIGIBLE_BYTES and not any(
                part.foldable for each in members for _, part in each.parts
            )
            if candidate.need is _Need.OPTIONAL and not is_negligible:
                plan.widened = True
                continue
        room -= cost
        if candidate.node.ref:
            plan.uses[candidate.node.ref] += 1
        for member in members:
            plan.opened.add(member)
            plan.widened |= member.widened
            plan.mentions.update(member.mentions)
            for keys, part in member.parts:
                plan.mentions.update(part.mentions)
                plan.widened |= part.widened
                if part.foldable:
                    optional = keys[0] == "properties" and keys[1] not in member.structure.get("required", ())
                    need = (
                        _Need.WRITTEN
                        if part.has_edits or not wanted.isdisjoint(part.refs)
                        else _Need.OPTIONAL
                    )
                    if candidate.need is _Need.REQUIRED and not optional:
                        need = _Need.REQUIRED
                    is_object = "properties" in (nodes.shared(part.ref) if part.ref else part).structure
                    depth, optional_steps = (
                        depth_of(keys, candidate.depth),
                        candidate.optional_steps + optional,
                    )
                    heapq.heappush(
                        waiting, _Candidate(need, optional_steps, is_object, depth, next(order), part)
                    )
    return True


def _opening(candidate: _Candidate, plan: FoldingPlan, nodes: NodeBuilder) -> tuple[list[Node], int]:
    """The nodes that open together, a reference with its target, and the bytes that this adds."""
    members, cost = [candidate.node], 0
    if name := candidate.node.ref:
        target = nodes.shared(name)
        if target in plan.opened:
            cost = _REFERENCE + len(name.rpartition(".")[2])
        else:
            members.append(target)
            cost = _shallow_size(target, plan.detail(candidate.depth))
    cost += sum(
        _structure_size(member, plan, candidate.depth) - _MARK * member.foldable for member in members
    )
    return members, cost


def depth_of(keys: Keys, parent_depth: int) -> int:
    """Only properties nest: a list's items and a union's branches stand where their parent stands."""
    return parent_depth + (keys[0] == "properties")


def _structure_size(node: Node, plan: FoldingPlan, depth: int) -> int:
    key = (plan.detail(depth), plan.detail(depth + 1))
    if key not in node.sizes:
        size = sum(len(keyword) + 6 for keyword in node.structure)
        size += sum(len(name) + 3 for name in node.structure.get("required", ()))
        for keys, part in node.parts:
            size += len(str(keys[-1])) + 4 + _shallow_size(part, key[keys[0] == "properties"])
        if node.has_long_enum:
            size += json_size(node.limits.get("enum")) + len(node.codes_at(key[0]).encode())
        node.sizes[key] = size
    return node.sizes[key]


def _shallow_size(node: Node, detail: Detail) -> int:
    """About what the node takes while it is folded."""
    if detail not in node.sizes:
        words = node.prose_at(detail) + node.unit_note
        if node.has_long_enum or node.ref:
            size = len('{"type":"object"}')
        else:
            size = json_size(node.limits)
            words += node.codes_at(detail) if node.meanings else ""
        if examples := node.examples_at(detail):
            size += json_size({"examples": examples})
        node.sizes[detail] = (
            size + _MARK * node.foldable + (len(words.encode()) + _DESCRIPTION_KEY if words else 0)
        )
    return node.sizes[detail]


class Inliner:
    def __init__(self, plan: FoldingPlan, nodes: NodeBuilder, marks: dict[str, str], file_note: str) -> None:
        self._plan, self._nodes, self._marks, self._file_note = plan, nodes, marks, file_note
        self._keys: dict[str, str] = {}
        self._waiting: list[str] = []
        self.folded = False
        """Whether any part of the schema was marked as having more to it."""

    def schema(self, root: Node) -> Schema:
        schema, _ = self._render(root, 0, 0)
        shared = {}
        for name in self._waiting:  # grows as it goes
            shared[self._keys[name]], _ = self._render(self._nodes.shared(name), 2, 0)
        return schema | {"$defs": shared} if shared else schema

    def _render(self, node: Node, depth: int, inlined: int) -> tuple[Schema, bool]:
        """The schema, and whether it may accept more than the manifest's does."""
        if not (node.foldable or node.mentions):
            key = (self._plan.detail(depth), self._file_note)
            if key not in node.rendered:
                node.rendered[key] = _with_items(self._without_structure([node], depth, opened=True))
            return node.rendered[key], node.widened
        opened = node in self._plan.opened or not node.foldable
        target = self._nodes.shared(node.ref) if node.ref else None
        if node.ref and target and opened and self._stays_shared(node.ref, target, inlined):
            schema = self._without_structure([node], depth, opened) | {"$ref": self._reference(node.ref)}
            layers, widened = [node], self._plan.widened
        else:
            layers = [target, node] if target else [node]
            schema, widened = self._without_structure(layers, depth, opened), not opened
        for layer in layers if opened else ():
            widened |= layer.widened
            if layer.structure:
                structure, changed = self._structure(layer, depth, inlined + bool(target))
                schema |= structure
                widened |= changed
        return _with_items(schema), widened

    def _without_structure(self, layers: list[Node], depth: int, opened: bool) -> Schema:
        """All but the structure. A reference's own words come before those of its target."""
        detail = self._plan.detail(depth)
        schema: Schema = {}
        prose, codes, unit = "", "", ""
        examples: list[object] = []
        for layer in layers:
            schema |= layer.limits
            if own := layer.prose_at(detail):
                own = respelled(own, layer.mentions, self._marks)
                prose = joined(own, prose) if "description" in layers[0].written and own != prose else own
            unit, examples = layer.unit_note or unit, layer.examples_at(detail) or examples
            if layer.has_long_enum and not opened:
                examples = schema.pop("enum", [])[:_SAMPLE_VALUES]
            elif layer.meanings:
                codes = layer.codes_at(detail)
        hides_more = not opened and any(each.structure or each.has_long_enum for each in layers)
        self.folded |= hides_more
        file = self._file_note if schema.get("format") == "binary" else ""
        if description := joined(prose, codes, unit, file):
            schema["description"] = f"{description} {FOLDED}" if hides_more else description
        elif hides_more:
            schema["description"] = FOLDED
        if examples:
            schema["examples"] = examples
        return schema

    def _structure(self, node: Node, depth: int, inlined: int) -> tuple[Schema, bool]:
        rendered = [self._render(part, depth_of(keys, depth), inlined) for keys, part in node.parts]
        changed = {keys[0] for (keys, _), (_, widened) in zip(node.parts, rendered, strict=True) if widened}
        results = iter(rendered)
        structure = relaxed(map_children(node.structure, lambda _: next(results)[0]), changed)
        if changed and "anyOf" in structure:
            structure["anyOf"] = list({repr(each): each for each in structure["anyOf"]}.values())
        return structure, bool(changed)

    def _stays_shared(self, name: str, target: Node, inlined: int) -> bool:
        if (
            not target.foldable
            and json_size([target.limits, target.codes_at(Detail.BRIEF)]) <= _REPEATABLE_BYTES
        ):
            return False
        return self._plan.uses[name] > 1 or inlined >= _DEEPEST_INLINE

    def _reference(self, name: str) -> str:
        if name not in self._keys:
            last = re.sub(r"\W+", "_", name.rpartition(".")[2], flags=re.ASCII).strip("_")[-48:]
            key = last if last[:1].isalpha() else f"Shape{last}"
            self._keys[name] = f"{key}_{len(self._keys)}" if key in self._keys.values() else key
            self._waiting.append(name)
        return f"#/$defs/{self._keys[name]}"


def _with_items(schema: Schema) -> Schema:
    """OpenAI refuses an array without them."""
    return schema | {"items": {}} if "items" not in schema and "array" in types_of(schema) else schema
