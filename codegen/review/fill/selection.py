"""Which tools to read for some questions or answers.

A small workspace is read whole. A large one is searched as text, and only the files that matter are parsed.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from pathlib import Path

from codegen.common.data import one_or_many
from codegen.common.files import read_text
from codegen.lint.gaps import gaps_in
from codegen.lint.questions import EVERYWHERE, gap_id
from codegen.lint.scope import Scope, live_tools
from codegen.lint.subjects import subject
from codegen.lint.tool_set import NO_TOOLS, reaching_tools
from codegen.manifest.model import RETIRED
from codegen.manifest.registry import Registry, load_registry
from codegen.manifest.workspace import Workspace, file_texts
from codegen.review.fill.model import Answer
from codegen.review.fill.offers import DEFAULT_FIELDS
from codegen.review.unparsed import plain_value, references_in

MOST_READ_WHOLE = 2000
_MOST_SEARCHES = 200
"""More would take longer than parsing every file."""
_MAY_HOLD_BACK = re.compile("hidden|result_fields|waive")
_NamedText = tuple[str, str]


def registry_for(workspace: Workspace, patterns: Sequence[str], previous: Registry | None = None) -> Registry:
    """All tools, so that an answer reaches each one that asks the same. Of a large workspace, only those named."""
    is_large = bool(patterns) and len(workspace.manifest_stems()) > MOST_READ_WHOLE
    return load_registry(workspace, one_or_many(patterns) if is_large else (), previous)


def registry_for_answers(workspace: Workspace, answers: Mapping[str, Answer]) -> tuple[Registry, list[str]]:
    """A registry that has every place of these questions, and the tools that they are about (none for all)."""
    stems = workspace.manifest_stems()
    named = [label for label in dict.fromkeys(map(_label, answers)) if label in stems]
    schemas: dict[str, set[str]] = defaultdict(set)
    for system, _, schema in (_label(each).partition("/") for each in answers if _label(each) not in stems):
        schemas[system].add(schema)
    shared = {each for each in answers if each.endswith((EVERYWHERE, DEFAULT_FIELDS))}
    hides_widely = any(
        answer.hide is not False and (each in shared or _label(each) not in stems)
        for each, answer in answers.items()
    )
    has_unknown_ids = schemas.keys() - set(workspace.system_names())
    if len(stems) <= MOST_READ_WHOLE or len(shared) > _MOST_SEARCHES or hides_widely or has_unknown_ids:
        return load_registry(workspace), []

    search = cache(partial(_TextSearch, workspace))
    for system, names in schemas.items():
        named = list(dict.fromkeys([*named, *search(system).viewers(names, first=named)]))
    registry = load_registry(workspace, named)
    clues = _clues(registry, shared)
    if others := [tool for system in clues for tool in search(system).sharers(clues[system])]:
        registry = load_registry(workspace, [*named, *others], registry)
    live = {tool.id for tool in live_tools(registry)}
    return registry, [each for each in named if each in live]


def _label(question_id: str) -> str:
    """A tool id, `system/Schema`, or a system."""
    return question_id.partition(":")[0]


def _clues(registry: Registry, question_ids: Collection[str]) -> dict[str, set[tuple[str, ...]]]:
    """By system, for each question: texts that stand in every file that bears on it."""
    scope = Scope(registry, registry.tools.values())
    clues: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    labels = set(map(_label, question_ids))
    schemas = (label.partition("/")[::2] for label in labels)
    files = [*scope.manifests, *(scope.shared(key) for key in schemas if key[0] in registry.schema_files)]
    for file in (file for file in files if file and file.label in labels):
        asked = (gap for gap in gaps_in(file) if gap_id(gap) + EVERYWHERE in question_ids)
        clues[file.system] |= {subject(gap).texts for gap in asked}
        # The proposed default fields include those that other tools take their ids from.
        if f"{file.label}:{DEFAULT_FIELDS}" in question_ids:
            clues[file.system].add((file.label, "id_sources"))
    return clues


def search_words(texts: Iterable[str]) -> tuple[str, ...]:
    """The runs of characters in these texts that YAML neither folds nor escapes."""
    return tuple(re.findall(r"[a-z0-9_./{}-]+", " ".join(texts).lower()))


class _TextSearch:
    """Of one system's manifests and shared schemas. It may find more tools than are needed, but never fewer."""

    def __init__(self, workspace: Workspace, system: str) -> None:
        self._folder = workspace.manifests(system)
        self._schemas = list(file_texts(workspace.schemas(system)))

    def sharers(self, clues: Iterable[tuple[str, ...]]) -> list[str]:
        """The tools whose manifest has all the texts of a clue, or that show a shared schema which has."""
        searches = set(map(search_words, clues))

        def matches(file: _NamedText) -> bool:
            whole = " ".join(file).lower()
            return any(all(map(whole.__contains__, words)) for words in searches)

        manifests = list(file_texts(self._folder))
        found, schemas = (dict(filter(matches, files)) for files in (manifests, self._schemas))
        return [*found, *self._viewers_among(chain(found.items(), manifests), schemas)]

    def viewers(self, schemas: Collection[str], first: Sequence[str]) -> Iterator[str]:
        """Enough tools to have the questions of these schemas asked. The name `""` is the system's own file."""
        paths = filter(Path.exists, (self._folder / f"{name}.yaml" for name in first))
        preferred = ((path.stem, read_text(path)) for path in paths)
        return self._viewers_among(chain(preferred, file_texts(self._folder)), schemas)

    def _viewers_among(self, manifests: Iterable[_NamedText], schemas: Collection[str]) -> Iterator[str]:
        references, referrers = defaultdict(list), defaultdict(list)
        for name, text in self._schemas if schemas else ():
            for other in references_in(text):
                references[name].append(other)
                referrers[other].append(name)
        unseen, leading = set(schemas), _reached(schemas, referrers.__getitem__)
        for name, text in manifests if schemas else ():
            if starts := leading.intersection(["", *references_in(text)]):
                yield name
                if plain_value(text, "status") not in (None, *RETIRED) and not _MAY_HOLD_BACK.search(text):
                    leading -= _reached(starts, lambda each: leading.intersection(references[each]))  # noqa: B023
                    if not (unseen := unseen & leading):
                        return


def _reached(starts: Iterable[str], edges: Callable[[str], Iterable[str]]) -> set[str]:
    return set(reaching_tools(dict.fromkeys(starts, NO_TOOLS), edges))
