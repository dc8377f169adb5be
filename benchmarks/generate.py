"""`gen manifests` and `gen catalog` beside the peers: whole processes, cold workspace, taking turns."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.support import GEN, LARGE_SPECS, Cost, medians, parser, run, table

_AS_YAML = """
import json, sys, yaml
with open(sys.argv[1], "rb") as spec, open(sys.argv[2], "w") as out:
    yaml.dump(json.load(spec), out, Dumper=yaml.CSafeDumper, sort_keys=False)
"""


def inputs(options: Namespace, folder: Path) -> dict[str, Path]:
    specs = {"Infermedica (20 operations)": options.corpus / "infermedica.com.json"}
    specs |= {name: options.corpus / path for name, path in LARGE_SPECS.items()}
    specs["GitHub as YAML"] = folder / "github.yaml"
    # In a process of its own: a child's peak memory starts at its parent's.
    run([sys.executable, "-c", _AS_YAML, specs["GitHub"], specs["GitHub as YAML"]], folder)
    return specs


def cold(spec: Path, folder: Path) -> Cost:
    shutil.rmtree(folder / "out", ignore_errors=True)
    return run([*GEN, "manifests", spec, "--system", "api"], folder)


def memory_with_workers(spec: Path, folder: Path) -> float:
    """The peak, in MB, of all our processes together, shared pages counted once. Watching slows the run."""
    shutil.rmtree(folder / "out")
    process = psutil.Popen(
        [*GEN, "manifests", spec], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(
                peak,
                sum(each.memory_full_info().pss for each in (process, *process.children(recursive=True))),
            )
    return peak / 2**20


def side_by_side(options: Namespace, name: str, spec: Path, folder: Path) -> list[object]:
    drivers = options.shared / "peers"
    python = options.peers / "fastmcp" / "bin" / "python"

    def node(driver: str) -> Cost:
        return run(["node", drivers / driver, spec, "tools.json"], folder, PEERS=str(options.peers))

    jobs = {
        "ours": lambda: cold(spec, folder),
        "catalog": lambda: run([*GEN, "catalog", "--drafts", "--format", "mcp"], folder),
        "generator": lambda: node("mcp_generator_tools.mjs"),
        "samchon": lambda: node("samchon_tools.mjs"),
    }
    # openapi-mcp-generator drops the bodies of these two, so it does not do the same work.
    if name in ("Stripe", "Kubernetes"):
        del jobs["generator"]
    if name == "Stripe":  # over two minutes
        del jobs["samchon"]
    costs = medians(options.rounds, **jobs)
    slow = [python, drivers / "fastmcp_tools.py", spec, "tools.json"]
    fastmcp = medians(1 if name == "Stripe" else 3, fastmcp=lambda: run(slow, folder))["fastmcp"]
    ours = costs["ours"].seconds

    def versus(peer: Cost | None) -> str:
        return f"{peer} ({peer.seconds / ours:.1f}x)" if peer else "-"

    both = ours + costs["catalog"].seconds
    peers = [versus(each) for each in (fastmcp, costs.get("generator"), costs.get("samchon"))]
    whole = Cost(ours, max(costs["ours"].megabytes, memory_with_workers(spec, folder)))
    return [name, whole, *peers, f"{both:.2f} s ({fastmcp.seconds / both:.1f}x FastMCP)"]


def real_specs(options: Namespace, folder: Path) -> list[list[object]]:
    with tarfile.open(options.shared / "specs" / "digitalocean.tar.gz") as archive:
        archive.extractall(folder / "digitalocean", filter="data")
    specs = [
        path
        for path in sorted((options.shared / "specs").iterdir())
        if path.suffix in (".json", ".yaml", ".yml")
    ]
    rows: list[list[object]] = []
    for spec in [*specs, *(folder / "digitalocean").rglob("DigitalOcean-public.v2.yaml")]:
        cost = cold(spec, folder)
        texts = [
            path.read_text(encoding="utf-8") for path in (folder / "out" / "manifests" / "api").iterdir()
        ]
        rows.append([spec.name, len(texts), sum("\nstatus: needs_adapting" in text for text in texts), cost])
    return rows


def main() -> None:
    arguments = parser(__doc__, "shared", "corpus", "peers")
    arguments.add_argument("--rounds", type=int, default=7)
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        rows = [side_by_side(options, name, spec, folder) for name, spec in inputs(options, folder).items()]
        table(
            [
                "Spec",
                "gen manifests",
                "FastMCP",
                "openapi-mcp-generator",
                "@samchon/openapi",
                "With gen catalog",
            ],
            rows,
        )
        table(["Spec", "Manifests", "needs_adapting", "gen manifests"], real_specs(options, folder))


if __name__ == "__main__":
    main()
