# Written by `gen adapters`, which overwrites it.
"""purchase.get: its arguments."""

from __future__ import annotations

from typing import TypedDict

# fmt: off


class Arguments(TypedDict):
    purchase_no: str
    """采购单号"""
