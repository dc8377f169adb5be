"""Where a reply stands in a longer list: the real total, and the arguments for the next page.

The manifest's `paging` names the parameters. What the reply itself says goes before what can be counted.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from msgspec import Struct
from msgspec.structs import replace
from multidict import MultiMapping

from codegen.common.data import JsonObject, Keys, as_map
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.styles import text
from codegen.manifest.fields import steps_of
from codegen.manifest.paging import (
    ECHOED_CURSORS,
    HEADERS,
    PAGING_WORDS,
    PARAMETER_KEYS,
    FieldRole,
    Paging,
    Stated,
    main_list,
    may_page,
    parameter_role,
    recognise,
    stated_in,
)
from codegen.manifest.tool import Tool
from codegen.schema.shapes import Shape
from codegen.text.words import folded, split_words

_Facts = dict[FieldRole, Stated]

_HEADER_ROLES = {name.lower(): role for role, names in HEADERS.items() for name in names}
_PAGING_HEADERS = frozenset({*_HEADER_ROLES, "content-range", "link", "x-pagination"})
_NEIGHBOUR = re.compile(r'rel\s*=\s*"?(?:first|prev|last)', re.IGNORECASE)
_NEXT_LINK = re.compile(r'<([^<>]*)>[^<]{0,200}?\brel\s*=\s*"?(?:[\w-]+ )*next\b', re.IGNORECASE)
_COUNTS = frozenset({"count", "total"})
_ONWARD: tuple[FieldRole, ...] = ("link", "cursor", "has_more")
_SMALLEST_CAP, _USUAL_SMALLEST_CAP = 5, 10
_PAGE_LISTS = ("data", "list", "records", "rows", "results", "content", "value", "entries")
"""Beside one of these, `total` counts items. Beside `items` or `lines` it may well be an order's price."""


class Page(Struct, frozen=True):
    keys: Keys = ()
    """Where the main list is in the data."""
    length: int | None = None
    total: int | None = None
    """How many there are in all, where that is known."""
    stated: bool = False
    """The system gave the total. Otherwise the list is known to be whole, and was counted."""
    next_arguments: JsonObject | None = None
    partial: bool = False
    """There is more, or may be, and no arguments are known that lead to it."""
    may_repeat: bool = False
    """`next_arguments` asks for page 1, which is this very page if pages count from 1."""
    may_be_last: bool = False
    """It is so short that it is likely the last, unless the system caps its pages at this length."""


class _NextPage(Struct, frozen=True):
    more: bool
    changes: JsonObject | None = None
    """New values of parameters, in which None takes one out."""
    may_repeat: bool = False
    may_be_last: bool = False


_NO_LIST = Page()
_END, _UNREACHABLE = _NextPage(False), _NextPage(True)


class Pager:
    def __init__(self, tool: Tool, parameters: Shape, returns: Shape) -> None:
        http = tool.manifest.http
        self._parameters = parameters
        arguments = {
            name: (each.name or "", parameters.properties[name])
            for name, each in http.arguments.items()
            if name in parameters.properties and each.place != "path"
        }
        # A manifest with no `paging` may be older than that key.
        drafted = tool.manifest.paging or recognise(arguments, returns) or Paging()
        named = {key: getattr(drafted, key) for key in PARAMETER_KEYS}
        hidden = [
            key for key, name in named.items() if name and steps_of(name)[0] not in parameters.properties
        ]
        self._paging = paging = replace(drafted, **dict.fromkeys(hidden))
        self._by_wire_name = {wire_name: name for name, (wire_name, _) in arguments.items()}
        self._positions = set(filter(None, (paging.page, paging.offset, paging.cursor, paging.last_id)))
        self._ours = {each.name for each in (*http.arguments.values(), *tool.system.credentials.values())}
        self._ours |= {address.partition(".")[2] for address in http.system_arguments}
        names = [each.name or "" for each in http.arguments.values()]
        names += [name for shape in parameters.properties.values() for name in shape.properties]
        self._longest = _SMALLEST_CAP
        """The system's cap on a page, if it has one, is at least this."""
        self._paged = any(named.values()) or any(map(_is_about_pages, names))

    def read(self, reply: Reply | None, data: Any, beside: JsonObject | None, arguments: JsonObject) -> Page:
        headers: Mapping[str, str] = reply.headers if reply else {}
        found = _at(data, self._paging.items) if self._paging.items else None
        found = found if found and isinstance(found.value, list) else main_list(data)
        has_headers = not _PAGING_HEADERS.isdisjoint(map(str.lower, headers))
        if found is None and not (has_headers or self._paged):
            return _NO_LIST
        keys, items = found or ((), None)
        length = None if items is None else len(items)
        self._longest = max(self._longest, length or 0)
        facts = _in_body(data, keys, beside)
        if has_headers:
            facts |= _in_headers(headers)
        if self._paging.total or self._paging.next:
            facts |= self._named(headers, data, beside)
        is_cut = bool(reply and reply.cut)
        counts_more = (_stated_number(facts, "count") or 0) > (length or 0)
        is_a_page = bool(self._paged or (keys and keys[-1] in _PAGE_LISTS) or not _COUNTS.issuperset(facts))
        if not (self._paged or is_cut or (facts and is_a_page) or "total" in facts):
            return Page(keys, length, None if counts_more else length)
        total = _total(facts, length or 0, is_a_page)
        onward = self._as_stated(facts, items, arguments) if not is_cut else _END
        if onward == _END and not is_cut and self._is_first(arguments) and (total or 0) > (length or 0) > 0:
            onward = None  # the total belies it
        if onward is None and items:
            onward = self._counted(len(items), total, facts, arguments)
        onward = onward or _NextPage("has_more" in facts and facts["has_more"].value is True)
        if total is None and not (self._paged or onward.more or is_cut or counts_more):
            return Page(keys, length, length)
        following = _changed(arguments, onward.changes) if onward.changes else arguments
        if following == arguments:
            return Page(keys, length, total, True, partial=onward.more and not onward.changes)
        return Page(keys, length, total, True, following, False, onward.may_repeat, onward.may_be_last)

    def settled(self, page: Page, data: Any, following: Any) -> Page:
        """Settles `may_repeat` or `may_be_last`, given the data that `next_arguments` led to."""
        here, there = (
            [as_map(each).get("id", each) for each in _items_at(whole, page.keys)[:100]]
            for whole in (data, following)
        )
        is_repeated = sum(each in here for each in there) * 2 > len(there)
        if is_repeated and page.may_repeat:
            # Only this is remembered: a list that changed between the two calls also looks like two pages.
            self._paging = replace(self._paging, first=1)
            onward = self._go_to(self._paging.page or "", 2).changes or {}
            return replace(page, next_arguments=_changed(page.next_arguments or {}, onward), may_repeat=False)
        if page.may_be_last and (is_repeated or not there):
            page = replace(page, next_arguments=None)
        return replace(page, may_repeat=False, may_be_last=False)

    def _named(self, headers: Mapping[str, str], data: Any, beside: JsonObject | None) -> _Facts:
        """What the manifest's `total` and `next` point to."""

        def read(path: str | None) -> Stated | None:
            if path and path.startswith("header.") and path[7:] in headers:
                return Stated((path,), headers[path[7:]])
            return (_at(data, path) or _at(beside, path)) if path else None

        facts: _Facts = {}
        if total := read(self._paging.total):
            facts["total"] = total
        if onward := read(self._paging.next):
            facts["cursor" if self._paging.cursor and not _is_url(onward.value) else "link"] = onward
        return facts

    def _as_stated(self, facts: _Facts, items: list[Any] | None, arguments: JsonObject) -> _NextPage | None:
        """None if the reply does not say where to go on."""
        paging = self._paging
        link, cursor, has_more = (facts[role].value if role in facts else None for role in _ONWARD)
        if _is_url(link):
            return self._from_url(str(link), arguments)
        if has_more is False:
            return _END
        if link and not isinstance(link, bool):
            by_offset = folded(facts["link"].path[-1]).endswith(("offset", "start")) or not paging.page
            parameter = (paging.offset if by_offset else paging.page) if _number(link) else None
            if parameter := parameter or paging.cursor:
                return self._go_to(parameter, link)
        if cursor and paging.cursor:
            return self._go_to(paging.cursor, cursor)
        if paging.offset and "offset" in facts and _is_token(facts["offset"].value):
            return self._go_to(paging.offset, facts["offset"].value)
        if cursor and facts["cursor"].path[-1] not in ECHOED_CURSORS:
            return _UNREACHABLE
        if link and not _number(link) and not isinstance(link, bool):
            return _UNREACHABLE
        if paging.last_id and items and has_more and isinstance(items[-1], dict) and "id" in items[-1]:
            return self._go_to(paging.last_id, items[-1]["id"])
        says_end = ("link" in facts and not link) or ("cursor" in facts and paging.cursor)
        says_end = says_end or _is_token(_given(arguments, paging.offset))
        return _END if says_end and not has_more else None

    def _from_url(self, url: str, arguments: JsonObject) -> _NextPage:
        """A link that holds a token which the tool can't send leads nowhere."""
        changes: JsonObject = {}
        unknown = []
        for key, value in parse_qsl(url.partition("?")[2].partition("#")[0]):
            name = self._by_wire_name.get(key) or next(
                (each for each in self._positions if each.endswith(f".{key}")), None
            )
            if name and self._shape(name).types.isdisjoint(("array", "object")):
                changes[name] = self._typed(name, value)
            elif key not in self._ours and parameter_role(key) != "size":
                unknown.append(key)
        moved = {name for name, value in changes.items() if value != _given(arguments, name)}
        moved.discard(self._paging.size or "")
        if any(map(may_page, unknown)) or not (moved & self._positions or (moved and not unknown)):
            return _UNREACHABLE
        return _NextPage(True, dict.fromkeys(self._positions) | changes)

    def _go_to(self, parameter: str, value: Any) -> _NextPage:
        return _NextPage(True, dict.fromkeys(self._positions) | {parameter: self._typed(parameter, value)})

    def _counted(self, length: int, total: int | None, facts: _Facts, arguments: JsonObject) -> _NextPage:
        paging = self._paging
        size = self._asked(arguments, paging.size) or _stated_number(facts, "size")
        has_more = ("has_more" in facts and facts["has_more"].value is True) or bool(
            "link" in facts and facts["link"].value
        )
        pages, is_short = _stated_number(facts, "pages"), length < (size or 1)
        is_full = not is_short or ("size" not in facts and self._may_be_capped(length, arguments))
        may_be_last = is_short and length < _USUAL_SMALLEST_CAP and total is None and not (has_more or pages)
        if paging.offset and not (paging.page and _given(arguments, paging.page) is not None):
            start = _number(_given(arguments, paging.offset))
            first = _stated_number(facts, "offset") if paging.first is None and not start else paging.first
            position = (start if start is not None else first or 0) + length
            more = has_more or (position - (first or 0) < total if total is not None else is_full)
            return replace(self._go_to(paging.offset, position), may_be_last=may_be_last) if more else _END
        if not paging.page:
            limited = bool(paging.size) and size is not None and is_full and "cursor" not in facts
            limited = limited and not (may_be_last and length % 5)  # there is no next page to look at
            is_first = self._is_first(arguments)
            has_more = has_more or (is_first and (pages or 0) > 1)
            return _NextPage(has_more or (length < total and is_first if total is not None else limited))
        page, first, is_known = self._current_page(facts, arguments)
        # Where the system caps the size asked for, only the page's own length is safe to count by.
        before = (page - first) * (size if size and (page - first) * size + length == total else length)
        if pages:
            more = page - first + 1 < pages
        elif total is not None:
            more = before + length < total
        else:
            more = is_full
        onward = self._go_to(paging.page, page + 1)
        return replace(onward, may_repeat=not is_known, may_be_last=may_be_last) if more or has_more else _END

    def _may_be_capped(self, length: int, arguments: JsonObject) -> bool:
        """Whether a page that is shorter than was asked for may be the most that the system gives.

        A size that the spec promises, as its default or by a maximum, is believed unless the length is round.
        """
        size = self._paging.size or ""
        asked, shape = _number(_given(arguments, size)), self._shape(size)
        promised = _number(shape.get("maximum")) or _number(shape.get("default")) or 0
        may_exceed = asked is not None and asked > promised and length >= promised
        return length >= min(self._longest, _USUAL_SMALLEST_CAP) and (may_exceed or length % 5 == 0)

    def _current_page(self, facts: _Facts, arguments: JsonObject) -> tuple[int, int, bool]:
        """This page's number, the first page's, and whether this one's is known. A guess never skips a page."""
        paging = self._paging
        first = None if paging.offset else paging.first
        if (asked := _number(_given(arguments, paging.page))) is not None:
            # Taking pages to count from 1 can only offer one empty page too many.
            return asked, min(asked, 1 if first is None else first), True
        if first is None and (stated := _stated_number(facts, "page")) in (0, 1):
            first = stated
        return first or 0, first or 0, first is not None

    def _is_first(self, arguments: JsonObject) -> bool:
        return not any(_given(arguments, name) for name in self._positions)

    def _shape(self, parameter: str) -> Shape:
        return self._parameters.at(steps_of(parameter))

    def _asked(self, arguments: JsonObject, parameter: str | None) -> int | None:
        return (
            _number(_given(arguments, parameter) or self._shape(parameter).get("default"))
            if parameter
            else None
        )

    def _typed(self, parameter: str, value: Any) -> Any:
        types, written = self._shape(parameter).types, text(value)
        if "string" in types or isinstance(value, (dict, list)):
            return written
        if "boolean" in types:
            return written.lower() in ("true", "1")
        if re.fullmatch(r"-?\d{1,30}(\.\d+)?", written) and not types.isdisjoint(("integer", "number")):
            return float(written) if "." in written else int(written)
        return value


def _in_body(data: Any, keys: Keys, beside: JsonObject | None) -> _Facts:
    facts = stated_in(beside) | stated_in(data) if beside else stated_in(data)
    for key in keys[:-1]:
        data = data[key]
        facts |= stated_in(data)
    return facts


def _in_headers(headers: Mapping[str, str]) -> _Facts:
    facts: _Facts = {}
    with suppress(KeyError, ValueError, RecursionError):
        facts |= stated_in(json.loads(headers["X-Pagination"]))
    for name, value in headers.items():
        if role := _HEADER_ROLES.get(name.lower()):
            facts[role] = Stated((name,), value.lower() == "true" if role == "has_more" else value)
    if not (span := headers.get("Content-Range", "bytes")).startswith("bytes"):
        facts["total"] = Stated(("Content-Range",), span.rpartition("/")[2])
    links = (
        ", ".join(headers.getall("Link", ()))
        if isinstance(headers, MultiMapping)
        else headers.get("Link", "")
    )
    if (link := _NEXT_LINK.search(links)) or _NEIGHBOUR.search(links):
        facts["link"] = Stated(("Link",), link and link[1])
    return facts


def _total(facts: _Facts, length: int, is_a_page: bool) -> int | None:
    if (total := _stated_number(facts, "total")) is not None and total >= length:
        return total
    if is_a_page and (count := _stated_number(facts, "count")) is not None:
        is_length = count == length and "total" not in map(str.lower, facts["count"].path)
        return count if count >= length and not is_length else None
    return None


def _is_about_pages(name: str) -> bool:
    return bool(parameter_role(name)) or not PAGING_WORDS.isdisjoint(split_words(name))


def _is_url(value: Any) -> bool:
    return isinstance(value, str) and ("?" in value or value.startswith(("/", "http://", "https://")))


def _is_token(value: Any) -> bool:
    return isinstance(value, str) and bool(value) and _number(value) is None


def _items_at(data: Any, keys: Keys) -> list[Any]:
    for key in keys:
        data = as_map(data).get(str(key))
    return data if isinstance(data, list) else []


def _number(value: Any) -> int | None:
    written = str(value).strip() if isinstance(value, (int, str)) else ""
    return int(written) if written.isdecimal() and len(written) < 20 else None


def _stated_number(facts: _Facts, role: FieldRole) -> int | None:
    return _number(facts[role].value) if role in facts else None


def _at(data: Any, path: str) -> Stated | None:
    """A key may itself hold dots, as `@odata.count` does."""
    if not isinstance(data, dict):
        return None
    if path in data:
        return Stated((path,), data[path])
    key, _, rest = path.partition(".")
    inner = _at(data.get(key), rest) if rest else None
    return inner and Stated((key, *inner.path), inner.value)


def _given(arguments: JsonObject, parameter: str | None) -> Any:
    found = _at(arguments, parameter) if parameter else None
    return found.value if found else None


def _changed(arguments: JsonObject, changes: JsonObject) -> JsonObject:
    changed = dict(arguments)
    for parameter, value in changes.items():
        name, _, inner = parameter.partition(".")
        if inner and (value is not None or name in changed):
            changed[name] = _changed(changed.get(name) or {}, {inner: value})
        elif value is None:
            changed.pop(name, None)
        else:
            changed[name] = value
    return changed
