"""The manifest: all that is known of one tool."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from codegen.common.data import Schema
from codegen.common.media import essence
from codegen.manifest.fields import ResultFields
from codegen.manifest.paging import Paging
from codegen.manifest.proposals import Proposal
from codegen.yamlio.records import Record

MANIFEST_VERSION = 1

Status = Literal["draft", "needs_adapting", "ready", "not_recommended", "obsolete"]
Risk = Literal["low", "medium", "high", "critical"]
Sensitivity = Literal["public", "internal", "confidential", "restricted"]
Grade = Literal["low", "medium", "high"]
Language = Literal["en", "zh"]
Place = Literal["path", "query", "querystring", "header", "cookie", "body"]

RISKS: tuple[Risk, ...] = ("low", "medium", "high", "critical")
HIGH_RISKS = ("high", "critical")
"""A person approves each such call."""
RISK_SPELLINGS = {name: risk for number, risk in enumerate(RISKS) for name in (risk, f"l{number}")}
"""In lower case: `l2` is `high`."""
SENSITIVITIES: tuple[Sensitivity, ...] = ("public", "internal", "confidential", "restricted")
RETIRED = ("not_recommended", "obsolete")
PARTS = ("purpose", "use_when", "do_not_use", "parameter_notes", "visible_effects")
IDEMPOTENCY_KEY = "idempotency_key"
TOOL_ID_LENGTH = 64

ToolId = Annotated[
    str,
    Meta(
        pattern=r"^[a-zA-Z][a-zA-Z0-9_]*(\.[a-zA-Z0-9_]+)+$",
        max_length=TOOL_ID_LENGTH,
        extra={"form": "resource.action in ASCII letters, digits and _, as in order.get"},
    ),
]


def catalog_name(tool_id: str) -> str:
    return tool_id.replace(".", "_")


class Description(Record, frozen=True, kw_only=True):
    purpose: str = ""
    """What the tool does."""
    use_when: str = ""
    """Which requests should lead the model here."""
    do_not_use: str = ""
    """When to use another tool, and which."""
    parameter_notes: str = ""
    """What the schema alone does not say, such as where an id comes from."""
    visible_effects: str = ""
    """What people will notice after a call."""


class Argument(Record, frozen=True, kw_only=True):
    """Where a parameter goes on the wire. No `style` or `explode` means OpenAPI's default for the place."""

    place: Place = field(name="in")
    """The part of the request."""
    name: str | None = None
    """The name on the wire. A whole body has none."""
    style: str | None = None
    """OpenAPI's `style`."""
    explode: bool | None = None
    """OpenAPI's `explode`."""
    content_type: str | None = None
    """The media type in which the value is encoded."""
    item_styles: list[str] = []
    """For an array of arrays, how the items of each inner level are joined."""
    allow_reserved: bool = False
    """Characters such as `/` are sent as they are."""

    @property
    def address(self) -> str:
        """`header.X-Request-Id`, or `body` for a whole body."""
        return self.place if self.name is None else f"{self.place}.{self.name}"


class Http(Record, frozen=True, kw_only=True):
    """The spec's facts. Never shown to a model."""

    method: str
    """The HTTP method."""
    path: str
    """The path, with its placeholders."""
    operation_id: str | None = None
    """The spec's id of the operation."""
    base_url: str | None = None
    """Only where the spec gives this operation a server of its own."""
    content_type: str | None = None
    """The media type of the body."""
    body_required: bool = False
    """A body is sent even when it is empty."""
    body_needs: list[str] = []
    """The required fields of a body that the spec calls optional, though the tool creates nothing without it."""
    accept: str | None = None
    """The media type that is asked for."""
    security: list[list[str]] = []
    """Alternatives, each a list of keys of the system's `credentials`."""
    scopes: dict[str, list[str]] = {}
    """By credential, the OAuth scopes that this tool asks for, where it needs fewer than all."""
    idempotency_header: str | None = None
    """The header in which the system takes an idempotency key."""
    arguments: dict[str, Argument] = {}
    """Where each parameter goes."""
    system_arguments: list[str] = []
    """Addresses that the system's `parameters` rules fill or leave out."""

    @property
    def key(self) -> str:
        """How the spec and the merge base know the operation: `POST /orders`."""
        return f"{self.method} {self.path}"

    @property
    def is_merge_patch(self) -> bool:
        """Whether a null in the body removes the field (RFC 7396)."""
        return "merge-patch" in essence(self.content_type or "")


NO_ENDPOINT = Http(method="", path="")


class InjectedValue(Record, frozen=True, kw_only=True):
    """What the gateway sends for a parameter that the model can't see. With neither key, nothing."""

    value: Any = None
    """A fixed value."""
    caller: str | None = None
    """A fact about the caller: `user`, `department`, `application`, or a claim such as `tenant`."""


class Check(Record, frozen=True, kw_only=True):
    """Calls a low-risk tool, and holds if its result has one of these values at `field`."""

    tool: str
    """A low-risk tool to call."""
    arguments: dict[str, str] = {}
    """From that tool's parameters to this tool's."""
    field: str
    """A dotted path into that tool's result."""
    one_of: list[Any]
    """The values that allow the call."""


class ContextRead(Record, frozen=True, kw_only=True):
    """Calls a low-risk tool as the caller, and shows its result to the approver."""

    tool: str
    """A low-risk tool to call."""
    arguments: dict[str, str] = {}
    """From that tool's parameters to this tool's."""
    fields: list[str] = []
    """Dotted paths to the parts of the result to show. Empty means all."""


class Precondition(Record, frozen=True, kw_only=True):
    text: str
    """The condition in words."""
    check: Check | None = None
    """How the gateway tests it."""


class Exclusion(Record, frozen=True, kw_only=True):
    """Refuses this tool once `tool` has succeeded with the same values for the `same` parameters."""

    tool: str
    """The other tool."""
    same: list[str] = []
    """The parameters that must be equal. Empty means the required ones that both tools have."""
    reason: str = ""
    """What the model is told."""


class RateLimit(Record, frozen=True, kw_only=True):
    per_minute: Annotated[int, Meta(ge=1)]
    """The most calls in any minute."""


class Triage(Record, frozen=True, kw_only=True):
    frequency: Grade | None = None
    """How often it would be called. Empty means as the audit shows."""
    value: Grade | None = None
    """What it is worth."""
    difficulty: Grade | None = None
    """How hard it is to get ready."""


class IdSource(Record, frozen=True, kw_only=True):
    tool: str
    """A tool that only reads, and whose result holds the id."""
    field: str = ""
    """The dotted path of the id in that tool's result, such as `items.number`. Lists are passed through."""


class Conflict(Record, frozen=True, kw_only=True):
    """A field that both a person and the spec changed. The person's value is still in place."""

    field: list[str]
    """The keys that lead to the field."""
    draft: Any = None
    """The value in the new draft."""
    removed: bool = False
    """The new draft no longer has the field."""


class ArgumentRisk(Record, frozen=True, kw_only=True):
    level: Risk
    """The tool's level while the model may give this argument any value."""
    safe_values: list[Any] = []
    """The values that don't raise it."""


class RiskyArguments(Record, frozen=True, kw_only=True):
    level_without: Risk
    """The tool's level with all of them hidden or narrowed."""
    arguments: dict[str, ArgumentRisk]
    """By parameter name."""


class Safeguards(Record, frozen=True, kw_only=True):
    """The keys that limit what a tool may do. Manifests and pins share them, so a key added here is pinned."""

    risk_level: Risk
    """How much harm one call can do. `L0` to `L3` are read as the same four levels."""
    data_sensitivity: Sensitivity
    """How confidential the data is. A role can set a ceiling on it."""
    auto_execute: bool = False
    """False makes a person approve each call. It is never true for a high or critical tool."""
    idempotent: bool = False
    """Calling twice does no more than calling once. Other tools take an `idempotency_key`."""
    retryable: bool = False
    """The gateway may send the request again after a passing failure."""
    auth_required: bool = True
    """The legacy system wants credentials."""
    required_permissions: list[str] = []
    """What the caller's roles must grant, as in `order:write`."""
    preconditions: list[str | Precondition] = []
    """What must be true before a call. The model reads them, and the gateway enforces those with a `check`."""
    mutually_exclusive: list[str | Exclusion] = []
    """Tools whose success rules this one out, as a cancellation rules out shipping."""
    approval_context: ContextRead | None = None
    """A read whose result the approver sees beside the arguments, such as the ticket that would be closed."""
    rate_limit: RateLimit | None = None
    """For all callers together."""
    cost: Annotated[float, Meta(ge=0)] = 0
    """The price of one call, counted against cost budgets."""
    networks: list[str] = []
    """Only callers on these networks of gateway.yaml may call it. Empty means any network."""
    sensitive_fields: list[str] = []
    """Parameters and result fields to mask in results, hints and logs, by name or dotted path."""
    reveals: list[str] = []
    """Sensitive fields that this tool is there to return. They stay masked in logs."""
    hidden: dict[str, InjectedValue] = {}
    """Parameters that the model can't see or set, and what is sent for each."""
    result_fields: ResultFields | None = None
    """Which fields of the result the model may see."""

    @property
    def conditions(self) -> list[Precondition]:
        return [Precondition(text=each) if isinstance(each, str) else each for each in self.preconditions]

    @property
    def exclusions(self) -> list[Exclusion]:
        return [Exclusion(tool=each) if isinstance(each, str) else each for each in self.mutually_exclusive]

    def safeguard(self, key: str) -> Any:
        """One key's value with its short forms written out, so that equal meanings compare equal."""
        return getattr(
            self, {"preconditions": "conditions", "mutually_exclusive": "exclusions"}.get(key, key)
        )


class Manifest(Safeguards, frozen=True, kw_only=True):
    manifest_version: Literal[1]
    """The version of this file's format."""
    tool_id: ToolId
    """`resource.action`. Catalogs spell it with `_`. It never changes unless you change it."""
    name: str
    """A short title."""
    status: Status
    """Only `ready` tools are offered to models, unless a command is given `--drafts`."""
    custom: bool = False
    """A tool of your own, as gen new writes it. Regeneration leaves it alone."""
    status_reason: str = ""
    """Why the tool started as `needs_adapting` or `not_recommended`."""
    former_status: Status | None = None
    """What an obsolete tool goes back to when its operation returns."""
    owner: str | None = None
    """Who answers for the tool. Empty means the system's owner."""
    tags: list[str] = []
    """The spec's tags, by which catalogs can be filtered."""
    description: Description
    """What the model is told, in five parts."""
    risk_reason: str = ""
    """Why the tool has its risk level."""
    inferred_risk: Risk | None = None
    """The generator's own rating. It follows the spec, whatever you decide."""
    risky_arguments: RiskyArguments | None = None
    """The arguments that raise the generator's rating. gen fill offers to hide or narrow them, which lowers it."""
    side_effects: list[str] = []
    """What a call changes, as short phrases for the model."""
    triage: Triage = Triage()
    """Your grades for the inventory, which uses them to say what to work on first."""
    waive: dict[str, str] = {}
    """Lint rules that do not apply to this tool, each with the reason."""
    id_sources: dict[str, list[IdSource]] = {}
    """By parameter, the tools whose results hold its value. Catalogs and search pass this on to the model."""
    proposals: dict[str, Proposal] = {}
    """Proposed answers to this file's open questions, by dotted key. Accept them in gen fill."""
    conflicts: list[Conflict] = []
    """Fields that both you and the spec changed. Settle them with gen resolve."""
    parameters: Schema
    """The arguments, as a JSON Schema 2020-12 object."""
    paging: Paging | None = None
    """How to ask for the next page of a list."""
    returns: Schema | None = None
    """The schema of the envelope's `data`: what is left once the system's wrapper is taken off."""
    http: Http = NO_ENDPOINT
    """The request that the tool sends. A custom tool that only calls other tools has none."""

    def __post_init__(self) -> None:
        if not (self.has_endpoint or self.custom):
            raise ValueError("http is missing. Restore it, or write custom: true for a tool of your own.")

    @property
    def has_endpoint(self) -> bool:
        return bool(self.http.method)
