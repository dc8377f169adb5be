"""Every row of the table of texts that only look like lists of codes."""

import pytest

from codegen.draft.meanings.code_lists import LOOKALIKES, CodeListReader
from codegen.draft.vocabulary import Vocabulary


def has_codes(example):
    kind, _, text = example.partition(": ")
    return CodeListReader(Vocabulary().words("enums")).read(text, None, kind == "integer") is not None


@pytest.mark.parametrize("row", LOOKALIKES.rows, ids=lambda row: row.__name__)
def test_a_row_decides_its_examples_and_leaves_its_counter_example_alone(row, monkeypatch):
    rule = LOOKALIKES.rows[row]
    examples = [*rule.examples, rule.counter_example]
    assert list(filter(has_codes, examples)) == [rule.counter_example]

    monkeypatch.setattr(
        LOOKALIKES, "rows", {other: each for other, each in LOOKALIKES.rows.items() if other is not row}
    )
    assert list(filter(has_codes, examples)) == examples
