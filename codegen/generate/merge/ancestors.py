"""Finding the draft that a file was last merged from.

It is nearly always in the base. After `git restore`, a revert or a merge that took one side, it may be
only in git's history of the base.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec

from codegen.common.data import JsonObject
from codegen.common.errors import InputError
from codegen.manifest.base import WORDING_VERSION, Base, BaseKey, Encoded, Stamp
from codegen.manifest.documents import Document

_MOST_VERSIONS = 100


class Ancestor(NamedTuple):
    draft: JsonObject
    stamp: Stamp

    @property
    def is_reworded(self) -> bool:
        """Whether a release that worded its drafts differently drafted it."""
        return self.stamp.wording != WORDING_VERSION


class Ancestors:
    def __init__(self, base: Base, path: Path) -> None:
        self.base = base
        self._unread = _versions_in_git(path)
        self._earlier: dict[int, Encoded] = {}
        self._unstamped: Base | None = None if base.has_stamps else base

    def of(self, document: Document, key: BaseKey, fresh: JsonObject | None = None) -> Ancestor | None:
        """`key` is where the base holds the latest draft of this file."""
        draft = self.base.encoded.get(key)
        if stamp := Stamp.in_text(document.text):
            if draft is None or Stamp.of(draft).digest != stamp.digest:
                draft = self._by_digest(stamp.digest, (document.data, fresh))
        elif (old := self._before_stamps()) and key in old.encoded:
            versions = {bytes(each) for other, each in (*old.others, (key, old.encoded[key])) if other == key}
            draft = versions.pop()
            if versions:  # git kept both sides of a merge, and nothing says which side the file is from
                return None
            stamp = Stamp(Stamp.of(draft).digest, wording=1)
        return None if draft is None else Ancestor(msgspec.json.decode(draft), stamp or Stamp.of(draft))

    def _by_digest(self, digest: int, candidates: Iterable[object]) -> Encoded | None:
        if digest in self.base.by_digest:
            return self.base.by_digest[digest]
        # A file that nobody has edited is its own draft, and an interrupted run leaves the fresh one's stamp.
        for draft in map(msgspec.json.encode, candidates):
            if Stamp.of(draft).digest == digest:
                return draft
        while digest not in self._earlier and self._read_one_more():
            pass
        return self._earlier.get(digest)

    def _before_stamps(self) -> Base | None:
        while self._unstamped is None and self._read_one_more():
            pass
        return self._unstamped

    def _read_one_more(self) -> bool:
        if version := next(self._unread, None):
            for digest in version.by_digest.keys() - chain(self.base.by_digest, self._earlier):
                self._earlier[digest] = bytes(version.by_digest[digest])
            self._unstamped = self._unstamped or (None if version.has_stamps else version)
        return version is not None


def _versions_in_git(path: Path) -> Iterator[Base]:
    """The staged base, then the committed ones, newest first. None where there is no git."""
    import subprocess

    def git(*arguments: str) -> bytes:
        try:
            return subprocess.run(["git", *arguments], cwd=path.parent, capture_output=True).stdout
        except OSError:
            return b""

    options = ("--all", "--reflog", "--full-history", f"--max-count={_MOST_VERSIONS}")
    for commit in ("", *git("rev-list", *options, "--", path.name).decode().split()):
        if content := git("cat-file", "blob", f"{commit}:./{path.name}"):
            with suppress(InputError):
                yield Base.parse(content, path)
