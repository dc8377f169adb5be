"""Questions a tool, faults in id sources, and drafts to read: `python -m benchmarks.drafts FOLDER --sample 100`.

The folder holds specs and a `labels.jsonl`. A reader judges the sample against the specs: a draft fails if it
states anything false or meaningless. Questions are left out, and a part that is only a question shows as `?`.
"""

import random
import tempfile
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path

from benchmarks.inhouse import draft, read_labels, specs_in
from benchmarks.support import parser, table
from codegen.api.fill import questions
from codegen.manifest.tool import Tool
from codegen.text.todo import without_questions

_COLUMNS = ("Tools", "Questions", "Id sources", "With field", "Not a read", "Circular")
_MOST_PARAMETERS = 15


def count_id_sources(tools: Iterable[Tool], labelled_writes: set[str]) -> Counter[str]:
    by_id = {tool.id: tool for tool in tools}
    counts: Counter[str] = Counter()
    for tool in by_id.values():
        for name, sources in tool.manifest.id_sources.items():
            for source in sources:
                other = by_id[source.tool]
                http = other.manifest.http
                counts["Id sources"] += 1
                counts["With field"] += bool(without_questions(source.field))
                counts["Not a read"] += http.key in labelled_writes or http.method not in ("GET", "POST")
                counts["Circular"] += name != "id" and name in other.visible_parameters.get("required", ())
    return counts


def _stated(text: str, width: int = 400) -> str:
    return textwrap.shorten(without_questions(text), width, placeholder="…") or "?"


def statements(tool: Tool) -> Iterator[str]:
    manifest = tool.manifest
    yield f'{manifest.http.key} -> {tool.id} "{manifest.name}"'
    yield " | ".join(map(_stated, tool.document.data["description"].values()))
    yield f"{manifest.risk_level}: {manifest.risk_reason} {list(map(_stated, manifest.side_effects))}"
    for name, sources in manifest.id_sources.items():
        yield f"{name} <- " + ", ".join(f"{each.tool}:{_stated(each.field)}" for each in sources)
    properties = tool.visible_parameters["properties"]
    described = [
        f"{name}={_stated(each['description'], 90)}"
        for name, each in properties.items()
        if "description" in each
    ]
    if described:
        yield "; ".join(described[:_MOST_PARAMETERS])


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("folder", type=Path)
    arguments.add_argument("--sample", type=int, default=0, metavar="N", help="print this many drafts")
    arguments.add_argument("--seed", type=int, default=1)
    options = arguments.parse_args()
    counts: dict[str, Counter[str]] = {}
    kinds: Counter[str] = Counter()
    shuffled = []
    for spec in specs_in(options.folder):
        with tempfile.TemporaryDirectory() as out:
            tools = draft(spec, Path(out))
            asked = Counter(question.kind for question in questions(out=out))
        writes = {
            key for key, label in read_labels(options.folder, spec).items() if label["action"] != "read"
        }
        counts[spec.stem] = count_id_sources(tools.values(), writes) + Counter(
            Tools=len(tools), Questions=asked.total()
        )
        kinds += asked
        # Drawn by method and path, so that a change of ids leaves the sample as it is.
        keys = random.Random(options.seed).sample(sorted(tools), len(tools))
        shuffled.append([(spec.stem, tools[key]) for key in keys])
    # In turns from each spec, so that a large one does not fill the sample.
    sample = [pair for turn in zip_longest(*shuffled) for pair in turn if pair][: options.sample]
    for number, (name, tool) in enumerate(sorted(sample, key=lambda pair: pair[0]), 1):
        print(f"{number}. {name}:", "\n  ".join(statements(tool)))
    counts["All"] = sum(counts.values(), Counter())
    rows = [
        [name, *(each[column] for column in _COLUMNS), f"{each['Questions'] / each['Tools']:.2f}"]
        for name, each in counts.items()
    ]
    table(["Spec", *_COLUMNS, "Questions a tool"], rows)
    print("Questions:", ", ".join(f"{count} {kind}" for kind, count in kinds.most_common()))


if __name__ == "__main__":
    main()
