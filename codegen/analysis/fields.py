"""The fields that an operation takes and returns, seen through lists, alternatives and wrappers such as `data`."""

from collections.abc import Iterable

from msgspec import Struct

from codegen.common.data import Schema
from codegen.common.patterns import pattern
from codegen.spec.model import Operation, Spec

_ALTERNATIVES = ("oneOf", "anyOf", "prefixItems")
_WRAPPER_FIELDS = 8
_WRAPPERS = frozenset("data result results items list rows records content value values d".split())
_SETTINGS = r"(?i)(?:settings|config|configuration|preferences|credentials|auth|authentication|security)$"
_DEEPEST = 4


class InputField(Struct, frozen=True):
    place: str
    """`path`, `query`, `header`, `cookie` or `body`."""
    name: str
    schema: Schema
    within: str = ""
    """The field of the body that holds it, if it isn't one itself."""


def is_record(names: Iterable[str]) -> bool:
    """Whether fields of these names belong to something stored, which has an id, and not to a wrapper."""
    ids = [name.lower() for name in names if name.endswith(("_id", "Id", "ID", "Arn", "No")) or name == "id"]
    return any(
        not name.startswith(("req", "trace", "correlation", "page", "first", "last", "next")) for name in ids
    )


class Fields:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self.resolve = spec.resolve
        self._near: dict[tuple[int, int], dict[str, Schema]] = {}
        self._lists: dict[int, bool] = {}
        self._with_settings: dict[int, dict[str, Schema]] = {}

    def arguments(self, operation: Operation) -> list[InputField]:
        found = [InputField(each.location, each.name, each.schema) for each in operation.parameters]
        for each in operation.parameters:  # springdoc declares a whole form as one query parameter
            if "$ref" in each.schema or "properties" in each.schema:
                fields = self.near(each.schema).items()
                found += [InputField(each.location, name, schema, each.name) for name, schema in fields]
        if operation.body:
            own, near = self.near(operation.body.schema, 1), self.near(operation.body.schema)
            holders = {name: key for key in own if key not in near for name in self.near(own[key])}
            found += [
                InputField("body", name, each, "" if name in own else holders.get(name, ""))
                for name, each in near.items()
            ]
        return found

    def result(self, operation: Operation) -> dict[str, Schema]:
        return self.near(operation.response.schema) if operation.response else {}

    def with_settings(self, schema: Schema | None) -> dict[str, Schema]:
        """The record's fields, and those of its settings. Other records inside it don't count: most reach a user."""
        if not (own := self.near(schema)):
            return own
        if (found := self._with_settings.get(id(own))) is None:
            found = self._with_settings[id(own)] = dict(own)
            for name in filter(pattern(_SETTINGS).search, own):
                found |= self.near(own[name]) | found
        return found

    def returns_list(self, operation: Operation) -> bool:
        schema = operation.response.schema if operation.response else None
        return self._is_list(schema, _DEEPEST)

    def _is_list(self, schema: Schema | None, depth: int) -> bool:
        if not isinstance(schema, dict) or not depth:
            return False
        schema = self._followed(schema)
        if (found := self._lists.get(id(schema))) is None:
            fields = schema.get("properties", {})
            inner = (each for name, each in fields.items() if name.lower() in _WRAPPERS or len(fields) == 1)
            wraps = len(fields) <= 2 * _WRAPPER_FIELDS and not is_record(fields)
            found = "items" in schema or schema.get("type") == "array"
            found = self._lists[id(schema)] = found or (
                wraps and any(self._is_list(e, depth - 1) for e in inner)
            )
        return found

    def near(self, schema: Schema | None, depth: int = _DEEPEST) -> dict[str, Schema]:
        """The fields of the record itself, and not of the records inside it."""
        if not isinstance(schema, dict) or not depth:
            return {}
        schema = self._followed(schema)
        key = id(schema), depth  # the spec outlives this, so no id is used twice
        if (fields := self._near.get(key)) is None:
            fields = self._near[key] = self._own_fields(schema, depth - 1)
        return fields

    def _followed(self, schema: Schema) -> Schema:
        while "$ref" in schema:
            schema = self._spec.schemas[schema["$ref"]]
        return schema

    def _own_fields(self, schema: Schema, depth: int) -> dict[str, Schema]:
        if "items" in schema:
            return self.near(schema["items"], depth)
        own = {key: each for key, each in schema.get("properties", {}).items() if isinstance(each, dict)}
        if len(own) <= _WRAPPER_FIELDS:
            for key in [key for key in own if len(own) <= 2 or key.lower() in _WRAPPERS]:
                if inner := self.near(own[key], depth):
                    del own[key]
                    own = inner | own
        for keyword in _ALTERNATIVES:
            for each in schema.get(keyword, ()):
                own |= self.near(each, depth)
        return own
