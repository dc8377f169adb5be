"""The gateway as an ASGI app: its routes, its lifespan, and the Host and Origin checks before every route."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from fnmatch import fnmatchcase
from functools import lru_cache
from importlib import import_module
from ipaddress import ip_address
from itertools import groupby
from typing import Any, Generic, TypeVar
from urllib.parse import urlsplit

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from codegen.gateway.config import Server
from codegen.gateway.doors import (
    account_routes,
    approval_routes,
    openapi,
    sign_in,
    status_routes,
    tool_routes,
)
from codegen.gateway.doors.endpoint import Endpoint
from codegen.gateway.doors.pages import audit, inbox
from codegen.gateway.doors.request_context import REQUEST_KEY, HttpError, HttpResponse, RequestContext
from codegen.gateway.doors.service import Service
from codegen.gateway.envelope import Code, encode
from codegen.gateway.errors import DO_NOT_RETRY, ToolError

T = TypeVar("T")

FOR_PEOPLE = (
    *sign_in.ENDPOINTS,
    *account_routes.ENDPOINTS,
    *approval_routes.ENDPOINTS,
    *inbox.ENDPOINTS,
    *audit.ENDPOINTS,
)
"""Also served beside stdio. Endpoints with the same path must stand together."""


class GatewayApp(Starlette):
    def __init__(self, service: Service, for_agents: bool = True, **options: Any) -> None:
        """Without `for_agents`, only the pages for people and their API."""
        super().__init__(lifespan=lambda _: self.running(), **options)
        self.service, self._for_agents = service, for_agents
        self._open = False
        self._own_lifespan: _HeldContext[None] | None = None
        self._endpoints = [*FOR_PEOPLE, Endpoint("GET", "/openapi.json", self._describe, documented=False)]
        self._shortcuts: dict[str, Guard] = {}
        if for_agents:
            self._endpoints[:0] = [*tool_routes.ENDPOINTS, *status_routes.endpoints(service)]
            execute, self._mcp = self._endpoints[0], _McpLoader(service)
            self._shortcuts = {execute.path: Guard(execute, service), "/mcp": Guard(self._mcp, service)}
            self.router.routes += [Route("/mcp", self._mcp), Route("/mcp/", self._mcp)]
        self.router.routes += _routes(self._endpoints)
        self.router.redirect_slashes = False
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
        async with self.service.running(), self._mcp.running() if self._for_agents else nullcontext():
            self._open = True
            try:
                yield
            finally:
                self._open = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            if not self._open:  # under a plain `mount`, nobody runs the lifespan
                if self._own_lifespan is None or self._own_lifespan.task.done():
                    self._own_lifespan = _HeldContext(self.running())
                await self._own_lifespan.entered()
            if not self.service.gateway.listening_url:
                # The socket's address, not the Host header: a link must never lead where a caller says.
                url = url_of(scope.get("server"), scope["scheme"])
                self.service.gateway.listening_url = url + scope.get("root_path", "")
        await super().__call__(scope, receive, send)

    def directly(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        """The app under `gen serve`. Tool calls skip Starlette's middleware, which would add a tenth to their cost."""
        shortcut = self._shortcuts.get(scope["path"]) if scope["method"] == "POST" else None
        return (shortcut or self)(scope, receive, send)

    async def _describe(self, request: RequestContext) -> HttpResponse:
        mounted_at = request.scope.get("root_path", "").rstrip("/")
        servers = {"servers": [{"url": mounted_at}]} if mounted_at else {}
        return HttpResponse(msgspec.json.encode(self.openapi() | servers))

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


class _HeldContext(Generic[T]):
    """Enters a context in a task of its own, and stays in it until that task is cancelled."""

    def __init__(self, context: AbstractAsyncContextManager[T]) -> None:
        self._value: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.task = asyncio.create_task(self._hold(context))

    def entered(self) -> Awaitable[T]:
        return asyncio.shield(self._value)

    async def _hold(self, context: AbstractAsyncContextManager[T]) -> None:
        try:
            async with context as value:
                self._value.set_result(value)
                await asyncio.Future()
        except Exception as error:
            self._value.set_exception(error)


class _McpLoader:
    """The MCP door. Its SDK takes as long to import as all the rest, so other calls don't wait for it."""

    def __init__(self, service: Service) -> None:
        self._service = service

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._door = _HeldContext(self._loaded())
        try:
            yield
        finally:
            self._door.task.cancel()
            await asyncio.wait([self._door.task])

    @asynccontextmanager
    async def _loaded(self) -> AsyncIterator[ASGIApp]:
        module = await asyncio.to_thread(import_module, "codegen.gateway.doors.mcp.http")
        door = module.McpDoor(self._service)
        async with door.running():
            yield door

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        door = await self._door.entered()
        await door(scope, receive, send)


class _ByMethod:
    """One route for a path, so that a 405 names all of its methods."""

    def __init__(self, endpoints: Sequence[Endpoint]) -> None:
        self.by_method = {endpoint.method: endpoint for endpoint in endpoints}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.by_method["GET" if scope["method"] == "HEAD" else scope["method"]](scope, receive, send)


def _routes(endpoints: Sequence[Endpoint]) -> list[Route]:
    apps = {path: _ByMethod(list(group)) for path, group in groupby(endpoints, lambda each: each.path)}
    return [Route(path, app, methods=list(app.by_method)) for path, app in apps.items()]


class Guard:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service = app, service

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        app = self._app
        if scope["type"] == "http":
            request = scope[REQUEST_KEY] = RequestContext(self._service, scope)
            settings = self._service.gateway.config.server
            origin = request.headers.get("origin")
            if error := _refusal(request.headers.get("host", "").lower(), origin, settings):
                return HttpResponse.of(self._service.refusal(error), error.status).send(send)
            if origin is not None and settings.allowed_origins:
                exposed = ["Mcp-Session-Id", "Retry-After", "WWW-Authenticate"]
                app = CORSMiddleware(app, [origin], ["*"], ["*"], expose_headers=exposed)
        return app(scope, receive, send)


def _refusal(host: str, origin: str | None, settings: Server) -> HttpError | None:
    if not _is_ours(host, settings.public_url, *settings.allowed_hosts):
        hint = f"{DO_NOT_RETRY} Its operator can add the name to server.allowed_hosts in gateway.yaml."
        return HttpError(421, "PERMISSION_DENIED", "The gateway does not answer to this host name.", hint)
    if origin is None:
        return None
    public = "/".join((settings.public_url or "").split("/")[:3])
    own = [f"http://{host}", f"https://{host}", *filter(None, [public]), *settings.allowed_origins]
    if origin.lower() not in map(str.lower, own):
        hint = f"{DO_NOT_RETRY} Its operator can add the page to server.allowed_origins in gateway.yaml."
        return HttpError(403, "PERMISSION_DENIED", "This web page may not call the gateway.", hint)
    return None


@lru_cache(maxsize=256)
def _is_ours(host: str, public_url: str | None, *allowed: str) -> bool:
    """DNS rebinding needs a domain that an attacker can register, so addresses and dotless names pass."""
    try:
        parts = urlsplit(f"//{host}")
        name, _ = parts.hostname, parts.port
        public_name = urlsplit(public_url or "").hostname
    except ValueError:
        return False
    if not name or parts.netloc != host or "@" in host or " " in host:
        return False
    if "." not in name or name == public_name or any(fnmatchcase(name, each.lower()) for each in allowed):
        return True
    try:
        return bool(ip_address(name))
    except ValueError:
        return False
