"""JSON in which no number is rounded. A float holds about 16 digits, so a longer number is a Decimal."""

from decimal import Decimal

import msgspec

_ALWAYS_FITS = 16
"""Characters of a number, its point included."""


def number(text: str) -> float | Decimal:
    """For msgspec's `float_hook` and json's `parse_float`."""
    value = float(text)
    if len(text) <= _ALWAYS_FITS and "e" not in text and "E" not in text:
        return value
    try:
        exact = Decimal(text)
    except ArithmeticError:
        raise ValueError("the number is out of range") from None
    return value if Decimal(repr(value)) == exact else exact


decode = msgspec.json.Decoder(float_hook=number).decode
encode = msgspec.json.Encoder(decimal_format="number").encode
