"""A path read as `parent/{id}/noun/{id}/verb`, and whether its operation is one of the basic ones.

A basic operation lists, searches or adds to a collection, or gets, updates or deletes one of its records, so that
a stock phrase is true of it. Nothing here depends on which operations are selected.
"""

from functools import lru_cache

from codegen.analysis.facts import Facts
from codegen.analysis.lexicon import Lexicon
from codegen.analysis.resources import group_name
from codegen.analysis.routes import Step
from codegen.analysis.rules import Table
from codegen.analysis.steps import has_records, is_an_action, is_collection, is_keyed_by_another
from codegen.manifest.paging import parameter_role
from codegen.text.words import Words, folded, plural

PLAIN_WRITES = frozenset({"create", "add", "insert", "update", "modify", "edit", "delete", "remove"})
"""`save` and `set` may create or update."""
ON_A_COLLECTION = frozenset("count import export upload download reorder sort sync merge prune".split())
"""Verbs that may well act on all the records. `/users/refresh` refreshes a token."""
UNQUALIFIED = ((), ("all",), ("by", "id"))
_UNCOUNTABLE = frozenset(
    "data metadata media staff crew personnel equipment info information feedback history".split()
)
_ANY_RECORD = frozenset({"item", "entity", "record", "object", "resource", "external"})
_ONLY_LINKED = (("role",), ("permission",), ("member",), ("user",))
_NO_STEP = Step(())


@lru_cache(maxsize=8)
def _empty_words(lexicon: Lexicon) -> frozenset[str]:
    """Those that name nothing, such as `detail` and `all`."""
    return lexicon.shapes | lexicon.manners | lexicon.selves | lexicon.filler | {"by", "id"}


class ResourcePath:
    def __init__(self, facts: Facts) -> None:
        it, lexicon = facts.evidence, facts.evidence.lexicon
        self.facts, self.evidence, self.lexicon, self.last = facts, it, lexicon, it.last
        self.resource, self.kind = facts.resource.value, facts.kind
        words, empty_words = it.last.words, _empty_words(lexicon)
        while words and words[0] in lexicon.manners:
            words = words[1:]
        holds_records = has_records(it.last, it)
        verb = lexicon.verb(words[0]) if words and not holds_records else None
        self.verb = verb if verb and verb.name in (facts.action.value, facts.verbs[0].name) else None
        """The action, if the last step starts with it."""
        self.rest = words[1:] if self.verb else words
        """The last step's words after that verb."""
        nouns = tuple([word for word in self.rest if word not in empty_words])
        self.ends_in_noun = (
            not self.verb and (verb is None or verb.also_noun) and bool(nouns or holds_records)
        )
        self.has_object = bool(self.verb and nouns) and self.rest[0] not in lexicon.prepositions
        steps = [_NO_STEP, _NO_STEP, _NO_STEP, *it.steps]
        self.parent, self.step = steps[-2:] if self.ends_in_noun or self.has_object else steps[-3:-1]
        self.noun = lexicon.noun(nouns if self.has_object else self.step.words)
        self.keys = it.last.keys or self.step.keys
        is_certain = facts.action.certain and facts.resource.certain and bool(self.resource)
        self.names_resource = is_certain and self.resource[-1:] == self.noun[-1:] and not self._id_disagrees()
        """The path's noun is the resource that all the evidence points to."""
        self.is_collection = self.names_resource and self._is_collection()
        self.is_basic = self.is_collection and self.kind != "other" and not NOT_BASIC.first(self)

    def name(self, *, many: bool = False) -> str:
        """The resource in the path's words, after its parent where that is part of the name: `/accounts/comment`."""
        said = self.evidence.nouns - self.lexicon.areas
        *before, last = self.resource  # an id may have added `admin`, or a verb that the table lacks
        before = [word for word in dict.fromkeys(before) if word in said or word in self.noun]
        parent = self.lexicon.noun(self.parent.words)
        if not (before or self.parent.keys or last in parent) and parent in self.facts.parents[-1:]:
            belongs = self.facts.needs_parent or is_collection(self.parent, self.evidence)
            is_thing = self.is_noun(parent[-1]) and not self.lexicon.areas.issuperset(parent)
            before = list(parent) if belongs and is_thing else []
        if many:
            in_path = (word for word in self.step.words if word != last == self.lexicon.singular(word))
            last = next(in_path, plural(last) if self.is_countable else last)
        return " ".join((*before, last))

    @property
    def owner(self) -> str:
        """The parent, if the path names one record of it."""
        parent, keys = self.lexicon.noun(self.parent.words), self.parent.keys
        is_named = keys and is_collection(self.parent, self.evidence) and self._is_key_of(parent, keys[-1])
        return " ".join(parent) if is_named and self.is_noun(parent[-1]) else ""

    @property
    def action(self) -> str:
        """A bare POST below a record may create what it adds, or only link it. `add` is true of both."""
        action, spec = self.facts.action, self.evidence.spec
        may_link = spec.collections[self.noun] > 1 or self.noun[-1:] in _ONLY_LINKED
        return (
            "add"
            if self.kind == "create" and action.source == "shape" and self.parent.keys and may_link
            else action.value
        )

    @property
    def is_countable(self) -> bool:
        noun = self.resource[-1]
        return noun not in _UNCOUNTABLE and plural(noun) != noun and not noun.endswith(("ics", "ts", "gs"))

    @property
    def picks_one(self) -> bool:
        """Its variables pick one record, as those of `/repos/{owner}/{repo}` and `/teams/{id}/members/{user_id}` do."""
        if not self.keys or self.takes_many:
            return False
        key = self.keys[-1]
        is_own = self._is_key_of(self.noun, key) or (bool(self.parent.keys) and not parameter_role(key))
        is_filter = self.evidence.here.record_methods == {"GET"} and not self._looks_like_a_key(key)
        return is_own and not is_filter and (len(self.keys) == 1 or "".join(self.noun[-1:]).startswith(key))

    @property
    def takes_id(self) -> bool:
        """An argument outside the path picks one record."""
        body = self.facts.operation.body
        is_list = body is not None and "items" in self.evidence.resolve(body.schema)
        return self._takes("id", "".join((*self.noun, "id"))) and not is_list

    def _takes(self, *names: str) -> bool:
        arguments = self.evidence.arguments
        return any(
            folded(each.name) in names for each in arguments if each.place != "path" and not each.within
        )

    @property
    def takes_many(self) -> bool:
        """`PUT /users`, `DELETE /users/{ids}`, or a write whose body is a list."""
        if self.keys:
            return self.keys[-1].lower().endswith("ids")
        body, is_bulk = self.facts.operation.body, self.facts.manner not in ((), ("partial",), ("request",))
        is_one = self.lexicon.noun(self.evidence.id.thing) == self.evidence.id.thing != ()  # `updateUser`
        is_plural = self.evidence.ends_in_a_plural and self.kind != "create" and not is_one
        if is_plural or is_bulk or not body:
            return is_plural or is_bulk
        fields = [each.schema for each in self.evidence.arguments if each.place == "body"]
        return "items" in body.schema or (len(fields) == 1 and "items" in fields[0])

    @property
    def prose_disagrees(self) -> bool:
        """The operation's own words name some object, and not the resource. Chinese can't be compared."""
        facts, it = self.facts, self.evidence
        summary, paths = it.summary, it.spec.paths_with(facts.operation.summary)
        if paths == 1 and it.spec.is_pasted(facts.operation.summary):  # its noun holds for all the methods
            summary = it.phrases.prose(facts.operation.summary, "summary")
        is_own = paths <= 2 if summary.word else facts.summary_fits
        said = summary if summary.words and is_own else it.description
        if not ("".join(said.words).isascii() and (said is summary or facts.description_fits)):
            return False
        nouns = [
            word
            for word in (said.thing if said.word else said.words)
            if word not in _empty_words(self.lexicon)
        ]
        text = "".join(self.lexicon.noun(tuple(nouns)))
        if self.kind == "list":  # "Get the guest users policy" lists no users
            text = text if self.resource and text.endswith(self.resource[-1]) else ""
        return bool(nouns) and not (self.resource and self.resource[-1] in text)

    def is_noun(self, word: str) -> bool:
        """`/orders/status/canceled`, `/me/personal` and `/node/api` end in none."""
        lexicon, verb = self.lexicon, self.lexicon.verb(word)
        if word in ("all", "api") or word in lexicon.prepositions or (verb and not verb.also_noun):
            return False
        is_modifier = word == "admin" or lexicon.is_adjective(word) or word.endswith(("ing", "al", "ic"))
        return not is_modifier or word in self.evidence.spec.plural_nouns

    def _id_disagrees(self) -> bool:
        """`createMember` on `/membership-management/create`, with no summary to settle it."""
        it, lexicon = self.evidence, self.lexicon
        if it.id_is_generated:
            return False
        if it.id.tail[:1] in (("to",), ("from",), ("with",)) and self.resource[-1] in set(
            lexicon.noun(it.id.tail)
        ) - set(lexicon.noun(it.id.thing)):
            return True  # `addToCart` adds no cart
        nouns = [word for word in it.id.thing if word not in _empty_words(lexicon) and not lexicon.verb(word)]
        if not nouns or self.resource[-1] in "".join(lexicon.noun((*it.id.words, *it.summary.words))):
            return False
        noun = lexicon.singular(nouns[-1])
        return noun not in it.nouns or noun in self.resource[:-1]  # `stopApp` stops no app lifecycle

    def _is_collection(self) -> bool:
        # `/settings/level3` names no thing, and what is added to a `/cart` is no cart.
        if not self.resource[-1].isalpha() or not self.lexicon.nouns.carts.isdisjoint(self.step.words[-1:]):
            return False
        if self.kind == "create" and self.parent.keys and self._takes("".join((*self.noun, "id"))):
            return False  # it links a record that exists
        if self.has_object:  # /Quizzes/GetQuiz
            return (
                self.noun == self.lexicon.noun(self.parent.words)
                or self.noun in self.evidence.spec.collections
            )
        return is_collection(self.step, self.evidence) or self._has_a_controller()

    def _has_a_controller(self) -> bool:
        """`UserController_findAll` on `/user`, or `getById` under the tag `user-controller`."""
        it, lexicon = self.evidence, self.lexicon
        is_bare = it.id.verb.kind != "other" and _empty_words(lexicon).issuperset(it.id.words[1:])
        groups = (*it.groups[-1:], *map(lexicon.words, it.operation.tags[:1]))
        is_named = any(group_name(each, lexicon) == self.noun for each in groups)
        here = it.spec.neighbours(self.step.location)
        is_picked = self.keys or (
            self.kind in ("list", "create") and (here.has_children or len(here.methods) > 1)
        )
        return (
            bool(is_bare and is_named and is_picked)
            and not it.id_is_generated
            and self.is_noun(self.noun[-1])
        )

    def _looks_like_a_key(self, variable: str) -> bool:
        """`{commune}` in `/polls/{commune}` does not."""
        words = self.lexicon.noun(self.lexicon.words(variable))
        return any(word in self.lexicon.keys or word[:3] in "".join(self.noun) for word in words)

    def _is_any_record(self, word: str) -> bool:
        return word in _ANY_RECORD and (word,) not in self.evidence.spec.collections

    def _is_key_of(self, noun: Words, variable: str) -> bool:
        """Not in `/versions/{page}` or `/stats/{inbox_id}`."""
        *whose, last = self.lexicon.noun(self.lexicon.words(variable)) or ("",)
        is_own = not whose or any(word[:3] in "".join(noun) or self._is_any_record(word) for word in whose)
        return (is_own or last != "id") and not parameter_role(variable)


NOT_BASIC: Table[ResourcePath, object] = Table()
"""When a get, list, search, create, update or delete on a collection is something more special."""


@NOT_BASIC.row("GET /pets/findByStatus => special", but="GET /pets/all => basic")
def is_qualified(it: ResourcePath) -> object:
    facts = it.facts
    return (
        not facts.effect.certain
        or facts.qualifier not in UNQUALIFIED
        or (it.kind == "list" and "my" in (it.resource[0], *sum(facts.parents[-1:], ())))
        or facts.manner not in ((), ("partial",))
    )


@NOT_BASIC.row(
    'PATCH /payments/{id} "Update case reference" => special',
    'GET /stores about:"Public products on sale." => special',
    but='PATCH /payments/{id} "Update a payment" => basic',
)
def prose_has_another_object(it: ResourcePath) -> object:
    return it.prose_disagrees


@NOT_BASIC.row(
    "GET /messages/{logId} => special",
    "GET /comments/{id} returns:[text] => special",
    but="GET /teams/{id}/boards/{projectId} => basic",
)
def variable_picks_no_record(it: ResourcePath) -> object:
    is_on_one = it.kind in ("update", "delete") or (it.kind == "get" and not it.facts.returns_list)
    return it.keys and not (is_on_one and it.picks_one)


@NOT_BASIC.row(
    'GET /users/{id} "Get all users"; GET /users => special',
    "GET /meter-values/{id} => special",
    "GET /reviews/branches/{branchId} => special",
    but='GET /users/{id} "Get a user" => basic',
)
def get_may_return_the_records_of_another(it: ResourcePath) -> object:
    here = it.evidence.here
    is_filter = not (here.methods or it.parent.keys) and it.lexicon.is_plural("".join(it.parent.words[-1:]))
    is_unknown = it.keys and not it.has_object and (is_filter or is_keyed_by_another(it.step, it.evidence))
    return it.kind == "get" and (is_unknown or "all" in it.evidence.summary.thing)


@NOT_BASIC.row("HEAD /images/{id} getImage => special", but="GET /images/{id} getImage => basic")
def returns_only_headers(it: ResourcePath) -> object:
    return it.facts.operation.method == "HEAD"


@NOT_BASIC.row(
    'POST /reviews/{id}/reviewers "Add reviewers" status:201 => special',
    but='POST /reviews/{id}/reviewers "Add a reviewer" status:201 => basic',
)
def prose_adds_several(it: ResourcePath) -> object:
    evidence = it.evidence
    said = evidence.summary if evidence.summary.word else evidence.description
    return it.kind == "create" and it.parent.keys and any(map(it.lexicon.is_plural, said.thing[-1:]))


@NOT_BASIC.row("GET /stats/orders => special", but="GET /shop/orders => basic")
def only_concerns_the_records(it: ResourcePath) -> object:
    return is_an_action(it.parent)


@NOT_BASIC.row("GET /users/info => special", but="GET /users/info takes:id => basic")
def get_takes_no_id(it: ResourcePath) -> object:
    if it.kind != "get" or it.keys:
        return False
    takes_id = any(each.name == "id" and each.location == "query" for each in it.facts.operation.parameters)
    return it.facts.returns_list or not (takes_id or it.facts.qualifier == ("by", "id"))


@NOT_BASIC.row(
    "POST /tags/save => special", "PUT /tags/{id}/edit-info => special", but="POST /tags/edit => basic"
)
def write_is_not_plain(it: ResourcePath) -> object:
    if it.facts.effect.value == "read":
        return False
    is_plain = it.facts.action.value in PLAIN_WRITES and all(verb.kind == it.kind for verb in it.facts.verbs)
    return not (is_plain and (it.ends_in_noun or it.has_object or (it.verb and not it.rest)))


@NOT_BASIC.row("PUT /tags; GET /tags => special", but="PUT /tag; GET /tag; GET /tag/{id} => basic")
def writes_many(it: ResourcePath) -> object:
    return it.facts.effect.value != "read" and it.takes_many


@NOT_BASIC.row(
    "PUT /default-groups/{groupId} => special", but="PUT /default-groups/{groupId} takes:name => basic"
)
def put_only_adds_to_the_collection(it: ResourcePath) -> object:
    is_bare_put = it.evidence.method == "PUT" and it.keys and not it.facts.operation.body
    return (
        is_bare_put
        and it.keys[-1].lower() not in ("id", "pk")
        and "GET" not in it.evidence.here.record_methods
    )


@NOT_BASIC.row(
    "PUT /articles/toc/{id} => special",
    "GET /fiscal; GET /fiscal/{id} => special",
    but="PUT /article/{id}; GET /article/{id} => basic",
)
def singular_word_is_no_record(it: ResourcePath) -> object:
    """It is an adjective, or a name for what one handler does."""
    noun, spec = it.noun[-1], it.evidence.spec
    if it.has_object or noun in spec.plural_nouns:
        return False
    methods = spec.neighbours(it.step.location).all_methods
    is_lone = len(methods) < 2 and "GET" not in methods and it.noun not in spec.records
    is_named = noun in it.lexicon.noun(it.evidence.id.thing + it.evidence.summary.thing)
    return not is_named and ((is_lone and it.keys) or not it.is_noun(noun))


@NOT_BASIC.row("POST /maps/dots => special", but="POST /maps/dots status:201 => basic")
def nothing_shows_that_it_is_stored(it: ResourcePath) -> object:
    here, is_written = it.evidence.here, it.facts.effect.value != "read" and not (it.verb or it.keys)
    return is_written and not ("GET" in here.methods or here.has_records or it.evidence.status == "201")
