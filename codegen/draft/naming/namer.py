"""The name that each operation would have if no other wanted the same."""

from codegen.draft.naming.lexicon import Lexicon, Words
from codegen.draft.naming.name import Name
from codegen.draft.naming.phrase import Phrase
from codegen.draft.naming.reading import Reader, Reading
from codegen.draft.naming.resources import CURRENT_USER, Placed, settle_resources
from codegen.draft.naming.route import VERSION, Route, routes_of
from codegen.spec.model import Operation, Spec

_ONLY_ONE = frozenset({"current", "default", "latest", "next", "previous"})
_LONGEST_TAIL = 4
_FIELDS_OF_A_WRAPPER = 4


class Namer:
    def __init__(self, spec: Spec, system_name: str, lexicon: Lexicon) -> None:
        self._spec = spec
        self._lexicon = lexicon
        records = (each.path.rstrip("/") for each in spec.operations if each.method == "GET")
        self._collections = {path.rpartition("/")[0] for path in records if path.endswith("}")}
        self.system = lexicon.words(system_name) or ("api",)

    def names(self) -> list[Name]:
        operations = self._spec.operations
        routes = [routes_of(self._lexicon).of(operation.path) for operation in operations]
        reader = Reader(self._lexicon, operations, routes)
        placed = []
        for operation, route in zip(operations, routes, strict=True):
            reading = reader.read(operation, route)
            nouns = tuple([self._noun(step.words) for step in reading.things])
            placed.append(Placed(self._name(operation, route, reading, nouns), reading, nouns))
        settle_resources(placed, self._lexicon)
        return [each.name for each in placed]

    def _name(self, operation: Operation, route: Route, reading: Reading, nouns: tuple[Words, ...]) -> Name:
        lexicon, phrase = self._lexicon, reading.phrase
        groups = [words for words in map(self._group, phrase.groups) if words]
        verb = lexicon.synonyms.get(phrase.verb, phrase.verb)
        thing, manner, shape = self._object(phrase, groups, nouns, operation.method.lower())
        tail = self._tail(phrase.tail)
        if thing and lexicon.is_adjective(thing[-1]):
            if len(thing) > 1 and not thing[-2].endswith("ly"):
                thing, tail = thing[:-1], (thing[-1], *tail)
            elif groups or len(nouns) > 1:  # `Builds_GetLatest`
                nouns = nouns[:-1] if nouns and nouns[-1][-1] == thing[-1] else nouns
                thing, tail = (), (*thing, *tail)
        spare: Words = ("many",) if shape == "list" or (thing and lexicon.is_plural(thing[-1])) else ()
        if verb in ("get", "list") or (verb == "query" and shape in lexicon.list_shapes):
            last = thing or (reading.things[-1].words if reading.things else ())
            ends = (*route.steps[-1:], *(() if thing else reading.things[-1:]))
            picked = bool(shape) or (any(step.keys for step in ends) and not (tail and thing))
            picked = picked or (not thing and not _ONLY_ONE.isdisjoint(tail))
            picked = picked or (not thing and any(step.is_method for step in route.steps[-1:]))  # `pins.get`
            plural = bool(last) and lexicon.is_plural(last[-1])
            if (
                shape in lexicon.list_shapes
                or "all" in manner
                or self._returns_list(operation, plural, picked)
            ):
                verb = "list"
            spare = ("all",) if "all" in manner else ()
            manner = tuple([word for word in manner if word != "all"])

        holder = _holder(groups, nouns, reading.path_has_verb)
        resource = lexicon.noun(thing)
        is_basic = verb in lexicon.kinds and verb != "set"
        if not thing:
            resource = holder or self._tag(operation)
        elif holder and reading.path_has_verb and not is_basic and not self._is_collection(resource, reading):
            resource, tail = (
                holder,
                (*[word for word in thing if lexicon.singular(word) not in holder], *tail),
            )
        if not resource or (resource == (verb,) and not self._is_collection(resource, reading)):
            resource = self.system
        action = (*phrase.manner, verb, *manner)
        return Name(operation, route, resource, action, tail, tuple(groups), reading.said, spare)

    def _object(
        self, phrase: Phrase, groups: list[Words], nouns: tuple[Words, ...], method: str
    ) -> tuple[Words, Words, str]:
        """The thing acted on, the words that go with the verb, and the shape of answer that the name asks for."""
        lexicon, words = self._lexicon, phrase.object
        thing: list[str] = []
        manner: list[str] = []
        for place, word in enumerate(words):
            if _is_version(word):
                if thing and place < len(words) - 1 and not word.isdigit():  # `listAppsV1Deployment`
                    groups.append(lexicon.noun(tuple(thing)))
                    thing = []
            elif (
                not thing
                and self._is_manner(word, method, is_last=place == len(words) - 1)
                and not _has(nouns, word)
            ):
                manner.append(word)
            elif word not in lexicon.filler or _has(nouns, word):
                thing.append(word)
        if len(thing) > 1 and thing[-1] in (method, "async") and not _has(nouns, thing[-1]):
            del thing[-1]
        if len(thing) > 1 and thing[-1] in ("batch", "bulk") and not _has(nouns, thing[-1]):
            manner.append(thing.pop())
        shape = ""
        shapes = lexicon.shapes if phrase.verb in lexicon.kinds or phrase.verb in lexicon.reading else ()
        while thing and thing[-1] in shapes and not _has(nouns, lexicon.singular(thing[-1])):
            shape = max(shape, thing.pop(), key=lambda word: (word in lexicon.list_shapes, word))
        return tuple(thing), tuple(manner), shape

    def _is_manner(self, word: str, method: str, *, is_last: bool) -> bool:
        if word == "collection":  # also a thing
            return not is_last
        return word in self._lexicon.manners or word == method != "post"

    def _tail(self, words: Words) -> Words:
        if not words:
            return words
        lexicon = self._lexicon
        tail = tuple([word for word in words if word not in lexicon.filler and not _is_version(word)])
        if len(tail) > _LONGEST_TAIL:  # its first phrase is enough
            ends = [place for place in range(2, _LONGEST_TAIL + 1) if tail[place] in lexicon.prepositions]
            tail = tail[: min(ends, default=0)]
        return () if tail == ("by", "id") else tail

    def _returns_list(self, operation: Operation, plural: bool, picked: bool) -> bool:
        response = operation.response
        schema = self._spec.resolve(response.schema) if response and response.schema else {}
        if schema.get("type") == "array":
            return plural or not picked
        if picked:
            return False
        has_records = operation.path.rstrip("/") in self._collections
        if (
            (has_records and plural)
            or operation.summary.startswith(("List ", "Lists "))
            or " list of " in operation.summary[:25]
        ):
            return True
        if not plural and not has_records:
            return False
        fields = schema.get("properties", {})
        if len(fields) <= _FIELDS_OF_A_WRAPPER:
            return True
        return plural and any(isinstance(each, dict) and "items" in each for each in fields.values())

    def _is_collection(self, resource: Words, reading: Reading) -> bool:
        lexicon = self._lexicon
        lasts = (step.words[-1] for step in reading.things if step.keys or lexicon.is_plural(step.words[-1]))
        return resource[-1] in map(lexicon.singular, lasts)

    def _noun(self, words: Words) -> Words:
        return (
            CURRENT_USER
            if len(words) == 1 and words[0] in self._lexicon.selves
            else self._lexicon.noun(words)
        )

    def _group(self, words: Words) -> Words:
        filler = self._lexicon.group_filler
        kept = tuple([word for word in words if word not in filler and not _is_version(word)])
        return self._noun(kept) if kept else ()

    def _tag(self, operation: Operation) -> Words:
        return self._group(self._lexicon.words(operation.tags[0])) if operation.tags else ()


def _holder(groups: list[Words], nouns: tuple[Words, ...], path_has_verb: bool) -> Words:
    """The resource, where the verb has no object of its own."""
    if not groups or not nouns:
        return (groups or nouns or [()])[-1]
    group = groups[-1]
    return group if not path_has_verb or len(group) > 1 or group in nouns[-2:] else nouns[-1]


def _is_version(word: str) -> bool:
    return word[-1].isdigit() and VERSION.fullmatch(word) is not None


def _has(nouns: tuple[Words, ...], word: str) -> bool:
    return any(word in noun for noun in nouns)
