"""The roles, budgets and behaviour rules of gateway.yaml, read and changed one entry at a time."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args

import msgspec

from codegen.common.data import JsonObject, as_map
from codegen.common.errors import InputError
from codegen.common.files import write_file
from codegen.common.resources import TEMPLATES
from codegen.gateway.config import (
    DEFAULT_RULES,
    BehaviourRule,
    Budgets,
    Config,
    load_config,
    parse_config,
)
from codegen.manifest.documents import Document
from codegen.manifest.roles import DEFAULT_ROLES, Role, may_use
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace
from codegen.review_app.state import ChangedOnDisk, version_of
from codegen.yamlio.edit import rewrite

Section = Literal["roles", "budgets", "rules"]

_BUDGET_NAMES = ("user", "department", "application", "tool", "anonymous")


class Setting(msgspec.Struct):
    """One entry as the gateway takes it, with its defaults filled in."""

    name: str
    value: Any
    version: str
    removable: bool
    tools: int | None
    """For a role, how many tools it may use."""


class SettingChange(msgspec.Struct, forbid_unknown_fields=True):
    section: Section
    name: str
    version: str | None
    """Of the entry that the person changed; None for a new one."""
    value: JsonObject | None
    """None removes it."""


def read_settings(workspace: Workspace, tools: Iterable[Tool]) -> dict[Section, list[Setting]]:
    config, manifests = load_config(workspace), [tool.manifest for tool in tools]

    def setting(section: Section, name: str, value: Any) -> Setting:
        usable = sum(may_use([value], each) for each in manifests) if section == "roles" else None
        return Setting(
            name, msgspec.structs.asdict(value), version_of(value), _is_removable(section, name), usable
        )

    return {
        section: [setting(section, *entry) for entry in _entries(config, section).items()]
        for section in get_args(Section)
    }


def save_setting(workspace: Workspace, change: SettingChange) -> None:
    """The rest of the file stays as it is, comments included. Nothing is written unless the gateway would load it."""
    path = workspace.gateway_file
    with workspace.locked():
        document = Document.read(path if path.exists() else TEMPLATES / "gateway" / "gateway.yaml")
        current = _entries(parse_config(document.text, path), change.section).get(change.name)
        if change.version != (current and version_of(current)):
            raise ChangedOnDisk
        entries = _changed(as_map(document.data.get(change.section)), change)
        text = rewrite(document.text, document.data | {change.section: entries})
        try:
            parse_config(text, path)
        except InputError as error:
            raise InputError(error.message) from None  # its line is in a text that was never written
        write_file(path, text, durable=True)


def _entries(config: Config, section: Section) -> Mapping[str, Any]:
    if section == "budgets":
        return {name: getattr(config.budgets, name) for name in _BUDGET_NAMES}
    return config.all_roles if section == "roles" else config.all_rules


def _is_removable(section: Section, name: str) -> bool:
    return section == "rules" or (section == "roles" and name not in DEFAULT_ROLES)


def _changed(entries: JsonObject, change: SettingChange) -> JsonObject:
    name = change.name
    if not (name and name.isprintable()) or (change.section == "budgets" and name not in _BUDGET_NAMES):
        raise InputError(f"{name!r} won't do as a name here.")
    if change.value is None:
        if not _is_removable(change.section, name):
            raise InputError(f"{name} is built in. Change it instead.")
        if change.section == "rules" and name in DEFAULT_RULES:
            return entries | {name: None}  # or it would come back
        return {key: value for key, value in entries.items() if key != name}
    written, defaults = as_map(entries.get(name)), _defaults(change.section, name)
    needed = {
        key: value
        for key, value in change.value.items()
        if key in written or value != defaults.get(key, msgspec.NODEFAULT)
    }
    return entries | {name: written | needed}


def _defaults(section: Section, name: str) -> JsonObject:
    """What each key means when the file leaves it out."""
    record: Any = {"roles": Role, "rules": BehaviourRule}.get(section) or type(getattr(Budgets(), name))
    return {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(record)
    }
