"""One plan of a release's files, which serves writing, printing and checking alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from codegen.catalog import meta
from codegen.catalog.choices import DEFAULT_BUDGET, FORMATS, Mode
from codegen.catalog.definition import Entry
from codegen.catalog.entry import Entries
from codegen.catalog.formats import PROVIDERS, Offer
from codegen.manifest.model import Language
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool


@dataclass(frozen=True, slots=True)
class Style:
    """How the tools are presented."""

    mode: Mode = "all"
    strict: bool = False
    builtins: bool = False
    budget: int = DEFAULT_BUDGET
    language: Language | None = None
    version: str | None = None


@dataclass(frozen=True, slots=True)
class Rendering:
    entries: list[Entry] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    """By format."""
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each of these formats can't hold the catalog, and the cure."""
    not_strict: dict[str, str] = field(default_factory=dict)
    """Why each of these tools was left out of strict mode."""


def render(registry: Registry, tools: list[Tool], formats: Sequence[str], style: Style) -> Rendering:
    entries = Entries(registry, tools, budget=style.budget, language=style.language)
    languages = [tool.system.language for tool in tools]
    language = style.language or max(sorted(set(languages)), key=languages.count)
    listed = [] if style.mode == "meta" else tools
    own = [entries.of(tool) for tool in listed]
    builtins = [
        entry
        for tool_id, entry in meta.builtin_entries(language, registry.workspace).items()
        if style.mode == "meta"
        or (style.builtins and tool_id in (meta.DESCRIBE, meta.LOAD_MORE))
        or (tool_id == meta.DESCRIBE and any(each.folded for each in own))
    ]
    rendering = Rendering([*own, *builtins])
    offer = Offer(rendering.entries, style.strict, style.mode == "deferred", rendering.not_strict)
    for name in formats or FORMATS:
        if obstacle := _obstacle(name, offer):
            rendering.skipped[name] = obstacle
        elif name == "prompt":
            from codegen.catalog.prompt import render_prompt  # jinja2 takes long to import

            rendering.texts[name] = render_prompt(
                registry.workspace, entries, listed, builtins, language, style.version
            )
        else:
            rendering.texts[name] = PROVIDERS[name].render(offer)
    return rendering


def _obstacle(name: str, offer: Offer) -> str | None:
    provider = PROVIDERS.get(name)
    if offer.deferred and not (provider and provider.defers):
        able = " and ".join(each for each, other in PROVIDERS.items() if other.defers)
        return f"{name} has no deferred loading; only {able} have. Use --mode meta for it."
    most = provider and (provider.most_deferred if offer.deferred else provider.most_tools)
    if most and len(offer.entries) > most:
        return (
            f"{name} takes at most {most:,} tools, and this catalog has {len(offer.entries):,}. Narrow it with "
            "--system, --tag, --role or --max-risk, or let the model search with --mode meta."
        )
    return None
