"""Reading text, and writing it so that a file is never seen half-written."""

import json
import os
from contextlib import suppress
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


def write_file(path: Path, content: str | bytes, durable: bool = False) -> None:
    """Replace the file in one step, making its folder if need be. `durable` is for people's own words."""
    folder, name = os.path.split(path)  # pathlib would cost more than the write, over thousands of files
    partial = f"{folder or '.'}/.{name}.partial"
    try:
        if not os.path.isdir(folder or "."):
            os.makedirs(folder, exist_ok=True)
        with open(partial, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(partial, path)
    except OSError as error:
        with suppress(OSError):
            os.unlink(partial)
        raise InputError(f"can't be written: {error.strerror}. Fix that and run again.", path) from None
