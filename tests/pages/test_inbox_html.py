"""What the gateway's pages hold, and whom they show it to. No browser is needed."""

import re
import time
from contextlib import closing
from datetime import UTC, datetime

import pytest

from codegen.gateway.audit import records as audit
from codegen.gateway.audit.records import calls_over_time
from codegen.gateway.doors.pages.approval_html import value_rows
from codegen.gateway.store.database import Database
from codegen.manifest.workspace import Workspace
from tests.pages.payments import User
from tests.support import ROOT, read_yaml


def test_every_nested_value_has_a_row_with_its_meaning():
    arguments = {"items": [{"price": 2**70, "tags": []}], "limits": {"any": 5}, "flags": ["A"], "memo": ""}
    legend = {"items[].price": "Unit: cents", "limits.*": "Unit: days", "flags": "A = all"}
    assert [(row.path, row.value, row.meaning) for row in value_rows(arguments, legend, {}, {})] == [
        ("items[0].price", str(2**70), "Unit: cents"),
        ("items[0].tags", "[]", ""),
        ("limits.any", "5", "Unit: days"),
        ("flags[0]", "A", "A = all"),
        ("memo", '""', ""),
    ]


@pytest.mark.parametrize(
    ("value", "unit", "amount"),
    [
        (123456789, "cents", "1,234,567.89"),
        ("123456789", "US cents", "1,234,567.89"),
        (-5, "分（0.01 元）", "-0.05"),
        (2**70, "fen (0.01 yuan)", "11,805,916,207,174,113,034.24"),
        (123456, "yen", "123,456"),
        (123456, "the currency's smallest unit", "123,456"),
        (250, "分钟", ""),
        (250, "per cent", ""),
        (250, "centimetres", ""),
        (2.5, "cents", ""),
        ("007", "cents", ""),
        (123456, "", ""),
    ],
)
def test_only_a_known_hundredth_is_shown_as_a_decimal_amount(value, unit, amount):
    assert value_rows({"x": value}, {}, {}, {"x": unit})[0].amount == amount


@pytest.mark.parametrize("name", ["gateway/approval", "inventory/phrases"])
def test_chinese_has_every_phrase_with_the_same_placeholders(name):
    english, chinese = (read_yaml(ROOT / f"templates/{name}.{each}.yaml") for each in ("en", "zh"))
    for key in (key for key in english if not key.endswith("_one")):
        assert set(re.findall(r"\{\w+\}", english[key])) == set(re.findall(r"\{\w+\}", chinese[key])), key


def test_pages_show_a_person_only_what_is_theirs(gateway):
    ann, bob = User(gateway), User(gateway)
    waiting, decided = ann.call(reason="for the record"), ann.call(reason="for the record").decide()
    for path, status in [
        (f"/?shown={waiting.id},{decided.id}", 200),
        (f"/approvals/{waiting.id}", 403),
        ("/history", 200),
        (f"/audit?user={ann.name}", 403),
    ]:
        reply = gateway.request("GET", path, bob.key)
        assert (reply.status_code, "for the record" in reply.text) == (status, False)
        assert "for the record" not in gateway.request("GET", path).text
        assert "default-src 'none'" in reply.headers["content-security-policy"]
        assert "frame-ancestors 'none'" in reply.headers["content-security-policy"]


@pytest.mark.parametrize("query", ["period=year", "skip=-1", "until=nan"])
def test_a_bad_audit_address_gets_a_page_that_says_so(gateway, query):
    reply = gateway.request("GET", f"/audit?{query}", User(gateway, "approver").key)
    assert reply.status_code == 400 and "The address is not valid" in reply.text


def test_the_audit_is_paged_without_gaps_while_calls_go_on(gateway):
    ann, approver = User(gateway), User(gateway, "approver").key
    traces = [ann.call("no.such").first["trace_id"] for _ in range(60)]
    first = gateway.request("GET", f"/audit?user={ann.name}", approver).text
    ann.call("no.such")
    older = re.search(r'href="\.(/audit[^"]*skip[^"]*)"', first)[1].replace("&amp;", "&")
    assert re.findall(r"trace=(\w+)", first + gateway.request("GET", older, approver).text) == traces[::-1]


def test_calls_are_counted_by_span(tmp_path, store):
    now = start = int(time.time())
    with closing(Database(Workspace(tmp_path), store, clock=lambda: now)) as database:
        for second, tool_id, code in [
            (0, "a.b", "OK"),
            (59, "a.b", "RISK_NEED_CONFIRM"),
            (70, "gateway.approve", "OK"),
            (120, "a.b", "NOT_FOUND"),
        ]:
            now = start + second
            moment = datetime.fromtimestamp(now, UTC)
            with database.transaction() as tx:
                audit.write(
                    tx,
                    audit.AuditRecord(
                        time=moment, trace_id="t", user="u", door="http", tool_id=tool_id, code=code
                    ),
                )
        buckets = calls_over_time(database, audit.AuditFilter(since=start), 3, 60)
    assert [(each.start - start, each.calls, each.failures) for each in buckets] == [
        (0, 2, 0),
        (60, 0, 0),
        (120, 1, 1),
    ]
