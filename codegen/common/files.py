"""Reading text, and writing it so that a file is never seen half-written."""

import json
import os
from pathlib import Path

from codegen.common.errors import InputError


def decode(data: bytes, name: Path | str) -> str:
    """UTF-8, UTF-16 or UTF-32, as YAML and JSON allow. Any other encoding could only be guessed."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            "this is not UTF-8 text (it may be GBK or Windows-1252). Save the file as UTF-8.", name, line
        ) from None


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"can't be read: {error.strerror}. Check the path.", path) from None


def read_text(path: Path) -> str:
    """The file's text, with its line ends as they are."""
    return decode(read_bytes(path), path)


def write_file(path: Path, content: str | bytes) -> None:
    """Replace the file in one step, making its folder if need be."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        os.replace(partial, path)  # noqa: PTH105
    except OSError as error:
        if partial.is_file():
            partial.unlink()
        raise InputError(f"can't be written: {error.strerror}. Fix that and run again.", path) from None
