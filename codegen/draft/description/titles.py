"""What the method and path say of an operation: whether it is a basic one, and a title where the spec has none.

A title is built only for the few shapes of path in `TITLES`, from the spec's own words. Any other gets a question.
Nothing here depends on which operations are selected.
"""

from itertools import dropwhile

from codegen.analysis.facts import Facts
from codegen.analysis.routes import Step
from codegen.analysis.rules import Table
from codegen.analysis.steps import has_records, is_collection
from codegen.draft.vocabulary import Say
from codegen.manifest.paging import parameter_role
from codegen.text.words import Words, plural

_UNCOUNTABLE = frozenset({"data", "metadata", "media", "staff", "info", "information", "feedback", "history"})
_UNQUALIFIED = ((), ("all",), ("by", "id"))
_PLAIN_WRITES = frozenset({"create", "add", "insert", "update", "modify", "edit", "delete", "remove"})
"""`save` and `set` may create or update."""
_EMPTY_VERBS = frozenset({"do", "post", "put", "handle", "manage", "use", "call", "perform", "request"})
_ANY_RECORD = frozenset({"item", "entity", "record", "object", "resource", "external"})
_NO_STEP = Step(())


class Endpoint:
    """A path read as `parent/{id}/noun/{id}/verb`, of which only the noun must be there."""

    def __init__(self, facts: Facts, unspoken: frozenset[str]) -> None:
        """`unspoken` are the words that name nothing, such as `detail` and `all`."""
        self.facts, self.evidence, self.lexicon = facts, facts.evidence, facts.evidence.lexicon
        before = [_NO_STEP, _NO_STEP, *facts.evidence.steps[:-1]]
        self.last = facts.evidence.last
        words = tuple(dropwhile(self.lexicon.manners.__contains__, self.last.words))
        is_stored = has_records(self.last, self.evidence)
        verb = self.lexicon.verb(words[0]) if words and not is_stored else None
        self.verb = verb if verb and verb.name in (facts.action.value, facts.verbs[0].name) else None
        """The action, if the last step starts with it."""
        self.rest = words[1:] if self.verb else words
        said = tuple([word for word in self.rest if word not in unspoken])
        self.ends_in_noun = not self.verb and bool(said or is_stored)
        self.has_object = bool(self.verb and said) and self.rest[0] not in self.lexicon.prepositions
        self.step = self.last if self.ends_in_noun or self.has_object else before.pop()
        self.parent = before[-1]
        self.noun = self.lexicon.noun(said if self.has_object else self.step.words)
        self.keys = self.last.keys or self.step.keys
        """The variables that pick a record."""
        self.resource = resource = facts.resource.value
        is_certain = facts.action.certain and facts.resource.certain and bool(resource)
        is_same = is_certain and resource[-1:] == self.noun[-1:]
        is_noun = is_same and (self.step.words[-1] != resource[-1] or _is_noun(resource[-1], self))
        self.is_agreed = is_noun and not any(
            verb and not verb.also_noun for verb in map(self.lexicon.verb, resource)
        )
        """The noun is the resource that all the evidence points to."""
        self.is_basic = self.is_agreed and facts.kind != "other" and self._is_basic()
        """It lists, searches or adds to a collection, or gets, updates or deletes one of its records."""

    @property
    def is_collection(self) -> bool:
        if not self.has_object:
            return is_collection(self.step, self.evidence)
        return (
            self.noun == self.lexicon.noun(self.parent.words) or self.noun in self.evidence.spec.collections
        )

    def name(self, *, many: bool = False) -> str:
        """The resource, after its parent where that is part of the name, as in `/accounts/comment`."""
        *before, last = self.resource
        parent = self.lexicon.noun(self.parent.words)
        if not (before or self.parent.keys or last in parent) and parent in self.facts.parents[-1:]:
            belongs = self.facts.needs_parent or is_collection(self.parent, self.evidence)
            before = list(parent) if belongs and _is_noun(parent[-1], self) else []
        if many:
            spelt = (word for word in self.step.words if word != last == self.lexicon.singular(word))
            last = next(spelt, plural(last) if self.is_countable else last)
        return " ".join((*before, last))

    @property
    def owner(self) -> str:
        """The parent, if the path names one record of it."""
        parent, keys = self.lexicon.noun(self.parent.words), self.parent.keys
        is_named = keys and is_collection(self.parent, self.evidence) and self._picks(keys[-1], parent)
        return " ".join(parent) if is_named and _is_noun(parent[-1], self) else ""

    @property
    def is_countable(self) -> bool:
        noun = self.resource[-1]
        return noun not in _UNCOUNTABLE and plural(noun) != noun and not noun.endswith(("ics", "ts", "gs"))

    @property
    def picks_one(self) -> bool:
        if self.changes_many or not (self.keys and self._picks(self.keys[-1], self.noun)):
            return False
        return len(self.keys) == 1 or self.noun[-1].startswith(self.keys[-1])  # /repos/{owner}/{repo}

    @property
    def changes_many(self) -> bool:
        """`PUT /users`, or a write that takes a list of records."""
        facts, body = self.facts, self.facts.operation.body
        is_plural = self.evidence.ends_in_a_plural and facts.kind != "create"
        is_bulk = facts.manner not in ((), ("partial",))
        if self.keys:
            return self.keys[-1].lower().endswith("ids")
        return is_plural or is_bulk or bool(body and "items" in body.schema)

    def _picks(self, variable: str, noun: Words) -> bool:
        """Not `/versions/{page}` or `/stats/{inbox_id}`, but `/teams/{id}/members/{user_id}`."""
        *whose, last = self.lexicon.noun(self.lexicon.words(variable)) or ("",)
        is_own = any(word[:3] in "".join(noun) or word in _ANY_RECORD for word in whose)
        is_link = noun == self.noun and bool(self.parent.keys)
        return not parameter_role(variable) and (last != "id" or not whose or is_own or is_link)

    def _is_basic(self) -> bool:
        facts, it, kind = self.facts, self.evidence, self.facts.kind
        if not (
            facts.effect.certain and facts.qualifier in _UNQUALIFIED and facts.manner in ((), ("partial",))
        ):
            return False
        has_object = it.summary.word and facts.operation.summary.isascii()
        if not self.is_collection or (
            has_object and self.resource[-1] not in self.lexicon.noun(it.summary.thing)
        ):
            return False
        if any(verb.name in ("download", "export") for verb in (*facts.verbs, it.summary.verb)):
            return False
        if kind in ("list", "search"):
            return not self.keys
        if kind == "get":
            takes_id = not self.keys and any(
                each.name == "id" and each.location == "query" for each in facts.operation.parameters
            )
            return (self.picks_one or takes_id or facts.qualifier == ("by", "id")) and not facts.returns_list
        if facts.action.value not in _PLAIN_WRITES or any(verb.kind != kind for verb in facts.verbs):
            return False
        if not (
            self.ends_in_noun or self.has_object or (self.verb and not self.rest)
        ):  # PUT /users/{id}/edit-info
            return False
        if self.keys:
            # PUT /default-groups/{groupId}, with no body, puts the group into the collection.
            is_bare_put = (
                it.method == "PUT" and not facts.operation.body and "GET" not in it.here.record_methods
            )
            only_links = is_bare_put and self.keys[-1].lower() not in ("id", "pk")
            return kind != "create" and self.picks_one and not only_links
        is_stored = self.verb or "GET" in it.here.methods or it.here.has_records or it.status == "201"
        return bool(is_stored) and not self.changes_many  # POST /stats/{id}/dots may well count them


def built_title(it: Endpoint, say: Say) -> str:
    """`List attachments for one case`, or nothing."""
    if not (it.facts.action.certain and (found := TITLES.first(it))):
        return ""
    verb, resource, owner = found
    title = say("title", verb=verb.replace("_", " "), thing=resource).strip()
    return capital(say("title_of", title=title, parent=owner) if owner not in resource else title)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _is_noun(word: str, it: Endpoint) -> bool:
    """`/orders/status/canceled`, `/me/personal` and `/node/api` end in none."""
    lexicon, verb = it.lexicon, it.lexicon.verb(word)
    if word in ("all", "api") or word in lexicon.prepositions or (verb and not verb.also_noun):
        return False
    is_modifier = lexicon.is_adjective(word) or word.endswith(("ing", "al", "ic"))
    return not is_modifier or word in it.evidence.spec.plural_nouns


TITLES: Table[Endpoint, tuple[str, str, str] | None] = Table()
"""A title's verb, its object and the object's owner. An example gives the title, or `?` for a question."""


@TITLES.row("POST /auth/logout => Log out", but="POST /auth/logout/all => ?")
def signs_in_or_out(it: Endpoint) -> tuple[str, str, str] | None:
    return (
        ("log", it.last.words[0][3:], "") if it.verb and it.last.words in (("login",), ("logout",)) else None
    )


@TITLES.row(
    "GET /Reward/GetRecentRewards => Get recent rewards",
    "POST /users/{id}/reset_password => Reset password for one user",
    "PUT /job/changeStatus => Change job status",
    but="POST /jobs/{id}/upload_url => ?",
)
def last_step_has_verb_and_object(it: Endpoint) -> tuple[str, str, str] | None:
    said = [word for word in it.evidence.path.thing if word in it.rest and word not in it.lexicon.shapes]
    if not (it.verb and it.has_object and said and _is_noun(said[-1], it)) or it.verb.name in _EMPTY_VERBS:
        return None
    evidence, is_handler_name = it.evidence, not it.last.location.rpartition("/")[2].islower()
    is_confirmed = not evidence.id_is_generated and evidence.id.verb.name == it.verb.name
    if it.verb.also_noun and not (is_handler_name or is_confirmed):
        return None
    methods = evidence.spec.neighbours(it.parent.location).all_methods
    means_its_methods = not evidence.spec.writes_by_get or not methods.isdisjoint(("PUT", "PATCH"))
    if evidence.is_safe and not it.verb.reads and means_its_methods:
        return None  # GET /users/update_template may well download one
    manner = it.last.words[: -len(it.rest) - 1]
    resource = it.name() if it.is_agreed and it.rest == it.resource else " ".join(it.rest)
    return " ".join((*manner, it.verb.name)), resource, it.owner


@TITLES.row(
    "GET /cases/{id}/notes => List notes for one case",
    "POST /users; GET /users => Create user",
    but="DELETE /messages/{logId}; GET /logs => ?",
)
def basic_operation(it: Endpoint) -> tuple[str, str, str] | None:
    many = it.facts.kind in ("list", "search")
    return (it.facts.action.value, it.name(many=many), it.owner) if it.is_basic else None


@TITLES.row(
    "PUT /users => Update users", "POST /areas/deleteAll => Delete all areas", but="PUT /users/active => ?"
)
def write_to_a_whole_collection(it: Endpoint) -> tuple[str, str, str] | None:
    facts = it.facts
    is_plain = it.is_agreed and facts.action.value in _PLAIN_WRITES and facts.qualifier in _UNQUALIFIED
    if not (is_plain and not it.has_object and it.is_collection and it.changes_many):
        return None
    return facts.action.value, "all " * ("all" in it.last.words) + it.name(many=True), it.owner


@TITLES.row(
    "POST /invoices/{id}/send => Send invoice",
    "POST /tasks/reorder => Reorder tasks",
    "POST /bills/{id}/mark_as_paid => Mark bill as paid",
    but="POST /places/{id}/run/{action} => ?",
)
def action_after_its_collection(it: Endpoint) -> tuple[str, str, str] | None:
    if not (it.verb and it.is_agreed and it.is_collection) or it.verb.name in _EMPTY_VERBS:
        return None
    if (it.keys and not it.picks_one) or (it.last.keys and it.step.keys):
        return None
    if it.rest and not (len(it.rest) > 1 and it.rest[0] in it.lexicon.prepositions - {"and", "or", "if"}):
        return None
    is_plural = (
        it.lexicon.is_plural(it.step.words[-1]) and not it.keys and it.facts.kind not in ("get", "create")
    )
    many = is_plural or it.facts.kind in ("list", "search") or it.verb.name == "count"
    return it.verb.name, " ".join((it.name(many=many), *it.rest)), it.owner


@TITLES.row(
    "GET /scripts/diffs/{a}/{b} getScriptDiffs => Get script diffs",
    but="POST /audit/trend updateAuditEntries => ?",
)
def operation_id_has_verb_and_object(it: Endpoint) -> tuple[str, str, str] | None:
    """It must have the path's last words too, since ids are pasted as freely as summaries."""
    phrase, facts = it.evidence.id, it.facts
    if not (phrase.sure and facts.resource.certain and it.resource and _is_noun(it.resource[-1], it)):
        return None
    said = it.lexicon.noun(phrase.thing)
    is_whole = said == it.resource and not (phrase.tail or phrase.before or phrase.manner or facts.qualifier)
    is_action = (
        phrase.verb.name in (facts.action.value, facts.verbs[0].name) and phrase.verb.name not in _EMPTY_VERBS
    )
    is_about_path = "".join(it.noun) in "".join(said)
    return (
        (phrase.verb.name, " ".join(phrase.thing), "") if is_whole and is_action and is_about_path else None
    )


@TITLES.row("GET /users/me => Get current user", but="GET /shops/me => ?")
def signed_in_user(it: Endpoint) -> tuple[str, str, str] | None:
    is_self = it.resource == ("user",) and it.facts.qualifier == ("current",) and not it.keys
    return (it.facts.action.value, "current user", "") if is_self and it.facts.kind != "other" else None


@TITLES.row(
    "GET /me/profile => Get profile",
    "PUT /profile; GET /profile => Update profile",
    but="PUT /profile => ?",
)
def single_resource(it: Endpoint) -> tuple[str, str, str] | None:
    """The method alone says enough of a read, and of a change to what can be read back."""
    facts, here, words = it.facts, it.evidence.here, it.last.words
    is_placed = it.owner or not it.parent.keys  # `/stats/{inbox_id}/volume` is of what?
    is_plain = it.is_agreed and it.ends_in_noun and is_placed and not it.keys and facts.effect.certain
    if not (is_plain and _is_noun(words[-1], it)) or any(map(it.lexicon.verb, words[:-1])):
        return None
    verb = {"GET": "get", "PUT": "update", "PATCH": "update", "DELETE": "delete"}.get(facts.operation.method)
    if not verb or "GET" not in here.methods or facts.kind not in (verb, "list"):
        return None
    return verb, it.name(many=it.evidence.ends_in_a_plural), it.owner
