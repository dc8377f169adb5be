# Written by `gen adapters`, which overwrites it.
"""customer.search: its arguments."""

from __future__ import annotations

from typing import TypedDict

# fmt: off


class Arguments(TypedDict):
    keyword: str
    """Part of a name."""
