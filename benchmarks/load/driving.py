"""Starting servers on loopback, and loading one with wrk."""

import json
import secrets
import subprocess
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from benchmarks.load.upstream import ORDER
from benchmarks.support import free_port, is_listening

CONNECTIONS = 32
MODERN, HANDSHAKE = "2026-07-28", "2025-11-25"


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process

    def cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))

    def megabytes(self) -> float:
        return float(self.process.memory_info().rss / 1e6)


@dataclass(frozen=True)
class Request:
    path: str
    headers: Mapping[str, str]
    body: Any
    success: str
    """What only a successful answer holds."""
    connections: int = CONNECTIONS


@dataclass(frozen=True)
class Figures:
    calls_a_second: float
    p99_ms: float
    cpu_ms: float


@contextmanager
def started(command: Sequence[object], env: Mapping[str, str] | None = None) -> Iterator[Server]:
    """A free port is added to the command."""
    port = free_port()
    with subprocess.Popen([*map(str, command), str(port)], env=env, stderr=subprocess.DEVNULL) as child:
        try:
            while not is_listening(port):
                if child.poll() is not None:
                    raise SystemExit(f"This did not start: {' '.join(map(str, command))} {port}")
                time.sleep(0.05)
            yield Server(f"http://127.0.0.1:{port}", psutil.Process(child.pid))
        finally:
            child.terminate()


def over_http(tool: str, arguments: Mapping[str, Any], headers: Mapping[str, str]) -> Request:
    return Request("/v1/tool/execute", headers, {"tool_id": tool, "params": arguments}, '"success":true')


def over_mcp(
    revision: str,
    tool: str,
    arguments: Mapping[str, Any],
    headers: Mapping[str, str],
    connections: int = CONNECTIONS,
) -> Request:
    """As the official client sends it."""
    params: dict[str, Any] = {"name": tool, "arguments": arguments}
    headers = {**headers, "Accept": "application/json, text/event-stream", "MCP-Protocol-Version": revision}
    if revision == MODERN:
        headers |= {"Mcp-Method": "tools/call", "Mcp-Name": tool}
        about = {
            "protocolVersion": revision,
            "clientCapabilities": {},
            "clientInfo": {"name": "wrk", "version": "4"},
        }
        params["_meta"] = {f"io.modelcontextprotocol/{key}": value for key, value in about.items()}
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    return Request("/mcp", headers, body, '"isError":false', connections)


def load(server: Server, upstream: Server, request: Request, seconds: int) -> Figures:
    """Ends the benchmark unless every answer was a success, and each had its own call upstream."""
    headers = {**request.headers, "Content-Type": "application/json"}
    command = [
        *(
            "wrk",
            "-t1",
            f"-c{request.connections}",
            f"-d{seconds}",
            "--timeout=60",
            "-s",
            Path(__file__).with_name("calls.lua"),
        ),
        *(f"--header={name}: {value}" for name, value in headers.items()),
        *(server.url + request.path, "--", json.dumps(request.body), secrets.token_hex(8)),
        *(request.success, ORDER["customerId"]),
    ]
    calls, cpu = _calls(upstream), server.cpu_seconds()
    output = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout
    _drain(server)
    calls, cpu = _calls(upstream) - calls, server.cpu_seconds() - cpu
    *numbers, sample = output.partition("RESULT\t")[2].split("\t", 4)
    good, bad, microseconds, p99 = map(float, numbers)
    if bad or not 0 < good <= calls:
        raise SystemExit(f"{good:.0f} successes, {bad:.0f} failures and {calls} calls upstream. {sample}")
    return Figures(good / microseconds * 1e6, p99 / 1000, cpu / calls * 1000)


def _drain(server: Server) -> None:
    """Calls still in flight belong to this run, not the next."""
    before = -1.0
    while (now := server.cpu_seconds()) - before > 0.015:
        before = now
        time.sleep(0.15)


def _calls(upstream: Server) -> int:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{upstream.url}/calls") as reply:
        return int(reply.read())
