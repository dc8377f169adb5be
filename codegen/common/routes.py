"""The placeholders of a path, which frameworks write in many ways."""

import re
from collections.abc import Container

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_CONSTRAINED = r"\{(\w+)(?::((?:[^{}]|\{[^{}]*\})*)|\?)\}"
_UNBRACED = r"(?<=/)(?::(\w+)|<(?:\w+:)?(\w+)>)"
_SPANS_SEGMENTS = (".*", ".+", "path")


def in_braces(path: str, declared: Container[str] | None = None) -> str:
    """The path with `{id:[0-9]{3}}` and `{id?}` as `{id}`, and so too `:id` and `<int:id>`.

    Those two may be literal text, so with `declared` they count only if it has their name.
    """
    if ":" not in path and "?}" not in path and "<" not in path:
        return path
    path = re.sub(_CONSTRAINED, lambda at: f"{{{at[1]}{'+' * (at[2] in _SPANS_SEGMENTS)}}}", path)

    def braced(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        return f"{{{name}}}" if declared is None or name in declared else found[0]

    return re.sub(_UNBRACED, braced, path)


def placeholder_name(written: str) -> str:
    """`proxy` for `proxy+`, and `name` for `name=shelves/*`."""
    return written.partition("=")[0].strip("+* ")
