"""How one spec names and lays out its operations, worked out from all of them before any is read.

Only methods, paths, ids and texts count here. Those are known for unselected operations too, so no fact
depends on the selection.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from codegen.analysis.glued import glued_words
from codegen.analysis.lexicon import Lexicon
from codegen.analysis.operation_ids import FEWEST_FOR_A_HABIT, IdStyle, handler_name, split_id
from codegen.analysis.phrases import Phrase, PhraseReader
from codegen.analysis.routes import LONGEST_SEGMENT, Route, Routes, Step, is_version
from codegen.spec.model import OperationSummary
from codegen.text.words import Words, split_words

SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS", "QUERY", "TRACE", "SEARCH", "PROPFIND", "REPORT"})

_MAIN_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_GLUE = frozenset("by id api json using with and for version partial collection item".split())
_GENERATED_VERBS = {
    "GET": ("get", "list", "retrieve", "read"),
    "POST": ("post", "create"),
    "PUT": ("put", "update"),
    "PATCH": ("patch", "update"),
    "DELETE": ("delete", "destroy"),
}
_SHARE_OF_WRITING_GETS = 0.03
_SHARE_OF_WRITING_GETS_BESIDE_DELETES = 0.08
"""A spec that uses DELETE mostly means its methods."""
_LINK_VERBS = frozenset("logout login confirm accept unsubscribe authorize refresh activate".split())
"""Followed as links in a browser, so GETs in the tidiest API."""
_LAYERS = ("repository", "management", "manager")
"""They end the name of a class: `salesOrderRepository`."""
_LONGEST_NAME = 4
_FEWEST_FOR_A_STOCK_STEP = 3
_OPENING = 200


class Signature(Struct, frozen=True):
    """An operation's path and id, in words."""

    operation: OperationSummary
    route: Route
    groups: list[Words]
    """What its id has before its own name."""
    id: Phrase
    id_is_generated: bool
    """A framework made the id from the method and the path: `PostOrdersId`, `orders_create`."""


class Neighbours(Struct, frozen=True):
    """What else the spec has at one step of a path."""

    methods: set[str]
    record_methods: set[str]
    """Those of the step followed by a variable."""
    all_methods: set[str]
    has_records: bool
    has_children: bool


class Conventions:
    def __init__(self, operations: Sequence[OperationSummary], lexicon: Lexicon) -> None:
        self.lexicon, self.phrases = lexicon, PhraseReader(lexicon)
        self.neighbours = cache(self._neighbours)
        self.name_in_ids = cache(self._name_in_ids)
        self._sharing = cache(self._count_sharing)

        ids = [split_id(each, lexicon) for each in operations]
        self._glued = _find_glued_words(operations, ids, lexicon)
        self._routes = Routes(lexicon, lambda text: self._unglued(lexicon.words(text)))
        named = [(parts[-1], each.path) for parts, each in zip(ids, operations, strict=True) if parts]
        self._style = IdStyle(named, lexicon)
        self.signatures = list(map(self._signature, operations, ids))

        self._at: dict[str, dict[str, Signature]] = defaultdict(dict)
        self._ending_in: dict[str, list[Signature]] = defaultdict(list)
        self._users: dict[str, list[OperationSummary]] = defaultdict(list)
        self._in_tag = Counter([(each.summary, each.tags) for each in operations])
        self._parents: set[str] = set()
        for each in self.signatures:
            location = each.route.location
            self._at[location][each.operation.method] = each
            self._ending_in[location.rstrip("/{}")].append(each)
            for text in {each.operation.summary, each.operation.description}:
                self._users[text].append(each.operation)
            while (location := location.rpartition("/")[0]) and location not in self._parents:
                self._parents.add(location)

        routes = {each.route.location: each.route for each in self.signatures}.values()
        words_at = {step.location: step.words for route in routes for step in route.steps if step.location}
        self.collections = Counter([lexicon.noun(w) for at, w in words_at.items() if self._holds_many(at, w)])
        """The things that the spec has many of, and at how many paths."""
        self.records = {
            lexicon.noun(words_at.get(at.rpartition("/")[0], ()))
            for at, words in words_at.items()
            if (verb := lexicon.verb(words[0])) and verb.kind != "other"
        }
        """The things with a basic operation below them, as in `/menu/delete`."""
        self.plural_nouns = {lexicon.singular(w[-1]) for w in words_at.values() if lexicon.is_plural(w[-1])}
        self._step_uses = Counter(words_at.values())
        self.shared_steps = _shared_steps(routes)
        """How many steps all paths start with, such as `/admin-api`."""

        gets = [each for each in self.signatures if each.operation.method == "GET" and each.route.steps]
        has_deletes = any(each.method == "DELETE" for each in operations)
        share = _SHARE_OF_WRITING_GETS_BESIDE_DELETES if has_deletes else _SHARE_OF_WRITING_GETS
        self.writes_by_get = sum(map(self._writes_by_get, gets)) >= max(share * len(gets), 1)
        """Writing GETs are the spec's style, so the method proves nothing."""

    def method_of(self, signature: Signature) -> str:
        """The method to judge it by. Where one handler answers to them all, its name tells GET from POST."""
        method, here = signature.operation.method, self._at[signature.route.location]
        if len(here) < len(_MAIN_METHODS) or method == "OPTIONS" or "*" in signature.operation.path:
            return method
        twins = [here[each].operation for each in _MAIN_METHODS if each in here]
        # Equal ids were pasted by hand. A framework makes them unique.
        is_generated = len({each.operation_id for each in twins}) == len(_MAIN_METHODS)
        if not is_generated or len({(handler_name(each), each.summary) for each in twins}) > 1:
            return method
        name = here["POST"].id
        if name.words[:1] == ("error",):  # Spring's page for failed requests
            return "GET"
        if not name.word or name.verb.category == "light" or not (name.sure or name.thing):
            return method
        return "GET" if name.verb.category == "read" else "POST"

    def is_stock_step(self, step: Step) -> bool:
        """Whether many paths end in the same words, as the methods of a base controller do."""
        return self._step_uses[step.words] >= _FEWEST_FOR_A_STOCK_STEP

    def paths_with(self, text: str) -> int:
        """How many paths have this summary or description."""
        return self._sharing(text)[0]

    def is_on_aliases(self, text: str) -> bool:
        """Whether its paths all end in the shortest one, like `/me/likes` and `/users/{id}/likes`."""
        paths = [self._routes.of(each.path).location.removeprefix("/me/") for each in self._users[text]]
        shortest = "/" + min(paths, key=len).lstrip("/")
        return all(f"/{path}".endswith(shortest) for path in paths)

    def is_alone_in_its_tag(self, operation: OperationSummary) -> bool:
        """Whether no other operation has both its summary and its tags."""
        return self._in_tag[operation.summary, operation.tags] == 1

    def is_pasted(self, text: str) -> bool:
        """Whether operations that do different things have it, so that even its verb says nothing."""
        return len(self._users[text]) > 1 and self._sharing(text)[1]

    def _count_sharing(self, text: str) -> tuple[int, bool]:
        users = self._users[text]
        paths, methods = len({each.path for each in users}), {each.method for each in users}
        # Spring lists a handler under each of its methods. Django gives each method its class's docstring.
        summaries = {each.summary for each in users}
        is_docstring = (len(summaries) > 1 or "" in summaries) and methods != {"PUT", "PATCH"}
        differ = methods != {"GET", "POST"} and len(users) < paths * len(methods)
        if len(methods) > 1 and not (is_docstring or differ) and len(set(map(handler_name, users))) > 1:
            differ = is_read_and_edited(methods) or "DELETE" in methods or self._lists_actions(text)
        return paths, len(methods) > 1 and (is_docstring or differ)

    def _lists_actions(self, text: str) -> bool:
        """`List / Create projects`, or `GET: Lists them. POST: Creates one.`"""
        verbs = filter(None, map(self.lexicon.verbs.inflected, split_words(text[:_OPENING])))
        kinds = {verb.kind for verb in verbs}
        return "create" in kinds and not kinds.isdisjoint(("list", "get"))

    def _unglued(self, words: Words) -> Words:
        if self._glued.keys().isdisjoint(words):
            return words
        return tuple([part for word in words for part in self._glued.get(word, (word,))])

    def _signature(self, operation: OperationSummary, parts: list[Words]) -> Signature:
        route = self._routes.of(operation.path)
        if not parts:
            return Signature(operation, route, [], Phrase("id", ()), False)
        *groups, name = map(self._unglued, self._style.applied(parts))
        first = self.lexicon.verb(name[0])
        fits_method = operation.method not in SAFE_METHODS or (first is not None and first.reads)
        phrase = self.phrases.name(name, "id", self._style.verb_leads and fits_method)
        if not "".join(phrase.thing).isalpha():
            phrase = replace(phrase, thing=_without_version(phrase.thing))
        if self._repeats_route(sum(groups, ()) + name, route, operation.method):
            return Signature(operation, route, groups, replace(phrase, sure=False), True)
        return Signature(operation, route, groups, phrase, False)

    def _repeats_route(self, said: Words, route: Route, method: str) -> bool:
        verbs = _GENERATED_VERBS.get(method, ())
        has_verb = said[0] in verbs[:1] or said[-1] in verbs or said[-2:] == ("get", "collection")
        if not has_verb or set(said).difference(route.words, _GLUE, verbs):
            return False
        steps = [step.words for step in route.steps if step.words][-2:]
        # Django names an action after its last step alone: `sso_login_create`.
        is_action = steps and said[-1] in verbs and any(map(self.lexicon.verb, steps[-1]))
        return bool(steps) and all(words[-1] in said for words in (steps[-1:] if is_action else steps))

    def _neighbours(self, location: str) -> Neighbours:
        record = location + "/{}"
        methods, record_methods = self._methods(location), self._methods(record)
        has_records, has_children = record in self._at or record in self._parents, location in self._parents
        return Neighbours(methods, record_methods, methods | record_methods, has_records, has_children)

    def _methods(self, location: str) -> set[str]:
        """A handler that answers to several methods counts for none: its methods say nothing about the path."""
        here = self._at.get(location, {})
        is_shared = "GET" in here and "POST" in here and here["GET"].id.words == here["POST"].id.words != ()
        return set() if is_shared else set(here)

    def _name_in_ids(self, location: str) -> tuple[Words, int]:
        """What most ids of the operations on a step and its records call the thing, and how many do."""
        here, segment = self._ending_in[location], location.rpartition("/")[2].lower()
        names = [self._thing_in_id(each, segment) for each in here]
        votes = Counter(names)
        written = [name for name, each in zip(names, here, strict=True) if not each.id_is_generated]
        name = max(written, key=votes.__getitem__, default=())
        is_agreed = 2 * votes[name] > len(here) - votes[()] and 2 * votes[name] >= len(here)
        is_fit = len(name) <= _LONGEST_NAME and not self.lexicon.dependent.issuperset(name)
        return (name, votes[name]) if is_agreed and is_fit else ((), 0)

    def _thing_in_id(self, each: Signature, segment: str) -> Words:
        """`deploy key` for `listAllDeployKeysInfo`, and for `deployKeys_list` at `/keys`."""
        lexicon, thing = self.lexicon, each.id.thing
        if not thing and each.groups and each.groups[-1][-1] == segment:
            thing = each.groups[-1]
        elif not each.id.word and each.route.words.isdisjoint(thing):
            return ()
        framework = lexicon.group_filler.difference(*[step.words for step in each.route.steps])
        words = [word for word in dict.fromkeys(thing) if word not in framework]
        words = [word for word in words if word not in lexicon.unnamed or word in segment]
        if len(words) > 1 and words[-1] in _LAYERS and words[-1][:4] not in segment:
            del words[-1]
        while words and (words[-1] in lexicon.shapes or words[-1] == "id"):
            del words[-1]
        return lexicon.noun(tuple(words[1:] if words[:1] in (["list"], ["all"]) else words))

    def _writes_by_get(self, signature: Signature) -> bool:
        """By a glance at the path's end. The summary can clear it, and a Chinese one can stand in for it."""
        summary = signature.operation.summary
        phrase = self.phrases.name(signature.route.steps[-1].words, "path", False)
        if phrase.sure or not summary.isascii():
            said = self.phrases.prose(summary, "summary")
            phrase = said if said.sure and (said.verb.reads or not summary.isascii()) else phrase
        writes = phrase.sure and not phrase.verb.reads and phrase.verb.category not in ("light", "produce")
        return writes and phrase.verb.name not in _LINK_VERBS

    def _holds_many(self, location: str, words: Words) -> bool:
        """A variable after a word that is only ever posted to may be an action's argument."""
        if self.lexicon.is_plural(words[-1]):
            return True
        here = self.neighbours(location)
        return here.has_records and here.all_methods != {"POST"} and not self.lexicon.verb(words[0])


def is_read_and_edited(methods: set[str]) -> bool:
    """A GET beside a method such as PUT or DELETE. Beside a POST it may be the same handler."""
    return "GET" in methods and not methods <= {"GET", "POST", "HEAD"}


def _without_version(thing: Words) -> Words:
    """`Deployment` for `AppsV1Deployment` and for `DeploymentV2`."""
    cut = next((place for place, word in enumerate(thing) if is_version(word)), len(thing))
    return thing[cut + 1 :] or thing[:cut]


def _find_glued_words(
    operations: Sequence[OperationSummary], ids: list[list[Words]], lexicon: Lexicon
) -> dict[str, Words]:
    segments = set("/".join([each.path for each in operations]).split("/"))
    names = set(chain(*chain(*ids), *[lexicon.words(each[:LONGEST_SEGMENT]) for each in segments]))
    # A summary with no space in it is the handler's name.
    texts = [each.summary if " " in each.summary else each.description[:200] for each in operations]
    return glued_words(names, set(split_words(" ".join(set(" ".join(texts).split())))), lexicon)


def _shared_steps(routes: Collection[Route]) -> int:
    paths = [[step for step in route.steps if step.words] for route in routes]
    shared = 0
    while len(paths) >= FEWEST_FOR_A_HABIT:
        steps = [path[shared].words for path in paths if len(path) > shared + 1 and not path[shared].keys]
        if max(Counter(steps).values(), default=0) < 0.9 * len(paths):
            break
        shared += 1
    return shared
