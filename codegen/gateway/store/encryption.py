"""Encryption of what the gateway stores.

`Cipher` uses the gateway's own key, which is not in the database. `seal` uses a secret that only the caller
holds, so it needs no key shared between nodes.
"""

import hashlib
import os
import secrets
from contextlib import suppress
from functools import cached_property
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from codegen.common.errors import InputError
from codegen.common.files import read_text
from codegen.gateway.store.transaction import digest
from codegen.manifest.workspace import Workspace

KEY_VARIABLE = "MANIFESTGEN_ENCRYPTION_KEY"

_KEY_FILE = "encryption.key"
_SHORTEST_KEY = 32
_NONCE_BYTES = 12


class Cipher:
    """AES-256-GCM. `context` names the row, so that a value copied to another row does not decrypt."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def encrypt(self, data: bytes, context: str) -> bytes:
        return _encrypt(self.keys[0], data, context.encode())

    def decrypt(self, encrypted: bytes, context: str) -> bytes | None:
        """None if it was encrypted under another key, or has been changed."""
        for key in self.keys:
            with suppress(InvalidTag, ValueError):
                return _decrypt(key, encrypted, context.encode())
        return None

    @cached_property
    def keys(self) -> list[bytes]:
        """The first encrypts. The others, after commas, are earlier keys that still decrypt."""
        given = os.environ.get(KEY_VARIABLE, "").strip()
        keys = [each.strip() for each in (given or self._key_from_file()).split(",")]
        if min(map(len, keys)) < _SHORTEST_KEY:
            source = KEY_VARIABLE if given else f".state/{_KEY_FILE}"
            raise InputError(
                f"{source} holds a key of under {_SHORTEST_KEY} characters. Make one with: openssl rand -hex 32"
            )
        return [hashlib.sha256(key.encode()).digest() for key in keys]

    def _key_from_file(self) -> str:
        path = self._workspace.state() / _KEY_FILE
        if not path.exists():
            with self._workspace.locked():
                if not path.exists():
                    partial = path.with_suffix(".new")
                    partial.touch(0o600)
                    with partial.open("w", encoding="ascii") as file:
                        file.write(secrets.token_hex(_SHORTEST_KEY))
                        file.flush()
                        os.fsync(file.fileno())
                    partial.replace(path)
        return read_text(path)


def seal(content: bytes, *secret: Any) -> bytes:
    return _encrypt(bytes.fromhex(digest("seal", *secret)), content)


def unseal(sealed: bytes, *secret: Any) -> bytes:
    return _decrypt(bytes.fromhex(digest("seal", *secret)), sealed)


def _encrypt(key: bytes, data: bytes, context: bytes | None = None) -> bytes:
    nonce = os.urandom(_NONCE_BYTES)
    return nonce + AESGCM(key).encrypt(nonce, data, context)


def _decrypt(key: bytes, encrypted: bytes, context: bytes | None = None) -> bytes:
    return AESGCM(key).decrypt(encrypted[:_NONCE_BYTES], encrypted[_NONCE_BYTES:], context)
