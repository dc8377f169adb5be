"""One version of a workspace, of which only the files asked for are parsed."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, get_args

from codegen.common.errors import InputError
from codegen.common.files import decode
from codegen.common.lazy import LazyMap
from codegen.lint.tool_set import ToolSet, reaching_tools
from codegen.manifest.documents import Document, to_manifest
from codegen.manifest.model import RISKS, Status
from codegen.manifest.pins import Pin
from codegen.manifest.stubs import StubSources
from codegen.manifest.system import System
from codegen.manifest.tool import SystemContext, Tool
from codegen.manifest.workspace import stem_of
from codegen.review.diff.git import ADAPTERS, Files
from codegen.review.unparsed import plain_value, references_in
from codegen.schema.walk import SchemaSet, references
from codegen.yamlio.records import parse_mapping


class Snapshot:
    """Its methods raise InputError for a broken file."""

    def __init__(self, root: Path, files: Files) -> None:
        self.files, self._root = files, root
        self.folders: dict[str, dict[str, str]] = defaultdict(dict)
        """Each folder's files, by their stem."""
        for name in files:
            folder, _, own = name.rpartition("/")
            self.folders[folder][stem_of(own)] = name
        self.stubs = StubSources(
            {name.removeprefix(ADAPTERS): code for name, code in files.items() if name.startswith(ADAPTERS)}
        )
        self.context = cache(self._read_context)

    def document(self, name: str) -> Document:
        return _parse(self._root / name, self.files[name])

    def tool(self, name: str) -> Tool:
        manifest = to_manifest(document := self.document(name))
        pin_file = self.folders["pins"].get(manifest.tool_id)
        pin = self.document(pin_file).as_record(Pin) if pin_file else None
        return Tool(manifest, document, self.context(name.split("/")[1]), pin)

    def schema_users(self, system: str) -> dict[str, ToolSet]:
        """The tools that reach each shared schema, the ready and riskiest first. A tool is parsed once it is listed."""
        found = []
        for name in self.folders[f"manifests/{system}"].values():
            with suppress(InputError):  # which is reported if the file has changed
                status, risk, schemas = self._summary(name)
                if status != "obsolete":
                    found.append((status != "ready", -RISKS.index(risk), name, schemas))
        found.sort(key=lambda each: each[:2])
        tools = _LazyTools(self, [name for _, _, name, _ in found])
        starts: dict[str, ToolSet] = defaultdict(ToolSet)
        for position, (*_, schemas) in enumerate(found):
            for schema in set(schemas):
                starts[schema] |= ToolSet.one(tools, position)
        files = self.folders[f"schemas/{system}"]
        return reaching_tools(
            starts, cache(lambda each: references_in(self._text(files[each])) if each in files else [])
        )

    def _summary(self, name: str) -> tuple[Any, Any, list[str]]:
        """A tool's status, risk and schemas. A manifest that is laid out as gen writes it is not parsed."""
        text = self._text(name)
        status, risk = plain_value(text, "status"), plain_value(text, "risk_level")
        if status in get_args(Status) and risk in RISKS and "conflicts" not in text:
            return status, risk, references_in(text)
        manifest = self.tool(name).manifest
        schemas = [*references(manifest.parameters), *references(manifest.returns or {})]
        return manifest.status, manifest.risk_level, schemas

    def _text(self, name: str) -> str:
        return decode(self.files[name], f"{self._root}/{name}")

    def _read_context(self, name: str) -> SystemContext:
        system = self.document(self.folders["systems"][name]).as_record(System)
        files = self.folders[f"schemas/{name}"]
        schemas = LazyMap(files, cache(lambda each: self.document(files[each]).data))
        return SystemContext(name, system, SchemaSet(schemas), self.stubs)


@lru_cache(maxsize=4096)
def _parse(path: Path, content: bytes) -> Document:
    """Cached, since most files are the same in both versions."""
    text = decode(content, path)
    return Document(path, text, parse_mapping(text, path))


class _LazyTools(Sequence[Tool]):
    def __init__(self, snapshot: Snapshot, names: list[str]) -> None:
        self._tool, self._names = cache(snapshot.tool), names

    def __len__(self) -> int:
        return len(self._names)

    def __getitem__(self, position: Any) -> Any:
        return self._tool(self._names[position])
