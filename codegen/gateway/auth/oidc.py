"""Signing people in at the company's OpenID provider: the authorization code flow, with PKCE."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import httpx2
import msgspec
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.starlette_client import OAuth, StarletteOAuth2App

from codegen.common.errors import InputError
from codegen.gateway.auth.jwts import FETCH_SECONDS, person_in
from codegen.gateway.auth.sessions import Session
from codegen.gateway.config import Claims, Issuer, Oidc
from codegen.gateway.errors import log
from codegen.manifest.workspace import Workspace

_DISPLAY_CLAIMS = ("name", "preferred_username", "email")


class SignInError(Exception):
    """The reason is in the log."""

    def __init__(self, reason: str, provider_is_down: bool = False) -> None:
        log.warning("a sign-in at the OpenID provider failed: %.300r", reason)
        self.provider_is_down = provider_is_down


class PendingSignIn(msgspec.Struct):
    """What the browser keeps while it is away at the provider."""

    state: str
    nonce: str
    code_verifier: str
    next: str


class OpenIdProvider:
    def __init__(self, settings: Oidc, tokens: Issuer | None, workspace: Workspace) -> None:
        secret = os.environ.get(settings.client_secret_env or "", "").strip()
        if settings.client_secret_env and not secret:
            problem = f"oidc.client_secret_env: {settings.client_secret_env} is not set. Set it."
            raise InputError(problem, workspace.gateway_file)
        if tokens and settings.client_id in tokens.audiences:
            problem = "oidc.client_id is also in jwt.audience, so one token could both call and approve."
            raise InputError(f"{problem} Register a client for the pages alone.", workspace.gateway_file)
        self._settings = settings
        self._claims = settings.claims or (tokens.claims if tokens else Claims())
        self._client: StarletteOAuth2App = OAuth().register(
            "provider",
            client_id=settings.client_id,
            client_secret=secret or None,
            server_metadata_url=f"{settings.issuer.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={
                "scope": " ".join(dict.fromkeys(["openid", *settings.scopes])),
                "code_challenge_method": "S256",
                "timeout": FETCH_SECONDS,
            },
        )

    async def begin(self, redirect_uri: str, next_path: str) -> tuple[str, PendingSignIn]:
        """The provider's page to send the browser to."""
        with _failures():
            made = await self._client.create_authorization_url(redirect_uri)
        return made["url"], PendingSignIn(made["state"], made["nonce"], made["code_verifier"], next_path)

    async def finish(self, redirect_uri: str, pending: PendingSignIn, answer: Mapping[str, str]) -> Session:
        """`answer` is the query with which the browser came back. No token is kept."""
        if "code" not in answer:
            raise SignInError(f"{answer.get('error')}: {answer.get('error_description', '')}")
        with _failures():
            metadata = await self._client.load_server_metadata()
            if answer.get("iss", metadata["issuer"]) != metadata["issuer"]:  # RFC 9207
                raise SignInError(f"the answer is from {answer['iss']}")
            token = await self._client.fetch_access_token(
                redirect_uri, code=answer["code"], code_verifier=pending.code_verifier
            )
            claims: dict[str, Any] | None = await self._client.parse_id_token(token, pending.nonce)
            if claims is None:
                raise SignInError("the provider gave no ID token")
            person = person_in(claims, self._claims)
            if not (person and person.roles) and "userinfo_endpoint" in metadata:
                # Many providers keep all but `sub` out of the ID token. Authlib compares the two subjects.
                claims = await self._client.userinfo(token=token | {"userinfo": claims}) | claims
                person = person_in(claims, self._claims)
        if person is None:
            raise SignInError(f"the provider gave no claim {self._claims.user}, only {', '.join(claims)}")
        name = next((str(claims[each]) for each in _DISPLAY_CLAIMS if claims.get(each)), person.user)
        return Session(person=person, name=name, source=self._settings.issuer)

    async def logout_url(self) -> str | None:
        """The provider's own sign-out page, if it has one."""
        with suppress(SignInError), _failures():
            if "end_session_endpoint" in await self._client.load_server_metadata():
                return str((await self._client.create_logout_url(client_id=self._settings.client_id))["url"])
        return None


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except AuthlibBaseError as error:
        raise SignInError(str(error)) from None
    except (httpx2.HTTPError, ValueError) as error:
        raise SignInError(f"{type(error).__name__}: {error}", provider_is_down=True) from None
