from hypothesis import given, settings
from hypothesis import strategies as st

from codegen.lint.tool_set import NO_TOOLS, ToolSet, reaching_tools

NODES = st.integers(0, 9)
TOOLS = list(range(6))
SUBSETS = st.sets(st.sampled_from(TOOLS))


def tool_set(members):
    return ToolSet.where(TOOLS, members.__contains__)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.dictionaries(NODES, st.lists(NODES, max_size=3)), st.lists(NODES, max_size=5))
def test_spreading_agrees_with_a_search_from_each_start(edges, starts):
    marks, expected = {}, {}
    for position, start in enumerate(starts):
        marks[start] = marks.get(start, NO_TOOLS) | ToolSet.one(TOOLS, position)
        seen = [start]
        for node in seen:
            seen += [other for other in set(edges.get(node, ())) if other not in seen]
            expected.setdefault(node, []).append(position)
    reached = reaching_tools(marks, lambda node: edges.get(node, ()))
    assert {node: list(tools) for node, tools in reached.items()} == expected


def test_a_long_chain_needs_no_recursion():
    assert list(
        reaching_tools({0: tool_set({3})}, lambda node: [node + 1] if node < 5000 else [0])[5000]
    ) == [3]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(SUBSETS))
def test_each_tool_is_counted_in_its_sets(sets):
    assert ToolSet.count(map(tool_set, sets), TOOLS) == {
        tool: sum(tool in each for each in sets) for tool in TOOLS
    }


@settings(derandomize=True, max_examples=100, deadline=None)
@given(SUBSETS, SUBSETS)
def test_tool_sets_combine_as_sets_do(one, other):
    left, right = tool_set(one), tool_set(other)
    assert [list(left | right), list(left & right), list(left - right)] == [
        sorted(one | other),
        sorted(one & other),
        sorted(one - other),
    ]
    assert (len(left), bool(left)) == (len(one), bool(one))
