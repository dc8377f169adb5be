"""Chooses how much of a schema fits a budget.

Nodes are opened nearest first. A shared schema is opened at most once and each opening costs bytes, so
the work is bounded by the budget, however large or cyclic the graph. Two things are opened whatever they
cost: what a call can't do without, and the way to anything that a person wrote.
"""

import heapq
import itertools
from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum

from codegen.catalog.outline import Detail, Node, Outliner
from codegen.catalog.tokens import json_size
from codegen.common.data import Keys

_DESCRIPTION_KEY = len(',"description":""')
_REFERENCE = len('"$ref":"#/$defs/"')


class _Need(IntEnum):
    REQUIRED = 0
    WRITTEN = 1
    OPTIONAL = 2


@dataclass(slots=True)
class Plan:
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


def plan_within(root: Node, outliner: Outliner, budget: float, prose_budget: float) -> Plan:
    """Long prose is the first to go, then nested prose, then nested structure."""
    for detail, room in ((Detail.LONG, prose_budget), (Detail.BRIEF, budget)):
        if _fill(plan := Plan(detail, detail), root, outliner, room, give_up=True):
            return plan
    _fill(plan := Plan(Detail.BRIEF, Detail.BARE), root, outliner, budget, give_up=False)
    return plan


def plan_whole(root: Node, outliner: Outliner, budget: float) -> Plan:
    """Cuts nothing, unless even the whole would exceed this far larger budget."""
    plan = Plan(Detail.WHOLE, Detail.WHOLE)
    if not _fill(plan, root, outliner, budget, give_up=True):
        _fill(plan := Plan(Detail.WHOLE, Detail.BRIEF), root, outliner, budget, give_up=False)
    return plan


def _fill(plan: Plan, root: Node, outliner: Outliner, room: float, *, give_up: bool) -> bool:
    """Opens what fits. With `give_up`, stops and says so as soon as the room has run out."""
    wanted = frozenset().union(*map(outliner.authorship.routes_to_edits, root.refs))
    order = itertools.count()
    waiting = [(_Need.REQUIRED, 0, 0, next(order), root)]
    plan.mentions.update(root.mentions)
    while waiting:
        need, _, depth, _, node = heapq.heappop(waiting)
        members = [node]
        cost = 0
        if node.ref:
            target = outliner.shared(node.ref)
            if target in plan.opened:
                cost = _REFERENCE + len(node.ref)
            else:
                members.append(target)
                cost = _shallow_size(target, plan.detail(depth))
        cost += sum(_opening_size(member, plan, depth) for member in members)
        if cost > room and give_up:
            return False
        if cost > room and need is _Need.OPTIONAL:
            plan.widened = True
            continue
        room -= cost
        if node.ref:
            plan.uses[node.ref] += 1
        for member in members:
            plan.opened.add(member)
            plan.widened |= member.widened
            plan.mentions.update(member.mentions)
            required = member.structure.get("required", ())
            for keys, part in member.parts:
                plan.mentions.update(part.mentions)
                if part.foldable:
                    optional = keys[0] == "properties" and keys[1] not in required
                    if need is _Need.REQUIRED and not optional:
                        part_need = _Need.REQUIRED
                    elif part.holds_writing or not wanted.isdisjoint(part.refs):
                        part_need = _Need.WRITTEN
                    else:
                        part_need = _Need.OPTIONAL
                    below = depth_of(keys, depth)
                    # At one depth, lists and unions come before objects, and required before optional.
                    rank = 4 * below + 2 * _is_object(part, outliner) + optional
                    heapq.heappush(waiting, (part_need, rank, below, next(order), part))
    return True


def depth_of(keys: Keys, parent_depth: int) -> int:
    """Only properties nest: a list's items and a union's branches stand where their parent stands."""
    return parent_depth + (keys[0] == "properties")


def _is_object(node: Node, outliner: Outliner) -> bool:
    return "properties" in (outliner.shared(node.ref) if node.ref else node).structure


def _opening_size(node: Node, plan: Plan, depth: int) -> int:
    size = sum(
        len(str(keys[-1])) + 4 + _shallow_size(part, plan.detail(depth_of(keys, depth)))
        for keys, part in node.parts
    )
    size += sum(len(keyword) + 6 for keyword in node.structure)
    size += sum(len(name) + 3 for name in node.structure.get("required", ()))
    if node.has_long_enum:
        size += json_size(node.limits.get("enum")) + len(node.codes_at(plan.detail(depth)).encode())
    return size


def _shallow_size(node: Node, detail: Detail) -> int:
    """About what the node takes while it is folded."""
    words = node.prose_at(detail)
    if node.has_long_enum or node.ref:
        size = len('{"type":"object"}')
    else:
        size = json_size(node.limits)
        words += node.codes_at(detail) if node.meanings else ""
    if examples := node.examples_at(detail):
        size += json_size({"examples": examples})
    return size + (len(words.encode()) + _DESCRIPTION_KEY if words else 0)
