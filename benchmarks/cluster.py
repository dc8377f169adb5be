"""A throw-away PostgreSQL on loopback, which can be crashed."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.support import free_port


def find_pg_ctl() -> Path | None:
    """On PATH, or where Debian keeps it."""
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return Path(found) if found else None


class Cluster:
    def __init__(self, pg_ctl: Path, folder: Path) -> None:
        self._pg_ctl, self._folder, self._port = pg_ctl, folder, free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self._port}/postgres"
        self._user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None  # it refuses root
        if self._user:
            shutil.chown(folder, self._user)
        self._control("initdb", "-o", "--auth=trust --username=postgres --encoding=UTF8 --no-sync")

    def start(self) -> None:
        options = f"-p {self._port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._control("start", "-o", options, "-l", self._folder / "log")

    def crash(self) -> None:
        """No checkpoint and no goodbye: the next start replays the log."""
        self._control("stop", "-m", "immediate")

    def _control(self, *arguments: str | Path) -> None:
        command = [self._pg_ctl, "-D", self._folder / "data", *arguments]
        subprocess.run(command, check=True, cwd=self._folder, user=self._user, stdout=subprocess.DEVNULL)


@contextmanager
def running_cluster(pg_ctl: Path) -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(pg_ctl, Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.crash()
