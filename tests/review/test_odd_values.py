"""People edit these files, so any value may be of the wrong type. That is a finding, never a crash."""

import random
from contextlib import suppress

import pytest

from codegen.api.approve import approve
from codegen.api.diff import diff
from codegen.api.fill import questions
from codegen.api.inventory import inventory, render_inventory
from codegen.api.lint import lint
from codegen.common.errors import InputError
from codegen.review.diff.formats import as_markdown
from tests.support import read_yaml, write_yaml

ODD = [None, True, 0, 1.5, "", "TODO", "words", [], [None], [["a"]], [{"a": 1}], {}, {"a": None}, {"$ref": 1}]
KEYWORDS = "type enum required properties items examples $ref x-unit x-enum-descriptions description".split()


def holders(data):
    yield data
    for value in data.values() if isinstance(data, dict) else data:
        if value and isinstance(value, dict | list):
            yield from holders(value)


def spoil(shop, seed):
    chance = random.Random(seed)
    path = chance.choice([shop.manifest("order.create"), shop.manifest("order.list"), shop.schema("Order")])
    data = read_yaml(path)
    holder = chance.choice(list(holders(data)))
    keys = [*holder, *KEYWORDS] if isinstance(holder, dict) else range(len(holder))
    holder[chance.choice(keys)] = chance.choice(ODD)
    write_yaml(path, data)


def run_everything(shop):
    errors = lint(out=shop.out, strict=True).errors
    questions(out=shop.out)
    as_markdown(diff("HEAD", out=shop.out))
    render_inventory(inventory(out=shop.out), "html")
    with suppress(InputError):
        result = approve("*", out=shop.out, reason="A test.")
        assert errors or not result.refused


@pytest.mark.parametrize("seed", range(30))
def test_a_value_of_any_type_is_survived(ready, seed):
    ready.commit()
    spoil(ready, seed)
    run_everything(ready)
