"""A spec's path key as a template that no value can break out of."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from codegen.common.errors import InputError
from codegen.common.routes import PLACEHOLDER, in_braces, placeholder_name
from codegen.gateway.errors import bad_argument

_QUERY_TEMPLATE = re.compile(r"\{[?&#][^{}]*\}")
_CLIMB = re.compile(r"(?:^|[/\\])\.\.(?:$|[/\\;\x00?#]|\s+(?:$|[/\\]))")
_SLASH = re.compile(r"/(?![^{}]*\})")
_RESOURCE_NAME = re.compile(r"\^?(?:[\w-]+|\[\^\\?/\]\+)(?:\\?/(?:[\w-]+|\[\^\\?/\]\+|\.[+*]))+\$?")
"""The pattern that gRPC's generators write for `{name=shelves/*/books/*}`."""
_PLAIN = re.compile(r"[\w-]+").fullmatch
_LITERAL = "/:@!$&'()*+,;=%"


def is_resource_name(pattern: object) -> bool:
    """Whether a parameter's pattern shows that its value is several segments of the path."""
    return isinstance(pattern, str) and _RESOURCE_NAME.fullmatch(pattern) is not None


class PathTemplate:
    def __init__(self, key: str, parameters: Mapping[str, str]) -> None:
        """`parameters` maps each path argument's wire name to its parameter."""
        self._parameters = parameters
        self.spanning: set[str] = set()
        """Placeholders such as `{+name}` or `{path*}`, whose values keep their slashes."""
        path, _, query = _QUERY_TEMPLATE.sub("", in_braces(key, parameters)).partition("#")[0].partition("?")
        self._segments = [self._pieces(each) for each in _SLASH.split(path.removeprefix("/"))]
        self._query = [
            (unquote(each.partition("=")[0]), self._pieces(each)) for each in query.split("&") if each
        ]
        self.query_names = [name for name, _ in self._query]

    def _pieces(self, template: str) -> list[str]:
        """Literal text and wire names in turn."""
        pieces = PLACEHOLDER.split(template)
        pieces[::2] = [quote(literal, safe=_LITERAL) for literal in pieces[::2]]
        for at in range(1, len(pieces), 2):
            written = pieces[at]
            if written not in self._parameters:
                pieces[at] = placeholder_name(written)
            if written.startswith("+") or written.endswith(("+", "*")):
                self.spanning.add(pieces[at])
        return pieces

    def path(self, values: Mapping[str, str]) -> str:
        path = ""
        for pieces in self._segments:
            path += "/" + (self._segment(pieces, values) if len(pieces) > 1 else pieces[0])
        return path

    def query(self, values: Mapping[str, str], given: set[str]) -> list[str]:
        """What the key itself holds after `?`, but for the names that an argument has given."""
        return [
            _filled(pieces, values)
            for name, pieces in self._query
            if name not in given and all(each in values for each in pieces[1::2])
        ]

    def _segment(self, pieces: list[str], values: Mapping[str, str]) -> str:
        for name in pieces[1::2]:
            if name not in values:
                raise InputError(f"nothing fills {{{name}}} in the path. Make its parameter required.")
            if not values[name]:
                raise bad_argument(self._parameters[name], "is part of the path and can't be empty")
        segment = _filled(pieces, values)
        if _PLAIN(segment):
            return segment
        # Proxies and servers each decode once more, so an escaped slash is no protection.
        decoded = unquote(unquote(unquote(segment)))
        vanishes = decoded.partition(";")[0] in ("", ".", "./") and not segment.startswith(";")
        if vanishes or _CLIMB.search(decoded):
            problem = "is part of the path, so it can't be '.', start with ';' or climb with '..'"
            raise bad_argument(self._parameters[pieces[1]], problem)
        return segment


def _filled(pieces: list[str], values: Mapping[str, str]) -> str:
    filled = list(pieces)
    for at in range(1, len(pieces), 2):
        filled[at] = values[pieces[at]]
        if pieces[at - 1].endswith("'") and pieces[at + 1].startswith("'"):  # OData: Vendors('Baker''s')
            filled[at] = filled[at].replace("%27", "%27%27")
    return "".join(filled)
