import gzip
import json
from http.server import BaseHTTPRequestHandler

import pytest

from codegen.common.errors import InputError
from codegen.spec.fetch import fetch_spec
from codegen.spec.read import read_spec
from tests.spec.support import only, posting
from tests.support import http_server

CODE = {"type": "string", "enum": ["a"]}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers["Authorization"]))
        page = self.server.pages.get(self.path, (404, {}, b""))
        status, headers, body = page if isinstance(page, tuple) else (200, {}, json.dumps(page).encode())
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


def serve():
    with http_server(Handler) as server:
        server.pages, server.asked = {}, []
        yield server


home = pytest.fixture(serve, name="home")
other = pytest.fixture(serve, name="other")


def read_copy(folder, files):
    content = {folder / "copy" / name: data for name, data in files.items()}
    return read_spec(next(iter(content)), project=folder, content=content).spec


def test_the_copy_holds_the_files_of_its_host_and_needs_no_network(tmp_path, home):
    links = ["../shared/a.json", "/api/b#/Code", f"{home.url}/api/shared/a.json"]
    home.pages = {
        "/latest": (302, {"Location": "/api/v3/api-docs"}, b""),
        "/api/v3/api-docs": posting({"anyOf": [{"$ref": each} for each in links]}),
        "/api/shared/a.json": CODE,
        "/api/b": (200, {"Content-Encoding": "gzip"}, gzip.compress(b"Code: {$ref: shared/a.json}")),
    }
    files = fetch_spec(f"{home.url}/latest")
    assert list(files) == ["v3/api-docs.json", "shared/a.json", "b.yaml"]
    assert files["b.yaml"] == b"Code: {$ref: shared/a.json}"
    home.asked.clear()
    spec = read_copy(tmp_path, files)
    assert [spec.resolve(each) for each in spec.operations[0].body.schema["anyOf"]] == [CODE] * 3
    assert home.asked == []


def test_another_host_is_visited_only_when_allowed(tmp_path, home, other):
    document = posting({"$ref": f"{other.url}/code.json"})
    home.pages, other.pages = {"/spec.json": document}, {"/code.json": CODE}
    assert "not allowed" in read_copy(tmp_path, fetch_spec(f"{home.url}/spec.json")).operations[0].flaws[0]
    assert "not allowed" in only(tmp_path, document, allow_refs=[home.host]).flaws[0]
    assert other.asked == []
    assert list(read_copy(tmp_path, fetch_spec(f"{home.url}/spec.json", [other.host])).schemas.values()) == [
        CODE
    ]
    assert only(tmp_path, document, allow_refs=[other.url]).flaws == ()


def test_a_reference_is_not_redirected_to_another_host(tmp_path, home, other):
    home.pages = {
        "/spec.json": posting({"$ref": "a.json"}),
        "/a.json": (302, {"Location": f"{other.url}/a"}, b""),
    }
    assert read_copy(tmp_path, fetch_spec(f"{home.url}/spec.json")).operations[0].flaws
    assert other.asked == []


def test_a_fetched_spec_cannot_name_a_local_file(tmp_path, home):
    (tmp_path / "secret.json").write_text(json.dumps(CODE))
    for link in ("../secret.json", " ../secret.json", "..%2Fsecret.json", str(tmp_path / "secret.json")):
        home.pages = {"/spec.json": posting({"$ref": link})}
        spec = read_copy(tmp_path, fetch_spec(f"{home.url}/spec.json"))
        assert (spec.schemas, len(spec.operations[0].flaws)) == ({}, 1)


def test_a_password_is_sent_to_its_host_alone_and_never_shown(home, other):
    home.pages = {"/spec?key=k3y": (302, {"Location": f"{other.url}/gone"}, b"")}
    with pytest.raises(InputError, match="answered 404") as caught:
        fetch_spec(f"http://me:pa55@{home.host}/spec?key=k3y")
    assert (home.asked[0][1], other.asked[0][1]) == ("Basic bWU6cGE1NQ==", None)
    assert caught.value.file == f"{home.url}/spec"


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ((200, {}, b"<!doctype html><title>Swagger UI</title>"), "web page"),
        ((200, {"Content-Length": 500}, b"openapi: 3.0.3\n"), "cut short"),
        ((200, {"Content-Encoding": "gzip"}, b"\x1f\x8b\x08" + b"\xff" * 30), "can't be fetched"),
        ({"error": "log in"}, "not an OpenAPI"),
    ],
)
def test_a_wrong_answer_is_a_clear_error(home, page, words):
    home.pages = {"/spec": page}
    with pytest.raises(InputError, match=words):
        fetch_spec(f"{home.url}/spec")
