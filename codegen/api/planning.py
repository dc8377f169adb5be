"""One system's fresh drafts against its files: the plan of what to write, and what came of it."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from codegen.api.sources import Source
from codegen.common.data import JsonObject, same
from codegen.common.errors import Finding, InputError, shown
from codegen.common.records import read_record, to_record
from codegen.common.yaml_write import dump
from codegen.draft.ids import choose_ids
from codegen.draft.schemas import SchemaDrafter
from codegen.draft.selection import idle_patterns
from codegen.draft.system import draft_system
from codegen.draft.tool import ToolDrafter
from codegen.draft.vocabulary import Vocabulary
from codegen.manifest import conflicts
from codegen.manifest.base import Base, BaseKey
from codegen.manifest.documents import Document
from codegen.manifest.history import Past, read_history
from codegen.manifest.identity import Identity, match
from codegen.manifest.model import catalog_name
from codegen.manifest.parameter_names import moved_addresses, names_by_address
from codegen.manifest.pins import Pin
from codegen.manifest.plan import Plan
from codegen.manifest.regenerate import Merged, merge_file, merge_manifest, retired
from codegen.manifest.registry import UNREADABLE, SchemaFiles
from codegen.manifest.schemas import SchemaSet
from codegen.manifest.survey import Survey, Unselected
from codegen.manifest.system import System
from codegen.manifest.workspace import Workspace, yaml_files
from codegen.spec.model import Operation

MANIFEST_HEADER = "# yaml-language-server: $schema=../../manifest.schema.json\n"
_SYSTEM_HEADER = (
    "# How this system is read and called. Paths start at the workspace; secrets are named, never stored.\n"
)


@dataclass(slots=True)
class SystemResult:
    name: str
    survey: Survey
    plan: Plan = field(default_factory=Plan)
    tool_ids: list[str] = field(default_factory=list)
    risks: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[str] = field(default_factory=Counter)
    """How many manifests were `added`, `updated`, `unchanged`, `made obsolete` or `pruned`."""
    questions: int = 0
    conflicts: int = 0
    findings: list[Finding] = field(default_factory=list)


class SystemPlanner:
    def __init__(
        self, workspace: Workspace, source: Source, prune: bool = False, restore: bool = False
    ) -> None:
        self._workspace, self._source, self._name = workspace, source, source.name
        self._spec = source.reading.spec
        self._prune = prune
        # Deleting the whole folder asks for a new start; deleting one file is a decision.
        self._restore = restore or not yaml_files(workspace.manifests(source.name))
        self._vocabulary = Vocabulary(workspace)
        self._base = Base.read(workspace.base_file(source.name))
        self._new_base: dict[BaseKey, bytes] = {}
        self._staying: list[JsonObject] = []
        self._result = SystemResult(source.name, Survey(source.name), findings=list(source.reading.warnings))
        self._plan = self._result.plan

    def run(self, taken: Collection[str], advance: Callable[[], None]) -> SystemResult:
        """`taken` holds the lower-case catalog names of other systems' tools."""
        for path, content in self._source.copies.items():
            self._plan.generate(path, content)
        system = self._system()
        self._check_selection(system)
        schemas = SchemaDrafter(self._spec, self._name, system.language, self._vocabulary)
        self._tools(system, schemas, taken, advance)
        self._schemas(schemas)
        self._plan.generate(self._workspace.base_file(self._name), Base(self._new_base).to_bytes())
        survey = self._result.survey
        survey.stale = sorted({*self._plan.changed, *self._plan.moved})
        survey.unselected = [
            Unselected(h.method, h.path, h.operation_id, h.summary, h.tags) for h in self._spec.unselected
        ]
        return self._result

    def _system(self) -> System:
        document, settings = self._source.document, self._source.settings
        path = self._workspace.system_file(self._name)
        fresh = {"owner": None} | draft_system(self._spec, self._name, self._vocabulary)
        self._new_base["system", ""] = msgspec.json.encode(fresh)
        if document is None:
            data = settings | {key: value for key, value in fresh.items() if key not in settings}
            self._create(path, _SYSTEM_HEADER + dump(data))
        else:
            merged = merge_file(self._base.get("system", ""), settings, fresh, conflicts.KEY)
            data = {key: merged.data[key] for key in settings | merged.data if key in merged.data}
            self._update(document, Merged(data, merged.clashes, []))
        return to_record(data, System, path)

    def _check_selection(self, system: System) -> None:
        spec, path = self._spec, self._workspace.system_file(self._name)
        idle = idle_patterns(system.select, [*spec.operations, *spec.unselected])
        if spec.unselected and not spec.operations:
            cure = " ".join(idle) or "Every list that is given has to match."
            raise InputError(f"the selection leaves none of {len(spec.unselected)} operations. {cure}", path)
        for sentence in idle:
            self._warn(path, "idle-selection", sentence)

    def _tools(
        self, system: System, schemas: SchemaDrafter, taken: Collection[str], advance: Callable[[], None]
    ) -> None:
        pasts, broken = read_history(self._workspace, self._name, self._base)
        self._result.findings += [error.finding(UNREADABLE) for error in broken]
        operations = self._spec.operations
        now = [
            Identity(h.method, h.path, h.operation_id or "", h.summary)
            for h in (*operations, *self._spec.unselected)
        ]
        pairs = match([past.identity for past in pasts], now)
        living = {operations[new].key: pasts[old] for old, new in pairs.items() if new < len(operations)}
        gone = [past for old, past in enumerate(pasts) if pairs.get(old, len(operations)) >= len(operations)]

        kept = {key: past.tool_id for key, past in living.items()}
        in_use = {path.stem for path in yaml_files(self._workspace.manifests(self._name))}
        in_use |= {document.data["tool_id"] for past in pasts for document in past.documents}
        taken = {*taken, *(catalog_name(tool_id).lower() for tool_id in in_use - set(kept.values()))}
        ids = choose_ids(self._spec, self._name, self._vocabulary, kept, taken)
        names = {
            key: names_by_address(past.documents[0].data) for key, past in living.items() if past.documents
        }
        drafter = ToolDrafter(self._spec, self._name, system, self._vocabulary, schemas, ids, names)
        self._result.tool_ids = list(ids.values())

        for operation in operations:
            past = living.get(operation.key)
            fresh = drafter.draft(operation)
            if past and past.documents:
                self._merge_tool(operation, past, fresh, drafter, names[operation.key])
            elif past and past.is_broken:
                self._keep_base(past)
            else:
                self._new_base["tool", operation.key] = msgspec.json.encode(fresh)
                self._add_tool(operation, fresh, was_deleted=past is not None)
            advance()
        for past in gone:
            self._retire(past)

    def _add_tool(self, operation: Operation, fresh: JsonObject, was_deleted: bool) -> None:
        path = self._workspace.manifests(self._name) / f"{fresh['tool_id']}.yaml"
        self._result.survey.missing.append(operation.key)
        if was_deleted and not self._restore:
            cure = "Exclude the operation, or bring the draft back with gen manifests --restore."
            self._warn(
                path,
                "deleted-manifest",
                f"{operation.key} has no manifest since this one was deleted. {cure}",
            )
        else:
            self._create(path, MANIFEST_HEADER + dump(fresh))
            self._count(fresh, "added")

    def _merge_tool(
        self, operation: Operation, past: Past, fresh: JsonObject, drafter: ToolDrafter, names: dict[str, str]
    ) -> None:
        base = past.base(self._base)
        if (
            base
            and (moves := moved_addresses(base, fresh))
            and not _is_pristine(past.documents[0], base, MANIFEST_HEADER)
        ):
            # The parameter keeps its name, and with it all that people wrote about it.
            names |= {new: names[old] for new, old in moves.items() if old in names}
            fresh = drafter.draft(operation)
        self._new_base["tool", operation.key] = msgspec.json.encode(fresh)
        for document in past.documents:
            tool_id = document.data["tool_id"]
            old_id = past.drafted_id if document is past.documents[0] else tool_id
            merged = merge_manifest(base, document.data, fresh, self._pin(old_id, tool_id))
            changed = self._update(document, merged, base, MANIFEST_HEADER)
            target = document.path.with_name(f"{tool_id}.yaml")
            if (
                target.name != document.path.name
                and not target.exists()
                and target not in self._plan.moved.values()
            ):
                self._plan.moved[document.path] = target
            self._count(
                merged.data, "updated" if changed or document.path in self._plan.moved else "unchanged"
            )

    def _pin(self, old_id: str, tool_id: str) -> Pin | None:
        """The tool's pin, which follows it when a person renames it."""
        path, old_path = self._workspace.pin_file(tool_id), self._workspace.pin_file(old_id)
        try:
            if old_id != tool_id and old_path.exists() and not path.exists():
                document = Document.read(old_path)
                self._update(document, Merged(document.data | {"tool_id": tool_id}, [], []))
                self._plan.moved[old_path], path = path, old_path
            return read_record(path, Pin) if path.exists() else None
        except InputError as error:
            self._result.findings.append(error.finding(UNREADABLE))
            return None

    def _retire(self, past: Past) -> None:
        is_by_hand = past.base_key is None
        for document in past.documents:
            is_obsolete = document.data.get("status") == "obsolete"
            if self._prune and (is_obsolete or not is_by_hand):
                pin = self._workspace.pin_file(document.data["tool_id"])
                self._plan.deleted += [document.path, *filter(Path.exists, [pin])]
                self._result.outcomes["pruned"] += 1
                continue
            self._staying.append(document.data)
            if not is_obsolete:
                self._result.survey.orphans.append(document.data["tool_id"])
                if not is_by_hand:
                    self._update(document, Merged(retired(document.data), [], []))
                    self._result.outcomes["made obsolete"] += 1
        if past.is_broken or (past.documents and not self._prune):
            self._keep_base(past)

    def _keep_base(self, past: Past) -> None:
        if past.base_key is not None:
            key = past.identity.key
            if ("tool", key) in self._new_base:  # another operation has moved to its path
                key = f"{key} ({past.drafted_id})"
            self._new_base["tool", key] = self._base.encoded["tool", past.base_key]

    def _schemas(self, drafter: SchemaDrafter) -> None:
        folder = self._workspace.schemas(self._name)
        files = SchemaFiles(folder)
        drafts: dict[str, JsonObject] = {}
        while waiting := drafter.referenced - drafts.keys():
            drafts |= {name: drafter.shared(name) for name in sorted(waiting)}
        unused = {
            name: draft
            for (kind, name), draft in self._base.encoded.items()
            if kind == "schema" and name not in drafts and name in files
        }
        by_draft = {draft: name for name, draft in unused.items()}
        by_case = {name.lower(): name for name in files if name not in drafts}
        for name, fresh in drafts.items():
            path = folder / f"{name}.yaml"
            encoded = self._new_base["schema", name] = msgspec.json.encode(fresh)
            # A schema that the spec only renamed keeps its file, and so what people filled in.
            old_name = (
                name if name in files else by_case.pop(name.lower(), None) or by_draft.pop(encoded, None)
            )
            if old_name is None or folder / f"{old_name}.yaml" in self._plan.moved:
                self._create(path, dump(fresh) or "{}\n")
                continue
            try:
                document = files.document(old_name)
            except InputError as error:
                self._result.findings.append(error.finding(UNREADABLE))
                self._new_base["schema", name] = self._base.encoded.get(("schema", name), b"{}")
                continue
            base = self._base.get("schema", old_name)
            merged = merge_file(base, document.data, fresh, conflicts.SCHEMA_KEY)
            self._update(document, merged, base)
            self._staying.append(merged.data)
            if old_name != name:
                self._plan.moved[document.path] = path
                unused.pop(old_name, None)
        self._leave_or_prune(unused, files)

    def _leave_or_prune(self, unused: dict[str, bytes], files: SchemaFiles) -> None:
        can_tell = self._prune and not any(each.rule == UNREADABLE for each in self._result.findings)
        roots = (
            [part for data in self._staying for part in (data, data.get("parameters"), data.get("returns"))]
            if can_tell
            else []
        )
        needed = set(SchemaSet(files).reach(*(root for root in roots if isinstance(root, dict))))
        for name, draft in unused.items():
            if can_tell and name not in needed:
                self._plan.deleted.append(files.document(name).path)
            else:
                self._new_base["schema", name] = draft

    def _create(self, path: Path, text: str) -> None:
        self._plan.created[path] = text.encode()
        self._result.questions += text.count("TODO:")

    def _update(
        self, document: Document, merged: Merged, base: JsonObject | None = None, header: str = ""
    ) -> bool:
        text = document.text
        if not same(merged.data, document.data):
            if base and _is_pristine(document, base, header):
                text = (header + dump(merged.data)).replace("\n", "\r\n" if "\r\n" in text else "\n")
            else:
                from codegen.common.yaml_edit import rewrite

                text = rewrite(text, merged.data)
            self._plan.changed[document.path] = (document.text.encode(), text.encode())
        for fact in merged.overruled:
            self._warn(
                document.path,
                "wire-fact",
                f"the spec owns this, so it replaces {fact}. Correct the spec with an overlay.",
            )
        self._result.questions += text.count("TODO:")
        self._result.conflicts += sum(
            len(conflicts.open_fields(merged.data, key)) for key in (conflicts.KEY, conflicts.SCHEMA_KEY)
        )
        return text is not document.text

    def _count(self, manifest: JsonObject, outcome: str) -> None:
        self._result.outcomes[outcome] += 1
        self._result.risks[str(manifest.get("risk_level"))] += 1
        if self._prune:
            self._staying.append(manifest)

    def _warn(self, path: Path, rule: str, message: str) -> None:
        self._result.findings.append(Finding(shown(path), 0, 0, rule, message, "warning"))


def _is_pristine(document: Document, base: JsonObject, header: str) -> bool:
    return same(document.data, base) and document.text.replace("\r\n", "\n") == header + dump(base)
