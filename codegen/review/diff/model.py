"""Changes, and the order in which a reviewer should meet them."""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from codegen.manifest.model import RISKS, Risk

Kind = Literal[
    "pin-lowered",
    "risk-lowered",
    "safeguard-loosened",
    "unreadable",
    "added",
    "removed",
    "offered",
    "withdrawn",
    "risk-raised",
    "permissions",
    "safeguard-tightened",
    "request",
    "parameters",
    "results",
    "settings",
    "status",
    "wording",
]
"""The gravest first."""
Group = Literal["loosened", "behaviour", "wording", "unreleased"]

KINDS: tuple[Kind, ...] = get_args(Kind)
GROUPS: tuple[Group, ...] = get_args(Group)
_LOOSENING = KINDS[: KINDS.index("unreadable")]


@dataclass(frozen=True)
class Change:
    kind: Kind
    text: str
    before: Any = None
    after: Any = None


@dataclass
class Entry:
    """All the changes to one tool, shared schema or settings file."""

    type: Literal["tool", "schema", "system", "roles", "words", "file"]
    name: str
    risk_level: Risk | None
    """The higher of before and after; for a schema, that of the riskiest tool that uses it."""
    released: bool
    """Whether agents are offered it, before or after."""
    changes: list[Change]
    used_by: list[str] = field(default_factory=list)
    """The first of the tools that reach a shared schema."""
    used_by_count: int = 0

    def __post_init__(self) -> None:
        self.changes.sort(key=lambda change: KINDS.index(change.kind))

    @property
    def group(self) -> Group:
        gravest = self.changes[0].kind
        if gravest in _LOOSENING:
            return "loosened"
        if not self.released:
            return "unreleased"
        return "wording" if gravest == "wording" else "behaviour"

    @property
    def rank(self) -> tuple[int, bool, int, int, str]:
        gravest = self.changes[0].kind
        risk = RISKS.index(self.risk_level or "critical")  # settings bear on every tool
        return GROUPS.index(self.group), gravest == "wording", -risk, KINDS.index(gravest), self.name


@dataclass(frozen=True)
class Diff:
    ref: str
    entries: list[Entry]
    """Riskiest first."""
