"""The signs of one argument, for the rules that rate a tool by the worst that its arguments allow."""

from functools import lru_cache

from codegen.analysis.fields import InputField
from codegen.analysis.lexicon import Lexicon, joined
from codegen.common.patterns import pattern
from codegen.draft.risk.call import Call, Sign, is_password
from codegen.draft.risk.sensitivity import holds_text
from codegen.manifest.sensitive import secrecy
from codegen.text.words import split_words

_PLAIN_ROLES = frozenset("user member viewer guest reader read readonly customer".split())

_OVERRIDES = ("xhttpmethodoverride", "xhttpmethod", "xmethodoverride")
_SQL = ("sql", "sqltext", "sqlquery", "sqlstatement", "rawsql")
_COMMANDS = ("command", "cmd", "script", "shell", "statement")
_DELETING = ("delete", "destroy", "purge", "erase", "wipe")
_CODE_MEANING = r"\d\W{0,4}([a-z]+|[^\W\d]{2})"
_FLAGS = ("is", "enable", "make", "set", "grant", "as")
_SCRIPTS = (".php", ".do", ".ashx", ".cgi")


@lru_cache(maxsize=16384)
def meanings(name: str, lexicon: Lexicon) -> list[str]:
    """What an argument's name suggests. This is the sign `argument`."""
    nouns, spelt = lexicon.nouns, split_words(name)
    if not spelt:
        return []
    whole, words = "".join(spelt), lexicon.noun(spelt)
    rank = "".join(words[words[0] in _FLAGS :]).removesuffix("list")
    tests = {
        "override": name == "_method" or whole in _OVERRIDES,
        "sql": whole in _SQL,
        "command": whole in _COMMANDS,
        "action": whole in nouns.action_arguments,
        "notify": words[:-1] == ("notify",) or (words[0] == "send" and words[-1] in nouns.messages),
        "group": rank in ("group", "groupid", "usergroup", "usergroupid"),
        "admins": spelt in (("admins",), ("administrators",)),
        "delete": words[0] in _DELETING and len(words) <= 2 and "flag" not in words,
        "role": rank in nouns.admin_arguments
        or not nouns.role_arguments.isdisjoint((rank, words[-1], "".join(words[-2:]))),
        "members": rank in nouns.member_arguments and words != spelt,
        "password": secrecy(name) == "secret" and is_password(name) and words[0] not in ("current", "old"),
    }
    return [meaning for meaning, holds in tests.items() if holds]


def is_plain_role(value: str) -> bool:
    return joined(value) in _PLAIN_ROLES


def listed_values(argument: InputField, call: Call) -> list[str]:
    return [value for value in call.it.resolve(argument.schema).get("enum", ()) if isinstance(value, str)]


def described_actions(argument: InputField, call: Call) -> list[str]:
    """The verbs that codes stand for, in a description such as "1 - Create, 2 - Delete"."""
    text = str(call.it.resolve(argument.schema).get("description", ""))
    return [word for word in pattern(_CODE_MEANING).findall(text.lower()) if call.lexicon.verb(word)]


def argument_signs(argument: InputField, call: Call) -> dict[str, Sign]:
    schema, values = call.it.resolve(argument.schema), listed_values(argument, call)
    named = meanings(argument.name, call.lexicon)
    is_written = call.facts.kind in ("create", "update") and argument.place == "body"
    value = {
        "listed": values or described_actions(argument, call),
        "plain_roles": values and all(map(is_plain_role, values)),
        "free": schema.keys().isdisjoint(("enum", "const")) and schema.get("type", "string") == "string",
        "text": holds_text(schema, call.it.resolve),
        "flag": schema.get("type") == "boolean",
        "nested": argument.within,
        "stored": is_written and len(split_words(argument.name)) > 1,  # a setting such as `delete_branches`
    }
    return {
        "argument": () if schema.get("readOnly") else named,
        "place": [argument.place],
        "value": [name for name, holds in value.items() if holds],
        "selects": _selects(argument, named, call),
    }


def _selects(argument: InputField, named: list[str], call: Call) -> Sign:
    """`yes` if its value may choose what the call does, and `open` if nothing else does.

    On a read or a new record, `action` is only a filter or a stored value. JSON Patch's `op` edits fields.
    """
    facts, it = call.facts, call.it
    if argument.place in ("path", "header"):
        return ["open"]
    if "override" in named:
        selects = True
    elif argument.within or (it.method == "PATCH" and "op" in call["takes"]):
        selects = False
    elif facts.effect.value == "read":
        selects = not (facts.returns_list or any(phrase.verb.reads for phrase in it.verb_phrases))
    else:
        stores = facts.kind == "create" and "action" not in call["object"]
        selects = not stores and (argument.name.lower() != "method" or facts.kind == "other")
    is_script = facts.action.source == "method" and facts.operation.path.endswith(_SCRIPTS)
    return ["open" if is_script or facts.verbs[0].category == "light" else "yes"] if selects else ()
