# Written by `gen adapters`, which overwrites it.
"""supplier.list: its arguments."""

from __future__ import annotations

from typing import NotRequired, TypedDict

# fmt: off


class Arguments(TypedDict):
    name: NotRequired[str]
    """供应商名称，模糊匹配"""
