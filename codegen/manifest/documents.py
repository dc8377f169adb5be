"""A workspace file as it stands on disk, and saving a change to it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from codegen.common.data import JsonObject, Keys
from codegen.common.errors import InputError
from codegen.common.files import read_text, write_file
from codegen.manifest.model import MANIFEST_VERSION, RISK_SPELLINGS, Manifest
from codegen.yamlio import read as yaml_read
from codegen.yamlio.records import T, parse_mapping, to_record

MANIFEST_HEADER = "# yaml-language-server: $schema=../../manifest.schema.json\n"


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    data: JsonObject

    @classmethod
    def read(cls, path: Path) -> "Document":
        text = read_text(path)
        return cls(path, text, parse_mapping(text, path))

    def is_current(self) -> bool:
        """Whether the file still holds this text."""
        try:
            return read_text(self.path) == self.text
        except InputError:
            return False

    @cached_property
    def locate(self) -> Callable[[Keys], tuple[int, int]]:
        """From keys to a line and column."""
        return yaml_read.locator(self.text)

    def as_record(self, kind: type[T]) -> T:
        return to_record(self.data, kind, self.path, self.text)

    def save(self, wanted: JsonObject) -> "Document":
        """Write `wanted`, keeping the comments and every byte that need not change."""
        from codegen.yamlio.edit import rewrite

        text = rewrite(self.text, wanted, self.data)
        if text != self.text:
            write_file(self.path, text, durable=True)
        return Document(self.path, text, wanted)


def plain_word(word: str) -> str:
    """`High` and `L2` are both read as `high`."""
    return RISK_SPELLINGS.get(word.lower(), word.lower())


def to_manifest(document: Document) -> Manifest:
    """The typed manifest. A part left blank is read as empty."""
    data = dict(document.data)
    version = data.get("manifest_version")
    if isinstance(version, int) and version > MANIFEST_VERSION:
        raise InputError(f"is a version {version} manifest. Upgrade manifestgen to read it.", document.path)
    for key in ("status", "risk_level", "data_sensitivity"):
        if isinstance(word := data.get(key), str):
            data[key] = plain_word(word)
    if isinstance(parts := data.get("description"), dict):
        data["description"] = {part: text for part, text in parts.items() if text is not None}
    if isinstance(hidden := data.get("hidden"), dict):
        data["hidden"] = {name: injected or {} for name, injected in hidden.items()}
    given = {key: value for key, value in data.items() if value is not None}
    return to_record(given, Manifest, document.path, document.text)
