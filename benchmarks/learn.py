"""What gen learn and gen probe find out about real servers, and what they copy. docs/benchmarks.md has the method.

Needs gitea and chromium on PATH. --servers is the bin folder of an environment with jupyterlab and prefect.
"""

import base64
import json
import logging
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from benchmarks import support
from benchmarks.learn_traffic import gitea, jupyter, prefect
from benchmarks.learn_traffic.recording import MARKS
from codegen.api.fill import questions
from codegen.api.learn import learn
from codegen.api.manifests import manifests
from codegen.api.probe import ProbeLimits, probe
from codegen.common.data import TYPE_OF
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace
from codegen.schema.shapes import Shape, Shapes
from codegen.schema.walk import SchemaSet
from codegen.spec.model import Spec
from codegen.spec.read import read_spec
from tests.gitea import ADMIN, Gitea
from tests.gitea import gitea as gitea_server

VERDICTS = (
    "right",
    "Integer for number",
    "Number for integer",
    "Spec differs from the server",
    "Wrong or missing",
    "Only ever null",
)
_TIMER = "import sys; from benchmarks.support import Path, run; print(run(sys.argv[2:], Path(sys.argv[1])))"
_NO_SCHEMA = Shapes(SchemaSet({})).of(None)


@dataclass
class Recording:
    name: str
    har: Path
    spec: dict[str, Any]
    base_url: str

    def calls(self) -> Iterator[tuple[str, str, str | None, Any]]:
        """The method, path, template in the server's own spec, and JSON reply of each call that succeeded."""
        for entry in json.loads(self.har.read_bytes())["log"]["entries"]:
            method, url, reply = entry["request"]["method"], entry["request"]["url"], entry["response"]
            if url.startswith(self.base_url) and 200 <= reply["status"] < 300:
                path = unquote(urlsplit(url).path).removeprefix(urlsplit(self.base_url).path)
                content = reply["content"]
                text = content.get("text") if "json" in content["mimeType"] else None
                text = base64.b64decode(text) if text and content.get("encoding") else text
                yield method, path, template_of(self.spec, method, path), json.loads(text) if text else None


def template_of(spec: dict[str, Any], method: str, path: str) -> str | None:
    """The one with the most fixed text. A value holds slashes only if no template fits otherwise."""
    offered = [each for each, item in spec["paths"].items() if method.lower() in item]
    offered.sort(key=lambda each: -len(_blank(each).replace("{}", "")))
    return next((each for value in ("[^/]+", ".+") for each in offered if _fits(each, path, value)), None)


def _fits(template: str, path: str, value: str) -> bool:
    pattern = value.join(map(re.escape, re.split(r"\{[^{}]+\}", template.rstrip("/"))))
    return re.fullmatch(pattern + "/?", path) is not None


def _blank(path: str) -> str:
    return re.sub(r"\{[^{}]+\}", "{}", path).rstrip("/")


def _share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / whole:.1%})"


def _read(folder: Path, spec: Path, *overlays: Path) -> Spec:
    return read_spec(spec, project=folder, overlays=overlays).spec


def without_results(spec: dict[str, Any]) -> dict[str, Any]:
    stripped: dict[str, Any] = json.loads(json.dumps(spec))
    for item in stripped["paths"].values():
        for operation in (each for each in item.values() if isinstance(each, dict) and "responses" in each):
            operation["responses"] = {status: {"description": ""} for status in operation["responses"]}
    return stripped


def open_places(out: Path) -> list[set[str]]:
    """For each open question, the places that it is about."""
    return [{place.id for place in each.places} for each in questions(out=out)]


def answered(before: list[set[str]], after: list[set[str]]) -> str:
    gone, new = (
        sum(map(set().union(*other).isdisjoint, one)) for one, other in ((before, after), (after, before))
    )
    return f"{gone} of {len(before)}; {new} new"


def marks_in(folder: Path) -> list[str]:
    texts = (f"{path} {path.read_text(encoding='utf-8')}" for path in folder.rglob("*") if path.is_file())
    return [found for text in texts for found in re.findall("|".join(MARKS), text, re.IGNORECASE)]


def fields_in(value: Any, original: Shape, learned: Shape, path: str) -> Iterator[tuple[str, str]]:
    """A verdict on each field that occurs and has a type in the original."""
    if path and (stated := original.types - {"null"}):
        yield path, _verdict(value, stated, learned.types - {"null"})
    for key in original.properties.keys() & value.keys() if isinstance(value, dict) else ():
        inner = learned.properties.get(key, _NO_SCHEMA)
        yield from fields_in(value[key], original.properties[key], inner, f"{path}.{key}")
    for each in value if isinstance(value, list) else ():
        yield from fields_in(each, original.item, learned.item, f"{path}[]")


def _verdict(value: Any, stated: frozenset[str], found: frozenset[str]) -> str:
    if found and found <= stated:
        return "right"
    if value is None and not found:
        return "Only ever null"
    if found == {"integer"} and "number" in stated:
        return "Integer for number"
    if found == {"number"} and "integer" in stated and type(value) is int:
        return "Number for integer"
    return "Spec differs from the server" if TYPE_OF[type(value)] in found - stated else "Wrong or missing"


def learn_results(recording: Recording, folder: Path, verbose: bool) -> list[object]:
    """Strip the spec of its result schemas, learn, and compare with the original."""
    original, stripped, out = folder / "original.json", folder / "stripped.json", folder / "stripped"
    original.write_text(json.dumps(recording.spec), encoding="utf-8")
    stripped.write_text(json.dumps(without_results(recording.spec)), encoding="utf-8")
    manifests(stripped, out=out, system="api", yes=True)
    asked = open_places(out)
    overlay = learn(recording.har, system="api", out=out).overlay
    manifests(out=out, yes=True)
    results = []
    for spec in (_read(folder, original), _read(folder, stripped, overlay)):
        shapes = Shapes(SchemaSet(spec.schemas))
        results.append(
            {each.key: shapes.of(each.response and each.response.schema) for each in spec.operations}
        )
    verdicts: dict[tuple[str, str], str] = {}
    for method, _, template, reply in recording.calls():
        if template and reply is not None:
            key = f"{method} {template}"
            verdicts |= {
                (key, path): verdict
                for path, verdict in fields_in(reply, results[0][key], results[1][key], "")
            }
    counts = Counter(verdicts.values())
    if verbose:
        print(
            *(f"{verdict}: {key} {path}" for (key, path), verdict in verdicts.items() if verdict != "right"),
            sep="\n",
        )
    still = open_places(out)
    return [
        _share(counts["right"], len(verdicts) - counts["Only ever null"]),
        *(counts[each] for each in VERDICTS[1:]),
        answered(asked, still),
        len(marks_in(out)),
    ]


def learn_paths(recording: Recording, folder: Path, verbose: bool) -> list[object]:
    """Learn with no spec. An operation that stands for calls which the server's spec lacks can't be judged."""
    out, prefix = folder / "no-spec", urlsplit(recording.base_url).path
    learned = learn(recording.har, system="api", out=out)
    manifests(out=out, yes=True)
    calls = list(recording.calls())
    called = {(method, _blank(template)) for method, _, template, _ in calls if template}
    found = set()
    for method, path in (key.split(" ") for key in learned.report.new_operations):
        template = path.removeprefix(prefix)
        own = [real for verb, each, real, _ in calls if verb == method and _fits(template, each, "[^/]+")]
        if path.startswith(prefix) and (any(own) or not own):
            found.add((method, _blank(template)))
    if verbose:
        print("missed:", *sorted(called - found), "\nnot real:", *sorted(found - called), sep="\n  ")
    right = len(called & found)
    unjudged = len(learned.report.new_operations) - len(found)
    return [_share(right, len(called)), _share(right, len(found)), unjudged, len(marks_in(out))]


def probe_gitea(server: Gitea, possible: set[str], folder: Path, verbose: bool) -> list[object]:
    """`possible` holds the paths of the reads that worked with the seeded ids."""
    spec, out, published = folder / "probed.json", folder / "probed", server.spec()
    spec.write_text(json.dumps(published), encoding="utf-8")
    manifests(spec, out=out, system="gitea", yes=True)
    registry = load_registry(Workspace(out))
    credential = registry.systems["gitea"].credentials["AuthorizationHeaderToken"]
    os.environ[str(credential.env)] = f"token {server.tokens[ADMIN]}"
    asked, logged = open_places(out), len(server.requests())
    report = probe(confirm=lambda plan: True, out=out, base_url=server.api_url, limits=ProbeLimits(100))
    assert report
    manifests(out=out, yes=True)
    reads = [
        each
        for each in report.verdicts
        if registry.tools[each.tool_id].manifest.http.key.removeprefix("GET ") in possible
    ]
    if verbose:
        print(
            *(
                each
                for each in report.verdicts
                if each.verdict == "failing" or (each in reads and each.verdict != "working")
            ),
            sep="\n",
        )
    succeeded = {
        path.partition("?")[0].removeprefix("/api/v1")
        for _, path, status, _ in server.requests()[logged:]
        if status < 300
    }
    reached = {template_of(published, "GET", unquote(path)) for path in succeeded} & possible
    counts, still = Counter(each.verdict for each in reads), open_places(out)
    return [
        _share(len(reached), len(possible)),
        ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()),
        report.calls,
        sum(method not in ("GET", "HEAD") for method, *_ in server.requests()[logged:]),
        answered(asked, still),
        len(marks_in(out)),
    ]


def write_large_har(source: Path, target: Path, megabytes: int) -> None:
    """The entries of a recording, repeated."""
    entries = json.dumps(json.loads(source.read_bytes())["log"]["entries"])[1:-1]
    with target.open("w", encoding="utf-8") as file:
        file.write('{"log": {"entries": [' + entries)
        while file.tell() < megabytes << 20:
            file.write("," + entries)
        file.write("]}}")


def main() -> None:
    parser = support.parser(__doc__)
    parser.add_argument("--servers", type=Path, help="without it, only Gitea is measured")
    parser.add_argument(
        "--megabytes", type=int, nargs="*", default=[20, 200], help="the sizes of file to time"
    )
    parser.add_argument("--verbose", action="store_true", help="list what was missed")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with gitea_server(seeded=False) as server:
            possible = gitea.record(server, folder / "gitea.har")
            recordings = [Recording("Gitea", folder / "gitea.har", server.spec(), server.api_url)]
            probed = probe_gitea(server, possible, folder, options.verbose)
        others = {"Jupyter": jupyter.record, "Prefect": prefect.record} if options.servers else {}
        for title, record in others.items():
            har = folder / f"{title}.har"
            recordings.append(Recording(title, har, *record(options.servers.resolve(), har)))
        results, paths = [], []
        for each in recordings:
            (own := folder / each.name).mkdir()
            planted = len(re.findall("|".join(MARKS), each.har.read_text(encoding="utf-8"), re.IGNORECASE))
            results.append([each.name, *learn_results(each, own, options.verbose)])
            paths.append([each.name, *learn_paths(each, own, options.verbose), f"{planted:,}"])
        support.table(
            ["Stripped spec", "Right type", *VERDICTS[1:], "Questions answered", "Marks copied"], results
        )
        support.table(
            ["No spec", "Called and found", "Found and real", "Not judged", "Marks copied", "Marks recorded"],
            paths,
        )
        support.table(
            ["Reads reached", "Verdicts on them", "Calls", "Writes", "Questions answered", "Marks copied"],
            [probed],
        )
        costs = []
        for size in (0, *options.megabytes):
            write_large_har(folder / "gitea.har", large := folder / "large.har", size)
            command = [*support.GEN, "learn", large, "--system", "api", "--out", f"timed-{size}"]
            # A child's peak memory counts from its parent's, so a small process starts it.
            timer = [sys.executable, "-c", _TIMER, folder, *command]
            cost = subprocess.run(timer, check=True, capture_output=True, encoding="utf-8").stdout.strip()
            costs.append([f"{large.stat().st_size / 2**20:.0f} MB", cost])
        support.table(["HAR file", "gen learn"], costs)


if __name__ == "__main__":
    main()
