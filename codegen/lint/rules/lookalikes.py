"""Ready tools that a model could take for one another. Found through indexes, never pair by pair."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator
from math import ceil

from codegen.common.routes import PLACEHOLDER
from codegen.lint.rules.rule import Problem, Review
from codegen.manifest.mentions import Mentions
from codegen.manifest.model import PARTS
from codegen.manifest.tool import Tool
from codegen.text.sentences import sentences
from codegen.text.verbs import VERBS
from codegen.text.words import character_pairs, has_chinese, split_words

_SHARED_WORDS = 0.8
_MOST_CANDIDATES = 12  # for each entry of an index, which keeps the work linear
_FILLERS = frozenset(["a", "an", "the", "of", "for", "to", "in", "by", "and", "or", "s"])
_VERSION_IN_PATH = re.compile(r"(?:[/_-][vV]|(?<=[a-z])V)(\d+(?:\.\d+)*)((?:alpha|beta)\d*)?(?=[/.]|$)")
_VERSION_WORD = re.compile(r"v(\d+)|(old|legacy)").fullmatch
_TAKEN_FOR = {
    "search": "list",
    **dict.fromkeys(("lookup", "detail", "details", "info"), "get"),
    **dict.fromkeys(("purge", "erase", "cancel", "void"), "delete"),
}
"""Action words that a model takes for others."""

Version = tuple[float, ...]


def check_confusable(review: Review) -> Iterator[Problem]:
    tools = sorted(review.ready, key=lambda tool: tool.id)
    words = {tool: _purpose_words(tool) for tool in tools}
    frequency = Counter(word for each in words.values() for word in each)
    index: dict[Hashable, deque[Tool]] = defaultdict(lambda: deque(maxlen=_MOST_CANDIDATES))
    for tool in tools:
        own = words[tool]
        # Two sets that overlap this much share one of their rarest words.
        rarest = sorted(own, key=lambda word: (frequency[word], word))[: len(own) - _least_shared(own) + 1]
        resource, _, action = tool.id.rpartition(".")
        job = (resource, _plain_action(action))
        twins = [
            *index[job],
            *(
                other
                for word in rarest
                for other in index[word]
                if _overlap(own, words[other]) and not _have_different_verbs(tool, other)
            ),
        ]
        twin = next((each for each in twins if not (_names(tool, each) or _names(each, tool))), None)
        if twin and "confusable-tools" not in twin.manifest.waive:
            message = (
                f"a model could take it for {twin.id}. Name that tool in do_not_use, and say when to use it."
            )
            yield Problem(tool.document, ("description", "do_not_use"), message, review.only(tool))
        for key in (job, *rarest):
            index[key].append(tool)


def check_versions(review: Review) -> Iterator[Problem]:
    families: dict[Hashable, list[tuple[Version, str, Tool]]] = defaultdict(list)
    for tool in review.ready:
        for family, version in _families(tool):
            families[family].append((version, tool.id, tool))
    reported = set()
    for versions in families.values():
        latest, newest, _ = max(versions)
        for version, tool_id, tool in versions:
            if version < latest and tool_id not in reported:
                reported.add(tool_id)
                message = f"{newest} is a newer version, and is ready too. Set this one to not_recommended."
                yield Problem(tool.document, ("status",), message, review.only(tool))


def _families(tool: Tool) -> Iterator[tuple[Hashable, Version]]:
    """What a tool shares with its other versions: the path without its version, and the id without it."""
    http = tool.manifest.http
    system, system_version = _unversioned(tool.system_name)
    found = _VERSION_IN_PATH.search(http.path)
    version = (*map(float, found[1].split(".")), -0.5 if found[2] else 0) if found else (0,)
    path = PLACEHOLDER.sub("{}", _VERSION_IN_PATH.sub("", http.path))
    yield (system, http.method, path), (system_version, *version)
    name, name_version = _unversioned(tool.id)
    yield (system, name), (name_version,)


def _unversioned(name: str) -> tuple[tuple[str, ...], float]:
    words = split_words(name)
    marks = [-1 if found[2] else float(found[1]) for found in map(_VERSION_WORD, words) if found]
    return tuple(word for word in words if not _VERSION_WORD(word)), sum(marks)


def _purpose_words(tool: Tool) -> frozenset[str]:
    """The words of the purpose's first sentence. Later ones are often the same for a whole API."""
    words: set[str] = set()
    for word in _plain_action("".join(sentences(tool.manifest.description.purpose)[:1])):
        words.update(character_pairs(word) if has_chinese(word) else [word])
    return frozenset(words - _FILLERS)


def _have_different_verbs(one: Tool, other: Tool) -> bool:
    """Nobody takes `add` for `remove`, however alike the rest is."""
    verbs = {verb for tool in (one, other) for verb in _plain_action(tool.id.rpartition(".")[2])[:1]}
    return len(verbs) == 2 and all(map(VERBS.get, verbs))


def _least_shared(words: frozenset[str]) -> int:
    return ceil(_SHARED_WORDS * len(words))


def _overlap(one: frozenset[str], other: frozenset[str]) -> bool:
    return len(one & other) >= _least_shared(one | other)


def _names(tool: Tool, other: Tool) -> bool:
    text = " ".join(getattr(tool.manifest.description, part) for part in PARTS)
    return bool(Mentions([other.id]).names_in(text, ()))


def _plain_action(action: str) -> tuple[str, ...]:
    """The same for `search_items` and `list_items`."""
    return tuple(map(_plain, split_words(action)))


def _plain(word: str) -> str:
    verb = VERBS.get(word) if word.isascii() and word not in _TAKEN_FOR else None
    word = word if verb is None else verb.name if verb.kind == "other" else verb.kind
    return _TAKEN_FOR.get(word, word)
