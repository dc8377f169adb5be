"""Importing a workspace's stubs.

They are imported from the very bytes that were compared with the pins, so an edit made since never runs.
Each loaded workspace gets a package of its own, so a reload sees edits.
"""

import ast
import importlib
import importlib.abc
import importlib.util
import inspect
import itertools
import sys
import traceback
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import cache, cached_property
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any

from codegen.common.errors import InputError
from codegen.manifest.model import catalog_name
from codegen.manifest.registry import Registry
from codegen.manifest.stubs import GENERATED_TYPES
from codegen.manifest.tool import Tool

AsyncFunction = Callable[..., Awaitable[Any]]

HOOK_FILE = "credentials.py"
_loads = itertools.count()


class _Importer(importlib.abc.MetaPathFinder, importlib.abc.SourceLoader):  # type: ignore[misc]
    """Serves the modules of one package from `files`, and the generated types from the disk."""

    def __init__(self, package: str, folder: Path, files: Mapping[str, bytes]) -> None:
        self._package, self._folder, self._files = package, folder, files

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if fullname == self._package:
            spec = ModuleSpec(fullname, None, is_package=True)
            spec.submodule_search_locations = [str(self._folder)]
            return spec
        if fullname.startswith(f"{self._package}.") and self.get_filename(fullname):
            return importlib.util.spec_from_loader(fullname, self)
        return None

    def get_filename(self, fullname: str) -> str:
        stem = "/".join(fullname.split(".")[1:])
        for name in (f"{stem}/__init__.py", f"{stem}.py"):
            if name in self._files or (self._folder / name).is_file():
                return str(self._folder / name)
        return ""

    def get_data(self, path: str) -> bytes:
        name = Path(path).relative_to(self._folder).as_posix()
        if name in self._files:
            return self._files[name]
        if not name.startswith(f"{GENERATED_TYPES}/"):
            raise ImportError(f"{name} was added after the workspace was loaded")
        return Path(path).read_bytes()


class Stubs:
    def __init__(self, registry: Registry) -> None:
        self._workspace, self._files = registry.workspace, registry.stub_sources.files
        self._has_code = registry.stub_sources.has_code
        self._package = f"_manifestgen_adapters_{next(_loads)}"
        self._importer = _Importer(self._package, self._workspace.adapters.absolute(), self._files)
        self._function = cache(self._import)

    def of(self, tool_id: str) -> AsyncFunction | None:
        """None also for a stub that only forwards the call, since importing thousands would slow the start."""
        name = catalog_name(tool_id)
        return self._function(f"{name}.py", "run") if self._has_code(name) else None

    def load(self, tools: Iterable[Tool]) -> None:
        """Imports the credentials hook and these tools' stubs now. Raises InputError for the first that is broken."""
        self._function(HOOK_FILE, "credentials_for")
        for tool in tools:
            self.of(tool.id)

    @cached_property
    def credentials_hook(self) -> AsyncFunction | None:
        """None also for a hook that only returns None."""
        hook = self._function(HOOK_FILE, "credentials_for")
        return None if hook is None or _only_returns_none(self._files[HOOK_FILE]) else hook

    def unload(self) -> None:
        if self._importer in sys.meta_path:
            sys.meta_path.remove(self._importer)
        for name in [name for name in sys.modules if name.partition(".")[0] == self._package]:
            del sys.modules[name]

    def _import(self, file: str, name: str) -> AsyncFunction | None:
        if file not in self._files:
            return None
        path = self._workspace.adapters / file
        if self._importer not in sys.meta_path:
            sys.meta_path.insert(0, self._importer)
        try:
            module = importlib.import_module(f"{self._package}.{path.stem}")
        except (Exception, SystemExit) as error:
            raise self._located(error, path) from None
        function: AsyncFunction | None = getattr(module, name, None)
        if not inspect.iscoroutinefunction(function):
            raise InputError(f"has no `async def {name}`. Add it.", path)
        return function

    def _located(self, error: BaseException, path: Path) -> InputError:
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        own = [each for each in places if Path(each[0]).is_relative_to(path.parent.absolute())]
        file, line = own[-1] if own else (str(path), 0)
        problem = f"{type(error).__name__}: {error}".replace(self._package, "adapters")
        return InputError(
            f"can't be imported: {problem}. Correct it, or run gen adapters.", Path(file), line or 0
        )


def _only_returns_none(source: bytes) -> bool:
    match ast.parse(source).body[-1]:
        case ast.AsyncFunctionDef(name="credentials_for", decorator_list=[]) as hook:
            code = hook.body[1:] if ast.get_docstring(hook) else hook.body
            return [ast.unparse(each) for each in code] == ["return None"]
    return False
