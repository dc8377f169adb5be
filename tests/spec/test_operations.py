import json
import subprocess
import sys

import pytest

from codegen.common.errors import InputError
from codegen.spec.model import Encoding, SecurityScheme
from codegen.spec.read import read_spec
from tests.spec.support import content, only, read, write
from tests.support import openapi

TEXT, FILE = {"type": "string"}, {"type": "string", "format": "binary"}


def swagger(operation, **rest):
    return {"swagger": "2.0", "paths": {"/a": {"post": operation}}, **rest}


def parameter(name, location="query", **rest):
    return {"name": name, "in": location, **rest}


def test_every_method_is_found_but_no_webhook(tmp_path):
    item = {"GET": {}, "query": {}, "additionalOperations": {"COPY": {}}, "any": {"operationId": "all"}}
    reading = read(tmp_path, openapi({"/a": item, "x-note": 1}, webhooks={"moved": {"post": {}}}))
    assert [each.key for each in reading.spec.operations] == ["GET /a", "QUERY /a", "COPY /a"]
    assert [each.rule for each in reading.warnings] == ["unknown-method"]


@pytest.mark.parametrize(
    "text",
    [
        "openapi: 3.0.3\npaths:\n  /a: {get: {}}\n  /a: {put: {}}\n",
        '{"openapi": "3.0.3", "paths": {"/a": {"get": {}}, "/a": {"put": {}}}}',
    ],
)
def test_a_path_written_twice_keeps_all_its_operations(tmp_path, text):
    assert [each.key for each in read(tmp_path, text).spec.operations] == ["GET /a", "PUT /a"]


def test_unselected_operations_are_named_but_not_read(tmp_path):
    paths = {
        "/a": {"x-mcp": False, "get": {"tags": "pets", "parameters": [{"$ref": "#/gone"}]}},
        "/b": {"get": {}},
    }
    reading = read(tmp_path, openapi(paths, **{"x-mcp": True}), selected=lambda each: "pets" not in each.tags)
    assert [(each.key, each.extensions) for each in reading.spec.unselected] == [("GET /a", {"x-mcp": False})]
    assert (reading.spec.operations[0].extensions, reading.warnings) == ({"x-mcp": True}, [])


def test_an_operation_overrides_the_parameters_of_its_path(tmp_path):
    shared = [parameter("X-Shop", "header"), parameter("q"), parameter("Accept", "header"), parameter("")]
    own = [parameter("x-shop", "header", required=True), parameter("q", "cookie")]
    found = only(tmp_path, openapi({"/a": {"parameters": shared, "get": {"parameters": own}}})).parameters
    assert [(each.name, each.location, each.required) for each in found] == [
        ("x-shop", "header", True),
        ("q", "query", False),
        ("q", "cookie", False),
    ]


def test_a_nameless_parameter_is_left_out_with_a_warning(tmp_path):
    reading = read(tmp_path, openapi({"/a": {"get": {"parameters": [parameter("")]}}}))
    assert not reading.spec.operations[0].parameters
    assert [(each.rule, each.line > 1) for each in reading.warnings] == [("nameless-parameter", True)]


def test_path_parameters_are_made_to_match_the_template(tmp_path):
    declared = [
        parameter("userId", "path", schema={"type": "integer"}),
        parameter("rest", "path"),
        parameter("q"),
    ]
    operation = only(tmp_path, openapi({"/{shop}/{user-id}/{rest+}{?q}": {"get": {"parameters": declared}}}))
    found = {each.name: each for each in operation.parameters if each.location == "path" and each.required}
    assert (list(found), operation.flaws) == (["shop", "user-id", "rest"], ())
    assert (found["user-id"].schema, found["rest"].allow_reserved) == ({"type": "integer"}, True)


def test_a_parameter_keeps_both_descriptions_and_its_examples(tmp_path):
    told = parameter(
        "n",
        description="Size.",
        examples={"a": {"value": "5"}},
        schema={"type": "integer", "description": "In cm."},
    )
    as_json = parameter("f", **content({"type": "object"}))
    first, second = only(tmp_path, openapi({"/a": {"get": {"parameters": [told, as_json]}}})).parameters
    assert first.schema == {"type": "integer", "description": "Size.\n\nIn cm.", "examples": [5]}
    assert (second.content_type, second.schema) == ("application/json", {"type": "object"})


@pytest.mark.parametrize(
    ("given", "style", "explode"),
    [
        (None, "form", False),
        ("multi", "form", True),
        ("pipes", "pipeDelimited", False),
        ("tsv", "tabDelimited", False),
    ],
)
def test_collection_formats_become_styles(tmp_path, given, style, explode):
    declared = parameter("ids", type="array", **({"collectionFormat": given} if given else {}))
    (found,) = only(tmp_path, swagger({"parameters": [declared]})).parameters
    assert (found.style, found.explode, found.schema) == (style, explode, {"type": "array", "items": {}})


def test_swagger_form_fields_become_a_body(tmp_path):
    fields = [
        parameter("tags", "formData", type="array", items=TEXT),
        parameter("image", "formData", type="file", required=True),
    ]
    body = only(tmp_path, swagger({"parameters": fields}, consumes=["application/json"])).body
    assert (body.content_type, body.required, body.schema["required"]) == (
        "multipart/form-data",
        True,
        ["image"],
    )
    assert (body.schema["properties"]["image"], body.encoding) == (FILE, {"tags": Encoding("form", False)})
    assert only(tmp_path, swagger({"parameters": fields[:1]})).body.content_type.endswith("urlencoded")


@pytest.mark.parametrize(
    ("offered", "chosen"),
    [
        (["application/xml", "application/json; charset=UTF-8"], "application/json"),
        (["application/json-patch+json", "application/merge-patch+json"], "application/merge-patch+json"),
        (["multipart/form-data", "application/x-www-form-urlencoded"], "application/x-www-form-urlencoded"),
        (["application/vnd.shop+json;version=2"], "application/vnd.shop+json;version=2"),
        (["*/*"], "application/json"),
    ],
)
def test_the_easiest_media_type_is_chosen_in_every_version(tmp_path, offered, chosen):
    schema = {"type": "object"}
    new = openapi(
        {"/a": {"post": {"requestBody": {"content": {each: {"schema": schema} for each in offered}}}}}
    )
    old = swagger({"consumes": offered, "parameters": [parameter("body", "body", schema=schema)]})
    assert only(tmp_path, new).body.content_type == only(tmp_path, old).body.content_type == chosen


def test_files_look_alike_however_they_are_declared(tmp_path):
    def body(declared):
        return only(tmp_path, openapi({"/a": {"post": {"requestBody": declared}}})).body

    assert body({"content": {"image/png": {}}}).schema == FILE
    part = {"contentMediaType": "image/png"}
    assert (
        body(content({"properties": {"a": part}}, "multipart/form-data")).schema["properties"]["a"]
        == part | FILE
    )
    assert body(content({"properties": {"a": FILE}})).content_type == "multipart/form-data"


@pytest.mark.parametrize(
    ("responses", "status"),
    [
        ({"200": {}, "201": content(TEXT), "400": content(TEXT)}, "201"),
        ({"204": {}, "default": content(TEXT)}, "204"),
        ({"default": content(TEXT)}, "default"),
        ({"2XX": {}, "302": {}}, "2XX"),
        ({"404": {}}, None),
    ],
)
def test_the_main_response_is_the_success_that_says_most(tmp_path, responses, status):
    response = only(tmp_path, openapi({"/a": {"get": {"responses": responses}}})).response
    assert (response and response.status) == status


@pytest.mark.parametrize(
    ("operation", "reason"),
    [
        ("later", "The operation is malformed: it should be a valid mapping."),
        ({"parameters": "id"}, "The operation is malformed: `parameters` should be a valid list."),
        ({"parameters": [{"name": "id"}]}, "The parameter id is malformed: `in` is missing."),
        ({"parameters": [{"in": "query"}]}, "A parameter is malformed: `name` is missing."),
        ({"requestBody": {"schema": TEXT}}, "The request body is malformed: `content` is missing."),
        ({"responses": {"200": [1]}}, "The response is malformed: it should be a valid mapping."),
        ({"parameters": [parameter("id", "path")]}, "The path has no place for its parameter id."),
        (
            {"parameters": [parameter(name, "body", schema=TEXT) for name in "ab"]},
            "The operation declares several request bodies, and only one can be sent.",
        ),
    ],
)
def test_a_malformed_operation_is_kept_with_its_reason(tmp_path, operation, reason):
    reading = read(tmp_path, openapi({"/a": {"post": operation}, "/b": {"get": {}}}))
    assert [each.flaws for each in reading.spec.operations] == [(reason,), ()]
    assert [each.line > 5 for each in reading.warnings] == [True]


@pytest.mark.parametrize(
    ("keys", "url"),
    [
        ({"host": "shop.test:8080", "basePath": "/v1/", "schemes": ["http"]}, "http://shop.test:8080/v1"),
        ({"host": "shop.test", "schemes": ["http", "https"]}, "https://shop.test"),
        ({"basePath": "/v1"}, "/v1"),
        (
            {"servers": [{"url": "https://{zone}.test/", "variables": {"zone": {"default": "eu"}}}]},
            "https://eu.test",
        ),
        ({}, None),
    ],
)
def test_base_url(tmp_path, keys, url):
    assert read(tmp_path, swagger({}, **keys)).spec.base_url == url


def test_security_is_inherited_unless_an_operation_has_its_own(tmp_path):
    schemes = {
        "key": {"type": "apiKey", "in": "query", "name": "k"},
        "token": {"type": "http", "scheme": "Bearer"},
        "app": {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": "/token"}}},
    }
    item = {"get": {}, "put": {"security": []}, "post": {"security": [{"unknown": []}]}}
    document = openapi(
        {"/a": item}, security=[{"app": ["read"]}, {}], components={"securitySchemes": schemes}
    )
    spec = read(tmp_path, document).spec
    assert [each.security for each in spec.operations] == [({"app": ("read",)}, {}), (), ({"unknown": ()},)]
    assert spec.security_schemes == {
        "key": SecurityScheme("api_key", "query", "k"),
        "token": SecurityScheme("bearer"),
        "app": SecurityScheme("oauth2", token_url="/token"),
        "unknown": SecurityScheme("other"),
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "it is empty"),
        ("name: my-package\n", "no `openapi` or `swagger` key"),
        ("- a\n", "no `openapi` or `swagger` key"),
        ("<!DOCTYPE html>\n<html>", "web page"),
        ("asyncapi: 3.0.0\n", "AsyncAPI"),
        ("openapi: 4.0.0\n", "4.0.0 can't be read"),
        ("openapi: 3.0.0\npaths: [a]\n", "must map each path"),
    ],
)
def test_a_file_that_is_no_spec_is_refused(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        read(tmp_path, text)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(129 << 20)
    with pytest.raises(InputError, match="larger than 128 MB"):
        read_spec(tmp_path / "huge.json", project=tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_content_in_any_unicode_encoding_stands_in_for_a_file(tmp_path, encoding):
    path = tmp_path / "unwritten.json"
    data = json.dumps(openapi({"/a": {"get": {"summary": "查询"}}}), ensure_ascii=False).encode(encoding)
    assert read_spec(path, project=tmp_path, content={path: data}).spec.operations[0].summary == "查询"


def test_a_sound_spec_needs_no_slow_import(tmp_path):
    write(
        tmp_path / "s.yaml",
        "openapi: 3.0.3\npaths: {/a: {get: {parameters: [{name: a, in: query, pattern: '^a+$'}]}}}",
    )
    script = (
        "import sys, pathlib; from codegen.spec.read import read_spec;"
        "read_spec(pathlib.Path('s.yaml'), project=pathlib.Path());"
        "print({'yaml', 'pydantic', 'jsonpath', 'jsonschema_rs', 'urllib.request'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).strip() == "set()"
