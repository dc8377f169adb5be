"""Two versions of a workspace: which files differ, and whom that affects."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any

from codegen.common.data import same
from codegen.common.errors import InputError
from codegen.common.parallel import each_of
from codegen.manifest.model import Risk, catalog_name
from codegen.manifest.system import System
from codegen.manifest.workspace import Workspace
from codegen.review.diff.git import ADAPTERS, RISK_WORDS, ROLES_FILE, files_at, files_now
from codegen.review.diff.model import Change, Entry, Kind
from codegen.review.diff.schemas import SchemaDiff
from codegen.review.diff.snapshot import Snapshot
from codegen.review.diff.tools import compare_tools

_MOST_NAMED = 10
_SYSTEM_KEYS = ("base_url", "base_url_env", "credentials", "parameters", "wrapper", "errors", "select")


_Pair = tuple[str | None, str | None]
"""A tool's manifest before and after."""
_Lowered = Callable[[str, System], dict[str, Risk]]
"""From a system's name and record, the operations that the workspace's words lower, with the level they had."""


def changes_since(ref: str, workspace: Workspace, lowered: _Lowered) -> list[Entry]:
    """The riskiest first."""
    root, now = workspace.root, files_now(workspace)
    return _Comparison(Snapshot(root, files_at(ref, root, now)), Snapshot(root, now)).entries(lowered)


class _Comparison:
    def __init__(self, old: Snapshot, new: Snapshot) -> None:
        self._old, self._new = old, new
        self._differing = {
            name for name in old.files | new.files if old.files.get(name) != new.files.get(name)
        }

    def entries(self, lowered: _Lowered) -> list[Entry]:
        found: list[Entry] = []
        pairs, unlowered = self._pairs(), {}
        for system in self._systems_to_rate(pairs):
            with _noting_unreadable(found):
                unlowered[system] = lowered(system, self._new.context(system).system)
        found += [
            each for entries in each_of(partial(self._tool_entries, unlowered), pairs) for each in entries
        ]
        for system in self._new.folders["systems"]:
            with _noting_unreadable(found):
                found += self._schemas(system)
        with _noting_unreadable(found):
            found += self._settings()
        unreadable = {entry.name: entry for entry in found if entry.type == "file"}
        found = [entry for entry in found if entry.type != "file"]
        return sorted([*found, *unreadable.values()], key=lambda entry: entry.rank)

    def _systems_to_rate(self, pairs: list[_Pair]) -> set[str]:
        """Those where the risk words may have lowered a new or newly approved tool. Only the spec shows that."""
        if RISK_WORDS not in self._new.files:
            return set()
        has_new_pins = self._new.folders["pins"].keys() - self._old.folders["pins"].keys()
        return {new.split("/")[1] for old, new in pairs if new and (has_new_pins or not old)}

    def _tool_entries(self, unlowered: dict[str, dict[str, Risk]], pair: _Pair) -> list[Entry]:
        found: list[Entry] = []
        old = None
        with _noting_unreadable(found):
            old = self._old.tool(pair[0]) if pair[0] else None
        with _noting_unreadable(found):
            new = self._new.tool(pair[1]) if pair[1] else None
            level = unlowered.get(new.system_name, {}).get(new.manifest.http.key) if new else None
            found += filter(None, [compare_tools(old, new, level)])
        return found

    def _pairs(self) -> list[_Pair]:
        """The tools that may have changed."""
        before, after = _manifests(self._old), _manifests(self._new)
        gone, added = sorted(before.keys() - after.keys()), sorted(after.keys() - before.keys())
        moved = self._moves(gone, added) if gone and added else {}
        kept = before.keys() & after.keys() & (self._differing | self._affected(after))
        return [
            *((name, name) for name in sorted(kept)),
            *((moved.get(name), name) for name in added),
            *((name, None) for name in sorted(set(gone) - set(moved.values()))),
        ]

    def _moves(self, gone: list[str], added: list[str]) -> dict[str, str]:
        """From a new file to the one that it replaces: that with the same tool id, or else the same operation."""
        was = dict(zip(gone, each_of(partial(_identity, self._old), gone), strict=True))
        now = dict(zip(added, each_of(partial(_identity, self._new), added), strict=True))
        moved: dict[str, str] = {}
        for part in range(2):
            left = {identity[part]: name for name, identity in was.items() if identity[part]}
            for name, identity in now.items():
                if name not in moved and identity[part] in left:
                    moved[name] = left.pop(identity[part])
                    del was[moved[name]]
        return moved

    def _affected(self, stems: dict[str, str]) -> set[str]:
        """The manifests whose pin or stub has changed, or that are pinned to a schema or system that has."""
        old, new = self._old, self._new
        folders = {name.rpartition("/")[0] for name in self._differing}
        pins = old.folders["pins"] | new.folders["pins"]
        if folders & {"systems", *(f"schemas/{system}" for system in new.folders["systems"])}:
            if pins.keys() - stems.values():  # a pinned tool's file may not have been renamed yet
                ids = each_of(partial(_identity, new), list(stems))
                stems = {name: tool_id for name, (tool_id, _) in zip(stems, ids, strict=True)}
            changed = set(pins)
        else:
            changed = {tool_id for tool_id, name in pins.items() if name in self._differing}
        if any(name.startswith(ADAPTERS) for name in self._differing):
            changed |= {
                stem
                for stem in stems.values()
                if old.stubs.digest_of(catalog_name(stem)) != new.stubs.digest_of(catalog_name(stem))
            }
        return {name for name, stem in stems.items() if stem in changed}

    def _schemas(self, system: str) -> Iterator[Entry]:
        before, after = (side.folders[f"schemas/{system}"] for side in (self._old, self._new))
        changed = [each for each, name in after.items() if name in self._differing and each in before]
        if not changed or system not in self._old.folders["systems"]:
            return
        old, new = self._old.context(system).schemas, self._new.context(system).schemas
        users = self._new.schema_users(system)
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
        for system, name in self._new.folders["systems"].items():
            if name in self._old.files and (changes := self._changed_keys(name, _SYSTEM_KEYS, "settings")):
                yield Entry("system", system, None, True, changes)
        # Its other keys may hold a database's password.
        if changes := self._changed_keys(ROLES_FILE, ("roles",), "permissions"):
            yield Entry("roles", ROLES_FILE, None, True, changes)
        if changes := self._changed_keys(RISK_WORDS, None, "settings"):
            yield Entry("words", RISK_WORDS, None, True, changes)

    def _changed_keys(self, name: str, keys: tuple[str, ...] | None, kind: Kind) -> list[Change]:
        """With no `keys`, all are compared."""
        if name not in self._differing:
            return []
        sides = (side.document(name).data if name in side.files else {} for side in (self._old, self._new))
        before, after = ({key: data[key] for key in keys or data if data.get(key)} for data in sides)
        return [Change(kind, *each) for each in _differences(before, after, "")]


@contextmanager
def _noting_unreadable(entries: list[Entry]) -> Iterator[None]:
    """A broken file is a change to report, and the rest is still compared."""
    try:
        yield
    except InputError as error:
        change = Change("unreadable", "can't be read, now or at the ref", after=error.message)
        entries.append(Entry("file", error.file, None, True, [change]))


def _manifests(side: Snapshot) -> dict[str, str]:
    """From each manifest's name to its stem."""
    folders = [side.folders[f"manifests/{system}"] for system in side.folders["systems"]]
    return {name: stem for folder in folders for stem, name in folder.items()}


def _identity(side: Snapshot, name: str) -> tuple[str, str]:
    """A tool's id and its operation. Each is empty if it is not known."""
    with suppress(InputError):
        tool = side.tool(name)
        return tool.id, tool.manifest.http.path and f"{tool.system_name} {tool.manifest.http.key}"
    return "", ""


def _differences(old: Any, new: Any, path: str) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differences(old.get(key), new.get(key), f"{path}.{key}".lstrip("."))
    elif not same(old, new):
        yield path, old, new
