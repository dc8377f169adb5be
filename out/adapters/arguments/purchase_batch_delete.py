# Written by `gen adapters`, which overwrites it.
"""purchase.batch_delete: its arguments."""

from __future__ import annotations

from typing import TypedDict

# fmt: off


class Arguments(TypedDict):
    purchase_nos: list[str]
    """采购单号，多个用逗号分隔"""
