"""The answer "hide this from the model": a hidden parameter, or a dropped result field."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec

from codegen.common.data import JsonObject
from codegen.common.errors import InputError
from codegen.lint.gaps import Gap
from codegen.lint.questions import GapGroup
from codegen.lint.rules.safety import fault_of_injection
from codegen.lint.schema_document import SchemaDocument, field_path
from codegen.lint.scope import Scope
from codegen.lint.tool_set import NO_TOOLS, ToolSet, reaching_tools
from codegen.manifest.fields import FieldPath
from codegen.manifest.model import InjectedValue
from codegen.manifest.tool import Tool
from codegen.review.editing import Edits

_MOST_STEPS = 200  # a field in a cycle of schemas has endless paths

Route = tuple[str, FieldPath]
"""`parameters` or `returns`, and the fields from there."""


def hide(scope: Scope, question: GapGroup, injected: InjectedValue, wanted: ToolSet, edits: Edits) -> None:
    """Hides the field wherever it can be. Where it can't, the question stays open."""
    if not question.gaps[0].in_schema:
        raise InputError("only a parameter or a result field can be hidden. Answer this one in words.")
    obstacles = []
    is_hidden = False
    for gap in question.gaps:
        leading = _leading_to(scope, gap.file)
        for tool in gap.viewers(scope) & wanted:
            routes = _routes(scope, scope.manifest_of(tool), gap, leading)
            if routes is None:
                obstacles.append(f"{tool.id} holds it at too many paths. Use result_fields.keep there.")
            for root, path in routes or ():
                if obstacle := _obstacle(tool, root, path):
                    obstacles.append(obstacle)
                else:
                    is_hidden |= _hide_in(edits.data(tool.document), tool, root, path, injected)
    if obstacles and not is_hidden:
        raise InputError(f"it can't be hidden: {obstacles[0]}")


def _obstacle(tool: Tool, root: str, path: FieldPath) -> str:
    if not path:
        return f"it is all the {'result' if root == 'returns' else root} of {tool.id}. Answer it in words."
    if root == "parameters" and len(path) > 1:
        return (
            f"it is inside the parameter {path[0]} of {tool.id}. Answer it, or list {path[0]} under hidden."
        )
    if root == "returns" and any("." in name for name in path):
        return "result_fields can't name a field with a dot in it. Answer it in words."
    return ""


def _hide_in(data: JsonObject, tool: Tool, root: str, path: FieldPath, injected: InjectedValue) -> bool:
    """False if it was hidden already."""
    if root == "parameters":
        hidden = data.get("hidden") or {}
        if path[0] in hidden:
            return False
        if fault := fault_of_injection(tool, path[0], injected):
            raise InputError(fault)
        data["hidden"] = hidden | {path[0]: msgspec.to_builtins(injected)}
        return True
    fields = data.get("result_fields") or {}
    dropped = fields.get("drop") or []
    if ".".join(path) in dropped:
        return False
    data["result_fields"] = fields | {"drop": [*dropped, ".".join(path)]}
    return True


def _leading_to(scope: Scope, target: SchemaDocument) -> set[str]:
    """The shared schemas from which the target is reached, itself among them."""
    if target.tool:
        return set()
    referrers: dict[str, list[str]] = defaultdict(list)
    for file in scope.files:
        if not file.tool and file.system == target.system:
            for _, name in file.references:
                referrers[name].append(file.name)
    return set(reaching_tools({target.name: NO_TOOLS}, referrers.__getitem__))


def _routes(scope: Scope, own: SchemaDocument, gap: Gap, leading: set[str]) -> list[Route] | None:
    """None if there are too many."""
    inside = field_path(gap.keys[:-1])
    if gap.file.tool:
        return [(str(gap.keys[0]), inside)]

    def onward(
        file: SchemaDocument, root: str, path: FieldPath
    ) -> Iterator[tuple[SchemaDocument, str, FieldPath]]:
        for keys, name in file.references:
            if name in leading and (target := scope.shared((own.system, name))):
                yield target, root or str(keys[0]), path + field_path(keys)

    steps = list(onward(own, "", ()))
    for step in steps:  # grows as it goes
        steps += onward(*step)
        if len(steps) > _MOST_STEPS:
            return None
    return [(root, path + inside) for file, root, path in steps if file is gap.file]
