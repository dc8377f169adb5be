"""Whether spec, manifests and adapters still agree with each other."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from codegen.common.errors import shown
from codegen.common.files import read_bytes
from codegen.lint.rules.rule import Fault, Problem, Review, each_tool
from codegen.lint.schema_document import properties_of
from codegen.lint.scope import waives
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace, yaml_files

_DEFINES_RUN = re.compile(rb"^(?:async )?def run\(", re.MULTILINE)


def check_spec(review: Review) -> Iterator[Problem]:
    readable = review.registry.systems  # a broken system file is reported as that
    return (Problem.of(each.problem) for each in review.coverage if each.problem and each.system in readable)


def check_operations(review: Review) -> Iterator[Problem]:
    for found in review.coverage:
        for operation in found.missing:
            message = (
                f"{operation} has no manifest. Run gen manifests --restore, or leave it out with --remove."
            )
            yield Problem(review.registry.workspace.system_file(found.system), (), message)


def check_manifests(review: Review) -> Iterator[Problem]:
    orphans = {tool_id for found in review.coverage for tool_id in found.orphans}
    unknown = {tool_id for found in review.coverage for tool_id in found.unknown}
    for tool in review.tools:
        if tool.id in orphans:
            key = tool.manifest.http.key
            message = (
                f"the spec has no {key}. If this is a tool of your own, add custom: true; if not, delete it."
                if tool.id in unknown
                else f"{key} is gone from the spec or the selection. Run gen manifests to mark it obsolete."
            )
            yield Problem(tool.document, ("http", "path"), message, review.only(tool))
    yield from _misplaced(review.registry.workspace)


def _misplaced(workspace: Workspace) -> Iterator[Problem]:
    """Manifests that no command would ever read."""
    root, systems = workspace.root / "manifests", workspace.system_names()
    for folder, _, _ in os.walk(root):
        place = Path(folder)
        if not (place.parent == root and place.name in systems) and (files := yaml_files(place)):
            message = (
                "manifests are read only from manifests/SYSTEM/, with no folders inside. "
                "Move these there, or restore the system's file under systems/."
            )
            yield Problem(files[0], (), message)


def check_stale(review: Review) -> Iterator[Problem]:
    stale = {path for found in review.coverage for path in found.stale}
    orphans = {tool_id for found in review.coverage for tool_id in found.orphans}
    for file in review.files if stale else ():
        if file.document.path in stale and not (file.tool and file.name in orphans):
            message = "it is out of date. Run gen manifests, then gen diff to see what changed."
            yield Problem(file.document, (), message, review.users(file), is_gap=True)


def check_behind(review: Review) -> Iterator[Problem]:
    for found in review.coverage:
        if found.stale:
            first, *others = found.stale
            files = shown(first) + (f" and {len(others)} more" if others else "")
            message = f"gen manifests would change {files}. Run it, and commit the result."
            yield Problem(review.registry.workspace.system_file(found.system), (), message)


def check_adapters(review: Review) -> Iterator[Problem]:
    registry = review.registry
    if registry.problems:
        return  # a stub's tool may be among the files that can't be read
    for path in registry.workspace.adapters.glob("[!_.]*_*.py"):  # a catalog name always holds an underscore
        tool = registry.find(path.stem)
        is_orphan = tool is None or (
            tool.manifest.status == "obsolete" and not waives(tool, "orphan-adapter")
        )
        # People's own helper modules live here too.
        if is_orphan and _DEFINES_RUN.search(read_bytes(path)):
            state = f"{tool.id} is obsolete" if tool else "no tool has this name"
            yield Problem(
                path, (), f"{state}, so the stub never runs. Rename it after its tool, or delete it."
            )


@partial(each_tool, is_gap=True)
def check_arguments(tool: Tool, registry: Registry) -> Iterator[Fault]:
    if f"{tool.catalog_name}.py" in registry.stub_sources.files:  # it may convert any argument
        return
    arguments, parameters = tool.manifest.http.arguments, properties_of(tool.manifest.parameters)
    for name in parameters.keys() - arguments.keys() - tool.manifest.hidden.keys():
        cure = "Give it one, or convert it in a stub from gen adapters."
        yield (
            ("parameters", "properties", name),
            f"{name} has no place in http.arguments, so it is never sent. {cure}",
        )
    for name, argument in arguments.items():
        if argument.place == "path" and name not in parameters:
            message = f"the path needs {name}, which is no parameter. Restore it; hidden can hide it."
            yield ("http", "arguments", name), message
