"""The verb and the object of one piece of text: a name, an English sentence or a Chinese one."""

import re
from functools import cache
from typing import Literal

from msgspec import Struct

from codegen.analysis.lexicon import Lexicon
from codegen.analysis.rules import Table
from codegen.common.patterns import pattern
from codegen.text.verbs import VERBS, Verb
from codegen.text.words import Words, has_chinese, split_words, unaccented

TextSource = Literal["path", "id", "summary", "description"]

NO_VERB = Verb("", "light")
DETERMINERS = frozenset("a an the all one this these your my its their any each multiple new".split())

_CLAUSE_WORDS = frozenset(
    """
    that which when within under based associated across through after before between identified corresponding
    given is are del della de du des dos dans sur pelo pela von
    """.split()
)
"""In prose they end an object, as prepositions do. Spanish `del` is "of the", and deletes nothing."""
_LEAD_INS = frozenset(
    "bulk batch admin beta deprecated async re will can to allows lets you api attempts tries".split()
)
_SUBJECTS = frozenset("this the use used endpoint".split())
_OF_A_WRITE = frozenset(
    "new newly created updated generated added saved deleted nothing success ok true void confirmation".split()
)
_CLAUSE_END = re.compile(r"[.!?;,](?:\s|$)|\n| \(| - | \| ")
_MARKUP = r"(?m)^[ \t]*#.*$|<[^<>]*>|\]\([^()]*\)|[*`]"
_LABEL = r"\s*(?:\[[^\]]{0,40}\]|\([^)]{0,40}\)|[\w ]{1,30}:\s)"
_VERB_LIST = r"^((?:Bulk |Batch )?\w+)(?:, \w+)*,?(?= (?:and|or) delete)"
_CHINESE_CLAUSES = r"[，,]\s*(?:当|如果|若).*|[，,。；;：:（(\n-]"
"""What follows "when" or "if" is not what the call does."""
_PREFIXES = {"un", "de", "re", "dis"}
_CONJUNCTIONS = {"并": "and", "和": "and", "或": "or", "或者": "or"}
_STATE_MARKS = ("已", "待", "未", "可", "被")
_OPENING = 200
_SHORT = 20
_TITLE_WORDS = 5


class Phrase(Struct, frozen=True):
    """`issues/bulk-delete-comments-for-repo`: what comes before, the manner, the verb, its object and the tail."""

    source: TextSource
    words: Words
    thing: Words = ()
    """What is acted on. Without a verb, all the words up to the first preposition."""
    tail: Words = ()
    verb: Verb = NO_VERB
    word: str = ""
    """The verb as the text spells it. Empty if there is none."""
    sure: bool = False
    """The verb can't be taken for a noun here."""
    manner: Words = ()
    before: Words = ()
    """What precedes a verb that has its object after it."""


class Candidate(Struct, frozen=True):
    """A word of a name that could be its verb."""

    place: int
    word: str
    verb: Verb
    leads: bool
    ends: bool
    always_acts: bool
    """It stays a verb before any noun."""
    before_plural: bool


VERB_PLACES: Table[list[Candidate], Candidate | None] = Table()
"""Which word of a name is its verb."""


@VERB_PLACES.row('POST /tk/cx "退款查询" => tk.query low', but='POST /cx "删除查询" => cx.delete high')
def chinese_ends_in_reading(found: list[Candidate]) -> Candidate | None:
    last = found[-1]
    reads = not last.word.isascii() and last.ends and last.verb.category == "read"
    first = found[0]
    is_command = first.always_acts or (first.verb.category == "change" and not first.verb.also_noun)
    return last if reads and not is_command else None


@VERB_PLACES.row("POST /users/email-exists => user.exists_email low", but="POST /refundIfExists => critical")
def noun_before_exists(found: list[Candidate]) -> Candidate | None:
    first, last = found[0], found[-1]
    return (
        last
        if last.verb.name == "exists" and first.verb.also_noun and last.place == first.place + 1
        else None
    )


@VERB_PLACES.row(
    "POST /listPublishTargets => publish_target.list low", but="POST /listAddMember => list_member.add"
)
def reading_verb_leads(found: list[Candidate]) -> Candidate | None:
    first = found[0]
    later = (each for each in found[1:] if (each.place == 1 or each.ends) and not each.before_plural)
    changes_a_list = first.word == "list" and any(each.always_acts for each in later)
    return first if first.leads and first.verb.reads and not changes_a_list else None


@VERB_PLACES.row(
    "POST /auth/request-password-reset => auth.request_reset_password high",
    but="POST /requestDelete/{id} => request.delete",
)
def request_leads(found: list[Candidate]) -> Candidate | None:
    first, last = found[0], found[-1]
    return first if first.word == "request" and first.leads and last.verb.kind == "other" else None


@VERB_PLACES.row(
    "POST /issueCancel => issue.cancel high", but="POST /startFaceSearch => face_search.start medium"
)
def plain_verb(found: list[Candidate]) -> Candidate | None:
    """After a leading verb, one that reads or is a mild word inside the object is a noun: `uploadOtaUpdateFile`."""
    for each in found:
        is_inside = each.place > 1 and not each.ends and each.verb.category == "change"
        if not (each.verb.also_noun or (found[0].leads and (each.verb.reads or is_inside))):
            return each
    return None


@VERB_PLACES.row(
    "POST /refundOrder => order.refund critical",
    "POST /orderRefund => order.refund critical",
    "POST /commentList => comment.list low",
    "POST /smsLogin => sms.login high",
    but="POST /orderRefundNotes => order_refund_note.create",
)
def noun_verb_at_either_end(found: list[Candidate]) -> Candidate | None:
    first, last = found[0], found[-1]
    is_listed = last.word == "list" and first.word not in ("sync", "import")  # `syncMenuList` stores one
    is_last = last.ends and (
        not first.leads or is_listed or last.verb.category == "sign_in" or not first.word.isascii()
    )
    return last if is_last else first if first.leads else None


class PhraseReader:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.ends_object = lexicon.prepositions | _CLAUSE_WORDS
        self._openers = _PREFIXES | {
            word.partition("_")[0] for word in lexicon.verbs.by_spelling if "_" in word
        }
        self._compounds = lexicon.nouns.harmless | lexicon.nouns.secrets
        self.name = cache(self._name)
        self.prose = cache(self._prose)

    def _name(self, words: Words, source: TextSource, verb_leads: bool = False) -> Phrase:
        """Words among which the verb may stand anywhere, unless the spec's convention is that it leads."""
        words = self._with_whole_verbs(words)
        ends_object = self.lexicon.prepositions if source in ("path", "id") else self.ends_object
        found = self._candidates(words, ends_object, verb_leads)
        is_known = verb_leads and bool(found) and found[0].leads
        chosen = found[0] if is_known else found and VERB_PLACES.first(found)
        if not chosen:
            return self._verbless(words, source)
        verb, has_object = chosen.verb, chosen.leads and not chosen.ends
        sure = (verb.reads and has_object) or (not verb.also_noun and (chosen.ends or chosen.always_acts))
        if not (sure or chosen.ends):
            # `cancelReasons` and `passwordResetRequests` name things.
            is_view = any(map(self.lexicon.is_view, self._object_and_tail(words[chosen.place + 1 :])[0][-1:]))
            stands_out = chosen.leads or not words[-1].isascii()
            sure = not is_view and (is_known or (stands_out and not verb.also_noun))
        return self._phrase(words, source, chosen.place, verb, sure)

    def _with_whole_verbs(self, words: Words) -> Words:
        """`roll back`, `un bind` and `de activate` as one word."""
        if self._openers.isdisjoint(words):
            return words
        merged = [words[0]]
        for word in words[1:]:
            pair = merged[-1] + word if merged[-1] in _PREFIXES else f"{merged[-1]}_{word}"
            if merged[-1] in self._openers and self.lexicon.verb(pair):
                merged[-1] = pair
            else:
                merged.append(word)
        return tuple(merged)

    def _candidates(self, words: Words, ends_object: frozenset[str], verb_leads: bool) -> list[Candidate]:
        lexicon, found, leads = self.lexicon, [], True
        for place, word in enumerate(words):
            if word in ends_object:
                break
            if (verb := lexicon.verb(word)) and (leads or word not in lexicon.first_only):
                rest = words[place + 1 :]
                # 已删除 is a state, and a purchase order is no purchase.
                is_state = place and words[place - 1].endswith(_STATE_MARKS)
                pairs = ("".join(lexicon.noun(words[at : at + 2])) for at in (place - 1, place) if at >= 0)
                is_compound = any(each != word and each in self._compounds for each in pairs)
                if not (is_state or is_compound):
                    ends = lexicon.manners.issuperset(rest) or rest[0] in lexicon.prepositions
                    acts, is_many = verb.name in lexicon.always_verbs, lexicon.is_plural(words[-1])
                    found.append(Candidate(place, word, verb, leads, ends, acts, is_many))
                    if leads and verb_leads:
                        break
            leads = leads and (word in lexicon.manners or word in lexicon.nouns.many)
        return found

    def _verbless(self, words: Words, source: TextSource) -> Phrase:
        return Phrase(source, words, *self._object_and_tail(words))

    def _object_and_tail(self, words: Words) -> tuple[Words, Words]:
        if self.ends_object.isdisjoint(words):
            return words, ()
        if words[:3] == ("one", "or", "more"):
            return self._object_and_tail(("multiple", *words[3:]))
        cut = words.index(next(filter(self.ends_object.__contains__, words)))
        if cut and words[cut] in ("of", "about") and words[cut - 1] in self.lexicon.shapes:  # `listOfOrders`
            return self._object_and_tail(words[cut + 1 :])
        return words[:cut], words[cut:]

    def _phrase(self, words: Words, source: TextSource, place: int, verb: Verb, sure: bool) -> Phrase:
        lexicon, word, rest, start = self.lexicon, words[place], words[place + 1 :], place
        while start and words[start - 1] in lexicon.manners:
            start -= 1
        second: Words = ()
        if "and" in rest or "or" in rest:
            verb, word, second, rest = self._with_second_verb(verb, word, rest)
            sure = sure or bool(second)
        thing, tail = self._object_and_tail(rest)
        if verb.category == "light" and thing:  # "run a search" searches, and `doLogin` logs in
            for at in (len(thing) - 1, 0):
                real = lexicon.verb(thing[at])
                if real and real.category != "light" and (word != "post" or real.kind == "search"):
                    verb, word, sure, thing = real, thing[at], False, thing[:at] + thing[at + 1 :]
                    break
        if word == "取消" and thing and (undone := lexicon.verb(thing[0])) and undone.category == "change":
            verb = Verb("cancel", "unlink")  # 取消审核 only takes a change back
        before, manner = words[:start], words[start:place]
        if words[place] == "request" != word and not verb.reads:
            manner += ("request",)  # it asks for a refund, and makes none
        if lexicon.manners.issuperset(thing):
            thing, before = before + thing, ()
        return Phrase(source, words, thing, second + tail, verb, word, sure, manner, before)

    def _with_second_verb(self, verb: Verb, word: str, rest: Words) -> tuple[Verb, str, Words, Words]:
        """In "get or create a role" and "finds the user and deletes it", the graver verb gives the category."""
        for place, each in enumerate(rest[:-1]):
            if each in ("and", "or") and (other := self.lexicon.verbs.inflected(rest[place + 1])):
                after = rest[place + 2 :]
                if place == 0:
                    is_toggle = other.name == "cancel" and not word.isascii()  # 设置或取消
                    gravest = verb if is_toggle else max(verb, other, key=lambda each: each.gravity)
                    kind = "other" if verb.reads and not other.reads else verb.kind
                    return Verb(verb.name, gravest.category, kind), word, (each, other.name), after
                if after and after[0] in (*DETERMINERS, "it", "them") and verb.reads and not other.reads:
                    return other, rest[place + 1], (), after
        return verb, word, (), rest

    def _prose(self, text: str, source: TextSource) -> Phrase:
        """A summary, which may be worded like a name, or the opening of a description."""
        text = text[:_OPENING]
        if source == "description" or "<" in text:
            text = pattern(_MARKUP).sub("", text).lstrip()
        english, bar, _ = text.partition(" | ")
        if has_chinese(text) and not (bar and english.isascii()):
            return self._chinese(text, source)
        if (":" in text or text[:1] in "[(") and (label := pattern(_LABEL).match(text)):
            unlabelled = self.prose(text[label.end() :], source)
            if unlabelled.word:
                return unlabelled
        if "," in text[:_SHORT]:  # "Create, update or delete" is read as "Create or delete"
            text = pattern(_VERB_LIST).sub(r"\1", text)
        end = _CLAUSE_END.search(text)
        words = self._with_whole_verbs(split_words(unaccented(text[: end.start()] if end else text)))
        if phrase := self._sentence(words, source):
            return phrase
        is_title = source == "summary" and len(words) <= _TITLE_WORDS
        return self.name(words, source) if is_title else self._verbless(words, source)

    def _sentence(self, words: Words, source: TextSource) -> Phrase | None:
        lexicon = self.lexicon
        # After "This endpoint lets you", the verb is the first word that must be one.
        searching = bool(words) and words[0] in _SUBJECTS
        for place, word in enumerate(words[:10]):
            after = words[place + 1] if place + 1 < len(words) else "of"
            if word in ("return", "returns"):  # but a POST that "returns the new order" has made one
                reads = after != "of" and _OF_A_WRITE.isdisjoint(words)
                return self._phrase(words, source, place, VERBS.by_spelling["get"], True) if reads else None
            if (
                (verb := lexicon.verbs.inflected(word))
                and word not in _LEAD_INS
                and not (place and word in _CLAUSE_WORDS)
            ):
                is_plain = lexicon.verb(word) is not None
                # "Updates for a user" and "Transfers list" are nouns.
                is_clear = (not verb.also_noun or verb.reads) and (is_plain or after not in self.ends_object)
                sure = after in DETERMINERS or (is_clear and (after != "of" or not verb.also_noun))
                if place == 0 and is_plain and not sure and len(words) <= _TITLE_WORDS:
                    return None
                has_object = len(words) > place + 2 and after not in self.ends_object  # "Marks order as paid"
                if not searching and (sure or is_plain or has_object):
                    return self._phrase(words, source, place, verb, sure)
                if searching and (sure or words[place - 1] == "to") and word not in lexicon.first_only:
                    return self._phrase(words, source, place, verb, True)
            if not (searching or word in _LEAD_INS or word.endswith("ly")):
                break
        return None

    def _chinese(self, text: str, source: TextSource) -> Phrase:
        """The first clause with a verb. It may lead (删除订单) or end the clause (订单删除)."""
        phrases = []
        for clause in pattern(_CHINESE_CLAUSES).split(text)[:3]:
            words = tuple(_CONJUNCTIONS.get(word, word) for word in self.lexicon.segments(clause))
            phrases.append(self.name(words, source))
        module, last = phrases[0], phrases[-1]
        # In 邮件推送任务-列表 the verb is only part of the module's name.
        is_module = "-" in text and module.before and module.thing
        if is_module and (last.word or any(map(self.lexicon.is_view, last.words))):
            return last
        return next((phrase for phrase in phrases if phrase.word), module)
