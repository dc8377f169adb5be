"""The Host and Origin checks that come before every route."""

from collections.abc import Awaitable
from fnmatch import fnmatchcase
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from codegen.gateway.config import Server
from codegen.gateway.doors.request_context import REQUEST_KEY, HttpError, HttpResponse, RequestContext
from codegen.gateway.doors.service import Service
from codegen.gateway.errors import DO_NOT_RETRY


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
