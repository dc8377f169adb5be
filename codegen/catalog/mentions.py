"""Tools that a description names: written in the catalog's spelling, and marked where the catalog lacks them."""

import re
from collections.abc import Collection, Iterable

from codegen.manifest.model import catalog_name

_NAME = re.compile(r"(?<![\w./@-])[A-Za-z][A-Za-z0-9]*(?:[._]+[A-Za-z0-9]+)+(?![\w/@])", re.ASCII)
_DOTTED = re.compile(r"\.\w", re.ASCII)


class Mentions:
    def __init__(self, tool_ids: Iterable[str]) -> None:
        self._ids = set(tool_ids)
        self._names = set(map(catalog_name, self._ids))

    def ids_in(self, text: str) -> list[str]:
        """The catalog names of the tools that the text gives by id."""
        if not _DOTTED.search(text):
            return []
        return [catalog_name(word) for word in _NAME.findall(text) if word in self._ids]

    def names_in(self, text: str, parameters: Collection[str]) -> list[str]:
        """The same for either spelling. A word that is also one of these parameters is the parameter."""
        return [
            catalog_name(word)
            for word in _NAME.findall(text)
            if word in self._ids or (word in self._names and word not in parameters)
        ]


def respelled(text: str, spellings: dict[str, str]) -> str:
    """The text with each of these tools, known by catalog name, replaced by its spelling."""
    return _NAME.sub(lambda word: spellings.get(catalog_name(word[0]), word[0]), text) if spellings else text
