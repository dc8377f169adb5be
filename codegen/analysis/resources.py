"""What an operation acts on. The path comes first, since all the operations on one thing share it."""

from msgspec import Struct
from msgspec.structs import replace

from codegen.analysis.actions import Action
from codegen.analysis.evidence import Evidence
from codegen.analysis.facts import Source
from codegen.analysis.lexicon import CURRENT_USER, Lexicon
from codegen.analysis.phrases import Phrase
from codegen.analysis.routes import Step, is_version
from codegen.analysis.rules import Table
from codegen.text.words import Words

_NO_WORDS = ("",)
"""A qualifier that takes its step off the path and adds nothing to the name."""
_ARGUMENTS = ("id", "model", "request", "dto", "input")
"""Swashbuckle ends an id with its handler's arguments: `PutByIdModel`."""
_ADJECTIVE_ENDINGS = ("ing", "onal", "ical", "orial", "oric", "able", "ly")
_LONG_NOUN_ENDINGS = ("tion", "ment", "ity")
_AUDIENCES = frozenset(
    "user admin customer client driver seller buyer vendor merchant student teacher staff".split()
)
_LONGEST_WORD = 14
_LONGEST_TAIL = 4


class Target(Struct):
    """An operation's object, while it is worked out. The examples are for `POST /shop/listAllOrdersByDay`."""

    things: list[Step]
    """The steps of the path that name things: `shop`."""
    thing: Words = ()
    """The object of the path's verb: `orders`."""
    id_thing: Words = ()
    """The object of the id's verb."""
    manner: Words = ()
    """`all`."""
    tail: Words = ()
    """`by day`."""
    shape: str = ""
    """A word such as `page` or `detail`, which says what the answer is like."""
    resource: Words = ()
    """`order`."""
    source: Source = "path"
    is_noun: bool = False

    def nouns(self, lexicon: Lexicon) -> Words:
        """Every word of `things`, in the singular."""
        return lexicon.noun(sum([step.words for step in self.things], ()))


def find_target(action: Action, names_path: bool, it: Evidence) -> Target:
    """`names_path`: the end of the path is the action, and not a thing."""
    target = Target(it.steps[: -it.verb_steps if it.path.word else -1] if names_path else it.steps[:])
    if it.id.word and not it.id_is_generated and it.id.verb.reads == action.verb.reads:
        target.id_thing = _plain_object(it.id, target, it)
    if names_path:
        named = action.phrase if action.source == "path" and action.phrase else it.path
        target.thing = _plain_object(named, target, it)
        target.things += [Step(named.before)] if named.before else []
    if target.things:
        _take_off_qualifiers(target, action, it)
        _choose_resource(target, action, it)
    else:
        _choose_without_a_path(target, action, it)
    if it.id.word == "mark" and _is_its_outcome(target.tail, action, it):  # `markNotesDeleted`
        target.tail = ()
    target.is_noun = target.source in ("path", "id") and _is_noun(target.resource, it)
    return target


def _plain_object(phrase: Phrase, target: Target, it: Evidence) -> Words:
    """The object without the words that only say how, which or in what shape. Those go to the target."""
    lexicon, manner = it.lexicon, phrase.manner
    thing: list[str] = []
    in_path = target.nouns(lexicon)
    for word in phrase.thing:
        if word not in lexicon.unnamed or word in in_path or word == "collection" == phrase.thing[-1]:
            thing.append(word)
        elif word in lexicon.manners and (word == "all" or not it.is_safe):
            manner += (word,)
    tail = _own_tail(phrase, in_path, target, it) if phrase.tail else ()
    while thing and lexicon.singular(last := thing[-1]) not in in_path:
        if last in lexicon.shapes and phrase.verb.kind != "other":
            target.shape = max(thing.pop(), target.shape, key=lexicon.list_shapes.__contains__)
        elif last in lexicon.formats or lexicon.is_adjective(last):
            tail = (thing.pop(), *tail)
        else:
            break
    target.manner, target.tail = manner, tail
    return tuple(thing)


def _own_tail(phrase: Phrase, in_path: Words, target: Target, it: Evidence) -> Words:
    """Empty if it adds nothing, like `byOrderId` where the path has `{orderId}`, or `byLimitOffset`."""
    lexicon, tail = it.lexicon, phrase.tail
    if len(tail) > _LONGEST_TAIL:  # its first phrase is enough
        ends = [place for place in range(2, _LONGEST_TAIL + 1) if tail[place] in lexicon.prepositions]
        tail = tail[: min(ends, default=0)]
    said = it.route.words if phrase is it.id else ()
    own = set(tail).difference(lexicon.prepositions, lexicon.filler, in_path, said, _ARGUMENTS)
    if own - lexicon.nouns.paging:
        return tuple([word for word in tail if word not in lexicon.filler])
    if phrase is it.path and (own or tail[-1:] == ("id",)):
        target.shape = "page" if own else "detail"
    return ()


QUALIFIERS: Table[Step, Step, Action, Evidence, Words | None] = Table()
"""When the path's last step only narrows down the one before it, and in which words."""


@QUALIFIERS.row("GET /orders/by-day/{d} => order.get_by_day", but="GET /orders/bylaws => order_bylaw.list")
def starts_with_a_preposition(step: Step, before: Step, action: Action, it: Evidence) -> Words | None:
    return step.words if step.words[0] in it.lexicon.prepositions else None


@QUALIFIERS.row(
    "GET /users/email/{email} => user.get_by_email",
    "GET /orders/user/{userId} returns:[id] => order.list_by_user",
    "DELETE /review/post/{p} deleteByPost => review.delete_by_post",
    but="GET /admin/user/{userId} => user.get",
)
def names_a_key(step: Step, before: Step, action: Action, it: Evidence) -> Words | None:
    if before.keys or not step.keys:
        return None
    key = it.lexicon.words(step.keys[0])
    only_filters = it.lexicon.is_plural(before.words[-1]) and it.spec.neighbours(
        step.location
    ).all_methods == {"GET"}
    is_key = it.lexicon.keys.issuperset(step.words) or (key == step.words and key[-1] == "id")
    is_key = is_key or (only_filters and key in (step.words, (*step.words, "id")))
    is_said = it.id.tail[1 : len(step.words) + 1] == step.words and it.id_words.count(step.words[-1]) == 1
    return ("by", *step.words) if is_key or is_said else None


@QUALIFIERS.row(
    "GET /question/user/{id} getUserQuestion => question.get_for_user",
    "POST /bookings/customer createBooking => booking.create_for_customer",
    but="GET /users/admin listAdminUsers => admin_user.list",
)
def names_the_audience(step: Step, before: Step, action: Action, it: Evidence) -> Words | None:
    """The id shows that the operation is about the step before."""
    if before.keys or len(step.words) > 1 or step.words[0] not in _AUDIENCES:
        return None
    head = it.lexicon.noun(before.words[-1:])
    is_about_before = it.lexicon.noun(it.id.thing[-1:]) == head != ("user",)
    return ("by" if it.id.tail == ("by", *step.words) else "for", *step.words) if is_about_before else None


@QUALIFIERS.row(
    "GET /users/me => user.get_current",
    "GET /auth/me => auth.get_current_user",
    but="GET /shops/{id}/me => current_user.get",
)
def names_the_caller(step: Step, before: Step, action: Action, it: Evidence) -> Words | None:
    if before.keys or not it.lexicon.selves.issuperset(step.words):
        return None
    return CURRENT_USER if it.lexicon.areas.issuperset(before.words) else ("current",)


@QUALIFIERS.row(
    "DELETE /funds/{id}/ignored unignoreFund => fund.unignore",
    but="POST /funds/ignored restoreFunds => fund.restore_ignored",
)
def repeats_the_action(step: Step, before: Step, action: Action, it: Evidence) -> Words | None:
    return _NO_WORDS if _is_its_outcome(step.words, action, it) else None


def _is_its_outcome(words: Words, action: Action, it: Evidence) -> bool:
    verb = it.lexicon.verbs.of_participle("".join(words))
    return verb is not None and not verb.reads and verb.name == action.verb.name.removeprefix("un")


@QUALIFIERS.row("GET /movies/popular => movie.list_popular", but="GET /admin/popular => admin_popular.get")
def picks_among_records(step: Step, before: Step, action: Action, it: Evidence) -> Words | None:
    lexicon, is_collection = it.lexicon, it.lexicon.noun(before.words) in it.spec.collections
    is_group = lexicon.areas.issuperset(before.words) or it.spec.neighbours(step.location).has_records
    picks = lexicon.is_adjective(step.words[-1]) and (is_collection or not is_group)
    return step.words if picks else None


@QUALIFIERS.row("GET /orders/{id}/pdf => order.get_pdf", but="GET /orders/{id}/logs => order_log.list")
def names_a_format(step: Step, before: Step, action: Action, it: Evidence) -> Words | None:
    if not it.lexicon.formats.issuperset(step.words):
        return None
    return _NO_WORDS if step.words == ("json",) else step.words


@QUALIFIERS.row(
    "POST /hooks/{id}/tests testHook => hook.test",
    but='POST /shops/{id}/invitations "Invite a clerk"; GET /shops/{id}/invitations => shop_invitation.create',
)
def names_the_action_as_a_noun(step: Step, before: Step, action: Action, it: Evidence) -> Words | None:
    is_own = step is it.last and len(step.words) == 1 and action.verb.kind == "other"
    is_own = is_own and "GET" not in it.here.methods
    return _NO_WORDS if is_own and step.words[0].startswith(action.verb.name.removesuffix("e")) else None


@QUALIFIERS.row(
    'GET /menu/up "上移" => menu.move_up',
    'GET /menu/sc "删除" => menu.delete',
    but='POST /users/{id}/wallet "Create a wallet" => user_wallet.create',
)
def spells_a_verb_of_the_prose(step: Step, before: Step, action: Action, it: Evidence) -> Words | None:
    """An unknown last word, often pinyin initials, that the summary or the id explains."""
    if step is not it.last or action.phrase is None:
        return None
    if step.is_method and not action.verb.reads:
        return step.words
    word, *more = step.words
    if more or (action.verb.reads and action.word.isascii()) or not it.ends_in_unknown_word:
        return None
    if set(word).isdisjoint("aeiouy") and not action.word.isascii() and word not in it.lexicon.acronyms:
        return _NO_WORDS
    is_named = any(word in each.thing for each in it.verb_phrases)
    return None if action.verb.reads or is_named or action.verb.kind in ("create", "update") else step.words


@QUALIFIERS.row(
    "PUT /users/selectAll => user.update_select_all",
    but="GET /orders/cancelReason => order_cancel_reason.get",
)
def is_a_verb_that_was_not_believed(step: Step, before: Step, action: Action, it: Evidence) -> Words | None:
    is_verb = it.path.sure and step is it.last and it.verb_steps == 1 and not it.ends_in_a_plural
    return step.words if is_verb and len(it.here.all_methods) < 2 and not it.returns_list else None


def _take_off_qualifiers(target: Target, action: Action, it: Evidence) -> None:
    things, lexicon = target.things, it.lexicon
    while len(things) > 1 and not target.thing:
        before, step = things[-2:]
        here = it.spec.neighbours(step.location)
        if here.has_records and lexicon.is_plural(step.words[-1]):
            break
        if lexicon.shapes.issuperset(step.words) and _only_shows(step, before, it):
            target.shape = step.words[-1]
        elif step.words in (("batch",), ("bulk",), ("all",), ("multiple",)) and not here.has_records:
            target.manner = tuple(dict.fromkeys(step.words + target.manner))
        elif qualifier := QUALIFIERS.first(step, before, action, it):
            target.tail = (*filter(None, qualifier), *[word for word in target.tail if word not in qualifier])
        else:
            break
        del things[-1]
    if things[-1].words[0] == "all" and lexicon.is_plural(things[-1].words[-1]):  # `/all-departments`
        things[-1], target.tail = replace(things[-1], words=things[-1].words[1:]), target.tail or ("all",)
    if "by" in (words := things[-1].words)[1:] and not target.thing:  # `/GamesByDate`
        cut = words.index("by", 1)
        things[-1], target.tail = replace(things[-1], words=words[:cut], keys=()), words[cut:]


def _only_shows(step: Step, before: Step, it: Evidence) -> bool:
    """`/orders/{id}/detail` shows an order, unless `/orders/{id}` does. `/wiki/page/{name}` can be edited."""
    here = it.spec.neighbours(step.location)
    is_list = step.words[-1] in it.lexicon.list_shapes and not before.keys
    is_taken = "GET" in it.spec.neighbours(before.location).record_methods and not is_list
    return here.all_methods <= {"GET", "POST"} and bool(step.keys or not here.has_children) and not is_taken


def _choose_resource(target: Target, action: Action, it: Evidence) -> None:
    """`/user/updatePassword` is `user_password.update`, while `/user/resetPassword` is `user.reset_password`."""
    lexicon, step = it.lexicon, target.things[-1]
    target.resource = holder = lexicon.thing(step.words)
    is_basic = action.verb.kind != "other" and action.verb.name != "set"
    if thing := lexicon.noun(target.thing):
        # `/OrderService/GetOrder`
        is_group = holder[:-1] == thing and holder[-1] in lexicon.group_filler | lexicon.shapes
        is_collection = thing in it.spec.collections and not step.keys
        stands_alone = is_basic or is_collection or len(target.things) <= it.spec.shared_steps
        if is_group or (stands_alone and not set(holder).issuperset(thing)):
            target.resource = thing
    elif name := _better_name(target, action, it):
        target.resource, target.source = name, "id"
        target.tail = () if set(name).issuperset(lexicon.noun(target.tail)) else target.tail
    if not is_basic:
        target.tail = _other_object(target, holder, action, it) + target.tail


def _other_object(target: Target, holder: Words, action: Action, it: Evidence) -> Words:
    """What the verb acts on besides the resource. `lockRepo` adds nothing to `/repositories/{id}/lock`."""
    lexicon, said = it.lexicon, target.thing
    if not said and it.id.verb.name == action.verb.name:
        is_short_for_it = any(word[:3] == each[:3] for word in target.id_thing[-1:] for each in holder)
        said = () if is_short_for_it or "".join(target.id_thing) == "".join(holder) else target.id_thing
    known = lexicon.manners.union(target.tail, target.resource, target.nouns(lexicon))
    known |= {"list"} if action.verb.reads else set()
    return tuple([word for word in said if known.isdisjoint((word, lexicon.singular(word)))][-_LONGEST_TAIL:])


def _better_name(target: Target, action: Action, it: Evidence) -> Words:
    """The name that ids give the last thing. If it has no operations of its own, this id may add a parent."""
    location = target.things[-1].location
    name, votes = it.spec.name_in_ids(location)
    if it.path.word and not it.spec.neighbours(location).all_methods:
        said = it.lexicon.noun(target.id_thing)
        is_area = it.lexicon.areas.issuperset(target.resource) and action.verb.kind != "other"
        name = said if is_area or set(said) <= set(target.nouns(it.lexicon)) else ()
    is_better = name not in ((), target.resource) and BETTER_NAMES.first(target.resource, name, votes, it)
    return name if is_better and _is_noun(name, it) and action.verb.name not in name else ()


BETTER_NAMES: Table[Words, Words, int, Evidence, object] = Table()
"""When the name that this many ids give a step is better than the path's own."""


@BETTER_NAMES.row("GET /keys listDeployKeys => deploy_key.list", but="GET /keys listThings => key.list")
def says_which_kind(in_path: Words, in_ids: Words, votes: int, it: Evidence) -> object:
    is_longer = len(in_ids) > len(in_path) and not it.lexicon.is_adjective(in_ids[-1])
    return is_longer and in_path[-1] in in_ids[-2:]


@BETTER_NAMES.row("GET /home getNews => news.get", but="GET /home getHome => home.get")
def path_names_only_an_area(in_path: Words, in_ids: Words, votes: int, it: Evidence) -> object:
    return it.lexicon.areas.issuperset(in_path) and in_path not in it.spec.collections


@BETTER_NAMES.row(
    "GET /vul listVulnerabilities => vulnerability.list",
    "GET /assets listFiles; GET /assets/{id} getFile => file.list",
    but="GET /assets listFiles => asset.list",
)
def replaces_one_word(in_path: Words, in_ids: Words, votes: int, it: Evidence) -> object:
    """One id is not enough to rename a collection, or to name the actions below its path."""
    is_new = in_path[0] not in in_ids and all(in_ids != it.lexicon.noun(step.words) for step in it.steps)
    is_obscure = len(in_path) == 1 and in_path[0] not in it.lexicon.common_words
    return is_obscure and is_new and (votes > 1 or not (in_path in it.spec.collections or it.path.word))


def _choose_without_a_path(target: Target, action: Action, it: Evidence) -> None:
    lexicon = it.lexicon
    options: list[tuple[Words, Source]] = [
        (target.thing, "path"),
        (target.id_thing, "id"),
        *[(group_name(group, lexicon), "id") for group in it.groups[::-1]],
        (() if it.id.word else it.id.thing, "id"),
        (("auth",) if action.verb.name in ("login", "logout") else (), "none"),
        *[(group_name(lexicon.words(tag), lexicon), "tag") for tag in it.operation.tags[:1]],
        (lexicon.words(target.shape), "path"),
    ]
    words, target.source = next(
        (e for e in options if "_".join(e[0]) not in ("", action.verb.name)), ((), "none")
    )
    target.resource = lexicon.noun(words)


def group_name(words: Words, lexicon: Lexicon) -> Words:
    """`order` for `OrdersController`."""
    return lexicon.thing(tuple([w for w in words if w not in lexicon.group_filler and not is_version(w)]))


def _is_noun(resource: Words, it: Evidence) -> bool:
    """Whether a sentence could be about it. `admin`, `canceled`, `direction to` and `delete form` name no thing."""
    lexicon, last = it.lexicon, resource[-1]
    is_counted = last in it.spec.plural_nouns
    for word in resource[:-1] if is_counted else resource:
        verb = lexicon.verb(word)
        if verb and not verb.also_noun and (word == last or verb.kind != "other") and word != "set":
            return False
    is_garbled = last.isdigit() or (len(last) > _LONGEST_WORD and not last.endswith(_LONG_NOUN_ENDINGS))
    if is_garbled or last in lexicon.prepositions:
        return False
    is_doubtful = len(last) < 3 or last.endswith(_ADJECTIVE_ENDINGS)
    is_named = not is_doubtful or last in it.id.thing or last in lexicon.common_words
    is_thing = not lexicon.is_adjective(last) and not lexicon.areas.issuperset(resource)
    return is_counted or (is_named and is_thing)
