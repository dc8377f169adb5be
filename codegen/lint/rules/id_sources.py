"""Whether a tool's `id_sources` still lead somewhere."""

from collections.abc import Iterator
from contextlib import suppress

from codegen.common.errors import InputError, did_you_mean
from codegen.lint.rules.rule import Problem, Review
from codegen.lint.schema_document import properties_of
from codegen.manifest.tool import Tool
from codegen.manifest.unmatched import missing_from
from codegen.text.todo import is_open


def check_id_sources(review: Review) -> Iterator[Problem]:
    for tool in review.tools:
        for name in tool.manifest.id_sources:
            for message in _faults(review, tool, name):
                yield Problem(tool.document, ("id_sources", name), message, review.only(tool))


def _faults(review: Review, tool: Tool, name: str) -> Iterator[str]:
    parameters = properties_of(tool.manifest.parameters)
    if name not in parameters:
        yield f"there is no parameter {name}.{did_you_mean(name, parameters) or ' Remove the entry.'}"
    for source in tool.manifest.id_sources[name]:
        other = review.registry.find(source.tool)
        if other is None and any(each.tool_id == source.tool for each in review.registry.problems):
            continue  # reported as an unreadable file
        if other is None:
            cure = (
                did_you_mean(source.tool, sorted(review.registry.tool_ids))
                or " Name one that gen inventory lists."
            )
            yield f"there is no tool {source.tool}.{cure}"
        elif not other.only_reads:
            yield f"{other.id} changes data, and a model would call it just to get an id. Name a tool that reads."
        elif source.field and not is_open(source.field):
            with suppress(InputError):  # reported as an unreadable file
                if why := missing_from(other.result_shape, source.field):
                    yield f"in {other.id}, {why}"
