"""Whether an operation's words contradict its method.

A GET needs a word that can only be a verb to count as a write, and a POST counts as a read only while no
source says that it writes.
"""

from codegen.draft.risk.lexicon import READING, Kind, Lexicon, is_plural
from codegen.draft.risk.phrases import Phrase
from codegen.draft.risk.wording import Clue, Wording

SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS", "QUERY", "TRACE", "SEARCH", "PROPFIND", "REPORT"})

_GRAVE: frozenset[Kind] = frozenset({"delete", "wipe", "pay", "irreversible"})
_SWITCHES = frozenset({"start", "stop", "close", "lock", "transfer"})
_DOWNLOADS = frozenset({"archive", "zip", "image", "thumbnail", "chart", "barcode", "qr", "link"})
_RECORDS = frozenset({"lead", "prospect", "opportunity", "quote", "order", "invoice", "account", "user"})
"""Converting one of these changes it, unlike converting a file."""
_MADE = frozenset({"new", "newly", "created", "updated", "generated", "added", "saved", "deleted"})
"""A POST that "returns the new order" has made one."""


def write_by_get(wording: Wording, lexicon: Lexicon, *, suspect: bool, posted_too: bool) -> Clue | None:
    """Why a GET writes. `suspect`: others of its spec do. `posted_too`: its path also takes a POST."""
    for clue in wording.clues:
        lists = clue.source == "id" and clue.phrase.words[0] == "list" and is_plural(clue.phrase.words[-1])
        if lists or (clue.kind == "read" and clue.phrase.sure):  # `listDeleteRequests` deletes nothing
            return None
        if clue.kind not in READING and clue.kind != "light" and _counts(clue, wording, lexicon, suspect):
            return None if _described_as_read(clue, wording, posted_too) else clue
    return None


def _counts(clue: Clue, wording: Wording, lexicon: Lexicon, suspect: bool) -> bool:
    source, kind, phrase = clue
    reads_too = any(each.kind in READING for each in wording.clues)
    if source == "description":
        return phrase.sure and not reads_too and kind != "produce" and (suspect or kind != "create")
    named = phrase.verb in wording.path.tail.words or not phrase.verb.isascii()
    if not phrase.sure:
        viewed = _names_a_thing(wording) or any(thing[-1] in lexicon.views for thing in wording.things)
        return (suspect or _is_command(clue, wording)) and named and not reads_too and not viewed
    # "Generate a report" and "Create a ZIP archive" are how tidy APIs describe a download.
    if kind == "produce":
        return suspect and named
    if kind != "create" or suspect or source == "path" or not phrase.verb.isascii():
        return True
    named_twice = sum(each.kind == "create" and each.source != "description" for each in wording.clues) > 1
    return named_twice and lexicon.views.isdisjoint(wording.words) and _DOWNLOADS.isdisjoint(wording.words)


def _is_command(clue: Clue, wording: Wording) -> bool:
    """`/order/refund` and "Transfer funds": a grave word with an object, and no source that words it otherwise."""
    verb, tail = clue.phrase.verb, wording.path.tail
    is_grave = clue.kind in ("pay", "grant", "irreversible") or verb in _SWITCHES
    agreed = wording.summary.words[:1] in ((), (verb,))
    return (
        is_grave and agreed and tail.words == (verb,) and bool(wording.things) and not wording.path.addressed
    )


def _names_a_thing(wording: Wording) -> bool:
    """The summary is like "The charge of an invoice"."""
    return wording.summary.words[:1] in (("the",), ("a",), ("an",), ("all",))


def _described_as_read(write: Clue, wording: Wording, posted_too: bool) -> bool:
    source, kind, said = wording.clues[-1]
    if source != "description" or kind != "read" or not said.sure:
        return False
    if posted_too or write.phrase.verb in said.thing:
        return True  # the GET shows the form that the POST sends, or the word is a noun
    return said.verb != "return" and write.source == "path" and write.kind not in _GRAVE


def read_by_post(wording: Wording, lexicon: Lexicon, *, got_too: bool) -> Clue | None:
    """Why a POST only reads. `got_too`: its path also takes a GET, so the path may name a collection."""
    path = wording.path
    reads = [clue for clue in wording.clues if clue.kind == "read" and _says_read(clue, wording, lexicon)]
    listing = _listing(wording, lexicon, got_too=got_too)
    if not (reads or listing) or (path.on_one and path.tail.words[0] in lexicon.in_place):
        return None
    named = [clue for clue in reads if clue.source != "description"]
    firmly = len(named) > 1 or any(clue.phrase.sure or clue.source == "summary" for clue in named)
    plainly = firmly and not lexicon.in_place.issuperset([clue.phrase.verb for clue in named])
    for source, kind, phrase in wording.clues:
        if kind == "read" or (source == "description" and plainly):
            continue
        if (kind == "light" and source != "description") or (kind in ("light", "read_by_get") and named):
            continue
        if source == "id" and phrase.words[-1] == phrase.verb == "create" and named:
            continue  # Django ends the id of every POST so
        # 退款记录 and `refundDetail` name something to look at.
        named_view = (listing or named) and phrase.words[-1] in lexicon.views and not phrase.verb.isascii()
        if phrase.sure or not (
            firmly or named_view or (listing and (kind == "pay" or not phrase.verb.isascii()))
        ):
            return None
    return next(
        (clue for clue in reads if clue.phrase.sure or not (got_too and clue.source == "path")), listing
    )


def _says_read(clue: Clue, wording: Wording, lexicon: Lexicon) -> bool:
    phrase = clue.phrase
    if phrase.verb == "return":  # goods are returned too
        return phrase.sure and _MADE.isdisjoint(phrase.words) and not _names_a_return(wording)
    if phrase.verb == "query":  # SQL and GraphQL can write
        return lexicon.code.isdisjoint(wording.words + wording.path.thing)
    if phrase.verb == "convert" and not _RECORDS.isdisjoint(wording.words):
        return False
    if clue.source in ("summary", "description"):
        return True
    # A bare `read` may mark as read, and "Index a document" has a verb of its own that no list knows.
    own_verb = not wording.summary.verb and wording.summary.words[1:2] in (("a",), ("an",))
    return not own_verb and (phrase.sure or phrase.verb not in lexicon.in_place)


def _names_a_return(wording: Wording) -> bool:
    named = any(clue.phrase.verb == "return" and clue.source in ("id", "path") for clue in wording.clues)
    return named or "returns" in wording.path.thing


def _listing(wording: Wording, lexicon: Lexicon, *, got_too: bool) -> Clue | None:
    """A name such as `/order/detail` or 订单列表, which has no verb."""
    for word in wording.summary.words:
        if word in lexicon.listings and not word.isascii():
            return Clue("summary", "read", Phrase(word, False, (), ()))
    last = wording.path.tail.words[-1:]
    if not (got_too or wording.path.addressed or lexicon.listings.isdisjoint(last)):
        return Clue("path", "read", Phrase(last[0], False, (), ()))
    return None


def shows_something(wording: Wording, lexicon: Lexicon) -> bool:
    """Whether anything but the method says that a GET reads: a verb, a view, or a collection's name."""
    if _names_a_thing(wording) or any(clue.kind in READING for clue in wording.clues):
        return True
    tail = wording.path.tail.words
    return not tail or is_plural(tail[-1]) or not lexicon.views.isdisjoint(wording.words)


def verbs_of(wording: Wording, method: str, *, got_too: bool) -> dict[Kind, str]:
    """A write's verbs. One that may be a noun yields to one that can't: `updateRefund` refunds nothing."""
    verbs: dict[Kind, str] = {"delete": method.lower()} if method in ("DELETE", "PURGE") else {}
    writes = [clue for clue in wording.clues if clue.kind not in READING]
    if any(clue.phrase.verb == "logout" for clue in writes):
        writes = [clue for clue in writes if clue.phrase.verb != "注销"]  # it also means closing an account
    named = bool(verbs) or any(clue.phrase.sure and clue.source != "description" for clue in writes)
    settled = named or got_too or any(clue.phrase.sure for clue in writes)
    for source, kind, phrase in writes:
        if source == "description" and named and kind != "unlink":
            continue
        bare = source == "path" and len(phrase.words) == 1 and (method == "POST" or not named)
        if phrase.sure or bare or not settled or (source == "summary" and not named):
            verbs.setdefault(kind, phrase.verb)
    return verbs
