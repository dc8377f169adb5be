"""From recorded calls, through the overlay, to the manifests."""

import jsonschema_rs
import pytest

from codegen.api.manifests import manifests
from codegen.api.sources import Settings
from codegen.common.errors import InputError
from tests.learn.traffic import HOST, Erp, entry, har, parameter, record, returning
from tests.support import edit_yaml, gen, openapi, paths_of, read_yaml, ref, write_yaml

BARE = {"responses": {"200": {"description": "OK"}}}
LABELS = {1: "Awaiting payment", 2: "Shipped"}


def order(number, status=1, **more):
    return {
        "id": 7000 + number,
        "status": status,
        "statusName": LABELS.get(status, "Lost"),
        "total": 9.5,
        **more,
    }


ORDERS = [order(number, 1 + number % 2, createTime=1_700_000_000_000 + number) for number in range(6)]


def wrapped(data, code=0, msg="success"):
    return {"code": code, "msg": msg, "data": data}


def test_a_system_with_no_spec_is_onboarded_from_the_command_line(tmp_path):
    signed = {"headers": {"Authorization": "Bearer abc"}}
    calls = [
        entry("GET /api/orders?page=1&_t=1700000000", ORDERS, **signed),
        entry("GET /api/orders/7001", ORDERS[1], **signed),
        entry("DELETE /api/orders/7002", status=204, **signed),
        entry("GET /api/nothing", {"message": "no"}, status=404),
        entry("GET /index.html", "<html></html>", kind="text/html"),
        entry("GET /static/locale/en.json", {"hello": "Hello"}),
        *(
            entry(f"POST https://stats.example.net/collect/{name}", {"ok": True})
            for name in ("a", "b", "c", "d", "e")
        ),
    ]
    (tmp_path / "calls.har").write_text(har(*calls), encoding="utf-8")

    assert "Would write" in gen(tmp_path, "learn", "calls.har", "--system", "erp", "--dry-run").stdout
    assert not (tmp_path / "out").exists()
    said = gen(tmp_path, "learn", "calls.har", "--system", "erp").stdout
    assert f"4 calls to {HOST} (1 failed, 5 went elsewhere): 3 operations, 3 new." in said
    gen(tmp_path, "manifests")
    assert "nothing new" in gen(tmp_path, "learn", "calls.har", "--system", "erp").stdout

    erp = Erp(tmp_path)
    assert (erp.system["base_url"], erp.system["credentials"]["bearer"]["type"]) == (HOST, "bearer")
    assert list(erp.parameters("GET /api/orders")) == ["page"]
    assert erp.tool("DELETE /api/orders/{order_id}").manifest.risk_level == "high"
    assert erp.tool("GET /api/orders/{order_id}").manifest.http.security[0] == ["bearer"]


@pytest.mark.parametrize("version", ["2.0", "3.0.3", "3.1.0"])
def test_results_parameters_and_bodies_are_learned_in_each_version(tmp_path, version):
    paths = paths_of({"GET /orders": BARE, "POST /orders": BARE})
    swagger = {"swagger": "2.0", "host": "erp.example.com", "paths": paths}
    erp = Erp(tmp_path, spec=swagger if version == "2.0" else openapi(paths, openapi=version))
    notes = [
        {"note": None, "paid": "2024-05-06T07:08:09Z"},
        {"note": "x", "paid": "2024-05-07T07:08:09+08:00"},
    ]

    erp.learn(
        entry("GET /orders?status=2&q=123&day=2024-05-06", [each | notes[each["id"] % 2] for each in ORDERS]),
        entry("POST /orders", ORDERS[0], body={"customerId": 5, "price": 10}),
        entry("GET /customers/55", {"id": 55}),
    )

    assert erp.result("GET /orders", "total")["type"] == "number"
    assert erp.result("GET /orders", "note")["type"] == ["string", "null"]
    assert erp.result("GET /orders", "paid")["format"] == "date-time"
    assert erp.result("GET /orders", "createTime")["x-unit"] == "epoch milliseconds"
    meanings = {"1": "Awaiting payment", "2": "Shipped"}
    assert erp.result("GET /orders", "status") == {"type": "integer", "x-enum-descriptions": meanings}
    filters, body = erp.parameters("GET /orders"), erp.parameters("POST /orders")
    assert (filters["status"]["x-enum-descriptions"], filters["q"]["type"]) == (meanings, "string")
    assert (filters["day"]["examples"], "format" in filters["day"]) == (["2001-02-03"], False)
    assert (body["customer_id"]["type"], body["price"]["type"]) == ("integer", "number")
    assert "required" not in erp.tool("POST /orders").manifest.parameters
    assert erp.parameters("GET /customers/{customer_id}")["customer_id"]["type"] == "integer"


def test_new_traffic_adds_to_the_old_and_keeps_a_persons_edits(tmp_path):
    erp = Erp(tmp_path)
    erp.learn(entry("GET /orders/7001", order(1, weight=2)))
    text = erp.overlay.read_text(encoding="utf-8").replace("order_id", "number")
    edited = text.replace("weight: {type: number}", "weight: {type: integer, description: In kg}  # asked Wu")
    assert edited != text
    erp.overlay.write_text(edited, encoding="utf-8")

    report = erp.learn(
        entry("GET /orders/7002", order(2, weight=2.5, gift=True)), entry("GET /orders/7002/items", [])
    )

    assert report.new_operations == ["GET /orders/{number}/items"]
    assert erp.result("GET /orders/{number}", "weight") | {"x-unit": 0} == {
        "type": "number",
        "description": "In kg",
        "x-unit": 0,
    }
    assert erp.result("GET /orders/{number}", "gift")["type"] == "boolean"
    assert "# asked Wu" in erp.overlay.read_text(encoding="utf-8")


def test_thin_evidence_is_a_proposal_until_there_is_more(tmp_path):
    erp = Erp(tmp_path, {"GET /orders": BARE})
    one = order(1, 2, createTime=1_700_000_000)
    erp.learn(*[entry(f"GET /orders?page={page}", wrapped([one], msg="")) for page in (2, 2)])

    assert (erp.proposals("codes"), erp.proposals("unit")) == ([{"2": "Shipped"}], ["epoch seconds"])
    assert erp.proposals("success") == [[0]]
    assert "success" not in erp.system["wrapper"]

    more = [order(number, 2, createTime=1_700_000_000 + number) for number in range(3)]
    erp.learn(*[entry(f"GET /orders?page={page}", wrapped(more)) for page in (2, 3, 4)])

    assert erp.result("GET /orders", "status")["x-enum-descriptions"] == {"2": "Shipped"}
    assert erp.system["wrapper"] == {"code": "code", "message": "msg", "data": "data", "success": [0]}
    assert "x-proposals" not in erp.overlay.read_text(encoding="utf-8")


def test_codes_with_no_label_become_a_question_and_words_become_examples(tmp_path):
    erp = Erp(tmp_path, {"GET /orders": BARE})
    rows = [
        {
            "id": n,
            "payType": n % 2 + 3,
            "state": ("open", "closed")[n % 2],
            "level": 5,
            "levelName": f"{'AB'[n % 2]}x",
        }
        for n in range(6)
    ]

    erp.learn(entry("GET /orders", rows))

    assert sorted(map(list, erp.proposals("codes"))) == [["3", "4"], ["5"]]
    assert not any(label for each in erp.proposals("codes") for label in each.values())
    assert erp.result("GET /orders", "state") == {"type": "string", "examples": ["closed", "open"]}


def test_each_operation_gets_its_own_data_inside_a_shared_wrapper(tmp_path):
    schemas = {"Result": record(code="integer", msg="string", data="object")}
    operations = {f"GET /{name}": returning(ref("Result")) for name in ("orders", "profile")}
    erp = Erp(tmp_path, operations, components={"schemas": schemas})

    erp.learn(
        *(entry(f"GET /orders?page={page}", wrapped(ORDERS, 200)) for page in (2, 3)),
        entry("GET /profile", wrapped({"age": 3, "title": "x"}, 200)),
        *(entry(f"GET /orders?page={page}", wrapped("", 1004, "Order not found")) for page in (8, 9)),
        *(
            entry(f"GET /orders?page={page}", wrapped({"trace": 1}, 1005, "Zorblat is locked"))
            for page in (6, 7)
        ),
    )

    assert erp.result("GET /orders")["type"] == "array"
    assert list(erp.result("GET /profile")["properties"]) == ["age", "title"]
    assert erp.system["wrapper"]["success"] == [200]
    assert erp.system["errors"] == {"1004": {"meaning": "Order not found", "code": "NOT_FOUND"}}


def test_the_spec_wins_and_contradictions_are_reported(tmp_path):
    status = {"type": "integer", "enum": [1, 3], "description": "1: unpaid, 3: void"}
    declared = record(
        id="string",
        status=status,
        createTime={"type": "integer", "description": "Unix time in seconds"},
        owner="string",
    )
    schemas = {"Order": declared | {"required": ["owner"]}}
    erp = Erp(
        tmp_path,
        {"GET /orders": returning({"type": "array", "items": ref("Order")})},
        components={"schemas": schemas},
    )
    before = erp.result("GET /orders", "status")

    report = erp.learn(entry("GET /orders", ORDERS))

    assert {f"{subject}: {problem}" for subject, problem in report.contradictions} == {
        "GET /orders: id in the result should be string, but was integer",
        "GET /orders: status in the result had a value that is not in its enum: 2",
        "GET /orders: owner in the result is required, but was missing",
        "createTime: should be in epoch seconds, but its values were epoch milliseconds",
    }
    assert (erp.result("GET /orders", "id")["type"], erp.result("GET /orders", "status")) == (
        "string",
        before,
    )
    assert "total" in read_yaml(erp.out / "schemas" / "erp" / "Order.yaml")["properties"]


def test_a_spec_that_catches_up_wins_over_what_was_learned(tmp_path):
    erp = Erp(tmp_path, {"GET /orders": BARE})
    erp.learn(entry("GET /orders?size=5", ORDERS))
    newer = returning(
        record(items={"type": "array", "items": {}}), parameters=[{"$ref": "#/components/parameters/Size"}]
    )
    size = parameter("size", maximum=50)
    write_yaml(erp.spec, openapi(paths_of({"GET /orders": newer}), components={"parameters": {"Size": size}}))

    manifests(out=erp.out)

    assert (erp.result("GET /orders")["type"], erp.parameters("GET /orders")["size"]["maximum"]) == (
        "object",
        50,
    )


def test_a_free_form_body_still_accepts_anything(tmp_path):
    body = {"content": {"application/json": {"schema": {"type": "object"}}}}
    erp = Erp(tmp_path, {"POST /orders": BARE | {"requestBody": body, "parameters": [parameter("status")]}})
    before = erp.tool("POST /orders").manifest.parameters

    erp.learn(
        *(
            entry(f"POST /orders?status=1&n={n}", {}, body={"count": n, "gift": {"wrap": True}})
            for n in range(4)
        )
    )

    (name,) = before["properties"].keys() - {"status"}
    call = {"status": 99, name: {"count": "many", "gift": 1, "other": []}}
    tool = erp.tool("POST /orders")
    assert jsonschema_rs.is_valid(
        tool.schemas.bundle(tool.manifest.parameters | {"additionalProperties": False}), call
    )
    assert "count" in erp.text()


def test_no_risk_is_lowered(tmp_path):
    operations = {"POST /ddgl/cx": BARE}
    page = entry("POST /ddgl/cx", {"total": 6, "rows": ORDERS}, body={"pageNum": 1, "pageSize": 10})
    erp = Erp(tmp_path, operations)
    before = erp.tool("POST /ddgl/cx").manifest

    erp.learn(page)

    after = erp.tool("POST /ddgl/cx").manifest
    kept = ("risk_level", "inferred_risk", "retryable", "auto_execute", "required_permissions")
    assert [getattr(after, key) for key in kept] == [getattr(before, key) for key in kept]
    assert before.risk_level == "medium" and "x-agent" in erp.overlay.read_text(encoding="utf-8")


def test_an_operation_that_a_person_removed_does_not_come_back(tmp_path):
    erp = Erp(tmp_path, {"GET /orders": BARE, "DELETE /orders/{id}": BARE})
    own = {"overlay": "1.1.0", "actions": [{"target": "$.paths['/orders/{id}']", "remove": True}]}
    manifests(out=erp.out, settings=Settings(overlays=[write_yaml(tmp_path / "own.yaml", own)]))

    report = erp.learn(entry("GET /orders", ORDERS), entry("DELETE /orders/7001", status=204))

    assert (report.operations, erp.system["overlays"]) == (
        ["GET /orders"],
        ["overlays/erp.learned.yaml", "../own.yaml"],
    )


@pytest.mark.parametrize(
    ("pages", "first"),
    [
        ({"0": ORDERS[:2], "1": ORDERS[2:4]}, 0),
        ({"0": ORDERS[:2], "1": ORDERS[:2]}, 1),
        ({None: ORDERS[:2], "1": ORDERS[:2]}, 1),
        ({None: ORDERS[:2], "0": ORDERS[:2]}, None),
        ({"1": ORDERS[:2], "2": ORDERS[2:4]}, None),
    ],
)
def test_where_pages_start(tmp_path, pages, first):
    erp = Erp(tmp_path, {"GET /orders": BARE | {"parameters": [parameter("page")]}})

    erp.learn(
        *(
            entry(
                "GET /orders" + (f"?page={page}" if page else ""), items, reply_headers={"x-total-count": "6"}
            )
            for page, items in pages.items()
        )
    )

    paging = erp.tool("GET /orders").manifest.paging
    assert (paging.first, paging.total) == (first, "header.X-Total-Count")


def test_a_value_that_flows_between_calls_names_its_source(tmp_path):
    operations = {
        "GET /orders": BARE,
        "GET /track": BARE | {"parameters": [parameter("billNo", kind="string") | {"required": True}]},
    }
    erp = Erp(tmp_path, operations)
    orders = entry("GET /orders", {"rows": [{"id": n, "waybillCode": f"SF10000{n}"} for n in (1, 2)]})

    erp.learn(orders, entry("GET /track?billNo=SF100001", {}))
    assert erp.proposals("id_field") == ["rows.waybillCode"]

    erp.learn(orders, entry("GET /track?billNo=SF100001", {}), entry("GET /track?billNo=SF100002", {}))
    (source,) = erp.tool("GET /track").manifest.id_sources["bill_no"]
    assert (source.tool, source.field) == (erp.tool("GET /orders").id, "rows.waybillCode")


def test_a_recording_from_another_host_and_behind_a_proxy_is_matched(tmp_path):
    erp = Erp(tmp_path, {"GET /orders/{id}": BARE | {"parameters": [parameter("id", "path")]}})
    staging = "http://10.0.0.5:8080/prod-api"

    report = erp.learn(
        entry(f"GET {staging}/Orders/7001/", ORDERS[1]), entry(f"GET {staging}/orders/export", {"url": "x"})
    )

    assert report.operations == ["GET /orders/export", "GET /orders/{id}"]
    assert "10.0.0.5" not in erp.text()
    with pytest.raises(InputError, match=r"went to https://other\.example\.org\. Give --base-url"):
        erp.learn(entry("GET https://other.example.org/things", {}))


def test_an_approved_answer_is_not_overwritten(tmp_path):
    erp = Erp(tmp_path, {"GET /orders": returning(record(status="integer", statusName="string"))})
    answer = {"x-enum-descriptions": {"2": "Left our warehouse"}}
    edit_yaml(
        erp.tool("GET /orders").document.path,
        lambda data: data["returns"]["properties"]["status"].update(answer),
    )

    erp.learn(*(entry("GET /orders", order(number, 2)) for number in range(3)))

    assert erp.result("GET /orders", "status")["x-enum-descriptions"] == answer["x-enum-descriptions"]


def test_results_with_no_wrapper_do_not_cost_the_system_its_wrapper(tmp_path):
    reply = record(code={"type": "integer", "description": "0 means success"}, msg="string", data="string")
    erp = Erp(tmp_path, {"GET /orders": returning(reply)})

    erp.learn(
        entry("GET /orders", wrapped("x")),
        *(entry(f"GET /{name}", {"total": 1}) for name in ("stats", "health", "version")),
    )

    assert erp.system["wrapper"]["success"] == [0]


def test_a_learned_id_does_not_swallow_later_routes(tmp_path):
    erp = Erp(tmp_path)
    erp.learn(entry("GET /orders/7001", ORDERS[1]))

    report = erp.learn(entry("GET /orders/overdue", ORDERS), entry("GET /orders/AB-7002", ORDERS[2]))

    assert report.new_operations == ["GET /orders/overdue"]
    assert erp.parameters("GET /orders/{order_id}")["order_id"]["type"] == ["string", "integer"]


@pytest.mark.parametrize(("kind", "reported"), [("integer", True), ("string", False)])
def test_a_path_parameter_of_the_wrong_type_is_reported(tmp_path, kind, reported):
    erp = Erp(tmp_path, {"GET /orders/{id}": BARE | {"parameters": [parameter("id", "path", kind)]}})
    ids = ("7001", "7f9c2ba4-e88f-4a5b-9c7d-000000000001")
    report = erp.learn(*(entry(f"GET /orders/{each}", ORDERS[0]) for each in ids))
    problems = [each.problem for each in report.contradictions]
    assert problems == ["id in the path should be integer, but was string"] * reported


def test_a_few_whole_numbers_do_not_prove_an_integer(tmp_path):
    erp = Erp(tmp_path)
    orders = [order(n, score=4, lineCount=1, stock=11 * n + 5, price=10 * n + 10) for n in range(4)]
    erp.learn(entry("GET /orders", orders))
    erp.learn(entry("GET /orders", orders[:1]))

    types = {
        name: erp.result("GET /orders", name)["type"] for name in ("score", "price", "lineCount", "stock")
    }
    assert types == {"score": "number", "price": "number", "lineCount": "integer", "stock": "integer"}


def test_a_misspelt_system_is_not_started_unless_it_is_called_new(tmp_path):
    erp = Erp(tmp_path)
    erp.learn(entry("GET /orders", ORDERS))
    before = erp.text()

    said = gen(tmp_path, "learn", "calls.har", "--system", "erpp", expect=2).stderr

    assert "Did you mean erp?" in said and "--new" in said
    assert erp.text() == before
    assert (
        "Created the system erpp" in gen(tmp_path, "learn", "calls.har", "--system", "erpp", "--new").stdout
    )
    for name in ("billing", "erp2", "erp-eu"):
        assert f"Created the system {name}" in gen(tmp_path, "learn", "calls.har", "--system", name).stdout
