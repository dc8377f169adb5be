"""A tool's `parameters`, and where each goes."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct

from codegen.analysis.facts import Facts
from codegen.analysis.id_sources.references import IdParameter
from codegen.common.data import JsonObject, Schema
from codegen.draft.credentials import credential_addresses
from codegen.draft.parameters.explain import ParameterExplainer, says_nothing
from codegen.draft.parameters.inputs import BodyInputs, Input, body_inputs, parameter_input, renamed
from codegen.draft.parameters.names import ParameterNames
from codegen.draft.parameters.sources import SourceDrafter, owner_of
from codegen.draft.schemas import SchemaDrafter
from codegen.draft.system_parameters import comparable
from codegen.draft.vocabulary import Say, Vocabulary
from codegen.draft.wordlists import ParameterWords, SystemWords, word_set
from codegen.manifest.model import IdSource
from codegen.manifest.proposals import Proposal
from codegen.manifest.system import System
from codegen.spec.model import Body, Parameter, Spec
from codegen.text.words import folded

_FORMAT_EXAMPLES = {
    "date": "2024-01-31",
    "date-time": "2024-01-31T09:30:00Z",
    "email": "name@example.com",
    "uuid": "3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b",
}
_BARE = frozenset({"type", "format", "description"})
_NO_BODY = BodyInputs([])


class Parameters(Struct):
    schema: Schema
    inputs: dict[str, Input]
    """By parameter name."""
    choices: list[list[str]] = []
    """Sets of parameter names, one of which must be given."""
    needed: list[str] = []
    """Fields that an optional body can't do without."""
    hidden: JsonObject = {}
    id_sources: dict[str, list[IdSource]] = {}
    proposals: dict[str, Proposal] = {}
    system_arguments: list[str] = []
    has_credential_rule: bool = False
    credentials: list[str] = []
    """The system's credentials that the spec lists as parameters too."""
    idempotency_header: str | None = None


class ParameterDrafter:
    def __init__(
        self,
        spec: Spec,
        say: Say,
        vocabulary: Vocabulary,
        schemas: SchemaDrafter,
        system: System,
        sources: SourceDrafter,
    ) -> None:
        self._spec = spec
        self._schemas = schemas
        self._rules = {comparable(address): rule for address, rule in system.parameters.items()}
        self._credentials = credential_addresses(system.credentials)
        self._idempotency_headers = word_set(vocabulary.record("plumbing", SystemWords).idempotency_headers)
        self._sources = sources
        self._names = ParameterNames(
            vocabulary.lexicon, vocabulary.record("parameters", ParameterWords).signs
        )
        self._explainer = ParameterExplainer(spec, vocabulary, say)
        # Operations share Parameter objects and body schemas, and the spec keeps them alive.
        self._inputs: dict[int, Input] = {}
        self._bodies: dict[object, BodyInputs] = {}
        self._drafts: dict[int, tuple[Schema, IdParameter | None]] = {}
        self._properties: dict[object, Schema] = {}

    def draft(self, facts: Facts, kept: Mapping[str, str]) -> Parameters:
        """`kept` goes from an input's address to the name that it must keep."""
        operation = facts.operation
        body = self._body(operation.body) if operation.body else _NO_BODY
        result = Parameters({"type": "object"}, {})
        inputs = [*map(self._input, operation.parameters), *body.inputs]
        inputs = [each for each in inputs if self._is_parameter(each, result)]
        result.inputs = dict(zip(self._names.choose(inputs, kept), inputs, strict=True))
        if required := [name for name, each in result.inputs.items() if each.required]:
            result.schema["required"] = required
        result.schema["properties"] = {
            name: self._property(facts, name, each, result) for name, each in result.inputs.items()
        }
        if body.xml:
            result.schema["xml"] = body.xml
        if body.needed or body.choices or body.conditions:
            _add_conditions(result, body)
        if "=" in operation.path:
            result.hidden = _repeated_in_path(operation.path, result)
        return result

    def _input(self, parameter: Parameter) -> Input:
        return self._inputs.get(id(parameter)) or self._inputs.setdefault(
            id(parameter), parameter_input(parameter)
        )

    def _body(self, body: Body) -> BodyInputs:
        key: object = id(body)
        if body.schema.keys() == {"$ref"} and not body.encoding:
            key = body.schema["$ref"], body.required, body.description, body.content_type
        if key not in self._bodies:
            self._bodies[key] = body_inputs(self._spec, body)
        return self._bodies[key]

    def _is_parameter(self, each: Input, result: Parameters) -> bool:
        """Whether the model fills this input. If it does not, `result` is told who does."""
        address = comparable(each.address) if each.place == "header" else each.address
        if rule := self._rules.get(address):
            if each.required and rule.action == "hide":
                return True
            result.system_arguments.append(each.address)
            result.has_credential_rule |= rule.action == "credential"
        elif address in self._credentials:
            result.credentials += self._credentials[address]
        elif each.place == "header" and folded(each.name or "") in self._idempotency_headers:
            result.idempotency_header = each.name
        else:
            return each.place == "path" or each.required or not each.schema.get("readOnly")
        return False

    def _property(self, facts: Facts, name: str, each: Input, result: Parameters) -> Schema:
        if id(each) not in self._drafts:
            self._drafts[id(each)] = self._drafted_schema(each), self._sources.parameter(each)
        draft, as_id = self._drafts[id(each)]
        if found := self._sources.find(facts, each, as_id):
            result.id_sources[name] = self._sources.drafted(name, each, found, result.proposals)
        reads = facts.effect.value == "read"
        if known := self._properties.get(key := (id(each), name, reads, bool(found))):
            return known
        if self._explainer.is_undescribed_id(name, draft):  # whose id it is depends on the operation
            is_new = facts.kind == "create" and each.place != "path" and "_" not in name
            text = self._explainer.of_id(each, name, owner_of(facts, as_id), bool(found) or is_new)
            return _described(draft, f"{text}\n{draft.get('description', '')}".strip())
        text = self._explainer.description(each, name, draft, reads=reads, has_source=bool(found))
        return self._properties.setdefault(key, _described(draft, text))

    def _drafted_schema(self, each: Input) -> Schema:
        schema = each.schema
        if "description" in schema and says_nothing(schema["description"], each.name or "body"):
            schema = {key: value for key, value in schema.items() if key != "description"}
        draft = self._schemas.parameter(each.name or "", schema)
        draft.pop("readOnly", None)
        if (
            draft.get("format") in _FORMAT_EXAMPLES
            and draft.keys() <= _BARE
            and draft.get("type") == "string"
        ):
            text = draft.get("description", "")
            if text.isascii() and "yy" not in text.lower():  # it may state a format of its own
                draft["examples"] = [_FORMAT_EXAMPLES[draft["format"]]]
        return draft


def _described(draft: Schema, text: str) -> Schema:
    """The description stands after the type."""
    if text == draft.get("description", ""):
        return draft
    first = {key: draft[key] for key in ("$ref", "type", "format") if key in draft}
    return first | {"description": ""} | draft | {"description": text}


def _add_conditions(result: Parameters, body: BodyInputs) -> None:
    names = {each.address: name for name, each in result.inputs.items()}
    if needed := [names[address] for address in body.needed if address in names]:
        # The body may be left out, but not sent in part: any field needs the first of these, and that the rest.
        first, *rest = result.needed = needed
        fields = [name for name, each in result.inputs.items() if each.place == "body" and name != first]
        if fields:
            result.schema["dependentRequired"] = ({first: rest} if rest else {}) | {
                name: [first] for name in fields
            }
    with suppress(KeyError):  # a rule about a field that the model does not fill is left to the server
        by_field = {each.name or "": name for name, each in result.inputs.items() if each.place == "body"}
        result.schema |= renamed(body.conditions, by_field)
    choices = [[names[address] for address in choice if address in names] for choice in body.choices]
    if choices and all(choices):
        result.choices = choices
        result.schema["anyOf"] = [{"required": choice} for choice in choices]


def _repeated_in_path(path: str, result: Parameters) -> JsonObject:
    """`/#Action=RunInstances` has a parameter `Action` whose one value is no choice of the model's."""
    pairs = path.partition("#")[2].split("&")
    return {
        name: {"value": each.schema["enum"][0]}
        for name, each in result.inputs.items()
        if len(each.schema.get("enum", ())) == 1 and f"{each.name}={each.schema['enum'][0]}" in pairs
    }
