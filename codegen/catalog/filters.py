"""Which of a workspace's tools go into a catalog, and why the others don't."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from codegen.common.errors import InputError, did_you_mean
from codegen.manifest.model import RISKS, Risk
from codegen.manifest.registry import Registry
from codegen.manifest.roles import load_roles, may_use
from codegen.manifest.tool import Tool
from codegen.text.words import matches_glob


@dataclass(frozen=True, slots=True)
class Filters:
    """A tool passes each filter that is given, by matching any of its values. Systems and tags are globs."""

    systems: Sequence[str] = ()
    tags: Sequence[str] = ()
    roles: Sequence[str] = ()
    max_risk: Risk = "critical"


@dataclass(frozen=True, slots=True)
class ToolChoice:
    offered: list[Tool]
    intended: list[Tool]
    """Those and the ones that only their pin holds back: lint must explain these, so none drops out unseen."""
    left_out: Counter[str]
    """How many for each reason."""


def select(registry: Registry, filters: Filters, drafts: bool) -> ToolChoice:
    tools = registry.tools.values()
    _check_known("system", filters.systems, registry.workspace.system_names())
    _check_known("tag", filters.tags, {tag for tool in tools for tag in tool.manifest.tags})
    known_roles = load_roles(registry.workspace) if filters.roles else {}
    _check_known("role", filters.roles, known_roles)
    roles = [role for name, role in known_roles.items() if _any_match([name], filters.roles)]

    def filtered(tool: Tool) -> str | None:
        if filters.systems and not _any_match([tool.system_name], filters.systems):
            return "in another system"
        if filters.tags and not _any_match(tool.manifest.tags, filters.tags):
            return "without the tag"
        if roles and not may_use(roles, tool.manifest):
            return "beyond the role"
        if RISKS.index(tool.manifest.risk_level) > RISKS.index(filters.max_risk):
            return f"above {filters.max_risk} risk"
        return None

    choice = ToolChoice([], [], Counter())
    for tool in sorted(tools, key=lambda tool: tool.id):
        reason = filtered(tool)
        if reason is None and (reason := tool.withheld(drafts)) != tool.manifest.status:
            choice.intended.append(tool)
        if reason:
            choice.left_out[reason] += 1
        else:
            choice.offered.append(tool)
    return choice


def _any_match(names: Iterable[str], globs: Sequence[str]) -> bool:
    return any(matches_glob(name, glob) for name in names for glob in globs)


def _check_known(kind: str, globs: Sequence[str], known: Iterable[str]) -> None:
    names = sorted(known)
    for glob in globs:
        if not _any_match(names, [glob]):
            cure = did_you_mean(glob, names) or f" The {kind}s are: {', '.join(names[:30]) or 'none'}."
            raise InputError(f"there is no {kind} {glob}.{cure}")
