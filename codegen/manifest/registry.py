"""All the tools of a workspace. A file that can't be read is a problem to report, not the end.

Large APIs repeat the same parameters thousands of times, so manifests share the parts that they have in the
same place. Copy a tool's data before changing it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import msgspec

from codegen.common.data import JsonObject, Schema, as_map
from codegen.common.errors import Finding, InputError, did_you_mean, shown
from codegen.common.lazy import LazyMap
from codegen.common.parallel import each_of
from codegen.manifest.base import Base
from codegen.manifest.builtin import BUILT_IN_NAMES
from codegen.manifest.documents import Document, to_manifest
from codegen.manifest.drafts import Drafts
from codegen.manifest.model import Http, Manifest, catalog_name
from codegen.manifest.pins import Pin
from codegen.manifest.stubs import StubSources
from codegen.manifest.system import System
from codegen.manifest.tool import SystemContext, Tool
from codegen.manifest.workspace import Workspace, file_texts, stem_of, yaml_names
from codegen.schema.walk import SchemaSet
from codegen.yamlio.records import read_record

UNREADABLE = "unreadable-file"
_REPEATED = (("parameters", "properties"), ("returns", "properties"), ("http", "arguments"))

_File = tuple[str, str]
"""A manifest's system and file name. A Path for each would take longer than a command about one tool."""
_Parts = dict[tuple[str, bytes], Any]
"""Values by their key and their JSON."""


class SchemaFiles(LazyMap[Schema]):
    """A system's schema files, each read when first needed. A broken one raises InputError then."""

    def __init__(self, folder: Path, previous: "SchemaFiles | None" = None) -> None:
        self._folder = folder
        self._previous = dict(previous._documents) if previous else {}
        self._file_names = {stem_of(name): name for name in yaml_names(folder)}
        self._documents: dict[str, Document] = {}
        self.conflicted = cache(self._find_conflicted)
        super().__init__(self._file_names, lambda name: self.document(name).data)

    def _find_conflicted(self) -> frozenset[str]:
        """Only files that hold the word are parsed, which is seldom any."""
        marked = (name for name, text in file_texts(self._folder) if "x-conflicts" in text and name in self)
        return frozenset(name for name in marked if self[name].get("x-conflicts"))

    def path(self, name: str) -> Path:
        return self._folder / self._file_names[name]

    def document(self, name: str) -> Document:
        if name not in self._documents:
            path, old = self.path(name), self._previous.pop(name, None)
            self._documents[name] = (
                old if old and old.path == path and old.is_current() else Document.read(path)
            )
        return self._documents[name]


class Registry:
    def __init__(
        self, workspace: Workspace, only: Sequence[str] | None, previous: "Registry | None" = None
    ) -> None:
        self.workspace = workspace
        self.systems: dict[str, System] = {}
        self.schema_files: dict[str, SchemaFiles] = {}
        self.pins: dict[str, Pin] = {}
        """Those of the tools read so far, and those that have no manifest."""
        self.problems: list[Finding] = []
        """Files that could not be read, and ids that are taken twice."""
        self.stub_sources = StubSources.in_folder(workspace.adapters)
        self._drafts: dict[str, Drafts] = {}
        self._contexts: dict[str, SystemContext] = {}
        self._folders: dict[str, Path] = {}
        self._unread: dict[str, list[_File]] = {}
        """By catalog name in lower case, as the file's name gives it."""
        self._unread_pins = {stem_of(name): name for name in yaml_names(workspace.pins)}
        self._broken_pins: set[str] = set()
        self._by_name: dict[str, Tool] = {}
        self._by_stem: dict[tuple[str, str], Tool] = {}
        """By system, and the name of the file without its ending."""
        self._taken: dict[str, Path] = {}
        self._open_systems(previous.schema_files if previous else {})
        names = [] if only is None else self._names_for(only) if only else [*self._unread]
        self.tools = {tool.id: tool for tool in self._read(names, previous)}
        """The tools that were asked for, by id."""
        self._is_whole = not self._unread
        for tool_id in [*self._unread_pins]:
            if _key(tool_id) not in self._unread:
                self._read_pin(tool_id)

    @cached_property
    def tool_ids(self) -> set[str]:
        """Of every tool, read or not. One that is not read is known by its file's name."""
        unread = (stem_of(name) for files in self._unread.values() for _, name in files)
        return {*(tool.id for tool in self._by_name.values()), *unread}

    def find(self, name: str) -> Tool | None:
        """By tool id or catalog name. Its file is read now if it has not been."""
        if self._unread and _key(name) in self._unread:
            self._read([_key(name)])
        return self._by_name.get(catalog_name(name))

    def matching(self, patterns: Iterable[str]) -> list[Tool]:
        """The tools that these ids and globs name. One that names nothing is an error."""
        found: dict[str, Tool] = {}
        for pattern in patterns:
            named = self.find(pattern)
            tools = (
                [named] if named else [each for each in self.tools.values() if fnmatchcase(each.id, pattern)]
            )
            if not tools:
                if broken := next((each for each in self.problems if each.tool_id == pattern), None):
                    raise broken.as_error()
                cure = self.suggest(pattern) or " gen inventory lists the tools."
                raise InputError(f"no tool matches {pattern}.{cure}")
            found |= {tool.id: tool for tool in tools}
        return list(found.values())

    def suggest(self, name: str) -> str:
        """` Did you mean order.get?`, or nothing if no tool's id is near."""
        return did_you_mean(name, sorted(self.tool_ids))

    def tools_of(self, system: str) -> list[Tool]:
        return [tool for tool in self.tools.values() if tool.context is self._contexts[system]]

    def requests_of(self, system: str, *words: str) -> Iterator[Http]:
        """The `http` of each of the system's tools, whichever were asked for, in the order of their files.

        To save parsing, a file may be passed over if it lacks one of the words, in any letter case.
        """
        if self._is_whole:
            yield from (tool.manifest.http for tool in self.tools_of(system))
            return
        for stem, text in file_texts(self._folders[system]):
            if all(map(text.lower().__contains__, map(str.lower, words))):
                self.find(stem)
                if tool := self._by_stem.get((system, stem)):
                    yield tool.manifest.http

    def offered(self, drafts: bool = False) -> list[Tool]:
        """The tools that a model may be given."""
        return [tool for tool in self.tools.values() if tool.withheld(drafts) is None]

    def base(self, system: str) -> Base:
        """The system's whole merge base, read afresh."""
        return Base.read(self.workspace.base_file(system))

    def drafts(self, system: str) -> Drafts:
        """What is needed of the merge base, read once."""
        if system not in self._drafts:
            self._drafts[system] = Drafts(self.base(system), self.tools_of(system))
        return self._drafts[system]

    def require_readable(self) -> None:
        """For jobs that can't pass over a file, which may hold a safeguard for another tool."""
        if self.problems:
            raise self.problems[0].as_error()

    def _open_systems(self, previous: dict[str, SchemaFiles]) -> None:
        workspace = self.workspace
        for name in workspace.require_systems():
            try:
                system = self.systems[name] = read_record(workspace.system_file(name), System)
            except InputError as error:
                self.problems.append(error.finding(UNREADABLE))
                continue
            files = self.schema_files[name] = SchemaFiles(workspace.schemas(name), previous.get(name))
            self._contexts[name] = SystemContext(
                name, system, SchemaSet(files), self.stub_sources, files.conflicted
            )
            self._folders[name] = workspace.manifests(name)
            for file_name in yaml_names(self._folders[name]):
                self._unread.setdefault(_key(stem_of(file_name)), []).append((name, file_name))

    def _names_for(self, patterns: Sequence[str]) -> list[str]:
        named = [self._names_matching(pattern) for pattern in patterns]
        if not all(named):  # it may name a tool whose file has not been renamed yet
            named.append([name for name in self._misnamed() if name in self._unread])
        return sorted({name for each in named for name in each})

    def _names_matching(self, pattern: str) -> list[str]:
        if _key(pattern) in self._unread:
            return [_key(pattern)]
        if not any(sign in pattern for sign in "*?["):
            return []
        return [name for name, files in self._unread.items() if fnmatchcase(stem_of(files[0][1]), pattern)]

    def _misnamed(self) -> Iterator[str]:
        """The files that may hold another tool than the one they are named after. This parses nothing."""
        for folder in self._folders.values():
            for stem, text in file_texts(folder):
                if text.partition(f"\ntool_id: {stem}")[2][:1] not in ("\n", "\r"):
                    yield _key(stem)

    def _read(self, names: Iterable[str], previous: "Registry | None" = None) -> list[Tool]:
        files = [file for name in names for file in self._unread.pop(name)]
        paths = [self._folders[system] / name for system, name in files]
        tools = []
        for (system, name), loaded in zip(files, _load_manifests(paths, previous), strict=True):
            if isinstance(loaded, InputError):
                self.problems.append(loaded.finding(UNREADABLE, stem_of(name)))
                continue
            manifest, document = loaded
            tool = Tool(manifest, document, self._contexts[system], self._read_pin(manifest.tool_id))
            if self._takes_its_name(tool) and tool.id not in self._broken_pins:
                self._by_name[tool.catalog_name] = self._by_stem[system, stem_of(name)] = tool
                tools.append(tool)
        return tools

    def _read_pin(self, tool_id: str) -> Pin | None:
        if name := self._unread_pins.pop(tool_id, None):
            try:
                self.pins[tool_id] = read_record(self.workspace.pins / name, Pin)
            except InputError as error:
                self.problems.append(error.finding(UNREADABLE, tool_id))
                self._broken_pins.add(tool_id)
        return self.pins.get(tool_id)

    def _takes_its_name(self, tool: Tool) -> bool:
        path, spelling = tool.document.path, _key(tool.id)
        first = self._taken.setdefault(spelling, path)
        if first is path and spelling not in BUILT_IN_NAMES:
            return True
        other = "a built-in tool" if first is path else f"the tool in {shown(first)}"
        message = f"{tool.id} has the same catalog name as {other}. Give it another tool_id."
        clash = InputError(message, path, *tool.document.locate(("tool_id",)))
        self.problems.append(clash.finding("duplicate-tool-id", tool.id))
        return False


def load_registry(
    workspace: Workspace, only: Sequence[str] = (), previous: Registry | None = None
) -> Registry:
    """With `only`, just the tools that these ids and globs name are read, and others as `find` needs them.

    A file whose text is the same as in `previous` is not parsed again.
    """
    return Registry(workspace, only, previous)


def open_registry(workspace: Workspace) -> Registry:
    """With its systems read, and no manifest until `find` needs it."""
    return Registry(workspace, None)


def _key(tool_id: str) -> str:
    return catalog_name(tool_id).lower()


def _load_manifests(
    paths: list[Path], previous: Registry | None
) -> list[tuple[Manifest, Document] | InputError]:
    loaded: dict[Path, tuple[Manifest, Document] | InputError] = {}
    before = {tool.document.path: tool for tool in previous.tools.values()} if previous else {}
    for tool in filter(None, map(before.get, paths)) if before else ():
        if tool.document.is_current():
            loaded[tool.document.path] = tool.manifest, tool.document
    known: dict[str, _Parts] = defaultdict(dict)

    def parse(path: Path) -> tuple[str, JsonObject] | None:
        with suppress(InputError):  # which is raised again below
            document = Document.read(path)
            for outer, inner in _REPEATED:
                _share(as_map(as_map(document.data.get(outer)).get(inner)), known[outer])
            return document.text, document.data
        return None

    unparsed = [path for path in paths if path not in loaded]
    for path, parsed in zip(unparsed, each_of(parse, unparsed), strict=True):
        try:
            document = Document(path, *parsed) if parsed else Document.read(path)
            loaded[path] = (manifest := to_manifest(document)), document
            _share(manifest.http.arguments, known["records"])
        except InputError as error:
            loaded[path] = error
    return [loaded[path] for path in paths]


def _share(parts: dict[str, Any], known: _Parts) -> None:
    """Only under the same key, so a deep copy of one file never has one part in two places."""
    for key, part in parts.items():
        parts[key] = known.setdefault((key, msgspec.json.encode(part)), part)
