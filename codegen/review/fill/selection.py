"""Which tools to read for some questions or answers.

A small workspace is read whole. A large one is searched as text, and only the files that matter are parsed.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import chain
from pathlib import Path

from codegen.common.data import one_or_many
from codegen.common.files import read_text
from codegen.lint.gaps import gaps_in
from codegen.lint.questions import EVERYWHERE, gap_id
from codegen.lint.scope import Scope, live_tools
from codegen.lint.subjects import Subject, subject
from codegen.lint.tool_set import NO_TOOLS, reaching_tools
from codegen.manifest.model import RETIRED
from codegen.manifest.registry import Registry, load_registry
from codegen.manifest.workspace import Workspace, file_texts
from codegen.review.fill.model import Answer
from codegen.review.unparsed import plain_value, references_in

MOST_READ_WHOLE = 2000
_MOST_SEARCHES = 200
"""More would take longer than parsing every file."""
_SEARCHABLE = re.compile(r"[a-z0-9_./{}-]+")
"""Runs of characters that YAML neither folds nor escapes."""
_MAY_HOLD_BACK = re.compile("hidden|result_fields|waive")


def registry_for(workspace: Workspace, patterns: Sequence[str], previous: Registry | None = None) -> Registry:
    """All tools, so that an answer reaches each one that asks the same. Of a large workspace, only those named."""
    is_large = bool(patterns) and len(workspace.manifest_stems()) > MOST_READ_WHOLE
    return load_registry(workspace, one_or_many(patterns) if is_large else (), previous)


def registry_for_answers(workspace: Workspace, answers: Mapping[str, Answer]) -> tuple[Registry, list[str]]:
    """A registry that has every place of these questions, and the tools that they are about (none for all)."""
    stems = workspace.manifest_stems()
    labels = {question_id: question_id.partition(":")[0] for question_id in answers}
    named = [label for label in dict.fromkeys(labels.values()) if label in stems]
    shared = {each.removesuffix(EVERYWHERE) for each in answers if each.endswith(EVERYWHERE)}
    schemas: dict[str, list[str]] = defaultdict(list)
    for system, _, schema in (label.partition("/") for label in labels.values() if label not in stems):
        schemas[system].append(schema)
    hides_widely = any(
        answer.hide is not False and (labels[each] not in stems or each.endswith(EVERYWHERE))
        for each, answer in answers.items()
    )
    has_unknown_ids = schemas.keys() - set(workspace.system_names())
    if len(stems) <= MOST_READ_WHOLE or len(shared) > _MOST_SEARCHES or hides_widely or has_unknown_ids:
        return load_registry(workspace), []
    search = cache(partial(_TextSearch, workspace))
    for system, names in schemas.items():
        named = list(dict.fromkeys([*named, *search(system).viewers(names, first=named)]))
    registry = load_registry(workspace, named)
    subjects = _subjects(registry, shared)
    if others := [tool for system in subjects for tool in search(system).sharers(subjects[system], named)]:
        registry = load_registry(workspace, [*named, *others], registry)
    live = {tool.id for tool in live_tools(registry)}
    return registry, [each for each in named if each in live]


def _subjects(registry: Registry, place_ids: Collection[str]) -> dict[str, set[Subject]]:
    """By system."""
    scope, found = Scope(registry, registry.tools.values()), defaultdict(set)
    labels = {each.partition(":")[0] for each in place_ids}
    schemas = (label.partition("/")[::2] for label in labels)
    files = [*scope.manifests, *(scope.shared(key) for key in schemas if key[0] in registry.schema_files)]
    for gap in (gap for file in files if file and file.label in labels for gap in gaps_in(file)):
        if gap_id(gap) in place_ids:
            found[gap.file.system].add(subject(gap))
    return found


class _TextSearch:
    """Of one system's manifests and shared schemas. It may find more tools than are needed, but never fewer."""

    def __init__(self, workspace: Workspace, system: str) -> None:
        self._manifests = workspace.manifests(system)
        self._schemas = dict(file_texts(workspace.schemas(system)))

    def sharers(self, subjects: Iterable[Subject], first: Sequence[str]) -> list[str]:
        """The tools that may ask about one of the subjects, or that show a shared schema which may."""
        searches = {tuple(_SEARCHABLE.findall(" ".join(each.texts).lower())) for each in subjects}

        def matching(texts: Iterable[tuple[str, str]]) -> Iterator[str]:
            for name, text in texts:
                whole = f"{name} {text}".lower()
                if any(all(map(whole.__contains__, words)) for words in searches):
                    yield name

        return [
            *matching(file_texts(self._manifests)),
            *self.viewers(list(matching(self._schemas.items())), first),
        ]

    def viewers(self, schemas: Collection[str], first: Sequence[str]) -> Iterator[str]:
        """Enough tools to have the questions of these schemas asked. The name `""` is the system's own file."""
        if not schemas:
            return
        references, referrers = self._references
        unseen, leading = set(schemas), _reached(schemas, referrers.__getitem__)
        paths = filter(Path.exists, (self._manifests / f"{name}.yaml" for name in first))
        for name, text in chain(
            ((path.stem, read_text(path)) for path in paths), file_texts(self._manifests)
        ):
            if starts := leading.intersection(["", *references_in(text)]):
                yield name
                if plain_value(text, "status") not in (None, *RETIRED) and not _MAY_HOLD_BACK.search(text):
                    leading -= _reached(starts, lambda each: leading.intersection(references[each]))  # noqa: B023
                    if not (unseen := unseen & leading):
                        return

    @cached_property
    def _references(self) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        """For each schema: those that it refers to, and those that refer to it."""
        references, referrers = defaultdict(list), defaultdict(list)
        for name, text in self._schemas.items():
            for other in references_in(text):
                references[name].append(other)
                referrers[other].append(name)
        return references, referrers


def _reached(starts: Iterable[str], edges: Callable[[str], Iterable[str]]) -> set[str]:
    return set(reaching_tools(dict.fromkeys(starts, NO_TOOLS), edges))
