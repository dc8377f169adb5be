"""Every command on workspaces of four sizes, each with some tools edited and approved."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.support import (
    GEN,
    GRAPH_BETA,
    LARGE_SPECS,
    Cost,
    medians,
    megabytes_now,
    parser,
    run,
    sampling_memory,
    table,
)

_EDITED = 50
_A_TENTH = ("--path", "/groups*")
_COMMANDS = {
    "manifests, again": ["manifests"],
    "manifests --check": ["manifests", "--check"],
    "lint": ["lint"],
    "diff": ["diff", "HEAD"],
    "fill --format json": ["fill", "--format", "json"],
    "inventory --format json": ["inventory", "--format", "json"],
    "inventory --format html": ["inventory", "--format", "html"],
    "catalog --drafts": ["catalog", "--drafts"],
    "search --drafts": ["search", "list the users", "--drafts"],
    "--help": ["--help"],
}


def measure(
    folder: Path, spec: Path, selection: Sequence[str], rounds: int
) -> Iterator[tuple[str, Cost | str]]:
    def gen(*words: str | Path) -> Cost:
        return run([*GEN, *words], folder)

    def cold() -> Cost:
        shutil.rmtree(folder / "out", ignore_errors=True)
        return gen("manifests", spec, "--system", "api", *selection)

    yield "manifests, first run", medians(rounds, job=cold)["job"]
    _commit(folder)
    paths = sorted((folder / "out" / "manifests" / "api").iterdir())
    drafts = [path for path in paths if "\nstatus: draft" in path.read_text(encoding="utf-8")]
    tools = [path.stem for path in drafts[:: max(1, len(drafts) // _EDITED)][:_EDITED]]
    for label, is_shared in (("the own questions of some tools", False), ("shared questions", True)):
        _write_answers(folder, tools, is_shared)
        before = _changed_files(folder)
        yield f"fill --answers, {label}", gen("fill", "--answers", "answers.json")
        yield f"(files newly changed by {label})", f"{_changed_files(folder) - before:,}"
    yield "approve", gen("approve", *tools)
    for name, words in _COMMANDS.items():
        yield name, medians(rounds, job=partial(gen, *words))["job"]
    yield "adapters --drafts", gen("adapters", "--drafts")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        base_url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        call = partial(gen, "call", _without_arguments(folder), "--base-url", base_url, "--dry-run")
        yield "call --dry-run", medians(rounds, job=call)["job"]
    yield "approve, a misspelt tool", run([*GEN, "approve", f"{tools[0]}x"], folder, exit_codes=[2])
    yield "serve --drafts, until it listens", medians(rounds, job=partial(_start_up, folder))["job"]


def _commit(folder: Path) -> None:
    settings = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com", "-c", "gc.auto=0"]
    for words in (["init"], ["add", "out"], ["commit", "--quiet", "-m", "Draft"]):
        subprocess.run(["git", *settings, *words], cwd=folder, check=True, capture_output=True)


def _changed_files(folder: Path) -> int:
    status = subprocess.run(
        ["git", "status", "--porcelain", "out"], cwd=folder, check=True, capture_output=True
    )
    return len(status.stdout.splitlines())


def _write_answers(folder: Path, tools: Sequence[str], is_shared: bool) -> None:
    command = [*GEN, "fill", *tools, "--format", "json"]
    listing = json.loads(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)
    listing["questions"] = [each for each in listing["questions"] if each["id"].endswith(":all") == is_shared]
    for number, question in enumerate(listing["questions"]):
        question["answer"] = _answer(question, number)
    (folder / "answers.json").write_text(json.dumps(listing), encoding="utf-8")


def _answer(question: dict[str, Any], number: int) -> object:
    if question["kind"] == "codes":
        return {code: f"state {code}" for code in question["answer"]}
    return "none" if question["kind"] == "unit" else f"The answer to question {number}."


def _without_arguments(folder: Path) -> str:
    with (folder / "out" / "catalog" / "mcp.json").open(encoding="utf-8") as lines:
        tools = (json.loads(line.rstrip(",\n")) for line in lines if line.startswith('{"name"'))
        return str(next(each["name"] for each in tools if not each["inputSchema"].get("required")))


def _start_up(folder: Path) -> Cost:
    start = time.perf_counter()
    command = [*GEN, "serve", "--drafts", "--port", "0"]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            with sampling_memory(server.pid) as samples:
                if not any("Listening on" in line for line in server.stderr or ()):
                    raise SystemExit("gen serve stopped before it listened.")
                return Cost(time.perf_counter() - start, max(*samples, megabytes_now(server.pid)))
        finally:
            server.kill()


def column(spec: Path, selection: Sequence[str], rounds: int) -> dict[str, object]:
    cells: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, cost in measure(Path(scratch), spec, selection, rounds):
            print(f"{spec.name}: {name}: {cost}", file=sys.stderr)
            cells[name] = cost
        return {"(tools)": f"{len(list(Path(scratch).glob('out/manifests/api/*'))):,}"} | cells


def main() -> None:
    arguments = parser(__doc__, "corpus")
    arguments.add_argument(
        "--sizes", type=int, default=4, help="how many of the sizes to run, smallest first"
    )
    options = arguments.parse_args()
    sizes = [
        ("Orders", Path(__file__).resolve().parents[1] / "specs" / "orders.yaml", (), 3),
        ("GitHub", options.corpus / LARGE_SPECS["GitHub"], (), 1),
        ("A tenth of Graph beta", options.corpus / GRAPH_BETA, _A_TENTH, 1),
        ("Graph beta", options.corpus / GRAPH_BETA, (), 1),
    ]
    columns = {
        name: column(spec, selection, rounds) for name, spec, selection, rounds in sizes[: options.sizes]
    }
    table(
        ["gen", *columns], [[name, *(each[name] for each in columns.values())] for name in columns["Orders"]]
    )


if __name__ == "__main__":
    main()
