"""What an assessment tells of the arguments that raise it, so that they can be hidden or narrowed."""

import pytest

from codegen.draft.risk.rating import RiskyArgument
from tests.analysis.examples import drafted
from tests.risk.support import assess, record, takes


def test_the_reason_names_the_argument_and_its_gravest_value():
    _, _, risk = drafted("POST /servers/{id}/actions takes:action=start|stop|delete")
    assert risk.risk_reason == 'Its argument "action" can be "delete".'
    assert (risk.risk_level, risk.base_level, risk.access) == ("high", "medium", "delete")
    assert risk.raised_by == [RiskyArgument("body", "action", "high", ["start", "stop"])]


def test_a_read_with_a_delete_flag_is_a_delete_until_the_flag_is_closed():
    _, _, risk = drafted("GET /messages takes:delete=boolean")
    assert (risk.base_level, risk.access, risk.retryable) == ("low", "delete", False)
    assert risk.raised_by == [RiskyArgument("query", "delete", "high", [False])]
    assert risk.side_effects == ["deletes data"]


def test_every_argument_that_raises_the_level_is_listed():
    _, _, risk = drafted("PUT /users/{id} takes:name,password,role=viewer|owner")
    assert [(each.name, each.level, each.safe_values) for each in risk.raised_by] == [
        ("password", "high", []),
        ("role", "critical", ["viewer"]),
    ]


def test_an_argument_inside_a_field_says_so(tmp_path):
    risk = assess(tmp_path, "PUT /users/{id}", takes(record(user=record("name", "is_admin"))))
    assert risk.raised_by == [RiskyArgument("body", "is_admin", "critical", [], "user")]


def test_the_fields_of_a_query_parameter_count(tmp_path):
    form = {"name": "userDTO", "in": "query", "schema": record("name", "password")}
    risk = assess(tmp_path, "PUT /users/{id}", {"parameters": [form]})
    assert risk.raised_by == [RiskyArgument("query", "password", "high", [], "userDTO")]


def test_a_value_that_only_reads_stays_open_on_a_read():
    _, _, risk = drafted("GET /api takes:action=list|frobnicate|delete")
    assert risk.raised_by == [RiskyArgument("query", "action", "high", ["list", "frobnicate"])]


def test_the_owners_level_is_a_floor_that_no_narrowing_lowers(tmp_path):
    operation = takes(record("password")) | {"x-agent": {"risk_level": "high"}}
    risk = assess(tmp_path, "PUT /users/{id}", operation)
    assert (risk.raised_by, risk.base_level) == ([], "high")


def test_codes_that_a_description_explains_count_as_actions_but_not_as_safe_values(tmp_path):
    code = {"type": "integer", "enum": [1, 2], "description": "1 - Update\n2 - Delete"}
    risk = assess(tmp_path, "PUT /notes/{id}", takes(record("text", opCode=code)))
    assert risk.risk_reason == 'Its argument "opCode" can be "delete".'
    assert risk.raised_by == [RiskyArgument("body", "opCode", "high", [])]


@pytest.mark.parametrize(
    ("name", "quoted"),
    [('x"/y roles', "x y roles"), ("TODO_x_roles", "todo x roles"), ("x_" * 30 + "roles", "x x x roles")],
)
def test_an_odd_name_is_quoted_as_plain_words(tmp_path, name, quoted):
    assert f'"{quoted}" can change' in assess(tmp_path, "PUT /users/{id}", takes(record(name))).risk_reason


def test_an_action_inside_a_field_is_only_stored(tmp_path):
    rule = record("name", action={"type": "string", "enum": ["keep", "delete"]})
    assert assess(tmp_path, "PUT /rules/{id}", takes(record(rule=rule))).risk_level == "medium"
