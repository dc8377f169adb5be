"""Calling a system's low-risk tools, lists first, and judging each."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Literal

from codegen.common.data import JsonObject, Keys
from codegen.common.errors import shown
from codegen.common.printing import counted
from codegen.draft.vocabulary import Vocabulary
from codegen.learn.calls import RecordedCall
from codegen.learn.evidence import Observation, Observer, mismatches, property_names
from codegen.learn.paths import skeleton
from codegen.learn.privacy import PrivacyFilter
from codegen.manifest.documents import Document
from codegen.manifest.paging import main_list
from codegen.manifest.tool import Tool
from codegen.manifest.workspace import Workspace
from codegen.probe.arguments import ArgumentFinder, Arguments, needs_of
from codegen.probe.sender import ProbeReply, Sender

Verdict = Literal["working", "failing", "not reached", "not sent"]

_TRIES = 4
"""Sets of arguments that one tool gets, until it returns data."""
_CANDIDATES = 40
_FAILURES_IN_A_ROW = 5
"""Refused sign-ins or lost connections after which a system that never answered is left alone."""
_MOST_MISMATCHES = 3


@dataclass(frozen=True)
class ToolVerdict:
    tool_id: str
    verdict: Verdict
    cause: str = ""
    file: str = ""
    """The file, and the line in it, to fix."""
    line: int = 0


@dataclass(frozen=True)
class ProbeLimits:
    calls_per_second: float = 5
    max_calls: int = 500


@dataclass
class _Attempts:
    """The calls that one tool has had."""

    tool: Tool
    calls: list[tuple[Arguments, ProbeReply]] = field(default_factory=list)

    @property
    def successes(self) -> list[tuple[Arguments, ProbeReply]]:
        return [(arguments, reply) for arguments, reply in self.calls if reply.error_code is None]

    @property
    def is_done(self) -> bool:
        return len(self.calls) >= _TRIES or any(_has_data(reply) for _, reply in self.successes)


class _StopProbingError(Exception):
    pass


class Prober:
    """For one system. Calls go one at a time."""

    def __init__(
        self, sender: Sender, given: Mapping[str, str], limits: ProbeLimits, workspace: Workspace
    ) -> None:
        self._sender, self._limits, self._workspace = sender, limits, workspace
        self._finder = ArgumentFinder(given)
        self._replies: list[ProbeReply] = []
        self._succeeded: list[tuple[str, RecordedCall]] = []
        """Each call with its tool's id."""
        self._next_time = 0.0
        self.stopped = ""
        """Why the probe ended early, if it did."""
        self.working_calls: list[RecordedCall] = []
        """The ones to learn from. A failing tool's reply may be an error that came with HTTP 200."""

    async def run(self, tools: Sequence[Tool]) -> list[ToolVerdict]:
        """`tools` are in calling order."""
        attempts = [_Attempts(tool) for tool in tools]
        try:
            while any([await self._try(each) for each in attempts if not each.is_done]):
                pass
            for each in attempts:
                await self._find_first_page(each)
        except _StopProbingError as error:
            self.stopped = str(error)
        schemas = [each.tool.manifest.returns or {} for each in attempts]
        schemas += [
            tool.schemas.by_name.get(name, {}) for tool in tools[:1] for name in tool.schemas.reach(*schemas)
        ]
        privacy = PrivacyFilter(
            Vocabulary(self._workspace), (name for schema in schemas for name in property_names(schema))
        )
        for _, call in self._succeeded:
            privacy.note(call)
        verdicts = [self._verdict(each, Observer(privacy)) for each in attempts]
        working = {each.tool_id for each in verdicts if each.verdict == "working"}
        self.working_calls = [call for tool_id, call in self._succeeded if tool_id in working]
        return verdicts

    async def _try(self, tried: _Attempts) -> bool:
        """Make one call with arguments that the tool has not had yet. False if there are none."""
        used = [arguments.values for arguments, _ in tried.calls]
        candidates = islice(self._finder.candidates(tried.tool), _CANDIDATES)
        if (arguments := next((each for each in candidates if each.values not in used), None)) is None:
            return False
        reply = await self._call(tried.tool, arguments.values)
        tried.calls.append((arguments, reply))
        if reply.error_code is None:
            self._finder.add(tried.tool, arguments, reply.data, _has_data(reply))
        return True

    async def _find_first_page(self, tried: _Attempts) -> None:
        """Page 1 repeats the result if pages count from 1. If it does not, page 0 should."""
        paging, arguments = tried.tool.manifest.paging, tried.tool.manifest.http.arguments
        if not (
            paging
            and paging.page in arguments
            and paging.first is None
            and arguments[paging.page].place == "query"
        ):
            return
        for sent, reply in [each for each in tried.successes if _has_data(each[1])][:1]:
            for number in (1, 0):
                if sent.values.get(paging.page) != number:
                    page = await self._call(tried.tool, sent.values | {paging.page: number})
                    if number == 1 and page.data == reply.data:
                        return

    async def _call(self, tool: Tool, values: JsonObject) -> ProbeReply:
        replies, loop = self._replies, asyncio.get_running_loop()
        if len(replies) >= self._limits.max_calls:
            raise _StopProbingError(f"the limit of {counted(self._limits.max_calls, 'call')} was reached")
        if replies and replies[-1].status == 429:
            raise _StopProbingError("the system asked for fewer calls")
        if len(replies) >= _FAILURES_IN_A_ROW and all(each.status in (None, 401) for each in replies):
            raise _StopProbingError("the system did not answer, or refused the credentials")
        await asyncio.sleep(self._next_time - loop.time())
        self._next_time = loop.time() + 1 / self._limits.calls_per_second
        replies.append(reply := await self._sender.send(tool, values))
        if reply.call and reply.error_code is None:
            self._succeeded.append((tool.id, reply.call))
        return reply

    def _verdict(self, tried: _Attempts, observer: Observer) -> ToolVerdict:
        tool = tried.tool
        if tried.successes:
            problems = list(islice(_result_problems(tried, observer), _MOST_MISMATCHES))
            if problems:
                return _failing(tool, "; ".join(problems), tool.document, ("returns",))
            return ToolVerdict(tool.id, "working")
        if not tried.calls:
            has_arguments = next(self._finder.candidates(tool), None) is not None
            name = "" if has_arguments else self._finder.missing(tool)
            return ToolVerdict(tool.id, "not reached", self.stopped or f"no result held a value for {name}")
        arguments, reply = max(tried.calls, key=lambda pair: not _may_be_wrong_id(tool, *pair))
        cause = f"HTTP {reply.status}: {reply.message}" if reply.status else reply.message
        if reply.status == 429:
            return ToolVerdict(tool.id, "not reached", self.stopped or cause)
        if _may_be_wrong_id(tool, arguments, reply):
            return ToolVerdict(tool.id, "not reached", f"no value that was tried fits ({cause})")
        return _failing(
            tool, cause, *_place_to_fix(tool, reply, self._workspace.system_file(tool.system_name))
        )


def _has_data(reply: ProbeReply) -> bool:
    found = main_list(reply.data)
    return bool(found.value) if found else reply.data != {}


def _result_problems(tried: _Attempts, observer: Observer) -> Iterator[str]:
    seen, tool = Observation(), tried.tool
    for _, reply in tried.successes:
        if reply.call and reply.call.reply.data is not None:
            observer.add(seen, reply.data)
    for path, problem in mismatches(seen, tool.manifest.returns or {}, tool.schemas):
        yield f"{path or 'the result'} {problem}"


def _may_be_wrong_id(tool: Tool, arguments: Arguments, reply: ProbeReply) -> bool:
    """A missing record is no fault of the tool, unless the system has just listed that record."""
    if not needs_of(tool) or (reply.status or 0) in (401, 403, 405) or (reply.status or 0) >= 500:
        return False
    if reply.status is None:
        return bool(reply.error_code and reply.error_code.startswith("PARAM_"))
    return not (arguments.is_certain and skeleton(tool.manifest.http.path)[-1:] == ("{}",))


def _place_to_fix(tool: Tool, reply: ProbeReply, system_file: Path) -> tuple[Document, Keys]:
    system = Document.read(system_file)
    if reply.status in (401, 403):
        return system, ("credentials",)
    if reply.status is None:
        return system, ("base_url",)
    if reply.status in (404, 405):
        return tool.document, ("http", "path" if reply.status == 404 else "method")
    return tool.document, ("http",) if reply.status >= 500 else ("parameters",)


def _failing(tool: Tool, cause: str, document: Document, keys: Keys) -> ToolVerdict:
    return ToolVerdict(tool.id, "failing", cause, shown(document.path), document.locate(keys)[0])
