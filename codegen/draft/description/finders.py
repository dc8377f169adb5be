"""The tools that find records, indexed by the thing that they find."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from codegen.draft.description.listings import Listing
from codegen.draft.naming.lexicon import Lexicon, Words
from codegen.draft.naming.route import Step
from codegen.spec.model import Spec

_CANDIDATES = 8
_OF_ONESELF = frozenset({"current", "authenticated", "me", "my", "self"})
_Collection = tuple[tuple[Words, int], ...]


class Finders:
    """By kind: `search`, `list`, `create`, and `related` for a list that only has the thing in its name or answer."""

    def __init__(self, spec: Spec, tools: Iterable[Listing], lexicon: Lexicon) -> None:
        self._spec = spec
        self._lexicon = lexicon
        self._at: dict[_Collection, Listing] = {}
        self._of: dict[tuple[str, Words], list[Listing]] = defaultdict(list)
        self.current_user: Listing | None = None
        for tool in tools:
            self._index(tool)
        for found in self._of.values():
            if len(found) > 1:
                found[:] = sorted(dict.fromkeys(found), key=_effort)[:_CANDIDATES]
        self.things = {thing for _, thing in self._of}

    def of(self, kind: str, thing: Words) -> list[Listing]:
        """The easiest to call first."""
        return self._of.get((kind, thing), [])

    def at(self, steps: tuple[Step, ...]) -> Listing | None:
        """The tool that reads the collection that the last step names."""
        return self._at.get(_collection(steps))

    def _index(self, tool: Listing) -> None:
        steps, kind, resource = tool.steps, tool.kind, tool.resource
        last = steps[-1].words if steps and not steps[-1].keys else ()
        if (
            last
            and tool.operation.method == "GET"
            and (kind in ("list", "search") or self._lexicon.is_plural(last[-1]))
        ):
            key = _collection(steps)
            if key not in self._at or len(tool.operation.path) < len(self._at[key].operation.path):
                self._at[key] = tool
        if kind == "get" and last and self._is_current_user(tool, last):
            self.current_user = min(self.current_user or tool, tool, key=_effort)
        elif kind == "create":
            self._of[kind, resource].append(tool)
        elif kind in ("list", "search"):
            named = [resource, self._lexicon.noun(last)]
            named += [
                resource[start + 1 :] for start, word in enumerate(resource[:-1]) if word in _OF_ONESELF
            ]
            if resource[:2] == ("current", "user"):
                named.append(resource[2:])
            related = [resource[start:] for start in range(1, len(resource))]
            # A search over everything names the things that it finds in its answer's keys.
            (named if kind == "search" and len(steps) == 1 else related).extend(self._in_answer(tool))
            if kind == "list" and len(steps) > 1 and named[1] != resource:
                related.append(named.pop(1))
            for thing in filter(None, named):
                self._of[kind, thing].append(tool)
            for thing in filter(None, related):
                if len(thing) > 1 or thing[0] not in self._lexicon.dependent:  # not every `key` is a GPG key
                    self._of["related", thing].append(tool)

    def _is_current_user(self, tool: Listing, last: Words) -> bool:
        words = {*tool.resource, *tool.action} - {"get", "profile", "info"}
        is_self = len(last) == 1 and last[0] in self._lexicon.selves
        if not is_self and not ("user" in words and words - {"user"} <= _OF_ONESELF):
            return False
        parameters = tool.operation.parameters
        return not any(
            (p.required and p.location in ("path", "query")) or p.name in ("id", "user") for p in parameters
        )

    def _in_answer(self, tool: Listing) -> Iterator[Words]:
        response = tool.operation.response
        if response and response.schema:
            for key in self._spec.resolve(response.schema).get("properties", ()):
                if key.endswith("s") and (words := self._lexicon.words(key)):
                    yield self._lexicon.noun(words)


def _collection(steps: tuple[Step, ...]) -> _Collection:
    return (*[(step.words, len(step.keys)) for step in steps[:-1]], (steps[-1].words, 0))


def _effort(tool: Listing) -> tuple[int, int, int]:
    required = sum([each.required for each in tool.operation.parameters]) if tool.kind != "search" else 0
    return tool.operation.path.count("{"), required, len(tool.tool_id)
