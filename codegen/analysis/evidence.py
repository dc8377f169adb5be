"""What an operation's path, id, summary and description each say, before any of them is believed."""

from functools import cached_property

from codegen.analysis.conventions import SAFE_METHODS, Conventions, Neighbours, Signature
from codegen.analysis.fields import Fields, InputField, is_record
from codegen.analysis.lexicon import joined
from codegen.analysis.phrases import Phrase
from codegen.analysis.routes import Step
from codegen.common.data import Schema
from codegen.spec.model import Operation
from codegen.text.sentences import section_for, without_access_note
from codegen.text.words import Words, split_words

_BEFORE_THEIR_OBJECT = frozenset("export import download upload login discover list query change".split())
_NO_STEP = Step(())
_NO_NEIGHBOURS = Neighbours(set(), set(), set(), False, False)


class Evidence:
    def __init__(self, operation: Operation, signature: Signature, spec: Conventions, fields: Fields) -> None:
        self.operation, self.spec, self._fields = operation, spec, fields
        self.phrases, self.lexicon = spec.phrases, spec.lexicon
        self.method, self.route, self.groups = spec.method_of(signature), signature.route, signature.groups
        self.is_safe = self.method in SAFE_METHODS
        self.returns_list = fields.returns_list(operation)
        self.resolve, self.with_settings = fields.resolve, fields.with_settings
        steps = self.steps = [step for step in signature.route.steps if step.words]
        last = self.last = steps[-1] if steps else _NO_STEP
        self.ends_in_a_plural = bool(steps) and self.lexicon.is_plural(last.words[-1])
        self.here = spec.neighbours(last.location) if steps else _NO_NEIGHBOURS
        """The neighbours of the path's last step."""
        self.id_words: Words = sum(signature.groups, ()) + signature.id.words
        self.id, self.id_is_generated = signature.id, signature.id_is_generated
        written_id = operation.operation_id or ""
        text = operation.summary or ("" if written_id.isascii() else written_id)  # a Chinese id can stand in
        summary = self.summary = self.phrases.prose(self._own_text(text), "summary")
        self.path, self.verb_steps = self._read_path()
        """The path's end, and how many steps that takes."""
        self.names = (self.path, self.id, summary)
        # Descriptions are long, so they are read only where the summary leaves room for doubt.
        is_settled = summary.sure and summary.thing and summary.verb.reads == self.is_safe
        is_settled = is_settled and summary.verb.name not in self.lexicon.in_place
        texts = self.names if is_settled else (*self.names, self.description)
        self.verb_phrases = [each for each in texts if each.word]

    @cached_property
    def description(self) -> Phrase:
        return self.phrases.prose(self.section or self._own_text(self.operation.description), "description")

    @cached_property
    def section(self) -> str:
        """The part of a description for several methods that is about this one."""
        return section_for(self.operation.method, self.operation.description)

    @cached_property
    def result(self) -> dict[str, Schema]:
        return self._fields.result(self.operation)

    @cached_property
    def arguments(self) -> list[InputField]:
        return self._fields.arguments(self.operation)

    @cached_property
    def nouns(self) -> frozenset[str]:
        """The words of the path's steps, in the singular."""
        return frozenset(word for step in self.steps for word in self.lexicon.noun(step.words))

    @cached_property
    def paging(self) -> list[str]:
        """The arguments that pick a page."""
        return [each.name for each in self.arguments if joined(each.name) in self.lexicon.nouns.paging]

    @property
    def is_paged(self) -> bool:
        return len(self.paging) > 1

    @property
    def is_nested(self) -> bool:
        """The path names a record before its last step."""
        return any(step.keys for step in self.steps[:-1])

    @property
    def follows_a_record(self) -> bool:
        """The path's last step comes right after one record: `/orders/{id}/pay`."""
        return len(self.steps) > 1 and bool(self.steps[-2].keys)

    @property
    def links_two_records(self) -> bool:
        """`/categories/{c}/products/{p}`, which takes only POST and DELETE, where no POST makes such a product."""
        here = self.here
        is_toggled = here.record_methods == {"POST", "DELETE"} and "POST" not in here.methods
        return is_toggled and bool(self.last.keys) and self.is_nested

    @property
    def returns_record(self) -> bool:
        return is_record(self.result)

    @property
    def status(self) -> str:
        """That of a success. NestJS gives every POST a 201, which then says nothing."""
        response = self.operation.response
        is_nest = "Controller_" in (self.operation.operation_id or "")
        return response.status if response and not is_nest else "200"

    @property
    def ends_in_unknown_word(self) -> bool:
        """The path's last step is no noun that the spec or the lists know, and nothing else uses it."""
        lexicon, last, here = self.lexicon, self.last, self.here
        is_shared = len(here.all_methods) > 1 or (self.method != "POST" if last.keys else here.has_children)
        if is_shared or self.ends_in_a_plural or len(self.steps) < 2:
            return False
        is_noun = last.words[-1] in lexicon.dependent or lexicon.head(last.words) in lexicon.known_nouns
        return not is_noun and last.words[-1:] not in self.spec.collections

    @property
    def ends_in_a_foreign_key(self) -> bool:
        """The last variable is the id of another of the spec's things: `/messages/{logId}`."""
        key = self.lexicon.words(self.last.keys[-1]) if self.last.keys else ()
        is_own = not set(key).isdisjoint(self.lexicon.noun(self.last.words))
        return key[-1:] == ("id",) and key[:-1] in self.spec.collections and not is_own

    def has_only_scopes(self, *wanted: str) -> bool:
        """Whether the operation has OAuth scopes, and each begins or ends with one of these words."""
        scopes = [
            split_words(s) for option in self.operation.security for each in option.values() for s in each
        ]
        return bool(scopes) and all(not {*words[:1], *words[-1:]}.isdisjoint(wanted) for words in scopes)

    def _own_text(self, text: str) -> str:
        """Empty if it is pasted. Go's comments begin with the function's name: "Range gets the keys"."""
        if self.spec.is_pasted(text):
            return ""
        text = without_access_note(text)
        name, _, rest = text.partition(" ")
        is_named = (self.operation.operation_id or "").endswith(name) and rest.partition(" ")[0].endswith("s")
        return rest if is_named else text

    def _read_path(self) -> tuple[Phrase, int]:
        words, name = self.last.words, self.phrases.name
        if words in (("read",), ("read", "all")) and not (self.is_safe or self.summary.verb.reads):
            words = ("mark", *words)
        phrase = name(words, "path", self.last.is_method)
        if len(self.steps) < 2 or self.steps[-2].keys:
            return phrase, 1
        before = self.steps[-2].words  # `/search/movies`
        is_field = words[-1] == "status" and words[0] != "delete"  # `/update/showStatus`
        if is_field and before == ("update",):
            return name(before + words, "path", True), 2
        if phrase.sure:
            return phrase, 1
        verb = self.lexicon.verb(before[0])
        if verb is None or (len(self.here.all_methods) > 1 and self.here.has_records):
            return phrase, 1
        is_plain = not verb.also_noun
        if len(before) > 1:  # `/GetQuiz/draft`
            return (name(before, "path", False), 2) if is_plain and verb.kind != "other" else (phrase, 1)
        if phrase.verb.reads:  # `/query/count`, `/withdraw/list`
            return phrase, 2 if verb.kind in ("get", "search") else 1
        if is_plain or before[0] in _BEFORE_THEIR_OBJECT:
            return name(before + words, "path", is_plain), 2
        return phrase, 1
