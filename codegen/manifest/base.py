"""The merge base: what was last drafted, one JSON line for each file, so that git can merge it.

Git can leave a file beside a base that it was not merged from. So each file names its draft in a comment,
the stamp.
"""

import re
import zlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from codegen.common.errors import InputError
from codegen.common.files import decode, read_bytes

Kind = Literal["inputs", "replaced", "schema", "system", "tool"]
BaseKey = tuple[Kind, str]
"""The name is `""` for the system, `METHOD /path` for a tool, or a schema's name. The other kinds are bookkeeping."""
Encoded = bytes | msgspec.Raw

WORDING_VERSION = 2
"""Raise it when a release words its drafts differently."""
_STAMP = re.compile(r"^# Merged from draft (\d+)-([0-9a-f]{8})\b.*\n?", re.MULTILINE)


class Stamp(NamedTuple):
    digest: int
    wording: int = WORDING_VERSION

    @classmethod
    def of(cls, draft: Encoded) -> "Stamp":
        return cls(zlib.crc32(draft))

    @classmethod
    def in_text(cls, text: str) -> "Stamp | None":
        return cls(int(found[2], 16), int(found[1])) if (found := _STAMP.search(text)) else None

    @property
    def line(self) -> str:
        return f"# Merged from draft {self.wording}-{self.digest:08x}. Keep this line.\n"

    def put_in(self, text: str) -> str:
        """`text` with this stamp in place of its old one, or else below its first line if that is a comment."""
        old = _STAMP.search(text)
        at = old.start() if old else text.find("\n") + 1 if text.startswith("#") else 0
        return (
            text[:at] + self.line.replace("\n", "\r\n" if "\r\n" in text else "\n") + without_stamp(text[at:])
        )


def without_stamp(text: str) -> str:
    return _STAMP.sub("", text)


class Base:
    """Drafts are decoded only when asked for, since most are just compared with a fresh one."""

    def __init__(
        self, encoded: Mapping[BaseKey, Encoded], others: Sequence[tuple[BaseKey, Encoded]] = ()
    ) -> None:
        self.encoded = encoded
        self.others = others
        """Rows that `encoded` has another version of, since git kept both sides of a merge."""
        self.is_tidy = not others

    @classmethod
    def read(cls, path: Path) -> "Base":
        return cls.parse(read_bytes(path), path) if path.exists() else cls({})

    @classmethod
    def parse(cls, content: bytes, path: Path) -> "Base":
        if not content.startswith(b'["'):
            content = decode(content, path).encode()
        if has_markers := b"\n=======" in content:  # each side may know tools that the other doesn't
            content = re.sub(rb"(?m)^[<|=>]{7}.*", b"", content)
        try:
            rows = msgspec.json.Decoder(tuple[Any, str, msgspec.Raw]).decode_lines(content)
            encoded = {(kind, name): draft for kind, name, draft in rows}
        except (msgspec.DecodeError, TypeError):
            message = "the merge base is damaged. Restore it from git, then run gen manifests."
            raise InputError(message, path) from None
        base = cls(
            encoded, [((kind, name), each) for kind, name, each in rows if encoded[kind, name] is not each]
        )
        base.is_tidy &= not has_markers
        return base

    def get(self, kind: Kind, name: str) -> Any:
        draft = self.encoded.get((kind, name))
        return None if draft is None else msgspec.json.decode(draft)

    @cached_property
    def by_digest(self) -> dict[int, Encoded]:
        return {Stamp.of(draft).digest: draft for _, draft in (*self.encoded.items(), *self.others)}

    @property
    def has_stamps(self) -> bool:
        """False for a base of release 0.1, whose files have none."""
        return ("inputs", "") in self.encoded

    def differences(self, other: "Base") -> set[BaseKey]:
        ours, theirs = self.encoded, other.encoded
        shared = ours.keys() & theirs.keys()
        return (ours.keys() ^ theirs.keys()) | {
            key for key in shared if bytes(ours[key]) != bytes(theirs[key])
        }

    def to_bytes(self) -> bytes:
        drafts = sorted([*self.others, *self.encoded.items()], key=lambda row: row[0])
        rows = [(*key, msgspec.Raw(draft)) for key, draft in drafts]
        return msgspec.json.Encoder().encode_lines(rows)
