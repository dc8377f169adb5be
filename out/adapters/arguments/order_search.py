# Written by `gen adapters`, which overwrites it.
"""order.search: its arguments."""

from __future__ import annotations

from typing import Literal, NotRequired, TypedDict

# fmt: off


class Arguments(TypedDict):
    customer_id: NotRequired[str]
    """Customer number."""
    order_status: NotRequired[Literal["U", "P", "S", "F", "C", "R"]]
    """Order status."""
    created_from: NotRequired[int]
    """Earliest time of creation, epoch milliseconds. Unit: epoch milliseconds"""
    created_to: NotRequired[int]
    """Latest time of creation, epoch milliseconds. Unit: epoch milliseconds"""
    page_no: NotRequired[int]
    """Page number, from 1."""
    page_size: NotRequired[int]
    """Rows a page."""
