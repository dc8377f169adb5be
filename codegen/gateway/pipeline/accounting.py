"""A call's two transactions: one admits or refuses it, and one records its outcome."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import msgspec

from codegen.gateway.audit import records as audit
from codegen.gateway.envelope import Envelope
from codegen.gateway.policies.idempotency import STILL_RUNNING
from codegen.gateway.policies.policy import Outcome, Policy, Rejection, ToolCall
from codegen.gateway.store.committer import Work
from codegen.gateway.store.dialect import StoreDown
from codegen.gateway.store.store import Store
from codegen.gateway.store.transaction import Transaction

_UNANSWERED = "Sent to the legacy system. No answer is on record."
_MESSAGE_LENGTH = 500
_EXCERPT_BYTES = 400
_LONGEST_PAUSE_SECONDS = 0.25


class Accounting:
    def __init__(self, store: Store, call: ToolCall, writes: bool) -> None:
        self._store, self._call, self._writes = store, call, writes
        self._admitted = self._settled = False
        self._names: list[str] = []
        # These are set inside a transaction, and mean something only once it is committed.
        self._taken: Sequence[Policy] = ()
        self._refused_by: Policy | None = None
        self._record_id: int | None = None

    async def admit(self, policies: Sequence[Policy], *, dry_run: bool = False) -> Envelope | None:
        """The audited refusal or replay. Otherwise None, with every policy taken unless it is a dry run.

        A write is durably on record when this returns. A repeat of a running call waits here for its answer.
        """
        tool, pause = self._call.tool, 0.01
        self._names = []
        for policy in policies:
            self._names += policy.names
        durable = not dry_run and (self._writes or bool(tool and tool.manifest.cost))
        deadline = self._call.started + (tool.system.connection.timeout_seconds if tool else 0)
        while True:
            can_wait = time.monotonic() < deadline
            work = partial(self._check_and_take, policies, dry_run, can_wait)
            rejection = await self._store.run(work, self._names, durable=durable, undo=self._undo)
            if rejection is None:
                self._admitted = not dry_run
                return None
            if not (can_wait and rejection.rule == STILL_RUNNING):
                return rejection.envelope
            await asyncio.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)

    async def settle(self, envelope: Envelope, excerpt: object, tokens: int) -> None:
        """`excerpt` is what the audit may keep of the result. Only a write waits for the commit."""
        if excerpt is not None:
            self._call.record.excerpt = msgspec.json.encode(excerpt)[:_EXCERPT_BYTES].decode(errors="ignore")
        settlement = self._settlement(envelope, tokens)
        if self._writes:
            # It is committed once the store is back, and the caller needs the answer.
            with suppress(StoreDown):
                await self._store.run(settlement, self._names, must_commit=True)
        else:
            self._store.run_later(settlement, self._names)
            await self._call.context.end_stage()

    def abandon(self, rejection: Rejection) -> Envelope:
        """Ends a call that broke off, or that the store failed. It is recorded when the store can take it."""
        if not self._settled:
            self._call.record.rule = rejection.rule
            if self._admitted:
                self._store.run_later(self._settlement(rejection.envelope, 0), self._names)
            else:
                self._note(rejection.envelope)
                record = msgspec.structs.replace(
                    self._call.record, cost=0, approval_id=None, approved_by=None
                )
                self._store.run_later(lambda tx: audit.write(tx, record), expendable=True)
        return rejection.envelope

    def _check_and_take(
        self, policies: Sequence[Policy], dry_run: bool, can_wait: bool, tx: Transaction
    ) -> Rejection | None:
        record = self._call.record
        for policy in policies:
            if rejection := policy.check(tx):
                if not (can_wait and rejection.rule == STILL_RUNNING):
                    record.rule, record.locks = rejection.rule, tuple(rejection.locks)
                    self._note(rejection.envelope)
                    self._record_id = audit.write(tx, record)
                self._refused_by = policy
                return rejection
        if not dry_run:
            for policy in policies:
                policy.take(tx)
            self._taken = policies
            if self._writes:
                self._record_id = audit.write(tx, msgspec.structs.replace(record, message=_UNANSWERED))
        return None

    def _undo(self, tx: Transaction) -> None:
        """Gives everything back if the admission was committed after its call had been abandoned."""
        for policy in self._taken:
            policy.settle(tx, Outcome("UPSTREAM_ERROR", None, sent=False))
        if self._refused_by:
            self._refused_by.undo_check(tx)
        if self._record_id is not None:
            tx.retract(self._record_id)

    def _settlement(self, envelope: Envelope, tokens: int) -> Work:
        self._settled = True
        self._note(envelope)
        context, record = self._call.context, self._call.record
        sent = envelope.success or context.may_have_run or context.upstream_status is not None
        # Encoded now, because the caller may change the envelope before the store's thread reads it.
        answer = msgspec.json.encode(envelope) if context.idempotency_key and context.may_have_run else None
        outcome = Outcome(
            envelope.code,
            answer,
            sent,
            tokens,
            context.upstream_status,
            record.message,
            bool(envelope.connect_url),
        )
        record.upstream_status, record.extra_read = context.upstream_status, context.extra_read
        record.tokens, record.cost = tokens, record.cost * sent

        def settlement(tx: Transaction) -> None:
            audit.write(tx, record, self._record_id)
            for policy in self._taken:
                policy.settle(tx, outcome)

        return settlement

    def _note(self, envelope: Envelope) -> None:
        record = self._call.record
        record.code, record.fields = envelope.code, envelope.fields
        record.message = "" if envelope.success else envelope.message[:_MESSAGE_LENGTH]
        record.approval_id = envelope.approval_id or record.approval_id
        record.duration_ms = round((time.monotonic() - self._call.started) * 10_000) / 10
