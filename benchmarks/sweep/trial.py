"""Stubs and dry runs, for the sampled specs."""

import json
import os
import select
import socket
import subprocess
import sys
from pathlib import Path
from random import Random

from click.testing import CliRunner

from benchmarks.sweep.arguments import arguments_for
from benchmarks.sweep.outcome import Outcome
from codegen.api.adapters import write_adapters
from codegen.catalog.entries import Entries
from codegen.cli.main import gen
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace

_CALLS = 8
_PROJECT = Path(__file__).parents[2]


def try_adapters(out: Path, outcome: Outcome) -> None:
    outcome.counts["stubs"] += write_adapters(out=out, drafts=True).tools
    for path in (out / "adapters").rglob("*.py"):
        try:
            compile(path.read_bytes(), path.name, "exec")
        except SyntaxError as error:
            outcome.note("stub that does not compile", error)
    for path in write_adapters(out=out, drafts=True).changed:
        outcome.note("file changed by a second run", path.relative_to(out))


def check_adapters(out: Path, outcome: Outcome) -> None:
    outcome.counts["specs whose stubs went through ruff and mypy"] += 1
    cache = out.parents[1] / "mypy"
    for words in (
        ["ruff", "check", "--isolated", "--no-cache"],
        ["mypy", "--strict", "--follow-imports=silent", f"--cache-dir={cache}"],
    ):
        command = [sys.executable, "-m", *words, "out/adapters"]
        environment = os.environ | {"MYPYPATH": str(_PROJECT)}
        done = subprocess.run(command, cwd=out.parent, env=environment, capture_output=True, text=True)
        if done.returncode:
            outcome.note("stubs that ruff or mypy refuses", (done.stdout + done.stderr)[:1000])


def try_calls(out: Path, outcome: Outcome, random: Random) -> None:
    """The base URL is a port of our own, so that a request which did go out would be seen."""
    registry = load_registry(Workspace(out))
    tools = registry.offered(drafts=True)
    entries = Entries(registry, tools)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        base_url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        for tool in random.sample(tools, min(_CALLS, len(tools))):
            name = tool.catalog_name
            if (arguments := arguments_for(entries.full(tool).input_schema)) is None:
                outcome.counts["dry runs skipped, as no guess fits the schema"] += 1
                continue
            outcome.counts["dry runs"] += 1
            words = ["call", name, "--args", json.dumps(arguments), "--base-url", base_url, "--dry-run"]
            result = CliRunner().invoke(gen, [*words, "--out", str(out)], catch_exceptions=False)
            if result.exit_code or base_url not in result.stdout:
                outcome.note("dry run that shows no request", f"{name}: {result.output[:1000]}")
        if select.select([listener], [], [], 0)[0]:
            outcome.note("dry run that sent something", "")
