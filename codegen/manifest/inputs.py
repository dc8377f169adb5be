"""Checksums of what a system was drafted from, which tell without parsing the spec that nothing has changed."""

import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from codegen.common.files import checksum, read_bytes, relative_path
from codegen.manifest.base import Stamp
from codegen.manifest.documents import Document
from codegen.manifest.system import System
from codegen.manifest.workspace import Workspace, yaml_files

if TYPE_CHECKING:
    from codegen.manifest.registry import Registry

_RULES = ""
"""The key of the drafting rules' checksum, among those of files."""


def encode_inputs(workspace: Workspace, system: System, spec_files: Mapping[Path, int]) -> bytes:
    """For the merge base. `spec_files` has the checksum of each file of the spec and of each overlay."""
    files = {relative_path(workspace.root, path): each for path, each in spec_files.items()}
    return msgspec.json.encode({_RULES: _rules(system)} | files | _word_files(workspace), order="sorted")


def changed_inputs(registry: "Registry", name: str, documents: Iterable[Document] = ()) -> list[Path]:
    """The files that may have changed a draft since `gen manifests` last ran. If none, it need not run.

    They are the spec's files, overlays, word lists, the system's file for its drafting rules, and those of
    `documents` that were merged from another base. A file that was only reformatted is among them.
    """
    workspace, system, drafts = registry.workspace, registry.systems[name], registry.drafts(name)
    if drafts.inputs is None:
        return []
    before = dict(drafts.inputs)
    has_same_rules = before.pop(_RULES, None) == _rules(system) and drafts.is_tidy
    changed = [] if has_same_rules else [workspace.system_file(name)]
    for file in sorted(before.keys() | _word_files(workspace)):
        path = (workspace.root / file).resolve()
        if path.is_file():
            changed += [path] if checksum(read_bytes(path)) != before.get(file) else []
        elif file.startswith(("words/", "templates/")):  # a deployment may well leave the spec out
            changed.append(path)
    stamps = ((document.path, Stamp.in_text(document.text)) for document in documents)
    return changed + [path for path, stamp in stamps if stamp and stamp.digest not in drafts.digests]


def _word_files(workspace: Workspace) -> dict[str, int]:
    paths = (*yaml_files(workspace.words), *yaml_files(workspace.templates / "draft"))
    return {path.relative_to(workspace.root).as_posix(): checksum(read_bytes(path)) for path in paths}


def _rules(system: System) -> int:
    """Only what drafting reads: to fill in an address or a success code changes no manifest."""
    rules = (
        *(system.spec, system.overlays, system.allow_refs, system.select, system.language),
        {address: rule.action for address, rule in system.parameters.items()},
        sorted(system.credentials),
        system.wrapper and (system.wrapper.code, system.wrapper.message, system.wrapper.data),
    )
    return zlib.crc32(msgspec.json.encode(rules, order="sorted"))
