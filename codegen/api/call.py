"""`gen call`: one tool, with the developer's own credentials and without the gateway's policies."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from codegen.common.data import as_list
from codegen.common.errors import InputError
from codegen.common.files import write_file
from codegen.common.printing import indented_json
from codegen.gateway.caller import Caller
from codegen.gateway.context import CallContext, new_trace_id
from codegen.gateway.envelope import Envelope
from codegen.gateway.errors import ToolError
from codegen.gateway.messages import Messages
from codegen.gateway.pipeline.executor import Executor, preview
from codegen.gateway.pipeline.stored_results import FileResultCache
from codegen.manifest.builtin import LOAD_MORE
from codegen.manifest.model import IDEMPOTENCY_KEY, catalog_name
from codegen.manifest.registry import Registry, load_registry
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Preview:
    tool: Tool
    request: str
    """As the manifest describes it, with secrets masked."""
    stub: Path | None
    """A stub is not run for a preview, since it may do anything."""
    unset: list[str]
    """The variables that the tool's credentials need and that are not set."""


def call_tool(
    tool: str,
    arguments: Mapping[str, Any] | None = None,
    *,
    out: Path | str = "out",
    base_url: str | None = None,
    caller: Mapping[str, str] | None = None,
    confirm: Callable[[Preview], bool] | None = None,
    output: Path | None = None,
) -> Envelope | None:
    """Call a tool of any status. `caller` gives the facts that hidden parameters take, such as `tenant`.

    `confirm` sees the request first; if it returns False, nothing is sent and the result is None.
    A result that is a file is saved as `output`.
    """
    if base_url is not None and not base_url.lower().startswith(("http://", "https://")):
        # An empty one, as from a variable that is not set, must not fall back to the real system.
        raise InputError(
            f"the base URL can't be {base_url!r}. Write it whole, such as http://127.0.0.1:8081/api."
        )
    registry, arguments = load_registry(Workspace(Path(out)), only=[tool]), dict(arguments or {})
    messages = Messages(registry.workspace)
    executor = Executor(registry, messages, FileResultCache(registry.workspace), base_url=base_url)
    key = arguments.get(IDEMPOTENCY_KEY)
    context = CallContext(caller_from(dict(caller or {})), new_trace_id(), None if key is None else str(key))
    context.step_seed = context.idempotency_key
    if catalog_name(tool) == catalog_name(LOAD_MORE):
        handle, fields = str(arguments.get("handle")), list(map(str, as_list(arguments.get("only_fields"))))
        return asyncio.run(executor.load_more(handle, context, lambda _: True, fields))
    found = _find(registry, tool)
    if found is None:
        return messages.unknown_tool(tool, sorted(registry.tool_ids), context.trace_id)
    executor.stubs.load([found])
    _require_facts(found, executor, context.caller)
    checked = executor.check(found, arguments, context)
    if isinstance(checked, Envelope):
        return checked
    prepared = executor.prepared(found)
    stub = registry.workspace.stub_file(found.id) if prepared.stub else None
    try:
        request = (
            preview(prepared, checked, context) if found.manifest.has_endpoint else indented_json(checked)
        )
    except (InputError, ToolError) as error:
        if stub is None and isinstance(error, ToolError):
            return executor.refusal(error, found, context)
        if stub is None:
            raise
        request = f"(no request can be built without the stub: {error})"
    if confirm and not confirm(Preview(found, request, stub, prepared.unset_variables())):
        return None

    async def run() -> Envelope:
        try:
            return await executor.run(found, checked, context)
        finally:
            await executor.close()

    envelope = asyncio.run(run())
    if context.file and output:
        write_file(output, context.file.content)
        envelope.add_meta(file={"path": str(output)})
    elif context.file:
        envelope.withhold_file("Give --output FILE to save it.")
    return envelope


def caller_from(facts: dict[str, str]) -> Caller:
    return Caller(
        facts.pop("user", ""), (), facts.pop("department", None), facts.pop("application", None), facts
    )


def _find(registry: Registry, name: str) -> Tool | None:
    if found := registry.find(name):
        return found
    if not any(sign in name for sign in "*?[") and all(
        each.tool_id not in (name, "") for each in registry.problems
    ):
        return None
    for problem in registry.problems:
        if not problem.tool_id:  # a system's file, whose tools are then all missing
            raise problem.as_error()
    tools = registry.matching([name])
    if len(tools) > 1:
        raise InputError(
            f"{name} matches {len(tools)} tools, such as {tools[0].id} and {tools[1].id}. Name one."
        )
    return tools[0]


def _require_facts(tool: Tool, executor: Executor, caller: Caller) -> None:
    for each in executor.prepared(tool).request.injected:
        if (fact := each.source.caller) and not caller.fact(fact):
            raise InputError(f"{tool.id} fills {each.name} from the caller. Give --caller {fact}=VALUE.")
