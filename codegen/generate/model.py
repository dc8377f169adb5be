"""What a run of `gen manifests` is asked to do, and what it did."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct, field

from codegen.common.errors import Finding
from codegen.manifest.coverage import SpecCoverage
from codegen.manifest.model import Language, Risk
from codegen.manifest.plan import Plan
from codegen.manifest.selection import Filter


class Settings(Struct, frozen=True):
    """Options that are saved in the system's file. Those left out keep their saved values."""

    include: Filter = field(default_factory=Filter)
    exclude: Filter = field(default_factory=Filter)
    select_all: bool = False
    """Forget the remembered selection."""
    overlays: Sequence[Path | str] = ()
    allow_refs: Sequence[str] = ()
    language: Language | None = None
    owner: str | None = None
    add: Sequence[str] = ()
    """Tool ids, operation ids or globs to select as well."""
    remove: Sequence[str] = ()
    """Tool ids, operation ids or globs to select no longer."""


class Options(Struct, frozen=True):
    """Options for one run, which are not saved."""

    check: bool = False
    prune: bool = False
    restore: bool = False
    yes: bool = False
    """Approved tools may be taken out of service."""
    progress: Callable[[str], None] = lambda stage: None


class Counts(Struct, frozen=True):
    """How many manifests were added, updated and so on, and how many conflicts are open."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    obsolete: int = 0
    """Made obsolete by this run."""
    pruned: int = 0
    unreadable: int = 0
    conflicts: int = 0


class SystemResult(Struct, frozen=True):
    name: str
    tool_ids: list[str]
    """Of the selected operations."""
    counts: Counts
    risks: Mapping[Risk, int]
    """How many of those tools have each risk level."""
    withdrawn: list[str]
    """Approved tools that are out of service because they are no longer selected."""
    findings: list[Finding]
    coverage: SpecCoverage
    plan: Plan


class Generation(Struct, frozen=True):
    systems: list[SystemResult]
    plans: list[Plan]

    @property
    def changes(self) -> list[Path]:
        """The files that were written, moved or deleted; with `check`, that would be."""
        return [path for plan in self.plans for path in plan.paths()]

    @property
    def findings(self) -> list[Finding]:
        return sorted({finding for system in self.systems for finding in system.findings})
