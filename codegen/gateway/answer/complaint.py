"""Finding the code, the message and the faulty fields in the many shapes of a legacy error."""

from dataclasses import dataclass, field
from typing import Any

from codegen.common.data import value_key
from codegen.gateway.answer.masking import folded

_CODES = ("errcode", "errorcode", "errno", "retcode", "resultcode", "returncode", "code")
_MESSAGES = (
    *("errmsg", "errormsg", "errormessage", "errordescription", "message", "msg", "detail"),
    *("retmsg", "resultmsg", "returnmsg", "defaultmessage", "reason", "description", "title", "error"),
)
_DETAILS = ("error", "errors", "fielderrors", "detail", "details", "violations", "invalidparams")
_FIELDS = ("field", "param", "parameter", "property", "propertypath", "loc", "name")
_DETAILS_READ = 10


@dataclass
class Complaint:
    codes: list[str] = field(default_factory=list)
    """All that could be its code, likeliest first."""
    code: str | None = None
    messages: list[tuple[str | None, str]] = field(default_factory=list)
    """Each with the field that it is about."""


def has_message(document: dict[str, Any]) -> bool:
    return any(folded(key) in _MESSAGES and each for key, each in document.items())


def read_complaint(document: Any) -> Complaint:
    complaint = Complaint()
    _read(document, complaint, None, 0)
    return complaint


def _read(node: Any, complaint: Complaint, about: str | None, depth: int) -> None:
    if isinstance(node, str):
        complaint.messages.append((about, node))
    elif isinstance(node, list) and depth < 4:
        for each in node[:_DETAILS_READ]:
            _read(each, complaint, about, depth + 1)
    elif isinstance(node, dict) and depth < 4:
        known = {folded(key): each for key, each in node.items()}
        codes = [value_key(known[key]) for key in _CODES if isinstance(known.get(key), (str, int))]
        complaint.code = complaint.code or next(iter(codes), None)
        complaint.codes += codes + [
            known[key] for key in ("error", "status") if isinstance(known.get(key), str)
        ]
        message = next(
            (known[key] for key in _MESSAGES if isinstance(known.get(key), str) and known[key]), None
        )
        if message:
            complaint.messages.append(((depth and _field(known)) or about, message))
        details = [known[key] for key in _DETAILS if isinstance(known.get(key), (dict, list))]
        if isinstance(known.get("message"), list):
            details.append(known["message"])
        for each in details:
            _read(each, complaint, about, depth + 1)
        if not (message or codes or details):  # {"email": ["is taken"]}
            for name, each in list(node.items())[:_DETAILS_READ]:
                if isinstance(each, list):
                    _read([text for text in each if isinstance(text, str)], complaint, name, depth + 1)


def _field(known: dict[str, Any]) -> str | None:
    name = next((known[key] for key in _FIELDS if known.get(key)), None)
    if isinstance(name, list):  # FastAPI's ["body", "items", 0]
        name = ".".join(map(str, name[1:] or name))
    return name if isinstance(name, str) else None
