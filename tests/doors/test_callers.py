import json
import time
from http.server import BaseHTTPRequestHandler
from uuid import uuid4

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from fastapi.testclient import TestClient

from codegen.api.serve import create_app
from codegen.common.errors import InputError
from codegen.gateway.auth.keys import fingerprint
from tests.doors.support import ORDER, bearer, eventually, refund
from tests.support import edit_yaml, gen, http_server

ISSUER = {"issuer": "https://idp.example", "audience": "tools"}
SEARCH = {"tool_id": "gateway.search", "params": {"query": "order"}}


def claims(**changes):
    usual = {"iss": ISSUER["issuer"], "aud": "tools", "exp": time.time() + 600, "sub": uuid4().hex}
    every = usual | {"realm": {"roles": ["operator", "approver"]}} | changes
    return {name: value for name, value in every.items() if value is not None}


@pytest.fixture
def token(signing_key):
    return lambda **changes: jwt.encode(claims(**changes), signing_key, "ES256")


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer mg_unknown", "Basic YTpi", "Bearer a.b.c"])
def test_a_stranger_is_sent_to_sign_in(gateway, header):
    reply = gateway.post(None, "order.get", ORDER, {"Authorization": header} if header else None)
    assert (reply.status_code, reply.json()["code"]) == (401, "AUTH_REQUIRED")
    assert "https://idp.example/login" in reply.json()["agent_hint"]
    metadata = reply.headers["www-authenticate"].partition('resource_metadata="')[2].rstrip('"')
    assert gateway.request("GET", metadata.removeprefix(gateway.url)).json()["authorization_servers"] == [
        ISSUER["issuer"]
    ]


def test_a_revoked_key_stops_working(gateway):
    key = gateway.key("reader")
    assert gateway.call(key, "order.get", ORDER)["success"]
    gen(gateway.out.parent, "key", "--revoke", fingerprint(key))
    eventually(lambda: gateway.call(key, "order.get", ORDER)["code"] == "AUTH_EXPIRED")


def test_three_failures_stop_a_task_and_nobody_else(gateway, operator):
    task = {"X-Task-Id": uuid4().hex}
    codes = [gateway.call("mg_wrong", "order.get", ORDER, task)["code"] for _ in range(4)]
    assert codes == ["AUTH_REQUIRED"] * 3 + ["TEMPORARILY_LOCKED"]
    assert gateway.call(operator, "order.get", ORDER, task)["success"]


def test_a_client_with_no_task_can_always_learn_where_to_sign_in(gateway):
    assert {gateway.request("POST", "/mcp", json={}).status_code for _ in range(6)} == {401}


def test_a_token_brings_roles_and_facts(gateway, token):
    own = token(**{"https://idp.example/customer": "CUS-2024-0002"})
    assert gateway.call(own, "customer.get")["data"]["customerId"] == "CUS-2024-0002"
    assert gateway.call(token(realm=None), "order.get", ORDER)["code"] == "PERMISSION_DENIED"


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"exp": 1}, "AUTH_EXPIRED"),
        ({"exp": None}, "AUTH_REQUIRED"),
        ({"exp": [1]}, "AUTH_REQUIRED"),
        ({"nbf": 2**40}, "AUTH_REQUIRED"),
        ({"aud": "another"}, "AUTH_REQUIRED"),
        ({"aud": None}, "AUTH_REQUIRED"),
        ({"iss": "https://idp.example.other"}, "AUTH_REQUIRED"),
        ({"sub": None}, "AUTH_REQUIRED"),
        ({"sub": ""}, "AUTH_REQUIRED"),
        ({"aud": "approvals"}, "PERMISSION_DENIED"),
    ],
    ids=str,
)
def test_a_token_with_a_wrong_claim_is_refused(gateway, token, changes, code):
    assert gateway.call(token(**changes), "order.get", ORDER)["code"] == code


def test_a_token_with_a_wrong_signature_or_algorithm_is_refused(gateway):
    signings = [(ec.generate_private_key(ec.SECP256R1()), "ES256"), (None, "none"), ("k" * 32, "HS256")]
    for key, algorithm in signings:
        assert (
            gateway.call(jwt.encode(claims(), key, algorithm), "order.get", ORDER)["code"] == "AUTH_REQUIRED"
        )


def test_only_a_token_that_calls_no_tools_can_decide(gateway, operator, token):
    approval_id = gateway.call(operator, "order.refund", refund())["approval_id"]
    for audience in ("tools", ["tools", "approvals"]):
        assert gateway.decide(token(aud=audience), approval_id).status_code == 403
    assert gateway.decide(token(aud="approvals"), approval_id).json()["data"]["status"] == "approved"


def test_only_an_applications_key_speaks_for_users(gateway, operator, token):
    spoken = {"X-On-Behalf-Of": "%E6%9D%8E", "X-On-Behalf-Facts": "customer=CUS-2024-0003&user=other"}
    for key in (operator, token()):
        assert gateway.call(key, "order.get", ORDER, spoken)["code"] == "PERMISSION_DENIED"
    application = gateway.key("operator", kind="application")
    assert gateway.call(application, "customer.get", {}, spoken)["data"]["customerId"] == "CUS-2024-0003"
    budgets = gateway.request("GET", "/v1/usage", application, spoken).json()["data"]
    assert {each["name"] for each in budgets if each["scope"] == "user"} == {"李"}
    assert (
        gateway.call(application, "order.get", ORDER, {"X-On-Behalf-Of": "%0A"})["code"]
        == "PARAM_FORMAT_ERROR"
    )
    assert gateway.call(None, "order.get", ORDER, {"X-On-Behalf-Of": ""})["code"] == "AUTH_REQUIRED"
    bound = gateway.key("operator", kind="application", claims={"customer": "CUS-2024-0001"})
    assert gateway.call(bound, "customer.get", {}, spoken)["data"]["customerId"] == "CUS-2024-0001"


@pytest.mark.parametrize(
    ("forwarded", "admitted"),
    [
        ("192.0.2.7", True),
        ("192.0.2.7:4711, 198.51.100.1", True),
        ("[::ffff:192.0.2.7]:4711", True),
        ("192.0.2.7, 203.0.113.9", False),
        ("192.0.2.7, nonsense", False),
        ("", False),
    ],
)
def test_a_forwarded_address_is_believed_as_far_as_the_proxies_are(gateway, operator, forwarded, admitted):
    envelope = gateway.call(operator, "product.get", {"sku": "SKU-1001"}, {"X-Forwarded-For": forwarded})
    assert envelope["code"] == ("OK" if admitted else "PERMISSION_DENIED")


def test_keys_come_from_the_providers_key_set_and_its_outage_is_no_failed_sign_in(out, signing_key):
    published = [jwt.algorithms.ECAlgorithm.to_jwk(signing_key.public_key(), as_dict=True) | {"kid": "one"}]
    pages = [json.dumps({"keys": published}), "<h1>Maintenance</h1>"]

    class Provider(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(pages.pop().encode())

    with http_server(Provider) as provider:
        settings = ISSUER | {"jwks_url": f"{provider.url}/keys"}
        edit_yaml(out / "gateway.yaml", lambda data: data.update(jwt=settings))
        with TestClient(create_app(out=out, drafts=True)) as client:
            tokens = [
                jwt.encode(claims(), signing_key, "ES256", {"kid": kid}) for kid in ("one", "one", "two")
            ]
            codes = [
                client.post("/v1/tool/execute", json=SEARCH, headers=bearer(each)).json()["code"]
                for each in tokens
            ]
    assert codes == ["UPSTREAM_ERROR", "OK", "AUTH_REQUIRED"]


def test_a_shared_secret_signs_tokens_too(out, monkeypatch):
    monkeypatch.setenv("IDP_SECRET", "s" * 32)
    edit_yaml(out / "gateway.yaml", lambda data: data.update(jwt=ISSUER | {"secret_env": "IDP_SECRET"}))
    with TestClient(create_app(out=out, drafts=True)) as client:
        signed = bearer(jwt.encode(claims(), "s" * 32, "HS256"))
        assert client.post("/v1/tool/execute", json=SEARCH, headers=signed).json()["success"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "exactly one of"),
        ({"secret_env": "NO_SUCH_VARIABLE"}, "unset or short"),
        ({"public_key_file": "gateway.yaml"}, "not a public key"),
        ({"public_key_file": "idp.pem", "algorithms": ["HS256"]}, "go with secret_env"),
        ({"public_key_file": "idp.pem", "algorithms": ["none"]}, "Write one of"),
        ({"public_key_file": "idp.pem", "approval_audience": "tools"}, "must differ"),
    ],
)
def test_unsafe_token_settings_stop_the_start(out, settings, message):
    edit_yaml(out / "gateway.yaml", lambda data: data.update(jwt=ISSUER | settings))
    with pytest.raises(InputError, match=message):
        create_app(out=out)
