# Written by `gen adapters`, which overwrites it.
"""order.refund: its arguments."""

from __future__ import annotations

from typing import TypedDict

# fmt: off


class Arguments(TypedDict):
    order_id: str
    """Order number."""
    amount: int
    """Amount to pay back, in cents. Unit: cents"""
    reason: str
    """Shown on the customer's statement."""
