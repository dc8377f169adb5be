"""`gen manifests` and `gen catalog` beside the peers: whole processes, cold workspace, taking turns."""

import shutil
import sys
import tarfile
import tempfile
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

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


def cold(spec: Path, folder: Path, watch_memory: bool = True) -> Cost:
    shutil.rmtree(folder / "out", ignore_errors=True)
    return run([*GEN, "manifests", spec, "--system", "api"], folder, watch_memory=watch_memory)


def measured(rounds: int, **jobs: Callable[..., Cost]) -> dict[str, Cost]:
    """Memory is taken in a round of its own, since watching it slows a job that uses both cores."""
    times = medians(rounds, **{name: partial(job, watch_memory=False) for name, job in jobs.items()})
    return {name: Cost(times[name].seconds, job().megabytes) for name, job in jobs.items()}


def side_by_side(options: Namespace, name: str, spec: Path, folder: Path) -> list[object]:
    drivers = options.shared / "peers"

    def node(driver: str) -> Callable[..., Cost]:
        return partial(run, ["node", drivers / driver, spec, "tools.json"], folder, PEERS=str(options.peers))

    jobs = {
        "ours": partial(cold, spec, folder),
        "catalog": partial(run, [*GEN, "catalog", "--drafts", "--format", "mcp"], folder),
        "generator": node("mcp_generator_tools.mjs"),
        "samchon": node("samchon_tools.mjs"),
    }
    # openapi-mcp-generator drops the bodies of these two, so it does not do the same work.
    if name in ("Stripe", "Kubernetes"):
        del jobs["generator"]
    if name == "Stripe":  # over two minutes
        del jobs["samchon"]
    costs = measured(options.rounds, **jobs)
    slow = [options.peers / "fastmcp" / "bin" / "python", drivers / "fastmcp_tools.py", spec, "tools.json"]
    fastmcp = medians(1 if name == "Stripe" else 3, fastmcp=lambda: run(slow, folder))["fastmcp"]
    ours = costs["ours"].seconds

    def versus(peer: Cost | None) -> str:
        return f"{peer} ({peer.seconds / ours:.2f}x)" if peer else "-"

    both = ours + costs["catalog"].seconds
    peers = [versus(each) for each in (fastmcp, costs.get("generator"), costs.get("samchon"))]
    return [name, costs["ours"], *peers, f"{both:.2f} s ({fastmcp.seconds / both:.1f}x FastMCP)"]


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
        peers = "FastMCP", "openapi-mcp-generator", "@samchon/openapi"
        table(["Spec", "gen manifests", *peers, "With gen catalog"], rows)
        table(["Spec", "Manifests", "needs_adapting", "gen manifests"], real_specs(options, folder))


if __name__ == "__main__":
    main()
