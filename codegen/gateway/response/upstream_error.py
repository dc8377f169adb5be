"""Finding the code, the message and the faulty fields in the many shapes of a legacy error."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from codegen.common.data import JsonObject, as_map, value_key
from codegen.manifest.replies import (
    CODE_NAMES,
    DATA_NAMES,
    FLAG_NAMES,
    MESSAGE_NAMES,
    MOST_WRAPPER_KEYS,
    STATE_NAMES,
    Wrapper,
)
from codegen.text.words import folded


def _ranked(first: str, usual: tuple[str, ...], last: str) -> tuple[str, ...]:
    """A wrapper's usual names with those that only errors have, in the order in which an error is read."""
    ahead = dict.fromkeys([*first.split(), *usual])
    return (*(name for name in ahead if name not in last.split()), *last.split())


ERROR_CODES = ("errcode", "errorcode", "errno", "errorno")
_CODES = _ranked(" ".join(ERROR_CODES), CODE_NAMES, "responsecode code ret")
_STATES = _ranked("status", STATE_NAMES, "result stat ack")
FLAGS = frozenset({*FLAG_NAMES, "isok", "issuccessful"})
ERROR_FLAGS = frozenset("error iserror haserror haserrors failed".split())
_MESSAGES = _ranked(
    "errmsg errormsg errormessage errordescription submsg message msg detail",
    MESSAGE_NAMES,
    "responsemessage statusmessage defaultmessage faultstring reason info description desc title error",
)
_LABELS = ("description", "desc", "title")
"""Records have these too: `{"code": 415, "description": "San Francisco"}` is no error."""
_RECORD_FIELDS = ("content", "response", "value", "rows")
"""With no spec to say so, these are not taken for a wrapper's data."""
_DATA = tuple(name for name in DATA_NAMES if name not in _RECORD_FIELDS)
_ERRORS = ("error", "errors", "odataerror", "errormessages", "fielderrors", "validationerrors", "fault")
_DETAILS = (*_ERRORS, *"detail details violations fieldviolations issues invalidparams modelstate".split())
_FIELDS = "field param parameter property propertypath loc pointer path target name".split()
_DETAILS_READ = 10
_DEEPEST = 5
_DEBUG_NAMES = "trace traceback stack stacktrace stackTrace stack_trace exception debug".split()
DEBUG_FIELDS = frozenset(spelling for name in _DEBUG_NAMES for spelling in (name, name[0].upper() + name[1:]))
"""Where frameworks in debug mode put their stack traces."""
_BOOKKEEPING = frozenset("timestamp time path type traceid requestid extensions jsonrpc sign version".split())
_OF_ERRORS = frozenset(
    (*_CODES, *_STATES, *FLAGS, *_MESSAGES, *_DETAILS, *map(folded, DEBUG_FIELDS), *_BOOKKEEPING)
)
_STATUS_PARTS = ("response", "responsestatus", "header", "head", "meta", "status", "baseresp")
"""Endings of the names of objects that may hold a reply's code and message."""
FAILED = re.compile(r"-0*[1-9]\d*|[45]\d\d|err(?:or)?|fail(?:ed|ure)?|false|失败", re.IGNORECASE)
_CODE_LIKE = re.compile(r"-?\d+|[A-Z][A-Z\d_.-]*")
_NO_ERROR = re.compile(r"0+|ok|success|none|null|false|no ?error|(?:操作)?成功|", re.IGNORECASE)


@dataclass
class UpstreamError:
    codes: list[str] = field(default_factory=list)
    """All that could be its code, likeliest first."""
    code: str | None = None
    messages: list[tuple[str | None, str]] = field(default_factory=list)
    """Each with the field that it is about."""


def status_parts(document: Any, sole: bool, path: str = "") -> Iterator[tuple[str, JsonObject]]:
    """The reply and the objects in it that may say how the call went, each with a path such as `header.`.

    With `sole`, an only field counts whatever its name, as `d` does in `{"d": {"success": false}}`.
    """
    if not isinstance(document, dict):
        return
    yield path, document
    if "id" in document or len(document) > MOST_WRAPPER_KEYS or path.count(".") >= 3:
        return
    if dict not in map(type, document.values()):
        return
    filled = [key for key, each in document.items() if each and folded(key) not in _BOOKKEEPING]
    for key in filled:
        if (sole and len(filled) == 1) or folded(key).endswith(_STATUS_PARTS):
            yield from status_parts(document[key], sole, f"{path}{key}.")


def has_message(document: JsonObject) -> bool:
    """One that says more than `ok`."""
    for key, each in document.items():
        if each and folded(key) in _MESSAGES and not _NO_ERROR.fullmatch(str(each)):
            return True
    return False


def states_of(document: JsonObject) -> list[str]:
    """What fields such as `code` and `status` say."""
    named = (each for key, each in document.items() if folded(key) in (*_CODES, *_STATES))
    return [value_key(each) for each in named if isinstance(each, (str, int))]


def is_only_an_error(document: JsonObject) -> bool:
    """It says that something failed, and holds nothing else: `{"status": "error", "message": "..."}`."""
    if "jsonrpc" in document or document.keys() == {"id", "result", "error"}:  # this `id` is the request's
        return bool(document.get("error")) and not document.get("result")
    if document.get("status") == "fail" and document.keys() <= {"status", "data", "message", "code"}:
        return True  # JSend puts its reasons under `data`
    for key, each in document.items():
        if folded(key) not in _OF_ERRORS and not _is_empty(each):
            return False
    known = {folded(key): each for key, each in document.items()}
    reports_error = any(
        known.get(key) and not _NO_ERROR.fullmatch(str(known[key]))
        for key in (*_ERRORS, "errormessage", "errormsg", *(["errorcode"] if has_message(document) else []))
    )
    states = states_of(document)
    if any(map(FAILED.fullmatch, states)):
        return reports_error or any(known.get(key) for key in _MESSAGES if key not in _LABELS)
    return reports_error and not any(_NO_ERROR.fullmatch(state) or state.startswith("2") for state in states)


def _is_empty(value: Any) -> bool:
    """GraphQL answers a failure with `data: {createOrder: null}`."""
    return not value or (isinstance(value, dict) and all(each is None for each in value.values()))


def wrapper_like(document: JsonObject) -> Wrapper | None:
    """The wrapper that a reply seems to have: a code beside a message, or beside nothing but data."""
    if "id" in document or len(document) > MOST_WRAPPER_KEYS:
        return None
    names = {folded(key): key for key in document}
    codes = (key for key in (*_CODES, *_STATES) if key in names)
    code = next((key for key in codes if _is_code(key, document[names[key]])), None)
    if code is None:
        return None
    message = next((names[key] for key in _MESSAGES if key in names and key not in _LABELS), None)
    data = next((names[key] for key in _DATA if key in names and key != code), None)
    if names.keys() <= _OF_ERRORS.union(_DATA).difference(_LABELS):
        fits = bool(message or data) or isinstance(document[names[code]], int)
    else:
        fits = bool(message) and (bool(data) or code in _CODES)
    return Wrapper(code=names[code], message=message, data=data) if fits else None


def _is_code(key: str, value: Any) -> bool:
    """A `status` in words, such as `QUEUED`, speaks for itself."""
    written = value_key(value) if isinstance(value, (str, int)) else ""
    if key in _CODES:
        return bool(_CODE_LIKE.fullmatch(written))
    return written == "false" or bool(FAILED.fullmatch(written)) or (key != "result" and written.isdecimal())


def read_error(document: Any) -> UpstreamError:
    error = UpstreamError()
    for _, part in list(status_parts(document, sole=True)) or [("", document)]:
        if not error.messages:
            _read(part, error, None, 0)
    return error


def _read(node: Any, error: UpstreamError, about: str | None, depth: int) -> None:
    if isinstance(node, str):
        error.messages.append((about, node))
    elif isinstance(node, list) and depth < _DEEPEST:
        for each in node[:_DETAILS_READ]:
            _read(each, error, about, depth + 1)
    elif isinstance(node, dict) and depth < _DEEPEST:
        known = {folded(key): each for key, each in node.items()}
        if isinstance(known.get("reason"), dict):  # SOAP 1.2
            known["message"] = known["reason"].get("Text")
        if isinstance(known.get("message"), dict):  # OData 2 and 3: {"lang": "en", "value": "..."}
            known["message"] = known["message"].get("value") or [known["message"]]
        codes = [value_key(known[key]) for key in _CODES if isinstance(known.get(key), (str, int))]
        error.code = error.code or next(iter(codes), None)
        error.codes += codes + [known[key] for key in ("error", "status") if isinstance(known.get(key), str)]
        message = next(
            (known[key] for key in _MESSAGES if isinstance(known.get(key), str) and known[key]), None
        )
        message = message or (codes[0] if depth and codes and _field(known) else None)
        if message:
            error.messages.append(((depth and _field(known)) or about, message))
        details = [known[key] for key in _DETAILS if isinstance(known.get(key), (dict, list))]
        if isinstance(inner := known.get("innererror"), dict):  # SAP's further reasons
            listed = inner.get("errordetails")
            details.append(listed.get("errordetail") if isinstance(listed, dict) else listed)
        if isinstance(known.get("message"), list):
            details.append(known["message"])
        if known.get("status") == "fail":
            details.append(known.get("data"))
        for each in details:
            _read(each, error, about, depth + 1)
        if not (message or codes or details):  # {"email": ["is taken"]}
            for name, each in list(node.items())[:_DETAILS_READ]:
                texts = each if isinstance(each, list) else [each] if depth else []
                _read(
                    [text for text in texts if isinstance(text, str)],
                    error,
                    name.removeprefix("$."),
                    depth + 1,
                )


def _field(known: JsonObject) -> str | None:
    """From `title`, FastAPI's `["body", "items", 0]`, Zod's `["items", 0]` or JSON:API's `source.pointer`."""
    known = known | as_map(known.get("source"))
    name = next((known[key] for key in _FIELDS if known.get(key)), None)
    if isinstance(name, list):
        return ".".join(map(str, name[1:] if "loc" in known and name[1:] else name))
    return (
        name.removeprefix("/data/attributes").strip("/").replace("/", ".") if isinstance(name, str) else None
    )
