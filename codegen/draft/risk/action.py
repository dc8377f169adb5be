"""What an operation really does, weighed from its method, id, path, summary and description.

The method is believed until the words contradict it. A GET needs a word that can only be a verb to count as
a write, and a POST counts as a read only while no source says that it writes.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from codegen.draft.risk.lexicon import READING, Kind, Lexicon
from codegen.draft.risk.phrases import NOTHING, Parser, Phrase, Words
from codegen.draft.text import clean
from codegen.spec.model import Heading

SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS", "QUERY", "TRACE", "SEARCH", "PROPFIND", "REPORT"})
Source = Literal["method", "id", "path", "summary", "description", "scopes"]


class Clue(NamedTuple):
    source: Source
    kind: Kind
    phrase: Phrase


class Wording(NamedTuple):
    """All that an operation's names say."""

    clues: list[Clue]
    """Each source's verb, the most telling source first."""
    things: list[Words]
    """Each source's object."""
    words: Words
    tail: Phrase
    """The last fixed part of the path."""
    parents: Words
    """The words of the fixed part before the object's."""
    addressed: bool
    """The path ends in a parameter."""


_NAMED_ACTION = re.compile(
    r"[#?&](?:X-Amz-Target|Action|method|op|cmd|do|act)=(?:[\w.]*\.)??(\w+(?:\.[a-z]\w*)*)(?:&|$)", re.I
)
_PARAMETER = re.compile(r"\{[^{}]*\}|(?<=/):\w+")
_EXTENSION = re.compile(r"\.(?:json|xml|do|action|php|aspx?|ashx|jsp|html?|cgi)$")
_ID_NOISE = re.compile(r"^(?:GET|POST)_|Using[A-Z]{3,7}(?:_\d+)?$|_+post$")
_HEADINGS = re.compile(r"(?m)^\s*#.*$")


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._parser = Parser(lexicon)
        self._paths: dict[str, tuple[Phrase, Phrase, Words, bool]] = {}

    def wording(self, heading: Heading) -> Wording:
        kinds = self._lexicon.kinds
        tail, owner, parents, addressed = self.path(heading.path)
        name = self._id(heading, tail)
        summary = self._parser.prose(_plain(heading.summary), title=True) if heading.summary else NOTHING
        sources: list[tuple[Source, Phrase]] = [("summary", summary), ("id", name), ("path", tail)]
        if heading.description and not (summary.sure and summary.thing):
            opening = _plain(heading.description[:300])
            sources.append(("description", self._parser.prose(opening, title=False)))
        clues = [Clue(source, kinds[each.verb], each) for source, each in sources if each.verb]
        things = [each.thing for _, each in sources[:2] if each.thing]
        if not summary.thing and len(sources) > 3 and sources[3][1].verb and sources[3][1].thing:
            things.append(sources[3][1].thing)
        if own := tail.thing or owner.words:
            things.append(own)
        words = summary.words + name.words + tail.words + (() if summary.thing else sources[-1][1].words)
        return Wording(clues, things, words, tail, parents, addressed)

    def path(self, path: str) -> tuple[Phrase, Phrase, Words, bool]:
        """The last fixed part, the one that it acts on if it is a bare verb, their parent, and `addressed`."""
        if (known := self._paths.get(path)) is not None:
            return known
        plain = path.partition("#")[0].partition("?")[0]
        named = _NAMED_ACTION.search(path) if plain != path else None
        plain = _PARAMETER.sub("{", plain + "/").rstrip("/")
        if "." in plain:
            plain = _EXTENSION.sub("", plain).removesuffix(".{")
        parts = [part for part in re.split(r"[/:.{]+", plain) if part and part not in ("action", "actions")]
        if named:
            parts += named[1].split(".")
        tail, owner, parent = [*map(self._parser.name, parts[:-4:-1]), NOTHING, NOTHING, NOTHING][:3]
        addressed = plain.endswith("{") and not named
        if not tail.verb and self._lexicon.kinds.get("".join(owner.words)) and owner.sure:
            tail = Phrase(owner.verb, True, tail.words, owner.words + tail.words)  # /delete/user
        elif addressed and tail.verb and not tail.sure:
            tail = Phrase("", False, tail.words, tail.words)  # /refund/{id}
        above = owner if tail.thing else parent
        known = self._paths[path] = tail, owner, above.words, addressed
        return known

    def _id(self, heading: Heading, tail: Phrase) -> Phrase:
        if not heading.operation_id:
            return NOTHING
        text = _ID_NOISE.sub("", heading.operation_id)
        # In `issues/list-comments` and `Orders_Cancel`, the action is the last part.
        cut = max(text.rfind("/"), text.rfind("."), -1 if text.islower() else text.find("_"))
        phrase = self._parser.name(text[cut + 1 :])
        if cut > 0 and not (phrase.verb and phrase.thing):
            before = self._parser.name(text[:cut])
            if phrase.verb and not before.sure:
                return phrase._replace(thing=before.words, words=before.words + phrase.words)
            phrase = self._parser.name(text)
        words = phrase.words
        if words and words[0] == heading.method.lower():
            # Generated ids repeat the method and the path, and add nothing to either.
            if words[0] == "post":
                rest = self._parser.loose(words[1:])
                writes = rest.sure and self._lexicon.kinds[rest.verb] not in READING
                return rest if writes else Phrase("", False, words[1:], words)
            if words[0] == "get" and tail.sure and tail.words[0] != "get" and tail.verb in words[1:]:
                return phrase._replace(sure=False)
        return phrase


def _plain(text: str) -> str:
    if "#" in text:
        text = _HEADINGS.sub("", text)
    return clean(text)


def write_by_get(wording: Wording, lexicon: Lexicon, *, suspect: bool, posted_too: bool) -> Clue | None:
    """Why a GET writes. `suspect`: others of its spec do. `posted_too`: its path also takes a POST."""
    says_read = [clue for clue in wording.clues if clue.kind in READING]
    for clue in wording.clues:
        source, kind, phrase = clue
        if kind in READING or kind == "light":
            if phrase.sure and kind == "read" and source != "description":
                return None
            continue
        if not phrase.sure:
            named = suspect and not says_read and source != "description" and not _views(wording, lexicon)
            if named and (source == "path" or phrase.verb in wording.tail.words or not phrase.verb.isascii()):
                return clue
        elif posted_too and any(each.source == "description" for each in says_read):
            return None  # the GET shows the form that the POST sends
        elif source == "description" and says_read:
            return None
        elif kind not in ("create", "produce") or suspect or (source == "path" and kind == "create"):
            return clue
    return None


def read_by_post(wording: Wording, lexicon: Lexicon, *, got_too: bool) -> Clue | None:
    """Why a POST only reads. `got_too`: its path also takes a GET, so the path may name a collection."""
    reads = [clue for clue in wording.clues if clue.kind == "read"]
    named = [clue for clue in reads if clue.source != "description"]
    firmly = any(clue.phrase.sure or clue.source == "summary" for clue in named)
    for source, kind, phrase in wording.clues:
        if kind == "read" or (kind in ("light", "read_by_get") and (named or source != "description")):
            continue
        if source == "id" and phrase.verb == "create" and phrase.words[-1] == "create" and named:
            continue  # Django ends the id of every POST so
        if source == "description" and firmly:
            continue
        if phrase.sure or not (firmly or _listing(wording.things, lexicon) or len(named) > 1):
            return None
    if not lexicon.drastic.isdisjoint(wording.words) and not any(
        c.phrase.verb in ("get", "list") or c.phrase.sure for c in named
    ):
        return None
    for clue in reads:
        if clue.phrase.verb == "return" and not (
            clue.phrase.words[0] != "return" and _MADE.isdisjoint(clue.phrase.words)
        ):
            continue
        if clue.phrase.sure or not (got_too and clue.source == "path"):
            return clue
    if (word := _listing(wording.things, lexicon)) and not (got_too and word.isascii()):
        return Clue("path" if word in wording.tail.words else "summary", "read", Phrase(word, False, (), ()))
    return None


_MADE = frozenset({"new", "newly", "created", "updated", "generated", "added", "saved", "deleted"})


def _listing(things: Sequence[Words], lexicon: Lexicon) -> str:
    found = (word for thing in things for word in (thing if not thing[-1].isascii() else thing[-1:]))
    return next(filter(lexicon.listings.__contains__, found), "")


def _views(wording: Wording, lexicon: Lexicon) -> bool:
    return any(thing[-1] in lexicon.views for thing in wording.things)


def shows_something(wording: Wording, lexicon: Lexicon) -> bool:
    """Whether anything but the method says that a GET reads: a verb, a view, or a collection's name."""
    if any(clue.kind in READING for clue in wording.clues):
        return True
    last = wording.tail.words[-1] if wording.tail.words else ""
    return not last or is_plural(last) or not lexicon.views.isdisjoint(wording.words)


_NOT_PLURAL = ("ss", "us", "is", "as", "dns", "sms", "tls", "cors", "series", "news")


def is_plural(word: str) -> bool:
    """The vowel tells `keys` from the initials of a pinyin name."""
    return (
        len(word) > 3
        and word[-1] == "s"
        and not word.endswith(_NOT_PLURAL)
        and not {*"aeiou"}.isdisjoint(word)
    )
