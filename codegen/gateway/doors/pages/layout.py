"""What every page of the gateway shares: its language, its links and its headers."""

import re
import secrets
from typing import Any
from urllib.parse import urlencode

from codegen.common.web import page_headers
from codegen.gateway.doors.request_context import HttpResponse, RequestContext
from codegen.manifest.model import Language

_KNOWN_LANGUAGE = re.compile(r"(?:^|,)\s*(en|zh)\b", re.IGNORECASE)


def language_of(request: RequestContext) -> Language:
    """That of `?lang=`, else of gateway.yaml, else of the browser, else of the systems."""
    loaded = request.service.loaded
    choices = (
        query_of(request).get("lang"),
        request.service.gateway.config.language,
        request.headers.get("accept-language"),
    )
    found = _KNOWN_LANGUAGE.search(",".join(filter(None, choices)))
    if not found:
        return loaded.language
    return "zh" if found[1].lower() == "zh" else "en"


def page(request: RequestContext, template: str, status: int = 200, **values: Any) -> HttpResponse:
    """Links are relative, so that the pages work under any prefix that a proxy or a mount adds."""
    language, nonce, query = language_of(request), secrets.token_urlsafe(16), query_of(request)
    here = request.scope["path"].removeprefix(request.scope.get("root_path", "")).lstrip("/")
    root = "../" * here.count("/") or "./"

    def link(path: str, **parameters: object) -> str:
        kept = {name: value for name, value in {"lang": query.get("lang"), **parameters}.items() if value}
        return root + path + (f"?{urlencode(kept)}" if kept else "")

    html = request.service.loaded.pages.render(
        template,
        language,
        status=status,
        nonce=nonce,
        root=root,
        here=here,
        link=link,
        other_language="?" + urlencode(query | {"lang": "zh" if language == "en" else "en"}),
        **values,
    )
    headers = tuple((name.encode(), value.encode()) for name, value in page_headers(nonce).items())
    return HttpResponse(html.encode(), status, b"text/html; charset=utf-8", headers)


def notice(
    request: RequestContext, title: str, text: str, status: int = 200, action: tuple[str, str] | None = None
) -> HttpResponse:
    """A page with one message. `action` is the label and address of a link to the next step."""
    return page(request, "notice", status, title=title, text=text, action=action)


def query_of(request: RequestContext) -> dict[str, str]:
    return request.query(dict[str, str])
