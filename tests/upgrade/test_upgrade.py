"""What each release stored still serves. record.py made the archives, with that release's own code."""

import json
import tarfile
from pathlib import Path

import psycopg
import pytest

from codegen.api.lint import lint
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace
from tests.doors.support import order_system, serving
from tests.support import edit_yaml, gen
from tests.upgrade.record import APPROVED_REFUND, ORDER, REFUND


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.tar.gz")), ids=lambda path: path.name[:7])
def released(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def test_the_gateway_serves_as_before(released, store):
    out = released / "out"
    facts = json.loads((released / "facts.json").read_bytes())["postgres" if store else "sqlite"]
    if store:
        with psycopg.connect(store) as connection:
            connection.execute((released / "postgres.sql").read_bytes())
        edit_yaml(out / "gateway.yaml", lambda data: data.update(store=store))
    agent, approver, revoked = (facts["keys"][name] for name in ("agent", "approver", "revoked"))

    with order_system() as env, serving(out, env) as gateway:
        listed = {tool["name"] for tool in gateway.request("GET", "/v1/tools", agent).json()["data"]["tools"]}
        assert listed >= set(facts["tools"])
        assert gateway.post(revoked, "product.list").status_code == 401
        read = gateway.call(agent, "order.get", {"order_id": "SO-2024-0002"})
        assert (read["data"], read["legend"]) == (facts["read"]["data"], facts["read"]["legend"])
        assert gateway.call(agent, "product.list")["data"] == facts["reshaped"]["data"]

        # The order system is a fresh one, so it has the created order only if the call runs a second time.
        assert gateway.call(agent, "order.create", ORDER)["data"] == facts["created"]["data"]
        order = {"order_id": facts["created"]["data"]["orderId"]}
        assert gateway.call(agent, "order.get", order)["code"] == "NOT_FOUND"
        change = {"order_id": "SO-2024-0001", "remark": "Too late"}
        assert gateway.call(agent, "order.update", change)["code"] == "MUTUALLY_EXCLUSIVE"

        waiting = facts["waiting"]["approval_id"]
        assert gateway.call(agent, "order.refund", REFUND)["approval_id"] == waiting
        gateway.decide(approver, waiting).raise_for_status()
        assert gateway.call(agent, "order.refund", REFUND)["data"]["amount"] == 7
        assert gateway.call(agent, "order.refund", APPROVED_REFUND)["data"]["amount"] == 8
    assert "order.create" in gen(released, "audit", "--trace", facts["created"]["trace_id"]).stdout


def test_regenerating_keeps_every_tool_in_service_and_every_answer(released):
    workspace = Workspace(released / "out")
    before = {tool.id: tool for tool in load_registry(workspace).offered()}
    drafts = [
        json.loads(line)
        for path in (released / "out/base").iterdir()
        for line in path.read_bytes().splitlines()
    ]
    drafted = {draft["tool_id"]: draft["description"] for kind, _, draft in drafts if kind == "tool"}

    gen(released, "manifests")
    after = {tool.id: tool for tool in load_registry(workspace).offered()}
    assert (len(before), after.keys()) == (22, before.keys())
    assert lint(out=workspace.root).errors == []
    for tool_id, tool in before.items():
        assert after[tool_id].pin.pin_version == 2
        for part, text in tool.document.data["description"].items():
            # A drafted line above an answer follows the new draft. Every line that a person wrote stays.
            written = [line for line in text.splitlines() if line not in drafted[tool_id][part].splitlines()]
            kept = after[tool_id].document.data["description"][part].splitlines()
            assert [line for line in kept if line in written] == written
    gen(released, "manifests", "--check")
