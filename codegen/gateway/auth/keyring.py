"""Key look-ups, remembered so briefly that a revocation reaches every node within a second."""

import time

from codegen.gateway.auth import keys
from codegen.gateway.store.store import Store

_FRESH_SECONDS = 0.5


class Keyring:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[str, keys.Key] = {}
        self._stale_at = 0.0

    async def find(self, secret: str) -> keys.Key | None:
        if (now := time.monotonic()) >= self._stale_at:
            self._known, self._stale_at = {}, now + _FRESH_SECONDS
        known, hashed = self._known, keys.hash_of(secret)
        key = known.get(hashed)
        if key is None and (key := await self._store.run(lambda tx: keys.find(tx, hashed))):
            known[hashed] = key
        return key
