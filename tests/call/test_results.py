import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codegen.gateway.caller import Caller
from codegen.gateway.config import ResultLimits
from codegen.gateway.upstream.reply import Reply
from tests.call.harness import fields, parameter, stream, text_of

STATUS = {"type": "string", "enum": ["P", "S"], "x-enum-descriptions": {"P": "paid", "S": "shipped"}}
CENTS = {"type": "integer", "x-unit": "cents"}


def rows(count):
    return [
        {"id": number, "status": "P" if number < 20 else "S", "password": f"pw-{number}"}
        for number in range(count)
    ]


def listing(item):
    return {"type": "array", "items": item}


def test_the_legend_explains_only_what_occurs(shop):
    line = {"$ref": "#/components/schemas/Line"}
    schemas = {"Line": fields(price=CENTS, parts=listing(line))}
    shop.draft(
        returns=fields(status=STATUS, total=CENTS, tax=CENTS, items=listing(line)),
        components={"schemas": schemas},
    )
    done = shop.answer({"status": "P", "total": 0, "tax": None, "items": [{"parts": [{"price": 1}]}]})
    assert done.legend == {
        "status": "P = paid",
        "total": "Unit: cents",
        "items[].parts[].price": "Unit: cents",
    }
    assert shop.answer({"status": "Z"}).legend == {"status": "Z is not documented (do not guess)"}
    assert shop.answer({"other": 1}).legend is None


def test_the_legend_follows_a_unions_tag_and_hides_questions(shop):
    pending = {"enum": ["P", "Q"], "x-enum-descriptions": {"P": "pending", "Q": "TODO: what is Q?"}}
    kinds = [fields(kind={"const": "order"}, status=STATUS), fields(kind={"const": "refund"}, status=pending)]
    shop.draft().manifest(returns={"oneOf": kinds})
    assert shop.answer({"kind": "refund", "status": "P"}).legend == {"status": "P = pending"}
    assert "TODO" not in text_of(shop.answer({"kind": "refund", "status": "Q"}))


def test_the_new_id_is_told_without_the_systems_address(shop, legacy):
    done = shop.draft("post").answer(
        {"self": f"{legacy.url}/things/7"}, 201, headers={"Location": f"{legacy.url}/things/A%207/"}
    )
    assert (done.meta, done.data) == (
        {"created_id": "A 7", "changed": ["API links are given as paths."]},
        {"self": "/things/7"},
    )


def test_a_long_list_comes_a_page_at_a_time_to_the_same_caller(shop):
    pages = [shop.draft(returns=fields(rows=listing(fields(status=STATUS)))).answer({"rows": rows(45)})]
    (cut,) = pages[0].meta["more"]
    assert cut | {"handle": ""} == {
        "field": "data.rows",
        "shown": 20,
        "remaining": 25,
        "total": 45,
        "handle": "",
    }
    while "more" in pages[-1].meta:
        pages.append(shop.more(pages[-1].meta["more"][0]["handle"]))
    assert pages[0].data["rows"] + pages[1].data + pages[2].data == [
        row | {"password": "***"} for row in rows(45)
    ]
    assert [page.legend["rows[].status"] for page in pages] == ["P = paid", "S = shipped", "S = shipped"]
    handle = cut["handle"]
    refusals = [
        shop.more(handle, Caller("bob")),
        shop.more(handle, Caller("ada")),
        shop.more(handle, allowed=False),
    ]
    refusals += [
        shop.more(each)
        for each in ("", handle + "00", handle.replace("-0", "-9"), handle.replace("-0", "-0-0-0"))
    ]
    assert {each.code for each in refusals} == {"NOT_FOUND"}


def test_long_text_comes_as_an_excerpt(shop):
    text = "".join(f"行{number}\n" for number in range(5000))
    page = shop.draft().answer([{"log": text}])
    read = page.data[0]["log"]
    assert len(read) == 4000
    while page.meta and "more" in page.meta:
        page = shop.more(page.meta["more"][0]["handle"])
        read += page.data
    assert read == text


def test_an_answer_is_bounded_whatever_its_shape(shop):
    shop.draft()
    for body in ([[["x" * 500] * 20] * 20] * 20, {str(n): n for n in range(50_000)}, {"k" * 1_000_000: 1}):
        done = shop.answer(body)
        assert done.success
        assert len(text_of(done)) < 130_000
    assert (
        shop.answer("[" * 500 + "]" * 500).code
        == shop.answer("[" * 50_000 + "]" * 50_000).code
        == "UPSTREAM_ERROR"
    )


def test_endless_replies_give_their_beginning(shop, legacy):
    shop.draft().system(connection={"timeout_seconds": 1}).limits = ResultLimits(reply_bytes=10_000)
    for answer, first in [
        (stream("application/json", b"[", b'{"n":1},' * 50), {"n": 1}),
        (stream("application/json", b"", b'{"n":1}\n' * 50), {"n": 1}),
        (stream("text/plain", b"", "é".encode() * 333), "é"),
        (stream("text/event-stream", b'data: {"n":1}\n\ndata: {"n"'), {"n": 1}),
    ]:
        legacy.will(answer)
        done = shop.call()
        assert (done.data[0], done.data[-1], done.meta["incomplete"], done.meta.get("total")) == (
            first,
            first,
            True,
            None,
        )
    legacy.will(stream("application/json", b'{"a":"', b"x" * 999))
    assert shop.call().message == "The reply is too large to read."


def test_a_compressed_flood_is_read_only_up_to_the_limit(shop):
    shop.draft().limits = ResultLimits(reply_bytes=10_000)
    done = shop.answer(
        gzip.compress(b"a" * 20_000_000, 1), kind="text/plain", headers={"Content-Encoding": "gzip"}
    )
    assert done.meta["more"][0]["remaining"] == 6000


def test_binary_replies_are_described(shop):
    headers = {"Content-Disposition": 'attachment; filename="a.pdf"'}
    done = shop.draft().answer(b"%PDF" + bytes(50_000), kind="application/pdf", headers=headers)
    assert done.data == {
        "binary": True,
        "content_type": "application/pdf",
        "bytes": 50_004,
        "filename": "a.pdf",
    }
    assert shop.answer(b"\x00\x01", kind="application/octet-stream").data["base64"] == "AAE="


@pytest.mark.parametrize(
    ("text", "encoding", "label"),
    [
        ("已支付", "gbk", "; charset=GB2312"),
        ("已支付", "utf-8", "; charset=ISO-8859-1"),
        ("已支付", "utf-16", ""),
        ("已支付", "utf-8-sig", ""),
        ("café crème €", "cp1252", "; charset=ISO-8859-1"),
        ("café", "utf-8", "; charset=zlib"),
        ("支払い", "shift_jis", "; charset=Shift_JIS"),
    ],
)
def test_encodings(text, encoding, label):
    body = json.dumps({"a": text}, ensure_ascii=False).encode(encoding)
    assert Reply(200, {"Content-Type": f"application/json{label}"}, body).document == {"a": text}


def test_json_as_old_servers_write_it(shop):
    shop.draft()
    assert shop.answer('{"a": NaN, "b": "x\ny", "c": "\\ud83d"}').data == {"a": None, "b": "x\ny", "c": "?"}
    assert shop.answer({"n": 2**70}, kind="text/html").data == {"n": 2**70}
    assert shop.answer("saved").data == "saved"
    assert (shop.answer(b"", 204).success, shop.answer(b"", 204).data) == (True, None)


KINDS = [
    "application/json",
    "text/xml",
    "text/event-stream",
    "application/x-ndjson",
    "text/plain; charset=utf-16",
    "",
]
PIECES = [
    b"{",
    b"}",
    b"[",
    b"]",
    b'"a"',
    b":",
    b",",
    b"1",
    b"\n",
    b"<a>",
    b"</a>",
    b"data:",
    b"\xff",
    b"\xfe",
    b"\x00",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=10).map(b"".join),
    st.sampled_from(KINDS),
    st.sampled_from([None, "size"]),
)
def test_any_bytes_parse_to_json_data(body, kind, cut):
    document = Reply(200, {"Content-Type": kind}, body, cut).document
    assert json.loads(json.dumps(document, allow_nan=False)) == document


def test_an_accepted_request_is_not_reported_as_done(shop):
    shop.draft("put", parameters=[parameter("If-Match", "header")])
    done = shop.answer(status=202, headers={"Location": "/jobs/9", "ETag": '"v2"'})
    assert (done.meta, "not finished" in done.agent_hint) == (
        {"pending": True, "job_id": "9", "etag": '"v2"'},
        True,
    )
