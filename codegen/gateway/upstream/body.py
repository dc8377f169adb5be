"""A request's body in its media type.

A file argument is the file's content, never its path: text, or a `data:` URL.
"""

import base64
import codecs
import hashlib
import json
import mimetypes
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, unquote_to_bytes

from codegen.common.errors import InputError
from codegen.common.media import BYTES, FORM, JSON, charset_of, essence, is_binary, text_codec
from codegen.gateway import exact_json
from codegen.gateway.envelope import File
from codegen.gateway.errors import bad_argument
from codegen.gateway.upstream import styles
from codegen.gateway.upstream.xml import declared_encoding, to_xml
from codegen.manifest.model import Argument
from codegen.schema.shapes import Shape

_PLAIN_FIELD = Argument(place="body")
_JSON_ESCAPES = "manifestgen.json"
_UNQUOTABLE = re.compile(r'["\\\x00-\x1f\x7f]')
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


class Field(NamedTuple):
    """One top-level field of a body."""

    name: str
    value: Any
    argument: Argument
    shape: Shape
    parameter: str


def fields_of(parameter: str, value: dict[str, Any], shape: Shape) -> list[Field]:
    return [Field(key, each, _PLAIN_FIELD, shape.at((key,)), parameter) for key, each in value.items()]


class BodyFormat:
    def __init__(self, content_type: str | None, system_charset: str | None = None) -> None:
        """Text is in the charset that `content_type` names, or else in the system's, or else in UTF-8."""
        self._given = content_type or "*/*"
        self.media_type = essence(self._given)
        self.is_json = styles.is_json(self._given) or self.media_type in ("*/*", "application/*")
        self.is_form = self.media_type == FORM or self.media_type.startswith("multipart/")
        self._label = charset_of(self._given)
        self._charset = self._label or system_charset or "utf-8"
        if not text_codec(self._charset):
            raise InputError(f"http.content_type names the charset {self._charset}, which is not known.")
        self._is_utf8 = text_codec(self._charset) == "utf-8"

    def of_fields(self, fields: list[Field], shape: Shape) -> tuple[str, bytes]:
        """The content type and the bytes of an object."""
        if self.media_type == FORM:
            members = [member for field in fields for member in self.form_pairs(field)]
            return self._labelled(self._given), styles.query_text(members).encode()
        if self.media_type.startswith("multipart/"):
            return self._multipart(fields)
        if self.media_type.endswith("xml"):
            return self._given, to_xml(
                [(each.name, each.value, each.shape) for each in fields], shape, self._charset
            )
        # JSON is also YAML, and the likeliest guess where a spec names a type that has no fields.
        return self._json([{each.name: each.value for each in fields}])

    def of_value(self, parameter: str, value: Any, shape: Shape) -> tuple[str, bytes]:
        """The content type and the bytes of anything but an object."""
        is_xml = self.media_type.endswith("xml")
        textual = self.is_json or is_xml or self.media_type.startswith("text/")
        if isinstance(value, str) and (_is_file(shape) or not (textual or self.is_form)):
            file = read_file_argument(parameter, value)
            is_text = self._label and file.content == value.encode()
            kind = file.media_type if "*" in self.media_type else self._given
            return kind, self._encoded(parameter, value) if is_text else file.content
        if self.is_json:
            return self._json([value])
        if isinstance(value, list) and self.media_type.endswith(("ndjson", "jsonl", "jsonlines")):
            return self._json(value, end=b"\n")
        if isinstance(value, list) and is_xml:
            return self._given, to_xml([("item", each, shape.item) for each in value], shape, self._charset)
        text = styles.text(value)
        if is_xml and not self._label and (declared := declared_encoding(text)) and text_codec(declared):
            return self._given, self._encoded(parameter, text, declared)
        kind = "text/plain" if "*" in self.media_type else self._given
        return self._labelled(kind, always=kind.startswith("text/")), self._encoded(parameter, text)

    def form_pairs(self, field: Field) -> styles.Pairs:
        if field.value is None:
            return []
        escaped, argument = partial(self._escaped, field.parameter), field.argument
        if isinstance(field.value, dict) and argument.style is None and argument.explode is None:
            # The Encoding Object's default is JSON.
            return [(escaped(field.name), escaped(styles.text(field.value)))]
        try:
            return styles.pairs(field.name, field.value, argument, escaped)
        except styles.UnsendableError as error:
            raise bad_argument(field.parameter, str(error)) from None

    def _labelled(self, content_type: str, always: bool = False) -> str:
        needs_label = not self._label and (always or not self._is_utf8)
        return f"{content_type}; charset={self._charset}" if needs_label else content_type

    def _json(self, documents: list[Any], end: bytes = b"") -> tuple[str, bytes]:
        """With no label, a system may read JSON in its own charset or in UTF-8. Escapes mean the same in both."""
        content = b"".join(exact_json.encode(each) + end for each in documents)
        if not self._is_utf8:
            content = content.decode().encode(self._charset if self._label else "ascii", _JSON_ESCAPES)
        return JSON if "*" in self.media_type else self._given, content

    def _escaped(self, parameter: str, text: str) -> str:
        return quote(self._encoded(parameter, text), safe="")

    def _encoded(self, parameter: str, text: str, charset: str | None = None) -> bytes:
        try:
            return text.encode(charset or self._charset)
        except UnicodeEncodeError:
            raise bad_argument(parameter, f"has characters that {charset or self._charset} lacks") from None

    def _multipart(self, fields: list[Field]) -> tuple[str, bytes]:
        parts: list[bytes] = []
        for field in fields:
            try:
                parts += self._parts(field) if field.value is not None else ()
            except styles.UnsendableError as error:
                raise bad_argument(field.parameter, str(error)) from None
        boundary = hashlib.sha256(b"".join(parts)).hexdigest()[:40]  # no content can hold its own hash
        line = f"--{boundary}".encode()
        body = b"".join(b"%s\r\n%s\r\n" % (line, part) for part in parts) + line + b"--\r\n"
        return f"{self.media_type}; boundary={boundary}", body

    def _parts(self, field: Field) -> Iterator[bytes]:
        name, value, argument, shape, parameter = field
        declared = argument.content_type if not re.search(r"[*,]", argument.content_type or "") else None
        text_type = (
            declared if self._is_utf8 else f"{essence(declared or 'text/plain')}; charset={self._charset}"
        )
        values = value if isinstance(value, list) else [value]
        if _is_file_part(shape) or _is_file_part(shape.item):
            for each in styles.items(values):
                file = read_file_argument(parameter, styles.text(each))
                yield _part(name, file.content, declared or file.media_type, file.name)
        elif styles.is_json(declared):
            yield _part(name, exact_json.encode(value), declared)
        elif argument.style not in (None, "form") or argument.explode is False or argument.item_styles:
            for key, each in styles.pairs(name, value, argument, str):
                yield _part(key, self._encoded(parameter, each), text_type)
        else:
            for each in styles.items(values):
                if isinstance(each, (dict, list)):
                    yield _part(name, exact_json.encode(each), JSON)
                else:
                    yield _part(name, self._encoded(parameter, styles.text(each)), text_type)


def _json_escapes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error(_JSON_ESCAPES, _json_escapes)


def _is_file(shape: Shape) -> bool:
    return bool(shape.get("format") == "binary")


def _is_file_part(shape: Shape) -> bool:
    """OpenAPI 3.1 marks a file by its media type alone, which for an optional one stands inside a union."""
    is_raw = not (shape.get("contentEncoding") or shape.get("format"))
    return _is_file(shape) or (is_raw and is_binary(str(shape.get("contentMediaType") or "text/plain")))


def _part(name: str, content: bytes, content_type: str | None, file_name: str | None = None) -> bytes:
    def quoted(text: str) -> str:
        return _UNQUOTABLE.sub(lambda match: styles.escape(match[0]), text)

    head = f'Content-Disposition: form-data; name="{quoted(name)}"'
    if file_name:
        head += f'; filename="{quoted(file_name)}"'
    if content_type:
        head += f"\r\nContent-Type: {content_type}"
    return f"{head}\r\n\r\n".encode() + content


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
