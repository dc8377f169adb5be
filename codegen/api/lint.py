"""Checking a workspace against its rules and its specs."""

from pathlib import Path

from codegen.api.manifests import survey
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace
from codegen.review.lint import LintReport, lint_workspace
from codegen.review.rules.registry import RULES
from codegen.review.rules.rule import Rule


def lint(out: Path | str = "out", *, strict: bool = False) -> LintReport:
    """Every finding. With `strict`, drafts are held to the same standard as ready tools."""
    registry = load_registry(Workspace(Path(out)))
    return lint_workspace(registry, survey(registry.workspace, registry.tools.values()), strict=strict)


def lint_rules() -> tuple[Rule, ...]:
    return RULES
