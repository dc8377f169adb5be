"""What an operation does and to what, from its id, its path, its summary and its method, in that order.

An operation id that a person wrote says most. One that only repeats the method and the path says nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

from codegen.draft.naming.lexicon import Lexicon, Words
from codegen.draft.naming.phrase import Phrase, id_parts, read_phrase, written_id
from codegen.draft.naming.route import Route, Step
from codegen.draft.naming.verbless import from_bare_id, from_things
from codegen.spec.model import Operation

_METHOD_VERBS = {"GET": "get", "HEAD": "check", "PUT": "update", "PATCH": "update", "QUERY": "search"}
_GLUE = frozenset({"by", "id", "api", "json", "using", "with", "and", "for", "version"})
_BEFORE_THEIR_OBJECT = frozenset({"discover", "export", "import", "download", "upload"})
_NOUNS_IN_CHINESE = frozenset({"order", "report", "tag"})
_HABIT = 0.8
_FEWEST_FOR_A_HABIT = 5


class Reading(NamedTuple):
    phrase: Phrase
    things: list[Step]
    """The steps of the path that name things."""
    path_has_verb: bool
    said: Words
    """All the words of the operation id."""


class Reader:
    def __init__(self, lexicon: Lexicon, operations: Sequence[Operation], routes: list[Route]) -> None:
        self._lexicon = lexicon
        self._keyed = {step.words for route in routes for step in route.steps if step.keys and step.words}
        self._collections = {words for words in self._keyed if lexicon.is_plural(words[-1])}
        self._readable = {operation.path for operation in operations if operation.method == "GET"}
        self._ids = {operation.key: id_parts(operation, lexicon) for operation in operations}
        # The spec's habits, which only show in more than a few operations.
        most = max(len(operations) * _HABIT, _FEWEST_FOR_A_HABIT)
        self._only_posts = sum(operation.method == "POST" for operation in operations) >= most
        self._verbs_lead = sum(lexicon.is_verb(parts[-1][0]) for parts in self._ids.values() if parts) >= most

    def read(self, operation: Operation, route: Route) -> Reading:
        lexicon, method = self._lexicon, operation.method
        parts = self._ids[operation.key]
        said = sum(parts, ())
        steps = [_respelt(step, said, lexicon) for step in route.steps if step.words]
        summary_verb = self._summary_verb(operation)
        acts = method not in ("GET", "HEAD") or bool(summary_verb and summary_verb not in lexicon.reading)
        if self._verbs_lead and len(said) > 1 and steps and steps[-1].words == said and not steps[-1].keys:
            phrase = read_phrase([said], lexicon, acts=True, hint=said[0])  # `/#Action=ImportImage`
            return Reading(phrase or Phrase(said[0], said[1:]), steps[:-1], True, said)
        # What can be read and replaced, such as an `archive`, is a thing.
        is_thing = method == "PUT" and operation.path in self._readable
        things, in_path = self._split_path(method, steps, acts and not is_thing, summary_verb)
        is_translated = not written_id(operation).isascii()
        if steps and (is_translated or _repeats_path(said, method.lower(), steps, route)):
            parts = []
        phrase = None
        if parts:
            hint = in_path.verb if in_path else ""
            if self._verbs_lead and (acts or parts[-1][0] not in lexicon.verbs_or_nouns):
                hint = parts[-1][0] if lexicon.is_verb(parts[-1][0]) else hint
            nouns = {word for step in things for word in step.words}
            phrase = read_phrase(parts, lexicon, acts=acts, nouns=nouns, hint=hint)
        if phrase and in_path and phrase.verb == method.lower() and phrase.object[-1:] == (in_path.verb,):
            phrase = in_path  # `GetOrderSearch`
        if phrase and not in_path and phrase.verb == method.lower() and method in ("POST", "PUT"):
            phrase = phrase._replace(verb=self._method_verb(operation, things, summary_verb) or "submit")
        if (phrase := phrase or in_path) is None:
            verb = self._method_verb(operation, things, summary_verb)
            phrase = from_bare_id(lexicon, method, parts, things, verb)
            if phrase is None:
                things, phrase = from_things(
                    lexicon, things, verb, None if operation.summary.isascii() else summary_verb
                )
        return Reading(phrase, things, in_path is not None, said)

    def _summary_verb(self, operation: Operation) -> str | None:
        lexicon = self._lexicon
        summary = operation.summary[:60] or operation.description[:30]
        if not summary and not written_id(operation).isascii():
            summary = written_id(operation)
        first = summary.partition(" ")[0].lower()
        if first.isascii():
            return lexicon.verb_of(first)
        verbs = (word for word in lexicon.words(summary) if word not in _NOUNS_IN_CHINESE)
        return next(filter(lexicon.is_verb, verbs), None)

    def _split_path(
        self, method: str, steps: list[Step], acts: bool, summary_verb: str | None
    ) -> tuple[list[Step], Phrase | None]:
        """The steps that name things, and the last ones as a phrase if they name an action."""
        lexicon = self._lexicon
        if not steps:
            return steps, None
        last = steps[-1]
        may_act = acts and method in ("GET", "POST", "PUT") and not last.keys and len(steps) > 1
        phrase = read_phrase([last.words], lexicon, acts=may_act or last.is_method)
        if last.is_method and len(steps) > 1:
            if (
                not phrase
                and method == "GET"
                and _is_file_type(last.words)
                and last.words[0] not in lexicon.shapes
            ):
                return self._split_path(method, steps[:-1], acts, summary_verb)
            if lexicon.shapes.issuperset(last.words) and not phrase:
                phrase = Phrase("get", last.words)
            return steps[:-1], phrase if phrase and not phrase.groups else Phrase(
                last.words[0], (), last.words[1:]
            )
        if phrase and self._is_action(phrase, last, method, summary_verb):
            return steps[:-1], phrase
        if len(steps) > 1 and not steps[-2].keys and len(steps[-2].words) == 1:  # `/search/movies`
            verb = steps[-2].words[0]
            is_plain = verb in lexicon.kinds and verb not in lexicon.synonyms and verb not in ("list", "view")
            if is_plain or verb in _BEFORE_THEIR_OBJECT:
                phrase = read_phrase([(verb, *last.words)], lexicon, acts=True, hint=verb)
                if phrase and self._is_action(phrase, steps[-2], method, summary_verb):
                    return steps[:-2], phrase
        return steps, None

    def _is_action(self, phrase: Phrase, step: Step, method: str, summary_verb: str | None) -> bool:
        """`DELETE /follow` deletes a thing called follow, and `GET /cancelReasons` lists reasons."""
        lexicon, verb = self._lexicon, phrase.verb
        is_basic = verb in lexicon.kinds
        if step.words in self._collections and (
            phrase.groups or not is_basic or verb not in ("get", "list", "delete")
        ):
            return False
        if (phrase.groups and phrase.object) or (verb in lexicon.shapes and step.keys and verb != "page"):
            return False
        if method == "DELETE":
            return lexicon.kinds.get(verb) == "delete" or verb in lexicon.undoing or verb.startswith("un")
        if method in ("PUT", "PATCH") and verb in lexicon.reading:
            return summary_verb == verb
        return method != "GET" or verb in lexicon.reading or summary_verb not in lexicon.reading

    def _method_verb(self, operation: Operation, things: list[Step], summary_verb: str | None) -> str | None:
        """None where a POST could be anything."""
        lexicon, method = self._lexicon, operation.method
        is_chinese = not operation.summary.isascii()
        if method == "GET":
            return summary_verb if summary_verb and is_chinese and summary_verb != "query" else "get"
        if method != "POST":
            return _METHOD_VERBS.get(method) or "_".join(lexicon.words(method)) or "call"
        is_collection = bool(things) and lexicon.is_plural(things[-1].words[-1])
        if summary_verb and (is_chinese or summary_verb in _BEFORE_THEIR_OBJECT):
            return summary_verb
        # A last step in the singular may itself be a verb that we don't know, which the summary only explains.
        is_thing = is_collection or len(things) < 2 or bool(things[-1].keys)
        if summary_verb in lexicon.kinds and summary_verb != "set":
            return summary_verb
        if summary_verb and is_thing and summary_verb not in lexicon.verbs_or_nouns:
            return summary_verb
        if self._only_posts:
            return None
        if things and things[-1].keys:
            return "update"
        is_created = operation.response is not None and operation.response.status == "201"
        return (
            "create" if is_collection or is_created or (things and things[-1].words in self._keyed) else None
        )


def _is_file_type(words: Words) -> bool:
    return len(words) == 1 and len(words[0]) <= 3


def _repeats_path(said: Words, method: str, steps: list[Step], route: Route) -> bool:
    if not said:
        return False
    if steps[-1].is_method:
        return route.words.issuperset(said)
    if method not in (said[0], said[-1]) or not all(step.words[-1] in said for step in steps[-2:]):
        return False
    own = set(said) - route.words - _GLUE - {method}
    return not own or own <= {key.lower() for step in steps for key in step.keys}


def _respelt(step: Step, said: Words, lexicon: Lexicon) -> Step:
    """`daemonsets` as `daemon sets`, where the id spells it so."""
    word = step.words[0]
    if len(step.words) > 1 or len(word) < 6 or word in said:
        return step
    for start, first in enumerate(said[:-1]):
        if word.startswith(first):
            for end in range(start + 2, min(start + 6, len(said)) + 1):
                head = "".join(said[start : end - 1])
                rest = word[len(head) :]
                if word.startswith(head) and lexicon.singular(rest) == lexicon.singular(said[end - 1]):
                    return step._replace(words=(*said[start : end - 1], rest))
    return step
