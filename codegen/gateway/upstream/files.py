"""A file argument is the file's content, never its path: text, or a `data:` URL."""

import base64
import mimetypes
import re
from urllib.parse import unquote, unquote_to_bytes

from codegen.common.media import BYTES
from codegen.gateway.envelope import File
from codegen.gateway.errors import bad_argument

_DATA_URL = re.compile(r"data:([\w.+-]+/[\w.+-]+)?((?:;[\w-]+=[^;,]*)*)(;base64)?,", re.ASCII)
_BARE_BASE64 = {
    "iVBORw0KGg": "image/png",
    "/9j/": "image/jpeg",
    "R0lGOD": "image/gif",
    "JVBERi0": "application/pdf",
    "UEsDB": "application/zip",
    "H4sI": "application/gzip",
}
"""How these formats begin in base64. No text begins so, and models often leave the `data:` out."""


def read_file_argument(argument: str, value: str) -> File:
    name = None
    if url := _DATA_URL.match(value):
        written, kind = value[url.end() :], url[1] or (BYTES if url[3] else "text/plain")
        content = _decoded(written) if url[3] else unquote_to_bytes(written)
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
    return File(name or default_name("upload", kind), kind, content)


def default_name(stem: str, media_type: str) -> str:
    return stem + (mimetypes.guess_extension(media_type) or "")


def _decoded(encoded: str) -> bytes | None:
    compact = "".join(encoded.split()).rstrip("=")
    try:
        return base64.b64decode(compact + "=" * (-len(compact) % 4), altchars=b"-_", validate=True)
    except ValueError:
        return None
