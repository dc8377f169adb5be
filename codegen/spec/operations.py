"""One operation's request and result."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from msgspec.structs import astuple

from codegen.common.data import JsonObject, as_map
from codegen.spec.diagnostics import PartFlaws
from codegen.spec.model import Body, Operation, Response
from codegen.spec.parameters import DeclaredParameter, ParameterReader, match_template
from codegen.spec.paths import FoundOperation
from codegen.spec.payloads import PayloadReader, form_body, main_status, swagger_body, with_status
from codegen.spec.references import References
from codegen.spec.schemas import SchemaReader
from codegen.spec.security import requirements
from codegen.spec.servers import base_url, server_url
from codegen.spec.source import Found, Place, sequence

T = TypeVar("T")

_SET_BY_THE_CALL = {("header", "content-type"), ("header", "content-length")}


class OperationReader:
    def __init__(self, references: References, schemas: SchemaReader) -> None:
        self._references, self._diagnostics = references, references.diagnostics
        self._document = references.root.data
        swagger = "openapi" not in self._document and "components" not in self._document
        self._ignored = _SET_BY_THE_CALL if swagger else {*_SET_BY_THE_CALL, ("header", "accept")}
        self._parameters = ParameterReader(schemas, self._diagnostics, swagger=swagger)
        self._payloads = PayloadReader(references, schemas)
        self._shared: dict[tuple[str, int], tuple[Any, PartFlaws, Any]] = {}
        self._base_url = base_url(self._document)
        self._security = requirements(self._document.get("security"))

    def read(self, entry: FoundOperation) -> Operation:
        """Without its flaws, which are known only once all the schemas have been read."""
        details: JsonObject = self._diagnostics.within(
            entry.flaws, entry.operation[1], partial(self._details, entry), {}
        )
        return Operation(*astuple(entry.summary), **details)

    def _details(self, entry: FoundOperation) -> JsonObject:
        raw, place = entry.operation
        if type(raw) is not dict:
            self._diagnostics.malformed("Operation", raw, place)
            raw = {}
        declared = {
            each.identity: each
            for holder in (entry.path_item, (raw, place))
            for each in self._declared(holder)
        }
        sent = [each for key, each in declared.items() if key not in self._ignored]
        parameters = [each.parameter for each in sent if each.within not in ("body", "form")]
        server = server_url(raw) or server_url(entry.path_item[0])
        security = raw.get("security")
        return {
            "parameters": tuple(match_template(entry.summary.path, parameters, self._diagnostics, place)),
            "body": self._body(raw, place, sent if len(sent) > len(parameters) else []),
            "response": self._response(raw, place),
            "security": self._security if security is None else requirements(security),
            "base_url": None if server == self._base_url else server,
        }

    def _part(self, read: Callable[[Any, Place, bool], T], raw: Any, place: Place) -> T | None:
        """A parameter, body or response. One that operations can share is read once."""
        target, at = self._references.follow(raw, place)
        if target is None:
            return None
        if at is place and id(target) not in at[0].aliased:
            return read(target, place, False) if target is raw else None  # or its reference is broken
        key = read.__name__, id(target)
        if key not in self._shared:
            flaws = PartFlaws()
            found = self._diagnostics.within(flaws, at, partial(read, target, at, True), None)
            self._shared[key] = found, flaws, target  # the target is kept so that its id stays its own

        part, flaws, _ = self._shared[key]
        self._diagnostics.use(flaws)
        return cast("T | None", part)

    def _declared(self, holder: Found) -> list[DeclaredParameter]:
        raw, place = holder
        if not raw.get("parameters"):
            return []
        listed, at = self._references.follow(raw["parameters"], (*place, "parameters"))
        if type(listed) is not list and listed is not None and "in" not in as_map(listed):
            self._diagnostics.malformed("Operation", raw, place, "parameters")
            return []
        read = self._parameters.read
        found = [self._part(read, each, (*at, index)) for index, each in enumerate(sequence(listed))]
        return list(filter(None, found))

    def _media_types(self, raw: dict[Any, Any], key: str) -> list[Any]:
        return sequence(raw.get(key) or self._document.get(key))

    def _body(self, raw: dict[Any, Any], place: Place, declared: list[DeclaredParameter]) -> Body | None:
        if not declared and "requestBody" not in raw:
            return None
        consumes = self._media_types(raw, "consumes")
        bodies = [swagger_body(each.parameter, consumes) for each in declared[::-1] if each.within == "body"]
        if fields := [each.parameter for each in declared if each.within == "form"]:
            bodies.append(form_body(fields, consumes))
        if body := self._part(self._payloads.body, raw.get("requestBody"), (*place, "requestBody")):
            bodies.insert(0, body)
        if len(bodies) > 1:
            reason = "The operation declares several request bodies, and only one can be sent."
            self._diagnostics.add(
                (*place, "parameters"), "several-bodies", reason, "Keep one, or make them fields of one."
            )
        return bodies[0] if bodies else None

    def _response(self, raw: dict[Any, Any], place: Place) -> Response | None:
        responses, at = self._references.follow(raw.get("responses"), (*place, "responses"))
        if responses and type(responses) is not dict:
            self._diagnostics.malformed("Operation", raw, place, "responses")
        if (status := main_status(as_map(responses))) is None:
            return None
        response = self._part(self._payloads.response, responses[status], (*at, status))
        return with_status(response, status, self._media_types(raw, "produces"))
