"""Checking a workspace against its rules and its specs."""

from pathlib import Path

from codegen.api.manifests import survey
from codegen.common.parallel import in_child
from codegen.lint.rules.registry import RULES
from codegen.lint.rules.rule import Rule
from codegen.lint.run import LintReport, lint_workspace
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace


def lint(*, out: Path | str = "out", strict: bool = False) -> LintReport:
    """Every finding. With `strict`, drafts are held to the same standard as ready tools."""
    workspace = Workspace(Path(out))
    workspace.require_systems()
    # One after the other: drafting and all the manifests of a large workspace don't fit in memory together.
    coverage = in_child(lambda: survey(workspace), len(workspace.manifest_stems()))
    return lint_workspace(load_registry(workspace), coverage, strict=strict)


def lint_rules() -> tuple[Rule, ...]:
    return RULES
