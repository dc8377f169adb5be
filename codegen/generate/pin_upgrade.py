"""Migrating version 1 pins, which did not hold meanings, the base URL, the wrapper or the stub."""

from contextlib import suppress

import msgspec

from codegen.common.errors import InputError
from codegen.common.files import write_file
from codegen.manifest.pins import Pin
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace, yaml_files
from codegen.yamlio.records import read_record

_ADDED = ("pin_version", "base_url", "stub", "result_names", "meanings")


def upgrade_pins(workspace: Workspace) -> None:
    """Adds what is missing as it stands in service now, so call this before anything is regenerated.

    The caller holds the workspace's lock. A pin that its tool no longer matches is left for gen approve.
    """
    old = []
    for path in yaml_files(workspace.pins):
        with suppress(InputError):  # lint reports a broken file
            if read_record(path, Pin).pin_version == 1:
                old.append(path.stem)
    if not (old and workspace.system_names()):
        return
    tools = load_registry(workspace, only=old).tools
    for tool in filter(None, map(tools.get, old)):
        with suppress(InputError):
            if tool.pin and not tool.drift:
                now = tool.current_pin
                added = {key: getattr(now, key) for key in _ADDED}
                write_file(workspace.pin_file(tool.id), msgspec.structs.replace(tool.pin, **added).to_text())
