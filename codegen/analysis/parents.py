"""What a resource belongs to, and when its name needs that to be understood."""

from codegen.analysis.actions import Action
from codegen.analysis.evidence import Evidence
from codegen.analysis.lexicon import CURRENT_USER
from codegen.analysis.resources import Target, group_name
from codegen.analysis.rules import Table
from codegen.text.words import Words


def parents_of(target: Target, action: Action, it: Evidence) -> tuple[Words, ...]:
    """The id's groups and the path's things, less what the resource says already."""
    lexicon, own = it.lexicon, set(target.resource)
    steps = target.things[it.spec.shared_steps : -1 if target.source == "id" else None]
    # Not `/images/by_id/{id}/content` or `/query/images/by_package`.
    parents = [lexicon.thing(step.words) for step in steps if step.words[0] not in ("by", action.verb.name)]
    for group in it.groups[::-1]:
        if not it.route.words.issuperset(group) and set(sum(parents, ())).isdisjoint(
            noun := group_name(group, lexicon)
        ):
            parents.insert(0, noun)
    return tuple([("my",) if each == CURRENT_USER else each for each in parents if not own.issuperset(each)])


NEEDS_PARENT: Table[Target, Evidence, object] = Table()
"""When a resource means little without the name of what it belongs to."""


@NEEDS_PARENT.row(
    "POST /user/updateWallet => user_wallet.update", but="POST /user/updateUserRole => user_role.update"
)
def object_of_a_path_verb(target: Target, it: Evidence) -> object:
    is_own = target.thing and target.things and it.lexicon.noun(target.thing) == target.resource
    return is_own and set(it.lexicon.noun(target.things[-1].words)).isdisjoint(target.resource)


@NEEDS_PARENT.row(
    "GET /orders/{id}/items/{i} => order_item.get",
    "POST /password/reset/confirm => password_reset.confirm",
    but="GET /orders/{id}/parcels/{p} => parcel.get",
)
def vague_word(target: Target, it: Evidence) -> object:
    resource = target.resource
    if len(resource) == 1 and not target.is_noun:
        return len(target.things) > 1 and not it.lexicon.areas.issuperset(target.things[-2].words)
    return 0 < len(resource) <= 2 and it.lexicon.dependent.issuperset(resource)


@NEEDS_PARENT.row(
    "GET /albums/{id}/tracks => album_track.list",
    "GET /keys/custom/{serial} => key_custom.get",
    but="GET /music/tracks => track.list",
)
def is_no_collection_of_its_own(target: Target, it: Evidence) -> object:
    if len(target.things) < 2:
        return False
    lexicon, (parent, step) = it.lexicon, target.things[-2:]
    here, is_plural = it.spec.neighbours(step.location), lexicon.is_plural(step.words[-1])
    is_collection = here.has_records and (is_plural or here.methods)
    in_collection = lexicon.noun(parent.words) in it.spec.collections
    if (
        len(target.resource) > 1 and not step.is_method
    ):  # then it is whole, unless it is a variant or one part
        is_variant = step.words[0] in lexicon.filler or step.words[0] in lexicon.adjectives
        is_leaf = not is_plural and len(step.words) == 2 and (step.keys or not here.has_children)
        is_part = is_leaf and (parent.keys or in_collection) and target.source == "path"
        return (is_variant or is_part) and not (is_collection or lexicon.areas.issuperset(parent.words))
    if parent.keys or parent.words[0] in lexicon.selves:
        return not here.has_records
    if in_collection:
        return not is_collection
    return step.is_method or not (here.has_children or is_plural)


@NEEDS_PARENT.row(
    "PUT /teams/{id}/repos/{r}; GET /repos/{r} => team_repo.update",
    but="PUT /teams/{id}/repos/{r} => repo.update",
)
def has_a_namesake_elsewhere(target: Target, it: Evidence) -> object:
    """But the place where its records are created and read keeps the plain name."""
    if len(target.resource) > 1 or it.spec.collections[target.resource] < 2 or len(target.things) < 2:
        return False
    here = it.spec.neighbours(target.things[-1].location)
    is_home = "POST" in here.methods and "GET" in here.record_methods
    return not is_home and not it.lexicon.areas.issuperset(target.things[-2].words)
