"""What the legacy system sent, and its body as data."""

import codecs
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from math import ceil
from typing import Any, Literal
from urllib.parse import parse_qsl

import msgspec

from codegen.common.media import FORM, essence
from codegen.gateway.upstream.styles import is_json
from codegen.gateway.upstream.xml import from_xml

Kind = Literal["empty", "data", "text", "html", "binary", "broken"]

_LINES = ("ndjson", "jsonl", "jsonlines", "json-seq", "stream+json")
_BINARY = ("image/", "audio/", "video/", "font/", "application/pdf", "application/zip", "application/gzip")
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|h1|title|br|div|script)\b", re.I)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_LONGEST_WAIT = 86_400
_LARGE_BYTES = 200_000


@dataclass(slots=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    """Letter case does not matter in the names."""
    body: bytes
    cut: Literal["size", "time", "connection"] | None = None
    """Why the body was not read to its end."""
    chinese: bool = False
    _parsed: tuple[Kind, Any] | None = field(default=None, init=False, repr=False)

    @property
    def document(self) -> Any:
        """The body as data (JSON, JSON lines, events, XML, a form) or as text; None if it is neither."""
        return self.parsed()[1]

    @property
    def is_large(self) -> bool:
        """Such a reply is worked on in a thread, so that other calls go on."""
        return len(self.body) > _LARGE_BYTES

    @property
    def media_type(self) -> str:
        return essence(self.headers.get("Content-Type", ""))

    def parsed(self) -> tuple[Kind, Any]:
        self._parsed = self._parsed or self._read()
        return self._parsed

    def _read(self) -> tuple[Kind, Any]:
        if not self.body:
            return "empty", None
        if self.media_type == "application/json" and not self.cut:
            with suppress(ValueError, RecursionError):
                return "data", msgspec.json.decode(self.body)
        if self.media_type.startswith(_BINARY) or _UNPRINTABLE.search(text := self.text, 0, 1000):
            return "binary", None
        try:
            return _parse(text, self.media_type, bool(self.cut))
        except (ValueError, RecursionError):
            return "broken", None

    @property
    def text(self) -> str:
        """Old servers say Latin-1 of anything, or nothing at all, so UTF-8 goes before such a label."""
        label = self.headers.get("Content-Type", "") + self.body[:100].decode("latin-1").partition("?>")[0]
        named = re.search(r"(?:charset|<\?xml.*encoding)=[\"']?([\w-]+)", label, re.IGNORECASE)
        declared = named[1].lower() if named else ""
        if self.body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            charsets = ["utf-16"]
        elif declared in ("", "utf-8", "utf8", "iso-8859-1", "us-ascii"):
            # GB2312 is strict enough that Western text does not pass for it.
            charsets = [
                "utf-8-sig",
                *(["gb18030" if self.chinese else "gb2312"] * (declared != "iso-8859-1")),
            ]
        else:
            charsets = ["gb18030" if declared in ("gbk", "gb2312") else declared]
        for charset in charsets:
            with suppress(ValueError, LookupError):
                b"a".decode(charset, "ignore")  # refuses what is no text encoding, such as zlib
                return codecs.getincrementaldecoder(charset)().decode(self.body, final=not self.cut)
        loose = self.body.decode("utf-8-sig", "replace")
        mostly_utf8 = any(character > "\x7f" and character != "\ufffd" for character in loose[:2000])
        return loose if mostly_utf8 and declared != "iso-8859-1" else self.body.decode("cp1252", "replace")

    @property
    def retry_after(self) -> int | None:
        """In seconds, whether the header gives those or a date."""
        given = self.headers.get("Retry-After", "").strip()
        try:
            seconds = float(given) if given[:1].isdigit() else _seconds_until(given)
            return ceil(min(max(seconds, 0), _LONGEST_WAIT))
        except ValueError:
            return None


def _seconds_until(date: str) -> float:
    moment = parsedate_to_datetime(date)
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()


def _parse(text: str, kind: str, cut: bool) -> tuple[Kind, Any]:
    start = text[:200].lstrip()[:1]
    if not text.strip():
        return "empty", None
    if kind == "text/event-stream":
        return "data", _events(text, cut)
    if kind.endswith(_LINES):
        return "data", _lines(text, cut)
    if start in ("{", "[") or is_json(kind):  # plenty of JSON is labelled text/html
        with suppress(ValueError):
            return "data", _json(text)
        with suppress(ValueError):
            if start == "{" and (records := _lines(text, cut)):
                return "data", records
        if start in ("{", "[") and (is_json(kind) or text.lstrip().startswith(('{"', '[{"'))):
            return ("data", _whole_items(text)) if cut else ("broken", None)
    if _HTML.match(text) or ("html" in kind and start == "<"):
        return "html", text
    if start == "<" and (kind.endswith("xml") or text.startswith("<?xml")):
        return "data", from_xml(text.lstrip())
    if kind == FORM:
        return "data", dict(parse_qsl(text, keep_blank_values=True))
    return "text", text


def _json(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except ValueError:
        # Old serialisers write NaN, raw line breaks and half an emoji.
        loose = json.loads(text, strict=False, parse_constant=lambda _: None)
        return msgspec.json.decode(json.dumps(loose, ensure_ascii=False).encode(errors="replace"))


def _lines(text: str, cut: bool) -> list[Any]:
    lines = text.split("\n")[: -1 if cut else None]
    return [_json(line) for each in lines if (line := each.strip("\x1e\r "))]


def _events(text: str, cut: bool) -> list[Any]:
    events = []
    for event in text.replace("\r\n", "\n").split("\n\n")[: -1 if cut else None]:
        if lines := [line[5:].removeprefix(" ") for line in event.split("\n") if line.startswith("data:")]:
            try:
                events.append(_json("\n".join(lines)))
            except ValueError:
                events.append("\n".join(lines))
    return events


def _whole_items(text: str) -> Any:
    """Of JSON that breaks off inside a list, all up to that list's last whole item."""
    from pydantic_core import from_json

    document = last = from_json(text, allow_partial=True, allow_inf_nan=False)
    while isinstance(last, dict) and last:
        last = next(reversed(last.values()))
    if not isinstance(last, list) or len(last) < 2:
        raise ValueError("no list")
    last.pop()
    return document
