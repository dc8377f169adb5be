"""Sets of tools, and which tools reach which shared schemas.

Large APIs have thousands of tools that all reach one great cycle of schemas. Keeping a `set` for each schema
would take memory in proportion to tools times schemas, so a ToolSet keeps one bit for each tool.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import TypeVar

from codegen.manifest.tool import Tool

Node = TypeVar("Node", bound=Hashable)


@dataclass(frozen=True, slots=True)
class ToolSet:
    """Some of a list of tools, in that list's order. Only sets from the same list can be combined."""

    _tools: Sequence[Tool] = ()
    _bits: int = 0

    @classmethod
    def one(cls, tools: Sequence[Tool], position: int) -> "ToolSet":
        return cls(tools, 1 << position)

    @classmethod
    def where(cls, tools: Sequence[Tool], test: Callable[[Tool], bool]) -> "ToolSet":
        return cls(tools, int("0" + "".join("1" if test(tool) else "0" for tool in reversed(tools)), 2))

    @staticmethod
    def union(sets: Iterable["ToolSet"]) -> "ToolSet":
        return reduce(or_, sets, NO_TOOLS)

    def __iter__(self) -> Iterator[Tool]:
        bits = self._bits
        while bits:
            lowest = bits & -bits
            yield self._tools[lowest.bit_length() - 1]
            bits ^= lowest

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __bool__(self) -> bool:
        return bool(self._bits)

    def __or__(self, other: "ToolSet") -> "ToolSet":
        if not (self._bits and other._bits):
            return self if self._bits else other
        return ToolSet(self._tools, self._bits | other._bits)

    def __and__(self, other: "ToolSet") -> "ToolSet":
        return ToolSet(self._tools, self._bits & other._bits)

    def __sub__(self, other: "ToolSet") -> "ToolSet":
        return ToolSet(self._tools, self._bits & ~other._bits) if other._bits else self

    @staticmethod
    def count(sets: Iterable["ToolSet"], tools: Sequence[Tool]) -> dict[Tool, int]:
        """For each of `tools`, how many of the sets hold it."""
        digits: list[int] = []  # binary counters for all tools at once, one integer for each digit
        for each in sets:
            carry = each._bits
            for place, digit in enumerate(digits):
                digits[place], carry = digit ^ carry, digit & carry
                if not carry:
                    break
            if carry:
                digits.append(carry)
        columns = zip(*(f"{digit:0{len(tools)}b}" for digit in reversed(digits)), strict=True)
        counts = [int("".join(column), 2) for column in columns][::-1] or [0] * len(tools)
        return dict(zip(tools, counts, strict=True))


NO_TOOLS = ToolSet()


def reaching_tools(
    starts: Mapping[Node, ToolSet], edges: Callable[[Node], Iterable[Node]]
) -> dict[Node, ToolSet]:
    """For each node reached from `starts`, the tools of all the starts that reach it, in linear time."""
    reached = dict(starts)
    for cycle in reversed(_cycles(starts, edges)):
        tools = ToolSet.union(reached.get(node, NO_TOOLS) for node in cycle)
        inside = dict.fromkeys(cycle, tools)
        for other in {other for node in cycle for other in edges(node) if other not in inside}:
            reached[other] = reached.get(other, NO_TOOLS) | tools
        reached |= inside
    return reached


def _cycles(starts: Iterable[Node], edges: Callable[[Node], Iterable[Node]]) -> list[list[Node]]:
    """Strongly connected components, each after all that it reaches (Gabow's method, without recursion)."""
    found: list[list[Node]] = []
    position: dict[Node, int | None] = {}  # in `unplaced`; None once the node has its component
    unplaced: list[Node] = []
    boundaries: list[int] = []
    trail: list[tuple[int, Iterator[Node]]] = [(-1, iter(starts))]
    while trail:
        own, others = trail[-1]
        for other in others:
            if other not in position:
                position[other] = len(unplaced)
                boundaries.append(len(unplaced))
                trail.append((len(unplaced), iter(edges(other))))
                unplaced.append(other)
                break
            if (earlier := position[other]) is not None:
                while boundaries[-1] > earlier:
                    boundaries.pop()
        else:
            trail.pop()
            if boundaries and boundaries[-1] == own:
                boundaries.pop()
                found.append(unplaced[own:])
                position |= dict.fromkeys(unplaced[own:])
                del unplaced[own:]
    return found
