"""One tool, with all that the workspace knows of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from codegen.common.data import Keys, Schema, as_list, as_map
from codegen.manifest import pins
from codegen.manifest.contract import Contract, Digests
from codegen.manifest.documents import Document
from codegen.manifest.model import Manifest, Safeguards, catalog_name
from codegen.manifest.selection import OperationRef
from codegen.manifest.stubs import StubSources
from codegen.manifest.system import System
from codegen.manifest.unmatched import FieldFinder
from codegen.schema.shapes import Shape, Shapes
from codegen.schema.walk import SchemaSet
from codegen.text.verbs import VERBS


@dataclass(frozen=True, eq=False)
class SystemContext:
    """What the tools of one system share."""

    name: str
    system: System
    schemas: SchemaSet
    stubs: StubSources
    conflicted_schemas: Callable[[], frozenset[str]] = frozenset
    """The names of the shared schemas that hold an unsettled conflict."""

    @cached_property
    def shapes(self) -> Shapes:
        return Shapes(self.schemas)

    @cached_property
    def field_finder(self) -> FieldFinder:
        return FieldFinder(self.system, self.shapes)

    @cached_property
    def digests(self) -> Digests:
        return Digests(self.system, self.schemas)


@dataclass(frozen=True, eq=False)
class Tool:
    manifest: Manifest
    document: Document
    context: SystemContext
    pin: pins.Pin | None

    @property
    def id(self) -> str:
        return self.manifest.tool_id

    @property
    def catalog_name(self) -> str:
        return catalog_name(self.id)

    @property
    def system_name(self) -> str:
        return self.context.name

    @property
    def system(self) -> System:
        return self.context.system

    @property
    def schemas(self) -> SchemaSet:
        return self.context.schemas

    @property
    def owner(self) -> str | None:
        return self.manifest.owner or self.system.owner

    @property
    def only_reads(self) -> bool:
        """True of a low-risk tool, and of a read that is rated higher because it returns a secret."""
        verb = VERBS.get(self.id.rpartition(".")[2].partition("_")[0])
        return self.manifest.risk_level == "low" or (
            verb is not None and verb.kind in ("get", "list", "search")
        )

    @property
    def result_shape(self) -> Shape:
        return self.context.shapes.of(self.manifest.returns)

    @cached_property
    def visible_parameters(self) -> Schema:
        """`parameters` without the hidden ones: all that a model may send, but for the idempotency key."""
        schema, hidden = self.manifest.parameters, self.manifest.hidden
        properties = {
            name: each for name, each in as_map(schema.get("properties")).items() if name not in hidden
        }
        needed = [*as_list(schema.get("required")), *self.manifest.http.body_needs]
        required = list(
            dict.fromkeys(name for name in needed if isinstance(name, str) and name in properties)
        )
        visible = schema | {"type": "object", "properties": properties, "required": required}
        if not required:
            del visible["required"]
        return visible

    @cached_property
    def contract(self) -> Contract:
        return self.context.digests.contract(self.manifest)

    @cached_property
    def stub_digest(self) -> str | None:
        """None if it has no stub, or one that only forwards the call."""
        return self.context.stubs.digest_of(self.catalog_name)

    @cached_property
    def current_pin(self) -> pins.Pin:
        """What approving the tool now would pin."""
        manifest, digests = self.manifest, self.context.digests
        return pins.Pin(
            pin_version=pins.PIN_VERSION,
            tool_id=self.id,
            inferred_risk=manifest.inferred_risk,
            contract=self.contract,
            base_url=self.system.base_url,
            stub=self.stub_digest,
            result_names=digests.result_names(manifest),
            meanings=digests.meanings(manifest),
            **{key: manifest.safeguard(key) for key in Safeguards.__struct_fields__},
        )

    @cached_property
    def weakenings(self) -> list[pins.Deviation]:
        return list(pins.weakenings(self.pin, self.manifest)) if self.pin else []

    @cached_property
    def drift(self) -> list[pins.Deviation]:
        return list(pins.drift(self.pin, self.current_pin)) if self.pin else []

    @cached_property
    def unmatched_fields(self) -> list[tuple[Keys, str]]:
        """Masked or dropped fields that the schemas lack, so that the real field may be showing."""
        return self.context.field_finder.unmatched(self.manifest)

    def unapplied_rules(self) -> Iterator[tuple[str, str]]:
        """Parameters that the model can set though the system's file has a rule for them, each with its address."""
        required = as_list(self.manifest.parameters.get("required"))
        for name, argument in self.manifest.http.arguments.items() if self.system.parameters else ():
            # `hide` leaves a parameter out, so it does not apply where one is required.
            if (rule := self.system.rule_for(argument.address)) and not (
                rule.action == "hide" and name in required
            ):
                yield name, argument.address

    @property
    def is_deselected(self) -> bool:
        """Whether the system's `select` leaves its operation out, so that regenerating would retire it."""
        manifest, select = self.manifest, self.system.select
        if manifest.custom or "orphan-manifest" in manifest.waive:
            return False
        http = manifest.http
        tags = [*manifest.tags, *select.include.tags]  # people edit tags, so a missing one proves nothing
        return not select.selects(OperationRef(http.method, http.path, http.operation_id, tags))

    def withheld(self, drafts: bool = False) -> str | None:
        """Why catalogs, search and the gateway leave the tool out; None if they offer it."""
        status = self.manifest.status
        if status != "ready" and not (drafts and status in ("draft", "needs_adapting")):
            return status
        if self.weakenings:
            return "weaker than its pin"
        if status == "ready" and self.pin is None:
            return "ready with no pin"
        if status == "ready" and self.drift:
            return "changed since it was approved"
        if self._has_conflict():
            return "with an unsettled conflict"
        if self.is_deselected or any(self.unapplied_rules()):
            return "behind a rule in its system's file"
        if self.unmatched_fields and "unknown-field" not in self.manifest.waive:
            return "hiding a field that it does not have"
        return None

    def _has_conflict(self) -> bool:
        manifest, conflicted = self.manifest, self.context.conflicted_schemas()
        if manifest.conflicts or self.system.conflicts:
            return True
        return bool(
            conflicted and conflicted.intersection(self.schemas.reach(manifest.parameters, manifest.returns))
        )
