"""An asyncio protocol in front of uvicorn's, for three things that its httptools implementation lacks.

It reads a request's headers however long they are. It drops the body of a request that offers an upgrade to
HTTP/2, as Java's HttpClient does by default. And it writes a response's headers and body apart, which costs a
tenth of a call. No setting of uvicorn changes these, except h11, a parser in pure Python.

The inner protocol is only spoken to through asyncio's `Protocol` and `Transport` interfaces.
"""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import httptools
import uvicorn

MAX_HEADER_BYTES = 64 * 1024
_H2C_OFFER = re.compile(rb"\r\nupgrade: *h2c(?=\r\n)", re.IGNORECASE)
_TOO_LONG = b"HTTP/1.1 431 Request Header Fields Too Large\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"


def protocol_class() -> type[asyncio.Protocol]:
    """For uvicorn's `http` setting."""
    standard = uvicorn.Config(
        lambda: None, http="httptools", ws="none", interface="asgi3", factory=True, log_config=None
    )
    standard.load()
    return cast(type[asyncio.Protocol], partial(GuardedConnection, standard.http_protocol_class))


class GuardedConnection(asyncio.Protocol):
    def __init__(self, inner: Callable[..., asyncio.Protocol], **options: Any) -> None:
        self._inner = inner(**options)
        self._parser = httptools.HttpRequestParser(self)  # only to know where the headers end
        self._in_body = False
        self._header_bytes = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._inner.connection_made(cast(asyncio.Transport, _BufferedTransport(self._transport)))

    def data_received(self, data: bytes) -> None:
        if not self._in_body and b"h2c" in data:
            head, end, rest = data.partition(b"\r\n\r\n")
            data = _H2C_OFFER.sub(b"", head + end) + rest
        self._header_bytes += len(data)
        try:  # noqa: SIM105  (suppress would cost as much as the parsing)
            self._parser.feed_data(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade):
            pass  # uvicorn answers these
        if self._header_bytes > MAX_HEADER_BYTES:
            self._transport.write(_TOO_LONG)
            self._transport.close()
        else:
            self._inner.data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        del self._parser  # it refers back to this object
        self._inner.connection_lost(exc)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()

    def on_headers_complete(self) -> None:
        self._header_bytes, self._in_body = 0, True

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0

    def on_message_complete(self) -> None:
        self._in_body = False


class _BufferedTransport:
    """Writes at the next turn of the loop: a response's headers with its body, and many responses in a row."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._call_soon = transport, asyncio.get_running_loop().call_soon
        self._held = b""
        # Called for every request, and `__getattr__` is slow.
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._held:
            self._call_soon(self._flush)
        self._held += data

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        held, self._held = self._held, b""
        if held and not self._transport.is_closing():
            self._transport.write(held)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)
