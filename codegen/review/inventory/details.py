"""What the panel of one tool shows, in the review app and on the exported page."""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from typing import Literal

import msgspec

from codegen.catalog.entries import Entries
from codegen.common.errors import InputError
from codegen.common.printing import indented_json
from codegen.lint.gaps import Gap
from codegen.lint.rules.pins import withheld
from codegen.lint.scope import live_tools
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.review.fill.views import QuestionWording
from codegen.review.inventory.rows import Inventory
from codegen.text.todo import without_questions

Catalog = Literal["released", "drafts", "none"]
"""Whether `gen catalog` has a tool, or only `gen catalog --drafts`, or neither."""


class ModelView(msgspec.Struct):
    """A tool as a model is given it."""

    catalog: Catalog
    name: str
    description: str
    input_schema: str
    """As text, because a browser rounds the large integers of JSON that it parses."""
    tokens: int


class NoPreview(msgspec.Struct):
    problem: str


class ToolDetail(msgspec.Struct, kw_only=True):
    tool_id: str
    file: str
    risk_reason: str
    status_reason: str
    changes: list[str]
    """How it differs from what was approved."""
    questions: list[tuple[str, str]]
    """The field and wording of those in its own manifest."""
    preview: ModelView | NoPreview


class Previews:
    """A description marks the tools that it names and the model lacks, so it depends on the whole catalog."""

    def __init__(self, registry: Registry) -> None:
        self._live = live_tools(registry)
        self._offered = {tool for tool in self._live if not withheld(tool)}
        self._released = Entries(registry, self._offered)

    def of(self, tool: Tool) -> ModelView | NoPreview:
        catalog: Catalog
        try:
            if tool in self._offered:
                catalog, entry = "released", self._released.of(tool)
            elif tool in self.offered_with_drafts:
                catalog, entry = "drafts", self._with_drafts.of(tool)
            else:
                catalog, entry = "none", self._released.of(tool)
        except InputError as error:  # a broken shared schema costs only the tools that use it
            return NoPreview(error.message)
        return ModelView(
            catalog, entry.name, entry.description, indented_json(entry.input_schema), entry.tokens
        )

    @cached_property
    def _with_drafts(self) -> Entries:
        return self._released.among(self.offered_with_drafts)

    @cached_property
    def offered_with_drafts(self) -> set[Tool]:
        return set(filter(_is_offered_with_drafts, self._live))


def _is_offered_with_drafts(tool: Tool) -> bool:
    with suppress(InputError):
        return tool.withheld(drafts=True) is None
    return False


class ToolDetails:
    def __init__(self, inventory: Inventory, previews: Previews) -> None:
        self._root, self._previews = inventory.registry.workspace.root, previews
        self._wording = QuestionWording(inventory.registry)
        self._gaps: dict[Tool | None, list[Gap]] = defaultdict(list)
        for question in inventory.questions:
            for gap in question.gaps:
                self._gaps[gap.file.tool].append(gap)

    def of(self, tool: Tool) -> ToolDetail:
        changes = []
        with suppress(InputError):  # which the preview reports
            changes = [change for _, change in (*tool.weakenings, *tool.drift)]
        return ToolDetail(
            tool_id=tool.id,
            file=tool.document.path.relative_to(self._root).as_posix(),
            risk_reason=without_questions(tool.manifest.risk_reason),
            status_reason=tool.manifest.status_reason,
            changes=changes,
            questions=[(gap.field, self._wording.of(gap)) for gap in self._gaps[tool]],
            preview=self._previews.of(tool),
        )
