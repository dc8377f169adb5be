"""What one step of a path stands for, judged from all of the spec's paths, whether selected or not."""

from codegen.analysis.evidence import Evidence
from codegen.analysis.routes import Step

_ACTIONS = frozenset(
    "stat stats statistic statistics analytics report reports dashboard import export sync".split()
)


def is_an_action(step: Step) -> bool:
    """What is under `/import` or `/reports` is about the import or the report, and not the records."""
    return not step.keys and "".join(step.words[-1:]) in _ACTIONS


def is_collection(step: Step, it: Evidence) -> bool:
    """`/orders`, `/order` beside `/order/delete` or `/order/page`, and `/order/{id}` beside `/orders`."""
    if not step.words:
        return False
    last = step.words[-1]
    is_named = it.lexicon.is_plural(last) or (bool(step.keys) and last in it.spec.plural_nouns)
    has_operations = (
        it.lexicon.noun(step.words) in it.spec.records and it.spec.neighbours(step.location).has_children
    )
    if is_named or has_operations or has_records(step, it):
        return True
    return any(it.spec.neighbours(f"{step.location}/{end}").methods for end in ("page", "all"))


def is_keyed_by_another(step: Step, it: Evidence) -> bool:
    """The `id` of `/meter-values/{id}` or `/steps/{id}/step/{stepId}`, where nothing lists such records."""
    lexicon, noun = it.lexicon, it.lexicon.singular(step.words[-1])
    others = [key for each in it.steps if each is not step for key in each.keys]
    is_doubtful = noun in lexicon.dependent or (noun, "id") in map(lexicon.words, others)
    return is_doubtful and not it.spec.neighbours(step.location).methods


def has_records(step: Step, it: Evidence) -> bool:
    """`/user/{id}` has if it can be changed, or beside an operation on `/user`. A lone GET has not."""
    here = it.spec.neighbours(step.location)
    if not (here.has_records and step.words):
        return False
    verb = it.lexicon.verb(step.words[0])
    if (
        verb
        and (not verb.also_noun or len(here.all_methods) == 1)
        and "GET" not in here.methods & here.record_methods
    ):
        return False
    return bool(here.methods) or not here.record_methods.isdisjoint(("PUT", "PATCH", "DELETE"))
