"""A spec's names and text as Python source in which they stay names and text."""

import keyword
import re
from functools import lru_cache

from codegen.common.printing import width_of
from codegen.text.todo import without_questions
from codegen.text.words import split_words

LINE = 88
"""The narrowest line length in common use."""
_NAME_LENGTH = 40
_FIELD = re.compile(r"(?!__)[A-Za-z_][A-Za-z0-9_]*")
_MISLEADING = frozenset({"l", "O", "I", "str", "int", "float", "bool", "list", "dict", "mro"})


def literal(value: object) -> str:
    if not isinstance(value, str):
        return repr(value)
    is_plain = value.isprintable() and '"' not in value and "\\" not in value
    return f'"{value}"' if is_plain else ascii(value)


def is_field_name(name: str) -> bool:
    """Whether a class body can declare this key."""
    return bool(_FIELD.fullmatch(name)) and not keyword.iskeyword(name) and name not in _MISLEADING


@lru_cache(maxsize=4096)
def type_name(text: str) -> str:
    name = "".join(word.capitalize() for word in split_words(text) if word.isascii())[-_NAME_LENGTH:]
    return name[0].upper() + name[1:] if len(name) > 1 and name[0].isalpha() else f"Schema{name}"


def module_name(system: str) -> str:
    """No tool id starts with `_`, so this is never a tool's module."""
    return "_" + (re.sub(r"[^a-z0-9]+", "_", system.lower()).strip("_")[:20] or "system")


@lru_cache(maxsize=4096)
def docstring_line(text: str, room: int) -> str:
    """One line that can stand between triple quotes."""
    kept = without_questions(text)[: 4 * room]
    printable = kept if kept.isprintable() else "".join(each if each.isprintable() else " " for each in kept)
    line = " ".join(printable.replace("\\", "/").replace('"', "'").split())
    if width_of(line) <= room:
        return line
    while width_of(line) > room - 3:
        line = line[:-1]
    return f"{line.rstrip()}..."


def unused(name: str, taken: set[str]) -> str:
    """`name`, with a number if it is taken. The result is added to `taken`."""
    number, free = 1, name
    while free in taken:
        number += 1
        free = f"{name}{number}"
    taken.add(free)
    return free
