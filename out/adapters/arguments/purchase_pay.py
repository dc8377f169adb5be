# Written by `gen adapters`, which overwrites it.
"""purchase.pay: its arguments."""

from __future__ import annotations

from typing import TypedDict

# fmt: off


class Arguments(TypedDict):
    purchase_no: str
    """采购单号"""
    amount: int
    """付款金额 Unit: 分（0.01 元）"""
