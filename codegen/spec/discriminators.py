"""What a `discriminator` says: which schemas may stand in for a parent, and which values select each."""

from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple

from codegen.common.data import Schema, as_map
from codegen.spec.composition import Members
from codegen.spec.diagnostics import Diagnostics
from codegen.spec.references import References, Sources, is_reference, schema_sections
from codegen.spec.source import Found, Place, text_of

_MOST_CHILDREN = 40
_MOST_FIELDS = 60


class ChildFields(NamedTuple):
    key: str
    """The field that says which child a value is."""
    fields: dict[str, list[tuple[str, Found]]] | None
    """What children add, with each child's value of `key`. None if it is too much to offer."""


class Children:
    def __init__(self, sources: Sources) -> None:
        # The search reads schemas that no request may use, so their flaws are reported to no one.
        self._references = References(sources, Diagnostics())
        self._members = Members(self._references)
        self._by_parent: dict[int, tuple[Found, ChildFields | None]] = {}
        self._mappings: dict[int, dict[int, tuple[str, Found]]] = {}

    def child_fields(self, raw: Any, place: Place) -> ChildFields | None:
        """None for a schema that has no children, or lists them in a union itself."""
        if not (
            is_reference(raw) and len(raw) == 1 and (target := self._references.target(raw["$ref"], place))
        ):
            return self._child_fields(raw, place)
        if id(target[0]) not in self._by_parent:  # many operations take the same body
            self._by_parent[id(target[0])] = target, self._child_fields(raw, place)
        return self._by_parent[id(target[0])][1]

    def _child_fields(self, raw: Any, place: Place) -> ChildFields | None:
        members = self._members.deep([(raw, place)])
        discriminators = [(each["discriminator"], at) for each, at in members if each.get("discriminator")]
        if not discriminators or any("oneOf" in each or "anyOf" in each for each, _ in members):
            return None
        sole = self._members.sole_reference([(raw, place)])
        parent, parent_place = sole[0] if sole else (raw, place)
        discriminator, at = discriminators[-1]
        # Swagger 2 gives only the name.
        key = text_of(as_map(discriminator).get("propertyName", discriminator))
        mapped = self._mapped(discriminator, at)
        descendants = self._descendants.get(id(parent), ())
        children = {id(each[0]): mapped.get(id(each[0])) or (_value_of(*each), each) for each in descendants}
        if at[: len(parent_place)] == parent_place:  # an inherited mapping names siblings too
            children |= mapped
        if len(children) > _MOST_CHILDREN:
            return ChildFields(key, None)
        inherited = self._fields(raw, place)
        fields = defaultdict(list)
        for value, child in children.values():
            for name, field in self._fields(*child).items():
                if name not in inherited:
                    fields[name].append((value, field))
        return ChildFields(key, fields if len(fields) <= _MOST_FIELDS else None) if fields else None

    def _mapped(self, discriminator: Any, place: Place) -> dict[int, tuple[str, Found]]:
        if id(discriminator) not in self._mappings:
            self._mappings[id(discriminator)] = {
                id(child[0]): (value, child)
                for value, ref in as_map(as_map(discriminator).get("mapping")).items()
                if (child := self._references.target(ref, place))
            }
        return self._mappings[id(discriminator)]

    def _fields(self, raw: Any, place: Place) -> dict[str, Found]:
        return {
            name: (field, (*at, "properties", name))
            for each, at in self._members.deep([(raw, place)])
            for name, field in as_map(each.get("properties")).items()
            if type(field) is dict
        }

    @cached_property
    def _descendants(self) -> dict[int, list[Found]]:
        """The declared schemas that inherit from each schema."""
        root, found = self._references.root, defaultdict(list)
        for entries, place in schema_sections(root):
            for name, raw in entries.items():
                child = (raw, (*place, name))
                for ancestor, _ in self._members.deep([child])[:-1] if "allOf" in as_map(raw) else ():
                    found[id(ancestor)].append(child)
        return found


def _value_of(raw: dict[Any, Any], place: Place) -> str:
    return text_of(raw.get("x-ms-discriminator-value") or raw.get("x-discriminator-value")) or str(place[-1])


def with_selector(branch: Any, raw_branch: Any, discriminator: dict[Any, Any]) -> Any:
    """The branch with `x-selected-by`: the discriminator's field, and the values that select the branch."""
    ref = as_map(raw_branch).get("$ref")
    if type(branch) is not dict or type(ref) is not str or "propertyName" not in discriminator:
        return branch
    name = ref.rpartition("/")[2]
    values = [str(value) for value, to in as_map(discriminator.get("mapping")).items() if to in (ref, name)]
    return branch | {"x-selected-by": [str(discriminator["propertyName"]), *(values or [name])]}


def add_discriminator_values(properties: Schema, discriminator: dict[Any, Any]) -> None:
    name, values = str(discriminator.get("propertyName")), as_map(discriminator.get("mapping"))
    if values and type(properties.get(name)) is dict:
        properties[name] = properties[name] | {"x-selects": list(map(str, values))}
