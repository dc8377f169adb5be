# Written by `gen adapters`, which overwrites it.
"""purchase.add: its arguments."""

from __future__ import annotations

from typing import TypedDict

# fmt: off


class Arguments(TypedDict):
    supplier_id: str
    """供应商编号，8 位数字"""
    material_code: str
    """物料编码"""
    quantity: int
    """采购数量（件）"""
    unit_price: int
    """单价，单位：分 Unit: 分（0.01 元）"""
