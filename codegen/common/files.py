"""Reading text, and writing it so that a file is never seen half-written."""

import json
import os
import threading
import zlib
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from codegen.common.errors import InputError

_CREATE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
_SYNCS_AT_ONCE = 16  # they share the waits for the disk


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


def read_generated(path: Path) -> bytes:
    """A file of ours as we wrote it, though git may have checked it out with CRLF."""
    return read_bytes(path).replace(b"\r\n", b"\n")


def relative_path(folder: Path, path: Path) -> str:
    """The path relative to the folder, with `/` on every system."""
    full, start = path.resolve(), folder.resolve()
    return (Path(os.path.relpath(full, start)) if full.drive == start.drive else full).as_posix()


def checksum(content: bytes) -> int:
    """The same whichever line ends git checked the file out with."""
    return zlib.crc32(content.replace(b"\r\n", b"\n") if b"\r" in content else content)


def write_file(path: Path, content: str | bytes, durable: bool = False) -> None:
    """Replace the file in one step, making its folder if need be. `durable` is for people's own words."""
    write_files({path: content}, durable)


def write_files(
    files: Mapping[Path, str | bytes], durable: bool = True, seen: Mapping[Path, str] | None = None
) -> None:
    """As `write_file`, but all are written before any is replaced. Each must still hold what `seen` says."""
    # People may have linked a file from elsewhere.
    targets = {path: path.resolve() if durable and path.is_symlink() else path for path in files}
    partials = {path: target.with_name(f".{target.name}.partial") for path, target in targets.items()}
    try:
        for path, content in files.items():
            if not path.parent.is_dir():
                path.parent.mkdir(parents=True, exist_ok=True)
            _create(partials[path], content.encode() if isinstance(content, str) else content)
        if durable and files:
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(_SYNCS_AT_ONCE) as pool:
                syncs = {path: pool.submit(_sync, partials[path], targets[path]) for path in files}
            for path in files:
                syncs[path].result()
        for path in files:
            if seen and read_text(path) != seen[path]:
                raise InputError("was edited while gen was running, and is left as it is. Run again.", path)
            partials[path].replace(targets[path])
            del partials[path]
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        for partial in partials.values():
            with suppress(OSError):
                partial.unlink()


def _sync(partial: Path, target: Path) -> None:
    with partial.open("r+b", buffering=0) as file:
        os.fsync(file.fileno())
    with suppress(FileNotFoundError):
        partial.chmod(target.stat().st_mode)


def create_folder(folder: Path, files: Mapping[str, bytes]) -> bool:
    """Fill a new folder out of sight, so that it appears whole. False if the folder is there already.

    The names in `files` may hold `/`.
    """
    if folder.exists():
        return False
    partial = folder.with_name(f".{folder.name}.{os.urandom(4).hex()}.partial")
    try:
        for inner in {name.rpartition("/")[0] for name in files}:
            (partial / inner).mkdir(parents=True, exist_ok=True)
        _create_all([(f"{partial}/{name}", content) for name, content in files.items()])
        partial.rename(folder)
    except OSError as error:
        if folder.exists():
            return False
        raise _unwritable(folder, error) from None
    finally:
        if partial.exists():
            import shutil

            shutil.rmtree(partial, ignore_errors=True)
    return True


def _create_all(files: list[tuple[str, bytes]]) -> None:
    """From both ends at once, which nearly halves the time. Not in a pool, whose import would take that back."""
    waiting, errors = deque(files), []

    def create(take: Callable[[], tuple[str, bytes]]) -> None:
        try:
            with suppress(IndexError):  # none is left
                while True:
                    _create(*take())
        except OSError as error:
            errors.append(error)

    (helper := threading.Thread(target=create, args=(waiting.pop,))).start()
    try:
        create(waiting.popleft)
    finally:
        waiting.clear()
        helper.join()
    if errors:
        raise errors[0]


def _create(path: Path | str, content: bytes) -> None:
    """Without a file object, which would cost half as much again."""
    descriptor = os.open(path, _CREATE, 0o666)
    try:
        while content:
            content = content[os.write(descriptor, content) :]
    finally:
        os.close(descriptor)


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"can't be written: {error.strerror}. Fix that and run again.", path)
