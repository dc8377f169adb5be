"""Importing a workspace's adapters. Each loaded workspace gets a package of its own, so a reload sees edits."""

import importlib
import importlib.machinery
import importlib.util
import inspect
import itertools
import sys
import traceback
from collections.abc import Awaitable, Callable
from functools import cache
from pathlib import Path
from typing import Any

from codegen.common.errors import InputError
from codegen.manifest.workspace import Workspace

AsyncFunction = Callable[..., Awaitable[Any]]

_loads = itertools.count()


class Stubs:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._package = f"_manifestgen_adapters_{next(_loads)}"
        # Once looked up, a stub stays as it was, there or not, whatever is then saved to the disk.
        self._function = cache(self._import)

    def of(self, tool_id: str) -> AsyncFunction | None:
        return self._function(self._workspace.stub_file(tool_id), "run")

    def credentials_hook(self) -> AsyncFunction | None:
        return self._function(self._workspace.adapters / "credentials.py", "credentials_for")

    def unload(self) -> None:
        for name in [name for name in sys.modules if name.partition(".")[0] == self._package]:
            del sys.modules[name]

    def _import(self, path: Path, name: str) -> AsyncFunction | None:
        if not path.is_file():
            return None
        if self._package not in sys.modules:
            spec = importlib.machinery.ModuleSpec(self._package, None, is_package=True)
            spec.submodule_search_locations = [str(path.parent.absolute())]
            sys.modules[self._package] = importlib.util.module_from_spec(spec)
            importlib.invalidate_caches()
        # Cached bytecode goes by the second and the size, so it would hide a quick edit.
        before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            module = importlib.import_module(f"{self._package}.{path.stem}")
        except (Exception, SystemExit) as error:
            raise self._located(error, path) from None
        finally:
            sys.dont_write_bytecode = before
        function: AsyncFunction | None = getattr(module, name, None)
        if not inspect.iscoroutinefunction(function):
            raise InputError(f"has no `async def {name}`. Add it, or delete the file.", path)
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
