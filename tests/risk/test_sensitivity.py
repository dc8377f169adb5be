import pytest

from codegen.manifest.sensitive import is_sensitive_name
from tests.risk.support import assess, assess_all, record, returns, takes
from tests.support import ref

SENSITIVE = """
    password newPassword oldpassword password2 password_hash PWD api_key X-API-Key apiKeys client_secret secret_word
    SecretAccessKey private_key_pem token access_token refreshToken csrf_token Authorization Set-Cookie card_number
    card[cvc] bankCardNo idCard ssn iban passport_no 密码 登录密码 身份证号
"""
ORDINARY = """
    key keys public_key sort_key idempotency_key next_page_token NextToken pageToken continuationToken max_tokens
    total_tokens prompt_tokens tokens token_id token_type has_password is_secret password_policy secret_name
    password_changed_at secretary card_type span spin id number order_no 密码长度 _ 42
"""


@pytest.mark.parametrize("name", SENSITIVE.split())
def test_sensitive_names(name):
    assert is_sensitive_name(name)


@pytest.mark.parametrize("name", [*ORDINARY.split(), ""])
def test_ordinary_names(name):
    assert not is_sensitive_name(name)


def test_fields_are_found_at_any_depth_and_through_rings(tmp_path):
    schemas = {
        "Order": record("id", customer=ref("Customer")),
        "Customer": record("idCard", orders={"type": "array", "items": ref("Order")}, card=ref("Card")),
        "Card": {"oneOf": [record("cardNumber"), record("brand")]},
        "Shelf": record("name"),
    }
    operation = {
        "parameters": [{"name": "X-Sms-Code", "in": "header", "schema": {"type": "string"}}],
        **takes(record(answer={"type": "string", "format": "password"})),
        **returns(ref("Order")),
    }
    operations = {"POST /orders": operation, "GET /shelves": returns(ref("Shelf"))}
    found = assess_all(tmp_path, operations, components={"schemas": schemas})
    assert found["POST /orders"].sensitive_fields == ["X-Sms-Code", "answer", "cardNumber", "idCard"]
    assert found["GET /shelves"].sensitive_fields == []


def test_flags_and_records_are_not_secrets(tmp_path):
    result = record(secret={"type": "boolean"}, secrets={"type": "array", "items": record("name")})
    assert assess(tmp_path, "GET /gists", returns(result)).sensitive_fields == []


def test_a_long_chain_of_schemas_is_followed(tmp_path):
    schemas = {f"S{n}": record(data=ref(f"S{n + 1}")) for n in range(3000)} | {"S3000": record("password")}
    found = assess(tmp_path, "GET /orders", returns(ref("S0")), components={"schemas": schemas})
    assert (found.sensitive_fields, found.data_sensitivity) == (["password"], "internal")


@pytest.mark.parametrize(
    ("key", "operation", "grade"),
    [
        ("GET /healthz", {}, "public"),
        ("GET /orders", {}, "internal"),
        ("GET /orders/{patient}", {}, "internal"),
        ("GET /employees/{id}/salary", {}, "confidential"),
        ("GET /bank_accounts/{id}/balance", {}, "confidential"),
        ("GET /hr/gz", {"summary": "查询员工工资"}, "confidential"),
        ("GET /staff", returns(record("code", "msg", data=record("name", "baseSalary"))), "confidential"),
        ("GET /orders", returns(record("id", "total", clerk=record("name", "salary"))), "internal"),
        ("GET /patients", {}, "restricted"),
        ("GET /apikeys", {}, "restricted"),
    ],
)
def test_sensitivity_follows_the_subject_and_the_near_fields(tmp_path, key, operation, grade):
    assert assess(tmp_path, key, operation).data_sensitivity == grade
