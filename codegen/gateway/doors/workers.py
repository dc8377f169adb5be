"""Several gateway processes on one port. They share nothing but the store, like nodes on different machines.

The parent only starts them, replaces one that dies and stops them. Each has a socket pair to it: a worker
says there that it is ready or why it is not, and stops when the parent's end closes.
"""

import gc
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import cast

from codegen.common.errors import InputError
from codegen.gateway.doors.runner import listen, run
from codegen.gateway.doors.service import Service
from codegen.gateway.errors import log
from codegen.gateway.logs import LogFormat, start_logging
from codegen.manifest.workspace import Workspace

_READY = "ready"
_POLL_SECONDS = 0.5


class _Worker:
    def __init__(self, listener: socket.socket, arguments: list[str], env: dict[str, str]) -> None:
        self._listener, self._arguments, self._env = listener, arguments, env
        self.start()

    def start(self) -> None:
        self._channel, theirs = socket.socketpair()
        with theirs:
            files = self._listener.fileno(), theirs.fileno()
            command = [sys.executable, "-P", "-m", __name__, *map(str, files), *self._arguments]
            # In a session of its own, so that Ctrl-C reaches it once, through the parent.
            self.process = subprocess.Popen(command, env=self._env, pass_fds=files, start_new_session=True)

    def read_status(self) -> str:
        with self._channel.makefile(encoding="utf-8") as lines:
            return lines.readline().strip()

    def stop(self) -> None:
        self._channel.close()


def run_workers(
    count: int,
    listener: socket.socket,
    workspace: Workspace,
    drafts: bool,
    log_format: LogFormat,
    started: Callable[[], None],
) -> None:
    """Until a signal comes. Raises InputError if a worker can't start."""
    if os.name != "posix":
        raise InputError("--workers needs Linux or macOS. Run one gateway for each port instead.")
    stopping, workers = threading.Event(), []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    with ExitStack() as stack:
        metrics = stack.enter_context(tempfile.TemporaryDirectory(prefix="manifestgen-metrics-"))
        arguments = [str(workspace.root), "drafts" * drafts, log_format]
        try:
            for each in _worker_sockets(listener, count):
                stack.enter_context(each)
                workers.append(_Worker(each, arguments, os.environ | {"PROMETHEUS_MULTIPROC_DIR": metrics}))
            for worker in workers:
                if (status := worker.read_status()) != _READY:
                    raise InputError(status or "a worker could not start. The log above says why.")
            started()
            while not stopping.wait(_POLL_SECONDS):
                _replace_dead(workers)
        finally:
            for worker in workers:
                worker.stop()
            for worker in workers:
                worker.process.wait()


def _replace_dead(workers: list[_Worker]) -> None:
    """Connections wait in the dead worker's socket, which the parent holds open for the next."""
    for worker in workers:
        if (code := worker.process.poll()) is not None:
            log.error("worker %d ended with status %d, and is replaced", worker.process.pid, code)
            worker.stop()
            worker.start()
            if (status := worker.read_status()) != _READY:
                log.error("the new worker could not start: %s", status)


def _worker_sockets(listener: socket.socket, count: int) -> list[socket.socket]:
    """Linux spreads connections evenly over sockets that share a port; over one socket it does not.

    The port was first bound exclusively, so this never joins a gateway that is running already.
    """
    if sys.platform != "linux":
        return [listener] * count
    host, port = listener.getsockname()[:2]
    listener.close()
    return [listen(host, port, shared=True) for _ in range(count)]


def _work(listener_file: str, channel_file: str, root: str, drafts: str, log_format: str) -> None:
    gc.disable()  # until the workspace is loaded, as under the command
    start_logging(cast(LogFormat, log_format))
    channel = socket.socket(fileno=int(channel_file))

    def stop_with_parent() -> None:
        with suppress(OSError):
            channel.sendall(f"{_READY}\n".encode())
            channel.recv(1)
        os.kill(os.getpid(), signal.SIGTERM)

    try:
        service = Service(Workspace(Path(root)), bool(drafts))
        watcher = threading.Thread(target=stop_with_parent, daemon=True)
        run(service, socket.socket(fileno=int(listener_file)), False, watcher.start)
    except InputError as error:
        with suppress(OSError):
            channel.sendall(f"{' '.join(str(error).splitlines())}\n".encode())
        sys.exit(2)


if __name__ == "__main__":
    _work(*sys.argv[1:])
