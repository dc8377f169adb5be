"""Testing the result of a precondition's read, and the refusals that follow."""

from collections.abc import Iterator
from typing import Any

import msgspec

from codegen.common.data import value_key
from codegen.gateway.envelope import Envelope
from codegen.gateway.policies.policy import Rejection, ToolCall
from codegen.manifest.fields import steps_of
from codegen.manifest.model import Check
from codegen.text.todo import without_questions

_SHOWN_LENGTH = 80


def values_at(data: Any, field: str) -> list[Any]:
    """A dotted path, in which a list stands for each of its items, unless a number picks one."""

    def follow(node: Any, keys: list[str]) -> Iterator[Any]:
        if isinstance(node, list) and node:
            if keys and keys[0].isdecimal():
                yield from follow(node[int(keys[0])] if int(keys[0]) < len(node) else None, keys[1:])
            else:
                for item in node:
                    yield from follow(item, keys)
        elif keys:
            yield from follow(node.get(keys[0]) if isinstance(node, dict) else None, keys[1:])
        else:
            yield node

    return list(follow(data, list(filter(None, steps_of(field)))))


def holds(check: Check, data: Any) -> bool:
    """Legacy systems send 1 or "1" as they please, so values are compared as they are spelt."""
    return set(map(plain, values_at(data, check.field))) <= set(map(plain, check.one_of))


def plain(value: object) -> str:
    """7, 7.0 and "7" are one value."""
    if isinstance(value, dict | list):
        return msgspec.json.encode(value, order="sorted").decode()
    return value_key(int(value) if isinstance(value, float) and value.is_integer() else value)


def unmet(call: ToolCall, text: str, check: Check, masked: Any, readable: bool) -> Rejection:
    """The value found is quoted only if the caller could have read it themselves."""
    seen = ""
    if readable:
        values = ", ".join(dict.fromkeys(map(plain, values_at(masked, check.field))))[:_SHOWN_LENGTH]
        seen = f"{check.tool} shows {check.field} = {values}, and it must be {' or '.join(map(plain, check.one_of))}. "
    return call.reject(
        "PRECONDITION_FAILED",
        "precondition",
        f"A precondition is not met: {without_questions(text)}",
        f"{seen}Nothing was done. Do not retry until that has changed; tell the user what must happen first.",
    )


def no_check_tool(call: ToolCall, text: str, check: Check) -> Rejection:
    reason = f"Its check, {check.tool}, is not a low-risk tool that is served."
    return _unchecked(call, text, f"{reason} Do not retry. Tell the user that an administrator must fix it.")


def check_failed(call: ToolCall, text: str, answer: Envelope, readable: bool) -> Rejection:
    if answer.connect_url:
        own = msgspec.structs.replace(answer, tool_id=call.record.tool_id, meta={"needed_by": answer.tool_id})
        return Rejection(own, "precondition.unchecked")
    said = f"{answer.tool_id} answered: {answer.message} {answer.agent_hint}"
    return _unchecked(call, text, said if readable else "Do not retry at once.", answer.retry_after_seconds)


def _unchecked(call: ToolCall, text: str, reason: str, retry_after_seconds: int | None = None) -> Rejection:
    return call.reject(
        "PRECONDITION_FAILED",
        "precondition.unchecked",
        f"A precondition could not be checked: {without_questions(text)}",
        f"Nothing was done. {reason}",
        retry_after_seconds=retry_after_seconds,
    )
