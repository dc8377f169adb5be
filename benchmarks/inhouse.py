"""Ids and risk levels against labels: `python -m benchmarks.inhouse FOLDER`.

The folder holds specs and a `labels.jsonl`. Only the labels drawn at random count towards the exact share.
"""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.risk import share
from benchmarks.support import parser
from codegen.api.manifests import manifests
from codegen.manifest.model import HIGH_RISKS, Manifest
from codegen.manifest.registry import load_registry
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace
from codegen.text.words import singular, split_words

# Not the generator's own table, where a misplaced verb would both cause a miss and excuse it.
_VERBS = {
    "read": """get list search query find lookup filter describe view inspect browse count download check
        calculate estimate compare analyze evaluate detect classify geolocate suggest explain""",
    "read or write": """export validate verify test preview render print resolve ping poll stream watch scan
        parse convert translate extract discover assess simulate""",
    "create": "create add insert register",
    "update": "update modify edit change replace",
    "delete": "delete remove",
}
_ACTIONS = {verb: action for action, verbs in _VERBS.items() for verb in verbs.split()}


class Result(NamedTuple):
    label: dict[str, Any]
    manifest: Manifest

    @property
    def has_wrong_verb(self) -> bool:
        """A read has a writing verb or the reverse, or one of create, update and delete has another's verb."""
        words = self.manifest.tool_id.partition(".")[2].split("_")
        said, real = _ACTIONS.get(words[0], "other"), str(self.label["action"])
        if said == "read or write":
            return False
        if "read" in (said, real):
            return said != real
        return said != real and "other" not in (said, real) and "or" not in words

    @property
    def lacks_resource(self) -> bool:
        letters = "".join(map(singular, split_words(self.manifest.tool_id)))
        return not any(thing.lower() in letters for thing in self.label["things"])

    @property
    def has_bad_id(self) -> bool:
        return self.has_wrong_verb or self.lacks_resource

    @property
    def has_right_level(self) -> bool:
        return bool(self.manifest.risk_level == self.label["level"])


def specs_in(folder: Path) -> list[Path]:
    return sorted([*folder.glob("*.json"), *folder.glob("*.yaml")])


def read_labels(folder: Path, spec: Path) -> dict[str, dict[str, Any]]:
    """By method and path, as in `GET /users`."""
    rows = map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    return {f"{row['method']} {row['path']}": row for row in rows if row["spec"] == spec.name}


def draft(spec: Path, out: Path) -> dict[str, Tool]:
    """The tools that `gen manifests` drafts in a new workspace, by method and path."""
    manifests(spec, out=out, system="api")
    return {tool.manifest.http.key: tool for tool in load_registry(Workspace(out)).tools.values()}


def results(folder: Path) -> Iterator[Result]:
    for spec in specs_in(folder):
        with tempfile.TemporaryDirectory() as out:
            tools = draft(spec, Path(out))
        yield from (Result(label, tools[key].manifest) for key, label in read_labels(folder, spec).items())


def report(found: list[Result]) -> None:
    drawn = [each for each in found if each.label["drawn"] == "random"]
    dangerous = [each.manifest for each in found if each.label["level"] in HIGH_RISKS]
    reads = [each for each in drawn if each.label["level"] == "low"]
    print("exact level:", share([each.has_right_level for each in drawn]))
    print(
        "high and critical rated below high:",
        share([each.risk_level not in HIGH_RISKS for each in dangerous]),
    )
    print("high and critical that run unasked:", share([each.auto_execute for each in dangerous]))
    print("low rated higher:", share([not each.has_right_level for each in reads]))
    print(
        "ids with the wrong kind of verb or without their resource:",
        share([each.has_bad_id for each in found]),
    )


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("folder", type=Path)
    arguments.add_argument("--misses", action="store_true", help="list each miss")
    options = arguments.parse_args()
    found = list(results(options.folder))
    for each in found if options.misses else ():
        label, manifest = each
        where = f"{label['spec']} {manifest.http.key} ({label['drawn']})"
        if not each.has_right_level:
            print(f"{where}: {manifest.risk_level}, not {label['level']}. {manifest.risk_reason}")
        if each.has_bad_id:
            print(f"{where}: {manifest.tool_id}, not {label['action']} {'/'.join(label['things'])}")
    report(found)


if __name__ == "__main__":
    main()
