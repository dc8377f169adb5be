"""An operation's own summary and description, sorted into the parts that they speak of."""

import re

from codegen.common.data import JsonObject
from codegen.common.words import split_words
from codegen.draft.text import clean, first_sentence
from codegen.spec.model import Heading

_LONGEST_PURPOSE = 500
_LONGEST_READ = 2000
_SENTENCE_GAP = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.) (?=[A-Z])|(?<=[。！？])")
_SMALL_WORDS = frozenset({"a", "an", "the", "s"})
_ENDS = (".", "!", "?", ":", "。", "！", "？", "：")


class Prose:
    def __init__(self, words: JsonObject) -> None:
        self._openings = {part: tuple(words[part]) for part in ("use_when", "do_not_use")}
        self._effects: list[str] = words["visible_effects"]
        signs = [*self._effects, *words["use_when"], *words["do_not_use"]]
        self._has_sign = re.compile("|".join(map(re.escape, signs))).search

    def parts(self, operation: Heading, *, writes: bool) -> dict[str, str]:
        """The purpose, and any other part that the description covers. Each sentence goes to one of them."""
        summary = summary_of(operation)
        text = _without_noise(clean(_head(operation.description, _LONGEST_READ)), operation)
        parts: dict[str, str] = {}
        if self._has_sign(text.lower()):
            text = self._sort(text, parts, writes, keep_first=not summary)
        if text and summary and _says_the_same(summary, first_sentence(text)):
            summary = ""
        pieces = (as_sentence(summary), as_sentence(_head(text, _LONGEST_PURPOSE)))
        parts["purpose"] = (" " if summary.isascii() else "").join(filter(None, pieces))
        return parts

    def _sort(self, text: str, parts: dict[str, str], writes: bool, *, keep_first: bool) -> str:
        lines = []
        for line in text.split("\n"):
            kept = []
            for sentence in _SENTENCE_GAP.split(line):
                part = None if keep_first else self._part_of(sentence, writes)
                keep_first = False
                if part and part not in parts:
                    parts[part] = sentence.strip()
                elif sentence:
                    kept.append(sentence)
            if kept or not line:
                lines.append((" " if line.isascii() else "").join(kept) if "。" in line else " ".join(kept))
        return "\n".join(lines).strip()

    def _part_of(self, sentence: str, writes: bool) -> str | None:
        if not (sentence.endswith((".", "。")) and (sentence[0].isupper() or not sentence[0].isascii())):
            return None  # a piece of a wrapped sentence
        lower = sentence.lower()
        if writes and any(sign in lower for sign in self._effects):
            return "visible_effects"
        return next((part for part, openings in self._openings.items() if lower.startswith(openings)), None)


def summary_of(operation: Heading) -> str:
    """The summary on one line. Empty if a generator only put the handler's name or the path there."""
    return " ".join(_without_noise(clean(operation.summary), operation).split())


def as_sentence(text: str) -> str:
    if not text or text.endswith(_ENDS) or not text[-1].isalnum() or "\n" in text:
        return text
    return text + ("." if text.isascii() or (text[-1].isascii() and " " in text) else "。")


def _without_noise(text: str, operation: Heading) -> str:
    if " " not in text and text.isascii():
        is_code = text.startswith("/") or "_" in text or text[1:] != text[1:].lower()
        return "" if is_code or (operation.operation_id or "").startswith(f"{text}Using") else text
    return "" if text.lower() == operation.key.lower() else text


def _head(text: str, limit: int) -> str:
    """As many whole paragraphs, or else sentences, as fit."""
    if len(text) <= limit:
        return text
    head = text[:limit]
    for marks in (("\n\n",), (". ", ".\n", "。"), ("\n",), (" ",)):
        end = max(map(head.rfind, marks))
        if end > limit // 5:
            head = head[: end + 1].rstrip()
            break
    if head.endswith((":", "：")) and "\n" in head:  # it announces what was cut
        head = head.rpartition("\n")[0].rstrip()
    return head


def _says_the_same(summary: str, sentence: str) -> bool:
    """Whether the description's first sentence has all of the summary's words, `Lists` for `List` too."""
    if not summary.isascii():
        return summary.rstrip("。") in sentence
    lower = sentence.lower()
    return all(word in lower or word in _SMALL_WORDS for word in split_words(summary))
