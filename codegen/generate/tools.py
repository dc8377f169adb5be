"""Planning the manifests: each operation's is added or merged, and those with no operation retire."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

import msgspec

from codegen.common.data import JsonObject, same
from codegen.common.errors import InputError
from codegen.common.parallel import in_shares
from codegen.draft.ids import choose_ids
from codegen.draft.tool import ToolDrafter
from codegen.draft.vocabulary import Vocabulary
from codegen.generate.job import Changes, Job
from codegen.generate.merge.ancestors import Ancestor
from codegen.generate.merge.history import History, PastOperation
from codegen.generate.merge.ownership import ToolMentions, retired
from codegen.generate.merge.parameter_names import moved_addresses
from codegen.generate.sources import SystemSource
from codegen.manifest.documents import MANIFEST_HEADER, Document, plain_word
from codegen.manifest.model import catalog_name
from codegen.manifest.pins import Pin
from codegen.manifest.workspace import yaml_files
from codegen.schema.walk import references
from codegen.spec.model import Operation, Spec
from codegen.yamlio.records import read_record

_BATCH = 32


class ToolIds:
    """Maps from `Operation.key` to tool id.

    A first run chooses ids among the selected operations, which keeps them short. Later ones are chosen among
    all of the spec's operations, so an operation gets the same id whatever is selected with it.
    """

    def __init__(
        self, source: SystemSource, history: History, vocabulary: Vocabulary, taken: Collection[str]
    ) -> None:
        """`taken` holds the lower-case catalog names of other systems' tools."""
        self._source, self._history, self._vocabulary, self._taken = source, history, vocabulary, taken
        self.kept = {key: past.tool_id for key, past in history.by_operation.items()}

    def of_selected(self, spec: Spec) -> dict[str, str]:
        keys = [operation.key for operation in spec.operations]
        if all(key in self.kept for key in keys):
            ids = self.kept
        elif self.kept or self._source.settings.add or self._source.settings.remove:
            ids = self.of_all
        else:
            ids = self._choose(spec)
        return {key: ids[key] for key in keys}

    @cached_property
    def of_all(self) -> dict[str, str]:
        return self._choose(self._source.whole_spec)

    def _choose(self, spec: Spec) -> dict[str, str]:
        others = self._history.ids_in_use - set(self.kept.values())
        taken = {*self._taken, *(catalog_name(tool_id).lower() for tool_id in others)}
        return choose_ids(spec, self._source.name, self._vocabulary, self.kept, taken)


class ToolPlanner:
    def __init__(self, job: Job, ids: Mapping[str, str]) -> None:
        """`ids` has the tool id of each selected operation."""
        self._job, self.ids = job, ids
        self._folder = job.workspace.manifests(job.name)
        self._pinned = {path.stem for path in yaml_files(job.workspace.pins)}
        history = job.history
        pasts = [*history.by_operation.values(), *history.gone]
        # Deleting every manifest asks for a new start; deleting one is a decision.
        self._restore = job.options.restore or not (history.broken or any(past.files for past in pasts))
        self._living = {key: past for key, past in history.by_operation.items() if key in ids}
        self._mentions = ToolMentions(
            known={*self.ids.values(), *(past.drafted_id for past in pasts)},
            added={tool_id for key, tool_id in self.ids.items() if key not in self._living},
        )
        self._names = {key: past.first.parameter_names for key, past in self._living.items() if past.files}
        self._drafter = ToolDrafter(
            job.spec, job.name, job.system, job.vocabulary, job.schemas, self.ids, self._names
        )

    def plan(self, changes: Changes) -> None:
        history = self._job.history
        for error in history.broken:
            changes.report_unreadable(error)
            changes.counts["unreadable"] += 1
        for share in in_shares(self._plan_share, self._job.spec.operations):
            changes.add(share)
        for document in history.custom:
            self._note_needed(document.data, changes)
        for past in history.gone:
            self._retire(past, changes)
        for key, past in history.by_operation.items():
            if key not in self._living:
                self._retire(past, changes, is_in_spec=True)

    def risk_of(self, operation: Operation) -> str:
        """The risk level that the operation's manifest has once it is planned."""
        past, fresh = self._living.get(operation.key), self._drafter.draft(operation).as_data()
        if past and past.files:
            self._merge(operation, past, fresh, changes := Changes())
            return next(iter(changes.risks))
        return str(fresh["risk_level"])

    def _plan_share(self, operations: Sequence[Operation]) -> Changes:
        changes = Changes()
        for operation, fresh in self._drafts(operations):
            past = self._living.get(operation.key)
            if past and past.files:
                if not self._plan_unchanged(operation, past, fresh, changes):
                    self._merge(operation, past, fresh, changes)
            elif past and past.is_broken:
                changes.note_references(msgspec.json.encode(fresh))
                self._keep_base(past, changes)
            else:
                self._add(operation, fresh, past is not None and not self._is_restored(operation), changes)
            self._job.options.progress("drafting")
        return changes

    def _drafts(self, operations: Sequence[Operation]) -> Iterator[tuple[Operation, JsonObject]]:
        """A few at a time, since taking turns with the YAML writer slows both down."""
        for start in range(0, len(operations), _BATCH):
            yield from [
                (each, self._drafter.draft(each).as_data()) for each in operations[start : start + _BATCH]
            ]

    def _is_restored(self, operation: Operation) -> bool:
        return self._restore or operation.key in self._job.added

    def _add(self, operation: Operation, fresh: JsonObject, stays_deleted: bool, changes: Changes) -> None:
        stamp = changes.remember(("tool", operation.key), fresh)
        changes.missing.append(operation.key)
        if stays_deleted:
            cure = "Leave it out with gen manifests --remove, or bring the draft back with --restore."
            message = f"{operation.key} has no manifest since this one was deleted. {cure}"
            changes.warn(self._folder / f"{fresh['tool_id']}.yaml", "deleted-manifest", message)
        else:
            changes.create(self._folder, fresh["tool_id"], fresh, stamp, MANIFEST_HEADER)
            self._count(fresh, "added", changes)

    def _plan_unchanged(
        self, operation: Operation, past: PastOperation, fresh: JsonObject, changes: Changes
    ) -> bool:
        """Count the manifest as unchanged if it holds exactly the fresh draft, and say whether it does."""
        names = [path.name for path in past.files]
        if names != [f"{past.drafted_id}.yaml"] or past.base_key != operation.key:
            return False
        if (
            changes.remember(("tool", operation.key), fresh) != past.first.unedited
            or past.tool_id != past.drafted_id
        ):
            return False
        changes.remember_replaced(past.key_in_base, self._job.replaced(past.key_in_base))
        self._count(fresh, "unchanged", changes)
        return True

    def _merge(self, operation: Operation, past: PastOperation, fresh: JsonObject, changes: Changes) -> None:
        documents = list(map(Document.read, past.files))
        first = documents[0]
        merges = [self._job.merge_of(each, past.key_in_base, fresh, operation) for each in documents]
        base = merges[0].ancestor.draft if merges[0].ancestor else None
        if base and (moves := moved_addresses(base, fresh)) and not same(first.data, base):
            # The parameter keeps its name, and with it all that people wrote about it.
            names = self._names[operation.key]
            names |= {new: names[old] for new, old in moves.items() if old in names}
            fresh = self._drafter.draft(operation).as_data()
        stamp = changes.remember(("tool", operation.key), fresh)
        for document, merge in zip(documents, merges, strict=True):
            tool_id, ancestor = document.data["tool_id"], merge.ancestor
            pin = self._pin(past.drafted_id if document is first else tool_id, tool_id, changes)
            if ancestor and "x-agent" not in operation.extensions:  # what the API's owner rewrites is news
                seen = self._mentions.adjusted_base(ancestor.draft, document.data, fresh)
                merge.ancestor = ancestor._replace(draft=seen)
            merged = merge.manifest(document.data, fresh, pin)
            for fact in merge.overruled:
                message = f"the spec owns this, so it replaces {fact}. Correct the spec with an overlay."
                changes.warn(document.path, "wire-fact", message)
            is_changed = changes.update(document, merged, stamp, ancestor, MANIFEST_HEADER)
            if (
                document.path.name != f"{tool_id}.yaml"
                and not (target := self._folder / f"{tool_id}.yaml").exists()
            ):
                changes.plan.moved[document.path], is_changed = target, True
            self._count(merged, "updated" if is_changed else "unchanged", changes)
        changes.remember_replaced(("tool", operation.key), merges[0].replaced)

    def _pin(self, old_id: str, tool_id: str, changes: Changes) -> Pin | None:
        """The tool's pin, which follows it when a person renames it."""
        pinned_id = tool_id if tool_id in self._pinned else old_id
        if pinned_id not in self._pinned:
            return None
        path = self._job.workspace.pin_file(pinned_id)
        try:
            if pinned_id != tool_id:
                document = Document.read(path)
                changes.update(document, document.data | {"tool_id": tool_id})
                changes.plan.moved[path] = self._job.workspace.pin_file(tool_id)
            return read_record(path, Pin)
        except InputError as error:
            changes.report_unreadable(error)
            return None

    def _retire(self, past: PastOperation, changes: Changes, is_in_spec: bool = False) -> None:
        prune = self._job.options.prune
        for document in map(Document.read, past.files):
            tool_id, is_obsolete = document.data["tool_id"], document.data.get("status") == "obsolete"
            ancestor = self._job.ancestors.of(document, past.key_in_base)
            is_drafted = is_in_spec or past.base_key is not None or _is_drafted_from(document, ancestor)
            if is_in_spec and plain_word(str(document.data.get("status"))) == "ready":
                changes.withdrawn.append(tool_id)
            if prune and (is_obsolete or is_drafted):
                pin = self._job.workspace.pin_file(tool_id)
                changes.plan.deleted += [*filter(Path.exists, [pin]), document.path]
                changes.counts["pruned"] += 1
                continue
            self._note_needed(document.data, changes)
            if not is_obsolete:
                changes.orphans.append(tool_id)
            if is_drafted:
                changes.update(document, retired(document.data), ancestor.stamp if ancestor else None)
                changes.counts["obsolete"] += not is_obsolete
            else:
                changes.unknown.append(tool_id)
        if past.is_broken or (past.files and not prune):
            self._keep_base(past, changes)

    def _keep_base(self, past: PastOperation, changes: Changes) -> None:
        if past.base_key is not None:
            key = past.identity.key
            # Another operation may have moved to its path.
            if key in self.ids and self._living.get(key) is not past:
                key = f"{key} ({past.drafted_id})"
            changes.base["tool", key] = self._job.base.encoded["tool", past.base_key]
            changes.remember_replaced(("tool", key), self._job.replaced(past.key_in_base))

    def _count(self, manifest: JsonObject, outcome: str, changes: Changes) -> None:
        changes.counts[outcome] += 1
        changes.risks[plain_word(str(manifest.get("risk_level")))] += 1
        if self._job.options.prune:
            self._note_needed(manifest, changes)

    def _note_needed(self, manifest: JsonObject, changes: Changes) -> None:
        for key in ("parameters", "returns"):
            if isinstance(schema := manifest.get(key), dict):
                changes.still_needed.update(references(schema))


def _is_drafted_from(document: Document, ancestor: Ancestor | None) -> bool:
    """False for a copy of a manifest that a person has pointed at another endpoint."""
    http = ancestor.draft.get("http", {}) if ancestor else {}
    return all(http.get(key) == document.data["http"][key] for key in ("method", "path"))
