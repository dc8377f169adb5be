"""Starting, reloading, mounting and stopping."""

import json
import re
import shlex
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from codegen.api.key import create_key
from codegen.api.serve import create_app
from codegen.common.errors import InputError
from codegen.gateway.doors.app import mount
from tests.doors.support import HTTP, ORDER, bearer, eventually, refund, serve_command, serving
from tests.support import ROOT, edit_yaml, gen


def curl(line, key=""):
    """Send what a printed curl line would."""
    _, url, _, header, _, body = shlex.split(line.replace("$KEY", key))
    return HTTP.post(url, headers=dict([header.split(": ")]), content=body).json()


def test_with_no_set_up_it_serves_no_drafts_and_prints_a_call_that_works(out, env):
    (out / "gateway.yaml").unlink()
    with serving(out, env) as gateway:
        assert gateway.url.startswith("http://127.0.0.1:") and "#" in (out / "gateway.yaml").read_text(
            "utf-8"
        )
        greeting = gateway.log.read_text(encoding="utf-8")
        assert "Serving 0 tools" in greeting and "--drafts" in greeting
        key = gen(out.parent, *shlex.split(re.search(r"\$\(gen (.*)\)", greeting)[1])).stdout.strip()
        assert curl(re.search(r"curl .*", greeting)[0], key)["success"]
        assert gateway.call(key, "order.get", ORDER)["code"] == "TOOL_NOT_FOUND"


def test_a_port_in_use_or_a_wrong_folder_is_a_message(out, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in gen(tmp_path, "serve", "--port", taken.getsockname()[1], expect=2).stderr
    assert "not a workspace" in gen(tmp_path, "serve", "--out", "elsewhere", expect=2).stderr
    assert not (tmp_path / "elsewhere").exists()


def test_a_manifest_that_cannot_be_read_stops_the_start(out):
    edit_yaml(out / "manifests/orders/order.get.yaml", lambda data: data.update(risk_level="lowish"))
    with pytest.raises(InputError, match=r"order.get.yaml:\d+"):
        create_app(out=out)


def test_a_changed_workspace_is_reloaded_and_a_broken_one_is_not(out, env):
    manifest, settings = out / "manifests/orders/order.get.yaml", out / "gateway.yaml"
    with serving(out, env, "--drafts") as gateway:
        key = gateway.key("operator")

        def workspace_is(state):
            eventually(lambda: gateway.request("GET", "/health").json()["workspace"] == state)

        breakages = [
            (out / "schemas/orders/Order.yaml", "type: ["),
            (manifest, "tool_id: ["),
            (settings, "budgets: 7"),
            (settings, ""),
            (out / "adapters/order_get.py", "def run(:"),
        ]
        (out / "adapters").mkdir()
        for path, text in breakages:
            before = path.read_bytes() if path.exists() else None
            path.write_text(text, encoding="utf-8")
            workspace_is("stale")
            assert gateway.call(key, "order.get", ORDER)["legend"]["orderStatus"] == "P = paid"
            assert path.name in gateway.log.read_text(encoding="utf-8").splitlines()[-1]
            path.unlink() if before is None else path.write_bytes(before)
            workspace_is("current")

        edit_yaml(manifest, lambda data: data.update(status="not_recommended"))
        eventually(lambda: "order_get" not in gateway.request("GET", "/v1/tools", key).text.split('"'))
        assert gateway.call(key, "order.get", ORDER)["code"] == "TOOL_NOT_FOUND"
        # No proxy is trusted here.
        forwarded = {"X-Forwarded-For": "192.0.2.7"}
        assert gateway.call(key, "product.get", {"sku": "SKU-1001"}, forwarded)["code"] == "PERMISSION_DENIED"


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_a_signal_lets_the_call_in_flight_finish_and_be_audited(out, env):
    with socket.create_server(("127.0.0.1", 0)) as slow, ThreadPoolExecutor() as pool:
        slow.settimeout(60)
        slow_env = env | {"ORDERS_BASE_URL": f"http://127.0.0.1:{slow.getsockname()[1]}"}
        with serving(out, slow_env, "--drafts") as gateway:
            answer = pool.submit(gateway.call, gateway.key("reader"), "order.get", ORDER)
            with slow.accept()[0] as connection:
                connection.recv(65536)
                gateway.process.send_signal(signal.SIGTERM)

                def closed_to_newcomers():
                    with socket.socket() as client:
                        return client.connect_ex(("127.0.0.1", int(gateway.url.rpartition(":")[2]))) != 0

                eventually(closed_to_newcomers)
                connection.sendall(b'HTTP/1.1 200 OK\r\nContent-Length: 19\r\n\r\n{"code":0,"data":7}')
            assert answer.result()["data"] == 7 and gateway.process.wait(60) == 0
    (record,) = json.loads(gen(out.parent, "audit", "--format", "json").stdout)
    assert record["code"] == "OK"


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("ending", ["end of input", "signal"])
def test_stdio_ends_cleanly_and_keeps_stdout_for_the_protocol(out, env, ending):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(serve_command(out, "--stdio"), env=env, text=True, **pipes) as process:
        print('{"jsonrpc": "2.0", "id": 1, "method": "ping"}', file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["result"] == {}
        process.terminate() if ending == "signal" else process.stdin.close()
        assert process.wait(60) == 0 and not process.stdout.read()
        assert "Traceback" not in process.stderr.read()


@pytest.mark.parametrize("attach", [mount, FastAPI.mount])
def test_it_works_inside_a_users_own_app(out, env, monkeypatch, attach):
    for name in ("ORDERS_BASE_URL", "ORDERS_API_KEY"):
        monkeypatch.setenv(name, env[name])
    events = []

    @asynccontextmanager
    async def own_lifespan(app):
        yield
        events.append("stopped")

    parent = FastAPI(lifespan=own_lifespan)
    attach(parent, "/agents", create_app(out=out, drafts=True))
    key = bearer(create_key("alice", ["operator"], out=out)[0])
    with TestClient(parent, headers=key) as client:
        call = {"tool_id": "order.refund", "params": refund()}
        link = client.post("/agents/v1/tool/execute", json=call).json()["approval_url"]
        assert link.startswith("http://testserver:80/agents/approvals/")
        approver = bearer(create_key("bob", ["approver"], out=out)[0])
        assert "Refund an order" in client.get(link, headers=approver).text
        message = {
            "jsonrpc": "2.0",
            "id": 1,
            "method": "tools/call",
            "params": {"name": "order_get", "arguments": ORDER},
        }
        assert not client.post("/agents/mcp", json=message).json()["result"]["isError"]
        assert client.get("/agents/openapi.json").json()["servers"] == [{"url": "/agents"}]
    assert events == ["stopped"]
    assert len(json.loads(gen(out.parent, "audit", "--format", "json").stdout)) == 2


def test_the_demo_prints_calls_that_work():
    command = [sys.executable, ROOT / "specs/demo.py", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as demo:
        try:
            tour = "".join(iter(demo.stdout.readline, "}\n")) if demo.stdout.readline() else ""
            read, pay_back = re.findall(r"curl .*", tour)
            assert curl(read)["legend"]["orderStatus"] == "P = paid"
            approval_url, approver = curl(pay_back)["approval_url"], re.search(r"page is (\S+)", tour)[1]
            HTTP.post(
                approval_url.replace("/approvals", "/v1/approvals"),
                json={"approve": True},
                headers=bearer(approver),
            )
            assert curl(pay_back)["data"]["amount"] == 500
            server = json.loads(tour.partition("MCP client:")[2] + "}")["mcpServers"]["orders"]
            listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
            assert HTTP.post(server["url"], headers=server["headers"], json=listing).json()["result"]["tools"]
        finally:
            demo.terminate()


def test_the_start_does_not_wait_for_fastapi_or_the_mcp_sdk():
    code = "import sys, codegen.gateway.doors.runner; print({'fastapi', 'mcp'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"
