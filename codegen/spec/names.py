"""Names for shared schemas. They become file names, so they must last and be safe on any system.

A name comes from the schema's place alone. Only two unnamed places that read alike depend on order.
"""

import os
import re
import zlib
from pathlib import Path
from typing import Any

from codegen.common.data import as_map
from codegen.spec.references import SCHEMA_SECTIONS, schema_sections
from codegen.spec.source import Place, Source
from codegen.text.words import unaccented

_MAX_BYTES = 90
_SAFE = re.compile(r"[A-Za-z0-9_](?:[A-Za-z0-9_.-]{0,88}[A-Za-z0-9_])?")
_DEVICES = {"con", "prn", "aux", "nul"} | {f"{port}{digit}" for port in ("com", "lpt") for digit in range(10)}

_FILLER = frozenset(".. components schemas definitions $defs models paths properties content schema".split())


class Names:
    def __init__(self, root: Source) -> None:
        self._root = root
        self._taken: set[str] = set()
        self._declared: dict[int, str] = {}
        for entries, _ in schema_sections(root):
            own = {key: raw for key, raw in entries.items() if as_map(raw).keys() - {"$ref"}}
            for _, key, name in sorted(((name := safe_name(key)) != key, key, name) for key in own):
                self._declared.setdefault(id(own[key]), self._claim(name, key))

    def is_declared(self, place: Place) -> bool:
        """Whether the spec's author made this a schema of its own: an entry of a section, or a file."""
        return place[-3:-1] == SCHEMA_SECTIONS[0] or len(place) <= 2 or place[-2] in ("definitions", "$defs")

    def new(self, raw: Any, place: Place) -> str:
        if id(raw) in self._declared:
            return self._declared.pop(id(raw))
        anchored = place[0].aliased.get(id(raw))
        file, keys = self._file_steps(place[0]), list(map(str, anchored[:1] if anchored else place[1:]))
        steps = file + (keys[1:] if file[-1:] == keys[:1] else keys)
        words = (_plain_word(step) for step in _distinctive(steps) or steps[-1:])
        return self._claim(safe_name(".".join(filter(None, words))), "/".join(steps))

    def _file_steps(self, source: Source) -> list[str]:
        if source is self._root:
            return []
        if isinstance(source.address, str):
            path = source.address.partition("//")[2]
        elif source.address.anchor == Path(self._root.address).anchor:
            path = os.path.relpath(source.address, Path(self._root.address).parent)
        else:
            path = source.address.name
        return re.split(r"[/\\]", re.sub(r"\.(?:ya?ml|json)$", "", path))

    def _claim(self, name: str, origin: str) -> str:
        claimed = name
        while claimed.lower() in self._taken:
            claimed, origin = f"{name}-{_digest(origin)}", f"{origin}+"
        self._taken.add(claimed.lower())
        return claimed


def _distinctive(steps: list[str]) -> list[str]:
    """The steps worth keeping in a name: all property names, but no filler words or media types."""
    distinctive, is_property = [], False
    for step in steps:
        if is_property or not (step in _FILLER or ("/" in step and not step.startswith("/"))):
            distinctive.append(step)
        is_property = step == "properties" and not is_property
    return distinctive


def _plain_word(text: str) -> str:
    if text.isascii():
        return re.sub(r"[^A-Za-z0-9_.-]+", "_", text).strip("_.-")
    return re.sub(r"[^A-Za-z0-9_.\u3400-\u9fff-]+", "_", unaccented(text)).strip("_.-")


def safe_name(wanted: str) -> str:
    """A name that any file system takes: ASCII or Chinese, of bounded length, and no device of Windows."""
    name = wanted
    if not _SAFE.fullmatch(name):
        name = _plain_word(name) or f"schema-{_digest(wanted)}"
        if len(encoded := name.encode()) > _MAX_BYTES:
            tail = encoded[-(_MAX_BYTES - 7) :].decode(errors="ignore").split(".", 1)[-1].lstrip("_.-")
            name = f"{tail or 'schema'}-{_digest(wanted)}"
    return f"_{name}" if name.partition(".")[0].lower() in _DEVICES else name


def _digest(text: Any) -> str:
    return f"{zlib.crc32(str(text).encode()):08x}"[:6]
