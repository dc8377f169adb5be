"""Calling one legacy system: its address, its credentials, redirects and retries."""

import asyncio
import random
import re
from dataclasses import replace
from functools import cached_property
from urllib.parse import urljoin, urlsplit

from yarl import URL

from codegen.common.errors import InputError
from codegen.gateway.context import CallContext
from codegen.gateway.errors import ForwardingError, ToolError, log, not_sent, unanswered
from codegen.gateway.store.encryption import Cipher
from codegen.gateway.upstream.client import Client, NoReplyError
from codegen.gateway.upstream.credentials.call import CallCredentials
from codegen.gateway.upstream.credentials.sign_in_server import SignInServer
from codegen.gateway.upstream.credentials.system import SystemCredentials
from codegen.gateway.upstream.injection import secret
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.request import Request
from codegen.manifest.model import Manifest
from codegen.manifest.registry import Registry

ATTEMPTS = 3
_FIRST_PAUSE = 0.2
_LONGEST_PAUSE = 10
"""A longer Retry-After goes to the model, which can tell the user."""
_REDIRECTS = 5
_REFUSED_BEFORE_RUNNING = frozenset({401, 403, 407, 408, 429})
_TRANSIENT = frozenset({408, 429, 502, 503, 504})


def writes(manifest: Manifest) -> bool:
    return manifest.risk_level != "low" or not manifest.idempotent


class Upstream:
    def __init__(self, registry: Registry, name: str, reply_bytes: int, base_url: str | None) -> None:
        self._registry, self._name, self._system = registry, name, registry.systems[name]
        self._override = base_url or secret(self._system.base_url_env)
        self._is_explicit = base_url is not None
        self.client = Client(self._system, registry.workspace.root, reply_bytes)
        declared = self._system.base_url or next(
            (http.base_url for http in registry.requests_of(name, "base_url") if http.base_url), None
        )
        server = SignInServer(name, self.client, declared, self._override)
        named = [each for each in self._system.credentials if self._is_named(each)]
        self.credentials = SystemCredentials(self._system, named, server, Cipher(registry.workspace))

    def _is_named(self, credential: str) -> bool:
        requests = self._registry.requests_of(self._name, "security", credential)
        return any(credential in names for http in requests for names in http.security)

    @cached_property
    def takes_etags(self) -> bool:
        requests = self._registry.requests_of(self._name, "if-match")
        return any(
            each.address.lower() == "header.if-match" for http in requests for each in http.arguments.values()
        )

    def base_url(self, manifest: Manifest) -> str:
        declared = urljoin(self._system.base_url or "", manifest.http.base_url or "")
        address = self._override or declared
        if manifest.http.base_url:
            address = self._own_server(manifest, declared)
        try:
            url = URL(address)
            usable = (
                url.scheme in ("http", "https") and url.host and "{" not in address and not url.query_string
            )
        except ValueError:
            usable = False
        if not usable:
            variable = f", or set {self._system.base_url_env}" if self._system.base_url_env else ""
            cure = f"Give base_url in systems/{self._name}.yaml{variable}."
            if self._override:
                cure = f"Correct the one in {self._system.base_url_env or 'the variable'} or --base-url."
            raise InputError(f"{self._name} has no usable base URL, such as https://host/api. {cure}")
        return str(url.with_fragment(None)).rstrip("/")

    @cached_property
    def public_url(self) -> str | None:
        """The file's `public_url` goes with its `base_url`, and another copy of the system has its own."""
        system = self._system
        variable = f"{(system.base_url_env or '').removesuffix('_BASE_URL')}_PUBLIC_URL"
        if system.base_url_env and not self._is_explicit and (stated := secret(variable)):
            return stated
        if not self._override or self._override.rstrip("/") == (system.base_url or "").rstrip("/"):
            return system.public_url
        if system.public_url and not self._is_explicit:
            log.warning(
                "%s is set, so %s's public_url is not used. Set %s.",
                system.base_url_env,
                self._name,
                variable,
            )
        return None

    def _own_server(self, manifest: Manifest, declared: str) -> str:
        """Under an override, such an operation must reach neither production nor a server that lacks it."""
        system, own = urlsplit(self._system.base_url or ""), urlsplit(declared)
        variable = f"{self._system.base_url_env}_{re.sub(r'[^A-Za-z0-9]+', '_', own.netloc).upper()}"
        if self._system.base_url_env and not self._is_explicit and (stated := secret(variable)):
            return stated
        if not self._override or self._override.rstrip("/") == system.geturl().rstrip("/"):
            return declared
        override = urlsplit(self._override)
        if own.netloc == system.netloc and own.path.startswith(f"{system.path.rstrip('/')}/"):
            return self._override.rstrip("/") + own.path.removeprefix(system.path.rstrip("/"))
        if own.netloc == system.netloc and override.path.rstrip("/") == system.path.rstrip("/"):
            return override._replace(path=own.path).geturl()
        if declared.rstrip("/") == system.geturl().rstrip("/"):
            return self._override
        if system.netloc and not self._is_explicit:
            raise InputError(
                f"{manifest.tool_id} has a server of its own, {declared}, which {self._system.base_url_env} "
                f"does not replace. Set {variable} to its base URL in this environment."
            )
        log.warning(
            "%s goes to the given base URL, in place of its own server %s", manifest.tool_id, declared
        )
        return self._override

    async def send(
        self, request: Request, manifest: Manifest, credentials: CallCredentials, context: CallContext
    ) -> Reply:
        """All attempts together take at most the system's timeout."""
        deadline, attempt = self.client.deadline(), 1
        repeatable = manifest.retryable and (manifest.idempotent or bool(manifest.http.idempotency_header))
        while True:
            outcome = await self._attempt(request, credentials, context, deadline, repeatable)
            if isinstance(outcome, NoReplyError):
                again, asked = repeatable or not outcome.sent, None
            elif outcome.status in _TRANSIENT:
                again, asked = repeatable or outcome.status in (429, 503), outcome.retry_after
            else:
                return outcome
            pause = max(asked or 0, _FIRST_PAUSE * attempt * random.uniform(0.5, 1))
            in_time = pause <= _LONGEST_PAUSE and asyncio.get_running_loop().time() + pause < deadline
            if not (manifest.retryable and again and attempt < ATTEMPTS and in_time):
                if isinstance(outcome, Reply):
                    return outcome
                log.warning(
                    "%s [%s]: no reply from %s: %s", manifest.tool_id, context.trace_id, self._name, outcome
                )
                raise _failure(outcome, context.may_have_run, writes(manifest))
            await asyncio.sleep(pause)
            attempt += 1

    async def _attempt(
        self,
        request: Request,
        credentials: CallCredentials,
        context: CallContext,
        deadline: float,
        repeatable: bool,
    ) -> Reply | NoReplyError:
        for _ in range(_REDIRECTS + 1):
            before, context.may_have_run = context.may_have_run, True  # so it stands if the call is cancelled
            try:
                reply = await credentials.exchange(request, deadline, repeatable)
            except NoReplyError as error:
                context.may_have_run = before or error.sent
                return error
            except (InputError, ToolError):
                context.may_have_run = before
                raise
            reply.url = request.url
            context.may_have_run = before or reply.status not in _REFUSED_BEFORE_RUNNING
            context.upstream_status = reply.status
            if not (300 < reply.status < 309 and (onward := _redirected(request, reply))):
                break
            request = onward
        return reply


def _redirected(request: Request, reply: Reply) -> Request | None:
    """Only within the same origin, and never by turning a write into a GET that would pass for its success."""
    if reply.status not in ((301, 302, 303, 307, 308) if request.method in ("GET", "HEAD") else (307, 308)):
        return None
    if reply.redirects_to_sign_in:
        return None
    try:
        here = URL(request.url, encoded=True)
        there = here.join(URL(reply.headers["Location"], encoded=True))
        upgraded = (here.scheme, here.port, there.scheme, there.port) == ("http", 80, "https", 443)
        same = there.host == here.host and (
            upgraded or (there.scheme, there.port) == (here.scheme, here.port)
        )
    except (KeyError, ValueError):
        return None
    return replace(request, url=str(there.with_fragment(None))) if same else None


def _failure(error: NoReplyError, may_have_run: bool, is_write: bool) -> ForwardingError:
    if not may_have_run:
        return not_sent("The system could not be reached.")
    what = "did not answer in time" if error.timed_out else "broke off before it answered"
    return unanswered(f"The system {what}.", is_write)
