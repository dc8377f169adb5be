"""The other tools that a manifest names, in its description or as the source of an id."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, partial

from codegen.common.errors import InputError, did_you_mean
from codegen.lint.rules.rule import Fault, Problem, Review, each_tool, no_such_tool
from codegen.lint.schema_document import SchemaDocument, properties_of, value_at
from codegen.manifest.model import PARTS, IdSource
from codegen.manifest.registry import Registry
from codegen.manifest.tool import Tool
from codegen.manifest.unmatched import missing_from
from codegen.text.todo import is_open, without_questions
from codegen.text.verbs import VERBS
from codegen.text.words import split_words

_DOTTED = re.compile(r"(?<![\w./@:\\\]-])[a-z]\w+(?:\.[a-zA-Z]\w*)+(?![\w/@\[-]|\.\w)", re.ASCII)
_CALLS = re.compile(r"(?:\b(?:use|using|call|calling|try|run|invoke|prefer)|用|调)[\s`'\"]*$", re.IGNORECASE)
_POINTS = re.compile(r"(?:\b(?:see|from|with|via|by|is|or|to)|见|从|通过|由)[\s`'\"]*$", re.IGNORECASE)
_ACTIONS = frozenset(
    word
    for word, verb in VERBS.by_spelling.items()
    if not verb.also_noun or verb.kind in ("list", "update") or verb.category in ("pay", "sign_in")
)
"""After a dot, these make a tool id and not the name of a field."""
_NOT_ACTIONS = frozenset(
    "com org net io dev app ai co cn uk de edu gov info cloud local internal test example "
    "json yaml yml xml csv txt md html pdf zip gz png jpg js ts py sh xlsx docx toml ini conf log lock "
    "id ids name email phone type kind status state code key value url title date time at number no".split()
)


def check_unknown(review: Review) -> Iterator[Problem]:
    names = _ToolNames(review.registry)
    for tool, file, part, found in _dotted_words(review):
        word = found[0]
        if not review.registry.find(word) and names.is_tool(found, tool, part):
            is_drafted = word in str(value_at(file.draft, ("description", part)))
            # A drafted purpose is the spec's own prose, where such a word names an event or a scope.
            if is_drafted and (part == "purpose" or not review.held & review.only(tool)):
                continue
            cure = did_you_mean(word, names.near(word)) or " Name one that gen inventory lists."
            message = f"{part} names {word}, and there is no such tool.{cure}"
            yield Problem(tool.document, ("description", part), message, review.only(tool))


@each_tool
def check_retired(tool: Tool, registry: Registry) -> Iterator[Fault]:
    if tool.manifest.status != "ready":
        return
    for name in dict.fromkeys(registry.stub_sources.tools_called(tool.catalog_name)):
        if (other := registry.find(name)) is None or other.manifest.status == "obsolete":
            yield ("tool_id",), f"its stub calls {name}, which is gone. Call the tool that took its place."
    for part in PARTS:
        for word in _DOTTED.findall(getattr(tool.manifest.description, part)):
            if (other := registry.find(word)) and other.manifest.status == "obsolete":
                message = f"{part} names {word}, which is obsolete. Name the tool that took its place."
                yield ("description", part), message


def check_id_sources(review: Review) -> Iterator[Problem]:
    fault_of = cache(partial(_fault_of_source, review.registry))  # many tools name the same source

    def check(tool: Tool, _: Registry) -> Iterator[Fault]:
        parameters = properties_of(tool.manifest.parameters)
        for name, sources in tool.manifest.id_sources.items():
            keys = ("id_sources", name)
            if name not in parameters:
                cure = did_you_mean(name, parameters) or " Remove the entry."
                yield keys, f"there is no parameter {name}.{cure}"
            yield from ((keys, message) for message in map(fault_of, sources) if message)

    return each_tool(check)(review)


def _fault_of_source(registry: Registry, source: IdSource) -> str:
    if (tool := registry.find(source.tool)) is None:
        is_unreadable = any(each.tool_id == source.tool for each in registry.problems)
        return "" if is_unreadable else no_such_tool(registry, source.tool)
    if not tool.only_reads:
        return f"{tool.id} changes data, and a model would call it just to get an id. Name a tool that reads."
    why = source.field and not is_open(source.field) and missing_from(tool.result_shape, source.field)
    return f"in {tool.id}, {why}" if why else ""


def _dotted_words(review: Review) -> Iterator[tuple[Tool, SchemaDocument, str, re.Match[str]]]:
    for tool, file in zip(review.tools, review.manifests, strict=True):
        for part in PARTS:
            for found in _DOTTED.finditer(without_questions(getattr(tool.manifest.description, part))):
                yield tool, file, part, found


class _ToolNames:
    """Tells a tool's id from other words with a dot in them.

    `order.lookup` is a tool by its verb, `use order.xyz` by the word before it; `user.name` is neither.
    """

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._broken = {problem.tool_id for problem in registry.problems}

    @cached_property
    def _by_resource(self) -> dict[str, list[str]]:
        ids: dict[str, list[str]] = {}
        for tool_id in sorted(self._registry.tool_ids):
            ids.setdefault(tool_id.rpartition(".")[0], []).append(tool_id)
        return ids

    def near(self, word: str) -> list[str]:
        return self._by_resource.get(word.rpartition(".")[0]) or sorted(self._registry.tool_ids)

    def is_tool(self, found: re.Match[str], tool: Tool, part: str) -> bool:
        resource, _, action = found[0].rpartition(".")
        words = split_words(action)
        if found[0] in self._broken or not words:
            return False
        before = found.string[max(0, found.start() - 12) : found.start()]
        is_pointed_at = bool(_POINTS.search(before))
        is_called = bool(_CALLS.search(before)) or (is_pointed_at and part == "do_not_use")
        is_known = resource in self._by_resource
        if words[0] in _ACTIONS and (is_known or action not in _NOT_ACTIONS):
            looks_like_one = is_known or is_called or is_pointed_at or part == "do_not_use"
        else:
            is_typo = is_known and any(
                _is_one_edit_from(found[0], each) for each in self._by_resource[resource]
            )
            looks_like_one = words[-1] not in _NOT_ACTIONS and (is_called or is_typo)
        return looks_like_one and not _is_field(tool, found[0].split("."))


def _is_one_edit_from(word: str, other: str) -> bool:
    """One letter added, lost or changed, or two swapped."""
    same = next((n for n, (a, b) in enumerate(zip(word, other, strict=False)) if a != b), None)
    if same is None:
        return abs(len(word) - len(other)) == 1
    word, other = word[same:], other[same:]
    return word[1:] in (other, other[1:]) or word == other[1:] or word[1::-1] + word[2:] == other


def _is_field(tool: Tool, names: list[str]) -> bool:
    """Whether the last two names are an object and its field in the tool's parameters or result."""
    try:
        roots = [tool.manifest.parameters, tool.schemas.resolve(tool.manifest.returns or {})]
        holders = [properties_of(root).get(names[-2]) for root in roots]
        objects = [tool.schemas.resolve(each) for each in holders if isinstance(each, dict)]
        items = [
            tool.schemas.resolve(each["items"]) for each in objects if isinstance(each.get("items"), dict)
        ]
    except InputError:  # reported as an unreadable file
        return True
    return any(names[-1] in properties_of(each) for each in (*objects, *items, roots[1]))
