"""Whether a summary or a description is about its operation. Frameworks and people paste both freely."""

from codegen.analysis.evidence import Evidence
from codegen.analysis.phrases import Phrase
from codegen.analysis.rules import Table
from codegen.text.verbs import Verb

_WRITES = frozenset({"create", "update", "delete"})
_VAGUE = frozenset({"light", "read_by_get", "produce"})
_OPENING = 100


def opens_with_the_action(text: str, verb: Verb, it: Evidence) -> bool:
    """Most descriptions are their operation's own and start with its verb, so they need no closer reading."""
    first = it.lexicon.verbs.inflected(text[:_OPENING].partition(" ")[0].lower())
    is_same = first is not None and (first.category == verb.category or (first.reads and verb.reads))
    return is_same and " | " not in text and it.spec.paths_with(text) == 1 and not it.spec.is_pasted(text)


MISFITS: Table[str, Phrase, Verb, Evidence, object] = Table()
"""When a text, with this phrase in it, says nothing true of an operation whose action has this verb."""


@MISFITS.row(
    'GET /tags about:"Tag Viewset."; POST /tags about:"Tag Viewset." => misfit',
    but='PUT /tag about:"Changes a tag."; PATCH /tag about:"Changes a tag." => fits',
)
def pasted_on_other_actions(text: str, phrase: Phrase, verb: Verb, it: Evidence) -> object:
    return it.spec.is_pasted(text)


@MISFITS.row(
    'GET /servers "List users"; GET /users "List users" => misfit',
    'POST /lessons/{id}/progress "Create Lesson"; POST /lessons "Create Lesson" => misfit',
    'POST /source_types/get "Get source"; POST /sources/get "Get source" => misfit',
    but='GET /users "List users"; GET /servers "List users" => fits',
)
def pasted_on_other_resources(text: str, phrase: Phrase, verb: Verb, it: Evidence) -> object:
    """A text that two paths share fits the one whose resource it names. One that more share fits none."""
    paths, lexicon = it.spec.paths_with(text), it.lexicon
    if paths != 2 or it.spec.is_on_aliases(text):
        return paths > 2
    said = set(lexicon.noun(lexicon.words(text[:_OPENING])))
    for step in reversed(it.steps[-2:]):
        is_said = [lexicon.singular(word) in said for word in step.words if not lexicon.verb(word)]
        if is_said and (is_said[-1] or 2 * sum(is_said) > len(is_said)):
            return False
        if is_said and it.steps[-2:][0].keys and (it.ends_in_a_plural or not it.is_safe):
            break  # a list or a write below one record is not of that record
    return True


@MISFITS.row(
    'GET /tags/{id} about:"A list of all tags."; GET /tags about:"A list of all tags." => misfit',
    'POST /card/create "Generate a card"; POST /card/svg "Generate a card" => misfit',
    but='GET /tags about:"A list of all tags."; GET /tags/{id} about:"A list of all tags." => fits',
)
def pasted_from_a_neighbour(text: str, phrase: Phrase, verb: Verb, it: Evidence) -> object:
    """Two paths on one resource share it, and it speaks of a list, or has another verb than this path."""
    lists = it.last.keys and not {"list", "all"}.isdisjoint(phrase.words[:3])
    differs = it.path.sure and phrase.sure and it.path.verb.category != phrase.verb.category
    differs = differs and it.path.word not in phrase.words
    return (lists or differs) and it.spec.paths_with(text) == 2


@MISFITS.row('GET /shops/me "Get shop by ID" => misfit', but='GET /shops/{id} "Get shop by ID" => fits')
def speaks_of_an_id_that_it_lacks(text: str, phrase: Phrase, verb: Verb, it: Evidence) -> object:
    return phrase.tail == ("by", "id") and it.is_safe and not it.operation.parameters


@MISFITS.row(
    'DELETE /events/{id} "Account signup" => misfit', but='DELETE /events/{id} "Close an event" => fits'
)
def contradicts_a_delete(text: str, phrase: Phrase, verb: Verb, it: Evidence) -> object:
    return it.method == "DELETE" and (phrase.verb.reads or phrase.verb.category in ("create", "produce"))


@MISFITS.row('POST /orders/delete "Get JSON" => misfit', but='POST /orders/find "Get orders" => fits')
def reads_where_the_action_writes(text: str, phrase: Phrase, verb: Verb, it: Evidence) -> object:
    """Or the reverse. Any operation may say what it "returns"."""
    is_clear = phrase.sure and _VAGUE.isdisjoint((phrase.verb.category, verb.category))
    return is_clear and phrase.verb.reads != verb.reads and not phrase.word.startswith("return")


@MISFITS.row(
    'POST /api/update "Update API | 创建API" => misfit', but='POST /stock/update "Add stock" => fits'
)
def names_another_write(text: str, phrase: Phrase, verb: Verb, it: Evidence) -> object:
    """Each half of a summary in two languages counts."""
    halves = (
        [it.phrases.prose(half, "summary") for half in text.split(" | ")[:2]] if " | " in text else [phrase]
    )
    alike = ("save", "add") if verb.kind == "update" else ("save",)  # adding to a stock updates it
    others = {
        each.verb.kind for each in halves if each.sure and not each.tail and each.verb.name not in alike
    }
    others = (others & _WRITES) - {verb.kind}
    is_named = it.path.verb.name == verb.name != "save"
    return verb.kind in _WRITES and others and (is_named or "delete" in (verb.kind, *others))
