"""A parameter that may hold an id, and the resource that a bare `id` belongs to.

Nothing here depends on which operations are selected. An example gives that resource, or `nothing`.
"""

from msgspec import Struct

from codegen.analysis.facts import Facts
from codegen.analysis.lexicon import Lexicon
from codegen.analysis.routes import Step
from codegen.analysis.rules import Table
from codegen.analysis.steps import is_collection, is_keyed_by_another
from codegen.common.data import Schema
from codegen.text.words import Words


class IdParameter(Struct, frozen=True):
    name: str
    """As on the wire."""
    place: str
    schema: Schema
    words: Words
    """Those of its name, in the singular."""
    is_id: bool
    """The name ends in a word for an id."""
    named: Words
    """The resource that its name gives: `order` for `orderId`, and nothing for `id`."""
    described: Words
    """The resource that its description calls it the id of."""
    has_role: bool
    """The name starts with a word such as `parent` or `new`."""
    is_optional: bool


class Reference:
    """An id parameter in one operation."""

    def __init__(self, facts: Facts, parameter: IdParameter) -> None:
        self.facts, self.parameter, self.lexicon = facts, parameter, facts.evidence.lexicon
        self.in_path, steps = parameter.place == "path", facts.route.steps
        depths = (depth for depth, step in enumerate(steps, 1) if parameter.name in step.keys)
        self.steps = steps[: next(depths, 0)] if self.in_path else steps
        """The path as far as the variable. All of it for a parameter in another place."""
        self.known = self.steps[:-1] if self.in_path else steps
        """The steps whose ids the agent has before it looks for this one."""
        self.ends_path = len(self.steps) == len(steps)
        self.owner = OWNERS.first(self) or ()


def is_only_a_verb(step: Step, lexicon: Lexicon) -> bool:
    """`/list`, `/detail` and `/getById` name no collection."""
    verb = lexicon.verb(step.words[0]) if step.words else None
    rest = step.words[1:] if verb and (not verb.also_noun or verb.kind != "other") else step.words
    return bool(step.words) and all(
        word in lexicon.shapes or word in lexicon.manners or word in ("by", "id") for word in rest
    )


def _starts_with_a_verb(step: Step, lexicon: Lexicon) -> bool:
    verb = lexicon.verb(step.words[0]) if len(step.words) > 1 else None
    return (verb is not None and not verb.also_noun) or is_only_a_verb(step, lexicon)


OWNERS: Table[Reference, Words] = Table()


@OWNERS.row(
    "GET /orders/{id}/lines => order",
    "GET /dept/{id}; GET /dept/list => dept",
    but="GET /comments/{id} returns:[text] => nothing",  # those of a post, it seems
)
def variable_follows_a_collection(it: Reference) -> Words:
    step, facts = it.steps[-1] if it.in_path and it.steps else Step(()), it.facts
    if not step.words or step.keys[-1] != it.parameter.name or _starts_with_a_verb(step, it.lexicon):
        return ()
    is_mark = (
        step.words[-1] in it.lexicon.nouns.marks
        and "GET" not in facts.evidence.spec.neighbours(step.location).all_methods
    )
    if "by" in step.words or is_mark or (it.ends_path and facts.returns_list):  # `/polls/like/{id}`
        return ()
    is_known = it.parameter.named or not is_keyed_by_another(step, facts.evidence)
    return it.lexicon.noun(step.words) if is_known and is_collection(step, facts.evidence) else ()


@OWNERS.row("DELETE /app/delete takes:id => app", but="POST /me/albums takes:ids => nothing")
def write_to_a_collection_names_its_records(it: Reference) -> Words:
    if it.facts.kind not in ("update", "delete") or "{" in it.facts.operation.path or it.in_path:
        return ()
    step = next((each for each in reversed(it.steps) if not is_only_a_verb(each, it.lexicon)), Step(()))
    is_records = is_collection(step, it.facts.evidence) and not _starts_with_a_verb(step, it.lexicon)
    return it.lexicon.noun(step.words) if is_records else ()


@OWNERS.row(
    "POST /user/delete/{id} => user",
    "POST /jobs/pause takes:id => job",
    but="POST /report/send takes:id => nothing",
)
def operation_acts_on_one_record(it: Reference) -> Words:
    """The `id` of another action than get, update and delete may be anybody's, unless the spec lists the resource."""
    facts, resource, spec = it.facts, it.facts.resource, it.facts.evidence.spec
    if it.in_path:
        last = it.steps[-1] if it.steps and it.ends_path else Step(())
        is_action = last.words == (facts.action.value,) or _starts_with_a_verb(last, it.lexicon)
        is_only_id = last.keys[-1:] == (it.parameter.name,) and is_action
    else:
        is_only_id = "{" not in facts.operation.path
    if not (is_only_id and resource.certain and resource.value and facts.qualifier in ((), ("by", "id"))):
        return ()
    is_basic = facts.kind in ("get", "update", "delete") and not facts.returns_list
    is_listed = resource.value in spec.collections or resource.value in spec.records
    is_own = (is_basic and not facts.needs_parent) or (is_listed and (is_basic or facts.kind == "other"))
    is_in_path = resource.value[-1] in it.lexicon.noun(tuple(facts.route.words))
    return resource.value if is_own and is_in_path else ()
