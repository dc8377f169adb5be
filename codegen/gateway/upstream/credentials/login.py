"""Sessions of systems that have a login form, and the CSRF handshake that their writes need."""

import math
import time
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlencode

import msgspec
from multidict import CIMultiDict

from codegen.common.data import as_map, value_key
from codegen.common.errors import InputError
from codegen.common.media import FORM
from codegen.gateway.context import CallContext
from codegen.gateway.masking.data import spellings
from codegen.gateway.masking.text import MASK
from codegen.gateway.store.transaction import digest
from codegen.gateway.upstream.credentials.sign_in_server import SignInServer, error_summary
from codegen.gateway.upstream.credentials.signer import (
    NOTHING,
    Signer,
    SigningContext,
    TokenCache,
    UserCredentials,
    basic,
    bearer,
    placed,
    unset_among,
    without_scheme,
)
from codegen.gateway.upstream.injection import secret
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.request import Request
from codegen.manifest.credentials import Csrf, LoginSession
from codegen.manifest.replies import Wrapper

_READS = ("GET", "HEAD", "OPTIONS")
_LOGIN_WORDS = ("login", "logon", "signin", "sign-in", "sign_in")
_PAUSE_AFTER_REFUSAL = 30
"""Trying a wrong password with every call would lock the account."""
_SHORTEST_SECRET = 8
"""A shorter cookie is a setting, such as a language."""


@dataclass(frozen=True, slots=True)
class _LoggedIn:
    for_reads: UserCredentials
    for_writes: UserCredentials


class LoginSigner(Signer):
    def __init__(self, credential: LoginSession, server: SignInServer, wrapper: Wrapper | None) -> None:
        super().__init__(unset_among(credential.username_env, credential.password_env))
        self._credential, self._server = credential, server
        self._user, self._password = (
            secret(each) or "" for each in (credential.username_env, credential.password_env)
        )
        if self._password:
            self.secrets = [*spellings([self._password]), *basic(self._user, self._password).secrets()]
        self._code_key = wrapper.code if wrapper else "code"
        self._success_codes = set(map(value_key, wrapper.success if wrapper else ()))
        self._lapsed_codes = set(map(value_key, credential.lapsed_codes))
        self.reads_successes = bool(self._lapsed_codes)
        self._sessions = TokenCache[_LoggedIn]()
        self._refusal: tuple[str, float] = ("", 0)
        self._keep_until = 0.0

    async def values(self, signing: SigningContext) -> UserCredentials:
        is_read = signing.method in _READS
        if is_read and not self._credential.login_url:
            return NOTHING
        session = await self._sessions.get(_key(signing), lambda: self._open(signing))
        return session.for_reads if is_read else session.for_writes

    def check_set_up(self) -> None:
        if self._credential.login_url:
            self._server.url_of(self._credential, "login_url")

    def shown(self, context: CallContext) -> UserCredentials:
        if self._credential.address:
            return self._token_values(MASK)
        return UserCredentials({"Cookie": MASK}) if self._credential.login_url else NOTHING

    def secrets_in(self, values: UserCredentials) -> list[str]:
        prefix = self._credential.prefix or ""
        found = (each.removeprefix(prefix) for each in values.secrets())
        return [each for each in found if len(each) >= _SHORTEST_SECRET and each != self._user]

    def is_refused_by(self, reply: Reply) -> bool:
        credential = self._credential
        if credential.csrf and asks_for_csrf_token(reply, credential.csrf):
            return True
        if not credential.login_url:
            return False
        if self._leads_to_login(reply):
            return True
        if reply.status in credential.lapsed_statuses:
            return True
        if not self._lapsed_codes or reply.is_large:
            return False
        return value_key(as_map(reply.document).get(self._code_key)) in self._lapsed_codes

    async def discard(self, signing: SigningContext, values: UserCredentials) -> None:
        if time.monotonic() < self._keep_until:
            return
        self._sessions.discard(
            _key(signing), lambda each: values is each.for_reads or values is each.for_writes
        )

    def refused_again(self, signing: SigningContext, reply: Reply) -> None:
        """A login page may answer a wrong password with 200 and a cookie, so this too pauses the logins.

        The session is kept meanwhile, since it may be good for other tools.
        """
        if self._credential.login_url and self._keep_until <= (now := time.monotonic()):
            self._keep_until = now + _PAUSE_AFTER_REFUSAL
        if reply.status not in self._credential.lapsed_statuses:  # or it would pass for the user's fault
            name = self._server.system_name
            raise InputError(
                f"{name} refused a session that it had just opened. Check the session credential."
            )

    def _leads_to_login(self, reply: Reply) -> bool:
        if not 300 < reply.status < 400:
            return False
        page = reply.headers.get("Location", "").partition("?")[0].partition(";")[0].lower()
        name = page.rstrip("/").rpartition("/")[2].partition(".")[0]
        return name in _LOGIN_WORDS or page.endswith(
            f"/{self._credential.login_url}".lower().replace("//", "/")
        )

    async def _open(self, signing: SigningContext) -> tuple[_LoggedIn, float]:
        session, reply = NOTHING, None
        if self._credential.login_url:
            if time.monotonic() < self._refusal[1]:
                raise InputError(self._refusal[0])
            session, reply = await self._log_in(signing)
        if self._credential.csrf is None:
            return _LoggedIn(session, session), math.inf
        return await self._with_csrf_token(self._credential.csrf, signing, session, reply), math.inf

    async def _log_in(self, signing: SigningContext) -> tuple[UserCredentials, Reply]:
        credential = self._credential
        reply = await self._send(self._login_request(signing.scopes), *signing.earlier)
        token = (
            reply.headers.get(credential.token_header)
            if credential.token_header
            else _text_at(reply.document, credential.token_field)
        )
        cookies = _cookies(reply)
        if self._is_failed_login(reply) or not (token if credential.address else cookies):
            said = error_summary(reply, self.secrets)
            wanted = credential.token_header or credential.token_field or "cookie"
            cure = f"Check login_url, and the password in {credential.password_env}."
            if not token and (fields := list(_token_fields(reply.document))):
                cure = f"Set token_field to {' or '.join(fields)}."
            message = f"the login to {self._server.system_name} failed or gave no {wanted}: {said}. {cure}"
            self._refusal = message, time.monotonic() + _PAUSE_AFTER_REFUSAL
            raise InputError(message)
        values = self._token_values(without_scheme(token)) if token else NOTHING
        return UserCredentials(values.headers, values.query, {**cookies, **values.cookies}), reply

    def _is_failed_login(self, reply: Reply) -> bool:
        """Servers set a cookie for a wrong password too."""
        code = as_map(reply.document).get(self._code_key)
        says_so = (
            bool(self._success_codes) and code is not None and value_key(code) not in self._success_codes
        )
        return reply.status >= 400 or says_so or self._leads_to_login(reply)

    def _login_request(self, scopes: tuple[str, ...]) -> Request:
        credential = self._credential
        request = Request("POST", self._server.url_of(credential, "login_url"))
        fields = credential.fields | ({"scope": " ".join(scopes)} if scopes else {})
        if credential.encoding == "basic":
            basic(self._user, self._password).add_to(request)
        else:
            fields |= {credential.username_field: self._user} if self._user else {}
            fields |= {credential.password_field: self._password}
        if credential.encoding == "form":
            request.headers["Content-Type"], request.body = FORM, urlencode(fields).encode()
        elif fields:
            request.headers["Content-Type"], request.body = "application/json", msgspec.json.encode(fields)
        return request

    async def _with_csrf_token(
        self, csrf: Csrf, signing: SigningContext, session: UserCredentials, login: Reply | None
    ) -> _LoggedIn:
        """The login's own reply may hold the token. Otherwise it is fetched, with the cookies that go with it."""
        cookies = dict(session.cookies)
        token = _csrf_token(csrf, login, cookies) if login and not csrf.url else None
        if not token:
            url = self._server.absolute(csrf.url or "", "csrf.url")
            request = Request("GET", url, CIMultiDict({csrf.header: "Fetch"}))
            reply = await self._send(request, *signing.earlier, session)
            cookies |= _cookies(reply)
            if not (token := _csrf_token(csrf, reply, cookies)):
                raise InputError(
                    f"{self._server.system_name} gave no CSRF token (HTTP {reply.status}). "
                    "Say where to fetch it, as csrf.url of a session credential in the system's file."
                )
        return _LoggedIn(
            UserCredentials(session.headers, session.query, cookies),
            UserCredentials({**session.headers, csrf.header: token}, session.query, cookies),
        )

    async def _send(self, request: Request, *signed_with: UserCredentials) -> Reply:
        request.headers["Accept"] = "application/json, */*;q=0.8"
        for values in signed_with:
            headers = {name: value for name, value in values.headers.items() if name not in request.headers}
            UserCredentials(headers, values.query, values.cookies).add_to(request)
        hidden = [*self.secrets, *(each for values in signed_with for each in values.secrets())]
        return await self._server.send(request, hidden)

    def _token_values(self, token: str) -> UserCredentials:
        address, prefix = self._credential.address, self._credential.prefix
        assert address is not None
        return bearer(address, token) if prefix is None else placed(address, prefix + token)


def asks_for_csrf_token(reply: Reply, csrf: Csrf) -> bool:
    return reply.status == 403 and reply.headers.get(csrf.header, "").lower() == "required"


def _key(signing: SigningContext) -> Hashable:
    """A session belongs to the credentials that opened it, so one user's never reaches another."""
    return digest(signing.earlier, signing.scopes) if signing.earlier else signing.scopes


def _cookies(reply: Reply) -> dict[str, str]:
    lines = (value for name, value in reply.headers.items() if name.lower() == "set-cookie")
    pairs = (line.partition(";")[0].partition("=") for line in lines)
    return {name.strip(): value.strip() for name, _, value in pairs if value.strip()}


def _csrf_token(csrf: Csrf, reply: Reply, cookies: dict[str, str]) -> str | None:
    if csrf.cookie:
        return unquote(cookies.get(csrf.cookie, ""))
    token = _text_at(reply.document, csrf.field) if csrf.field else reply.headers.get(csrf.header)
    return None if token is None or token.lower() in ("required", "fetch") else token


def _text_at(document: Any, path: str | None) -> str | None:
    for key in (path or "").split("."):
        document = as_map(document).get(key)
    return document if isinstance(document, str) and document.isprintable() else None


def _token_fields(document: Any, prefix: str = "") -> Iterator[str]:
    for key, value in as_map(document).items():
        if isinstance(value, str) and value and key.lower().endswith("token"):
            yield prefix + key
        elif not prefix:
            yield from _token_fields(value, f"{key}.")
