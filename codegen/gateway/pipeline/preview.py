"""A request as a person reads it before it is sent."""

from codegen.common.data import JsonObject
from codegen.common.media import charset_of, text_codec
from codegen.gateway.adapter import Call
from codegen.gateway.context import CallContext
from codegen.gateway.masking.data import without_secrets
from codegen.gateway.masking.text import without_passwords
from codegen.gateway.messages import visible
from codegen.gateway.pipeline.prepared import PreparedTool

_BODY_SHOWN = 10_000


def preview(prepared: PreparedTool, arguments: JsonObject, context: CallContext) -> str:
    """Touches no network. Credentials are masked; the arguments are the reader's own, and are shown."""
    call = Call(prepared, arguments, context)
    request = call.unsigned_request(arguments)
    prepared.credentials.show_in(request, context)
    lines = [f"{request.method} {without_passwords(request.url)}"]
    lines += [f"{name}: {value}" for name, value in request.headers.items()]
    charset = charset_of(request.headers.get("Content-Type", "")) or ""
    body = (request.body or b"").decode(text_codec(charset) or "utf-8", "replace")
    text = without_secrets("\n".join([*lines, "", body]).rstrip(), call.credential_values())
    shown = visible(text[:_BODY_SHOWN].replace("\r\n", "\n"))
    return shown if len(text) <= _BODY_SHOWN else f"{shown}\n… and {len(text) - _BODY_SHOWN} more characters"
