"""Running the gateway."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from codegen.manifest.workspace import Workspace

if TYPE_CHECKING:
    from fastapi import FastAPI

    from codegen.gateway.service.service import Service


def create_app(*, out: Path | str = "out", drafts: bool = False) -> "FastAPI":
    """The gateway as an ASGI app."""
    from codegen.gateway.doors import app

    return app.create_app(out, drafts)


def serve(
    *,
    out: Path | str = "out",
    host: str | None = None,
    port: int | None = None,
    drafts: bool = False,
    stdio: bool = False,
    started: Callable[["Service"], None] = lambda service: None,
) -> None:
    """Serve until a signal comes. Writes the commented gateway.yaml if there is none."""
    from codegen.gateway.config import write_first_config
    from codegen.gateway.doors.runner import run
    from codegen.gateway.service.service import Service

    workspace = Workspace(Path(out).absolute())
    workspace.require_systems()
    write_first_config(workspace)
    service = Service(workspace, drafts)
    run(service, host, port, stdio, lambda: started(service))
