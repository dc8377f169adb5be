"""The files that a spec's references may open."""

import os
import re
from collections.abc import Mapping, Sequence
from copy import copy
from pathlib import Path

from codegen.common.errors import InputError
from codegen.spec.source import Source

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//|\\\\")


class BrokenReferenceError(Exception):
    """`problem` finishes the sentence "The reference X ..."."""

    def __init__(self, problem: str, cure: str, rule: str = "broken-reference") -> None:
        self.problem, self.cure, self.rule = problem, cure, rule


def unquote(text: str) -> str:
    if "%" not in text:
        return text
    from urllib import parse

    return parse.unquote(text)


class Sources:
    def __init__(
        self,
        path: Path,
        project: Path,
        allowed: Sequence[str],
        content: Mapping[Path, bytes],
        root: Source | None,
    ) -> None:
        self._content = {file.resolve(): data for file, data in content.items()}
        self._allowed = allowed
        self._folders = [project.resolve(), path.parent.resolve(), path.resolve().parent]
        self._folders += [(project / each).resolve() for each in allowed if each and "://" not in each]
        root = root or Source(path.resolve(), self._content.get(path.resolve()))
        self.root = copy(root)  # an overlay replaces its data
        self._known: dict[Path | str, Source | BrokenReferenceError] = {self.root.address: self.root}
        self._addresses: dict[tuple[Source, str], Path | str] = {}
        self.size = len(self.root.content)
        """Bytes in all the files opened so far."""

    @property
    def opened(self) -> list[Source]:
        return [each for each in self._known.values() if isinstance(each, Source)]

    def open(self, link: str, beside: Source) -> Source:
        """The document at `link`, a reference without its fragment."""
        if (beside, link) not in self._addresses:
            self._addresses[beside, link] = self._address(link, beside.address)
        address = self._addresses[beside, link]
        if address not in self._known:
            try:
                source = self._known[address] = self._read(address)
                self.size += len(source.content)
            except InputError as error:
                problem = "leads to a file that can't be read"
                self._known[address] = BrokenReferenceError(problem, str(error))
        found = self._known[address]
        if isinstance(found, BrokenReferenceError):
            raise found
        return found

    def _address(self, link: str, base: Path | str) -> Path | str:
        try:
            if isinstance(base, str) or _SCHEME.match(link):
                from urllib.parse import urljoin

                return urljoin(base, link) if isinstance(base, str) else link
            return Path(os.path.realpath(base.parent / unquote(link).replace("\\", "/")))
        except ValueError:
            raise BrokenReferenceError("is no valid address", "Correct it.") from None

    def _read(self, address: Path | str) -> Source:
        if isinstance(address, str):
            from codegen.spec import download

            if not download.is_allowed(address, self._allowed):
                cure = "If you trust the host, add it to allow_refs in the system's file."
                raise BrokenReferenceError("leads to a host that is not allowed", cure, "refused-reference")
            return Source(*download.get(address, lambda url: download.is_allowed(url, self._allowed)))
        if address in self._content:
            return Source(address, self._content[address])
        if not any(address.is_relative_to(folder) for folder in self._folders):
            cure = "Move the file, or add its folder to allow_refs in the system's file."
            raise BrokenReferenceError(
                "leads outside the project and the spec's folder", cure, "refused-reference"
            )
        if not os.path.isfile(address):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            raise BrokenReferenceError("leads to no file", "Correct the path, or add the file.")
        return Source(address)
