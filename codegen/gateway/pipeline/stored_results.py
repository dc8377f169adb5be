"""Long results and files, kept in the store so that any node can serve the rest of them.

Each is encrypted under its handle or id, which only the caller has. When a caller's budget is full,
their oldest results are evicted.
"""

import hashlib
import secrets
import time
from functools import partial
from pathlib import Path

import msgspec

from codegen.common.files import write_file
from codegen.gateway.caller import Caller
from codegen.gateway.config import StorageBudget
from codegen.gateway.context import CallContext
from codegen.gateway.envelope import Envelope, File
from codegen.gateway.policies import rate_counter
from codegen.gateway.response.load_more import owner_of
from codegen.gateway.store.dialect import StoreDown
from codegen.gateway.store.encryption import Cipher, seal, unseal
from codegen.gateway.store.store import Store
from codegen.gateway.store.transaction import Transaction, name_of
from codegen.manifest.workspace import Workspace

PAGE_SECONDS = 3600
FILE_SECONDS = 600
_TOTAL = "stored:total"
_ITEMS_AN_OWNER = 200


class StorageFullError(Exception):
    """The result does not fit in `budgets.storage`."""


class _Item(msgspec.Struct, array_like=True):
    name: str
    size: int
    expires: int


class StoredResults:
    def __init__(self, store: Store, budget: StorageBudget) -> None:
        self._store, self._budget = store, budget

    async def put(self, owner: str, key: str, content: bytes, seconds: int = PAGE_SECONDS) -> None:
        """Raises StorageFullError or StoreDown."""
        if len(content) > self._budget.user_bytes:
            raise StorageFullError("it is larger than budgets.storage.user_bytes")
        index = name_of("stored", owner)
        work = partial(self._put, index, name_of("result", owner, key), seal(content, owner, key), seconds)
        await self._store.run(work, [index, _TOTAL])

    async def get(self, owner: str, key: str) -> bytes | None:
        sealed = await self._store.run(lambda tx: tx.get(name_of("result", owner, key), bytes))
        return sealed and unseal(sealed, owner, key)

    async def attach_file(self, envelope: Envelope, context: CallContext) -> None:
        """Stores the call's file, and says in `meta.file` where its caller can fetch it."""
        file_id = secrets.token_hex(16)
        try:
            content = msgspec.msgpack.encode((envelope.tool_id, context.file))
            await self.put(owner_of(context.caller), f"file {file_id}", content, FILE_SECONDS)
        except (StorageFullError, StoreDown):
            envelope.withhold_file("The gateway had no room to keep the file.")
        else:
            url = f"{context.public_url}/v1/files/{file_id}"
            about = {"id": file_id, "url": url, "expires_in_seconds": FILE_SECONDS}
            envelope.add_meta(file=about)

    async def file(self, caller: Caller, file_id: str) -> tuple[str, File] | None:
        """With the id of the tool that returned it."""
        content = await self.get(owner_of(caller), f"file {file_id}") if file_id.isascii() else None
        return msgspec.msgpack.decode(content, type=tuple[str, File]) if content else None

    def _put(self, index: str, name: str, sealed: bytes, seconds: int, tx: Transaction) -> None:
        new = _Item(name, len(sealed), rate_counter.window_end(tx.now, seconds))
        items = [each for each in tx.get(index, list[_Item]) or () if each.expires > tx.now]
        own = sum(each.size for each in items) + new.size
        total = rate_counter.read(tx, _TOTAL).total + new.size
        evicted = []
        while items and (
            own > self._budget.user_bytes or total > self._budget.total_bytes or len(items) >= _ITEMS_AN_OWNER
        ):
            evicted.append(oldest := items.pop(0))
            own, total = own - oldest.size, total - oldest.size
        if total > self._budget.total_bytes:
            raise StorageFullError("budgets.storage.total_bytes is used up")
        for item in evicted:
            tx.delete(item.name)
            rate_counter.add(tx, _TOTAL, -item.size, item.expires)
        tx.put(name, sealed, new.expires)
        rate_counter.add(tx, _TOTAL, new.size, new.expires)
        tx.put(index, [*items, new], max(each.expires for each in (*items, new)))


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
    return path.stat().st_mtime < time.time() - PAGE_SECONDS
