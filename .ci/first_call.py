"""One real call through `gen serve` to the mock order system, both run from the working folder."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

GEN = Path(sys.executable).with_name("gen")


def free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


def wait_for(port: str) -> None:
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", int(port))) == 0:
                return
        time.sleep(0.1)
    sys.exit(f"nothing listens on port {port}")


mock_port, port = free_port(), free_port()
os.environ.update(ORDERS_BASE_URL=f"http://127.0.0.1:{mock_port}/api", ORDERS_API_KEY="demo-key")
key = subprocess.check_output([GEN, "key", "tester", "--role", "reader"], text=True).strip()
servers = [
    subprocess.Popen([sys.executable, "orders_mock.py", mock_port]),
    subprocess.Popen([GEN, "serve", "--drafts", "--port", port], stderr=subprocess.DEVNULL),
]
try:
    wait_for(mock_port)
    wait_for(port)
    call = json.dumps({"tool_id": "order.get", "params": {"order_id": "SO-2024-0001"}}).encode()
    request = Request(f"http://127.0.0.1:{port}/v1/tool/execute", call, {"Authorization": f"Bearer {key}"})
    envelope = json.load(build_opener(ProxyHandler({})).open(request, timeout=30))
    assert envelope["legend"]["orderStatus"] == "P = paid", envelope
finally:
    for server in servers:
        server.terminate()
        server.wait()
