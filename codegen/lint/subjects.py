"""What a gap asks about. One answer fits all the gaps with the same subject.

A wrong merge misleads a model, so vague names stay apart.
"""

import re
from collections.abc import Hashable
from typing import NamedTuple

from codegen.lint.gaps import Gap
from codegen.lint.schema_document import value_at
from codegen.manifest.tool import Tool
from codegen.schema.walk import meanings
from codegen.text.todo import TODO, is_open, questions, without_questions
from codegen.text.verbs import VERBS
from codegen.text.words import Words, folded, singular, split_words

_OF_A_RESOURCE = frozenset("id ids code key value status state type kind flag mode".split())
_ABOUT_A_SCHEMA = frozenset(
    "dto vo info model data entity form req request resp response create update add edit list query read".split()
)
_MEASURED_ALIKE = frozenset({"amount", "at"})
"""A system has one unit for `fee_amount` and `amount_due`, and one for `created_at` and `expired_at`."""
_ALIKE_UNDER_ANY_PARENT = frozenset({"comment", "attachment", "reaction"})
_HOW = re.compile(r"^(?:batch|bulk)_|_(?:many|batch|bulk|all|by_\w+)$")


class Subject(NamedTuple):
    texts: tuple[str, ...]
    """Each stands in the name or the text of every file with such a gap, so a search can find those files."""
    rest: Hashable


def subject(gap: Gap) -> Subject:
    system, tool = gap.file.system, gap.file.tool
    if gap.kind == "id_field":
        # A drafted question names its source tool, unless it is about all the lists of the system.
        is_worded = is_open(gap.value) and any(questions(gap.value))
        source = "" if is_worded else value_at(gap.file.document.data, (*gap.keys[:-1], "tool"))
        return Subject((gap.value, source), (system, gap.kind))
    if gap.kind == "part" and tool and is_open(gap.value) and (job := _shared_job(tool, gap.field)):
        return Subject((TODO, *job, *questions(gap.value)), (system, gap.keys))
    name = split_words(gap.field.rpartition(".")[2]) or (gap.field,)
    if not gap.in_schema or name in (("returns",), ("parameters",)):
        return Subject((gap.file.name,), (gap.file, gap.keys))
    schema, is_vague = gap.schema, len(name) == 1
    text = description if isinstance(description := schema.get("description"), str) else ""
    if gap.kind == "codes":
        # Every `status` has a 0 and a 1, and they seldom mean the same.
        are_numbers = all(code.lstrip("-").isdecimal() for code in gap.codes)
        codes = frozenset(gap.codes), frozenset(meanings(schema).items())
        return Subject((*name, "enum"), (system, *codes, is_vague and are_numbers and text))
    if gap.kind == "unit":
        name = ("amount",) if name[0] == "amount" else name[-1:] if name[-1] in _MEASURED_ALIKE else name
        return Subject((*name, "x-unit"), (system, str(schema.get("type"))))
    # A path variable is the same whatever each tool says of it.
    if is_vague and (collection := _collection_before(gap)):
        return Subject((*name, collection), (system, "path"))
    owner = _owner(gap, name[0]) if is_vague else ()
    asked = [TODO] * len(questions(text))
    return Subject((*asked, *name, *owner), (system, name, folded(without_questions(text))))


def _collection_before(gap: Gap) -> str:
    """For a path variable, the path up to it. Empty for any other gap."""
    http = gap.file.tool.manifest.http if gap.file.tool and gap.kind == "parameter" else None
    argument = http.arguments.get(gap.field) if http else None
    if not (http and argument and argument.place == "path"):
        return ""
    before = http.path.partition(f"{{{argument.name}}}")[0]
    noun = singular("".join(split_words(before)[-1:]))
    return noun if noun in _ALIKE_UNDER_ANY_PARENT else before


def _owner(gap: Gap, name: str) -> Words:
    """What a one-word name belongs to. A header or a common filter is the same all over a system."""
    tool = gap.file.tool
    if name in ("gender", "sex"):
        return ()
    if tool is None:
        return _resource(gap.file.name)
    argument = tool.manifest.http.arguments.get(gap.field) if gap.kind == "parameter" else None
    if argument and argument.place != "body" and name not in _OF_A_RESOURCE:
        return ()
    return _resource(tool.id.rpartition(".")[0].removesuffix(f"_{name}"))  # role_status.change


def _resource(name: str) -> Words:
    """`role` for the tool role.update, and for the schemas RoleInfo and UpdateRoleDto."""
    return tuple(word for word in split_words(name) if word not in _ABOUT_A_SCHEMA) or (name,)


def _shared_job(tool: Tool, part: str) -> Words:
    """Equal for PUT and PATCH of one path, and for reading one record of a resource or all.

    An action also has the same effects on one record or many, whatever it finds them by.
    """
    http, (resource, _, action) = tool.manifest.http, tool.id.rpartition(".")
    if part == "use_when" and action in ("get", "get_by_id", "list"):
        return (f"{resource}.",)
    verb = VERBS.get(action := _HOW.sub("", action))
    is_special_action = part == "visible_effects" and verb and verb.kind == "other" and action != "replace"
    if http.method in ("PUT", "PATCH") and not is_special_action:
        return (http.path,)
    if part != "visible_effects":
        return ()
    if not (verb and verb.category in ("delete", "wipe")):
        return f"{resource}.", action
    noun = resource.rpartition("_")[2]
    return (f"{noun if noun in _ALIKE_UNDER_ANY_PARENT else resource}.",)
