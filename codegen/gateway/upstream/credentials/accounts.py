"""Accounts that users connect themselves: the authorization code flow with PKCE, and the stored tokens.

A refresh token may be good for one use only. So a node takes a lease on the account in the store before it
refreshes, and the other nodes wait for the tokens that it writes.
"""

import asyncio
import secrets
from functools import cached_property, partial
from urllib.parse import quote

import msgspec
from msgspec.structs import replace

from codegen.common.errors import InputError
from codegen.gateway.context import CallContext
from codegen.gateway.errors import ForwardingError, log, not_sent
from codegen.gateway.store.dialect import StoreDown
from codegen.gateway.store.encryption import KEY_VARIABLE, Cipher
from codegen.gateway.store.store import Store
from codegen.gateway.store.transaction import FOREVER, Transaction, digest, name_of
from codegen.gateway.upstream.credentials.oauth import RENEW_AT, IssuedToken, TokenRefused, TokenSigner
from codegen.gateway.upstream.credentials.sign_in_server import SignInServer, SignInServerDown, error_summary
from codegen.gateway.upstream.credentials.signer import SigningContext, TokenCache, UserCredentials, bearer
from codegen.gateway.upstream.reply import Reply
from codegen.manifest.credentials import UserOAuth

_CONSENT_SECONDS = 900
_POLL_SECONDS = 0.05
_PAUSE_AFTER_FAILURE = 5
_GRANT_IS_GONE = ("invalid_grant", "bad_refresh_token")  # the second is GitHub's word


class Account(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    user: str
    server: str
    """A digest of the system's address and client. Tokens are sent nowhere else."""
    since: float
    tokens: bytes
    """Encrypted: the access token and the refresh token."""
    sent_as: str
    """A digest that tells whether a refused token is still the current one."""
    can_refresh: bool
    refresh_at: float
    expires: float
    leased_until: float = 0

    def is_alive(self, now: float) -> bool:
        return self.can_refresh or now < self.expires


class _Consent(msgspec.Struct):
    """A user is away at the system's consent page."""

    account_id: str
    code_verifier: str


class AccountSigner(TokenSigner):
    def __init__(self, name: str, credential: UserOAuth, server: SignInServer, cipher: Cipher) -> None:
        super().__init__(credential, server)
        self.name, self.system_name, self.scopes = name, server.system_name, credential.scopes
        self._credential, self._server, self._cipher = credential, server, cipher
        self._refreshes = TokenCache[Account | None]()

    def check_set_up(self) -> None:
        super().check_set_up()
        self._server.url_of(self._credential, "authorization_url")

    def account_id(self, user: str) -> str:
        """It is no secret: only the signed-in user whose id it is can use the link."""
        return digest(user, self.system_name, self.name)[:32]

    def connect_url(self, user: str, public_url: str) -> str:
        return f"{public_url}/connect/{self.account_id(user)}"

    async def account(self, store: Store, user: str) -> Account | None:
        """None unless it is connected."""
        return (await self._read(store, user))[0]

    async def require(self, context: CallContext) -> None:
        if context.store and not await self.account(context.store, context.caller.user):
            raise self._must_connect(context)

    async def values(self, signing: SigningContext) -> UserCredentials:
        context, user = signing.context, signing.context.caller.user
        if context.store is None:
            return self._token_from_environment()
        try:
            account, now = await self._read(context.store, user)
            if account and account.can_refresh and account.refresh_at <= now:
                account = await self._refreshes.get(user, partial(self._refreshed, context.store, account))
        except StoreDown:
            raise not_sent("The gateway can't reach its store.") from None
        if account and (tokens := self._tokens_of(account)):
            return bearer(self._address, tokens[0])
        raise self._must_connect(context)

    async def discard(self, signing: SigningContext, values: UserCredentials) -> None:
        name = _store_key(self.account_id(signing.context.caller.user))

        def expire(tx: Transaction) -> None:
            if (account := tx.get(name, Account)) and account.sent_as == digest(values):
                tx.put(name, replace(account, refresh_at=0, expires=0), FOREVER)

        if signing.context.store:
            await signing.context.store.run(expire, [name])

    def refused_again(self, signing: SigningContext, reply: Reply) -> None:
        if signing.context.store:
            raise self._must_connect(signing.context, "did not accept the user's account")

    async def begin(self, store: Store, user: str, session_id: str, public_url: str) -> str:
        """The system's consent page. Only the same browser session can finish."""
        from authlib.oauth2.rfc6749.parameters import prepare_grant_uri
        from authlib.oauth2.rfc7636 import create_s256_code_challenge

        state, verifier = secrets.token_urlsafe(32), secrets.token_urlsafe(48)
        self.check_set_up()  # a wrong set-up should show before the user has consented
        own = {"code_challenge": create_s256_code_challenge(verifier), "code_challenge_method": "S256"}
        url = prepare_grant_uri(
            self._server.url_of(self._credential, "authorization_url"),
            self.endpoint.client_id,
            "code",
            self._redirect_uri(public_url),
            self.scopes,
            state,
            **self._credential.authorization_parameters | self.endpoint.target | own,
        )
        name = name_of("consent", session_id, state)
        consent = self._cipher.encrypt(msgspec.json.encode(_Consent(self.account_id(user), verifier)), name)
        await store.run(lambda tx: tx.put(name, consent, tx.now + _CONSENT_SECONDS))
        return url

    async def verifier_for(self, store: Store, user: str, session_id: str, state: str) -> str | None:
        """Once, and only if this session began connecting this very account."""
        name = name_of("consent", session_id, state)

        def take(tx: Transaction) -> str | None:
            stored = self._cipher.decrypt(tx.get(name, bytes) or b"", name)
            consent = msgspec.json.decode(stored, type=_Consent) if stored else None
            if consent is None or consent.account_id != self.account_id(user):
                return None
            tx.delete(name)
            return consent.code_verifier

        return await store.run(take, [name])

    async def finish(self, store: Store, user: str, code: str, verifier: str, public_url: str) -> None:
        """Raises TokenRefused, or SignInServerDown."""
        token = await self.endpoint.grant(
            "authorization_code",
            redirect_uri=self._redirect_uri(public_url),
            code=code,
            code_verifier=verifier,
            resource=self._credential.resource,
        )

        def save(tx: Transaction) -> None:
            account = self._account_with(token, user, tx.now, tx.now)
            tx.put(_store_key(account.id), account, FOREVER)

        await store.run(save, durable=True)

    async def disconnect(self, store: Store, user: str) -> None:
        """The tokens are deleted here whether or not the system revokes them."""
        name = _store_key(self.account_id(user))

        def delete(tx: Transaction) -> Account | None:
            account = tx.get(name, Account)
            tx.delete(name)
            return account

        account = await store.run(delete, [name], durable=True)
        if (
            self._credential.revocation_url
            and account
            and account.server == self._server_digest
            and (tokens := self._tokens_of(account))
        ):
            await self._revoke(tokens[1] or tokens[0])

    async def _revoke(self, token: str) -> None:
        from authlib.oauth2.rfc7009 import prepare_revoke_token_request

        form, hidden = prepare_revoke_token_request(token)[0], [*self.secrets, token]
        try:
            url = self._server.url_of(self._credential, "revocation_url")
            if (reply := (await self.endpoint.post(url, form, hidden))[-1]).status >= 300:
                log.warning("%s did not revoke a token: %s", self.system_name, error_summary(reply, hidden))
        except (SignInServerDown, InputError) as error:
            log.warning("%s did not revoke a token: %s", self.system_name, error)

    async def _read(self, store: Store, user: str) -> tuple[Account | None, float]:
        name, server = _store_key(self.account_id(user)), self._server_digest
        account, now = await store.run(lambda tx: (tx.get(name, Account), tx.now), [name])
        usable = account and account.server == server and account.is_alive(now) and self._tokens_of(account)
        return account if usable else None, now

    async def _refreshed(self, store: Store, due: Account) -> tuple[Account | None, float]:
        """The account once it has a usable token. Nothing is cached: a disconnect counts at once."""
        name = _store_key(due.id)
        lease_seconds = 2 * self._server.client.timeout_seconds + _PAUSE_AFTER_FAILURE

        def lease(tx: Transaction) -> tuple[Account | None, bool, float]:
            account = tx.get(name, Account)
            if account and account.can_refresh and max(account.refresh_at, account.leased_until) <= tx.now:
                tx.put(name, replace(account, leased_until=tx.now + lease_seconds), FOREVER)
                return account, True, tx.now
            return account, False, tx.now

        while True:
            account, is_ours, now = await store.run(lease, [name])
            if account and is_ours:
                return await self._refresh(store, account, now), 0
            if account is None or not account.is_alive(now):
                return None, 0
            if now < account.expires:
                return account, 0
            await asyncio.sleep(_POLL_SECONDS)

    async def _refresh(self, store: Store, account: Account, now: float) -> Account | None:
        refresh_token = (self._tokens_of(account) or ("", ""))[1]
        fresh = replace(account, refresh_at=min(now + _PAUSE_AFTER_FAILURE, account.expires), leased_until=0)
        try:
            token = await self.endpoint.grant(
                "refresh_token", refresh_token=refresh_token, resource=self._credential.resource
            )
            token = IssuedToken(token.access_token, token.refresh_token or refresh_token, token.lifetime)
            fresh = self._account_with(token, account.user, account.since, now)
        except SignInServerDown:
            if account.expires <= now:
                raise
        except TokenRefused as refusal:
            if refusal.error == "invalid_client" or (refusal.status == 401 and refusal.error is None):
                raise
            log.warning("the account of %r could not be refreshed: %s", account.user, refusal)
            fresh = replace(fresh, can_refresh=refusal.error not in _GRANT_IS_GONE)
            if account.expires <= now:
                return None
        finally:
            await store.run(partial(_save_unless_replaced, fresh), durable=True, must_commit=True)
        return fresh

    def _account_with(self, token: IssuedToken, user: str, since: float, now: float) -> Account:
        account_id = self.account_id(user)
        tokens = msgspec.json.encode((token.access_token, token.refresh_token or ""))
        lifetime = FOREVER if token.lifetime is None else token.lifetime
        return Account(
            id=account_id,
            user=user,
            server=self._server_digest,
            since=since,
            tokens=self._cipher.encrypt(tokens, _store_key(account_id)),
            sent_as=digest(bearer(self._address, token.access_token)),
            can_refresh=bool(token.refresh_token),
            refresh_at=now + lifetime * RENEW_AT,
            expires=now + lifetime,
        )

    def _tokens_of(self, account: Account) -> tuple[str, str] | None:
        plain = self._cipher.decrypt(account.tokens, _store_key(account.id))
        if plain is None:
            log.error("the account of %r can't be decrypted. Has %s changed?", account.user, KEY_VARIABLE)
            return None
        return msgspec.json.decode(plain, type=tuple[str, str])

    @cached_property
    def _server_digest(self) -> str:
        return digest(self._server.base_url, self.endpoint.url, self.endpoint.client_id)

    def _redirect_uri(self, public_url: str) -> str:
        """One for each system, so that no system's answer can pass for another's (RFC 9700, section 4.4.2)."""
        return f"{public_url}/connect/{quote(self.system_name, safe='')}/callback"

    def _must_connect(self, context: CallContext, why: str = "") -> ForwardingError:
        system, url = self.system_name, self.connect_url(context.caller.user, context.public_url)
        return ForwardingError(
            "AUTH_EXPIRED" if why else "AUTH_REQUIRED",
            f"{system} {why}." if why else f"The user has not connected their {system} account.",
            f"Nothing was done. Once the user has connected their {system} account, repeat this call.",
            connect_url=url if context.public_url else None,
        )


def disconnect_all(tx: Transaction, user: str) -> int:
    accounts = [each for each in tx.scan("account", Account) if each.user == user]
    for each in accounts:
        tx.delete(_store_key(each.id))
    return len(accounts)


def _store_key(account_id: str) -> str:
    return f"account:{account_id}"


def _save_unless_replaced(account: Account, tx: Transaction) -> None:
    """The user may have disconnected, or connected anew, during the refresh."""
    if (stored := tx.get(_store_key(account.id), Account)) and stored.since == account.since:
        tx.put(_store_key(account.id), account, FOREVER)
