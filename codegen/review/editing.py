"""Changing several workspace files together: all is worked out in memory before the first is written."""

import re
from contextlib import AbstractContextManager
from pathlib import Path
from unicodedata import normalize

import msgspec

from codegen.common.data import JsonObject
from codegen.common.errors import InputError
from codegen.common.files import write_files
from codegen.common.parallel import each_of
from codegen.manifest.documents import Document
from codegen.manifest.workspace import Workspace

NOT_UTF8 = "what was typed is not UTF-8 text. Set the terminal to UTF-8, and type it again."
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def locked(workspace: Workspace) -> AbstractContextManager[None]:
    workspace.require_systems()  # a mistyped --out should not gain a lock file
    return workspace.locked()


def typed_text(text: str) -> str:
    """What a person typed, fit to be saved. Python reads bytes that are not UTF-8 as lone surrogates."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(NOT_UTF8) from None
    text = text.replace("\r\n", "\n").strip()
    if _CONTROL.search(text):
        raise InputError("the text holds a control character, as an arrow key can leave. Type it again.")
    return text


def as_keyword(text: str) -> str:
    """`None.` and its full-width spelling are both `None`."""
    return normalize("NFKC", text).strip().rstrip(".。")


class Edits:
    def __init__(self) -> None:
        self._files: dict[Path, tuple[Document, JsonObject]] = {}

    def data(self, document: Document) -> JsonObject:
        """What the file holds now, to be changed in place. A person may have edited it since it was read."""
        if (path := document.path) not in self._files:
            current = document if document.is_current() else Document.read(path)
            self._files[path] = current, msgspec.to_builtins(current.data)  # a quick deep copy
        return self._files[path][1]

    def save(self) -> bool:
        """False if nothing has changed."""
        from codegen.yamlio.edit import rewrite  # slow to import

        files = [
            *reversed(self._files.values())
        ]  # the file that names a question goes last, so a rerun finds it
        texts = each_of(lambda file: rewrite(file[0].text, file[1], file[0].data), files)
        changed = {old.path: text for (old, _), text in zip(files, texts, strict=True) if text != old.text}
        write_files(changed, seen={old.path: old.text for old, _ in files})
        return bool(changed)
