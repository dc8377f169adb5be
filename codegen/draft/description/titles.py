"""A title for an operation that has no summary: `List attachments for one case`.

One is built only for the few shapes of path in `TITLES`, from the spec's own words. Any other gets a question.
"""

from codegen.analysis.lexicon import CURRENT_USER
from codegen.analysis.rules import Table
from codegen.analysis.steps import is_an_action
from codegen.draft.description.resource_path import ON_A_COLLECTION, PLAIN_WRITES, UNQUALIFIED, ResourcePath
from codegen.draft.vocabulary import Say

_EMPTY_VERBS = frozenset(
    {"do", "post", "put", "handle", "manage", "use", "call", "perform", "request", "exists", "wait"}
)
_LONGEST_WORD = 24
_WITH_OWNER = {"add": "title_to", "remove": "title_from"}
_VERB_OF_METHOD = {"GET": "get", "PUT": "update", "PATCH": "update", "DELETE": "delete"}

VerbAndObject = tuple[str, str] | None
TITLES: Table[ResourcePath, VerbAndObject] = Table()
"""An example gives the title, or `?` for a question."""


def built_title(it: ResourcePath, say: Say) -> str:
    if not (it.facts.action.certain and (found := TITLES.first(it))) or found[0] in _EMPTY_VERBS:
        return ""
    verb, resource = found
    is_run_together = any(len(word) > _LONGEST_WORD for word in resource.split())
    if is_run_together or it.lexicon.singular(resource) == verb:  # "List lists"
        return ""
    title = say("title", verb=verb.replace("_", " "), thing=resource)
    owner = it.owner if it.names_resource or it.has_object else ""
    return capital(
        title if owner in resource else say(_WITH_OWNER.get(verb, "title_of"), title=title, parent=owner)
    )


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@TITLES.row("POST /auth/logout => Log out", but="POST /auth/logout/all => ?")
def signs_in_or_out(it: ResourcePath) -> VerbAndObject:
    is_whole = it.verb and it.last.words in (("login",), ("logout",))
    return ("log", it.last.words[0].removeprefix("log")) if is_whole else None


@TITLES.row(
    "GET /Reward/GetRecentRewards => Get recent rewards",
    "POST /users/{id}/reset_password => Reset password for one user",
    "PUT /job/changeStatus => Change job status",
    but="POST /jobs/{id}/upload_url => ?",
)
def last_step_has_verb_and_object(it: ResourcePath) -> VerbAndObject:
    evidence = it.evidence
    said = [word for word in evidence.path.thing if word in it.rest and word not in it.lexicon.shapes]
    if not (it.verb and it.has_object and said and it.is_noun(said[-1])):
        return None
    if evidence.spec.is_stock_step(it.last) and not it.owner:
        return None  # `GetAllLite`, on every controller, names none of their records
    is_handler_name = not it.last.location.rpartition("/")[2].islower()
    is_in_id = not evidence.id_is_generated and evidence.id.verb.name == it.verb.name
    if it.verb.also_noun and not (is_handler_name or is_in_id):
        return None
    has_put = not evidence.spec.neighbours(it.parent.location).all_methods.isdisjoint(("PUT", "PATCH"))
    if evidence.is_safe and not it.verb.reads and (has_put or not evidence.spec.writes_by_get):
        return None  # GET /users/update_template may well download one
    verb = " ".join((*it.last.words[: -len(it.rest) - 1], it.verb.name))
    return verb, it.name() if it.names_resource and it.rest == it.resource else " ".join(it.rest)


@TITLES.row(
    "GET /cases/{id}/notes => List notes for one case",
    "POST /users; GET /users => Create user",
    "POST /dish save; GET /dish/{id} => Save dish",
    "GET /dish/page => List dishes",
    but="DELETE /messages/{logId}; GET /logs => ?",
)
def basic_operation(it: ResourcePath) -> VerbAndObject:
    saves_one = it.facts.action.value == "save" and it.is_collection and it.ends_in_noun and not it.takes_many
    many = it.kind in ("list", "search")
    return (it.action, it.name(many=many)) if it.is_basic or saves_one else None


@TITLES.row(
    "PUT /users => Update users", "POST /areas/deleteAll => Delete all areas", but="PUT /users/active => ?"
)
def write_to_many_records(it: ResourcePath) -> VerbAndObject:
    is_plain = it.facts.action.value in PLAIN_WRITES and it.facts.qualifier in UNQUALIFIED
    if not (is_plain and it.is_collection and it.takes_many and not it.has_object):
        return None
    return it.facts.action.value, "all " * ("all" in it.last.words) + it.name(many=True)


@TITLES.row(
    "POST /invoices/{id}/send => Send invoice",
    "POST /tasks/reorder => Reorder tasks",
    "POST /bills/{id}/mark_as_paid => Mark bill as paid",
    but="POST /places/{id}/run/{action} => ?",
)
def action_after_its_collection(it: ResourcePath) -> VerbAndObject:
    if (
        not (it.verb and it.is_collection)
        or (it.keys and not it.picks_one)
        or (it.last.keys and it.step.keys)
    ):
        return None
    if it.rest and not (len(it.rest) > 1 and it.rest[0] in it.lexicon.prepositions - {"and", "or", "if"}):
        return None
    if not (it.keys or it.kind != "other" or it.verb.name in ON_A_COLLECTION or it.takes_id):
        return None
    is_plural = it.lexicon.is_plural(it.step.words[-1]) and not (it.keys or it.takes_id)
    is_plural = is_plural and it.kind not in ("get", "create")
    many = is_plural or it.kind in ("list", "search") or it.verb.name == "count"
    return it.verb.name, " ".join((it.name(many=many), *it.rest))


@TITLES.row(
    "GET /users/me => Get current user", "GET /me getMe => Get current user", but="GET /shops/me => ?"
)
def signed_in_user(it: ResourcePath) -> VerbAndObject:
    qualifier = it.facts.qualifier
    is_self = CURRENT_USER in (qualifier, qualifier + it.resource) and not it.keys
    return (it.facts.action.value, "current user") if is_self and it.kind != "other" else None


@TITLES.row(
    "GET /scripts/diffs/{a}/{b} getScriptDiffs => Get script diffs",
    "POST /cart addToCart => Add to cart",
    "DELETE /customer/asset/{assetId} unassignAssetFromCustomer => Unassign asset from customer",
    but="POST /audit/trend updateAuditEntries => ?",
)
def operation_id_has_verb_and_object(it: ResourcePath) -> VerbAndObject:
    """It must have the path's noun too, since ids are pasted as freely as summaries."""
    phrase, facts = it.evidence.id, it.facts
    is_action = phrase.sure and phrase.verb.name in (facts.action.value, facts.verbs[0].name)
    if not (is_action and phrase.words[0] == phrase.word and it.last.words):
        return None
    said = it.lexicon.noun(phrase.words[1:])
    is_resource = said == it.resource and facts.resource.certain
    is_sentence = it.is_noun(phrase.thing[-1]) if phrase.thing else len(phrase.tail) > 1
    is_whole = len(phrase.tail) != 1 and all(map(str.isalpha, said))
    applies = (is_resource or (is_sentence and is_whole)) and "".join(it.noun) in "".join(said)
    return (phrase.verb.name, " ".join(phrase.words[1:])) if applies else None


@TITLES.row(
    "GET /me/profile => Get profile", "PUT /profile; GET /profile => Update profile", but="PUT /profile => ?"
)
def single_resource(it: ResourcePath) -> VerbAndObject:
    """The method alone says enough of a read, and of a change to what can be read back."""
    verb = _VERB_OF_METHOD.get(it.evidence.method)
    is_many = it.evidence.ends_in_a_plural or (it.names_resource and not it.is_countable)
    is_same_kind = it.kind == verb or (it.kind == "list" and is_many)
    if not (verb and is_same_kind and it.facts.effect.certain and "GET" in it.evidence.here.methods):
        return None
    # `/stats/{inbox_id}/volume` is the volume of what?
    is_placed = it.owner or not (it.parent.keys or is_an_action(it.parent))
    is_noun = it.names_resource and it.ends_in_noun and not any(map(it.lexicon.verb, it.last.words[:-1]))
    is_known = not it.evidence.ends_in_unknown_word or it.last.words[-1:] == it.evidence.id.thing[-1:]
    applies = is_placed and is_noun and is_known and it.is_noun(it.last.words[-1]) and not it.keys
    return (verb, it.name(many=it.evidence.ends_in_a_plural)) if applies else None
