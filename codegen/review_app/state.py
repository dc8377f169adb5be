"""The workspace as last read. It is read again whenever one of its files has changed, whoever changed it."""

import hashlib
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import msgspec

from codegen.api.inventory import inventory_of
from codegen.common.data import as_map
from codegen.manifest.registry import Registry, load_registry
from codegen.manifest.workspace import Workspace
from codegen.review.fill.model import Answer, Question, is_blank
from codegen.review.fill.questionnaire import Item, Questionnaire
from codegen.review.inventory.details import Previews, ToolDetails
from codegen.review.inventory.rows import Inventory

_UNWATCHED = ("catalog", "__pycache__")


class ChangedOnDisk(Exception):
    """What the person was shown is no longer what the files hold."""


def version_of(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()[:32]


def question_version(question: Question) -> str:
    """Of all that an answer refers to."""
    return version_of((question.text, question.codes, question.places, question.proposal))


def _file_stats(folder: Path | str) -> Iterator[tuple[bytes, int, int, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith(".") or entry.name in _UNWATCHED:
                continue
            if entry.is_dir():
                yield from _file_stats(entry.path)
            elif entry.is_file():
                stat = entry.stat()
                yield os.fsencode(entry.path), stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size


class LoadedWorkspace:
    """One revision of the workspace. Each part is worked out when it is first needed."""

    def __init__(
        self, workspace: Workspace, revision: str, previous: "LoadedWorkspace | None" = None
    ) -> None:
        self._workspace, self.revision = workspace, revision
        self._last_read: Registry | None = previous._last_read if previous else None

    @cached_property
    def registry(self) -> Registry:
        self._last_read = load_registry(self._workspace, previous=self._last_read)
        return self._last_read

    @cached_property
    def inventory(self) -> Inventory:
        return inventory_of(self.registry)

    @cached_property
    def previews(self) -> Previews:
        return Previews(self.registry)

    @cached_property
    def details(self) -> ToolDetails:
        return ToolDetails(self.inventory, self.previews)


class OpenQuestions:
    """A questionnaire, and what has been answered since it was read."""

    def __init__(self, loaded: LoadedWorkspace, tools: str, revision: Callable[[], str]) -> None:
        self.valid_for: tuple[str, str] | None = loaded.revision, tools
        self.questionnaire = Questionnaire(loaded.registry, tools.split())
        self._tools, self._revision = tools, revision
        self.answered: set[str] = set()

    def find(self, question_id: str) -> Item:
        if question_id in self.answered or (item := self.questionnaire.find(question_id)) is None:
            raise ChangedOnDisk
        return item

    def save(self, question_id: str, version: str, answer: Answer) -> bool:
        """True if a part of the question is still open, because only some of its codes were explained."""
        item = self.find(question_id)
        question = self.questionnaire.view(item)
        if question_version(question) != version or not self.questionnaire.save(item, answer):
            raise ChangedOnDisk
        self.answered.add(question_id)
        given = question.proposal.value if answer.accept and question.proposal else answer.answer
        is_hidden = answer.hide is not False  # which ends the field's other questions too
        is_open = not is_hidden and any(is_blank(as_map(given).get(code)) for code in question.codes)
        self.valid_for = None if is_open or is_hidden else (self._revision(), self._tools)
        return is_open


class WorkspaceState:
    """Requests run one at a time, because a LoadedWorkspace is not safe to share between threads."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._lock = threading.RLock()
        self._loaded = LoadedWorkspace(workspace, "")
        self._questions: OpenQuestions | None = None

    def revision(self) -> str:
        """Differs whenever a file is added, removed or saved."""
        return version_of(sorted(_file_stats(self.workspace.root)))

    @contextmanager
    def current(self, expected: str | None = None) -> Iterator[LoadedWorkspace]:
        """Raises ChangedOnDisk if the revision is not the `expected` one."""
        with self._lock:
            revision = self.revision()
            if expected not in (None, revision):
                raise ChangedOnDisk
            if revision != self._loaded.revision:
                self._loaded = LoadedWorkspace(self.workspace, revision, self._loaded)
            yield self._loaded

    @contextmanager
    def questions(self, tools: str, afresh: bool = False) -> Iterator[OpenQuestions]:
        """Those of some ids or globs. They outlast their own answers, so that saving one reads no other file."""
        with self.current() as loaded:
            held = self._questions
            if not held or held.valid_for != (loaded.revision, tools) or (afresh and held.answered):
                held = self._questions = OpenQuestions(loaded, tools, self.revision)
            yield held
