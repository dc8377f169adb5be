"""Sizes. Token counts are estimates: each provider's real counter is a call to its API."""

import math

import msgspec


def json_size(value: object) -> int:
    """Bytes as compact JSON."""
    return len(msgspec.json.encode(value))


def estimate_tokens(text: str) -> int:
    """A token for four ASCII characters, and one for any other character."""
    plain = len(text.encode("ascii", errors="ignore"))
    return math.ceil(plain / 4) + len(text) - plain
