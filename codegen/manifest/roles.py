"""Which tools a role reaches. Catalogs and the gateway ask the same question here."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

import msgspec

from codegen.common.errors import InputError
from codegen.common.files import read_text
from codegen.manifest.model import RISKS, SENSITIVITIES, Manifest, Risk, Sensitivity
from codegen.manifest.workspace import Workspace
from codegen.yamlio.records import Record, parse_mapping, to_record


class Role(Record, frozen=True, kw_only=True):
    permissions: list[str] = []
    """Globs over `required_permissions`."""
    max_risk: Risk = "critical"
    """The role grants no tool above this risk."""
    max_sensitivity: Sensitivity = "restricted"
    """The role grants no tool whose data is more sensitive than this."""
    approves: bool = False
    """People with this role see and decide everyone's calls."""


DEFAULT_ROLES = {
    "reader": Role(permissions=["*"], max_risk="low", max_sensitivity="internal"),
    "operator": Role(permissions=["*"]),
    "approver": Role(approves=True),
}


class _RolesSection(msgspec.Struct):
    roles: dict[str, Role] = {}
    """Left blank, it is refused: the default roles may be wider than those that stood there."""


def load_roles(workspace: Workspace) -> dict[str, Role]:
    """The default roles, with those of gateway.yaml added or in their place."""
    path = workspace.gateway_file
    if not path.exists():
        return dict(DEFAULT_ROLES)
    require_not_empty(text := read_text(path), path)
    return DEFAULT_ROLES | to_record(parse_mapping(text, path), _RolesSection, path, text).roles


def require_not_empty(text: str, path: Path) -> None:
    """An emptied gateway.yaml must not bring back the default roles."""
    if not any(line.partition("#")[0].strip(" \t-.{}~") for line in text.splitlines()):
        cure = "Restore it, or write gateway_version: 1 in it for the defaults."
        raise InputError(f"is empty, which would widen access. {cure}", path)


def may_use(roles: Iterable[Role], manifest: Manifest) -> bool:
    """Only roles whose ceilings admit the tool count, so `reader`'s `*` never lifts another role."""
    grants = [
        pattern
        for role in roles
        if RISKS.index(manifest.risk_level) <= RISKS.index(role.max_risk)
        and SENSITIVITIES.index(manifest.data_sensitivity) <= SENSITIVITIES.index(role.max_sensitivity)
        for pattern in role.permissions
    ]
    # A tool that names no permission is granted by `*` alone.
    return all(
        any(fnmatchcase(need, grant) for grant in grants) for need in manifest.required_permissions or [""]
    )
