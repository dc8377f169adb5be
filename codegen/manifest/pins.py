"""A pin records what was approved. This module says how a tool can differ from it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

import msgspec

from codegen.common.data import Keys
from codegen.common.printing import listed
from codegen.manifest.contract import SETTINGS, Contract
from codegen.manifest.fields import ResultFields
from codegen.manifest.model import RISKS, SENSITIVITIES, RateLimit, Risk, Safeguards
from codegen.yamlio.write import dump

PIN_VERSION: Literal[2] = 2
_HEADER = "# Written by gen approve. Lint and the gateway hold the tool to this.\n"
_MOST_NAMED = 3


class Pin(Safeguards, frozen=True, kw_only=True):
    """A version 1 pin has only the safeguards, the contract and the reasons."""

    pin_version: Literal[1, 2]
    tool_id: str
    inferred_risk: Risk | None = None
    contract: Contract
    base_url: str | None = None
    stub: str | None = None
    """The digest of the stub's code, unless it only forwards the call."""
    result_names: str = ""
    meanings: dict[str, str] = {}
    """Digests by field. More may be added without approval, but none of these may change."""
    reasons: list[str] = []
    """Why the pin was lowered, or stands below the inferred risk."""

    @property
    def is_below_inference(self) -> bool:
        return RISKS.index(self.risk_level) < RISKS.index(self.inferred_risk or "low")

    def to_text(self) -> str:
        first = {"pin_version": self.pin_version, "tool_id": self.tool_id}
        return _HEADER + dump(first | msgspec.to_builtins(self))


class Deviation(NamedTuple):
    keys: Keys
    """Where in the manifest."""
    change: str


def weakenings(approved: Safeguards, now: Safeguards) -> Iterator[Deviation]:
    """The safeguards that are looser now. One with no comparison of its own may not change at all."""
    for key in Safeguards.__struct_fields__:
        before, after = approved.safeguard(key), now.safeguard(key)
        if before != after:
            changes = _LOOSENINGS[key](before, after) if key in _LOOSENINGS else ["changed"]
            yield from (Deviation((key,), f"{key} {change}") for change in changes)


def drift(pin: Pin, now: Pin) -> Iterator[Deviation]:
    """What has changed in the meaning of a call since it was approved."""
    for part, key, words in (
        ("operation", "http", "the method or path"),
        ("parameters", "parameters", "the parameters"),
        ("auth", "http", "the authentication"),
    ):
        if getattr(pin.contract, part) != getattr(now.contract, part):
            yield Deviation((key,), f"{words} changed")
    if RISKS.index(now.inferred_risk or "low") > RISKS.index(pin.inferred_risk or pin.risk_level):
        yield Deviation(("inferred_risk",), f"the inferred risk rose to {now.inferred_risk}")
    if pin.pin_version == 1:
        if pin.contract.results != now.contract.results:
            yield Deviation(("returns",), "the codes or units in the result changed")
        return
    if pin.base_url != now.base_url:
        yield Deviation(("http",), "the system's base_url changed")
    if pin.stub != now.stub:
        yield Deviation((), "the stub's code changed")
    if changed := _changed_meanings(pin, now):
        yield _about(changed, "changed")


def additions(pin: Pin, now: Pin) -> Iterator[Deviation]:
    """What is new since approval. It needs a look, but the tool stays in service."""
    if pin.result_names != now.result_names:
        yield Deviation(("returns",), "the result gained or lost a field")
    elif added := [name for name in now.meanings if name not in pin.meanings]:
        yield _about(added, "was added")


def _about(names: list[str], what: str) -> Deviation:
    """`names` are keys of a pin's `meanings`: settings such as `wrapper.success`, and fields."""
    root = names[0].partition(".")[0]
    key = {"parameters": root, "paging": root, "credentials": "http"}.get(root, "returns")
    subject = "the setting" if root in SETTINGS else "the meaning of"
    return Deviation((key,), f"{subject} {listed(names[:_MOST_NAMED], len(names))} {what}")


def _changed_meanings(pin: Pin, now: Pin) -> list[str]:
    """A meaning that has only moved, as when its schema is renamed, has not changed."""
    moved = {value for name, value in now.meanings.items() if name not in pin.meanings}
    return [
        name
        for name, value in pin.meanings.items()
        if now.meanings.get(name) != value and (name in now.meanings or value not in moved)
    ]


Comparison = Callable[[Any, Any], list[str]]
"""From the approved value and a different one to the ways in which that is looser."""


def _lower_in(order: Sequence[str]) -> Comparison:
    return lambda before, now: [f"went from {before} to {now}"] * (order.index(now) < order.index(before))


def _became(loose: bool) -> Comparison:
    return lambda _, now: [f"became {str(loose).lower()}"] * (now is loose)


def _lost_entries(before: list[Any], now: list[Any]) -> list[str]:
    lost = (each for each in before if each not in now)
    return [
        f"lost or changed {getattr(each, 'text', None) or getattr(each, 'tool', each)!r}" for each in lost
    ]


def _revealed(before: list[str], now: list[str]) -> list[str]:
    return [f"gained {name}, which is no longer masked" for name in now if name not in before]


def _unhidden(before: dict[str, Any], now: dict[str, Any]) -> list[str]:
    return [f"no longer fills {name} as approved" for name in before if now.get(name) != before[name]]


def _more_networks(before: list[str], now: list[str]) -> list[str]:
    return ["admits more networks"] if before and not (now and set(now) <= set(before)) else []


def _higher_rate(before: RateLimit | None, now: RateLimit | None) -> list[str]:
    if before and not (now and now.per_minute <= before.per_minute):
        return [f"rose above {before.per_minute} a minute"]
    return []


def _more_fields(before: ResultFields, now: ResultFields) -> list[str]:
    keeps_more = bool(before.keep) and not (now.keep and set(now.keep) <= set(before.keep))
    return ["shows more of the result"] if keeps_more or not set(before.drop) <= set(now.drop) else []


_LOOSENINGS: dict[str, Comparison] = {
    "risk_level": _lower_in(RISKS),
    "data_sensitivity": _lower_in(SENSITIVITIES),
    "auto_execute": _became(True),
    "idempotent": _became(True),
    "retryable": _became(True),
    "auth_required": _became(False),
    "required_permissions": _lost_entries,
    "preconditions": _lost_entries,
    "mutually_exclusive": _lost_entries,
    "sensitive_fields": _lost_entries,
    "reveals": _revealed,
    "hidden": _unhidden,
    "networks": _more_networks,
    "rate_limit": _higher_rate,
    "approval_context": lambda before, _: ["was changed or removed"] * bool(before),
    "cost": lambda before, now: [f"fell below {before}"] * (now < before),
    "result_fields": lambda before, now: _more_fields(before or ResultFields(), now or ResultFields()),
}
