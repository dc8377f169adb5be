"""gen probe, on a small shop and on a real Gitea."""

import json
import os
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

import pytest

from codegen.api.manifests import manifests
from codegen.api.probe import ProbeLimits, probe
from codegen.api.sources import Filter, Settings
from tests.gitea import gitea
from tests.learn.traffic import Erp, parameter, record, returning
from tests.support import edit_yaml, gen, http_server, read_yaml

BARE = {"responses": {"200": {"description": "OK"}}}
BY_ID = {"parameters": [parameter("id", "path")]}
OPERATIONS = {
    "GET /orders": BARE | {"parameters": [parameter("page")]},
    "GET /orders/{id}": returning(record(id="integer", total="number")) | BY_ID,
    "GET /orders/{id}/notes": BARE | BY_ID,
    "GET /coupons/{code}": BARE | {"parameters": [parameter("code", "path", "string")]},
    "GET /orders/{id}/cancel": BARE | BY_ID,
    "POST /orders/search": BARE,
    "POST /orders": BARE,
    "DELETE /orders/{id}": BARE | BY_ID,
}
ORDERS = [
    {"id": 70 + n, "total": 9.5, "buyer": "Zorblat", "status": 2, "statusName": "Shipped"} for n in range(6)
]
FAST = ("--rate", "1000")


class Shop(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append(f"{self.command} {self.path}")
        url = urlsplit(self.path)
        start = 3 * int(dict(parse_qsl(url.query)).get("page", 0))
        replies = {"/orders": ORDERS[start : start + 3], "/coupons/SPRING": {"off": 5}}
        replies |= {f"/orders/{each['id']}": each for each in ORDERS} | self.server.changes
        reply = replies.get(url.path)
        self.send_response(self.server.status or (404 if reply is None else 200))
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply or {}).encode())

    do_POST = do_DELETE = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def shop():
    with http_server(Shop) as server:
        server.seen, server.changes, server.status = [], {}, None
        yield server


@pytest.fixture
def erp(tmp_path, shop):
    return Erp(tmp_path, OPERATIONS, servers=[{"url": shop.url}])


def verdicts(erp, *tools, limits=None, **options):
    report = probe(
        tools, confirm=lambda plan: True, out=erp.out, limits=limits or ProbeLimits(1000), **options
    )
    by_id = {each.tool_id: each for each in report.verdicts}
    return report, {key: by_id.get(erp.tool(key).id) for key in OPERATIONS}


def test_lists_come_first_ids_are_passed_on_and_no_write_is_sent(erp, shop):
    _, found = verdicts(erp)

    assert [each.verdict for each in found.values()] == ["working"] * 2 + ["not reached"] * 2 + [
        "not sent"
    ] * 4
    assert found["GET /coupons/{code}"].cause == "no result held a value for code"
    assert shop.seen[:2] == ["GET /orders", "GET /orders/70"]
    assert not [line for line in shop.seen if not line.startswith("GET") or "cancel" in line]
    manifests(out=erp.out)
    assert erp.result("GET /orders", "status")["x-enum-descriptions"] == {"2": "Shipped"}
    assert erp.tool("GET /orders").manifest.paging.first == 0
    assert "Zorblat" not in erp.text()
    assert not verdicts(erp)[0].learned[0].is_changed


def test_nothing_is_sent_for_a_plan_or_without_a_yes(erp, shop):
    plan = gen(erp.folder, "probe", "--dry-run").stdout
    refused = gen(erp.folder, "probe", input="", expect=2).stderr

    assert "GET /orders/{id}  (needs id)" in plan and "it is high risk" in plan
    assert shop.url in plan and shop.url in refused and "--yes" in refused
    assert not shop.seen
    assert (
        "working" in gen(erp.folder, "probe", "coupon.*", "--value", "code=SPRING", *FAST, input="y\n").stdout
    )
    assert shop.seen == ["GET /coupons/SPRING"]


@pytest.mark.parametrize(
    ("key", "change"),
    [
        ("GET /orders", {"risk_reason": "TODO: does it write?"}),
        ("GET /orders", {"auto_execute": False}),
        ("GET /orders", {"status": "not_recommended"}),
        (
            "GET /orders/{id}/cancel",
            {"risk_level": "low", "risk_reason": "", "side_effects": [], "auto_execute": True},
        ),
        ("POST /orders", {"risk_level": "low", "inferred_risk": "low", "side_effects": []}),
    ],
)
def test_a_tool_whose_risk_is_in_question_is_not_sent(erp, shop, key, change):
    edit_yaml(erp.tool(key).document.path, lambda data: data.update(change))
    assert verdicts(erp, erp.tool(key).id, values={"id": "70"})[1][key].verdict == "not sent"
    assert not shop.seen


@pytest.mark.parametrize(
    ("change", "cause", "line"),
    [
        ({"id": "70", "total": 1}, "id should be integer, but was string", "returns:"),
        ({"number": 70, "sum": 1}, "the result had none of its fields", "returns:"),
        (None, "HTTP 404", "path:"),
    ],
)
def test_check_fails_with_the_line_to_fix_when_the_system_changes(erp, shop, change, cause, line):
    gen(erp.folder, "probe", "--check", "--yes", *FAST)
    shop.changes = {f"/orders/{each['id']}": change for each in ORDERS}

    said = gen(erp.folder, "probe", "--check", "--yes", "--format", "json", *FAST, expect=1).stdout

    (failing,) = [each for each in json.loads(said)["tools"] if each["verdict"] == "failing"]
    assert cause in failing["cause"]
    assert (
        (erp.folder / failing["file"])
        .read_text(encoding="utf-8")
        .splitlines()[failing["line"] - 1]
        .strip()
        .startswith(line)
    )
    assert not erp.overlay.exists()


def test_nothing_is_learned_from_a_tool_that_is_failing(erp, shop):
    shop.changes = {f"/orders/{each['id']}": {"number": 7, "sum": 1} for each in ORDERS}

    said = gen(erp.folder, "probe", "--yes", *FAST).stdout

    assert "had none of its fields" in said
    learned = erp.overlay.read_text(encoding="utf-8")
    assert "statusName" in learned and "sum:" not in learned


def test_it_stops_at_its_limit_and_when_asked_to_slow_down(erp, shop):
    report, found = verdicts(erp, limits=ProbeLimits(1000, 1))
    assert (len(shop.seen), found["GET /orders/{id}"].cause) == (1, report.stopped)

    shop.status = 429
    report, found = verdicts(erp, values={"id": "70"})
    assert ("fewer calls" in report.stopped, found["GET /orders"].verdict) == (True, "not reached")


def test_refused_credentials_point_at_the_systems_file_and_end_the_probe(tmp_path, shop):
    names = "users teams files notes tags jobs tasks".split()
    erp = Erp(tmp_path, {f"GET /{name}": BARE for name in names}, servers=[{"url": shop.url}])
    shop.status = 401

    report = probe(confirm=lambda plan: True, out=erp.out, limits=ProbeLimits(1000))

    assert (len(shop.seen), report.learned) == (5, [])
    assert {each.file for each in report.verdicts if each.verdict == "failing"} == {str(erp.system_file)}


def test_on_gitea(tmp_path):
    with gitea() as server:
        (tmp_path / "gitea.json").write_text(json.dumps(server.spec()), encoding="utf-8")
        paths = ["/repos/search", "/repos/{owner}/{repo}", "/repos/{owner}/{repo}/issues*", "/users/*"]
        manifests(
            tmp_path / "gitea.json",
            out=tmp_path / "out",
            settings=Settings(include=Filter(paths=paths)),
            yes=True,
        )
        system = read_yaml(tmp_path / "out" / "systems" / "gitea.yaml")
        variable = system["credentials"]["AuthorizationHeaderToken"]["env"]
        before, environment = (
            len(server.requests()),
            os.environ | {variable: f"token {server.tokens['alice']}"},
        )

        gen(tmp_path, "probe", "--base-url", server.api_url, "--yes", *FAST, env=environment)

        sent = server.requests()[before:]
    assert {method for method, *_ in sent} == {"GET"}
    worked = {path for _, path, status, _ in sent if status == 200}
    assert {"/api/v1/repos/alice/shop/issues/11", "/api/v1/users/alice/repos"} <= worked
    learned = (tmp_path / "out" / "overlays" / "gitea.learned.yaml").read_text(encoding="utf-8")
    assert "total: header.X-Total-Count" in learned and "alice" not in learned


def test_a_given_value_goes_to_optional_parameters_too(tmp_path, shop):
    optional = [parameter("shopId"), parameter("paid", kind="boolean"), parameter("over", kind="number")]
    Erp(tmp_path, {"GET /orders": BARE | {"parameters": optional}}, servers=[{"url": shop.url}])
    values = [f"--value={each}" for each in ("shopId=7", "paid=true", "over=1.5", "shop=7")]

    done = gen(tmp_path, "probe", "--yes", *values, *FAST)

    assert shop.seen == ["GET /orders?shopId=7&paid=true&over=1.5"]
    assert "no tool has such a parameter: shop\n" in done.stderr
