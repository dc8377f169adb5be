"""The fields of an operation: the sensitive ones at any depth, and the ones near the top."""

from collections.abc import Iterable

from codegen.common.data import Schema
from codegen.draft.risk.lexicon import joined
from codegen.manifest.sensitive import is_sensitive_name
from codegen.spec.model import Operation, Spec

_ALTERNATIVES = ("oneOf", "anyOf", "prefixItems")
_WRAPPERS = frozenset({"data", "result", "results", "items", "list", "rows", "records", "content", "value"})


class Fields:
    def __init__(self, spec: Spec, masked: Iterable[str]) -> None:
        self._schemas = spec.schemas
        self._masked = frozenset(map(joined, masked))
        self._verdicts: dict[str, bool] = {}
        self._near: dict[str, dict[str, Schema]] = {}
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
        schema = self._schemas.get(schema.get("$ref", ""), schema)
        # A flag, a choice or a record of further fields (`secret: {name: ...}`) is not itself a secret.
        kind = schema.get("type")
        flag = kind == "boolean" or (isinstance(kind, list) and "boolean" in kind)
        return not (flag or "enum" in schema or "properties" in schema)

    def near(self, schema: Schema | None, depth: int = 3) -> dict[str, Schema]:
        """The fields of the record itself, seen through lists, alternatives and wrappers such as `data`."""
        if not isinstance(schema, dict) or depth < 0:
            return {}
        if name := schema.get("$ref"):
            if name not in self._near:
                self._near[name] = {}  # ends a ring
                self._near[name] = self.near(self._schemas[name])
            return self._near[name]
        if "items" in schema:
            return self.near(schema["items"], depth - 1)
        own: dict[str, Schema] = schema.get("properties") or {}
        inner = [each for keyword in _ALTERNATIVES for each in schema.get(keyword, ())]
        if len(own) <= 8:
            inner += [each for key, each in own.items() if len(own) <= 2 or key.lower() in _WRAPPERS]
        for each in inner:
            own = self.near(each, depth - 1) | own
        return own

    def _scan(self, roots: list[Schema]) -> tuple[set[str], set[str]]:
        """The sensitive names in these schemas, and the shared schemas that they refer to."""
        names: set[str] = set()
        references: set[str] = set()
        verdict = self._verdicts.get
        # By far the most visited loop of the judge, so it leaves out the keys that `walk` would build.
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
                if field.get("type") not in ("string", "integer", "boolean", "number"):
                    roots.append(field)
            for keyword in node.keys() & _NESTING:
                roots += node[keyword] if keyword in _ALTERNATIVES else (node[keyword],)
        return names, references

    def _propagate(self) -> dict[str, set[str]]:
        """What each shared schema reaches. A name crosses each reference once, however many rings there are."""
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


_NESTING = frozenset({*_ALTERNATIVES, "items", "additionalProperties"})
