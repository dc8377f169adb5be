"""Where each part of an operation stands in the spec's root file, and how its OpenAPI version spells it."""

from collections.abc import Collection
from urllib.parse import unquote

from codegen.common import media
from codegen.common.data import JsonObject, Keys, Schema, as_list, as_map, types_of
from codegen.learn.overlay import ROOT, Address, LearnedOverlay, json_path, quoted
from codegen.lint.schema_document import value_at
from codegen.spec.model import Operation
from codegen.spec.names import Names
from codegen.spec.payloads import main_status
from codegen.spec.references import schema_sections
from codegen.spec.source import Source

_TYPE_ORDER = ("object", "array", "string", "number", "integer", "boolean", "null")


class SpecLayout:
    def __init__(self, root: Source, overlay: LearnedOverlay) -> None:
        self._data, self.overlay = as_map(root.data), overlay
        default = "3.0" if "components" in self._data else "2"
        version = str(self._data.get("openapi", default)).removeprefix("v")
        self._is_swagger = version.startswith("2")
        self._nullable = (
            "x-nullable" if self._is_swagger else "nullable" if version.startswith("3.0") else None
        )
        self.schemas = ROOT.child("definitions") if self._is_swagger else ROOT.child("components", "schemas")
        names = Names(root)
        self.declared: dict[str, Address] = {
            names.new(raw, (*place, key)): Address(json_path((*place[1:], str(key))))
            for entries, place in schema_sections(root)
            for key, raw in entries.items()
            if as_map(raw).keys() - {"$ref"}
        }
        """The named schemas of the root file, by the name that reading gives them."""
        self.taken_names = {str(key).lower() for entries, _ in schema_sections(root) for key in entries}

    def operation(self, operation: Operation) -> Address:
        """One that the root file lacks is added from the root."""
        return self._locate(operation)[0]

    def is_in_another_file(self, operation: Operation) -> bool:
        """An overlay changes only the root file, and keys beside a reference would replace what it names."""
        item = as_map(value_at(self._data, ("paths", operation.path)))
        refers = "$ref" in item or "$ref" in as_map(item.get(operation.method.lower()))
        return refers and self._locate(operation)[1] is None

    def _locate(self, operation: Operation) -> tuple[Address, Keys | None]:
        """Its address, and its keys if the root file has it."""
        method = operation.method.lower()
        item = self._followed(("paths", operation.path))
        keys = item and self._followed((*item, method))
        if keys and isinstance(value_at(self._data, keys), dict):
            return Address(json_path(keys)), keys
        return ROOT.child("paths", operation.path, method), None

    def result(self, operation: Operation, status: int, media_type: str) -> Address | None:
        """The schema of the successful reply. `status` and `media_type` count where the spec has none."""
        address, keys = self._locate(operation)
        responses = value_at(self._data, (*keys, "responses")) if keys else None
        stated = main_status(as_map(responses)) or main_status(self.overlay.get(address.child("responses")))
        address = address.child("responses", str(stated or status))
        if stated is None:
            self.overlay.add(address, description="")
        if "$ref" in as_map(responses):
            return None
        has_schema = bool(operation.response and operation.response.schema)
        return self._payload(
            address, (*keys, "responses", stated) if keys and stated else None, has_schema, media_type
        )

    def body(self, operation: Operation, media_type: str) -> Address | None:
        """The schema of the request's body. Swagger's form fields are parameters, and have none."""
        address, keys = self._locate(operation)
        if not self._is_swagger:
            own = (*keys, "requestBody") if keys else None
            return self._payload(address.child("requestBody"), own, operation.body is not None, media_type)
        if operation.body is None:
            return self.add_parameter(operation, "body", "body")
        return self.parameter(operation, None, "body")

    def has_form_parameters(self, media_type: str) -> bool:
        return self._is_swagger and media_type in (media.FORM, media.MULTIPART)

    def _payload(
        self, address: Address, keys: Keys | None, is_described: bool, media_type: str
    ) -> Address | None:
        """A shared response with no schema, such as `OK`, says nothing of this operation, so it is left alone."""
        shared = keys and self._followed(keys)
        if is_described and shared != keys:
            if shared is None:
                return None
            address = Address(json_path(tuple(map(str, shared))))
        raw = as_map(value_at(self._data, shared)) if shared else {}
        if self._is_swagger or "schema" in raw:
            return address.child("schema")
        content = as_map(raw.get("content")) or self.overlay.get(address.child("content"))
        stated = media.best(key for key, entry in content.items() if entry) or media.best(content)
        return address.child("content", stated or media_type, "schema")

    def parameter(self, operation: Operation, name: str | None, place: str) -> Address | None:
        """The schema of a parameter that the spec declares."""
        _, own = self._locate(operation)
        for holder in (own, own[:-1]) if own else ():
            for index in range(len(as_list(value_at(self._data, (*holder, "parameters"))))):
                keys = self._followed((*holder, "parameters", index))
                raw = as_map(value_at(self._data, keys)) if keys else {}
                if (
                    keys
                    and raw.get("in") == place
                    and name in (None, raw.get("name"))
                    and "content" not in raw
                ):
                    target = json_path(keys)
                    if isinstance(keys[-1], int):  # an index would not outlast a change to the spec
                        test = f"@.name=={quoted(str(raw.get('name')))} && @.in=={quoted(place)}"
                        target = f"{json_path(keys[:-1])}[?{test}]"
                    return Address(target, ("schema",) if "schema" in raw else ())
        return None

    def add_parameter(self, operation: Operation, name: str, place: str) -> Address:
        """The schema of a parameter that the spec lacks."""
        address = self.operation(operation)
        listed = self.overlay.edit(address).setdefault("parameters", [])
        identities = [(as_map(each).get("name"), as_map(each).get("in")) for each in listed]
        is_flat = self._is_swagger and place != "body"
        if (name, place) not in identities:
            identities.append((name, place))
            listed.append({"name": name, "in": place} | ({"required": True} if place == "path" else {}))
        return address.child("parameters", identities.index((name, place)), *(() if is_flat else ("schema",)))

    def add_security_scheme(self, name: str, scheme: JsonObject) -> None:
        """`scheme` is written as OpenAPI 3 has it."""
        section = ROOT.child("components", "securitySchemes")
        if self._is_swagger:
            section = ROOT.child("securityDefinitions")
            if scheme["type"] == "http":
                header = {"type": "apiKey", "in": "header", "name": "Authorization"}
                scheme = {"type": "basic"} if scheme["scheme"] == "basic" else header
        self.overlay.edit(section).setdefault(name, scheme)

    def reference(self, name: str) -> str:
        return "#/" + "/".join(map(str, self.schemas.child(name).keys))

    def types(self, schema: Schema) -> set[str]:
        return {*types_of(schema), *(["null"] if self._nullable and schema.get(self._nullable) else [])}

    def set_types(self, schema: Schema, types: Collection[str]) -> None:
        left_out = ("null" if self._nullable else "", "integer" if "number" in types else "")
        names = [each for each in _TYPE_ORDER if each in types and each not in left_out]
        schema["type"] = names[0] if len(names) == 1 else names
        if self._nullable and "null" in types:
            schema[self._nullable] = True

    def _followed(self, keys: Keys) -> Keys | None:
        """Where references within the root file lead. None if they leave it, or go round in a ring."""
        passed = set()
        while isinstance(ref := as_map(value_at(self._data, keys)).get("$ref"), str):
            if not ref.startswith("#/") or ref in passed:
                return None
            passed.add(ref)
            keys = tuple(unquote(each).replace("~1", "/").replace("~0", "~") for each in ref.split("/")[1:])
        return keys
