"""The templates of the gateway's pages, and a call's values as a person reads them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, get_args

import msgspec

from codegen.common.printing import indented_json
from codegen.common.rendering import Templates
from codegen.gateway.messages import visible
from codegen.gateway.policies.approval import Approval
from codegen.manifest.model import Language
from codegen.manifest.wording import phrases
from codegen.manifest.workspace import Workspace

_HUNDREDTHS = re.compile(r"(\w+ )?(cents?|pence|fen)\b(?<!per cent)|分(?![钟秒贝米数])", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,30})")
_DEFAULTS = {
    "person": None,
    "csrf": "",
    "provider": False,
    "next": "",
    "approvals": (),
    "grants": (),
    "approves": False,
    "waiting": 0,
    "is_cut": False,
    "tab": "",
    "status": 200,
    "nonce": "",
    "root": "./",
    "link": lambda path, **parameters: path,
    "other_language": "",
}
"""What a template is given unless the page says otherwise."""


@dataclass(frozen=True, slots=True)
class ArgumentRow:
    """One value among a call's arguments, or in what was read for the approver."""

    path: str
    value: str
    meaning: str
    note: str
    unit: str
    amount: str
    """A quantity as people write it: 123456789 cents is 1,234,567.89."""
    is_number: bool


def rows(approval: Approval) -> list[ArgumentRow]:
    return value_rows(approval.arguments, approval.legend, approval.notes, approval.units)


def value_rows(
    data: Any, legend: Mapping[str, str], notes: Mapping[str, str], units: Mapping[str, str]
) -> list[ArgumentRow]:
    """A row for each single value in `data`. The maps are by field: `items[].price`, with `*` for any key."""
    described = [*legend, *notes, *units]

    def leaves(value: Any, path: str, fields: list[str]) -> Iterator[tuple[str, Any, list[str]]]:
        if isinstance(value, dict) and value:
            dot = "." if path else ""
            for key, each in value.items():
                further = [f"{field}{dot}{step}" for field in fields for step in (key, "*")]
                known = [field for field in further if any(name.startswith(field) for name in described)]
                yield from leaves(each, f"{path}{dot}{key}", known)
        elif isinstance(value, list) and value:
            for index, each in enumerate(value):
                items = [f"{field}[]" for field in fields]
                yield from leaves(
                    each, f"{path}[{index}]", items if isinstance(each, dict) else items + fields
                )
        else:
            yield path, value, fields

    found = []
    for path, value, fields in leaves(data, "", [""]) if data not in ({}, None) else ():
        text = value if isinstance(value, str) and value else msgspec.json.encode(value).decode()
        meaning, note, unit = (
            next((texts[field] for field in fields if field in texts), "") for texts in (legend, notes, units)
        )
        is_number = type(value) in (int, float)
        found.append(
            ArgumentRow(visible(path), visible(text), meaning, note, unit, _amount(text, unit), is_number)
        )
    return found


def _amount(text: str, unit: str) -> str:
    if not (unit and _WHOLE_NUMBER.fullmatch(text)):
        return ""
    number = int(text)
    if _HUNDREDTHS.match(unit):
        whole, hundredths = divmod(abs(number), 100)
        return f"{'-' * (number < 0)}{whole:,}.{hundredths:02}"
    return f"{number:,}" if abs(number) >= 10_000 else ""


def verdict(approval: Approval) -> tuple[str, str]:
    """The tone and the phrase that say what became of a call. Only the system's own success is good news."""
    code = approval.outcome.code if approval.outcome else None
    match approval.status:
        case "approved":
            return "info", "status_always" if approval.always else "status_approved"
        case "used" if code is None:
            return "info", "status_sent"
        case "used" if code == "OK":
            return "good", "status_used"
        case "used":
            return ("warn", "status_unknown") if code == "OUTCOME_UNKNOWN" else ("bad", "status_failed")
        case "superseded" if approval.superseded_because == "granted":
            return "", "status_granted"
        case "expired" if approval.decided_by:
            return "", "status_unused"
        case status:
            return "bad" if status == "denied" else "", f"status_{status}"


def _json(value: Any) -> str:
    return visible(indented_json(value))


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


class Pages:
    def __init__(self, workspace: Workspace) -> None:
        self._templates = Templates(workspace.templates)
        self._templates.environment.globals.update(
            _DEFAULTS,
            rows=rows,
            value_rows=value_rows,
            verdict=verdict,
            visible=visible,
            moment=_moment,
            json=_json,
        )
        self._phrases = {
            each: phrases(workspace, f"gateway/approval.{each}.yaml") for each in get_args(Language)
        }
        self.render("approval", "en")  # so that a broken override fails the load, not a visit

    def render(self, template: str, language: Language, /, **values: Any) -> str:
        return self._templates.render(
            f"gateway/{template}.html.j2", say=self._phrases[language], language=language, **values
        )
