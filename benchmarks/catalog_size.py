"""The size of catalogs made from unfilled drafts, beside FastMCP's. Stripe takes FastMCP about half a minute."""

import json
import statistics
import tempfile
from pathlib import Path

from benchmarks.support import LARGE_SPECS, parser, run, table
from codegen.api.catalog import catalog
from codegen.api.manifests import manifests
from codegen.catalog.tokens import json_size


def sizes(tools: list[dict[str, object]]) -> list[int]:
    return [json_size({key: tool[key] for key in ("name", "description", "inputSchema")}) for tool in tools]


def measure(name: str, spec: Path, fastmcp: list[Path]) -> list[object]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        run([*fastmcp, spec, "tools.json"], folder)
        theirs = sizes(json.loads((folder / "tools.json").read_bytes()))
        manifests(spec, out=folder / "out", system="api")
        release = catalog(out=folder / "out", formats=["mcp", "prompt"], drafts=True, write=False)
    ours = sizes(json.loads(release.texts["mcp"])["tools"])
    prompt = len(release.texts["prompt"].encode())
    mean, their_mean = statistics.mean(ours), statistics.mean(theirs)
    # Deprecated operations are left out of ours, so the prompt is compared tool for tool.
    saved = 1 - prompt / len(ours) / their_mean
    folded = sum(entry.folded for entry in release.entries)
    return [
        name,
        f"{len(ours)} / {len(theirs)}",
        f"{mean:,.0f} / {their_mean:,.0f} ({mean / their_mean:.0%})",
        f"{max(ours):,} / {max(theirs):,}",
        folded,
        f"{prompt:,} ({saved:.0%} smaller)",
    ]


def main() -> None:
    options = parser(__doc__, "shared", "corpus", "peers").parse_args()
    fastmcp = [options.peers / "fastmcp" / "bin" / "python", options.shared / "peers" / "fastmcp_tools.py"]
    table(
        [
            "Spec",
            "Tools: ours / FastMCP",
            "Mean bytes a tool",
            "Largest tool",
            "Folded",
            "Prompt bytes, against FastMCP's JSON",
        ],
        [measure(name, options.corpus / path, fastmcp) for name, path in LARGE_SPECS.items()],
    )


if __name__ == "__main__":
    main()
