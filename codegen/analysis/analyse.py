"""From a spec to the facts of each operation."""

from codegen.analysis.actions import Action, choose_action, effect_of
from codegen.analysis.conventions import Conventions
from codegen.analysis.evidence import Evidence
from codegen.analysis.facts import Fact, Facts
from codegen.analysis.fields import Fields
from codegen.analysis.lexicon import Lexicon
from codegen.analysis.misreadings import believed_phrases
from codegen.analysis.phrases import PhraseReader
from codegen.analysis.resources import LISTS, NEEDS_PARENT, Target, find_target, parents_of
from codegen.spec.model import Spec
from codegen.text.verbs import VERBS, Verb

_ISSUED = (("token",), ("captcha",), ("otp",))
"""A POST that "gets" one of these makes a new one."""
_NAMED_BY_PROSE = frozenset({"download", "export", "search", "preview"})


def analyse(spec: Spec, lexicon: Lexicon) -> dict[str, Facts]:
    """By `Operation.key`, for the selected operations."""
    phrases, fields = PhraseReader(lexicon), Fields(spec)
    conventions = Conventions((*spec.operations, *spec.unselected), lexicon, phrases)
    return {
        operation.key: _facts(Evidence(operation, signature, conventions, phrases, fields))
        for operation, signature in zip(spec.operations, conventions.signatures, strict=False)
    }


def _facts(it: Evidence) -> Facts:
    believed = believed_phrases(it)
    action = choose_action(it, believed)
    verbs = [action.verb, *[phrase.verb for phrase in believed if phrase is not action.phrase]]
    effect = effect_of(action, verbs, it)
    is_believed = it.path.word and it.path in believed and it.path.verb.reads == action.verb.reads
    names_path = (
        is_believed or it.path.verb.name == action.verb.name or (action.source == "path" and action.phrase)
    )
    target = find_target(action, bool(names_path), it)
    verb, parents = _verb_for_id(action, target, it), parents_of(target, action, it)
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


def _verb_for_id(action: Action, target: Target, it: Evidence) -> Verb:
    verb = (
        _as_the_method_says(action.verb, it) if action.source in ("summary", "description") else action.verb
    )
    is_plain_find = action.source == "id" and it.method == "GET" and not target.tail  # `findOne`
    is_shaped = target.shape or "all" in target.manner  # `queryById`, `findAll`
    if verb.name != "get" and not (verb.name in ("query", "find") and (is_shaped or is_plain_find)):
        return verb
    name = LISTS.first(target, it) or "get"
    is_issued = it.method == "POST" and target.resource[-1:] in _ISSUED and not (it.id.tail or is_shaped)
    return VERBS.by_spelling["request" if is_issued and name == "get" else name]


def _as_the_method_says(verb: Verb, it: Evidence) -> Verb:
    """Prose says the basic operations in many ways, so its verb is kept only where it adds something."""
    name = ""
    if it.method == "GET":
        name = "get" if verb.reads and verb.name not in _NAMED_BY_PROSE else ""
    elif it.method == "POST":
        is_new = verb.category in ("light", "produce", "outward", "pay") and it.ends_in_a_plural
        name = "create" if is_new and "GET" in it.here.methods else ""
    elif verb.kind == "create":
        name = "update" if it.method == "PATCH" or "or" in it.summary.tail else ""
    if verb.kind in ("update", "delete") and it.method != "POST":
        name = verb.kind
    return VERBS.by_spelling.get(name, verb)
