import asyncio
import base64
import datetime
import ipaddress
import socket
import ssl
from urllib.parse import parse_qs

import pytest

from codegen.gateway.caller import Caller
from codegen.gateway.context import CallContext
from tests.call.harness import ADA, Legacy, hang_up, reply, silence, text_of

QUICK = {"timeout_seconds": 0.5}
OAUTH = {
    "type": "oauth2",
    "token_url": "/token",
    "client_id_env": "ID",
    "client_secret_env": "KEY",
    "scopes": ["a", "b"],
}


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setenv("ID", "robot")
    monkeypatch.setenv("KEY", "s3cr3t/value\n")


@pytest.mark.parametrize(
    ("credential", "header", "value"),
    [
        ({"type": "api_key", "in": "header", "name": "X-Key", "env": "KEY"}, "X-Key", "s3cr3t/value"),
        ({"type": "api_key", "in": "cookie", "name": "sid", "env": "KEY"}, "Cookie", "sid=s3cr3t/value"),
        ({"type": "api_key", "in": "query", "name": "k", "env": "KEY"}, None, "/things?k=s3cr3t%2Fvalue"),
        ({"type": "bearer", "env": "KEY"}, "Authorization", "Bearer s3cr3t/value"),
        (
            {"type": "basic", "username_env": "ID", "password_env": "KEY"},
            "Authorization",
            f"Basic {base64.b64encode(b'robot:s3cr3t/value').decode()}",
        ),
    ],
)
def test_credentials_are_sent_and_never_come_back(shop, caplog, credential, header, value):
    sent = shop.draft().system(credentials={"main": credential}).sent()
    assert (sent.headers[header] if header else sent.target) == value
    for status in (200, 400, 401, 500):
        said = text_of(shop.answer({"message": f"got {value} here"}, status)) + caplog.text
        assert "s3cr3t" not in said
        assert value.split()[-1] not in said


def test_head_does_not_wait_for_the_body_that_its_headers_describe(shop, legacy):
    legacy.will(reply(b"", headers={"Content-Length": 500}))
    assert shop.draft("head").call().success


def test_the_first_alternative_that_is_set_is_used(shop, monkeypatch):
    schemes = {name: {"type": "apiKey", "in": "header", "name": name} for name in ("A", "B")}
    shop.draft(components={"securitySchemes": schemes}, security=[{"A": []}, {"B": []}]).load()
    assert {"A", "B"}.isdisjoint(shop.sent().headers)
    monkeypatch.setenv(shop.tool.system.credentials["B"].env, "second")
    shop.unload()
    assert (shop.sent().headers["A"], shop.sent().headers["B"]) == (None, "second")


def test_a_token_is_fetched_once_and_renewed_when_refused(shop, legacy):
    shop.draft("post").system(credentials={"main": OAUTH})
    legacy.will(reply({"access_token": "first-token"}), reply())
    executor = shop.load()

    async def together():
        return await asyncio.gather(
            *(executor.run(shop.tool, {}, CallContext(ADA, "a" * 32)) for _ in range(3))
        )

    assert all(each.success for each in shop.runner.run(together()))
    assert [each.target for each in legacy.seen] == ["/token", *["/things"] * 3]
    assert parse_qs(legacy.seen[0].body.decode()) == {"grant_type": ["client_credentials"], "scope": ["a b"]}
    legacy.will(reply(status=401), reply({"access_token": "second-token"}), reply({"echo": "second-token"}))
    assert shop.call().data == {"echo": "***"}
    assert legacy.seen[-1].headers["Authorization"] == "Bearer second-token"


def test_an_expired_token_is_replaced_and_a_server_may_want_the_secret_in_the_form(shop, legacy):
    shop.draft().system(credentials={"main": OAUTH})
    legacy.will(
        reply(status=401),
        reply({"access_token": "one", "expires_in": 0}),
        reply(),
        reply({"access_token": "two"}),
        reply(),
    )
    assert [shop.sent().headers["Authorization"] for _ in range(2)] == ["Bearer one", "Bearer two"]
    assert parse_qs(legacy.seen[1].body.decode())["client_secret"] == ["s3cr3t/value"]


def test_with_no_token_the_write_is_not_sent(shop, legacy):
    refused = shop.draft("post").system(credentials={"main": OAUTH}).answer({"error": "invalid_client"}, 401)
    assert (refused.code, shop.context.may_have_run) == ("UPSTREAM_ERROR", False)
    assert {each.target for each in legacy.seen} == {"/token"}


HOOK = """
async def credentials_for(caller, system):
    if caller.user == "eve":
        raise KeyError(caller.user)
    return UserCredentials(headers={"X-Own": f"{caller.user}-at-{system}"}) if caller.user == "ada" else None
"""


def test_per_user_credentials_replace_the_systems(shop, legacy):
    shop.draft().system(credentials={"main": {"type": "bearer", "env": "KEY"}}).adapter(HOOK, "credentials")
    assert (shop.sent().headers["X-Own"], shop.sent().headers["Authorization"]) == ("ada-at-shop", None)
    assert shop.sent(caller=Caller("bob")).headers["Authorization"] == "Bearer s3cr3t/value"
    assert (shop.call(caller=Caller("eve")).code, len(legacy.seen)) == ("UPSTREAM_ERROR", 3)
    assert shop.answer({"echo": "ada-at-shop"}).data == {"echo": "***"}
    assert shop.answer(status=401).code == "AUTH_EXPIRED"


def test_connections_are_kept_and_cookies_are_not(shop, legacy):
    shop.draft().answer(headers={"Set-Cookie": "sid=ada"})
    assert (shop.sent().port, shop.sent().headers["Cookie"]) == (legacy.seen[0].port, None)


def test_redirects_stay_within_the_origin(shop, legacy):
    shop.draft().system(
        credentials={"main": {"type": "api_key", "in": "header", "name": "X-Key", "env": "KEY"}}
    )
    legacy.will(reply(status=302, headers={"Location": "/moved?a=%2F"}), reply({"n": 1}))
    assert (shop.call().data, legacy.seen[-1].target) == ({"n": 1}, "/moved?a=%2F")
    with Legacy() as elsewhere:
        refused = shop.answer(status=307, headers={"Location": elsewhere.url})
    assert (refused.code, elsewhere.seen) == ("UPSTREAM_ERROR", [])
    assert shop.answer(status=302, headers={"Location": "/loop"}).code == "UPSTREAM_ERROR"


def test_a_redirected_write_is_not_turned_into_a_read(shop, legacy):
    shop.draft("post")
    assert shop.answer(status=302, headers={"Location": "/login"}).code == "OUTCOME_UNKNOWN"
    assert shop.answer(status=303, headers={"Location": "/things/7"}).meta == {"created_id": "7"}
    assert [each.method for each in legacy.seen] == ["POST", "POST"]


def test_a_retryable_tool_is_retried(shop, legacy):
    legacy.will(reply(status=503), reply(status=429, headers={"Retry-After": "0"}), reply({"n": 1}))
    assert (shop.draft().call().data, len(legacy.seen)) == ({"n": 1}, 3)
    assert (shop.answer(status=503).code, len(legacy.seen)) == ("UPSTREAM_ERROR", 6)


def test_a_long_retry_after_goes_to_the_model(shop, legacy):
    refused = shop.draft().answer(status=429, headers={"Retry-After": "120"})
    assert (refused.code, refused.retry_after_seconds, len(legacy.seen)) == ("QUOTA_EXCEEDED", 120, 1)
    dated = shop.answer(status=503, headers={"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"})
    assert dated.retry_after_seconds == 86_400


@pytest.mark.parametrize("method", ["post", "put", "delete", "get"])
def test_a_write_is_sent_once_even_over_a_reused_connection(shop, legacy, method):
    shop.draft(method).manifest(risk_level="medium", retryable=False, idempotent=False).call()
    legacy.will(hang_up, reply())
    refused = shop.call()
    assert (refused.code, len(legacy.seen), shop.context.may_have_run) == ("OUTCOME_UNKNOWN", 2, True)
    assert (shop.answer(status=503).code, len(legacy.seen)) == ("UPSTREAM_ERROR", 3)


@pytest.mark.parametrize(("method", "code"), [("post", "OUTCOME_UNKNOWN"), ("get", "UPSTREAM_ERROR")])
def test_a_timeout(shop, legacy, method, code):
    legacy.will(silence)
    refused = shop.draft(method).system(connection=QUICK).call()
    assert (refused.code, "Do not repeat" in refused.agent_hint) == (code, method == "post")


def test_a_write_that_could_not_connect_certainly_did_not_happen(shop):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        refused = shop.draft("post").system(base_url=f"http://127.0.0.1:{closed.getsockname()[1]}").call()
    assert (refused.code, shop.context.may_have_run) == ("UPSTREAM_ERROR", False)
    assert "127.0.0.1" not in text_of(refused)


def test_the_base_url_variable_and_the_proxy(shop, legacy, monkeypatch):
    with Legacy() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        monkeypatch.setenv("SHOP_BASE_URL", f"{legacy.url}/v2/")
        assert (shop.draft().sent().target, proxy.seen) == ("/v2/things", [])
        shop.system(connection={"proxy": proxy.url}).call()
    assert proxy.seen[0].target == f"{legacy.url}/v2/things"


def own_certificate(path):
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, now, day = (
        ec.generate_private_key(ec.SECP256R1()),
        datetime.datetime.now(datetime.UTC),
        datetime.timedelta(1),
    )
    name, address = (
        x509.Name.from_rfc4514_string("CN=shop"),
        x509.IPAddress(ipaddress.ip_address("127.0.0.1")),
    )
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(x509.SubjectAlternativeName([address]), False).sign(
        key, hashes.SHA256()
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(path)
    return tls


def test_a_private_certificate_needs_the_bundle(shop):
    shop.draft("post")
    with Legacy(own_certificate(shop.out / "ca.pem")) as secure:
        assert (shop.system(base_url=secure.url).call().code, secure.seen) == ("UPSTREAM_ERROR", [])
        assert shop.system(connection={"ca_bundle": "missing.pem"}).call().code == "UPSTREAM_ERROR"
        assert shop.system(connection={"ca_bundle": "ca.pem"}).call().success


def test_retry_after_is_waited_for(shop, legacy, monkeypatch):
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: pauses.append(seconds) or sleep(0))
    legacy.will(reply(status=429, headers={"Retry-After": "7"}), reply())
    assert (shop.draft().call().success, pauses) == (True, [7])


def test_a_hook_that_hangs_is_given_up_on(shop, legacy):
    hook = "import asyncio\nasync def credentials_for(caller, system): await asyncio.Event().wait()"
    refused = (
        shop.draft("post").system(connection={"timeout_seconds": 0.05}).adapter(hook, "credentials").call()
    )
    assert (refused.code, shop.context.may_have_run, legacy.seen) == ("UPSTREAM_ERROR", False, [])
