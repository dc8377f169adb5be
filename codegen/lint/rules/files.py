"""Files that are broken, misnamed or in the middle of a merge."""

from collections.abc import Callable, Iterator

from codegen.common.data import as_list, as_map, dotted
from codegen.lint.rules.rule import Fault, Problem, Review, each_tool
from codegen.lint.tool_set import NO_TOOLS, ToolSet
from codegen.manifest.documents import Document
from codegen.manifest.registry import UNREADABLE, Registry
from codegen.manifest.tool import Tool


def check_loading(rule: str) -> Callable[[Review], Iterator[Problem]]:
    """The problems of one kind that came up while the workspace was read."""
    return lambda review: (Problem.of(each) for each in review.registry.problems if each.rule == rule)


def check_readable(review: Review) -> Iterator[Problem]:
    yield from check_loading(UNREADABLE)(review)
    reached = review.reached
    for key, error in review.unreadable.items():
        yield Problem.of(error.finding(UNREADABLE), reached.get(key, NO_TOOLS))


@each_tool
def check_file_names(tool: Tool, _: Registry) -> Iterator[Fault]:
    if tool.document.path.stem != tool.id:
        yield (
            ("tool_id",),
            f"the file should be {tool.id}.yaml. gen manifests renames it if that name is free.",
        )


def check_conflicts(review: Review) -> Iterator[Problem]:
    for file in review.files:
        if (key := "conflicts" if file.tool else "x-conflicts") in file.document.data:
            yield from _conflicts(file.document, key, review.users(file))
    for name in {tool.system_name for tool in review.tools}:
        if review.registry.systems[name].conflicts:
            document = Document.read(review.registry.workspace.system_file(name))
            yield from _conflicts(document, "conflicts", review.of_system(name))


def _conflicts(document: Document, key: str, tools: ToolSet) -> Iterator[Problem]:
    for index, entry in enumerate(as_list(document.data.get(key))):
        field = as_map(entry).get("field")
        name = dotted(tuple(field)) if isinstance(field, list) else "a field"
        message = f"both a person and the spec changed {name}. Choose a side with gen resolve."
        yield Problem(document, (key, index), message, tools)
