import re

import jsonschema_rs
import pytest

from codegen.api.fill import questions
from tests.draft.drafting import OK, draft, draft_one, operation, parameter, record


def addresses(tool):
    return {
        name: ".".join(filter(None, (to["in"], to.get("name"))))
        for name, to in tool["http"]["arguments"].items()
    }


def accepts(tool, **arguments):
    return jsonschema_rs.Draft202012Validator(tool["parameters"]).is_valid(arguments)


def test_names_are_portable_and_the_path_has_first_choice(tmp_path):
    given = [parameter("name"), parameter("name", "path"), parameter("X-Shop-Number", "header")]
    given += map(
        parameter, ["filter[name]", "$top", "DateSent<", "DateSent>", "2fa", "订单", "颜色", "a" * 90]
    )
    body = record(name="string", userId="integer", user_id="string", idempotencyKey="string")
    found = addresses(draft_one(tmp_path, "PUT /folders/{name}", operation("rename", *given, body=body)))
    assert found == {
        "name": "path.name",
        "query_name": "query.name",
        "body_name": "body.name",
        "shop_number": "header.X-Shop-Number",
        "filter_name": "query.filter[name]",
        "top": "query.$top",
        "date_sent_lt": "query.DateSent<",
        "date_sent_gt": "query.DateSent>",
        "n2_fa": "query.2fa",
        "order": "query.订单",
        "field": "query.颜色",
        "a" * 64: "query." + "a" * 90,
        "user_id": "body.user_id",
        "user_id_2": "body.userId",
        "body_idempotency_key": "body.idempotencyKey",
    }
    assert all(re.fullmatch(r"[a-zA-Z_][a-zA-Z0-9_]{0,63}", name) for name in found)


def test_only_unusual_styles_are_written(tmp_path):
    many = {"type": "array", "items": {"type": "string"}}
    given = [
        parameter("plain", **many),
        parameter("joined", **many) | {"explode": False},
        parameter("piped", **many) | {"style": "pipeDelimited", "explode": False},
    ]
    assert draft_one(tmp_path, "GET /trails", operation("list", *given))["http"]["arguments"] == {
        "plain": {"in": "query", "name": "plain"},
        "joined": {"in": "query", "name": "joined", "explode": False},
        "piped": {"in": "query", "name": "piped", "style": "pipeDelimited"},
    }


def test_read_only_fields_are_not_parameters(tmp_path):
    body = record(["id", "name"], id={"type": "integer", "readOnly": True}, name="string")
    tool = draft_one(tmp_path, "POST /plants", operation(body=body))
    assert list(tool["parameters"]["properties"]) == tool["parameters"]["required"] == ["name"]


def test_an_optional_body_may_be_left_out_but_not_sent_in_part(tmp_path):
    content = {"application/json": {"schema": record(["a", "b"], a="string", b="string", c="string")}}
    tool = draft_one(tmp_path, "POST /notes", {"requestBody": {"content": content}, "responses": OK})
    assert accepts(tool)
    assert accepts(tool, a="1", b="2")
    assert not any(accepts(tool, **{name: "1"}) for name in "abc")
    assert not accepts(tool, a="1", c="3")
    assert tool["description"]["parameter_notes"] == "Required whenever data is sent: a, b."


def test_fields_beside_free_ones_lose_nothing(tmp_path):
    body = record(name="string") | {"additionalProperties": {"type": "integer"}}
    tool = draft_one(tmp_path, "POST /counters", operation(body=body))
    assert addresses(tool) == {"name": "body.name", "body": "body"}
    assert accepts(tool, name="a", body={"hits": 1})
    assert not accepts(tool, body={"hits": "many"})


def test_fields_beside_a_union_stay_one_body(tmp_path):
    body = record(["name"], name="string") | {
        "oneOf": [record(["r"], r="number"), record(["side"], side="number")]
    }
    tool = draft_one(tmp_path, "POST /shapes", operation(body=body))
    assert addresses(tool) == {"body": "body"}
    assert accepts(tool, body={"name": "a", "side": 2})
    assert not accepts(tool, body={"name": "a"})


def test_a_choice_of_required_fields_is_kept_and_said(tmp_path):
    body = record(pageUrl="string", html="string") | {
        "anyOf": [{"required": ["pageUrl"]}, {"required": ["html"]}]
    }
    tool = draft_one(tmp_path, "POST /renders", operation(body=body))
    assert accepts(tool, page_url="x")
    assert not accepts(tool)
    assert tool["description"]["parameter_notes"] == "Give page_url or html."


def test_an_xml_body_keeps_its_root_element(tmp_path):
    content = {"application/xml": {"schema": {"$ref": "#/components/schemas/Pet"}}}
    made = {"requestBody": {"required": True, "content": content}, "responses": OK}
    tool = draft_one(tmp_path, "POST /pets", made, components={"schemas": {"Pet": record(name="string")}})
    assert tool["parameters"]["xml"] == {"name": "Pet"}


def test_an_idempotency_header_is_the_gateways_to_fill(tmp_path):
    tool = draft_one(tmp_path, "POST /orders", operation(None, parameter("Idempotency-Key", "header", True)))
    assert tool["http"]["idempotency_header"] == "Idempotency-Key"
    assert tool["parameters"]["properties"] == {}


def test_a_constant_that_the_path_repeats_is_hidden(tmp_path):
    given = [
        parameter("Action", required=True, enum=["Run"]),
        parameter("unit", required=True, enum=["acre"]),
    ]
    assert draft_one(tmp_path, "POST /#Action=Run", operation("Run", *given))["hidden"] == {
        "action": {"value": "Run"}
    }


@pytest.mark.parametrize(
    ("given", "description"),
    [
        (
            parameter("id", "path"),
            "ID of the order.\nTODO: no tool here finds id. Where does the agent get it?",
        ),
        (parameter("customerId"), None),
        (parameter("pageSize"), "Results per page."),
        (parameter("q"), "Text to search for."),
        (parameter("q", type="object", properties={"columns": {"type": "string"}}), None),
        (parameter("first_name"), None),
        (parameter("include_lines", type="boolean"), None),
        (parameter("颜色"), "颜色"),
        (parameter("ex1"), "TODO: what is ex1, and what values does it take?"),
        (parameter("label__ic"), None),
        (parameter("run_after"), None),
        (parameter("run_after", description="Run After"), None),
        (parameter("ex1", description="TBD"), "TODO: what is ex1, and what values does it take?"),
        (parameter("pay_type"), "TODO: which values can pay_type take, and what does each mean?"),
        (
            parameter("status", description="Order status"),
            "Order status\nTODO: which values can status take, and what does each mean?",
        ),
        (
            parameter("status", description="Either open or shut, in lower case"),
            "Either open or shut, in lower case",
        ),
        (parameter("mime_type"), None),
        (parameter("phoneNumber", required=True), None),
        (parameter("force", required=True, type="boolean"), "TODO: what does force decide?"),
    ],
)
def test_a_bare_parameter_is_described_or_asked_about(tmp_path, given, description):
    path = "/orders/{id}" if given["in"] == "path" else "/orders"
    [field] = draft_one(tmp_path, f"GET {path}", operation(None, given))["parameters"]["properties"].values()
    assert field.get("description") == description


def test_examples_come_from_the_spec_or_the_format_and_fit(tmp_path):
    body = record(sku="string", count="integer", due={"type": "string", "format": "date"}, note="string")
    tool = draft_one(
        tmp_path, "POST /lines", operation(body=body | {"example": {"sku": "A-1", "count": "two"}})
    )
    examples = {name: field.get("examples") for name, field in tool["parameters"]["properties"].items()}
    assert examples == {"sku": ["A-1"], "count": None, "due": ["2024-01-31"], "note": None}


def test_a_bound_on_a_number_or_date_explains_itself(tmp_path):
    bounds = parameter("rank__gte", type="integer"), parameter("sent<", format="date"), parameter("made_gt")
    fields = draft_one(tmp_path, "GET /notes", operation(None, *bounds))["parameters"]["properties"]
    assert fields["rank_gte"]["description"] == "Only where rank is at least this."
    assert fields["sent_lt"]["description"] == "Only where sent is below this."
    assert "description" not in fields["made_gt"]


def test_what_one_answer_fits_is_asked_once(tmp_path):
    fee = record(feeAmount="integer", netAmount="integer", price="integer", status="integer")
    draft(
        tmp_path,
        {"POST /fees": operation(body=fee), "GET /fees": operation(returns=record(status="integer"))},
    )
    asked = {
        each.context["field"]: len(each.places)
        for each in questions(out=tmp_path / "out")
        if "field" in each.context
    }
    assert asked == {"fee_amount, net_amount": 2, "price": 1, "status": 2}


def test_what_several_tools_share_is_asked_once(tmp_path):
    keys = ["GET /cases", "DELETE /cases/{id}", "GET /leads", "DELETE /leads/{id}", "POST /leads/clear"]
    keys += [
        "DELETE /cases/comments/{id}",
        "DELETE /leads/comments/{id}",
        "POST /user/login",
        "POST /user/loginBySms",
    ]
    keys += ["PUT /orders/{id}/cancel", "PUT /orders/cancelAll", "GET /secrets", "GET /secrets/{name}"]
    draft(tmp_path, {key: operation() for key in keys})
    shared = {
        (each.kind, *sorted(each.tools)) for each in questions(out=tmp_path / "out") if each.tool_count > 1
    }
    assert shared == {
        ("id_field", "case.delete", "lead.delete"),
        ("parameter", "case_comment.delete", "lead_comment.delete"),
        ("part", "case_comment.delete", "lead_comment.delete"),
        ("part", "order.cancel", "order.cancel_all"),
        ("part", "secret.get", "secret.list"),
        ("part", "lead.clear", "lead.delete"),
        ("part", "user.login", "user.login_by_sms"),
    }
