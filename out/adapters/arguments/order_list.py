# Written by `gen adapters`, which overwrites it.
"""order.list: its arguments."""

from __future__ import annotations

from typing import NotRequired, TypedDict

# fmt: off


class Arguments(TypedDict):
    page_no: NotRequired[int]
    """Page number, from 1."""
    page_size: NotRequired[int]
    """Rows a page."""
