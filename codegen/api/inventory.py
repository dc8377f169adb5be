"""The registry of all tools."""

from pathlib import Path
from typing import Literal

from codegen.api.audit import call_counts
from codegen.common.errors import InputError
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace
from codegen.review.inventory import formats
from codegen.review.inventory.rows import Inventory, take_inventory

Format = Literal["table", "json", "csv", "html"]


def inventory(*, out: Path | str = "out", unselected: bool = False) -> Inventory:
    """A row for each tool. `unselected` reads the specs, and adds the operations that have no tool."""
    workspace = Workspace(Path(out))
    registry = load_registry(workspace)
    surveys = []
    if unselected:
        from codegen.api.manifests import survey

        surveys = survey(workspace, registry.tools.values())
    try:
        calls, trouble = call_counts(out=out), []
    except InputError as error:  # the gateway's database being down must not stop a listing
        calls, trouble = {}, [f"call counts: {error}"]
    taken = take_inventory(registry, calls, surveys)
    taken.unreadable.extend(trouble)
    return taken


def render_inventory(taken: Inventory, form: Format) -> str:
    if form == "html":
        from codegen.review.inventory.page import as_html

        return as_html(taken)
    return {"table": formats.as_table, "json": formats.as_json, "csv": formats.as_csv}[form](taken)
