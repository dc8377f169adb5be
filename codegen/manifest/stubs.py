"""Digests of adapter stubs. A stub runs after the checks and can send anything, so a pin holds its code."""

import ast
import os
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath

from codegen.common.files import read_bytes
from codegen.common.lazy import LazyMap
from codegen.manifest.contract import digest

GENERATED_TYPES = "arguments"
"""The package of argument types, which follows the manifests."""
_TREES_KEPT = 256
_FORWARDS = ast.dump(ast.parse("return await call.forward(call.arguments)").body[0])


class StubSources:
    """`files` are the Python files of the adapters folder, by their path inside it."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self._module = lru_cache(_TREES_KEPT)(self._parse)
        self.has_code = cache(self._has_code)

    @classmethod
    def in_folder(cls, folder: Path) -> "StubSources":
        return cls(
            LazyMap(dict.fromkeys(python_files(folder)), cache(lambda name: read_bytes(folder / name)))
        )

    def digest_of(self, catalog_name: str) -> str | None:
        """Of the stub and the modules beside it that it imports. None if it is absent or only forwards."""
        if not self.has_code(catalog_name):
            return None
        names = [f"{catalog_name}.py"]
        for name in names:  # grows as it goes
            names += [other for other in dict.fromkeys(self._imports(name)) if other not in names]
        return digest([self.files[name].replace(b"\r\n", b"\n") for name in names])

    def only_raises(self, catalog_name: str) -> bool:
        stub = f"{catalog_name}.py"
        return stub in self.files and isinstance(_only_statement(self._module(stub)), ast.Raise)

    def tools_called(self, catalog_name: str) -> Iterator[str]:
        """The ids that a stub gives to `call.tool` as plain text."""
        for statement in self._module(f"{catalog_name}.py") if self.has_code(catalog_name) else ():
            for node in ast.walk(statement):
                match node:
                    case ast.Call(func=ast.Attribute(attr="tool"), args=[ast.Constant(value=str(name)), *_]):
                        yield name

    def _has_code(self, catalog_name: str) -> bool:
        """False if there is no stub, or it only forwards the call, as it did when it was generated."""
        stub = f"{catalog_name}.py"
        return stub in self.files and not _only_forwards(self._module(stub))

    def _parse(self, name: str) -> list[ast.stmt]:
        try:
            return ast.parse(self.files[name]).body
        except (SyntaxError, ValueError):  # the gateway reports it, and its text is still pinned
            return []

    def _imports(self, name: str) -> Iterator[str]:
        for node in (node for statement in self._module(name) for node in ast.walk(statement)):
            if isinstance(node, ast.ImportFrom) and node.level:
                package = PurePosixPath(name).parts[: -node.level]
                for alias in node.names:
                    parts = [*package, *filter(None, (node.module or "").split(".")), alias.name]
                    if parts[0] != GENERATED_TYPES:
                        yield from self._files_along(parts)

    def _files_along(self, parts: list[str]) -> Iterator[str]:
        for length in range(1, len(parts) + 1):
            module = "/".join(parts[:length])
            yield from filter(self.files.__contains__, (f"{module}.py", f"{module}/__init__.py"))


def python_files(folder: Path) -> list[str]:
    """Their paths inside the adapters folder, without the generated types."""
    found: list[str] = []
    for place, folders, names in os.walk(folder):
        folders[:] = [each for each in folders if each not in (GENERATED_TYPES, "__pycache__")]
        inside = "".join(f"{part}/" for part in Path(place).relative_to(folder).parts)
        found += [inside + name for name in names if name.endswith(".py")]
    return found


def _only_statement(module: list[ast.stmt]) -> ast.stmt | None:
    """That of `run` in a stub as it was generated, whatever its comments and docstrings say."""
    match [statement for statement in _code(module) if not _is_standard_import(statement)]:
        case [ast.AsyncFunctionDef(name="run", decorator_list=[], body=body)] if len(_code(body)) == 1:
            return _code(body)[0]
    return None


def _only_forwards(module: list[ast.stmt]) -> bool:
    statement = _only_statement(module)
    return statement is not None and ast.dump(statement) == _FORWARDS


def _code(statements: list[ast.stmt]) -> list[ast.stmt]:
    return [
        each
        for each in statements
        if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
    ]


def _is_standard_import(statement: ast.stmt) -> bool:
    match statement:
        case ast.ImportFrom(level=0, module="codegen.gateway.adapter" | "codegen.common.data" | "typing"):
            return True
        case ast.ImportFrom(level=1, module=str(module)):
            return module.partition(".")[0] == GENERATED_TYPES
    return False
