"""Where each file of a workspace lives."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from codegen.common.errors import InputError
from codegen.common.files import decode, write_file
from codegen.manifest.model import catalog_name

_LOCK_SECONDS = 120


def yaml_names(folder: Path) -> list[str]:
    """The names of the YAML files directly in a folder, in order, without editors' hidden files."""
    try:
        names = sorted(os.listdir(folder)) if folder.is_dir() else []  # noqa: PTH208
    except OSError as error:
        raise InputError(f"can't be read: {error.strerror}. Fix that and run again.", folder) from None
    return [name for name in names if name.lower().endswith((".yaml", ".yml")) and name[0] != "."]


def yaml_files(folder: Path) -> list[Path]:
    return [folder / name for name in yaml_names(folder)]


def file_texts(folder: Path) -> Iterator[tuple[str, str]]:
    """The stem and text of each YAML file that can be read. Searching these is far quicker than parsing."""
    for name in yaml_names(folder):
        with suppress(OSError, InputError):
            with open(f"{folder}/{name}", "rb", 0) as file:  # noqa: PTH123
                content = file.read()
            yield stem_of(name), decode(content, name)


def stem_of(file_name: str) -> str:
    return file_name.rpartition(".")[0]


def _yaml_file(folder: Path, name: str) -> Path:
    short = folder / f"{name}.yml"
    return short if short.exists() else folder / f"{name}.yaml"


@dataclass(frozen=True, slots=True)
class Workspace:
    root: Path

    def system_file(self, system: str) -> Path:
        return _yaml_file(self.root / "systems", system)

    def manifests(self, system: str) -> Path:
        return self.root / "manifests" / system

    def schemas(self, system: str) -> Path:
        return self.root / "schemas" / system

    def base_file(self, system: str) -> Path:
        return self.root / "base" / f"{system}.jsonl"

    def pin_file(self, tool_id: str) -> Path:
        return _yaml_file(self.pins, tool_id)

    def stub_file(self, tool_id: str) -> Path:
        """A catalog name always holds a `_`, so no stub can be taken for app.py or credentials.py."""
        return self.adapters / f"{catalog_name(tool_id)}.py"

    @property
    def pins(self) -> Path:
        return self.root / "pins"

    @property
    def adapters(self) -> Path:
        return self.root / "adapters"

    @property
    def catalog(self) -> Path:
        return self.root / "catalog"

    @property
    def gateway_file(self) -> Path:
        return self.root / "gateway.yaml"

    @property
    def templates(self) -> Path:
        """The user's overrides, laid out like the bundled templates."""
        return self.root / "templates"

    @property
    def words(self) -> Path:
        """The user's additions to the bundled word lists."""
        return self.root / "words"

    def system_names(self) -> list[str]:
        return [path.stem for path in yaml_files(self.root / "systems")]

    def manifest_stems(self) -> set[str]:
        """The tool ids that the manifests are named after. No manifest is read."""
        return {
            stem_of(name) for system in self.system_names() for name in yaml_names(self.manifests(system))
        }

    def require_systems(self) -> list[str]:
        """As `system_names`, for every job but the first `gen manifests`."""
        if names := self.system_names():
            return names
        cure = "Go to the folder that holds yours, give --out, or start one with gen manifests SPEC."
        raise InputError(f"is not a workspace. {cure}", self.root)

    def state(self) -> Path:
        """The folder that git ignores, made on first use."""
        folder = self.root / ".state"
        if not (folder / ".gitignore").exists():
            write_file(folder / ".gitignore", "*\n")
        return folder

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held from reading to writing by every command that changes files people edit."""
        import filelock

        path = self.state() / "lock"
        try:
            held = filelock.FileLock(path).acquire(timeout=_LOCK_SECONDS)
        except filelock.Timeout:
            raise InputError("another gen is changing this workspace. Let it finish.", self.root) from None
        except OSError as error:
            raise InputError(f"can't be written: {error.strerror}. Fix that and run again.", path) from None
        with held:
            yield
