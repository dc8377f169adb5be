"""Work that reads specs or git. Each job gets a process of its own, so that the app stays quick meanwhile."""

from typing import Any

from codegen.api.inventory import operations_without_tools
from codegen.common.data import JsonObject
from codegen.common.printing import indented_json
from codegen.generate.model import Settings
from codegen.manifest.workspace import Workspace
from codegen.review.diff.model import Change


def as_text(value: Any, absent: object = None) -> str | None:
    return None if value is absent else value if isinstance(value, str) else indented_json(value)


def operations(workspace: Workspace) -> JsonObject:
    """The rows of the operations that have no manifest."""
    rows, problems = operations_without_tools(workspace, unselected=True)
    return {"rows": rows, "unreadable": problems}


def changes(workspace: Workspace, ref: str) -> list[JsonObject]:
    from codegen.api.diff import diff

    def shown(change: Change) -> JsonObject:
        return {"text": change.text, "before": as_text(change.before), "after": as_text(change.after)}

    entries = diff(ref, out=workspace.root).entries
    return [vars(each) | {"group": each.group, "changes": [*map(shown, each.changes)]} for each in entries]


def regenerate(workspace: Workspace, system: str | None, settings: Settings, yes: bool) -> None:
    from codegen.api.manifests import manifests

    manifests(out=workspace.root, system=system, settings=settings, yes=yes)
