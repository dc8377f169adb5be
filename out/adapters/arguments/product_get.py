# Written by `gen adapters`, which overwrites it.
"""product.get: its arguments."""

from __future__ import annotations

from typing import TypedDict

# fmt: off


class Arguments(TypedDict):
    sku: str
    """Product code."""
