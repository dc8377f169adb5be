"""Approval requests and standing grants: their stored state, and the policy that holds a call until approved.

    waiting   -> approved, denied, expired, or superseded when no decision could have an effect
    approved  -> used, withdrawn, expired or superseded
    used      -> approved again if nothing was sent

A request is bound to the caller, the arguments, the idempotency key and the version of the tool.
"""

import math
import secrets
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from codegen.gateway.config import Retention
from codegen.gateway.policies.policy import Outcome, Policy, Rejection, ToolCall, duration
from codegen.gateway.store.transaction import DAY, Transaction, digest, name_of
from codegen.manifest.model import HIGH_RISKS, RISKS, Language, Manifest, Risk
from codegen.manifest.tool import Tool

Status = Literal["waiting", "approved", "denied", "withdrawn", "used", "expired", "superseded"]

OPEN = ("waiting", "approved")
_HISTORY_LENGTH = 200
_EARLIER_DAYS = 7


class CallOutcome(msgspec.Struct, kw_only=True):
    """How the approved call ended."""

    code: str
    message: str = ""
    trace_id: str
    time: float


class EarlierCall(msgspec.Struct, kw_only=True):
    """The same user's last run or denial of this tool with these arguments."""

    approval_id: str
    status: Status
    code: str | None = None
    time: float
    decided_by: str | None = None


class ApprovalContext(msgspec.Struct, kw_only=True):
    """The result of the read that the manifest's `approval_context` names, or why there is none."""

    tool_id: str
    data: Any = None
    legend: dict[str, str] = {}
    error: str = ""


class Approval(msgspec.Struct, kw_only=True):
    """One request, with all that a person needs to decide it, as it was when the call was made."""

    id: str = ""
    status: Status = "waiting"
    user: str
    application: str | None = None
    credential_id: str = ""
    system: str = ""
    tool_id: str
    tool_version: str = ""
    name: str = ""
    purpose: str = ""
    effects: str = ""
    side_effects: list[str] = []
    risk_level: Risk
    inferred_risk: Risk | None = None
    risk_reason: str = ""
    language: Language = "en"
    arguments: dict[str, Any] = {}
    """Masked."""
    notes: dict[str, str] = {}
    """Descriptions by field, as in `items[].price`. `units` and `legend` have the same keys."""
    units: dict[str, str] = {}
    legend: dict[str, str] = {}
    context: ApprovalContext | None = None
    earlier: EarlierCall | None = None
    trace_id: str = ""
    created: float = 0
    expires: float = 0
    decided_by: str | None = None
    decided_at: float | None = None
    always: bool = False
    """The decision also made a standing grant."""
    note: str = ""
    withdrawn_by: str | None = None
    withdrawn_at: float | None = None
    superseded_because: Literal["granted", "changed"] | None = None
    """The call ran under a standing grant, or the tool has changed."""
    outcome: CallOutcome | None = None

    @property
    def allows_always(self) -> bool:
        return self.risk_level not in HIGH_RISKS

    @property
    def grant_id(self) -> str:
        return grant_id(self.user, self.application, self.tool_id)


class Grant(msgspec.Struct, kw_only=True):
    """A standing "always allow", for one user's calls of one tool from one application."""

    id: str
    user: str
    application: str | None = None
    tool_id: str
    risk_level: Risk
    inferred_risk: Risk | None = None
    granted_by: str
    created: float
    approval_id: str = ""

    def was_made_by(self, approval: Approval) -> bool:
        """The first release stored no link, so there it is any request that the granter decided at that time."""
        if self.approval_id or approval.decided_at:
            return self.approval_id == approval.id
        is_alike = (self.id, self.granted_by) == (approval.grant_id, approval.decided_by)
        return is_alike and approval.created <= self.created <= approval.expires

    def covers(self, manifest: Manifest) -> bool:
        pairs = (manifest.risk_level, self.risk_level), (manifest.inferred_risk, self.inferred_risk)
        return all(RISKS.index(now or "low") <= RISKS.index(then or self.risk_level) for now, then in pairs)


def needs_approval(manifest: Manifest) -> bool:
    return manifest.risk_level in HIGH_RISKS or not manifest.auto_execute


def grant_id(user: str, application: str | None, tool_id: str) -> str:
    return digest(user, application, tool_id)[:20]


def version_of(tool: Tool) -> str:
    return digest(tool.manifest, tool.current_pin, tool.system.base_url)[:32]


def find(tx: Transaction, approval_id: str) -> Approval | None:
    """A copy of the request as it stands now."""
    if not (approval_id.isascii() and approval_id.isalnum()):
        return None
    stored = tx.get(f"approval:{approval_id}", Approval) or tx.get(f"expired:{approval_id}", Approval)
    if stored is None or stored.status not in OPEN:
        return stored and replace(stored)
    if stored.expires <= tx.now:
        return replace(stored, status="expired")
    earlier = tx.get(_earlier_name(stored), EarlierCall)
    is_other = earlier and earlier.approval_id != stored.id
    return replace(stored, earlier=earlier if is_other else stored.earlier)


def find_all(tx: Transaction, ids: Iterable[str]) -> list[Approval]:
    ids = list(ids)
    tx.load(f"approval:{each}" for each in ids)
    return [approval for each in ids if (approval := find(tx, each))]


def open_requests(tx: Transaction) -> list[Approval]:
    """Those that are waiting, or approved and not yet used. Oldest first."""
    found = [each for each in find_all(tx, tx.scan("asked", str)) if each.status in OPEN]
    return sorted(found, key=lambda each: each.created)


def history(tx: Transaction, user: str | None, limit: int) -> list[Approval]:
    """The latest decided requests that this user made or decided, or everyone's. Newest first."""
    return find_all(tx, (tx.get(name_of("history", user), list) or [])[:limit])


def add_to_history(tx: Transaction, approval: Approval, retention: Retention) -> None:
    for user in {None, approval.user, approval.decided_by, approval.withdrawn_by}:
        name = name_of("history", user)
        ids = dict.fromkeys([approval.id, *(tx.get(name, list) or [])])
        tx.put(name, list(ids)[:_HISTORY_LENGTH], tx.now + retention.audit_days * DAY)


def save(tx: Transaction, approval: Approval, retention: Retention) -> None:
    """An agent can open any number of requests, so one that nobody decided loses its details after a day."""
    kept_until = approval.expires + retention.audit_days * DAY
    if approval.decided_by:
        tx.put(f"approval:{approval.id}", replace(approval), kept_until)
        tx.delete(f"expired:{approval.id}")
    else:
        tx.put(f"approval:{approval.id}", replace(approval), approval.expires + DAY)
        summary = replace(approval, arguments={}, notes={}, units={}, legend={}, context=None)
        tx.put(f"expired:{approval.id}", summary, kept_until)

    if approval.status in ("denied", "withdrawn", "used") or approval.superseded_because == "granted":
        earlier = EarlierCall(
            approval_id=approval.id,
            status="denied" if approval.status in ("denied", "withdrawn") else "used",
            code=approval.outcome.code if approval.outcome else None,
            time=approval.outcome.time if approval.outcome else tx.now,
            decided_by=approval.decided_by,
        )
        tx.put(_earlier_name(approval), earlier, tx.now + _EARLIER_DAYS * DAY)


def end_outdated(tx: Transaction, tools: Mapping[str, Tool], retention: Retention) -> None:
    """Ends the requests whose tool has changed, and the grants whose tool became riskier.

    They do not come back when the change is undone.
    """
    for approval in open_requests(tx):
        tool = tools.get(approval.tool_id)
        if tool is None or approval.tool_version not in ("", version_of(tool)):
            save(tx, replace(approval, status="superseded", superseded_because="changed"), retention)
    for grant in tx.scan("always", Grant):
        if grant.tool_id in tools and not grant.covers(tools[grant.tool_id].manifest):
            tx.delete(f"always:{grant.id}")


def _earlier_name(approval: Approval) -> str:
    return name_of("earlier", approval.user, approval.tool_id, approval.arguments)


class ApprovalCheck(Policy):
    """The last policy, so that nobody is asked about a call that another would refuse."""

    def __init__(
        self, call: ToolCall, tool: Tool, key: str | None, request: Approval, retention: Retention
    ) -> None:
        """`request` is stored if a person must be asked."""
        self._call, self._manifest, self.request, self._retention = call, tool.manifest, request, retention
        # Stored requests are found by this digest, so how it is made must not change.
        terms = tool.manifest, tool.contract, tool.system.base_url
        self._asked = f"asked:{digest(call.meaning(), call.record.application, key, terms)}"
        self._grant = f"always:{request.grant_id}"
        self.names = (self._asked, self._grant)
        self._approval: Approval | None = None
        self._approver: str | None = None
        self.to_announce: Approval | None = None
        """Set for the one call, on any node, that must tell people of the request."""

    def would_ask(self, tx: Transaction) -> bool:
        """Whether `check` would open a new request."""
        return self._current(tx) is None and self._covering_grant(tx) is None

    def check(self, tx: Transaction) -> Rejection | None:
        approval = self._approval = self._current(tx)
        if approval and approval.status == "approved":
            self._approver = approval.decided_by
            return None
        if approval and approval.status != "waiting":
            return self._denial(approval)
        if grant := self._covering_grant(tx):
            self._approver = f"{grant.granted_by} (always)"
            return None
        if approval is None:
            approval = self.to_announce = self._open(tx)
        elif tx.get(f"unannounced:{approval.id}", bool):
            tx.delete(f"unannounced:{approval.id}")
            self.to_announce = approval
        return self._waiting(tx, approval)

    def undo_check(self, tx: Transaction) -> None:
        if self.to_announce:
            tx.put(f"unannounced:{self.to_announce.id}", True, self.to_announce.expires)

    def take(self, tx: Transaction) -> None:
        self._call.record.approved_by = self._approver
        if approval := self._approval:
            self._call.record.approval_id = approval.id
            if approval.status == "approved":
                save(tx, replace(approval, status="used", outcome=None), self._retention)
            else:
                save(
                    tx, replace(approval, status="superseded", superseded_because="granted"), self._retention
                )

    def settle(self, tx: Transaction, outcome: Outcome) -> None:
        approval = self._approval and find(tx, self._approval.id)
        if not approval:
            return
        approval.outcome = CallOutcome(
            code=outcome.code, message=outcome.message, trace_id=self._call.context.trace_id, time=tx.now
        )
        if approval.status == "used" and not outcome.sent:
            approval.status = "withdrawn" if approval.withdrawn_by else "approved"
            tx.put(_earlier_name(approval), approval.earlier, tx.now + _EARLIER_DAYS * DAY)
        save(tx, approval, self._retention)

    def _current(self, tx: Transaction) -> Approval | None:
        """The request that still governs this call."""
        approval = find(tx, tx.get(self._asked, str) or "")
        if approval and approval.status in OPEN:
            return approval if approval.tool_version in ("", self.request.tool_version) else None
        refused = approval and approval.status in ("denied", "withdrawn") and approval.expires > tx.now
        return approval if refused else None

    def _covering_grant(self, tx: Transaction) -> Grant | None:
        grant = tx.get(self._grant, Grant)
        return grant if grant and grant.covers(self._manifest) else None

    def _open(self, tx: Transaction) -> Approval:
        request, seconds = self.request, self._retention.approval_minutes * 60
        request.id, request.created, request.expires = secrets.token_hex(10), tx.now, tx.now + seconds
        request.earlier = tx.get(_earlier_name(request), EarlierCall)
        save(tx, request, self._retention)
        tx.put(self._asked, request.id, tx.now + 2 * seconds)  # time to decide, then time to repeat the call
        return request

    def _waiting(self, tx: Transaction, approval: Approval) -> Rejection:
        public_url = self._call.context.public_url
        url = f"{public_url}/approvals/{approval.id}" if public_url else None
        critical = approval.risk_level == "critical"
        message = (
            f"{approval.tool_id} is a {approval.risk_level}-risk call, and waits for a person's approval."
        )
        if (earlier := approval.earlier) and earlier.code in (None, "OK", "OUTCOME_UNKNOWN"):
            verb = "sent" if earlier.status == "used" else "denied"
            message += f" An identical call was {verb} {duration(max(1, tx.now - earlier.time))} ago."
        return self._call.reject(
            "RISK_NEED_CONFIRM",
            "approval",
            message,
            "Nothing was done yet, and you can't confirm it yourself: "
            f"{'an approver other than the user' if critical else 'the user or an approver'} decides, within "
            f"{duration(math.ceil(approval.expires - tx.now))}. gateway_approval_status tells you the decision. "
            "Once it is approved, repeat this call with exactly the same arguments and idempotency_key, if any. "
            + (
                f"Give the user this link: {url}"
                if url
                else f"Tell the user: gen approvals approve {approval.id}"
            ),
            approval_id=approval.id,
            approval_url=url,
        )

    def _denial(self, approval: Approval) -> Rejection:
        withdrawn = approval.withdrawn_by and f"{approval.withdrawn_by} took back the approval of this call."
        message = withdrawn or f"{approval.decided_by} denied this call."
        reason = f" The reason given: {approval.note}" if approval.note else ""
        rejection = self._call.reject("PERMISSION_DENIED", "approval.denied", message + reason, "")
        # These replace the usual link for requesting access, which the user has already.
        rejection.envelope.customer_message = self._call.messages.phrase("denied", "", approval.language)
        rejection.envelope.agent_hint = "Do not retry or reword it. Tell the user that a person declined it."
        rejection.envelope.approval_id = approval.id
        return rejection
