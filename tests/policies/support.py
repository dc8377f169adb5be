"""Gateways in this process, in front of a shop on loopback, with a clock that tests can move."""

import asyncio
from collections import Counter

from benchmarks.shop import manifest, write_workspace
from codegen.api.audit import audit_records
from codegen.api.gateway import Caller, Gateway, Origin
from codegen.api.store import opened_store
from codegen.gateway.audit.records import AuditFilter
from codegen.gateway.auth.keys import Person
from codegen.gateway.config import load_config
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace

ALICE = Caller("alice", ("operator",), "sales", "helpdesk", credential_id="alice-1")
BOB = Caller("bob", ("operator",), "sales", "helpdesk", credential_id="bob-1")
READER = Caller("rita", ("reader",), credential_id="rita-1")
ALICE_HERSELF = Person("alice")
APPROVER = Person("carol", ("approver",))

GET = manifest("order.get", "GET", "low")
CREATE = manifest("order.create", "POST", "medium")
DELETE = manifest("order.delete", "DELETE", "medium")
CANCEL = manifest("order.cancel", "POST", "high")
REFUND = manifest("order.refund", "POST", "critical")


class Rig:
    def __init__(self, out, store, shop, stack):
        self.out, self.store, self.shop, self._stack = out, store, shop, stack
        self.now = 4_102_488_000.0  # noon, UTC, on 1 January 2100
        self.nodes = []

    def write(self, *manifests, base_url=None, **config):
        write_workspace(self.out, base_url or self.shop.url, manifests, {"store": self.store} | config)
        return load_registry(Workspace(self.out)), load_config(Workspace(self.out))

    async def start(self, *manifests, nodes=1, **config):
        for _ in range(nodes):
            gateway = Gateway(*self.write(*manifests, **config), clock=lambda: self.now)
            self.nodes.append(await self._stack.enter_async_context(gateway))
        self.gateway = self.nodes[0]
        return self.gateway

    async def reload(self, *manifests, **config):
        await self.gateway.reload(*self.write(*manifests, **config))

    async def call(self, tool, order_id="7", key=None, *, caller=ALICE, origin=None, node=0, **params):
        params |= {"order_id": order_id} | ({"idempotency_key": key} if key else {})
        tool_id = tool if isinstance(tool, str) else tool["tool_id"]
        return await self.nodes[node % len(self.nodes)].execute(caller, tool_id, params, origin or Origin())

    async def code(self, *args, **options):
        return (await self.call(*args, **options)).code

    async def records(self, **wanted):
        """Oldest first."""
        for node in self.nodes:
            await node.healthy()
        return list(audit_records(AuditFilter(**wanted), out=self.out))[::-1]

    async def left(self, scope, budget, caller=ALICE):
        every = await self.gateway.budgets_left(caller, self.gateway.tools)
        return next(each.left for each in every if (each.scope, each.budget) == (scope, budget))

    def stored_bytes(self):
        with opened_store(self.out) as (database, _):
            rows = database.query("SELECT * FROM gateway_state") + database.query(
                "SELECT * FROM gateway_audit"
            )
        return repr(rows)


async def race(calls):
    """How often each code came back."""
    return Counter(envelope.code for envelope in await asyncio.gather(*calls))


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.005)
