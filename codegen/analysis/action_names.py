"""What a tool id calls an action: `list` or `get` for a read, and the method's verb where prose adds nothing."""

from codegen.analysis.actions import Action
from codegen.analysis.evidence import Evidence
from codegen.analysis.resources import Target
from codegen.analysis.rules import Table
from codegen.text.verbs import VERBS, Verb
from codegen.text.words import Words

_ISSUED = (("token",), ("captcha",), ("otp",))
"""A POST that "gets" one of these makes a new one."""
_NAMED_BY_PROSE = frozenset({"download", "export", "search", "preview"})
_ONLY_ONE = frozenset({"current", "default", "latest", "next", "previous"})
_FIELDS_OF_A_WRAPPER = 4


def verb_for_id(action: Action, reads: bool, target: Target, it: Evidence) -> Verb:
    is_prose = action.source in ("summary", "description")
    verb = _as_the_method_says(action.verb, it) if is_prose else action.verb
    is_named = action.source == "id" or (target.thing and verb.name == "find")
    is_plain_find = is_named and it.method == "GET" and not target.tail  # `findOne`, `/user/findUser`
    is_shaped = target.shape or "all" in target.manner  # `queryById`, `findAll`
    if verb.name in ("query", "find") and not (is_shaped or target.tail):
        is_shaped = [each.name.lower() for each in it.arguments if each.place != "header"] == ["id"]
    only_shows = verb.name in ("select", "load") or (verb.name == "generate" and action.source == "id")
    is_plain_get = verb.name == "get" or (reads and only_shows)
    if not (is_plain_get or (verb.name in ("query", "find") and (is_shaped or is_plain_find))):
        return verb
    name = LISTS.first(target, it) or "get"
    is_issued = it.method == "POST" and target.resource[-1:] in _ISSUED and not (it.id.tail or is_shaped)
    return VERBS.by_spelling["request" if is_issued and name == "get" else name]


def _as_the_method_says(verb: Verb, it: Evidence) -> Verb:
    """Prose says the basic operations in many ways, so its verb is kept only where it adds something."""
    name = ""
    if it.method == "GET":
        name = "get" if verb.reads and verb.name not in _NAMED_BY_PROSE else ""
    elif it.method == "POST":
        is_new = verb.category in ("light", "produce", "outward", "pay") and it.ends_in_a_plural
        name = "create" if is_new and "GET" in it.here.methods else ""
    elif verb.kind == "create":
        name = "update" if it.method == "PATCH" or "or" in it.summary.tail else ""
    if it.method in ("PUT", "PATCH") and it.last.words[-1:] == ("status",):
        name = "update"  # "Enable or disable a user"
    if verb.kind in ("update", "delete") and it.method != "POST":
        name = verb.kind
    if verb.kind in ("create", "delete") and it.links_two_records:
        name = "add" if verb.kind == "create" else "remove"
    return VERBS.by_spelling.get(name, verb)


LISTS: Table[Target, Evidence, str | None] = Table()
"""Whether a read is a `get` or a `list`."""


@LISTS.row("GET /order/getPage => order.list", but="GET /order/getDetail => order.get")
def named_as_a_list(target: Target, it: Evidence) -> str | None:
    is_many = target.shape in it.lexicon.list_shapes or "all" in target.manner
    return "list" if is_many or it.summary.words[-1:] == ("列表",) or "分页" in it.summary.words else None


@LISTS.row("GET /orders/{id} => order.get", but="GET /comments/{postId} returns:[id] => comment.list")
def names_one_record(target: Target, it: Evidence) -> str | None:
    """A variable that names something else only filters: `/comments/{postId}`, `/GamesByDate/{date}`."""
    lexicon, last = it.lexicon, it.last
    keys = last.keys or (target.things[-1].keys if target.things and not target.thing else ())
    if not (keys or target.shape or (last.is_method and it.path.word) or _ONLY_ONE.intersection(target.tail)):
        return None
    filters = it.returns_list and not last.is_method
    if filters and keys:
        is_own = lexicon.keys.union(target.resource).issuperset(lexicon.noun(lexicon.words(keys[-1])))
        filters = not is_own and len(it.here.record_methods) < 2
    is_by = "by" in last.words[1:] or (
        it.id.tail[:1] == ("by",) and target.tail and _are_plural(it.id.thing, it)
    )
    return None if (filters or is_by) and _is_plural(target, it) else "get"


@LISTS.row("GET /staff returns:[id] => staff.list", but="GET /staff returns:id => staff.get")
def returns_a_list(target: Target, it: Evidence) -> str | None:
    is_said = it.summary.verb.kind == "list" or "list" in it.summary.words[1:3]
    return "list" if it.returns_list or is_said or (it.is_safe and it.is_paged) else None


@LISTS.row(
    'GET /servers "Get a server by path" => server.get',
    but='GET /servers "Get servers by path" => server.list',
)
def summary_picks_one(target: Target, it: Evidence) -> str | None:
    said = it.summary
    is_one = said.thing[:1] in (("a",), ("an",)) and said.thing[-1:] == target.resource[-1:]
    return "get" if is_one and said.tail[:1] == ("by",) else None


@LISTS.row(
    "GET /games getGame returns:id,name => game.get",
    "GET /settings/reminders; PATCH /settings/reminders => reminder.get",
    but="GET /games getGames returns:id,name => game.list",
)
def shows_one_record(target: Target, it: Evidence) -> str | None:
    """Its id and its result are both of one, or it is edited as a whole and has no records."""
    is_named = target.id_thing and not _are_plural(target.id_thing, it) and it.returns_record
    is_whole = it.here.methods == {"GET", "PATCH"} and not it.here.has_records
    return "get" if is_named or is_whole else None


@LISTS.row("GET /orders => order.list", but="GET /limits returns:a,b,c,d,e => limit.get")
def names_a_collection(target: Target, it: Evidence) -> str | None:
    has_records = "GET" in it.here.record_methods
    if not _is_plural(target, it):
        return "list" if has_records and not it.returns_record else None
    response = it.operation.response
    result = it.resolve(response.schema) if response and response.schema else {}
    if result.get("type") in ("integer", "number", "boolean"):
        return None
    fields = result.get("properties", {})
    holds_a_list = any(isinstance(each, dict) and "items" in each for each in fields.values())
    return "list" if has_records or holds_a_list or len(fields) <= _FIELDS_OF_A_WRAPPER else None


def _is_plural(target: Target, it: Evidence) -> bool:
    """The plural of `/users/get` only names the group of operations."""
    words = target.thing or (target.things[-1].words if target.things and it.path.word != "get" else ())
    return words != ("details",) and (_are_plural(words, it) or _are_plural(target.id_thing, it))


def _are_plural(words: Words, it: Evidence) -> bool:
    return any(map(it.lexicon.is_plural, words[-1:]))
