"""What people do with approval requests and standing grants, and who may do it."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from codegen.common.data import well_formed
from codegen.gateway.audit import records as audit
from codegen.gateway.audit.records import AuditRecord
from codegen.gateway.auth.keys import Person
from codegen.gateway.config import Config
from codegen.gateway.context import new_trace_id
from codegen.gateway.policies import approval as approvals
from codegen.gateway.policies.approval import Approval, Grant
from codegen.gateway.store.store import Store
from codegen.gateway.store.transaction import FOREVER, Transaction

Reason = Literal[
    "not_found", "not_yours", "own_credential", "needs_approver", "needs_other", "not_always", "closed"
]

_NOTE_LENGTH = 500


class Refused(Exception):
    """`message` is in English. A page words it in its own language by `reason`."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason, self.message = reason, message
        self.status = {"not_found": 404, "closed": 409}.get(reason, 403)


@dataclass(frozen=True)
class Decider:
    person: Person
    config: Config
    local: bool = False
    """At a shell on the gateway's host: sees everything, but holds no approver role."""

    @property
    def approves(self) -> bool:
        roles = self.config.all_roles
        return any(roles[name].approves for name in self.person.roles if name in roles)

    def waiting(self, tx: Transaction) -> list[Approval]:
        requests = approvals.open_requests(tx)
        return [each for each in requests if each.status == "waiting" and self._sees(each.user)]

    def history(self, tx: Transaction, limit: int = 50) -> list[Approval]:
        """Decided requests, newest first: everyone's for an approver, and otherwise the person's own."""
        return approvals.history(tx, None if self.local or self.approves else self.person.user, limit)

    def get(self, tx: Transaction, approval_id: str) -> Approval:
        approval = approvals.find(tx, approval_id)
        if approval is None:
            raise Refused(
                "not_found", "There is no such approval. Check the id, or have the agent ask again."
            )
        if not self._sees(approval.user):
            raise Refused("not_yours", "This call is another user's. Only they or an approver can decide it.")
        return approval

    def decide(self, tx: Transaction, approval_id: str, approve: bool, always: bool, note: str) -> Approval:
        """Denying an approved request takes back what is left of it: the unused call, and its grant."""
        approval = self.get(tx, approval_id)
        self._require_authority(approval, approve, always)
        note = well_formed(note[:_NOTE_LENGTH])
        grant = tx.get(f"always:{approval.grant_id}", Grant)
        has_grant = grant is not None and grant.was_made_by(approval)
        if not approve and (approval.status == "approved" or has_grant):
            if has_grant:
                tx.delete(f"always:{approval.grant_id}")
            self._withdraw(tx, approval, note)
            return approval
        if approval.status != "waiting":
            raise Refused("closed", f"This approval is already {approval.status}.")

        approval.status = "approved" if approve else "denied"
        approval.decided_by, approval.decided_at, approval.note = self.person.user, tx.now, note
        approval.always = approve and always
        approval.expires = tx.now + self.config.retention.approval_minutes * 60
        if approval.always:
            tx.put(f"always:{approval.grant_id}", self._new_grant(tx, approval), FOREVER)
        self._save(tx, approval, "gateway.approve" if approve else "gateway.deny")
        return approval

    def grants(self, tx: Transaction) -> list[Grant]:
        seen = (grant for grant in tx.scan("always", Grant) if self._sees(grant.user))
        return sorted(seen, key=lambda grant: grant.created)

    def revoke(self, tx: Transaction, grant_id: str) -> Grant:
        """Also takes back the approval that made the grant."""
        grant = next((each for each in self.grants(tx) if each.id == grant_id), None)
        if grant is None:
            raise Refused("not_found", "There is no such standing grant. Check the id.")
        tx.delete(f"always:{grant.id}")
        record = self._record(tx, "gateway.revoke", new_trace_id())
        record.arguments = {"user": grant.user, "application": grant.application, "tool_id": grant.tool_id}
        record.approval_id, record.approved_by = grant.approval_id or None, grant.granted_by
        audit.write(tx, record)
        unused = filter(grant.was_made_by, approvals.open_requests(tx))
        if approval := approvals.find(tx, grant.approval_id) or next(unused, None):
            self._withdraw(tx, approval, "")
        return grant

    def _sees(self, user: str) -> bool:
        return self.local or self.approves or user == self.person.user

    def _require_authority(self, approval: Approval, approve: bool, always: bool) -> None:
        if approval.credential_id and approval.credential_id == self.person.credential_id:
            raise Refused("own_credential", "The credential that made a call can't decide it. Use your own.")
        if approve and approval.risk_level == "critical":
            if not self.approves:
                raise Refused("needs_approver", "A critical call needs someone with an approver role.")
            if approval.user.casefold() == self.person.user.casefold():
                raise Refused("needs_other", "A critical call needs an approver other than the caller.")
        if approve and always and not approval.allows_always:
            message = f"A {approval.risk_level}-risk tool can't be allowed always. Approve this call."
            raise Refused("not_always", message)

    def _withdraw(self, tx: Transaction, approval: Approval, note: str) -> None:
        if approval.status == "approved":
            approval.status = "withdrawn"
        approval.withdrawn_by, approval.withdrawn_at = self.person.user, tx.now
        approval.note = note or approval.note
        self._save(tx, approval, "gateway.withdraw")

    def _new_grant(self, tx: Transaction, approval: Approval) -> Grant:
        return Grant(
            id=approval.grant_id,
            user=approval.user,
            application=approval.application,
            tool_id=approval.tool_id,
            risk_level=approval.risk_level,
            inferred_risk=approval.inferred_risk,
            granted_by=self.person.user,
            created=tx.now,
            approval_id=approval.id,
        )

    def _save(self, tx: Transaction, approval: Approval, action: str) -> None:
        """The audit record joins the trace of the call that asked."""
        approvals.save(tx, approval, self.config.retention)
        approvals.add_to_history(tx, approval, self.config.retention)
        record = self._record(tx, action, approval.trace_id)
        record.arguments = {"user": approval.user, "tool_id": approval.tool_id, "always": approval.always}
        record.message, record.approval_id = approval.note, approval.id
        record.approved_by = None if approval.status == "denied" else approval.decided_by
        audit.write(tx, record)

    def _record(self, tx: Transaction, action: str, trace_id: str) -> AuditRecord:
        return AuditRecord(
            time=datetime.fromtimestamp(tx.now, UTC),
            trace_id=trace_id,
            user=self.person.user,
            credential_id=self.person.credential_id,
            door="host" if self.local else "approval",
            tool_id=action,
            code="OK",
        )


@dataclass(frozen=True)
class ApprovalService:
    """`Decider` for a running gateway."""

    store: Store
    config: Config

    def approves(self, person: Person) -> bool:
        return Decider(person, self.config).approves

    async def waiting(self, person: Person) -> list[Approval]:
        return await self.store.run(Decider(person, self.config).waiting)

    async def history(self, person: Person, limit: int = 50) -> list[Approval]:
        return await self.store.run(lambda tx: Decider(person, self.config).history(tx, limit))

    async def get(self, approval_id: str, person: Person) -> Approval:
        return await self.store.run(lambda tx: Decider(person, self.config).get(tx, approval_id))

    async def decide(
        self, approval_id: str, person: Person, approve: bool, always: bool = False, note: str = ""
    ) -> Approval:
        decider = Decider(person, self.config)
        return await self.store.run(
            lambda tx: decider.decide(tx, approval_id, approve, always, note), durable=True
        )

    async def grants(self, person: Person) -> list[Grant]:
        return await self.store.run(Decider(person, self.config).grants)

    async def revoke(self, grant_id: str, person: Person) -> Grant:
        decider = Decider(person, self.config)
        return await self.store.run(lambda tx: decider.revoke(tx, grant_id), durable=True)
