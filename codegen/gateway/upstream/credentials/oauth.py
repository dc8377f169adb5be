"""OAuth 2 tokens that the gateway fetches by itself: client credentials and token exchange.

Authlib builds the requests. They are sent over the system's own connections, so its CA, client certificate,
proxy and timeout apply.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from multidict import CIMultiDict

from codegen.common.data import as_map
from codegen.common.errors import InputError
from codegen.common.media import FORM
from codegen.gateway.context import CallContext
from codegen.gateway.errors import DO_NOT_RETRY, ForwardingError, log
from codegen.gateway.masking.data import spellings
from codegen.gateway.masking.text import MASK
from codegen.gateway.upstream.credentials.sign_in_server import SignInServer, error_summary
from codegen.gateway.upstream.credentials.signer import (
    Signer,
    SigningContext,
    TokenCache,
    UserCredentials,
    basic,
    bearer,
    unset_among,
    without_scheme,
)
from codegen.gateway.upstream.injection import secret
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.request import Request
from codegen.manifest.credentials import ClientCredentials, TokenExchange, UserOAuth

RENEW_AT = 0.9
"""The part of its lifetime after which a token is replaced."""

_USUAL_LIFETIME = 3600.0
_SECRETS_REMEMBERED = 24
_ABOUT_THE_GRANT = ("invalid_grant", "invalid_scope", "invalid_target", "access_denied")
_SECRET_FIELDS = ("code", "code_verifier", "refresh_token", "subject_token", "assertion")


class TokenRefused(InputError):
    def __init__(self, message: str, reply: Reply) -> None:
        super().__init__(message)
        self.error = as_map(reply.document).get("error")
        self.status = reply.status


@dataclass(frozen=True, slots=True)
class IssuedToken:
    access_token: str = field(repr=False)
    refresh_token: str | None = field(repr=False)
    lifetime: float | None


class TokenEndpoint:
    def __init__(
        self, credential: ClientCredentials | UserOAuth | TokenExchange, server: SignInServer
    ) -> None:
        self._credential, self._server = credential, server
        written_id = None if isinstance(credential, ClientCredentials) else credential.client_id
        self.client_id = written_id or secret(credential.client_id_env) or ""
        self._secret = secret(credential.client_secret_env) or ""
        self.unset = unset_among(
            None if written_id else credential.client_id_env, credential.client_secret_env
        )
        self._methods = ["client_secret_basic", "client_secret_post"] if self._secret else ["none"]
        encoded = basic(quote(self.client_id, safe=""), quote(self._secret, safe=""))
        self.secrets = [*spellings([self._secret]), *encoded.secrets()] if self._secret else []

    @property
    def url(self) -> str:
        if self.unset:
            raise InputError(
                f"{self._server.system_name} needs {' and '.join(self.unset)}. Set that variable."
            )
        # An exchange is made at the callers' own identity provider, whichever copy of the system is called.
        follows = not isinstance(self._credential, TokenExchange)
        return self._server.url_of(self._credential, "token_url", follows)

    @property
    def target(self) -> dict[str, str | None]:
        return {"audience": self._credential.audience, "resource": self._credential.resource}

    async def grant(self, grant_type: str, **fields: Any) -> IssuedToken:
        """Raises TokenRefused, or SignInServerDown."""
        from authlib.oauth2.rfc6749.parameters import prepare_token_request

        hidden = [*self.secrets, *(fields[name] for name in _SECRET_FIELDS if name in fields)]
        replies = await self.post(self.url, prepare_token_request(grant_type, **fields), hidden)
        granted = as_map(replies[-1].document) if replies[-1].status in (200, 201) else {}
        token, refresh_token = granted.get("access_token"), granted.get("refresh_token")
        if not (isinstance(token, str) and token and token.isprintable()):
            said = "; then ".join(dict.fromkeys(error_summary(each, hidden) for each in replies))
            message = f"the token server of {self._server.system_name} gave no token: {said}."
            raise TokenRefused(f"{message} Check the credential's client, scopes and URL.", replies[-1])
        lifetime = str(granted.get("expires_in"))
        is_stated = lifetime.replace(".", "", 1).isdecimal()
        refresh_token = refresh_token if isinstance(refresh_token, str) else None
        return IssuedToken(token, refresh_token, float(lifetime) if is_stated else None)

    async def post(self, url: str, form: str, hidden: list[str]) -> list[Reply]:
        """The client signs in by header, or in the form where a server takes only that."""
        from authlib.oauth2 import ClientAuth

        replies = []
        for method in self._methods:
            plain = {"Content-Type": FORM, "Accept": "application/json"}
            _, headers, body = ClientAuth(self.client_id, self._secret, method).prepare(
                "POST", url, plain, form
            )
            reply = await self._server.send(Request("POST", url, CIMultiDict(headers), body.encode()), hidden)
            replies.append(reply)
            if reply.status not in (400, 401) or as_map(reply.document).get("error") in _ABOUT_THE_GRANT:
                self._methods = [method, *(each for each in self._methods if each != method)]
                break
        return replies


class TokenSigner(Signer):
    """Sends a bearer token, and replaces it when the system answers 401."""

    def __init__(
        self, credential: ClientCredentials | UserOAuth | TokenExchange, server: SignInServer
    ) -> None:
        self.endpoint = TokenEndpoint(credential, server)
        super().__init__(self.endpoint.unset)
        self.secrets = self.endpoint.secrets
        self._address = credential.address
        self._variable, self._system_name = credential.env, server.system_name

    def check_set_up(self) -> None:
        _ = self.endpoint.url

    def shown(self, context: CallContext) -> UserCredentials:
        return bearer(self._address, MASK)

    def is_refused_by(self, reply: Reply) -> bool:
        return reply.status == 401

    def _token_from_environment(self) -> UserCredentials:
        """For `gen call`, which has neither connected accounts nor a caller's JWT."""
        if token := secret(self._variable):
            return bearer(self._address, without_scheme(token))
        cure = f"Put your own access token in {self._variable or 'a variable, and name that as its env'}."
        message = f"{self._system_name} is called as each user, which takes a running gateway."
        raise ForwardingError("AUTH_REQUIRED", message, f"To try a tool without one: {cure}")


class _CachedTokenSigner(TokenSigner):
    def __init__(self, credential: ClientCredentials | TokenExchange, server: SignInServer) -> None:
        super().__init__(credential, server)
        self._tokens = TokenCache[UserCredentials]()

    async def values(self, signing: SigningContext) -> UserCredentials:
        async def fetch() -> tuple[UserCredentials, float]:
            token = await self._grant(signing)
            lifetime = _USUAL_LIFETIME if token.lifetime is None else token.lifetime
            return bearer(self._address, token.access_token), lifetime * RENEW_AT

        return await self._tokens.get(self._key(signing), fetch)

    async def discard(self, signing: SigningContext, values: UserCredentials) -> None:
        self._tokens.discard(self._key(signing), lambda cached: cached is values)

    def _key(self, signing: SigningContext) -> Hashable:
        return signing.scopes

    async def _grant(self, signing: SigningContext) -> IssuedToken:
        raise NotImplementedError


class ClientCredentialsSigner(_CachedTokenSigner):
    """RFC 6749, section 4.4."""

    async def _grant(self, signing: SigningContext) -> IssuedToken:
        token = await self.endpoint.grant("client_credentials", scope=signing.scopes, **self.endpoint.target)
        issued = [*self.secrets[len(self.endpoint.secrets) :], *spellings([token.access_token])]
        self.secrets = [*self.endpoint.secrets, *issued[-_SECRETS_REMEMBERED:]]
        return token


class TokenExchangeSigner(_CachedTokenSigner):
    """RFC 8693. A token is kept for the one JWT that it was exchanged for."""

    def __init__(self, credential: TokenExchange, server: SignInServer) -> None:
        super().__init__(credential, server)
        self._credential = credential

    async def values(self, signing: SigningContext) -> UserCredentials:
        if signing.context.store is None:
            return self._token_from_environment()
        await self.require(signing.context)
        return await super().values(signing)

    async def require(self, context: CallContext) -> None:
        if context.store and not context.caller.token:
            raise ForwardingError(
                "AUTH_REQUIRED",
                "This system is called as the user, which takes a token from the identity provider, not a key.",
                f"{DO_NOT_RETRY} Ask the user to sign in with their company account.",
            )

    def _key(self, signing: SigningContext) -> Hashable:
        return signing.context.caller.token, signing.scopes

    async def _grant(self, signing: SigningContext) -> IssuedToken:
        jwt, kind = signing.context.caller.token, self._credential.subject_token_type
        if self._credential.grant == "on_behalf_of":
            grant_type, fields = "jwt-bearer", {"assertion": jwt, "requested_token_use": "on_behalf_of"}
        else:
            grant_type = "token-exchange"
            fields = {"subject_token": jwt, "subject_token_type": f"urn:ietf:params:oauth:token-type:{kind}"}
        try:
            return await self.endpoint.grant(
                f"urn:ietf:params:oauth:grant-type:{grant_type}",
                scope=signing.scopes,
                **fields,
                **self.endpoint.target,
            )
        except TokenRefused as refusal:
            if refusal.error not in ("invalid_grant", "access_denied"):
                raise
            log.warning("[%s] %s", signing.context.trace_id, refusal)
            message = "The identity provider gave this user no token for the system."
            if refusal.error == "access_denied":
                hint = f"{DO_NOT_RETRY} Tell the user that they need access to this system."
                raise ForwardingError("PERMISSION_DENIED", message, hint) from None
            hint = f"{DO_NOT_RETRY} Ask the user to sign in again."
            raise ForwardingError("AUTH_EXPIRED", message, hint) from None
