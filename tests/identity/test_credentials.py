"""The system's own credentials, sessions and certificates, as `gen call` and the gateway send them."""

import asyncio
import datetime
import ipaddress
import json
import ssl
from typing import get_args
from urllib.parse import parse_qsl

import msgspec
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from codegen.api.call import call_tool
from codegen.api.manifests import manifests
from codegen.gateway.caller import Caller
from codegen.gateway.context import CallContext
from codegen.manifest import credentials
from tests.call.conftest import legacy, shop  # noqa: F401
from tests.call.harness import ADA, TEXT, Legacy, fields, hang_up, parameter, reply, text_of
from tests.support import openapi

# ruff: noqa: F811

CLIENT = {
    "type": "oauth2",
    "token_url": "/token",
    "client_id_env": "USER_NAME",
    "client_secret_env": "PASSWORD",
}
LOGIN = {"type": "session", "login_url": "/login", "username_env": "USER_NAME", "password_env": "PASSWORD"}
TOKEN = reply({"access_token": "issued-token"})
CSRF_REQUIRED = reply("CSRF token validation failed", 403, "text/plain", {"X-CSRF-Token": "Required"})


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setenv("USER_NAME", "robot")
    monkeypatch.setenv("PASSWORD", "the-password")


def logged_in(number, **headers):
    return reply(
        {"data": {"token": f"session-token-{number}"}},
        headers={"Set-Cookie": f"sid=session-id-{number}; Path=/", **headers},
    )


def requests_to(server):
    return [f"{each.method} {each.target}" for each in server.seen]


def test_every_record_is_a_credential_type():
    def subclasses(kind):
        return {each for child in kind.__subclasses__() for each in (child, *subclasses(child))}

    records = {each for each in subclasses(credentials.BaseCredential) if not each.__name__.startswith("_")}
    assert records == set(get_args(credentials.Credential))


@pytest.mark.parametrize("kind", ["api_key", "basic", "bearer", "oauth2"])
def test_a_credential_of_the_first_release_opens_whatever_keys_it_holds(kind):
    names = ("name", "env", "username_env", "password_env", "token_url", "client_id_env", "client_secret_env")
    written = {"type": kind, "in": "query", "scopes": ["a"], **dict.fromkeys(names, "X")}
    assert msgspec.convert(written, credentials.Credential).pinned_in_version_1() == (kind, "query", "X")


def test_audience_and_resource_are_asked_for(shop, legacy):
    legacy.will(TOKEN, reply())
    shop.draft().system(credentials={"main": CLIENT | {"audience": "shop", "resource": "urn:shop"}}).sent()
    assert dict(parse_qsl(legacy.seen[0].body.decode())) == {
        "grant_type": "client_credentials",
        "audience": "shop",
        "resource": "urn:shop",
    }


def test_the_token_servers_error_reaches_the_log_and_its_outage_is_no_wrong_set_up(shop, legacy, caplog):
    shop.draft("post").system(credentials={"main": CLIENT})
    refused = shop.answer({"error": "invalid_scope", "error_description": "the-password may not"}, 400)
    assert "not set up" in refused.message
    assert "invalid_scope: *** may not" in caplog.text
    down = shop.answer({"error": "maintenance"}, 503, headers={"Retry-After": "9"})
    assert (down.message, down.retry_after_seconds) == (
        "The system's sign-in server is not available just now.",
        9,
    )
    assert ("maintenance" in caplog.text, shop.context.may_have_run) == (True, False)


@pytest.mark.parametrize("path", ["/v1/token", "/token"])
def test_a_token_server_on_the_system_follows_an_overridden_base_url(shop, legacy, monkeypatch, path):
    with Legacy() as production:
        monkeypatch.setenv("SHOP_BASE_URL", f"{legacy.url}/v1")
        legacy.will(TOKEN, reply())
        shop.draft().system(
            base_url=f"{production.url}/v1",
            credentials={"main": CLIENT | {"token_url": production.url + path}},
        ).sent()
    assert (production.seen, requests_to(legacy)) == ([], [f"POST {path}", "GET /v1/things"])


@pytest.mark.parametrize(("credential", "key"), [(CLIENT, "token_url"), (LOGIN, "login_url")])
def test_a_sign_in_server_elsewhere_gets_no_secret_until_it_is_overridden_too(
    shop, legacy, monkeypatch, caplog, credential, key
):
    with Legacy() as production, Legacy() as its_sign_in:
        monkeypatch.setenv("SHOP_BASE_URL", legacy.url)
        main = credential | {key: its_sign_in.url, f"{key}_env": "SIGN_IN_URL"}
        assert (
            shop.draft().system(base_url=production.url, credentials={"main": main}).call().code
            == "UPSTREAM_ERROR"
        )
        assert "Set SIGN_IN_URL" in caplog.text
        monkeypatch.setenv("SIGN_IN_URL", f"{legacy.url}/staging")
        legacy.will(reply({"access_token": "issued-token"}, headers={"Set-Cookie": "sid=1"}))
        assert shop.call().success
    assert (its_sign_in.seen, requests_to(legacy)) == ([], ["POST /staging", "GET /things"])


def test_gen_call_sends_no_credential_that_only_other_tools_ask_for(tmp_path, legacy, monkeypatch):
    done = {"responses": {"200": {"description": "OK"}}}
    paths = {"/things": {"get": done}, "/users": {"get": done | {"security": [{"admin": []}]}}}
    schemes = {"securitySchemes": {"admin": {"type": "http", "scheme": "bearer"}}}
    document = openapi(paths, servers=[{"url": legacy.url}], components=schemes)
    (tmp_path / "shop.json").write_text(json.dumps(document), encoding="utf-8")
    manifests(tmp_path / "shop.json", out=tmp_path / "out")
    monkeypatch.setenv("SHOP_TOKEN", "the-admins-token")
    for tool in ("thing.list", "user.list"):
        call_tool(tool, out=tmp_path / "out")
    assert [each.headers["Authorization"] for each in legacy.seen] == [None, "Bearer the-admins-token"]


def test_the_caller_goes_beside_the_systems_credential_and_is_required(shop, legacy):
    both = {
        "main": {"type": "bearer", "env": "PASSWORD"},
        "tenant": {"type": "caller", "name": "X-Tenant", "fact": "tenant"},
    }
    sent = shop.draft().system(credentials=both).sent()
    assert (sent.headers["Authorization"], sent.headers["X-Tenant"]) == ("Bearer the-password", "acme")
    assert shop.answer({"tenant": "acme"}).data == {"tenant": "acme"}
    assert (shop.call(caller=Caller("bob")).code, len(legacy.seen)) == ("PERMISSION_DENIED", 2)


@pytest.mark.parametrize(
    "takes_it",
    [
        *({"parameters": [parameter("sudo", place)]} for place in ("query", "header", "cookie")),
        *(
            {"body": fields(sudo=TEXT), "kind": kind}
            for kind in ("application/x-www-form-urlencoded", "multipart/form-data")
        ),
    ],
)
def test_no_argument_names_another_caller(shop, legacy, takes_it):
    shop.draft("post", **takes_it).system(credentials={"sudo": {"type": "caller", "name": "Sudo"}})
    refused = shop.call({"sudo": "boss"})
    assert ("names the caller" in refused.agent_hint, legacy.seen) == (True, [])


def test_calls_share_one_login(shop, legacy):
    shop.draft().system(
        credentials={"main": LOGIN | {"username_field": "account", "fields": {"client": 100}}}
    )
    legacy.will(logged_in(1), reply({"echo": "session-id-1"}))
    executor = shop.load()

    async def together():
        return await asyncio.gather(
            *(executor.run(shop.tool, {}, CallContext(ADA, "a" * 32)) for _ in range(3))
        )

    assert [each.data for each in shop.runner.run(together())] == [{"echo": "***"}] * 3
    assert json.loads(legacy.seen[0].body) == {"client": 100, "account": "robot", "password": "the-password"}
    assert [each.headers["Cookie"] for each in legacy.seen] == [None, *["sid=session-id-1"] * 3]


@pytest.mark.parametrize(
    ("settings", "header", "value"),
    [
        ({}, "Authorization", "Bearer session-token-2"),
        ({"name": "X-Token"}, "X-Token", "session-token-2"),
        ({"prefix": "Token "}, "Authorization", "Token session-token-2"),
        ({"in": "cookie", "name": "t"}, "Cookie", "sid=session-id-2; t=session-token-2"),
        ({"in": "query", "name": "t"}, None, "/things?t=session-token-2"),
    ],
)
@pytest.mark.parametrize("lapsed", [reply(status=401), reply({"code": "EXPIRED"})], ids=["status", "code"])
def test_a_write_that_a_lapsed_session_turned_away_goes_through_after_a_new_login(
    shop, legacy, lapsed, settings, header, value
):
    shop.draft("post").system(
        credentials={"main": LOGIN | {"token_field": "data.token", "lapsed_codes": ["EXPIRED"], **settings}}
    )
    legacy.will(logged_in(1), lapsed, logged_in(2), reply())
    sent = shop.sent()
    assert (sent.headers[header] if header else sent.target, len(legacy.seen)) == (value, 4)


@pytest.mark.parametrize(
    ("method", "answer", "sent"),
    [
        ("get", reply(status=302, headers={"Location": "/Login.aspx?back=1"}), 2),
        ("post", reply(status=302, headers={"Location": "/login"}), 1),
        ("post", reply(status=500), 1),
        ("post", reply(status=403), 1),
        ("post", hang_up, 1),
    ],
)
def test_a_write_that_may_have_run_is_not_sent_again(shop, legacy, method, answer, sent):
    legacy.will(logged_in(1), answer, logged_in(2), reply())
    envelope = shop.draft(method).system(credentials={"main": LOGIN}).call()
    assert (envelope.success, [each.target for each in legacy.seen].count("/things")) == (sent == 2, sent)


@pytest.mark.parametrize(
    "refusal",
    [
        reply({"message": "the-password is wrong"}, 401),
        reply({"code": 1001}, headers={"Set-Cookie": "sid=1"}),
        reply(status=302, headers={"Location": "/login?error", "Set-Cookie": "sid=1"}),
    ],
)
def test_a_wrong_password_is_not_tried_with_every_call(shop, legacy, caplog, refusal):
    shop.draft("post").system(
        credentials={"main": LOGIN | {"encoding": "form"}}, wrapper={"code": "code", "success": [0]}
    )
    legacy.will(refusal)
    answers = [shop.call() for _ in range(3)]
    assert ({each.code for each in answers}, requests_to(legacy)) == ({"UPSTREAM_ERROR"}, ["POST /login"])
    assert "the-password" not in caplog.text + text_of(answers[0])


@pytest.mark.parametrize("refusal", [reply(status=401), reply(status=302, headers={"Location": "/login"})])
def test_nor_is_it_where_the_login_page_hides_its_refusal(shop, legacy, refusal):
    shop.draft("get").system(credentials={"main": LOGIN})
    legacy.will(logged_in(1), refusal, logged_in(2), refusal)
    assert not any(shop.call().success for _ in range(4))
    assert requests_to(legacy).count("POST /login") == 2


@pytest.mark.parametrize("settings", [{}, {"token_field": "token"}])
def test_a_login_that_gives_its_token_elsewhere_says_where(shop, legacy, caplog, settings):
    legacy.will(reply({"data": {"accessToken": "the-new-token", "tokenType": "Bearer"}}))
    assert not shop.draft("get").system(credentials={"main": LOGIN | settings}).call().success
    assert "Set token_field to data.accessToken." in caplog.text and "the-new-token" not in caplog.text


@pytest.mark.parametrize(
    "written", [{"type": "bearer", "env": "${TOKEN}"}, LOGIN | {"password_env": "$PASSWORD"}]
)
def test_a_variable_is_named_without_a_dollar(written):
    with pytest.raises(msgspec.ValidationError, match="name alone"):
        msgspec.convert(written, credentials.Credential)


def test_a_csrf_token_in_the_logins_cookie_goes_with_writes(shop, legacy):
    legacy.will(reply(headers={"Set-Cookie": "XSRF-TOKEN=abc%3D"}), reply())
    csrf = {"header": "X-XSRF-Token", "cookie": "XSRF-TOKEN"}
    assert (
        shop.draft("post").system(credentials={"main": LOGIN | {"csrf": csrf}}).sent().headers["X-XSRF-Token"]
        == "abc="
    )


def test_saps_handshake_needs_no_set_up_and_is_made_for_each_user(shop, legacy):
    def token(number):
        return logged_in(number, **{"X-CSRF-Token": f"csrf-{number}"})

    shop.draft("post").system(credentials={"user": {"type": "caller", "name": "X-User"}})
    legacy.will(CSRF_REQUIRED, token(1), reply(), token(2), reply(), CSRF_REQUIRED, token(3), reply())
    assert all(shop.call(caller=Caller(user)).success for user in ("ada", "bob", "ada"))
    assert [
        (each.method, each.headers["X-User"], each.headers["X-CSRF-Token"], each.headers["Cookie"])
        for each in legacy.seen
    ] == [
        ("POST", "ada", None, None),
        ("GET", "ada", "Fetch", None),
        ("POST", "ada", "csrf-1", "sid=session-id-1"),
        ("GET", "bob", "Fetch", None),
        ("POST", "bob", "csrf-2", "sid=session-id-2"),
        ("POST", "ada", "csrf-1", "sid=session-id-1"),
        ("GET", "ada", "Fetch", None),
        ("POST", "ada", "csrf-3", "sid=session-id-3"),
    ]


def test_a_handshake_that_fails_is_not_blamed_on_the_user(shop, legacy, caplog):
    legacy.will(CSRF_REQUIRED)
    assert (shop.draft("post").call().code, shop.context.may_have_run) == ("UPSTREAM_ERROR", False)
    assert "csrf.url" in caplog.text


def certificate(folder, name, password=None):
    """Writes NAME.pem, self-signed for loopback, and NAME.key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    builder = x509.CertificateBuilder(
        subject, subject, key.public_key(), 1, now - datetime.timedelta(1), now + datetime.timedelta(1)
    )
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    pem = serialization.Encoding.PEM
    (folder / f"{name}.pem").write_bytes(
        builder.add_extension(address, False).sign(key, hashes.SHA256()).public_bytes(pem)
    )
    encryption = serialization.BestAvailableEncryption(password) if password else serialization.NoEncryption()
    (folder / f"{name}.key").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, encryption)
    )
    return folder / f"{name}.pem", folder / f"{name}.key"


def tls_server(folder, name):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*certificate(folder, name))
    return context


def test_a_private_ca_adds_to_the_machines_own(shop, monkeypatch):
    shop.draft()
    with (
        Legacy(tls_server(shop.out, "private")) as system,
        Legacy(tls_server(shop.out, "public")) as token_server,
    ):
        monkeypatch.setenv("SSL_CERT_FILE", str(shop.out / "public.pem"))
        token_server.will(TOKEN)
        main = CLIENT | {"token_url": token_server.url}
        assert (
            shop.system(
                base_url=system.url, connection={"ca_bundle": "private.pem"}, credentials={"main": main}
            )
            .call()
            .success
        )


def test_a_client_certificate_is_shown(shop):
    shop.draft()
    context = tls_server(shop.out, "server")
    context.verify_mode = ssl.CERT_REQUIRED
    context.load_verify_locations(certificate(shop.out, "client", b"the-password")[0])
    with Legacy(context) as system:
        connection = {"ca_bundle": "server.pem"}
        for name in ("server.pem", "client.pem", "client.key"):  # as Notepad saves them
            (shop.out / name).write_bytes(
                b"\xef\xbb\xbf" + (shop.out / name).read_bytes().replace(b"\n", b"\r\n")
            )
        assert not shop.system(base_url=system.url, connection=connection).call().success
        connection |= {"client_cert": "client.pem", "client_key": "client.key"}
        assert not shop.system(connection=connection).call().success
        assert "client_key_password_env" in next(shop.load().credentials[0].problems())
        assert shop.system(connection=connection | {"client_key_password_env": "PASSWORD"}).call().success
