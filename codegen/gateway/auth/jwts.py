"""Tokens from the company's identity provider.

The configuration alone chooses the key and the algorithms: nothing in a token's header is followed.
"""

import asyncio
import os
import time
from dataclasses import dataclass
from typing import Any, get_args

import jwt
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from codegen.common.data import JsonObject
from codegen.common.errors import InputError
from codegen.common.files import read_text
from codegen.gateway.auth.keys import Person, fingerprint
from codegen.gateway.caller import Caller
from codegen.gateway.server_config import Algorithm, Issuer
from codegen.manifest.workspace import Workspace

FETCH_SECONDS = 5
_CLOCK_SKEW_SECONDS = 5
_RECHECK_SECONDS = 30
_REMEMBERED = 10_000
_SECRET_BYTES = 32  # RFC 7518, section 3.2


@dataclass(frozen=True, slots=True)
class Token:
    holder: Caller | Person
    good_until: float


class Tokens:
    def __init__(self, issuer: Issuer, workspace: Workspace) -> None:
        self._issuer = issuer
        fitting = [name for name in get_args(Algorithm) if name.startswith("HS") == bool(issuer.secret_env)]
        self._algorithms = issuer.algorithms or fitting
        self._key = _key_source(issuer, workspace)
        self._verified: dict[str, Token] = {}
        self._turn, self._down_until = asyncio.Lock(), 0.0

    async def holder(self, secret: str) -> Caller | Person:
        """Raises a `jwt.PyJWTError` for a token that is not to be believed."""
        token = self._verified.get(secret)
        if token is None or token.good_until <= time.time():
            token = await self._verify_in_turn(secret)
            if len(self._verified) >= _REMEMBERED:
                self._verified.clear()
            self._verified[secret] = token
        return token.holder

    async def _verify_in_turn(self, secret: str) -> Token:
        """It may fetch keys. A provider that hangs holds one thread, and those behind it fail at once."""
        async with self._turn:
            if time.monotonic() < self._down_until:
                raise jwt.PyJWKClientConnectionError("it failed a moment ago")
            try:
                return await asyncio.to_thread(self._verify, secret)
            except jwt.PyJWKClientConnectionError:
                self._down_until = time.monotonic() + FETCH_SECONDS
                raise

    def _verify(self, secret: str) -> Token:
        issuer, key = self._issuer, self._key
        if isinstance(key, jwt.PyJWKClient):
            key = key.get_signing_key_from_jwt(secret).key
        try:
            claims = jwt.decode(
                secret,
                key,
                algorithms=self._algorithms,
                issuer=issuer.issuer,
                audience=list(filter(None, [issuer.audience, issuer.approval_audience])),
                leeway=_CLOCK_SKEW_SECONDS,
                options={"require": ["exp", "iss", "aud"]},
            )
        except (TypeError, OverflowError) as error:  # an algorithm for another kind of key; an absurd claim
            raise jwt.InvalidTokenError(str(error)) from None
        good_until = min(float(claims["exp"]), time.time() + _RECHECK_SECONDS)
        return Token(_holder(claims, issuer, fingerprint(secret)), good_until)


def _holder(claims: JsonObject, issuer: Issuer, credential_id: str) -> Caller | Person:
    names = issuer.claims
    user = _fact(claims, names.user)
    if user is None:
        raise jwt.MissingRequiredClaimError(names.user)
    roles = _words(_claim(claims, names.roles))
    # A token that can call tools may be in an agent's hands, whatever else it is for.
    if issuer.audience not in ([claims["aud"]] if isinstance(claims["aud"], str) else claims["aud"]):
        return Person(user=user, roles=roles, credential_id=credential_id)
    facts = {fact: value for fact, name in names.extra.items() if (value := _fact(claims, name))}
    department, application = _fact(claims, names.department), _fact(claims, names.application)
    return Caller(user, roles, department, application, facts, credential_id)


def _claim(claims: JsonObject, name: str) -> Any:
    if name in claims:  # namespaced claims are URLs, whose dots are no path
        return claims[name]
    outer, _, inner = name.partition(".")
    return _claim(claims[outer], inner) if isinstance(claims.get(outer), dict) else None


def _fact(claims: JsonObject, name: str) -> str | None:
    value = _claim(claims, name)
    return str(value) if type(value) in (str, int) and str(value).isprintable() and value != "" else None


def _words(value: Any) -> tuple[str, ...]:
    words = value.split() if isinstance(value, str) else value if isinstance(value, list) else ()
    return tuple(word for word in words if isinstance(word, str))


def _key_source(issuer: Issuer, workspace: Workspace) -> Any:
    if issuer.jwks_url:
        return jwt.PyJWKClient(issuer.jwks_url, timeout=FETCH_SECONDS)
    if issuer.public_key_file:
        path = workspace.root / issuer.public_key_file
        try:
            return load_pem_public_key(read_text(path).encode())
        except (ValueError, UnsupportedAlgorithm):
            raise InputError(
                "is not a public key. Give one that starts with BEGIN PUBLIC KEY.", path
            ) from None
    secret = os.environ.get(issuer.secret_env or "", "").encode()
    if len(secret) < _SECRET_BYTES:
        cure = f"Set it to the identity provider's secret, of at least {_SECRET_BYTES} bytes."
        raise InputError(
            f"jwt.secret_env: {issuer.secret_env} is unset or short. {cure}", workspace.gateway_file
        )
    return secret
