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
    groups = [group_name(group, lexicon) for group in it.groups if not it.route.words.issuperset(group)]
    parents[:0] = [group for group in groups if set(sum(parents, ())).isdisjoint(group)]
    return tuple([("my",) if each == CURRENT_USER else each for each in parents if not own.issuperset(each)])


NEEDS_PARENT: Table[Target, Evidence, object] = Table()
"""When a resource means little without the name of what it belongs to."""


@NEEDS_PARENT.row(
    "POST /user/updateWallet => user_wallet.update", but="POST /user/updateUserRole => user_role.update"
)
def object_of_a_path_verb(target: Target, it: Evidence) -> object:
    is_own = target.thing and target.things and it.lexicon.noun(target.thing) == target.resource
    if not is_own:
        return False
    holder = target.things[-1]
    is_area = it.lexicon.areas.issuperset(holder.words) and not holder.keys
    return not is_area and set(it.lexicon.noun(holder.words)).isdisjoint(target.resource)


@NEEDS_PARENT.row(
    "GET /orders/{id}/items/{i} => order_item.get",
    "GET /roles/{id}/dept-ids => role_dept_id.list",
    "POST /password/reset/confirm => password_reset.confirm",
    but="GET /orders/{id}/parcels/{p} => parcel.get",
)
def vague_word(target: Target, it: Evidence) -> object:
    resource = target.resource
    if len(resource) == 1 and not target.is_noun:
        return len(target.things) > 1 and not it.lexicon.areas.issuperset(target.things[-2].words)
    return 0 < len(resource) <= 2 and (it.lexicon.dependent.issuperset(resource) or resource[-1] == "id")


@NEEDS_PARENT.row(
    "GET /albums/{id}/tracks => album_track.list",
    "DELETE /cart/{id}/product/{sku} => cart_product.delete",
    "GET /keys/custom/{serial} => key_custom.get",
    but="GET /music/tracks => track.list",
)
def one_word_that_is_no_collection(target: Target, it: Evidence) -> object:
    if len(target.things) < 2 or (len(target.resource) > 1 and not target.things[-1].is_method):
        return False
    lexicon, (parent, step) = it.lexicon, target.things[-2:]
    here, is_plural = it.spec.neighbours(step.location), lexicon.is_plural(step.words[-1])
    if parent.keys or parent.words[0] in lexicon.selves:
        return not here.has_records or parent.words[-1] in lexicon.nouns.carts
    if lexicon.noun(parent.words) in it.spec.collections:
        return not (here.has_records and (is_plural or here.methods))
    return step.is_method or not (here.has_children or is_plural)


@NEEDS_PARENT.row(
    "GET /books/{id}/cover-image => book_cover_image.get",
    "GET /progress/my-chapters => progress_my_chapter.list",
    but="GET /books/{id}/reading-notes => reading_note.list",
)
def part_or_variant_of_its_parent(target: Target, it: Evidence) -> object:
    if len(target.things) < 2 or len(target.resource) < 2:
        return False
    lexicon, (parent, step) = it.lexicon, target.things[-2:]
    here, is_plural = it.spec.neighbours(step.location), lexicon.is_plural(step.words[-1])
    if (here.has_records and (is_plural or here.methods)) or lexicon.areas.issuperset(parent.words):
        return False
    is_leaf = not is_plural and len(step.words) == 2 and (step.keys or not here.has_children)
    has_owner = parent.keys or lexicon.noun(parent.words) in it.spec.collections
    is_variant = step.words[0] in lexicon.filler or step.words[0] in lexicon.adjectives
    return is_variant or (is_leaf and has_owner and target.source == "path")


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
