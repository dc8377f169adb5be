# Written by `gen adapters`, which overwrites it.
"""stock.list: its arguments."""

from __future__ import annotations

from typing import NotRequired, TypedDict

# fmt: off


class Arguments(TypedDict):
    material_code: NotRequired[str]
    """物料编码"""
    warehouse_type: NotRequired[int]
    """仓库类型"""
    page_num: NotRequired[int]
    """页码"""
    page_size: NotRequired[int]
    """每页条数"""
