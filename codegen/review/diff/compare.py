"""Two versions of a workspace: which files differ, and whom that affects."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from codegen.common.data import JsonObject, same
from codegen.common.errors import InputError
from codegen.lint.tool_set import ToolSet, reaching_tools
from codegen.manifest.model import RISKS
from codegen.manifest.tool import Tool
from codegen.review.diff.git import ADAPTERS, ROLES_FILE
from codegen.review.diff.model import Change, Entry
from codegen.review.diff.schemas import SchemaDiff
from codegen.review.diff.snapshot import Snapshot, folder, stem
from codegen.review.diff.tools import compare_tools
from codegen.schema.walk import references

_MOST_NAMED = 10
_SYSTEM_KEYS = ("base_url", "base_url_env", "credentials", "parameters", "wrapper", "errors", "select")


class Comparison:
    def __init__(self, old: Snapshot, new: Snapshot) -> None:
        self._old, self._new = old, new
        self._names = sorted(old.files | new.files)
        self._differing = {name for name in self._names if old.files.get(name) != new.files.get(name)}
        self._broken: dict[str, Entry] = {}

    def entries(self) -> list[Entry]:
        found: list[Entry] = []
        before, after = self._tools(self._old), self._tools(self._new)
        for old, new in _paired(before, after, self._unread(after)):
            with self._reading():
                found += filter(None, [compare_tools(old, new)])
        for system in self._new.names_in("systems"):
            with self._reading():
                found += self._schemas(system, [tool for tool in after if tool.system_name == system])
        with self._reading():
            found += self._settings()
        return sorted([*found, *self._broken.values()], key=lambda entry: entry.rank)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """A broken file is a change to report, and the rest is still compared."""
        try:
            yield
        except InputError as error:
            change = Change("unreadable", "can't be read, now or at the ref", after=error.message)
            self._broken[error.file] = Entry("file", error.file, None, True, [change])

    def _tools(self, side: Snapshot) -> list[Tool]:
        """The ones that may have changed, or that may use a changed schema."""
        folders = set(map(folder, self._differing))
        has_new_code = any(name.startswith(ADAPTERS) for name in self._differing)
        stems = {(folder(name), stem(name)) for name in self._differing}
        tools = []
        for system in side.names_in("systems"):
            is_shaken = has_new_code or f"schemas/{system}" in folders or ("systems", system) in stems
            for tool_id, name in side.names_in(f"manifests/{system}").items():
                if is_shaken or name in self._differing or ("pins", tool_id) in stems:
                    with self._reading():
                        tools.append(side.tool(name))
        return tools

    def _unread(self, after: list[Tool]) -> set[str]:
        """Ids that still have a file, which must not be taken for removed if it is broken."""
        stems = {stem(name) for name in self._new.files if name.startswith("manifests/")}
        return stems - {tool.document.path.stem for tool in after}

    def _schemas(self, system: str, tools: list[Tool]) -> Iterator[Entry]:
        old_names = self._old.names_in(f"schemas/{system}")
        names = self._new.names_in(f"schemas/{system}")
        changed = [each for each, name in names.items() if name in self._differing and each in old_names]
        if not changed:
            return
        tools = sorted(
            (tool for tool in tools if tool.manifest.status != "obsolete"),
            key=lambda tool: (tool.manifest.status != "ready", -RISKS.index(tool.manifest.risk_level)),
        )
        old, new = self._old.schemas(system), self._new.schemas(system)
        starts: dict[str, ToolSet] = defaultdict(ToolSet)
        for position, tool in enumerate(tools):
            for name in (*references(tool.manifest.parameters), *references(tool.manifest.returns or {})):
                starts[name] |= ToolSet.one(tools, position)
        users = reaching_tools(starts, new.references_of)
        for name in filter(users.__contains__, changed):
            differences = SchemaDiff(old, new, "parameters", "field")
            if changes := list(differences.changes(old.by_name[name], new.by_name[name])):
                first = list(islice(users[name], _MOST_NAMED))
                manifest, ids = first[0].manifest, [tool.id for tool in first]
                is_released, count = manifest.status == "ready", len(users[name])
                yield Entry(
                    "schema", f"{system}/{name}", manifest.risk_level, is_released, changes, ids, count
                )

    def _settings(self) -> Iterator[Entry]:
        for name in sorted(self._differing):
            if folder(name) == "systems" and name in self._old.files and name in self._new.files:
                before, after = (self._keys(side, name, _SYSTEM_KEYS) for side in (self._old, self._new))
                if changes := [Change("settings", *each) for each in _differences(before, after, "")]:
                    yield Entry("system", stem(name), None, True, changes)
            elif name == ROLES_FILE:  # its other keys may hold a database's password
                before, after = (self._keys(side, name, ("roles",)) for side in (self._old, self._new))
                if changes := [Change("permissions", *each) for each in _differences(before, after, "")]:
                    yield Entry("roles", name, None, True, changes)

    @staticmethod
    def _keys(side: Snapshot, name: str, keys: tuple[str, ...]) -> JsonObject:
        data = side.document(name).data if name in side.files else {}
        return {key: data[key] for key in keys if data.get(key)}


def _paired(
    before: list[Tool], after: list[Tool], unread: set[str]
) -> Iterator[tuple[Tool | None, Tool | None]]:
    """By id, and a renamed tool by its operation."""
    left = {tool.id: tool for tool in before}
    ids = {tool.id for tool in after}
    renamed = {_operation(tool): tool.id for tool in before if tool.id not in ids}
    for tool in after:
        yield left.pop(tool.id if tool.id in left else renamed.get(_operation(tool), ""), None), tool
    yield from ((tool, None) for tool in left.values() if tool.document.path.stem not in unread)


def _operation(tool: Tool) -> tuple[str, str, str]:
    return tool.system_name, tool.manifest.http.method, tool.manifest.http.path


def _differences(old: Any, new: Any, path: str) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differences(old.get(key), new.get(key), f"{path}.{key}".lstrip("."))
    elif not same(old, new):
        yield path, old, new
