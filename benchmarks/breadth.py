"""Every spec of the corpus through manifests, lint, catalog and manifests again.

A seeded sample also goes through catalog again, adapters and dry runs.
"""

import gc
import json
import os
import tempfile
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from multiprocessing import Pool
from pathlib import Path
from random import Random

from benchmarks.support import parser, table
from benchmarks.sweep import judge, trial
from benchmarks.sweep.outcome import Outcome
from codegen.api.catalog import catalog
from codegen.api.lint import lint
from codegen.api.manifests import manifests

_SEED = 7
_TRIED_SHARE = 0.15
_CHECKED_SHARE = 0.005
_LARGEST_TRIED = 10_000_000  # bytes; benchmarks.commands tries Microsoft Graph
_WORK = {
    "specs": None,
    "operations": None,
    "operations with a manifest": "operations",
    "operations that are not deprecated": "operations",
    "valid, portable tools": "operations that are not deprecated",
    "specs with nothing to release": "specs",
    "manifests read again with PyYAML": None,
    "stubs": None,
    "specs whose stubs went through ruff and mypy": None,
    "dry runs": None,
    "dry runs skipped, as no guess fits the schema": None,
}
"""Each count, and what it is a share of."""
_FAULTS = (
    "crash or refusal",
    "operation without a manifest",
    "operation without a valid, portable tool",
    "lint error on fresh drafts",
    "catalog not released",
    "format missing",
    "format over its provider's limit",
    "file changed by a second run",
    "manifest that PyYAML reads differently",
    "stub that does not compile",
    "stubs that ruff or mypy refuses",
    "dry run that shows no request",
    "dry run that sent something",
)
_UGLY = (
    "id with a numeric suffix",
    "id with a hash",
    "empty purpose",
    "purpose that is only the id and a question",
    "needs_adapting",
)


@dataclass(frozen=True)
class Job:
    corpus: Path
    spec: str
    scratch: Path


def run_job(job: Job) -> Outcome:
    outcome = Outcome(job.spec, Counter(specs=1))
    gc.disable()  # as the command does
    with tempfile.TemporaryDirectory(dir=job.scratch) as folder:
        try:
            _run(job.corpus / job.spec, Path(folder) / "out", outcome)
        except Exception:
            outcome.note("crash or refusal", traceback.format_exc()[-1500:])
    gc.collect()
    return outcome


def _run(spec: Path, out: Path, outcome: Outcome) -> None:
    random = Random(f"{_SEED} {outcome.spec}")
    lot = random.random() if spec.stat().st_size < _LARGEST_TRIED else 1
    manifests(spec, out=out, system="api")
    drafts = judge.read_manifests(out, outcome, random)
    wanted = judge.judge_manifests(json.loads(spec.read_bytes()), drafts, outcome)
    report = lint(out=out)
    outcome.counts["open questions"] += report.open_questions
    for finding in report.errors:
        outcome.note("lint error on fresh drafts", finding)
    if refusal := catalog(out=out, drafts=True).refusal:
        outcome.note("catalog not released" if wanted else "specs with nothing to release", refusal)
    judge.judge_catalog(out, wanted, outcome)

    before = _stamps(out)
    manifests(out=out)
    if lot < _TRIED_SHARE:
        catalog(out=out, drafts=True)
    for path in sorted({path for path, _ in before ^ _stamps(out)}):
        outcome.note("file changed by a second run", path.relative_to(out))

    if lot < _TRIED_SHARE:
        trial.try_adapters(out, outcome)
        trial.try_calls(out, outcome, random)
    if lot < _CHECKED_SHARE:
        trial.check_adapters(out, outcome)


def _stamps(out: Path) -> set[tuple[Path, int]]:
    files = (path for path in out.rglob("*") if path.is_file() and ".state" not in path.parts)
    return {(path, path.stat().st_mtime_ns) for path in files}


def outcomes(corpus: Path, specs: Sequence[str], workers: int) -> Iterator[Outcome]:
    with tempfile.TemporaryDirectory() as scratch, Pool(workers, maxtasksperchild=50) as pool:
        yield from pool.imap_unordered(run_job, [Job(corpus, spec, Path(scratch)) for spec in specs])


def report(results: Sequence[Outcome]) -> None:
    total = sum((each.counts for each in results), Counter[str]())

    def share(kind: str, whole: str | None) -> str:
        return f"{total[kind] / max(1, total[whole]):.3%}" if whole else ""

    def counted(kind: str) -> list[str]:
        return [kind, f"{total[kind]:,}", f"{sum(each.counts[kind] > 0 for each in results):,}"]

    table(
        ["Work", "Count", "Share"],
        [[kind, f"{total[kind]:,}", share(kind, of)] for kind, of in _WORK.items()],
    )
    table(["Fault", "Count", "Specs"], [counted(kind) for kind in _FAULTS])
    ugly = [[*counted(kind), share(kind, "operations")] for kind in _UGLY]
    for kind in ("TODOs in manifests", "open questions"):
        ugly.append([*counted(kind), f"{total[kind] / max(1, total['operations']):.2f} a tool"])
    table(["Ugly outcome", "Count", "Specs", "Of all operations"], ugly)


def main() -> None:
    arguments = parser(__doc__, "corpus")
    arguments.add_argument("--sample", type=int, metavar="N", help="only N specs, the same ones each time")
    arguments.add_argument("--only", default="*", metavar="GLOB", help="only specs whose path matches")
    arguments.add_argument("--workers", type=int, default=os.cpu_count())
    arguments.add_argument(
        "--cases", type=Path, default=os.devnull, metavar="FILE", help="write each case, as JSON lines"
    )
    options = arguments.parse_args()
    paths = sorted(path.relative_to(options.corpus) for path in options.corpus.rglob("*.json"))
    specs = [path.as_posix() for path in paths if path.match(options.only)]
    Random(_SEED).shuffle(specs)
    results = []
    with options.cases.open("w", encoding="utf-8") as cases:
        for outcome in outcomes(options.corpus, specs[: options.sample], options.workers):
            results.append(outcome)
            print(json.dumps(vars(outcome)), file=cases, flush=True)
    report(results)


if __name__ == "__main__":
    main()
