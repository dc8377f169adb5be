"""gen learn, gen probe and the spreadsheet's round trip, on a made-up system and on one ten times as large."""

import json
import tempfile
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler
from itertools import islice, product
from pathlib import Path
from typing import Any

import openpyxl

from benchmarks.support import GEN, Cost, parser, run, table
from tests.learn.traffic import entry, har
from tests.support import http_server

_KINDS = "sales stock travel legal energy media health credit retail vendor fleet payroll audit cloud ticket".split()
_THINGS = (
    "orders invoices accounts reports loans teams devices plans batches claims sites jobs maps tasks".split()
)
_RECORDS = 20
_CALLS_A_RESOURCE = 5


def reply_to(path: str) -> Any:
    _, *rest = path.strip("/").split("/")
    records = [
        {"id": 1000 + n, "name": f"Record {n}", "status": n % 3, "price": 100 * n, "ownerId": 7 + n % 2}
        for n in range(_RECORDS)
    ]
    return records[int(rest[0]) - 1000] if len(rest) == 1 else records


class _System(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply_to(self.path)).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


def measure(folder: Path, resources: int, url: str) -> Iterator[tuple[str, Cost]]:
    def gen(*words: str) -> Cost:
        return run([*GEN, *words], folder)

    lists = [f"/{kind}-{things}" for kind, things in islice(product(_KINDS, _THINGS), resources)]
    ends = ["", *(f"/{1000 + n}{rest}" for n in range(_CALLS_A_RESOURCE) for rest in ("", "/comments"))]
    calls = (entry(f"GET {url}{path}{end}", reply_to(path + end)) for path in lists for end in ends)
    (folder / "calls.har").write_text(har(*calls), encoding="utf-8")
    yield "learn", gen("learn", "calls.har", "--system", "api")
    gen("manifests", "--yes")
    yield "probe, with no pause", gen("probe", "--yes", "--rate", "1000000", "--max-calls", "100000")
    for manifest in (folder / "out" / "manifests" / "api").iterdir():  # one question for each tool
        text = manifest.read_text(encoding="utf-8")
        manifest.write_text(text.replace("visible_effects: None.", "visible_effects: TBD"), encoding="utf-8")
    yield "fill --format xlsx", gen("fill", "--format", "xlsx", "--output", "questions.xlsx")
    book = openpyxl.load_workbook(folder / "questions.xlsx")
    for row in book.worksheets[0].iter_rows(min_row=2):
        row[3].value = "An answer."
    book.save(folder / "questions.xlsx")
    yield "fill --answers, all rows", gen("fill", "--answers", "questions.xlsx")


def main() -> None:
    parser(__doc__).parse_args()
    columns = {}
    with http_server(_System) as server:
        for resources in (20, 200):
            with tempfile.TemporaryDirectory() as scratch:
                costs = dict(measure(Path(scratch), resources, server.url))
                columns[f"{len(list(Path(scratch).glob('out/manifests/api/*')))} tools"] = costs
    names = next(iter(columns.values()))
    table(["gen", *columns], [[name, *(each[name] for each in columns.values())] for name in names])


if __name__ == "__main__":
    main()
