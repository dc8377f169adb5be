import subprocess
import sys

import pytest

from codegen.testing import assert_approved, assert_lint_clean, assert_risk_at_least, assert_tool

USERS_SUITE = """
from codegen.testing import assert_approved, assert_lint_clean, assert_risk_at_least, assert_tool

def test_lint(): assert_lint_clean()
def test_pins(): assert_approved("order.*")
def test_floors(): assert_risk_at_least({"*.delete": "high", "order.refund": "critical"})
def test_refund(): assert_tool("order.refund", risk_level="critical", auto_execute=False)
"""


def test_a_users_suite_catches_a_lowered_risk(ready):
    (ready.folder / "test_tools.py").write_text(USERS_SUITE, encoding="utf-8")
    ready.put("order.refund", "risk_level", "medium")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "test_tools.py"]
    said = subprocess.run(
        command, cwd=ready.folder, capture_output=True, encoding="utf-8", check=False
    ).stdout
    assert "4 failed" in said
    assert "order.refund is medium, below critical" in said


def test_the_helpers_pass_on_an_approved_workspace(ready):
    assert_lint_clean(ready.out, strict=True)
    assert_approved("order.*", ready.out)
    assert_risk_at_least({"*.delete": "medium", "order.refund": "critical"}, ready.out)
    assert_tool("order.delete", ready.out, risk_level="high", required_permissions=["order:delete"])


def test_a_draft_or_a_vanished_tool_fails(filled):
    with pytest.raises(AssertionError, match="is draft, not ready"):
        assert_approved("order.get", filled.out)
    with pytest.raises(AssertionError, match="no tool matches"):
        assert_risk_at_least({"invoice.*": "high"}, filled.out)


def test_a_misspelt_expectation_cannot_pass(ready):
    with pytest.raises(TypeError, match="Did you mean risk_level"):
        assert_tool("order.get", ready.out, risk_levl="low")
    with pytest.raises(ValueError, match="no risk level"):
        assert_risk_at_least({"order.get": "severe"}, ready.out)


def test_a_glob_passes_over_a_tool_that_was_never_recommended(ready):
    ready.put("order.delete", "status", "not_recommended")
    with pytest.raises(AssertionError, match="not ready"):
        assert_approved("order.*", ready.out)
    (ready.out / "pins" / "order.delete.yaml").unlink()
    assert_approved("order.*", ready.out)


def test_a_glob_passes_over_an_obsolete_tool_unless_it_matches_no_other(ready):
    ready.generate(lambda spec: spec["paths"].pop("/orders/{orderId}/refund"))
    assert_approved("order.*", ready.out)
    assert_tool("order.*", ready.out, status="ready")
    for pattern in ("order.refund", "*.refund"):
        with pytest.raises(AssertionError, match="is obsolete, not ready"):
            assert_approved(pattern, ready.out)
