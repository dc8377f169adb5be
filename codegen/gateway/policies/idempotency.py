"""A call with an idempotency key runs at most once, and its repeats get its answer.

The key is claimed durably before the request leaves. A claim with no answer is never run again: its
repeats wait while the node that made it is alive, and are told that the outcome is unknown once it isn't.
"""

from typing import Any
from uuid import uuid4

import msgspec

from codegen.gateway.envelope import Envelope
from codegen.gateway.errors import CHECK_FIRST
from codegen.gateway.policies.policy import Outcome, Policy, Rejection, ToolCall
from codegen.gateway.store.committer import Heartbeat
from codegen.gateway.store.encryption import Cipher, seal, unseal
from codegen.gateway.store.transaction import DAY, Transaction, digest, name_of
from codegen.manifest.model import IDEMPOTENCY_KEY
from codegen.manifest.tool import Tool

STILL_RUNNING = "idempotency.running"
HEARTBEAT_SECONDS = 1

_SILENT_SECONDS = 5
_KEY_LENGTH = 255


class KeyClaim(msgspec.Struct, omit_defaults=True):
    meaning: str
    trace_id: str
    node: str
    answer: bytes | None = None
    sealed: bool = False
    """The answer is encrypted under the idempotency key and the arguments."""
    encrypted: bool = False
    """And then under the gateway's own key, since an idempotency key can be easy to guess."""


def choose_key(call: ToolCall, tool: Tool, argument: Any) -> str | Rejection | None:
    """From the argument or the header. The argument wins, since a header may cover a whole session."""
    header = None if call.context.outer_tools else call.origin.idempotency_key
    key = header if argument in (None, "") else argument
    key = str(key) if type(key) is int else key
    if tool.manifest.idempotent and (not key or tool.manifest.risk_level == "low"):
        return None
    if key in (None, ""):
        return call.reject(
            "IDEMPOTENCY_KEY_REQUIRED",
            "idempotency",
            f"{tool.id} needs an {IDEMPOTENCY_KEY}.",
            f"Add {IDEMPOTENCY_KEY}: a new unique string, such as a UUID, for each thing that the user wants "
            "done. Send the same one again only to repeat this very call.",
            fields=[IDEMPOTENCY_KEY],
        )
    if not (isinstance(key, str) and len(key) <= _KEY_LENGTH and key.isprintable() and key.strip()):
        return call.reject(
            "PARAM_FORMAT_ERROR",
            "idempotency",
            f"{IDEMPOTENCY_KEY} has the wrong format.",
            f"{IDEMPOTENCY_KEY} must be one line of at most {_KEY_LENGTH} characters, such as a UUID.",
            fields=[IDEMPOTENCY_KEY],
        )
    return key.strip()


class Idempotency(Policy):
    """The key itself is stored nowhere, so it can salt the digest of the arguments and seal a secret."""

    def __init__(
        self,
        call: ToolCall,
        tool: Tool,
        key: str,
        node: str,
        days: float,
        has_stub: bool,
        cipher: Cipher | None,
    ) -> None:
        self._call, self._tool, self._key, self._node, self._seconds = call, tool, key, node, days * DAY
        self._cipher = cipher
        self._meaning = digest(key, call.meaning())
        self._name = name_of("claim", call.record.user, tool.id, key)
        self.names = [self._name]
        if has_stub or tool.manifest.http.idempotency_header:  # the key may go upstream
            self.names.append(name_of("passed", tool.system_name, key))

    def check(self, tx: Transaction) -> Rejection | None:
        claim = tx.get(self._name, KeyClaim)
        if claim is None:
            return None
        if claim.meaning != self._meaning:
            return self._call.reject(
                "IDEMPOTENCY_CONFLICT",
                "idempotency",
                f"This {IDEMPOTENCY_KEY} was already used with other arguments.",
                "Nothing was done this time. For a new action, send a new key; for the first call's answer, "
                "send its arguments unchanged.",
                fields=[IDEMPOTENCY_KEY],
            )
        return self._unanswered(tx, claim) if claim.answer is None else self._replay(claim, claim.answer)

    def take(self, tx: Transaction) -> None:
        tx.put(
            self._name,
            KeyClaim(self._meaning, self._call.context.trace_id, self._node),
            tx.now + self._seconds,
        )
        self._call.context.idempotency_key = self._call.context.step_seed = self._key
        for name in self.names[1:]:
            # The legacy system sees all users as one client, and would answer one with another's result.
            if tx.get(name, str) in (None, self._name):
                tx.put(name, self._name, tx.now + self._seconds)
            else:
                self._call.context.idempotency_key = str(uuid4())

    def settle(self, tx: Transaction, outcome: Outcome) -> None:
        if outcome.answer is None:
            return tx.delete(self._name)
        claim = KeyClaim(self._meaning, self._call.context.trace_id, self._node, outcome.answer)
        if self._tool.manifest.reveals or self._call.context.step_revealed:
            claim.answer, claim.sealed = seal(outcome.answer, self._key, self._call.meaning()), True
            if self._cipher:
                claim.answer, claim.encrypted = self._cipher.encrypt(claim.answer, self._name), True
        return tx.put(self._name, claim, tx.now + self._seconds)

    def _replay(self, claim: KeyClaim, answer: bytes) -> Rejection:
        if claim.encrypted:
            if not (decrypted := self._cipher and self._cipher.decrypt(answer, self._name)):
                message = "The first call's answer is stored under an encryption key that is no longer set."
                return self._call.reject("OUTCOME_UNKNOWN", "idempotency.unknown", message, CHECK_FIRST)
            answer = decrypted
        if claim.sealed:
            answer = unseal(answer, self._key, self._call.meaning())
            self._call.context.step_revealed = True
        envelope = msgspec.json.decode(answer, type=Envelope)
        envelope.trace_id = self._call.context.trace_id
        envelope.add_meta(replay_of=claim.trace_id)
        if not envelope.success and envelope.code != "OUTCOME_UNKNOWN":
            note = f"This is the first call's answer again; a new attempt needs a new {IDEMPOTENCY_KEY}."
            envelope.add_hint(note)
        return Rejection(envelope, "idempotency.replay")

    def _unanswered(self, tx: Transaction, claim: KeyClaim) -> Rejection:
        beat = tx.get(claim.node, Heartbeat)
        if claim.node == self._node or (beat and tx.now - beat.time < _SILENT_SECONDS):
            rule, message = STILL_RUNNING, "The first call with this key is still running."
            advice = "Repeat this call later, with the same key, to get its answer."
        else:
            rule, message = (
                "idempotency.unknown",
                "The gateway stopped while the first call with this key ran.",
            )
            advice = "Look with a read tool whether it took effect, and tell the user if you can't find out."
        hint = f"It may have been carried out, so do not send it under a new key. {advice}"
        return self._call.reject("OUTCOME_UNKNOWN", rule, message, hint, meta={"replay_of": claim.trace_id})
