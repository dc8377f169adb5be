from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codegen.text import verbs
from codegen.text.sentences import first_sentence, sentences
from codegen.text.verbs import VERBS
from codegen.text.words import plural, singular


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One, e.g. this. Two?  Three", ["One, e.g. this.", "Two?", "Three"]),
        ("See order.get for v1.2 now.", ["See order.get for v1.2 now."]),
        ("查询订单。不可撤销！", ["查询订单。", "不可撤销！"]),
        ("A wrapped\nline\n\nA new one", ["A wrapped line", "A new one"]),
    ],
)
def test_sentences(text, expected):
    assert sentences(text) == expected


def test_clauses_end_at_semicolons_and_line_breaks():
    assert sentences("One; two\nthree；四", clauses=True) == ["One;", "two", "three；", "四"]


def test_a_list_ends_the_first_sentence():
    assert first_sentence("The states:\n- open\n- closed") == "The states:"


@settings(derandomize=True, max_examples=100)
@given(st.text("ab .!?;\n。；e.g", max_size=30), st.booleans())
def test_splitting_loses_only_spaces(text, clauses):
    assert "".join("".join(sentences(text, clauses=clauses)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    "pair", "order:orders box:boxes category:categories person:people status:statuses sms:sms".split()
)
def test_plurals_go_both_ways(pair):
    one, many = pair.split(":")
    assert (plural(one), singular(many), singular(one)) == (many, one, one)


@pytest.mark.parametrize(
    ("word", "name", "category"),
    [
        ("retrieves", "get", "read"),
        ("删除", "delete", "delete"),
        ("unassign", "unassign", "unlink"),
        ("unpublish", "unpublish", "outward"),
        ("resubmit", "resubmit", "change"),
    ],
)
def test_a_verb_has_one_name_and_one_category(word, name, category):
    verb = VERBS.inflected(word)
    assert (verb.name, verb.category) == (name, category)


@pytest.mark.parametrize("word", ["research", "discount", "order", "unit", "un删除"])
def test_a_prefix_does_not_make_any_word_a_verb(word):
    assert VERBS.get(word) is None


def test_no_spelling_has_two_rows():
    spellings = Counter(word.rstrip("?") for _, row in verbs._rows() for word in row)
    assert [word for word, count in spellings.items() if count > 1] == []
