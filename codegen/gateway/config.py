"""gateway.yaml: how the gateway listens, whom it believes, and every limit."""

import os
import re
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from codegen.common.data import JsonObject, Keys, dotted
from codegen.common.errors import InputError
from codegen.common.files import read_text, write_file
from codegen.common.resources import TEMPLATES
from codegen.gateway.store.sqlite import Sqlite
from codegen.manifest.model import Language, Risk
from codegen.manifest.roles import DEFAULT_ROLES, Role, require_not_empty
from codegen.manifest.workspace import Workspace
from codegen.yamlio import read as yaml_read
from codegen.yamlio.records import Record, parse_mapping, to_record

Link = Annotated[str, Meta(pattern=r"^https?://[^\s/]+\S*$", extra={"form": "a whole URL, with https://"})]
Name = Annotated[str, Meta(min_length=1, extra={"form": "text that is not empty (a number goes in quotes)"})]
Scope = Annotated[str, Meta(pattern=r"^[!#-\[\]-~]+$", extra={"form": "one scope, with no spaces or quotes"})]
Algorithm = Literal[
    "RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA",
    "HS256", "HS384", "HS512",
]  # fmt: skip
Count = Annotated[int, Meta(ge=0)]
Price = Annotated[float, Meta(ge=0, le=10**18)]
Span = Annotated[float, Meta(gt=0, le=10**6)]


class Server(Record, frozen=True, kw_only=True):
    host: str = "127.0.0.1"
    """The address to listen on."""
    port: Annotated[int, Meta(ge=0, le=65535)] = 8080
    """The port to listen on. 0 takes a free one."""
    public_url: Link | None = None
    """Where people and MCP clients reach the gateway. Its links and redirect URIs start with this."""
    allowed_hosts: list[str] = []
    """Further domain names that requests may be addressed to, as globs."""
    allowed_origins: list[Annotated[str, Meta(pattern=r"^[a-z][a-z0-9+.-]*://[^\s/]+$")]] = []
    """Web pages elsewhere that may call the gateway from a browser."""
    trusted_proxies: list[str] = []
    """Addresses and ranges whose `X-Forwarded-For` is believed."""
    mcp_tools: Literal["all", "search"] = "all"
    """`search` lists only the built-in tools, through which the model finds and calls the rest."""
    stdio_roles: tuple[str, ...] = ("reader",)
    """The roles of the local user, who is the caller over stdio unless MANIFESTGEN_KEY is set."""
    approval_wait_seconds: Annotated[float, Meta(ge=0, le=3600)] = 20
    """How long an MCP call waits for the decision once its user has opened the approval page."""
    session_hours: Annotated[float, Meta(gt=0, le=720)] = 8
    """How long a person stays signed in to the gateway's pages."""
    shutdown_seconds: Annotated[int, Meta(ge=1, le=3600)] = 35
    """How long calls in flight may take to finish when the gateway is stopped."""


class Claims(Record, frozen=True, kw_only=True):
    """The claim that holds each fact. A dotted name reaches into an object."""

    user: str = "sub"
    """The user's name in budgets, approvals and the audit. Choose a claim that users can't change."""
    roles: str = "roles"
    """The user's roles, as a list or separated by spaces."""
    department: str = "department"
    """The department whose budget the user spends."""
    application: str = "azp"
    """The agent application that is calling."""
    extra: dict[str, str] = {}
    """From a fact that hidden parameters ask for, such as `tenant`, to its claim."""


class Issuer(Record, frozen=True, kw_only=True):
    """The identity provider whose tokens agents call with. There is one, so that a name means one person."""

    issuer: Name
    """The provider's URL, exactly as in its tokens' `iss`."""
    audience: Name | list[Name] = []
    """The audiences of tokens that call tools. The gateway's own URL and that of `/mcp` always count."""
    approval_audience: Name | list[Name] | None = None
    """The audiences of tokens that people decide with. Without it, no token can decide."""
    scopes: list[Scope] = []
    """The scopes that MCP clients are told to ask for."""
    jwks_url: Link | None = None
    """Where the provider publishes its signing keys."""
    public_key_file: str | None = None
    """In place of `jwks_url`: a PEM file, relative to the workspace."""
    secret_env: str | None = None
    """In place of `jwks_url`: the variable that holds a secret shared with the provider."""
    algorithms: list[Algorithm] = []
    """The signature algorithms to accept. The default is all that fit the kind of key."""
    claims: Claims = Claims()
    """Which claim holds the user's name, roles and other facts."""

    def __post_init__(self) -> None:
        if sum(map(bool, (self.jwks_url, self.public_key_file, self.secret_env))) != 1:
            raise ValueError("jwt needs exactly one of jwks_url, public_key_file and secret_env.")
        if set(self.approval_audiences) & set(self.audiences):
            raise ValueError(
                "approval_audience must differ from audience, or an agent's token could approve."
            )
        if any(name.startswith("HS") != bool(self.secret_env) for name in self.algorithms):
            raise ValueError("the HS algorithms go with secret_env, and the others with a public key.")

    @property
    def audiences(self) -> list[str]:
        return _listed(self.audience)

    @property
    def approval_audiences(self) -> list[str]:
        return _listed(self.approval_audience or [])


class Oidc(Record, frozen=True, kw_only=True):
    """How people sign in to the gateway's pages. Register `PUBLIC_URL/auth/callback` as the redirect URI."""

    issuer: Link
    """The OpenID provider's URL. Its endpoints are discovered from there."""
    client_id: Name
    """The id under which the gateway's pages are registered. No agent may use this client."""
    client_secret_env: str | None = None
    """The variable that holds the client's secret. A public client has none."""
    scopes: list[Scope] = field(default_factory=lambda: ["openid", "profile", "email"])
    """The scopes to ask for. Add the one that makes your provider send roles."""
    claims: Claims | None = None
    """Which claims hold the user's name and roles. The default is `jwt.claims`; the names must agree."""


class NotifyTarget(Record, frozen=True, kw_only=True):
    """A place that is told of some of the calls that wait for approval."""

    url: Name
    """An Apprise URL, in which `${NAME}` is an environment variable."""
    min_risk: Risk = "low"
    """Only calls of this risk or above."""
    systems: list[str] = []
    """Only calls to these systems. The default is all."""


def with_variables(text: str, key: str, file: Path) -> str:
    """The value of `key`, with each `${NAME}` replaced from the environment."""

    def value(found: re.Match[str]) -> str:
        if given := os.environ.get(found[1], "").strip():
            return given
        raise InputError(f"{key} needs the environment variable {found[1]}. Set it.", file)

    return re.sub(r"\$\{(\w+)\}", value, text)


def _listed(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names


class RequestLimits(Record, frozen=True, kw_only=True):
    body_bytes: Annotated[int, Meta(ge=1024)] = 4 * 1024 * 1024
    """The largest request body."""
    nesting: Annotated[int, Meta(ge=2, le=100)] = 32
    """How deep objects and lists may lie in a call's arguments."""


class ResultLimits(Record, frozen=True, kw_only=True):
    list_items: Annotated[int, Meta(ge=1)] = 20
    """The most items of one list in an answer. `gateway.load_more` gives the rest."""
    text_characters: Annotated[int, Meta(ge=100)] = 4000
    """The most characters of one text in an answer. `gateway.load_more` gives four times as many at a time."""
    answer_characters: Annotated[int, Meta(ge=1000)] = 36_000
    """Lists stop early once an answer is about this long. A Chinese character counts as three.

    The default keeps an answer under the 25,000 tokens that Claude Code accepts.
    """
    reply_bytes: Annotated[int, Meta(ge=1000)] = 8_000_000
    """The most that is read of one reply, after decompression."""


class Override(Record, frozen=True, kw_only=True):
    """A limit that is left out is the common one."""

    calls_per_minute: Count | UnsetType | None = UNSET
    """Calls in any 60 seconds."""
    tokens_per_day: Count | UnsetType | None = UNSET
    """Tokens in a UTC day."""
    cost_per_day: Price | UnsetType | None = UNSET
    """The sum of the manifests' `cost` in a UTC day."""


_KEPT_BLANK = (*Override.__struct_fields__, "max_risk", "max_sensitivity", "roles", "stdio_roles")


class Budget(Record, frozen=True, kw_only=True):
    """What each user, department, application or tool may spend."""

    calls_per_minute: Count | None = None
    """Calls in any 60 seconds."""
    tokens_per_day: Count | None = None
    """Estimated tokens of arguments and answers in a UTC day, plus those that the application reports."""
    cost_per_day: Price | None = None
    """The sum of the manifests' `cost` in a UTC day."""
    overrides: dict[str, Override] = {}
    """Other limits for single users, departments, applications or tools, by name."""


class UserBudget(Budget, frozen=True, kw_only=True):
    calls_per_minute: Count | None = 120
    """Calls in any 60 seconds, refused and replayed ones included."""
    tokens_per_day: Count | None = 5_000_000
    """Estimated tokens of arguments and answers in a UTC day, plus those that the application reports."""


class ApplicationBudget(Budget, frozen=True, kw_only=True):
    calls_per_minute: Count | None = 6000
    """Calls in any 60 seconds."""


class AnonymousBudget(Record, frozen=True, kw_only=True):
    """Counted for each address, by each gateway process."""

    calls_per_minute: Count | None = 120
    """Refused requests in a minute."""


class StorageBudget(Record, frozen=True, kw_only=True):
    """Room in the store for files and for the later parts of long results."""

    user_bytes: Count = 32_000_000
    """For each user of each application. Their oldest results give way to new ones."""
    total_bytes: Count = 1_000_000_000
    """For all users together."""


class Budgets(Record, frozen=True, kw_only=True):
    user: UserBudget = UserBudget()
    """For each user."""
    department: Budget = Budget()
    """For each department's users together."""
    application: ApplicationBudget = ApplicationBudget()
    """For each agent application's users together."""
    tool: Budget = Budget()
    """For each tool's callers together."""
    anonymous: AnonymousBudget = AnonymousBudget()
    """For requests with no valid key or token."""
    requests: RequestLimits = RequestLimits()
    """The size of one request."""
    results: ResultLimits = ResultLimits()
    """The size of one result."""
    storage: StorageBudget = StorageBudget()
    """The size of all stored results."""


class BehaviourRule(Record, frozen=True, kw_only=True):
    """Locks the matching tools for a user who calls them too often. A tool must match every selector."""

    deletes: bool = False
    """Only tools that use DELETE or need a permission that ends in `:delete`."""
    tools: list[str] = []
    """Only tools whose id matches one of these globs."""
    permissions: list[str] = []
    """Only tools that need a permission that matches one of these globs."""
    min_risk: Risk = "low"
    """Only tools of this risk or above."""
    calls: Count
    """How many such calls a user may make within the time."""
    within_minutes: Span
    """The time."""
    lock_minutes: Span
    """How long one call too many locks these tools for that user."""


DEFAULT_RULES = {"many-deletes": BehaviourRule(deletes=True, calls=5, within_minutes=10, lock_minutes=30)}


class Retention(Record, frozen=True, kw_only=True):
    audit_days: Span = 90
    """How long audit records and approval requests are kept."""
    idempotency_days: Span = 7
    """How long a repeat gets the first call's answer."""
    exclusion_days: Span = 365
    """How long `mutually_exclusive` remembers a call."""
    approval_minutes: Span = 30
    """The time to decide a request, and then the time to repeat the approved call."""


class Config(Record, frozen=True, kw_only=True):
    gateway_version: int = 1
    """The version of this file's format."""
    server: Server = Server()
    """Where the gateway listens, and how it is reached."""
    language: Language | None = None
    """Of `customer_message` and the pages. By default each system's own."""
    login_url: Link | None = None
    """A link that is added to authentication refusals."""
    request_access_url: Link | None = None
    """A link that is added to permission refusals."""
    jwt: Issuer | None = None
    """Accept tokens from your identity provider, besides the keys of `gen key`."""
    oidc: Oidc | None = None
    """Let people sign in to the gateway's pages at your identity provider."""
    notify: list[str | NotifyTarget] = []
    """Apprise URLs that are told when a call waits for approval. `${NAME}` is an environment variable."""
    networks: dict[str, list[str]] = {}
    """Addresses and ranges by name, for a manifest's `networks`."""
    store: str | None = None
    """A PostgreSQL URL, in which `${NAME}` is an environment variable. By default, SQLite in `.state/`."""
    roles: dict[str, Role] = {}
    """By name. `reader`, `operator` and `approver` exist until you replace them."""
    budgets: Budgets = Budgets()
    """Limits on calls, tokens, cost and size. `null` is no limit."""
    rules: dict[str, BehaviourRule | None] | None = None
    """By name. `many-deletes` exists until you replace it or set it to `null`."""
    auth_failures_per_task: Annotated[int, Meta(ge=1)] = 3
    """How many authentication failures stop a task."""
    retention: Retention = Retention()
    """How long things are kept."""

    @property
    def all_roles(self) -> dict[str, Role]:
        return DEFAULT_ROLES | self.roles

    @property
    def all_rules(self) -> dict[str, BehaviourRule]:
        """The rules out of the box stay until they are replaced, or set to null, by name."""
        return {name: rule for name, rule in {**DEFAULT_RULES, **(self.rules or {})}.items() if rule}


def load_config(workspace: Workspace) -> Config:
    """The defaults where there is no file."""
    path = workspace.gateway_file
    return parse_config(read_text(path), path) if path.exists() else Config()


def parse_config(text: str, path: Path) -> Config:
    require_not_empty(text, path)
    data = _without_blanks(parse_mapping(text, path))
    if isinstance(version := data.get("gateway_version"), int) and version > Config().gateway_version:
        raise InputError(f"is of version {version}. Upgrade manifestgen to read it.", path)
    config = to_record(data, Config, path, text)
    if problem := _first_problem(config):
        keys, message = problem
        raise InputError(f"{dotted(keys)} {message}", path, *yaml_read.locator(text)(keys))
    return config


def write_first_config(workspace: Workspace) -> bool:
    """Write the commented defaults in a new workspace. True if they were written.

    Where a gateway has run before, a missing file may have been lost, and the defaults must not hide that.
    """
    if workspace.gateway_file.exists() or Sqlite(workspace).exists():
        return False
    with workspace.locked():
        if missing := not workspace.gateway_file.exists():
            write_file(workspace.gateway_file, read_text(TEMPLATES / "gateway" / "gateway.yaml"))
    return missing


def _without_blanks(section: JsonObject, parent: str = "") -> JsonObject:
    """A section whose lines are all commented out counts as absent.

    A blank limit or rule stays, and means none. Blank roles and ceilings stay too, and are refused, because
    their default would be wider.
    """
    return {
        key: _without_blanks(value, key) if isinstance(value, dict) and key != "rules" else value
        for key, value in section.items()
        if value is not None or parent == "roles" or key in _KEPT_BLANK
    }


def _first_problem(config: Config) -> tuple[Keys, str] | None:
    lists: dict[Keys, list[str]] = {("networks", name): each for name, each in config.networks.items()}
    for keys, ranges in (lists | {("server", "trusted_proxies"): config.server.trusted_proxies}).items():
        for index, text in enumerate(ranges):
            try:
                ip_network(text, strict=False)
            except ValueError:
                return (*keys, index), f"can't be {text!r}. Write an address or a range, such as 10.0.0.0/8."
    if config.store is not None and not config.store.startswith(("postgresql://", "postgres://", "${")):
        return ("store",), "should be a postgresql:// URL. Leave it out to use SQLite."
    return None
