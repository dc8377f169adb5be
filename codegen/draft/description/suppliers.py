"""Which tools give the id that a parameter needs: a search, the collection's list, or the current user."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from codegen.common.data import JsonObject
from codegen.draft.description.directory import Listing
from codegen.draft.naming.lexicon import Lexicon, Words, word_set
from codegen.draft.naming.route import Step
from codegen.draft.parameters.inputs import Input
from codegen.spec.model import Spec

_CANDIDATES = 6
_Collection = tuple[tuple[Words, int], ...]


class Suppliers:
    def __init__(self, spec: Spec, tools: Iterable[Listing], lexicon: Lexicon, words: JsonObject) -> None:
        self._spec = spec
        self._lexicon = lexicon
        self._identifiers = word_set(words["identifiers"])
        self._opaque = word_set(words["opaque"])
        self._at: dict[_Collection, Listing] = {}
        self._by_thing: dict[tuple[str, Words], list[Listing]] = defaultdict(list)
        self._current_user: Listing | None = None
        for tool in tools:
            self._index(tool)
        for found in self._by_thing.values():
            found.sort(key=_effort)
            del found[_CANDIDATES:]

    def _index(self, tool: Listing) -> None:
        steps, is_get = tool.steps, tool.operation.method == "GET"
        if is_get and steps and not steps[-1].keys:
            known = self._at.setdefault(_collection(steps), tool)
            if len(tool.operation.path) < len(known.operation.path):
                self._at[_collection(steps)] = tool
        if tool.kind == "get" and self._is_current_user(tool):
            self._current_user = min(self._current_user or tool, tool, key=_effort)
        if tool.kind in ("search", "list", "create"):
            things = {tool.resource}
            if tool.resource[0] == "my" and len(tool.resource) > 1:
                things.add(tool.resource[1:])
            if tool.kind != "create" and steps and steps[-1].words and not steps[-1].keys:
                things.add(self._lexicon.noun(steps[-1].words))
            if tool.kind == "search":
                things.update(self._found_by(tool))
            for thing in things:
                self._by_thing[tool.kind, thing].append(tool)

    def _is_current_user(self, tool: Listing) -> bool:
        if any(step.keys for step in tool.steps) or any(p.required for p in tool.operation.parameters):
            return False
        words = {*tool.resource, *tool.action} - {"get", "s", "profile", "info"}
        last = tool.steps[-1].words if tool.steps else ()
        is_self = len(last) == 1 and last[0] in self._lexicon.selves
        return is_self or (
            "user" in words and words <= {"user", "current", "authenticated", "me", "my", "self"}
        )

    def _found_by(self, tool: Listing) -> Iterator[Words]:
        """A search over everything names the things that it finds in its answer's keys."""
        response = tool.operation.response
        if response and response.schema and len(tool.steps) == 1:
            for key in self._spec.resolve(response.schema).get("properties", ()):
                if (words := self._lexicon.words(key)) and self._lexicon.is_plural(words[-1]):
                    yield self._lexicon.noun(words)

    def is_opaque(self, name: str) -> bool:
        return name.rpartition("_")[2] in self._opaque

    def of(self, tool: Listing, name: str, each: Input) -> list[Listing]:
        """At most two, the best first."""
        words = self._lexicon.words(each.name or "")
        if not words or (each.place != "path" and words[-1] not in self._identifiers and len(words) > 1):
            return []
        if "enum" in each.schema or each.place in ("header", "cookie"):
            return []
        things, listed = self._things(tool, words, each)
        if not things and not listed:
            return []
        searched = self._find("search", things, tool, each)
        listed = listed or self._find("list", things, tool, each)
        found = [searched, listed]
        if ("user",) in things and self._current_user:
            found = [searched or listed, self._current_user]
        elif not searched and not listed and words[-1] in self._opaque:
            found = [self._find("create", things, tool, each)]
        return [each for each in dict.fromkeys(found) if each and each is not tool]

    def _things(self, tool: Listing, words: Words, each: Input) -> tuple[list[Words], Listing | None]:
        """What the parameter may name, likeliest first, and the list that its path points to."""
        noun = self._lexicon.noun
        is_identifier = words[-1] in self._identifiers
        named = words[:-1] if is_identifier else words
        things = [noun(named[start:]) for start in range(len(named))]
        if each.place == "path":
            for place, step in enumerate(tool.steps):
                if step.words and step.keys[-1:] == (each.name,):
                    listed = self._at.get(_collection(tool.steps[: place + 1]))
                    if listed and listed.kind not in ("list", "search"):
                        listed = None
                    is_verb = step.words[0] in self._lexicon.kinds or step.words[0] in self._lexicon.keys
                    own = tool.resource if is_verb else noun(step.words)
                    return ([*things, own] if is_identifier else [own] if own in things else []), listed
            return (things if is_identifier else []), None
        if not is_identifier:
            return (things if "ID" in each.schema.get("description", "")[:80] else []), None
        if named:
            return things if words[-1] in self._opaque or each.required else [], None
        is_new = tool.kind in ("create", "list", "search")
        return (
            []
            if is_new or words[-1] not in self._opaque
            else [tool.resource, tool.resource[-1:], tool.resource[:1]]
        ), None

    def _find(self, kind: str, things: list[Words], tool: Listing, each: Input) -> Listing | None:
        """The first that can be called with what the agent has when it calls this tool."""
        for thing in things:
            for other in self._by_thing.get((kind, thing), ()):
                if other is not tool and _is_within_reach(other, tool, each):
                    return other
        return None


def _collection(steps: tuple[Step, ...]) -> _Collection:
    return (*[(step.words, len(step.keys)) for step in steps[:-1]], (steps[-1].words, 0))


def _effort(tool: Listing) -> tuple[int, int, int]:
    required = sum(each.required for each in tool.operation.parameters)
    return sum(len(step.keys) for step in tool.steps), required * (tool.kind != "search"), len(tool.tool_id)


def _is_within_reach(other: Listing, tool: Listing, each: Input) -> bool:
    if any(p.required and p.name == each.name and p.location != "path" for p in other.operation.parameters):
        return False
    known = {step.words for step in tool.steps if step.keys and each.name not in step.keys}
    return all(step.words in known for step in other.steps if step.keys)
