"""What a run would do to the disk. The same plan serves writing and `--check`, so they can't disagree."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from codegen.common.errors import InputError
from codegen.common.files import create_folder, read_generated, write_file, write_files


class Plan(Struct):
    """Carried out in the order of the fields. The base comes last, so an interrupted run is simply redone."""

    created: dict[Path, dict[str, bytes]] = {}
    """By folder, then by file name."""
    changed: dict[Path, tuple[str, str]] = {}
    """What the file held when it was read, and what it should hold."""
    moved: dict[Path, Path] = {}
    deleted: list[Path] = []
    generated: dict[Path, bytes] = {}
    """Files that nobody edits."""
    incidental: set[Path] = set()
    """The files in which only a stamp or a checksum changes. `--check` ignores them."""

    def create(self, folder: Path, name: str, content: bytes) -> None:
        self.created.setdefault(folder, {})[name] = content

    def generate(self, path: Path, content: bytes) -> None:
        if not path.exists() or read_generated(path) != content.replace(b"\r\n", b"\n"):
            self.generated[path] = content

    def add(self, other: "Plan") -> None:
        for folder, files in other.created.items():
            self.created.setdefault(folder, {}).update(files)
        self.changed |= other.changed
        self.moved |= other.moved
        self.deleted += other.deleted
        self.generated |= other.generated
        self.incidental |= other.incidental

    def paths(self) -> list[Path]:
        created = (folder / name for folder, files in self.created.items() for name in files)
        return sorted(
            {*created, *self.moved, *self.deleted} | ({*self.changed, *self.generated} - self.incidental)
        )

    def new_files(self, root: Path) -> dict[str, bytes]:
        """What it would write into an empty `root`, by relative path."""
        files = {path.relative_to(root).as_posix(): content for path, content in self.generated.items()}
        for folder, created in self.created.items():
            prefix = folder.relative_to(root).as_posix()
            files |= {f"{prefix}/{name}": content for name, content in created.items()}
        return files

    def apply(self, advance: Callable[[], None]) -> None:
        for folder, files in self.created.items():
            if not create_folder(folder, files):
                write_files({folder / name: content for name, content in files.items()}, durable=False)
            advance()
        seen = {path: before for path, (before, _) in self.changed.items()}
        write_files({path: after for path, (_, after) in self.changed.items()}, seen=seen)
        try:
            for path, target in self.moved.items():
                if path.name.lower() == target.name.lower() or not target.exists():
                    path.rename(target)
            for path in self.deleted:
                path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(
                f"can't be moved or deleted: {error.strerror}. Fix that and run again.", path
            ) from None
        for path, content in self.generated.items():
            write_file(path, content)
