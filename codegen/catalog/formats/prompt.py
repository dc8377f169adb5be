"""The catalog as a prompt. Every text that its template is given is a single line, so none can forge a section."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from codegen.catalog.entries import Entries
from codegen.catalog.entry import CatalogEntry
from codegen.catalog.formats.schema_lines import field_lines
from codegen.catalog.prose import joined, word
from codegen.catalog.results import ResultSummary
from codegen.catalog.schemas.folding import FOLDED
from codegen.catalog.statements import effects, quota_statement
from codegen.common.data import Schema, as_map
from codegen.manifest.model import IDEMPOTENCY_KEY, PARTS, Language
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace
from codegen.schema.walk import references
from codegen.text.words import one_line

_SHARED_FROM = 3
"""A parameter or result that this many tools have alike is explained once."""


@dataclass(slots=True)
class PromptSection:
    """What the template is given for one tool. docs/customize.md lists the fields."""

    name: str
    purpose: str
    risk: str = ""
    approval: bool = False
    use_when: str = ""
    do_not_use: str = ""
    parameter_notes: str = ""
    visible_effects: str = ""
    risk_reason: str = ""
    preconditions: str = ""
    exclusions: str = ""
    quota: str = ""
    common: list[str] = field(default_factory=list)
    parameters: list[str] = field(default_factory=list)
    returns: str = ""


class ParameterLines(NamedTuple):
    lines: tuple[str, ...]
    """As for an optional parameter."""
    stands_alone: bool
    """False if it refers to a type of its own tool's, so that its lines can't serve other tools."""


class PromptPart(NamedTuple):
    """What can be worked out for one tool before it is known what the tools have in common."""

    entry: CatalogEntry
    section: PromptSection
    parameters: dict[str, ParameterLines]
    types: list[str]
    result: ResultSummary | None


class PromptParts:
    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self._known: dict[tuple[str, bytes], ParameterLines] = {}

    def of(self, tool: Tool) -> PromptPart:
        entries, manifest = self._entries, tool.manifest
        texts = entries.texts(tool)
        texts["visible_effects"] = effects(texts)
        texts["parameter_notes"] = joined(texts["parameter_notes"], entries.note_on_parameters(tool))
        section = PromptSection(
            tool.catalog_name,
            texts["purpose"],
            risk=manifest.risk_level,
            approval=not manifest.auto_execute,
            quota=quota_statement(manifest, entries.say(tool)),
        )
        for key in (*PARTS, "risk_reason", "preconditions", "exclusions"):
            setattr(section, key, texts[key])
        return self._part(entries.of(tool), section, entries.result(tool))

    def of_builtin(self, entry: CatalogEntry) -> PromptPart:
        return self._part(entry, PromptSection(entry.name, entry.description), None)

    def _part(self, entry: CatalogEntry, section: PromptSection, result: ResultSummary | None) -> PromptPart:
        schema, types = entry.input_schema, []
        for name, shape in schema.get("$defs", {}).items():
            first, *rest = field_lines(name, shape)
            types += [first.replace("- ", "- type ", 1), *rest]
        parameters = {name: self._lines(name, each) for name, each in schema["properties"].items()}
        return PromptPart(entry, section, parameters, types, result)

    def _lines(self, name: str, schema: Schema) -> ParameterLines:
        if (key := (name, msgspec.json.encode(schema))) not in self._known:
            refers = b'"$ref"' in key[1] and references(as_map(schema))
            self._known[key] = ParameterLines(field_lines(name, schema), not refers)
        return self._known[key]


def render_prompt(
    parts: Sequence[PromptPart], workspace: Workspace, language: Language, version: str | None
) -> bytes:
    from codegen.common.rendering import Templates  # only the prompt needs jinja2, a slow import

    values = {
        "tools": [part.section for part in parts],
        "common_parameters": _add_parameters(parts),
        "result_shapes": _add_results([(part.section, part.result) for part in parts if part.result]),
        "folded": FOLDED if any(part.entry.folded for part in parts) else "",
        "version": one_line(version or ""),
    }
    return Templates(workspace.templates).render(f"catalog/prompt.{language}.md.j2", **values).encode()


def _add_parameters(parts: Sequence[PromptPart]) -> list[str]:
    """Returns the lines of the common parameters: for each name, its most frequent explanation."""
    counts: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for part in parts:
        for name, (lines, stands_alone) in part.parameters.items():
            if stands_alone:
                counts[name][lines] += 1
    common = {
        name: lines
        for name, seen in counts.items()
        for lines, count in seen.most_common(1)
        if count >= _SHARED_FROM
    }
    for entry, section, parameters, types, _ in parts:
        for name, (lines, _) in parameters.items():
            plain = word(name)
            label = plain + "*" * (name in entry.input_schema.get("required", ()))
            # The rules of conduct explain the idempotency key.
            if common.get(name) == lines or name == IDEMPOTENCY_KEY:
                section.common.append(label)
            else:
                section.parameters += (f"- {label}{lines[0].removeprefix(f'- {plain}')}", *lines[1:])
        section.parameters += types
    return [line for name in sorted(common) if name != IDEMPOTENCY_KEY for line in common[name]]


def _add_results(results: list[tuple[PromptSection, ResultSummary]]) -> dict[str, str]:
    """Returns the shapes that several tools return, by name."""
    counts = Counter(result.shape for _, result in results if result.name and result.shape.startswith("{"))
    names: dict[str, str] = {}
    shapes: dict[str, str] = {}
    for section, result in results:
        if result.name and counts[result.shape] > 1 and result.shape not in names:
            name = word(result.name.rpartition(".")[2])
            names[result.shape] = name = f"{name}-{len(shapes)}" if name in shapes else name
            shapes[name] = result.shape
        section.returns = result.with_shape(names.get(result.shape, result.shape)).strip()
    return dict(sorted(shapes.items()))
