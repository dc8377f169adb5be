"""Side effects, as short phrases: what is done to what, then each hazard. Only certain facts are stated."""

import re
from itertools import takewhile

from codegen.analysis.facts import Facts
from codegen.draft.risk.rating import Rating
from codegen.draft.text import clean
from codegen.draft.vocabulary import Say
from codegen.manifest.model import Language
from codegen.text.sentences import first_sentence
from codegen.text.words import Words, has_chinese, is_plural, plural, singular, with_s

_UNSPOKEN = frozenset({"delete", "account", "unknown_user_fields", "unknown_concern"})
"""Hazards that the first phrase already tells."""
_GENERIC = {"create": "create", "update": "change"}
_NOT_PLAIN = re.compile(r"[^\w'’ -]")
_SPELT = {"rollback": "roll back", "backup": "back up", "shutdown": "shut down", "cleanup": "clean up"}
_WHOLE_PHRASES = frozenset({"login", "logout"})
_NEEDS_OWN_OBJECT = frozenset(
    """
    answer apply authenticate check_in checkout comment deduct deposit do forgot grant handle invite manage
    mark mark_read perform post put recharge reply request setup sms subscribe unsubscribe use vote withdraw
    """.split()
)
"""The resource is not what these act on: `wallet.withdraw` withdraws no wallet."""
_OPENING = 100
_LONGEST_OBJECT = 8
_LONGEST_CLAUSE = 20
_NEEDS_NO_ARTICLE = frozenset(
    """
    a an the all one this my your its multiple access content data feedback information metadata progress settings
    """.split()
)


class Effects:
    def __init__(self, language: Language, say: Say) -> None:
        self._english, self._say = language == "en", say

    def of(self, facts: Facts, rating: Rating) -> list[str]:
        phrases = [self._say(f"effect_{name}") for name in rating.hazards if name not in _UNSPOKEN]
        if not rating.writes or rating.why == "reveals":
            return phrases
        if facts.effect.value == "read":  # an argument makes it write, or a person says so
            return [
                self._say(
                    "effect_deletes_data" if "delete" in rating.hazards else "effect_unknown", thing=""
                ),
                *phrases,
            ]
        return [self._main(facts), *phrases]

    def _main(self, facts: Facts) -> str:
        action = facts.action
        if not self._english and (said := _chinese_summary(facts)):
            return said
        if facts.evidence.is_safe and facts.kind in _GENERIC:  # it may only show a form or a template
            return self._say("effect_unknown", thing="")
        if action.value in _WHOLE_PHRASES:
            return self._say(f"effect_{action.value}")
        verb, words = _from_prose(facts) if self._english else ("", [])
        said = self._noun(words)
        thing = "" if said else self._noun(_resource(facts))
        if self._english and not said and _has_a_telling_verb(facts):
            verb, said = action.value, self._noun(_path_object(facts)) or thing
        if said:
            first, *particle = _SPELT.get(verb, verb).replace("_", " ").split()
            return self._say("effect_named", verb=" ".join([with_s(first), *particle]), thing=said)
        if facts.effect.value == "delete":
            return self._say("effect_delete" if thing else "effect_deletes_data", thing=thing)
        generic = _GENERIC.get(facts.kind) if thing and action.certain else None
        return self._say(f"effect_{generic or 'unknown'}", thing=thing)

    def _noun(self, words: list[str]) -> str:
        text = " ".join(words)
        head = list(takewhile(lambda word: word not in ("as", "from"), words))
        if (
            not (self._english and head)
            or is_plural(head[-1].lower())
            or not _NEEDS_NO_ARTICLE.isdisjoint(head)
        ):
            return text
        return f"{'an' if text.lower().startswith((*'aeio', 'up', 'und')) else 'a'} {text}"


def _has_a_telling_verb(facts: Facts) -> bool:
    """A text names a verb that is not the resource over again."""
    name = facts.action.value
    is_named = facts.action.certain and (facts.action.source not in ("method", "shape") or name == "upload")
    return is_named and name not in _NEEDS_OWN_OBJECT and name not in facts.resource.value


def _resource(facts: Facts) -> list[str]:
    """Empty where it is a guess, or the rest of the name has another object: `config.refresh_cache`."""
    it, words, rest = facts.evidence, [*facts.resource.value], facts.qualifier
    is_narrowed = not rest or rest[0] in it.lexicon.prepositions or rest[0] in it.lexicon.formats
    if not (facts.resource.certain and is_narrowed) or it.ends_in_a_foreign_key:
        return []
    # In `/node/relay/send` nothing shows that a relay is what is sent.
    is_basic = facts.kind != "other" or facts.action.value == "upload"
    is_stored = is_basic and (facts.action.word or len(it.here.all_methods) > 1)
    is_many = facts.things and is_plural(facts.things[-1][-1])
    if not (is_stored or is_many or _is_a_thing(facts.resource.value, facts)):
        return []
    if len(words) > 1 and words[0] == "admin":
        del words[0]
    if facts.needs_parent and facts.parents[-1][-1] not in ("my", *it.lexicon.areas):
        words[:0] = facts.parents[-1]
    wipes = facts.verbs[0].category == "wipe" and not any(step.keys for step in it.steps)
    is_addressed = it.last.keys or (facts.things[-1:] != [it.last.words] and not wipes)
    is_whole = is_many and facts.kind != "create" and not is_addressed
    if is_whole or facts.action.value == "import" or not it.lexicon.nouns.many.isdisjoint(facts.manner):
        words[-1] = plural(words[-1])
    return words


def _is_a_thing(words: Words, facts: Facts) -> bool:
    """The spec keeps records of it, or the word lists know the noun."""
    spec, lexicon = facts.evidence.spec, facts.evidence.lexicon
    nouns = {lexicon.noun(words), lexicon.noun(words[-1:])}
    is_kept = any(noun in spec.collections or noun in spec.records for noun in nouns)
    return is_kept or lexicon.is_plural(words[-1]) or lexicon.head(words) in lexicon.known_nouns


def _path_object(facts: Facts) -> list[str]:
    """In `/user/resetPassword` it is the password that is reset."""
    words = facts.evidence.path.thing
    is_object = facts.action.source == "path" and words and words[-1] in facts.qualifier
    return (
        [*words]
        if is_object and words[-1] not in facts.evidence.lexicon.formats and _is_a_thing(words, facts)
        else []
    )


def _from_prose(facts: Facts) -> tuple[str, list[str]]:
    """The verb and the object of the summary, or else the description, where that verb is believed."""
    it, operation = facts.evidence, facts.operation
    phrase, text = (
        (it.summary, operation.summary) if it.summary.word else (it.description, operation.description)
    )
    is_believed = phrase.verb in facts.verbs or phrase.verb.name == facts.action.value.partition("_")[0]
    if not phrase.word or not is_believed or phrase.verb.reads:
        return "", []
    fits = facts.summary_fits if phrase is it.summary else facts.description_fits
    return phrase.verb.name, _after_the_verb(text[:_OPENING], facts) if fits else []


def _after_the_verb(text: str, facts: Facts) -> list[str]:
    """A sentence's object in its own spelling, if it is a thing that the path or the lists name."""
    lexicon, ends_object = facts.evidence.lexicon, facts.evidence.phrases.ends_object
    lead, *words = _NOT_PLAIN.split(text, maxsplit=1)[0].split() or [""]
    ends = [*(at for at, word in enumerate(words) if word.lower() in ends_object), len(words)]
    if not lexicon.verbs.inflected(lead.lower()):
        return []
    head = lexicon.head(lexicon.words(" ".join(words[: ends[0]])))
    is_known = (
        head in lexicon.known_nouns
        or head in facts.resource.value
        or head in map(singular, facts.route.words)
    )
    # "Marks an order" says too little without "as shipped", and "deletes a team" too much without "from a repo".
    goes_on = words[ends[0] : ends[0] + 1] in (["as"], ["from"]) and ends[1] > ends[0] + 1
    end = ends[1] if goes_on else ends[0]
    if words[end : end + 1] == ["to"] and facts.kind == "delete":  # "a user to folder link"
        return []
    kept = [
        word.lower() if word.istitle() else word for word in words[:end] if word not in ("specified", "given")
    ]
    return kept if is_known and end <= _LONGEST_OBJECT and "_" not in "".join(kept) else []


def _chinese_summary(facts: Facts) -> str:
    """The summary itself, where it is one short clause with a verb and an object."""
    said = facts.evidence.summary
    if not (has_chinese(facts.operation.summary) and facts.summary_fits and said.word and said.thing):
        return ""
    summary = first_sentence(clean(facts.operation.summary)).rstrip("。")
    return summary if len(summary) <= _LONGEST_CLAUSE and summary.isalnum() and not said.verb.reads else ""
