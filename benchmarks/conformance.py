"""Outside judges of the gateway's protocols, run against the sample system on loopback.

--mcp is the `conformance` program of @modelcontextprotocol/conformance 0.2 (Node 22). The scenarios left out
are of features that the gateway does not offer: resources, prompts, sampling, logging, progress and tasks.
--schemathesis fuzzes the HTTP API from the gateway's own OpenAPI document.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import click
from starlette.types import ASGIApp, Receive, Scope, Send

from benchmarks.load.driving import HANDSHAKE, MODERN, started
from benchmarks.support import GEN
from codegen.api.key import create_key
from codegen.api.manifests import manifests
from codegen.api.serve import create_app
from codegen.manifest.documents import Document

SPECS = Path(__file__).parent.parent / "specs"
_BOTH = "tools-list tools-call-simple-text tools-call-error dns-rebinding-protection".split()
SCENARIOS = {
    HANDSHAKE: ["server-initialize", "ping", *_BOTH],
    MODERN: ["server-stateless", "http-header-validation", "caching", *_BOTH],
}
_NOT_OFFERED = re.compile(r"does not list the diagnostic tool|(prompts|resources)/\S+ returned .* -32601")
_FIXTURES = {"product.list": "test.simple_text", "order.get": "test.error_handling"}
"""The suite calls tools by these names, with no arguments."""


def with_key() -> ASGIApp:
    """The gateway, for a suite that can't send a key."""
    app, key = create_app(out=os.environ["OUT"], drafts=True), f"Bearer {os.environ['KEY']}".encode()

    async def signed(scope: Scope, receive: Receive, send: Send) -> None:
        await app(scope | {"headers": [*scope.get("headers", ()), (b"authorization", key)]}, receive, send)

    return signed


def passes(program: str, url: str, revision: str, scenario: str) -> bool:
    with tempfile.TemporaryDirectory() as results:
        options = ["--url", url, "--spec-version", revision, "--scenario", scenario, "--output-dir", results]
        subprocess.run([program, "server", *options], capture_output=True, check=False)
        checks = json.loads(next(Path(results).rglob("checks.json")).read_bytes())
    passed = sum(each["status"] == "SUCCESS" for each in checks)
    failures = [f"{each['id']}: {each.get('errorMessage')}" for each in checks if each["status"] == "FAILURE"]
    faults = [each for each in failures if not _NOT_OFFERED.search(each)]
    counts = f"{passed} passed, {len(faults)} failed, {len(failures) - len(faults)} do not apply"
    click.echo("\n  ".join([f"{revision} {scenario}: {counts}", *faults]))
    return passed > 0 and not faults


@click.command(help=__doc__)
@click.option("--mcp", metavar="PROGRAM")
@click.option("--schemathesis", metavar="PROGRAM")
def main(mcp: str | None, schemathesis: str | None) -> None:
    if not (mcp or schemathesis):
        raise click.UsageError("Give --mcp, --schemathesis or both.")
    failed = False
    with tempfile.TemporaryDirectory() as folder, started([sys.executable, SPECS / "orders_mock.py"]) as mock:
        out = Path(folder, "out")
        manifests(SPECS / "orders.yaml", out=out)
        for tool_id, name in _FIXTURES.items():
            manifest = Document.read(out / f"manifests/orders/{tool_id}.yaml")
            manifest.save(manifest.data | {"tool_id": name})
        (out / "gateway.yaml").write_text(
            "budgets: {user: {calls_per_minute: null, tokens_per_day: null}}", "utf-8"
        )
        agent, person = (create_key(role, [role], out=out)[0] for role in ("operator", "approver"))
        env = os.environ | {"ORDERS_BASE_URL": f"{mock.url}/api", "ORDERS_API_KEY": "demo-key"}
        if mcp:
            command = [
                sys.executable,
                "-m",
                "uvicorn",
                "--factory",
                "benchmarks.conformance:with_key",
                "--no-access-log",
                "--port",
            ]
            with started(command, env | {"OUT": str(out), "KEY": agent}) as gateway:
                for revision, scenarios in SCENARIOS.items():
                    for scenario in scenarios:
                        failed |= not passes(mcp, f"{gateway.url}/mcp", revision, scenario)
        if schemathesis:
            with started([*GEN, "serve", "--drafts", "--out", out, "--port"], env) as gateway:
                for key, paths in (
                    (agent, "/v1/(tool|usage|files|.*/status)"),
                    (person, "/v1/(approvals|grants)(/[^/]+)?$"),
                ):
                    options = [
                        "--header",
                        f"Authorization: Bearer {key}",
                        "--include-path-regex",
                        paths,
                        "--seed=1",
                    ]
                    command = [schemathesis, "run", f"{gateway.url}/openapi.json", *options]
                    # What a tool accepts is not in that document, so a call that fits it may still be refused.
                    command += ["--exclude-checks=positive_data_acceptance"] if key == agent else []
                    failed |= subprocess.run(command, cwd=folder, check=False).returncode != 0
    sys.exit(failed)


if __name__ == "__main__":
    main()
