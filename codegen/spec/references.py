"""Following `$ref`, as the standard has it and as real specs write it, into the files that it may open."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin

from codegen.common.data import as_map
from codegen.common.errors import InputError
from codegen.spec.diagnostics import Diagnostics
from codegen.spec.source import Found, Place, Source

_SCHEME = r"[a-zA-Z][a-zA-Z0-9+.-]+:|//|\\\\"
SCHEMA_SECTIONS = (("components", "schemas"), ("definitions",))
_IDENTIFIERS = {"$id": "", "$self": "", "$anchor": "#", "$dynamicAnchor": "#"}
_MAX_HOPS = 100
_DANGLING = ("leads to nothing", "Correct it, or add what it names.")


class BrokenReferenceError(Exception):
    """`problem` finishes the sentence "The reference X ..."."""

    def __init__(self, problem: str, cure: str, rule: str = "broken-reference") -> None:
        self.problem, self.cure, self.rule = problem, cure, rule


class Sources:
    def __init__(
        self,
        path: Path,
        project: Path,
        allowed: Sequence[str],
        content: Mapping[Path, bytes],
        root: Source | None,
    ) -> None:
        self._content = {file.resolve(): data for file, data in content.items()}
        self._allowed = allowed
        self._folders = [project.resolve(), path.parent.resolve(), path.resolve().parent]
        self._folders += [(project / each).resolve() for each in allowed if each and "://" not in each]
        root = root or Source(path.resolve(), self._content.get(path.resolve()))
        self.root = copy(root)  # an overlay replaces its data
        self._known: dict[Path | str, Source | BrokenReferenceError] = {self.root.address: self.root}
        self._address = cache(self._find_address)
        self.size = len(self.root.content)
        """Bytes in all the files opened so far."""

    @property
    def opened(self) -> list[Source]:
        return [each for each in self._known.values() if isinstance(each, Source)]

    def open(self, link: str, beside: Source) -> Source:
        """The document at `link`, a reference without its fragment."""
        address = self._address(link, beside.address)
        if address not in self._known:
            try:
                source = self._known[address] = self._read(address)
                self.size += len(source.content)
            except InputError as error:
                problem = "leads to a file that can't be read"
                self._known[address] = BrokenReferenceError(problem, str(error))
        found = self._known[address]
        if isinstance(found, BrokenReferenceError):
            raise found
        return found

    def _find_address(self, link: str, base: Path | str) -> Path | str:
        try:
            if isinstance(base, str) or re.match(_SCHEME, link):
                return urljoin(base, link) if isinstance(base, str) else link
            return Path(os.path.realpath(base.parent / unquote(link).replace("\\", "/")))
        except ValueError:
            raise BrokenReferenceError("is no valid address", "Correct it.") from None

    def _read(self, address: Path | str) -> Source:
        if isinstance(address, str):
            from codegen.spec import fetch

            if not fetch.is_allowed(address, self._allowed):
                cure = "If you trust the host, add it to allow_refs in the system's file."
                raise BrokenReferenceError("leads to a host that is not allowed", cure, "refused-reference")
            return Source(*fetch.download(address, lambda url: fetch.is_allowed(url, self._allowed)))
        if address in self._content:
            return Source(address, self._content[address])
        if not any(address.is_relative_to(folder) for folder in self._folders):
            cure = "Move the file, or add its folder to allow_refs in the system's file."
            raise BrokenReferenceError(
                "leads outside the project and the spec's folder", cure, "refused-reference"
            )
        if not os.path.isfile(address):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            raise BrokenReferenceError("leads to no file", "Correct the path, or add the file.")
        return Source(address)


def is_reference(value: Any) -> bool:
    """A property that is merely called `$ref` holds a schema, not text."""
    return type(value) is dict and type(value.get("$ref")) is str


def schema_sections(root: Source) -> Iterator[tuple[dict[Any, Any], Place]]:
    """Each map in which a spec may declare schemas by name."""
    for section in SCHEMA_SECTIONS:
        entries = root.data
        for key in section:
            entries = as_map(entries).get(key)
        yield as_map(entries), (root, *section)


class References:
    def __init__(self, sources: Sources, diagnostics: Diagnostics) -> None:
        self.root = sources.root
        self.sources, self.diagnostics = sources, diagnostics
        self._targets: dict[tuple[Source, str], Found] = {}
        self._identified: dict[Source, dict[str, Found]] = {}
        self._hops = 0

    def target(self, ref: Any, place: Place) -> Found | None:
        """The value that the reference leads to, through any chain of references. If none, a flaw is recorded."""
        if type(ref) is not str:
            cure = "Put it in quotes: in YAML, a bare # starts a comment."
            self.diagnostics.add((*place, "$ref"), "broken-reference", "A reference holds no text.", cure)
            return None
        self._hops = 0
        try:
            return self._targets.get((place[0], ref)) or self._find(ref, place)
        except BrokenReferenceError as error:
            self.diagnostics.add(
                (*place, "$ref"), error.rule, f"The reference {ref[:200]} {error.problem}.", error.cure
            )
            return None

    def follow(self, value: Any, place: Place) -> Found:
        """Anything but a schema, with its reference followed. Keys beside the reference win."""
        if type(value) is not dict or "$ref" not in value:
            return value, place
        if len(value) == 1 and type(ref := value["$ref"]) is str:
            known = self._targets.get((place[0], ref))
            if known and type(known[0]) is dict and "$ref" not in known[0]:  # the usual case
                return known
        beside: dict[str, Any] = {}
        for _ in range(_MAX_HOPS):
            if type(value) is not dict or type(value.get("$ref", {})) in (dict, bool):
                return (value | beside if beside and type(value) is dict else value), place
            if len(value) > 1:
                beside = {key: each for key, each in value.items() if key != "$ref"} | beside
            found = self.target(value["$ref"], place)
            if found is None:
                return beside or None, place
            value, place = found
        self.diagnostics.add(
            place, "broken-reference", "References lead round in a ring.", "Point one at content."
        )
        return None, place

    def _find(self, ref: str, place: Place) -> Found:
        self._hops += 1
        if self._hops > _MAX_HOPS:
            raise BrokenReferenceError("leads round in a ring", "Point it at content.")
        try:
            written = self._as_written(ref, place[0])
        except BrokenReferenceError:
            if meant := self._as_meant(ref, place):
                return self._past_bare(meant)
            raise
        found = self._targets[place[0], ref] = self._past_bare(written)
        return found

    def _past_bare(self, found: Found) -> Found:
        value, place = found
        return self._find(value["$ref"], place) if is_reference(value) and len(value) == 1 else found

    def _as_written(self, ref: str, source: Source) -> Found:
        link, _, fragment = ref.strip().partition("#")
        if link:
            if ":" in link and (identified := self._identifiers(source).get(link)):
                return self._point(identified, fragment)
            source = self.sources.open(link, source)
        if fragment and not unquote(fragment).startswith("/"):
            if anchored := self._identifiers(source).get(f"#{fragment}"):
                return anchored
            fragment = f"/{fragment}"
        if not fragment and source is self.root:
            raise BrokenReferenceError(*_DANGLING)
        return self._point((source.data, (source,)), fragment)

    def _as_meant(self, ref: str, place: Place) -> Found | None:
        """The target of a reference with a common mistake in it, such as a bare schema name."""
        link, _, fragment = ref.strip().partition("#")
        source = place[0]
        tries: list[tuple[Found, str]] = []
        if link and (identified := self._identifiers(source).get(link)):
            tries.append((identified, fragment))
        if not link:
            # A pasted JSON Schema keeps pointing at its own root, as in `#/$defs/Line`.
            first = fragment.split("/")[1:2]
            enclosing = _enclosing_schemas(place)
            tries += [
                (each, fragment) for each in enclosing if not fragment or (first and first[0] in each[0])
            ]
            tries.append(((self.root.data, (self.root,)), fragment or "/"))
        name = link if not fragment else "" if link else _name_in_section(fragment)
        for section in SCHEMA_SECTIONS if name else ():
            escaped = name.replace("~", "~0").replace("/", "~1")
            tries.append(((self.root.data, (self.root,)), "/".join(("", *section, escaped))))
        for start, pointer in tries:
            try:
                return self._point(start, pointer)
            except BrokenReferenceError:
                continue
        # Springfox refers to these containers without ever defining them.
        container = unquote(name).partition("«")[0]
        kind = {"Map": "object", "HashMap": "object", "List": "array", "Set": "array"}.get(container)
        return ({"type": kind}, place) if kind and "«" in unquote(name) else None

    def _point(self, start: Found, pointer: str) -> Found:
        value, place = start
        for token in pointer.split("/")[1:]:
            key = _key(value, token)
            if key is None and is_reference(value):
                value, place = self._find(value["$ref"], place)
                key = _key(value, token)
            if key is None:
                raise BrokenReferenceError(*_DANGLING)
            value, place = value[key], (*place, key)
        return value, place

    def _identifiers(self, source: Source) -> dict[str, Found]:
        """What the document names with `$id`, `$anchor` or `$self`."""
        if source not in self._identified:
            names = self._identified[source] = {}
            marked = any(word in source.text for word in _IDENTIFIERS)
            waiting: list[Found] = [(source.data, (source,))] if marked else []
            for value, place in waiting:  # grows as it goes
                for keyword, prefix in _IDENTIFIERS.items():
                    if type(name := as_map(value).get(keyword)) is str:
                        for each in (name.rstrip("#"), name.rpartition("/")[2], "/" + name.split("/", 3)[-1]):
                            names.setdefault(prefix + each, (value, place))
                inside = enumerate(value) if type(value) is list else as_map(value).items()
                waiting += [(each, (*place, key)) for key, each in inside if type(each) in (dict, list)]
        return self._identified[source]


def _key(value: Any, token: str) -> Any:
    """The key or index that a pointer's token names, whether or not its writer escaped it."""
    for spelling in (unquote(token), token):
        key = spelling.replace("~1", "/").replace("~0", "~")
        if type(value) is dict and key in value:
            return key
        if type(value) is list and key.isdecimal() and len(key) < 10 and int(key) < len(value):
            return int(key)
    return None


def _name_in_section(fragment: str) -> str:
    prefixes = ("/" + "/".join(section) + "/" for section in SCHEMA_SECTIONS)
    return next((fragment.removeprefix(each) for each in prefixes if fragment.startswith(each)), "")


def _enclosing_schemas(place: Place) -> list[Found]:
    """The schemas around a place that could have been documents of their own, innermost first."""
    found: list[Found] = []
    value = place[0].data
    for end in range(2, len(place) + 1):
        key = place[end - 1]
        value = value[key] if type(value) is list and key in range(len(value)) else as_map(value).get(key)
        is_root = key == "schema" or place[1 : end - 1] in SCHEMA_SECTIONS
        if type(value) is dict and (is_root or "$id" in value or "$defs" in value or "definitions" in value):
            found.append((value, place[:end]))
    return found[::-1]
