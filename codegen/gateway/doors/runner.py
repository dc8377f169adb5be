"""The gateway as a process: its socket, its signals and an orderly end."""

import asyncio
import gc
import os
import signal
import socket
import threading
from collections.abc import Callable

import uvicorn

from codegen.common.errors import InputError
from codegen.gateway.doors.asgi import GatewayApp, url_of
from codegen.gateway.doors.http_protocol import protocol_class
from codegen.gateway.doors.service import Service

_BACKLOG = 2048
_YOUNG_OBJECTS = 20_000  # at Python's 700, the calls in flight are walked several times each
_KEEP_ALIVE_SECONDS = 75  # longer than a load balancer's usual 60, so that it is the one to hang up


def listener_for(service: Service, host: str | None, port: int | None, stdio: bool) -> socket.socket:
    """Beside stdio, HTTP serves only the pages, on a free port."""
    settings = service.gateway.config.server
    usual_host, usual_port = ("127.0.0.1", 0) if stdio else (settings.host, settings.port)
    listener = listen(host or usual_host, usual_port if port is None else port)
    service.gateway.listening_url = url_of(listener.getsockname())
    return listener


def run(service: Service, listener: socket.socket, stdio: bool, started: Callable[[], None]) -> None:
    """Until a signal, or the end of stdin."""
    service.gateway.listening_url = url_of(listener.getsockname())
    app = GatewayApp(service, for_agents=not stdio)
    config = uvicorn.Config(
        app.directly,
        interface="asgi3",
        lifespan="off",  # run here, so that a store that can't be opened is a message and not a traceback
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        http=protocol_class(),
        ws="none",
        backlog=_BACKLOG,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=service.gateway.config.server.shutdown_seconds,
    )
    server = uvicorn.Server(config)
    if threading.current_thread() is threading.main_thread():
        # uvicorn raises the signal again once it has drained, which is before the audit is flushed.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
    with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
        runner.run(_serve(app, server, listener, stdio, started))


async def _serve(
    app: GatewayApp, server: uvicorn.Server, listener: socket.socket, stdio: bool, started: Callable[[], None]
) -> None:
    session = None
    async with app.running():
        if stdio:
            from codegen.gateway.doors.mcp.stdio import check_key, serve_stdio

            await check_key(app.service)
            session = asyncio.create_task(serve_stdio(app.service))
            session.add_done_callback(lambda _: setattr(server, "should_exit", True))
        gc.freeze()  # a large workspace would otherwise be walked by every full collection
        gc.set_threshold(_YOUNG_OBJECTS)
        gc.enable()
        started()
        await server.serve([listener])
    if session:
        if not session.done():
            os._exit(0)  # all is flushed, and the thread that is reading stdin can't be interrupted
        session.result()


def listen(host: str, port: int, shared: bool = False) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=_BACKLOG,
            reuse_port=shared,
        )
    except (OSError, TypeError) as error:  # TypeError: a name that can't be encoded
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise InputError(
            f"can't listen on {host} port {port}: {reason}. Give another --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
