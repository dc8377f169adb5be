"""The fields of an operation: the sensitive ones at any depth, and the ones near the top."""

from collections.abc import Iterable, Mapping

from codegen.common.data import Schema
from codegen.draft.risk.lexicon import joined
from codegen.manifest.sensitive import is_sensitive_name, secrecy
from codegen.spec.model import Operation, Spec

_ALTERNATIVES = ("oneOf", "anyOf", "prefixItems")
_NESTING = frozenset({*_ALTERNATIVES, "items", "additionalProperties"})
_INNER = _NESTING | {"$ref", "properties"}
_WRAPPER_FIELDS = 8
_WRAPPERS = frozenset({"data", "result", "results", "items", "list", "rows", "records", "content", "value"})


class Fields:
    def __init__(self, spec: Spec, masked: Iterable[str]) -> None:
        self._spec, self._schemas = spec, spec.schemas
        self._masked = frozenset(map(joined, masked))
        self._verdicts: dict[str, bool] = {}
        self._near: dict[tuple[int, int], dict[str, Schema]] = {}
        self._shared = self._propagate()

    def sensitive(self, operation: Operation) -> list[str]:
        roots = [{"properties": {each.name: each.schema for each in operation.parameters}}]
        roots += [part.schema for part in (operation.body, operation.response) if part and part.schema]
        names, references = self._scan(roots)
        return sorted(names.union(*[self._shared[name] for name in references]))

    def is_sensitive(self, name: str, schema: Schema) -> bool:
        if (verdict := self._verdicts.get(name)) is None:
            verdict = self._verdicts[name] = is_sensitive_name(name) or (
                bool(self._masked) and joined(name) in self._masked
            )
        if not verdict:
            return schema.get("format") == "password"
        for inner in (schema.get("items"), *schema.get("anyOf", ())[:1]):
            schema = inner if isinstance(inner, dict) else schema
        schema = self._schemas.get(schema.get("$ref", ""), schema)
        # A flag, a choice or a record of further fields (`secret: {name: ...}`) is not itself a secret.
        kind = schema.get("type")
        flag = kind == "boolean" or (isinstance(kind, list) and "boolean" in kind)
        return not (flag or "enum" in schema or "properties" in schema)

    def secrets(self, fields: Mapping[str, Schema]) -> list[str]:
        """The fields that surely grant access. Card numbers don't, and most `..._token` fields may not."""
        return [
            name for name in fields if secrecy(name) == "secret" and self.is_sensitive(name, fields[name])
        ]

    def result(self, operation: Operation) -> dict[str, Schema]:
        return self.near(operation.response.schema) if operation.response else {}

    def returns_many(self, operation: Operation) -> bool:
        """The result is a list, or holds one within two wrappers."""
        schemas = [operation.response.schema] if operation.response and operation.response.schema else []
        for _ in range(3):
            schemas = [self._spec.resolve(each) for each in schemas if isinstance(each, dict)]
            if any("items" in each for each in schemas):
                return True
            fields = [field for each in schemas for field in each.get("properties", {}).items()]
            schemas = [schema for name, schema in fields if name.lower() in _WRAPPERS]
        return False

    def near(self, schema: Schema | None, depth: int = 4) -> dict[str, Schema]:
        """The fields of the record itself, seen through lists, alternatives and wrappers such as `data`."""
        if not isinstance(schema, dict) or not depth:
            return {}
        while "$ref" in schema:
            schema = self._schemas[schema["$ref"]]
        key = id(schema), depth  # the spec outlives this, so no id is used twice
        if (fields := self._near.get(key)) is None:
            fields = self._near[key] = self._own_fields(schema, depth - 1)
        return fields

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

    def _scan(self, roots: list[Schema]) -> tuple[set[str], set[str]]:
        """The sensitive names in these schemas, and the shared schemas that they refer to."""
        names: set[str] = set()
        references: set[str] = set()
        verdict, is_plain = self._verdicts.get, _INNER.isdisjoint
        # The judge's hottest loop: unlike `walk`, it builds no keys and skips plain values.
        for node in roots:  # grows as it goes
            if type(node) is not dict:
                continue
            if "$ref" in node:
                references.add(node["$ref"])
                continue
            for name, field in node.get("properties", {}).items():
                if type(field) is not dict:
                    continue
                if (verdict(name, True) or "format" in field) and self.is_sensitive(name, field):
                    names.add(name)
                if not is_plain(field):
                    roots.append(field)
            for keyword in node.keys() & _NESTING:
                roots += node[keyword] if keyword in _ALTERNATIVES else (node[keyword],)
        return names, references

    def _propagate(self) -> dict[str, set[str]]:
        """What each shared schema reaches. A name crosses each reference once, rings or not."""
        reached: dict[str, set[str]] = {}
        referrers: dict[str, list[str]] = {name: [] for name in self._schemas}
        for name, schema in self._schemas.items():
            reached[name], references = self._scan([schema])
            for reference in references:
                referrers[reference].append(name)
        waiting = [(name, set(found)) for name, found in reached.items() if found]
        for name, found in waiting:  # grows as it goes
            for referrer in referrers[name]:
                if fresh := found - reached[referrer]:
                    reached[referrer] |= fresh
                    waiting.append((referrer, fresh))
        return reached
