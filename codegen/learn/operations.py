"""Writing into the overlay what was observed of each operation: parameters, body, result, paging and id sources."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from codegen.common.data import as_list, as_map, types_of
from codegen.learn.evidence import Observation, mismatches
from codegen.learn.id_sources import ObservedSource
from codegen.learn.layout import SpecLayout
from codegen.learn.overlay import Address
from codegen.learn.paging import PagingEvidence
from codegen.learn.paths import resource_of, skeleton
from codegen.learn.report import Contradiction, LearningReport
from codegen.learn.schemas import SchemaLearner, SchemaPlace
from codegen.learn.wrapper import LearnedWrapper
from codegen.manifest.paging import parameter_role, recognise
from codegen.schema.shapes import Shapes
from codegen.schema.walk import SchemaSet
from codegen.spec.model import Operation, Spec
from codegen.text.words import folded, split_words


@dataclass
class OperationEvidence:
    operation: Operation
    parameters: dict[tuple[str, str], Observation] = field(default_factory=lambda: defaultdict(Observation))
    body: Observation = field(default_factory=Observation)
    body_type: str = ""
    result: Observation = field(default_factory=Observation)
    result_type: str = ""
    status: int = 0
    paging: PagingEvidence = field(default_factory=PagingEvidence)


class OperationWriter:
    def __init__(self, spec: Spec, layout: SpecLayout, report: LearningReport) -> None:
        self._spec, self._layout, self._overlay, self._report = spec, layout, layout.overlay, report
        self._schemas = SchemaSet(spec.schemas)
        self._declared_keys = {each.key for each in spec.operations}
        self._written: dict[str, Operation] = {}

    def write(
        self, observed: Iterable[OperationEvidence], schemas: SchemaLearner, wrapper: LearnedWrapper | None
    ) -> None:
        report = self._report
        results: list[SchemaPlace] = []
        places: list[SchemaPlace] = []
        for evidence in sorted(observed, key=lambda each: _order(each.operation)):
            operation, key = evidence.operation, evidence.operation.key
            report.operations.append(key)
            report.contradictions += [Contradiction(key, each) for each in self._contradictions(evidence)]
            if self._layout.is_in_another_file(operation):
                report.notes.append(
                    f"{key} is not in the spec's root file, which is all that an overlay can change."
                )
                continue
            self._written[key] = operation
            places += [*self._parameter_places(evidence), *self._body_places(evidence)]
            results += self._result_places(evidence)
            self._write_paging(evidence)
        schemas.learn([*results, *places], report)
        if wrapper:
            code = wrapper.keys.code
            wrapped = (self._home_of(each) for each in results if code in each.seen.fields)
            wrapper.write(self._overlay, [each.child("properties", code) for each in wrapped])
            report.contradictions += [Contradiction("the wrapper", each) for each in wrapper.contradictions()]

    def _home_of(self, place: SchemaPlace) -> Address:
        return self._layout.declared.get(as_map(place.declared).get("$ref", ""), place.address)

    def _contradictions(self, evidence: OperationEvidence) -> Iterator[str]:
        operation = evidence.operation
        body = operation.body if evidence.body_type.endswith("json") else None  # a form holds only text
        for part, seen, declared in (
            ("result", evidence.result, operation.response),
            ("body", evidence.body, body),
        ):
            for path, problem in mismatches(seen, (declared and declared.schema) or {}, self._schemas):
                yield f"{path} in the {part} {problem}" if path else f"the {part} {problem}"
        for each in operation.parameters:
            seen_in_path = evidence.parameters.get(("path", each.name)) if each.location == "path" else None
            if seen_in_path and "string" in seen_in_path.types and set(types_of(each.schema)) == {"integer"}:
                yield f"{each.name} in the path should be integer, but was string"

    def _parameter_places(self, evidence: OperationEvidence) -> Iterator[SchemaPlace]:
        operation, layout = evidence.operation, self._layout
        declared = {each.name.lower(): each for each in operation.parameters if each.location == "query"}
        for (location, name), seen in evidence.parameters.items():
            if location == "path" and operation.key in self._declared_keys:
                continue
            _add_labels_from_result(name, seen, evidence.result)
            if location == "query" and (parameter := declared.get(name.lower())):
                if address := layout.parameter(operation, parameter.name, location):
                    yield SchemaPlace(address, seen, parameter.schema, name, is_request=True)
            elif location == "path" or not _is_member(name, operation):
                yield SchemaPlace(
                    layout.add_parameter(operation, name, location), seen, None, name, is_request=True
                )

    def _body_places(self, evidence: OperationEvidence) -> Iterator[SchemaPlace]:
        operation, layout, body = evidence.operation, self._layout, evidence.body
        for name, seen in body.fields.items():
            _add_labels_from_result(name, seen, evidence.result)
        if layout.has_form_parameters(evidence.body_type) and operation.body is None:
            for name, seen in body.fields.items():
                yield SchemaPlace(
                    layout.add_parameter(operation, name, "formData"), seen, None, name, is_request=True
                )
        elif body.types and (address := layout.body(operation, evidence.body_type)):
            declared = operation.body.schema if operation.body else None
            yield SchemaPlace(address, body, declared, is_request=True, of_operation=address)

    def _result_places(self, evidence: OperationEvidence) -> Iterator[SchemaPlace]:
        operation = evidence.operation
        address = self._layout.result(operation, evidence.status, evidence.result_type)
        if address and evidence.result.types:
            declared = operation.response.schema if operation.response else None
            resource = resource_of(skeleton(operation.path))
            yield SchemaPlace(address, evidence.result, declared, record_name=resource, of_operation=address)

    def _write_paging(self, evidence: OperationEvidence) -> None:
        operation, seen, shapes = evidence.operation, evidence.paging, Shapes(self._schemas)
        schemas = {each.name: each.schema for each in operation.parameters if each.location == "query"}
        schemas |= (
            as_map(self._spec.resolve(operation.body.schema).get("properties")) if operation.body else {}
        )
        names = [*schemas, *(name for _, name in evidence.parameters), *evidence.body.fields]
        if not any(map(parameter_role, names)):
            return
        drafted = recognise(
            {name: (name, shapes.of(each)) for name, each in schemas.items()}, shapes.of(None)
        )
        address = self._layout.operation(operation).child("x-paging")
        stated = as_map(operation.extensions.get("x-paging")) | self._overlay.get(address)
        first = stated.get("first", drafted and drafted.first)
        if seen.first is not None and first is None:
            self._overlay.add(address, first=seen.first)
        elif seen.first not in (None, first):
            problem = f"its pages should start at {first}, but started at {seen.first}"
            self._report.contradictions.append(Contradiction(operation.key, problem))
        if seen.total_header and "total" not in stated:
            self._overlay.add(address, total=f"header.{seen.total_header}")

    def write_id_sources(self, found: Iterable[ObservedSource]) -> None:
        for key, parameter, source, is_sure in found:
            operation = self._written.get(key)
            if operation is None or parameter in as_map(operation.extensions.get("x-id-sources")):
                continue
            address = self._layout.operation(operation)
            entries = as_list(self._overlay.edit(address.child("x-id-sources")).setdefault(parameter, []))
            if not entries:
                entries.append({"operation": source.operation})
            entry, question = as_map(entries[0]), f"id_sources.{'_'.join(split_words(parameter))}.0.field"
            if entry.get("operation") != source.operation or "field" in entry:
                continue
            if is_sure:
                entry["field"] = ".".join(source.keys)
                self._overlay.withdraw(address, question)
            else:
                self._overlay.propose(
                    address, question, ".".join(source.keys), "a recorded call sent its value"
                )


def _order(operation: Operation) -> tuple[int, str, bool, str]:
    return len(skeleton(operation.path)), operation.path, operation.method != "GET", operation.method


def _add_labels_from_result(name: str, seen: Observation, result: Observation) -> None:
    """A filter takes the codes of the field that it filters by."""
    namesakes = (each for key, each in result.nested() if each.labels and folded(key) == folded(name))
    if field_seen := next(namesakes, None):
        seen.add_codes_of(field_seen)


def _is_member(name: str, operation: Operation) -> bool:
    """Whether a query parameter is a part of a declared object, or is fixed in the path."""
    outer = re.split(r"[\[.]", name)[0]
    is_spread = any(
        each.location == "query"
        and (each.name == outer or "$ref" in each.schema or name in as_map(each.schema.get("properties")))
        for each in operation.parameters
    )
    return is_spread or f"{name}=" in operation.path
