"""MCP clients and people sign in at a real OpenID provider."""

from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from benchmarks.support import free_port
from codegen.api.audit import audit_records
from codegen.gateway.audit.records import AuditFilter
from tests.doors.support import eventually, serving
from tests.identity.support import (
    assert_nowhere,
    click_away,
    dump,
    environment,
    exporting_to,
    gateway_cookie,
    mcp_client,
    open_signed_in,
    openid_provider,
    recording,
    small_workspace,
)


@pytest.fixture(scope="module")
def company(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("company"), free_port()
    url = f"http://127.0.0.1:{port}"
    with openid_provider(folder, url) as provider, recording() as shop, recording() as receiver:
        out = small_workspace(
            folder,
            shop.url,
            {"who": {"type": "caller", "name": "X-User"}},
            jwt={"issuer": provider.url, "jwks_url": f"{provider.url}/jwks", "scopes": ["tools"]},
            oidc={"issuer": provider.url, "client_id": "gateway-pages", "client_secret_env": "PAGES_SECRET"},
            notify=[receiver.url.replace("http", "json") + "/hook"],
        )
        env = environment({"PAGES_SECRET": "pages-secret"}, exporting_to(receiver))
        with serving(out, env, "--drafts", "--port", str(port)) as gateway:
            yield SimpleNamespace(gateway=gateway, provider=provider, shop=shop, receiver=receiver)


@pytest.mark.parametrize(("language", "user"), [("python", "alice"), ("typescript", "bob")])
def test_a_client_goes_from_the_401_to_a_call_that_an_approver_signs_in_to_decide(
    browser, company, language, user
):
    gateway, receiver, key = company.gateway, company.receiver, f"once-by-{user}"
    with mcp_client(language, gateway.url, browser, user) as call:
        assert call("thing_list")["success"]
        assert company.shop.requests[-1].headers["X-User"] == user
        assert "Authorization" not in company.shop.requests[-1].headers

        waiting = call("thing_delete", idempotency_key=key)
        assert waiting["code"] == "RISK_NEED_CONFIRM"
        eventually(
            lambda: [each for each in receiver.at("/hook") if waiting["approval_url"].encode() in each.body]
        )
        open_signed_in(browser, "carol", waiting["approval_url"])
        browser.driver.refresh()
        click_away(browser, "approve")
        done = call("thing_delete", idempotency_key=key)
        assert done["success"]

    eventually(lambda: [span for span in receiver.spans() if span.trace_id.hex() == done["trace_id"]])
    assert [
        each.approved_by for each in audit_records(AuditFilter(trace_id=done["trace_id"]), out=gateway.out)
    ] == ["carol"]
    assert_nowhere(
        [*company.provider.tokens(), gateway_cookie(browser)[1], "pages-secret"],
        database=dump(gateway.out, None),
        log=gateway.log.read_bytes(),
        spans=b"".join(each.body for each in receiver.at("/v1/traces")),
        notifications=b"".join(each.body for each in receiver.at("/hook")),
    )


def test_signing_out_ends_the_session_and_no_token_of_the_pages_calls_tools(browser, company):
    gateway, issued = company.gateway, len(company.provider.tokens())
    open_signed_in(browser, "alice", f"{gateway.url}/approvals")
    copied = {"Cookie": "=".join(gateway_cookie(browser))}
    session = gateway.request("GET", "/v1/session", headers=copied).json()["data"]
    assert (session["user"], session["name"], session["roles"]) == ("alice", "ALICE", ["operator"])
    assert [gateway.post(each, "thing.list").status_code for each in company.provider.tokens()[issued:]] == [
        401,
        401,
    ]

    click_away(browser, "sign-out")
    assert gateway.request("GET", "/v1/session", headers=copied).status_code == 401


def test_a_sign_in_finishes_only_in_the_browser_that_began_it(company):
    gateway = company.gateway
    begun = gateway.request("GET", "/auth/login")
    asked = parse_qs(urlsplit(begun.headers["location"]).query)
    assert asked["code_challenge_method"] == ["S256"]
    assert asked["nonce"]
    back, cookie = (
        f"/auth/callback?code=made-up&state={asked['state'][0]}",
        begun.headers["set-cookie"].split(";")[0],
    )
    assert gateway.request("GET", back, headers={"Cookie": "other=1"}).status_code == 400
    assert gateway.request("GET", back, headers={"Cookie": cookie}).status_code == 403
    assert "invalid_grant" in gateway.log.read_text(encoding="utf-8")


def test_a_provider_that_names_another_issuer_is_not_used(tmp_path):
    elsewhere = {"issuer": "http://127.0.0.2", "authorization_endpoint": "http://127.0.0.2/authorize"}
    with recording(lambda request: elsewhere) as provider:
        out = small_workspace(tmp_path, provider.url, {}, oidc={"issuer": provider.url, "client_id": "pages"})
        with serving(out, environment(), "--drafts") as gateway:
            assert gateway.request("GET", "/auth/login").status_code == 502
            assert "mismatching_issuer" in gateway.log.read_text(encoding="utf-8")


@pytest.mark.parametrize("onward", ["//127.0.0.2/", "@127.0.0.2", "/\\127.0.0.2", "http://127.0.0.2"])
def test_a_sign_in_leads_only_to_the_gateways_own_pages(company, onward):
    moved = company.gateway.request(
        "GET", "/auth/login", headers={"Host": "localhost"}, params={"next": onward}
    )
    assert moved.headers["location"] == f"{company.gateway.url}/auth/login?moved=1&next=/approvals"
