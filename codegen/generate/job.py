"""What every step of planning one system is given, and the changes that it decides on."""

import re
from collections import Counter
from pathlib import Path

import msgspec
from msgspec import Struct, field

from codegen.common.data import JsonObject, same
from codegen.common.errors import Finding, InputError, shown
from codegen.draft.schemas import SchemaDrafter
from codegen.draft.vocabulary import Vocabulary
from codegen.generate.merge import conflicts
from codegen.generate.merge.ancestors import Ancestor, Ancestors
from codegen.generate.merge.conflicts import Replaced
from codegen.generate.merge.history import History
from codegen.generate.merge.ownership import FileMerge
from codegen.generate.model import Options
from codegen.manifest.base import Base, BaseKey, Encoded, Stamp, without_stamp
from codegen.manifest.documents import Document
from codegen.manifest.plan import Plan
from codegen.manifest.registry import UNREADABLE
from codegen.manifest.system import System
from codegen.manifest.workspace import Workspace
from codegen.spec.model import Spec
from codegen.yamlio.write import dump

_REFERENCE = re.compile(rb'\$ref":"(?:[^"]*/)?([^"/]+)\.yaml"')


class Job(Struct, frozen=True):
    workspace: Workspace
    name: str
    system: System
    spec: Spec
    ancestors: Ancestors
    history: History
    vocabulary: Vocabulary
    schemas: SchemaDrafter
    options: Options
    added: frozenset[str]
    """The keys of the operations that `--add` names."""

    @property
    def base(self) -> Base:
        return self.ancestors.base

    def merge_of(self, document: Document, key: BaseKey, fresh: JsonObject, source: object) -> FileMerge:
        """`key` is where the base holds the file's latest draft."""
        return FileMerge(self.ancestors.of(document, key, fresh), source, self.replaced(key))

    def replaced(self, key: BaseKey) -> Replaced:
        return self.base.get("replaced", " ".join(key)) or []


class Changes(Struct):
    """Each share of the work gets its own, and they are added up."""

    plan: Plan = field(default_factory=Plan)
    base: dict[BaseKey, Encoded] = {}
    """The next merge base."""
    findings: list[Finding] = []
    missing: list[str] = []
    orphans: list[str] = []
    unknown: list[str] = []
    withdrawn: list[str] = []
    risks: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    """By the field names of `Counts`."""
    referenced: set[str] = set()
    """The shared schemas that fresh drafts refer to."""
    still_needed: set[str] = set()
    """The shared schemas that kept files refer to. Without --prune, only obsolete and custom tools are counted."""

    def add(self, other: "Changes") -> None:
        self.plan.add(other.plan)
        self.base |= other.base
        self.referenced |= other.referenced
        self.still_needed |= other.still_needed
        self.findings += other.findings
        self.missing += other.missing
        self.risks.update(other.risks)
        self.counts.update(other.counts)

    def remember(self, key: BaseKey, draft: JsonObject) -> Stamp:
        """Put the draft into the next base."""
        self.base[key] = encoded = msgspec.json.encode(draft)
        self.note_references(encoded)
        return Stamp.of(encoded)

    def note_references(self, encoded_draft: bytes) -> None:
        """Searching the JSON is many times quicker than walking the schemas."""
        self.referenced.update(map(bytes.decode, _REFERENCE.findall(encoded_draft)))

    def create(self, folder: Path, name: str, data: JsonObject, stamp: Stamp, header: str = "") -> None:
        text = header + stamp.line + dump(data)
        self.plan.create(folder, f"{name}.yaml", text.encode())

    def remember_replaced(self, key: BaseKey, replaced: Replaced) -> None:
        if replaced:
            self.base["replaced", " ".join(key)] = msgspec.json.encode(replaced)

    def update(
        self,
        document: Document,
        wanted: JsonObject,
        stamp: Stamp | None = None,
        ancestor: Ancestor | None = None,
        header: str = "",
    ) -> bool:
        """Plan for the file to hold `wanted`, and say whether that changes its data."""
        text = document.text
        if is_changed := not same(wanted, document.data):
            if ancestor and _is_as_drafted(document, ancestor.draft, header):
                text = (header + dump(wanted)).replace("\n", "\r\n" if "\r\n" in text else "\n")
            else:
                from codegen.yamlio.edit import rewrite

                text = rewrite(text, wanted, document.data)
        if stamp and stamp != Stamp.in_text(text):
            text = stamp.put_in(text)
        if text is not document.text:
            self.plan.changed[document.path] = (document.text, text)
            if not is_changed:
                self.plan.incidental.add(document.path)
        self.counts["conflicts"] += sum(
            len(conflicts.open_fields(wanted, key)) for key in (conflicts.KEY, conflicts.SCHEMA_KEY)
        )
        return is_changed

    def warn(self, path: Path, rule: str, message: str) -> None:
        self.findings.append(Finding(shown(path), 0, 0, rule, message, "warning"))

    def report_unreadable(self, error: InputError) -> None:
        self.findings.append(error.finding(UNREADABLE))


def _is_as_drafted(document: Document, draft: JsonObject, header: str) -> bool:
    """Whether the file is exactly as it was generated, so that writing it anew loses no comment or layout."""
    text = without_stamp(document.text).replace("\r\n", "\n")
    return same(document.data, draft) and text == header + dump(draft)
