"""Real servers around the gateway, and looking for secrets in all that it writes."""

import json
import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import parse_qsl

import psycopg
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from benchmarks.support import free_port, is_listening
from codegen.api.manifests import manifests
from codegen.gateway.store.encryption import KEY_VARIABLE
from tests.doors.support import eventually
from tests.gitea import PASSWORD
from tests.support import ROOT, edit_yaml, http_server, openapi, read_yaml, write_yaml

PROVIDER = Path(__file__).parent / "provider"
CLIENTS = {"python": [sys.executable, PROVIDER / "client.py"], "typescript": ["node", PROVIDER / "client.js"]}
KEYED = {KEY_VARIABLE: "0123456789abcdef" * 4}
TOOLS = {
    "GET": ("thing.list", "low"),
    "POST": ("thing.create", "medium"),
    "DELETE": ("thing.delete", "critical"),
}
OK = {"200": {"description": "OK"}}


@dataclass
class Received:
    method: str
    path: str
    headers: Message
    body: bytes

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode()))


@dataclass
class Recorder:
    """`answer(request)` gives a body, or `(status, body)`, or `(status, body, headers)`."""

    answer: object
    url: str = ""
    requests: list = field(default_factory=list)

    def at(self, path):
        return [each for each in self.requests if each.path.partition("?")[0] == path]

    def spans(self):
        exports = (ExportTraceServiceRequest.FromString(each.body) for each in self.at("/v1/traces"))
        scopes = (scope for export in exports for each in export.resource_spans for scope in each.scope_spans)
        return [span for scope in scopes for span in scope.spans]


@contextmanager
def recording(answer=lambda request: {}):
    recorder, lock = Recorder(answer), threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            request = Received(self.command, self.path, self.headers, body)
            with lock:
                recorder.requests.append(request)
            given = recorder.answer(request)
            status, document, headers = (*given, {})[:3] if isinstance(given, tuple) else (200, given, {})
            content = json.dumps(document).encode()
            self.send_response(status)
            for name, value in {
                "Content-Type": "application/json",
                "Content-Length": len(content),
                **headers,
            }.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_):
            pass

        do_GET = do_POST = do_DELETE = respond

    with http_server(Handler) as server:
        recorder.url = server.url
        yield recorder


def small_workspace(folder, url, credentials, **settings):
    """The system `shop` at `url`, with a read, a write, and a critical write."""
    paths = {
        "/things": {
            "get": {"summary": "List things", "responses": OK},
            "post": {"summary": "Create a thing", "responses": OK},
            "delete": {"summary": "Delete all things", "responses": OK},
        }
    }
    write_yaml(folder / "shop.yaml", openapi(paths, servers=[{"url": url}]))
    out = folder / "out"
    manifests(folder / "shop.yaml", out=out)
    edit_yaml(out / "systems/shop.yaml", lambda data: data.update(credentials=credentials))
    for path in list((out / "manifests/shop").iterdir()):
        manifest = read_yaml(path)
        tool_id, risk = TOOLS[manifest["http"]["method"]]
        path.unlink()
        rated = {"tool_id": tool_id, "risk_level": risk, "auto_execute": risk != "critical"}
        write_yaml(path.with_stem(tool_id), manifest | rated)
    write_yaml(out / "gateway.yaml", {"gateway_version": 1, **{k: v for k, v in settings.items() if v}})
    return out


@dataclass
class Provider:
    url: str
    log: Path

    def tokens(self):
        lines = self.log.read_text(encoding="utf-8").splitlines()
        return [line.split()[1] for line in lines if line.startswith("issued ")]


@contextmanager
def openid_provider(folder, gateway_url):
    if not (shutil.which("node") and (ROOT / "tests/node_modules").exists()):
        pytest.skip("run npm ci in tests/")
    port, log = free_port(), folder / "provider.log"
    with (
        log.open("wb") as output,
        subprocess.Popen(
            ["node", PROVIDER / "provider.js", str(port), gateway_url], stdout=output, stderr=output
        ) as process,
    ):
        try:
            eventually(lambda: process.poll() is not None or is_listening(port))
            assert process.poll() is None, log.read_text(encoding="utf-8")
            yield Provider(f"http://127.0.0.1:{port}", log)
        finally:
            process.terminate()


@contextmanager
def mcp_client(language, gateway_url, browser, user):
    command = [*CLIENTS[language], f"{gateway_url}/mcp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def call(name, **arguments):
            print(json.dumps({"name": name, "arguments": arguments}), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        try:
            open_as_new_person(browser, process.stdout.readline().strip())
            sign_in_at_provider(browser, user)
            yield call
        finally:
            process.terminate()


def open_as_new_person(browser, url):
    browser.driver.execute_cdp_cmd("Network.clearBrowserCookies", {})
    browser.open(url)


def sign_in_at_provider(browser, user):
    browser.type("[name=login]", user)
    browser.type("[name=password]", "any")
    browser.click("button", "Sign-in")
    browser.click("button", "Continue")
    browser.gone("button", "Continue")


def open_signed_in(browser, user, url):
    open_as_new_person(browser, url)
    browser.click("a[href*='auth/login']")
    sign_in_at_provider(browser, user)
    browser.find("button[value=sign-out]")
    assert browser.driver.current_url == url


def click_away(browser, value):
    """Presses a button of the gateway's pages, which goes once the gateway has answered."""
    browser.click(f"button[value={value}]")
    browser.gone(f"button[value={value}]")


def gateway_cookie(browser):
    (cookie,) = (each for each in browser.driver.get_cookies() if each["name"].startswith("manifestgen"))
    return cookie["name"], cookie["value"]


def consent_in_gitea(browser, user):
    browser.type("#user_name", user)
    browser.type("#password", PASSWORD, "\n")
    browser.click("#authorize-app")
    browser.find("h1", "gitea is connected")


def exporting_to(collector):
    return {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, "OTEL_BSP_SCHEDULE_DELAY": "50"}


def environment(*more):
    return {**os.environ, **{name: value for each in more for name, value in each.items()}}


def dump(out, store):
    """Every byte in the database."""
    if store is None:
        return b"".join(path.read_bytes() for path in (out / ".state").glob("gateway.db*"))
    with psycopg.connect(store) as connection:
        tables = connection.execute(
            "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        ).fetchall()
        rows = [row for (table,) in tables for row in connection.execute(f"SELECT * FROM {table}")]
    return b"\n".join(cell if isinstance(cell, bytes) else str(cell).encode() for row in rows for cell in row)


def assert_nowhere(secrets, **places):
    """Each place must hold something, or the search would prove nothing."""
    assert secrets and all(secrets)
    for name, content in places.items():
        assert content, f"{name} is empty"
        assert not [each for each in secrets if each.encode() in content], f"{name} holds a secret"
