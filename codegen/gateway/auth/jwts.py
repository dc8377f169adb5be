"""Tokens from the company's identity provider.

The configuration alone chooses the key and the algorithms: nothing in a token's header is followed.
"""

import asyncio
import os
import time
from collections.abc import Sequence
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
from codegen.gateway.config import Algorithm, Claims, Issuer
from codegen.manifest.workspace import Workspace

FETCH_SECONDS = 5
_CLOCK_SKEW_SECONDS = 5
_RECHECK_SECONDS = 30
_REMEMBERED = 10_000
_SECRET_BYTES = 32  # RFC 7518, section 3.2


@dataclass(frozen=True, slots=True)
class VerifiedToken:
    holder: Caller | Person
    expires: float
    recheck_at: float


class Tokens:
    def __init__(self, issuer: Issuer, workspace: Workspace) -> None:
        self._issuer = issuer
        fitting = [name for name in get_args(Algorithm) if name.startswith("HS") == bool(issuer.secret_env)]
        self._algorithms = issuer.algorithms or fitting
        self._key = _key_source(issuer, workspace)
        self._verified: dict[str, VerifiedToken] = {}
        self._lock, self._down_until = asyncio.Lock(), 0.0

    async def verify(self, secret: str, own_urls: Sequence[str]) -> VerifiedToken:
        """`own_urls` count as audiences too. Raises a `jwt.PyJWTError` for a token that is not valid."""
        token = self._verified.get(secret)
        if token is None or token.recheck_at <= time.time():
            own = [url + path for url in own_urls for path in ("/mcp", "/mcp/")]
            roots = {url + path for url in own_urls for path in ("", "/")}
            # A sign-in proxy's tokens for people often have the site's root as their audience.
            if roots.isdisjoint(self._issuer.approval_audiences):
                own += roots
            token = await self._verify_in_thread(secret, [*self._issuer.audiences, *own])
            if len(self._verified) >= _REMEMBERED:
                self._verified.clear()
            self._verified[secret] = token
        return token

    async def _verify_in_thread(self, secret: str, audiences: list[str]) -> VerifiedToken:
        """It may fetch keys. A provider that hangs holds one thread, and the calls behind it fail at once."""
        async with self._lock:
            if time.monotonic() < self._down_until:
                raise jwt.PyJWKClientConnectionError("it failed a moment ago")
            try:
                return await asyncio.to_thread(self._verify, secret, audiences)
            except jwt.PyJWKClientConnectionError:
                self._down_until = time.monotonic() + FETCH_SECONDS
                raise

    def _verify(self, secret: str, audiences: list[str]) -> VerifiedToken:
        issuer, claims = self._issuer, self._signed_claims(secret)
        if claims["iss"] != issuer.issuer:
            raise jwt.InvalidIssuerError(f"Its issuer is {claims['iss']!r}, not {issuer.issuer!r}")
        given = claims["aud"] if isinstance(claims["aud"], list) else [claims["aud"]]
        person = person_in(claims, issuer.claims, fingerprint(secret))
        if person is None:
            raise jwt.MissingRequiredClaimError(issuer.claims.user)
        holder: Caller | Person
        # A token that can call tools may be in an agent's hands, whatever else it is for.
        if any(each in audiences for each in given):
            holder = _caller(person, claims, issuer.claims, secret)
        elif any(each in issuer.approval_audiences for each in given):
            holder = person
        else:
            raise jwt.InvalidAudienceError(f"Its audience is {claims['aud']!r}, not {audiences[0]!r}")
        expires = float(claims["exp"])
        return VerifiedToken(holder, expires, min(expires, time.time() + _RECHECK_SECONDS))

    def _signed_claims(self, secret: str) -> JsonObject:
        """Issuer and audience are left to the caller, which can say what they were."""
        key = self._key
        if isinstance(key, jwt.PyJWKClient):
            key = key.get_signing_key_from_jwt(secret).key
        try:
            return jwt.decode(
                secret,
                key,
                algorithms=self._algorithms,
                leeway=_CLOCK_SKEW_SECONDS,
                options={"require": ["exp", "iss", "aud"], "verify_aud": False},
            )
        except (TypeError, OverflowError) as error:  # an algorithm for another kind of key; an absurd claim
            raise jwt.InvalidTokenError(str(error)) from None


def person_in(claims: JsonObject, names: Claims, credential_id: str = "") -> Person | None:
    """None if the claims name no user."""
    user = _fact(claims, names.user)
    return Person(user, _words(_claim(claims, names.roles)), credential_id) if user else None


def _caller(person: Person, claims: JsonObject, names: Claims, token: str) -> Caller:
    facts = {fact: value for fact, name in names.extra.items() if (value := _fact(claims, name))}
    department, application = _fact(claims, names.department), _fact(claims, names.application)
    return Caller(person.user, person.roles, department, application, facts, person.credential_id, token)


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
