"""The sample order system behind the gateway, in one command.

    python specs/demo.py [--port N] [--out DIR]

It works on a temporary copy of the workspace, and runs until Ctrl-C.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
from orders_mock import API_KEY

from codegen.api.key import create_key
from codegen.api.serve import serve
from codegen.common.errors import InputError
from codegen.gateway.doors.service import Service

HERE = Path(__file__).parent


def start_mock() -> subprocess.Popen[bytes]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    mock = subprocess.Popen([sys.executable, HERE / "orders_mock.py", str(port)])
    os.environ.update(ORDERS_BASE_URL=f"http://127.0.0.1:{port}/api", ORDERS_API_KEY=API_KEY)
    os.environ.setdefault("WAREHOUSE_TOKEN", "unused")  # the second sample system has no mock
    while mock.poll() is None:
        try:
            socket.create_connection(("127.0.0.1", port)).close()
            return mock
        except OSError:
            time.sleep(0.05)
    sys.exit("The mock did not start.")


def tour(url: str, agent: str, approver: str) -> str:
    def curl(tool_id: str, **params: object) -> str:
        call = json.dumps({"tool_id": tool_id, "params": params})
        return f"""  curl {url}/v1/tool/execute -H "Authorization: Bearer {agent}" -d '{call}'"""

    server = {"type": "http", "url": f"{url}/mcp", "headers": {"Authorization": f"Bearer {agent}"}}
    refund = {
        "order_id": "SO-2024-0001",
        "amount": 500,
        "reason": "Arrived broken",
        "idempotency_key": "demo-1",
    }
    return f"""\
The gateway is at {url}, in front of a mock of the order system. Ctrl-C ends both.

Read an order. The legend says that P is paid, and that amounts are cents:
{curl("order.get", order_id="SO-2024-0001")}

Ask for a refund, open the approval_url in the answer, approve, and run the same line again:
{curl("order.refund", **refund)}
The approver's key for that page is {approver}

For an MCP client:
{json.dumps({"mcpServers": {"orders": server}}, indent=2)}"""


@click.command(help=__doc__)
@click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True)
@click.option("--out", type=click.Path(exists=True, file_okay=False), default=HERE.parent / "out")
def main(port: int, out: str) -> None:
    with tempfile.TemporaryDirectory() as folder, start_mock() as mock:
        try:
            copy = shutil.copytree(out, Path(folder, "out"), ignore=shutil.ignore_patterns(".state"))
            agent, _ = create_key("alice", ["operator"], out=copy)
            approver, _ = create_key("bob", ["approver"], out=copy)

            def greet(service: Service) -> None:
                click.echo(tour(service.gateway.public_url, agent, approver))

            serve(out=copy, port=port, started=greet)
        except InputError as error:
            raise click.ClickException(str(error)) from None
        finally:
            mock.terminate()


if __name__ == "__main__":
    main()
