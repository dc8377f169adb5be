import yaml
import yaml_rs
from hypothesis import given, settings
from hypothesis import strategies as st

from codegen.common.data import same
from codegen.yamlio import edit
from codegen.yamlio.edit import rewrite
from codegen.yamlio.nodes import compose
from codegen.yamlio.records import parse_mapping
from codegen.yamlio.write import dump

TRICKY = [
    *(
        "NO",
        "y",
        "~",
        "012",
        "1_000",
        "0o7",
        "12:30",
        "2024-01-01",
        "=",
        "<<",
        "1e3",
        ".inf",
        "- a",
        "a: b",
        "a #b",
    ),
    *(
        "",
        " a",
        "a ",
        "#",
        "? a",
        "a\nb",
        "a\n",
        "a\n\n",
        "\na",
        " a\nb",
        "a\n  b\n\nc",
        "a\n# b",
        "订单",
        "a\u2028b",
    ),
    *(
        "word " * 40 + "end",
        "word # " * 30 + "end",
        "x" * 300,
        "a,b",
        "[a]",
        "a\tb",
        "\x85",
        "😀",
        "$ref",
        "TODO: x",
    ),
]
texts = st.sampled_from(TRICKY) | st.text(max_size=8)
scalars = texts | st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
keys = st.sampled_from(["a", "b", "c", "description"]) | texts
values = st.recursive(
    scalars, lambda each: st.lists(each, max_size=3) | st.dictionaries(keys, each, max_size=3), max_leaves=12
)
documents = st.dictionaries(keys, values, min_size=1, max_size=4)
seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


@seeded
@given(documents)
def test_every_reader_gets_the_same_data(document):
    text = dump(document)
    assert same(yaml.load(text, yaml.CSafeLoader), document)  # YAML 1.1
    assert same(yaml_rs.loads(text, parse_datetime=False), document)  # YAML 1.2
    assert same(parse_mapping(text, "file"), document)


def test_prose_is_a_block_and_chinese_is_itself():
    assert (
        dump({"a": "one\ntwo", "b": "订单", "c": {"in": "body"}})
        == "a: |-\n  one\n  two\nb: 订单\nc: {in: body}\n"
    )


@seeded
@given(documents, documents)
def test_a_rewrite_holds_the_new_data_and_keeps_the_comments(before, changes):
    text = "# top\n" + "".join(
        f"# above {n}\n{dump({key: value})}" for n, (key, value) in enumerate(before.items())
    )
    wanted = dict(list(before.items())[1:]) | changes
    result = rewrite(text, wanted)
    assert same(parse_mapping(result, "file"), wanted)
    assert all(f"# above {n}\n" in result for n in range(len(before)))


BY_HAND = """\
# Reviewed in March.
name:    'Odd   spacing'   # stays
risk: low  # checked with finance
list:
- one   # first
# about two
- two
- text: paid
  check:   {tool: order.get}
nested:
    deep:
        keep:   "me"
        # going away
        gone: |  # soon
          text with # no comment

last: 1"""


def test_only_changed_lines_are_touched():
    wanted = parse_mapping(BY_HAND, "file") | {"risk": "high"}
    wanted["list"] = ["one", "two", {"text": "paid", "check": {"tool": "order.list"}}, "four"]
    wanted["nested"] = {"deep": {"keep": "me", "new": [1]}}
    assert rewrite(BY_HAND, wanted) == (
        BY_HAND.replace("risk: low  # checked with finance", "# checked with finance\nrisk: high")
        .replace("  check:   {tool: order.get}", "  check: {tool: order.list}\n- four")
        .replace('"me"\n', '"me"\n        new: [1]\n')
        .replace("gone: |  # soon\n          text with # no comment", "# soon")
        + "\n"
    )


def test_a_nested_answer_leaves_every_other_line_alone():
    wanted = parse_mapping(BY_HAND, "file")
    wanted["nested"]["deep"] = {"first": 0} | wanted["nested"]["deep"] | {"keep": "you"}
    assert rewrite(BY_HAND, wanted) == BY_HAND.replace('keep:   "me"', "first: 0\n        keep: you") + "\n"


def test_only_the_entry_that_changes_is_parsed_into_nodes(monkeypatch):
    composed = []
    monkeypatch.setattr(edit, "compose", lambda text: composed.append(text) or compose(text))
    rewrite("a: 1\nb:\n  c: 2\n  d: 3\n", {"a": 1, "b": {"c": 2, "d": 4}})
    assert composed == ["  d: 3\n"]


def test_a_quoted_text_that_looks_like_keys_is_edited_as_one_value():
    text = 'a: "one\nb: two"\nc: 1  # stays\n'
    assert rewrite(text, {"a": "x", "c": 1}) == "a: x\nc: 1  # stays\n"


def test_values_that_are_equal_in_python_are_written_apart():
    documents = [{"a": [value]} for value in (1, True, 1.0, "1", 2**70, "\ud800")]
    assert len(set(map(dump, documents))) == len(documents)


def test_a_comment_outlives_the_key_before_it_in_a_file_with_anchors():
    result = rewrite("a: &one {x: 1}\ngone: 1\n# about b\nb:\n  <<: *one\n", {"a": {"x": 2}, "b": {"x": 1}})
    assert "# about b\n" in result


def test_line_ends_stay():
    assert rewrite("a: 1\r\nb: 2 # two\r\n", {"a": 3, "b": 2}) == "a: 3\r\nb: 2 # two\r\n"


def test_anchors_and_merge_keys_are_edited_without_changing_their_other_uses():
    text = "a: &shared\n  x: 1\nb:\n  <<: *shared\n  z: 2  # mine\nc: *shared\n"
    wanted = {"a": {"x": 5}, "b": {"x": 1, "z": 3}, "c": {"x": 1}}
    result = rewrite(text, wanted)
    assert parse_mapping(result, "file") == wanted
    assert "# mine" in result
