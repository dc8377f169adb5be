"""Every command on workspaces of three sizes, each with some tools edited and approved."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.generate import cold
from benchmarks.support import GEN, GRAPH_BETA, LARGE_SPECS, medians, parser, run, table

_EDITED = 50
COMMANDS = {
    "manifests, again": ["manifests"],
    "manifests --check": ["manifests", "--check"],
    "lint": ["lint"],
    "diff": ["diff", "HEAD"],
    "fill --format json": ["fill", "--format", "json"],
    "inventory --format html": ["inventory", "--format", "html"],
    "catalog --drafts --format mcp": ["catalog", "--drafts", "--format", "mcp"],
    "catalog --drafts": ["catalog", "--drafts"],
    "search --drafts": ["search", "list the users", "--drafts"],
    "adapters --drafts": ["adapters", "--drafts"],
    "--help": ["--help"],
}


def edit_and_approve(folder: Path) -> None:
    """Commit the drafts, then answer the questions of some tools through `gen fill` and approve them."""
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"]
    for git in (["init"], ["add", "out"], ["commit", "-m", "Draft"]):
        subprocess.run(["git", *identity, *git], cwd=folder, check=True, capture_output=True)
    paths = sorted((folder / "out" / "manifests" / "api").iterdir())
    tools = [path.stem for path in paths[:: max(1, len(paths) // _EDITED)][:_EDITED]]
    asked = subprocess.run(
        [*GEN, "fill", *tools, "--format", "json"], cwd=folder, check=True, capture_output=True
    )
    answers = [each | {"answer": f"Answer {number}."} for number, each in enumerate(json.loads(asked.stdout))]
    (folder / "answers.json").write_text(json.dumps(answers), encoding="utf-8")
    run([*GEN, "fill", "--answers", "answers.json"], folder)
    run([*GEN, "approve", *tools], folder, exit_codes=(0, 1))


def column(spec: Path, rounds: int) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        first = medians(rounds, first=lambda: cold(spec, folder))["first"]
        yield str(first)
        edit_and_approve(folder)
        for words in COMMANDS.values():
            cost = medians(rounds, job=lambda words=words: run([*GEN, *words], folder))["job"]
            yield f"{cost} ({cost.seconds / first.seconds:.1f}x)"


def main() -> None:
    options = parser(__doc__, "corpus").parse_args()
    columns = {
        "Orders (15 tools)": column(Path(__file__).parent.parent / "specs" / "orders.yaml", 5),
        "GitHub (845)": column(options.corpus / LARGE_SPECS["GitHub"], 5),
        "Graph beta": column(options.corpus / GRAPH_BETA, 1),
    }
    rows = zip(["manifests, first run", *COMMANDS], *map(list, columns.values()), strict=True)
    table(["gen", *columns], list(rows))


if __name__ == "__main__":
    main()
