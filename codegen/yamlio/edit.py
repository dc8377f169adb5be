"""Changing a YAML file that a person also edits: what did not change stays, byte for byte.

The lines of each changed entry are replaced, and the comments on them are kept above the new ones. The
result is read back before it is trusted.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import yaml

from codegen.common.data import JsonObject, as_map, same
from codegen.common.errors import InputError
from codegen.yamlio.nodes import YamlNode, compose, events
from codegen.yamlio.pieces import entries
from codegen.yamlio.records import parse_mapping
from codegen.yamlio.write import dump

_COMMENT = re.compile(r"(?<!\S)#.*")

_Edit = tuple[int, int, str]
"""Replace the text from here to there with this."""


def rewrite(text: str, wanted: JsonObject, held: JsonObject | None = None) -> str:
    """`text` with as few edits as make it hold `wanted`. `held` is its data, if that has been parsed."""
    held = parse_mapping(text, "") if held is None else held
    if same(held, wanted):
        return text
    source = text.removeprefix("\ufeff").replace("\r\n", "\n").removesuffix("\n") + "\n"
    attempts: list[Callable[[], str]] = [
        lambda: _entry_by_entry(source, held, wanted),
        lambda: _Editor(source).edited(wanted),
        # Changing what an anchor names would change its aliases too, so those are then written out.
        lambda: _Editor(source, expands_aliases=True).edited(wanted),
    ]
    for attempt in attempts:
        with suppress(InputError, yaml.YAMLError):
            if same(parse_mapping(result := attempt(), ""), wanted) and wanted:
                break
    else:
        result = _Editor(source).comments(0, len(source), "") + dump(wanted)
    return result.replace("\n", "\r\n") if "\r\n" in text else result


def _entry_by_entry(source: str, held: JsonObject, wanted: JsonObject) -> str:
    """Building nodes is slow, so only the entries that change go to the editor."""
    blocks = list(entries(source, 0, len(source)))
    if not (held and wanted) or len(blocks) != len(held):
        return _Editor(source).edited(wanted)
    parts: dict[str, JsonObject] = {key: {} for key in held}
    part = next(iter(parts.values()))
    for key, value in wanted.items():  # a new key goes with the one before it
        (part := parts.get(key, part))[key] = value
    texts = [source[: blocks[0].start]]
    for (start, end, opened, body), (key, part) in zip(blocks, parts.items(), strict=True):
        if same(part, {key: held[key]}):
            texts.append(source[start:end])
        elif [*part] == [opened] == [key] and as_map(held[key]) and as_map(part[key]):
            texts += [source[start:body], _entry_by_entry(source[body:end], held[key], part[key])]
        else:
            texts.append(_Editor(source[start:end]).edited(part))
    return "".join(texts)


class _Editor:
    def __init__(self, source: str, expands_aliases: bool = False) -> None:
        self._source, self._expands_aliases = source, expands_aliases
        syntax = list(source)
        for event in events(source):
            if type(event) is yaml.ScalarEvent and event.start_mark and event.end_mark:
                start, end = event.start_mark.index, event.end_mark.index
                start = source.index("\n", start) if event.style in ("|", ">") else start
                syntax[start:end] = re.sub(r"\S", "x", source[start:end])
        self._syntax = "".join(syntax)
        """The source with its scalars crossed out, so that a `#`, `-` or `*` in it is YAML's own."""

    def edited(self, wanted: JsonObject) -> str:
        edits = self._inside(compose(self._source).root, wanted) or ()
        pieces, done = [], 0
        for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
            pieces += [self._source[done:start], new]
            done = end
        return "".join([*pieces, self._source[done:]])

    def _inside(self, node: YamlNode, wanted: Any) -> list[_Edit] | None:
        """The edits within a block collection; None if it has to be replaced whole."""
        if not (node.is_block and node.children and type(node.value) is type(wanted)):
            return None
        nodes, is_list = list(node.children.values()), isinstance(wanted, list)
        signs = [self._syntax.rfind("-", 0, each.start) if is_list else each.start for each in nodes]
        starts = [self._syntax.rfind("\n", 0, sign) + 1 for sign in signs]
        ends = [self._line_end(each) for each in nodes]
        indent = " " * (signs[0] - starts[0])
        follows_a_dash = self._source[starts[0] : signs[0]] != indent
        edits, replaced = [], dict.fromkeys(range(len(nodes)), "")
        place = ends[0] if follows_a_dash else starts[0]
        for at, key, value in _paired(node.value, wanted):
            if is_list and follows_a_dash and key == 0 and at != 0:
                return None
            if at is None:
                edits.append((place, place, dump([value] if is_list else {key: value}, indent)))
                continue
            place = ends[at]
            has_alias = self._expands_aliases and "*" in self._syntax[starts[at] : place]
            is_kept = same(nodes[at].value, value) and not has_alias
            within = [] if is_kept else self._inside(nodes[at], value) if value else None
            if within is None:
                replaced[at] = dump([value] if is_list else {key: value}, indent)
            else:
                edits += within
                del replaced[at]
        if follows_a_dash and 0 in replaced:
            return None
        return edits + [
            (starts[at], ends[at], self.comments(starts[at], ends[at], indent) + new)
            for at, new in replaced.items()
        ]

    def _line_end(self, node: YamlNode) -> int:
        """Just past the last line that holds any of the node."""
        return self._syntax.index("\n", node.start + len(self._syntax[node.start : node.end].rstrip())) + 1

    def comments(self, start: int, end: int, indent: str) -> str:
        return "".join(f"{indent}{comment}\n" for comment in _COMMENT.findall(self._syntax, start, end))


def _paired(held: Any, wanted: Any) -> Iterator[tuple[int | None, Any, Any]]:
    """Each wanted entry's key and value, after the number of the held entry that it replaces."""
    if isinstance(wanted, dict):
        numbers = {key: at for at, key in enumerate(held)}
        yield from ((numbers.get(key), key, value) for key, value in wanted.items())
        return
    matcher = SequenceMatcher(None, list(map(repr, held)), list(map(repr, wanted)), autojunk=False)
    for _, first, last, new_first, new_last in matcher.get_opcodes():
        for at, key in enumerate(range(new_first, new_last), first):
            yield at if at < last else None, key, wanted[key]
