"""Reaching the server that signs the gateway in to a system: its token endpoint or its login."""

from dataclasses import dataclass
from urllib.parse import urljoin

from yarl import URL

from codegen.common.errors import InputError
from codegen.gateway.errors import ForwardingError, log, not_sent
from codegen.gateway.masking.data import spellings, without_secrets
from codegen.gateway.upstream.client import Client, NoReplyError
from codegen.gateway.upstream.injection import secret
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.request import Request
from codegen.manifest.credentials import BaseCredential

_LOGGED_CHARACTERS = 300


class SignInServerDown(ForwardingError):
    def __init__(self, retry_after: int | None = None) -> None:
        message = "The system's sign-in server is not available just now."
        super().__init__(
            "UPSTREAM_ERROR", message, not_sent(message).agent_hint, retry_after_seconds=retry_after
        )


@dataclass(frozen=True)
class SignInServer:
    system_name: str
    client: Client
    declared_url: str | None
    """The base URL in the system's file."""
    override: str | None
    """The base URL that is called in its place."""

    @property
    def base_url(self) -> str:
        return (self.override or self.declared_url or "").rstrip("/")

    def url_of(self, credential: BaseCredential, key: str, follows_override: bool = True) -> str:
        """The URL under `key`. With the base URL overridden, it is never the one meant for the declared system."""
        variable = getattr(credential, f"{key}_env", None)
        written: str = getattr(credential, key)
        if given := secret(variable):
            return self.absolute(given, key)
        url = self.absolute(written, key)
        moved = self._following_override(url) if follows_override and "://" in written else url
        if moved is None:
            cure = (
                f"Set {variable}" if variable else f"Add {key}_env to the credential, and set that variable"
            )
            raise InputError(
                f"the base URL of {self.system_name} is overridden, but its {key} is not, "
                f"so no secret is sent there. {cure} to the {key} that goes with {self.base_url}."
            )
        return moved

    def absolute(self, url: str, key: str) -> str:
        try:
            whole = URL(urljoin(f"{self.base_url}/", url))
            if whole.scheme in ("http", "https") and whole.host and "{" not in url:
                return str(whole)
        except ValueError:
            pass
        raise InputError(f"{key} in systems/{self.system_name}.yaml is no usable URL. Write it whole.")

    def _following_override(self, url: str) -> str | None:
        """A URL on the declared system moves with it. One elsewhere has no known counterpart."""
        declared = (self.declared_url or "").rstrip("/")
        if not self.override or self.base_url == declared:
            return url
        if "://" in declared and url.startswith(f"{declared}/"):
            return self.base_url + url.removeprefix(declared)
        origin, ours = _origin(url), _origin(self.base_url)
        return ours + URL(url).raw_path_qs if origin in (ours, _origin(declared)) else None

    async def send(self, request: Request, secrets: list[str]) -> Reply:
        """Raises SignInServerDown for a failure that may pass. `secrets` are kept out of the log."""
        try:
            reply = await self.client.exchange(request)
        except NoReplyError as error:
            log.warning("no reply from the sign-in server of %s: %s", self.system_name, error)
            raise SignInServerDown from None
        if reply.status >= 500 or reply.status in (408, 429):
            log.warning(
                "the sign-in server of %s failed: %s", self.system_name, error_summary(reply, secrets)
            )
            raise SignInServerDown(reply.retry_after)
        return reply


def error_summary(reply: Reply, secrets: list[str]) -> str:
    """For the log. Only the error fields of an object are quoted, since its others may hold tokens."""
    document = reply.document
    if isinstance(document, dict):
        keys = ("error", "error_description", "code", "message", "msg", "detail")
        said = ": ".join(str(document[key]) for key in keys if isinstance(document.get(key), str | int))
    else:
        said = document if isinstance(document, str) and reply.status >= 400 else ""
    said = without_secrets(said[:20_000], spellings(filter(None, secrets)))[:_LOGGED_CHARACTERS]
    return f"HTTP {reply.status}, {said!r}" if said else f"HTTP {reply.status}"


def _origin(url: str) -> str:
    try:
        return str(URL(url).origin())
    except ValueError:
        return ""
