"""Risk in specs with no ids or prose: `python -m benchmarks.stripped FOLDER --specs 100`.

Each spec is drafted whole, and again without its operation ids, summaries and descriptions. The whole spec's drafts
are the answers, so this measures what is lost without words, and not agreement with a person. A subfolder counts
as one vendor, as in the corpus, and gives one spec.
"""

import json
import random
import tempfile
from pathlib import Path

from benchmarks.inhouse import draft
from benchmarks.risk import share
from benchmarks.support import parser
from codegen.common.errors import InputError
from codegen.manifest.model import HIGH_RISKS, Manifest
from codegen.yamlio.read import parse

_METHODS = ("get", "put", "post", "patch", "delete", "head", "options")
_LARGEST_FILE = 1_500_000
_FEWEST_READS = 20
"""For a spec's own share to mean something."""


def write_stripped(spec: Path, copy: Path) -> None:
    data = parse(spec.read_text(encoding="utf-8"), spec)
    for item in data.get("paths", {}).values():
        for holder in (item, *(item[method] for method in _METHODS if method in item)):
            for key in ("operationId", "summary", "description"):
                holder.pop(key, None)
    copy.write_text(json.dumps(data), encoding="utf-8")


def whole_and_stripped(spec: Path) -> list[tuple[Manifest, Manifest]]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        whole = draft(spec, scratch / "whole")
        write_stripped(spec, scratch / "stripped.json")
        stripped = draft(scratch / "stripped.json", scratch / "stripped")
    return [(whole[key].manifest, stripped[key].manifest) for key in whole]


def one_spec_a_vendor(folder: Path, count: int, seed: int) -> list[Path]:
    files = sorted(path for path in folder.rglob("*") if path.suffix in (".json", ".yaml"))
    vendors = {
        path.relative_to(folder).parts[0]: path for path in files if path.stat().st_size < _LARGEST_FILE
    }
    return random.Random(seed).sample([*vendors.values()], min(count, len(vendors)))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("folder", type=Path)
    arguments.add_argument("--specs", type=int, default=100, metavar="N", help="how many vendors to draw")
    arguments.add_argument("--seed", type=int, default=1)
    arguments.add_argument("--misses", action="store_true", help="list the reads that were rated as writes")
    options = arguments.parse_args()
    as_writes: dict[Path, list[bool]] = {}
    unasked = []
    for spec in one_spec_a_vendor(options.folder, options.specs, options.seed):
        try:
            pairs = whole_and_stripped(spec)
        except InputError as error:
            print(f"left out: {error}")
            continue
        reads = [after for before, after in pairs if before.http.method == "GET" and not before.side_effects]
        as_writes[spec] = [bool(each.side_effects) for each in reads]
        unasked += [after.auto_execute for before, after in pairs if before.risk_level in HIGH_RISKS]
        for each in reads if options.misses else ():
            if each.side_effects:
                print(f"{spec.stem} {each.http.key}: {each.tool_id}. {each.risk_reason}")
    print(f"{len(as_writes)} specs")
    print("reads by GET rated as writes:", share([hit for each in as_writes.values() for hit in each]))
    if sizeable := {
        spec: sum(each) / len(each) for spec, each in as_writes.items() if len(each) >= _FEWEST_READS
    }:
        worst = max(sizeable, key=sizeable.__getitem__)
        print(f"in the worst spec, {worst.stem}:", share(as_writes[worst]))
    print("high and critical that run unasked:", share(unasked))


if __name__ == "__main__":
    main()
