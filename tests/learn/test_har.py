"""HAR files as tools save them, broken ones, and the limits."""

import base64
import json
import random
import shutil
import zipfile
from http.server import BaseHTTPRequestHandler

import pytest

from codegen.api.learn import learn
from codegen.common.errors import InputError
from codegen.learn import first_pass, privacy
from codegen.learn import har as har_module
from codegen.learn.calls import RecordedCall, Upload
from codegen.learn.har import read_har
from tests.learn.traffic import Erp, entry, har
from tests.support import http_server

ORDER = {"id": 7, "note": "加急"}
SAMPLE = har(entry("GET /orders/7", ORDER))


def calls_in(path):
    return [each for each in read_har(path, lambda done: None) if isinstance(each, RecordedCall)]


def saved(tmp_path, content):
    (path := tmp_path / "calls.har").write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_encodings_and_line_ends(tmp_path, encoding):
    text = json.dumps(json.loads(SAMPLE), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert calls_in(saved(tmp_path, text.encode(encoding)))[0].reply.data == ORDER


def test_bodies_in_base64_as_html_and_beside_half_an_emoji(tmp_path):
    encoded, cut = entry("GET /a"), entry("GET /c", "HALF", kind="text/plain")
    encoded["response"]["content"] = {
        "text": base64.b64encode(json.dumps(ORDER).encode()).decode(),
        "encoding": "base64",
    }
    text = har(encoded, entry("GET /b", ORDER, kind="text/html; charset=utf-8"), cut).replace(
        "HALF", "\\ud83d, \\ude00"
    )
    assert [call.reply.data for call in calls_in(saved(tmp_path, text))] == [ORDER, ORDER, None]


def test_forms(tmp_path):
    multipart = '--x\r\nContent-Disposition: form-data; name="photo"; filename="me.png"\r\n\r\n\r\n--x--'
    posted = [
        {"mimeType": "application/x-www-form-urlencoded", "text": "a=1&b=%20"},
        {"mimeType": "application/x-www-form-urlencoded", "params": [{"name": "a", "value": "1"}]},
        {"mimeType": "multipart/form-data; boundary=x", "text": multipart},
    ]
    entries = [entry("POST /orders", {}) for _ in posted]
    for each, data in zip(entries, posted, strict=True):
        each["request"]["postData"] = data

    first, second, third = (call.body.data for call in calls_in(saved(tmp_path, har(*entries))))

    assert (first, second, type(third["photo"])) == ({"a": "1", "b": " "}, {"a": "1"}, Upload)


def test_an_attachment_outside_the_recordings_folder_is_not_read(tmp_path):
    (tmp_path / "secret.json").write_text('{"a": 1}', encoding="utf-8")
    (tmp_path / "in").mkdir()
    call = entry("GET /orders")
    call["response"]["content"] = {"mimeType": "application/json", "_file": "../secret.json"}
    assert calls_in(saved(tmp_path / "in", har(call)))[0].reply.data is None


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


class Shop(BaseHTTPRequestHandler):
    def do_GET(self):
        page = "<script src=/app.js></script><img src=/logo.png>"
        script = "fetch('/api/xsdd/7').then(() => fetch('/api/xsdd/' + 8)).then(r => r.json()).then(() => document.title = 'done')"
        kind, text = {
            "/": ("text/html", page),
            "/app.js": ("text/javascript", script + ";'/api/xsdd/'"),
            "/logo.png": ("image/png", "x"),
        }.get(self.path, ("application/json", json.dumps(ORDER)))
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.mark.parametrize(
    ("name", "content"), [("calls.har", "embed"), ("calls.har", "attach"), ("calls.zip", "attach")]
)
def test_what_playwright_records(tmp_path, browser, name, content):
    with http_server(Shop) as server:
        context = browser.new_context(record_har_path=tmp_path / name, record_har_content=content)
        page = context.new_page()
        page.goto(server.url, wait_until="networkidle")
        context.close()

    learned = learn(tmp_path / name, system="erp", out=tmp_path / "out")

    assert learned.report.operations == ["GET /api/xsdd/{xsdd_id}"]
    assert "note: {type: string}" in learned.overlay.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not valid JSON, or is cut short"),
        (SAMPLE[:-30], "not valid JSON, or is cut short"),
        ('{"openapi": "3.0.0"}', "is no HAR file"),
        (har(), "has no entries"),
        ("[" * 2000 + "]" * 2000, "1,000 levels"),
        (SAMPLE.replace("\\u52a0", "加").encode("gbk"), "not UTF-8"),
        (har(entry("GET /", "<html>", kind="text/html")), "no API calls"),
        (har(entry("GET /orders", {}, status=401)), "every recorded call .* failed"),
    ],
)
def test_a_file_that_teaches_nothing_is_refused_and_nothing_is_written(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        learn(saved(tmp_path, content), system="erp", out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_zip_with_no_recording_and_a_missing_file(tmp_path):
    zipfile.ZipFile(tmp_path / "trace.zip", "w").close()
    for name, message in (
        ("trace.zip", "holds 0 HAR files"),
        ("gone.har", "can't be read"),
        (".", "is not a file"),
    ):
        with pytest.raises(InputError, match=message):
            calls_in(tmp_path / name)


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [
        (har_module, "MAX_ENTRY_BYTES", "has an entry of more than"),
        (har_module, "MAX_ENTRY_VALUES", "more than 3 values"),
        (privacy, "MAX_VALUES", "distinct names"),
        (first_pass, "MAX_ADDRESSES", "addresses"),
    ],
)
def test_limits(tmp_path, monkeypatch, module, limit, message):
    monkeypatch.setattr(module, limit, 3)
    with pytest.raises(InputError, match=message):
        Erp(tmp_path).learn(
            *(entry(f"GET /users/{number}", {"name": name}) for number, name in enumerate("abcde"))
        )


def test_large_and_deep_bodies_are_passed_over(tmp_path, monkeypatch):
    monkeypatch.setattr(har_module, "MAX_BODY_BYTES", 50_000)
    deep = ['{"next":' * levels + "1" + "}" * levels for levels in (90, 5000)] + ["[" * 500 + "]" * 500]
    calls = [
        entry(f"GET /{name}", text) for name, text in zip(("users", "teams", "files"), deep, strict=True)
    ]

    report = Erp(tmp_path).learn(entry("GET /orders", [ORDER] * 5000), *calls)

    assert (len(report.operations), report.calls_without_result) == (4, 3)


@pytest.mark.parametrize("seed", range(5))
def test_a_damaged_file_gives_a_result_or_a_clear_error(tmp_path, seed):
    chance = random.Random(seed)
    odd = [
        None,
        True,
        1e308,
        -1,
        "",
        "http://[",
        "http://h:x/",
        "https://erp.example.com/%ff/{a}/'?[=%00",
        [],
        [[]],
        {},
        {"name": 1},
        "\x00{",
        10**30,
    ]

    def damaged(value):
        if chance.random() < 0.06:
            return chance.choice(odd)
        if isinstance(value, dict):
            return {key: damaged(each) for key, each in value.items() if chance.random() > 0.03}
        return list(map(damaged, value)) if isinstance(value, list) else value

    learned = 0
    for _ in range(12):
        reply = {
            "code": 0,
            "msg": "ok",
            "data": {"total": 1, "list": [ORDER | {"status": 1, "statusName": "Paid"}]},
        }
        entries = [
            entry(f"POST /orders/{n}?page=1", damaged(reply), body=damaged(ORDER), headers={"a": "b"})
            for n in range(9)
        ]
        content = bytearray(har(*map(damaged, entries)).encode())
        if chance.random() < 0.3:
            content[chance.randrange(len(content))] = chance.randrange(256)
        try:
            learned += bool(
                learn(saved(tmp_path, bytes(content)), system="erp", out=tmp_path / "out").report.calls
            )
        except InputError as error:
            assert error.file.endswith("calls.har") or "call" in error.message
    assert learned
