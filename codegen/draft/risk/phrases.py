"""The verb and the object of one piece of text: a name, an English sentence or a Chinese one."""

import re
from typing import NamedTuple

from codegen.common.words import CJK, split_words
from codegen.draft.risk.lexicon import READING, Lexicon

Words = tuple[str, ...]


class Phrase(NamedTuple):
    verb: str
    """In its plain form. Empty if there is none."""
    sure: bool
    """The verb can't be taken for a noun here."""
    thing: Words
    """What is acted on, up to the first preposition."""
    words: Words


NOTHING = Phrase("", False, (), ())


DETERMINERS = frozenset(
    split_words("a an the all one this these your my its their any each multiple new existing specified")
)
PREPOSITIONS = frozenset(
    split_words(
        "for from to of in on by with at into as via using that which if when within under based associated "
        "identified given and or is are"
    )
)
_LEAD_INS = frozenset(
    split_words("bulk batch admin beta deprecated async re will can to allows allow lets enables you")
)
_SUBJECTS = frozenset(split_words("this the use used call"))
_CLAUSE_END = re.compile(r"[.!?;,](?:\s|$)|\n| \(| - ")
_LABEL = re.compile(r"\s*(?:\[[^\]]{0,40}\]|\([^)]{0,40}\)|[\w ]{1,30}:\s)")
_CHINESE_CLAUSES = re.compile(r"[，,。；;：:（(\n-]")


class Parser:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._names: dict[str, Phrase] = {}

    def name(self, text: str) -> Phrase:
        """An operation id or a path segment, where the verb may stand anywhere."""
        if (phrase := self._names.get(text)) is None:
            phrase = self._names[text] = self.loose(self._lexicon.split(text))
        return phrase

    def loose(self, words: Words) -> Phrase:
        lexicon = self._lexicon
        kinds, also_nouns = lexicon.kinds, lexicon.also_nouns
        places = [place for place, word in enumerate(words) if word in kinds]
        if not places:
            return Phrase("", False, _thing(words), words)
        firm = [place for place in places if words[place] not in also_nouns]
        first, last = places[0], len(words) - 1
        if first == 0 and kinds[words[0]] == "read" and words[0] in also_nouns:
            # `listStopWords` lists, but `listAddMember` and `listIdDelete` may well change a list.
            place = next((each for each in firm if words[each] in lexicon.always_verbs), 0)
            return self._phrase(words, place, words[place], sure=not place and last > 0)
        if firm:
            return self._phrase(words, firm[0], words[firm[0]], sure=True)
        if first == 0 or words[first - 1] in lexicon.many:
            return self._phrase(words, first, words[first], sure=False)
        if places[-1] == last:
            return self._phrase(words, last, words[last], sure=False)
        return Phrase("", False, _thing(words), words)

    def prose(self, text: str, *, title: bool) -> Phrase:
        """A summary (a `title`, which may be worded like a name) or the opening of a description."""
        if not text.isascii() and CJK.search(text):
            return self._chinese(text)
        if (":" in text or text[:1] in "[(") and (label := _LABEL.match(text)):
            phrase = self.prose(text[label.end() :], title=title)
            if phrase.verb:
                return phrase
        end = _CLAUSE_END.search(text)
        words = self._lexicon.split(text[: end.start()] if end else text)
        if phrase := self._sentence(words):
            return phrase
        return self.loose(words) if title and len(words) <= 5 else Phrase("", False, _thing(words), words)

    def _sentence(self, words: Words) -> Phrase | None:
        lexicon = self._lexicon
        # After "This endpoint lets you", the verb is the first word that can only be one.
        roaming = bool(words) and words[0] in _SUBJECTS
        for place, word in enumerate(words[:10]):
            verb = word if word in lexicon.kinds else lexicon.third_persons.get(word)
            after = words[place + 1] if place + 1 < len(words) else ""
            if verb and not (word in _LEAD_INS and after in ("you", "the")):
                sure = after in DETERMINERS or (
                    verb not in lexicon.also_nouns and (verb == word or (after and after not in PREPOSITIONS))
                )
                if not roaming or ((sure or words[place - 1] == "to") and verb not in ("is", "has")):
                    return self._phrase(words, place, verb, sure=bool(sure) or roaming)
            if not (roaming or word in _LEAD_INS or word.endswith("ly")):
                break
        return None

    def _phrase(self, words: Words, place: int, verb: str, *, sure: bool) -> Phrase:
        lexicon = self._lexicon
        rest = words[place + 1 :]
        if len(rest) > 1 and rest[0] in ("or", "and"):
            other = rest[1] if rest[1] in lexicon.kinds else lexicon.third_persons.get(rest[1])
            if other:
                verb, rest, sure = max(verb, other, key=lexicon.danger), rest[2:], True
        thing = _thing(rest) or _thing(words[:place])
        if lexicon.kinds[verb] == "light" and thing:
            for word in (thing[-1], thing[0]):
                if lexicon.kinds.get(word) not in (None, "light") and (verb != "post" or word == "search"):
                    return Phrase(word, False, thing, words)
        if rest and words[-1] in lexicon.views and verb not in lexicon.always_verbs:
            sure = sure and (rest[0] in DETERMINERS or lexicon.kinds[verb] in READING)
        return Phrase(verb, sure, thing, words)

    def _chinese(self, text: str) -> Phrase:
        """The first clause with a verb or a view. The verb may lead (删除订单) or end it (订单删除)."""
        lexicon = self._lexicon
        for clause in _CHINESE_CLAUSES.split(text)[:3]:
            words = lexicon.split(clause)
            verbs = [word for word in words if word in lexicon.kinds]
            if verbs or (words and words[-1] in lexicon.views):
                break
        else:
            words = lexicon.split(text)
            return Phrase("", False, words, words)
        viewed = words[-1] in lexicon.views
        reads = [verb for verb in verbs if lexicon.kinds[verb] in READING]
        always = [verb for verb in verbs if verb in lexicon.always_verbs]
        if not verbs:
            return Phrase("", False, words, words)
        if "并" in clause or "或" in clause:
            verb = max(verbs, key=lexicon.danger)
        elif reads and (verbs[0] in reads or not always) and (reads[0] == verbs[0] or reads[-1] == verbs[-1]):
            verb = reads[0]
        elif always:
            verb = always[0]
        else:
            firm = [verb for verb in verbs if verb not in lexicon.also_nouns]
            verb = max(firm or verbs, key=lexicon.danger)
        place = words.index(verb)
        if verb in reads:
            sure = verbs[0] in reads  # 退款查询 looks up a refund, but 备份导出 does both
        else:
            sure = verb in always or not (viewed or verb in lexicon.also_nouns)
        return Phrase(verb, sure, words[place + 1 :] or words[:place], words)


def _thing(words: Words) -> Words:
    if PREPOSITIONS.isdisjoint(words):
        return words
    if words[:3] == ("one", "or", "more"):
        return ("multiple", *_thing(words[3:]))
    return words[: next(place for place, word in enumerate(words) if word in PREPOSITIONS)]
