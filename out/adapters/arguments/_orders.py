# Written by `gen adapters`, which overwrites it.
"""The schemas that one system's tools share."""

from __future__ import annotations

from typing import TypedDict

# fmt: off


class OrderItem(TypedDict):
    sku: str
    """Product code."""
    qty: int
    """Number of pieces."""
    price: int
    """Unit price in cents. Unit: cents"""
