"""Which of the verbs in an operation's texts to believe. Many are nouns, pasted, or made by a framework."""

from codegen.analysis.conventions import is_read_and_edited
from codegen.analysis.evidence import Evidence
from codegen.analysis.phrases import Phrase
from codegen.analysis.rules import Table
from codegen.text.verbs import Verb

_MILD = ("light", "create", "produce", "change")
_GRAVE = ("irreversible", "outward", "delete", "wipe", "pay")
_SWITCHES = frozenset({"start", "stop", "close", "lock", "transfer", "run", "trigger", "sync"})
_USUAL_KINDS = {"GET": "get list", "POST": "create", "PUT": "update", "PATCH": "update", "DELETE": "delete"}

IN_THE_PATH: Table[Phrase, Evidence, object] = Table()
"""When the path's last word is a noun."""
ON_A_GET: Table[Phrase, Evidence, object] = Table()
"""When a writing verb doesn't make a GET a write."""
ON_OTHER_METHODS: Table[Phrase, Evidence, object] = Table()
"""When a verb is not what a POST, PUT, PATCH or DELETE does."""


def believed_phrases(it: Evidence) -> list[Phrase]:
    return [phrase for phrase in it.verb_phrases if not _is_misread(phrase, it)]


def _is_misread(phrase: Phrase, it: Evidence) -> object:
    is_usual = phrase.verb.kind in _USUAL_KINDS.get(it.method, "")
    if is_usual and phrase.sure and phrase.source in ("id", "summary"):
        return False
    if it.is_safe and _is_said_twice(phrase, it):
        return False
    repeats_path = phrase is it.path or (phrase.before and phrase.word == it.path.word)
    if repeats_path and IN_THE_PATH.first(it.path, it):
        return True
    if it.is_safe:
        return not phrase.verb.reads and ON_A_GET.first(phrase, it)
    return ON_OTHER_METHODS.first(phrase, it)


def _is_said_twice(phrase: Phrase, it: Evidence) -> bool:
    """The path and the summary both give it an object: `markOrderAsPaid`, "Marks order as paid"."""
    path, summary = it.path, it.summary
    has_objects = bool(path.thing and summary.thing) and not (
        it.lexicon.is_view(path.words[-1]) or summary.words[-1] in ("列表", "详情")
    )
    return (
        has_objects
        and path.verb == summary.verb == phrase.verb
        and summary.word != path.word == path.words[0]
    )


def _are_alike(one: Verb, other: Verb) -> bool:
    return one.name == other.name or one.kind == other.kind != "other"


def _is_surely_grave(phrase: Phrase) -> bool:
    return phrase.sure and phrase.verb.category in _GRAVE


@IN_THE_PATH.row(
    "POST /search; GET /search; DELETE /search/{id} => search.create",
    "GET /firmware/update; PUT /firmware/update => low",
    "GET /drugReimburse; POST /drugReimburse; PUT /drugReimburse => low",
    but="GET /orders/delete/{id}; DELETE /orders/delete/{id} => high",
)
def has_the_methods_of_a_resource(phrase: Phrase, it: Evidence) -> object:
    methods = it.here.all_methods
    is_resource = is_read_and_edited(methods)
    is_doubtful = not phrase.sure or it.method == "GET" or it.here.has_records
    is_command = _is_surely_grave(phrase) and not methods >= {"GET", "POST", "PUT"}
    return is_resource and is_doubtful and not is_command and phrase.verb.category != "sign_in"


@IN_THE_PATH.row(
    "GET /query; GET /query/{id} => query.list",
    "GET /buyOrders; GET /buyOrders/{id} => buy_order.list low",
    but="GET /buyShares => critical",
)
def is_a_collection_that_is_read(phrase: Phrase, it: Evidence) -> object:
    is_command = phrase.sure and (phrase.verb.kind != "other" or not phrase.verb.reads)
    is_noun = it.ends_in_a_plural or not is_command or "PUT" in it.here.record_methods
    return is_noun and "GET" in it.here.methods and "GET" in it.here.record_methods


@IN_THE_PATH.row(
    "POST /tag; GET /tag => tag.create",
    "POST /backup; POST /backup/restore => backup.submit",
    "PUT /cases/flag/{id}; DELETE /cases/flag/{id} => case_flag.update",
    but="POST /login; GET /login => high",
)
def has_neighbours_that_use_it_as_a_noun(phrase: Phrase, it: Evidence) -> object:
    if phrase.sure or phrase.verb.reads or phrase.verb.category == "sign_in":
        return False
    here = it.here
    return {"GET", "POST"} <= here.all_methods or (
        "DELETE" in here.record_methods if it.last.keys else here.has_children
    )


@IN_THE_PATH.row(
    "POST /blog-post => blog_post.submit",
    "POST /bookings/{id}/no-show => write?",
    "POST /refund-reasons => refund_reason.create",
    "GET /file_search_calls => file_search_call.list",
    but="POST /phone-login => high",
)
def is_part_of_a_compound(phrase: Phrase, it: Evidence) -> object:
    follows = phrase.words[0] != phrase.word and not phrase.manner
    if phrase.verb.name == "get":
        return follows and phrase.word != "get"
    if (
        it.ends_in_a_plural
        and not phrase.sure
        and it.lexicon.is_view(phrase.words[-1])
        and phrase.verb.category == "pay"
    ):
        return True
    is_mild = phrase.verb.category in _MILD and phrase.word not in ("import", "upload")
    return not phrase.sure and (phrase.verb.reads if phrase.before else follows and is_mild)


@IN_THE_PATH.row(
    "PATCH /profile/email => profile_email.update medium",
    "POST /sms => sms.submit high",
    but="POST /invoices/{id}/email => invoice.email high",
)
def names_a_message(phrase: Phrase, it: Evidence) -> object:
    return phrase.word in it.lexicon.nouns.messages and (it.method != "POST" or len(it.steps) < 2)


@ON_A_GET.row("GET /firmware/update returns:[id] => low", but="GET /firmware/delete returns:[id] => high")
def returns_a_list(phrase: Phrase, it: Evidence) -> object:
    is_confirmed = it.path.sure and it.summary.sure and it.path.verb == it.summary.verb
    return it.returns_list and not _is_surely_grave(phrase) and not is_confirmed


@ON_A_GET.row(
    "GET /reports/{id}/run => low",
    "GET /issues/createMeta returns:id => low",
    but="GET /jobs/{id}/run => high",
)
def shows_a_report_or_a_form(phrase: Phrase, it: Evidence) -> object:
    is_report = phrase.verb.name == "run" and it.route.words & {"report", "reports"}
    return is_report or phrase.thing == ("meta",)


@ON_A_GET.row(
    "GET /order/refundDetail; GET /order/delete => low",
    "GET /refund/{id}; GET /order/delete => refund.get low",
    'GET /invoices/{id}/charge "The charge of an invoice" => low',
    "GET /orders refundOrder; GET /order/delete => low",
    but="GET /order/refund => order.refund critical",
)
def is_worded_as_a_noun(phrase: Phrase, it: Evidence) -> object:
    if phrase.verb.name == "index":
        return True
    if phrase.sure or (it.summary.sure and not it.summary.verb.reads):
        return False
    is_elsewhere = it.path.verb.name != phrase.verb.name and phrase.word.isascii()
    is_view = it.lexicon.is_view(phrase.words[-1]) and not phrase.tail
    has_article = it.summary.words[:1] in (("the",), ("a",), ("an",))
    return is_elsewhere or is_view or has_article or it.last.keys


@ON_A_GET.row('GET /x "Follow status for a shop" => low', but='GET /x "Toggle status for a shop" => medium')
def summary_names_a_mark_to_look_at(phrase: Phrase, it: Evidence) -> object:
    is_view = phrase is it.summary and any(map(it.lexicon.is_view, phrase.thing[:1]))
    return is_view and phrase.word in it.lexicon.nouns.marks


@ON_A_GET.row(
    "GET /system/backup => system_backup.get low",
    "GET /order/refund returns:id => low",
    "GET /refund => low",
    but='GET /transfer "Transfer funds" => critical',
)
def does_not_stand_like_a_command(phrase: Phrase, it: Evidence) -> object:
    """A word such as `refund` is a command if it is grave and has an object, or if other GETs of the spec write."""
    verb = phrase.verb
    if phrase.sure or (it.spec.writes_by_get and not it.returns_record):
        return False
    has_object = len(it.steps) > 1 or any(each.thing for each in it.verb_phrases)
    is_grave = verb.category in ("pay", "grant", "irreversible") or verb.name in _SWITCHES
    return len(it.path.words) > 1 or not (
        verb.category == "sign_in" or (is_grave and has_object and not it.result)
    )


@ON_A_GET.row(
    'GET /orders/{id}/edit "Show the form for an order"; POST /orders/{id}/edit => low',
    "GET /delete-requests listDeleteRequests => low",
    but='GET /orders/delete "Get JSON" => high',
)
def is_described_as_a_read(phrase: Phrase, it: Evidence) -> object:
    """A pasted "Get" doesn't excuse a name's firm verb, unless it names that verb as what it gets."""
    has_form = "POST" in it.here.methods
    readers = [each for each in it.verb_phrases if each.sure and each.verb.reads]
    readers = [
        each for each in readers if has_form or each is it.summary or not each.word.startswith("return")
    ]
    # Some generators start the id of every GET with `get`.
    if _is_surely_grave(it.summary) and not any(map(it.lexicon.is_view, it.last.words[:1])):
        readers = [each for each in readers if each is not it.id]
    is_usual = phrase.sure and it.spec.writes_by_get
    is_firm = phrase.source in ("path", "id") and (is_usual or phrase.verb.category in _GRAVE)
    return any(
        not is_firm or any(word.startswith(phrase.word[:5]) for word in each.words) for each in readers
    )


@ON_A_GET.row(
    'GET /patients/{id}/zip "Create a ZIP archive" => low',
    "GET /patients/{id}/zip createZip returns:url => low",
    'GET /entries about:"Apply filters to the entries." => low',
    but='GET /orders/{id}/x "Cancel an order" => high',
)
def describes_how_the_result_is_made(phrase: Phrase, it: Evidence) -> object:
    makes = ("create", "produce", "light", *(["change"] if phrase.source == "description" else []))
    is_prose = phrase.source in ("summary", "description") or (phrase is it.id and it.result)
    is_issued = phrase.verb.name == "generate" and it.lexicon.head(phrase.thing) in it.lexicon.nouns.secrets
    is_made = phrase.verb.category in makes and phrase.word.isascii() and not is_issued
    return is_prose and is_made and not it.spec.writes_by_get


@ON_A_GET.row(
    'GET /jobs/x jobXList about:"Cancel it with DELETE." => low',
    but='GET /jobs/x about:"Cancels a job." => high',
)
@ON_OTHER_METHODS.row(
    'POST /orders/search about:"Creates a cursor." => low',
    but='POST /files/convert about:"Saves a copy." => medium',
)
def description_beside_a_name(phrase: Phrase, it: Evidence) -> object:
    """But "check" and "convert" may store what they find, which only the description tells."""
    if phrase.source != "description":
        return False
    named = [
        each
        for each in it.names
        if each.sure or each.verb.reads or (each.word and each is it.path and not it.is_safe)
    ]
    stores = not phrase.verb.reads and phrase.verb.category != "light"
    # Django puts a one-line docstring in the description, and Chinese has no article to make its verb sure.
    is_doubtful = not phrase.sure and (phrase.word.isascii() or it.is_safe)
    return is_doubtful or any(not stores or each.verb.name not in it.lexicon.in_place for each in named)


@ON_OTHER_METHODS.row(
    "PUT /variables/{key} putVariable => variable.update",
    "POST /jobs/{id}/frob jobs_frob_create => job.frob",
    'POST /guests Account_PutGuest "Create a guest" => guest.create',
    'POST /boards "Handle POST request for boards" => board.create',
    but="POST /jobs/{id}/frob createFrob => job_frob.create",
)
def only_repeats_the_method(phrase: Phrase, it: Evidence) -> object:
    is_generated = phrase is it.id and it.id_is_generated and (it.path.word or it.method == "POST")
    method = it.method.lower()
    if phrase is it.id and phrase.word == "put" and method == "post" and it.summary.sure:
        return True
    is_method = phrase.verb.name == method or phrase.words[:2] == ("handle", method)
    return is_generated or (is_method and method in ("post", "put") and phrase is not it.path)


@ON_OTHER_METHODS.row(
    "PUT /boxes/{id}/export => box_export.update medium", but="PUT /phone/verify => phone.verify"
)
def reads_by_a_writing_method(phrase: Phrase, it: Evidence) -> object:
    return phrase.verb.reads and it.method != "POST" and phrase.word not in ("verify", "resolve")


@ON_OTHER_METHODS.row(
    "DELETE /issues/{id}/lock => issue_lock.delete",
    "DELETE /mail/trash => mail_trash.delete",
    but="DELETE /jobs/{id}/stop => job.stop",
)
def builds_by_a_delete(phrase: Phrase, it: Evidence) -> object:
    verb = phrase.verb
    undoes = verb.category in ("unlink", "delete", "wipe") or verb.name.startswith("un")
    is_believed = verb.name in it.lexicon.undoing or (undoes and (phrase.sure or phrase is not it.path))
    return it.method == "DELETE" and not is_believed


@ON_OTHER_METHODS.row(
    'POST /backup "Create a backup" => backup.create',
    'POST /check-suites "Create a check suite" => check_suite.create auto',
    'POST /users/importTemplate "Download a template" => low',
    'PATCH /orders/{id} refundOrder "Update an order" => medium',
    but='POST /order/refund "Get a refund" => critical',
)
def noun_beside_a_verb(phrase: Phrase, it: Evidence) -> object:
    """A command in the path yields only to a text that has its word as an object."""
    verb, in_path = phrase.verb, phrase is it.path
    if phrase.sure and not (in_path and verb.reads):
        return False
    is_on_one = in_path and it.follows_a_record and phrase.words == (phrase.word,)
    if is_on_one and verb.category in _GRAVE and it.method != "POST":  # `PATCH /orders/{id}/pay`
        return False
    others = [
        each
        for each in (it.names if in_path else it.verb_phrases)
        if each.sure and each.verb.category != "light" and not _are_alike(each.verb, verb)
    ]
    is_plain = not (verb.also_noun or any(each.verb.reads for each in others))
    is_command = is_plain or verb.reads or verb.kind == "update" or not it.lexicon.is_view(phrase.words[-1])
    if in_path and is_command and phrase.words[0] == phrase.word != "new" and it.method != "PATCH":
        return any(
            phrase.word in each.thing and not (each.verb.reads and (verb.reads or verb.category == "pay"))
            for each in others
        )
    return others and not phrase.sure


@ON_OTHER_METHODS.row(
    'POST /leaves "Taking leave" => leave.create', but='POST /leaves "Leave a room" => leave.leave'
)
def names_a_record_of_its_collection(phrase: Phrase, it: Evidence) -> object:
    is_last = len(phrase.words) > 1 and phrase.words[-1] == phrase.word and phrase is not it.path
    is_record = it.ends_in_a_plural and it.lexicon.singular(it.last.words[-1]) == phrase.word
    return is_last and is_record and not (phrase.sure or phrase.verb.reads)


@ON_OTHER_METHODS.row(
    'POST /todo/endContract "查询即将到期的合同" takes:page,limit => low',
    but='POST /todo/deleteContract "查询合同" takes:page,limit => high',
)
def names_the_records_of_a_page(phrase: Phrase, it: Evidence) -> object:
    """The summary reads and the arguments pick a page, so a mild verb in a name only tells which records."""
    is_mild = phrase.verb.category == "change" and phrase.verb.kind == "other" and phrase.thing
    return is_mild and it.summary.sure and it.summary.verb.reads and it.is_paged


@ON_OTHER_METHODS.row(
    'POST /refund/list "Refund records" => low', but='POST /order/list "Create an order" => medium'
)
def noun_beside_a_reading_path(phrase: Phrase, it: Evidence) -> object:
    return it.path.verb.reads and not phrase.sure and not phrase.verb.reads


@ON_A_GET.row('GET /sell/x "出售规则" => low', but='GET /withdraw/rule "删除提现规则" => delete')
@ON_OTHER_METHODS.row('POST /remind/x "待回款提醒列表" => low', but='POST /remind/x "保存提醒列表" => write')
def chinese_summary_names_a_view(phrase: Phrase, it: Evidence) -> object:
    """It ends in a word such as 列表 or 统计, and has no verb that always acts."""
    words, lexicon = it.summary.words, it.lexicon
    if phrase.verb.reads or not words or words[-1].isascii():
        return False
    views = lexicon.nouns.views if it.is_safe else lexicon.nouns.listings
    verbs = [phrase.verb, *filter(None, map(lexicon.verb, words))]
    is_view = words[-1] in views or words[-1] == "统计"
    is_view = is_view or (it.summary.word == words[-1] and it.summary.verb.category == "read")
    is_object = phrase.verb.name in [verb.name for verb in verbs[1:]]
    if is_view and it.summary.sure and it.summary.verb.reads and is_object:
        return True  # 获取退货申请详情 gets an application, and applies for nothing
    return is_view and all(verb.reads or verb.category in ("pay", "outward", "light") for verb in verbs)


@ON_OTHER_METHODS.row(
    'POST /sh/jl "审核记录列表" => low',
    "POST /order/refundDetail => low",
    "POST /role/index => role.list low",
    but="POST /order/importDetail => medium",
)
def names_a_listing(phrase: Phrase, it: Evidence) -> object:
    last = phrase.words[-1]
    is_noun = not phrase.sure and (not last.isascii() or phrase.verb.category == "pay" or phrase.word == last)
    return is_noun and it.lexicon.singular(last) in it.lexicon.nouns.listings


@ON_OTHER_METHODS.row(
    'POST /orders "Get the orders"; GET /orders => order.create medium',
    'POST /order "Get an order" status:201 => order.create',
    'POST /returns "Return an item" => medium',
    but='POST /orders "Get the orders" returns:[id]; GET /orders => low',
)
def prose_reads_where_a_post_creates(phrase: Phrase, it: Evidence) -> object:
    if not phrase.verb.reads or phrase.source in ("path", "id"):
        return False
    is_return = phrase.word.startswith("return") and "return" in it.lexicon.noun(it.last.words)
    is_listed = "GET" in it.here.methods and (phrase.source == "description" or it.ends_in_a_plural)
    is_collection = (is_listed or len(it.here.record_methods) > 1) and not it.last.keys
    return is_return or it.status == "201" or (is_collection and not it.returns_list)
