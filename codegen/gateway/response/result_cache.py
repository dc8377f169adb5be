"""Storage for the rest of a long result."""

import hashlib
import time
from pathlib import Path
from typing import Protocol

from codegen.common.files import write_file
from codegen.gateway.store.encryption import Cipher
from codegen.manifest.workspace import Workspace

_KEPT_SECONDS = 3600


class ResultCache(Protocol):
    """Entries are found only under the owner who put them, and may expire."""

    async def put(self, owner: str, key: str, content: bytes) -> None: ...

    async def get(self, owner: str, key: str) -> bytes | None: ...


class FileResultCache:
    """For `gen call`, which has no store and ends after each answer. Results may hold secrets."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._cipher = workspace, Cipher(workspace)

    async def put(self, owner: str, key: str, content: bytes) -> None:
        path = self._path(owner, key)
        for old in filter(_expired, path.parent.glob("*.*")):
            old.unlink(missing_ok=True)
        write_file(path, self._cipher.encrypt(content, key))

    async def get(self, owner: str, key: str) -> bytes | None:
        path = self._path(owner, key)
        return self._cipher.decrypt(path.read_bytes(), key) if path.exists() and not _expired(path) else None

    def _path(self, owner: str, key: str) -> Path:
        name = hashlib.sha256(f"{owner}\n{key}".encode()).hexdigest()
        return self._workspace.state() / "results" / f"{name}.bin"


def _expired(path: Path) -> bool:
    return path.stat().st_mtime < time.time() - _KEPT_SECONDS
