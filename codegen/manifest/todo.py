"""Open questions. One runs from `TODO` to the end of its line, and never reaches a model."""

import re

TODO = "TODO"
_QUESTION = re.compile(r"[ \t]*TODO[:：]?[ \t]*(.*)")


def is_open(text: object) -> bool:
    return isinstance(text, str) and TODO in text


def questions(text: str) -> list[str]:
    return _QUESTION.findall(text)


def without_questions(text: str) -> str:
    if TODO not in text:
        return text
    lines = (_QUESTION.sub("", line) or None if line else line for line in text.split("\n"))
    return "\n".join(line for line in lines if line is not None).strip()
