"""The gateway as a FastAPI app, to deploy on its own or to mount in another."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from starlette.applications import Starlette

from codegen.gateway.doors.asgi import GatewayApp
from codegen.gateway.doors.service import Service
from codegen.manifest.workspace import Workspace


class _GatewayFastApi(GatewayApp, FastAPI):
    """`gen serve` does without FastAPI, which takes a while to import."""


def create_app(out: Path | str = "out", drafts: bool = False) -> FastAPI:
    """Raises InputError if the workspace can't be served."""
    return _GatewayFastApi(Service(Workspace(Path(out).absolute()), drafts), openapi_url=None)


def mount(parent: Starlette, path: str, app: FastAPI) -> None:
    """Mount `app` so that it starts and stops with `parent`, which Starlette does not do for a mounted app."""
    parent_lifespan = parent.router.lifespan_context

    @asynccontextmanager
    async def both(host: Any) -> AsyncIterator[Any]:
        async with parent_lifespan(host) as state, app.router.lifespan_context(app):
            yield state

    parent.router.lifespan_context = both
    parent.mount(path, app)
