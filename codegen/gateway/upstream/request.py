"""Building a request: a pure function of the manifest, the system's rules and the arguments."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, quote

import msgspec
from multidict import CIMultiDict

from codegen.common.data import Keys
from codegen.common.errors import InputError
from codegen.gateway.caller import Caller
from codegen.gateway.errors import bad_argument
from codegen.gateway.upstream import styles
from codegen.gateway.upstream.body import BodyFormat, Field, fields_of
from codegen.gateway.upstream.injection import ReservedNames, injected_parameters
from codegen.gateway.upstream.path import PathTemplate, is_resource_name
from codegen.manifest.builtin import ONLY_FIELDS
from codegen.manifest.model import Argument
from codegen.manifest.tool import Tool
from codegen.schema.shapes import Shape, field_path

_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f\x85\u2028\u2029]")
_FRAMING = frozenset({"content-length", "transfer-encoding", "connection", "upgrade", "expect", "te"})
_ROUTING = frozenset({"host", "x-forwarded-host", "x-original-url", "x-rewrite-url"})
_ANY_REPLY = "application/json, */*;q=0.8"


@dataclass(slots=True)
class Request:
    """A request as it will be sent. A stub may change any part of it."""

    method: str
    url: str
    """Already percent-encoded."""
    headers: CIMultiDict[str] = field(default_factory=CIMultiDict)
    body: bytes | None = None

    def add_query(self, name: str, value: str) -> None:
        self.url += f"{'&' if '?' in self.url else '?'}{styles.escape(name)}={styles.escape(value)}"

    def add_cookie(self, cookie: str) -> None:
        """`cookie` is `name=value`."""
        self.headers["Cookie"] = "; ".join(filter(None, (self.headers.get("Cookie"), cookie)))


def header_value(parameter: str, value: str) -> str:
    if _CONTROL.search(value):
        raise bad_argument(parameter, "goes in a header, so it can't hold a line break or control character")
    if value != value.strip(" \t"):
        raise bad_argument(parameter, "goes in a header, so it can't start or end with a space")
    return value


def _escape_but_slashes(value: str) -> str:
    """A colon in the last segment would name another method, as in `secrets/7:destroy`."""
    folder, slash, last = value.rpartition("/")
    return quote(folder, safe="/:@") + slash + quote(last, safe="@")


class _RequestParts(msgspec.Struct):
    request: Request
    path: dict[str, str] = {}
    query: list[str] = []
    query_names: set[str] = set()
    fields: list[Field] = []
    whole_body: tuple[str, Any, Shape] | None = None


class RequestPlan:
    """All that is the same for every call of one tool."""

    def __init__(self, tool: Tool, parameters: Shape) -> None:
        self._http, self._parameters = tool.manifest.http, parameters
        accept = self._http.accept
        self._headers = CIMultiDict(Accept=accept if accept and "*" not in accept else _ANY_REPLY)
        self.injected = injected_parameters(tool, parameters)
        own = {each.name: each.argument for each in self.injected if each.argument}
        in_path = {str(a.name): name for name, a in (self._http.arguments | own).items() if a.place == "path"}
        self._path = PathTemplate(self._http.path, in_path)
        self._body = BodyFormat(self._http.content_type, tool.system.charset)
        patterns = {name: parameters.at((name,)).get("pattern") for name in in_path.values()}
        self._resource_names = {name: each for name, each in patterns.items() if is_resource_name(each)}
        ours: list[tuple[str | None, str | None]] = [(each.place, each.name) for each in own.values()]
        ours += [(each.place, each.name) for each in tool.system.credentials.values()]
        merged = [name for place, name in ours if name and place in ("query", "body")]
        self._reserved_in_query = ReservedNames([*merged, *self._path.query_names])
        self._reserved_in_body = ReservedNames(
            str(each.name) for each in own.values() if each.place in ("query", "body")
        )
        self._named_fields = {a.name: name for name, a in self._http.arguments.items() if a.place == "body"}
        self._reserved_in_cookie = ReservedNames(name for place, name in ours if name and place == "cookie")

    def build(self, base_url: str, arguments: Mapping[str, Any], caller: Caller) -> Request:
        http, headers = self._http, self._headers.copy()
        parts = _RequestParts(Request(http.method, base_url, headers))
        injected, taken = [], set()
        for each in self.injected:
            if (value := each.value(caller)) is not None:
                injected.append((each, value))
                taken.add(each.name)
        for name, value in arguments.items():
            if name in http.arguments and name not in taken:
                self._place(parts, name, http.arguments[name], value, trusted=False)
            elif name not in taken and name != ONLY_FIELDS:
                raise InputError(f"{name} has no place in http.arguments. Convert it in the tool's stub.")
        for each, value in injected:
            if each.argument:
                self._place(parts, each.name, each.argument, value, trusted=True)
        parts.request.url += self._path.path(parts.path)
        if self._path.query_names:
            parts.query[:0] = self._path.query(parts.path, parts.query_names)
        if query := "&".join(filter(None, parts.query)):
            parts.request.url += f"?{query}"
        if body := self._encode_body(parts):
            headers["Content-Type"], parts.request.body = body
        return parts.request

    def left_out(self, params: Mapping[str, Any], arguments: Mapping[str, Any]) -> list[str]:
        """What a model gave that the request does not carry: most nulls, and headers that only we may set.

        `arguments` is what the check made of `params`.
        """
        names = []
        for name, value in params.items():
            if (argument := self._http.arguments.get(name)) is None:
                continue
            if value is None or isinstance(value, (dict, list)):
                if not (nulls := list(_nulls(value, (name,)))):
                    continue
                as_json = styles.is_json(argument.content_type) and value is not None
                as_json = as_json or (argument.place == "body" and self._body.is_json)
                kept = set(_nulls(arguments[name], (name,))) if as_json and name in arguments else set()
                names += [field_path(keys) for keys in nulls if keys not in kept]
            elif argument.place == "header" and str(argument.name).lower() in _FRAMING | _ROUTING:
                names.append(name)
        return names

    def _place(
        self, parts: _RequestParts, parameter: str, argument: Argument, value: Any, trusted: bool
    ) -> None:
        is_json = argument.place == "body" and self._body.is_json
        if value is None and not is_json and parameter in self._parameters.required:
            raise bad_argument(parameter, "is required, and null would reach the system as nothing at all")
        try:
            if argument.place == "body":
                self._place_in_body(parts, parameter, argument, value, trusted)
            elif value is None:
                return
            elif argument.place == "path":
                self._place_in_path(parts, parameter, argument, value)
            elif argument.place in ("header", "cookie"):
                self._place_in_headers(parts, parameter, argument, value, trusted)
            else:
                self._place_in_query(parts, parameter, argument, value, trusted)
        except styles.UnsendableError as error:
            raise bad_argument(parameter, str(error)) from None

    def _place_in_path(self, parts: _RequestParts, parameter: str, argument: Argument, value: Any) -> None:
        name, pattern = argument.name or "", self._resource_names.get(parameter)
        if pattern and not re.fullmatch(
            pattern, styles.text(value)
        ):  # more segments lead to another endpoint
            raise bad_argument(parameter, f"must be a whole resource name that matches {pattern}")
        spans = pattern or argument.allow_reserved or name in self._path.spanning
        parts.path[name] = styles.single(
            name, value, argument, _escape_but_slashes if spans else styles.escape
        )

    def _place_in_headers(
        self, parts: _RequestParts, parameter: str, argument: Argument, value: Any, trusted: bool
    ) -> None:
        name = argument.name or ""
        if argument.place == "cookie":
            raw = argument.style == "cookie"
            for key, each in styles.pairs(name, value, argument, str if raw else styles.escape):
                if ";" in key + each:
                    raise bad_argument(parameter, "goes in a cookie, so it can't hold ';'")
                self._add_cookies(parts, parameter, f"{key}={each}", trusted or not isinstance(value, dict))
        elif name.lower() not in _FRAMING and (trusted or name.lower() not in _ROUTING):
            line = header_value(parameter, styles.single(name, value, argument, str))
            if name.lower() == "cookie":
                self._add_cookies(parts, parameter, line, trusted)
            else:
                parts.request.headers[name] = line

    def _add_cookies(self, parts: _RequestParts, parameter: str, line: str, trusted: bool) -> None:
        if not trusted:
            self._reserved_in_cookie.check(parameter, (each.partition("=")[0] for each in line.split(";")))
        parts.request.add_cookie(header_value(parameter, line))

    def _place_in_query(
        self, parts: _RequestParts, parameter: str, argument: Argument, value: Any, trusted: bool
    ) -> None:
        if argument.place == "query":
            escaped = styles.escape_unreserved if argument.allow_reserved else styles.escape
            members = styles.pairs(argument.name or "", value, argument, escaped)
            parts.query_names.add(argument.name or "")
            trusted = trusted or not isinstance(value, dict) or argument.content_type is not None
        elif argument.content_type and not (form := BodyFormat(argument.content_type)).is_form:
            parts.query.append(styles.escape(styles.as_content(value, argument.content_type)))
            return
        elif isinstance(value, dict):
            form = BodyFormat(argument.content_type)
            fields = fields_of(parameter, value, self._parameters.at((parameter,)))
            members = [member for each in fields for member in form.form_pairs(each)]
        else:
            given = parse_qsl(styles.text(value), keep_blank_values=True)
            members = [(styles.escape(key), styles.escape(each)) for key, each in given]
        if not trusted:
            self._reserved_in_query.check(parameter, (key for key, _ in members))
        parts.query.append(styles.query_text(members))

    def _place_in_body(
        self, parts: _RequestParts, parameter: str, argument: Argument, value: Any, trusted: bool
    ) -> None:
        shape = self._parameters.at((parameter,))
        if argument.name is not None:
            fields = [Field(argument.name, value, argument, shape, parameter)]
        else:
            if value is None and not self._body.is_json:
                return
            parts.whole_body = parameter, value, shape
            fields = fields_of(parameter, value, shape) if isinstance(value, dict) else []
            if not trusted and self._body.is_form and isinstance(value, str):
                self._reserved_in_body.check(
                    parameter, (key for key, _ in parse_qsl(value, keep_blank_values=True))
                )
        for each in fields if not trusted else ():
            if argument.name is None:
                self._reserved_in_body.check(parameter, [each.name])
                if own := self._named_fields.get(each.name):  # or it would escape that parameter's schema
                    raise bad_argument(parameter, f"may not hold {each.name}; give that as {own}")
            if self._body.is_form and isinstance(each.value, dict):
                self._reserved_in_body.check(parameter, (key for key, _ in self._body.form_pairs(each)))
        parts.fields += fields

    def _encode_body(self, parts: _RequestParts) -> tuple[str, bytes] | None:
        if parts.whole_body is None:
            wanted = parts.fields or self._http.body_required
            return self._body.of_fields(parts.fields, self._parameters) if wanted else None
        parameter, value, shape = parts.whole_body
        if isinstance(value, dict):
            return self._body.of_fields(parts.fields, shape)
        if parts.fields:
            raise bad_argument(parameter, "must be an object")
        return self._body.of_value(parameter, value, shape)


def _nulls(value: Any, keys: Keys) -> Iterator[Keys]:
    if value is None:
        yield keys
    elif isinstance(value, (dict, list)):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            if each is None or isinstance(each, (dict, list)):
                yield from _nulls(each, (*keys, key))
