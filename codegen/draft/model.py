"""A drafted manifest. Its fields stand in the order that people read them."""

from typing import Any

import msgspec

from codegen.common.data import JsonObject, Schema
from codegen.manifest.model import MANIFEST_VERSION, IdSource, Risk, RiskyArguments, Sensitivity, Status
from codegen.manifest.proposals import Proposal

_LEFT_OUT_IF_EMPTY = (
    "risky_arguments",
    "status_reason",
    "tags",
    "sensitive_fields",
    "hidden",
    "id_sources",
    "proposals",
    "paging",
)
_RECORDS = ("risky_arguments", "id_sources", "proposals")


class Draft(msgspec.Struct, kw_only=True):
    """Unlike a Manifest, it writes the empty keys that invite a person to fill them, such as `owner`."""

    manifest_version: int = MANIFEST_VERSION
    tool_id: str
    name: str
    status: Status
    status_reason: str
    owner: None = None
    tags: list[str]
    data_sensitivity: Sensitivity
    description: dict[str, str]
    risk_level: Risk
    risk_reason: str
    inferred_risk: Risk
    risky_arguments: RiskyArguments | None
    side_effects: list[str]
    auto_execute: bool
    idempotent: bool
    retryable: bool
    auth_required: bool
    required_permissions: list[str]
    preconditions: list[str] = []
    mutually_exclusive: list[str] = []
    rate_limit: None = None
    sensitive_fields: list[str]
    hidden: JsonObject
    triage: dict[str, Any]
    id_sources: dict[str, list[IdSource]]
    proposals: dict[str, Proposal]
    parameters: Schema
    paging: JsonObject | None
    returns: Schema | None
    http: JsonObject

    def as_data(self) -> JsonObject:
        """As the file and the merge hold it. Schemas are not copied."""
        data = msgspec.structs.asdict(self)
        for key in _LEFT_OUT_IF_EMPTY:
            if not data[key]:
                del data[key]
            elif key in _RECORDS:
                data[key] = msgspec.to_builtins(data[key])
        return data
