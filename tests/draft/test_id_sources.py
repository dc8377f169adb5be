"""Which tool gives an id, and in which field."""

import pytest

from codegen.api.fill import fill, questions
from codegen.text.todo import without_questions
from tests.draft.drafting import draft, operation, parameter, record
from tests.support import gen


def many(*fields, **typed):
    return {"type": "array", "items": record(**dict.fromkeys(fields, "string"), **typed)}


def listing(*fields, **typed):
    return operation(returns=many(*fields, **typed))


CASES = {
    "the collection's list": (
        {"GET /orders": listing("id"), "DELETE /orders/{orderId}": operation()},
        {"order_id": ["GET /orders: id"]},
    ),
    "a search before the list": (
        {"GET /orders": listing("id"), "GET /orders/search": listing("id"), "GET /orders/{id}": operation()},
        {"id": ["GET /orders/search: id", "GET /orders: id"]},
    ),
    "the field with the parameter's name, inside a page": (
        {
            "GET /orders": operation(returns=record(total="integer", rows=many("id", "orderNo"))),
            "GET /orders/{order_no}": operation(),
        },
        {"order_no": ["GET /orders: rows.orderNo"]},
    ),
    "a search over everything": (
        {
            "GET /search": operation(returns=record(albums=record(items=many("id")), artists=many("id"))),
            "GET /albums/{id}": operation(),
        },
        {"id": ["GET /search: albums.items.id"]},
    ),
    "a parent, by its own id": (
        {"GET /menus": listing("id", "parentId"), "POST /menus": operation(body=record(parentId="string"))},
        {"parent_id": ["GET /menus: id"]},
    ),
    "not a search that only mentions the resource": (
        {
            "GET /search": operation(returns=record(mails=many("id"), tags={"type": "array", "items": {}})),
            "GET /tags": operation(),
            "DELETE /tags/{tag}": operation(),
        },
        {"tag": ["GET /tags: "]},
    ),
    "the current user": (
        {"GET /me": operation(returns=record(id="string")), "POST /users/{user_id}/lists": operation()},
        {"user_id": ["GET /me: id"]},
    ),
    "each level of a path": (
        {
            "GET /farms": listing("id"),
            "GET /barns": listing("name"),
            "GET /farms/{id}/barns": listing("name"),
            "GET /farms/{id}/barns/{name}": operation(),
        },
        {"id": ["GET /farms: id"], "name": ["GET /farms/{id}/barns: name"]},
    ),
    "a reference in a body": (
        {"GET /customers": listing("id"), "POST /orders": operation(body=record(customerId="string"))},
        {"customer_id": ["GET /customers: id"]},
    ),
    "verbs in the path": (
        {"POST /user/list": listing("id"), "POST /user/delete": operation(body=record(["id"], id="string"))},
        {"id": ["POST /user/list: id"]},
    ),
    "a resource that only the description names": (
        {
            "GET /rooms": listing("id"),
            "POST /chat.post": operation(None, parameter("to", description="Room ID.")),
        },
        {"to": ["GET /rooms: id"]},
    ),
    "what an overlay states": (
        {
            "GET /trail": operation(),
            "GET /x/{ref}": operation(
                **{"x-id-sources": {"ref": [{"operation": "GET /trail", "field": "a.b"}]}}
            ),
        },
        {"ref": ["GET /trail: a.b"]},
    ),
    "never a write": ({"POST /exports": operation(), "GET /exports/{id}": operation()}, {}),
    "never a write, even by an overlay": (
        {
            "DELETE /trail": operation(),
            "GET /x/{ref}": operation(**{"x-id-sources": {"ref": [{"operation": "DELETE /trail"}]}}),
        },
        {},
    ),
    "never a tool that needs the same id": (
        {
            "GET /shops": operation(None, parameter("shopId", required=True), returns=many("id")),
            "POST /orders": operation(body=record(shop_id="string")),
        },
        {},
    ),
    "never for the id that is being created": (
        {
            "GET /orders": listing("id"),
            "POST /orders": operation(body=record(id="string", order_id="string")),
        },
        {},
    ),
    "not for another system's id": (
        {"GET /users": listing("id"), "POST /links": operation(body=record(facebook_user_id="string"))},
        {},
    ),
    "not the namesakes of another parent": (
        {"GET /cases/{c}/files": listing("id"), "GET /cases/{c}/notes/{n}/files/{file_id}": operation()},
        {},
    ),
    "not a namesake of the collection's last word": (
        {"GET /carts": listing("id"), "GET /guest-carts/{cartId}": operation()},
        {},
    ),
    "all records, for one that joins a collection": (
        {
            "GET /rules": listing("id"),
            "GET /me/rules": listing("id"),
            "PUT /me/rules/{id}": operation("addRule"),
        },
        {"id": ["GET /rules: id"]},
    ),
    "a question where the record has two ids": (
        {"GET /groups": listing("id", "groupId"), "DELETE /groups/{groupId}": operation()},
        {"group_id": ["GET /groups: "]},
    ),
    "not for the id of a resource's type": (
        {
            "GET /rooms": listing("id"),
            "GET /rules": operation(None, parameter("kind", description="ID of the room type.")),
        },
        {},
    ),
    "not a list with no such field": ({"GET /orders": listing("total"), "GET /orders/{id}": operation()}, {}),
}


@pytest.mark.parametrize(("operations", "expected"), CASES.values(), ids=CASES)
def test_sources(tmp_path, operations, expected):
    tools = draft(tmp_path, operations)
    keys = {tool["tool_id"]: key for key, tool in tools.items()}
    found = {
        name: [f"{keys[each['tool']]}: {without_questions(each.get('field', ''))}" for each in sources]
        for name, sources in tools[list(operations)[-1]].get("id_sources", {}).items()
    }
    assert found == expected


def test_a_doubtful_field_is_asked_once_and_the_answer_reaches_the_model(tmp_path):
    index = parameter("index", "path", type="integer")
    draft(
        tmp_path,
        {
            "GET /issues": listing(id="integer", number="integer"),
            "GET /issues/{index}": operation(None, index),
            "PATCH /issues/{index}": operation(None, index),
        },
    )
    (question,) = questions(out=tmp_path / "out")
    assert (question.kind, question.tool_count, question.proposal.value) == ("id_field", 2, "number")
    assert (
        "Get index from issue_list."
        in gen(tmp_path, "catalog", "--drafts", "--stdout", "--format", "mcp").stdout
    )
    fill({question.id: {"accept": True}}, out=tmp_path / "out")
    said = gen(tmp_path, "catalog", "--drafts", "--stdout", "--format", "mcp").stdout
    assert said.count("Get index from issue_list (number).") == 2


def test_a_source_does_not_depend_on_the_operations_that_were_drafted_before(tmp_path):
    found = draft(
        tmp_path,
        {
            "GET /projects": listing(id="integer"),
            "GET /projects/{id}/boards": operation(None, parameter("id", "path", format="uuid")),
            "GET /projects/{id}/labels": operation(None, parameter("id", "path", type="integer")),
        },
    )
    assert found["GET /projects/{id}/labels"]["id_sources"] == {
        "id": [{"tool": "project.list", "field": "id"}]
    }
    assert found["GET /projects/{id}/boards"]["id_sources"]["id"][0]["field"].startswith("TODO")
