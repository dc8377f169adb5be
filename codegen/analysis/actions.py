"""What an operation does: the action among its believed verbs, what to assume without one, and the effect."""

from msgspec import Struct

from codegen.analysis.evidence import Evidence
from codegen.analysis.facts import Effect, Fact, Source
from codegen.analysis.lexicon import joined
from codegen.analysis.phrases import Phrase
from codegen.analysis.rules import Table
from codegen.manifest.sensitive import is_password_name
from codegen.text.verbs import VERBS, Verb

_OUTPUTS = frozenset({"export", "print", "render", "ping"})
_CONFIRMED = frozenset({"email", "account", "registration"})
_LOOKUPS = frozenset({"load", "select", "simulate"})
_CHECKS = frozenset({"check", "validate", "exists", "lint", "dry_run", "ping", "test"})
_STORED_WHEN_CONVERTED = frozenset("lead prospect opportunity quote order invoice account user".split())
_METHOD_VERBS = {"DELETE": "delete", "PUT": "update", "PATCH": "update", "HEAD": "check", "QUERY": "search"}


class Action(Struct, frozen=True):
    verb: Verb
    source: Source
    certain: bool
    word: str = ""
    phrase: Phrase | None = None
    """The text that named it, if one did."""


_SUBMIT = Action(Verb("submit", "light"), "none", False)
"""A POST that could do anything."""

DEFAULTS: Table[Evidence, Action | None] = Table()
"""What the method and the structure imply where no text names the action."""


def _implied(name: str, source: Source, *, certain: bool = True, word: str = "") -> Action:
    return Action(VERBS.by_spelling[name], source, certain, word)


@DEFAULTS.row(
    "PUT /jobs/{id}/frobnicate => job.frobnicate medium ?",
    "POST /jobs/{id}/frobnicate status:201 => job.frobnicate medium ?",
    but="PUT /jobs/{id}/colour takes:value => job_colour.update auto",
)
def unknown_word_takes_nothing(it: Evidence) -> Action | None:
    """With no value to store, it is a command."""
    is_bare = it.method in ("POST", "PUT", "PATCH") and not (it.operation.body or it.path.word)
    is_bare = is_bare and all(each.location != "query" for each in it.operation.parameters)
    return _unknown(it) if is_bare and it.ends_in_unknown_word and it.follows_a_record else None


@DEFAULTS.row(
    "DELETE /aims/{id}/sources/{s}; POST /aims/{id}/sources/{s} => source.remove high",
    "POST /aims/{id}/sources/{s}; DELETE /aims/{id}/sources/{s} => source.add",
    but="DELETE /aims/{id}/sources/{s}; POST /aims/{id}/sources => source.delete",
)
def links_two_records(it: Evidence) -> Action | None:
    return _implied("add" if it.method == "POST" else "remove", "shape") if it.links_two_records else None


@DEFAULTS.row(
    "DELETE /orders/{id} => order.delete high",
    "PUT /elements getElements => medium action? ?",
    but="DELETE /orders/{id}/cancel => order.cancel high",
)
def method_names_the_action(it: Evidence) -> Action | None:
    if it.method in ("GET", "POST"):
        return None
    if it.method in _METHOD_VERBS:
        # A PUT named `getElements` may only carry a long query.
        is_disputed = it.id.sure and it.id.verb.kind in ("get", "list", "search") and not it.is_safe
        return _implied(_METHOD_VERBS[it.method], "method", certain=not is_disputed)
    name = "_".join(it.lexicon.words(it.method)) or "call"  # PURGE, PROPFIND
    return Action(
        Verb(name, "read") if it.is_safe else it.lexicon.verb(name) or Verb(name, "light"), "method", True
    )


@DEFAULTS.row(
    "GET /menu/up; GET /menu/delete => menu.up medium ?", but="GET /menu/up; GET /menus => menu_up.get low"
)
def unknown_get_among_writing_gets(it: Evidence) -> Action | None:
    if it.method != "GET" or not it.spec.writes_by_get or not it.ends_in_unknown_word:
        return None
    shows = (
        it.returns_list or it.returns_record or any(map(it.lexicon.is_view, it.last.words + it.summary.words))
    )
    return None if shows or it.last.words[-1] in it.lexicon.adjectives else _unknown(it)


@DEFAULTS.row("GET /orders => order.list low", but="POST /orders => order.create medium")
def get_reads(it: Evidence) -> Action | None:
    return _implied("get", "method") if it.method == "GET" else None


@DEFAULTS.row("POST /order/detail => order.get low", but="POST /order/detail; GET /order/detail => medium")
def post_names_a_listing(it: Evidence) -> Action | None:
    said = [word for word in it.summary.words if not word.isascii()]
    is_page = it.last.words[-1:] in (("page",), ("index",)) and (len(it.steps) < 2 or it.returns_record)
    is_alone = len(it.here.all_methods) < 2 and it.status != "201" and not is_page
    for word in (*said, *(it.last.words[-1:] if is_alone else ())):
        if it.lexicon.singular(word) in it.lexicon.nouns.listings:
            return _implied("get", "summary" if word in said else "path", word=word)
    return None


@DEFAULTS.row(
    "POST /orders/mine takes:pageNum,pageSize returns:[id] => low",
    but="POST /orders/mine takes:pageNum,pageSize returns:id => medium",
)
def post_pages_through_a_list(it: Evidence) -> Action | None:
    # Old APIs put paging fields in the base class of every request, so the result must be a page too.
    return _implied("list", "shape", word=it.paging[0]) if it.returns_list and it.is_paged else None


@DEFAULTS.row("POST /freebusy scope:calendar.readonly => low", but="POST /freebusy scope:calendar => medium")
def post_needs_only_read_scopes(it: Evidence) -> Action | None:
    return _implied("query", "scope") if it.has_only_scopes("read", "readonly", "history") else None


@DEFAULTS.row(
    "POST /users/{id}/avatar takes:file=binary => user_avatar.upload",
    but="POST /photos takes:file=binary => photo.create",
)
def post_takes_a_file(it: Evidence) -> Action | None:
    return (
        _implied("upload", "shape")
        if _takes_a_file(it) and not (it.ends_in_a_plural or it.ends_in_unknown_word)
        else None
    )


@DEFAULTS.row("POST /charges/{id} => charge.update", but="POST /charges => charge.create")
def post_to_one_record(it: Evidence) -> Action | None:
    """Beside a PUT it does something else. With no GET, the variable may name what a new record belongs to."""
    methods = it.here.record_methods
    if not it.last.keys or it.status == "201" or it.ends_in_a_foreign_key:
        return None
    if not methods.isdisjoint(("PUT", "PATCH")):
        return _SUBMIT
    is_plain = "GET" in methods or it.ends_in_a_plural
    return _implied("update", "shape", certain="GET" in methods) if is_plain else None


@DEFAULTS.row("POST /auth takes:email,password => auth.login", but="POST /auth takes:provider => auth.submit")
def post_signs_in(it: Evidence) -> Action | None:
    is_auth = it.last.words in (("auth",), ("authentication",))
    return (
        _implied("login", "shape")
        if is_auth and any(is_password_name(e.name) for e in it.arguments)
        else None
    )


@DEFAULTS.row("POST /dept; PUT /dept => dept.create", but="POST /dept => dept.submit medium ?")
def post_to_a_collection(it: Evidence) -> Action | None:
    here, step = it.here, it.steps[-2:][0] if it.last.words in (("bulk",), ("batch",)) else it.last
    is_edited = (here.has_records and not it.last.keys) or here.methods & {"PUT", "PATCH", "DELETE"}
    is_known = it.lexicon.noun(step.words) in it.spec.collections
    is_new = it.status == "201" and not any(
        map(it.lexicon.is_participle, it.last.words[-1:])
    )  # nothing is created at `/arrived`
    return _implied("create", "shape") if is_new or is_edited or is_known else None


@DEFAULTS.row(
    "POST /users/{id}/profile; GET /users/{id}/profile => user_profile.save",
    but="POST /profile => profile.submit",
)
def post_to_one_part(it: Evidence) -> Action | None:
    is_part = it.follows_a_record and it.lexicon.dependent.issuperset(it.last.words)
    if "GET" not in it.here.methods and not is_part:
        return None
    return _implied("create" if it.lexicon.verb(it.last.words[-1]) else "save", "shape", certain=False)


@DEFAULTS.row(
    "POST /jobs/{id}/frobnicate takes:why => job.frobnicate medium ?",
    but="POST /jobs/{id}/status => job_status.save",
)
def post_to_an_unknown_word(it: Evidence) -> Action | None:
    return _unknown(it) if it.ends_in_unknown_word or it.last.is_method else None


def _takes_a_file(it: Evidence) -> bool:
    return any(each.schema.get("format") == "binary" for each in it.arguments)


def _unknown(it: Evidence) -> Action:
    """The path's last step is taken for a verb that the table lacks."""
    word, *rest = words = it.last.words
    verb = Verb(word, "light")
    return Action(verb, "path", False, word, Phrase("path", words, (), tuple(rest), verb, word))


def choose_action(it: Evidence, believed: list[Phrase]) -> Action:
    """The first source with a verb decides. One that writes comes before one that reads, and a light one last."""
    if not believed:
        return DEFAULTS.first(it) or _SUBMIT
    chosen = min(believed, key=lambda each: (each.verb.category == "light", each.verb.reads))
    is_disputed = it.path.verb.reads and not (it.is_safe or chosen.verb.reads) and it.path in believed
    return Action(chosen.verb, chosen.source, not is_disputed, chosen.word, chosen)


EFFECTS_OF_GETS: Table[Action, Evidence, Fact[Effect] | None] = Table()
"""Where the effect of a safe method is not that of its verb."""
WRITING_READS: Table[Action, Evidence, object] = Table()
"""When a POST writes, though its verb reads."""


@EFFECTS_OF_GETS.row("OPTIONS /orders/delete => low", but="GET /orders/delete => high")
def options_only_asks(action: Action, it: Evidence) -> Fact[Effect] | None:
    return Fact("read", "method", True) if it.method == "OPTIONS" else None


@EFFECTS_OF_GETS.row("GET /nudge scope:chat:write => medium", but="GET /nudges scope:chat:write => low")
def get_needs_a_write_scope(action: Action, it: Evidence) -> Fact[Effect] | None:
    is_command = action.source == "method" and not (it.ends_in_a_plural or it.last.keys)
    return Fact("write", "scope", True) if is_command and it.has_only_scopes("write") else None


@EFFECTS_OF_GETS.row(
    "GET /reports/generate => report.generate low", but="GET /reports/generate; GET /reports/delete => medium"
)
def get_produces_a_download(action: Action, it: Evidence) -> Fact[Effect] | None:
    produces = action.verb.category == "produce" and not it.spec.writes_by_get
    return Fact("read", "method", True) if produces else None


@EFFECTS_OF_GETS.row("GET /verify-email takes:token => medium", but="GET /verify-email takes:email => low")
def get_confirms_by_a_link(action: Action, it: Evidence) -> Fact[Effect] | None:
    verifies = action.verb.name in ("verify", "validate")
    if not verifies or _CONFIRMED.isdisjoint((*it.route.words, *it.id_words)):
        return None
    takes_proof = any(joined(each.name).endswith(("token", "key", "code", "hash")) for each in it.arguments)
    return Fact("write", action.source, True, action.word) if takes_proof else None


@WRITING_READS.row(
    "POST /users/export status:202 => medium",
    "POST /users/load => medium",
    but="POST /users/load returns:[id] => low",
)
def starts_a_job(action: Action, it: Evidence) -> object:
    is_download = action.verb.name in _OUTPUTS and it.status == "200" and not it.returns_record
    is_named_read = any(each.sure and each.verb.category == "read" for each in it.names)
    is_described_get = action.source == "summary" and it.description.verb.kind == "get"
    is_lookup = action.verb.name in _LOOKUPS and (it.returns_list or is_described_get)
    is_probe = action.verb.name == "test" and "connection" in it.last.words
    is_probe = is_probe or it.route.location.endswith(("/token/verify", "/jwt/verify"))
    return action.verb.category == "read_by_get" and not (
        is_download or is_named_read or is_lookup or is_probe
    )


@WRITING_READS.row(
    "POST /files/{id}/extract => file.extract medium",
    "POST /quotes/{id}/convert-to-bill => medium",
    'POST /x/convert "Convert a lead" => medium',
    'POST /packages "Convert a ZIP file" takes:zip=binary => medium',
    'POST /user/avatar about:"Converts the temporary avatar." => medium',
    "POST /text/extract scope:files:write => medium",
    but="POST /text/extract => text.extract low",
)
def stores_its_result(action: Action, it: Evidence) -> object:
    if it.lexicon.in_place.isdisjoint((action.word, action.verb.name)):
        return False
    makes_a_record = it.last.words[:2] == ("convert", "to") and it.last.words[-1] not in it.lexicon.formats
    on_one = it.follows_a_record and (it.last.words == (action.word,) or makes_a_record)
    converts = action.word == "convert" and _STORED_WHEN_CONVERTED.intersection(
        it.lexicon.noun(it.summary.words)
    )
    is_upload = action.source != "path" and _takes_a_file(it)
    is_only_described = action.verb.name == "convert" and action.source == "description"
    return on_one or converts or is_only_described or is_upload or it.has_only_scopes("write")


@WRITING_READS.row("POST /media/fetch status:201 => medium", but="POST /media/search status:201 => low")
def answers_that_it_has_created(action: Action, it: Evidence) -> object:
    return it.status == "201" and action.word in it.lexicon.in_place


@WRITING_READS.row(
    "POST /images/download status:204 => medium", but="POST /images/validate status:204 => low"
)
def returns_nothing(action: Action, it: Evidence) -> object:
    """A check can answer by its status alone."""
    return it.status == "204" and action.verb.name not in _CHECKS


@WRITING_READS.row(
    "POST /sql/query => high", "POST /script/evaluate => high", but="POST /orders/query => low"
)
def runs_code(action: Action, it: Evidence) -> object:
    words = (*it.route.words, *it.summary.words, *it.id_words)
    return action.verb.name in ("query", "evaluate") and not it.lexicon.nouns.code.isdisjoint(words)


def effect_of(action: Action, verbs: list[Verb], it: Evidence) -> Fact[Effect]:
    """`verbs` are all that are believed."""
    if it.is_safe and (special := EFFECTS_OF_GETS.first(action, it)):
        return special
    categories = {verb.category for verb in verbs}
    if it.method == "DELETE" or "delete" in categories or "wipe" in categories:
        return Fact("delete", action.source, True, action.word)
    if action.verb.reads:
        writes = not it.is_safe and WRITING_READS.first(action, it)
        return Fact("write" if writes else "read", action.source, True, action.word)
    is_vague = categories == {"light"}  # "process" and "handle" could do anything
    return Fact(
        "write", action.source, (action.certain and not is_vague) or action.source == "shape", action.word
    )
