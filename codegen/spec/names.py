"""Names for shared schemas. They become file names, so they must last and be safe on any system.

A name comes from the schema's place alone. Only two unnamed places that read alike depend on order.
"""

import os
import re
import unicodedata
import zlib
from pathlib import Path
from typing import Any

from codegen.spec.references import SCHEMA_SECTIONS
from codegen.spec.source import Place, Source, mapping

_MAX_BYTES = 90
_SAFE = re.compile(r"[A-Za-z0-9_](?:[A-Za-z0-9_.-]{0,88}[A-Za-z0-9_])?")
_UNSAFE = re.compile(r"[^A-Za-z0-9_.\u3400-\u9fff-]+")
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)
_MEDIA_TYPE = re.compile(r"[\w*]+/[^/]+")
_FILLER = frozenset(
    {
        "..",
        "components",
        "schemas",
        "definitions",
        "$defs",
        "models",
        "paths",
        "properties",
        "content",
        "schema",
    }
)


class Names:
    def __init__(self, root: Source) -> None:
        self._root = root
        self._taken: set[str] = set()
        self._declared: dict[Place, str] = {}
        for section in SCHEMA_SECTIONS:
            entries = root.data
            for key in section:
                entries = mapping(entries).get(key)
            wanted = [(safe_name(str(key)), key) for key in mapping(entries)]
            for name, key in sorted(wanted, key=lambda pair: (pair[0] != pair[1], str(pair[1]))):
                self._declared[root, *section, key] = self._claim(name, str(key))

    def is_declared(self, place: Place) -> bool:
        """Whether the spec's author made this a schema of its own: an entry of a section, or a file."""
        return place[-3:-1] == SCHEMA_SECTIONS[0] or len(place) <= 2 or place[-2] in ("definitions", "$defs")

    def new(self, place: Place, anchor: str = "") -> str:
        if place in self._declared:
            return self._declared.pop(place)
        steps = [*self._file_steps(place[0]), *map(str, [anchor] if anchor else place[1:])]
        telling = [step for step in steps if step not in _FILLER and not _MEDIA_TYPE.fullmatch(step)]
        words = (_UNSAFE.sub("_", _unaccented(step)).strip("_") for step in telling or steps[-1:])
        return self._claim(safe_name(".".join(dict.fromkeys(filter(None, words)))), "/".join(steps))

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


def _unaccented(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))


def safe_name(wanted: str) -> str:
    name = wanted
    if not _SAFE.fullmatch(name):
        name = _UNSAFE.sub("_", _unaccented(name)).strip("_.-") or f"schema-{_digest(wanted)}"
        if len(encoded := name.encode()) > _MAX_BYTES:
            tail = encoded[-(_MAX_BYTES - 7) :].decode(errors="ignore").lstrip("_.-")
            name = f"{tail}-{_digest(wanted)}"
    return f"_{name}" if _DEVICE.match(name) else name


def _digest(text: Any) -> str:
    return f"{zlib.crc32(str(text).encode()):08x}"[:6]
