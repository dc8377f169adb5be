"""One loaded workspace and gateway.yaml. A call keeps its snapshot, so a reload never changes it in mid-call."""

import asyncio
import os
from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from codegen.common.errors import InputError, did_you_mean
from codegen.gateway.caller import Caller
from codegen.gateway.config import BehaviourRule, Config, load_config
from codegen.gateway.context import CallContext
from codegen.gateway.envelope import Envelope
from codegen.gateway.errors import log
from codegen.gateway.messages import Messages
from codegen.gateway.pipeline.catalog import ToolCatalog
from codegen.gateway.pipeline.executor import Executor
from codegen.gateway.pipeline.stored_results import StoredResults
from codegen.gateway.pipeline.stubs import HOOK_FILE
from codegen.gateway.policies import approval, behaviour, budgets
from codegen.gateway.policies.anonymous import AnonymousLimit
from codegen.gateway.policies.exclusions import Mark, excluding_marks
from codegen.gateway.policies.permission import Permissions
from codegen.gateway.store.encryption import KEY_VARIABLE, Cipher
from codegen.gateway.store.store import Store
from codegen.gateway.upstream.system import writes
from codegen.manifest.model import Check, Language
from codegen.manifest.registry import Registry, load_registry
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace

_FIRST_ESTIMATE_TOKENS = 250


@dataclass(slots=True)
class ToolRules:
    """What the policies need to know of one tool, worked out at its first call."""

    writes: bool
    meters: tuple[budgets.Meter, ...]
    behaviour: list[tuple[str, BehaviourRule]]
    excluded_by: list[tuple[Mark, str]]
    leaves_marks: list[Mark]
    checks: list[tuple[str, Check]]
    estimated_tokens: int = _FIRST_ESTIMATE_TOKENS


def read_workspace(workspace: Workspace, previous: Registry | None = None) -> tuple[Registry, Config]:
    """Raises InputError for any file that can't be read."""
    registry = load_registry(workspace, previous=previous)
    registry.require_readable()
    return registry, load_config(workspace)


def workspace_language(registry: Registry, config: Config) -> Language:
    """For text that belongs to no one system."""
    chinese = {system.language for system in registry.systems.values()} == {"zh"}
    return config.language or ("zh" if chinese else "en")


def _read_schemas(tools: Collection[Tool]) -> None:
    """Schema files are read when first needed. That must be now, so that later edits can't reach these tools."""
    for schemas in {tool.schemas for tool in tools}:
        manifests = [tool.manifest for tool in tools if tool.schemas is schemas]
        schemas.reach(*(each.parameters for each in manifests), *(each.returns for each in manifests))


class WorkspaceSnapshot:
    def __init__(self, registry: Registry, config: Config, drafts: bool, store: Store) -> None:
        """Raises InputError if a stub or a template is broken."""
        self.registry, self.config, self.store = registry, config, store
        reasons = {tool: tool.withheld(drafts) for tool in registry.tools.values()}
        self.tools = {tool.id: tool for tool, reason in reasons.items() if reason is None}
        self.left_out = Counter(filter(None, reasons.values()))
        """How many tools are not served, by reason."""
        _read_schemas(self.tools.values())
        language = workspace_language(registry, config)
        self.messages = Messages(
            registry.workspace, config.language, config.login_url, config.request_access_url, language
        )
        self.catalog = ToolCatalog(registry, list(self.tools.values()), language)
        self.results = StoredResults(store, config.budgets.storage)
        self.executor = Executor(registry, self.messages, self.results, config.budgets.results)
        self.executor.stubs.load(self.tools.values())
        # A key file serves the processes that share a SQLite file. Nodes share a key only by the variable.
        self.cipher = Cipher(registry.workspace) if config.store is None or os.getenv(KEY_VARIABLE) else None
        self.anonymous = AnonymousLimit(config.budgets.anonymous.calls_per_minute)
        self.permissions = Permissions(config, self.tools, drafts)
        self.running_calls = 0
        restricts = {
            registry.workspace.gateway_file.name: config != Config(),
            HOOK_FILE: self.executor.stubs.credentials_hook is not None,
        }
        self.restricting_files = [name for name in restricts if restricts[name]]
        self.account_signers = [
            each for system in self.executor.credentials for each in system.account_signers
        ]
        if self.account_signers and not self.cipher:
            cure = f"Set {KEY_VARIABLE} on every node to the same output of: openssl rand -hex 32"
            raise InputError(f"users' tokens are stored encrypted, and no key is set. {cure}")
        if self.cipher and (
            self.account_signers or any(tool.manifest.reveals for tool in self.tools.values())
        ):
            self.cipher.encrypt(b"", "")  # a bad key should stop the start, not a call

        self._marks: dict[str, set[Mark]] = {}
        for tool in registry.tools.values():
            for mark, _ in excluding_marks(tool, registry):
                self._marks.setdefault(mark.tool_id, set()).add(mark)
        self.rules = cache(self._rules)
        self.version_of = cache(approval.version_of)
        self._meters = lru_cache(maxsize=4096)(partial(budgets.CallerMeters, config.budgets))

        for warning in self._unmatched_names():
            log.warning("gateway.yaml: %s", warning)
        for problem in (each for system in self.executor.credentials for each in system.problems()):
            log.warning("calls will fail: %s", problem)
        if unset := self.executor.unset_variables(self.tools.values()):
            log.warning("not set, so calls go without these credentials: %s", ", ".join(unset))

    def meters_of(self, caller: Caller) -> budgets.CallerMeters:
        return self._meters(caller.user, caller.department, caller.application)

    async def budgets_left(self, caller: Caller, tool_ids: Iterable[str]) -> list[budgets.Left]:
        meters = [*self.meters_of(caller).every]
        for tool in filter(None, map(self.tools.get, tool_ids)):
            meters += budgets.tool_meters(self.config.budgets, tool.manifest)
        return await self.store.run(
            lambda tx: [each.left(tx) for each in meters], [each.name for each in meters]
        )

    async def unknown_tool(self, name: str, context: CallContext) -> Envelope:
        """In a thread, because finding the nearest of thousands of names would hold up other calls."""
        return await asyncio.to_thread(
            lambda: self.messages.unknown_tool(
                name, list(self.permissions.usable(context.caller)), context.trace_id
            )
        )

    def require_files(self, names: Container[str]) -> None:
        """Raises InputError if one of these files, which restricted access before, is gone."""
        workspace = self.registry.workspace
        for path, cure in (
            (workspace.gateway_file, "write gateway_version: 1 in it for the defaults"),
            (workspace.adapters / HOOK_FILE, "let its credentials_for only return None"),
        ):
            if path.name in names and path.name not in self.restricting_files and not path.exists():
                raise InputError(f"is gone, which would widen access. Restore it, or {cure}.", path)

    async def close(self) -> None:
        """Waits for the calls that began with this snapshot."""
        while self.running_calls:
            await asyncio.sleep(0.02)
        await self.executor.close()

    def _rules(self, tool: Tool) -> ToolRules:
        manifest = tool.manifest
        return ToolRules(
            writes=writes(manifest) or approval.needs_approval(manifest),
            meters=budgets.tool_meters(self.config.budgets, manifest),
            behaviour=[each for each in self.config.all_rules.items() if behaviour.covers(each[1], manifest)],
            excluded_by=list(excluding_marks(tool, self.registry)),
            leaves_marks=list(self._marks.get(tool.id, ())),
            checks=[(each.text, each.check) for each in manifest.conditions if each.check],
        )

    def _unmatched_names(self) -> Iterator[str]:
        """A misspelt name would otherwise switch its policy off in silence."""
        config, tools = self.config, self.registry.tools
        manifests = [tool.manifest for tool in tools.values()]
        for name in dict.fromkeys(name for each in manifests for name in each.networks):
            if name not in config.networks:
                cure = did_you_mean(name, config.networks)
                yield f"a manifest names the network {name}, which is not under networks and admits nobody.{cure}"
        for name, rule in config.all_rules.items():
            if (rule.tools or rule.permissions) and not any(
                behaviour.covers(rule, each) for each in manifests
            ):
                yield f"rules.{name} matches no tool."
        for name in config.budgets.tool.overrides:
            if name not in tools:
                yield f"budgets.tool.overrides.{name} is no tool's id.{did_you_mean(name, tools)}"
