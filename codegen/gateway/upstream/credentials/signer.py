"""What every type of credential has in common at call time."""

import asyncio
import base64
import time
from collections.abc import Callable, Coroutine, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from codegen.gateway.context import CallContext
from codegen.gateway.masking.data import spellings
from codegen.gateway.upstream.injection import secret
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.request import Request
from codegen.manifest.credentials import CredentialPlace

T = TypeVar("T")

Address = tuple[CredentialPlace, str]

_CACHED = 10_000


@dataclass(frozen=True, slots=True)
class UserCredentials:
    """Values that sign a request in. Those from the credentials hook are sent in place of the system's."""

    headers: Mapping[str, str] = field(default_factory=dict)
    query: Mapping[str, str] = field(default_factory=dict)
    cookies: Mapping[str, str] = field(default_factory=dict)

    def add_to(self, request: Request) -> None:
        request.headers.update(self.headers)
        for name, value in self.query.items():
            request.add_query(name, value)
        for name, value in self.cookies.items():
            request.add_cookie(f"{name}={value}")

    def secrets(self) -> list[str]:
        values = [*self.headers.values(), *self.query.values(), *self.cookies.values()]
        return list(spellings(map(without_scheme, values)))


NOTHING = UserCredentials()


@dataclass(slots=True)
class SigningContext:
    """What a signer knows of the request that it signs."""

    context: CallContext
    method: str
    scopes: tuple[str, ...]
    earlier: tuple[UserCredentials, ...] = ()
    """The values of the credentials that come before it in the same request."""


class Signer:
    """Gives one credential's values for each request."""

    waits = True
    """Whether signing may use the network or the store."""
    reads_successes = False
    """Whether even a 2xx reply can be a refusal."""

    def __init__(self, unset: Iterable[str] = (), is_usable: bool | None = None) -> None:
        self.unset = list(unset)
        """The variables that it needs and that are not set."""
        self.is_usable = not self.unset if is_usable is None else is_usable
        self.secrets: list[str] = []
        """To be masked in every answer and log of this system."""

    async def values(self, signing: SigningContext) -> UserCredentials:
        raise NotImplementedError

    def check_set_up(self) -> None:
        """Raise the InputError that every call would meet."""

    async def require(self, context: CallContext) -> None:
        """Raise the ToolError that `values` would for a caller who has yet to connect or to sign in."""

    def shown(self, context: CallContext) -> UserCredentials:
        """For a request that is only displayed, so nothing is fetched."""
        raise NotImplementedError

    def secrets_in(self, values: UserCredentials) -> list[str]:
        """What must be masked in the answer to this call, besides `secrets`."""
        return values.secrets()

    def is_refused_by(self, reply: Reply) -> bool:
        """Whether the system turned the request away for values that the signer can replace."""
        return False

    async def discard(self, signing: SigningContext, values: UserCredentials) -> None:
        """Forget refused values, so that the next request gets new ones. Another call may have done so."""

    def refused_again(self, signing: SigningContext, reply: Reply) -> None:
        """The new values were refused too. It may raise an error that says more than the reply does."""


class TokenCache(Generic[T]):
    """Values that expire. Calls that want a missing one share a single fetch, which outlives their timeouts."""

    def __init__(self) -> None:
        self._values: dict[Hashable, tuple[T, float]] = {}
        self._fetches: dict[Hashable, asyncio.Task[T]] = {}

    async def get(self, key: Hashable, fetch: Callable[[], Coroutine[Any, Any, tuple[T, float]]]) -> T:
        """`fetch` gives the value, and for how many seconds to keep it."""
        if (known := self._values.get(key)) and known[1] > time.monotonic():
            return known[0]
        if key not in self._fetches:
            self._fetches[key] = task = asyncio.create_task(self._fetch(key, fetch))
            # Reads the exception, which asyncio would otherwise log if every caller has timed out.
            task.add_done_callback(lambda _: task.cancelled() or task.exception())
        return await asyncio.shield(self._fetches[key])

    def discard(self, key: Hashable, is_stale: Callable[[T], bool]) -> None:
        if key in self._values and is_stale(self._values[key][0]):
            del self._values[key]

    async def _fetch(self, key: Hashable, fetch: Callable[[], Coroutine[Any, Any, tuple[T, float]]]) -> T:
        try:
            value, seconds = await fetch()
        finally:
            del self._fetches[key]
        self._values.pop(key, None)
        if seconds > 0:
            self._values[key] = value, time.monotonic() + seconds
        if len(self._values) > _CACHED:
            del self._values[next(iter(self._values))]
        return value


def placed(address: Address, value: str) -> UserCredentials:
    place, name = address
    if place == "cookie":
        return UserCredentials(cookies={name: value})
    return UserCredentials(query={name: value}) if place == "query" else UserCredentials({name: value})


def bearer(address: Address, token: str) -> UserCredentials:
    """Only `Authorization` takes the scheme."""
    is_standard = address[0] == "header" and address[1].lower() == "authorization"
    return placed(address, f"Bearer {token}" if is_standard else token)


def basic(user: str, password: str) -> UserCredentials:
    return UserCredentials(
        {"Authorization": "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()}
    )


def without_scheme(value: str) -> str:
    scheme, _, rest = value.partition(" ")
    return rest if rest and scheme.lower() in ("bearer", "basic", "token") else value


def unset_among(*variables: str | None) -> list[str]:
    return [each for each in variables if each and not secret(each)]
