"""The rules that lift an operation above its method's level, the gravest first."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from codegen.common.data import Schema
from codegen.common.words import split_words
from codegen.draft.risk.action import Wording, is_plural
from codegen.draft.risk.lexicon import Kind, Lexicon
from codegen.manifest.model import Risk

_FILLERS = frozenset(
    {"id", "ids", "uuid", "entity", "object", "resource", "record", "instance", "v1", "v2", "v3", "信息"}
)
_FOR_GOOD = frozenset({"permanently", "permanent", "forever", "irreversibly", "永久", "彻底"})
_JOINING = frozenset(
    {"add", "remove", "assign", "unassign", "invite", "join", "kick", "添加", "移除", "分配", "移出"}
)
_UNCOUNTED = frozenset(
    {"settings", "details", "credentials", "preferences", "contents", "options", "metrics"}
)


@dataclass(frozen=True, slots=True)
class Deed:
    """An operation as the rules see it."""

    lexicon: Lexicon
    wording: Wording
    method: str
    verbs: Mapping[Kind, str]
    """What it does, by kind. Empty for a read."""
    heads: list[str]
    """The main noun of each source's object."""
    inputs: Mapping[str, Schema]
    lists_ids: bool
    secret_result: str
    """A field of the result that holds a secret which the caller did not send."""

    def head(self, nouns: frozenset[str]) -> str:
        return "" if nouns.isdisjoint(self.heads) else next(filter(nouns.__contains__, self.heads))

    def word(self, nouns: frozenset[str]) -> str:
        words = self.wording.words + self.wording.parents
        return "" if nouns.isdisjoint(words) else next(filter(nouns.__contains__, words))

    @property
    def deletes(self) -> bool:
        return "delete" in self.verbs or "wipe" in self.verbs


def heads_of(wording: Wording, lexicon: Lexicon) -> list[str]:
    heads = []
    for thing in wording.things:
        place = len(thing) - 1
        while place and (thing[place] in _FILLERS or thing[place] in lexicon.many or thing[place].isdigit()):
            place -= 1
        heads.append(thing[place])
    # One source's `sshkeys` tells what another's bare `keys` are.
    for known in (lexicon.harmless, lexicon.public_keys):
        for exact in known.intersection(heads):
            stem = exact.rstrip("s")
            heads = [head for head in heads if head in known or not stem.endswith(head.rstrip("s"))]
    return heads


def _moves_money(deed: Deed) -> str:
    lexicon, verbs = deed.lexicon, deed.verbs
    if "pay" in verbs:
        return verbs["pay"]
    if deed.deletes or "produce" in verbs or "unlink" in verbs:
        return ""
    doubtful = deed.head(lexicon.maybe_money) or next(
        filter(lexicon.maybe_money.__contains__, verbs.values()), ""
    )
    if not (noun := deed.head(lexicon.money) or doubtful):
        return ""
    amount = any(not lexicon.money_signs.isdisjoint(split_words(name)[-1:]) for name in deed.inputs)
    if deed.method in ("PUT", "PATCH") or verbs.get("change") in ("update", "edit", "modify"):
        return noun if amount and noun not in ("transaction", "transactions") else ""
    signs = lexicon.money_signs.intersection(deed.wording.words) - {noun}
    return noun if noun in lexicon.money or amount or signs else ""


def _changes_access(deed: Deed) -> str:
    lexicon, verbs = deed.lexicon, deed.verbs
    if "grant" in verbs and not deed.head(lexicon.secrets):
        return verbs["grant"]
    if verbs.keys() == {"produce"}:
        return ""
    team = deed.word(lexicon.teams)
    if noun := deed.head(lexicon.access):
        if noun.startswith("member") and not team:
            # A mailing list's members are not an access list, nor are a club's.
            placed = deed.wording.parents and not deed.word(lexicon.collections)
            return noun if placed and (deed.deletes or "change" not in verbs) else ""
        return noun
    joins = not _JOINING.isdisjoint(verbs.values()) or (
        deed.method in ("PUT", "POST", "DELETE") and "change" not in verbs and team in deed.wording.parents
    )
    if team and joins and deed.head(lexicon.people):
        return team
    if not _JOINING.isdisjoint(verbs.values()) and deed.head(lexicon.teams) and deed.word(lexicon.people):
        return team if not lexicon.people.isdisjoint(deed.wording.parents) else ""
    return ""


def _only_unlinks(deed: Deed) -> bool:
    """Removing a like, or a song from a playlist, destroys nothing."""
    lexicon, words = deed.lexicon, deed.wording.words
    if not _FOR_GOOD.isdisjoint(words):
        return False
    if "unlink" in deed.verbs or deed.head(lexicon.marks):
        return True
    removes = any(clue.phrase.verb in ("remove", "移除") for clue in deed.wording.clues)
    if not removes or not lexicon.many.isdisjoint(words):
        return False
    beyond = words[words.index("from") :] if "from" in words else deed.wording.parents
    return not lexicon.collections.isdisjoint(beyond) or deed.heads[:1] in (
        ["tag"],
        ["tags"],
        ["label"],
        ["labels"],
    )


def _deletes_many(deed: Deed) -> str:
    lexicon, wording = deed.lexicon, deed.wording
    if "reset" in deed.verbs.values() and "factory" in wording.words:
        return "factory reset"
    if not deed.deletes or _only_unlinks(deed):
        return ""
    objects = [word for thing in wording.things for word in thing]
    leading = [clue.phrase.words[0] for clue in wording.clues]
    if word := next(filter(lexicon.many.__contains__, objects + leading), ""):
        single = wording.addressed and word in ("batch", "bulk") and word not in leading
        if not single:
            return word
    if "wipe" in deed.verbs and not deed.head(lexicon.secrets) and not wording.addressed:
        return deed.verbs["wipe"]
    if deed.lists_ids:
        return "ids"
    if wording.addressed:
        return ""
    said = next(
        (c.phrase.thing for c in wording.clues if c.kind == "delete" and c.source != "id" and c.phrase.thing),
        None,
    )
    thing = said or (() if deed.inputs.keys() & {"id"} or deed.method != "DELETE" else wording.tail.words)
    many = thing and is_plural(thing[-1]) and thing[-1] not in _UNCOUNTED and thing[0] not in ("a", "an")
    return thing[-1] if many else ""


def _deletes_account(deed: Deed) -> str:
    ends = deed.deletes or not {"close", "terminate"}.isdisjoint(deed.verbs.values())
    if deed.verbs.get("delete") == "注销" and not deed.word(deed.lexicon.accounts - deed.lexicon.people):
        return ""
    return deed.head(deed.lexicon.accounts) if ends and not _only_unlinks(deed) else ""


def _deletes(deed: Deed) -> str:
    return deed.verbs.get("delete") or deed.verbs["wipe"] if deed.deletes and not _only_unlinks(deed) else ""


def _handles_secret(deed: Deed) -> str:
    lexicon = deed.lexicon
    return (
        deed.verbs.get("sign_in")
        or deed.head(lexicon.secrets)
        or deed.head(lexicon.public_keys)
        or deed.secret_result
    )


def _reaches_outside(deed: Deed) -> str:
    if "draft" in deed.wording.words and "send" not in deed.verbs.values():
        return ""
    if verb := deed.verbs.get("outward"):
        return "" if verb == "send" and deed.heads[:1] in (["data"], ["event"], ["events"]) else verb
    sends = deed.method == "POST" and deed.verbs.keys() <= {"create", "light"}
    return deed.head(deed.lexicon.messages) if sends else ""


def _cannot_be_undone(deed: Deed) -> str:
    verbs = deed.verbs
    if verb := verbs.get("irreversible"):
        return verb
    if verbs.get("light") in ("run", "execute", "invoke", "执行") or verbs.get("change") in (
        "restore",
        "reset",
        "恢复",
    ):
        return deed.word(deed.lexicon.drastic)
    if verbs.get("change") in ("disable", "block", "lock", "禁用", "停用", "锁定") and deed.head(
        deed.lexicon.accounts
    ):
        return verbs["change"]
    return next(filter(_FOR_GOOD.__contains__, deed.wording.words), "")


@dataclass(frozen=True, slots=True)
class Hazard:
    name: str
    """Names the phrases of its reason and its side effect."""
    level: Risk
    evidence: Callable[[Deed], str]
    """The word that shows the hazard, or nothing."""


HAZARDS = (
    Hazard("money", "critical", _moves_money),
    Hazard("bulk_delete", "critical", _deletes_many),
    Hazard("access", "critical", _changes_access),
    Hazard("account", "critical", _deletes_account),
    Hazard("delete", "high", _deletes),
    Hazard("outward", "high", _reaches_outside),
    Hazard("secret", "high", _handles_secret),
    Hazard("irreversible", "high", _cannot_be_undone),
)
