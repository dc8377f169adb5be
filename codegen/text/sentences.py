"""Splitting English and Chinese prose into sentences."""

from collections.abc import Iterator
from itertools import pairwise

from codegen.common.patterns import pattern
from codegen.text.words import one_line

_NO_ABBREVIATION = r"(?<!e\.g\.)(?<!i\.e\.)(?<!\b(?:vs|ie|eg)\.)(?<!\betc\.)"
_SENTENCE_END = rf"[.!?。！？\n](?:(?<=[.!?])(?=\s){_NO_ABBREVIATION}|(?<=[。！？])|(?<=\n)\n)"
_CLAUSE_END = rf"{_SENTENCE_END}|;(?=\s)|[；\n]"
_ACCESS_NOTE = (
    r"(?i)(?:(?:can |required |allowed )?(?:access|roles?|permissions?|auth\w*)(?: required| allowed)?:"
    r"|requires? (?:\w+ ){0,3}(?:role|permission|auth)|restricted to |(?:\w+ ){1,2}only\b(?=\.|$))"
    r"[^.\n]*\.?\s*"
)
_ACCESS_ASIDE = (
    r"(?i) ?\((?:auth|authori[sz]ation required|requires auth\w*|admins? only)(?:[ :,-][^()]*)?\)\.?$"
)
_METHOD_LABEL = r"(?mi)^[ \t*-]*(get|post|put|patch|delete):\**\s*(?=\w+ )"
_NEXT_BLOCK = r"\n\s*[\n*|-]"


def sentence_ends(text: str, *, clauses: bool = False) -> Iterator[int]:
    """The offset after each sentence. With `clauses`, a semicolon or a line break ends one too."""
    return (end.end() for end in pattern(_CLAUSE_END if clauses else _SENTENCE_END).finditer(text))


def sentences(text: str, *, clauses: bool = False) -> list[str]:
    """Each sentence on one line, with its full stop."""
    ends = [0, *sentence_ends(text, clauses=clauses), len(text)]
    return [sentence for start, end in pairwise(ends) if (sentence := one_line(text[start:end]))]


def first_sentence(text: str) -> str:
    """The first sentence on one line. A list or a table also ends it."""
    paragraph = pattern(_NEXT_BLOCK).split(text, maxsplit=1)[0]
    return one_line(paragraph[: next(sentence_ends(paragraph), None)])


def section_for(method: str, text: str) -> str:
    """What a class's docstring says after `GET:` or `post:`, if it has such a section for several methods."""
    if sum(map(text.lower().__contains__, ("get:", "post:", "put:", "patch:", "delete:"))) < 2:
        return ""
    _, *parts = pattern(_METHOD_LABEL).split(text)
    sections = dict(zip(map(str.upper, parts[::2]), parts[1::2], strict=True))
    return sections.get(method, "").strip() if len(sections) > 1 else ""


def without_access_note(text: str) -> str:
    """Without `Admin only.` at its start or `(Auth roles: hr)` at its end, which say who may call and not why."""
    if ")" in text[-2:]:
        text = pattern(_ACCESS_ASIDE).sub("", text)
    note = pattern(_ACCESS_NOTE).match(text)
    return text[note.end() :] if note else text
