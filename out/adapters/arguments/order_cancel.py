# Written by `gen adapters`, which overwrites it.
"""order.cancel: its arguments."""

from __future__ import annotations

from typing import Literal, TypedDict

# fmt: off


class Arguments(TypedDict):
    order_id: str
    """Order number."""
    reason_code: Literal[1, 2, 3, 9]
    """Reason"""
