"""One operation as a draft manifest, in the order that people read it."""

from collections.abc import Mapping

from codegen.analysis.facts import Facts
from codegen.common.data import JsonObject, Schema
from codegen.draft.credentials import SecurityDrafter
from codegen.draft.description.parts import DescriptionDrafter
from codegen.draft.extensions import overrides_of, proposals_of
from codegen.draft.model import Draft
from codegen.draft.paging import PagingDrafter
from codegen.draft.parameters.drafter import ParameterDrafter, Parameters
from codegen.draft.parameters.sources import SourceDrafter
from codegen.draft.risk.judge import Assessment, RiskJudge
from codegen.draft.schemas import SchemaDrafter
from codegen.draft.text import clean
from codegen.draft.vocabulary import Vocabulary
from codegen.draft.wrapper import unwrapped
from codegen.manifest.model import RISKS, ArgumentRisk, Grade, RiskyArguments, Status
from codegen.manifest.system import System
from codegen.spec.model import Operation, Spec

_MANY_PARAMETERS = 10
_INTRICATE = frozenset({"$ref", "properties", "oneOf", "anyOf"})


class ToolDrafter:
    """Drafts may share nested objects with each other, so they are never changed in place."""

    def __init__(
        self,
        spec: Spec,
        system_name: str,
        system: System,
        vocabulary: Vocabulary,
        schemas: SchemaDrafter,
        ids: Mapping[str, str],
        kept_names: Mapping[str, Mapping[str, str]],
    ) -> None:
        language = system.language
        self._spec = spec
        self._system = system
        self._schemas = schemas
        self._kept_names = kept_names
        self._say = vocabulary.phrases("description", language)
        self._ids = ids
        self._facts = vocabulary.facts(spec)
        offered = [facts for facts in self._facts.values() if _is_offered(facts.operation)]
        say = vocabulary.phrases("parameters", language)
        sources = SourceDrafter(spec, offered, ids, vocabulary, say, self._result)
        self._parameters = ParameterDrafter(spec, say, vocabulary, schemas, system, sources)
        self._description = DescriptionDrafter(offered, ids, self._say, vocabulary, schemas)
        self._judge = RiskJudge(spec, language, vocabulary)
        self._paging = PagingDrafter(spec)
        self._security = SecurityDrafter(spec, system.credentials)

    def draft(self, operation: Operation) -> Draft:
        key = operation.key
        facts, tool_id = self._facts[key], self._ids[key]
        overrides = overrides_of(operation)
        parameters = self._parameters.draft(facts, self._kept_names.get(key, {}))
        assessment = self._judge.assess(facts, tool_id.rpartition(".")[0])
        security = self._security.alternatives(operation, parameters.credentials)
        status, reason = self._status(operation, overrides.switched_off_by, security)
        result = self._result(operation)
        is_signed_in = all(operation.security) if operation.security else any(security)
        return Draft(
            tool_id=tool_id,
            name=overrides.title or self._description.name(facts),
            status=status,
            status_reason=reason,
            tags=[tag for tag in map(clean, operation.tags) if tag],
            data_sensitivity=assessment.data_sensitivity,
            description=self._description.parts(facts, parameters, assessment, overrides.parts),
            risk_level=assessment.risk_level,
            risk_reason=assessment.risk_reason,
            inferred_risk=assessment.risk_level,
            risky_arguments=_risky_arguments(assessment, parameters),
            side_effects=assessment.side_effects,
            auto_execute=assessment.auto_execute,
            idempotent=assessment.idempotent,
            retryable=assessment.retryable,
            auth_required=is_signed_in or parameters.has_credential_rule,
            required_permissions=assessment.required_permissions,
            sensitive_fields=assessment.sensitive_fields,
            hidden=parameters.hidden,
            triage={"difficulty": _difficulty(operation, status, parameters)},
            id_sources=parameters.id_sources,
            proposals=parameters.proposals | proposals_of(operation),
            parameters=parameters.schema,
            paging=self._paging.draft(operation, parameters.inputs, result),
            returns=self._schemas.result(result) or None if result else None,
            http=_http(facts, parameters, security, self._security.scopes(operation)),
        )

    def _status(
        self, operation: Operation, switched_off_by: str, security: list[list[str]]
    ) -> tuple[Status, str]:
        problems = list(operation.flaws)
        if operation.security and not security:
            schemes = dict.fromkeys(name for alternative in operation.security for name in alternative)
            problems.append(self._say("unknown_sign_in", schemes=clean(self._say("comma").join(schemes))))
        if switched_off_by or operation.deprecated:
            reason = self._say("switched_off" if switched_off_by else "deprecated", extension=switched_off_by)
            return "not_recommended", "\n".join([reason, *problems])
        return ("needs_adapting", "\n".join(problems)) if problems else ("draft", "")

    def _result(self, operation: Operation) -> Schema | None:
        schema = operation.response and operation.response.schema
        return unwrapped(self._spec, schema, self._system.wrapper) if schema else None


def _is_offered(operation: Operation) -> bool:
    """Whether another tool's description may send the model to it."""
    return not operation.deprecated and not overrides_of(operation).switched_off_by


def _risky_arguments(assessment: Assessment, parameters: Parameters) -> RiskyArguments | None:
    """None unless hiding or narrowing parameters can lower the level."""
    if not assessment.raised_by:
        return None
    names = {(each.place, each.name): name for name, each in parameters.inputs.items()}
    left, arguments = assessment.base_level, {}
    for each in assessment.raised_by:
        name = names.get((each.place, each.within or each.name))
        if name is None or name in arguments:
            left = max(left, each.level, key=RISKS.index)
        else:  # a field inside a parameter goes only with all of it
            arguments[name] = ArgumentRisk(
                level=each.level, safe_values=[] if each.within else each.safe_values
            )
    highest = max([left, *(each.level for each in arguments.values())], key=RISKS.index)
    if left == highest or highest != assessment.risk_level:  # a rule or an extension has set the level
        return None
    return RiskyArguments(level_without=left, arguments=arguments)


def _http(
    facts: Facts, parameters: Parameters, security: list[list[str]], scopes: dict[str, list[str]]
) -> JsonObject:
    operation = facts.operation
    body = operation.body
    answer_type = operation.response and operation.response.content_type
    optional = {
        "operation_id": operation.operation_id,
        "base_url": operation.base_url,
        "content_type": body and body.content_type,
        "body_required": body and body.required,
        "body_needs": facts.kind == "create" and parameters.needed,
        "accept": answer_type not in ("application/json", "*/*") and answer_type,
        "security": any(security) and security,
        "scopes": scopes,
        "idempotency_header": parameters.idempotency_header,
        "system_arguments": parameters.system_arguments,
    }
    return {
        "method": operation.method,
        "path": operation.path,
        **{key: value for key, value in optional.items() if value},
        "arguments": {name: each.wire for name, each in parameters.inputs.items()},
    }


def _difficulty(operation: Operation, status: Status, parameters: Parameters) -> Grade:
    """How much work it is to make the tool ready."""
    fields = parameters.schema["properties"].values()
    hurdles = (
        len(fields) > _MANY_PARAMETERS,
        not (operation.summary or operation.description),
        any(not _INTRICATE.isdisjoint(field) or field.get("format") == "binary" for field in fields),
        any("TODO" in field.get("description", "") for field in fields),
    )
    if status == "needs_adapting" or sum(hurdles) > 2:
        return "high"
    return "medium" if any(hurdles) else "low"
