"""Making a release: choose the tools, lint them, and render each format. Nothing here writes a file."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, get_args

from codegen.catalog.entries import DEFAULT_BUDGET, Entries
from codegen.catalog.entry import CatalogEntry, builtin_entries
from codegen.catalog.filters import Filters, ToolChoice, select
from codegen.catalog.formats.prompt import PromptPart, PromptParts, render_prompt
from codegen.catalog.formats.providers import FORMATS, PROVIDERS, ToolList, refusal_of
from codegen.common.data import JsonObject
from codegen.common.errors import Finding, InputError
from codegen.common.parallel import in_shares, in_shares_after
from codegen.manifest.builtin import APPROVAL_STATUS, DESCRIBE, LOAD_MORE
from codegen.manifest.coverage import SpecCoverage
from codegen.manifest.inputs import changed_inputs
from codegen.manifest.model import Language
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace

Mode = Literal["all", "meta", "deferred"]
MODES: tuple[Mode, ...] = get_args(Mode)
_BATCH = 6000
"""Tools for one fork. A page of memory is copied once either process uses it, so a longer life costs more."""


@dataclass(frozen=True, slots=True)
class Style:
    """How the tools are presented."""

    mode: Mode = "all"
    strict: bool = False
    builtins: bool = False
    budget: int = DEFAULT_BUDGET
    language: Language | None = None
    version: str | None = None


@dataclass
class Release:
    tool_ids: list[str]
    left_out: dict[str, int]
    """How many tools for each reason."""
    style: Style
    refusal: str | None = None
    """Why nothing was released, and the next step."""
    findings: list[Finding] = field(default_factory=list)
    """What led to the refusal, or else warnings."""
    entries: list[CatalogEntry] = field(default_factory=list)
    """The tools as a model is given them, in no provider's wrapping."""
    files: dict[str, bytes] = field(default_factory=dict)
    """By format."""
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each of these formats can't hold the catalog, and the cure."""
    not_strict: dict[str, str] = field(default_factory=dict)
    """Why each of these tools was left out of strict mode."""
    digest: str = ""
    stale: dict[str, str] = field(default_factory=dict)
    """What was wrong with each file of the folder that differed from this release."""
    untouched: list[str] = field(default_factory=list)
    """The files of formats that were not asked for."""

    def tools(self, provider: str) -> list[JsonObject]:
        """The tools in one provider's shape, ready to pass to its SDK."""
        if provider not in PROVIDERS:
            raise InputError(f"{provider!r} is not a provider. Choose from: {', '.join(PROVIDERS)}.")
        listing = ToolList(self.entries, self.style.strict, self.style.mode == "deferred")
        if problem := self.refusal or refusal_of(provider, listing):
            raise InputError(problem)
        return PROVIDERS[provider].tools(listing)

    @cached_property
    def texts(self) -> dict[str, str]:
        """Each catalog file's text, by format."""
        return {name: content.decode() for name, content in self.files.items()}


class _RefusalError(Exception):
    def __init__(self, reason: str, findings: list[Finding] | None = None) -> None:
        self.reason, self.findings = reason, findings


def render_release(
    registry: Registry,
    filters: Filters,
    style: Style,
    formats: Sequence[str],
    drafts: bool,
    read_specs: Callable[[], Sequence[SpecCoverage]],
) -> Release:
    """`read_specs` is slow, so it is called only if a spec may have changed since it was last drafted."""
    choice = select(registry, filters, drafts)
    release = Release([tool.id for tool in choice.offered], dict(choice.left_out.most_common()), style)
    try:
        if _may_be_stale(registry, choice.intended):
            release.findings = _warnings_about_specs(registry, choice.intended, read_specs())
        _render(release, registry, choice, formats)
    except _RefusalError as refusal:
        findings = refusal.findings or release.findings
        return Release(release.tool_ids, release.left_out, style, refusal.reason, findings)
    return release


def _may_be_stale(registry: Registry, tools: list[Tool]) -> bool:
    return any(
        changed_inputs(registry, name, (tool.document for tool in tools if tool.system_name == name))
        for name in {tool.system_name for tool in tools}
    )


def _warnings_about_specs(
    registry: Registry, tools: list[Tool], coverage: Sequence[SpecCoverage]
) -> list[Finding]:
    from codegen.lint.run import lint_coverage

    findings = lint_coverage(registry, tools, coverage)
    if any(each.severity == "error" and each.rule != "missing-manifest" for each in findings):
        reason = "a spec has changed since these tools were drafted. Run gen manifests, then this again."
        raise _RefusalError(reason, findings)
    return [replace(each, severity="warning") for each in findings]


def _render(release: Release, registry: Registry, choice: ToolChoice, formats: Sequence[str]) -> None:
    style, wanted = release.style, formats or FORMATS
    entries = Entries(registry, choice.offered, budget=style.budget, language=style.language)
    prompt = PromptParts(entries)

    def check() -> None:
        from codegen.lint.run import lint_tools  # while the other cores render

        if findings := lint_tools(registry, choice.intended):
            reason = "lint found errors in what would be released. Fix them, then run this again."
            raise _RefusalError(reason, findings)
        if not choice.offered:
            raise _RefusalError(_why_empty(release.left_out))

    def prepare(tools: Sequence[Tool]) -> list[tuple[CatalogEntry, PromptPart | None]]:
        return [(entries.of(tool), prompt.of(tool) if "prompt" in wanted else None) for tool in tools]

    listed = [] if style.mode == "meta" else choice.offered
    _, shares = in_shares_after(check, prepare, listed[:_BATCH], len(listed))
    for start in range(_BATCH, len(listed), _BATCH):
        shares += in_shares(prepare, listed[start : start + _BATCH])
    prepared = [pair for share in shares for pair in share]
    languages = Counter(tool.system.language for tool in choice.offered)
    language: Language = style.language or ("zh" if languages["zh"] > languages["en"] else "en")
    builtins = _builtins(style, any(entry.folded for entry, _ in prepared), language, registry.workspace)
    release.entries = [*(entry for entry, _ in prepared), *builtins]
    listing = ToolList(release.entries, style.strict, style.mode == "deferred", release.not_strict)
    release.skipped = {name: why for name in wanted if (why := refusal_of(name, listing))}
    if formats and release.skipped:
        raise _RefusalError(" ".join(release.skipped.values()))
    for name in [name for name in wanted if name not in release.skipped]:
        if name == "prompt":
            parts = [*(part for _, part in prepared if part), *map(prompt.of_builtin, builtins)]
            release.files[name] = render_prompt(parts, registry.workspace, language, style.version)
        else:
            release.files[name] = PROVIDERS[name].render(listing)


def _builtins(style: Style, folded: bool, language: Language, workspace: Workspace) -> list[CatalogEntry]:
    entries = builtin_entries(language, workspace)
    if style.mode == "meta":
        return list(entries.values())
    if style.builtins:
        return [entries[DESCRIBE], entries[LOAD_MORE], entries[APPROVAL_STATUS]]
    return [entries[DESCRIBE]] if folded else []


def _why_empty(left_out: dict[str, int]) -> str:
    if left_out.keys() & {"draft", "needs_adapting"}:
        return "no tool is ready. Finish some with gen fill and gen approve, or run gen catalog --drafts."
    if left_out:
        return "no tool is left to release. Widen the filters, or see each tool's status with gen inventory."
    return "the workspace has no tools. Run gen manifests SPEC first."
