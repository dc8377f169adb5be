"""Sizes. Token counts are estimates: each provider's real counter is a call to its API."""

import math

import msgspec

_ASCII = bytes(range(128))


def json_size(value: object) -> int:
    """Bytes as compact JSON."""
    return len(msgspec.json.encode(value))


def estimate_tokens(text: str | bytes) -> int:
    """A token for four ASCII characters, and one for any other character. Bytes are UTF-8."""
    content = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    others = b"" if content.isascii() else content.translate(None, _ASCII)
    return math.ceil((len(content) - len(others)) / 4) + len(others.decode(errors="surrogatepass"))
