"""One HTTP request and its response. They are lighter than Starlette's, which a tool call would notice."""

from ipaddress import ip_address, ip_network
from typing import TypeVar
from urllib.parse import parse_qsl, unquote

import msgspec
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from codegen.gateway.caller import Caller, Origin
from codegen.gateway.doors.service import Service
from codegen.gateway.envelope import HTTP_STATUS, Code, Envelope, encode
from codegen.gateway.errors import ToolError

T = TypeVar("T")

REQUEST_KEY = "manifestgen.request"
"""Where the request's scope keeps its RequestContext."""
NAME_LENGTH = 200
MOST_TOKENS = 10**9
_BOM = b"\xef\xbb\xbf"
_ALWAYS = ((b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff"))


class HttpError(ToolError):
    """A refusal whose status is more exact than that of its code."""

    def __init__(self, status: int, code: Code, message: str, agent_hint: str) -> None:
        super().__init__(code, message, agent_hint)
        self.status = status


class HttpResponse(msgspec.Struct):
    body: bytes
    status: int = 200
    media_type: bytes = b"application/json"
    headers: tuple[tuple[bytes, bytes], ...] = ()

    @classmethod
    def of(cls, envelope: Envelope, status: int | None = None) -> "HttpResponse":
        reply = cls(encode(envelope), status or HTTP_STATUS[envelope.code])
        if envelope.retry_after_seconds is not None:
            reply.headers = ((b"retry-after", b"%d" % envelope.retry_after_seconds),)
        return reply

    async def send(self, send: Send) -> None:
        headers = [(b"content-type", self.media_type), (b"content-length", b"%d" % len(self.body))]
        await send(
            {
                "type": "http.response.start",
                "status": self.status,
                "headers": [*headers, *_ALWAYS, *self.headers],
            }
        )
        await send({"type": "http.response.body", "body": self.body})


class RequestContext:
    __slots__ = ("caller", "headers", "receive", "scope", "service", "tool_id")

    def __init__(self, service: Service, scope: Scope) -> None:
        self.service, self.scope = service, scope
        self.receive: Receive
        self.caller: Caller | None = None
        self.tool_id = ""
        """For a refusal's envelope and its audit record."""
        headers: dict[str, str] = {}
        for raw_name, raw_value in scope["headers"]:
            name, value = raw_name.decode("latin-1"), raw_value.decode("utf-8", "replace")
            # Joined as RFC 9110 says, so a second Host or Authorization spoils the first.
            headers[name] = f"{headers[name]}, {value}" if name in headers else value
        self.headers = headers

    @property
    def secret(self) -> str:
        scheme, _, secret = self.headers.get("authorization", "").partition(" ")
        return secret.strip() if scheme.lower() == "bearer" else ""

    def query(self, kind: type[T]) -> T:
        pairs = parse_qsl(self.scope["query_string"].decode(errors="replace"), keep_blank_values=True)
        try:
            return msgspec.convert(dict(pairs), kind, strict=False)
        except msgspec.ValidationError as error:
            raise _wrong_shape(error, "The query string", "/openapi.json describes it.") from None

    @property
    def address(self) -> str | None:
        """The client's address: the last hop that is not a trusted proxy. It could have forged the earlier ones."""
        peer: str | None = self.scope["client"][0] if self.scope.get("client") else None
        proxies = self.service.gateway.config.server.trusted_proxies
        if peer is None or not proxies or "x-forwarded-for" not in self.headers:
            return peer
        for hop in [peer, *reversed(self.headers["x-forwarded-for"].split(","))]:
            try:
                address = ip_address(_without_port(hop.strip()))
            except ValueError:
                return "unknown"
            address = getattr(address, "ipv4_mapped", None) or address
            if not any(address in ip_network(each, strict=False) for each in proxies):
                break
        return str(address)

    def origin(self, door: str) -> Origin:
        get = self.headers.get
        key, tokens = get("idempotency-key"), get("x-tokens-used", "")
        return Origin(
            door=door,
            address=self.address or "unknown",
            task=get("x-task-id", "")[:NAME_LENGTH] or None,
            traceparent=get("traceparent"),
            idempotency_key=key.removeprefix('"').removesuffix('"') if key else None,
            reported_tokens=int(tokens) if tokens and is_token_count(tokens) else 0,
        )

    async def sign_in(self) -> Caller:
        self.caller = await self.service.identities.caller(self.secret, self._spoken_for())
        if "x-tokens-used" in self.headers and not is_token_count(self.headers["x-tokens-used"]):
            raise ToolError(
                "PARAM_FORMAT_ERROR", "X-Tokens-Used is not valid.", "Send a whole number, such as 1200."
            )
        return self.caller

    def _spoken_for(self) -> dict[str, str] | None:
        if "x-on-behalf-of" not in self.headers:
            return None
        facts = dict(parse_qsl(self.headers.get("x-on-behalf-facts", "")))
        facts["user"] = unquote(self.headers["x-on-behalf-of"]).strip()
        return facts

    async def body(self, limit: int | None = None) -> bytes:
        limit = limit or self.service.gateway.config.budgets.requests.body_bytes
        declared = self.headers.get("content-length", "")
        chunks, size, more = [], 0, True
        if declared.isdecimal() and int(declared) > limit:
            size = int(declared)
        while more and size <= limit:
            message = await self.receive()
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            chunks.append(message.get("body", b""))
            size, more = size + len(chunks[-1]), message.get("more_body", False)
        if size > limit:
            raise HttpError(
                413, "PARAM_FORMAT_ERROR", f"The request is over {limit} bytes.", "Send less at a time."
            )
        return b"".join(chunks).removeprefix(_BOM)

    async def json(self, decoder: msgspec.json.Decoder[T], example: str) -> T:
        body = await self.body()
        try:
            return decoder.decode(body)
        except msgspec.ValidationError as error:
            raise _wrong_shape(error, "The request", f"Send {example}.") from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            hint = f"{error}. Send {example} in UTF-8."
            raise ToolError("PARAM_FORMAT_ERROR", "The request is not JSON.", hint) from None
        except RecursionError:
            raise ToolError(
                "PARAM_FORMAT_ERROR", "The request is nested too deep.", "Send flatter arguments."
            ) from None


def is_token_count(text: str) -> bool:
    return text.isdecimal() and len(text) < len(str(MOST_TOKENS))


def _wrong_shape(error: msgspec.ValidationError, what: str, cure: str) -> ToolError:
    code: Code = "PARAM_MISSING" if str(error).startswith("Object missing") else "PARAM_FORMAT_ERROR"
    return ToolError(code, f"{what} has the wrong shape.", f"{str(error)[:NAME_LENGTH]}. {cure}")


def _without_port(hop: str) -> str:
    """Some load balancers write `203.0.113.7:4711` or `[2001:db8::7]:4711`."""
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop
