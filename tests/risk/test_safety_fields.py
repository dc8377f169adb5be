import pytest

from tests.risk.support import assess, record, takes


@pytest.mark.parametrize(
    ("key", "access", "auto_execute", "idempotent", "retryable"),
    [
        ("GET /orders", "read", True, True, True),
        ("POST /orders/search", "read", True, True, True),
        ("GET /tokens", "read", False, True, True),
        ("POST /orders", "write", True, False, False),
        ("PATCH /orders/{id}", "write", True, False, False),
        ("PUT /orders/{id}", "write", True, True, True),
        ("PUT /orders/{id}/send", "write", False, False, False),
        ("PUT /orders/{id}/toggle", "write", True, False, False),
        ("POST /orders/bulk-update", "write", False, False, False),
        ("PUT /orders/{id}/add/{item}", "write", True, True, True),
        ("PUT /jobs/{id}/run", "write", False, False, False),
        ("GET /token/generate", "write", False, False, False),
        ("DELETE /orders/{id}", "delete", False, True, False),
        ("GET /order/delete", "delete", False, False, False),
        ("POST /order/remove", "delete", False, False, False),
    ],
)
def test_fields_follow_from_the_evidence(tmp_path, key, access, auto_execute, idempotent, retryable):
    found = assess(tmp_path, key)
    assert found.required_permissions == [f"order:{access}"]
    assert (found.auto_execute, found.idempotent, found.retryable) == (auto_execute, idempotent, retryable)


def test_a_user_update_that_can_set_roles_is_asked_about(tmp_path):
    assert not assess(tmp_path, "PUT /users/{id}", takes(record("name", "roleIds"))).auto_execute
    assert assess(tmp_path, "PUT /users/{id}", takes(record("name"))).auto_execute


@pytest.mark.parametrize(
    ("key", "summary", "effects"),
    [
        ("POST /orders", "Create Order", ["creates an order"]),
        ("POST /orders", "", ["creates an order"]),
        ("POST /order", "", ["may change data"]),
        ("PUT /orders/{id}", "", ["changes an order"]),
        (
            "POST /imports/start",
            "Start the user's GitHub import with /v1/x",
            ["starts the user's GitHub import"],
        ),
        ("POST /orders/{id}/x", "Mark an order as packed", ["marks an order as packed"]),
        ("GET /tag", "", []),
        ("POST /tag/tag", "", ["may change data"]),
        ("POST /wallets/{id}/withdraw", "", ["may change data", "moves money"]),
        ("POST /images/prune", "", ["prunes images", "deletes many records at once"]),
        ("GET /orders/update_template", "", ["may change data"]),
        ("POST /orders/import", "", ["imports orders"]),
        ("POST /user/unlockDevices", "", ["may change data"]),
        ("PUT /auth/first_install", "", ["may change data"]),
        ("POST /node/relay/send", "", ["may change data", "reaches other people"]),
        ("DELETE /shelf/book/assign", "Delete a book to shelf link", ["deletes a book to shelf link"]),
        (
            "DELETE /messages",
            "Delete a list of messages",
            ["deletes a list of messages", "deletes many records at once"],
        ),
        ("PUT /orders/{id}", "Put an order", ["changes existing data"]),
        ("POST /orders/{id}/setup", "Set up an order", ["may change data"]),
        ("POST /orders/{id}/copy", "Copy an order from /v1/x", ["copies an order"]),
        ("POST /orders/{id}/copy", "Copy order/s", ["copies an order"]),
        ("POST /user/resetCounters", "", ["may change data"]),
        ("DELETE /orders/{ids}", "", ["deletes orders", "deletes many records at once"]),
        ("DELETE /teams/{id}/x/{x}", "Delete a team from /v1/x", ["deletes data"]),
        ("DELETE /orders/{id}", "Delete an order TODO", ["deletes data"]),
        ("PUT /me", "Puts me.", ["changes existing data"]),
        ("POST /documents/{id}/schedule", "Schedule its reprocessing", ["may change data"]),
        ("DELETE /feeds/{feed}/{group}", "", ["deletes data"]),
        ("POST /orders/importXml", "", ["imports orders"]),
        ("PUT /me/personal", "", ["changes existing data"]),
        ("POST /fees", "Create upfront/late fee", ["creates a fee"]),
        ("POST /messages/read", "Mark messages as read", ["marks messages as read"]),
        ("DELETE /boards/{id}/cards/{c}", "Delete a card from a board", ["deletes a card from a board"]),
        ("POST /orders/{id}/refund", "", ["refunds an order", "moves money"]),
        ("POST /orders/{id}/rollback", "", ["rolls back an order"]),
    ],
)
def test_side_effects(tmp_path, key, summary, effects):
    assert assess(tmp_path, key, {"summary": summary}).side_effects == effects


def test_an_effect_takes_its_object_from_prose_before_the_path(tmp_path):
    found = assess(tmp_path, "POST /chat.delete", {"description": "Deletes a message."})
    assert found.side_effects == ["deletes a message"]


def test_a_chinese_effect_comes_from_the_summary_though_the_verb_is_in_the_path(tmp_path):
    found = assess(tmp_path, "POST /stock/adjust", {"summary": "调整库存数量"}, language="zh")
    assert found.side_effects == ["调整库存数量"]


def test_chinese_drafts_quote_the_evidence(tmp_path):
    found = assess(tmp_path, "POST /dd/tk", {"summary": "订单退款"}, language="zh")
    assert found.risk_reason == "涉及资金变动（“退款”）。"
    assert found.side_effects == ["订单退款", "涉及资金变动"]


def test_a_chinese_summary_of_several_clauses_is_no_effect(tmp_path):
    found = assess(tmp_path, "POST /stock/adjust", {"summary": "调整库存，见文档"}, language="zh")
    assert found.side_effects == ["可能修改数据"]


@pytest.mark.parametrize(
    ("key", "reason", "effects"),
    [
        ("POST /orders/{id}/refund", 'Moves money ("refund").', ["refunds an order", "moves money"]),
        (
            "POST /payrolls/{id}/close",
            'Rated by the word "payroll", which often means that a call moves money.',
            ["closes a payroll", "may move money or change a record of it"],
        ),
        (
            "DELETE /employees/{id}",
            'Rated by the word "employee", which often means that a call deletes or closes an account.',
            ["deletes an employee"],
        ),
        (
            "GET /tokens",
            'Rated by the word "token", which often means that a call reveals a secret.',
            ["may reveal a secret"],
        ),
    ],
)
def test_a_hazard_that_a_noun_only_suggests_is_not_stated_as_a_fact(tmp_path, key, reason, effects):
    found = assess(tmp_path, key)
    assert (found.risk_reason, found.side_effects) == (reason, effects)


@pytest.mark.parametrize("said", ["It is not permanently deleted and can be recovered.", "逻辑删除"])
def test_a_delete_that_can_be_undone_stays_high_and_says_so(tmp_path, said):
    found = assess(tmp_path, "DELETE /notes/{id}", {"summary": "Delete a note", "description": said})
    assert (found.risk_level, "restore" in found.risk_reason) == ("high", True)
