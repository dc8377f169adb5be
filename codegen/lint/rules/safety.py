"""Safeguards that contradict each other, or that could not be enforced as written."""

from collections.abc import Iterator
from contextlib import suppress

from codegen.common.errors import InputError, did_you_mean, shown
from codegen.lint.rules.rule import Problem, Review
from codegen.lint.schema_document import properties_of, required_of
from codegen.manifest.examples import rejection
from codegen.manifest.model import HIGH_RISKS, Check, ContextRead, Exclusion, InjectedValue
from codegen.manifest.tool import Tool
from codegen.manifest.unmatched import missing_from


def check_auto_execute(review: Review) -> Iterator[Problem]:
    for tool in review.tools:
        risk = tool.manifest.risk_level
        if tool.manifest.auto_execute and risk in HIGH_RISKS:
            message = f"a person approves each call of a {risk} risk tool. Set auto_execute to false."
            yield Problem(tool.document, ("auto_execute",), message, review.only(tool))


def check_retry(review: Review) -> Iterator[Problem]:
    for tool in review.tools:
        if tool.manifest.retryable and not tool.manifest.idempotent:
            message = (
                "it is retryable but not idempotent, so a retry could act twice. Set retryable to false."
            )
            yield Problem(tool.document, ("retryable",), message, review.only(tool))


def check_preconditions(review: Review) -> Iterator[Problem]:
    for tool in review.tools:
        for index, condition in enumerate(tool.manifest.conditions):
            if condition.check:
                for key, message in _faults_of_check(review, tool, condition.check):
                    keys = ("preconditions", index, "check", key)
                    yield Problem(tool.document, keys, message, review.only(tool))


def check_exclusions(review: Review) -> Iterator[Problem]:
    for tool in review.tools:
        for index, exclusion in enumerate(tool.manifest.exclusions):
            for message in _faults_of_exclusion(review, tool, exclusion):
                yield Problem(tool.document, ("mutually_exclusive", index), message, review.only(tool))


def check_system_rules(review: Review) -> Iterator[Problem]:
    for tool in review.tools:
        if tool.is_deselected:
            message = "the system's file no longer selects its operation. Run gen manifests to retire it."
            yield Problem(tool.document, ("http", "path"), message, review.only(tool))
        for name, address in tool.unapplied_rules():
            cure = "Run gen manifests."
            if tool.manifest.custom:
                cure = f"Remove the parameter, and list {address} under http.system_arguments."
            message = (
                f"the system's file has a rule for {address}, but the model can still set {name}. {cure}"
            )
            yield Problem(tool.document, ("http", "arguments", name), message, review.only(tool))


def check_stub_written(review: Review) -> Iterator[Problem]:
    for tool in review.tools:
        if not tool.manifest.has_endpoint and (
            not tool.stub_digest or tool.context.stubs.only_raises(tool.catalog_name)
        ):
            stub = shown(review.registry.workspace.stub_file(tool.id))
            message = f"it has no http, so only its stub can do its work. Write that in {stub}."
            yield Problem(tool.document, ("custom",), message, review.only(tool), is_gap=True)


def check_hidden(review: Review) -> Iterator[Problem]:
    for tool in review.tools:
        for name, filling in tool.manifest.hidden.items():
            if message := fault_of_filling(tool, name, filling):
                yield Problem(tool.document, ("hidden", name), message, review.only(tool))


def fault_of_filling(tool: Tool, name: str, filling: InjectedValue) -> str:
    if name not in _parameters(tool):
        return _no_parameter(tool, name)
    if filling.value is None:
        if filling.caller or name not in _required(tool):
            return ""
        return f"{tool.id} requires {name}. Hide it with a fixed `value` or a `caller` fact, such as user."
    if filling.caller:
        return f"{name} has both a value and a caller fact. Keep one."
    schema = properties_of(tool.manifest.parameters)[name]
    refusal = rejection(filling.value, schema, tool.schemas.by_name) if isinstance(schema, dict) else ""
    return refusal and f"the value does not fit {name}: {refusal}. Correct it."


def check_result_fields(review: Review) -> Iterator[Problem]:
    for tool in review.tools:
        with suppress(InputError):  # reported as an unreadable file
            for keys, message in tool.unmatched_fields:
                yield Problem(tool.document, keys, message, review.only(tool))


def check_approval_context(review: Review) -> Iterator[Problem]:
    for tool in review.tools:
        if read := tool.manifest.approval_context:
            for key, message in _faults_of_read(review, tool, read, "fields", read.fields):
                yield Problem(tool.document, ("approval_context", key), message, review.only(tool))


def _faults_of_check(review: Review, tool: Tool, check: Check) -> Iterator[tuple[str, str]]:
    yield from _faults_of_read(review, tool, check, "field", [check.field])
    if not check.one_of:
        yield "one_of", "with no values the check never holds. List the ones that allow the call."


def _faults_of_read(
    review: Review, tool: Tool, check: Check | ContextRead, paths_key: str, paths: list[str]
) -> Iterator[tuple[str, str]]:
    """A call that the gateway makes for `tool`, and the paths that it then reads in the result."""
    reader = review.registry.find(check.tool)
    if reader is None or reader.manifest.status == "obsolete":
        yield "tool", _no_tool(review, check.tool)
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
    with suppress(InputError):  # reported as an unreadable file
        result = reader.result_shape
        yield from (
            (paths_key, f"in {reader.id}, {why}") for path in paths if (why := missing_from(result, path))
        )


def _faults_of_exclusion(review: Review, tool: Tool, exclusion: Exclusion) -> Iterator[str]:
    other = review.registry.find(exclusion.tool)
    if other is None:
        yield _no_tool(review, exclusion.tool)
        return
    for name in exclusion.same:
        yield from (_no_parameter(owner, name) for owner in (tool, other) if name not in _parameters(owner))


def _parameters(tool: Tool) -> list[str]:
    return list(properties_of(tool.manifest.parameters))


def _required(tool: Tool) -> list[str]:
    return [name for name in required_of(tool.manifest.parameters) if isinstance(name, str)]


def _no_parameter(tool: Tool, name: str) -> str:
    known = _parameters(tool)
    cure = did_you_mean(name, known) or f" Use one of: {', '.join(known) or '(it has none)'}."
    return f"{tool.id} has no parameter {name}.{cure}"


def _no_tool(review: Review, name: str) -> str:
    if review.registry.find(name):
        return f"{name} is obsolete. Name the tool that took its place."
    cure = did_you_mean(name, sorted(review.registry.tool_ids)) or " Name one that gen inventory lists."
    return f"there is no tool {name}.{cure}"
