"""A workspace's files now and at a git ref, from two git processes and no checkout."""

import hashlib
import os
import subprocess
from pathlib import Path

from codegen.common.errors import InputError
from codegen.common.files import read_bytes
from codegen.manifest.stubs import GENERATED_TYPES, python_files
from codegen.manifest.workspace import Workspace, yaml_names

Files = dict[str, bytes]
"""Content by path inside the workspace, with `/`."""

_DEPTHS = {"systems": 2, "pins": 2, "manifests": 3, "schemas": 3}
ROLES_FILE = "gateway.yaml"
RISK_WORDS = "words/risk.yaml"
ADAPTERS = "adapters/"


def files_now(workspace: Workspace) -> Files:
    folders = {"systems": workspace.root / "systems", "pins": workspace.pins}
    for system in workspace.system_names():
        folders[f"manifests/{system}"] = workspace.manifests(system)
        folders[f"schemas/{system}"] = workspace.schemas(system)
    files = {
        f"{place}/{name}": _content_of(folder, name)
        for place, folder in folders.items()
        for name in yaml_names(folder)
    }
    files |= {
        ADAPTERS + name: read_bytes(workspace.adapters / name) for name in python_files(workspace.adapters)
    }
    for name, path in ((ROLES_FILE, workspace.gateway_file), (RISK_WORDS, workspace.root / RISK_WORDS)):
        if path.exists():
            files[name] = read_bytes(path)
    return files


def _content_of(folder: Path, name: str) -> bytes:
    """Without making a Path, which would double the time."""
    try:
        with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
            return file.read()
    except OSError as error:
        raise InputError(f"can't be read: {error.strerror}. Check the path.", folder / name) from None


def files_at(ref: str, root: Path, now: Files) -> Files:
    """Only the files that differ from `now` are fetched; the others are the very same bytes objects."""
    if not ref or ref.startswith("-"):
        raise InputError(f"{ref!r} is no git ref. Name a branch, tag or commit.")
    files: Files = {}
    wanted: dict[str, bytes] = {}
    listing = _git(root, ref, ["ls-tree", "-r", "-z", ref, "--", *_DEPTHS, ADAPTERS, ROLES_FILE, RISK_WORDS])
    for entry in listing.split(b"\0")[:-1]:
        facts, _, raw_name = entry.partition(b"\t")
        _, kind, digest = facts.split()
        if kind == b"blob" and _is_read(name := os.fsdecode(raw_name)):
            if name in now and _is_blob(now[name], digest):
                files[name] = now[name]
            else:
                wanted[name] = digest
    blobs = _git(root, ref, ["cat-file", "--batch"], b"\n".join([*wanted.values(), b""])) if wanted else b""
    start = 0
    for name in wanted:
        header_end = blobs.index(b"\n", start)
        size = blobs[start:header_end].split()[-1]
        if not size.isdigit():
            raise InputError(f"git has no content for {name} at {ref}. Fetch that ref in full.")
        start = header_end + 1 + int(size) + 1
        files[name] = blobs[header_end + 1 : start - 1]
    return files


def _is_read(name: str) -> bool:
    if name.startswith(ADAPTERS):
        return name.endswith(".py") and not name.startswith(f"{ADAPTERS}{GENERATED_TYPES}/")
    parts = name.split("/")
    is_yaml = name.lower().endswith((".yaml", ".yml")) and parts[-1][0] != "."
    return name in (ROLES_FILE, RISK_WORDS) or (is_yaml and len(parts) == _DEPTHS.get(parts[0]))


def _is_blob(content: bytes, digest: bytes) -> bool:
    """Whether git would store the file under this name. A Windows checkout has turned LF into CRLF."""
    content = content.replace(b"\r\n", b"\n") if b"\r" in content else content
    algorithm = "sha1" if len(digest) == 40 else "sha256"
    blob = hashlib.new(algorithm, b"blob %d\0%b" % (len(content), content), usedforsecurity=False)
    return blob.hexdigest().encode() == digest


def _git(root: Path, ref: str, arguments: list[str], given: bytes = b"") -> bytes:
    try:
        done = subprocess.run(["git", *arguments], cwd=root, input=given, capture_output=True, check=False)
    except OSError as error:
        raise InputError(f"git can't be run: {error.strerror}. Install it, or put it on PATH.") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
        cure = "The workspace must be in a git repository with that branch, tag or commit; in CI, fetch it first."
        raise InputError(f"can't be compared with {ref}: {said.rstrip('.')}. {cure}", root)
    return done.stdout
