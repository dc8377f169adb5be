"""What machines around the gateway ask: health and Prometheus metrics."""

import os
from collections.abc import Iterator
from functools import cache

import msgspec
import prometheus_client as prometheus
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector

from codegen.gateway.audit.records import AuditRecord
from codegen.gateway.doors.endpoint import Endpoint
from codegen.gateway.doors.request_context import HttpResponse, RequestContext
from codegen.gateway.doors.service import Service
from codegen.gateway.doors.sign_in_challenge import METADATA_PATHS, resource_metadata

_LOOPBACK = ("127.0.0.1", "::1")
_FORWARDING = ("x-forwarded-for", "forwarded", "x-real-ip")
_SECONDS = (0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30)


class Metrics:
    def __init__(self, service: Service) -> None:
        self._service = service
        # Its own registry, so that the app which mounts the gateway keeps the default one.
        self._registry = registry = prometheus.CollectorRegistry()
        registry.register(self)
        own = None if "PROMETHEUS_MULTIPROC_DIR" in os.environ else registry
        if own:
            prometheus.ProcessCollector(registry=registry)
        else:  # with --workers, any of them answers for all
            MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        calls = prometheus.Counter(
            "manifestgen_calls", "Calls, refused ones too.", ["tool", "code", "door"], registry=own
        )
        seconds = prometheus.Histogram(
            "manifestgen_call_seconds", "Time to answer.", ["tool"], buckets=_SECONDS, registry=own
        )
        self._calls, self._seconds = cache(calls.labels), cache(seconds.labels)
        service.gateway.hooks.on_record.append(self._count)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield GaugeMetricFamily("manifestgen_tools", "Tools served.", len(self._service.gateway.tools))
        yield GaugeMetricFamily("manifestgen_workspace_stale", "1 while a reload fails.", self._service.stale)

    def _count(self, entry: AuditRecord) -> None:
        known = (
            entry.tool_id in self._service.gateway.tools
            or entry.tool_id in self._service.gateway.snapshot.catalog.builtins
        )
        tool = entry.tool_id if known else ""  # names that callers make up must not become series
        self._calls(tool, entry.code, entry.door).inc()
        self._seconds(tool).observe(entry.duration_ms / 1000)

    async def scrape(self, request: RequestContext) -> HttpResponse:
        """The labels name tools, so anyone but the gateway's own host needs a key."""
        if request.address not in _LOOPBACK or any(name in request.headers for name in _FORWARDING):
            await request.sign_in()
        return HttpResponse(
            prometheus.generate_latest(self._registry), media_type=prometheus.CONTENT_TYPE_LATEST.encode()
        )


async def health(request: RequestContext) -> HttpResponse:
    service = request.service
    up = await service.gateway.healthy()
    state = {"status": "ok" if up else "store down", "workspace": "stale" if service.stale else "current"}
    return HttpResponse(msgspec.json.encode(state), 200 if up else 503)


async def alive(request: RequestContext) -> HttpResponse:
    return HttpResponse(b'{"status":"ok"}')


def endpoints(service: Service) -> list[Endpoint]:
    handlers = {
        "/health": health,
        "/healthz": alive,
        "/metrics": Metrics(service).scrape,
        **dict.fromkeys(METADATA_PATHS, resource_metadata),
    }
    return [Endpoint("GET", path, handle, documented=False) for path, handle in handlers.items()]
