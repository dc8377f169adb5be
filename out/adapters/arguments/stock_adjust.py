# Written by `gen adapters`, which overwrites it.
"""stock.adjust: its arguments."""

from __future__ import annotations

from typing import Literal, TypedDict

# fmt: off


class Arguments(TypedDict):
    material_code: str
    """物料编码"""
    quantity: int
    """调整后的数量（件）"""
    reason: Literal["PY", "PK", "BS"]
    """调整原因"""
