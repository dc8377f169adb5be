"""What was last drafted for a system's files, for telling a person's words from the generator's."""

from collections.abc import Iterable
from functools import lru_cache

import msgspec

from codegen.common.data import JsonObject
from codegen.manifest.base import Base, BaseKey
from codegen.manifest.tool import Tool

_DECODED_KEPT = 16


class Drafts:
    """The merge base, without a second copy of each manifest that nobody has edited. Never change a draft."""

    def __init__(self, base: Base, tools: Iterable[Tool] = ()) -> None:
        self.inputs: dict[str, int] | None = base.get("inputs", "")
        """The checksums of what it was drafted from. Release 0.1 kept none."""
        self.is_tidy = base.is_tidy
        self.digests = set(base.by_digest)
        self.schema_names = {name for kind, name in base.encoded if kind == "schema"}
        self._unedited: dict[str, JsonObject] = {}
        rows = dict(base.encoded)
        for tool in tools:
            key, data = tool.manifest.http.key, tool.document.data
            if bytes(rows.get(("tool", key), b"")) == msgspec.json.encode(data):
                self._unedited[key] = data
                del rows["tool", key]
        if len(rows) < len(self._unedited) * 2:  # each row is a view that keeps the whole file in memory
            rows = {key: bytes(row) for key, row in rows.items()}

        def decode(key: BaseKey) -> JsonObject:
            return msgspec.json.decode(rows.get(key, b"null")) or {}

        self._decoded = lru_cache(_DECODED_KEPT)(decode)

    def of_tool(self, tool: Tool) -> JsonObject:
        """Empty if it is not known."""
        key = tool.manifest.http.key
        return self._unedited.get(key) or self._decoded(("tool", key))

    def of_schema(self, name: str) -> JsonObject:
        return self._decoded(("schema", name))
