import base64
import email
import json
from urllib.parse import parse_qsl, unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codegen.gateway.caller import Caller
from codegen.gateway.errors import ToolError
from codegen.gateway.upstream import styles
from codegen.gateway.upstream.path import PathTemplate
from codegen.manifest.model import Argument
from tests.call.harness import INTEGER, TEXT, fields, parameter
from tests.support import edit_yaml

FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
FILE, MAP = {"type": "string", "format": "binary"}, {"type": "object", "additionalProperties": True}
PNG = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"


@pytest.mark.parametrize(
    ("style", "explode", "array", "mapping"),
    [
        ("simple", False, "1,2", "a,1,b,2"),
        ("simple", True, "1,2", "a=1,b=2"),
        ("label", False, ".1,2", ".a,1,b,2"),
        ("label", True, ".1.2", ".a=1.b=2"),
        ("matrix", False, ";p=1,2", ";p=a,1,b,2"),
        ("matrix", True, ";p=1;p=2", ";a=1;b=2"),
    ],
)
def test_path_styles(shop, style, explode, array, mapping):
    shop.draft(path="/things/{p}", parameters=[parameter("p", "path", {}, style=style, explode=explode)])
    assert shop.sent({"p": [1, 2]}).target == f"/things/{array}"
    assert shop.sent({"p": {"a": 1, "b": 2}}).target == f"/things/{mapping}"


@pytest.mark.parametrize(
    ("options", "value", "query"),
    [
        ({}, [1, 2], "p=1&p=2"),
        ({}, {"a": 1, "b": [2, 3]}, "a=1&b=2&b=3"),
        ({"explode": False}, ["a,b", "c"], "p=a%2Cb,c"),
        ({"explode": False}, {"a": 1, "b": False}, "p=a,1,b,false"),
        ({"style": "spaceDelimited"}, [1, 2], "p=1%202"),
        ({"style": "pipeDelimited"}, {"a": 1}, "p=a%7C1"),
        ({"style": "deepObject"}, {"a": {"b": 1}}, "p%5Ba%5D%5Bb%5D=1"),
        ({"style": "deepObject"}, [{"a": 1}, {"a": 2}], "p%5B0%5D%5Ba%5D=1&p%5B1%5D%5Ba%5D=2"),
        ({"allowReserved": True}, "a/b:c&d=1#e", "p=a/b:c%26d=1%23e"),
        ({"allowReserved": True}, "5%,%2F", "p=5%25,%2F"),
        ({}, 0.0000001, "p=0.0000001"),
        ({}, "a+b &c=d", "p=a%2Bb%20%26c%3Dd"),
        ({}, "", "p="),
        ({}, 0, "p=0"),
    ],
)
def test_query_styles(shop, options, value, query):
    shop.draft(parameters=[parameter("p", "query", {}, **options)])
    assert shop.sent({"p": value}).target == f"/things?{query}"


def test_tab_delimited():
    argument = Argument(place="query", name="p", style="tabDelimited")
    assert styles.pairs("p", ["a", "b"], argument, styles.escape) == [("p", "a%09b")]


def test_headers_and_cookies(shop):
    shop.draft(
        parameters=[parameter("X-Ids", "header", {}), parameter("a", "cookie"), parameter("b", "cookie")]
    )
    sent = shop.sent({"ids": [1, 2], "a": "x; admin=1", "b": "2"})
    assert (sent.headers["X-Ids"], sent.headers["Cookie"]) == ("1,2", "a=x%3B%20admin%3D1; b=2")
    refused = shop.call({"ids": "1\r\nX-Admin: yes"})
    assert (refused.code, refused.fields, len(shop.legacy.seen)) == ("PARAM_FORMAT_ERROR", ["ids"], 1)


def test_an_argument_is_never_the_host_or_the_length(shop):
    shop.draft(
        "post",
        parameters=[parameter("First", "header"), parameter("Second", "header")],
        body=fields(n=INTEGER),
    )

    def rename(manifest):
        manifest["http"]["arguments"]["first"]["name"] = "Host"
        manifest["http"]["arguments"]["second"]["name"] = "Content-Length"

    edit_yaml(shop.manifest_file, rename)
    sent = shop.sent({"first": "other.example", "second": "1", "n": 1})
    assert (f"http://{sent.headers['Host']}", sent.body) == (shop.legacy.url, b'{"n":1}')


def test_a_path_value_stays_in_its_segment(shop):
    shop.draft(path="/things/{name}/parts", parameters=[parameter("name", "path")])
    for value in ("..", ".", "", "../admin", "a/../..", "%2e%2e", "%252e%252e/x", "..;", "..\\x", ";x"):
        assert shop.call({"name": value}).code == "PARAM_FORMAT_ERROR", value
    assert not shop.legacy.seen
    assert not shop.context.may_have_run
    assert shop.sent({"name": "a/b?c#d@e"}).target == "/things/a%2Fb%3Fc%23d%40e/parts"
    assert shop.sent({"name": "v1..v2"}).target == "/things/v1..v2/parts"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("./\\%2e;?#a é", max_size=8))
def test_no_value_changes_the_route(value):
    try:
        path = PathTemplate("/a/{x}/b", {"x": "x"}).path({"x": styles.escape(value)})
    except ToolError:
        return
    assert [unquote(each) for each in path.split("/")] == ["", "a", value, "b"]
    assert ".." not in unquote(unquote(path)).replace("\\", "/").split("/")


@pytest.mark.parametrize(
    ("key", "target"),
    [
        ("/find{?q}", "/find?q=1"),
        ("/find?q={q}", "/find?q=1"),
        ("/find?op=a%20b#x", "/find?op=a%20b&q=1"),
        ("/查", "/%E6%9F%A5?q=1"),
    ],
)
def test_odd_path_keys(shop, key, target):
    assert shop.draft(path=key, parameters=[parameter("q")]).sent({"q": "1"}).target == target


def test_a_post_with_no_body_has_no_content_type(shop):
    sent = shop.draft("post").sent()
    assert (sent.headers["Content-Type"], sent.body) == (None, b"")


def test_a_form_in_another_charset(shop):
    shop.draft("post", body=fields(city=TEXT), kind=f"{FORM}; charset=GBK")
    assert shop.sent({"city": "杭州"}).body == b"city=%BA%BC%D6%DD"
    assert shop.call({"city": "🙂"}).code == "PARAM_FORMAT_ERROR"


def parts(sent):
    message = email.message_from_bytes(
        f"Content-Type: {sent.headers['Content-Type']}\r\n\r\n".encode() + sent.body
    )
    return [
        (
            part.get_param("name", header="content-disposition"),
            part.get_filename(),
            part.get_content_type(),
            part.get_payload(decode=True),
        )
        for part in message.get_payload()
    ]


def test_multipart_files_are_content_and_never_paths(shop, tmp_path):
    (tmp_path / "local.txt").write_text("private", encoding="utf-8")
    shop.draft(
        "post", body=fields(scans={"type": "array", "items": FILE}, about=fields(a=INTEGER)), kind=MULTIPART
    )
    encoded, path = base64.b64encode(PNG).decode(), str(tmp_path / "local.txt")
    sent = shop.sent(
        {"scans": [f'data:image/png;name=..%2Fa"b.png;base64,{encoded}', encoded, path], "about": {"a": 1}}
    )
    assert parts(sent) == [
        ("scans", "a%22b.png", "image/png", PNG),
        ("scans", "upload.png", "image/png", PNG),
        ("scans", "upload.txt", "text/plain", path.encode()),
        ("about", None, "application/json", b'{"a":1}'),
    ]
    assert shop.call({"scans": ["data:image/png;base64,!!"]}).fields == ["scans"]


def test_a_file_as_the_whole_body(shop):
    shop.draft("put", body=FILE, kind="application/octet-stream")
    (name,) = shop.load().prepared(shop.tool).tool.manifest.http.arguments
    sent = shop.sent({name: f"data:;base64,{base64.b64encode(PNG).decode()}"})
    assert (sent.headers["Content-Type"], sent.body) == ("application/octet-stream", PNG)


def test_an_xml_body(shop):
    tags = {"type": "array", "items": TEXT | {"xml": {"name": "tag"}}, "xml": {"wrapped": True}}
    body = fields(code=TEXT | {"xml": {"attribute": True}}, note=TEXT, tags=tags) | {"xml": {"name": "Thing"}}
    sent = shop.draft("post", body=body, kind="application/xml").sent(
        {"code": "7", "note": "a<b", "tags": ["x"]}
    )
    assert sent.body.endswith(b'<Thing code="7"><note>a&lt;b</note><tags><tag>x</tag></tags></Thing>')


def test_hidden_parameters_are_filled_and_out_of_reach(shop):
    shop.draft(
        parameters=[parameter("tenantId"), parameter("v", schema=INTEGER), parameter("where", schema=MAP)]
    )
    shop.manifest(hidden={"tenant_id": {"caller": "tenant"}, "v": {"value": 0}})
    assert parse_qsl(shop.sent({"where": {"a": 1}}).target.partition("?")[2]) == [
        ("a", "1"),
        ("tenantId", "acme"),
        ("v", "0"),
    ]
    for arguments in (
        {"tenant_id": "x"},
        *({"where": {key: "x"}} for key in ("tenantId", "TENANT.ID", "tenantId[]", "_method")),
    ):
        assert shop.call(arguments).code == "PARAM_FORMAT_ERROR", arguments
    assert shop.call(caller=Caller("bob")).code == "PERMISSION_DENIED"
    assert len(shop.legacy.seen) == 1


def test_a_callers_fact_takes_the_parameters_type(shop):
    shop.draft("post", body=fields(userId=INTEGER)).manifest(hidden={"user_id": {"caller": "user"}})
    assert json.loads(shop.sent(caller=Caller("42")).body) == {"userId": 42}
    assert shop.call(caller=Caller("ada")).code == "PERMISSION_DENIED"


def test_a_free_form_body_cannot_repeat_a_hidden_or_named_field(shop):
    shop.draft("post", body=fields(tenant=TEXT, size=INTEGER) | {"additionalProperties": TEXT})
    shop.manifest(hidden={"tenant": {"caller": "tenant"}}).load()
    rest = next(name for name, each in shop.tool.manifest.http.arguments.items() if each.name is None)
    assert json.loads(shop.sent({"size": 1, rest: {"a": "b"}}).body) == {
        "size": 1,
        "a": "b",
        "tenant": "acme",
    }
    assert [shop.call({rest: {key: "x"}}).code for key in ("Tenant", "size")] == ["PARAM_FORMAT_ERROR"] * 2


def test_the_trace_and_the_idempotency_key_go_upstream(shop):
    sent = shop.draft("post", parameters=[parameter("Idempotency-Key", "header")]).sent(key="k-1")
    assert sent.headers["Idempotency-Key"] == "k-1"
    assert sent.headers["traceparent"].split("-")[:2] == ["00", shop.context.trace_id]
    assert shop.sent().headers["Idempotency-Key"] != shop.sent().headers["Idempotency-Key"]


def test_an_object_in_a_form_is_json_unless_it_has_a_style(shop):
    encoding = {"deep": {"style": "deepObject"}, "flat": {"style": "form", "explode": True}}
    shop.draft("post", body=fields(plain=MAP, deep=MAP, flat=MAP), kind=FORM, encoding=encoding)
    sent = shop.sent({name: {"a": 1} for name in ("plain", "deep", "flat")})
    assert parse_qsl(sent.body.decode()) == [("plain", '{"a":1}'), ("deep[a]", "1"), ("a", "1")]


@pytest.mark.parametrize(
    ("description", "others", "target"),
    [
        ("The book.", ["$.xgafv"], "/v1/shelves/1/books/2%3Aburn"),
        ("Format: shelves/{shelf}/books/{book}", [], "/v1/shelves/1/books/2%3Aburn"),
        ("The book.", [], "/v1/shelves%2F1%2Fbooks%2F2%3Aburn"),
    ],
)
def test_a_resource_name_keeps_its_slashes_and_names_no_other_method(shop, description, others, target):
    shop.draft(
        "get", "/v1/{name}", [parameter("name", "path", description=description), *map(parameter, others)]
    )
    assert shop.sent({"name": "shelves/1/books/2:burn"}).target == target
