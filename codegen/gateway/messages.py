"""Refusals: a hint for the model, and a kind sentence for the customer in their language."""

from collections.abc import Sequence
from typing import Any, get_args

from codegen.common.errors import InputError, did_you_mean
from codegen.common.resources import TEMPLATES
from codegen.gateway.envelope import Code, Envelope
from codegen.manifest.documents import Document
from codegen.manifest.model import Language
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace

_NAME_LENGTH = 100


class Messages:
    def __init__(
        self,
        workspace: Workspace | None = None,
        language: Language | None = None,
        login_url: str | None = None,
        request_access_url: str | None = None,
    ) -> None:
        self._language = language
        self._phrases = {each: _read_phrases(each, workspace) for each in get_args(Language)}
        self._links = {
            "AUTH_REQUIRED": ("login_link", login_url),
            "AUTH_EXPIRED": ("login_link", login_url),
            "PERMISSION_DENIED": ("request_access_link", request_access_url),
        }

    def phrase(self, key: str, tool: Tool | str, language: Language | None = None, **values: str) -> str:
        """In the call's language, else the gateway's, else that of the tool's system."""
        language = language or self._language or ("en" if isinstance(tool, str) else tool.system.language)
        text = self._phrases[language][key]
        for name, value in values.items():
            text = text.replace(f"{{{name}}}", value)
        return text

    def refusal(
        self,
        code: Code,
        tool: Tool | str,
        trace_id: str,
        message: str,
        agent_hint: str,
        *,
        language: Language | None = None,
        customer_message: str | None = None,
        **envelope_fields: Any,
    ) -> Envelope:
        customer_message = customer_message or self.phrase(code, tool, language)
        key, url = self._links.get(code, ("", None))
        if url:
            agent_hint += f" Give the user this link: {url}"
            customer_message += self.phrase(key, tool, language, url=url)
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

    def unknown_tool(
        self, name: str, known_ids: Sequence[str], trace_id: str, language: Language | None = None
    ) -> Envelope:
        name = name[:_NAME_LENGTH]
        nearest = did_you_mean(name, list(known_ids))
        hint = f"Do not retry this name.{nearest} Use only the tools that were listed for you."
        return self.refusal(
            "TOOL_NOT_FOUND", name, trace_id, f"There is no tool called {name}.", hint, language=language
        )


def _read_phrases(language: str, workspace: Workspace | None) -> dict[str, str]:
    name = f"gateway/messages.{language}.yaml"
    phrases = Document.read(TEMPLATES / name).data
    if workspace is None or not (workspace.templates / name).exists():
        return phrases
    own = Document.read(workspace.templates / name)
    for key, text in own.data.items():
        if key not in phrases:
            cure = did_you_mean(key, list(phrases)) or f" The keys are: {', '.join(phrases)}."
            raise InputError(f"{key} is not a message.{cure}", own.path, *own.locate((key,)))
        if not isinstance(text, str):
            raise InputError(f"{key} should be text. Put it in quotes.", own.path, *own.locate((key,)))
    return phrases | own.data
