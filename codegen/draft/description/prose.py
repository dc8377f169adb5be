"""An operation's own summary and description, sorted into the parts that they speak of."""

from collections.abc import Iterator
from functools import cache

from codegen.analysis.facts import Facts
from codegen.analysis.operation_ids import HANDLER_DECORATION
from codegen.common.patterns import pattern
from codegen.draft.description.titles import capital
from codegen.draft.text import clean, has_any
from codegen.draft.wordlists import ProseWords
from codegen.spec.model import OperationSummary
from codegen.text.sentences import first_sentence, sentences, without_access_note
from codegen.text.todo import is_placeholder
from codegen.text.words import folded, has_chinese, one_line, split_words, unaccented

_LONGEST_TITLE = 80
_LONGEST_NAMING = 30
_LONGEST_LABEL = 12
_WORDS_OF_A_LABEL = 3
_CLASS_WORDS = frozenset({"view", "viewset", "api", "endpoint", "handler", "controller", "detail"})
_LONGEST_PURPOSE = 450
_LONGEST_PLACEHOLDER = 20
_READ_FOR_PURPOSE = 700
_READ_FOR_EFFECTS = 1200
_SMALL_WORDS = frozenset(
    {"a", "an", "the", "this", "given", "specified", "all", "get", "returns", "retrieves"}
)
_PREAMBLE = r"^This (?:endpoint|API|method|operation) (?:[a-z ]{0,20}\b(?:users?|used|you) to )?"
_INVITATION = r"^(?:Use this (?:endpoint|API|method|operation)|(?:API e|E)ndpoint) to (?=\w)"
_DOCSTRING_TAG = (
    r"\n\s*(?:[:@](?:param|return|raise|throw|rtype|author)"
    r"|(?:Args|Arguments|Parameters|Raises):\s*\n|Sample [Rr]e)"
)
_HEADING = r"(?m)^ {0,3}#{1,6} +(\w+(?: \w+){0,2}) *\r?$(?=\s*\S)"
"""A short one, which would otherwise run into the sentence below it."""
_OPENING_LABEL = r"^(?:Description|Summary|Overview|Purpose|What):\s*"
_SCAFFOLD = r"^(?:(?:GET|POST|PUT|PATCH|DELETE):? +[\w{}-]*/\S*\s*(?:[-—–:]\s*)?|Handle [A-Z]+ requests? to )"
"""Openings that speak of HTTP, such as Visual Studio's comment on a new action: `GET api/values/5`."""
_TEMPLATE_TEXT = (
    r"(?:Deprecated|\$\{\S+\}|(?:Put|Post|Patche)s \w+|\w++ (?:this instance|godoc"
    r"|the specified (?:identifier|model|request|value)"
    r"|(?:the specified|a newly created|a listing of the) resource(?: (?:in|from) storage)?))\.?"
)
"""What GhostDoc, swaggo's samples and Laravel's stubs leave where the author wrote nothing."""
_CHINESE_FILLER = (
    r"(?i)接口|列表|详情|信息|分页|批量|根据|通过|指定|[单一][个条]"
    r"|所有|全部|数据|记录|回显|条件|主键|ids?|[\s按的]"
)
_TAG_DECORATION = r"^[\d.\-、\s]+|(?:相关)?(?:接口|控制器|API)$"
_PLAIN_WRAP = r"\n(?<=[^\n|:]\n)(?![\s*|>+-]|\d+[.)] |[^\x00-\x7f]|[A-Z][a-z ]{2,20}: )"
_INDENTED_WRAP = r"\n  (?=[a-z]+[ ,.])|(?<=\b(?:at|in|of|on|to))\n  (?=\w)"
"""C# and Java comments keep their indent in the middle of a sentence."""
_WRAP = f"{_PLAIN_WRAP}|{_INDENTED_WRAP}"
_LAST_BREAK = r"(?s).*(?:\.(?=\s)|。|\n(?![ \t]*[a-z]))"
_ADDRESS = r"https?://|(?:^|[\s`(])/[\w{][\w{}.:-]*/[\w{:]"
_OUTER_ADDRESS = r"^(?:[A-Z]+ )?(?:https?:/)?/\S+[ :-]*|(?: ?[(:]| -) ?(?:[A-Z]+ )?(?:https?:/)?/\S+$"
_SOURCE_FILE = r"\.(?:py|java|cs)\b"


class ProseReader:
    def __init__(self, words: ProseWords) -> None:
        self._openings = {
            "use_when": _signs(words.use_when),
            "do_not_use": _signs(words.do_not_use),
            "pointers": _signs(words.pointers),
        }
        self._any_opening = sum(self._openings.values(), ())
        self._effects = [("seen_effects", sign) for sign in _signs(words.seen_effects)]
        self._effects += [("lasting_effects", sign) for sign in _signs(words.lasting_effects)]
        self._summary = cache(_summary)

    def title(self, facts: Facts) -> str:
        """The summary, or else the description, as far as its first sentence, and without asides if it is long."""
        title = self._summary(facts)
        if not title or len(title) > _LONGEST_TITLE or (". " in title and _opens_with_verb(title, facts)):
            title = first_sentence(title or _opening(facts, _READ_FOR_PURPOSE))
        if len(title) > _LONGEST_TITLE:
            title = pattern(r" \([^()]*\)|(?:; |, which ).*").sub("", title)
        is_fit = len(title) <= _LONGEST_TITLE and (" " in title or not title.isascii())
        return capital(title).rstrip(".。:") if is_fit and not _points_elsewhere(title) else ""

    def parts(self, facts: Facts) -> dict[str, str]:
        """The `purpose`, and a sentence for each key of words/prose.yaml that the description has one for."""
        writes = facts.effect.value != "read"
        summary = self._summary(facts)
        text = _opening(facts, _READ_FOR_EFFECTS if writes else _READ_FOR_PURPOSE)
        parts: dict[str, str] = {}
        text = pattern(_WRAP).sub(" ", text) if "\n" in text else text
        text = "\n".join(self._purpose_lines(text, parts, writes, bool(summary)))
        if text and summary:
            first = first_sentence(text)
            if text.startswith(summary) or _restates(first, summary, facts):
                summary = ""
            elif _covers(summary, pattern(_PREAMBLE).sub("", first)) and text.startswith(first):
                text = text[len(first) :].lstrip()
        pieces = (_as_sentence(summary), _as_sentence(_head(text, _LONGEST_PURPOSE)))
        parts["purpose"] = ("" if pieces[0].endswith("。") else " ").join(filter(None, pieces))
        return parts

    def _purpose_lines(
        self, text: str, parts: dict[str, str], writes: bool, has_purpose: bool
    ) -> Iterator[str]:
        """What is left of each line once the sentences for other `parts` are put there."""
        for line in filter(None, text.split("\n")):
            lower = line.lower()
            effects = [pair for pair in self._effects if pair[1] in lower] if writes else []
            if effects or _points_elsewhere(line) or has_any(lower, self._any_opening):
                kept = []
                for sentence in sentences(line):
                    part = self._part_of(sentence, effects) if has_purpose else None
                    announces_a_list = sentence.endswith((":", "："))
                    if part and part not in parts and not announces_a_list:
                        parts[part] = _as_sentence(sentence)
                    elif part != "pointers":
                        kept.append(sentence)
                    has_purpose = True
                line = ("" if "。" in line else " ").join(kept)
            has_purpose = True
            if line := line.strip():
                yield line

    def _part_of(self, sentence: str, effects: list[tuple[str, str]]) -> str | None:
        lower = sentence.lower()
        if _points_elsewhere(sentence):
            return "pointers"
        if lower.startswith(self._any_opening):
            return next(part for part, openings in self._openings.items() if lower.startswith(openings))
        is_list_item = not sentence[:1].isalpha()
        return None if is_list_item else next((part for part, sign in effects if sign in lower), None)


def _summary(facts: Facts) -> str:
    """The summary on one line. Empty if a generator only put the handler's name or the path there."""
    operation = facts.operation
    if is_bare(operation.summary, facts) and (titled := _under_its_tag(facts)):
        return titled
    if not (operation.summary and facts.summary_fits):
        return ""
    if _is_handler_name(operation):
        return _from_handler_name(facts)
    summary = _without_noise(clean(_head(operation.summary, _LONGEST_PURPOSE)), facts)
    if "/" in summary and _points_elsewhere(summary):
        summary = pattern(_OUTER_ADDRESS).sub("", summary)
        summary = " ".join(each for each in sentences(summary) if not _points_elsewhere(each))
    return " ".join(summary.split()) if "\n" in summary else summary


def is_bare(text: str, facts: Facts) -> bool:
    """Whether a Chinese text names no object: 分页查询列表, 根据ID删除."""
    if len(text) > _LONGEST_LABEL or not has_chinese(text):
        return False
    lexicon = facts.evidence.lexicon
    words = lexicon.segments(pattern(_CHINESE_FILLER).sub(" ", text))
    verb = lexicon.verb(words[0]) if len(words) == 1 else None
    return not words or (verb is not None and verb.name not in ("login", "logout", "register"))


def _under_its_tag(facts: Facts) -> str:
    """Its tag names the object that a bare summary leaves out: 药品管理：删除."""
    operation, it = facts.operation, facts.evidence
    tag = pattern(_TAG_DECORATION).sub("", one_line(clean("".join(operation.tags[:1]))))
    said = it.phrases.prose(operation.summary, "summary").verb
    is_read = facts.effect.value == "read"
    agrees = (is_read and (said.reads or not said.name)) or said.category == facts.verbs[0].category
    is_fit = (
        agrees and has_chinese(tag) and len(tag) <= _LONGEST_NAMING and it.spec.is_alone_in_its_tag(operation)
    )
    return f"{tag}：{clean(operation.summary)}" if is_fit else ""


def says_no_action(text: str, facts: Facts) -> bool:
    """Whether the text names a class, like `User Status View`, or is a write's and only says what comes back."""
    if facts.effect.value == "read" or not text.isascii():
        return len(text) < _LONGEST_NAMING and text.lower().rstrip(".").endswith("viewset")
    words = split_words(text)
    if words[:1] == ("returns",):
        return facts.action.value != "return" and len(sentences(text)) == 1
    has_verb = facts.evidence.lexicon.verbs.inflected("".join(words[:1])) is not None
    return len(words) <= _WORDS_OF_A_LABEL and not has_verb and not _CLASS_WORDS.isdisjoint(words[-1:])


def is_an_aside(text: str, facts: Facts) -> bool:
    """Whether the first sentence has no verb near its start and nothing of the path, like `Reason required.`

    Text in another script can't be judged, and stands as it is.
    """
    lexicon, words = facts.evidence.lexicon, split_words(first_sentence(text))
    if not unaccented(text[:_LONGEST_NAMING]).isascii() or any(
        map(lexicon.verbs.inflected, words[:_WORDS_OF_A_LABEL])
    ):
        return False
    said = "".join(lexicon.noun(words))
    return not any(word in said for word in facts.resource.value[-1:])


def only_names_the_path(text: str, facts: Facts) -> bool:
    """Whether the text is empty, or has no verb and only the path's own words, like `Order ID` on `/orders/{id}`."""
    if len(text) > _LONGEST_NAMING or not text.isascii():
        return False
    lexicon = facts.evidence.lexicon
    if any(verb and not verb.also_noun for verb in map(lexicon.verb, split_words(text))):
        return False
    return set(map(lexicon.singular, facts.route.words)).issuperset(lexicon.noun(lexicon.words(text)))


def _is_handler_name(operation: OperationSummary) -> bool:
    """FastAPI makes the summary `Api Get User` of a function `api_get_user`."""
    summary = operation.summary
    is_title = summary.istitle() and summary.isascii()
    return is_title and folded(operation.operation_id or "").startswith(folded(summary))


def _from_handler_name(facts: Facts) -> str:
    """Empty where the name says too little: it is one word, or it is a write's and has no verb."""
    it, name = facts.evidence, facts.operation.summary.lower().rpartition(".")[2]
    # "Create Route" on `/routes` keeps its last word.
    name = pattern(HANDLER_DECORATION).sub(lambda each: each[0] if each[0].strip() in it.nouns else "", name)
    words = name.split()
    if words and words[-1] in ("get", "post") and not it.lexicon.verb(words[0]):
        del words[-1]
    # "Declare skill" has a verb that the table lacks.
    is_command = (
        len(words) == 2 and words[0] not in facts.route.words and words[1] in facts.resource.value[-1:]
    )
    is_clear = facts.effect.value == "read" or is_command or any(map(it.lexicon.verb, words))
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
    return bool(("/" in text and pattern(_ADDRESS).search(text)) or pattern(_SOURCE_FILE).search(text))


def _signs(entries: list[str]) -> tuple[str, ...]:
    return tuple(map(str.lower, entries))


def _opening(facts: Facts, limit: int) -> str:
    """The description up to any code sample or tag. Cleaning costs time, so what would be cut anyway is not read."""
    operation = facts.operation
    if not (operation.description and facts.description_fits):
        return ""
    text = (facts.evidence.section or operation.description)[: limit + 1].partition("```")[0]
    if "# " in text:
        text = pattern(_HEADING).sub(r"\1:", text)
    text = pattern(_DOCSTRING_TAG).split(f"\n{text}", maxsplit=1)[0][1:]
    text = clean(_head(text, limit))
    if ":" in text[:_LONGEST_LABEL]:
        text = pattern(_OPENING_LABEL).sub("", text)
    if invitation := pattern(_INVITATION).match(text):
        text = capital(text[invitation.end() :])
    return _without_noise(text, facts)


def _as_sentence(text: str) -> str:
    first = text.partition(" ")[0]
    text = capital(text) if first.isalpha() and first.islower() else text
    if "\n" in text or not text.rstrip(")）`")[-1:].isalnum():
        return text
    return f"{text}。" if has_chinese(text) else f"{text}."


def _without_noise(text: str, facts: Facts) -> str:
    if len(text) < _LONGEST_PLACEHOLDER and is_placeholder(text):
        return ""
    if len(text) < _LONGEST_TITLE and pattern(_TEMPLATE_TEXT).fullmatch(text):
        return ""
    leads = not facts.operation.summary or facts.operation.summary.startswith(text)
    text = without_access_note(text) if leads else text
    if text[:3].isupper() or text.startswith("Handle "):
        rest = pattern(_SCAFFOLD).sub("", text)
        # One line with no verb only made sense after the route.
        is_scrap = rest != text and "\n" not in text.strip() and not _opens_with_verb(rest, facts)
        text = "" if is_scrap else rest
    operation_id, (name, space, rest) = facts.operation.operation_id or "", text.partition(" ")
    lexicon = facts.evidence.lexicon
    is_view = text in lexicon.nouns.views and facts.effect.value != "read"
    if len(text) == 2 and has_chinese(text) and (is_view or lexicon.words(text)):
        return text if (verb := lexicon.verb(text)) and verb.kind == "other" else ""  # one known word: 分页
    if not space and text.isascii():
        is_code = not text.rstrip(".").isalpha() or text[1:] != text[1:].lower()
        is_bare_verb = (verb := lexicon.verb(text.lower())) and verb.kind != "other"
        is_spare = text == operation_id and facts.operation.description
        return "" if is_code or is_bare_verb or is_spare or operation_id.startswith(f"{text}Using") else text
    # Go's comments start with the function's name: `ListSpecs returns the specs`, `Put puts a key`.
    is_name = operation_id.endswith(f"_{name}") or (operation_id.endswith(name) and not name.istitle())
    is_comment = is_name and rest.count(" ") > 1 and rest.partition(" ")[0].endswith("s")
    return capital(rest) if is_comment and _opens_with_verb(rest, facts) else text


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
        whole = pattern(_LAST_BREAK).match(text)
        text = whole[0].rstrip() if whole else text[:-1]
    return text


def _covers(text: str, other: str) -> bool:
    """Whether `text` has all of the other's words but the small ones, `Lists` for `List` too."""
    lower, words = text.lower(), pattern(r"\w+").findall(other.lower())
    return all(word in _SMALL_WORDS or word.rstrip("s") in lower for word in words)
