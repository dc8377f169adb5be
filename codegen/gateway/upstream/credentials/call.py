"""Putting one call's credentials into its requests, and replacing those that the system refuses."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl

from codegen.common.media import FORM, essence
from codegen.gateway.context import CallContext
from codegen.gateway.errors import bad_argument
from codegen.gateway.upstream import styles
from codegen.gateway.upstream.credentials.fixed import CallerSigner
from codegen.gateway.upstream.credentials.signer import Signer, SigningContext, UserCredentials
from codegen.gateway.upstream.credentials.system import ScopedSigner, ToolCredentials
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.request import Request
from codegen.text.words import folded

_PART_NAME = re.compile(rb'form-data; name="([^"]*)"')


@dataclass(slots=True)
class _Sent:
    signer: Signer
    signing: SigningContext
    values: UserCredentials


class CallCredentials:
    def __init__(self, credentials: ToolCredentials, context: CallContext) -> None:
        self._credentials, self._context = credentials, context
        self._own: UserCredentials | None = None
        self._signed: list[list[_Sent]] = []
        self.secrets: list[str] = []
        """Besides the system's."""

    @property
    def as_user(self) -> bool:
        return self._credentials.as_user or self._own is not None

    async def add_to(self, request: Request, own: UserCredentials | None = None) -> None:
        """`own` is from the credentials hook, and takes the place of all but the additional credentials."""
        self._own = own
        if own is not None:
            self.secrets += own.secrets()
            own.add_to(request)
        await self._sign(request)

    async def exchange(self, request: Request, deadline: float, replayable: bool) -> Reply:
        """A request is sent again, once, only if the system turned it away without running it."""
        client = self._credentials.system.client
        reply = await client.exchange(request, deadline, replayable)
        if reply.status < 300 and not self._credentials.reads_successes:
            return reply
        sent = next((each for each in reversed(self._signed) if _is_signed_with(request, each)), None)
        if sent is None:  # a stub has signed it in its own way
            return reply
        refused = [each for each in sent if each.signer.is_refused_by(reply)]
        if not (refused or self._credentials.system.start_sap_csrf(reply)):
            return reply
        for each in refused:
            await each.signer.discard(each.signing, each.values)
        if 300 < reply.status < 400 and self._credentials.writes:
            return reply  # a write may have run before the redirect
        for each in sent:
            _remove(each.values, request)
        sent = await self._sign(request)
        reply = await client.exchange(request, deadline, replayable)
        for each in sent:
            if each.signer.is_refused_by(reply):
                each.signer.refused_again(each.signing, reply)
        return reply

    async def _sign(self, request: Request) -> list[_Sent]:
        credentials, own = self._credentials, self._own
        chosen = [*(credentials.main if own is None else ()), *credentials.additional]
        if credentials.system.sap_csrf:
            chosen.append(ScopedSigner(credentials.system.sap_csrf))
        sent: list[_Sent] = []
        earlier: tuple[UserCredentials, ...] = () if own is None else (own,)
        for each in chosen:
            signing = SigningContext(self._context, request.method, each.scopes, earlier)
            values = await each.signer.values(signing)
            if isinstance(each.signer, CallerSigner):
                _refuse_same_name(values, request)
            values.add_to(request)
            self.secrets += each.signer.secrets_in(values)
            sent.append(_Sent(each.signer, signing, values))
            earlier = (*earlier, values)
        self._signed.append(sent)
        return sent


def _refuse_same_name(fact: UserCredentials, request: Request) -> None:
    """Systems take the same name elsewhere too, where a tool's own parameter could name another user."""
    (name,) = (*fact.headers, *fact.query, *fact.cookies)
    cookies = (each.partition("=")[0] for each in request.headers.get("Cookie", "").split(";"))
    for other in (*request.headers, *dict(_query_of(request)), *cookies, *_form_names(request)):
        if folded(other) == folded(name):
            raise bad_argument(other, "names the caller, which only the gateway may do; leave it out")


def _query_of(request: Request) -> list[tuple[str, str]]:
    return parse_qsl(request.url.partition("?")[2], keep_blank_values=True)


def _form_names(request: Request) -> list[str]:
    kind, body = essence(request.headers.get("Content-Type", "")), request.body or b""
    if kind == FORM:
        return [name for name, _ in parse_qsl(body.decode("latin-1"), keep_blank_values=True)]
    return [each.decode("latin-1") for each in _PART_NAME.findall(body)] if "multipart" in kind else []


def _is_signed_with(request: Request, sent: list[_Sent]) -> bool:
    headers = {name.lower(): value for each in sent for name, value in each.values.headers.items()}
    query, cookies = set(_query_of(request)), request.headers.get("Cookie", "")
    return all(request.headers.get(name) == value for name, value in headers.items()) and all(
        query.issuperset(each.values.query.items())
        and all(f"{name}={value}" in cookies for name, value in each.values.cookies.items())
        for each in sent
    )


def _remove(values: UserCredentials, request: Request) -> None:
    for name in values.headers:
        request.headers.popall(name, None)
    if values.query:
        path, _, query = request.url.partition("?")
        ours = {f"{styles.escape(name)}={styles.escape(value)}" for name, value in values.query.items()}
        request.url = f"{path}?{'&'.join(each for each in query.split('&') if each not in ours)}".rstrip("?")
    if values.cookies:
        cookies = f"; {request.headers.pop('Cookie', '')}"
        for name, value in values.cookies.items():
            cookies = cookies.replace(f"; {name}={value}", "", 1)
        if cookies:
            request.add_cookie(cookies.removeprefix("; "))
