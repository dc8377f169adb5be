"""What adapter stubs are written with. docs/adapters.md shows each name in use."""

import asyncio
from collections.abc import Mapping
from typing import Any, Generic, TypeVar
from uuid import uuid4

from codegen.common.data import JsonObject
from codegen.common.errors import InputError
from codegen.gateway.caller import Caller
from codegen.gateway.context import CallContext
from codegen.gateway.envelope import Envelope
from codegen.gateway.errors import ToolError, log, not_sent
from codegen.gateway.masking.data import spellings, without_secrets
from codegen.gateway.pipeline.prepared import PreparedTool
from codegen.gateway.pipeline.steps import Steps
from codegen.gateway.response.failures import CallFacts
from codegen.gateway.response.outcome import Result
from codegen.gateway.upstream.credentials.call import CallCredentials
from codegen.gateway.upstream.credentials.signer import UserCredentials
from codegen.gateway.upstream.reply import Reply
from codegen.gateway.upstream.request import Request, header_value
from codegen.manifest.model import IDEMPOTENCY_KEY

__all__ = ["Call", "Caller", "Reply", "Request", "ToolError", "UserCredentials"]

Arguments = TypeVar("Arguments", bound=Mapping[str, Any], covariant=True)

_LOGGED_CHARACTERS = 300


class Call(Generic[Arguments]):
    """One call of one tool, after the policies have allowed it and its arguments were checked."""

    def __init__(
        self,
        prepared: PreparedTool,
        arguments: Arguments,
        context: CallContext,
        steps: Steps | None = None,
    ) -> None:
        self.arguments = arguments
        self.caller = context.caller
        self.trace_id = context.trace_id
        self.idempotency_key = context.idempotency_key
        self.last: tuple[Reply, Result] | None = None
        """The latest reply that `result` read. The answer's total and next page come from it."""
        self._prepared, self._context, self._hook = prepared, context, prepared.stubs.credentials_hook
        self.last_step: Envelope | None = None
        """The whole answer of the latest `tool` call, with its `meta.next_page` and `legend`."""
        self._credentials = CallCredentials(prepared.credentials, context)
        self._steps = steps

    @property
    def hidden(self) -> JsonObject:
        """The values of the manifest's `hidden` parameters, for a stub that calls something else."""
        names = self._prepared.tool.manifest.hidden
        return {
            each.name: each.value(self.caller)
            for each in self._prepared.request.injected
            if each.name in names
        }

    async def tool(self, tool_id: str, arguments: Mapping[str, Any] | None = None) -> Any:
        """Calls another tool as the same caller, and gives its data, masked but not shortened.

        Raises ToolError if that call is refused or fails.
        """
        assert self._steps, "only a stub has steps"
        self.last_step = await self._steps.call(tool_id, arguments or {})
        return self.last_step.data

    async def forward(self, arguments: Mapping[str, Any]) -> Any:
        """`request`, `send` and `result` in one."""
        return self.result(await self.send(await self.request(arguments)))

    async def request(self, arguments: Mapping[str, Any]) -> Request:
        """The request that the manifest describes, with hidden parameters and credentials in place."""
        prepared = self._prepared
        request = self.unsigned_request(arguments)
        if self._hook or prepared.credentials.waits:
            try:
                async with asyncio.timeout(prepared.tool.system.connection.timeout_seconds):
                    await self._sign_in(request)
            except TimeoutError:
                raise not_sent("Signing in to the system took too long.") from None
        else:
            await self._credentials.add_to(request)
        if self._steps:
            self._steps.note_built(request, lambda: not prepared.arguments.clean(arguments)[1])
        return request

    async def _sign_in(self, request: Request) -> None:
        own = await self._hook(self.caller, self._prepared.tool.system_name) if self._hook else None
        await self._credentials.add_to(request, own)

    def unsigned_request(self, arguments: Mapping[str, Any]) -> Request:
        """As `request`, without the credentials."""
        prepared = self._prepared
        if not prepared.tool.manifest.has_endpoint:
            raise InputError(f"{prepared.tool.id} has no http to forward to. Use call.tool in its stub.")
        request = prepared.request.build(prepared.base_url, arguments, self.caller)
        request.headers["traceparent"] = self._context.traceparent()
        if header := prepared.tool.manifest.http.idempotency_header:
            request.headers[header] = header_value(IDEMPOTENCY_KEY, self.idempotency_key or str(uuid4()))
        return request

    async def send(self, request: Request) -> Reply:
        """Over the system's connections, with its timeout, and with retries if the tool is retryable."""
        prepared = self._prepared
        if self._steps:
            self._steps.require_allowed(request)
        await self._context.end_stage()
        reply = await prepared.upstream.send(
            request, prepared.tool.manifest, self._credentials, self._context
        )
        await self._context.end_stage()
        if reply.is_large:
            await asyncio.to_thread(reply.parsed)
        return reply

    def result(self, reply: Reply) -> Any:
        """The reply's data without the system's wrapper. Raises ToolError if the reply is a failure."""
        prepared = self._prepared
        try:
            result = prepared.result_reader.result(
                reply, CallFacts(self.arguments, self.conceal, self._credentials.as_user)
            )
        except ToolError as error:
            if error.code in ("UPSTREAM_ERROR", "OUTCOME_UNKNOWN"):
                said = self.conceal(reply.body[:20_000].decode(errors="replace"))[:_LOGGED_CHARACTERS]
                log.warning("%s [%s]: HTTP %s: %r", prepared.tool.id, self.trace_id, reply.status, said)
            raise
        self.last = reply, result
        return result.data

    def credential_values(self) -> list[str]:
        return self._prepared.upstream.credentials.secrets + self._credentials.secrets

    def conceal(self, text: str) -> str:
        """The text without our credentials, the call's sensitive arguments, or anything named like a secret."""
        masker = self._prepared.strict_masker
        sent = (value for values in masker.secrets_in(self.arguments).values() for value in values)
        return masker.prose(without_secrets(text, [*self.credential_values(), *spellings(sent)]))
