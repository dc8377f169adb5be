from urllib.parse import parse_qsl

import pytest

from tests.call.harness import INTEGER, fields, parameter, reply
from tests.call.test_results import rows
from tests.support import edit_yaml

PAGED = [
    parameter("page", schema=INTEGER | {"minimum": 1}),
    parameter("pageSize", schema=INTEGER),
    parameter("q"),
]
ALL = list(range(25))


def test_totals_and_next_pages(shop, legacy):
    shop.draft(parameters=PAGED)
    link = {"Link": '<http://x/things?page=1>; rel="prev", <http://x/things?page=3&key=k>; rel="next"'}
    for arguments, body, headers, meta in [
        ({"q": "a"}, [1, 2], {"X-Total-Count": 5}, {"total": 5, "next_page": {"q": "a", "page": 2}}),
        ({"page": 3, "page_size": 2}, [1], {"X-Total-Count": 5}, {"total": 5}),
        ({"page": 3}, [1], {"X-Total-Count": 5}, {"total": 5, "next_page": {"page": 4}}),
        ({"page": 2}, [1, 2], link, {"next_page": {"page": 3}}),
        ({"page_size": 2}, {"list": [1, 2], "count": 2}, {}, {"next_page": {"page_size": 2, "page": 2}}),
        ({"page_size": 3}, [1, 2], {}, None),
        ({}, {"list": [1], "has_more": False}, {}, None),
    ]:
        legacy.will(reply(body, headers=headers))
        assert shop.call(arguments).meta == meta, (arguments, body)


def test_cursors_and_offsets(shop):
    shop.draft(parameters=[parameter("cursor"), parameter("offset", schema=INTEGER)])
    assert shop.answer({"members": [1], "response_metadata": {"next_cursor": "c2"}}).meta == {
        "next_page": {"cursor": "c2"}
    }
    assert shop.answer({"items": [1, 2], "total": 9}).meta == {"total": 9, "next_page": {"offset": 2}}


def test_an_orders_total_is_not_a_count(shop):
    assert shop.draft().answer({"total": 1250, "items": [1]}).meta is None


def test_a_pages_length_is_never_the_total(shop):
    done = shop.draft(parameters=PAGED).answer(rows(50))
    assert "total" not in done.meta
    assert "total" not in done.meta["more"][0]
    assert "total is not known" in done.agent_hint
    assert shop.answer(rows(50), headers={"X-Total-Count": 900}).meta["more"][0]["total"] == 900


def test_the_next_page_does_not_echo_a_secret(shop, legacy):
    legacy.will(reply([1], headers={"X-Total-Count": 2}))
    done = shop.draft(parameters=[*PAGED, parameter("ssn")]).call({"ssn": "078-05-1120"})
    assert done.meta["next_page"] == {"ssn": "***", "page": 2}


def test_a_list_is_counted_only_where_nothing_hints_at_more(shop):
    shop.draft()
    assert shop.answer({"rows": rows(30), "total": 900}).meta["total"] == 900
    assert "total" not in shop.answer({"items": rows(30), "total": 900}).meta["more"][0]
    assert shop.answer({"items": rows(30)}).meta["total"] == 30
    shop.draft(parameters=[parameter("window", schema=fields(pageSize=INTEGER))]).unload()
    assert "total" not in shop.answer(rows(30)).meta["more"][0]


def number(name, **schema):
    return parameter(name, schema=INTEGER | schema)


def by_page(first, wrap, most=10):
    def page(query):
        at, size = int(query.get("page", first)), min(int(query.get("size", 10)), most)
        return wrap(ALL[(at - first) * size :][:size], at)

    return page


def by_offset(name, wrap, first=0):
    def page(query):
        start = int(query.get(name, first)) - first
        return wrap(ALL[start : start + 10], start + 10 if start < 15 else None)

    return page


SYSTEMS = {
    "zero-based in words": (
        [number("page", description="Page, starting at 0")],
        by_page(0, lambda items, _: items),
    ),
    "zero-based in Chinese": (
        [number("page", description="页码，从0开始")],
        by_page(0, lambda items, _: items),
    ),
    "zero-based by its echo": ([number("page")], by_page(0, lambda items, at: {"list": items, "page": at})),
    "zero-based, with no sign of it": ([number("page")], by_page(0, lambda items, _: items)),
    "one-based, with no sign of it": ([number("page")], by_page(1, lambda items, _: items)),
    "one-based, with Spring's names": (
        [number("page")],
        by_page(1, lambda items, _: {"content": items, "totalElements": 25}),
    ),
    "a prefix": ([number("q_offset"), number("q_limit")], by_offset("q_offset", lambda items, _: items)),
    "Solr": (
        [number("start"), number("rows")],
        by_offset("start", lambda items, _: {"response": {"numFound": 25, "docs": items}}),
    ),
    "Elasticsearch": (
        [number("from"), number("size")],
        by_offset("from", lambda items, _: {"took": "1", "hits": {"total": {"value": 25}, "hits": items}}),
    ),
    "a connection": (
        [parameter("after"), number("limit")],
        by_offset(
            "after",
            lambda items, on: {
                "data": {
                    "orders": {"edges": items, "pageInfo": {"hasNextPage": bool(on), "endCursor": str(on)}}
                }
            },
        ),
    ),
    "Spring": ([number("page")], by_page(0, lambda items, _: {"content": items, "totalElements": 25})),
    "Spring's Pageable": (
        [parameter("pageable", schema=fields(page=INTEGER | {"minimum": 0}, size=INTEGER))],
        by_page(0, lambda items, at: {"content": items, "number": at, "totalPages": 3}),
    ),
    "one-based with a minimum of 0": (
        [number("page", minimum=0, description="1-based")],
        by_page(1, lambda items, _: {"rows": items, "total": 25}),
    ),
    "a capped size": ([number("page", default=1), number("size")], by_page(1, lambda items, _: items)),
    "SCIM": (
        [number("startIndex", default=1), number("count")],
        by_offset("startIndex", lambda items, _: {"Resources": items, "totalResults": 25}, first=1),
    ),
    "OData 2": (
        [number("$skip")],
        by_offset(
            "$skip",
            lambda items, on: {"d": {"results": items} | ({"__next": f"/x?$skip={on}"} if on else {})},
        ),
    ),
    "HAL": (
        [parameter("since")],
        by_offset(
            "since",
            lambda items, on: {
                "_embedded": {"a": items},
                "_links": {"next": {"href": f"/x?since={on}"}} if on else {},
            },
        ),
    ),
    "a list of links": (
        [number("offset")],
        by_offset(
            "offset",
            lambda items, on: {
                "items": items,
                "links": [{"rel": "next", "href": f"/x?offset={on}"}] * bool(on),
            },
        ),
    ),
    "a nested cursor": (
        [parameter("after"), number("limit")],
        by_offset(
            "after",
            lambda items, on: {"results": items, "paging": {"next": {"after": str(on)}} if on else {}},
        ),
    ),
}


@pytest.mark.parametrize("name", SYSTEMS)
@pytest.mark.parametrize("drafted", [True, False])
def test_following_next_page_gives_every_item_once(shop, legacy, name, drafted):
    parameters, page = SYSTEMS[name]
    shop.draft(parameters=parameters)
    if not drafted:
        edit_yaml(shop.manifest_file, lambda data: data.pop("paging", None))
    legacy.will(lambda handler: reply(page(dict(parse_qsl(handler.path.partition("?")[2]))))(handler))
    got, arguments = [], {"size": 50} if name == "a capped size" else {}
    while arguments is not None:
        done = shop.call(arguments)
        got += numbers_in(done.data)
        arguments = (done.meta or {}).get("next_page")
        assert len(legacy.seen) < 7
    assert got == ALL


def numbers_in(data):
    if isinstance(data, dict):
        return [each for value in data.values() for each in numbers_in(value)]
    return [each for each in data if isinstance(each, int)] if isinstance(data, list) else []


def test_the_system_is_asked_once_where_pages_start(shop, legacy):
    shop.draft(parameters=[number("page")])
    assert shop.answer([1]).meta == shop.answer([1]).meta == {"next_page": {"page": 2}}
    assert [each.target for each in legacy.seen] == ["/things", "/things?page=1", "/things"]


def test_where_it_cannot_be_asked_the_next_page_may_repeat_and_skips_nothing(shop, legacy):
    shop.draft(parameters=[number("page")]).manifest(cost=0.1)
    assert (shop.answer([1]).meta, len(legacy.seen)) == ({"next_page": {"page": 1}, "may_repeat": True}, 1)
    assert shop.manifest(paging={"page": "page", "first": 0}).answer([1]).meta == {"next_page": {"page": 1}}


def test_a_token_in_the_offset_is_not_counted_up(shop, legacy):
    assert shop.draft(parameters=[parameter("offset")]).answer({"records": [1], "offset": "it/r1"}).meta == {
        "next_page": {"offset": "it/r1"}
    }
    legacy.will(reply({"records": [2]}))
    assert shop.call({"offset": "it/r1"}).meta is None


def test_every_sign_of_more_makes_the_list_partial(shop):
    shop.draft(parameters=[number("limit")])
    for body, headers in [
        ({"values": [1], "isLast": False}, {}),
        ({"items": [1], "truncated": True}, {}),
        ({"items": [1], "has_more": 1}, {}),
        ({"items": [], "has_more": True}, {}),
        ({"items": [1], "cursor": {"next": "c"}}, {}),
        ({"Items": [1], "LastEvaluatedKey": {"id": "a"}}, {}),
        ({"data": [1], "current_page": 1, "last_page": 4}, {}),
        ({"list": [1], "total": 9, "next": None}, {}),
        ([1], {"X-Total-Pages": 4}),
        ([1], {"X-Pagination": '{"HasNext": true}'}),
        ('<?xml version="1.0"?><L><IsTruncated>true</IsTruncated><Item>a</Item></L>', {}),
        ('<?xml version="1.0"?><feed><id>a</id><entry/><link rel="next" href="?s=2"/></feed>', {}),
    ]:
        assert shop.answer(body, headers=headers).meta.get("partial"), body


def test_a_person_can_name_what_no_vocabulary_knows(shop):
    paging = {"cursor": "bookmark", "items": "hits", "next": "info.resume", "total": "header.X-Hits"}
    shop.draft(parameters=[parameter("bookmark")]).manifest(paging=paging)
    done = shop.answer({"hits": [1], "tags": [1, 2], "info": {"resume": "b"}}, headers={"X-Hits": 9})
    assert done.meta == {"total": 9, "next_page": {"bookmark": "b"}}


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ({"value": [1, 2], "@odata.nextLink": "http://x/things?$top=2&$skiptoken=t"}, {}),
        ({"value": [1, 2], "next": "http://x/things?$top=2&s=opaque"}, {}),
        ({"records": [1, 2], "nextRecordsUrl": "/query/01g-2000"}, {}),
        ({"items": [1, 2], "nextPageToken": "t"}, {}),
        ([1, 2], {"Link": '<http://x/things?max_id=9>; rel="next"'}),
    ],
)
def test_a_token_that_the_tool_cannot_send_makes_the_list_partial(shop, body, headers):
    done = shop.draft(parameters=[number("$top"), number("$skip")]).answer(body, headers=headers)
    assert (done.meta, "may have more" in done.agent_hint) == ({"partial": True}, True)


def test_a_list_with_no_next_page_never_passes_for_whole(shop, legacy):
    shop.draft(parameters=[number("limit")])
    legacy.will(reply([1, 2]))
    assert (shop.call({"limit": 2}).meta, shop.call({"limit": 3}).meta) == ({"partial": True}, None)
    assert shop.answer({"list": [1], "has_more": True}).meta == {"partial": True}
    assert shop.answer([1], headers={"X-Total-Count": 9}).meta == {"total": 9, "partial": True}


def test_the_next_link_may_be_in_a_second_header(shop, legacy):
    def answer(handler):
        handler.send_response(200)
        handler.send_header("Link", '</things?page=1>; rel="first"')
        handler.send_header("Link", '</things?page=7>; rel="next"')
        handler.send_header("Content-Length", "3")
        handler.end_headers()
        handler.wfile.write(b"[1]")

    legacy.will(answer)
    assert shop.draft(parameters=PAGED).call().meta == {"next_page": {"page": 7}}


def test_a_token_takes_the_place_of_an_offset(shop, legacy):
    shop.draft(parameters=[number("$skip"), parameter("$skiptoken")])
    legacy.will(reply({"value": [1], "@odata.nextLink": "/things?$skiptoken=t"}))
    assert shop.call({"skip": 5}).meta == {"next_page": {"skiptoken": "t"}}


def test_the_next_page_never_uses_a_hidden_parameter(shop):
    done = (
        shop.draft(parameters=PAGED).manifest(hidden={"page": {}}).answer([1], headers={"X-Total-Count": 9})
    )
    assert done.meta == {"total": 9, "partial": True}


@pytest.mark.parametrize(
    ("schema", "asked", "length", "goes_on"),
    [
        ({}, 100, 32, True),
        ({"default": 20}, 100, 32, True),
        ({"maximum": 100}, 100, 50, True),
        ({"maximum": 100}, 100, 32, False),
        ({"default": 20}, 100, 13, False),
        ({"default": 20}, None, 13, False),
        ({}, 100, 7, False),
    ],
)
def test_a_short_page_is_not_the_last_if_the_system_may_have_capped_it(
    shop, legacy, schema, asked, length, goes_on
):
    shop.draft(parameters=[number("offset"), number("limit", **schema)])
    legacy.will(reply(list(range(length))))
    arguments = {"limit": asked} if asked else {}
    following = (shop.call(arguments).meta or {}).get("next_page")
    assert following == (arguments | {"offset": length} if goes_on else None)


@pytest.mark.parametrize("position", ["offset", "page"])
@pytest.mark.parametrize(("count", "cap"), [(15, 7), (10, 5), (6, 8)])
def test_a_list_whose_pages_are_capped_at_a_few_items_is_read_to_its_end(shop, legacy, position, count, cap):
    def answer(handler):
        asked = int(dict(parse_qsl(handler.path.partition("?")[2])).get(position, position == "page"))
        start = asked if position == "offset" else (asked - 1) * cap
        reply(list(range(count))[start : start + cap])(handler)

    legacy.will(answer)
    shop.draft(parameters=[number(position), number("limit")])
    pages, arguments = [], {"limit": 50}
    while arguments:
        done = shop.call(arguments)
        pages.append(done.data)
        arguments = (done.meta or {}).get("next_page")
    assert pages == [list(range(count))[start : start + cap] for start in range(0, count, cap)]


def test_a_page_of_a_few_items_is_the_last_with_no_second_request(shop, legacy):
    legacy.will(reply([1, 2, 3]))
    shop.draft(parameters=[number("offset"), number("limit")])
    assert "next_page" not in (shop.call({"limit": 50}).meta or {})
    assert len(legacy.seen) == 1
