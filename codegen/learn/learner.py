"""From observed calls to the overlay. The traffic is read twice: to learn which texts are data, then for shapes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from codegen.common import media
from codegen.common.data import JsonObject, as_list, as_map, types_of
from codegen.common.errors import InputError
from codegen.draft.vocabulary import Vocabulary
from codegen.draft.wordlists import SystemWords
from codegen.draft.wrapper import WrapperRecogniser
from codegen.learn.calls import PathMatch, Payload, RecordedCall, Script, Segments, Url, scalars, split_path
from codegen.learn.evidence import Observer, property_names
from codegen.learn.first_pass import BaseUrl, FirstPass
from codegen.learn.id_sources import IdSourceEvidence
from codegen.learn.layout import SpecLayout
from codegen.learn.operations import OperationEvidence, OperationWriter
from codegen.learn.overlay import ROOT, LearnedOverlay
from codegen.learn.paths import MAX_SEGMENTS, PathMatcher, TemplateInferrer, skeleton
from codegen.learn.privacy import PrivacyFilter, last_word
from codegen.learn.report import LearningReport
from codegen.learn.schemas import SchemaLearner
from codegen.manifest.paging import main_list, may_page
from codegen.manifest.sensitive import is_sensitive_name
from codegen.manifest.system import System
from codegen.spec.model import Operation, Parameter, Spec

Traffic = Callable[[], Iterable[RecordedCall | Script]]
"""Gives the same calls each time."""

_WHOLE_NUMBER = re.compile(r"0|-?[1-9]\d{0,14}").fullmatch
_CACHE_BUSTERS = frozenset({"_", "_t", "_dc", "_ts", "nocache"})
_MOST_PARAMETERS = 100
_USUAL_JSON = ("application/merge-patch+json", "application/json-patch+json", "application/vnd.api+json")


class Learner:
    def __init__(
        self,
        spec: Spec,
        removed: Sequence[Operation],
        system: System,
        vocabulary: Vocabulary,
        layout: SpecLayout,
    ) -> None:
        """`spec` has every overlay but the learned one. What those overlays `removed` must not come back."""
        self._spec, self._system, self._layout = spec, system, layout
        learned = list(_learned_operations(layout.overlay))
        routes = (segment for each in (*learned, *spec.operations) for segment in skeleton(each.path))
        self._privacy = PrivacyFilter(
            vocabulary, _names_in(spec), (each for each in routes if "{" not in each)
        )
        self._observer = Observer(self._privacy)
        self._schema_learner = SchemaLearner(spec, system.language, vocabulary, self._privacy, layout)
        recogniser = WrapperRecogniser(vocabulary.record("plumbing", SystemWords))
        self._first_pass = FirstPass(self._privacy, recogniser, system.wrapper)
        self._removed = {each.key for each in removed}
        self._operations = {each.key: each for each in (*learned, *removed, *spec.operations)}
        self._matcher = PathMatcher(self._privacy.is_route_word)
        for each in reversed(self._operations.values()):
            self._matcher.add(each.method, each.path, self._numeric_parameters(each))
        self._evidence: dict[str, OperationEvidence] = {}
        self._security: dict[str, JsonObject] = {}
        self._report = LearningReport()

    def learn(self, traffic: Traffic, own_urls: Sequence[Url], is_fixed: bool) -> LearningReport:
        """`own_urls` are the system's addresses. With `is_fixed`, no other is tried."""
        self._first_pass.add(traffic())
        base = self._base_url(own_urls, is_fixed)
        self._report.origin = base.origin
        self._wrapper = self._first_pass.wrappers[base.origin].conclude(self._system.wrapper, self._privacy)
        self._ids = IdSourceEvidence(self._privacy, self._first_pass.sent)
        inferred = self._infer_paths(base)
        for call in traffic():
            if isinstance(call, RecordedCall):
                self._observe(call, base, inferred)
        if not self._report.calls:
            raise InputError(f"no recorded call went to the system at {base.origin}. Check --base-url.")
        if self._report.failed_calls == self._report.calls:
            raise InputError(f"every recorded call to {base.origin} failed. Sign in, and record again.")
        writer = OperationWriter(self._spec, self._layout, self._report)
        writer.write(self._evidence.values(), self._schema_learner, self._wrapper)
        writer.write_id_sources(self._ids.sources(self._operations))
        if not (self._spec.security_schemes or self._system.credentials):
            for name, scheme in sorted(self._security.items()):
                self._layout.add_security_scheme(name, scheme)
        return self._report

    def _numeric_parameters(self, operation: Operation) -> list[str]:
        in_path = (each for each in operation.parameters if each.location == "path")
        return [each.name for each in in_path if types_of(self._spec.resolve(each.schema)) == ["integer"]]

    def _base_url(self, own_urls: Sequence[Url], is_fixed: bool) -> BaseUrl:
        if is_fixed:
            return BaseUrl(own_urls[0].origin, tuple(filter(None, own_urls[0].segments)))
        prefix = split_path(re.sub(r"^\w+://[^/]*", "", self._system.base_url or self._spec.base_url or ""))
        matcher = self._matcher if self._operations else None
        return self._first_pass.find_base(own_urls, tuple(filter(None, prefix)), matcher)

    def _infer_paths(self, base: BaseUrl) -> dict[Segments, PathMatch]:
        """Templates for the paths that succeeded and that no operation has."""
        paths = set()
        for (method, whole), succeeded in self._first_pass.requests[base.origin].items():
            rest = base.below(Url(base.origin, whole))
            if succeeded and rest is not None and not self._matcher.match(method, rest):
                paths.add(rest)
        known = [each.path for each in reversed(self._operations.values())]
        inferrer = TemplateInferrer(self._privacy, self._first_pass.echoed, known)
        inferred = inferrer.infer(paths)
        self._report.notes += [
            f"{path} ends in a word that may be a name, so it became a parameter. If the word is part of the "
            "route, correct the path in the overlay, or add the word to api_words in words/traffic.yaml first."
            for path in sorted(inferrer.doubtful)
        ]
        return inferred

    def _observe(self, call: RecordedCall, base: BaseUrl, inferred: dict[Segments, PathMatch]) -> None:
        report, rest = self._report, base.below(call.url)
        if rest is None or len(call.url.segments) > MAX_SEGMENTS:
            report.other_calls += 1
            return
        report.calls += 1
        match = call.match or self._matcher.match(call.method, rest, call.url.query) or inferred.get(rest)
        if not (match and call.is_ok) or (self._wrapper and self._wrapper.is_failure(call.reply.data)):
            report.failed_calls += 1
            return
        key = f"{call.method} {match.path}"
        if key in self._removed:
            return
        if key not in self._operations:
            self._operations[key] = Operation(call.method, match.path)
            report.new_operations.append(key)
        evidence = self._evidence.setdefault(key, OperationEvidence(self._operations[key]))
        self._observe_request(call, match, evidence)
        evidence.status = min(evidence.status or 299, 200 if call.status == 304 else call.status)
        if call.reply.data is not None:
            evidence.result_type = _media_type(call.reply)
            self._observer.add(evidence.result, call.reply.data)
            result = self._wrapper.unwrapped(call.reply.data) if self._wrapper else call.reply.data
            evidence.paging.add(call, result)
            if call.method == "GET" or (call.method == "POST" and call.status == 200 and main_list(result)):
                self._ids.add_result(
                    key, result, {*match.values.values(), *(value for _, value in call.url.query)}
                )
        elif call.reply.media_type.endswith("json") and call.status == 200:
            report.calls_without_result += 1

    def _observe_request(self, call: RecordedCall, match: PathMatch, evidence: OperationEvidence) -> None:
        key, record = evidence.operation.key, hash(call.url)
        schemes = _security_schemes(call, self._privacy)
        self._security |= schemes
        for name, text in match.values.items():
            evidence.parameters["path", name].types.add("integer" if _WHOLE_NUMBER(text) else "string")
            self._ids.add_argument(key, name, text)
        repeated = Counter(name for name, _ in call.url.query)
        code_fields = self._privacy.code_fields(repeated, "")
        for name, text in call.url.query:
            if name in schemes or name in _CACHE_BUSTERS:
                continue
            if self._privacy.is_parameter_name(name) and len(evidence.parameters) < _MOST_PARAMETERS:
                seen, value = evidence.parameters["query", name], self._typed(name, text)
                self._observer.add(seen, [value] if repeated[name] > 1 else value, name)
                if name in code_fields and self._privacy.is_code(value):
                    seen.add_code(value, record)
        if call.body and call.body.data is not None:
            evidence.body_type = _media_type(call.body)
            self._observer.add(evidence.body, call.body.data)
        for (name, *_), text in scalars(call.inputs(), 1):
            if self._ids.is_identifier(name) and not may_page(name) and self._privacy.is_parameter_name(name):
                self._ids.add_argument(key, name, text, may_create=call.method != "GET")

    def _typed(self, name: str, text: str) -> Any:
        """A query holds only text, and digits in a search term don't make it a number."""
        if text in ("true", "false"):
            return text == "true"
        takes_number = may_page(name) or last_word(name) == "id" or self._privacy.code_field(name)
        return int(text) if takes_number and _WHOLE_NUMBER(text) else text


def _learned_operations(overlay: LearnedOverlay) -> Iterator[Operation]:
    """With their path parameters, whose types say what a path can match."""
    for path, item in overlay.get(ROOT.child("paths")).items():
        for method, raw in as_map(item).items():
            parameters = []
            for each in map(as_map, as_list(as_map(raw).get("parameters"))):
                if each.get("in") == "path":
                    schema = {"type": as_map(each.get("schema", each)).get("type")}
                    parameters.append(Parameter(str(each.get("name")), "path", True, schema, "simple", False))
            yield Operation(str(method).upper(), str(path), parameters=tuple(parameters))


def _media_type(payload: Payload) -> str:
    """A vendor's media type may hold any text, so only the usual ones are kept."""
    return payload.media_type if payload.is_form or payload.media_type in _USUAL_JSON else media.JSON


def _names_in(spec: Spec) -> Iterator[str]:
    """The spec's own names of fields and parameters, which are no secret."""
    schemas = list(spec.schemas.values())
    for operation in spec.operations:
        yield from (each.name for each in operation.parameters)
        schemas += [each.schema for each in (operation.body, operation.response) if each and each.schema]
    for schema in schemas:
        yield from property_names(schema)


def _security_schemes(call: RecordedCall, privacy: PrivacyFilter) -> dict[str, JsonObject]:
    """How a call proved who sent it. A session cookie is left to a person, who knows how to sign in."""
    found: dict[str, JsonObject] = {}
    given = call.request_headers.get("authorization", "")
    if (kind := given.partition(" ")[0].lower()) in ("basic", "bearer"):
        found[kind] = {"type": "http", "scheme": kind}
    elif given:
        found["authorization"] = {"type": "apiKey", "in": "header", "name": "Authorization"}
    for place, names in (("header", call.request_headers), ("query", dict(call.url.query))):
        for name in names:
            is_key = is_sensitive_name(name) and last_word(name).endswith(("key", "token"))
            if is_key and privacy.is_known(name) and not re.search("(?i)[cx]srf|password", name):
                found[name] = {"type": "apiKey", "in": place, "name": name}
    return found
