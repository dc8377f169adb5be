"""A diff as Markdown that fits a pull request comment, and as JSON."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby, takewhile
from operator import eq
from typing import Any

from codegen.common.printing import counted, indented_json, listed, printable
from codegen.review.diff.model import GROUPS, Change, Diff, Entry, Group

_ROOM = 60_000  # bytes; GitHub refuses a comment of more than 65,536 characters
_MOST_CHANGES = 12
_LONGEST_VALUE = 240
_HEADINGS: dict[Group, str] = {
    "loosened": "Loosened: review these first",
    "behaviour": "Changed for the agent",
    "wording": "Reworded",
    "unreleased": "Not offered to agents yet",
}
_COUNTED_AS = {
    "loosened": "loosened",
    "behaviour": "changed",
    "wording": "reworded",
    "unreleased": "not offered",
}
# Anything else could be markup, a link or a mention.
_IS_PLAIN = re.compile(
    r"(?!.*(?:www\.|://|:\w+:))[('\"/]?[^\W_](?:[\w.,:;/'\"()=%+-]*(?<!_))?|[=/-]"
).fullmatch


def as_json(diff: Diff) -> str:
    counts = Counter(entry.group for entry in diff.entries)
    entries = [{"group": entry.group} | asdict(entry) for entry in diff.entries]
    document = {"ref": diff.ref, "summary": {group: counts[group] for group in GROUPS}, "entries": entries}
    return indented_json(document)


def as_markdown(diff: Diff) -> str:
    title = f"## Tool changes since {_code(diff.ref)}\n"
    if not diff.entries:
        return f"{title}\nNothing changed for the agent."
    counts = Counter(entry.group for entry in diff.entries)
    blocks = [title, ", ".join(f"{counts[g]:,} {_COUNTED_AS[g]}" for g in GROUPS if counts[g]) + "."]
    room = _ROOM
    for shown, block in enumerate(_blocks(diff.entries)):
        room -= len(block.encode()) + 1
        if room < 0:
            others = counted(len(diff.entries) - shown, "more change")
            blocks.append(f"\n{others} did not fit. `gen diff --format json` lists them all.")
            break
        blocks.append(block)
    return "\n".join(blocks)


def _blocks(entries: list[Entry]) -> Iterator[str]:
    for group, members in groupby(entries, lambda entry: entry.group):
        for position, entry in enumerate(members):
            yield f"\n### {_HEADINGS[group]}\n\n" * (position == 0) + _item(entry)


def _item(entry: Entry) -> str:
    facts: list[str] = [entry.type if entry.type in ("schema", "system") else "", entry.risk_level or ""]
    if entry.used_by:
        facts.append(f"used by {listed(entry.used_by[:3], entry.used_by_count)}")
    notes = ", ".join(filter(None, facts))
    head = f"- **{_code(entry.name)}**" + (f" ({_text(notes)})" if notes else "")
    lines = list(map(_line, entry.changes[:_MOST_CHANGES]))
    if others := len(entry.changes[_MOST_CHANGES:]):
        lines.append(f"and {others:,} more")
    return f"{head}: {lines[0]}" if len(lines) == 1 else "\n  - ".join([head, *lines])


def _line(change: Change) -> str:
    text = _text(change.text[: 2 * _LONGEST_VALUE])
    if change.before is None and change.after is None:
        return text
    before, after = _spelt(change.before), _spelt(change.after)
    if max(len(before), len(after)) > _LONGEST_VALUE:  # start near the difference
        alike = sum(1 for _ in takewhile(bool, map(eq, before, after)))
        start = max(0, alike - _LONGEST_VALUE // 4)
        before, after = (_excerpt(each, start) for each in (before, after))
    if change.before is None:
        return f"{text}: {_code(after)}"
    return f"{text}: {_code(before)} → {'nothing' if change.after is None else _code(after)}"


def _spelt(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _excerpt(text: str, start: int) -> str:
    return (
        "…" * bool(start) + text[start : start + _LONGEST_VALUE] + "…" * (len(text) > start + _LONGEST_VALUE)
    )


def _text(text: str) -> str:
    return " ".join(word if _IS_PLAIN(word) else _code(word) for word in printable(text).split())


def _code(text: str) -> str:
    """A code span, in which GitHub renders no markup and mentions nobody."""
    text = " ".join(printable(text).split()) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if len(fence) > 1 else f"`{text}`"


FORMATS = {"markdown": as_markdown, "json": as_json}
