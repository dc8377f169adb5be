"""From a spec to the facts of each operation."""

from codegen.analysis.action_names import verb_for_id
from codegen.analysis.actions import Action, choose_action, effect_of
from codegen.analysis.conventions import Conventions
from codegen.analysis.evidence import Evidence
from codegen.analysis.facts import Fact, Facts
from codegen.analysis.fields import Fields
from codegen.analysis.lexicon import Lexicon
from codegen.analysis.misreadings import believed_phrases
from codegen.analysis.parents import NEEDS_PARENT, parents_of
from codegen.analysis.phrases import Phrase
from codegen.analysis.resources import find_target
from codegen.spec.model import Spec


def analyse(spec: Spec, lexicon: Lexicon) -> dict[str, Facts]:
    """By `Operation.key`, for the selected operations."""
    fields = Fields(spec)
    conventions = Conventions((*spec.operations, *spec.unselected), lexicon)
    return {
        operation.key: _facts(Evidence(operation, signature, conventions, fields))
        for operation, signature in zip(spec.operations, conventions.signatures, strict=False)
    }


def _path_is_the_action(action: Action, believed: list[Phrase], it: Evidence) -> bool:
    """Whether the path ends in the action, in any words, and not in a thing."""
    if action.phrase and action.source == "path":
        return True
    verb = it.path.verb
    return verb.name == action.verb.name or (it.path in believed and verb.reads == action.verb.reads)


def _facts(it: Evidence) -> Facts:
    believed = believed_phrases(it)
    action = choose_action(it, believed)
    verbs = [action.verb, *[phrase.verb for phrase in believed if phrase is not action.phrase]]
    effect = effect_of(action, verbs, it)
    target = find_target(action, _path_is_the_action(action, believed, it), it)
    verb, parents = verb_for_id(action, effect.value == "read", target, it), parents_of(target, action, it)
    return Facts(
        it.operation,
        it.route,
        action=Fact(verb.name, action.source, action.certain, action.word),
        kind=verb.kind if verb.reads == (effect.value == "read") else "other",
        effect=effect,
        resource=Fact(target.resource, target.source, target.is_noun),
        parents=parents,
        needs_parent=bool(parents and NEEDS_PARENT.first(target, it)),
        manner=() if verb.reads and target.manner == ("all",) else target.manner,
        qualifier=target.tail,
        returns_list=it.returns_list,
        verbs=verbs,
        things=[step.words for step in target.things] + ([target.thing] if target.thing else []),
        evidence=it,
    )
