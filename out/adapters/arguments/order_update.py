# Written by `gen adapters`, which overwrites it.
"""order.update: its arguments."""

from __future__ import annotations

from typing import NotRequired, TypedDict

# fmt: off


class Arguments(TypedDict):
    order_id: str
    """Order number."""
    address: NotRequired[str]
    """New delivery address."""
    remark: NotRequired[str]
    """New note for the warehouse."""
