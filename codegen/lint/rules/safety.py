"""Safeguards that contradict each other, or that could not be enforced as written."""

from collections.abc import Iterator
from itertools import product

from codegen.common.errors import did_you_mean, shown
from codegen.lint.rules.rule import Fault, Problem, Review, each_tool, no_such_tool
from codegen.lint.schema_document import properties_of, required_of
from codegen.manifest.examples import rejection
from codegen.manifest.model import HIGH_RISKS, Check, ContextRead, InjectedValue
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.manifest.unmatched import missing_from


@each_tool
def check_auto_execute(tool: Tool, _: Registry) -> Iterator[Fault]:
    if tool.manifest.auto_execute and (risk := tool.manifest.risk_level) in HIGH_RISKS:
        yield (
            ("auto_execute",),
            f"a person approves each call of a {risk} risk tool. Set auto_execute to false.",
        )


@each_tool
def check_retry(tool: Tool, _: Registry) -> Iterator[Fault]:
    if tool.manifest.retryable and not tool.manifest.idempotent:
        message = "it is retryable but not idempotent, so a retry could act twice. Set retryable to false."
        yield ("retryable",), message


@each_tool
def check_preconditions(tool: Tool, registry: Registry) -> Iterator[Fault]:
    for index, condition in enumerate(tool.manifest.conditions):
        if check := condition.check:
            keys = ("preconditions", index, "check")
            if not check.one_of:
                yield (
                    (*keys, "one_of"),
                    "with no values the check never holds. List the ones that allow the call.",
                )
            for key, message in _faults_of_read(registry, tool, check, "field", [check.field]):
                yield (*keys, key), message


@each_tool
def check_approval_context(tool: Tool, registry: Registry) -> Iterator[Fault]:
    if read := tool.manifest.approval_context:
        for key, message in _faults_of_read(registry, tool, read, "fields", read.fields):
            yield ("approval_context", key), message


@each_tool
def check_exclusions(tool: Tool, registry: Registry) -> Iterator[Fault]:
    for index, exclusion in enumerate(tool.manifest.exclusions):
        keys = ("mutually_exclusive", index)
        if (other := registry.find(exclusion.tool)) is None:
            yield keys, no_such_tool(registry, exclusion.tool)
            continue
        for name, owner in product(exclusion.same, (tool, other)):
            if name not in _parameters(owner):
                yield keys, _no_parameter(owner, name)


@each_tool
def check_system_rules(tool: Tool, _: Registry) -> Iterator[Fault]:
    if tool.is_deselected:
        yield (
            ("http", "path"),
            "the system's file no longer selects its operation. Run gen manifests to retire it.",
        )
    for name, address in tool.unapplied_rules():
        cure = "Run gen manifests."
        if tool.manifest.custom:
            cure = f"Remove the parameter, and list {address} under http.system_arguments."
        message = f"the system's file has a rule for {address}, but the model can still set {name}. {cure}"
        yield ("http", "arguments", name), message


@each_tool
def check_result_fields(tool: Tool, _: Registry) -> list[Fault]:
    return tool.unmatched_fields


def check_stub_written(review: Review) -> Iterator[Problem]:
    for tool in review.tools:
        if not tool.manifest.has_endpoint and (
            not tool.stub_digest or tool.context.stubs.only_raises(tool.catalog_name)
        ):
            stub = shown(review.registry.workspace.stub_file(tool.id))
            message = f"it has no http, so only its stub can do its work. Write that in {stub}."
            yield Problem(tool.document, ("custom",), message, review.only(tool), is_gap=True)


@each_tool
def check_hidden(tool: Tool, _: Registry) -> Iterator[Fault]:
    for name, injected in tool.manifest.hidden.items():
        if message := fault_of_injection(tool, name, injected):
            yield ("hidden", name), message


def fault_of_injection(tool: Tool, name: str, injected: InjectedValue) -> str:
    if name not in _parameters(tool):
        return _no_parameter(tool, name)
    if injected.value is None:
        if injected.caller or name not in _required(tool):
            return ""
        return f"{tool.id} requires {name}. Hide it with a fixed `value` or a `caller` fact, such as user."
    if injected.caller:
        return f"{name} has both a value and a caller fact. Keep one."
    schema = properties_of(tool.manifest.parameters)[name]
    refusal = rejection(injected.value, schema, tool.schemas.by_name) if isinstance(schema, dict) else ""
    return refusal and f"the value does not fit {name}: {refusal}. Correct it."


def _faults_of_read(
    registry: Registry, tool: Tool, check: Check | ContextRead, paths_key: str, paths: list[str]
) -> Iterator[tuple[str, str]]:
    """A call that the gateway makes for `tool`, and the paths that it then reads in the result."""
    reader = registry.find(check.tool)
    if reader is None or reader.manifest.status == "obsolete":
        obsolete = f"{check.tool} is obsolete. Name the tool that took its place."
        yield "tool", obsolete if reader else no_such_tool(registry, check.tool)
        return
    if reader.manifest.risk_level != "low":
        yield "tool", f"this call may only read, and {reader.id} is not low risk. Name a low-risk tool."
    elif tool.manifest.status == "ready" and reader.manifest.status != "ready":
        yield (
            "tool",
            f"{reader.id} is not ready, so the gateway can't call it. Run gen approve {reader.id}.",
        )
    for theirs, ours in check.arguments.items():
        for owner, name in ((reader, theirs), (tool, ours)):
            if name not in _parameters(owner):
                yield "arguments", _no_parameter(owner, name)
    for name in _required(reader):
        if name not in check.arguments and name not in reader.manifest.hidden:
            yield "arguments", f"{reader.id} requires {name}. Add `{name}: <this tool's parameter>`."
    for path in paths:
        if why := missing_from(reader.result_shape, path):
            yield paths_key, f"in {reader.id}, {why}"


def _parameters(tool: Tool) -> list[str]:
    return list(properties_of(tool.manifest.parameters))


def _required(tool: Tool) -> list[str]:
    return [name for name in required_of(tool.manifest.parameters) if isinstance(name, str)]


def _no_parameter(tool: Tool, name: str) -> str:
    known = _parameters(tool)
    cure = did_you_mean(name, known) or f" Use one of: {', '.join(known) or '(it has none)'}."
    return f"{tool.id} has no parameter {name}.{cure}"
