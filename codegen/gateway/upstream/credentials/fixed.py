"""Credentials that need no fetching: secrets from the environment, and facts about the caller."""

from collections.abc import Iterable

from codegen.gateway.context import CallContext
from codegen.gateway.errors import ForwardingError
from codegen.gateway.masking.data import spellings
from codegen.gateway.upstream.credentials.signer import (
    NOTHING,
    Address,
    Signer,
    SigningContext,
    UserCredentials,
    basic,
    bearer,
    placed,
    unset_among,
    without_scheme,
)
from codegen.gateway.upstream.injection import secret
from codegen.manifest.credentials import ApiKey, Basic, CallerFact


class FixedSigner(Signer):
    waits = False

    def __init__(
        self, values: UserCredentials | None, unset: Iterable[str], parts: Iterable[str] = ()
    ) -> None:
        """`parts` are secrets that the values hold in another spelling."""
        super().__init__(unset, is_usable=values is not None)
        self._values = values or NOTHING
        self.secrets = [*self._values.secrets(), *spellings(filter(None, parts))]

    async def values(self, signing: SigningContext) -> UserCredentials:
        return self._values

    def shown(self, context: CallContext) -> UserCredentials:
        return self._values

    def secrets_in(self, values: UserCredentials) -> list[str]:
        return []


def api_key_signer(credential: ApiKey) -> Signer:
    key = secret(credential.env)
    return FixedSigner(placed(credential.address, key) if key else None, unset_among(credential.env))


def bearer_signer(address: Address, variable: str | None) -> Signer:
    token = secret(variable)
    return FixedSigner(bearer(address, without_scheme(token)) if token else None, unset_among(variable))


def basic_signer(credential: Basic) -> Signer:
    user, password = secret(credential.username_env) or "", secret(credential.password_env) or ""
    unset = unset_among(credential.username_env, credential.password_env)
    # With no password, the user name is the key.
    return FixedSigner(basic(user, password) if user or password else None, unset, [password or user])


class CallerSigner(Signer):
    waits = False

    def __init__(self, credential: CallerFact) -> None:
        super().__init__()
        self._fact, self._address = credential.fact, (credential.place or "header", credential.name)

    async def values(self, signing: SigningContext) -> UserCredentials:
        return self.shown(signing.context)

    def shown(self, context: CallContext) -> UserCredentials:
        """Without the fact the call would run as the system's own account, so it is refused."""
        value = context.caller.fact(self._fact)
        if value and value.isprintable() and not (self._address[0] == "cookie" and ";" in value):
            return placed(self._address, value)
        why = ", and their sign-in gives none that fits"
        if context.store is None:  # gen call and gen probe
            why = f". Give --caller {self._fact}=VALUE"
        raise ForwardingError(
            "PERMISSION_DENIED",
            f"This system needs the caller's {self._fact}{why}.",
            "Do not retry, and do not try to supply it as an argument. Tell the user to ask an administrator.",
        )

    def secrets_in(self, values: UserCredentials) -> list[str]:
        return []
