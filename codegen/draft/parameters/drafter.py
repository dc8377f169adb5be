"""A tool's `parameters`, and where each goes."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct

from codegen.analysis.facts import Facts
from codegen.common.data import JsonObject, Schema
from codegen.draft.parameters.conditions import renamed
from codegen.draft.parameters.explain import ParameterExplainer, says_nothing
from codegen.draft.parameters.inputs import BodyInputs, Input, body_inputs, parameter_input
from codegen.draft.parameters.names import ParameterNames
from codegen.draft.parameters.sources import SourceDrafter
from codegen.draft.schemas import SchemaDrafter
from codegen.draft.system_parameters import SystemParameters
from codegen.draft.vocabulary import Say, Vocabulary
from codegen.draft.wordlists import ParameterWords
from codegen.manifest.model import IdSource
from codegen.manifest.proposals import Proposal
from codegen.spec.model import Operation, Spec
from codegen.text.todo import TODO

_FORMAT_EXAMPLES = {
    "date": "2024-01-31",
    "date-time": "2024-01-31T09:30:00Z",
    "email": "name@example.com",
    "uuid": "3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b",
}
_BARE = frozenset({"type", "format", "description"})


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
        system_parameters: SystemParameters,
        sources: SourceDrafter,
    ) -> None:
        self._spec = spec
        self._schemas = schemas
        self._system_parameters = system_parameters
        self._sources = sources
        self._say = say
        self._names = ParameterNames(
            vocabulary.lexicon, vocabulary.record("parameters", ParameterWords).signs
        )
        self._explainer = ParameterExplainer(spec, vocabulary, say)
        # Operations share Parameter objects and body schemas, and the spec keeps them alive.
        self._inputs: dict[int, Input] = {}
        self._bodies: dict[object, BodyInputs] = {}
        self._drafts: dict[int, Schema] = {}

    def draft(self, facts: Facts, kept: Mapping[str, str]) -> Parameters:
        operation = facts.operation
        body = self._body(operation)
        result = Parameters({"type": "object"}, {})
        inputs = []
        for parameter in operation.parameters:
            if (each := self._inputs.get(id(parameter))) is None:
                each = self._inputs[id(parameter)] = parameter_input(parameter)
            inputs.append(each)
        inputs = [each for each in inputs + body.inputs if self._is_parameter(each, result)]
        names = self._names.choose(inputs, kept)
        result.inputs = dict(zip(names, inputs, strict=True))

        if required := [name for name, each in result.inputs.items() if each.required]:
            result.schema["required"] = required
        result.schema["properties"] = {
            name: self._property(facts, name, each, result, len(body.inputs) > 1)
            for name, each in result.inputs.items()
        }
        if body.xml:
            result.schema["xml"] = body.xml
        if body.needed or body.choices or body.conditions:
            _add_conditions(result, body)
        if "=" in operation.path:
            result.hidden = _repeated_in_path(operation.path, result)
        return result

    def _body(self, operation: Operation) -> BodyInputs:
        body = operation.body
        if body is None:
            return BodyInputs([])
        is_shared = len(body.schema) == 1 and "$ref" in body.schema and not body.encoding
        key = (
            (body.schema["$ref"], body.required, body.description, body.content_type)
            if is_shared
            else id(body)
        )
        if key not in self._bodies:
            self._bodies[key] = body_inputs(self._spec, body)
        return self._bodies[key]

    def _is_parameter(self, each: Input, result: Parameters) -> bool:
        """Whether the model fills this input. If it does not, `result` is told who does."""
        system = self._system_parameters
        address = each.address.lower() if each.place == "header" else each.address
        if rule := system.rules.get(address):
            if each.required and rule.action == "hide":
                return True
            result.system_arguments.append(each.address)
        elif address in system.credentials:
            result.credentials += system.credentials[address]
        elif each.place == "header" and system.is_idempotency_header(each.name or ""):
            result.idempotency_header = each.name
        else:
            return each.place == "path" or each.required or not each.schema.get("readOnly")
        return False

    def _property(self, facts: Facts, name: str, each: Input, result: Parameters, has_fields: bool) -> Schema:
        draft = self._drafts.get(id(each)) or self._drafted_schema(each)
        if found := self._sources.find(facts, each):
            result.id_sources[name], proposals = self._sources.drafted(name, each, found)
            result.proposals |= proposals
        asked = draft.get("description", "")
        if asked and not asked.startswith(TODO):
            question = self._explainer.of_label(each, name, draft)
            return draft | {"description": f"{asked}\n{question}"} if question else dict(draft)
        if each.name is None and has_fields:
            text = self._say("other_fields")
        elif self._explainer.is_id(name) and "$ref" not in draft:
            is_new = facts.kind == "create" and each.place != "path" and "_" not in name
            text = self._explainer.of_id(each, name, self._sources.owner(facts, each), bool(found) or is_new)
        else:
            text = self._explainer.explain(each, name, reads=facts.effect.value == "read")
            is_asked = asked or found or "x-unit" in draft or "x-enum-descriptions" in draft
            text = "" if is_asked and text.startswith(TODO) else text
        if not text:
            return dict(draft)
        first = {key: draft[key] for key in ("$ref", "type", "format") if key in draft}
        return first | {"description": ""} | draft | {"description": f"{text}\n{asked}".strip()}

    def _drafted_schema(self, each: Input) -> Schema:
        """All that does not depend on the operation."""
        schema = each.schema
        if "description" in schema and says_nothing(schema["description"], each.name or "body"):
            schema = {key: value for key, value in schema.items() if key != "description"}
        draft = self._drafts[id(each)] = self._schemas.parameter(each.name or "", schema)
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
