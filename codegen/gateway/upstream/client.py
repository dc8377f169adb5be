"""One system's pool of connections: one exchange, in bounded time and memory."""

import asyncio
import ssl
from collections.abc import Awaitable
from functools import cached_property, partial
from pathlib import Path

import aiohttp
from yarl import URL

from codegen import __version__
from codegen.common.errors import InputError
from codegen.gateway.upstream.injection import secret
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.request import Request
from codegen.gateway.upstream.tracing import current_tracing
from codegen.manifest.system import System

_CONNECTIONS = 200
_IDLE_SECONDS = 4
"""Below the 5 s after which Apache, Node and uvicorn hang up, so that a write seldom meets a closing socket."""
_CONNECT_SECONDS = 10
_HEADER_BYTES = 65_536
_NEVER_REPLAYED = ("POST", "PATCH")
_NEVER_SENT = (
    aiohttp.ClientConnectorError,
    aiohttp.ConnectionTimeoutError,
    aiohttp.ClientHttpProxyError,
    aiohttp.InvalidURL,
)


class NoReplyError(Exception):
    """The text is for the operator's log, and holds no URL, since a query may hold a key."""

    def __init__(self, cause: BaseException, sent: bool) -> None:
        super().__init__(
            f"{cause}" if isinstance(cause, aiohttp.ClientConnectorError) else type(cause).__name__
        )
        self.sent, self.timed_out = sent, isinstance(cause, TimeoutError)


async def _no_replay(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp sends a GET, PUT or DELETE again if the connection drops. Old systems write on all three."""
    try:
        return await send(request)
    except _NEVER_SENT:
        raise
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
        raise NoReplyError(error, sent=True) from None


class _Request(aiohttp.ClientRequest):
    async def send(self, conn: aiohttp.connector.Connection) -> aiohttp.ClientResponse:
        """Old servers answer HEAD with a body, which aiohttp would take for a broken second reply."""
        if self.method == "HEAD" and conn.protocol is not None:
            conn.protocol.set_response_params(max_field_size=_HEADER_BYTES, auto_decompress=False)
        return await super().send(conn)


class Client:
    def __init__(self, system: System, root: Path, reply_bytes: int) -> None:
        self._system, self._root, self._reply_bytes = system, root, reply_bytes

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        connection = self._system.connection
        # Giving up on connecting before the deadline is what tells "not sent" from "no answer".
        connect = connection.timeout_seconds * 0.8
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                limit=_CONNECTIONS, keepalive_timeout=_IDLE_SECONDS, ssl=self.tls()
            ),
            timeout=aiohttp.ClientTimeout(
                connect=connect, sock_connect=min(connect, _CONNECT_SECONDS), ceil_threshold=connect + 1
            ),
            cookie_jar=aiohttp.DummyCookieJar(),  # one caller's session must not reach the next
            headers={"User-Agent": f"manifestgen/{__version__}"},
            skip_auto_headers=["Content-Type"],
            proxy=connection.proxy,
            max_field_size=_HEADER_BYTES,
            request_class=_Request,
        )

    def tls(self) -> ssl.SSLContext | bool:
        """Raises InputError for a certificate file that can't be used."""
        connection, root = self._system.connection, self._root
        if not (connection.ca_bundle or connection.client_cert):
            return True
        context = ssl.create_default_context()
        try:
            if connection.ca_bundle:
                context.load_verify_locations(root / connection.ca_bundle)
        except OSError:
            problem = f"connection.ca_bundle, {connection.ca_bundle}, is not a readable PEM file."
            raise InputError(f"{problem} Correct it.") from None
        try:
            if connection.client_cert:
                key = root / connection.client_key if connection.client_key else None
                # Given no password, OpenSSL would ask for one at the terminal.
                password = secret(connection.client_key_password_env) or ""
                context.load_cert_chain(root / connection.client_cert, key, password)
        except OSError:
            raise InputError(
                f"connection.client_cert, {connection.client_cert}, can't be used. Give a PEM certificate, its "
                "key as client_key, and the key's password, if it has one, by client_key_password_env."
            ) from None
        return context

    @property
    def timeout_seconds(self) -> float:
        return self._system.connection.timeout_seconds

    def deadline(self) -> float:
        return asyncio.get_running_loop().time() + self.timeout_seconds

    def exchange(
        self, request: Request, deadline: float | None = None, replayable: bool = False
    ) -> Awaitable[Reply]:
        if tracing := current_tracing.get():
            return tracing.traced_request(request, partial(self._exchange, request, deadline, replayable))
        return self._exchange(request, deadline, replayable)

    async def _exchange(self, request: Request, deadline: float | None, replayable: bool) -> Reply:
        response, reply, chunks, room = None, None, [], self._reply_bytes
        try:
            async with asyncio.timeout_at(deadline or self.deadline()):
                response = await self._session.request(
                    request.method,
                    URL(request.url, encoded=True),
                    headers=request.headers,
                    data=request.body,
                    allow_redirects=False,
                    middlewares=() if replayable or request.method in _NEVER_REPLAYED else (_no_replay,),
                )
                reply = Reply(response.status, response.headers, b"", charset=self._system.charset)
                if request.method == "HEAD":
                    response.close()  # a body may or may not follow
                    return reply
                while room >= 0 and not response.content.at_eof():
                    chunk = await response.content.readany()
                    chunks.append(chunk[:room])
                    room -= len(chunk)
        except (aiohttp.ClientError, OSError) as error:
            if reply is None:
                raise NoReplyError(error, sent=not isinstance(error, _NEVER_SENT)) from None
            reply.cut = "time" if isinstance(error, TimeoutError) else "connection"
        finally:
            if response is not None:
                response.close()  # a connection whose reply was read to its end is back in the pool already
        reply.body, reply.cut = b"".join(chunks), "size" if room < 0 else reply.cut
        return reply

    async def close(self) -> None:
        if "_session" in vars(self):
            await self._session.close()
            del self._session
