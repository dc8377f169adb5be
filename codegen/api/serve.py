"""Running the gateway."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from codegen.common.errors import InputError
from codegen.gateway.logs import LogFormat, start_logging
from codegen.manifest.workspace import Workspace

if TYPE_CHECKING:
    from fastapi import FastAPI

    from codegen.gateway.doors.service import Service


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
    workers: int = 1,
    log_format: LogFormat | None = None,
    started: Callable[["Service"], None] = lambda service: None,
) -> None:
    """Serve until a signal comes. Writes the commented gateway.yaml if there is none.

    With no `log_format`, this process's logging is left as it is.
    """
    from codegen.gateway.config import write_first_config
    from codegen.gateway.doors.runner import listener_for, run
    from codegen.gateway.doors.service import Service
    from codegen.gateway.doors.workers import run_workers

    if stdio and workers > 1:
        raise InputError("--stdio speaks to one client, so it takes no --workers. Leave one of them out.")
    if log_format:
        start_logging(log_format)
    workspace = Workspace(Path(out).absolute())
    workspace.require_systems()
    write_first_config(workspace)
    service = Service(workspace, drafts)
    with listener_for(service, host, port, stdio) as listener:
        if workers > 1:
            run_workers(workers, listener, workspace, drafts, log_format or "text", lambda: started(service))
        else:
            run(service, listener, stdio, lambda: started(service))
