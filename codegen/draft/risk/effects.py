"""Side effects, as short phrases: what is done to what, then each hazard."""

from codegen.common.words import split_words
from codegen.draft.risk.action import is_plural
from codegen.draft.risk.infer import Inference
from codegen.draft.risk.lexicon import with_s
from codegen.draft.vocabulary import Say
from codegen.manifest.model import Language

_BY_METHOD = {"PUT": "change", "PATCH": "change", "DELETE": "delete"}
_UNSPOKEN = frozenset({"delete", "account"})
"""Hazards that the first phrase already tells."""


def side_effects(found: Inference, method: str, resource: str, language: Language, say: Say) -> list[str]:
    hazards = [say(f"effect_{name}") for name in found.hazards if name not in _UNSPOKEN]
    if not found.writes or found.why == "reveals":
        return hazards
    return [_main_effect(found, method, resource, language, say), *hazards]


def _main_effect(found: Inference, method: str, resource: str, language: Language, say: Say) -> str:
    english = language == "en"
    thing = " ".join(split_words(resource))
    if english and not is_plural(thing):
        thing = f"{'an' if thing[:1] in 'aeio' or thing[:2] in ('up', 'un') else 'a'} {thing}"
    action = found.action
    if action and action.phrase.verb.isascii() == english and (action.phrase.sure or not english):
        phrase = action.phrase
        if action.source in ("summary", "description") and 0 < len(phrase.thing) <= 6:
            if not english:
                return "".join(phrase.words)
            thing = " ".join(phrase.thing)
        return say("effect_named", verb=with_s(phrase.verb) if english else phrase.verb, thing=thing)
    kind = "delete" if found.deletes else _BY_METHOD.get(method, "unknown")
    return say(f"effect_{kind}", thing=thing)
