"""What a system's manifests and merge base remember of each operation."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from codegen.common.errors import InputError
from codegen.common.parallel import in_shares
from codegen.generate.merge.identity import Identity, match
from codegen.generate.merge.parameter_names import names_by_address
from codegen.manifest.base import Base, BaseKey, Stamp
from codegen.manifest.documents import Document
from codegen.manifest.model import ToolId
from codegen.manifest.workspace import yaml_files
from codegen.spec.model import Spec


class _Http(Struct):
    method: str
    path: str
    operation_id: str | None = None


class ManifestHeader(Struct):
    """The keys that say which operation a manifest or a draft is for."""

    tool_id: ToolId
    http: _Http | None = None
    name: object = ""
    custom: bool | None = False

    @property
    def identity(self) -> Identity:
        http = self.http or _Http("", "")
        return Identity(http.method, http.path, http.operation_id or "", str(self.name))


class ManifestSummary(Struct):
    """What planning keeps of a manifest, since those of a large workspace don't fit in memory at once."""

    header: ManifestHeader
    parameter_names: dict[str, str]
    """By address."""
    unedited: Stamp | None
    """Its stamp, if it still holds exactly that draft."""


class ManifestSummaries:
    def __init__(self) -> None:
        self._summaries: dict[str, ManifestSummary] = {}

    def of(self, path: Path) -> ManifestSummary:
        if (known := self._summaries.get(str(path))) is not None:
            return known
        document = Document.read(path)
        header = document.as_record(ManifestHeader)
        if not (header.http or header.custom):
            raise InputError(
                "http is missing. Restore it, or write custom: true for a tool of your own.", path, 1
            )
        stamp = Stamp.in_text(document.text)
        is_unedited = stamp == Stamp.of(msgspec.json.encode(document.data))
        names = names_by_address(document.data) if header.http else {}
        return ManifestSummary(header, names, stamp if is_unedited else None)

    def preload(self, paths: Sequence[Path]) -> None:
        def readable(share: Sequence[Path]) -> dict[str, ManifestSummary]:
            summaries = {}
            for path in share:
                with suppress(InputError):  # which `of` raises again
                    summaries[str(path)] = self.of(path)
            return summaries

        for summaries in in_shares(readable, paths):
            self._summaries |= summaries


class PastOperation(Struct):
    """One operation as it was last seen."""

    identity: Identity
    drafted_id: str
    base_key: str | None = None
    """None for a manifest that has no base."""
    files: dict[Path, ManifestSummary] = {}
    """Its manifest, then any copies that people made of it. Empty if the file was deleted or is broken."""
    is_broken: bool = False

    @property
    def key_in_base(self) -> BaseKey:
        return "tool", self.base_key or self.identity.key

    @property
    def tool_id(self) -> str:
        return self.first.header.tool_id if self.files else self.drafted_id

    @property
    def first(self) -> ManifestSummary:
        return next(iter(self.files.values()))


class History(Struct, frozen=True):
    by_operation: dict[str, PastOperation]
    """By `Operation.key`, for the operations of the current spec, selected or not."""
    gone: list[PastOperation]
    """Those that the spec no longer has."""
    custom: list[Document]
    broken: list[InputError]
    """Why some manifests can't be read."""
    ids_in_use: set[str]


def read_history(folder: Path, spec: Spec, base: Base, known: ManifestSummaries) -> History:
    decoder = msgspec.json.Decoder(ManifestHeader)
    drafts = {key: decoder.decode(draft) for (kind, key), draft in base.encoded.items() if kind == "tool"}
    pasts = [PastOperation(draft.identity, draft.tool_id, key) for key, draft in drafts.items()]
    by_id = {past.drafted_id: past for past in pasts}
    paths = yaml_files(folder)
    summaries, broken = {}, []
    for path in paths:
        try:
            summaries[path] = known.of(path)
        except InputError as error:
            broken.append(error)
            if path.stem in by_id:
                by_id[path.stem].is_broken = True
    custom = [Document.read(path) for path, each in summaries.items() if each.header.custom]
    pasts += _assign({path: each for path, each in summaries.items() if not each.header.custom}, pasts)

    operations = (*spec.operations, *spec.unselected) if pasts else ()
    now = [Identity(each.method, each.path, each.operation_id or "", each.summary) for each in operations]
    pairs = match([past.identity for past in pasts], now)
    ids = [each.header.tool_id for each in summaries.values()]
    by_operation = {operations[new].key: pasts[old] for old, new in pairs.items()}
    for document in custom:  # a manifest that was made custom takes its id with it
        if (past := by_id.get(document.data["tool_id"])) and not past.files:
            by_operation = {key: each for key, each in by_operation.items() if each is not past}
    gone = [past for old, past in enumerate(pasts) if old not in pairs]
    return History(by_operation, gone, custom, broken, {*ids, *(path.stem for path in paths)})


def _assign(manifests: dict[Path, ManifestSummary], pasts: list[PastOperation]) -> list[PastOperation]:
    """Attach each manifest to its operation. Returns the operations that the base does not know."""
    by_id = {past.drafted_id: past for past in pasts}
    by_key = {past.base_key: past for past in pasts}
    unmatched = []
    for path, summary in manifests.items():
        identity, past = summary.header.identity, by_id.get(summary.header.tool_id)
        owner = by_key.get(identity.key)
        # Its id may have been handed over from another tool, or its path changed by an interrupted run.
        is_same = past and (owner in (None, past) or past.identity.key == identity.key)
        if past and (is_same or (identity.id_stem and identity.id_stem == past.identity.id_stem)):
            past.files[path] = summary
        else:
            unmatched.append((path, summary))
    new = []
    for path, summary in unmatched:
        identity = summary.header.identity
        renamed = by_id.get(path.stem)
        past = by_key.get(identity.key) or (renamed if renamed and not renamed.files else None)
        if past is None:
            past = by_key[identity.key] = PastOperation(identity, summary.header.tool_id)
            new.append(past)
        past.files[path] = summary
    return new
