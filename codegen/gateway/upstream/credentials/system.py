"""A system's credentials, and which of them each tool uses."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import assert_never

from codegen.common.errors import InputError
from codegen.gateway.context import CallContext
from codegen.gateway.masking.data import spellings
from codegen.gateway.store.encryption import Cipher
from codegen.gateway.upstream.credentials.accounts import AccountSigner
from codegen.gateway.upstream.credentials.fixed import (
    CallerSigner,
    api_key_signer,
    basic_signer,
    bearer_signer,
)
from codegen.gateway.upstream.credentials.login import LoginSigner, asks_for_csrf_token
from codegen.gateway.upstream.credentials.oauth import ClientCredentialsSigner, TokenExchangeSigner
from codegen.gateway.upstream.credentials.sign_in_server import SignInServer
from codegen.gateway.upstream.credentials.signer import Signer
from codegen.gateway.upstream.injection import secret
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.request import Request
from codegen.manifest import credentials as types
from codegen.manifest.model import Http
from codegen.manifest.replies import Wrapper
from codegen.manifest.system import System

_SAP_CSRF = types.Csrf()


def signer_for(
    name: str, credential: types.Credential, server: SignInServer, wrapper: Wrapper | None, cipher: Cipher
) -> Signer:
    match credential:
        case types.ApiKey():
            return api_key_signer(credential)
        case types.Basic():
            return basic_signer(credential)
        case types.Bearer():
            return bearer_signer(credential.address, credential.env)
        case types.ClientCredentials():
            client = ClientCredentialsSigner(credential, server)
            has_client = credential.token_url and credential.client_id_env and credential.client_secret_env
            if has_client and (client.is_usable or not secret(credential.env)):
                return client
            return bearer_signer(credential.address, credential.env)
        case types.UserOAuth():
            if credential.is_per_user:
                return AccountSigner(name, credential, server, cipher)
            return bearer_signer(credential.address, credential.env)
        case types.TokenExchange():
            return TokenExchangeSigner(credential, server)
        case types.CallerFact():
            return CallerSigner(credential)
        case types.LoginSession():
            login = LoginSigner(credential, server, wrapper)
            if credential.address and not login.is_usable and secret(credential.env):
                return bearer_signer(credential.address, credential.env)
            return login
        case _:
            assert_never(credential)


class SystemCredentials:
    def __init__(self, system: System, named: Container[str], server: SignInServer, cipher: Cipher) -> None:
        """`named` are the credentials that some tool asks for. The others go with every tool that has none."""
        self.client = server.client
        self._credentials = credentials = system.credentials
        self._signers = {
            name: signer_for(name, each, server, system.wrapper, cipher) for name, each in credentials.items()
        }
        self._additional = sorted(
            (name for name, each in credentials.items() if each.is_additional),
            key=lambda name: self._signers[name].waits,  # a CSRF token is fetched as the caller
        )
        self._unnamed = [name for name in credentials if name not in named and name not in self._additional]
        self._of_rules = list(
            spellings(filter(None, (secret(rule.env) for rule in system.parameters.values())))
        )
        self.sap_csrf: Signer | None = None
        """Set once the system has asked for SAP's handshake, though its file names none."""
        self._server = server

    @property
    def secrets(self) -> list[str]:
        secrets = self._of_rules.copy()
        for signer in self._signers.values():
            secrets += signer.secrets
        return secrets

    @property
    def account_signers(self) -> list[AccountSigner]:
        return [each for each in self._signers.values() if isinstance(each, AccountSigner)]

    def problems(self) -> Iterator[str]:
        """What will fail the calls to this system."""
        in_use = (
            signer
            for name, signer in self._signers.items()
            if signer.is_usable or self._credentials[name].is_per_user
        )
        for check in (self.client.tls, *(signer.check_set_up for signer in in_use)):
            try:
                check()
            except InputError as error:
                yield str(error)

    def choose(self, http: Http, writes: bool = True) -> "ToolCredentials":
        """A user's own credential, or else the first alternative that is set, or else as much as is set of one."""
        usable = {name for name, signer in self._signers.items() if signer.is_usable}
        per_user = {name for name, each in self._credentials.items() if each.is_per_user}
        named = [[name for name in names if name not in self._additional] for names in http.security]
        own = [[name] for name in self._unnamed if name in per_user]
        alternatives = [*filter(None, named), *own, self._unnamed]
        best = max(
            alternatives,
            key=lambda names: (
                not per_user.isdisjoint(names),
                bool(names) and usable.issuperset(names),
                not usable.isdisjoint(names),
            ),
        )
        missing = [self._signers[name] for name in best if name in self._signers.keys() - usable - per_user]
        # A user's own credential stays even if it can't be used, so that the call fails and nothing stands in.
        chosen = sorted((name for name in best if name in usable | per_user), key=self._logs_in)
        return ToolCredentials(
            self,
            self._with_scopes(chosen, http.scopes),
            self._with_scopes(self._additional, {}),
            unset=[variable for each in missing for variable in each.unset],
            as_user=not per_user.isdisjoint(best),
            writes=writes,
        )

    def start_sap_csrf(self, reply: Reply) -> bool:
        """Whether the reply asks for a handshake that no credential makes yet."""
        if not asks_for_csrf_token(reply, _SAP_CSRF):
            return False
        self.sap_csrf = self.sap_csrf or LoginSigner(types.LoginSession(csrf=_SAP_CSRF), self._server, None)
        return True

    def _logs_in(self, name: str) -> bool:
        """A login comes last, because it is sent with the other credentials."""
        return isinstance(self._signers[name], LoginSigner)

    def _with_scopes(self, names: list[str], needed: Mapping[str, list[str]]) -> list["ScopedSigner"]:
        """A tool's own scopes, unless a person has since listed others in the system's file."""
        chosen = []
        for name in names:
            listed = self._credentials[name].call_scopes
            own = needed.get(name, listed)
            chosen.append(
                ScopedSigner(self._signers[name], tuple(own if set(own) <= set(listed) else listed))
            )
        return chosen


@dataclass(frozen=True, slots=True)
class ScopedSigner:
    signer: Signer
    scopes: tuple[str, ...] = ()


@dataclass(frozen=True)
class ToolCredentials:
    """The credentials that one tool's calls are sent with."""

    system: SystemCredentials
    main: list[ScopedSigner]
    additional: list[ScopedSigner]
    unset: list[str]
    """The variables that it would send if they were set."""
    as_user: bool
    writes: bool

    @cached_property
    def waits(self) -> bool:
        return any(each.signer.waits for each in (*self.main, *self.additional))

    @cached_property
    def reads_successes(self) -> bool:
        return any(each.signer.reads_successes for each in self.main)

    async def require(self, context: CallContext) -> None:
        """Raises the ToolError that a call would, if the user has yet to connect or to sign in."""
        for each in self.main:
            await each.signer.require(context)

    def show_in(self, request: Request, context: CallContext) -> None:
        for each in (*self.main, *self.additional):
            each.signer.shown(context).add_to(request)
