"""JSON Schemas as TypedDicts. Where a schema says more than a Python type can, the type is wider."""

import re
from dataclasses import dataclass, field
from typing import Any

from codegen.adapters.source import LINE, docstring_line, is_field_name, literal, type_name, unused
from codegen.common.data import Schema, as_list, as_map, fixed_values
from codegen.common.printing import width_of
from codegen.schema.walk import SchemaSet, ref_name, unit

_SIMPLE = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
_TYPING = ("Any", "Literal", "NotRequired", "TypedDict")
_RESERVED = frozenset(
    {*_TYPING, "None", "True", "False", "Exception", "Warning", "Ellipsis", "NotImplemented"}
)
_INLINE = 44
"""A longer type gets a name."""
_DEPTH = 30
_QUOTED = re.compile(r""""[^"]*"|'(?:[^'\\]|\\.)*'""")


@dataclass(frozen=True, slots=True)
class TypedField:
    key: str
    annotation: str
    about: str


@dataclass(frozen=True, slots=True)
class TypedDictSource:
    name: str
    fields: list[TypedField]

    @property
    def as_class(self) -> bool:
        return all(is_field_name(each.key) for each in self.fields)


@dataclass(frozen=True, slots=True)
class Alias:
    name: str
    members: list[str]
    is_literal: bool


@dataclass
class TypeModule:
    """One generated module. A tool's module takes named schemas from its system's, which is `shared`."""

    name: str
    schemas: SchemaSet
    shared: "TypeModule | None" = None
    typed_dicts: list[TypedDictSource] = field(default_factory=list)
    aliases: list[Alias] = field(default_factory=list)
    """Each after those that it uses."""
    _taken: set[str] = field(default_factory=lambda: set(_RESERVED))
    _named: dict[str, list[str]] = field(default_factory=dict)
    _waiting: list[tuple[str, Schema]] = field(default_factory=list)

    def add_object(self, name: str, schema: Schema) -> str:
        name = unused(name, self._taken)
        self._waiting.append((name, schema))
        return name

    def finish(self) -> "TypeModule":
        """Writes the objects that were added. They are queued, since a chain of them could overflow the stack."""
        for name, schema in self._waiting:  # grows as it goes
            required = as_list(schema.get("required"))
            fields = []
            for key, member in as_map(schema.get("properties")).items():
                hint = type_name(key if self.shared and name == "Arguments" else f"{name} {key}")
                annotation = self._union(self._members(member, hint, 0), hint)
                fields.append(
                    TypedField(
                        key, annotation if key in required else f"NotRequired[{annotation}]", _about(member)
                    )
                )
            self.typed_dicts.append(TypedDictSource(name, fields))
        self._waiting.clear()
        return self

    def uses(self) -> set[str]:
        """The names that its types mention."""
        types = [each.annotation for typed in self.typed_dicts for each in typed.fields]
        types += [
            each for alias in self.aliases for each in (["Literal"] if alias.is_literal else alias.members)
        ]
        return set(re.findall(r"\w+", _QUOTED.sub("", "\n".join(types)))) | (
            {"TypedDict"} if self.typed_dicts else set()
        )

    def typing_names(self) -> list[str]:
        return sorted(self.uses().intersection(_TYPING))

    def waived_rules(self) -> list[str]:
        """The lint rules that the spec's own keys break, and that nobody can mend here."""
        rules = {"UP013"} if not all(each.as_class for each in self.typed_dicts) else set()
        lengths = (
            width_of(literal(each.key) + literal(each.annotation))
            for typed in self.typed_dicts
            for each in typed.fields
        )
        if any(length > LINE - 11 for length in lengths):
            rules.add("E501")
        return sorted(rules | {"RUF100"}) if rules else []

    def _members(self, schema: Any, hint: str, depth: int) -> list[str]:
        """The members of a union; `Any` stands alone."""
        if not isinstance(schema, dict) or depth > _DEPTH:
            return ["Any"]
        if isinstance(ref := schema.get("$ref"), str):
            return self._reference(ref_name(ref), depth)
        values = fixed_values(schema)
        if values and all(isinstance(each, str | int | None) and len(literal(each)) < 60 for each in values):
            return self._literals(values, hint)
        branches = as_list(schema.get("anyOf")) or as_list(schema.get("oneOf"))
        if branches and not schema.get("properties"):
            members = [each for branch in branches for each in self._members(branch, hint, depth + 1)]
        else:
            implied = "object" if "properties" in schema else "array" if "items" in schema else None
            kinds = as_list(schema.get("type")) or [schema.get("type", implied)]
            members = [self._of_kind(str(kind), schema, hint, depth + 1) for kind in kinds]
        return ["Any"] if "Any" in members else sorted(dict.fromkeys(members), key="None".__eq__)

    def _of_kind(self, kind: str, schema: Schema, hint: str, depth: int) -> str:
        if kind == "array":
            item = None if "prefixItems" in schema else schema.get("items")
            return f"list[{self._union(self._members(item, type_name(f'{hint} item'), depth), hint)}]"
        if kind != "object":
            return _SIMPLE.get(kind, "Any")
        if as_map(schema.get("properties")):
            return self.add_object(hint, schema)
        values = self._members(schema.get("additionalProperties"), type_name(f"{hint} value"), depth)
        return f"dict[str, {self._union(values, hint)}]"

    def _literals(self, values: list[Any], hint: str) -> list[str]:
        written = list(dict.fromkeys(literal(each) for each in values if each is not None))
        members = [f"Literal[{', '.join(written)}]"] if written else []
        if members and width_of(members[0]) > _INLINE:
            members = [self._alias(hint, written, is_literal=True)]
        return members + ["None"] * (None in values)

    def _reference(self, name: str, depth: int) -> list[str]:
        if self.shared:
            members = self.shared._reference(name, depth)
            builtin = ("Any", *_SIMPLE.values())
            return [each if each in builtin else f"{self.shared.name}.{each}" for each in members]
        if name not in self._named:
            self._named[name] = ["Any"]  # what an alias that contains itself sees
            members = self._members(self.schemas.by_name.get(name), type_name(name), depth + 1)
            own = [each for each in members if each != "None"]
            if len(own) > 1 or (own and "[" in own[0]):
                own = [self._alias(type_name(name), own, is_literal=False)]
            self._named[name] = own + ["None"] * ("None" in members)
        return self._named[name]

    def _union(self, members: list[str], hint: str) -> str:
        written = " | ".join(members)
        is_name = len(members) == 1 and "[" not in written
        return (
            written
            if is_name or width_of(written) <= _INLINE
            else self._alias(hint, members, is_literal=False)
        )

    def _alias(self, hint: str, members: list[str], is_literal: bool) -> str:
        self.aliases.append(Alias(unused(hint, self._taken), members, is_literal))
        return self.aliases[-1].name


def _about(schema: Any) -> str:
    if not isinstance(schema, dict):
        return ""
    measure = docstring_line(unit(schema) or "", 20)
    ending = f" Unit: {measure}" if measure else ""
    text = description if isinstance(description := schema.get("description"), str) else ""
    return (docstring_line(text, LINE - 10 - width_of(ending)) + ending).strip()
