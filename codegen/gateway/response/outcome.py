"""Whether a reply with a good HTTP status is a success, and taking the system's wrapper off it."""

import re
from contextlib import suppress
from typing import Any, Literal
from urllib.parse import urlsplit

from msgspec import Struct

from codegen.common.data import JsonObject, value_key
from codegen.gateway import exact_json
from codegen.gateway.envelope import File
from codegen.gateway.masking.internals import INTERNALS
from codegen.gateway.masking.text import MASK
from codegen.gateway.response.upstream_error import (
    DEBUG_FIELDS,
    ERROR_CODES,
    ERROR_FLAGS,
    FAILED,
    FLAGS,
    has_message,
    is_only_an_error,
    states_of,
    status_parts,
    wrapper_like,
)
from codegen.gateway.upstream.reply import Reply
from codegen.manifest.replies import Wrapper
from codegen.manifest.system import System
from codegen.schema.shapes import Shape
from codegen.text.words import folded

Verdict = Literal["success", "failure", "unknown"]

_OUTCOME_NAMES = FLAGS | ERROR_FLAGS | {*ERROR_CODES, "code"}
_BOOKKEEPING = re.compile(r"(is)?success|ok|timestamp|traceid|showtype")
_USUAL_CODE = re.compile(r"0+|200")
_NO_ERROR_CODE = re.compile(r"0*|2\d\d|ok|success|none|null|false", re.IGNORECASE)
_FAILURE_TEXT = re.compile(r"\s*(?:(?:false|error|fail(?:ed|ure)?)\b|.{0,20}失败)", re.IGNORECASE)
_BARE_SUCCESS = re.compile(
    r"(?:(?:the )?(?:operation|request) (?:was |is )?)?(?:ok|true|done|success(?:ful(?:ly)?)?|succeed(?:ed)?)[.!]?"
    r"|(?:操作|请求|执行|处理|查询|获取)?成功[。！!]?",
    re.IGNORECASE,
)
_SUCCESS_WORDS = re.compile(
    r"\b(?:success(?:ful(?:ly)?)?|succeeded)\b|成功|^(?:\w+ )?(?:created|saved|updated|added)[.!]?$",
    re.IGNORECASE,
)
_FAILURE_WORDS = re.compile(
    r"\b(?:not?|never|cannot|already|but|only|must|before|until|fail\w*|errors?|invalid|denied|partial\w*)\b"
    r"|n't\b|失败|错误|异常|不|未|无|没|已|部分|请(?!求)",
    re.IGNORECASE,
)
_TROUBLE = re.compile(
    r"(?<![a-z])(?:err|fail|denied|forbid|expire|invalid|timeout|maintenance|o?auth(?![a-z])|unauth)",
    re.IGNORECASE,
)
_ID = re.compile(r"\d+|[\w-]*\d[\w-]*\d[\w-]*")


class Result(Struct, frozen=True):
    data: Any
    beside: JsonObject | None = None
    """What a wrapper holds besides its code, message and data."""
    meta: JsonObject | None = None
    """The system's own code and message, where they say something."""
    masked: tuple[str, ...] = ()
    file: File | None = None


class OutcomeReader:
    def __init__(self, system: System, returns: Shape, writes: bool) -> None:
        self._system, self._returns, self._writes = system, returns, writes
        self._success = set(map(value_key, system.wrapper.success)) if system.wrapper else set()

    def wrapper_of(self, document: JsonObject) -> Wrapper | None:
        """A record that merely has a `code` of its own, such as a country, is not wrapped."""
        wrapper = self._system.wrapper
        if wrapper is None or wrapper.code not in document:
            return None
        if wrapper.data in document:
            return wrapper
        own_code = wrapper.data and wrapper.code in self._returns.properties
        if own_code and ("id" in document or wrapper.message not in document):
            return None
        code = value_key(document[wrapper.code])
        known = code in self._success or (
            self._writes and "id" not in document and code.lstrip("-").isdecimal()
        )
        return wrapper if wrapper.message in document or len(document) == 1 or known else None

    def outcome(self, document: Any, wrapper: Wrapper | None) -> Verdict:
        if not isinstance(document, dict):
            return self._of_value(document) if self._writes else "success"
        if wrapper and self._success:
            listed = value_key(document[wrapper.code]) in self._success
            denied = any(each is False and folded(key) in FLAGS for key, each in document.items())
            return "success" if listed and not denied else "failure"
        if wrapper:
            return "failure" if self._is_flagged(document) else self._by_message(document, wrapper)
        if document.get("id") and _OUTCOME_NAMES.isdisjoint(map(folded, document)):
            return "success"  # a record, as most replies are
        for path, part in status_parts(document, sole=self._writes):
            if path and not self._writes and path.partition(".")[0] in self._returns.properties:
                continue  # the look-up is there to say this
            if (outcome := self._of_unwrapped(part)) != "success":
                return outcome
        return "success"

    def _of_value(self, value: Any) -> Verdict:
        """A write may answer `false`, a line of text, or a list of errors."""
        if isinstance(value, list) and value:
            failed = (isinstance(each, dict) and self._of_unwrapped(each) == "failure" for each in value)
            return "failure" if all(failed) else "success"
        if isinstance(value, str) and value.startswith("{"):  # JSON that was encoded twice
            with suppress(ValueError):
                return self.outcome(exact_json.decode(value), None)
        if not isinstance(value, str) or _BARE_SUCCESS.fullmatch(text := value.strip()[:500]):
            return "unknown" if value is False else "success"
        is_out_of_place = self._returns.types - {"null"} == {"object"} and not _ID.fullmatch(text[:100])
        is_doubtful = _FAILURE_TEXT.match(text) or (is_out_of_place and not _confirms(text))
        return "unknown" if is_doubtful else "success"

    def _of_unwrapped(self, document: JsonObject) -> Verdict:
        """The reply may have a wrapper all the same, where the spec had no schema to draft one from."""
        if self._is_flagged(document) or self._is_bare_error(document):
            return "failure"
        wrapper = wrapper_like(document) if self._writes or document.get("data", 0) is None else None
        if wrapper:
            return self._by_message(document, wrapper)
        if self._writes and "id" not in document and has_message(document):
            words = (state for state in states_of(document) if state.isalpha())
            return "unknown" if any(map(FAILED.fullmatch, words)) else "success"
        return "success"

    def result(self, document: JsonObject, wrapper: Wrapper | None) -> Result:
        debug_output = (
            ()
            if DEBUG_FIELDS.isdisjoint(document)
            else tuple(key for key in document if self._is_debug_output(key, document))
        )
        if debug_output:
            document = document | dict.fromkeys(debug_output, MASK)
        if wrapper is None:
            return Result(document, masked=debug_output)
        meta: JsonObject = {}
        code, message = document[wrapper.code], document.get(wrapper.message or "")
        if len(self._success) != 1:
            meta["system_code"] = code
        if message and not (self._success and _BARE_SUCCESS.fullmatch(str(message))):
            meta["system_message"] = message
        own = (wrapper.code, wrapper.message, wrapper.data)
        rest = {key: each for key, each in document.items() if key not in own}
        if wrapper.data is not None:
            rest = {key: each for key, each in rest.items() if not _is_bookkeeping(key, each)}
        if wrapper.data is None or wrapper.data not in document:
            return Result(rest or None, None, meta, debug_output)
        return Result(document[wrapper.data], rest or None, meta, debug_output)

    def _by_message(self, document: JsonObject, wrapper: Wrapper) -> Verdict:
        """With no list of success codes, only what the reply itself says can show that a write was done."""
        code = value_key(document[wrapper.code])
        message = str(document.get(wrapper.message or "") or "").strip()[:500]
        data = document.get(wrapper.data or "")
        if code in self._system.errors:
            return "failure"
        is_flagged = any(each is True and folded(key) in FLAGS for key, each in document.items())
        is_flagged = is_flagged or any(map(_BARE_SUCCESS.fullmatch, states_of(document)))
        confirmed = (
            any(map(_BARE_SUCCESS.fullmatch, (code, message)))
            or _confirms(message)
            or (is_flagged and (not message or _USUAL_CODE.fullmatch(code)))
            or (folded(wrapper.code) in ERROR_CODES and not code.strip("0"))
        )
        if FAILED.fullmatch(code):
            is_doubtful = confirmed or (code == "false" and not message)
            return "unknown" if self._writes and is_doubtful else "failure"
        if confirmed:
            return "success"
        if self._writes:
            return "unknown"
        has_fields = wrapper.data is None and len(document) > 2
        return "success" if data or has_fields or not message or _USUAL_CODE.fullmatch(code) else "failure"

    def _is_flagged(self, document: JsonObject) -> bool:
        """`success: false`, or beside a message `isError: true`, an error code or a negative `code`."""
        if _OUTCOME_NAMES.isdisjoint(map(folded, document)):
            return False
        reports_error = "id" not in document and has_message(document)
        for key, each in document.items():
            name, said = folded(key), value_key(each).lower() if isinstance(each, (str, int)) else ""
            if name in FLAGS and (said == "false" or (said == "0" and reports_error)):
                # A job's own record may say that the job failed; looking it up did not.
                return self._writes or not ("id" in document and key in self._returns.properties)
            is_error_code = name in ERROR_CODES if self._writes else name == "errcode"
            if reports_error and (
                (name in ERROR_FLAGS and said == "true")
                or (is_error_code and not _NO_ERROR_CODE.fullmatch(said))
                or (name == "code" and said.startswith("-") and FAILED.fullmatch(said))
            ):
                return True
        return False

    def _is_bare_error(self, document: JsonObject) -> bool:
        """An error in place of a result. But a look-up may be there to say that something else failed."""
        if not is_only_an_error(document):
            return False
        promised = document.keys() <= self._returns.properties.keys() and "data" not in document
        return self._writes or not promised or bool(INTERNALS.search(str(document), 0, 5000))

    def _is_debug_output(self, key: str, document: JsonObject) -> bool:
        undeclared = key in DEBUG_FIELDS and key not in self._returns.properties
        return undeclared and bool(INTERNALS.search(str(document[key]), 0, 5000))


def with_flat_wrapper(document: Any, wrapper: Wrapper | None) -> Any:
    """Where the wrapper's code is at `header.code`, the reply with the fields of `header` under such names."""
    part = wrapper.code.partition(".")[0] if wrapper and "." in wrapper.code else None
    if not (part and isinstance(document, dict) and isinstance(document.get(part), dict)):
        return document
    inner = {f"{part}.{key}": each for key, each in document[part].items()}
    return {key: each for key, each in document.items() if key != part} | inner


def _confirms(message: str) -> bool:
    return bool(_SUCCESS_WORDS.search(message)) and not _FAILURE_WORDS.search(message)


def _is_bookkeeping(key: str, value: Any) -> bool:
    return value is None or _BOOKKEEPING.fullmatch(folded(key)) is not None


def points_to_result(reply: Reply) -> bool:
    """Whether a 303 leads to a record of the same system, as after a form is saved, and not just to some page."""
    try:
        there, here = urlsplit(reply.headers.get("Location", "")), urlsplit(reply.url)
    except ValueError:
        return False
    folder, _, last = there.path.rstrip("/").rpartition("/")
    if there.netloc not in ("", here.netloc) or not folder or _TROUBLE.search(f"{last}?{there.query}"):
        return False
    return folder == here.path.rstrip("/") or (
        bool(_ID.fullmatch(last[:100])) and not _TROUBLE.search(folder)
    )
