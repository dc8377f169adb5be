"""Sessions, connected accounts and token exchange, against a scripted authorization server."""

import base64
import hashlib
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest
from fastapi.testclient import TestClient

from codegen.api.call import call_tool
from codegen.api.key import create_key, revoke_keys, sign_out
from codegen.api.serve import create_app
from codegen.common.errors import InputError
from codegen.gateway.masking.text import ECHO_MASK
from codegen.gateway.store.encryption import KEY_VARIABLE
from tests.doors.support import bearer
from tests.identity.support import KEYED, assert_nowhere, dump, recording, small_workspace
from tests.support import edit_yaml

SHARED = {"type": "bearer", "env": "SHARED_TOKEN"}
CLIENT = {"token_url": "/token", "client_id": "gateway", "client_secret_env": "CLIENT_SECRET"}
MINE = {"type": "user_oauth", "authorization_url": "/authorize", "revocation_url": "/revoke", **CLIENT}
ISSUER = {"issuer": "https://idp.example", "audience": ["tools", "api://tools"], "secret_env": "IDP_SECRET"}


class Shop:
    """Issues numbered tokens, and accepts only the newest."""

    def __init__(self):
        self.issued, self.lifetime, self.failure, self.accepts = 0, 3600, None, True

    def __call__(self, request):
        if request.path == "/token":
            if self.failure:
                return self.failure
            time.sleep(0.2 * (request.form["grant_type"] == "refresh_token"))
            self.issued += 1
            tokens = {f"{kind}_token": f"{kind}-token-{self.issued}" for kind in ("access", "refresh")}
            return tokens | {"expires_in": self.lifetime}
        sent = request.headers.get("Authorization")
        is_valid = self.accepts and sent == f"Bearer access-token-{self.issued}"
        return {"echo": sent} if is_valid or request.path == "/revoke" else (401, {})


class Rig:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.shop = folder, stack, Shop()
        self.server = stack.enter_context(recording(self.shop))

    def start(self, own=MINE, **settings):
        self.out = small_workspace(self.folder, self.server.url, {"shared": SHARED, "own": own}, **settings)
        self.web, self.key = self.node(), create_key("alice", "operator", out=self.out)[0]
        return self

    def node(self):
        return self.stack.enter_context(
            TestClient(create_app(out=self.out, drafts=True), follow_redirects=False)
        )

    def call(self, tool="thing.list", key=None, node=None, **params):
        body = {"tool_id": tool, "params": params}
        return (node or self.web).post("/v1/tool/execute", json=body, headers=bearer(key or self.key)).json()

    def sign_in(self, user="alice"):
        self.person_key = create_key(user, kind="person", out=self.out)[0]
        session = self.web.post("/v1/session", headers=bearer(self.person_key)).json()["data"]
        return {"X-CSRF-Token": session["csrf_token"]}

    def consent(self):
        """What the system's consent page is asked."""
        return dict(parse_qsl(urlsplit(self.web.get(self.call()["connect_url"]).headers["location"]).query))

    def come_back(self, asked):
        return self.web.get(asked["redirect_uri"], params={"code": "the-code", "state": asked["state"]})

    def connect(self, lifetime=3600):
        csrf, self.shop.lifetime = self.sign_in(), lifetime
        assert self.come_back(self.consent()).status_code == 200
        self.shop.lifetime = 3600
        return csrf

    def refreshes(self):
        return [
            each.form["refresh_token"] for each in self.server.at("/token") if "refresh_token" in each.form
        ]


@pytest.fixture
def rig(tmp_path, monkeypatch):
    secrets = {"SHARED_TOKEN": "shared-token", "CLIENT_SECRET": "client-secret", "IDP_SECRET": "s" * 32}
    for name, value in (secrets | KEYED).items():
        monkeypatch.setenv(name, value)
    with ExitStack() as stack:
        yield Rig(tmp_path, stack)


def test_a_session_needs_its_csrf_token_calls_no_tools_and_ends_with_its_key(rig):
    csrf = rig.start().connect()
    (account,) = rig.web.get("/v1/accounts").json()["data"]
    for wrong in ({}, {"X-CSRF-Token": "0" * 64}, csrf | {"Origin": "http://127.0.0.2"}):
        assert rig.web.delete(f"/v1/accounts/{account['id']}", headers=wrong).status_code == 403
    assert rig.web.post("/v1/tool/execute", json={"tool_id": "thing.list"}, headers=csrf).status_code == 401
    assert rig.call(key=rig.web.cookies["manifestgen_session"])["code"] == "AUTH_REQUIRED"
    assert rig.web.post("/v1/session", headers=bearer(rig.key)).status_code == 403
    assert rig.web.get("/v1/session").json()["data"]["user"] == "alice"
    revoke_keys(rig.person_key, out=rig.out)
    assert rig.web.get("/v1/session").status_code == 401


def test_behind_https_the_cookie_is_secure_and_bound_to_the_host(rig):
    rig.start(server={"public_url": "https://tools.example"})
    key = create_key("alice", kind="person", out=rig.out)[0]
    cookie = rig.web.post("/v1/session", headers=bearer(key)).headers["set-cookie"]
    assert cookie.startswith("__Host-")
    assert {"HttpOnly", "Secure", "SameSite=lax", "Path=/"} <= set(cookie.split("; "))


def test_a_user_connects_with_pkce_and_never_borrows_the_systems_credential(store, rig, caplog):
    caplog.set_level("INFO")
    refused = rig.start(store=store).call()
    assert (refused["code"], rig.server.requests) == ("AUTH_REQUIRED", [])
    assert refused["connect_url"] in refused["agent_hint"]
    assert (
        rig.call("thing.delete", idempotency_key="a" * 12)["code"] == "AUTH_REQUIRED"
    )  # no approver is asked
    rig.sign_in()
    asked = rig.consent()
    assert [rig.come_back(asked).status_code for _ in range(2)] == [200, 400]
    verifier = rig.server.at("/token")[0].form["code_verifier"]
    assert (
        base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")
        == asked["code_challenge"]
    )
    assert rig.call()["data"] == {"echo": f"Bearer {ECHO_MASK}"}
    assert rig.call(key=create_key("bob", "operator", out=rig.out)[0])["code"] == "AUTH_REQUIRED"
    assert_nowhere(
        ["access-token-1", "refresh-token-1", verifier],
        database=dump(rig.out, store),
        log=caplog.text.encode(),
    )


def test_a_link_and_its_consent_work_only_for_the_user_they_were_made_for(rig):
    link = rig.start().call()["connect_url"]
    assert "/accounts?next=/connect/" in rig.web.get(link).headers["location"]
    rig.sign_in("alice")
    asked = rig.consent()
    rig.sign_in("mallory")
    assert (rig.web.get(link).status_code, rig.come_back(asked).status_code) == (403, 400)
    assert rig.server.requests == []


def test_racing_nodes_refresh_once(store, rig):
    rig.start(store=store).connect(lifetime=0)
    nodes = [rig.web, rig.node(), rig.node()]
    with ThreadPoolExecutor(12) as pool:
        assert set(pool.map(lambda node: rig.call(node=node)["code"], nodes * 4)) == {"OK"}
    assert rig.refreshes() == ["refresh-token-1"]


def test_a_refused_token_is_refreshed_and_if_that_is_refused_too_the_user_gets_the_link(rig):
    rig.start().connect()
    rig.shop.issued += 1
    assert rig.call("thing.create", idempotency_key="a" * 12)["success"]
    rig.shop.accepts = False
    refused = rig.call()
    assert (refused["code"], "connect_url" in refused) == ("AUTH_EXPIRED", True)
    assert rig.refreshes() == ["refresh-token-1", "refresh-token-3"]


@pytest.mark.parametrize(
    ("failure", "code", "later"),
    [
        ((503, {"error": "temporarily_unavailable"}), "UPSTREAM_ERROR", "OK"),
        ((401, {"error": "invalid_client"}), "UPSTREAM_ERROR", "OK"),
        (
            (400, {"error": "invalid_grant", "error_description": "refresh-token-1 is revoked"}),
            "AUTH_REQUIRED",
            "AUTH_REQUIRED",
        ),
    ],
)
def test_only_a_revoked_grant_disconnects_an_account(rig, caplog, failure, code, later):
    rig.start().connect(lifetime=0)
    rig.shop.failure = failure
    assert rig.call()["code"] == code
    assert failure[1]["error"] in caplog.text
    assert "refresh-token-1" not in caplog.text
    rig.shop.failure = None
    assert rig.call()["code"] == later


def test_disconnecting_revokes_the_token(rig):
    csrf = rig.start().connect()
    (account,) = rig.web.get("/v1/accounts").json()["data"]
    assert (account["system"], account["connected"]) == ("shop", True)
    assert not rig.web.delete(f"/v1/accounts/{account['id']}", headers=csrf).json()["data"]["connected"]
    assert (rig.call()["code"], rig.server.at("/revoke")[0].form) == (
        "AUTH_REQUIRED",
        {"token": "refresh-token-1"},
    )


def test_an_operator_signs_a_user_out_of_everything(rig):
    rig.start().connect()
    assert sign_out("alice", out=rig.out) == (1, 1)
    assert (rig.web.get("/v1/session").status_code, rig.call()["code"]) == (401, "AUTH_REQUIRED")


def test_tokens_go_to_no_other_copy_of_the_system_and_open_under_no_other_key(rig, monkeypatch):
    rig.start().connect()
    with recording() as staging, monkeypatch.context() as changed:
        changed.setenv("SHOP_BASE_URL", staging.url)
        assert (rig.call(node=rig.node())["code"], staging.requests) == ("AUTH_REQUIRED", [])
    assert rig.call()["success"]
    monkeypatch.setenv(KEY_VARIABLE, "another key " * 3)
    assert rig.call(node=rig.node())["code"] == "AUTH_REQUIRED"


def test_with_postgresql_a_missing_key_stops_the_start(rig, postgres, monkeypatch):
    monkeypatch.delenv(KEY_VARIABLE)
    with pytest.raises(InputError, match=KEY_VARIABLE):
        rig.start(store=postgres)


def test_a_lost_client_secret_fails_calls_and_widens_nothing(rig, monkeypatch, caplog):
    monkeypatch.delenv("CLIENT_SECRET")
    rig.start()
    assert "calls will fail: shop needs CLIENT_SECRET" in caplog.text
    assert (rig.call()["code"], rig.server.requests) == ("UPSTREAM_ERROR", [])
    assert (
        rig.call("thing.delete", idempotency_key="a" * 12)["message"] == "This tool is not set up correctly."
    )


def test_gen_call_sends_only_the_developers_own_token(rig, monkeypatch):
    rig.start(MINE | {"env": "MY_TOKEN"})
    assert "MY_TOKEN" in call_tool("thing.list", out=rig.out).agent_hint
    monkeypatch.setenv("MY_TOKEN", "access-token-0")
    assert call_tool("thing.list", out=rig.out).success


def token_of(user, **claims):
    usual = {
        "iss": ISSUER["issuer"],
        "aud": "api://tools",
        "sub": user,
        "roles": ["operator"],
        "exp": time.time() + 600,
    }
    return jwt.encode(usual | claims, "s" * 32)


def test_each_callers_jwt_is_exchanged_once_and_never_sent_on(rig, caplog):
    rig.start({"type": "token_exchange", "audience": "shop", "scopes": ["things"], **CLIENT}, jwt=ISSUER)
    alice, bob = token_of("alice"), token_of("bob")
    assert [rig.call(key=each)["data"] for each in (alice, alice, bob)] == [
        {"echo": f"Bearer {ECHO_MASK}"}
    ] * 3
    assert [each.form for each in rig.server.at("/token")] == [
        {
            "grant_type": "urn:ietf:params:oauth:grant-type:token-exchange",
            "subject_token": each,
            "subject_token_type": "urn:ietf:params:oauth:token-type:access_token",
            "audience": "shop",
            "scope": "things",
        }
        for each in (alice, bob)
    ]
    assert (rig.call()["code"], len(rig.server.at("/things"))) == ("AUTH_REQUIRED", 3)  # a key is no JWT
    assert rig.call("thing.delete", key=alice, idempotency_key="a" * 12)["code"] == "RISK_NEED_CONFIRM"
    carol = token_of("carol")
    rig.shop.failure = 400, {"error": "access_denied", "error_description": f"not for {carol}"}
    assert rig.call(key=carol)["code"] == "PERMISSION_DENIED"
    assert_nowhere(
        [alice, bob, carol, "access-token-1"], database=dump(rig.out, None), log=caplog.text.encode()
    )


def test_entra_ids_form_of_the_exchange(rig):
    rig.start({"type": "token_exchange", "grant": "on_behalf_of", **CLIENT}, jwt=ISSUER)
    assert rig.call(key=(token := token_of("alice")))["success"]
    assert rig.server.requests[0].form == {
        "grant_type": "urn:ietf:params:oauth:grant-type:jwt-bearer",
        "assertion": token,
        "requested_token_use": "on_behalf_of",
    }


def test_the_gateways_url_as_approval_audience_still_only_decides(rig):
    url = "https://tools.example"
    rig.start(jwt=ISSUER | {"approval_audience": url}, server={"public_url": url})
    assert rig.call(key=token_of("alice", aud=url))["code"] == "PERMISSION_DENIED"
    assert rig.web.get("/v1/approvals", headers=bearer(token_of("alice", aud=url))).status_code == 200


@pytest.mark.parametrize("path", ["/mcp", "/mcp/"])
def test_the_challenge_names_the_url_that_was_called_and_its_scopes_however_many_ask(rig, path):
    settings = {
        "server": {"public_url": "https://tools.example"},
        "budgets": {"anonymous": {"calls_per_minute": 2}},
    }
    rig.start(jwt=ISSUER | {"scopes": ["tools", "api://tools/.default"]}, **settings)
    metadata = f"/.well-known/oauth-protected-resource{path}"
    challenges = {
        (reply.status_code, reply.headers["www-authenticate"]) for reply in map(rig.web.post, [path] * 5)
    }
    scope = 'scope="tools api://tools/.default"'
    assert challenges == {
        (401, f'Bearer realm="manifestgen", {scope}, resource_metadata="https://tools.example{metadata}"')
    }
    published = rig.web.get(metadata).json()
    assert (published["resource"], published["scopes_supported"][0]) == (
        f"https://tools.example{path}",
        "tools",
    )
    assert (
        rig.web.get("/v1/tools", headers=bearer(token_of("alice", aud=published["resource"]))).status_code
        == 200
    )


@pytest.mark.parametrize(
    ("token", "reason"),
    [
        (
            token_of("alice", aud="http://testserver/mcp"),
            "Its audience is 'http://testserver/mcp', not 'tools'",
        ),
        (token_of("alice", iss="https://idp.example/v2"), "Its issuer is 'https://idp.example/v2'"),
        (token_of("alice")[:-8] + "A" * 8, "Signature verification failed"),
        ("an-opaque-token", "not a JWT"),
    ],
    ids=["audience", "issuer", "signature", "opaque"],
)
def test_the_log_says_once_why_a_token_was_refused(rig, caplog, monkeypatch, token, reason):
    monkeypatch.setattr("codegen.gateway.doors.identity._reasons_logged_in", lambda _, logged=set(): logged)
    rig.start(jwt=ISSUER, server={"public_url": "https://tools.example"})
    assert {rig.call(key=token)["code"] for _ in range(3)} == {"AUTH_REQUIRED"}
    assert (caplog.text.count(reason), token in caplog.text) == (1, False)


@pytest.mark.parametrize(
    ("oidc", "message"),
    [
        ({"client_id": "tools"}, "both call and approve"),
        ({"client_secret_env": "NOT_SET"}, "NOT_SET is not set"),
    ],
)
def test_unsafe_sign_in_settings_stop_the_start(rig, oidc, message):
    with pytest.raises(InputError, match=message):
        rig.start(jwt=ISSUER, oidc={"issuer": rig.server.url, "client_id": "pages", **oidc})


def test_a_provider_that_is_down_or_is_another_signs_nobody_in(rig, caplog):
    rig.start(
        oidc={"issuer": rig.server.url, "client_id": "pages"}, server={"public_url": "http://testserver"}
    )
    assert rig.web.get("/auth/login").status_code == 502
    rig.server.answer = lambda _: {"issuer": "https://other.example"}
    assert rig.web.get("/auth/login").status_code == 502
    assert "The issuer 'https://other.example'" in caplog.text
    edit_yaml(rig.out / "gateway.yaml", lambda data: data.pop("oidc"))
    assert rig.node().get("/auth/login").status_code == 404
