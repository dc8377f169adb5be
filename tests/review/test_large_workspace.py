"""In a large workspace, answers and diffs read only the files that matter, and come to the same result."""

import random
import shutil

import pytest

from codegen.api.diff import diff
from codegen.api.fill import fill, questions
from codegen.api.manifests import manifests
from codegen.lint.gaps import find_gaps
from codegen.lint.questions import scope_for
from codegen.lint.subjects import subject
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace
from codegen.review.fill import selection
from tests.review.shop import Shop, query, replace
from tests.support import ROOT


@pytest.fixture
def large(monkeypatch):
    return lambda: monkeypatch.setattr(selection, "MOST_READ_WHOLE", 0)


def answer_to(question):
    return dict.fromkeys(question.codes, "A meaning.") or {"success": "0"}.get(question.kind, "An answer.")


def contents(shop):
    return {path.relative_to(shop.out): content for path, content in shop.files().items()}


@pytest.fixture(scope="module")
def company(tmp_path_factory):
    """Three systems. Some tools are retired, or hide what the others show."""
    shop = Shop(tmp_path_factory.mktemp("company"))
    shop.generate(lambda spec: spec["paths"]["/orders/{orderId}"]["parameters"].append(query("zq", {})))
    shop.put("order.create", "result_fields.drop", ["lines", "orderState"])
    shop.put("order.get", "status", "obsolete")
    manifests(ROOT / "specs" / "warehouse-zh.yaml", out=shop.out, system="warehouse")
    manifests(ROOT / "specs" / "orders.yaml", out=shop.out, system="orders", yes=True)
    return shop


@pytest.mark.parametrize("seed", range(12))
def test_answers_reach_the_same_places_as_when_every_file_is_read(company, tmp_path, large, seed):
    open_questions = list(questions(out=company.out))
    shared = [each for each in open_questions if len(each.places) > 1 or "/" in each.id]
    chosen = [*shared[seed::12], *random.Random(seed).sample(open_questions, 2)]
    answers = {each.id: answer_to(each) for each in chosen}
    whole, searched = (Shop(shutil.copytree(company.folder, tmp_path / name)) for name in "ab")

    expected = fill(answers, out=whole.out)
    large()
    result = fill(answers, out=searched.out)

    assert result.answered == expected.answered and result.tools
    assert contents(searched) == contents(whole) != contents(company)


def test_files_that_cannot_share_the_question_are_not_parsed(drafted, large):
    listing = questions(out=drafted.out).to_json()
    codes = next(each for each in listing["questions"] if each["kind"] == "codes")
    codes["answer"] = {"P": "paid", "S": "shipped"}
    replace(drafted.manifest("order.delete"), "status: draft", "status: [draft")
    large()

    result = fill(listing, out=drafted.out)

    assert (result.answered, result.unreadable) == ([codes["id"]], [])
    assert (
        "shipped" in drafted.schema("Order").read_text()
        and "shipped" in drafted.manifest("order.list").read_text()
    )


def test_hiding_a_shared_field_reaches_every_tool(drafted, large):
    large()
    fill({"shop/Line:properties.price.x-unit": {"hide": True}}, out=drafted.out)
    for tool_id in ("order.create", "order.get", "order.list"):
        assert "lines.price" in drafted.manifest(tool_id).read_text()


def test_a_shared_answer_names_every_approved_tool_that_it_changes(ready, large):
    replace(ready.schema("Line"), "x-unit: cents", "x-unit: TODO")
    large()
    result = fill({"shop/Line:properties.price.x-unit": "euros"}, out=ready.out)
    assert result.to_approve_again == ["order.create", "order.get", "order.list"]


def test_a_diff_counts_a_schemas_users_however_their_files_are_written(drafted):
    drafted.put("order.get", "risk_level", "Critical")
    drafted.put("order.create", "status", "obsolete")
    with drafted.manifest("order.delete").open("a", encoding="utf-8") as file:
        file.write("# returns: {$ref: ../../schemas/shop/Line.yaml}\n")
    drafted.commit()
    replace(drafted.schema("Line"), "sku:", "article:")

    (entry,) = diff(out=drafted.out).entries

    assert (entry.used_by, entry.risk_level) == (["order.get", "order.list"], "critical")


def test_the_texts_of_a_subject_stand_in_its_file(company):
    scope, _ = scope_for(load_registry(Workspace(company.out)), ())
    gaps = find_gaps(scope)
    assert {gap.kind for gap in gaps} >= {"part", "parameter", "codes", "unit"}
    for gap in gaps:
        whole = f"{gap.file.name} {gap.file.document.text}".lower()
        assert [word for word in selection.search_words(subject(gap).texts) if word not in whole] == []
