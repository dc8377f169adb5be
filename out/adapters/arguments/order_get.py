# Written by `gen adapters`, which overwrites it.
"""order.get: its arguments."""

from __future__ import annotations

from typing import TypedDict

# fmt: off


class Arguments(TypedDict):
    order_id: str
    """Order number."""
