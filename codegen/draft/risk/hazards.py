"""The rules that lift a write above medium, the gravest first. Each returns the word that shows it, or ""."""

from collections.abc import Callable
from typing import NamedTuple

from codegen.common.words import split_words
from codegen.draft.risk.deed import Deed, first_in
from codegen.draft.risk.lexicon import is_plural
from codegen.manifest.model import Risk

_FOR_GOOD = frozenset("permanently permanent forever irreversibly 永久 彻底".split())
_EDITING = frozenset("update edit modify patch 修改 更新 编辑".split())
_JOINING = frozenset("add remove assign unassign invite join kick 添加 移除 分配 移出 加入".split())
_RANKING = frozenset("promote demote 分配".split())
_REMOVING = frozenset("remove 移除".split())
_PASSING_ON = frozenset("transfer push".split())
_RUNNING = frozenset("run execute invoke query 执行".split())
_RESTORING = frozenset("restore 恢复".split())
_BARRING = frozenset("disable block lock 禁用 停用 锁定".split())
_CLOSING = frozenset("close terminate".split())
_LABELS = frozenset("tag tags label labels 标签".split())
_UNCOUNTED = frozenset(
    "settings details credentials preferences contents options metrics limits restrictions".split()
)


def _moves_money(deed: Deed) -> str:
    lexicon, verbs = deed.lexicon, deed.verbs
    if "pay" in verbs:
        return verbs["pay"]
    certain = deed.head(lexicon.money)
    doubtful = deed.verb(lexicon.maybe_money - {"send"}) or deed.head(lexicon.maybe_money)
    word = certain or doubtful or deed.verb(lexicon.maybe_money)
    if not word or deed.removes or "produce" in verbs or verbs.get("outward", "send") != "send":
        return ""
    amount = any(not lexicon.money_signs.isdisjoint(split_words(name)[-1:]) for name in deed.inputs)
    if deed.verb(_EDITING) or (deed.method in ("PUT", "PATCH") and not verbs):
        return word if amount and not word.startswith("transaction") else ""
    others = {*deed.wording.words, *deed.wording.path.thing} - {word}
    spoken = word != "send" and not lexicon.money_signs.isdisjoint(others)
    return word if certain or amount or spoken else ""


def only_unlinks(deed: Deed) -> bool:
    """Removing a like, or a song from a playlist, destroys nothing."""
    lexicon, words = deed.lexicon, deed.wording.words
    if not _FOR_GOOD.isdisjoint(words):
        return False
    if "unlink" in deed.verbs or deed.head(lexicon.marks):
        return True
    if not deed.says(_REMOVING) or deed.word(lexicon.many):
        return False
    source = words[words.index("from") :] if "from" in words else deed.wording.path.parents
    return not (lexicon.collections.isdisjoint(source) and _LABELS.isdisjoint(deed.heads[:1]))


def _deletes(deed: Deed) -> str:
    if not deed.removes or only_unlinks(deed):
        return ""
    return deed.verbs.get("delete") or deed.verbs["wipe"]


def _deletes_many(deed: Deed) -> str:
    if not _deletes(deed):
        return ""
    if word := deed.many():
        return word
    if addressed := deed.wording.path.addressed:
        return "ids" if addressed.lower().endswith("ids") else ""
    if "wipe" in deed.verbs and not deed.head(deed.lexicon.secrets):
        return deed.verbs["wipe"]
    return _list_of_targets(deed) or _plural_object(deed)


def _list_of_targets(deed: Deed) -> str:
    for name, schema in deed.inputs.items():
        last = split_words(name)[-1:]
        listed = schema.get("type") == "array" and (len(deed.inputs) == 1 or last in (("id",), ("keys",)))
        if listed or last in (("ids",), ("uuids",)):
            return name
    return "array" if deed.takes_list else ""


def _plural_object(deed: Deed) -> str:
    said = [c.phrase.thing for c in deed.wording.clues if c.kind == "delete" and c.source != "id"]
    whole_collection = deed.method == "DELETE" and not any(
        name.lower().endswith("id") for name in deed.inputs
    )
    thing = next(filter(None, said), deed.wording.path.tail.words if whole_collection else ())
    many = thing and is_plural(thing[-1]) and thing[-1] not in _UNCOUNTED and thing[0] not in ("a", "an")
    return thing[-1] if many else ""


def _changes_access(deed: Deed) -> str:
    lexicon, verbs, parents = deed.lexicon, deed.verbs, deed.wording.path.parents
    if "grant" in verbs and not deed.head(lexicon.secrets):
        return verbs["grant"]
    if "sign_in" in verbs or verbs.keys() == {"produce"}:
        return ""
    if right := deed.head(lexicon.rights) or first_in(lexicon.rights, parents):
        return right
    if deed.says(_RANKING) and (rank := deed.word(lexicon.rights | lexicon.access)):
        return rank
    team, joins = deed.word(lexicon.teams), deed.says(_JOINING)
    if holder := deed.head(lexicon.access) or (
        verbs.get("outward") == "invite" and deed.word(lexicon.access - {"admin"})
    ):
        if holder == "access" and deed.word(lexicon.secrets):
            return ""  # an access token
        if team or not holder.startswith("member"):
            return holder
        # The members of a mailing list get no access, nor does editing a member's name give any.
        placed = (joins or parents) and not deed.word(lexicon.collections) and not deed.verb(_EDITING)
        return holder if placed else ""
    if not team:
        return ""
    if deed.head(lexicon.people):
        return team if joins or (first_in(lexicon.teams, parents) and "change" not in verbs) else ""
    moved = "transfer" in verbs.values() or (joins and not lexicon.people.isdisjoint(parents))
    return team if moved and deed.head(lexicon.teams) else ""


def _deletes_account(deed: Deed) -> str:
    account = "me" if deed.wording.path.words[-1:] == ("me",) else deed.head(deed.lexicon.accounts)
    return account if account and (_deletes(deed) or deed.verb(_CLOSING)) else ""


def _reaches_outside(deed: Deed) -> str:
    verbs = deed.verbs
    if verb := verbs.get("outward"):
        return "" if verb == "send" and deed.heads[:1] in (["data"], ["event"], ["events"]) else verb
    message = deed.head(deed.lexicon.messages)
    if message and deed.verb(_PASSING_ON):
        return message
    if not message or deed.method != "POST" or not verbs.keys() <= {"create", "light"}:
        return ""
    if deed.wording.path.tail.verb and not verbs:
        return ""  # /messages/{id}/read
    an_address = verbs.get("create") == "add" and message.startswith("email")
    return "" if an_address or "draft" in deed.wording.words else message


def _handles_secret(deed: Deed) -> str:
    named = deed.head(deed.lexicon.secrets) or deed.head(deed.lexicon.public_keys)
    return deed.verbs.get("sign_in") or named or deed.new_secret


def _cannot_be_undone(deed: Deed) -> str:
    lexicon = deed.lexicon
    if verb := deed.verbs.get("irreversible"):
        return verb
    if (code := first_in(lexicon.code, deed.wording.words + deed.wording.path.thing)) and (
        not deed.verbs or deed.verb(_RUNNING)
    ):
        return code
    if deed.verb(_RESTORING):
        return deed.word(lexicon.backups)
    if (verb := deed.verb(_BARRING)) and deed.head(lexicon.accounts):
        return verb
    return deed.word(_FOR_GOOD)


class Hazard(NamedTuple):
    name: str
    """Names the phrases of its reason and its side effect."""
    level: Risk
    evidence: Callable[[Deed], str]


HAZARDS = (
    Hazard("money", "critical", _moves_money),
    Hazard("access", "critical", _changes_access),
    Hazard("bulk_delete", "critical", _deletes_many),
    Hazard("account", "critical", _deletes_account),
    Hazard("delete", "high", _deletes),
    Hazard("outward", "high", _reaches_outside),
    Hazard("secret", "high", _handles_secret),
    Hazard("irreversible", "high", _cannot_be_undone),
)
