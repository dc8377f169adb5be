"""Where an API is served."""

import re
from typing import Any

from codegen.common.data import as_map
from codegen.spec.source import sequence, text_of

_CODE_HOST = re.compile(r"//(?:raw|gist|cdn)\.|/(?:raw|blob)/")
"""An address that serves a copy of the file, and not the API."""


def server_url(holder: dict[Any, Any]) -> str | None:
    """The first server of a document, path or operation, with its variables' defaults filled in."""
    for server in sequence(holder.get("servers")):
        if url := text_of(server.get("url") if type(server) is dict else server).strip():
            for name, variable in as_map(as_map(server).get("variables")).items():
                choices = [as_map(variable).get("default"), *sequence(as_map(variable).get("enum"))]
                if (value := next((each for each in choices if each is not None), None)) is not None:
                    text, placeholder = text_of(value), f"{{{name}}}"
                    if text.startswith("/"):  # AWS writes host/{basePath} with the default /live
                        url = url.replace(f"/{placeholder}", placeholder)
                    url = url.replace(placeholder, text)
            return f"https:{url}".rstrip("/") if url.startswith("//") else url.rstrip("/") or "/"
    return None


def base_url(document: dict[Any, Any]) -> str | None:
    if url := server_url(document):
        return url
    host = text_of(document.get("host")).strip().rstrip("/")
    base_path = text_of(document.get("basePath")).strip("/ ")
    if host and not re.match(r"\w+://", host):
        schemes = [text_of(each).lower() for each in sequence(document.get("schemes"))]
        host = f"{'http' if 'http' in schemes and 'https' not in schemes else 'https'}://{host}"
    return f"{host}/{base_path}" if base_path else host or None


def beside_spec(url: str | None, spec_url: str) -> str | None:
    """OpenAPI takes a relative server from where the spec is served, and a missing one as `/`."""
    from urllib.parse import urljoin, urlsplit

    if url and "{" in url:
        return url
    if url and "://" in url:
        # Swagger 2 may name a host and no scheme. One port speaks only one.
        home, rest = urlsplit(spec_url), url.partition("://")[2]
        return f"{home.scheme}://{rest}" if home.port and rest.partition("/")[0] == home.netloc else url
    return url if _CODE_HOST.search(spec_url) else urljoin(spec_url, url or "/").rstrip("/")
