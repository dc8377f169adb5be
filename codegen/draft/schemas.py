"""A spec's schemas as manifests hold them: clean text, codes explained, units stated, references as paths."""

import msgspec

from codegen.common.data import Schema, as_map, fixed_values, value_key
from codegen.draft.meanings.code_lists import CodeList, CodeListReader
from codegen.draft.meanings.enums import CodeDetector, extension_meanings, fold_constants
from codegen.draft.meanings.units import UnitReader
from codegen.draft.text import clean
from codegen.draft.vocabulary import Vocabulary
from codegen.manifest.examples import rejection
from codegen.manifest.model import Language
from codegen.manifest.proposals import SCHEMA_KEY, proposal_from
from codegen.schema.walk import NESTING, map_children
from codegen.spec.keywords import allow_null
from codegen.spec.model import Spec
from codegen.text.todo import without_questions
from codegen.text.words import split_words

_NUMBERS = frozenset({"integer", "number"})
_FIRST_KEYS = ("$ref", "type", "format", "description", "enum", "x-enum-descriptions", "x-unit")
_PLAIN_TEXT = frozenset({"type", "title", "examples", "default", "minLength", "maxLength", "readOnly"})
_COMPOUND = NESTING | {"$ref"}
_LONGEST_REMEMBERED = 4000
_encode = msgspec.json.Encoder().encode


class SchemaDrafter:
    def __init__(self, spec: Spec, system_name: str, language: Language, vocabulary: Vocabulary) -> None:
        self._named, self._resolve = spec.schemas, spec.resolve
        self._folder = f"../../schemas/{system_name}/"
        self._say = vocabulary.phrases("schema", language)
        self._unit_names = vocabulary.words("units")["names"].get(language, {})
        enum_words = vocabulary.words("enums")
        self._code_lists = CodeListReader(enum_words)
        self._codes = CodeDetector(enum_words)
        self._units = UnitReader(vocabulary.words("units"))
        self._drafts: dict[tuple[str, str, bytes], Schema] = {}
        self._shared: dict[str, Schema] = {}

    def parameter(self, wire_name: str, schema: Schema) -> Schema:
        return dict(self._draft(wire_name, schema, self._folder))

    def result(self, schema: Schema) -> Schema:
        return self.parameter("", schema)

    def shared(self, name: str) -> Schema:
        """The content of one file under schemas/."""
        if name not in self._shared:
            self._shared[name] = self._draft(name, self._named[name], "")
        return self._shared[name]

    def _draft(self, field: str, schema: Schema, folder: str) -> Schema:
        """A spec repeats few distinct schemas many times. They share one draft, so never change it in place."""
        if len(encoded := _encode(schema)) > _LONGEST_REMEMBERED:
            return self._new_draft(field, schema, folder)
        key = field, "" if _COMPOUND.isdisjoint(schema) else folder, encoded
        if (draft := self._drafts.get(key)) is None:
            draft = self._drafts[key] = self._new_draft(field, schema, folder)
        return draft

    def _new_draft(self, field: str, schema: Schema, folder: str) -> Schema:
        if "x-selected-by" in schema or "x-selects" in schema:
            schema = self._with_discriminator(schema)
        if _COMPOUND.isdisjoint(schema):
            return self._annotated(field, schema, {})
        if "$ref" in schema:
            return self._reference(field, schema, folder)
        meanings: dict[str, str] = {}
        if "oneOf" in schema or "anyOf" in schema:
            if nullable := self._as_nullable_value(schema):
                return self._draft(field, nullable, folder)
            schema, meanings = fold_constants(schema, self._resolve)
        if isinstance(items := schema.get("items"), dict) and len(schema) > 2:
            schema = self._with_codes_in_items(schema, items)
        properties = schema.get("properties")
        others = schema | {"properties": {}} if properties else schema
        draft = map_children(others, lambda each: self._draft(field, each, folder))
        if properties:
            draft["properties"] = drafted = {
                name: self._draft(name, each, folder) if isinstance(each, dict) else each
                for name, each in properties.items()
            }
            if "required" in draft:  # nobody can send a read-only field
                draft["required"] = [
                    name for name in draft["required"] if not as_map(drafted.get(name)).get("readOnly")
                ]
        return self._annotated(field, draft, meanings)

    def _with_discriminator(self, schema: Schema) -> Schema:
        """Add the discriminator's values to the description, unless an enum or a constant already gives them."""
        own = {key: value for key, value in schema.items() if key not in ("x-selected-by", "x-selects")}
        whole = self._resolve(own)
        if "x-selects" in schema:
            field, values, stated = "", schema["x-selects"], fixed_values(whole)
        else:
            field, *values = schema["x-selected-by"]
            stated = fixed_values(self._resolve(as_map(as_map(whole.get("properties")).get(field))))
        if stated and (not field or len(stated) <= len(values)):
            return own
        said = self._say(
            "selected_by" if field else "selects", field=field, values=self._say("or").join(values)
        )
        return own | {"description": f"{said} {whole.get('description', '')}".rstrip()}

    def _reference(self, field: str, schema: Schema, folder: str) -> Schema:
        name = schema["$ref"]
        target = self._named[name]
        own = {key: value for key, value in schema.items() if key != "$ref"}
        if _COMPOUND.isdisjoint(target):
            # A plain value reads best in place. Codes are shared, unless this use explains them itself.
            inlined = self._draft(field, target | own, folder)
            shared = self._draft(name, target, folder)
            if not ("enum" in shared or "x-enum-descriptions" in shared) or self._code_list_for(target, own):
                return inlined
        marks = {"readOnly": True} if target.get("readOnly") else {}
        beside = self._draft(field, own, folder) if own else own
        return {"$ref": f"{folder}{name}.yaml"} | beside | marks

    def _as_nullable_value(self, schema: Schema) -> Schema | None:
        """`anyOf: [VALUE, null]` as one schema, so that the words beside the union can explain the value."""
        union = schema.get("anyOf", ())
        if len(union) != 2 or union[1] != {"type": "null"} or not isinstance(union[0], dict):
            return None
        value, own = self._resolve(union[0]), {key: each for key, each in schema.items() if key != "anyOf"}
        if not (_types(value) and _COMPOUND.isdisjoint(value)):
            return None
        if "$ref" in union[0] and not self._code_list_for(value, own):
            return None
        allow_null(merged := value | own)
        return merged

    def _with_codes_in_items(self, schema: Schema, items: Schema) -> Schema:
        """Move the codes that an array's description explains to its items."""
        member = self._resolve(items)
        listed = self._code_list_for(member, schema) if _COMPOUND.isdisjoint(member) else None
        if listed is None:
            return schema
        return schema | {
            "description": listed.rest,
            "items": {"x-enum-descriptions": listed.meanings} | member,
        }

    def _code_list_for(self, value: Schema, holder: Schema) -> CodeList | None:
        """The codes of `value` that are explained by the array, union or reference that holds it."""
        text = clean(holder.get("description", ""))
        if "enum" in value and (said := extension_meanings(holder, [*map(value_key, value["enum"])])):
            return CodeList(said, text)
        return self._code_list_in(text, value)

    def _code_list_in(self, text: str, schema: Schema) -> CodeList | None:
        kinds = _types(schema)
        if not (text and kinds <= {"string", *_NUMBERS} and _COMPOUND.isdisjoint(schema)):
            return None
        codes = {value_key(value) for value in schema["enum"]} if "enum" in schema else None
        return self._code_lists.read(text, codes, bool(kinds) and kinds <= _NUMBERS)

    def _annotated(self, field: str, schema: Schema, meanings: dict[str, str]) -> Schema:
        draft = {key: value for key, value in schema.items() if key != "title" and key[:2] != "x-"}
        text = clean(schema.get("description") or _description_in_title(field, schema))
        examples = draft.pop("examples", ())
        if "properties" not in schema:  # a sample object would dwarf its schema, whose fields have examples
            if examples and (
                fitting := [each for each in examples if not rejection(each, draft, self._named)]
            ):
                draft["examples"] = fitting
            if "items" not in schema and ("enum" in schema or _types(schema) != {"boolean"}):
                text = self._explain(field, schema, draft, text, meanings)
        if SCHEMA_KEY in schema:
            text = self._ask_proposed(field, as_map(schema[SCHEMA_KEY]), draft, text)
        draft["description"] = text
        if not text:
            del draft["description"]
        return {key: draft[key] for key in _FIRST_KEYS if key in draft} | draft

    def _ask_proposed(self, field: str, given: Schema, draft: Schema, text: str) -> str:
        """Open a question for each proposal that the spec does not settle, and return the description."""
        proposed = {key: found for key, each in given.items() if (found := proposal_from(each))}
        if codes := proposed.get("x-enum-descriptions"):
            asked = {code: self._say("code", code=code) for code in map(value_key, as_map(codes.value))}
            if asked:
                draft["x-enum-descriptions"] = asked | draft.get("x-enum-descriptions", {})
                text = without_questions(text)
        if "x-unit" in proposed:
            draft.setdefault("x-unit", self._say("unit", field=clean(field)))
        if "description" in proposed:
            text = text or self._say("field", field=clean(field))
        if proposed:
            draft[SCHEMA_KEY] = msgspec.to_builtins(proposed)
        return text

    def _explain(self, field: str, schema: Schema, draft: Schema, text: str, meanings: dict[str, str]) -> str:
        """Put the value's codes or unit into `draft`, and return what is left of its description."""
        if not (text or meanings) and schema.keys() <= _PLAIN_TEXT and schema.get("type") == "string":
            return text  # most fields of a large spec
        codes = [value_key(value) for value in schema.get("enum", ())]
        meanings = meanings | extension_meanings(schema, codes)
        if listed := self._code_list_in(text, schema):
            if all(
                said.lower() == meanings.get(code, said).lower() for code, said in listed.meanings.items()
            ):
                text = listed.rest
            meanings = listed.meanings | meanings
        for code in self._codes.opaque(field, codes):
            meanings.setdefault(code, self._say("code", code=code))
        if meanings:
            draft["x-enum-descriptions"] = {
                code: meanings[code] for code in codes or meanings if code in meanings
            }
            return text
        kinds = _types(schema)
        described = schema | {"description": text}
        is_number = bool(kinds & _NUMBERS)
        quantity = self._units.quantity(field, described) if is_number or kinds == {"string"} else None
        stated = next((value for key, value in schema.items() if key in ("x-unit", "x-units")), None)
        is_measure = is_number or quantity == "amount" or "int" in schema.get("format", "")
        if isinstance(stated, str):
            draft["x-unit"] = clean(stated)
        elif is_measure and (unit := self._units.unit(field, described)):
            draft["x-unit"] = self._unit_names.get(unit, unit)
        elif is_number and quantity and not codes:
            draft["x-unit"] = self._say(quantity, field=clean(field))
        elif kinds == {"integer"} and not codes and self._codes.is_bare_code(field, described):
            return f"{text}\n{self._say('codes', field=clean(field))}".lstrip()
        return text


def _description_in_title(field: str, schema: Schema) -> str:
    """Some generators put the description in `title`; most just repeat the name there."""
    title: str = schema.get("title", "")
    is_prose = " " in title or not title.isascii()
    return title if is_prose and "«" not in title and split_words(title) != split_words(field) else ""


def _types(schema: Schema) -> set[str]:
    kind = schema.get("type", ())
    return {kind} if isinstance(kind, str) else set(kind) - {"null"}
