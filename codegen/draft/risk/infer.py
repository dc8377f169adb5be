"""The level that an operation's own words and shapes call for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from codegen.common.data import Schema
from codegen.common.words import split_words
from codegen.draft.risk.action import (
    SAFE_METHODS,
    Clue,
    Reader,
    Wording,
    read_by_post,
    shows_something,
    write_by_get,
)
from codegen.draft.risk.fields import Fields
from codegen.draft.risk.hazards import HAZARDS, Deed, heads_of
from codegen.draft.risk.lexicon import READING, Kind, Lexicon
from codegen.manifest.model import Risk
from codegen.manifest.sensitive import secrecy
from codegen.spec.model import Heading, Operation, Spec

_SHARE_OF_GETS = 0.03
"""From this share of writing GETs on, they are the spec's style and no longer an exception."""
_LINK_VERBS = frozenset(
    {"logout", "logoff", "signout", "confirm", "accept", "unsubscribe", "authorize", "refresh"}
)
"""Followed as links in a browser, so GETs in the tidiest API."""
_SECRET_HOLDERS = frozenset({"key", "keys", "value", "data", "code", "text"})
_READ_SCOPES = frozenset({"read", "readonly", "only", "history", "view"})


@dataclass(slots=True)
class Inference:
    level: Risk
    why: str
    """Names the reason's phrase."""
    word: str = ""
    """The evidence."""
    writes: bool = False
    deletes: bool = False
    action: Clue | None = None
    hazards: list[str] = field(default_factory=list)
    in_bulk: bool = False


class Inferrer:
    def __init__(self, spec: Spec, lexicon: Lexicon, fields: Fields) -> None:
        self._spec, self._lexicon, self._fields = spec, lexicon, fields
        self._reader = Reader(lexicon)
        headings = (*spec.operations, *spec.unselected)
        self._posted = {each.path for each in headings if each.method == "POST"}
        gets = [each for each in headings if each.method == "GET"]
        self._got = {each.path for each in gets}
        self._wordings = {each.path: self._reader.wording(each) for each in gets}
        writing = sum(map(self._betrays_style, gets))
        self._writes_by_get = writing > 0 and writing >= _SHARE_OF_GETS * len(gets)

    def _betrays_style(self, heading: Heading) -> bool:
        clue = write_by_get(self._wordings[heading.path], self._lexicon, suspect=False, posted_too=False)
        return clue is not None and clue.kind != "sign_in" and clue.phrase.verb not in _LINK_VERBS

    def infer(self, operation: Operation) -> Inference:
        lexicon, method = self._lexicon, operation.method
        wording = (method == "GET" and self._wordings.get(operation.path)) or self._reader.wording(operation)
        if method in SAFE_METHODS:
            posted_too = operation.path in self._posted
            clue = write_by_get(wording, lexicon, suspect=self._writes_by_get, posted_too=posted_too)
            if clue:
                return self._write(operation, wording, clue)
            read = self._read(operation, wording, None)
            if method == "GET" and read.level == "low" and not shows_something(wording, lexicon):
                if self._writes_by_get:
                    return Inference("medium", "unknown_get", writes=True)
                if _scoped(operation, {"write"}):
                    return Inference("medium", "write_scope", writes=True)
            return read
        if method == "POST":
            if clue := read_by_post(wording, lexicon, got_too=operation.path in self._got):
                return self._read(operation, wording, clue)
            silent = all(each.kind in ("read", "read_by_get", "light") for each in wording.clues)
            if silent and _scoped(operation, _READ_SCOPES):
                return self._read(operation, wording, None)
        writes = (clue for clue in wording.clues if clue.kind not in READING)
        return self._write(
            operation, wording, min(writes, key=lambda clue: not clue.phrase.sure, default=None)
        )

    def _read(self, operation: Operation, wording: Wording, clue: Clue | None) -> Inference:
        lexicon = self._lexicon
        result = self._fields.near(operation.response and operation.response.schema)
        heads = heads_of(wording, lexicon)
        subject = next(filter(lexicon.secrets.__contains__, heads), "")
        if clue and clue.phrase.verb in ("check", "validate", "校验", "检查"):
            subject = ""
        if (
            subject
            and result
            and _SECRET_HOLDERS.isdisjoint(map(str.lower, result))
            and not self._secrets(result)
        ):
            subject = ""  # only the secrets' names and dates come back
        signs_in = next(
            (
                each.phrase.verb
                for each in wording.clues[:2]
                if each.kind == "sign_in"
                and each.phrase.words[0] == each.phrase.verb
                and not lexicon.views.intersection(wording.words)
            ),
            "",
        )
        if not subject and len(result) <= 5:
            subject = next((name for name in self._secrets(result) if "pass" not in name.lower()), "")
        if signs_in and not clue:
            return Inference("high", "secret", signs_in, writes=True, hazards=["secret"])
        if subject:
            return Inference(
                "high", "reveals", subject, writes=operation.method == "POST", hazards=["reveals"]
            )
        if clue:
            return Inference("low", "read_word", clue.phrase.verb, action=clue)
        return Inference("low", "read" if operation.method in SAFE_METHODS else "read_scope")

    def _secrets(self, fields: Mapping[str, Schema]) -> list[str]:
        named = [name for name in fields if secrecy(name) == "secret"]
        return [name for name in named if self._fields.is_sensitive(name, fields[name])]

    def _write(self, operation: Operation, wording: Wording, action: Clue | None) -> Inference:
        lexicon, method = self._lexicon, operation.method
        verbs = _verbs(wording, action, method)
        inputs = {each.name: each.schema for each in operation.parameters if each.location != "header"}
        inputs |= self._fields.near(operation.body and operation.body.schema)
        result = self._fields.near(operation.response and operation.response.schema)
        fresh = self._secrets(result) if len(result) <= 8 and method != "PATCH" else ()
        deed = Deed(
            lexicon,
            wording,
            method,
            verbs,
            heads_of(wording, lexicon),
            inputs,
            lists_ids=("delete" in verbs) and self._lists_ids(operation, inputs, addressed=wording.addressed),
            secret_result=next((name for name in fresh if name not in inputs), ""),
        )
        found = [(hazard, word) for hazard in HAZARDS if (word := hazard.evidence(deed))]
        inference = Inference(
            "medium",
            "write",
            writes=True,
            deletes=deed.deletes,
            action=action,
            hazards=[hazard.name for hazard, _ in found],
            in_bulk=not lexicon.many.isdisjoint(wording.words),
        )
        if found:
            hazard, inference.word = found[0]
            inference.level, inference.why = hazard.level, hazard.name
            if hazard.name == "delete" and method == "DELETE":
                inference.why = "delete_method"
        elif deed.deletes or "unlink" in verbs:
            inference.why = "unlink"
        elif action:
            inference.word = action.phrase.verb
            inference.why = "write_by_get" if method in SAFE_METHODS else "write_word"
        return inference

    def _lists_ids(self, operation: Operation, inputs: Mapping[str, Schema], *, addressed: bool) -> bool:
        if any(split_words(name)[-1:] in (("ids",), ("uuids",)) for name in inputs):
            return not addressed or operation.path.lower().rstrip("/").endswith("ids}")
        if operation.body and self._spec.resolve(operation.body.schema).get("type") == "array":
            return not addressed
        arrays = [name for name, schema in inputs.items() if schema.get("type") == "array"]
        return not addressed and bool(arrays) and (len(inputs) == 1 or "id" in arrays or "keys" in arrays)


def _verbs(wording: Wording, action: Clue | None, method: str) -> dict[Kind, str]:
    """Every verb that counts. A word that may be a noun yields to one that can't: `updateRefund` refunds nothing."""
    verbs: dict[Kind, str] = {"delete": "delete"} if method == "DELETE" else {}
    sure = bool(verbs) or bool(action and action.phrase.sure)
    named = any(clue.phrase.sure and clue.source != "description" for clue in wording.clues)
    for source, kind, phrase in wording.clues:
        if source == "description" and (named or method == "DELETE") and kind != "unlink":
            continue
        bare = source == "path" and len(phrase.words) == 1 and method == "POST"
        if phrase.sure or not sure or bare:
            verbs.setdefault(kind, phrase.verb)
    return verbs


def _scoped(operation: Operation, wanted: Iterable[str]) -> bool:
    """Whether the operation has OAuth scopes, and each begins or ends with one of these words."""
    scopes = [scope for option in operation.security for scopes in option.values() for scope in scopes]
    edges = [{*words[:1], *words[-1:]} for words in map(split_words, scopes)]
    return bool(edges) and not any(edge.isdisjoint(wanted) for edge in edges)
