import pytest

from codegen.manifest.model import PARTS
from tests.draft.drafting import draft, draft_one, operation, parameter, record
from tests.support import write_yaml


def parts(folder, operations):
    """`operations` are keys such as `GET /orders`, or a map from them to operations."""
    given = operations if isinstance(operations, dict) else {key: operation() for key in operations}
    return {tool["tool_id"]: tool["description"] for tool in draft(folder, given).values()}


@pytest.mark.parametrize(
    ("summary", "description", "purpose"),
    [
        ("List orders", "Newest first", "List orders. Newest first."),
        ("List orders", "Lists the orders of a shop.", "Lists the orders of a shop."),
        ("List a shop's orders", "List orders. Newest\nfirst.", "List a shop's orders. Newest first."),
        (
            "List orders",
            "Paged. For more information, see [paging](https://example.com).",
            "List orders. Paged.",
        ),
        ("List orders", "Same as `GET /old/orders`. Paged.\n```\ncurl x\n```", "List orders. Paged."),
        ("List orders", "This endpoint is for user to list orders. Paged.", "List orders. Paged."),
        ("listOrders", "", "List orders."),
        ("查询订单", "按时间倒序", "查询订单。按时间倒序。"),
    ],
)
def test_the_purpose_says_each_thing_once(tmp_path, summary, description, purpose):
    tool = draft_one(tmp_path, "GET /orders", operation(summary=summary, description=description))
    assert tool["description"]["purpose"] == purpose


def test_long_prose_is_cut_at_a_sentence(tmp_path):
    tool = draft_one(tmp_path, "GET /orders", operation(description="It goes on and on. " * 200))
    assert tool["description"]["purpose"].endswith("on and on.")
    assert len(tool["description"]["purpose"]) < 500


def test_sentences_go_to_the_part_that_they_answer(tmp_path):
    text = (
        "Use this when a customer withdraws. The customer is notified by email. Do not use it after shipping."
    )
    found = draft_one(
        tmp_path, "POST /orders/{id}/cancel", operation(summary="Cancel an order", description=text)
    )
    assert found["description"]["purpose"] == "Cancel an order."
    assert found["description"]["use_when"] == "Use this when a customer withdraws."
    assert found["description"]["do_not_use"] == "Do not use it after shipping."
    assert found["description"]["visible_effects"] == "Cancels an order. The customer is notified by email."


def test_no_part_is_empty_and_each_question_has_its_own_line(tmp_path):
    for description in parts(
        tmp_path, ["GET /health", "POST /jobs/{id}/frobnicate", "DELETE /jobs/{id}"]
    ).values():
        assert tuple(description) == PARTS
        lines = [line for text in description.values() for line in text.split("\n")]
        assert all(line and (line.startswith("TODO: ") or "TODO" not in line) for line in lines)


def test_boundaries_name_the_easily_confused(tmp_path):
    keys = ["GET /vms", "GET /vms/{id}", "PATCH /vms/{id}", "DELETE /vms/{id}", "POST /vms/{id}/start"]
    found = parts(tmp_path, [*keys, "POST /vms/{id}/stop", "GET /vms/{id}/disks", "GET /hosts/{id}/disks"])
    assert found["vm.delete"]["do_not_use"] == "To change one use vm.update."
    assert found["vm.get"]["do_not_use"] == "To list them use vm.list."
    assert found["vm.start"]["do_not_use"] == "To stop use vm.stop."
    assert found["vm_disk.list"]["do_not_use"] == "Not the same as host_disk.list."


def test_withdrawn_tools_are_never_named(tmp_path):
    operations = {
        "GET /orders": operation(deprecated=True),
        "GET /orders/search": operation(**{"x-mcp": False}),
        "GET /orders/{id}": operation(),
    }
    found = parts(tmp_path, operations)["order.get"]
    assert found["do_not_use"].startswith("TODO")
    assert found["parameter_notes"] == "TODO: no tool here finds id. Where does the agent get it?"


@pytest.mark.parametrize(
    ("operations", "notes"),
    [
        (
            ["GET /orders", "GET /orders/search", "GET /orders/{id}"],
            "Get id from order.search or order.list.",
        ),
        (["GET /search/tv", "GET /tv/{tv_id}/credits"], "Get tv_id from tv.search."),
        (["GET /me", "POST /users/{user_id}/lists"], "Get user_id from current_user.get."),
        (["POST /exports", "GET /exports/{id}"], "Get id from export.create."),
        (["GET /movies/{m}/reviews", "GET /reviews/{review_id}"], "Get review_id from movie_review.list."),
        (
            ["GET /farms", "GET /farms/{farm}/barns", "GET /barns", "GET /farms/{farm}/barns/{name}"],
            "Get farm from farm.list. Get name from farm_barn.list.",
        ),
        (
            {"GET /search": operation(returns=record(albums="object")), "GET /albums/{id}": operation()},
            "Get id from shop.search.",
        ),
        (
            {"GET /customers": operation(), "POST /orders": operation(body=record(customerId="string"))},
            "Get customer_id from customer.list.",
        ),
        (
            {
                "GET /user/list": operation(),
                "GET /user/delete": operation(None, parameter("id", required=True)),
            },
            "Get id from user.list.",
        ),
        (
            {
                "GET /rooms": operation(),
                "POST /chat.post": operation(None, parameter("to", description="Room ID.")),
            },
            "Get to from room.list.",
        ),
        (
            {"GET /orders": operation(), "POST /orders": operation(body=record(shop_order_id="string"))},
            "None.",
        ),
    ],
)
def test_notes_name_the_supplier_of_an_id(tmp_path, operations, notes):
    given = operations if isinstance(operations, dict) else {key: operation() for key in operations}
    assert draft(tmp_path, given)[list(given)[-1]]["description"]["parameter_notes"] == notes


def test_notes_state_nested_units(tmp_path):
    line = record(price={"type": "integer", "description": "Price in cents."})
    body = record(items={"type": "array", "items": {"$ref": "#/components/schemas/Line"}})
    tool = draft_one(tmp_path, "POST /orders", operation(body=body), components={"schemas": {"Line": line}})
    assert tool["description"]["parameter_notes"] == "items[].price is in cents."


def test_a_chinese_spec_gets_chinese_parts(tmp_path):
    operations = {
        "GET /order/list": operation(summary="订单列表"),
        "GET /order/detail": operation(None, parameter("orderId", required=True), summary="订单详情"),
    }
    found = parts(tmp_path, operations)["order.get"]
    assert found["do_not_use"] == "查列表用 order.list。"
    assert found["parameter_notes"] == "order_id 从 order.list 获取。"


def test_users_override_phrases(tmp_path):
    write_yaml(tmp_path / "out/templates/draft/description.en.yaml", {"supplier": "{tools} gives {name}."})
    assert parts(tmp_path, ["GET /vms", "GET /vms/{id}"])["vm.get"]["parameter_notes"] == "vm.list gives id."
