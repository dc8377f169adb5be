"""How a tool pages: the manifest's `paging` key, and the one vocabulary that recognises it.

Drafting reads a spec with it, `gen learn` recorded traffic, and the gateway each reply.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, get_args

from msgspec import Meta

from codegen.common.data import as_map
from codegen.schema.shapes import Shape
from codegen.text.words import folded, split_words
from codegen.yamlio.records import Record


class Paging(Record, frozen=True, kw_only=True):
    """How to ask for the next page. A parameter inside an object is written as in `pageable.page`."""

    page: str | None = None
    """The parameter that takes the page's number."""
    offset: str | None = None
    """The parameter that takes the number of items to skip."""
    first: Annotated[int, Meta(ge=0, le=1)] | None = None
    """The first page's number, or the first item's offset: 0 or 1. Leave it out if it is not known."""
    cursor: str | None = None
    """The parameter that takes a token from the previous page."""
    last_id: str | None = None
    """The parameter that takes the id of the previous page's last item."""
    size: str | None = None
    """The parameter that limits how many items a page holds."""
    items: str | None = None
    """The path of the list in the result, such as `content`."""
    total: str | None = None
    """The path of the number of items on all pages, or a header, as in `header.X-Total-Count`."""
    next: str | None = None
    """The path of the next page's token or link, or a header."""


ParameterRole = Literal["page", "offset", "size", "cursor", "last_id"]
PARAMETER_KEYS = get_args(ParameterRole)
"""The keys of `Paging` that name a parameter."""
FieldRole = Literal[
    "total", "count", "cursor", "link", "has_more", "is_last", "page", "pages", "offset", "size"
]
"""What a reply's field says. A `count` is the total, or the page's length, or an order's price."""

# Names are folded, so `page_size`, `pageSize` and `page[size]` are one entry. The likeliest comes first.
_PARAMETERS: dict[ParameterRole, str] = {
    "page": "page pageno pagenum pagenumber pageindex pageidx currentpage curpage currpage current",
    "offset": "offset skip skipcount startindex startat pageoffset start from",
    "size": """perpage pagesize limit pagelimit itemsperpage maxresults maxresultcount maxitems maxpagesize top take
        size rows count""",
    "cursor": """cursor pagetoken nexttoken nextpagetoken continuationtoken skiptoken marker pagecursor nextcursor
        startcursor paginationtoken pageafter scrollid bookmark continue after""",
    "last_id": "startingafter afterid",
}
_AMBIGUOUS = frozenset("current start startat from size rows count after".split())
"""These are also dates and quantities, so they count only beside another paging parameter."""
_RANGE_STARTS = ("start", "startat", "from")
_FIELDS: dict[FieldRole, str] = {
    "total": """totalcount totalelements totalitems totalresults totalrecords totalrows totalrow totalentries
        totalsize totalnum totalhits numfound nbhits recordsfiltered odatacount __count""",
    "count": "total count",
    "cursor": """nextcursor nextpagetoken nexttoken continuationtoken nextcontinuationtoken nextmarker nextkey
        lastevaluatedkey endcursor skiptoken scrollid paginationtoken continue after cursor bookmark""",
    "link": """next nextpage nextoffset nextstart nextpagestart nexturl nextlink nextpageurl nextpageuri
        nextrecordsurl odatanextlink""",
    "has_more": """hasmore hasnext hasnextpage hasmoreitems moreresults morerecords more istruncated truncated
        incompleteresults""",
    "is_last": "last islast islastpage",
    "page": f"{_PARAMETERS['page']} number",
    "pages": "totalpages totalpage pagecount lastpage pages",
    "offset": "offset skip startindex startat",
    "size": "perpage pagesize limit itemsperpage maxresults size",
}
HEADERS: dict[FieldRole, tuple[str, ...]] = {
    "total": (
        *("X-Total-Count", "X-Total", "Total-Count"),
        *("X-Pagination-Total-Count", "X-Pagination-Total", "X-WP-Total"),
    ),
    "cursor": ("X-Next-Cursor", "X-Continuation-Token", "X-Ms-Continuation"),
    "link": ("X-Next-Page",),
    "has_more": ("X-HasMore", "X-Has-More"),
    "pages": ("X-Total-Pages", "X-Pagination-Page-Count", "X-WP-TotalPages"),
}
ECHOED_CURSORS = ("cursor", "bookmark")
"""A reply may have these whether or not there is more."""
PAGING_WORDS = frozenset("page paging pagination pageable limit offset cursor marker results".split())
"""A parameter with one of these words in its name shows that a list may be partial."""
PAGING_SIGNS = ("page", "paging", "paginat", "cursor", "continu", "next", "分页", "下一页")
"""A description that holds one of these is about paging."""

_ROLE_OF_PARAMETER = {name: role for role, names in _PARAMETERS.items() for name in names.split()}
_RANK = {name: rank for rank, name in enumerate(_ROLE_OF_PARAMETER)}
_ROLE_OF_FIELD = {name: role for role, names in _FIELDS.items() for name in names.split()}
_ABOUT_PAGES = frozenset(
    "meta metadata pagination paging page pageinfo links cursor cursors responsemetadata data result d".split()
)
_AROUND_LISTS = ("data", "result", "response", "page", "hits", "d", "_embedded")
_LISTS = frozenset("items data list records rows results content value entries entry".split())
_NOT_LISTS = frozenset("links link errors warnings messages sort columns included facets".split())
_FLAGS = {"true": True, "1": True, "false": False, "0": False}
_DEEPEST = 2
_FIRST = re.compile(
    r"\b(0|zero|1|one)[- ]?(?:based|indexed)|\b(?:start\w*|begin\w*|count\w*|numbered|indexed) (?:at|from|with) "
    r"(?:page )?(0|zero|1|one)\b|\bfirst page is (?:page )?(0|zero|1|one)\b|\((0|1)\.\.|从\s*第?\s*([01])\s*页?\s*开始"
    r"|\b(0|1) (?:is|for) the first",
    re.IGNORECASE,
)
_ABOUT_TIME = re.compile(r"\b(?:time|date|timestamp|epoch|unix)\b|时间|日期", re.IGNORECASE)


class Stated(NamedTuple):
    """What a reply says about its pages, and where."""

    path: tuple[str, ...]
    value: Any


def parameter_role(name: str) -> ParameterRole | None:
    """What a parameter's name alone says: `per_page` is a size, while `count` may be anything."""
    key = folded(name)
    return None if key in _AMBIGUOUS else _ROLE_OF_PARAMETER.get(key)


@lru_cache(maxsize=4096)
def may_page(name: str) -> bool:
    """Whether a parameter of this name could have to do with paging."""
    return folded(name) in _ROLE_OF_PARAMETER or not PAGING_WORDS.isdisjoint(split_words(name))


def main_list(data: Any, depth: int = 0) -> Stated | None:
    """The list that a result is about. A record, which has an id, is not about its lists."""
    if isinstance(data, list):
        return Stated((), data)
    if not isinstance(data, dict):
        return None
    if "id" in data and stated_in(data).keys().isdisjoint(("link", "cursor", "has_more")):
        return None
    if lists := [
        key for key, each in data.items() if isinstance(each, list) and key.lower() not in _NOT_LISTS
    ]:
        key = max(lists, key=lambda name: (name.lower() in _LISTS, len(data[name])))
        return Stated((key,), data[key])
    for key in () if depth == _DEEPEST else data if len(data) == 1 else _AROUND_LISTS:
        if found := main_list(data.get(key), depth + 1):
            return Stated((key, *found.path), found.value)
    return None


def stated_in(data: Any, path: tuple[str, ...] = ()) -> dict[FieldRole, Stated]:
    """The fields of a result that are about its pages."""
    found: dict[FieldRole, Stated] = {}

    def note(role: FieldRole, stated: Stated) -> None:
        if role not in found or not found[role].value or folded(stated.path[-1]) == "total":
            found[role] = stated

    for key in filter(_telling_name, data) if isinstance(data, dict) else ():
        name, each, here = _telling_name(key), data[key], (*path, key)
        role = _ROLE_OF_FIELD.get(name)
        if name in ("links", "link") and (isinstance(each, list) or "rel" in as_map(each)):
            for link in map(as_map, each if isinstance(each, list) else [each]):
                if link.get("rel", link.get("relation")) == "next":
                    note("link", Stated(here, link.get("href", link.get("url"))))
        elif role in ("has_more", "is_last") and (said := _FLAGS.get(str(each)[:6].lower())) is not None:
            if (
                role == "has_more" or not isinstance(each, int) or isinstance(each, bool)
            ):  # `last: 1` is a page
                note("has_more", Stated(here, said == (role == "has_more")))
        elif not isinstance(each, dict):
            if role and role != "is_last" and not isinstance(each, list):
                note(role, Stated(here, each))
        elif role in ("link", "count") and (inner_key := "href" if role == "link" else "value") in each:
            note(role, Stated((*here, inner_key), each[inner_key]))
        elif role == "cursor" and name not in _ABOUT_PAGES:
            note(role, Stated(here, each))
        elif len(path) < _DEEPEST and (name in _ABOUT_PAGES or role == "link"):
            for inner, stated in stated_in(each, here).items():
                note(inner, stated)
    return found


@lru_cache(maxsize=4096)
def _telling_name(key: str) -> str:
    """The key as the vocabulary spells it. Empty if it has nothing to do with pages."""
    name = key if key == "__count" else folded(key[:40])
    return name if name in _ROLE_OF_FIELD or name in _ABOUT_PAGES or name == "link" else ""


def recognise(parameters: Mapping[str, tuple[str, Shape]], returns: Shape) -> Paging | None:
    """`parameters` gives each parameter's name on the wire, and its schema. None if nothing shows paging."""
    shapes = {}
    roles: dict[ParameterRole, str] = {}
    candidates = sorted(_candidates(parameters), key=lambda each: _RANK[each[1]])
    if any(folded(wire_name) in ("end", "endat", "to") for wire_name, _ in parameters.values()):
        candidates = [each for each in candidates if each[1] not in _RANGE_STARTS]
    for path, name, shape in candidates:
        has_partner = any(_ROLE_OF_PARAMETER[other] != _ROLE_OF_PARAMETER[name] for _, other, _ in candidates)
        if name not in _AMBIGUOUS or (has_partner and _fits_ambiguous(name, shape)):
            roles.setdefault(_ROLE_OF_PARAMETER[name], path)
            shapes[path] = shape
    if not roles:
        return None
    sample = _sample(returns)
    items, stated = main_list(sample), stated_in(sample)
    if items is None and returns.properties and not stated and len(roles) == 1:
        return None  # one record, and a parameter such as a credit `limit`
    position = roles.get("offset") or roles.get("page")
    total, onward = stated.get("total"), stated.get("cursor") if "cursor" in roles else None
    return Paging(
        page=roles.get("page"),
        offset=roles.get("offset"),
        first=_first(shapes[position]) if position else None,
        cursor=roles.get("cursor"),
        last_id=roles.get("last_id"),
        size=roles.get("size"),
        items=".".join(items.path) or None if items else None,
        total=".".join(total.path) if total else None,
        next=".".join(onward.path) if onward and folded(onward.path[-1]) not in ECHOED_CURSORS else None,
    )


def _candidates(parameters: Mapping[str, tuple[str, Shape]]) -> Iterator[tuple[str, str, Shape]]:
    """The path, folded name and schema of each single value that is named like a paging parameter."""
    names = {folded(wire_name) for wire_name, _ in parameters.values()}
    offsets = (name.removesuffix("offset") for name in sorted(names) if name.endswith("offset"))
    prefix = next((each for each in offsets if f"{each}limit" in names), "")  # as in `q_offset` and `q_limit`
    for parameter, (wire_name, shape) in parameters.items():
        members = [(parameter, wire_name, shape)]
        if shape.properties and (may_page(wire_name) or not wire_name):
            members = [(f"{parameter}.{key}", key, each) for key, each in shape.properties.items()]
        for path, name, each in members:
            key = folded(name)
            key = key.removeprefix(prefix) if key not in _ROLE_OF_PARAMETER else key
            key = key if key in _ROLE_OF_PARAMETER else folded(name.rpartition(".")[2])
            if key in _ROLE_OF_PARAMETER and each.types.isdisjoint(("array", "object", "boolean")):
                yield path, key, each


def _fits_ambiguous(name: str, shape: Shape) -> bool:
    about = f"{shape.get('format') or ''} {shape.get('description') or ''}"
    is_number = not shape.types.isdisjoint(("integer", "number"))
    return (is_number or name == "after") and not _ABOUT_TIME.search(about)


def _first(shape: Shape) -> int | None:
    """What the words say goes first: many specs allow 0 or default to it where pages count from 1."""
    if said := _FIRST.search(str(shape.get("description") or "")):
        return int(next(filter(None, said.groups())).lower() in ("1", "one"))
    stated = (str(shape.get(keyword)).removesuffix(".0") for keyword in ("default", "minimum"))
    return next((int(each) for each in stated if each in ("0", "1")), None)


def _sample(shape: Shape, depth: int = 0) -> Any:
    """A value of this shape, as deep as paging is looked for."""
    if "array" in shape.types:
        return []
    if not shape.properties:
        return None
    near = depth <= _DEEPEST
    return {name: _sample(each, depth + 1) for name, each in shape.properties.items()} if near else {}
