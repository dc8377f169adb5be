"""A spec's files to typed operations."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from codegen.common import media
from codegen.common.data import Schema, as_map
from codegen.common.errors import Finding, shown
from codegen.common.files import checksum
from codegen.spec import security
from codegen.spec.diagnostics import Diagnostics
from codegen.spec.model import Operation, OperationSummary, SecurityScheme, Spec
from codegen.spec.operations import OperationReader
from codegen.spec.paths import FoundOperation, extensions_of, find_operations
from codegen.spec.references import References, Sources
from codegen.spec.schemas import SchemaReader
from codegen.spec.servers import base_url
from codegen.spec.source import Source, check_is_spec, text_of

_ROOT_EXTENSIONS = ("x-wrapper", "x-error-codes")


class Reading(msgspec.Struct, frozen=True):
    spec: Spec
    warnings: list[Finding]
    checksums: dict[Path, int]
    """Of each file that was read, overlays too."""


def read_spec(
    path: Path,
    *,
    project: Path,
    overlays: Sequence[Path] = (),
    allow_refs: Sequence[str] = (),
    selected: Callable[[OperationSummary], bool] | None = None,
    content: Mapping[Path, bytes] | None = None,
    root: Source | None = None,
) -> Reading:
    """References may open files in `project`, beside the spec, and in the folders and hosts of `allow_refs`.

    `content` stands in for files that are not on disk yet. `root` is the file at `path`, if it has been read.
    """
    sources = Sources(path, project, allow_refs, content or {}, root)
    root, diagnostics = sources.root, Diagnostics()
    overlay_files = [Source(each, (content or {}).get(each)) for each in overlays]
    if overlays and as_map(root.data):
        from codegen.spec.overlay import apply_overlays

        apply_overlays(root, overlay_files, diagnostics)
    check_is_spec(root)
    references = References(sources, diagnostics)
    chosen, unselected = [], []
    for entry in find_operations(references):
        if selected is None or selected(entry.summary):
            chosen.append(entry)
        else:
            unselected.append(entry.summary)
    operations, named = _read_operations(chosen, references)

    schemes = security.security_schemes(references)
    used = {name for each in operations for option in each.security for name in option}
    for name in sorted(used - schemes.keys()):
        schemes[name] = SecurityScheme("other")
        message = f"The security scheme {name} is not defined. Set its credential in the system's file."
        diagnostics.warn((root, "security"), "undefined-security", message)
    info = as_map(references.follow(root.data.get("info"), (root, "info"))[0])
    spec = Spec(
        text_of(info.get("title")),
        text_of(info.get("description")),
        base_url(root.data),
        schemes,
        operations,
        tuple(unselected),
        named,
        extensions_of({key: root.data[key] for key in _ROOT_EXTENSIONS if key in root.data}),
    )
    files = [*sources.opened, *overlay_files]
    checksums = {each.address: checksum(each.content) for each in files if isinstance(each.address, Path)}
    return Reading(spec, sorted({*diagnostics.warnings, *_repeated_keys(sources)}), checksums)


def _read_operations(
    chosen: list[FoundOperation], references: References, xml: bool = False
) -> tuple[tuple[Operation, ...], dict[str, Schema]]:
    schemas = SchemaReader(references, xml=xml)
    operations = list(map(OperationReader(references, schemas).read, chosen))
    if not xml and _needs_xml_names(operations):
        return _read_operations(chosen, references, xml=True)
    named = schemas.finish()
    references.diagnostics.propagate()
    pairs = zip(operations, chosen, strict=True)
    return tuple(replace(each, flaws=tuple(entry.flaws.reasons)) for each, entry in pairs), named


def _needs_xml_names(operations: list[Operation]) -> bool:
    """`xml` keywords are noise unless a body is XML, or replies are and no body is JSON."""
    types = {each.body.content_type for each in operations if each.body}
    if not any("json" in each for each in types):
        types |= {each.response.content_type or "" for each in operations if each.response}
    return any(media.essence(each).endswith("xml") for each in types)


def _repeated_keys(sources: Sources) -> Iterator[Finding]:
    for source in sources.opened:
        for key, line, column in source.repeats:
            message = f"{key} is written twice. Where they differ, the later value is used; keep one."
            yield Finding(shown(source.address), line, column, "repeated-key", message, "warning")
