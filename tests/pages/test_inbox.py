"""The gateway's pages, in a browser."""

import shutil
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest
from selenium.webdriver import Keys

from codegen.api.audit import audit_records
from codegen.api.store import opened_store
from codegen.gateway.audit.records import AuditFilter
from codegen.gateway.policies import approval as approvals
from tests.doors.support import HTTP, bearer
from tests.pages.browser import PHONE
from tests.pages.payments import User, payments_gateway
from tests.review.shop import put
from tests.support import http_server

MARKUP = "<img src=x onerror=document.title='ran'></script>{{7*7}}"


@pytest.fixture
def ann(gateway):
    return User(gateway)


@contextmanager
def proxy(gateway, headers=None):
    """Serves the gateway under /tools. While `is_down`, it answers with a page of its own."""

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            content = self.rfile.read(int(self.headers.get("content-length", 0)))
            status, fields, body = 502, {"content-type": "text/html"}, b"<h1>Bad Gateway</h1>"
            if not self.server.is_down:
                url, sent = (
                    gateway.url + self.path.removeprefix("/tools"),
                    dict(self.headers) | (headers or {}),
                )
                reply = HTTP.request(self.command, url, headers=sent, content=content)
                status, fields, body = reply.status_code, reply.headers, reply.content
            self.send_response_only(status)
            for name, value in fields.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET
        timeout = 1  # a browser opens connections that it may never use

        def log_message(self, *args):
            pass

    with http_server(Proxy) as server:
        server.is_down = False
        yield server


def test_the_address_leads_to_an_inbox_that_updates_itself(page, gateway, ann):
    page.open(gateway.url)
    page.type("input", ann.agent_key, Keys.ENTER)
    page.find("[role=alert]", "an agent's")
    ann.sign_in(page)
    page.find("main", "Nothing is waiting")
    call = ann.call(reason=f"{MARKUP}\u202e")
    page.find(call.card, f"{MARKUP}<U+202E>")
    assert page.driver.title == "(1) Approvals" and not page.all("main", "Nothing is waiting")
    page.type("[name=note]", Keys.TAB, Keys.ENTER)
    page.find("[role=status]", f"Approved by {ann.name}")
    assert call.repeat()["success"]
    page.find("[role=status]", "carried out")
    page.click("button", "Sign out")
    page.find("input[type=password]")


def test_a_decided_card_stays_and_a_second_tap_decides_nothing(page, ann):
    first, second = ann.call(amount=1), ann.call(amount=2)
    page.resize(PHONE)
    ann.sign_in(page)
    page.type(f"{second.card} [name=note]", "Ask finance")
    button = page.find(f"{first.card} [value=approve]")
    page.script("arguments[0].scrollIntoView({ block: 'center' })", button)
    spot, below = page.box(button), page.box(page.find(second.card))
    page.tap(spot["x"] + 20, spot["y"] + 20)
    page.find(f"{first.card} [role=status]", "Approved by")
    page.tap(spot["x"] + 20, spot["y"] + 20)
    assert page.box(page.find(second.card))["y"] >= below["y"] - 1
    assert page.value(f"{second.card} [name=note]") == "Ask finance"
    page.click(f"{second.card} [value=deny]")
    page.find(f"{second.card} [role=status]", "Note: Ask finance")
    assert (first.status, second.status) == ("approved", "denied")
    assert "Ask finance" in second.repeat()["message"]


def test_taking_back_always_ends_the_grant_and_leaves_a_trace(page, gateway, ann):
    call = ann.call("note.create")
    ann.sign_in(page, call.url)
    page.click("button", "Always allow")
    assert "once" not in page.find("[role=status]", "Always allowed by").text
    assert ann.call("note.create").first["success"]
    page.click("button", "Take it back")
    page.find("[role=status]", f"Taken back by {ann.name}")
    assert ann.call("note.create").first["code"] == "RISK_NEED_CONFIRM"
    records = audit_records(AuditFilter(user=ann.name, tool="gateway.withdraw"), out=gateway.out)
    assert [record.approved_by for record in records] == [ann.name]


def test_a_revoked_grant_keeps_its_place(page, ann):
    ann.call("note.create").decide(always=True)
    ann.sign_in(page)
    page.click("nav a", "Grants")
    page.click("button", "Revoke")
    page.find("button:disabled", "Revoked")
    assert ann.call("note.create").first["code"] == "RISK_NEED_CONFIRM"


def test_the_real_outcome_is_shown_with_the_note_and_the_time(page, ann):
    refused, unknown = (ann.call(reason=reason).decide(note="By phone") for reason in ("refuse", "hang up"))
    assert [each.repeat()["code"] for each in (refused, unknown)] == ["BUSINESS_ERROR", "OUTCOME_UNKNOWN"]
    ann.sign_in(page, refused.url)
    said = page.find("[role=status]", "the system refused it").text
    assert "Paid back already" in said and "Note: By phone" in said
    assert len(page.all("[role=status] time[datetime]")) == 2
    page.click("nav a", "History")
    page.find("li", "outcome is unknown")
    assert len(page.all("li")) == 2 and not page.all("main", "carried out")


def test_a_call_that_ran_under_a_grant_is_no_longer_offered(page, ann):
    first, second = ann.call("note.create", amount=1), ann.call("note.create", amount=2)
    ann.sign_in(page)
    first.decide(always=True)
    assert second.repeat()["success"]
    page.find(second.card, "No decision is needed")
    assert not page.all(f"{second.card} button")


def test_a_changed_tool_ends_the_request_and_the_gateways_language_holds(page, tmp_path):
    with payments_gateway(tmp_path, lambda out: put(out / "gateway.yaml", "language", "zh")) as gateway:
        ann = User(gateway)
        call = ann.call()
        ann.sign_in(page, call.url)
        page.find("button", "批准本次调用")
        put(gateway.out / "manifests/pay/refund.create.yaml", "http.path", "/v2/refunds")
        page.find("[role=status]", "工具已变更")
        assert not page.all("article button")
        page.click("a", "English")
        page.find("[role=status]", "The tool has changed")
        page.click("nav a", "History")
        page.find("h1", "History")


def test_a_repeat_of_a_paid_or_denied_call_says_so(page, ann):
    assert ann.call(amount=1).decide().repeat()["success"]
    ann.call(amount=2).decide(approve=False)
    paid, denied, new = (ann.call(amount=amount) for amount in (1, 2, 3))
    ann.sign_in(page)
    page.find(paid.card, "An identical call has already been carried out")
    page.find(denied.card, "An identical call has already been turned down")
    assert not page.all(new.card, "identical")


def test_on_a_phone_the_amount_is_whole_readable_and_on_the_first_screen(page, ann):
    page.resize(PHONE)
    ann.sign_in(page, ann.call(amount=123456789, lines=[{"price": 5}]).url)
    amount = page.find(".value", "1,234,567.89")
    assert page.script("return arguments[0].getClientRects().length", amount) == 1
    assert page.box(amount)["bottom"] < PHONE[1] / 2
    page.find(".values > div", "123456789 cents")
    assert "What one piece cost." in page.find(".values > div", "lines[0].price").text


def test_a_link_says_expired_long_after_its_deadline(page, gateway, ann):
    call = ann.call()
    with opened_store(gateway.out) as (database, config), database.transaction() as tx:
        approval = approvals.find(tx, call.id)
        approval.expires = time.time() - 3 * 86_400
        approvals.save(tx, approval, config.retention)
    ann.sign_in(page, call.url)
    page.find("[role=status]", "This request has expired")
    assert not page.all("article", "no arguments")


def test_refusals_are_in_the_pages_language(page, gateway, ann):
    critical, call = ann.call("payout.create"), ann.call()
    ann.sign_in(page, f"{gateway.url}/?lang=zh")
    page.find(critical.card, "须由申请人以外的审批人批准")
    assert not page.all(f"{critical.card} [value=approve]")
    button = page.find(f"{call.card} [value=approve]")
    decide_elsewhere_then_click = """const [button, id, key] = arguments, request = new XMLHttpRequest();
        request.open("POST", `v1/approvals/${id}`, false);
        request.setRequestHeader("Authorization", `Bearer ${key}`);
        request.send('{"approve": false}');
        button.click();"""
    page.script(decide_elsewhere_then_click, button, call.id, ann.key)
    page.find("[role=alert]", "您的决定未被记录")
    page.find(call.card, "已拒绝")


def test_behind_a_sign_in_proxy_with_a_prefix_a_502_leaves_the_page_whole(page, gateway, ann):
    call = ann.call()
    with proxy(gateway, bearer(ann.key)) as front:
        page.open(f"{front.url}/tools/approvals/{call.id}")
        page.type("[name=note]", "Still here")
        front.is_down = True
        page.click("[value=approve]")
        page.find("[role=alert]", "could not answer")
        page.gone("[aria-busy]")
        assert page.value("[name=note]") == "Still here" and "null" not in page.text("body")
        front.is_down = False
        page.click("[value=approve]")
        page.find("[role=status]", "Note: Still here")
        page.click("nav a", "History")
        page.find("li", "Approved by")
        assert page.driver.current_url == f"{front.url}/tools/history"


def test_an_approver_searches_the_audit(page, gateway, ann):
    paid, refused = ann.call().decide().repeat(), ann.call(reason="refuse").decide().repeat()
    User(gateway, "approver").sign_in(page)
    page.click("nav a", "Audit")
    page.type("[name=user]", ann.name)
    page.type("[name=tool]", "refund.*", Keys.ENTER)
    page.lists("#records .badge", ["BUSINESS_ERROR", "RISK_NEED_CONFIRM", "OK", "RISK_NEED_CONFIRM"])
    assert (page.text("#calls"), page.text("#failures")) == ("4", "1")
    assert "116 of 120 left" in page.find("#budgets li", ann.name).text
    page.click("[name=failed]")
    page.click("button", "Search")
    page.lists("#records .badge", ["BUSINESS_ERROR"])
    page.open(f"{gateway.url}/audit?trace={paid['trace_id']}")
    page.find("#records", f"Allowed by\n{ann.name}")
    assert not page.all("#records", refused["trace_id"])


def test_an_account_is_connected_after_signing_in_and_disconnected(page, tmp_path):
    def with_accounts(out):
        addresses = {"authorization_url": "/authorize", "token_url": "/token"}
        put(
            out / "systems/pay.yaml",
            "credentials.mine",
            {"type": "user_oauth", "client_id": "gateway"} | addresses,
        )

    with payments_gateway(tmp_path, with_accounts) as gateway:
        ann = User(gateway)
        ann.sign_in(page, ann.call().first["connect_url"])
        page.click("a", "Go to the inbox")
        page.click("nav a", "Accounts")
        page.find("li", "Connected")
        page.click("button", "Disconnect")
        page.find("li", "Not connected")
        assert ann.call().first["code"] == "AUTH_REQUIRED"


def test_every_page_is_accessible(page, gateway, accessible):
    boss = User(gateway, "approver")
    boss.call("note.create").decide(always=True)
    boss.call(reason="refuse").decide(note="By phone").repeat()
    call = boss.call(reason="refuse", amount=100)
    page.open(gateway.url)
    accessible()
    boss.sign_in(page)
    for path in (
        "",
        "history",
        "grants",
        "accounts",
        f"audit?user={boss.name}",
        f"approvals/{call.id}",
        "approvals/x",
    ):
        page.open(f"{gateway.url}/{path}")
        accessible()


@pytest.mark.parametrize("kept", ["*", "*.j2", "*.js"])
def test_copies_of_the_first_releases_templates_still_work(page, tmp_path, kept):
    def copy_templates(out):
        (out / "templates/gateway").mkdir(parents=True)
        for path in (Path(__file__).parent / "released").glob(kept):
            shutil.copy(path, out / "templates/gateway")

    with payments_gateway(tmp_path, copy_templates) as gateway:
        ann = User(gateway)
        call = ann.call()
        ann.sign_in(page, call.url)
        page.click("button", "Approve this call")
        page.find("[role=status]", "Approved by")
        assert call.repeat()["success"]
