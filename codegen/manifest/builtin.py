"""What the gateway adds to a workspace's tools: its own tools, whose ids no manifest may take, and `only_fields`.

With `only_fields` a model asks for just some fields of a result. Every tool that only reads takes it.
"""

from codegen.common.data import Schema, as_map
from codegen.manifest.model import Manifest, catalog_name

SEARCH = "gateway.search"
DESCRIBE = "gateway.describe"
EXECUTE = "gateway.execute"
LOAD_MORE = "gateway.load_more"
APPROVAL_STATUS = "gateway.approval_status"

BUILT_IN_IDS = {
    name: tool_id
    for tool_id in (SEARCH, DESCRIBE, EXECUTE, LOAD_MORE, APPROVAL_STATUS)
    for name in (tool_id, catalog_name(tool_id))
}
"""From either spelling to the id."""
BUILT_IN_NAMES = frozenset(map(catalog_name, BUILT_IN_IDS))


ONLY_FIELDS = "only_fields"
ONLY_FIELDS_SCHEMA: Schema = {"type": "array", "items": {"type": "string"}}


def takes_only_fields(manifest: Manifest) -> bool:
    is_own = ONLY_FIELDS in as_map(manifest.parameters.get("properties"))
    has_default = bool(manifest.result_fields and manifest.result_fields.default)
    return not is_own and (has_default or (manifest.risk_level == "low" and manifest.idempotent))
