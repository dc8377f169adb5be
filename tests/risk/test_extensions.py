import pytest

from codegen.text.todo import questions
from tests.risk.support import assess


@pytest.mark.parametrize(
    ("extensions", "level"),
    [
        ({"x-agent": {"risk_level": "critical"}}, "critical"),
        ({"x-agent": {"risk_level": "L2"}}, "high"),
        ({"x-agent": {"risk_level": "Medium"}}, "medium"),
        ({"x-speakeasy-mcp": {"destructiveHint": True}}, "high"),
        ({"x-speakeasy-mcp": {"readOnlyHint": False}}, "medium"),
        ({"x-speakeasy-mcp": {"scopes": ["read", "write"]}}, "medium"),
        ({"x-speakeasy-mcp": {"scopes": ["destructive"]}}, "high"),
        ({"x-gram": {"confirm": "always"}}, "high"),
        ({"x-gram": {"confirm": "session"}}, "medium"),
        ({"x-openai-isConsequential": True}, "high"),
        ({"x-requireConfirmation": "ENABLED"}, "high"),
    ],
)
def test_an_extension_raises(tmp_path, extensions, level):
    found = assess(tmp_path, "GET /orders", extensions)
    assert found.risk_level == level
    assert next(iter(extensions)) in found.risk_reason
    assert not found.retryable


@pytest.mark.parametrize(
    "extensions",
    [
        {"x-agent": {"risk_level": "low", "risk_reason": "Harmless."}},
        {"x-speakeasy-mcp": {"readOnlyHint": True}},
        {"x-speakeasy-mcp": {"scopes": ["read"]}},
        {"x-gram": {"confirm": "never"}},
        {"x-openai-isConsequential": False},
        {"x-requireConfirmation": "DISABLED"},
    ],
)
def test_lowering_is_left_to_review(tmp_path, extensions):
    found = assess(tmp_path, "POST /orders/{id}/refund", extensions)
    assert (found.risk_level, found.auto_execute) == ("critical", False)
    assert found.risk_reason.startswith("Moves money")
    assert f"{next(iter(extensions))} asks for" in found.risk_reason


def test_the_owners_reason_is_kept_as_one_clean_line(tmp_path):
    agent = {"risk_level": "high", "risk_reason": "<b>Alerts</b> the\nwarehouse."}
    assert assess(tmp_path, "POST /orders", {"x-agent": agent}).risk_reason == "Alerts the warehouse."


@pytest.mark.parametrize(("level", "access"), [("high", "read"), ("critical", "write")])
def test_a_search_that_its_owner_marks_high_may_still_only_read(tmp_path, level, access):
    assert assess(tmp_path, "POST /orders/search", {"x-agent": {"risk_level": level}}).access == access


def test_confirming_once_a_session_stops_auto_execution(tmp_path):
    assert not assess(tmp_path, "POST /orders", {"x-gram": {"confirm": "session"}}).auto_execute


@pytest.mark.parametrize(("key", "said"), [("POST /orders", True), ("PUT /orders/{id}", False)])
def test_the_idempotent_hint_is_believed(tmp_path, key, said):
    assert assess(tmp_path, key, {"x-speakeasy-mcp": {"idempotentHint": said}}).idempotent is said


@pytest.mark.parametrize("level", ["severe", 7, ["high"], {}])
def test_an_unreadable_level_goes_up_and_is_asked_about(tmp_path, level):
    found = assess(tmp_path, "POST /orders", {"x-agent": {"risk_level": level}})
    assert found.risk_level == "high"
    assert questions(found.risk_reason)


def test_extensions_of_the_wrong_shape_change_nothing(tmp_path):
    odd = {"x-agent": "yes", "x-gram": [1], "x-speakeasy-mcp": {"scopes": 3}, "x-requireConfirmation": {}}
    assert assess(tmp_path, "POST /orders", odd) == assess(tmp_path, "POST /orders")
