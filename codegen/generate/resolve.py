"""Listing and settling the conflicts of a workspace."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Literal

import msgspec

from codegen.common.data import as_map, dotted
from codegen.common.errors import InputError, did_you_mean
from codegen.common.files import read_text, write_file
from codegen.generate.merge import conflicts
from codegen.generate.merge.conflicts import value_at
from codegen.generate.merge.merge import Field
from codegen.manifest.base import Base
from codegen.manifest.documents import Document
from codegen.manifest.workspace import Workspace, yaml_files

Side = Literal["mine", "draft"]


@dataclass(frozen=True)
class OpenConflict:
    path: Path
    field: str
    yours: Any
    draft: Any
    """Either is `MISSING` where that side has no such field."""


def resolve(
    workspace: Workspace, names: Sequence[str], keep: Side | None, field: str, file: Path | None = None
) -> list[OpenConflict]:
    """`file` narrows them to one file, since two systems may have schemas of the same name."""
    files = {system: list(_files(workspace, system)) for system in workspace.require_systems()}
    stems = [path.stem for paths in files.values() for path, _ in paths]
    for name in names:
        if not any(fnmatchcase(stem, name) for stem in stems):
            raise InputError(f"no tool, schema or system matches {name}.{did_you_mean(name, stems)}")
    found: list[OpenConflict] = []
    with workspace.locked():
        for system, paths in files.items():
            settled: dict[str, list[Field]] = {}
            for path, key in paths:
                is_named = any(fnmatchcase(path.stem, name) for name in names or "*")
                if (
                    not is_named
                    or (file and path.absolute() != file.absolute())
                    or key not in read_text(path)
                ):
                    continue
                document = Document.read(path)
                open_ones = _conflicts_in(document, key, field)
                found += open_ones.values()
                if keep and open_ones:
                    document.save(
                        conflicts.settled(document.data, open_ones, key, take_draft=keep == "draft")
                    )
                    settled[_name_in_base(document)] = list(open_ones)
            if keep == "mine" and settled:
                _forget_replaced(workspace.base_file(system), settled)
    return found


def _conflicts_in(document: Document, key: str, glob: str) -> dict[Field, OpenConflict]:
    mine = document.data
    fields = [each for each in conflicts.open_fields(mine, key) if fnmatchcase(dotted(each), glob)]
    drafted = conflicts.settled(mine, fields, key, take_draft=True) if fields else {}
    return {
        each: OpenConflict(document.path, dotted(each), value_at(mine, each), value_at(drafted, each))
        for each in fields
    }


def _files(workspace: Workspace, system: str) -> Iterator[tuple[Path, str]]:
    yield workspace.system_file(system), conflicts.KEY
    yield from ((path, conflicts.KEY) for path in yaml_files(workspace.manifests(system)))
    yield from ((path, conflicts.SCHEMA_KEY) for path in yaml_files(workspace.schemas(system)))


def _name_in_base(document: Document) -> str:
    http = as_map(document.data.get("http"))
    return f"tool {http.get('method')} {http.get('path')}" if http else f"schema {document.path.stem}"


def _forget_replaced(path: Path, settled: dict[str, list[Field]]) -> None:
    """A person has chosen these values, so they must not be reported as undone constraints again."""
    base = Base.read(path)
    rows = dict(base.encoded)
    for name, fields in settled.items():
        left = [each for each in base.get("replaced", name) or () if tuple(each[0]) not in fields]
        rows.pop(("replaced", name), None)
        if left:
            rows["replaced", name] = msgspec.json.encode(left)
    if (new := Base(rows, base.others)).differences(base):
        write_file(path, new.to_bytes())
