"""Side effects, as short phrases: what is done to what, then each hazard. Only certain facts are stated."""

from codegen.analysis.facts import Facts
from codegen.analysis.phrases import Phrase
from codegen.common.patterns import pattern
from codegen.draft.description.prose import is_bare
from codegen.draft.description.resource_path import ON_A_COLLECTION, PLAIN_WRITES, ResourcePath
from codegen.draft.risk.rating import Rating
from codegen.draft.vocabulary import Say
from codegen.manifest.model import Language
from codegen.text.todo import TODO
from codegen.text.words import has_chinese, is_plural, plural, with_s

_UNSPOKEN = frozenset(
    {"delete", "account", "new_account", "irreversible", "unknown_user_fields", "unknown_concern"}
)
"""Hazards that are no effect of their own."""
_MONEY = frozenset({"money", "money_record"})
_GENERIC = {"create": "create", "update": "change", "delete": "delete"}
_SPELT = {
    "undo": "reverse",
    "rollback": "roll back",
    "backup": "back up",
    "shutdown": "shut down",
    "cleanup": "clean up",
}
_NEEDS_OWN_OBJECT = frozenset(
    """
    answer apply authenticate checkin checkout comment deduct deposit do forgot grant handle invite manage
    mark mark_read perform post put recharge reply request setup sms subscribe unsubscribe upload use vote
    withdraw
    """.split()
)
"""The resource is not what these act on: `wallet.withdraw` withdraws no wallet."""
_NEEDS_NO_ARTICLE = frozenset(
    """
    a an the all one this my your its current many multiple several
    access content data feedback info information metadata progress
    """.split()
)
_HANDLER_WORDS = frozenset({"me", "api", "endpoint", "handler"})
_LONGEST_NAME = 3
_CLAUSE = r"([A-Za-z]+)((?: +[A-Za-z\d][A-Za-z\d'’-]*+(?![/_])){1,11}+)(\s*(?:$|\.\s|\.$|\n|\| ))?"
_CHINESE_CLAUSE = r"([\w、 ]{2,20})。?"


def side_effects(facts: Facts, rating: Rating, language: Language, say: Say) -> list[str]:
    """A hazard that is only inferred is left to the reason, which says so."""
    stated = [name for name, is_stated in rating.hazards.items() if is_stated and name != "money_record"]
    hazards = [say(f"effect_{name}") for name in stated if name not in _UNSPOKEN]
    if "money" not in stated and not _MONEY.isdisjoint(rating.hazards):
        hazards.append(say("effect_money_record"))
    if rating.why == "reveals" and not hazards:
        return [say("effect_may_reveal")]
    if not rating.writes or rating.why == "reveals":
        return hazards
    if facts.effect.value == "read":  # an argument makes it write, or a person says so
        return [
            say("effect_deletes_data" if "delete" in rating.hazards else "effect_unknown", thing=""),
            *hazards,
        ]
    return [_main_effect(facts, rating, language == "en", say), *hazards]


def _main_effect(facts: Facts, rating: Rating, english: bool, say: Say) -> str:
    """In the spec's own words if they can be quoted. Otherwise from the path, unless those words differ from it."""
    it, operation = facts.evidence, facts.operation
    phrase, text = (
        (it.summary, operation.summary) if it.summary.word else (it.description, operation.description)
    )
    is_told = bool(phrase.thing) and TODO not in text and _is_believed(phrase, facts)
    if is_told and not english and (clause := _quoted_chinese(text, facts)):
        return clause
    if it.is_safe and not (rating.hazards or is_told):  # it may only show a form or a template
        return say("effect_unknown", thing="")
    if facts.action.value in ("login", "logout"):
        return say(f"effect_{facts.action.value}")
    if english and is_told and (quoted := _quoted_object(text, phrase, facts)):
        return say("effect_named", verb=_third_person(phrase.verb.name), thing=quoted)
    words = _path_object(facts) if english else []
    # "Schedule document reprocessing" schedules no document.
    is_same = is_told and it.lexicon.head(phrase.thing) == it.lexicon.head(tuple(words))
    if not is_same and phrase.sure and phrase.thing and phrase.word.isascii():
        words = []
    return _effect_on(words, facts, rating, say) or _general_effect(facts, rating, say)


def _effect_on(words: list[str], facts: Facts, rating: Rating, say: Say) -> str:
    """What is done to the thing that the path names, if that can be said."""
    action, kind = facts.action.value, _kind(facts)
    is_named = facts.action.source not in ("method", "shape")
    only_unlinks = rating.why == "unlink" and not is_named  # "Remove it from the list" deletes nothing
    if not words or only_unlinks or facts.evidence.lexicon.singular(words[-1]) == action:
        return ""
    thing = _with_article(words, words)
    if is_named and action not in _NEEDS_OWN_OBJECT:
        return say("effect_named", verb=_third_person(action), thing=thing)
    if kind == "delete" and "access" in rating.hazards and facts.evidence.is_nested:
        return say("effect_named", verb="removes", thing=thing)  # from a team, and not from the system
    if kind == "create" and ResourcePath(facts).action == "add":
        return say("effect_named", verb="adds", thing=thing)
    return say(f"effect_{_GENERIC[kind]}", thing=thing) if kind in _GENERIC else ""


def _general_effect(facts: Facts, rating: Rating, say: Say) -> str:
    if rating.why == "unlink":
        return say("effect_unlink")
    action, kind = facts.action, _kind(facts)
    is_guess = not action.certain or (action.source == "shape" and not facts.evidence.ends_in_a_plural)
    is_plain = (
        action.value in PLAIN_WRITES and kind in ("create", "update") and "secret" not in rating.hazards
    )
    # A DELETE may only deactivate, whatever its handler is called.
    destroys = kind == "delete" and all(verb.category in ("delete", "wipe") for verb in facts.verbs)
    is_known = destroys or (is_plain and not is_guess)
    return say(f"effect_{_GENERIC[kind]}s_data" if is_known else "effect_unknown", thing="")


def _kind(facts: Facts) -> str:
    return "delete" if facts.effect.value == "delete" else facts.kind


def _quoted_chinese(text: str, facts: Facts) -> str:
    is_whole = has_chinese(facts.operation.summary) and not is_bare(text, facts)
    clause = pattern(_CHINESE_CLAUSE).fullmatch(text.strip()) if is_whole else None
    return clause[1] if clause else ""


def _is_believed(phrase: Phrase, facts: Facts) -> bool:
    is_its_verb = phrase.verb in facts.verbs or phrase.verb.name == facts.action.value.partition("_")[0]
    if phrase.verb.reads or not is_its_verb:
        return False
    return facts.summary_fits if phrase.source == "summary" else facts.description_fits


def _quoted_object(text: str, phrase: Phrase, facts: Facts) -> str:
    """All that follows the opening verb of a short, plain clause that names something which the path names too."""
    lexicon, ends_object = facts.evidence.lexicon, facts.evidence.phrases.ends_object
    clause = pattern(_CLAUSE).match(text)
    is_english = phrase.word not in lexicon.foreign_verbs and phrase.verb.name != "forgot"
    if not (clause and clause[1].lower() == phrase.word and is_english) or phrase.tail[:1] == ("or",):
        return ""
    is_noun = not phrase.sure and len(phrase.thing) > _LONGEST_NAME  # "Store owners adding their staff"
    if is_noun or "newly" in phrase.thing or not _HANDLER_WORDS.isdisjoint(phrase.thing[-1:]):
        return ""
    words = [word.lower() if word.istitle() else word for word in clause[2].split()]
    ends = [at for at, word in enumerate(words) if word in ends_object]
    if clause[3] is None:  # it goes on with a path, a list or code, so only its object is whole
        words = words[: ends[0] if ends and words[ends[0]] not in ("as", "from", "of") else 0]
        words = words[:-1] if words and lexicon.is_adjective(words[-1]) else words  # "related to"
    nouns = set(map(lexicon.singular, phrase.words[1 : len(words) + 1]))
    is_its_own = nouns & lexicon.known_nouns or nouns.intersection(map(lexicon.singular, facts.route.words))
    if not is_its_own or not {"and", "or"}.isdisjoint(words):
        return ""
    head = words[: min(ends, default=None)] or words
    quoted = _with_article(words, head)
    # "Bind Telegram" binds no telegram, so an article is added only to a thing that the spec has many of.
    is_thing = lexicon.singular(head[-1].lower()) in facts.evidence.spec.plural_nouns or facts.kind != "other"
    return quoted if is_thing or quoted == " ".join(words) else ""


def _path_object(facts: Facts) -> list[str]:
    """The collection, or the record of one, that the path names. In `/user/resetPassword`, the password."""
    lexicon, path = facts.evidence.lexicon, ResourcePath(facts)
    if path.has_object and path.noun != path.resource:
        is_thing = lexicon.is_plural(path.rest[-1]) or lexicon.head(path.rest) in lexicon.known_nouns
        is_thing = is_thing and (facts.kind != "other" or bool(path.parent.keys))
        if path.rest[-1] not in lexicon.formats:
            return [*path.rest] if is_thing and len(path.rest) == 1 else []
        return (
            [*path.parent.words] if lexicon.noun(path.parent.words) == path.resource else []
        )  # `/orders/importXml`
    is_narrowed = not facts.qualifier or facts.qualifier[0] == "by"
    is_picked = not path.keys or path.picks_one or path.takes_many
    if not (path.is_collection and is_narrowed and is_picked) or path.prose_disagrees:
        return []
    is_many = lexicon.is_plural(path.step.words[-1])
    if not (is_many or path.is_basic or lexicon.head(path.resource) in lexicon.known_nouns):
        return []
    is_whole = is_many and facts.kind == "other" and not (path.keys or path.takes_id)
    if is_whole and facts.action.value not in ON_A_COLLECTION:
        return []
    return path.name(many=is_whole or path.takes_many).split()


def _third_person(verb: str) -> str:
    first, *particle = _SPELT.get(verb, verb).replace("_", " ").split()
    return " ".join([with_s(first), *particle])


def _with_article(words: list[str], head: list[str]) -> str:
    text = " ".join(words)
    if plural(last := head[-1].lower()) == last or is_plural(last) or not _NEEDS_NO_ARTICLE.isdisjoint(head):
        return text
    return f"{'an' if text.lower().startswith((*'aeio', 'up', 'und')) else 'a'} {text}"
