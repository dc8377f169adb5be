"""What the name of an argument, or of a result's field, suggests about risk."""

from functools import lru_cache

from codegen.analysis.lexicon import Lexicon
from codegen.manifest.sensitive import is_password_name, secrecy
from codegen.text.words import folded, split_words

_OVERRIDES = ("xhttpmethodoverride", "xhttpmethod", "xmethodoverride")
_FLAGS = ("is", "enable", "make", "set", "grant", "as")
_RIGHTS = ("permissions", "privileges", "authorities", "rights", "grants", "acl")
"""In the plural, since a menu's one `permission` only names what it needs."""
_SURE_HEADS = ("token", "connectionstring", "licensekey")
_OF_A_JOB = frozenset({"job", "year"})  # `jobRole` and `yearsInRole` grant nothing


def grants_access(name: str, lexicon: Lexicon) -> bool:
    """`twilioToken` does, but `deviceToken` only addresses a phone."""
    words, kind = split_words(name), secrecy(name)
    # A token that the word list calls harmless has a head of its own, such as `devicetoken`.
    return kind == "secret" or (kind == "likely" and lexicon.head(words) in _SURE_HEADS)


def is_only_typed(name: str) -> bool:
    """A record that serves for input and output declares `confirmPassword`, but never returns it."""
    return is_password_name(name) and folded(name).startswith(("change", "confirm", "old", "repeat"))


@lru_cache(maxsize=16384)
def meanings(name: str, lexicon: Lexicon) -> list[str]:
    """This is the sign `argument`."""
    nouns, spelt = lexicon.nouns, split_words(name)
    if not spelt:
        return []
    whole, words = "".join(spelt), lexicon.noun(spelt)
    rank = "".join(words[words[0] in _FLAGS :]).removesuffix("list")
    endings = rank, rank.removesuffix("id"), words[-1], "".join(words[-2:])
    is_secret = grants_access(name, lexicon) or whole == "credential"
    tests = {
        "override": name == "_method" or whole in _OVERRIDES,
        "sql": whole in nouns.sql_arguments,
        "command": whole in nouns.command_arguments,
        "action": whole in nouns.action_arguments,
        "notify": words[:-1] == ("notify",)
        or (words[0] == "send" and words[-1] in nouns.messages | nouns.notice_arguments),
        "group": rank.removeprefix("user") in ("group", "groupid", "groupname"),
        "type": words[-1] in ("type", "kind", "level", "rank", "category"),
        "state": words[-1] in ("status", "state"),
        "published": rank in ("publish", "published"),
        "admins": whole in ("admins", "administrators", "adminids") or whole.endswith("adminusers"),
        "superuser": rank in ("superuser", "superadmin", "admin"),
        "delete": words[0] in nouns.delete_arguments and len(words) <= 2 and "flag" not in words,
        "role": rank in nouns.admin_arguments
        or (_OF_A_JOB.isdisjoint(words) and not nouns.role_arguments.isdisjoint(endings)),
        "rights": (spelt[-1] in _RIGHTS and len(spelt) <= 2)
        or (whole in nouns.grant_arguments and spelt[-1] != "id")
        or spelt[1:] == ("perm",),
        "members": rank in nouns.member_arguments and words != spelt,
        "password": is_password_name(name) and words[0] not in ("current", "old"),
        "secret": is_secret
        and words[-1] in ("secret", "key", "token", "credential")
        and whole not in nouns.sign_in_arguments,
    }
    return [meaning for meaning, holds in tests.items() if holds]
