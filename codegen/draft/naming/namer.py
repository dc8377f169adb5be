"""The name that one operation would have if it were the only one.

An operation id that a person wrote says most, so it comes first. One that only repeats the method and the
path says nothing, and then the path names the resource and the method or the summary the action.
"""

from codegen.draft.naming.lexicon import Lexicon, Words
from codegen.draft.naming.name import Name
from codegen.draft.naming.phrase import Phrase, id_parts, is_version, read_phrase
from codegen.draft.naming.route import Route, Step, routes_of
from codegen.spec.model import Operation, Spec

_METHOD_VERBS = {"GET": "get", "HEAD": "check", "PUT": "update", "PATCH": "update", "QUERY": "search"}
_GLUE = frozenset({"by", "id", "api", "json", "using", "with", "and", "for"})
_LONGEST_TAIL = 4
_CURRENT_USER = ("current", "user")


class Namer:
    def __init__(self, spec: Spec, system_name: str, lexicon: Lexicon) -> None:
        self._spec = spec
        self._lexicon = lexicon
        self._routes = routes_of(lexicon)
        self.system = lexicon.words(system_name) or ("api",)

    def name(self, operation: Operation) -> Name:
        lexicon = self._lexicon
        route = self._routes.of(operation.path)
        parts = id_parts(operation, lexicon)
        said = sum(parts, ())
        acts = self._acts(operation)
        steps, in_path = self._split_path(operation, route, acts)
        phrase = None
        if parts and not _repeats_path(said, operation.method.lower(), route):
            phrase = read_phrase(parts, lexicon, acts=acts)
        phrase = phrase or in_path
        if phrase is None:
            steps, phrase = self._without_verb(operation, steps, parts)
        return self._composed(operation, route, said, steps, phrase, rpc=in_path is not None)

    def _summary_verb(self, operation: Operation) -> str | None:
        lexicon = self._lexicon
        summary = operation.summary[:60]
        if summary.isascii():
            first = summary.partition(" ")[0].lower()
            verbs = [word for word in (first, lexicon.singular(first)) if lexicon.is_verb(word)]
        else:
            verbs = [word for word in lexicon.words(summary) if lexicon.is_verb(word)]
            verbs.sort(key=lexicon.verbs_or_nouns.__contains__)
            verbs = [verb for verb in verbs if verb not in ("order", "report", "tag")]
        return verbs[0] if verbs else None

    def _acts(self, operation: Operation) -> bool:
        if operation.method not in ("GET", "HEAD"):
            return True
        verb = self._summary_verb(operation)
        return verb is not None and verb not in self._lexicon.reading and verb != "return"

    def _split_path(self, operation: Operation, route: Route, acts: bool) -> tuple[list[Step], Phrase | None]:
        """The steps that name things, and the last ones as a phrase if they name an action."""
        lexicon, method = self._lexicon, operation.method
        steps = [step for step in route.steps if step.words]
        for length in (1, 2):  # `/orders/cancel`, then `/search/movies`
            if len(steps) < length or (length == 2 and steps[-2].keys):
                break
            step = steps[-length]
            sure = (
                acts and method in ("GET", "POST", "PUT") and length == 1 and not step.keys and len(steps) > 1
            )
            phrase = read_phrase([step.words], lexicon, acts=sure)
            if phrase is None or not self._fits_method(phrase, operation, step):
                continue
            if length == 2:
                if phrase.groups or phrase.object:
                    break
                phrase = read_phrase([step.words + steps[-1].words], lexicon, acts=False) or phrase
            return steps[:-length], phrase
        return steps, None

    def _fits_method(self, phrase: Phrase, operation: Operation, step: Step) -> bool:
        """`DELETE /follow` deletes a thing called follow, and `GET /cancelReasons` lists reasons."""
        lexicon, verb = self._lexicon, phrase.verb
        if operation.method == "DELETE":
            return lexicon.kinds.get(verb) == "delete" or verb.startswith(("un", "c", "re", "p", "d"))
        if verb in lexicon.shapes and step.keys and verb != "page":
            return False
        if operation.method == "GET" and verb not in lexicon.reading:
            return self._summary_verb(operation) not in lexicon.reading
        return True

    def _without_verb(
        self, operation: Operation, steps: list[Step], parts: list[Words]
    ) -> tuple[list[Step], Phrase]:
        """The path names only things, so the method says what is done to the last of them."""
        lexicon, method = self._lexicon, operation.method
        verb = self._method_verb(operation, steps)
        if not steps:
            words = parts[-1] if parts else ()
            if method == "POST" and len(words) > 1 and words[0] != "post":  # RPC, with a verb new to us
                return steps, Phrase(tuple(parts[:-1]), (), words[0], words[1:], ())
            return steps, Phrase(
                tuple(parts[:-1]), (), verb, tuple(w for w in words if w != method.lower()), ()
            )
        last = steps[-1]
        if len(steps) > 1:
            first = last.words[0]
            if first in lexicon.prepositions:
                return steps[:-1], Phrase((), (), verb, (), last.words)
            if last.keys and len(last.words) == 1 and first in lexicon.keys and not steps[-2].keys:
                return steps[:-1], Phrase((), (), verb, (), ("by", first))
            if first in lexicon.selves and not last.keys:
                return steps[:-1], Phrase((), (), verb, (), ("current",))
            picks = first in lexicon.adjectives or first in lexicon.manners or last.words[-1].endswith("ed")
            if picks and not last.keys and not lexicon.is_plural(last.words[-1]):
                return steps[:-1], Phrase((), (), verb, (), last.words)
            if lexicon.shapes.issuperset(last.words):
                return steps[:-1], Phrase((), (), verb, last.words, ())
            if verb == "post":  # `POST /jobs/{id}/frobnicate`
                return steps[:-1], Phrase((), (), first, (), last.words[1:])
            if not operation.summary.isascii() and _is_abbreviation(last.words) and not last.keys:
                return steps[:-1], Phrase((), (), self._summary_verb(operation) or first, (), ())
        return steps, Phrase((), (), "create" if verb == "post" else verb, (), ())

    def _method_verb(self, operation: Operation, steps: list[Step]) -> str:
        """`post` where a POST could be anything."""
        lexicon, method = self._lexicon, operation.method
        if method == "POST" or (method == "GET" and not operation.summary.isascii()):
            verb = self._summary_verb(operation)
            if verb and verb not in lexicon.verbs_or_nouns - {"upload", "import", "refund", "login"}:
                return verb
        if method != "POST":
            return _METHOD_VERBS.get(method) or "_".join(lexicon.words(method)) or "call"
        if steps and steps[-1].keys:
            return "update"
        return "create" if not steps or lexicon.is_plural(steps[-1].words[-1]) else "post"

    def _composed(
        self, operation: Operation, route: Route, said: Words, steps: list[Step], phrase: Phrase, *, rpc: bool
    ) -> Name:
        lexicon = self._lexicon
        nouns = [self._noun(step.words) for step in steps]
        groups = [words for words in map(self._group, phrase.groups) if words]
        verb = phrase.verb
        if verb in ("post", "put") and verb == operation.method.lower() and not rpc:
            verb = self._method_verb(operation, steps).replace("post", "create")
        verb = lexicon.synonyms.get(verb, verb)

        thing, manner, listed = self._object(phrase.object, groups, nouns)
        looks = verb in ("get", "list") or (listed and lexicon.kinds.get(verb) == "search")
        if looks:
            listed = listed or verb == "list" or "all" in manner
            manner = tuple(word for word in manner if word != "all")
            last = thing or (steps[-1].words if steps else ())
            picked = bool(route.steps and route.steps[-1].keys) and not phrase.tail
            if listed or self._returns_list(operation, bool(last) and lexicon.is_plural(last[-1]), picked):
                verb = "list"
        tail = tuple(word for word in phrase.tail if word not in lexicon.filler)
        if tail == ("by", "id") or len(tail) > _LONGEST_TAIL:
            tail = ()

        holder = groups[-1] if groups and (not nouns or groups[-1] in nouns or not rpc) else None
        holder = holder or (nouns[-1] if nouns else None)
        resource = lexicon.noun(thing)
        if not thing:
            resource = holder or self._tag(operation) or self.system
        elif (holder and verb not in lexicon.kinds) or verb == "set":
            named = any(noun[-1] == resource[-1] for noun in nouns)
            if holder and (groups or rpc) and not named and resource != holder:
                resource, tail = holder, (*_without(thing, holder), *tail)
        parents = self._parents(nouns, groups, resource)
        name = Name(operation, route, resource, (*phrase.manner, verb, *manner, *tail), parents, said)
        if parents and self._needs_owner(
            resource, steps, nouns, from_path=not thing, rpc=rpc and bool(thing)
        ):
            name.owners = frozenset({len(parents) - 1})
        return name

    def _object(self, words: Words, groups: list[Words], nouns: list[Words]) -> tuple[Words, Words, bool]:
        """The thing acted on, the words that go with the verb, and whether the name asks for a list."""
        lexicon = self._lexicon
        thing: list[str] = []
        manner: list[str] = []
        for place, word in enumerate(words):
            if is_version(word):
                if thing and place < len(words) - 1 and not word.isdigit():  # `listAppsV1Deployment`
                    groups.append(tuple(thing))
                    thing = []
            elif word in lexicon.manners and not thing and not _ends_noun(word, nouns):
                manner.append(word)
            elif word not in lexicon.filler or _in_noun(word, nouns):
                thing.append(word)
        listed = False
        while thing and thing[-1] in lexicon.shapes and not _ends_noun(lexicon.singular(thing[-1]), nouns):
            listed = thing.pop() in lexicon.list_shapes or listed
        return tuple(thing), tuple(manner), listed

    def _returns_list(self, operation: Operation, plural: bool, picked: bool) -> bool:
        response = operation.response
        schema = self._spec.resolve(response.schema) if response and response.schema else {}
        if schema.get("type") == "array":
            return plural or not picked
        if picked or not plural:
            return False
        fields = schema.get("properties")
        if not fields or len(fields) <= 4:  # unknown, or a wrapper around the list
            return True
        return any(isinstance(each, dict) and each.get("type") == "array" for each in fields.values())

    def _noun(self, words: Words) -> Words:
        return (
            _CURRENT_USER
            if words[0] in self._lexicon.selves and len(words) == 1
            else self._lexicon.noun(words)
        )

    def _group(self, words: Words) -> Words:
        lexicon = self._lexicon
        kept = [word for word in words if not is_version(word) and word not in ("api", "controller")]
        return self._noun(tuple(map(lexicon.singular, kept))) if kept else ()

    def _tag(self, operation: Operation) -> Words:
        return self._group(self._lexicon.words(operation.tags[0])) if operation.tags else ()

    def _parents(self, nouns: list[Words], groups: list[Words], resource: Words) -> tuple[Words, ...]:
        own = set(map(self._lexicon.singular, resource))
        parents = [group for group in groups if group not in nouns] + nouns
        return tuple(
            ("my",) if each == _CURRENT_USER else each for each in parents if not own.issuperset(each)
        )

    def _needs_owner(
        self, resource: Words, steps: list[Step], nouns: list[Words], *, from_path: bool, rpc: bool
    ) -> bool:
        """`status` and `/users/{id}/avatar` mean little alone."""
        if len(resource) == 1 and resource[0] in self._lexicon.dependent:
            return True
        if rpc:
            return bool(nouns) and nouns[-1][-1] not in resource
        if from_path and len(steps) > 1 and resource == nouns[-1] == steps[-1].words:
            return bool(steps[-2].keys) and not steps[-1].keys and len(resource) == 1
        return False


def _repeats_path(said: Words, method: str, route: Route) -> bool:
    if not route.steps or method not in (said[0], said[-1]):
        return False
    return all(word in route.words or word in _GLUE or word == method for word in said)


def _is_abbreviation(words: Words) -> bool:
    """Pinyin initials, such as `sc` for 删除."""
    return len(words) == 1 and len(words[0]) <= 4 and not set(words[0]) & set("aeiou")


def _without(words: Words, others: Words) -> Words:
    return tuple(word for word in words if word not in others)


def _ends_noun(word: str, nouns: list[Words]) -> bool:
    return any(noun[-1] == word for noun in nouns)


def _in_noun(word: str, nouns: list[Words]) -> bool:
    return any(word in noun for noun in nouns)
