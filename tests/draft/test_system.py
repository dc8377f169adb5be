import pytest

from codegen.api.manifests import manifests
from tests.draft.drafting import draft, draft_one, drafted, operation, parameter, record, system_file
from tests.support import edit_yaml, read_yaml


def everywhere(folder, *given, count=6, **rest):
    tools = draft(folder, {f"GET /things{n}": operation(None, *given) for n in range(count)}, **rest)
    return read_yaml(system_file(folder)), tools["GET /things0"]


def schemes(**named):
    return {"components": {"securitySchemes": named}}


@pytest.mark.parametrize(
    ("given", "rule"),
    [
        (parameter("X-Request-Id", "header"), {"action": "hide"}),
        (parameter("callback", description="JSONP wrapper."), {"action": "hide"}),
        (parameter("token", required=True), {"action": "credential", "env": "SHOP_TOKEN"}),
        (parameter("key", description="Your API key."), {"action": "credential", "env": "SHOP_KEY"}),
        (parameter("api-version", required=True, enum=["2"]), {"action": "fix", "value": "2"}),
    ],
)
def test_a_recurring_system_parameter_becomes_one_rule(tmp_path, given, rule):
    system, tool = everywhere(tmp_path, given)
    address = f"{given['in']}.{given['name']}"
    assert system["parameters"] == {address: rule}
    assert tool["http"]["system_arguments"] == [address]
    assert tool["parameters"]["properties"] == {}
    assert tool["auth_required"] == (rule["action"] == "credential")


@pytest.mark.parametrize(
    "given",
    [
        parameter("page"),
        parameter("token", description="Token of the next page."),
        parameter("key", description="The key to look up."),
        parameter("alt", description="Altitude in metres."),
        parameter("X-Tenant-Id", "header", True),
        parameter("X-Request-Id", "header", True),
        parameter("api-version", required=True, enum=["1", "2"]),
    ],
    ids=lambda given: given["name"],
)
def test_real_parameters_stay_however_often_they_recur(tmp_path, given):
    system, tool = everywhere(tmp_path, given)
    assert "parameters" not in system
    assert len(tool["parameters"]["properties"]) == 1


def test_a_tiny_spec_is_thin_evidence(tmp_path):
    given = [parameter("token", required=True), parameter("X-Request-Id", "header")]
    _, tool = everywhere(tmp_path, *given, count=2)
    assert list(tool["parameters"]["properties"]) == ["token", "request_id"]


def test_hiding_never_takes_a_required_parameter(tmp_path):
    operations = {f"GET /things{n}": operation(None, parameter("X-Request-Id", "header")) for n in range(3)}
    tools = draft(
        tmp_path, operations | {"GET /strict": operation(None, parameter("x-request-id", "header", True))}
    )
    assert tools["GET /things0"]["parameters"]["properties"] == {}
    assert tools["GET /strict"]["parameters"]["required"] == ["request_id"]


def test_a_body_field_beside_the_credential_of_that_name_stays(tmp_path):
    token = parameter("token", required=True)
    operations = {f"GET /things{n}": operation(None, token) for n in range(3)}
    tools = draft(
        tmp_path, operations | {"POST /devices": operation(None, token, body=record(token="string"))}
    )
    assert tools["POST /devices"]["http"]["arguments"] == {"token": {"in": "body", "name": "token"}}


def test_a_persons_rule_reaches_every_tool(tmp_path):
    everywhere(tmp_path, parameter("X-Tenant", "header", True))
    rule = {"header.x-tenant": {"action": "fix", "caller": "tenant"}}
    edit_yaml(system_file(tmp_path), lambda data: data.update(parameters=rule))
    manifests(out=tmp_path / "out")
    assert {tuple(tool["http"]["system_arguments"]) for tool in drafted(tmp_path).values()} == {
        ("header.X-Tenant",)
    }


def test_credentials_are_named_by_variable(tmp_path):
    flows = {"clientCredentials": {"tokenUrl": "https://id.example.com/token", "scopes": {}}}
    declared = schemes(
        key={"type": "apiKey", "in": "header", "name": "X-Api-Key"},
        basic={"type": "http", "scheme": "basic"},
        oauth={"type": "oauth2", "flows": flows},
        unused={"type": "http", "scheme": "bearer"},
    )
    security = [{"key": [], "basic": []}, {"oauth": ["read"]}]
    system, tool = everywhere(tmp_path, parameter("x-api-key", "header", True), security=security, **declared)
    assert system["credentials"] == {
        "key": {"type": "api_key", "in": "header", "name": "X-Api-Key", "env": "SHOP_API_KEY"},
        "basic": {"type": "basic", "username_env": "SHOP_USERNAME", "password_env": "SHOP_PASSWORD"},
        "oauth": {
            "type": "oauth2",
            "token_url": "https://id.example.com/token",
            "scopes": ["read"],
            "client_id_env": "SHOP_CLIENT_ID",
            "client_secret_env": "SHOP_CLIENT_SECRET",
            "token_url_env": "SHOP_TOKEN_URL",
        },
    }
    assert tool["http"]["security"] == [["key", "basic"], ["oauth"]]
    assert tool["parameters"]["properties"] == {}
    assert tool["auth_required"]


def test_a_credential_that_a_person_adds_is_offered_to_every_tool(tmp_path):
    everywhere(tmp_path)
    edit_yaml(
        system_file(tmp_path), lambda data: data.update(credentials={"pat": {"type": "bearer", "env": "PAT"}})
    )
    manifests(out=tmp_path / "out")
    assert drafted(tmp_path)["GET /things0"]["http"]["security"] == [["pat"], []]


def test_a_scheme_that_the_gateway_cannot_speak_needs_adapting(tmp_path):
    _, tool = everywhere(tmp_path, security=[{"d": []}], **schemes(d={"type": "http", "scheme": "digest"}))
    assert (tool["status"], tool["status_reason"]) == (
        "needs_adapting",
        "It signs in with d, which takes an adapter.",
    )


def test_the_wrapper_and_its_codes_are_drafted_and_taken_off(tmp_path):
    code = {"type": "integer", "description": "0 = success, 1001 = order not found, 1002 = out of stock"}
    returns = record(code=code, msg="string", data=record(total="string"))
    tool = draft_one(tmp_path, "GET /orders/{id}", operation(returns=returns))
    system = read_yaml(system_file(tmp_path))
    assert system["wrapper"] == {"code": "code", "message": "msg", "data": "data", "success": [0]}
    assert system["errors"] == {
        "1001": {"meaning": "order not found", "code": "NOT_FOUND"},
        "1002": {"meaning": "out of stock", "code": "BUSINESS_ERROR"},
    }
    assert list(tool["returns"]["properties"]) == ["total"]


@pytest.mark.parametrize(
    ("fields", "code", "success"),
    [
        ({"code": {"type": "integer", "description": "200 表示成功，其他为失败"}}, "code", [200]),
        ({"code": {"type": "string", "example": "00000"}}, "code", ["00000"]),
        ({"code": "integer", "success": "boolean"}, "success", [True]),
        ({"code": "integer"}, "code", None),
        (
            {
                "code": {
                    "type": "integer",
                    "description": "大于零为成功的不同状态，小于零失败",
                    "example": 200,
                }
            },
            "code",
            None,
        ),
    ],
)
def test_success_is_only_what_the_spec_says(tmp_path, fields, code, success):
    draft_one(tmp_path, "GET /orders", operation(returns=record(**fields, message="string", data="object")))
    wrapper = read_yaml(system_file(tmp_path))["wrapper"]
    assert (wrapper["code"], wrapper.get("success")) == (code, success)


def test_codes_listed_in_the_introduction(tmp_path):
    table = "Hello.\n\n## Error codes\n\n| Code | Meaning |\n|---|---|\n| 0 | OK |\n| 7 | No permission |\n| 8 | Sold |"
    returns = record(errcode="integer", errmsg="string", data="object")
    info = {"title": "Shop", "version": "1", "description": table}
    draft_one(tmp_path, "GET /orders", operation(returns=returns), info=info)
    system = read_yaml(system_file(tmp_path))
    assert system["wrapper"]["success"] == [0]
    assert system["errors"]["7"] == {"meaning": "No permission", "code": "PERMISSION_DENIED"}


def test_a_record_with_a_status_and_a_result_is_no_wrapper(tmp_path):
    returns = record(id="string", status="string", message="string", result="object")
    draft_one(tmp_path, "GET /jobs/{id}", operation(returns=returns))
    assert "wrapper" not in read_yaml(system_file(tmp_path))


@pytest.mark.parametrize(
    ("summary", "language"), [("查询订单", "zh"), ("注文を取得する", "en"), ("List orders", "en")]
)
def test_the_language_is_the_specs(tmp_path, summary, language):
    draft_one(tmp_path, "GET /orders", operation(summary=summary))
    assert read_yaml(system_file(tmp_path))["language"] == language


def test_the_spec_can_state_its_success_and_error_codes(tmp_path):
    stated = {"x-wrapper": {"success": [1]}, "x-error-codes": {"7": "No such order"}}
    returns = record(code="integer", msg="string", data="object")
    draft_one(tmp_path, "GET /orders", operation(returns=returns), **stated)
    system = read_yaml(system_file(tmp_path))
    assert system["wrapper"] == {"code": "code", "message": "msg", "data": "data", "success": [1]}
    assert system["errors"] == {"7": {"meaning": "No such order", "code": "NOT_FOUND"}}
