"""uvicorn's fast HTTP protocol, with two gaps closed."""

import re

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEAD_BYTES = 64 * 1024
_H2C = re.compile(rb"\r\nupgrade: *h2c(?=\r\n)", re.IGNORECASE)


class Protocol(HttpToolsProtocol):
    _in_body = False
    _held = 0
    """Bytes that the parser has taken since it last gave anything back."""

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
