"""The catalog folder: a file for each format, and release.json, which holds their digests."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from codegen.catalog.formats.providers import FORMATS
from codegen.catalog.release import Release
from codegen.common.errors import InputError
from codegen.common.files import read_generated, write_file

_RECORD = "release.json"
_PRETTIER = """\
# Keeps prettier from reformatting these files, whose digests are published.
requirePragma: true
overrides:
  - files: "*"
    options: { parser: yaml }
"""


class _Record(msgspec.Struct):
    release_version: int = 1
    version: str | None = None
    digest: str = ""
    files: dict[str, str] = {}


def file_name(format_name: str) -> str:
    return "prompt.md" if format_name == "prompt" else f"{format_name}.json"


def digest_of(release: Release) -> str:
    return _record(_files(release), None).digest


def released_version(folder: Path) -> str | None:
    try:
        return msgspec.json.decode(_read(folder / _RECORD), type=_Record).version
    except msgspec.DecodeError:
        return None  # the record is then stale, which is what gets reported


def publish(release: Release, folder: Path, formats: Sequence[str], *, check: bool) -> None:
    """Notes in `release` what is stale in the folder and, unless `check`, brings the folder up to date."""
    present = [name for name in (*map(file_name, FORMATS), _RECORD) if (folder / name).exists()]
    others = (file_name(each) for each in FORMATS if formats and each not in formats)
    release.untouched = [name for name in others if name in present]
    files = _files(release) | {name: _read(folder / name) for name in release.untouched}
    record = _record(files, release.style.version)
    files[_RECORD] = msgspec.json.format(msgspec.json.encode(record)) + b"\n"
    release.digest = record.digest
    release.stale = {
        name: "left over" if name not in files else "out of date" if name in present else "missing"
        for name in dict.fromkeys([*files, *present])
        if files.get(name) != _read(folder / name)
    }
    if check:
        return
    if not (folder / ".prettierrc").exists():
        write_file(folder / ".prettierrc", _PRETTIER)
    for name in release.stale:
        if name in files:
            write_file(folder / name, files[name])
            continue
        try:
            (folder / name).unlink()
        except OSError as error:
            raise InputError(f"is left over and can't be deleted: {error.strerror}.", folder / name) from None


def _files(release: Release) -> dict[str, bytes]:
    return {file_name(name): content for name, content in release.files.items()}


def _record(files: Mapping[str, bytes], version: str | None) -> _Record:
    """Its digest is the SHA-256 of what `sha256sum` prints for these files, in name order."""
    hashes = {name: hashlib.sha256(files[name]).hexdigest() for name in sorted(files)}
    listing = "".join(f"{each}  {name}\n" for name, each in hashes.items())
    return _Record(
        version=version, digest=f"sha256:{hashlib.sha256(listing.encode()).hexdigest()}", files=hashes
    )


def _read(path: Path) -> bytes:
    return read_generated(path) if path.exists() else b""
