"""Connecting a person's own accounts on the systems, listing them and disconnecting them."""

import msgspec
from starlette.responses import Response

from codegen.common.errors import InputError
from codegen.gateway.auth.keys import Person
from codegen.gateway.doors.endpoint import Endpoint
from codegen.gateway.doors.pages.layout import query_of
from codegen.gateway.doors.request_context import RequestContext
from codegen.gateway.doors.service import success
from codegen.gateway.doors.sign_in import notice, person_of, redirect, session_of
from codegen.gateway.envelope import Envelope
from codegen.gateway.errors import ToolError, log
from codegen.gateway.store.dialect import StoreDown
from codegen.gateway.upstream.credentials.accounts import AccountSigner
from codegen.gateway.upstream.credentials.sign_in_server import SignInServerDown


class AccountInfo(msgspec.Struct, kw_only=True):
    id: str
    system: str
    credential: str
    connected: bool
    since: float | None
    scopes: list[str]
    connect_url: str


async def accounts_of(request: RequestContext, person: Person) -> list[AccountInfo]:
    return [
        await _info(request, each, person.user) for each in request.service.gateway.snapshot.account_signers
    ]


async def list_accounts(request: RequestContext) -> Envelope:
    """The systems on which this person can connect an account of their own, and whether they have."""
    return success("", await accounts_of(request, await person_of(request)))


async def disconnect_account(request: RequestContext) -> Envelope:
    """Delete the stored tokens, and revoke them where the system can."""
    user = (await person_of(request)).user
    if (signer := _signer_of(request, user)) is None:
        raise ToolError("NOT_FOUND", "You have no such account.", "GET /v1/accounts lists yours.")
    await signer.disconnect(request.service.gateway.store, user)
    log.info("%r disconnected their %s account", user, signer.system_name)
    return success("", await _info(request, signer, user))


async def connect(request: RequestContext) -> Response:
    """Only the user whom the link was made for gets further, so nobody can be led to connect for another."""
    gateway, session = request.service.gateway, await session_of(request)
    if session is None:
        account_id = request.scope["path_params"]["id"]
        onward = f"?next=/connect/{account_id}" if account_id.isascii() and account_id.isalnum() else ""
        return redirect(f"{gateway.public_url}/accounts{onward}")
    if (signer := _signer_of(request, session.person.user)) is None:
        return notice(request, "wrong_user", 403, user=session.name)
    try:
        return redirect(
            await signer.begin(gateway.store, session.person.user, session.id, gateway.public_url)
        )
    except InputError as error:
        return _failed(request, signer, error, 502)


async def connected(request: RequestContext) -> Response:
    gateway, session, answer = request.service.gateway, await session_of(request), query_of(request)
    if session is None:
        return notice(request, "expired", 400)
    system, user = request.scope["path_params"]["system"], session.person.user
    for signer in (each for each in gateway.snapshot.account_signers if each.system_name == system):
        verifier = await signer.verifier_for(gateway.store, user, session.id, answer.get("state", ""))
        if not verifier:
            continue
        if "code" not in answer:
            reason = f"{answer.get('error')} {answer.get('error_description', '')}"
            return _failed(request, signer, reason, 403)
        try:
            await signer.finish(gateway.store, user, answer["code"], verifier, gateway.public_url)
        except (InputError, SignInServerDown) as error:
            return _failed(request, signer, error, 502)
        log.info("%r connected their %s account", user, system)
        return notice(request, "connected", system=system)
    return notice(request, "expired", 400)


def _signer_of(request: RequestContext, user: str) -> AccountSigner | None:
    wanted, signers = request.scope["path_params"]["id"], request.service.gateway.snapshot.account_signers
    return next((each for each in signers if each.account_id(user) == wanted), None)


async def _info(request: RequestContext, signer: AccountSigner, user: str) -> AccountInfo:
    gateway = request.service.gateway
    try:
        account = await signer.account(gateway.store, user)
    except StoreDown:
        raise
    except InputError:  # one system's wrong set-up must not hide the others; connecting logs the reason
        account = None
    return AccountInfo(
        id=signer.account_id(user),
        system=signer.system_name,
        credential=signer.name,
        connected=account is not None,
        since=account.since if account else None,
        scopes=signer.scopes,
        connect_url=signer.connect_url(user, gateway.public_url),
    )


def _failed(request: RequestContext, signer: AccountSigner, reason: object, status: int) -> Response:
    log.warning("an account on %s was not connected: %.500r", signer.system_name, str(reason))
    return notice(request, "connect_failed", status, system=signer.system_name)


ENDPOINTS = (
    Endpoint("GET", "/v1/accounts", list_accounts, data=list[AccountInfo]),
    Endpoint("DELETE", "/v1/accounts/{id}", disconnect_account, data=AccountInfo),
    Endpoint("GET", "/connect/{id}", connect, documented=False),
    Endpoint("GET", "/connect/{system}/callback", connected, documented=False),
)
