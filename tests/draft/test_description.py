import pytest

from codegen.api.manifests import manifests
from codegen.generate.model import Settings
from codegen.manifest.model import PARTS
from codegen.manifest.selection import Filter
from codegen.text.todo import without_questions
from tests.draft.drafting import draft, draft_one, drafted, operation, record
from tests.support import write_yaml


def parts(folder, operations):
    """`operations` are keys such as `GET /orders`, or a map from them to operations."""
    given = operations if isinstance(operations, dict) else {key: operation() for key in operations}
    return {tool["tool_id"]: tool["description"] for tool in draft(folder, given).values()}


@pytest.mark.parametrize(
    ("summary", "description", "purpose"),
    [
        ("List orders", "Newest first", "List orders. Newest first."),
        ("List orders", "### What\nNewest first.\n\n### Parameters\nNone.", "List orders. Newest first."),
        ("List orders", "Description: Newest first.", "List orders. Newest first."),
        (
            "List orders",
            "Newest first.\n## Limits\nAt most 50.",
            "List orders. Newest first. Limits:\nAt most 50.",
        ),
        ("List orders", "Lists the orders of a shop.", "Lists the orders of a shop."),
        ("List a shop's orders", "List orders. Newest\nfirst.", "List a shop's orders. Newest first."),
        (
            "List orders",
            "Paged. For more information, see [paging](https://example.com).",
            "List orders. Paged.",
        ),
        ("List orders", "Same as `GET /old/orders`. Paged.\n```\ncurl x\n```", "List orders. Paged."),
        ("List orders", "This endpoint is for user to list orders. Paged.", "List orders. Paged."),
        ("GET api/orders", "Newest first.\r\n\r\nSample request:\r\n  {}", "Newest first."),
        ("listOrders", "", "List orders."),
        ("List orders (paged)", "", "List orders (paged)."),
        ("分页", "", "List orders."),
        ("open-orders", "Newest first.", "Newest first."),
        ("Search", "Find the open orders.", "Find the open orders."),
        ("shop/orders", "Newest first.", "Newest first."),
        ("List orders. Call it as GET /v1/orders now.", "", "List orders."),
        ("GET /v1/orders - Open orders", "", "Open orders."),
        ("Gets this instance.", "", "Get orders."),
        ("Display a listing of the resource.", "", "Get orders."),
        ("", "lists orders\nPermission required: read", "Lists orders\nPermission required: read"),
        ("查询订单", "按时间倒序", "查询订单。按时间倒序。"),
    ],
)
def test_the_purpose_says_each_thing_once(tmp_path, summary, description, purpose):
    tool = draft_one(tmp_path, "GET /orders", operation(summary=summary, description=description))
    assert tool["description"]["purpose"] == purpose


def test_a_go_comment_loses_its_functions_name(tmp_path):
    made = operation("Shop_ListOrders", description="ListOrders returns matching orders.")
    assert draft_one(tmp_path, "GET /orders", made)["description"]["purpose"] == "Returns matching orders."


@pytest.mark.parametrize(
    "summary", ["Empty the cart. Needs a login.", f"Empty the cart; this is {'far ' * 20}faster than a sync."]
)
def test_a_name_is_the_first_sentence_or_clause(tmp_path, summary):
    assert draft_one(tmp_path, "DELETE /cart", operation(summary=summary))["name"] == "Empty the cart"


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
    assert found["vm.start"]["do_not_use"] == 'For "Stop vm" use vm.stop.'
    assert found["vm_disk.list"]["do_not_use"] == 'For "List disks for one host" use host_disk.list.'


def test_withdrawn_tools_are_never_named(tmp_path):
    operations = {
        "GET /orders": operation(deprecated=True),
        "GET /orders/search": operation(**{"x-mcp": False}),
        "GET /orders/{id}": operation(),
    }
    found = parts(tmp_path, operations)["order.get"]
    assert found["do_not_use"] == "None."
    assert "id_sources" not in drafted(tmp_path)["GET /orders/{id}"]


def test_notes_state_nested_units(tmp_path):
    line = record(price={"type": "integer", "description": "Price in cents."})
    body = record(items={"type": "array", "items": {"$ref": "#/components/schemas/Line"}})
    tool = draft_one(tmp_path, "POST /orders", operation(body=body), components={"schemas": {"Line": line}})
    assert tool["description"]["parameter_notes"] == "items[].price is in cents."


def test_a_chinese_spec_gets_chinese_parts(tmp_path):
    operations = {
        "GET /orders": operation(summary="订单列表"),
        "GET /orders/{id}": operation(summary="订单详情"),
    }
    found = parts(tmp_path, operations)["order.get"]
    assert found["do_not_use"] == "查列表用 order.list。"


def test_users_override_phrases_and_may_keep_retired_ones(tmp_path):
    phrases = {"instead_list": "{tool} lists them", "similar": "Unlike {tools}."}
    write_yaml(tmp_path / "out/templates/draft/description.en.yaml", phrases)
    assert parts(tmp_path, ["GET /vms", "GET /vms/{id}"])["vm.get"]["do_not_use"] == "vm.list lists them."


def test_only_a_dangerous_tool_is_asked_about_its_use_and_effects(tmp_path):
    found = parts(tmp_path, ["GET /vms", "POST /vms", "GET /vms/{id}", "DELETE /vms/{id}"])
    asked = {(tool, part) for tool, texts in found.items() for part, text in texts.items() if "TODO" in text}
    assert asked == {("vm.delete", "use_when"), ("vm.delete", "visible_effects")}


def test_a_discriminators_values_reach_the_branches(tmp_path):
    card, debit = "#/components/schemas/Card", "#/components/schemas/Debit"
    method = {
        "oneOf": [{"$ref": card}, {"$ref": debit}],
        "discriminator": {"propertyName": "kind", "mapping": {"CC": card, "VISA": "Card"}},
    }
    pet = record(kind="string") | {"discriminator": {"propertyName": "kind", "mapping": {"CC": card}}}
    schemas = {
        "Card": record(kind="string") | {"description": "A card."},
        "Debit": record(kind="string", iban="string"),
    }
    made = operation(body=record(method=method, pet=pet))
    fields = draft_one(tmp_path, "POST /wallets", made, components={"schemas": schemas})["parameters"][
        "properties"
    ]
    said = [branch["description"] for branch in fields["method"]["anyOf"]]
    assert said == ["Set kind to CC or VISA. A card.", "Set kind to Debit."]
    assert fields["pet"]["properties"]["kind"]["description"] == "One of: CC."


@pytest.mark.parametrize(
    ("keys", "purpose"),
    [
        (["GET /cases/{id}/notes"], "List notes for one case."),
        (["GET /api/Quiz/GetQuizDetails/{id}"], "Get quiz details."),
        (["PUT /users"], "Update users."),
        (["GET /profile", "PUT /profile"], "Update profile."),
        (["POST /appkey"], None),
        (["POST /places/{id}/run/{action}"], None),
        (["GET /user/list"], "List users."),
        (["GET /orders/status/selling"], None),
        (["GET /users", "POST /users/set_username"], "Set username."),
        (["GET /users", "GET /users/me"], "Get current user."),
        (["GET /admin/users", "GET /users", "POST /admin/users"], "Create user."),
        (["POST /auth/token/login"], "Log in."),
        (["GET /forms/userinfo/api"], None),
        (["GET /areas", "POST /areas/deleteAll"], "Delete all areas."),
        (["GET /users/update_status"], "Update user status."),
        (["PUT /users/{id}", "GET /users/update_template"], None),
        (["GET /tier2/{shortName}/photos"], "List photos."),
        (["GET /logs", "DELETE /messages/{logId}"], None),
        (["GET /pricing/lists"], None),
        (["GET /teams/{id}/roles", "POST /teams/{id}/roles"], "Add role to one team."),
        (["GET /Rooms/GetAllLite", "GET /Desks/GetAllLite", "GET /Seats/GetAllLite"], None),
    ],
)
def test_with_no_summary_the_purpose_is_what_the_structure_shows_or_a_question(tmp_path, keys, purpose):
    found = draft(tmp_path, {key: operation() for key in keys})[keys[-1]]["description"]["purpose"]
    assert found == purpose if purpose else found.startswith("TODO")


@pytest.mark.parametrize(
    ("key", "handler", "description", "purpose"),
    [
        ("PUT /wallet", "api_update_wallet", "", "Update wallet."),
        ("POST /pools", "post_pool", "Create a pool.", "Create a pool."),
        ("DELETE /entity_types/{id}", "delete_entity_type", "Delete an entity.", "Delete entity type."),
        ("GET /audit", "audit", "Show the balance.", "Show the balance."),
        ("POST /skills", "declare_skill", "", "Declare skill."),
        ("GET /auth/me", "me", "", "Get current user."),
        ("POST /conversion", "fiat_as_sats", "", None),
        ("GET /jobs", "jobs", "Lists jobs.\n\n:param db: the session\n:return: jobs", "Lists jobs."),
        ("GET /jobs", "jobs", "Lists jobs. The query is in lib.py.", "Lists jobs."),
        ("POST /logout", "logout", "Use this endpoint to end the session.", "End the session."),
    ],
)
def test_a_handlers_name_and_docstring_are_read_as_code(tmp_path, key, handler, description, purpose):
    made = operation(handler, summary=handler.replace("_", " ").title(), description=description)
    found = draft_one(tmp_path, key, made)["description"]["purpose"]
    assert found == purpose if purpose else found.startswith("TODO")


def test_a_stock_use_is_given_only_to_a_basic_operation_on_what_the_api_lists(tmp_path):
    keys = ["GET /vms", "POST /vms", "GET /vms/{id}", "GET /vms/{id}/stats", "PUT /fiat/check/{provider}"]
    drafts = draft(tmp_path, {key: operation() for key in keys})
    assert [drafts[key]["description"]["use_when"] for key in keys] == [
        "Use it when you need to see which vms there are.",
        "Use it when asked to add a new vm.",
        "Use it when you need one vm and can identify it.",
        "Use it whenever you need what it returns.",
        "Use it only when the user asks for it.",
    ]


def test_a_download_is_no_list_and_a_read_is_not_named_like_a_write(tmp_path):
    download, odd = "GET /files/{id}/contents", "GET /UpdateGroupLinks"
    operations = {
        download: operation(summary="Download the contents of a file"),
        odd: operation(returns={"type": "array", "items": record(id="string")}),
        "POST /UpdateGroupLinks": operation(),
    }
    found = draft(tmp_path, operations)
    assert found[download]["description"]["use_when"] == "Use it whenever it helps, since it only reads."
    assert found[odd]["name"] == "Update group link: list"


def test_text_that_unrelated_operations_share_is_no_purpose(tmp_path):
    keys = ("GET /events", "POST /events", "DELETE /events/{id}", "GET /users/{id}")
    found = parts(tmp_path, {key: operation(description="User account registration.") for key in keys})
    assert found["event.delete"]["purpose"] == "Delete event."


def test_what_a_draft_says_of_its_own_operation_does_not_depend_on_the_selection(tmp_path):
    keys = [
        *(
            "GET /shops",
            "GET /shops/{id}",
            "PUT /shops/{id}",
            "GET /shops/{id}/notes",
            "POST /shops/{id}/close",
        ),
        *(
            "GET /dept/list",
            "POST /dept/create",
            "GET /dept/{id}",
            "PUT /shops/comment/{id}",
            "GET /dept/rating",
        ),
    ]

    def own_words(tool):
        said = [
            without_questions(each.get("description", ""))
            for each in tool["parameters"]["properties"].values()
        ]
        return tool["name"], tool["description"]["purpose"], tool["description"]["use_when"], said

    whole = draft(tmp_path, {key: operation() for key in keys})
    for number, key in enumerate(keys):
        folder = tmp_path / str(number)
        manifests(
            tmp_path / "shop.json",
            out=folder / "out",
            system="shop",
            settings=Settings(Filter(operations=[key])),
        )
        assert own_words(drafted(folder)[key]) == own_words(whole[key])


def test_a_summary_that_contradicts_its_path_leaves_the_purpose_to_a_person(tmp_path):
    found = parts(tmp_path, {"POST /orders/delete": operation(summary="Get the open orders")})
    assert found["order.delete"]["purpose"].startswith("TODO")


@pytest.mark.parametrize(("key", "handler"), [("GET /counties", "getCountries"), ("GET /", "getHello")])
def test_an_id_that_names_another_resource_leaves_the_purpose_to_a_person(tmp_path, key, handler):
    found = draft_one(tmp_path, key, operation(handler))["description"]
    assert found["purpose"].startswith("TODO")
    assert "counties" not in found["use_when"]


def test_taking_a_record_out_of_another_is_not_removing_it(tmp_path):
    key = "POST /groups/{groupId}/removeContact/{contactId}"
    found = draft(tmp_path, {"GET /contacts": operation(), key: operation()})[key]["description"]
    assert found["purpose"] == "Remove contact from one group."
    assert "existing contact" not in found["use_when"]


def test_a_handler_listed_under_two_methods_keeps_its_description(tmp_path):
    made = operation(summary="markRead", description="Marks a message as read.")
    found = draft(tmp_path, {f"{method} /messages/{{id}}/markRead": made for method in ("PUT", "POST")})
    assert {each["description"]["purpose"] for each in found.values()} == {"Marks a message as read."}


def test_a_stock_pointer_needs_two_basic_operations(tmp_path):
    found = parts(tmp_path, ["GET /scripts/versions", "GET /scripts/versions/{page}"])
    assert [each["do_not_use"] for each in found.values()] == [
        "None.",
        'For "List script versions" use script_version.list.',
    ]


def test_a_verb_with_two_variables_and_no_noun_is_drafted(tmp_path):
    key = "POST /sync/{resourceType}/{resource}"
    assert draft_one(tmp_path, key, operation("SyncResource"))["risk_level"] == "medium"


@pytest.mark.parametrize(
    ("key", "texts", "purpose"),
    [
        ("GET /badges", {"summary": "Can access: student"}, "List badges."),
        ("GET /badges", {"description": "Admin only. Lists the badges."}, "Lists the badges."),
        ("GET /badges", {"summary": "List badges", "description": "Admin only."}, "List badges. Admin only."),
        ("GET /badges", {"description": "${badges.list.notes}"}, "Get badges."),
        ("GET /badges", {"description": "GET /api/badges/ - lists the badges."}, "Lists the badges."),
        ("POST /jobs/{id}/cancel", {"description": "Reason required."}, "Cancel job. Reason required."),
        ("POST /jobs/{id}/cancel", {"summary": "Returns the new status"}, "Cancel job."),
        ("POST /jobs/{id}/status", {"description": "Job Status View"}, ""),
        ("POST /jobs/{id}/counter", {"summary": "Counter offer"}, "Counter offer."),
        ("GET /leave-analytics/days", {"summary": "Leave days"}, "Leave days."),
        ("GET /auth/me", {}, "Get current user."),
        ("POST /order/delivery", {"summary": "Delivery"}, ""),
        ("POST /auth/login", {"summary": "Login"}, "Login."),
        ("DELETE /visits/{id}", {"summary": "Отменить запись"}, "Отменить запись."),
        ("GET /badges", {"description": "Badge Viewset"}, "Get badges."),
        ("POST /badges", {"description": "API endpoint to award a badge."}, "Award a badge."),
        ("POST /badges", {"description": "Badges.\n- GET: List them\n- POST: Add a badge"}, "Add a badge."),
        (
            "GET /badges",
            {"description": "Badges.\n\nget:\nList the badges\n\npost:\nAdd one"},
            "List the badges.",
        ),
        ("GET /badges", {"summary": "Lists the badges (Auth roles: hr)"}, "Lists the badges."),
        (
            "GET /badges",
            {"summary": "List badges. Slow.", "description": "List badges. Slow."},
            "List badges. Slow.",
        ),
        (
            "HEAD /logo",
            {"summary": "Gets the logo"},
            "Gets the logo. It returns only the headers, with no body.",
        ),
        (
            "GET /badges",
            {"description": "Lists the badges\r\n     of a course."},
            "Lists the badges of a course.",
        ),
        ("GET /badges", {"description": "Lists badges. If a badge\n is old, and if:"}, "Lists badges."),
    ],
)
def test_a_text_is_the_purpose_only_if_it_says_what_the_call_does(tmp_path, key, texts, purpose):
    assert (
        without_questions(draft_one(tmp_path, key, operation(**texts))["description"]["purpose"]) == purpose
    )


def test_a_controller_and_a_bare_handler_give_a_title(tmp_path):
    operations = {"GET /staff-room": "findAll", "POST /staff-room": "create", "GET /hello": "findAll"}
    controllers = {"/staff-room": "StaffRoom", "/hello": "Hello"}
    found = draft(
        tmp_path,
        {
            key: operation(f"{controllers[key.split()[1]]}Controller_{name}")
            for key, name in operations.items()
        },
    )
    purposes = [without_questions(found[key]["description"]["purpose"]) for key in operations]
    assert purposes == ["List staff rooms.", "Create staff room.", ""]


def test_a_bare_chinese_summary_takes_its_object_from_the_tag(tmp_path):
    operations = {
        "DELETE /yp/{id}": operation(summary="删除接口", tags=["01.药品管理接口"]),
        "DELETE /ks/{id}": operation(summary="删除接口", tags=["科室管理"]),
        "DELETE /ks/bed/{id}": operation(summary="删除接口", tags=["科室管理"]),
        "POST /logout": operation(summary="退出登录", tags=["根目录"]),
    }
    found = draft(tmp_path, operations)
    purposes = [found[key]["description"]["purpose"] for key in operations]
    assert (purposes[0], purposes[3]) == ("药品管理：删除接口。", "退出登录。")
    assert not any("科室" in each for each in purposes), "the tag doesn't tell these two apart"
    assert found["DELETE /yp/{id}"]["side_effects"] == ["删除数据"]


@pytest.mark.parametrize("key", ["GET /github/link", "GET /alerts/check", "POST /alerts/evaluate"])
def test_a_read_that_could_well_write_is_not_said_to_only_read(tmp_path, key):
    tool = draft_one(tmp_path, key, operation())
    assert tool["risk_level"] == "low"
    assert "only reads" not in tool["risk_reason"] + tool["description"]["use_when"]


@pytest.mark.parametrize(
    ("keys", "operation_id", "purpose"),
    [
        (["GET /Admin/roles"], "AdminRoles", "List roles."),
        (["POST /results/scores", "GET /results/scores"], "enterScores", "Create result score."),
        (["POST /import/courses", "GET /import/courses"], None, ""),
        (["GET /reports/study"], None, ""),
        (["POST /users/refresh"], None, ""),
        (["POST /app-lifecycles/{id}/stop"], "stopApp", ""),
        (["PUT /clusters", "GET /clusters"], "updateCluster", "Update cluster."),
    ],
)
def test_a_built_title_names_only_a_thing_that_the_call_acts_on(tmp_path, keys, operation_id, purpose):
    found = draft(tmp_path, {key: operation() for key in keys} | {keys[0]: operation(operation_id)})
    assert without_questions(found[keys[0]]["description"]["purpose"]) == purpose


@pytest.mark.parametrize("handler", [None, "deleteBranch"])
def test_a_delete_that_only_deactivates_is_not_said_to_delete(tmp_path, handler):
    tool = draft_one(tmp_path, "DELETE /branches/{id}", operation(handler, summary="Desactivar sucursal"))
    assert (tool["risk_level"], tool["side_effects"]) == ("high", ["may change data"])


def test_a_request_for_a_refund_is_not_said_to_move_money(tmp_path):
    tool = draft_one(tmp_path, "POST /orders/{id}/request-refund", operation())
    assert tool["risk_level"] == "critical"
    assert "moves money" not in tool["side_effects"]
