"""What the text of a manifest or schema shows without parsing, which takes twenty times as long."""

import re

from codegen.schema.walk import ref_name

_REFERENCE = re.compile(r"""\$ref["']?:[\s"'>|-]*([^\s"',}]+)""")


def references_in(text: str) -> list[str]:
    """The names of the shared schemas that a file refers to, outside comment lines."""
    return [
        ref_name(found[1])
        for found in _REFERENCE.finditer(text)
        if not text[text.rfind("\n", 0, found.start()) + 1 : found.start()].lstrip().startswith("#")
    ]


def plain_value(text: str, key: str) -> str | None:
    """The value of a top-level key, if it is one word on its line, as gen writes it."""
    found = re.search(rf"\n{key}: (\w+)\r?\n", text)
    return found[1] if found else None
