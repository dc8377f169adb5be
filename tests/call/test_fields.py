import pytest

from codegen.api.catalog import catalog
from codegen.gateway.caller import Caller
from codegen.gateway.config import ResultLimits
from tests.call.harness import INTEGER, TEXT, Legacy, fields, parameter, reply, text_of

PNG = b"\x89PNG" + bytes(5000)


def tickets(count):
    return [
        {"id": n, "title": f"t{n}", "cost": "HIDDEN", "user": {"name": "ada", "age": 9}} for n in range(count)
    ]


def test_fields_are_kept_and_dropped(shop):
    body = {"id": 1, "cost": 2, "items": [{"sku": "a", "cost": 3, "box": {"w": 1, "h": 2}}]}
    shop.draft().manifest(result_fields={"keep": ["id", "items.sku", "items[].box"], "drop": ["items.box.h"]})
    assert shop.answer(body).data == {"id": 1, "items": [{"sku": "a", "box": {"w": 1}}]}


def test_a_dropped_field_stays_hidden_in_any_spelling_and_format(shop):
    shop.draft(returns=TEXT, accept="text/csv").manifest(result_fields={"drop": ["costPrice"]})
    for body, kind in [
        ({"id": 1, "cost_price": "HIDDEN"}, "application/json"),
        ('{"id": 1, "CostPrice": "HIDDEN"}', "text/plain"),
        ("id,cost price\n1,HIDDEN\n", "text/csv"),
        ("id: 1\ncost_price: HIDDEN\n", "application/yaml"),
        ("<r><id>1</id><costPrice>HIDDEN</costPrice></r>", "text/xml"),
    ]:
        done = shop.answer(body, kind=kind)
        assert (done.success, "1" in str(done.data), "HIDDEN" in text_of(done)) == (True, True, False)


def test_a_sensitive_field_is_masked_whole_in_a_declared_text(shop):
    shop.draft(returns=TEXT, accept="text/xml").manifest(sensitive_fields=["address"])
    done = shop.answer("<r><address><city>HIDDEN</city></address></r>", kind="text/xml")
    assert done.data == {"address": {"city": "***"}}


def test_default_fields_come_first_and_the_rest_can_be_reached(shop):
    shop.draft().manifest(result_fields={"default": ["id", "user.name"], "drop": ["cost"]})
    first = shop.answer(tickets(30))
    omitted = first.meta["omitted"]
    assert (first.data[0], omitted["fields"]) == ({"id": 0, "user": {"name": "ada"}}, ["title", "user"])
    rest = first.meta["more"][0]["handle"]
    assert shop.more(rest).data[0] == {"id": 20, "user": {"name": "ada"}}
    assert shop.more(rest, only_fields=["title"]).data[0] == {"title": "t20"}
    titles = shop.more(omitted["handle"], only_fields=["title", "cost"])
    assert (titles.data[0], shop.more(titles.meta["more"][0]["handle"]).data[0]) == (
        {"title": "t0"},
        {"title": "t20"},
    )
    whole = shop.more(omitted["handle"])
    assert whole.data[0] == {"id": 0, "title": "t0", "user": {"name": "ada", "age": 9}}
    assert shop.call({"only_fields": ["*"]}).data == whole.data
    assert "cost" not in text_of(first) + text_of(titles)
    assert shop.more(omitted["handle"], Caller("bob")).code == "NOT_FOUND"


@pytest.mark.parametrize("path", ["title", "items.title", "items[].title"])
def test_the_model_asks_for_fields_of_a_list_inside_an_object(shop, legacy, path):
    legacy.will(reply({"items": tickets(1), "total": 2}))
    done = shop.draft(parameters=[parameter("offset", schema=INTEGER)]).call({"only_fields": [path]})
    assert (done.data, legacy.seen[0].target) == ({"items": [{"title": "t0"}]}, "/things")
    assert done.meta["next_page"] == {"only_fields": [path], "offset": 1}


def test_a_tools_own_only_fields_is_its_own(shop):
    assert (
        shop.draft(parameters=[parameter("only_fields")]).sent({"only_fields": "a"}).target
        == "/things?only_fields=a"
    )


@pytest.mark.parametrize(("count", "offered"), [(3, False), (15, True)])
def test_only_lists_of_large_records_pay_for_only_fields_in_the_catalog(shop, count, offered):
    record = fields(**{f"f{n}": TEXT for n in range(count)})
    shop.draft(parameters=[parameter("page", schema=INTEGER)], returns={"type": "array", "items": record})
    assert ("only_fields" in str(catalog(out=shop.out, drafts=True))) == offered


@pytest.mark.parametrize(
    ("edit", "unmatched"),
    [
        ({"sensitive_fields": ["home_phone", "owner.homePhone", "extra.any", "q"]}, []),
        ({"sensitive_fields": ["q", "homPhone"]}, [("sensitive_fields", 1)]),
        (
            {"sensitive_fields": ["owner.phone", "items.homePhone"]},
            [("sensitive_fields", 0), ("sensitive_fields", 1)],
        ),
        ({"result_fields": {"drop": ["items[].Cost", "owner.*"], "keep": ["items.cost", "extra.any"]}}, []),
        (
            {"result_fields": {"drop": ["cost"], "keep": ["Owner"]}},
            [("result_fields", "keep", 0), ("result_fields", "drop", 0)],
        ),
    ],
)
def test_entries_that_match_nothing(shop, edit, unmatched):
    items = {"type": "array", "items": fields(cost=INTEGER)}
    returns = fields(owner=fields(homePhone=TEXT), items=items, extra={"type": "object"})
    shop.draft(parameters=[parameter("q")], returns=returns).manifest(**edit).load()
    found = shop.tool.unmatched_fields
    assert [keys for keys, _ in found] == unmatched


def test_a_file_comes_back_whole(shop):
    headers = {"Content-Disposition": "attachment; filename*=UTF-8''..%2F%E5%9B%BE.png"}
    done = shop.draft().answer(PNG, kind="image/png", headers=headers)
    file = shop.context.file
    assert (file.name, file.media_type, file.content, done.data["bytes"]) == (
        "图.png",
        "image/png",
        PNG,
        len(PNG),
    )
    shop.answer(b"caf\xe9", kind="application/octet-stream")
    assert shop.context.file.content == b"caf\xe9"


def test_a_file_that_is_withheld_is_said_to_be(shop):
    shop.draft().limits = ResultLimits(reply_bytes=1000)
    too_large = shop.answer(PNG, kind="image/png")
    assert ("larger" in too_large.meta["withheld"], shop.context.file) == (True, None)
    restricted = shop.manifest(sensitive_fields=["salary"]).answer(b"PK\x03\x04", kind="application/zip")
    assert ("base64" in restricted.data, shop.context.file) == (False, None)
    assert "meta.withheld" in too_large.agent_hint
    assert "meta.withheld" in restricted.agent_hint


def test_links_for_people_are_kept_and_lead_to_the_public_address(shop, legacy):
    shop.draft().system(base_url=f"{legacy.url}/api")
    body = {
        "url": f"{legacy.url}/api/t/1",
        "link": f"{legacy.url}/t/1",
        "text": f"{legacy.url}/api/t/2 is broken",
    }
    assert shop.answer(body).data == body | {"url": "/api/t/1"}
    done = shop.system(public_url="https://git.example.com/").answer(body)
    assert done.data == body | {
        "url": "https://git.example.com/api/t/1",
        "link": "https://git.example.com/t/1",
    }
    assert "public address" in done.meta["changed"][0]


def test_links_from_staging_never_lead_to_production(shop, monkeypatch):
    shop.draft().system(public_url="https://git.example.com")
    with Legacy() as staging:
        monkeypatch.setenv("SHOP_BASE_URL", staging.url)
        staging.will(reply({"html_url": f"{staging.url}/issues/1"}))
        assert shop.call().data == {"html_url": f"{staging.url}/issues/1"}
        monkeypatch.setenv("SHOP_PUBLIC_URL", "https://staging.example.com")
        shop.unload()
        assert shop.call().data == {"html_url": "https://staging.example.com/issues/1"}


@pytest.mark.parametrize(
    "body",
    [
        {"columns": ["sku", "Cost Price"], "rows": [["A-1", "HIDDEN"]]},
        {"columns": [{"name": "sku"}, {"name": "costPrice"}], "rows": [{"cell": ["A-1", {"id": "HIDDEN"}]}]},
        [["sku", "cost_price"], ["A-1", "HIDDEN"]],
        {"code": 0, "columns": ["sku", "cost_price"], "data": [["A-1", "HIDDEN"]]},
    ],
)
def test_a_dropped_field_is_masked_as_a_column_of_a_table(shop, body):
    shop.draft().system(wrapper={"code": "code", "data": "data", "success": [0]})
    done = shop.manifest(result_fields={"drop": ["cost_price"]}).answer(body)
    assert ("A-1" in text_of(done), "HIDDEN" in text_of(done), len(done.meta["masked"])) == (True, False, 1)


def test_a_secret_column_is_masked_when_its_heading_is_beside_the_wrappers_data(shop):
    shop.draft().system(wrapper={"code": "code", "data": "data", "success": [0]})
    done = shop.answer({"code": 0, "columns": ["id", "user", "password"], "data": [[1, "ada", "HIDDEN"]]})
    assert done.data == [[1, "ada", "***"]]


def test_a_column_may_be_dropped_though_no_schema_names_it(shop):
    row = {"type": "array", "items": TEXT}
    shop.draft(returns=fields(columns=row, rows={"type": "array", "items": row}))
    shop.manifest(result_fields={"drop": ["cost"]}).load()
    assert shop.tool.unmatched_fields == []
