"""Improvements that `gen fill` offers and no approval waits for.

One narrows or hides an argument that raised the tool's risk. The other chooses the fields that a list of large
records shows by default.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from codegen.common.data import JsonObject, as_list, value_key
from codegen.common.errors import InputError
from codegen.lint.rules.safety import fault_of_injection
from codegen.manifest.model import HIGH_RISKS, RISKS, InjectedValue
from codegen.manifest.proposals import Proposal
from codegen.manifest.risky_arguments import level_left, still_open
from codegen.manifest.tool import Tool
from codegen.manifest.wording import Say
from codegen.review.editing import Edits, as_keyword, typed_text
from codegen.review.fill.default_fields import DefaultFields
from codegen.review.fill.model import Answer, OfferKind
from codegen.text.todo import is_open

HIDE = "hide"
DEFAULT_FIELDS = "result_fields.default"


@dataclass(frozen=True, slots=True)
class Offer:
    tool: Tool
    kind: OfferKind
    text: str
    proposal: Proposal
    argument: str = ""

    @property
    def id(self) -> str:
        key = f"risky_arguments.{self.argument}" if self.argument else DEFAULT_FIELDS
        return f"{self.tool.id}:{key}"


def find_offers(tool: Tool, fields: DefaultFields, say: Say) -> Iterator[Offer]:
    yield from _about_arguments(tool, say)
    with suppress(InputError):  # reported as an unreadable file
        if proposal := fields.proposal(tool, say):
            yield Offer(tool, "fields", say("default_fields"), proposal)


def take_offer(offer: Offer, given: Answer, edits: Edits) -> None:
    """Raises InputError if the answer does not fit."""
    data = edits.data(offer.tool.document)
    answer = offer.proposal.value if given.accept else given.answer
    if offer.kind == "fields":
        if given.hide is not False:
            raise InputError("hide does not go with this one. Give the fields, or accept the proposal.")
        data["result_fields"] = (data.get("result_fields") or {}) | {"default": _words(answer)}
        return
    if given.hide is not False or as_keyword(str(answer)).lower() == HIDE:
        _hide(offer, data, given.hide if isinstance(given.hide, InjectedValue) else InjectedValue())
    else:
        _narrow(offer, data, _words(answer))
    _lower_risk(offer, data)


def _about_arguments(tool: Tool, say: Say) -> Iterator[Offer]:
    risky = tool.manifest.risky_arguments
    if risky is None or RISKS.index(tool.manifest.risk_level) <= RISKS.index(risky.level_without):
        return
    names = still_open(risky, tool.document.data)
    for name in filter(tool.visible_parameters["properties"].__contains__, names):
        argument = risky.arguments[name]
        together = say("and").join(dict.fromkeys([name, *names]))
        reason = say("level_without", names=together, level=risky.level_without)
        can_hide = name not in still_open(risky, tool.document.data | {"hidden": {name: {}}})
        if can_hide and len(argument.safe_values) < 2 and not fault_of_injection(tool, name, InjectedValue()):
            value: Any = HIDE
        elif argument.safe_values:
            value = argument.safe_values
        else:
            continue
        text = say("risky_argument", name=name, level=argument.level)
        yield Offer(tool, "argument", text, Proposal(value=value, source="draft", reason=reason), name)


def _hide(offer: Offer, data: JsonObject, injected: InjectedValue) -> None:
    if fault := fault_of_injection(offer.tool, offer.argument, injected):
        raise InputError(fault)
    data["hidden"] = (data.get("hidden") or {}) | {offer.argument: msgspec.to_builtins(injected)}


def _narrow(offer: Offer, data: JsonObject, words: list[str]) -> None:
    name, risky = offer.argument, offer.tool.manifest.risky_arguments
    safe = {value_key(value): value for value in risky.arguments[name].safe_values} if risky else {}
    if unsafe := [word for word in words if word not in safe]:
        cure = f"Choose among: {', '.join(safe)}." if safe else f"Answer {HIDE}."
        raise InputError(f"{name} is not known to be safe with the value {unsafe[0]}. {cure}")
    parameters = data["parameters"]
    schema = parameters["properties"][name]
    schema["enum"] = [safe[word] for word in words]
    if "x-enum-descriptions" in schema:
        schema["x-enum-descriptions"] = {k: v for k, v in schema["x-enum-descriptions"].items() if k in words}
    if any(example not in schema["enum"] for example in as_list(schema.get("examples"))):
        del schema["examples"]
    if "default" in schema and schema["default"] not in schema["enum"]:
        del schema["default"]  # the system would use it whenever the argument is left out
        parameters["required"] = list(dict.fromkeys([*as_list(parameters.get("required")), name]))


def _lower_risk(offer: Offer, data: JsonObject) -> None:
    risky = offer.tool.manifest.risky_arguments
    level = level_left(risky, data) if risky else offer.tool.manifest.risk_level
    if risky and RISKS.index(level) < RISKS.index(offer.tool.manifest.risk_level):
        closed = ", ".join(name for name in risky.arguments if name not in still_open(risky, data))
        reason = data.get("risk_reason") or ""
        data |= {"risk_level": level, "inferred_risk": level, "risk_reason": f"Hidden or narrowed: {closed}."}
        data["auto_execute"] = level not in HIGH_RISKS and not is_open(reason)
        if is_open(reason):  # the doubt may be about something else
            data["risk_reason"] += f"\n{reason}"


def _words(answer: Any) -> list[str]:
    """From a list, or from text with commas."""
    given = re.split(r"[,，]", answer) if isinstance(answer, str) else answer
    words = [typed_text(value_key(each)) for each in given] if isinstance(given, list) else []
    if not words or not all(words):
        raise InputError("give a list, as in a, b.")
    return list(dict.fromkeys(words))
