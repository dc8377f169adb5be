"""Finders, which are the reads that list or search a resource, and which of them gives a parameter's id.

An example gives the sources of the first operation's last parameter, each with its field or `?`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from msgspec import Struct

from codegen.analysis.facts import Facts
from codegen.analysis.id_sources.references import IdParameter, Reference, is_only_a_verb
from codegen.analysis.id_sources.results import FIELDS, Records, list_of, lists_in, records
from codegen.analysis.lexicon import Lexicon
from codegen.analysis.routes import Step
from codegen.analysis.rules import Table
from codegen.analysis.steps import is_an_action
from codegen.analysis.wordlists import Entries, Word, word_set
from codegen.common.data import Schema
from codegen.common.patterns import pattern
from codegen.spec.model import Operation
from codegen.text.words import Words, folded
from codegen.yamlio.records import Record

_MOST_FINDERS = 8
_CLUE_LENGTH = 100
_DESCRIBED_ID = (
    r"(?i)\b(\w+?)(?:'s)? (?:id|uri)s?\b"
    r"|\b(?:id|uri)s? (?:of|for) (?:the |an? )?(\w++)(?! (?:type|group|status))"
)
_ASIDE = r"[(.;\n]| (?:if|when|unless) "


class IdWords(Record, frozen=True, kw_only=True):
    """words/parameters.yaml explains each."""

    identifiers: Entries = []
    opaque: Entries = []
    roles: Entries = []
    handles: Entries = []
    abbreviations: dict[str, Word] = {}


class FoundSource(Struct, frozen=True):
    facts: Facts
    field: str
    """A dotted path into the result. Empty if the spec does not tell."""
    guess: str = ""
    """The likeliest field, where `field` is empty."""
    has_schema: bool = True
    """False where the spec says nothing of the result's records."""


class Finders:
    """`result_of` gives an operation's result without the system's wrapper, and `plain` follows references."""

    def __init__(
        self,
        offered: Iterable[Facts],
        lexicon: Lexicon,
        words: IdWords,
        result_of: Callable[[Operation], Schema | None],
        plain: Callable[[Schema], Schema],
    ) -> None:
        self.plain, self._lexicon, self._result_of = plain, lexicon, result_of
        self.opaque, self.handles = word_set(words.opaque), " ".join(words.handles).split()
        self._identifiers, self._roles = word_set(words.identifiers), word_set(words.roles)
        self._abbreviations = words.abbreviations
        self.of: dict[Words, list[Facts]] = defaultdict(list)
        """By the resource that they find."""
        self._at: dict[object, list[Facts]] = defaultdict(list)
        self.current_user: Facts | None = None
        self._lists = cache(lambda facts: list(lists_in(result_of(facts.operation) or {}, plain, lexicon)))
        self._collection = cache(self._collection_of)
        self._of_parents: dict[object, list[FoundSource]] = {}
        reads = [facts for facts in offered if facts.effect.value == "read" and facts.effect.certain]
        for facts in sorted(reads, key=_effort):
            self._index(facts)

    def parameter(self, name: str, place: str, required: bool, schema: Schema) -> IdParameter | None:
        """None if it can't hold an id."""
        words = self._lexicon.words(name)
        if not words or place not in ("path", "query", "body"):
            return None
        if "enum" in schema or schema.get("type") in ("boolean", "object"):
            return None
        is_id = words[-1] in self.opaque or (required and words[-1] in self._identifiers)
        words = self._lexicon.noun(words)
        named = words[:-1] if is_id else words
        while len(named) > 1 and named[0] in self._roles and named not in self.of:
            named = named[1:]
        described = self._described(schema.get("description", "")) if len(named) < 3 else ()
        has_role = len(words) > 1 and words[0] in self._roles
        may_be_id = is_id or described or place == "path"
        return (
            IdParameter(name, place, schema, words, is_id, named, described, has_role, not required)
            if may_be_id
            else None
        )

    def sources(self, facts: Facts, parameter: IdParameter) -> list[FoundSource]:
        """At most two, the best first."""
        it, schema = Reference(facts, parameter), parameter.schema
        if it.ends_path:
            return SEARCHES.first(it, self) or []
        # Many operations share a parent's variable. The key holds all that the rules read of one, since
        # anything left out would make a draft depend on which operation a worker met first.
        kind = str(schema.get("type")), str(schema.get("format"))
        key = it.steps, parameter.name, it.owner, parameter.described, kind, facts.kind == "other"
        if key not in self._of_parents:
            self._of_parents[key] = SEARCHES.first(it, self) or []
        return self._of_parents[key]

    def listing(self, steps: tuple[Step, ...]) -> list[Facts]:
        """The finders of the collection that a path ends in."""
        return self._at.get(self._collection(steps), [])

    def named(self, resource: Words, it: Reference) -> list[Facts]:
        """Those of the caller's own parent first, then of all records, and of equals those in its area of the API."""

        def rank(finder: Facts) -> tuple[int, bool]:
            is_part = bool(finder.parents) and finder.parents[-1] in self.of and not _is_vague(resource, it)
            narrowness = 0 if not is_part else -1 if "{" in finder.operation.path else 1
            return narrowness, finder.route.steps[:1] != it.known[:1]

        found = sorted(self.of.get(resource, ()), key=rank)
        return [*found, self.current_user] if resource == ("user",) and self.current_user else found

    def best(self, finders: list[Facts], resource: Words, it: Reference) -> list[FoundSource]:
        """A search and a list, where there are both. A list of only some records is the last resort."""
        best: dict[str, FoundSource] = {}
        for finder in sorted(finders, key=_is_partial):
            role = "self" if finder is self.current_user else "search" if finder.kind == "search" else "list"
            is_wanted = role == "self" or not (role in best or (best and _is_partial(finder)))
            is_wanted = is_wanted and not UNFIT.first(finder, resource, it, self)
            if is_wanted and (source := self._source(finder, resource, it.parameter)):
                best[role] = source
        found = sorted(best.values(), key=lambda each: each.facts.kind != "search")
        found = [found[0], best["self"]] if "self" in best and len(found) > 1 else found[:2]
        return [each for each in found if each.field] or found[:1]  # one question is enough

    def _index(self, facts: Facts) -> None:
        steps, resource, noun = facts.route.steps, facts.resource.value, self._lexicon.noun
        ends_in_a_variable = bool(steps and steps[-1].keys)
        if facts.kind == "get" and not self.current_user and self._is_current_user(facts):
            self.current_user = facts
        is_list = facts.kind in ("list", "search") and not ends_in_a_variable
        if not (is_list or (facts.kind == "get" and facts.returns_list)):
            return
        names = {resource, (*facts.parents[-1], *resource)} if facts.parents else {resource}
        if steps and not ends_in_a_variable:
            self._at[self._collection(steps)].append(facts)
            if facts.things and resource[-1:] == noun(facts.things[-1])[-1:]:
                names.add(noun(facts.things[-1]))  # whatever its summary calls them
        if facts.kind == "search" and len(steps) == 1:  # a search over everything names its finds
            names |= {records.resource for records in self._lists(facts) if records.fields}
        short = self._abbreviations
        names |= {(*name[:-1], short[name[-1]]) for name in names if name and name[-1] in short}
        for name in filter(None, names):
            if len(self.of[name]) < _MOST_FINDERS:
                self.of[name].append(facts)

    def _is_current_user(self, facts: Facts) -> bool:
        operation, steps = facts.operation, facts.route.steps
        if not steps or len(steps[-1].words) != 1 or steps[-1].words[0] not in self._lexicon.selves:
            return False
        is_of_users = len(steps) == 1 or self._lexicon.noun(steps[-2].words) == ("user",)
        return is_of_users and not any(each.required for each in operation.parameters)

    def _collection_of(self, steps: tuple[Step, ...]) -> object:
        """A path without its verbs and its last variables."""
        nouns = [
            (self._lexicon.noun(step.words), len(step.keys))
            for step in steps
            if (step.keys and step is not steps[-1]) or not is_only_a_verb(step, self._lexicon)
        ]
        return (*nouns[:-1], nouns[-1][0]) if nouns else ()

    def _described(self, description: str) -> Words:
        """The resource in `Room ID` and `IDs of the albums`, if it has a finder."""
        text = description[:_CLUE_LENGTH]
        if not pattern(r" id|ids? |uri").search(text.lower()):
            return ()
        text, described_id = pattern(_ASIDE).split(text, maxsplit=1)[0], pattern(_DESCRIBED_ID)
        for found in described_id.finditer(text):
            after = described_id.match(text, found.end(1) + 1) if found[1] else found
            for word in (after and after[2], found[1]):
                if word and (resource := self._lexicon.noun(self._lexicon.words(word))) in self.of:
                    return resource
        return ()

    def _source(self, finder: Facts, resource: Words, parameter: IdParameter) -> FoundSource | None:
        """None if the result is known, and holds nothing that could be the id."""
        is_self = finder is self.current_user
        listed = None if is_self else list_of(resource, self._lists(finder))
        if not (listed and listed.fields):
            result = self.plain(self._result_of(finder.operation) or {})
            if result.get("type") in ("string", "integer", "number") or (_is_partial(finder) and not is_self):
                return None
            listed = records((), resource, result)
            if not (is_self and listed.fields):
                guess = self._field(listed, resource, parameter)[0]
                return FoundSource(finder, "", guess, has_schema=bool(guess))
        field, is_sure = self._field(listed, resource, parameter)
        path = ".".join((*listed.path, field))
        return FoundSource(finder, path if is_sure else "", path) if field else None

    def _field(self, listed: Records, resource: Words, parameter: IdParameter) -> tuple[str, bool]:
        """The field that holds the parameter's value, and whether the names leave no doubt."""
        fields, names, wanted = listed.fields, listed.names, parameter.schema

        def schema(name: str) -> Schema:
            return self.plain(field) if isinstance(field := fields[names[name]], dict) else {}

        if isinstance(name := FIELDS.first(parameter, resource, names), str):
            kind = "uuid" if wanted.get("format") == "uuid" else wanted.get("type")
            is_other_id = (kind, schema(name).get("type")) in (("uuid", "integer"), ("integer", "string"))
            has_two_ids = name != "id" and parameter.words[-1] == "id" and "id" in names
            if has_two_ids:  # a group's `groupId` may be its parent's
                return names["id"], False
            if "properties" not in schema(name) and not is_other_id:
                return names[name], True
        is_number = wanted.get("type") == "integer"
        handles = filter(names.__contains__, self.handles)
        likely = (each for each in handles if (schema(each).get("type") == "integer") == is_number)
        return names.get(next(likely, "id"), ""), False


def _is_partial(finder: Facts) -> bool:
    return finder.qualifier not in ((), ("all",)) or finder.kind == "get"


def _effort(facts: Facts) -> tuple[int, int, int]:
    operation = facts.operation
    required = sum([each.required for each in operation.parameters]) if facts.kind != "search" else 0
    return operation.path.count("{"), required, len(operation.path)


def _is_vague(resource: Words, it: Reference) -> bool:
    """A type or a status of what?"""
    return len(resource) == 1 and resource[0] in it.lexicon.dependent


def _keyed_parent(steps: tuple[Step, ...]) -> Words:
    """The last resource of which the path names one record."""
    return next((step.words for step in reversed(steps) if step.keys and step.words), ())


def _adds_it(it: Reference) -> bool:
    """The call puts the record into the collection that its path ends in."""
    kind = it.facts.kind
    return it.ends_path and (kind == "create" or (it.facts.operation.method == "PUT" and kind != "update"))


def _names_its_owner(it: Reference) -> bool:
    """`/orders/{id}`, `/orders/{order_no}` and `/individuals/{individual_contact_id}`, but not `/users/{login}`."""
    owner, named = it.owner, it.parameter.named
    is_longer = it.parameter.is_id and named[: len(owner)] == owner
    return bool(owner) and (not named or (it.in_path and (owner[-1] in named or is_longer)))


SEARCHES: Table[Reference, Finders, list[FoundSource]] = Table()
"""Where to look for a parameter's sources."""


@SEARCHES.row(
    "POST /menus takes:parentId; GET /menus returns:[id] => GET /menus id",
    but="POST /menus/{id}/notes takes:parentId; GET /menus returns:[id] => nothing",
)
def parent_is_of_the_same_resource(it: Reference, finders: Finders) -> list[FoundSource]:
    resource = it.facts.resource.value
    applies = it.parameter.is_id and it.parameter.named == ("parent",) and not it.in_path
    return finders.best(finders.named(resource, it), resource, it) if applies else []


@SEARCHES.row(
    "POST /mute takes:to=Room_ID; GET /rooms returns:[id] => GET /rooms id",
    but="POST /mute takes:hostId=Room_ID; GET /rooms returns:[id] => nothing",
)
def description_names_the_resource(it: Reference, finders: Finders) -> list[FoundSource]:
    """The name knows best, if it gives one."""
    parameter, resource = it.parameter, it.parameter.described
    is_named = parameter.named and (parameter.is_id or parameter.named in finders.of)
    applies = resource and not is_named and not it.in_path
    found = finders.best(finders.named(resource, it), resource, it) if applies else []
    return [each for each in found if each.field or parameter.words[-1] not in ("uri", "url")]


@SEARCHES.row(
    "DELETE /orders/{id}; GET /orders => GET /orders ?",
    "POST /user/delete takes:id; POST /user/list returns:[id] => POST /user/list id",
    but="GET /payments/{payment_request}; GET /payments => nothing",
)
def id_of_its_owner(it: Reference, finders: Finders) -> list[FoundSource]:
    parameter, named = it.parameter, it.parameter.named
    is_described_otherwise = not it.in_path and parameter.described not in ((), it.owner[-1:], it.owner)
    if not _names_its_owner(it) or is_described_otherwise:
        return []
    resource, listed = max(it.owner, named, key=len), finders.listing(it.steps)
    # Lists elsewhere hold other records of the same name, but a search finds these too.
    others = [
        each for each in finders.named(resource, it) if each.kind != "list" or not listed or _adds_it(it)
    ]
    is_key = parameter.is_id or named[-1] in (it.owner[-1], *finders.handles)
    return [each for each in finders.best(listed + others, resource, it) if is_key or each.field]


@SEARCHES.row(
    "POST /orders takes:customerId; GET /customers returns:[id] => GET /customers id",
    "POST /lists takes:user_id; GET /me returns:id => GET /me id",
    but="DELETE /calls/{messageId}; GET /calls; GET /messages returns:[id] => nothing",
)
def name_gives_the_resource(it: Reference, finders: Finders) -> list[FoundSource]:
    """But in `/voice/{messageId}` the id is that of a record which `/voice` lists, and no text message's."""
    resource = it.parameter.named
    if not resource or _names_its_owner(it):
        return []
    is_first_variable = it.in_path and not _keyed_parent(it.known)
    is_named_above = any(it.lexicon.noun(step.words) == resource for step in it.known)
    if is_first_variable and it.owner and finders.listing(it.steps) and not is_named_above:
        return []
    return finders.best(finders.named(resource, it), resource, it)


@SEARCHES.row(
    "GET /users/{login}; GET /users returns:[login] => GET /users login",
    "GET /issues/{index}; GET /issues returns:[id,number] => GET /issues ?",
    but="GET /users/{teamId}; GET /users returns:[id] => nothing",
)
def another_key_of_the_collection(it: Reference, finders: Finders) -> list[FoundSource]:
    found = finders.best(finders.listing(it.steps), it.owner, it) if it.owner and it.in_path else []
    return [each for each in found if each.field or it.parameter.name in finders.handles]


UNFIT: Table[Facts, Words, Reference, Finders, object] = Table()
"""When a finder of the right resource is still no source."""


@UNFIT.row(
    "GET /orders takes:orderId returns:[id] => nothing",
    but="GET /bills takes:orderId; GET /orders returns:[id] => GET /orders id",
)
def is_the_operation_itself(finder: Facts, resource: Words, it: Reference, finders: Finders) -> object:
    return finder is it.facts


@UNFIT.row(
    "POST /bills takes:userId; GET /analytics/users => nothing",
    but="POST /bills takes:userId; GET /admin/users => GET /admin/users ?",
)
def only_reports_on_the_records(finder: Facts, resource: Words, it: Reference, finders: Finders) -> object:
    is_report = any(
        is_an_action(step) and step.words[-1] not in resource for step in finder.route.steps[-2:-1]
    )
    return is_report and finder not in finders.listing(it.steps)


@UNFIT.row(
    "POST /orders takes:orderId; GET /orders returns:[id] => nothing",
    "POST /timers takes:id=Id_of_the_recording; GET /recordings returns:[id] => nothing",
    "POST /orders/submit takes:orderId; GET /orders returns:[id] => nothing",
    "PUT /teams/{t}/members/{id} addMember; GET /teams/{t}/members returns:[id] => nothing",
    but="POST /orders takes:parentOrderId; GET /orders returns:[id] => GET /orders id",
)
def cannot_hold_it_yet(finder: Facts, resource: Words, it: Reference, finders: Finders) -> object:
    """The call creates the record, or puts it into the collection that the finder lists."""
    facts, own = it.facts, it.facts.resource.value
    if (it.in_path or not it.parameter.named) and _adds_it(it) and finder in finders.listing(it.steps):
        return True
    creates = facts.kind == "create" or (
        facts.action.value in ("save", "submit") and it.parameter.is_optional
    )
    is_own = own[-len(resource) :] == resource or resource[-len(own) :] == own
    is_id = it.parameter.is_id or (it.parameter.described == own and it.parameter.name in it.lexicon.keys)
    is_new_id = creates and is_id and not (it.in_path or it.parameter.has_role)
    return is_new_id and (is_own or it.parameter.name.lower() == "id")


@UNFIT.row(
    "PUT /role takes:roleId,roleKey!; GET /role/list returns:[roleKey] => nothing",
    but="PUT /role takes:name,roleKey!; GET /role/list returns:[roleKey] => GET /role/list roleKey",
)
def holds_the_value_that_is_replaced(
    finder: Facts, resource: Words, it: Reference, finders: Finders
) -> object:
    """An update that finds its record by an id sets the record's other keys."""
    parameter = it.parameter
    if it.facts.kind != "update" or parameter.place != "body" or parameter.words[-1] in finders.opaque:
        return False
    ids = {"".join([*resource, "id"]), "id" if resource == it.facts.resource.value else ""}
    return any(folded(each.name) in ids for each in it.facts.evidence.arguments)


@UNFIT.row(
    "POST /bills takes:orderId; GET /shop/{key}/orders returns:[id] => nothing",
    but="POST /shop/{key}/bills takes:orderId; GET /shop/{key}/orders returns:[id] => GET /shop/{key}/orders id",
)
def needs_an_id_that_the_agent_lacks(
    finder: Facts, resource: Words, it: Reference, finders: Finders
) -> object:
    known = [it.lexicon.noun(step.words) for step in it.known if step.keys]
    needed = [it.lexicon.noun(step.words) for step in finder.route.steps if step.keys]
    return resource in needed or not all(map(known.__contains__, needed))


@UNFIT.row(
    "POST /orders takes:shopId; GET /shops takes:shopId! returns:[id] => nothing",
    but="POST /orders takes:shopId; GET /shops takes:shopId returns:[id] => GET /shops id",
)
def needs_the_same_id(finder: Facts, resource: Words, it: Reference, finders: Finders) -> object:
    operation = finder.operation
    names = [
        each.name
        for each in operation.parameters
        if each.required and (each.location != "path" or each.name.lower() not in finders.opaque)
    ]
    names += finders.plain(operation.body.schema).get("required", ()) if operation.body else ()
    same = (folded(it.parameter.name).removesuffix("s"), "".join([*resource, "id"]))
    return any(folded(name).removesuffix("s") in same for name in names)


@UNFIT.row(
    "POST /bills takes:userId; GET /badges/users returns:[id]; GET /badges => nothing",
    "GET /mail/config/{providerId}; GET /billing/providers returns:[id] => nothing",
    "POST /bills takes:typeId; GET /dict/types returns:[id] => nothing",
    but="POST /bills takes:userId; GET /system/users returns:[id] => GET /system/users id",
)
def lists_those_of_another_parent(finder: Facts, resource: Words, it: Reference, finders: Finders) -> object:
    own, steps = finder.resource.value, finder.route.steps
    before = own[: -len(resource)] if len(steps) > 1 else ()  # `payment`, of /payments/accounts
    parent = before if before in finders.of else sum(finder.parents[-1:], ())
    is_thing = it.in_path or (parent in it.facts.evidence.spec.collections and not _keyed_parent(steps))
    must_match = _is_vague(resource, it) or (is_thing and not it.lexicon.areas.issuperset(parent))
    if not (parent in finders.of or must_match) or finder in finders.listing(it.steps):
        return False
    at_hand = {word for step in it.known for word in it.lexicon.noun(step.words)}.union(resource)
    is_elsewhere = parent in finders.of and not _keyed_parent(steps) and steps[:1] != it.known[:1]
    return is_elsewhere or not at_hand.issuperset(parent)


@UNFIT.row(
    "DELETE /locations/services/{id}; GET /services returns:[id] => nothing",
    but="DELETE /admin/services/{id}; GET /services returns:[id] => GET /services id",
)
def lists_a_namesake_of_the_link(finder: Facts, resource: Words, it: Reference, finders: Finders) -> object:
    """Right under a collection, a bare id is that of a location's service, which is a record of its own."""
    above = it.known[-1] if it.in_path and it.known and not it.parameter.named else Step(())
    is_collection = above.words and not above.keys and it.lexicon.is_plural(above.words[-1])
    return is_collection and it.lexicon.singular(above.words[-1]) not in map(
        it.lexicon.singular, finder.route.words
    )


@UNFIT.row(
    "DELETE /users/{id}; GET /me returns:id => nothing",
    "POST /users/{id}/follow; GET /me returns:id => nothing",
    "POST /chats takes:target_user_id; GET /me returns:id => nothing",
    "POST /chats takes:user_ids; GET /me returns:id => nothing",
    but="GET /users/{id}; GET /me returns:id => GET /me id",
)
def is_the_caller_where_another_user_is_meant(
    finder: Facts, resource: Words, it: Reference, finders: Finders
) -> object:
    facts, parameter = it.facts, it.parameter
    acts_on_user = it.in_path and facts.kind == "other"
    is_another = parameter.has_role or parameter.name.lower().endswith("ids")
    return finder is finders.current_user and (
        is_another or acts_on_user or (facts.kind == "delete" and it.ends_path)
    )


@UNFIT.row(
    "GET /cases/{c}/notes/{n}/files/{id}; GET /cases/{c}/files returns:[id] => nothing",
    but="GET /cases/{c}/files/{id}; GET /files returns:[id] => GET /files id",
)
def lists_those_of_a_grandparent(finder: Facts, resource: Words, it: Reference, finders: Finders) -> object:
    return _names_its_owner(it) and _keyed_parent(finder.route.steps) not in ((), _keyed_parent(it.known))
