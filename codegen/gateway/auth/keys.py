"""Bearer keys. Only a hash is stored, and a key either calls tools or decides approvals, never both."""

import hashlib
import secrets
import time
from typing import Literal

import msgspec

from codegen.gateway.caller import Caller
from codegen.gateway.store.transaction import FOREVER, Transaction

PREFIX = "mg_"

Kind = Literal["agent", "application", "person"]
"""An agent acts for one user; an application may speak for any; a person decides."""

_ID_LENGTH = 12


class Person(msgspec.Struct, frozen=True):
    """Someone who has shown a credential that no agent holds."""

    user: str
    roles: tuple[str, ...] = ()
    credential_id: str = ""


class Key(msgspec.Struct, frozen=True, kw_only=True):
    id: str = ""
    user: str
    kind: Kind = "agent"
    roles: tuple[str, ...] = ()
    department: str | None = None
    application: str | None = None
    claims: dict[str, str] = {}
    created: float = 0
    expires: float | None = None
    revoked: float | None = None
    hash: str = ""

    def lapsed(self) -> bool:
        return self.revoked is not None or (self.expires is not None and self.expires <= time.time())

    def caller(self) -> Caller:
        roles = () if self.kind == "person" else self.roles
        return Caller(self.user, roles, self.department, self.application, self.claims, self.id)

    def person(self) -> Person | None:
        return Person(self.user, self.roles, self.id) if self.kind == "person" else None


def hash_of(secret: str) -> str:
    """A fast hash is enough for 256 random bits."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def fingerprint(secret: str) -> str:
    """Names a key or token in lists and logs."""
    return hash_of(secret)[:_ID_LENGTH]


def issue(tx: Transaction, wanted: Key) -> tuple[str, Key]:
    secret = PREFIX + secrets.token_hex(32)
    key = msgspec.structs.replace(wanted, id=fingerprint(secret), hash=hash_of(secret), created=tx.now)
    return secret, _save(tx, key)


def find(tx: Transaction, secret_hash: str) -> Key | None:
    return tx.get(f"key:{secret_hash}", Key)


def every(tx: Transaction) -> list[Key]:
    return sorted(tx.scan("key", Key), key=lambda key: key.created)


def revoke(tx: Transaction, key: Key) -> Key:
    """The key stays on file, so that its holder is told why it no longer works."""
    return _save(tx, msgspec.structs.replace(key, revoked=key.revoked or tx.now))


def _save(tx: Transaction, key: Key) -> Key:
    tx.put(f"key:{key.hash}", key, FOREVER)
    return key
