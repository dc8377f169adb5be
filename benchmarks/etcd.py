"""A real etcd on loopback, driven through its published spec: write, read back, and translated errors."""

import base64
import json
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.support import GEN, parser, run, table
from codegen.common.data import JsonObject
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace

START_SECONDS = 30


def encoded(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


@contextmanager
def etcd(binary: Path, folder: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        client, peer = (f"http://127.0.0.1:{each.getsockname()[1]}" for each in (first, second))
    options = {
        "data-dir": folder / "etcd",
        "listen-client-urls": client,
        "advertise-client-urls": client,
        "listen-peer-urls": peer,
        "initial-advertise-peer-urls": peer,
        "initial-cluster": f"default={peer}",
    }
    command = [str(binary), *(f"--{name}={value}" for name, value in options.items())]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            yield client
        finally:
            server.terminate()


class Session:
    def __init__(self, folder: Path, url: str) -> None:
        self.folder, self.url = folder, url
        tools = load_registry(Workspace(folder / "out")).tools.values()
        self.ids = {tool.manifest.http.path: tool.id for tool in tools}
        self.rows: list[tuple[str, ...]] = []

    def call(self, path: str, **arguments: object) -> JsonObject:
        command = [
            *GEN,
            "call",
            self.ids[f"/v3/{path}"],
            "--args",
            json.dumps(arguments),
            "--base-url",
            self.url,
            "--yes",
        ]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")
        envelope: JsonObject = json.loads(done.stdout)
        return envelope

    def expect(self, step: str, envelope: JsonObject, holds: object) -> None:
        self.rows.append(
            (step, envelope["tool_id"], envelope["code"], envelope["message"], "yes" if holds else "NO")
        )


def drive(session: Session) -> None:
    give_up = time.monotonic() + START_SECONDS
    while not session.call("kv/range", key=encoded("ready"))["success"]:
        if time.monotonic() > give_up:
            raise SystemExit("etcd did not start.")
    key, value = encoded("city"), encoded("杭州")
    written = session.call("kv/put", key=key, value=value)
    session.expect("Write", written, written["success"])
    read = session.call("kv/range", key=key)
    session.expect("Read back", read, read["success"] and read["data"]["kvs"][0]["value"] == value)

    puts = [{"request_put": {"key": encoded(f"n/{number:02}"), "value": value}} for number in range(30)]
    written = session.call("kv/txn", success=puts)
    session.expect("Write 30 in a transaction", written, written["success"])
    first = session.call("kv/range", key=encoded("n/"), range_end=encoded("n0"))
    session.expect("Read the first 20", first, len(first["data"]["kvs"]) == 20)
    session.ids["/v3/more"] = "gateway.load_more"
    rest = session.call("more", handle=first["meta"]["more"][0]["handle"])
    session.expect(
        "Load the other 10",
        rest,
        [each["key"] for each in rest["data"]] == [each["request_put"]["key"] for each in puts[20:]],
    )

    refused = session.call("kv/put", key=key, value=value, lease="12345")
    session.expect(
        "An unknown lease",
        refused,
        refused["code"] == "NOT_FOUND" and "lease not found" in refused["message"],
    )
    refused = session.call("kv/range", key=key, revision="999999")
    session.expect(
        "A future revision",
        refused,
        refused["code"] == "BUSINESS_ERROR" and "future revision" in refused["message"],
    )
    refused = session.call("kv/range", key=key, sort_order="descending")
    session.expect("A wrong code", refused, "Did you mean 'DESCEND'?" in refused["agent_hint"])


def main() -> None:
    options = parser(__doc__, "shared")
    options.add_argument("--etcd", type=Path, default="etcd", help="the etcd binary")
    given = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch, etcd(given.etcd, Path(scratch)) as url:
        folder = Path(scratch)
        run([*GEN, "manifests", given.shared / "specs" / "etcd.json"], folder)
        run([*GEN, "adapters", "--drafts"], folder)
        session = Session(folder, url)
        drive(session)
    table(("Step", "Tool", "Code", "Message", "As expected"), session.rows)
    raise SystemExit(any(row[-1] != "yes" for row in session.rows))


if __name__ == "__main__":
    main()
