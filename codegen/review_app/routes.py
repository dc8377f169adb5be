"""What the page can ask for. Each route calls the function that the command of the same job calls."""

from collections.abc import Callable
from dataclasses import dataclass
from glob import escape
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from codegen.api.lint import lint
from codegen.common.data import JsonObject
from codegen.common.errors import Finding, InputError, shown
from codegen.common.parallel import in_own_process
from codegen.generate.merge.merge import MISSING
from codegen.generate.model import Settings
from codegen.generate.resolve import Side, resolve
from codegen.lint.scope import live_tools
from codegen.review.approve import Approvals, approve_tools
from codegen.review.fill.model import Answer
from codegen.review.fill.questionnaire import Item
from codegen.review.inventory.details import ModelView, NoPreview, ToolDetail
from codegen.review.inventory.page import overview
from codegen.review_app import jobs
from codegen.review_app.settings import SettingChange, read_settings, save_setting
from codegen.review_app.state import WorkspaceState, question_version

Body = TypeVar("Body")


@dataclass(frozen=True)
class AppRequest:
    query: dict[str, str]
    content: bytes

    def get(self, name: str) -> str:
        return self.query.get(name, "")

    def json(self, kind: type[Body]) -> Body:
        return msgspec.json.decode(self.content, type=kind)


class SaveRequest(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    revision: str
    """Of the files as the person saw them."""


# Tools


class ApproveRequest(SaveRequest):
    tools: list[str]
    reason: str | None = None


class SelectionRequest(SaveRequest):
    action: Literal["add", "remove"]
    names: dict[str, list[str]]
    """Tool ids or `METHOD /path`, by system."""


def get_overview(state: WorkspaceState, request: AppRequest) -> JsonObject:
    with state.current() as loaded:
        return overview(loaded.inventory) | {"revision": loaded.revision}


def get_tool(state: WorkspaceState, request: AppRequest) -> ToolDetail:
    with state.current() as loaded:
        return loaded.details.of(loaded.registry.matching([request.get("id")])[0])


def get_preview(state: WorkspaceState, request: AppRequest) -> ModelView | NoPreview:
    with state.current() as loaded:
        return loaded.previews.of(loaded.registry.matching([request.get("id")])[0])


def approve(state: WorkspaceState, request: AppRequest) -> Approvals:
    asked = request.json(ApproveRequest)
    with state.current(), state.workspace.locked(), state.current(asked.revision) as loaded:
        return approve_tools(loaded.registry, asked.tools, asked.reason)


def change_selection(state: WorkspaceState, request: AppRequest) -> None:
    """The page has asked before it removes an approved tool."""
    change = request.json(SelectionRequest)
    is_removal = change.action == "remove"
    with state.current(change.revision):
        for system, names in change.names.items():
            settings = Settings(remove=names) if is_removal else Settings(add=names)
            in_own_process(jobs.regenerate, state.workspace, system, settings, is_removal)


def regenerate(state: WorkspaceState, request: AppRequest) -> None:
    with state.current():
        in_own_process(jobs.regenerate, state.workspace, None, Settings(), yes=False)


# Questions


class AnswerRequest(msgspec.Struct, forbid_unknown_fields=True):
    id: str
    version: str
    answer: Answer
    tool: str = ""


def list_questions(state: WorkspaceState, request: AppRequest) -> list[JsonObject]:
    with state.questions(request.get("tool"), afresh=True) as questions:
        items: list[Item] = [*questions.questionnaire.questions, *questions.questionnaire.offers]
        return [{"id": each.id, "kind": each.kind} for each in items]


def get_question(state: WorkspaceState, request: AppRequest) -> JsonObject:
    """With the tool to show beside it."""
    with state.questions(request.get("tool")) as questions:
        item, questionnaire = questions.find(request.get("id")), questions.questionnaire
        question, example = questionnaire.view(item), questionnaire.example(item)
        return {"question": question, "version": question_version(question), "tool": example.id}


def save_answer(state: WorkspaceState, request: AppRequest) -> JsonObject:
    given = request.json(AnswerRequest)
    if given.answer.is_blank:
        raise InputError("There is no answer to save.")
    with state.questions(given.tool) as questions:
        return {"is_open": questions.save(given.id, given.version, given.answer)}


def download_spreadsheet(state: WorkspaceState, request: AppRequest) -> bytes:
    from codegen.api.spreadsheet import spreadsheet  # openpyxl is slow to import

    return in_own_process(spreadsheet, request.get("tool").split(), out=state.workspace.root)


def upload_spreadsheet(state: WorkspaceState, request: AppRequest) -> JsonObject:
    from codegen.api.spreadsheet import fill_from_spreadsheet

    with state.current():
        result = in_own_process(
            fill_from_spreadsheet, request.content, request.get("name"), out=state.workspace.root
        )
    return {"answered": len(result.answered), "already_answered": len(result.already_answered)}


# Conflicts, findings and changes


class ResolveRequest(SaveRequest):
    file: str
    field: str
    keep: Side


def list_conflicts(state: WorkspaceState, request: AppRequest) -> JsonObject:
    with state.current() as loaded:
        conflicts = [
            {
                "file": shown(each.path),
                "field": each.field,
                "yours": jobs.as_text(each.yours, MISSING),
                "draft": jobs.as_text(each.draft, MISSING),
            }
            for each in resolve(state.workspace, (), None, "*")
        ]
        return {"conflicts": conflicts, "revision": loaded.revision}


def settle_conflict(state: WorkspaceState, request: AppRequest) -> JsonObject:
    chosen = request.json(ResolveRequest)
    with state.current(chosen.revision):
        resolve(state.workspace, (), chosen.keep, escape(chosen.field), Path(chosen.file))
        return {"revision": state.revision()}


def list_findings(state: WorkspaceState, request: AppRequest) -> list[Finding]:
    return in_own_process(lint, out=state.workspace.root, strict=request.get("strict") == "true").findings


# Settings


def get_settings(state: WorkspaceState, request: AppRequest) -> object:
    with state.current() as loaded:
        return read_settings(state.workspace, live_tools(loaded.registry))


ROUTES: dict[str, Callable[[WorkspaceState, AppRequest], object]] = {
    "GET /api/revision": lambda state, _: state.revision(),
    "GET /api/overview": get_overview,
    "GET /api/operations": lambda state, _: in_own_process(jobs.operations, state.workspace),
    "GET /api/tool": get_tool,
    "GET /api/preview": get_preview,
    "POST /api/approve": approve,
    "POST /api/selection": change_selection,
    "POST /api/regenerate": regenerate,
    "GET /api/questions": list_questions,
    "GET /api/question": get_question,
    "POST /api/answer": save_answer,
    "GET /api/spreadsheet": download_spreadsheet,
    "POST /api/spreadsheet": upload_spreadsheet,
    "GET /api/conflicts": list_conflicts,
    "POST /api/resolve": settle_conflict,
    "GET /api/findings": list_findings,
    "GET /api/changes": lambda state, request: in_own_process(
        jobs.changes, state.workspace, request.get("ref")
    ),
    "GET /api/settings": get_settings,
    "POST /api/settings": lambda state, request: save_setting(state.workspace, request.json(SettingChange)),
}
