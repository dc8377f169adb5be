"""Keeps a back end's address, paths, header names and credentials out of the text that a model reads."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from codegen.common.data import as_map
from codegen.manifest.tool import Tool

HIDDEN = "…"

_END = r"[^\s<>\"'`)\]\u3000-\uffff]*(?<![.,;:!?])"
_TRACE = re.compile(
    rf"(?:\b(?P<method>GET|PUT|POST|PATCH|DELETE|HEAD) +)?"
    rf"(?:(?P<url>(?i:https?|wss?)://{_END})|(?<![A-Za-z0-9_/.)\]}}*<>~-])(?P<path>/[A-Za-z{{_.$]{_END}))"
    r"|(?<![A-Za-z0-9_-])(?P<header>[Xx]-[A-Za-z]\w+(?:-\w+)*)"
    r"|(?<![\w/.-])(?P<relative>\w++(?:/[\w{}-]++)++)",
    re.ASCII,
)
_EXAMPLE_HOST = re.compile(r"//(?:[\w-]+\.)*(?:example|(?:my|your)[\w-]*)\.|//$")
_VARIABLE = re.compile(r"\{[^{}/]*\}|(?<=/):\w+")
_DANGLING_LINK = re.compile(
    rf"\s*(?:\((?:see:? )?{HIDDEN}\)|<{HIDDEN}>|\b(?:more info(?:rmation)?(?: at)?|see(?: also)?|ref):? {HIDDEN}\.?)",
    re.IGNORECASE,
)


class Redactor:
    """What one system's manifests know about the wire."""

    def __init__(self, tools: Sequence[Tool]) -> None:
        system = tools[0].system
        credentials = system.credentials.values()
        urls = {system.base_url, *(url for each in credentials for url in each.urls)}
        urls |= {tool.manifest.http.base_url for tool in tools}
        places = [_host_and_path(url) for url in urls if url]
        self._base_paths = sorted({path for _, path in places if path}, key=len, reverse=True)
        self._hosts = _any_of({host for host, _ in places if host}, rf"(?::\d+)?(?:/{_END})?")
        self._tools: dict[str, dict[str, str]] = {}
        self._headers: dict[str, str] = {}
        addresses = list(system.parameters) + [f"{each.place}.{each.name}" for each in credentials]
        hidden = [name.removeprefix("header.") for name in addresses if name.startswith("header.")]
        for tool in tools:
            http = tool.manifest.http
            self._tools.setdefault(_route(http.path), {})[http.method] = tool.id
            hidden += filter(None, [http.idempotency_header])
            for parameter, argument in http.arguments.items():
                if argument.place == "header" and argument.name:
                    shown = HIDDEN if parameter in tool.manifest.hidden else parameter
                    self._headers.setdefault(argument.name.lower(), shown)
        self._headers |= {name.lower(): HIDDEN for name in [*hidden, "Authorization"]}
        for tool in tools:
            for parameter in self._headers.keys() & as_map(tool.manifest.parameters.get("properties")).keys():
                if parameter not in tool.manifest.hidden:
                    del self._headers[parameter]  # the model has to know it by this name anyway
        self._roots = {_root(path) for path in [*self._tools, *self._base_paths]}
        holders = [system, *credentials, *system.parameters.values()]
        variables = {
            getattr(each, key) for each in holders for key in each.__struct_fields__ if key.endswith("env")
        }
        self._variables = [name for name in variables if name]
        # A header called `Range` or `token` is an ordinary word, unless the text calls it a header.
        self._plain_headers = _any_of(
            {name for name in self._headers if name.isalpha()},
            r"(?=[`'\"]? ?(?:(?:HTTP |request )?header|请求头)|: Bearer)",
        )
        self._coined_headers = _any_of({name for name in self._headers if not name.isalpha()})
        self._scrubbed: dict[tuple[str, bool], str] = {}

    def scrub(self, text: str, *, keep_links: bool = False) -> str:
        """A known path becomes its tool's id and a header its parameter. Other traces become `…`."""
        if (text, keep_links) not in self._scrubbed:
            self._scrubbed[text, keep_links] = self._scrub(text, keep_links)
        return self._scrubbed[text, keep_links]

    def shows_in(self, value: object) -> bool:
        return not isinstance(value, int | float) and self.scrub(str(value), keep_links=True) != str(value)

    def _scrub(self, text: str, keep_links: bool) -> str:
        for name in self._variables:
            text = text.replace(name, HIDDEN)
        for names, pattern in (self._plain_headers, self._coined_headers):
            if any(map(text.lower().__contains__, names)):
                text = re.sub(pattern, lambda found: self._headers.get(found[0].lower(), HIDDEN), text)
        if "/" in text or "x-" in text or "X-" in text:
            text = _TRACE.sub(lambda found: self._stand_in(found, keep_links), text)
        if any(map(text.lower().__contains__, self._hosts[0])):
            text = re.sub(self._hosts[1], HIDDEN, text)
        return _DANGLING_LINK.sub("", text) if HIDDEN in text else text

    def _stand_in(self, found: re.Match[str], keep_links: bool) -> str:
        if found["header"]:
            return HIDDEN if "header" in found.string.lower() or found[0].count("-") > 1 else found[0]
        if url := found["url"]:
            harmless = (keep_links or _EXAMPLE_HOST.search(url)) and not re.search(self._hosts[1], url)
            return found[0] if harmless else HIDDEN
        path = _route(found["path"] or f"/{found['relative']}")
        for route in (path, *(path.removeprefix(base) for base in self._base_paths)):
            if methods := self._tools.get(route):
                only = next(iter(methods.values())) if len(methods) == 1 else HIDDEN
                return methods.get(found["method"], only)
        ours = found["method"] or (found["path"] and _root(path) in self._roots)
        return HIDDEN if ours else found[0]


def _host_and_path(url: str) -> tuple[str, str]:
    try:
        parts = urlsplit(url)
    except ValueError:
        return "", ""
    host = parts.hostname or ""
    if host and "." not in host:  # `orders` is also a word, so it counts only with its port or in a URL
        host = parts.netloc.lower() if ":" in parts.netloc else f"//{host}"
    return host, parts.path.rstrip("/")


def _route(path: str) -> str:
    return _VARIABLE.sub("{}", path.partition("?")[0].partition("#")[0]).rstrip("/")


def _root(route: str) -> str:
    return route.lstrip("/").partition("/")[0]


def _any_of(names: set[str], then: str = "") -> tuple[list[str], str]:
    """Lower-case names, and a pattern that finds any of them whole. It is compiled only if one occurs."""
    ordered = sorted(names, key=lambda name: (-len(name), name))
    choice = "|".join(map(re.escape, ordered)) or "(?!)"
    return ordered, rf"(?ai)(?:(?<![\w-])|(?=//))(?:{choice})(?![\w-]){then}"
