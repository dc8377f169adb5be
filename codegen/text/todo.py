"""Open questions. One runs from `TODO` to the end of its line, and never reaches a model."""

from codegen.common.patterns import pattern

TODO = "TODO"
NOTHING_TO_SAY = frozenset({"None.", "无。"})
"""What a part of a description holds when it is finished and empty."""
_QUESTION = r"[ \t]*TODO[:：]?[ \t]*(.*)"
_PLACEHOLDER = r"""(?mx) \b(?:TBD|FIXME)\b
    | ^\W*(?i:tbd|tba|tbc|fixme|todo|wip|x{3,6}|placeholder|to\ be\ (?:determined|decided|done|confirmed)
            |待定|待补充|待确认|待填写?|待完善)\W*$
    | ^(?i:tbd|todo|fixme)(?:[:：]|[ ]?[^\x00-\u33ff])
    | ^[ ]*[?？][?？. ]*$
    | \A[ ]*(?:\.{2,}|…+)[ ]*\Z"""


def is_placeholder(text: object) -> bool:
    """Whether the text, or a line of it, only stands in for an answer, as `TBD` and `?` do."""
    if not isinstance(text, str):
        return False
    if "\n" in text or "TBD" in text or "FIXME" in text:
        return pattern(_PLACEHOLDER).search(text) is not None
    return pattern(_PLACEHOLDER).match(text) is not None  # several times as quick


def is_unanswered(value: object) -> bool:
    return is_empty(value) or is_open(value) or is_placeholder(value)


def is_empty(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def is_open(text: object) -> bool:
    return isinstance(text, str) and TODO in text


def questions(text: str) -> list[str]:
    return pattern(_QUESTION).findall(text)


def without_questions(text: str) -> str:
    """A line that held only a question goes with it."""
    if TODO not in text:
        return text
    lines = [kept for line in text.split("\n") if (kept := pattern(_QUESTION).sub("", line)) or not line]
    return "\n".join(lines).strip()
