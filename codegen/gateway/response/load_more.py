"""Showing part of a result. The whole is stored, and each handle names a place in it."""

import os
import re
from typing import Any, Protocol

import msgspec

from codegen.common.data import JsonObject, Keys
from codegen.gateway.caller import Caller
from codegen.gateway.config import ResultLimits
from codegen.gateway.errors import log
from codegen.gateway.response.shorten import Cut, Shortener, follow, is_short, steps_to
from codegen.manifest.fields import only, steps_of
from codegen.schema.shapes import field_path

_HANDLE = re.compile(r"([0-9a-f]{16})(?:((?:-[0-9]{1,9}){0,200})_([0-9]{1,9}))?")
"""The stored result's key, then the way to one value and the first item wanted of it."""
_OMITTED_NAMED = 40


class ResultCache(Protocol):
    """Entries are found only under the owner who put them, and may expire."""

    async def put(self, owner: str, key: str, content: bytes) -> None: ...

    async def get(self, owner: str, key: str) -> bytes | None: ...


class StoredResult(msgspec.Struct, kw_only=True):
    """A result after masking, and before fields are chosen and it is shortened."""

    version: int = 1
    tool_id: str
    data: Any
    place: str = "data"
    """Where in the envelope it belongs."""
    fields: list[str] = []
    """The paths that were chosen. Empty for all."""
    main_list: list[str | int] | None = None
    total: int | None = None
    """Of the main list, over all the system's pages."""
    next_page: JsonObject | None = None
    partial: bool = False
    incomplete: bool = False

    def chosen(self) -> Any:
        """A path may start at the result, or at each item of its main list."""
        if not self.fields:
            return self.data
        inside = "".join(f"{key}." for key in self.main_list or ())
        around = self.data if isinstance(self.data, dict) else ()
        starts = (steps_of(path)[0] for path in self.fields)
        paths = [
            each
            for path, start in zip(self.fields, starts, strict=True)
            for each in ([path] if start in around else []) + [inside + path]
        ]
        return only(self.data, paths)


class Part(msgspec.Struct, frozen=True):
    """What one answer shows of a result."""

    result: StoredResult
    keys: Keys
    """Where `shown` is in the result."""
    shown: Any
    meta: JsonObject
    """`more` and `omitted`, where something was left out."""


class ResultSplitter:
    def __init__(self, cache: ResultCache | None, limits: ResultLimits) -> None:
        self._cache, self._limits = cache, limits

    async def first(self, result: StoredResult, caller: Caller) -> Part:
        chosen = result.chosen()
        if not result.fields and is_short(chosen, self._limits):
            return Part(result, (), chosen, {})
        return await self._part(result, chosen, (), 0, None, caller)

    async def later(self, handle: str, caller: Caller, fields: list[str] | None = None) -> Part | None:
        """None if this caller has no such handle. `fields` replaces the ones that were chosen before."""
        parts = _HANDLE.fullmatch(handle.strip())
        content = await self._cache.get(owner_of(caller), parts[1]) if parts and self._cache else None
        if not parts or content is None:
            return None
        result, key = msgspec.json.decode(content, type=StoredResult), parts[1]
        chosen, start = result.chosen(), int(parts[3] or 0)
        try:
            keys, value = follow(chosen, tuple(map(int, (parts[2] or "").split("-")[1:])))
            if not isinstance(value, (str, list, dict)) or (start and start >= len(value)):
                return None
            if fields or parts[3] is None:
                result, key = msgspec.structs.replace(result, fields=chosen_fields(fields)), None
                chosen = result.chosen()
            return await self._part(result, chosen, keys, start, key, caller)
        except LookupError:
            return None

    async def _part(
        self, result: StoredResult, chosen: Any, keys: Keys, start: int, key: str | None, caller: Caller
    ) -> Part:
        steps, value = steps_to(chosen, keys)
        shortener = Shortener(self._limits)
        shown = shortener.shorten(value, keys, steps, start)
        omitted = _omitted(result, chosen) if result.fields else {}
        if key is None and (shortener.cuts or omitted):
            key = await self._put(result, caller)
        meta: JsonObject = {"more": _entries(shortener.cuts, result, key)} if shortener.cuts else {}
        if omitted:
            meta["omitted"] = omitted | ({"handle": key} if key else {})
        return Part(result, keys, shown, meta)

    async def _put(self, result: StoredResult, caller: Caller) -> str | None:
        if self._cache is None:
            return None
        key = os.urandom(8).hex()
        try:
            await self._cache.put(owner_of(caller), key, msgspec.json.encode(result))
        except Exception as error:  # the call has succeeded, and must not be reported as failed
            log.warning("the rest of a result of %s could not be kept: %r", result.tool_id, error)
            return None
        return key


def chosen_fields(asked: list[str] | None) -> list[str]:
    """`*` asks for all."""
    return [] if not asked or "*" in asked else list(asked)


def owner_of(caller: Caller) -> str:
    """One user through one application. A user's name may recur in another tenant."""
    return msgspec.json.encode([caller.user, caller.application, caller.claims.get("tenant")]).decode()


def _omitted(result: StoredResult, chosen: Any) -> JsonObject:
    """The names of the fields that are not shown whole, around the main list and in its items."""
    names: dict[str, None] = {}
    whole, shown = result.data, chosen
    for key in result.main_list or ():
        names |= dict.fromkeys(name for name in whole if name != key and name not in shown)
        whole, shown = whole.get(key, {}), shown.get(key, {})
    records = (
        [each for each in whole if isinstance(each, (dict, list))] if isinstance(whole, list) else [whole]
    )
    for record, part in zip(records, shown if isinstance(shown, list) else [shown], strict=False):
        if isinstance(record, dict):
            names |= dict.fromkeys(name for name in record if name not in part or part[name] != record[name])
    return {"fields": list(names)[:_OMITTED_NAMED]} if names or chosen != result.data else {}


def _entries(cuts: list[Cut], result: StoredResult, key: str | None) -> list[JsonObject]:
    entries = []
    for cut in sorted(cuts, key=lambda each: len(each.steps)):
        entry: JsonObject = {"field": field_path((result.place, *cut.keys)), "shown": cut.end - cut.start}
        entry["remaining"] = cut.length - cut.end
        is_main = result.main_list is not None and list(cut.keys) == result.main_list
        total = result.total if is_main else None if result.incomplete else cut.length
        if total is not None:
            entry["total"] = total
        if key:
            entry["handle"] = f"{key}{''.join(f'-{step}' for step in cut.steps)}_{cut.end}"
        entries.append(entry)
    return entries
