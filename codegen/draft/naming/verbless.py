"""A phrase for an operation whose id and path hold no verb. `verb` is what its method or summary implies."""

from codegen.draft.naming.lexicon import Lexicon, Words
from codegen.draft.naming.phrase import Phrase
from codegen.draft.naming.route import Step

_LONGEST_BARE_NAME = 4


def from_bare_id(
    lexicon: Lexicon, method: str, parts: list[Words], things: list[Step], verb: str | None
) -> Phrase | None:
    """An id with no verb that we know: `ContainerLogs` names a thing, and `Servers_Failover` an action."""
    words = tuple(word for word in parts[-1] if word != method.lower()) if parts else ()
    if not words:
        return None
    groups = tuple(parts[:-1])
    if method == "POST" and verb is None and groups:
        action = tuple(word for word in words if word not in groups[-1]) or words
        return Phrase(action[0], (), action[1:], (), groups)
    if things and (method != "GET" or not lexicon.prepositions.isdisjoint(words)):
        return None
    if things and (len(words) > _LONGEST_BARE_NAME or (len(words) == 1 and not groups)):
        return None
    return Phrase(verb or "submit", (*groups[-1], *words) if groups and len(words) == 1 else words)


def from_things(
    lexicon: Lexicon, things: list[Step], verb: str | None, chinese_verb: str | None
) -> tuple[list[Step], Phrase]:
    """The path names only things. Its last step may narrow down the one before."""
    if things and "by" in (words := things[-1].words)[1:]:  # `/GamesByDate`
        cut = words.index("by", 1)
        return [*things[:-1], Step(words[:cut])], Phrase(verb or "submit", words[:cut], words[cut:])
    if len(things) > 1:
        *before, (words, keys, _) = things
        first, known = words[0], verb or "submit"
        if first in lexicon.prepositions:
            before, phrase = from_things(lexicon, before, known, None)
            return before, phrase._replace(tail=phrase.tail + words)
        if keys and len(words) == 1 and first in lexicon.keys and not before[-1].keys:
            return before, Phrase(known, (), ("by", first))
        if not keys:
            if first in lexicon.selves:
                return before, Phrase(known, (), ("current",))
            picks = first in lexicon.manners or lexicon.is_adjective(first) or lexicon.is_adjective(words[-1])
            if picks and not lexicon.is_plural(words[-1]):
                return before, Phrase(known, (), words)
            if lexicon.shapes.issuperset(words):
                return before, Phrase(known, words)
            if chinese_verb and _is_initials(lexicon, words):
                return before, Phrase(chinese_verb)
            if verb is None and first not in lexicon.dependent:  # `POST /jobs/{id}/frobnicate`
                return before, Phrase(first, (), words[1:])
    return things, Phrase(verb or "submit")


def _is_initials(lexicon: Lexicon, words: Words) -> bool:
    """Of pinyin, such as `sc` for 删除."""
    word = words[0]
    return len(words) == 1 and word not in lexicon.acronyms and set(word).isdisjoint("aeiou")
