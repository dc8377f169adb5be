"""uvicorn's fast HTTP protocol, with two gaps closed and one write for each reply."""

import asyncio
import re
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEAD_BYTES = 64 * 1024
_H2C = re.compile(rb"\r\nupgrade: *h2c(?=\r\n)", re.IGNORECASE)


class _Paired:
    """A transport that sends a reply's head together with its body. A write costs a twentieth of a call."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._soon = transport, asyncio.get_running_loop().call_soon
        self._head = b""

    def write(self, data: bytes) -> None:
        if self._head:
            self._flush(data)
        else:
            self._head = data
            self._soon(self._flush)

    def _flush(self, more: bytes = b"") -> None:
        head, self._head = self._head, b""
        if head and not self._transport.is_closing():
            self._transport.write(head + more)

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class Protocol(HttpToolsProtocol):
    _in_body = False
    _held = 0
    """Bytes that the parser has taken since it last gave anything back."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(cast(asyncio.Transport, _Paired(transport)))

    def data_received(self, data: bytes) -> None:
        if not self._in_body and b"h2c" in data:
            # Java's HttpClient offers HTTP/2 unasked, and the parser drops the body of any upgrade.
            head, end, rest = data.partition(b"\r\n\r\n")
            data = _H2C.sub(b"", head + end) + rest
        self._held += len(data)
        super().data_received(data)
        if self._held > HEAD_BYTES and not self.transport.is_closing():  # the parser would keep any amount
            self.send_400_response(f"The request's headers are over {HEAD_BYTES} bytes.")

    def on_headers_complete(self) -> None:
        self._held, self._in_body = 0, True
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._in_body = False
        super().on_message_complete()
