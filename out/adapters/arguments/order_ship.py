# Written by `gen adapters`, which overwrites it.
"""order.ship: its arguments."""

from __future__ import annotations

from typing import Literal, TypedDict

# fmt: off


class Arguments(TypedDict):
    order_id: str
    """Order number."""
    carrier: Literal["SF", "EMS", "DHL"]
    """Carrier"""
    tracking_no: str
    """Tracking number from the carrier."""
