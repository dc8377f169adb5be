"""From a bearer secret or a session cookie to the agent's caller or to a person. No secret is ever both."""

import time
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

import jwt

from codegen.gateway.auth import keys, sessions
from codegen.gateway.auth.jwts import FETCH_SECONDS, Tokens, VerifiedToken
from codegen.gateway.auth.keys import Key, Person
from codegen.gateway.auth.sessions import Session
from codegen.gateway.caller import Caller
from codegen.gateway.config import Config
from codegen.gateway.errors import DO_NOT_RETRY, ToolError, log
from codegen.gateway.pipeline.gateway import Gateway
from codegen.manifest.workspace import Workspace

if TYPE_CHECKING:
    from codegen.gateway.auth.oidc import OpenIdProvider

_FACT_LENGTH = 200
_REASONS_A_MINUTE = 20
_SIGN_IN = "Do not retry with the same credentials. Ask the user to sign in."


class Verifiers:
    """What gateway.yaml says to believe besides keys."""

    def __init__(self, config: Config, workspace: Workspace) -> None:
        self.tokens = Tokens(config.jwt, workspace) if config.jwt else None
        self.provider: OpenIdProvider | None = None
        if config.oidc:
            from codegen.gateway.auth import oidc

            self.provider = oidc.OpenIdProvider(config.oidc, config.jwt, workspace)


class Identities:
    """Every refusal is a ToolError."""

    def __init__(self, gateway: Gateway, verifiers: Verifiers) -> None:
        self._gateway, self._tokens, self.provider = gateway, verifiers.tokens, verifiers.provider

    @property
    def own_urls(self) -> list[str]:
        """From the settings and the socket alone: a caller must not choose the audience that is accepted."""
        url = self._gateway.public_url
        if self._gateway.config.server.public_url:
            return [url]
        return [url, url.replace("//127.0.0.1:", "//localhost:")]

    async def caller(self, secret: str, spoken_for: Mapping[str, str] | None = None) -> Caller:
        """`spoken_for` holds the `user` whom an application is acting for, and any further facts."""
        found = await self._verified(secret)
        caller = found.caller() if isinstance(found, Key) else found.holder
        if isinstance(caller, Person) or (isinstance(found, Key) and found.kind == "person"):
            hint = f"{DO_NOT_RETRY} It must never be given to an agent. Make the agent its own with gen key."
            raise ToolError(
                "PERMISSION_DENIED", "This credential decides approvals and calls no tools.", hint
            )
        if spoken_for is None:
            return caller
        if not (isinstance(found, Key) and found.kind == "application"):
            hint = f"{DO_NOT_RETRY} Leave out X-On-Behalf-Of, or use an application's key."
            raise ToolError("PERMISSION_DENIED", "This credential may not speak for users.", hint)
        facts = dict(spoken_for)
        if not all(0 < len(each) <= _FACT_LENGTH and each.isprintable() for each in facts.values()):
            hint = f"Send X-On-Behalf-Of and each fact as 1 to {_FACT_LENGTH} printable characters."
            raise ToolError("PARAM_FORMAT_ERROR", "The user spoken for is not valid.", hint)
        user, department = facts.pop("user"), facts.pop("department", None)
        # The key's own facts win over those in the headers.
        return replace(
            caller, user=user, department=caller.department or department, claims={**facts, **caller.claims}
        )

    async def person(self, secret: str) -> Person:
        return (await self.session_for(secret)).person

    async def session_for(self, secret: str) -> Session:
        """The session that a person's key or token can start. It lasts no longer than they do."""
        found = await self._verified(secret)
        person = found.person() if isinstance(found, Key) else found.holder
        if not isinstance(person, Person):
            hint = f"{DO_NOT_RETRY} Give the user the approval link; they decide with their own key."
            raise ToolError("PERMISSION_DENIED", "An agent's credential can't see or decide approvals.", hint)
        if isinstance(found, Key):
            return Session(person=person, name=person.user, source="key", key_hash=found.hash)
        issuer = self._gateway.config.jwt
        return Session(
            person=person, name=person.user, source=issuer.issuer if issuer else "", expires=found.expires
        )

    async def start_session(self, wanted: Session) -> tuple[str, Session]:
        seconds = self._gateway.config.server.session_hours * 3600
        started = await self._gateway.store.run(lambda tx: sessions.start(tx, wanted, seconds))
        log.info(
            "%r signed in by %s, with the roles %s", wanted.person.user, wanted.source, wanted.person.roles
        )
        return started

    async def session(self, cookie: str) -> Session | None:
        """A provider that is taken out of gateway.yaml takes its sessions with it."""
        session = await self._gateway.store.run(lambda tx: sessions.find(tx, cookie))
        config = self._gateway.config
        sources = ["key", *(each.issuer for each in (config.oidc, config.jwt) if each)]
        return session if session and session.source in sources else None

    async def end_session(self, cookie: str) -> None:
        await self._gateway.store.run(lambda tx: sessions.end(tx, cookie), durable=True)

    async def _verified(self, secret: str) -> Key | VerifiedToken:
        if not secret:
            hint = f"Send the header Authorization: Bearer KEY. {_SIGN_IN}"
            raise ToolError("AUTH_REQUIRED", "No bearer key or token was sent.", hint)
        if self._tokens and not secret.startswith(keys.PREFIX):
            return await self._token(self._tokens, secret)
        key = await self._gateway.find_key(secret)
        if key is None:
            if not secret.startswith(keys.PREFIX):
                _log_refusal("It is no key, and gateway.yaml has no jwt section")
            raise ToolError("AUTH_REQUIRED", "The key is not known.", _SIGN_IN)
        if key.lapsed():
            raise ToolError("AUTH_EXPIRED", "The key has expired or was revoked.", _SIGN_IN)
        return key

    async def _token(self, tokens: Tokens, secret: str) -> VerifiedToken:
        try:
            return await tokens.verify(secret, self.own_urls)
        except (jwt.PyJWKClientConnectionError, jwt.PyJWKSetError, OSError, ValueError) as error:
            # Not the user's fault, so it must not count as a failed sign-in.
            log.warning("the identity provider's keys can't be fetched: %s", error)
            message, hint = "The token can't be checked just now.", "Nothing was changed. Try again shortly."
            raise ToolError("UPSTREAM_ERROR", message, hint, retry_after_seconds=FETCH_SECONDS) from None
        except jwt.PyJWTError as error:
            is_jwt = secret.count(".") == 2
            _log_refusal(
                str(error) if is_jwt else "It is not a JWT. Have the provider issue JWT access tokens"
            )
            raise _refusal(error) from None


def _refusal(error: jwt.PyJWTError) -> ToolError:
    if isinstance(error, jwt.ExpiredSignatureError):
        return ToolError("AUTH_EXPIRED", "The token has expired.", _SIGN_IN)
    if isinstance(error, jwt.InvalidAudienceError | jwt.InvalidIssuerError | jwt.MissingRequiredClaimError):
        # The signature held, so the reason is safe to give, and it is what an integrator needs.
        return ToolError("AUTH_REQUIRED", f"The token is not for this gateway. {error}.", _SIGN_IN)
    return ToolError("AUTH_REQUIRED", "The token is not valid.", _SIGN_IN)


@lru_cache(maxsize=1)
def _reasons_logged_in(minute: float) -> set[str]:
    return set()


def _log_refusal(reason: str) -> None:
    """Each reason once a minute, and only so many, since strangers can send any number of tokens."""
    logged = _reasons_logged_in(time.monotonic() // 60)
    if reason not in logged and len(logged) < _REASONS_A_MINUTE:
        logged.add(reason)
        log.warning("a token was refused: %.300r", reason)
