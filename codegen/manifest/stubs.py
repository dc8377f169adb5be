"""Where a tool's adapter stub is."""

from pathlib import Path

from codegen.manifest.model import catalog_name
from codegen.manifest.workspace import Workspace


def stub_file(workspace: Workspace, tool_id: str) -> Path:
    """A catalog name always holds a `_`, so no stub can be taken for app.py or credentials.py."""
    return workspace.adapters / f"{catalog_name(tool_id)}.py"
