"""Every rule of rules.yaml, and every condition of each, by the rule's own examples."""

from copy import deepcopy
from functools import cache

import pytest

from codegen.draft.risk.rating import Rater, sections
from codegen.draft.risk.signs import Signs
from tests.analysis.examples import VOCABULARY, spec_of

SECTIONS = sections()
ROWS = [
    pytest.param((section, level, name), row, id=f"{section}-{name}-{number}")
    for section, levels in SECTIONS.items()
    for level, names in levels.items()
    for name, rows in names.items()
    for number, row in enumerate(rows, 1)
]


@cache
def facts_of(example):
    spec = spec_of(example)
    return VOCABULARY.facts(spec)[spec.operations[0].key]


def given_the_name(examples, place, row, instead):
    """Those of the examples that get the rule's name, with the rows `instead` in the rule's place."""
    section, level, name = place
    table = SECTIONS | {section: deepcopy(SECTIONS[section])}
    rows = table[section][level][name]
    rows[rows.index(row) : rows.index(row) + 1] = instead
    rater, found = Rater(table, VOCABULARY), []
    for example in examples.split(" | "):
        signs = Signs(facts_of(example))
        rating = rater.action(signs)
        if section == "arguments":
            rater.raise_by_arguments(rating, signs)
        if name in (rating.why, *rating.hazards):
            found.append(example)
    return found


@pytest.mark.parametrize(("place", "row"), ROWS)
def test_a_rule_decides_its_examples_and_each_condition_a_counter_example(place, row, monkeypatch):
    monkeypatch.setattr("codegen.draft.risk.rating.meanings", lambda *_: True)  # it only saves time
    assert given_the_name(row["like"], place, row, [row]) == row["like"].split(" | ")
    assert not given_the_name(row["like"], place, row, []), "these hold without the rule"
    assert not given_the_name(row["but"], place, row, [row]), "the counter-examples match"
    for key in ("when", "unless"):
        for sign in row.get(key, ()):
            rest = {other: words for other, words in row[key].items() if other != sign}
            looser = row | {key: rest or ({"method": "any"} if key == "when" else {})}
            assert given_the_name(row["but"], place, row, [looser]), f"no counter-example needs {key} {sign}"
