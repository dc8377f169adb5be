"""An operation's own summary and description, sorted into the parts that they speak of."""

import re
from collections.abc import Iterator
from functools import cache

from codegen.analysis.facts import Facts
from codegen.draft.description.titles import capital
from codegen.draft.text import clean
from codegen.draft.wordlists import ProseWords
from codegen.spec.model import OperationSummary
from codegen.text.sentences import first_sentence, sentences
from codegen.text.todo import is_placeholder
from codegen.text.words import folded, has_chinese

_LONGEST_TITLE = 80
_LONGEST_NAMING = 30
_LONGEST_PURPOSE = 450
_LONGEST_PLACEHOLDER = 20
_READ_FOR_PURPOSE = 700
_READ_FOR_EFFECTS = 1200
_SMALL_WORDS = frozenset(
    {"a", "an", "the", "this", "given", "specified", "all", "get", "returns", "retrieves"}
)
_PREAMBLE = re.compile(r"^This (?:endpoint|API|method|operation) (?:[a-z ]{0,20}\b(?:users?|used|you) to )?")
_INVITATION = re.compile(r"^Use this (?:endpoint|API|method|operation) to (\w)")
_FOR_PROGRAMMERS = re.compile(
    r"```|\n\s*(?:[:@](?:param|return|raise|throw|rtype|author)"
    r"|(?:Args|Arguments|Parameters|Raises):\s*\n|Sample [Rr]e)"
)
"""Where a sample begins, or the tags of a docstring."""
_SCAFFOLD = re.compile(r"^(?:GET|POST|PUT|PATCH|DELETE):? +[\w{}-]+/\S*\s*")
"""The comment that Visual Studio puts on a new action: `GET api/values/5`."""
_LETTERS = re.compile(r"\w+")
_WRAP = re.compile(r"\n(?<=[^\n|:]\n)(?![\s*|>+-]|\d+[.)] |[^\x00-\x7f]|[A-Z][a-z ]{2,20}: )")
_ADDRESS = re.compile(r"https?://|(?:^|[\s`(])/[\w{][\w{}.:-]*/[\w{:]")
_SOURCE_FILE = re.compile(r"\.(?:py|java|cs)\b")


class ProseReader:
    def __init__(self, words: ProseWords) -> None:
        self._openings = {
            "use_when": _signs(words.use_when),
            "do_not_use": _signs(words.do_not_use),
            "pointers": _signs(words.pointers),
        }
        self._any_opening = sum(self._openings.values(), ())
        self._effects = {
            "seen_effects": _signs(words.seen_effects),
            "lasting_effects": _signs(words.lasting_effects),
        }
        self._summary = cache(_summary)

    def title(self, facts: Facts) -> str:
        """The summary, or else the description's first sentence, if it is short enough to be a title."""
        title = self._summary(facts)
        if len(title) > _LONGEST_TITLE or not title:
            title = first_sentence(title or _opening(facts, _READ_FOR_PURPOSE))
        is_fit = (
            len(title) <= _LONGEST_TITLE
            and (" " in title or not title.isascii())
            and not _points_elsewhere(title)
        )
        return capital(title).rstrip(".。:") if is_fit else ""

    def parts(self, facts: Facts) -> dict[str, str]:
        """The `purpose`, and a sentence for each key of words/prose.yaml that the description has one for."""
        writes = facts.effect.value != "read"
        summary = self._summary(facts)
        text = _opening(facts, _READ_FOR_EFFECTS if writes else _READ_FOR_PURPOSE)
        parts: dict[str, str] = {}
        if text:
            text = "\n".join(self._purpose_lines(_WRAP.sub(" ", text), parts, writes, bool(summary))).strip()
        if text and summary:
            first = first_sentence(text)
            if _restates(first, summary, facts):
                summary = ""
            elif _covers(summary, _PREAMBLE.sub("", first)) and text.startswith(first):
                text = text[len(first) :].lstrip()
        pieces = (_as_sentence(summary), _as_sentence(_head(text, _LONGEST_PURPOSE)))
        parts["purpose"] = ("" if pieces[0].endswith("。") else " ").join(filter(None, pieces))
        return parts

    def _purpose_lines(
        self, text: str, parts: dict[str, str], writes: bool, has_purpose: bool
    ) -> Iterator[str]:
        """What is left of each line once the sentences for other `parts` are put there."""
        lower = text.lower() if writes else ""
        effects = (
            [(part, s) for part, signs in self._effects.items() for s in signs if s in lower] if lower else []
        )
        for line in filter(None, text.split("\n")):
            is_chinese = "。" in line
            kept = []
            for sentence in sentences(line):
                part = self._part_of(sentence.lower(), effects) if has_purpose else None
                if part == "pointers" or (has_purpose and _points_elsewhere(sentence)):
                    continue
                if part and part not in parts and not sentence.endswith((":", "：")):
                    parts[part] = _as_sentence(sentence.strip())
                else:
                    kept.append(sentence)
                has_purpose = True
            if line := ("" if is_chinese else " ").join(kept):
                yield line

    def _part_of(self, sentence: str, effects: list[tuple[str, str]]) -> str | None:
        if sentence.startswith(self._any_opening):
            return next(part for part, openings in self._openings.items() if sentence.startswith(openings))
        if effects and sentence[:1].isalpha():  # not an item of a list
            return next((part for part, sign in effects if sign in sentence), None)
        return None


def _summary(facts: Facts) -> str:
    """The summary on one line. Empty if a generator only put the handler's name or the path there."""
    operation = facts.operation
    if not (operation.summary and facts.summary_fits):
        return ""
    if _is_handler_name(operation):
        return _from_handler_name(facts)
    summary = _without_noise(clean(_head(operation.summary, _LONGEST_PURPOSE)), operation)
    name, _, rest = summary.partition(" ")
    if (operation.operation_id or "").endswith(f"_{name}") and rest.count(" ") > 1:  # Go's `Put puts a key`
        is_doc_comment = rest.partition(" ")[0].endswith("s") and _opens_with_verb(rest, facts)
        summary = capital(rest) if is_doc_comment else summary
    if "/" in summary and _ADDRESS.search(summary):
        summary = " ".join(word for word in summary.split() if not _ADDRESS.search(word)).strip(" -:")
        return "" if summary == operation.method else summary
    return " ".join(summary.split()) if "\n" in summary else summary


def only_names_the_path(text: str, facts: Facts) -> bool:
    """Whether the text is empty, or has no verb and only the path's own words, like `Order ID` on `/orders/{id}`."""
    if len(text) > _LONGEST_NAMING or not text.isascii():
        return False
    lexicon = facts.evidence.lexicon
    words = lexicon.words(text)
    if any(verb and not verb.also_noun for verb in map(lexicon.verb, words)):
        return False
    return set(map(lexicon.singular, facts.route.words)).issuperset(lexicon.noun(words))


def _is_handler_name(operation: OperationSummary) -> bool:
    """FastAPI makes the summary `Api Get User` of a function `api_get_user`."""
    summary = operation.summary
    is_title = summary.istitle() and summary.isascii()
    return is_title and folded(operation.operation_id or "").startswith(folded(summary))


def _from_handler_name(facts: Facts) -> str:
    """Empty where the name says too little: it is one word, or it is a write's and has no verb."""
    it, words = facts.evidence, facts.operation.summary.lower().rpartition(".")[2].split()
    if words[:1] == ["api"]:
        del words[0]
    if (
        words
        and words[-1] in ("handler", "view", "endpoint", "get", "post")
        and not it.lexicon.verb(words[0])
    ):
        del words[-1]
    is_clear = facts.effect.value == "read" or any(map(it.lexicon.verb, words))
    return clean(" ".join(words)).capitalize() if is_clear and len(words) > 1 else ""


def _restates(sentence: str, summary: str, facts: Facts) -> bool:
    """Whether the sentence says all that the summary does. It may word a handler's verb better."""
    if sentence[:3].lower() == summary[:3].lower():
        return _covers(sentence, summary)
    if not _is_handler_name(facts.operation):
        return False
    return has_chinese(sentence) or (
        _opens_with_verb(sentence, facts) and _covers(sentence, summary.partition(" ")[2])
    )


def _opens_with_verb(text: str, facts: Facts) -> bool:
    return facts.evidence.lexicon.verbs.inflected(text.partition(" ")[0].lower()) is not None


def _points_elsewhere(text: str) -> bool:
    """To a URL, a path or a source file, none of which a model can open."""
    return bool(("/" in text and _ADDRESS.search(text)) or _SOURCE_FILE.search(text))


def _signs(entries: list[str]) -> tuple[str, ...]:
    return tuple(map(str.lower, entries))


def _opening(facts: Facts, limit: int) -> str:
    """The description up to any code sample. Cleaning costs time, so what would be cut anyway is not read."""
    operation = facts.operation
    if not (operation.description and facts.description_fits):
        return ""
    text = _FOR_PROGRAMMERS.split(f"\n{operation.description[: limit + 1]}", maxsplit=1)[0][1:]
    text = _INVITATION.sub(lambda found: found[1].upper(), clean(_head(text, limit)))
    return _without_noise(text, operation)


def _as_sentence(text: str) -> str:
    first = text.partition(" ")[0]
    text = capital(text) if first.isalpha() and first.islower() else text
    if "\n" in text or not text[-1:].isalnum():
        return text
    return f"{text}。" if has_chinese(text) else f"{text}."


def _without_noise(text: str, operation: OperationSummary) -> str:
    if len(text) < _LONGEST_PLACEHOLDER and is_placeholder(text):
        return ""
    text = _SCAFFOLD.sub("", text)
    if " " not in text and text.isascii():
        is_code = text.startswith("/") or "_" in text or text[1:] != text[1:].lower()
        return "" if is_code or (operation.operation_id or "").startswith(f"{text}Using") else text
    return text


def _head(text: str, limit: int) -> str:
    """As many whole sentences, or else lines or words, as fit."""
    if len(text) > limit:
        text = text[:limit]
        for marks in ((". ", ".\n", "。"), ("\n",), (" ",)):
            if (end := max(map(text.rfind, marks))) > limit // 10:
                text = text[: end + 1]
                break
    text = text.rstrip()
    if text.endswith((":", "：")):  # it announces what was cut
        end = max(map(text.rfind, ("\n", ". ", "。")))
        text = text[: end + 1].rstrip() if end > 0 else text[:-1]
    return text


def _telling_words(text: str) -> list[str]:
    return [word.rstrip("s") for word in _LETTERS.findall(text.lower()) if word not in _SMALL_WORDS]


def _covers(text: str, other: str) -> bool:
    """Whether `text` has all of the other's telling words, `Lists` for `List` too."""
    return all(map(text.lower().__contains__, _telling_words(other)))
