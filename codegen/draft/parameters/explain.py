"""What to say of a parameter that the spec does not describe: a fact, a question, or nothing.

A name that explains itself gets no description, since one would only repeat it.
"""

from codegen.common.data import Schema
from codegen.common.patterns import pattern
from codegen.draft.parameters.inputs import Input, plain_schema
from codegen.draft.text import clean
from codegen.draft.vocabulary import Say, Vocabulary
from codegen.draft.wordlists import ParameterWords, word_set
from codegen.manifest.paging import parameter_role
from codegen.spec.model import Spec
from codegen.text.todo import TODO, is_placeholder
from codegen.text.words import Words, folded, has_chinese, plural

_PAGING_PHRASES = {"page": "page", "size": "page_size", "offset": "offset", "cursor": "cursor"}
_BOUNDS = ("gt", "gte", "lt", "lte")
_TELLING_FORMATS = frozenset(
    {"date", "date-time", "email", "uri", "url", "hostname", "ipv4", "ipv6", "password"}
)
_ABBREVIATION = r"[^aeiouy]+|[a-z]{1,2}|[a-z]+\d+"
_LABEL = r"(?!.* or )(?:[A-Za-z']+ ){0,4}[A-Za-z]+\.?|[^\W\0-\xff]{1,8}"
_MESSAGE_KEY = r"\$\{.*\}|[A-Z]+(?:_[A-Z]+)+"
"""One that Spring left unresolved."""
_LISTS_NO_VALUES = frozenset({"type", "description", "minLength", "maxLength"})
_LONGEST_ECHO = 60
_EMPTY_TEXTS = frozenset(
    """
    string integer int number boolean object array description nodescription required optional automaticallyadded
    """.split()
)
"""Folded. A type's name, or what a generator writes for every parameter."""


def says_nothing(text: str, name: str) -> bool:
    """Whether a description only repeats the parameter's name, or is a stock text or a placeholder."""
    if ' `json:"' in text:  # swaggo took a field that is commented out for the next one's comment
        return True
    if len(text) > _LONGEST_ECHO or has_chinese(name):
        return False
    if pattern(_MESSAGE_KEY).fullmatch(text):
        return True
    said = folded(text)
    return said.removeprefix("the") == folded(name) or said in _EMPTY_TEXTS or is_placeholder(text)


class ParameterExplainer:
    def __init__(self, spec: Spec, vocabulary: Vocabulary, say: Say) -> None:
        words, enums = vocabulary.record("parameters", ParameterWords), vocabulary.words("enums")
        self._spec = spec
        self._say = say
        self._known = {name: key for key, names in words.known.items() for name in word_set(names)}
        self._plain = word_set(words.plain) | word_set(words.states)
        self._vague = word_set(words.vague)
        self._opaque = word_set(words.opaque)
        self._codes = word_set(enums["code_fields"])
        self._short_words = (
            word_set([*enums["plain_values"], *words.short_words]) | vocabulary.lexicon.acronyms
        )

    def is_undescribed_id(self, name: str, draft: Schema) -> bool:
        is_id = name.rpartition("_")[2] in self._opaque and "$ref" not in draft
        return is_id and draft.get("description", TODO).startswith(TODO)

    def of_id(self, each: Input, name: str, owner: Words, has_source: bool) -> str:
        """`owner` is the resource that a bare `id` belongs to, if that is known."""
        is_bare, lines = name in self._opaque, []
        if each.place != "path" and name not in ("id", "ids"):  # a login's uuid names a captcha
            owner = ()
        if is_bare and owner:
            kind, is_many = name.removesuffix("s").replace("pk", "id").upper(), name.endswith("s")
            resource = " ".join((*owner[:-1], plural(owner[-1])) if is_many else owner)
            lines.append(self._say("identifier", kind=kind + "s" * is_many, thing=resource))
        if each.required and not has_source:
            lines.append(self._say("ask_id" if is_bare and not owner else "ask_id_source", name=name))
        return "\n".join(lines).strip()

    def description(self, each: Input, name: str, draft: Schema, *, reads: bool, has_source: bool) -> str:
        """For any other parameter. `reads` tells a page's `limit` from a credit limit that is being set."""
        said: str = draft.get("description", "")
        if said and not said.startswith(TODO):
            # `Order status` describes a text `status`, and still leaves its values to be guessed.
            is_text_code = self._is_code(each, name) and draft.get("type") == "string"
            is_label = is_text_code and draft.keys() <= _LISTS_NO_VALUES and pattern(_LABEL).fullmatch(said)
            return f"{said}\n{self._say('ask_values', name=name)}" if is_label else said
        schema = plain_schema(self._spec, each.schema)
        member = plain_schema(self._spec, schema["items"]) if isinstance(schema.get("items"), dict) else {}
        if (text := clean(schema.get("description", ""))) and not says_nothing(text, each.name or name):
            text = "" if "$ref" in each.schema else text  # the shared schema describes it
        elif not (text := self._statement(each, name, schema, member, reads)):
            is_covered = said or has_source or "x-unit" in draft or "x-enum-descriptions" in draft
            is_paging = reads and name in ("current", "size")  # as MyBatis-Plus names them
            text = "" if is_covered or is_paging else self._question(each, name, schema, member)
        return f"{text}\n{said}".strip()

    def _statement(self, each: Input, name: str, schema: Schema, member: Schema, reads: bool) -> str:
        say = self._say
        if each.is_rest:
            return say("other_fields")
        if each.name and has_chinese(each.name):
            return clean(each.name)
        if "binary" in (schema.get("format"), member.get("format")):
            return say("files" if member else "file")
        if each.name is None:
            is_union = "oneOf" in schema or "anyOf" in schema
            return say("records") if "properties" in member else say("union") if is_union else ""
        phrase = self._known.get(name) or _PAGING_PHRASES.get(parameter_role(name) or "")
        is_single_value = (member or schema).get("type") not in (
            "boolean",
            "object",
        ) and "properties" not in schema
        if phrase and reads and each.place != "path" and is_single_value and "content_type" not in each.wire:
            return say("limit" if phrase == "page_size" and "page" not in name else phrase)
        *before, last = name.split("_")
        is_bound = before and last in _BOUNDS and each.place == "query" and _is_ordered(member or schema)
        return say(last, words=" ".join(before)) if is_bound else ""

    def _question(self, each: Input, name: str, schema: Schema, member: Schema) -> str:
        value = member or schema
        is_switch = value.get("type") == "boolean"
        if each.name is not None:
            explains_itself = value.get("format") in _TELLING_FORMATS or self._is_plain(name)
            if explains_itself or "properties" in value or "enum" in value or "description" in member:
                return ""
            if "__" in each.name.strip("_") and not each.required:  # Django's filters, such as `label__ic`
                return ""
            if self._is_code(each, name) and not is_switch:
                return self._say("ask_values", name=name)
            if not (self._is_obscure(name) or (each.required and not (is_switch and "_" in name))):
                return ""
        return self._say("ask_list" if "items" in schema else "ask_choice" if is_switch else "ask", name=name)

    def _is_plain(self, name: str) -> bool:
        words = name.split("_")
        return words[-1] in self._plain or "".join(words[-2:]) in self._plain

    def _is_code(self, each: Input, name: str) -> bool:
        last = name.rpartition("_")[2]
        may_be_address = last == "state" and each.place == "body"
        return last in self._codes and not may_be_address and not self._is_plain(name)

    def _is_obscure(self, name: str) -> bool:
        """The last word says what a value is, so `cust_flg` is obscure and `lnd_endpoint` is not."""
        last = name.rpartition("_")[2]
        return name in self._vague or (
            last not in self._short_words and bool(pattern(_ABBREVIATION).fullmatch(last))
        )


def _is_ordered(schema: Schema) -> bool:
    """Plain text is not: how to write its bound is still a question."""
    return schema.get("type") in ("integer", "number") or schema.get("format") in ("date", "date-time")
