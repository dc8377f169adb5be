"""Reads a legacy system's reply as a result: data, text or a file. Any other reply raises a ToolError."""

import base64
from typing import Any

from msgspec.structs import replace

from codegen.common.data import JsonObject
from codegen.common.media import BYTES, essence
from codegen.gateway.envelope import File
from codegen.gateway.errors import ForwardingError, unanswered
from codegen.gateway.masking.internals import CRASH, INTERNALS
from codegen.gateway.response.failures import CallFacts, FailureReader, soap_fault
from codegen.gateway.response.outcome import OutcomeReader, Result, points_to_result, with_flat_wrapper
from codegen.gateway.upstream.body import default_name
from codegen.gateway.upstream.reply import Kind, Reply
from codegen.gateway.upstream.styles import is_json
from codegen.gateway.upstream.system import writes
from codegen.gateway.upstream.xml import shaped
from codegen.manifest.fields import FieldFilter
from codegen.manifest.tool import Tool
from codegen.schema.shapes import Shape

_INLINE_BYTES = 3000
_SEARCHED = 5000
_DATA_TYPES = ("json", "jsonl", "jsonlines", "json-seq", "xml", "event-stream", "urlencoded", "*")


class ResultReader:
    def __init__(self, tool: Tool, parameters: Shape, returns: Shape) -> None:
        self._returns, self._writes = returns, writes(tool.manifest)
        self._outcomes = OutcomeReader(tool.system, returns, self._writes)
        self._wrapper = tool.system.wrapper
        self._failures = FailureReader(tool, parameters)
        self._filters = bool(FieldFilter(tool.manifest.result_fields) or tool.manifest.sensitive_fields)
        self._accept = essence(tool.manifest.http.accept or "*/*")
        self._is_structured = bool(returns.properties) or not returns.types.isdisjoint(("array", "object"))
        self._is_file = returns.get("format") == "binary"
        names_text = not self._accept.endswith(_DATA_TYPES) and not is_json(self._accept)
        is_plain_string = "string" in returns.types and not tool.system.wrapper
        self._declares_text = self._is_file or (not self._is_structured and (names_text or is_plain_string))

    def result(self, reply: Reply, sent: CallFacts) -> Result:
        """Raises the failure that the reply stands for."""
        if reply.status == 304 or (reply.status == 303 and self._is_done(reply)):
            return Result(None, meta={"not_modified": True} if reply.status == 304 else None)
        if not 200 <= reply.status < 300:
            raise self._failures.failure(reply, sent)
        kind, document = reply.parsed()
        as_text = self._declares_text and bool(reply.body) and self._is_the_declared_text(reply)
        if reply.cut and kind != "binary":
            self._check_beginning(reply, usable=as_text or kind not in ("empty", "broken"))
        if kind == "binary" or (reply.undecoded and self._may_be_binary(reply)):
            return _file(reply)
        document = with_flat_wrapper(document, self._wrapper)
        wrapper = self._outcomes.wrapper_of(document) if isinstance(document, dict) else None
        if as_text and not wrapper:
            reply.changes.clear()
            result = Result(reply.text)
            if not self._writes or kind == "text":
                return result
        elif kind == "broken" or self._is_error_page(kind, document):
            raise unanswered("The system answered with something that is not a result.", self._writes)
        else:
            result = (
                self._outcomes.result(document, wrapper) if isinstance(document, dict) else Result(document)
            )
            result = replace(result, data=shaped(result.data, self._returns)) if kind == "xml" else result
        outcome = self._outcomes.outcome(document, wrapper)
        if outcome == "failure" or (kind == "xml" and soap_fault(reply)):
            raise self._failures.failure(reply, sent)
        if outcome == "unknown":
            raise self._failures.unconfirmed(reply, result, sent)
        return result

    def _may_be_binary(self, reply: Reply) -> bool:
        return reply.media_type == BYTES or (self._is_file and not is_json(reply.media_type))

    def _is_done(self, reply: Reply) -> bool:
        return self._writes and not reply.redirects_to_sign_in and points_to_result(reply)

    def _is_the_declared_text(self, reply: Reply) -> bool:
        """Not if it is labelled as JSON, as a failed export's message is, or if its fields must be filtered."""
        kind, is_download = reply.parsed()[0], "Content-Disposition" in reply.headers
        if kind in ("data", "xml") and (self._filters or (is_json(reply.media_type) and not is_download)):
            return False
        if kind == "html" and "html" not in self._accept and not is_download:
            # Where no page could be the result, it is a sign-in page or a proxy's.
            any_file = self._accept in ("text/plain", BYTES) or (self._is_file and self._accept == "*/*")
            return not self._writes and (any_file or "html" not in reply.media_type)
        return not (self._writes and kind in ("text", "html") and CRASH.search(reply.document, 0, _SEARCHED))

    def _check_beginning(self, reply: Reply, usable: bool) -> None:
        if reply.cut == "size" and not (usable or self._writes):
            hint = "Do not retry as it is. Ask for less, with a filter or a smaller page."
            raise ForwardingError("UPSTREAM_ERROR", "The reply is too large to read.", hint)
        if reply.cut == "connection" or not usable:
            raise unanswered("The system's reply did not arrive whole.", self._writes)

    def _is_error_page(self, kind: Kind, document: Any) -> bool:
        if kind == "text":  # where text is not what was promised, less evidence will do
            signs = (CRASH, INTERNALS) if self._is_structured else (CRASH,)
            return any(each.search(document, 0, _SEARCHED) for each in signs)
        return kind == "html" and ("html" not in self._accept or bool(CRASH.search(document, 0, _SEARCHED)))


def _file(reply: Reply) -> Result:
    """The data describes the file, since a model can do nothing with a large one's bytes."""
    media_type, stated = reply.media_type or BYTES, reply.headers.get("Content-Length", "")
    facts: JsonObject = {"binary": True, "content_type": media_type}
    if not reply.cut or stated.isdecimal():
        facts["bytes"] = int(stated) if reply.cut else len(reply.body)
    if name := reply.file_name:
        facts["filename"] = name
    reply.undecoded = None
    if reply.cut:
        why = "is larger than the gateway reads" if reply.cut == "size" else "did not arrive whole"
        return Result(facts, meta={"withheld": f"The file {why}."})
    if len(reply.body) <= _INLINE_BYTES:
        facts["base64"] = base64.b64encode(reply.body).decode()
    return Result(facts, file=File(name or default_name("download", media_type), media_type, reply.body))
