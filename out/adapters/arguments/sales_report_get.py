# Written by `gen adapters`, which overwrites it.
"""sales_report.get: its arguments."""

from __future__ import annotations

from typing import TypedDict

# fmt: off


class Arguments(TypedDict):
    day: str
    """The day, as yyyyMMdd."""
