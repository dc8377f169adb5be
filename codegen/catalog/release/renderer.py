"""One plan of a release's files, which serves writing, printing and checking alike."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from codegen.catalog import meta
from codegen.catalog.choices import DEFAULT_BUDGET, FORMATS, Mode
from codegen.catalog.entries import Entries
from codegen.catalog.entry import Entry
from codegen.catalog.formats.providers import PROVIDERS, Offer
from codegen.manifest.builtin import DESCRIBE, LOAD_MORE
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


class Renderer:
    def __init__(self, registry: Registry, tools: list[Tool], style: Style) -> None:
        self._workspace, self._style = registry.workspace, style
        self._entries = Entries(registry, tools, budget=style.budget, language=style.language)
        self._listed = dict.fromkeys([] if style.mode == "meta" else tools)
        languages = Counter(tool.system.language for tool in tools)
        self._language: Language = style.language or ("zh" if languages["zh"] > languages["en"] else "en")

    def entries(self, tools: Iterable[Tool]) -> dict[str, Entry]:
        """By tool id, for those that the catalog lists. This is most of the work, and can be done in shares."""
        return {tool.id: self._entries.of(tool) for tool in tools if tool in self._listed}

    def render(self, entries: Mapping[str, Entry], formats: Sequence[str]) -> Rendering:
        style = self._style
        own = [entries[tool.id] for tool in self._listed]
        rendering = Rendering([*own, *self._builtins(any(each.folded for each in own))])
        offer = Offer(rendering.entries, style.strict, style.mode == "deferred", rendering.not_strict)
        for name in formats or FORMATS:
            if obstacle := _obstacle(name, offer):
                rendering.skipped[name] = obstacle
            elif name == "prompt":
                rendering.texts[name] = self._prompt(rendering.entries)
            else:
                rendering.texts[name] = PROVIDERS[name].render(offer)
        return rendering

    def _prompt(self, entries: list[Entry]) -> str:
        # Only the prompt needs jinja2, a slow import.
        from codegen.catalog.formats.prompt import prompt_values
        from codegen.common.rendering import Templates

        values = prompt_values(self._entries, list(self._listed), entries, self._style.version)
        return Templates(self._workspace.templates).render(f"catalog/prompt.{self._language}.md.j2", **values)

    def _builtins(self, folded: bool) -> list[Entry]:
        entries = meta.builtin_entries(self._language, self._workspace)
        if self._style.mode == "meta":
            return list(entries.values())
        if self._style.builtins:
            return [entries[DESCRIBE], entries[LOAD_MORE]]
        return [entries[DESCRIBE]] if folded else []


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
