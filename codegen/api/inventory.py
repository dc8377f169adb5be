"""The list of all tools."""

from pathlib import Path
from typing import Literal

from codegen.api.audit import call_counts
from codegen.common.errors import InputError
from codegen.common.parallel import in_child
from codegen.manifest.registry import Registry, load_registry, open_registry
from codegen.manifest.workspace import Workspace
from codegen.review.inventory import formats
from codegen.review.inventory.rows import Inventory, Row, may_lack_manifests, operation_rows, take_inventory

Format = Literal["table", "json", "csv", "html"]


def inventory(*, out: Path | str = "out", unselected: bool = False, missing: bool = False) -> Inventory:
    """A row for each tool.

    `missing` adds the selected operations that have no manifest. `unselected` also adds those that are not
    selected, each with the id and risk that it would get.
    """
    workspace = Workspace(Path(out))
    # One after the other: drafting and all the manifests of a large workspace don't fit in memory together.
    rows, problems = operations_without_tools(workspace, unselected) if unselected or missing else ([], [])
    taken = inventory_of(load_registry(workspace))
    taken.rows.extend(rows)
    taken.unreadable.extend(problems)
    return taken


def operations_without_tools(workspace: Workspace, unselected: bool) -> tuple[list[Row], list[str]]:
    """Their rows, and why any spec could not be read."""
    registry = open_registry(workspace)
    if not (unselected or may_lack_manifests(registry)):
        return [], []
    from codegen.api.manifests import survey

    coverages = in_child(lambda: survey(workspace, preview=True), len(registry.tool_ids))
    problems = [str(each.problem) for each in coverages if each.problem]
    return operation_rows(registry, coverages, unselected), problems


def inventory_of(registry: Registry) -> Inventory:
    """Of a workspace that has been read already."""
    try:
        calls, trouble = call_counts(out=registry.workspace.root), []
    except InputError as error:  # the gateway's database being down must not stop a listing
        calls, trouble = {}, [f"call counts: {error}"]
    taken = take_inventory(registry, calls)
    taken.unreadable.extend(trouble)
    return taken


def render_inventory(taken: Inventory, form: Format) -> str:
    if form == "html":
        from codegen.review.inventory.page import as_html

        return as_html(taken)
    return {"table": formats.as_table, "json": formats.as_json, "csv": formats.as_csv}[form](taken)
