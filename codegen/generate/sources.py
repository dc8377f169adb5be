"""From what the user names (a file, a URL, stdin, or nothing) to a system and its spec."""

import re
import sys
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from codegen.common.data import JsonObject
from codegen.common.errors import InputError, did_you_mean, shown
from codegen.common.files import relative_path
from codegen.common.parallel import both, is_shared
from codegen.generate.model import Settings
from codegen.generate.selection import with_filters
from codegen.manifest.documents import Document
from codegen.manifest.selection import Selection
from codegen.manifest.sensitive import is_sensitive_name
from codegen.manifest.system import System
from codegen.manifest.workspace import Workspace
from codegen.spec.model import Spec
from codegen.spec.read import Reading, read_spec
from codegen.spec.source import Source, prepare_source
from codegen.yamlio.records import to_record

_GENERIC_WORDS = frozenset(
    "api apis openapi swagger spec specification doc docs index schema rest the".split()
)
_BYTES_AN_OPERATION = 4000

Meanwhile = Callable[[str], None]
"""Called with the system's name while another process reads a large spec."""


class SystemSource(Struct, frozen=True, dict=True):
    name: str
    document: Document | None
    """The system's file, if it has one yet."""
    data: JsonObject
    """That file's data with this run's settings in it."""
    settings: Settings
    selection: Selection
    reading: Reading
    """The spec, with that selection."""
    read: Callable[[Selection], Reading]
    """Reads the spec again with another selection."""
    copies: dict[Path, bytes]
    """A fetched or piped spec, to be kept in the workspace."""

    @cached_property
    def whole_spec(self) -> Spec:
        """The spec with every operation selected."""
        return self.read(Selection()).spec if self.reading.spec.unselected else self.reading.spec

    def with_selection(self, selection: Selection) -> "SystemSource":
        if selection == self.selection:
            return self
        data = _with_selection(self.data, selection)
        return replace(self, data=data, selection=selection, reading=self.read(selection))


class _Origin(Struct, frozen=True):
    file: Path | None = None
    url: str | None = None
    content: dict[str, bytes] = {}


class SourceOpener:
    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        self._workspace, self._settings = workspace, settings
        self._origin = cache(partial(_origin, allow_refs=settings.allow_refs))  # stdin can be read only once

    def open_all(
        self, specs: Sequence[Path | str], system: str | None, meanwhile: Meanwhile
    ) -> list[SystemSource]:
        """One for each spec; with no spec, for the named system or else for every system."""
        if system and len(specs) > 1:
            raise InputError("--system names one system, so give one SPEC with it.")
        if not specs:
            return [self._open(name, _Origin(), meanwhile) for name in self._known(system)]
        sources: dict[str, tuple[Path | str, SystemSource]] = {}
        for spec in dict.fromkeys(specs):
            source = self._open_spec(spec, system, meanwhile)
            if (first := sources.setdefault(source.name, (spec, source))[0]) != spec:
                message = f"would be the system {source.name}, as {first} is. Run each with its own --system."
                raise InputError(message, spec)
        return [source for _, source in sources.values()]

    def _known(self, system: str | None) -> list[str]:
        names = self._workspace.system_names()
        if system and system not in names:
            raise InputError(
                f"there is no system {system}.{did_you_mean(system, names) or ' Name its SPEC too.'}"
            )
        if not names:
            raise InputError("has no systems yet. Name a spec: gen manifests SPEC.", self._workspace.root)
        if not system and len(names) > 1 and self._settings != Settings():
            raise InputError(f"say which system these options are for: --system {' or '.join(names)}.")
        return [system] if system else names

    def _open_spec(self, spec: Path | str, name: str | None, meanwhile: Meanwhile) -> SystemSource:
        if name is not None:
            check_system_name(name)
        workspace, origin = self._workspace, self._origin(str(spec))
        known = {each.lower(): each for each in workspace.system_names()}
        name = name or next((each for each in known.values() if _is_its_spec(workspace, each, origin)), None)
        if name:
            return self._open(known.get(name.lower(), name), origin, meanwhile)
        name = _slug(origin.file.stem) if origin.file else ""
        source = self._open(name or "api", origin, meanwhile, is_new=True)
        name = name or _slug(source.reading.spec.title) or "api"
        if name in known:
            system = _read_system(workspace, known[name])[1]
            was_piped = system.spec.startswith("specs/") and not (system.source or origin.file or origin.url)
            if not (was_piped or _has_lost_its_spec(workspace, known[name])):
                raise InputError(
                    f"the system {name} is drafted from another spec. Add --system {name} to replace that spec, "
                    "or --system with a new name to keep both.",
                    workspace.system_file(known[name]),
                )
        elif lost := next((each for each in known.values() if _has_lost_its_spec(workspace, each)), None):
            raise InputError(
                f"the spec of {lost} is gone. Add --system {lost} if this is that spec, or --system {name} if not.",
                workspace.system_file(lost),
            )
        elif origin.file:
            return replace(source, name=name)
        return self._open(known.get(name, name), origin, meanwhile)

    def _open(self, name: str, origin: _Origin, meanwhile: Meanwhile, is_new: bool = False) -> SystemSource:
        workspace, settings, file = self._workspace, self._settings, self._workspace.system_file(name)
        document = None if is_new or not file.exists() else _read_system(workspace, name)[0]
        data = {"system_version": 1} | (document.data if document else {})
        copies = {workspace.root / "specs" / name / each: content for each, content in origin.content.items()}
        if spec := origin.file or next(iter(copies), None):
            data["spec"] = relative_path(workspace.root, spec)
            if origin.url:
                data["source"] = origin.url
            elif document and document.data["spec"] != data["spec"]:
                data.pop("source", None)
        data = _with_settings(workspace, data, settings)
        system = to_record(data, System, file)
        path = spec or _located(workspace, system.spec)
        if not (spec or path.exists()):
            cure = f"If it has moved, run gen manifests SPEC --system {name}."
            raise InputError(f"its spec, {shown(path)}, is gone. {cure}", file)
        remembered = Selection() if settings.select_all else system.select
        selection = with_filters(remembered, settings.include, settings.exclude)
        if selection != system.select:
            data = _with_selection(data, selection)

        reader = partial(spec_reader(workspace, name, system, path), content=copies)
        read = partial(_read_selected, reader, prepare_source(path.resolve(), copies.get(path)))
        size = path.stat().st_size // _BYTES_AN_OPERATION if path.is_file() else 0
        if not is_shared(size) or settings.add or settings.remove:  # these read the spec again
            return SystemSource(name, document, data, settings, selection, read(selection), read, copies)
        # The parsed file stays in the other process, and its memory goes back to the system.
        reading = both(partial(meanwhile, name), partial(read, selection), size)[1]
        again = partial(_read_selected, reader, None)
        return SystemSource(name, document, data, settings, selection, reading, again, copies)


def check_system_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,47}", name):
        raise InputError(f"--system {name} won't do as a folder name. Use letters, digits, - and _.")


def _origin(spec: str, allow_refs: Sequence[str]) -> _Origin:
    if spec == "-":
        content = sys.stdin.buffer.read()
        return _Origin(content={"spec.json" if content.lstrip()[:1] == b"{" else "spec.yaml": content})
    if not spec.lower().startswith(("http://", "https://")):
        return _Origin(file=Path(spec))
    from urllib.parse import parse_qsl, urlencode, urlsplit

    from codegen.spec.fetch import fetch_spec

    parts = urlsplit(spec)  # the address is committed, so it must hold no secret
    query = [
        pair
        for pair in parse_qsl(parts.query)
        if not (is_sensitive_name(pair[0]) or pair[0] in ("key", "sig"))
    ]
    public = parts._replace(netloc=parts.netloc.rpartition("@")[2], query=urlencode(query))
    return _Origin(url=public.geturl(), content=fetch_spec(spec, allow_refs))


def _read_system(workspace: Workspace, name: str) -> tuple[Document, System]:
    document = Document.read(workspace.system_file(name))
    return document, document.as_record(System)


def _is_its_spec(workspace: Workspace, name: str, origin: _Origin) -> bool:
    system = _read_system(workspace, name)[1]
    if origin.file:
        return (workspace.root / system.spec).resolve() == origin.file.resolve()
    return origin.url is not None and system.source == origin.url


def _has_lost_its_spec(workspace: Workspace, name: str) -> bool:
    return not _located(workspace, _read_system(workspace, name)[1].spec).exists()


def _slug(text: str) -> str:
    words = [word for word in re.findall(r"[a-z0-9]+", text.lower()) if word not in _GENERIC_WORDS]
    return "" if all(re.fullmatch(r"v?\d+", word) for word in words) else "-".join(words)[:40].rstrip("-")


def spec_reader(
    workspace: Workspace, name: str, system: System, path: Path | None = None
) -> "partial[Reading]":
    """`read_spec` with what the system's file says. `path` is the spec as the user has just named it."""
    path = path or _located(workspace, system.spec)
    allowed = [str(at) if (at := _located(workspace, each)).is_dir() else each for each in system.allow_refs]
    return partial(
        read_spec,
        path,
        project=_project(path),
        overlays=[_located(workspace, each) for each in system.overlays],
        allow_refs=[*allowed, str(_located(workspace, f"specs/{name}"))],
    )


def _read_selected(
    reader: "partial[Reading]", root: Callable[[], Source] | None, selection: Selection
) -> Reading:
    return reader(
        selected=None if selection == Selection() else selection.selects, root=root() if root else None
    )


def _with_selection(data: JsonObject, selection: Selection) -> JsonObject:
    data = data | {"select": {key: value for key, value in msgspec.to_builtins(selection).items() if value}}
    return {key: value for key, value in data.items() if key != "select" or value}


def _with_settings(workspace: Workspace, data: JsonObject, settings: Settings) -> JsonObject:
    data = dict(data)
    folders = [
        relative_path(workspace.root, Path(each)) if Path(each).is_dir() else each
        for each in settings.allow_refs
    ]
    overlays = [relative_path(workspace.root, Path(each)) for each in settings.overlays]
    for key, added in (("overlays", overlays), ("allow_refs", folders)):
        if added:
            data[key] = list(dict.fromkeys([*data.get(key, ()), *added]))
    return data | {key: value for key in ("language", "owner") if (value := getattr(settings, key))}


def _located(workspace: Workspace, relative: str) -> Path:
    return (workspace.root.resolve() / relative.replace("\\", "/")).resolve()


def _project(spec: Path) -> Path:
    """The git checkout or the working folder, if the spec is in it; otherwise just the spec's own folder."""
    here, folder = Path.cwd(), spec.resolve().parent
    project = next((each for each in (here, *here.parents) if (each / ".git").exists()), here)
    return (
        project if folder.is_relative_to(project) and project not in (project.parent, Path.home()) else folder
    )
