"""A legacy system's failure in the envelope's terms, with a hint that leads to the repair."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from codegen.common.data import JsonObject, as_map, value_key
from codegen.common.printing import counted
from codegen.gateway.envelope import Code
from codegen.gateway.errors import CHECK_FIRST, ForwardingError, unanswered
from codegen.gateway.masking.internals import without_internals
from codegen.gateway.response.outcome import Result, with_flat_wrapper
from codegen.gateway.response.upstream_error import UpstreamError, read_error, status_parts, wrapper_like
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.system import writes
from codegen.manifest.replies import LegacyError
from codegen.manifest.tool import Tool
from codegen.schema.shapes import Shape
from codegen.text.todo import without_questions
from codegen.text.words import folded, split_words

_TELL = "Do not repeat this call unchanged. Tell the user why it was refused."
_HINTS: dict[Code, str] = {
    "AUTH_REQUIRED": "Do not retry. The user must sign in first.",
    "AUTH_EXPIRED": "Do not retry. The user must sign in to that system again.",
    "PERMISSION_DENIED": "Do not retry, and do not look for another way to do it. Tell the user that they lack access.",
    "NOT_FOUND": "Do not retry with the same arguments. Check the id with a search or list tool, or ask the user.",
    "PARAM_MISSING": "Add what the message names, or ask the user.",
    "PARAM_FORMAT_ERROR": "Correct what the message names, or ask the user.",
    "QUOTA_EXCEEDED": "Do not retry at once. Wait, or tell the user to try later.",
    "TEMPORARILY_LOCKED": "Do not retry at once. Tell the user to try later.",
    "PRECONDITION_FAILED": "Do not retry as it is. Read the current state first.",
    "UPSTREAM_ERROR": "Do not retry now. Tell the user that the system has a problem.",
    "OUTCOME_UNKNOWN": CHECK_FIRST,
}
_BY_STATUS: dict[int, tuple[Code, str]] = {
    403: ("PERMISSION_DENIED", "The system does not allow this."),
    404: ("NOT_FOUND", "The system has no such record."),
    410: ("NOT_FOUND", "The record no longer exists."),
    412: ("PRECONDITION_FAILED", "The record is not in the state that this needs."),
    423: ("TEMPORARILY_LOCKED", "The record is locked."),
    429: ("QUOTA_EXCEEDED", "The system is getting too many requests."),
}
_REFUSED: tuple[Code, str] = ("BUSINESS_ERROR", "The system refused the request.")
_OUR_FAULT = frozenset({405, 406, 407, 411, 415, 421, 426})
_CORRECT_OR_TELL = (
    "Do not repeat this call unchanged. If the message is about an argument, correct it and call again; "
    "otherwise tell the user why it was refused."
)
_SENDERS_FAULT = re.compile(r"\w:(?:Client|Sender)\b")
_ABOUT_ARGUMENTS = (400, 412, 422)
_REJECTS = re.compile(
    r"\b(?:invalid|unknown|illegal|unsupported|unrecogni[sz]ed|malformed|not (?:a )?valid|too (?:long|short)"
    r"|cannot (?:parse|unmarshal)|must be (?:an?|one|at|between|less|greater)\b)|无效|不合法|非法|格式",
    re.IGNORECASE,
)
_LACKS = re.compile(
    r"\b(?:required|missing\w*|(?:must|can) ?not be (?:empty|null|blank))\b|不能为空|缺少|必填", re.I
)


class CallFacts(Struct, frozen=True):
    """What a failure's message needs to know of the call."""

    arguments: Mapping[str, Any]
    conceal: Callable[[str], str]
    """Masks the call's secrets in a text."""
    as_user: bool = False
    """It went with the user's own credentials."""


class UnconfirmedError(ForwardingError):
    """A write's reply that may or may not mean success. The answer still carries its data."""

    def __init__(self, message: str, reply: Reply, result: Result, cure: str | None) -> None:
        super().__init__("OUTCOME_UNKNOWN", message, CHECK_FIRST)
        self.reply, self.result, self.cure = reply, result, cure


class FailureReader:
    def __init__(self, tool: Tool, parameters: Shape) -> None:
        self._system, self._shapes = tool.system, parameters.properties
        self._writes, self._system_name = writes(tool.manifest), tool.system_name
        arguments = tool.manifest.http.arguments.items()
        self._parameters = {
            folded(each.name or name): name for name, each in arguments if name in self._shapes
        }

    def failure(self, reply: Reply, sent: CallFacts) -> ForwardingError:
        status, error = reply.status, self._error(reply)
        if status in (200, 500) and (fault := soap_fault(reply)):  # its code says whose fault it is
            status = 400 if _SENDERS_FAULT.search(str(fault.get("faultcode") or fault.get("Code"))) else 500
        # What a crashed server says is all internals, however harmless it looks.
        said = "" if status >= 500 else _said(error, sent.conceal)
        listed = (self._system.errors.get(code) for code in (*error.codes, *[str(status)] * (status >= 400)))
        if known := next(filter(None, listed), None):
            return self._as_listed(known, said, reply.retry_after)
        if status < 300 and error.code in ("400", "401", "403", "404", "422", "429"):
            status = int(error.code)  # wrappers often borrow HTTP's numbers
        if reply.redirects_to_sign_in and self._writes:  # as some do after a change of password
            return unanswered("The system redirected the request to its sign-in page.", writes=True)
        if reply.redirects_to_sign_in:
            status = 401
        if not said and status < 300 and error.code:
            said = f"{_REFUSED[1]} (code {without_internals(sent.conceal(error.code))})"
        return self._by_status(status, said, error, reply.retry_after, sent)

    def unconfirmed(self, reply: Reply, result: Result, sent: CallFacts) -> UnconfirmedError:
        error = self._error(reply)
        said = _said(error, sent.conceal) or without_internals(
            sent.conceal(f"code {error.code}" if error.code else "")
        )
        answered = f"The system answered: {said.rstrip('.。')}. That" if said else "The system's answer"
        message = f"{answered} does not show whether the call succeeded."
        return UnconfirmedError(message, reply, result, self._wrapper_advice(reply.document))

    def _wrapper_advice(self, document: Any) -> str | None:
        """The line that lets the gateway tell success from failure in replies like this one."""
        for path, part in status_parts(document, sole=True):
            known = self._system.wrapper
            wrapper = known if known and known.code in part else wrapper_like(part)
            if wrapper and path.count(".") < 2 and not (known and known.success):
                named = {"code": wrapper.code, "message": wrapper.message, "data": wrapper.data}
                keys = "".join(f"{role}: {path}{key}, " for role, key in named.items() if key)
                sample = 200 if value_key(part[wrapper.code]) == "200" else 0
                return (
                    f"In systems/{self._system_name}.yaml, list the codes that mean success, as in "
                    f"wrapper: {{{keys}success: [{sample}]}}. Then run gen manifests and gen approve."
                )
        return None

    def _error(self, reply: Reply) -> UpstreamError:
        kind, document = reply.parsed()
        error = read_error(None if kind == "html" else document)
        wrapper = self._system.wrapper
        document = with_flat_wrapper(document, wrapper)
        wrapper = wrapper or (
            wrapper_like(document) if isinstance(document, dict) and reply.status < 300 else None
        )
        if wrapper and isinstance(document, dict) and wrapper.code in document:
            if type(document[wrapper.code]) in (int, str):
                error.code = str(document[wrapper.code])
                error.codes.insert(0, error.code)
            if isinstance(said := document.get(wrapper.message or ""), str):
                error.messages.insert(0, (None, said))
        return error

    def _as_listed(self, known: LegacyError, said: str, wait: int | None) -> ForwardingError:
        code = known.code
        meaning, crashed = without_questions(known.meaning), code == "UPSTREAM_ERROR"
        adds_something = said and not crashed and folded(said.partition(" (code")[0]) not in folded(meaning)
        message = (
            f"{meaning.rstrip('.。')}: {said}"
            if meaning and adds_something
            else meaning or said or _REFUSED[1]
        )
        hint = CHECK_FIRST if crashed and self._writes else _HINTS.get(code, _TELL)
        return ForwardingError(
            code,
            message,
            without_questions(known.agent_hint) or hint,
            customer_message=without_questions(known.customer_message) or None,
            retry_after_seconds=wait,
        )

    def _by_status(
        self, status: int, said: str, error: UpstreamError, wait: int | None, sent: CallFacts
    ) -> ForwardingError:
        if status == 401 and sent.as_user:
            return ForwardingError(
                "AUTH_EXPIRED", "The system did not accept the user's sign-in.", _HINTS["AUTH_EXPIRED"]
            )
        if status == 401 or status in _OUR_FAULT:
            what = "the gateway's credentials" if status in (401, 407) else "the form of the request"
            hint = "Do not retry: no change of arguments will help. Tell the user that an administrator must fix it."
            return ForwardingError("UPSTREAM_ERROR", f"The system did not accept {what}.", hint)
        if 300 <= status < 400:
            message = "The system redirected the request to a place that the gateway does not follow."
            code: Code = "OUTCOME_UNKNOWN" if self._writes and status in (302, 303) else "UPSTREAM_ERROR"
            return ForwardingError(code, message, _HINTS[code])
        if status >= 500 or status == 408:
            failure = unanswered(f"The system failed (HTTP {status}).", self._writes and status != 408)
            failure.code = failure.code if status == 504 else "UPSTREAM_ERROR"
            failure.retry_after_seconds = wait
            return failure
        code, message = _BY_STATUS.get(status, _REFUSED)
        hint, fields = _HINTS.get(code, _TELL), []
        if status in _ABOUT_ARGUMENTS or status < 300:
            fields = self._wrong_parameters(error, said, sent.arguments, status)
            if fields:
                is_missing = sent.arguments.keys().isdisjoint(fields) and _LACKS.search(said)
                code = "PARAM_MISSING" if is_missing else "PARAM_FORMAT_ERROR"
                hint = self._repair_hint(fields, said, bool(is_missing))
            elif status in (400, 422) or _REJECTS.search(said):
                hint = _CORRECT_OR_TELL
        if wait is not None:
            hint += f" It can be tried again in {counted(wait, 'second')}."
        return ForwardingError(code, said or message, hint, fields=fields or None, retry_after_seconds=wait)

    def _wrong_parameters(
        self, error: UpstreamError, said: str, arguments: Mapping[str, Any], status: int
    ) -> list[str]:
        """The parameters that the system names as wrong, or whose values it quotes."""
        named = [
            folded(re.split(r"[.\[]", about)[0]) for about, _ in error.messages if about and status != 412
        ]
        if listed := [self._parameters[name] for name in named if name in self._parameters]:
            return list(dict.fromkeys(listed))
        if "base64" in said.lower():
            return [
                name for name in arguments if name in self._shapes and "base64" in _about(self._shapes[name])
            ]
        rejects, lacks = _REJECTS.search(said), _LACKS.search(said)
        tokens = re.findall(r"[\w.@/+-]*\w", said, re.ASCII)
        quoted = [name for name, value in arguments.items() if rejects and value_key(value) in tokens]
        words = {*map(folded, tokens), *split_words(said)}
        mentioned = [name for key, name in self._parameters.items() if key in words]
        mentioned = [
            name for name in mentioned if (rejects if name in arguments else lacks and status != 412)
        ]
        return [name for name in quoted if name in mentioned] or quoted or mentioned

    def _repair_hint(self, fields: list[str], said: str, is_missing: bool) -> str:
        names = ", ".join(fields)
        if is_missing:
            return f"Add {names} and call again, or ask the user; do not make values up."
        if "base64" in said.lower():
            return f"Encode {names} in base64 and call again."
        return f"Correct {names} as the message says and call again, or ask the user."


def soap_fault(reply: Reply) -> JsonObject:
    """Empty if the reply is none."""
    kind, document = reply.parsed()
    return as_map(as_map(as_map(document).get("Body")).get("Fault")) if kind == "xml" else {}


def _about(shape: Shape) -> str:
    return f"{shape.get('description')} {shape.get('contentEncoding')} {shape.get('format')}".lower()


def _said(error: UpstreamError, conceal: Callable[[str], str]) -> str:
    sentences = (f"{about}: {text}" if about else text for about, text in error.messages[:10])
    said = "; ".join(
        dict.fromkeys(filter(None, (without_internals(conceal(each[:20_000])) for each in sentences)))
    )
    code = without_internals(conceal(error.code or ""))
    return (
        f"{said} (code {code})"
        if said and re.fullmatch(r"[\w.-]{1,40}", code) and code not in said.split()
        else said
    )
