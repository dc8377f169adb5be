"""The breadth benchmark reports few faults, so its judge is shown each kind here."""

import json
from random import Random

import pytest

from benchmarks.sweep import judge
from benchmarks.sweep.outcome import Outcome
from codegen.api.catalog import catalog
from tests.draft.drafting import draft, operation, parameter


@pytest.fixture
def shop(tmp_path):
    draft(tmp_path, {"GET /orders": operation("listOrders", parameter("tag"), summary="List orders")})
    catalog(out=tmp_path / "out", drafts=True)
    return tmp_path


def cases(folder):
    outcome, spec = Outcome("shop"), json.loads((folder / "shop.json").read_bytes())
    wanted = judge.judge_manifests(spec, judge.read_manifests(folder / "out", outcome, Random(0)), outcome)
    judge.judge_catalog(folder / "out", wanted, outcome)
    return [": ".join(each) for each in outcome.cases]


def test_a_sound_workspace_has_no_cases(shop):
    assert cases(shop) == []


@pytest.mark.parametrize(
    ("file", "old", "new", "case"),
    [
        ("catalog/bedrock.json", '"order_list"', '"other"', "not in the catalog"),
        ("catalog/openai.json", '"tag"', '"tag[]"', "order_list: key"),
        ("catalog/gemini.json", '"string"', '"array"', "array without items"),
        ("catalog/mcp.json", '"string"', '"text"', "not JSON Schema"),
        ("catalog/mcp.json", '"type":"string"', '"$ref":"Tag.yaml"', "not self-contained"),
        ("catalog/mcp.json", '"type":"object"', '"anyOf":[{}]', "root is no plain object"),
        ("catalog/anthropic.json", "List orders", "TODO: ask", "order_list: TODO"),
        ("catalog/anthropic.json", "List orders", "x" * 1100, "length of the description"),
        ("manifests/shop/order.list.yaml", "path: /orders", "path: /sales", "without a manifest"),
        ("manifests/shop/order.list.yaml", "owner: null", "owner: NO", "PyYAML reads differently"),
        ("manifests/shop/order.list.yaml", "id: order.list", "id: order.list_2", "numeric suffix"),
        ("manifests/shop/order.list.yaml", "id: order.list", "id: order.list_9f3ab2", "with a hash"),
        ("manifests/shop/order.list.yaml", "purpose: List orders.", "purpose: TODO", "empty purpose"),
    ],
    ids=lambda value: value[:20],
)
def test_each_fault_is_found(shop, file, old, new, case):
    path = shop / "out" / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert any(case in each for each in cases(shop))
