"""One tool as a model is given it, before any provider's wrapping, and the gateway's own tools in that form."""

from dataclasses import dataclass

import msgspec

from codegen.catalog.schemas.folding import FOLDED
from codegen.catalog.tokens import estimate_tokens
from codegen.common.data import Schema
from codegen.manifest.builtin import (
    APPROVAL_STATUS,
    DESCRIBE,
    EXECUTE,
    LOAD_MORE,
    ONLY_FIELDS,
    ONLY_FIELDS_SCHEMA,
    SEARCH,
)
from codegen.manifest.model import Language, Risk, catalog_name
from codegen.manifest.wording import phrases
from codegen.manifest.workspace import Workspace

DESCRIPTION_CHARACTERS = 1024
"""Azure OpenAI refuses more, so every format keeps to it."""
_TEXT = {"type": "string", "minLength": 1}
# The first argument of each is the required one.
_ARGUMENTS: dict[str, dict[str, Schema]] = {
    SEARCH: {"query": _TEXT, "limit": {"type": "integer", "minimum": 1, "maximum": 50, "default": 10}},
    DESCRIBE: {"tool_id": _TEXT, "path": {"type": "string"}},
    EXECUTE: {"tool_id": _TEXT, "params": {"type": "object"}},
    LOAD_MORE: {"handle": _TEXT, ONLY_FIELDS: ONLY_FIELDS_SCHEMA},
    # Under the 60 seconds after which MCP clients give up.
    APPROVAL_STATUS: {"approval_id": _TEXT, "wait_seconds": {"type": "integer", "minimum": 0, "maximum": 45}},
}


@dataclass(frozen=True, slots=True)
class CatalogEntry:
    name: str
    title: str
    description: str
    input_schema: Schema
    """Self-contained. It accepts every call that the manifest's schema accepts."""
    risk_level: Risk
    idempotent: bool
    only_adds: bool = False
    """It writes, but replaces and removes nothing."""
    null_deletes: bool = False
    """Its body is a merge patch, in which a null removes the field."""
    folded: bool = False
    """Some structure was left for gateway.describe to show."""
    group: str = ""
    """The resource, which providers' namespaces follow."""

    @property
    def _json(self) -> bytes:
        return msgspec.json.encode(
            {"name": self.name, "description": self.description, "inputSchema": self.input_schema}
        )

    @property
    def size(self) -> int:
        """Bytes of name, description and input schema as compact JSON."""
        return len(self._json)

    @property
    def tokens(self) -> int:
        return estimate_tokens(self._json)


def builtin_entries(language: Language = "en", workspace: Workspace | None = None) -> dict[str, CatalogEntry]:
    """By tool id. Through these a model finds, reads and runs all the other tools."""
    say = phrases(workspace, f"catalog/phrases.{language}.yaml")
    entries = {}
    for tool_id, arguments in _ARGUMENTS.items():
        action = tool_id.removeprefix("gateway.")
        properties = {
            name: schema | {"description": say(f"{action}_{name}")} for name, schema in arguments.items()
        }
        risk: Risk = "critical" if tool_id == EXECUTE else "low"  # it can run any tool
        entries[tool_id] = CatalogEntry(
            name=catalog_name(tool_id),
            title="",
            description=say(action, mark=FOLDED),
            input_schema={
                "type": "object",
                "properties": properties,
                "required": list(arguments)[:1],
                "additionalProperties": False,
            },
            risk_level=risk,
            idempotent=tool_id != EXECUTE,
        )
    return entries
