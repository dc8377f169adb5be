"""A file argument is the file's content, never its path: text, or a base64 `data:` URL."""

import base64
import mimetypes
import re
from dataclasses import dataclass
from urllib.parse import unquote

from codegen.gateway.failure import bad_argument

_DATA_URL = re.compile(r"data:([\w.+-]+/[\w.+-]+)?((?:;[\w-]+=[^;,]*)*);base64,", re.ASCII)
_BARE_BASE64 = {
    "iVBORw0KGg": "image/png",
    "/9j/": "image/jpeg",
    "R0lGOD": "image/gif",
    "JVBERi0": "application/pdf",
    "UEsDB": "application/zip",
    "H4sI": "application/gzip",
}
"""How these formats begin in base64. No text begins so, and models often leave the `data:` out."""


@dataclass(frozen=True, slots=True)
class File:
    content: bytes
    content_type: str
    name: str


def read_file_argument(argument: str, value: str) -> File:
    name = None
    if url := _DATA_URL.match(value):
        content, kind = _decoded(value[url.end() :]), url[1] or "application/octet-stream"
        if content is None:
            raise bad_argument(argument, "holds a data: URL whose base64 is broken")
        if given := re.search(r";(?:file)?name=([^;]+)", url[2]):
            # Servers have been known to save an upload wherever its name says.
            name = re.split(r"[/\\]", unquote(given[1]))[-1].strip(". ")
    else:
        kind = next((kind for start, kind in _BARE_BASE64.items() if value.startswith(start)), "")
        content = _decoded(value) if kind else None
        if content is None:
            content, kind = value.encode(), "text/plain"
    return File(content, kind, name or f"upload{mimetypes.guess_extension(kind) or ''}")


def _decoded(encoded: str) -> bytes | None:
    compact = "".join(encoded.split()).rstrip("=")
    try:
        return base64.b64decode(compact + "=" * (-len(compact) % 4), altchars=b"-_", validate=True)
    except ValueError:
        return None
