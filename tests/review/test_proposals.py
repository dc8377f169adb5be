"""Proposed answers, the success code, and what is no answer."""

import json

import pytest

from codegen.api.approve import approve
from codegen.api.fill import fill, questions
from codegen.api.lint import lint
from codegen.common.errors import InputError
from codegen.manifest.proposals import Proposal, write_suggestions
from tests.review.shop import put
from tests.support import gen, read_yaml

PRICE = "shop/Line:properties.price.x-unit"
EFFECTS = "order.refund:description.visible_effects"
SUCCESS = "shop:wrapper.success"


def asked(shop):
    return {question.id: question for question in questions(out=shop.out)}


def learned(spec):
    fields = spec["components"]["schemas"]["Line"]["properties"]
    fields["price"]["x-proposals"] = {"x-unit": {"value": "cents", "source": "traffic", "reason": "3 calls"}}
    codes = {"value": {"1": "packed", "2": None}, "source": "traffic"}
    fields["stage"] = {"type": "integer", "x-proposals": {"x-enum-descriptions": codes}}


def suggest(shop, values):
    write_suggestions(shop.out, {name: Proposal(value=v, source="model") for name, v in values.items()})


def test_a_proposal_in_the_spec_is_no_answer_until_it_is_accepted(drafted):
    drafted.generate(learned)
    suggest(drafted, {PRICE: "euros"})
    assert asked(drafted)[PRICE].proposal == Proposal(value="cents", source="traffic", reason="3 calls")
    assert "cents" not in gen(drafted.folder, "catalog", "--drafts", "--format", "mcp", "--stdout").stdout
    assert fill(questions(out=drafted.out).to_json(), out=drafted.out).answered == []

    stage = "shop/Line:properties.stage.x-enum-descriptions"
    fill({PRICE: {"accept": True}, stage: {"accept": True}}, out=drafted.out)
    assert read_yaml(drafted.schema("Line"))["properties"]["price"]["x-unit"] == "cents"
    assert asked(drafted)[stage].codes == ("2",)


@pytest.mark.parametrize("how", ["terminal", "file"])
def test_suggestions_are_accepted_for_a_whole_tool(drafted, how):
    suggest(drafted, {EFFECTS: "The customer gets an email.", PRICE: "cents"})
    if how == "terminal":
        said = gen(drafted.folder, "fill", "order.refund", input="/accept tool\n/quit\n").stdout
    else:
        said = gen(drafted.folder, "fill", "--answers", "-", input="order.refund: {accept: true}").stdout
    assert "1 answered" in said
    assert "gets an email" in read_yaml(drafted.manifest("order.refund"))["description"]["visible_effects"]
    assert asked(drafted)[PRICE].proposal.source == "model"


@pytest.mark.parametrize("name", ["order.refund", EFFECTS])
def test_accepting_where_nothing_is_proposed_is_an_error(drafted, name):
    before, answers = drafted.files(), f"{PRICE}: cents\n{name}: {{accept: true}}"
    said = gen(drafted.folder, "fill", "--answers", "-", input=answers, expect=2).stderr
    assert f"{name}: " in said and "proposal to accept" in said
    assert drafted.files() == before


def test_a_proposal_that_would_be_no_answer_is_not_shown(drafted):
    suggest(drafted, {PRICE: "TBD"})
    assert asked(drafted)[PRICE].proposal is None
    with pytest.raises(InputError, match="no proposal"):
        fill({PRICE: {"accept": True}}, out=drafted.out)


@pytest.mark.parametrize(
    ("answer", "codes"), [("0", [0]), (0, [0]), ("0, 200", [0, 200]), ("00000", ["00000"]), ([True], [True])]
)
def test_the_success_code_is_asked_once_and_blocks_approval(filled, answer, codes):
    system = filled.out / "systems" / "shop.yaml"
    put(system, "wrapper", {"code": "code", "message": "msg", "data": "data"})
    (question,) = json.loads(gen(filled.folder, "fill", "--format", "json").stdout)["questions"]
    assert (question["id"], question["kind"], question["tool_count"]) == (SUCCESS, "success", 5)
    assert len(approve("*", out=filled.out).refused) == 5
    with pytest.raises(InputError, match="codes alone"):
        fill({SUCCESS: "zero means success"}, out=filled.out)
    fill({SUCCESS: answer}, out=filled.out)
    assert read_yaml(system)["wrapper"]["success"] == codes
    assert fill({SUCCESS: "7"}, out=filled.out).already_answered == [SUCCESS]
    filled.approve_all()


@pytest.mark.parametrize("text", ["TBD", "tbd.", "todo", "?", "？？", "FIXME: ask Li", "待定", "..."])
def test_a_placeholder_is_no_answer(filled, text):
    filled.put("order.refund", "description.visible_effects", text)
    assert [each.rule for each in lint(out=filled.out, strict=True).errors] == ["unfinished-part"]
    with pytest.raises(InputError, match="no answer"):
        fill({EFFECTS: text}, out=filled.out)
    fill({EFFECTS: "Is it undone? No."}, out=filled.out)
    assert read_yaml(filled.manifest("order.refund"))["description"]["visible_effects"] == "Is it undone? No."


def test_the_spec_may_give_a_code_the_meaning_tbd(filled):
    state = {"type": "integer", "enum": [0, 1], "x-enum-descriptions": ["待定", "已发货"]}
    filled.generate(lambda spec: spec["components"]["schemas"]["Line"]["properties"].update(state=state))
    assert not asked(filled)
