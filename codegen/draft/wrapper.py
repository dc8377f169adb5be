"""A system's `{code, msg, data}` reply: its keys, the codes that mean success, and what the others mean."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import msgspec

from codegen.common.data import JsonObject, Schema, as_map, value_key
from codegen.common.errors import InputError
from codegen.draft.parameters.inputs import plain_schema
from codegen.draft.schemas import SchemaDrafter
from codegen.draft.text import has_any
from codegen.draft.wordlists import SystemWords, word_set
from codegen.manifest import replies
from codegen.schema.walk import meanings
from codegen.spec.model import Spec
from codegen.text.sentences import sentences
from codegen.text.words import folded

_NAMES = {
    "code": replies.CODE_NAMES + replies.STATE_NAMES,
    "flag": replies.FLAG_NAMES,
    "message": replies.MESSAGE_NAMES,
    "data": replies.DATA_NAMES,
}
_FEWEST_WITHOUT_DATA = 3
_NUMBER = r"-?\d+"


class WrapperKeys(NamedTuple):
    code: str
    message: str | None
    data: str | None


class WrapperRecogniser:
    """Works on the names of a reply's fields, whether they come from a schema or from recorded traffic."""

    def __init__(self, words: SystemWords) -> None:
        self._words = words
        self._roles = {role: list(names) for role, names in _NAMES.items()}
        for role, added in words.wrapper.items():
            self._roles[role] += " ".join(added).split()
        self._codes = word_set([*self._roles["code"], *self._roles["flag"]])

    def keys_of(self, fields: Collection[str]) -> WrapperKeys | None:
        if len(fields) > replies.MOST_WRAPPER_KEYS or self._codes.isdisjoint(map(folded, fields)):
            return None
        names = {folded(name): name for name in fields}
        if "id" in names:  # a record that happens to have a status and a message
            return None
        code, flag, message, data = (
            next((names[name] for name in self._roles[role] if name in names), None)
            for role in ("code", "flag", "message", "data")
        )
        if not message or not (code or flag):
            return None
        if data is None and (not code or folded(code) in ("status", "state")):
            return None
        return WrapperKeys(code or flag or "", message, data)

    def common_keys(self, found: Sequence[WrapperKeys | None]) -> WrapperKeys | None:
        """The wrapper of at least half of the replies."""
        counts = Counter(filter(None, found))
        if not counts:
            return None
        best = max(counts, key=lambda keys: (bool(keys.data), counts[keys]))
        alike = sum(count for keys, count in counts.items() if keys[:2] == best[:2])
        too_few = alike * 2 < len(found) or (best.data is None and alike < _FEWEST_WITHOUT_DATA)
        return None if too_few else best

    def flag_in(self, fields: Collection[str]) -> str | None:
        """A field such as `success`, which needs no list of codes."""
        return next((name for name in fields if folded(name) in self._roles["flag"]), None)

    def means_success(self, text: str) -> bool:
        return _mentions(text, self._words.success_signs) and not _mentions(text, self._words.failure_signs)

    def error(self, meaning: str) -> JsonObject:
        """An entry of the system's `errors`."""
        text = meaning.lower()
        codes = (code for code, signs in self._words.error_signs.items() if has_any(text, signs))
        return {"meaning": meaning, "code": next(codes, "BUSINESS_ERROR")}


class WrapperDrafter:
    def __init__(self, spec: Spec, words: SystemWords) -> None:
        self._spec, self._words = spec, words
        self._recogniser = WrapperRecogniser(words)

    def draft(self, schemas: SchemaDrafter) -> JsonObject:
        """The `wrapper` and `errors` keys of the system's file. The spec's `x-` keys go before its schemas."""
        wrapper, codes, proposal = self._from_schemas(schemas)
        if stated := self._spec.extensions.get("x-wrapper"):
            if as_map(stated).get("code", wrapper.get("code")) != wrapper.get("code"):
                wrapper, codes = {key: wrapper[key] for key in ("message", "data") if key in wrapper}, {}
            wrapper = _checked(
                "x-wrapper", wrapper | stated if isinstance(stated, dict) else stated, replies.Wrapper
            )
        success = set(map(value_key, wrapper.get("success", ())))
        codes = codes if success else {}
        listed = _checked(
            "x-error-codes", self._spec.extensions.get("x-error-codes", {}), dict[str | int, str]
        )
        codes |= {value_key(code): meaning for code, meaning in listed.items()}
        errors = {code: self._recogniser.error(text) for code, text in codes.items() if code not in success}
        proposals = {"wrapper.success": proposal} if proposal and not success else {}
        drafted = {"wrapper": wrapper, "errors": errors, "proposals": proposals}
        return {key: value for key, value in drafted.items() if value}

    def _from_schemas(self, schemas: SchemaDrafter) -> tuple[JsonObject, dict[str, str], JsonObject]:
        """The wrapper, the meanings of its codes, and what recorded traffic proposes as success."""
        found = self._find()
        if found is None:
            return {}, {}, {}
        keys, fields = found
        field = plain_schema(self._spec, as_map(fields[keys.code]))
        is_number = "integer" in field.get("type", ()) or "number" in field.get("type", ())
        codes = self._listed_in_introduction(field, schemas) | meanings(schemas.parameter(keys.code, field))
        good = [code for code, meaning in codes.items() if self._recogniser.means_success(meaning)]
        success: list[Any] = [
            int(code) if is_number and re.fullmatch(_NUMBER, code) else code for code in good
        ]
        success = success or self._stated_success(field, is_number)
        if not success and (flag := self._recogniser.flag_in(fields)):
            keys, success, codes = keys._replace(code=flag), [True], {}
        wrapper = {key: value for key, value in (keys._asdict() | {"success": success}).items() if value}
        return wrapper, codes, as_map(as_map(field.get("x-proposals")).get("success"))

    def _find(self) -> tuple[WrapperKeys, Schema] | None:
        """The keys of most replies, with the fields of the reply that says most about its code."""
        schemas = (op.response.schema for op in self._spec.operations if op.response and op.response.schema)
        shapes = [self._spec.resolve(schema).get("properties", {}) for schema in schemas]
        found = [self._recogniser.keys_of(fields) for fields in shapes]
        if (best := self._recogniser.common_keys(found)) is None:
            return None
        alike = (fields for fields, keys in zip(shapes, found, strict=True) if keys == best)
        return best, max(alike, key=lambda fields: len(str(fields[best.code])))

    def _listed_in_introduction(self, field: Schema, schemas: SchemaDrafter) -> dict[str, str]:
        text = self._spec.description
        starts = [text.lower().find(heading) for heading in self._words.error_headings]
        if max(starts) < 0:
            return {}
        section = text[min(start for start in starts if start >= 0) :].partition("\n#")[0]
        return meanings(
            schemas.parameter("code", {"type": field.get("type", "string"), "description": section})
        )

    def _stated_success(self, field: Schema, is_number: bool) -> list[Any]:
        """From prose such as `0 means success`, or else from a sample of a successful reply."""
        said = sentences(field.get("description", ""), clauses=True)
        clauses = (clause for sentence in said for clause in re.split("[,，]", sentence))
        for clause in filter(self._recogniser.means_success, clauses):
            if has_any(clause.lower(), self._words.range_signs):
                return []  # "above zero" is no list of codes, and one of them would fail the others
            if number := re.search(_NUMBER, clause):
                return [int(number[0]) if is_number else number[0]]
        samples = [*field.get("examples", ()), *([field["default"]] if "default" in field else [])]
        return [each for each in samples if str(each).lower() in ("0", "200", "ok", "success", "00000")][:1]


def _checked(extension: str, value: Any, kind: Any) -> JsonObject:
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise InputError(
            f"{extension} is not valid: {error}. Correct it in the spec or its overlay."
        ) from None
    return {key: each for key, each in value.items() if each is not None}


def _mentions(text: str, signs: list[str]) -> bool:
    """English signs count at the start of a word, so that `ok` is not found in `token`."""
    starts = (rf"(?<![a-z]){re.escape(sign)}" if sign.isascii() else re.escape(sign) for sign in signs)
    return re.search("|".join(starts), text, re.I) is not None


def unwrapped(spec: Spec, schema: Schema, wrapper: replies.Wrapper | None) -> Schema | None:
    """What is left of a reply once the wrapper is taken off. None if nothing is."""
    if wrapper is None or wrapper.data is None:
        return schema
    fields = spec.resolve(schema).get("properties", {})
    part = wrapper.code if wrapper.code in fields else wrapper.code.partition(".")[0]
    if part not in fields:
        return schema
    if wrapper.data not in fields:
        return schema if fields.keys() - {part, wrapper.message} else None
    data = fields[wrapper.data]
    return data if isinstance(data, dict) else None
