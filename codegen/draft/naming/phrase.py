"""Finding the verb in an operation id or a step of a path."""

import re
from typing import NamedTuple

from codegen.draft.extensions import wishes_of
from codegen.draft.naming.lexicon import Lexicon, Words
from codegen.draft.naming.route import VERSION
from codegen.spec.model import Heading

# What generators add: springfox's `UsingPOST_1`, counters, short digests and a leading method.
_DECORATION = re.compile(
    r"Using[A-Z]{3,7}(?:_\d+)?$|[_-]\d+$|-(?=[a-f]*\d)[0-9a-f]{4}$|^(?:GET|POST)_(?=[A-Z][a-z]+[A-Z])"
)
_DIGEST = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-|[0-9a-f]{20}")
_GROUP_MARK = re.compile(r"[./:]|__")
_CAMEL_HUMP = re.compile(r"[a-z][A-Z]|_[A-Z][a-z]")
_NOT_WORD = re.compile(r"\W")


class Phrase(NamedTuple):
    """`issues/bulk-delete-comments-for-repo`: group, manner, verb, object and tail."""

    groups: tuple[Words, ...]
    manner: Words
    verb: str
    object: Words
    tail: Words


def id_parts(operation: Heading, lexicon: Lexicon) -> list[Words]:
    """The operation id as its author wrote it: the groups that it is in, then its own name."""
    text = wishes_of(operation).tool_name or operation.operation_id or ""
    if _DIGEST.search(text):
        return []
    if text.endswith(method := f"_{operation.method.lower()}"):  # FastAPI adds the path and the method
        text = text.removesuffix(_NOT_WORD.sub("_", operation.path) + method)
    text = _DECORATION.sub("", text)
    parts = _GROUP_MARK.split(text)
    if "_" in parts[-1] and _CAMEL_HUMP.search(parts[-1]):
        parts[-1:] = parts[-1].split("_")
    return [words for words in map(lexicon.words, parts) if words]


def read_phrase(parts: list[Words], lexicon: Lexicon, *, acts: bool) -> Phrase | None:
    """None if there is no verb. Unless the operation `acts`, `order` and `report` are nouns."""
    groups, words = parts[:-1], parts[-1]
    place = _verb_place(words, lexicon, acts)
    while place is None and groups:
        words = groups.pop() + words
        place = _verb_place(words, lexicon, acts)
    if place is None:
        return None
    start = place
    while start and words[start - 1] in lexicon.manners:
        start -= 1
    if start:
        groups.append(words[:start])
    rest, tail = words[place + 1 :], words[:0]
    for position, word in enumerate(rest):
        if word in lexicon.prepositions:
            rest, tail = rest[:position], rest[position:]
            break
    return Phrase(tuple(groups), words[start:place], words[place], rest, tail)


def _verb_place(words: Words, lexicon: Lexicon, acts: bool) -> int | None:
    doubtful = None
    for place, word in enumerate(words):
        if not lexicon.is_verb(word):
            continue
        if word in lexicon.verbs_or_nouns:
            leads = lexicon.manners.issuperset(words[:place])
            if acts and doubtful is None and (leads or place == len(words) - 1):
                doubtful = place
        elif word in lexicon.shapes and place < len(words) - 1:  # `listOrders`, but `pageViews`
            if word == "list" and doubtful is None:
                return place
        elif word in lexicon.kinds or doubtful is None:
            return place
    return doubtful


def is_version(word: str) -> bool:
    return word[-1].isdigit() and VERSION.fullmatch(word) is not None
