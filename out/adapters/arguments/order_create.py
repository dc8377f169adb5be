# Written by `gen adapters`, which overwrites it.
"""order.create: its arguments."""

from __future__ import annotations

from typing import Literal, NotRequired, TypedDict

from . import _orders

# fmt: off


class Arguments(TypedDict):
    customer_id: str
    """Customer number."""
    pay_type: NotRequired[Literal["A", "W", "B"]]
    """How the customer pays."""
    items: list[_orders.OrderItem]
    """What is ordered."""
    address: NotRequired[str]
    """Delivery address. Default: the customer's own."""
    remark: NotRequired[str]
    """Note for the warehouse."""
