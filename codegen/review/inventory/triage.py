"""Which tools to work on now: what they are worth, against how hard they are."""

from typing import Literal

from codegen.manifest.model import Grade

Verdict = Literal["now", "later", "not yet"]

_POINTS: dict[Grade | None, int] = {"low": 0, "medium": 1, None: 1, "high": 2}
_OFTEN, _SOMETIMES = 300, 30


def frequency_of(calls: int) -> Grade:
    return "high" if calls >= _OFTEN else "medium" if calls >= _SOMETIMES else "low"


def triage(frequency: Grade | None, value: Grade | None, difficulty: Grade | None) -> Verdict:
    """A missing grade counts as medium, but nothing is `now` on no evidence at all."""
    gain = _POINTS[frequency] + _POINTS[value] - _POINTS[difficulty]
    if gain <= 0:
        return "not yet"
    return "now" if gain >= 2 and difficulty != "high" and (frequency or value) else "later"
