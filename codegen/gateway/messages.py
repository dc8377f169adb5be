"""Refusals: a hint for the model, and a kind sentence for the customer in their language."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any, get_args

from codegen.common.errors import did_you_mean
from codegen.gateway.context import new_trace_id
from codegen.gateway.envelope import HTTP_STATUS, Code, Envelope
from codegen.gateway.errors import ToolError
from codegen.manifest.model import Language
from codegen.manifest.tool import Tool
from codegen.manifest.wording import phrases
from codegen.manifest.workspace import Workspace

STORE_DOWN = "The gateway can't reach its store, so it refuses all calls."

_NAME_LENGTH = 100
_PLACEHOLDERS = {
    "missing_field": "field",
    "wrong_field": "field",
    "login_link": "url",
    "request_access_link": "url",
}


class Messages:
    def __init__(
        self,
        workspace: Workspace | None = None,
        language: Language | None = None,
        login_url: str | None = None,
        request_access_url: str | None = None,
        default_language: Language = "en",
    ) -> None:
        """`language` overrides each system's own. `default_language` is for text about no known tool."""
        self._language, self._default_language = language, default_language
        self._phrases = {
            each: phrases(workspace, f"gateway/messages.{each}.yaml") for each in get_args(Language)
        }
        self._links = {
            "AUTH_REQUIRED": ("login_link", login_url),
            "AUTH_EXPIRED": ("login_link", login_url),
            "PERMISSION_DENIED": ("request_access_link", request_access_url),
        }
        for say in self._phrases.values():  # a wrong placeholder should stop the start, not a call
            for code in (*(HTTP_STATUS.keys() - {"OK"}), "denied", "partly_done"):
                say(code)
            for key, placeholder in _PLACEHOLDERS.items():
                say(key, **{placeholder: ""})

    def phrase(self, key: str, tool: Tool | str, language: Language | None = None, **values: str) -> str:
        """In this language, else the gateway's, else that of the tool's system."""
        language = (
            language
            or self._language
            or (self._default_language if isinstance(tool, str) else tool.system.language)
        )
        return self._phrases[language](key, **values)

    def refusal(
        self,
        code: Code,
        tool: Tool | str,
        trace_id: str,
        message: str,
        agent_hint: str,
        *,
        customer_message: str | None = None,
        **envelope_fields: Any,
    ) -> Envelope:
        customer_message = customer_message or self.phrase(code, tool)
        key, url = self._links.get(code, ("", None))
        if url := envelope_fields.get("connect_url") or url:
            agent_hint += f" Give the user this link: {url}"
            customer_message += self.phrase(key, tool, url=url)
        return Envelope(
            success=False,
            code=code,
            message=message,
            tool_id=tool if isinstance(tool, str) else tool.id,
            trace_id=trace_id,
            data=None,
            agent_hint=agent_hint,
            customer_message=customer_message,
            **envelope_fields,
        )

    def from_error(
        self, error: ToolError, tool: Tool | str, trace_id: str, conceal: Callable[[str], str] = str
    ) -> Envelope:
        return self.refusal(
            error.code,
            tool,
            trace_id,
            conceal(str(error.message)),
            conceal(str(error.agent_hint)),
            customer_message=error.customer_message and conceal(str(error.customer_message)),
            fields=error.fields,
            retry_after_seconds=error.retry_after_seconds,
            connect_url=error.connect_url,
        )

    def store_down(self, tool_id: str, trace_id: str = "") -> Envelope:
        hint = "Nothing was done this time. Repeat the same call in a few seconds; if that fails too, tell the user."
        return self.refusal(
            "UPSTREAM_ERROR", tool_id, trace_id or new_trace_id(), STORE_DOWN, hint, retry_after_seconds=5
        )

    def unknown_tool(self, name: str, known_ids: Sequence[str], trace_id: str) -> Envelope:
        name = name[:_NAME_LENGTH]
        nearest = did_you_mean(name, known_ids)
        hint = f"Do not retry this name.{nearest} Use only the tools that were listed for you."
        return self.refusal("TOOL_NOT_FOUND", name, trace_id, f"There is no tool called {name}.", hint)


def visible(text: str) -> str:
    """A person must see what will be sent, so characters that hide or reorder text are spelt out."""

    def spelt(match: re.Match[str]) -> str:
        hidden = unicodedata.category(match[0]) in ("Cc", "Cf", "Zl", "Zp")
        return f"<U+{ord(match[0]):04X}>" if hidden else match[0]

    return re.sub(r"[^\n -~]", spelt, text)
