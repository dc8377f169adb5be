"""OpenTelemetry spans for calls and upstream requests, exported as the standard `OTEL_*` variables say.

With none of them set, the SDK is not even imported. A span holds no arguments, results, headers or query.
"""

import os
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING

from yarl import URL

from codegen import __version__
from codegen.common.errors import InputError
from codegen.gateway.audit.records import AuditRecord
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.request import Request

if TYPE_CHECKING:
    from opentelemetry.sdk.trace.export import SpanExporter
    from opentelemetry.trace import Span

_SWITCHES = ("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_TRACES_EXPORTER")
_FLUSH_MILLISECONDS = 3000

current_tracing: ContextVar["Tracing | None"] = ContextVar("tracing", default=None)
"""Set inside a call's span."""
_trace_id: ContextVar[int] = ContextVar("trace_id")


@cache
def configured_tracing() -> "Tracing | None":
    """One for the process. It leaves the global provider to an app that mounts the gateway."""
    if os.environ.get("OTEL_SDK_DISABLED", "").lower() == "true" or not any(map(os.environ.get, _SWITCHES)):
        return None
    names = [each.strip() for each in (os.environ.get("OTEL_TRACES_EXPORTER") or "otlp").split(",")]
    exporters = [_exporter(name) for name in names if name != "none"]
    return Tracing(exporters) if exporters else None


class Tracing:
    def __init__(self, exporters: list["SpanExporter"]) -> None:
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
        from opentelemetry.sdk.trace.id_generator import RandomIdGenerator

        class AuditIds(RandomIdGenerator):
            def generate_trace_id(self) -> int:
                """The id in the envelope and the audit, so that one leads to the other."""
                return _trace_id.get()

        resource = Resource.create({"service.version": __version__})
        if str(resource.attributes["service.name"]).startswith("unknown_service"):
            resource = resource.merge(Resource({"service.name": "manifestgen"}))
        self._provider = TracerProvider(resource=resource, id_generator=AuditIds())
        for exporter in exporters:
            self._provider.add_span_processor(BatchSpanProcessor(exporter))
        self._tracer = self._provider.get_tracer("manifestgen", __version__)

    @contextmanager
    def call_span(self, record: AuditRecord, traceparent: str | None) -> Iterator[None]:
        """`record` is final when the block ends. A step or a check is a child of its call."""
        from opentelemetry import trace
        from opentelemetry.context import Context
        from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

        is_nested, trace_id = current_tracing.get() is not None, int(record.trace_id, 16)
        parent = (
            None if is_nested else TraceContextTextMapPropagator().extract({"traceparent": traceparent or ""})
        )
        if trace.get_current_span(parent).get_span_context().trace_id != trace_id:
            parent = Context()
        _trace_id.set(trace_id)
        token = current_tracing.set(self)
        kind = trace.SpanKind.INTERNAL if is_nested else trace.SpanKind.SERVER
        with self._tracer.start_as_current_span(
            "execute_tool", parent, kind, record_exception=False, set_status_on_exception=False
        ) as span:
            try:
                yield
            finally:
                current_tracing.reset(token)
                _describe(span, record)

    async def traced_request(self, request: Request, send: Callable[[], Awaitable[Reply]]) -> Reply:
        from opentelemetry.trace import SpanKind

        url = URL(request.url, encoded=True)
        attributes: dict[str, str | int] = {
            "http.request.method": request.method,
            "server.address": url.host or "",
            "server.port": url.port or 0,
        }
        with self._tracer.start_as_current_span(
            request.method,
            None,
            SpanKind.CLIENT,
            attributes,
            record_exception=False,
            set_status_on_exception=False,
        ) as span:
            ids = span.get_span_context()
            request.headers["traceparent"] = (
                f"00-{ids.trace_id:032x}-{ids.span_id:016x}-{ids.trace_flags:02x}"
            )
            try:
                reply = await send()
            except BaseException as error:
                _fail(span, type(error).__name__)
                raise
            span.set_attribute("http.response.status_code", reply.status)
            if reply.status >= 400:
                _fail(span, str(reply.status))
            return reply

    def flush(self) -> None:
        self._provider.force_flush(_FLUSH_MILLISECONDS)


def _describe(span: "Span", record: AuditRecord) -> None:
    if record.risk_level or (record.code == "OK" and record.tool_id):  # made-up names must not name spans
        span.update_name(f"execute_tool {record.tool_id}")
    attributes = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": record.tool_id,
        "user.id": record.user,
        "manifestgen.application": record.application,
        "manifestgen.door": record.door,
        "manifestgen.code": record.code,
        "manifestgen.risk": record.risk_level,
        "manifestgen.rule": record.rule,
    }
    span.set_attributes({name: value for name, value in attributes.items() if value})
    if record.code not in ("OK", "RISK_NEED_CONFIRM"):
        _fail(span, record.code)


def _fail(span: "Span", kind: str) -> None:
    from opentelemetry.trace import StatusCode

    span.set_attribute("error.type", kind)
    span.set_status(StatusCode.ERROR)


def _exporter(name: str) -> "SpanExporter":
    from importlib.metadata import entry_points

    from opentelemetry.sdk.trace.export import ConsoleSpanExporter

    if name == "console":
        return ConsoleSpanExporter(out=sys.stderr)  # stdout may carry MCP
    if name == "otlp":
        protocol = os.environ.get("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL") or os.environ.get(
            "OTEL_EXPORTER_OTLP_PROTOCOL"
        )
        name = "otlp_proto_grpc" if protocol == "grpc" else "otlp_proto_http"
    for entry in entry_points(group="opentelemetry_traces_exporter", name=name):
        exporter: SpanExporter = entry.load()()
        return exporter
    package = f"opentelemetry-exporter-{name.replace('_', '-')}"
    raise InputError(f"the trace exporter {name} is not installed. Install {package}, or use OTLP over HTTP.")
