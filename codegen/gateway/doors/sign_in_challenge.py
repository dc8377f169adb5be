"""Telling an MCP client where its user signs in: the 401's challenge, and the metadata of RFC 9728."""

import msgspec

from codegen.gateway.doors.request_context import HttpResponse, RequestContext
from codegen.gateway.errors import DO_NOT_RETRY, ToolError

_METADATA = "/.well-known/oauth-protected-resource"
METADATA_PATHS = (_METADATA, f"{_METADATA}/mcp", f"{_METADATA}/mcp/")


def challenge(request: RequestContext, door: str) -> str:
    """The value of `WWW-Authenticate`."""
    parts = {"realm": "manifestgen", "error": "invalid_token" if request.secret else ""}
    if issuer := request.service.gateway.config.jwt:
        path = "" if door != "mcp" else "/mcp/" if request.scope["path"].endswith("/") else "/mcp"
        parts |= {
            "scope": " ".join(issuer.scopes),
            "resource_metadata": _called_url(request) + _METADATA + path,
        }
    return "Bearer " + ", ".join(f'{name}="{value}"' for name, value in parts.items() if value)


async def resource_metadata(request: RequestContext) -> HttpResponse:
    """Clients refuse it unless `resource` is exactly the URL that they called."""
    issuer = request.service.gateway.config.jwt
    if issuer is None:
        hint = f"{DO_NOT_RETRY} Use a bearer key."
        raise ToolError("NOT_FOUND", "This gateway has no identity provider.", hint)
    metadata = {
        "resource": _called_url(request) + request.scope["path"].rpartition(_METADATA)[2],
        "authorization_servers": [issuer.issuer],
        "bearer_methods_supported": ["header"],
    }
    scopes = {"scopes_supported": issuer.scopes} if issuer.scopes else {}
    return HttpResponse(msgspec.json.encode(metadata | scopes))


def _called_url(request: RequestContext) -> str:
    """The Host header only chooses among the gateway's own URLs."""
    urls, host = request.service.identities.own_urls, request.headers.get("host", "").lower()
    return next((url for url in urls if url.split("/")[2] == host), urls[0])
