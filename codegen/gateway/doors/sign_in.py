"""How people sign in to the gateway's pages, with a key or at the OpenID provider, and sign out."""

import base64
import hmac
import re
from urllib.parse import quote, urlsplit

import msgspec
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from codegen.gateway.auth import keys
from codegen.gateway.auth.keys import Person
from codegen.gateway.auth.sessions import Session
from codegen.gateway.doors.endpoint import Endpoint
from codegen.gateway.doors.pages import layout
from codegen.gateway.doors.request_context import RequestContext
from codegen.gateway.doors.service import success
from codegen.gateway.envelope import Envelope, encode
from codegen.gateway.errors import DO_NOT_RETRY, ToolError
from codegen.manifest.wording import phrases

_SESSION_COOKIE = "manifestgen_session"
_PENDING_SECONDS = 600
_HOME = "/approvals"
_OWN_PATH = re.compile(r"(?:/[\w-]+)+(?:\?[\w=&%/.-]*)?|/", re.ASCII)
_PRIVATE = {"cache-control": "no-store", "referrer-policy": "no-referrer"}


class SessionInfo(msgspec.Struct):
    user: str
    name: str
    roles: tuple[str, ...]
    csrf_token: str


class SignedOut(msgspec.Struct):
    logout_url: str | None


async def session_of(request: RequestContext) -> Session | None:
    cookie = _cookie(request, _SESSION_COOKIE)
    return await request.service.identities.session(cookie) if cookie else None


async def person_of(request: RequestContext) -> Person:
    """By their bearer credential, or else by their session. Raises ToolError."""
    if request.secret:
        return await request.service.identities.person(request.secret)
    return (await _checked_session(request)).person


async def _checked_session(request: RequestContext) -> Session:
    """A browser sends the cookie whichever site asks, so a change also needs the session's CSRF token."""
    session = await session_of(request)
    if session is None:
        hint = (
            "Sign in, or send a person's key as Authorization: Bearer KEY. POST /v1/session starts a session."
        )
        raise ToolError("AUTH_REQUIRED", "Nobody is signed in.", hint)
    sent = request.headers.get("x-csrf-token", "").encode(errors="replace")
    is_read = request.scope["method"] in ("GET", "HEAD")
    if not (is_read or hmac.compare_digest(sent, session.csrf_token.encode())):
        raise ToolError("PERMISSION_DENIED", "X-CSRF-Token is missing or wrong.", "Reload the page.")
    return session


async def get_session(request: RequestContext) -> Envelope:
    """Who is signed in, and the token that their changes must carry in X-CSRF-Token."""
    return _session_info(await _checked_session(request))


async def start_session(request: RequestContext) -> Response:
    """Exchange a person's bearer key or token for a session cookie."""
    identities = request.service.identities
    cookie, session = await identities.start_session(await identities.session_for(request.secret))
    response = Response(encode(_session_info(session)), headers=_PRIVATE, media_type="application/json")
    return await _with_session(request, response, cookie)


async def end_session(request: RequestContext) -> Response:
    """Sign out. `logout_url` is the provider's own sign-out page."""
    session, provider = await _checked_session(request), request.service.identities.provider
    logout_url = await provider.logout_url() if provider and session.source != "key" else None
    body = encode(success("", SignedOut(logout_url)))
    return await _with_session(request, Response(body, headers=_PRIVATE, media_type="application/json"), "")


async def login(request: RequestContext) -> Response:
    """The state of the sign-in is kept in a cookie, so that strangers write nothing to the store."""
    if (provider := request.service.identities.provider) is None:
        raise _no_provider()
    from codegen.gateway.auth.oidc import SignInError

    query, public_url = layout.query_of(request), request.service.gateway.public_url
    next_path = _own_path(query.get("next", ""))
    if _is_on_another_host(request) and "moved" not in query:
        return redirect(f"{public_url}/auth/login?moved=1&next={quote(next_path)}")
    try:
        url, pending = await provider.begin(f"{public_url}/auth/callback", next_path)
    except SignInError as error:
        return notice(request, "provider_down" if error.provider_is_down else "sign_in_failed", 502)
    value = base64.b16encode(msgspec.json.encode(pending)).decode()
    return _with_cookie(request, redirect(url), _pending_cookie(pending.state), value, _PENDING_SECONDS)


async def callback(request: RequestContext) -> Response:
    if (provider := request.service.identities.provider) is None:
        raise _no_provider()
    from codegen.gateway.auth.oidc import PendingSignIn, SignInError

    answer, public_url = layout.query_of(request), request.service.gateway.public_url
    name = _pending_cookie(answer.get("state", ""))
    try:
        pending = msgspec.json.decode(base64.b16decode(_cookie(request, name)), type=PendingSignIn)
        wanted = await provider.finish(f"{public_url}/auth/callback", pending, answer)
    except ValueError:  # this browser began no such sign-in
        return notice(request, "expired", 400)
    except SignInError as error:
        key, status = ("provider_down", 502) if error.provider_is_down else ("sign_in_failed", 403)
        return _with_cookie(request, notice(request, key, status), name, "", 0)
    cookie, _ = await request.service.identities.start_session(wanted)
    response = _with_cookie(request, redirect(public_url + _own_path(pending.next)), name, "", 0)
    return await _with_session(request, response, cookie)


def notice(request: RequestContext, key: str, status: int = 200, **values: str) -> Response:
    say = phrases(request.service.workspace, f"gateway/sign_in.{layout.language_of(request)}.yaml")
    action = say("onward"), request.service.gateway.public_url + _HOME
    page = layout.notice(request, say(f"{key}_title", **values), say(key, **values), status, action)
    headers = {name.decode(): value.decode() for name, value in page.headers}
    return Response(page.body, status, headers | _PRIVATE, "text/html")


def redirect(url: str) -> Response:
    return RedirectResponse(url, 303, _PRIVATE)


def _is_on_another_host(request: RequestContext) -> bool:
    """A cookie set under another host name, such as localhost, would not come back with the browser."""
    here = urlsplit(f"//{request.headers.get('host', '')}").hostname
    return here != urlsplit(request.service.gateway.public_url).hostname


def _session_info(session: Session) -> Envelope:
    return success(
        "", SessionInfo(session.person.user, session.name, session.person.roles, session.csrf_token)
    )


def _no_provider() -> ToolError:
    return ToolError(
        "NOT_FOUND", "This gateway has no OpenID provider.", f"{DO_NOT_RETRY} Sign in with a key."
    )


def _own_path(path: str) -> str:
    return path if len(path) < 500 and _OWN_PATH.fullmatch(path) else _HOME


def _pending_cookie(state: str) -> str:
    """One for each sign-in, so that several tabs can be away at once."""
    return f"manifestgen_sign_in_{keys.hash_of(state)[:32]}"


async def _with_session(request: RequestContext, response: Response, cookie: str) -> Response:
    """Ends the session that the browser had."""
    if earlier := _cookie(request, _SESSION_COOKIE):
        await request.service.identities.end_session(earlier)
    hours = request.service.gateway.config.server.session_hours
    return _with_cookie(request, response, _SESSION_COOKIE, cookie, int(hours * 3600) if cookie else 0)


def _cookie_prefix(request: RequestContext) -> str:
    """Browsers let no other subdomain set a `__Host-` cookie."""
    return "__Host-" if request.service.gateway.public_url.startswith("https:") else ""


def _cookie(request: RequestContext, name: str) -> str:
    return Request(request.scope).cookies.get(_cookie_prefix(request) + name, "")


def _with_cookie(
    request: RequestContext, response: Response, name: str, value: str, seconds: int
) -> Response:
    """Lax, so that a link in a chat message opens signed in."""
    prefix = _cookie_prefix(request)
    response.set_cookie(prefix + name, value, seconds, secure=bool(prefix), httponly=True, samesite="lax")
    return response


ENDPOINTS = (
    Endpoint("GET", "/v1/session", get_session, data=SessionInfo),
    Endpoint("POST", "/v1/session", start_session, data=SessionInfo),
    Endpoint("DELETE", "/v1/session", end_session, data=SignedOut),
    Endpoint("GET", "/auth/login", login, documented=False),
    Endpoint("GET", "/auth/callback", callback, documented=False),
)
