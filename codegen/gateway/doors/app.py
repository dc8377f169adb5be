"""The gateway as a FastAPI app, to deploy on its own or to mount in another."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from codegen.gateway.doors import (
    account_routes,
    approval_routes,
    openapi,
    sign_in,
    status_routes,
    tool_routes,
)
from codegen.gateway.doors.endpoint import Endpoint
from codegen.gateway.doors.guard import Guard
from codegen.gateway.doors.mcp.http import McpDoor
from codegen.gateway.doors.pages import audit, inbox
from codegen.gateway.doors.service import Service
from codegen.gateway.envelope import Code, encode
from codegen.gateway.errors import ToolError
from codegen.manifest.workspace import Workspace

FOR_AGENTS = (*tool_routes.ENDPOINTS,)
FOR_PEOPLE = (
    *sign_in.ENDPOINTS,
    *account_routes.ENDPOINTS,
    *approval_routes.ENDPOINTS,
    *inbox.ENDPOINTS,
    *audit.ENDPOINTS,
)
"""Also served beside stdio. Endpoints with the same path must stand together."""


def create_app(out: Path | str = "out", drafts: bool = False) -> FastAPI:
    """Raises InputError if the workspace can't be served."""
    return GatewayApp(Service(Workspace(Path(out).absolute()), drafts))


def mount(parent: Starlette, path: str, app: FastAPI) -> None:
    """Mount `app` so that it starts and stops with `parent`, which Starlette does not do for a mounted app."""
    parent_lifespan = parent.router.lifespan_context

    @asynccontextmanager
    async def both(host: Any) -> AsyncIterator[Any]:
        async with parent_lifespan(host) as state, app.router.lifespan_context(app):
            yield state

    parent.router.lifespan_context = both
    parent.mount(path, app)


class GatewayApp(FastAPI):
    def __init__(self, service: Service, for_agents: bool = True) -> None:
        """Without `for_agents`, only the pages for people and their API."""
        super().__init__(
            lifespan=lambda _: self.running(), docs_url=None, redoc_url=None, redirect_slashes=False
        )
        self.service, self._mcp = service, McpDoor(service)
        self._open = False
        self._own_lifespan: tuple[asyncio.Task[None], asyncio.Future[None]] | None = None
        self._endpoints = [*FOR_PEOPLE]
        routes = _routes(self._endpoints)
        self._shortcuts: dict[str, Guard] = {}
        if for_agents:
            more = [*FOR_AGENTS, *status_routes.endpoints(service)]
            self._endpoints[:0] = more
            execute, *others = _routes(more)
            routes[:0] = [execute, Route("/mcp", self._mcp), Route("/mcp/", self._mcp), *others]
            self._shortcuts = {more[0].path: Guard(more[0], service), "/mcp": Guard(self._mcp, service)}
        self.router.routes[:0] = routes  # tried in order, so the busiest come first
        self.add_middleware(Guard, service=service)
        self.add_exception_handler(HTTPException, self._no_route)

    def openapi(self) -> dict[str, Any]:
        return openapi.document(self._endpoints)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The app's lifespan. Inside one that is running already, it does nothing."""
        if self._open:
            yield
            return
        async with self.service.running(), self._mcp.running():
            self._open = True
            try:
                yield
            finally:
                self._open = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            if not self._open:
                await self._start_late()
            if not self.service.gateway.listening_url:
                # The socket's address, not the Host header: a link must never lead where a caller says.
                url = url_of(scope.get("server"), scope["scheme"])
                self.service.gateway.listening_url = url + scope.get("root_path", "")
        await super().__call__(scope, receive, send)

    def directly(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        """The app under `gen serve`. Tool calls skip FastAPI's middleware, which would add a tenth to their cost."""
        shortcut = self._shortcuts.get(scope["path"]) if scope["method"] == "POST" else None
        return (shortcut or self)(scope, receive, send)

    async def _start_late(self) -> None:
        """Under a plain `mount` nobody runs the lifespan, so a task holds it until the loop ends."""

        async def hold(started: asyncio.Future[None]) -> None:
            try:
                async with self.running():
                    started.set_result(None)
                    await asyncio.Future()
            except Exception as error:
                started.set_exception(error)

        if self._own_lifespan is None or self._own_lifespan[0].done():
            started = asyncio.get_running_loop().create_future()
            self._own_lifespan = asyncio.create_task(hold(started)), started
        await asyncio.shield(self._own_lifespan[1])

    async def _no_route(self, _: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        code: Code = "NOT_FOUND" if error.status_code == 404 else "PARAM_FORMAT_ERROR"
        hint = (
            "Tools are called with POST /v1/tool/execute or over MCP at /mcp. /openapi.json lists the rest."
        )
        envelope = self.service.refusal(ToolError(code, f"{error.detail}.", hint))
        return Response(encode(envelope), error.status_code, error.headers, "application/json")


def url_of(address: Sequence[Any] | None, scheme: str = "http") -> str:
    """Of a listening socket. One that listens everywhere is reached on loopback."""
    if not address or address[1] is None:  # a Unix socket
        return f"{scheme}://localhost"
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address[0], address[0])
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{address[1]}"


class _ByMethod:
    """One route for a path, so that a 405 names all of its methods."""

    def __init__(self, endpoints: Sequence[Endpoint]) -> None:
        self.by_method = {endpoint.method: endpoint for endpoint in endpoints}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.by_method["GET" if scope["method"] == "HEAD" else scope["method"]](scope, receive, send)


def _routes(endpoints: Sequence[Endpoint]) -> list[Route]:
    apps = {path: _ByMethod(list(group)) for path, group in groupby(endpoints, lambda each: each.path)}
    return [Route(path, app, methods=list(app.by_method)) for path, app in apps.items()]
