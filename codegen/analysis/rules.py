"""Tables of heuristics. Each row is a function with examples and a counter-example (`but`), and a test runs them all.

An example is an operation, then any neighbours after `;`, then `=>` and the tool id or risk level that it gets:

    POST /orders/{id}/cancel cancelOrder "A summary" takes:reason,ids=array returns:[id]; GET /orders => order.cancel

`tests/analysis/examples.py` reads this notation and lists its parts.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar, TypeVarTuple

from msgspec import Struct

Inputs = TypeVarTuple("Inputs")
C = TypeVar("C")


class Heuristic(Struct, frozen=True):
    name: str
    examples: tuple[str, ...]
    """The result of each depends on this row."""
    counter_example: str
    """It looks alike, but the row leaves it alone."""


class Table(Generic[*Inputs, C]):
    """Rows in order of precedence. A row that doesn't apply returns something false."""

    def __init__(self) -> None:
        self.rows: dict[Callable[[*Inputs], C], Heuristic] = {}

    def row(self, *examples: str, but: str) -> Callable[[Callable[[*Inputs], C]], Callable[[*Inputs], C]]:
        def add(test: Callable[[*Inputs], C]) -> Callable[[*Inputs], C]:
            self.rows[test] = Heuristic(test.__name__, examples, but)
            return test

        return add

    def first(self, *args: *Inputs) -> C | None:
        for test in self.rows:
            if conclusion := test(*args):
                return conclusion
        return None

    def all(self, *args: *Inputs) -> Iterator[C]:
        return filter(None, (test(*args) for test in self.rows))
