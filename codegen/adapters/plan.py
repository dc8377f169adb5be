"""The files of the adapters folder: what they should hold, and bringing them up to date."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from codegen.adapters.source import LINE, docstring_line, literal, module_name, unused
from codegen.adapters.types import TypeModule
from codegen.common.files import create_folder, read_generated, write_files
from codegen.common.parallel import each_of
from codegen.common.rendering import Templates
from codegen.manifest.registry import Registry, load_registry
from codegen.manifest.stubs import GENERATED_TYPES
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace

_HEADER = b"# Written by `gen adapters`, which overwrites it."

_Files = dict[str, bytes]
"""By their path inside the adapters folder."""


@dataclass(frozen=True, slots=True)
class AdapterChanges:
    tools: int
    """How many have a stub."""
    created: list[Path]
    """Stubs and the app, which are people's from now on."""
    regenerated: list[Path]
    removed: list[Path]
    """Types whose tool is gone."""
    orphans: list[Path]
    """Stubs whose tool is gone. They are left alone."""

    @property
    def changed(self) -> list[Path]:
        return [*self.created, *self.regenerated, *self.removed]


def update_adapters(
    workspace: Workspace, patterns: Sequence[str], drafts: bool, check: bool
) -> AdapterChanges:
    """Stubs for the tools that are asked for, and argument types for those and for every stub that exists."""
    folder = workspace.adapters
    paths = sorted((folder / GENERATED_TYPES).glob("*.py"))
    on_disk = {f"{GENERATED_TYPES}/{path.name}": read_generated(path) for path in paths}
    typed = [path.stem for path in paths if not path.stem.startswith("_")]
    registry = load_registry(workspace, only=[*patterns, *typed] if patterns else ())
    registry.require_readable()  # or a broken tool's types would be taken for leftovers
    present = registry.stub_sources.files
    statuses = {"ready", "needs_adapting", *(["draft"] if drafts else [])}
    named = set(registry.matching(patterns))
    tools = [
        tool
        for tool in registry.tools.values()
        if f"{tool.catalog_name}.py" in present
        or (tool in named if patterns else tool.manifest.status in statuses)
    ]
    templates = Templates(workspace.templates)
    templates.environment.filters["literal"] = literal
    types = _argument_types(registry, tools, templates)
    stubs = _missing_stubs(tools, present, templates, with_app=not patterns)
    # Where names ignore letter case, a stub may stand under another spelling.
    created = {name: content for name, content in stubs.items() if not (folder / name).exists()}
    regenerated = {name: content for name, content in types.items() if on_disk.get(name) != content}
    leftovers = [
        Path(name) for name, text in on_disk.items() if name not in types and text.startswith(_HEADER)
    ]
    changes = AdapterChanges(
        tools=len(tools),
        created=[folder / name for name in created],
        regenerated=[folder / name for name in regenerated],
        removed=[folder / path for path in leftovers if path.name not in present],
        orphans=[folder / path.name for path in leftovers if path.name in present],
    )
    # Types come first, so that a running gateway never reloads a stub without them.
    if not (check or create_folder(folder, regenerated | created)):
        for path in changes.removed:
            path.unlink()
        write_files({folder / name: text for name, text in (regenerated | created).items()}, durable=False)
    return changes


def _missing_stubs(
    tools: list[Tool], present: Collection[str], templates: Templates, with_app: bool
) -> _Files:
    # The hook comes only with a new app.py, so that a lost hook is not replaced by one that does nothing.
    names = ["__init__.py", *(("app.py", "credentials.py") if with_app and "app.py" not in present else ())]
    files = {name: templates.render(f"adapters/{name}.j2").encode() for name in names if name not in present}
    for tool in tools:
        if (name := f"{tool.catalog_name}.py") not in present:
            title = docstring_line(f"{tool.id}: {tool.manifest.name}", LINE - 3)
            files[name] = templates.render("adapters/stub.py.j2", tool=tool, title=title, line=LINE).encode()
    return files


def _argument_types(registry: Registry, tools: list[Tool], templates: Templates) -> _Files:
    modules: list[tuple[TypeModule, str]] = []
    taken: set[str] = set()
    for system in registry.systems:
        if not (own := [tool for tool in tools if tool.system_name == system]):
            continue
        shared = TypeModule(unused(module_name(system), taken), own[0].schemas)
        for tool in own:
            module = TypeModule(tool.catalog_name, tool.schemas, shared)
            module.add_object("Arguments", tool.visible_parameters)
            modules.append((module.finish(), f"{tool.id}: its arguments."))
        if shared.finish().typed_dicts or shared.aliases:
            modules.append((shared, "The schemas that one system's tools share."))

    def render(item: tuple[TypeModule, str]) -> tuple[str, bytes]:
        module, about = item
        shared = module.shared.name if module.shared and module.shared.name in module.uses() else None
        text = templates.render("adapters/arguments.py.j2", module=module, about=about, shared=shared)
        return f"{GENERATED_TYPES}/{module.name}.py", _HEADER + f"\n{text}".encode()

    return {f"{GENERATED_TYPES}/__init__.py": _HEADER + b"\n"} | dict(each_of(render, modules))
