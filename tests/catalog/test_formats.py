"""Each format against its provider's own SDK types."""

import jsonschema_rs
import pytest
from pydantic import TypeAdapter

from codegen.api.catalog import catalog
from codegen.api.manifests import manifests
from tests.catalog.support import TEXT, mcp_tools, one_tool, record, rendered
from tests.support import edit_yaml, openapi, paths_of, ref, write_yaml


def assert_fits(kind, tools):
    """Validation drops the keys that a type lacks, so the result must equal what went in."""

    def plain(value):
        if isinstance(value, dict):
            return {key: plain(each) for key, each in value.items()}
        return value if isinstance(value, str | int | float | None) else [plain(each) for each in value]

    assert tools
    adapter = TypeAdapter(kind)
    assert [plain(adapter.validate_python(tool)) for tool in tools] == tools


def test_mcp(out):
    from mcp.types import ListToolsResult

    listed = rendered(out, "mcp")
    assert ListToolsResult.model_validate(listed).model_dump(by_alias=True, exclude_unset=True) == listed
    hints = {tool["name"]: tool["annotations"] for tool in listed["tools"]}
    assert hints["order_get"] == {"readOnlyHint": True, "destructiveHint": False, "idempotentHint": True}
    assert hints["order_create"] == {"readOnlyHint": False, "destructiveHint": False, "idempotentHint": False}
    assert hints["order_delete"] == {"readOnlyHint": False, "destructiveHint": True, "idempotentHint": True}


def test_openai(out):
    from openai.types.chat import ChatCompletionFunctionToolParam
    from openai.types.responses import FunctionToolParam, NamespaceToolParam, ToolSearchToolParam

    assert_fits(ChatCompletionFunctionToolParam, rendered(out, "openai")["tools"])
    assert_fits(FunctionToolParam, rendered(out, "openai-responses")["tools"])
    search, *namespaces = rendered(out, "openai-responses", mode="deferred")["tools"]
    assert_fits(ToolSearchToolParam, [search])
    assert_fits(NamespaceToolParam, namespaces)
    assert [tool["defer_loading"] for each in namespaces for tool in each["tools"]] == [True] * 4


def test_anthropic(out):
    from anthropic.types import ToolParam, ToolSearchToolBm25_20251119Param

    assert_fits(ToolParam, rendered(out, "anthropic")["tools"])
    search, *tools = rendered(out, "anthropic", mode="deferred")["tools"]
    assert_fits(ToolSearchToolBm25_20251119Param, [search])
    assert_fits(ToolParam, tools)
    assert [tool["defer_loading"] for tool in tools] == [True] * 4


def test_gemini(out):
    from google.genai.types import Tool

    (tool,) = rendered(out, "gemini")["tools"]
    assert Tool.model_validate(tool).model_dump(by_alias=True, exclude_none=True) == tool
    assert len(tool["functionDeclarations"]) == 4


def test_bedrock(out):
    from botocore.session import get_session
    from botocore.validate import validate_parameters

    request = rendered(out, "bedrock")
    shape = get_session().get_service_model("bedrock-runtime").operation_model("Converse").input_shape
    validate_parameters({"modelId": "any", **request}, shape)
    assert len(request["toolConfig"]["tools"]) == 4


@pytest.mark.parametrize(
    ("operation", "name", "destructive"),
    [
        ("POST /notes", "createNote", False),
        ("PATCH /notes/{id}", "updateNote", True),
        ("PUT /notes/{id}", "createNote", True),
        ("POST /notes/{id}/archive", "archiveNote", True),
    ],
)
def test_only_a_write_that_adds_is_hinted_not_destructive(tmp_path, operation, name, destructive):
    spec = openapi(paths_of({operation: {"operationId": name, "responses": {"200": {"description": "ok"}}}}))
    manifests(write_yaml(tmp_path / "notes.yaml", spec), out=tmp_path / "out")
    [tool] = catalog(out=tmp_path / "out", drafts=True, write=False).tools("mcp")
    assert tool["annotations"]["destructiveHint"] is destructive


@pytest.mark.parametrize("form", ["openai", "openai-responses"])
@pytest.mark.parametrize("strict", [False, True])
def test_patterns_that_openai_refuses_are_told_in_words(tmp_path, form, strict):
    patterns = {"name": r"^\p{L}+$", "code": "^(?!0)[0-9]+$", "plain": "^x"}
    out = one_tool(tmp_path, record(**{name: TEXT | {"pattern": each} for name, each in patterns.items()}))
    [tool] = rendered(out, form, strict=strict)["tools"]
    fields = tool.get("function", tool)["parameters"]["properties"]
    assert {name for name in patterns if "pattern" in fields[name]} == (
        {"plain"} if strict else {"plain", "code"}
    )
    assert "p{L}" in fields["name"]["description"]


def test_branches_that_lose_their_patterns_still_accept_a_value(tmp_path):
    either = {"oneOf": [TEXT | {"pattern": r"^\p{Lu}+$"}, TEXT | {"pattern": r"^\p{Ll}+$"}]}
    [tool] = rendered(one_tool(tmp_path, record(word=either)), "openai-responses")["tools"]
    assert jsonschema_rs.is_valid(tool["parameters"], {"word": "abc", "idempotency_key": "k"})


def test_bedrock_gets_a_bare_root_whose_references_still_resolve(tmp_path):
    node = record(children={"type": "array", "items": ref("Node")}, size={"type": "integer"})
    out = one_tool(tmp_path, record(label=TEXT, tree=ref("Node")), {"Node": node})
    schema = rendered(out, "bedrock")["toolConfig"]["tools"][0]["toolSpec"]["inputSchema"]["json"]
    assert schema.keys() == {"type", "properties", "required"}
    accepts = jsonschema_rs.Draft202012Validator(schema).is_valid
    assert accepts({"idempotency_key": "k", "tree": {"children": [{"size": 1}]}})
    assert not accepts({"idempotency_key": "k", "tree": {"children": [{"size": "big"}]}})


def test_bedrock_keeps_a_long_description_whole_and_within_the_limit(tmp_path):
    out = one_tool(tmp_path, record(label=TEXT))
    parts = {"purpose": "Makes a thing. " * 50, "use_when": "Whenever a thing is wanted. " * 20}
    edit_yaml(next(out.glob("manifests/*/*.yaml")), lambda data: data["description"].update(parts))
    tool = rendered(out, "bedrock")["toolConfig"]["tools"][0]["toolSpec"]
    assert len(tool["description"]) <= 1024
    assert all(text.strip() in str(tool) for text in parts.values())


def test_a_release_gives_its_tools_as_the_list_in_its_file(out):
    release = catalog(out=out, drafts=True, write=False)
    assert release.tools("anthropic") == rendered(out, "anthropic")["tools"]
    assert [entry.name for entry in release.entries] == [tool["name"] for tool in release.tools("mcp")]


def test_gemini_gets_only_its_keywords_and_no_cycle_through_a_required_property(tmp_path):
    node = record(
        "children", children={"type": "array", "items": ref("Node")}, code={**TEXT, "pattern": "^x"}
    )
    out = one_tool(tmp_path, record(tree=ref("Node") | {"description": "Where it hangs."}), {"Node": node})
    schema = rendered(out, "gemini")["tools"][0]["functionDeclarations"][0]["parametersJsonSchema"]
    assert schema["properties"]["tree"]["anyOf"] == [{"$ref": "#/$defs/Node"}]
    assert schema["$defs"]["Node"]["required"] == []
    assert schema["$defs"]["Node"]["properties"]["code"] == {"type": "string", "description": 'pattern: "^x"'}


def test_strict_mode_closes_objects_and_makes_optional_fields_nullable(out):
    tools = {tool["name"]: tool for tool in rendered(out, "openai-responses", strict=True)["tools"]}
    assert all(tool["strict"] for tool in tools.values())
    accepts = jsonschema_rs.Draft202012Validator(tools["order_create"]["parameters"]).is_valid
    call = {
        "customer_id": "c",
        "pay_type": None,
        "items": [{"sku": "s", "price": None}],
        "idempotency_key": "k",
    }
    assert accepts(call) and accepts(call | {"pay_type": "A"})
    for wrong in ({"customer_id": None}, {"pay_type": "X"}, {"items": [{"sku": "s"}]}, {"more": 1}):
        assert not accepts(call | wrong)


@pytest.mark.parametrize(
    ("field", "reason"),
    [
        ({"type": "object", "additionalProperties": TEXT}, "free-form"),
        ({"type": "string", "nullable": True}, "takes null"),
        ({"type": "array", "items": {}}, "any type"),
        ({"type": "integer", "enum": list(range(1001))}, "1,000 enum values"),
    ],
)
def test_a_tool_that_strict_mode_would_change_stays_loose(tmp_path, field, reason):
    out = one_tool(tmp_path, record(extra=field))
    release = catalog(out=out, formats=["openai"], drafts=True, strict=True, write=False, budget=99_999)
    assert reason in release.not_strict["thing_create"]
    assert '"strict":false' in release.texts["openai"]


def test_a_merge_patch_stays_loose(tmp_path):
    body = {"content": {"application/merge-patch+json": {"schema": record(note=TEXT)}}}
    spec = openapi(paths_of({"PATCH /notes": {"requestBody": body, "responses": {}}}))
    manifests(write_yaml(tmp_path / "notes.yaml", spec), out=tmp_path / "out")
    [tool] = catalog(out=tmp_path / "out", drafts=True, strict=True, write=False).tools("openai-responses")
    assert tool["strict"] is False


def test_meta_mode_lists_only_the_gateway_s_tools(out):
    assert list(mcp_tools(out, mode="meta")) == [
        "gateway_search",
        "gateway_describe",
        "gateway_execute",
        "gateway_load_more",
        "gateway_approval_status",
    ]
    assert list(mcp_tools(out, builtins=True))[4:] == [
        "gateway_describe",
        "gateway_load_more",
        "gateway_approval_status",
    ]


def test_deferred_mode_skips_the_formats_that_lack_it(out):
    assert catalog(out=out, drafts=True, mode="deferred").texts.keys() == {"anthropic", "openai-responses"}
    assert "--mode meta" in catalog(out=out, drafts=True, mode="deferred", formats=["gemini"]).refusal
