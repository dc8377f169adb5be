"""From recorded paths to path templates: those of the spec, or inferred ones."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from codegen.common.routes import PLACEHOLDER, in_braces, placeholder_name
from codegen.learn.calls import PathMatch, Segments
from codegen.learn.privacy import PrivacyFilter
from codegen.text.verbs import VERBS
from codegen.text.words import is_plural, singular, split_words

MAX_SEGMENTS = 24

_SPANS_SEGMENTS = re.compile(r"(?i)\+$|^\*|\*$|path$|^(?:file|filename|ref|branch)$").search
_PREFIX = re.compile(r"(?i)api|rest|v\d+").fullmatch
_SUFFIX = re.compile(r"(.+?)(\.json|\.xml)?", re.DOTALL)
_OPAQUE_ID = re.compile(r"\d+|[0-9a-fA-F-]{16,}").fullmatch
_NUMBERED = re.compile(r"^\d|\d\d|[0-9a-fA-F-]{16}").search
_NAMED_BY_RESOURCE = frozenset("id uuid guid no number code key name slug".split())


@dataclass
class _TrieNode:
    fixed: "dict[str, _TrieNode]" = field(default_factory=dict)
    variable: "dict[str, _TrieNode]" = field(default_factory=dict)
    """By the segment without its placeholders' names, as in `{}.json`."""
    operations: dict[str, list[tuple[str, Collection[str]]]] = field(default_factory=dict)
    """By method: each template that ends here, with the names of its numeric parameters."""


@lru_cache(maxsize=4096)
def skeleton(path: str) -> Segments:
    """A template's segments, equal for templates that differ only in their placeholders' names."""
    return tuple(filter(None, PLACEHOLDER.sub("{}", _bare(path)).split("/")))


def _bare(path: str) -> str:
    return re.split("[?#]", in_braces(path))[0]


class PathMatcher:
    """Fixed text wins over a placeholder, and letter case and a last slash don't count."""

    def __init__(self, is_route_word: Callable[[str], bool]) -> None:
        self._root = _TrieNode()
        self._is_route_word = is_route_word

    def add(self, method: str, path: str, numeric: Collection[str] = ()) -> None:
        node = self._root
        for segment in skeleton(path):
            children = node.variable if "{}" in segment else node.fixed
            node = children.setdefault(segment.lower(), _TrieNode())
        node.operations.setdefault(method, []).append((path, numeric))

    def match(
        self, method: str, segments: Segments, query: Collection[tuple[str, str]] = ()
    ) -> PathMatch | None:
        parts = tuple(filter(None, segments))
        for spanning in (False, True):
            for node, values, spans in self._walk(self._root, parts, (), (), spanning):
                for path, numeric in node.operations.get(method, ()):
                    written = PLACEHOLDER.findall(_bare(path))
                    named = dict(zip(map(placeholder_name, written), values, strict=True))
                    if (
                        all(_SPANS_SEGMENTS(written[index]) for index in spans)
                        and all(named[name].lstrip("-").isdecimal() for name in numeric if name in named)
                        and _has_fixed_query(path, query)
                    ):
                        return PathMatch(path, named)
        return None

    def _walk(
        self, node: _TrieNode, parts: Segments, values: Segments, spans: tuple[int, ...], spanning: bool
    ) -> Iterator[tuple[_TrieNode, Segments, tuple[int, ...]]]:
        """`spans` has the index of the one value, if any, that took several segments."""
        if not parts:
            yield node, values, spans
            return
        if child := node.fixed.get(parts[0].lower()):
            yield from self._walk(child, parts[1:], values, spans, spanning)
        for pattern, child in sorted(node.variable.items(), key=lambda pair: -len(pair[0])):
            if pattern != "{}":
                if found := re.fullmatch("(.+?)".join(map(re.escape, pattern.split("{}"))), parts[0], re.I):
                    yield from self._walk(child, parts[1:], values + found.groups(), spans, spanning)
                continue
            for end in range(1, len(parts) + 1 if spanning and not spans else 2):
                if len(parts) > 1 or not self._is_route_word(parts[0]):
                    joined, spanned = (*values, "/".join(parts[:end])), (len(values),) if end > 1 else spans
                    yield from self._walk(child, parts[end:], joined, spanned, spanning)


def _has_fixed_query(path: str, query: Collection[tuple[str, str]]) -> bool:
    """Some specs tell operations apart by a query in the path, as in `/index.php?action=list`."""
    pairs = (each.partition("=") for each in in_braces(path).partition("?")[2].split("&"))
    return all((name, value) in query for name, _, value in pairs if value and "{" not in name + value)


class _Position(NamedTuple):
    """A place in the tree of recorded paths, after the values above it have been merged."""

    before: Segments
    """The template so far."""
    rests: Mapping[str, list[tuple[Segments, Segments]]]
    """By each segment seen here: the whole paths, each with its part after that segment."""

    @property
    def previous(self) -> str:
        return self.before[-1] if self.before else ""


class TemplateInferrer:
    """Decides for each segment whether it is fixed text or a value. In doubt it is a value, which leaks nothing."""

    def __init__(self, privacy: PrivacyFilter, echoed: Collection[str], known_paths: Iterable[str]) -> None:
        """`echoed` holds the segments that the reply to their own call gave back as an identifier."""
        self._privacy, self._echoed = privacy, echoed
        self._names: dict[Segments, str] = {}
        """The placeholder at the end of each skeleton, so that related paths spell it alike."""
        for path in known_paths:
            shape, written = skeleton(path), tuple(filter(None, _bare(path).split("/")))
            for index in (index for index, each in enumerate(shape) if "{}" in each):
                self._names.setdefault(shape[: index + 1], written[index])
        self.doubtful: set[str] = set()
        """Templates up to a placeholder that stands for one unknown word, which may be fixed text."""

    def infer(self, paths: Iterable[Segments]) -> dict[Segments, PathMatch]:
        found: dict[Segments, PathMatch] = {}
        self._descend((), [(path, path) for path in sorted(paths)], {}, found)
        return found

    def _descend(
        self,
        before: Segments,
        paths: list[tuple[Segments, Segments]],
        values: dict[Segments, dict[str, str]],
        found: dict[Segments, PathMatch],
    ) -> None:
        rests = defaultdict(list)
        for whole, rest in paths:
            if rest:
                length = self._span(rest)
                rests["/".join(rest[:length])].append((whole, rest[length:]))
            else:
                found[whole] = PathMatch("/" + "/".join(before), values.pop(whole, {}))
        position = _Position(before, rests)
        variable = self._values_at(position)
        by_suffix = defaultdict(list)
        for segment in rests:
            if segment in variable:
                by_suffix[_split_suffix(segment)[1]].append(segment)
            else:
                self._descend((*before, segment), rests[segment], values, found)
        for suffix, segments in by_suffix.items():
            placeholder = self._placeholder(position, segments, suffix)
            name = placeholder_name(PLACEHOLDER.findall(placeholder)[0])
            if len(segments) == 1 and segments[0].isascii() and self._privacy.is_unrecorded_word(segments[0]):
                self.doubtful.add("/" + "/".join((*before, placeholder)))
            for segment in segments:
                for whole, _ in rests[segment]:
                    values.setdefault(whole, {})[name] = segment.removesuffix(suffix)
            self._descend(
                (*before, placeholder), [pair for each in segments for pair in rests[each]], values, found
            )

    def _span(self, rest: Segments) -> int:
        """How many segments belong together, as those of a file's path do."""
        for length in range(len(rest), 1, -1):
            joined = "/".join(rest[:length])
            if _SPANS_SEGMENTS(self._privacy.field_holding(joined) or "") and (
                joined in self._echoed or not all(map(self._privacy.may_be_route, rest[:length]))
            ):
                return length
        return 1

    def _values_at(self, position: _Position) -> set[str]:
        sure = {segment for segment in position.rests if self._is_value(segment, position)}
        names = {segment for segment in sure if not _NUMBERED(segment)}
        if not names or not position.before or _PREFIX(position.previous):
            return sure
        # An everyday word may be a name too, as a repository called `shop` is.
        following = {rest[:1] for segment in names for _, rest in position.rests[segment]}
        return sure | {
            segment
            for segment, rests in position.rests.items()
            if segment
            and not (self._privacy.is_route_word(segment) or _is_collection(segment))
            and (
                self._privacy.field_holding(segment)
                or (_is_collection(position.previous) and all(rest[:1] in following for _, rest in rests))
            )
        }

    def _is_value(self, segment: str, position: _Position) -> bool:
        privacy, previous = self._privacy, position.previous
        follows_prefix = not previous or bool(_PREFIX(previous))
        if not segment or (previous.lower() == "api" and re.fullmatch(r"v?\d(?:\.\d)?", segment)):
            return False
        if "/" in segment or not privacy.may_be_route(segment):
            return not self._recurs_after_values(segment, position)
        if follows_prefix:
            return False
        if privacy.field_holding(segment):
            is_place_for_name = (_is_collection(previous) or "{" in previous) and not _is_collection(segment)
            return is_place_for_name or segment in self._echoed or "." in segment
        return segment[0].isupper() and previous.islower() and not privacy.is_route_word(segment)

    def _recurs_after_values(self, segment: str, position: _Position) -> bool:
        """An unknown word that follows several different ids is part of the route."""
        if "{" not in position.previous or not (
            segment.islower() and self._privacy.is_unrecorded_word(segment)
        ):
            return False
        return len({whole[-len(rest) - 2] for whole, rest in position.rests[segment]}) > 1

    def _placeholder(self, position: _Position, segments: list[str], suffix: str) -> str:
        before = position.before
        key = (*skeleton("/".join(before)), "{}" + suffix)
        taken = set(PLACEHOLDER.findall("/".join(before)))
        if key not in self._names or not taken.isdisjoint(PLACEHOLDER.findall(self._names[key])):
            kinds = [self._privacy.field_holding(each.removesuffix(suffix)) for each in segments]
            named = sorted(kind for kind in kinds if kind in self._privacy.identifier_fields)
            kind = max(named, key=named.count) if named else "id"
            name = "_".join([*resource_of(before), kind]) if kind in _NAMED_BY_RESOURCE else kind
            unique = next(each for each in numbered(name) if each not in taken)
            self._names[key] = f"{{{unique}}}{suffix}"
        return self._names[key]


@lru_cache(maxsize=4096)
def resource_of(segments: Segments) -> tuple[str, ...]:
    """The words of the thing that a path is about, in the singular: `order` for `/api/orders/{id}/cancel`."""
    for segment in reversed([each for each in segments if "{" not in each and not _PREFIX(each)]):
        words = split_words(_split_suffix(segment)[0]) if segment else ()
        verb = VERBS.by_spelling.get(words[0]) if words else None
        if verb and (verb.kind != "other" or not verb.also_noun):
            words = words[1:]
        words = words[: words.index("by")] if "by" in words else words
        if words and words[-1] not in ("list", "page", "detail", "info", "all", "form"):
            return (*words[:-1], singular(words[-1]))
    return ()


def numbered(name: str) -> Iterator[str]:
    """`id`, `id2`, `id3` and so on."""
    return chain([name], (f"{name}{number}" for number in count(2)))


def _is_collection(segment: str) -> bool:
    return "{" not in segment and any(map(is_plural, split_words(segment)[-1:]))


def _split_suffix(segment: str) -> tuple[str, str]:
    """`7.json` is the value 7, but `notes.json` may be a file's name."""
    found = _SUFFIX.fullmatch(segment)
    return (found[1], found[2]) if found and found[2] and _OPAQUE_ID(found[1]) else (segment, "")
