# Written by `gen adapters`, which overwrites it.
"""customer.get: its arguments."""

from __future__ import annotations

from typing import TypedDict

# fmt: off


class Arguments(TypedDict):
    customer_id: str
    """Customer number."""
