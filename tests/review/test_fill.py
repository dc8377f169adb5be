import json
import os
import random

import pytest

from codegen.api.fill import Answer, fill, interview, questions
from codegen.api.lint import lint
from codegen.common.errors import InputError
from tests.review.shop import query, replace
from tests.support import gen, read_yaml, ref

STATE = "order.list:parameters.properties.order_state.x-enum-descriptions"
PRICE = "shop/Line:properties.price.x-unit"
SHOP_CODE = "order.create:parameters.properties.shop_code.description"
USE_WHEN = "order.delete:description.use_when"


def cards(shop, *tools):
    return {card["id"]: card for card in questions(tools, out=shop.out).to_json()["questions"]}


def meanings(shop):
    in_tool = read_yaml(shop.manifest("order.list"))["parameters"]["properties"]["order_state"]
    in_schema = read_yaml(shop.schema("Order"))["properties"]["orderState"]
    return in_tool["x-enum-descriptions"], in_schema["x-enum-descriptions"]


def only_open(shop, tool_id, field):
    shop.put(tool_id, field, "TODO: what is it?")


def test_the_riskiest_come_first_and_then_the_most_shared(drafted):
    listing = list(cards(drafted).values())
    order = [(("critical", "high", "medium", "low").index(c["tool_risk"]), -c["tool_count"]) for c in listing]
    assert order == sorted(order)
    assert listing[0]["tools"] == ["order.refund"]
    assert len(listing) == lint(out=drafted.out).open_questions


def test_the_listing_goes_out_and_comes_back_through_the_command(drafted):
    listing = json.loads(gen(drafted.folder, "fill", "--format", "json").stdout)
    for card in listing["questions"]:
        card["answer"] = dict.fromkeys(card["answer"], "已付") if card["kind"] == "codes" else "An answer."
    said = gen(drafted.folder, "fill", "--answers", "-", input=json.dumps(listing)).stdout
    assert f"{listing['open']} answered, 0 questions open" in said
    assert lint(out=drafted.out, strict=True).findings == []

    before = drafted.files()
    again = gen(drafted.folder, "fill", "--answers", "-", input=json.dumps(listing))
    assert again.stderr.count("no longer open") == listing["open"]
    assert drafted.files() == before


def test_one_answer_serves_every_copy_of_a_question(drafted):
    card = cards(drafted)[f"{STATE}:all"]
    assert (card["tool_count"], len(card["places"])) == (3, 2)
    fill({card["id"]: {"P": "paid", "S": "shipped"}}, out=drafted.out)
    assert meanings(drafted) == ({"P": "paid", "S": "shipped"},) * 2


def test_one_place_can_be_answered_apart_and_one_code_at_a_time(drafted):
    fill({f"{STATE}:all": {"P": "paid"}, STATE: {"P": "pending"}}, out=drafted.out)
    assert [each["P"] for each in meanings(drafted)] == ["pending", "paid"]
    assert [card["answer"] for card in cards(drafted).values() if card["kind"] == "codes"] == [
        {"S": None}
    ] * 2


def test_numbered_statuses_of_different_things_are_asked_apart(drafted):
    def add(spec):
        for name in ("Order", "Line"):
            status = {"type": "integer", "enum": [0, 1], "description": f"{name} status."}
            spec["components"]["schemas"][name]["properties"]["status"] = status

    drafted.generate(add)
    assert len([name for name in cards(drafted) if ".status." in name]) == 2


def test_an_answer_keeps_what_is_known_and_peoples_comments(drafted):
    drafted.put("order.delete", "description.use_when", "Known before. TODO: when?\nKnown after.\nTODO: and?")
    replace(drafted.manifest("order.delete"), "risk_level:", "# Ask the shop team.\nrisk_level:")
    fill({USE_WHEN: r"For \1 and 'C:\new'."}, out=drafted.out)
    text = read_yaml(drafted.manifest("order.delete"))["description"]["use_when"]
    assert text == "Known before. For \\1 and 'C:\\new'.\nKnown after."
    assert "# Ask the shop team." in drafted.manifest("order.delete").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("answers", "cure"),
    [
        ({"order.delete:description.use_wen": "x"}, "Did you mean order.delete:description.use_when?"),
        ({PRICE: 100}, "should be text"),
        ({PRICE: "TODO later"}, "would leave it open"),
        ({PRICE: "x" * 10_001}, "Shorten it"),
        ({STATE: "paid"}, "should map codes to meanings"),
        ({STATE: {"Q": "queued"}}, "there is no code Q"),
        ({PRICE: {"answer": "cents", "hide": True}}, "Keep one"),
        ({PRICE: {"answer": "cents", "hid": True}}, "Did you mean hide?"),
        ({PRICE: {"answer": "cents", "risk_level": "low"}}, "only with a question about risk"),
        ({SHOP_CODE: {"hide": True}}, "order.create requires shop_code"),
        ({SHOP_CODE: {"hide": {"value": 7}}}, "does not fit shop_code"),
        ({"order.refund:description.use_when": {"hide": True}}, "only a parameter or a result field"),
    ],
)
def test_one_bad_answer_writes_nothing(drafted, answers, cure):
    before = drafted.files()
    with pytest.raises(InputError) as error:
        fill({USE_WHEN: "A good answer."} | answers, out=drafted.out)
    assert cure in str(error.value)
    assert drafted.files() == before


@pytest.mark.parametrize("text", ["[1, 2]", "{", '"words"', '{"fill_version": 2, "questions": []}'])
def test_a_file_that_holds_no_answers_is_unreadable_input(drafted, text):
    gen(drafted.folder, "fill", "--answers", "-", input=text, expect=2)


def test_hiding_a_parameter_fills_it_and_ends_its_questions(drafted):
    fill({SHOP_CODE: {"hide": {"caller": "tenant"}}}, out=drafted.out)
    assert read_yaml(drafted.manifest("order.create"))["hidden"] == {"shop_code": {"caller": "tenant"}}
    assert SHOP_CODE not in cards(drafted)


def test_hiding_a_result_field_drops_it_from_the_tools_asked_for(drafted):
    fill({PRICE: {"hide": True}}, out=drafted.out, tools=["order.list"])
    assert read_yaml(drafted.manifest("order.list"))["result_fields"] == {"drop": ["lines.price"]}
    assert cards(drafted)[PRICE]["tools"] == ["order.create", "order.get"]
    fill({PRICE: {"hide": True}}, out=drafted.out)
    assert PRICE not in cards(drafted)


def test_a_field_in_a_cycle_cannot_be_dropped_path_by_path(drafted):
    drafted.generate(
        lambda spec: spec["components"]["schemas"]["Line"]["properties"].update(order=ref("Order"))
    )
    with pytest.raises(InputError, match=r"result_fields\.keep"):
        fill({PRICE: {"hide": True}}, out=drafted.out)
    drafted.put("order.get", "result_fields.keep", ["id", "lines.sku", "lines.order.id"])
    assert PRICE not in cards(drafted, "order.get")


def test_a_risk_answer_can_raise_the_level(filled):
    only_open(filled, "order.get", "risk_reason")
    said = gen(filled.folder, "fill", input="It closes the order.\nhigh\n").stdout
    manifest = read_yaml(filled.manifest("order.get"))
    assert "GET /orders/{orderId}" in said
    assert [manifest[key] for key in ("risk_reason", "risk_level", "auto_execute")] == [
        "It closes the order.",
        "high",
        False,
    ]


def test_leaving_in_mid_question_keeps_all_that_was_typed(drafted):
    position = list(cards(drafted, "order.list")).index(f"{STATE}:all")
    said = gen(drafted.folder, "fill", "order.list", input="\n" * position + "paid\n").stdout
    assert "1 answered" in said
    assert [each["P"] for each in meanings(drafted)] == ["paid", "paid"]


def test_a_shared_question_can_be_split(drafted):
    position = list(cards(drafted, "order.list")).index(f"{STATE}:all")
    gen(drafted.folder, "fill", "order.list", input="\n" * position + "/split\na\nb\nc\nd\n/quit\nunread\n")
    assert meanings(drafted) == ({"P": "a", "S": "b"}, {"P": "c", "S": "d"})


def test_a_refused_answer_is_asked_again(filled):
    only_open(filled, "order.create", "parameters.properties.quantity.description")
    said = gen(filled.folder, "fill", input="hide this from the model\n/hide value 0\n/hide value 1\n").stdout
    assert said.count("Not saved") == 2
    assert read_yaml(filled.manifest("order.create"))["hidden"] == {"quantity": {"value": 1}}


@pytest.mark.parametrize("handling", ["strict", "surrogateescape"])
def test_a_terminal_that_is_not_utf8_is_named_and_nothing_is_saved(drafted, handling):
    before = drafted.files()
    typed = "中文\n".encode("gbk").decode(errors="surrogateescape")
    variables = os.environ | {"PYTHONIOENCODING": f"utf-8:{handling}"}
    done = gen(drafted.folder, "fill", expect=None, input=typed, errors="surrogateescape", env=variables)
    assert "not UTF-8" in done.stdout + done.stderr
    assert drafted.files() == before


def test_what_an_arrow_key_leaves_is_not_saved(drafted):
    with pytest.raises(InputError, match="control character"):
        fill({USE_WHEN: "Whem\x1b[Dn asked."}, out=drafted.out)


def test_edits_made_while_a_question_waits_are_not_lost(filled):
    only_open(filled, "order.get", "description.use_when")
    session = interview(out=filled.out)
    filled.put("order.get", "owner", "sales")
    session.answer(Answer(answer="For one order."))
    manifest = read_yaml(filled.manifest("order.get"))
    assert (manifest["owner"], manifest["description"]["use_when"]) == ("sales", "For one order.")


def test_an_answer_that_changes_a_ready_tool_says_so(ready):
    def add(spec):
        spec["paths"]["/orders"]["get"]["parameters"].append(query("sinceDay", {"type": "string"}))

    ready.generate(add)
    result = fill(dict.fromkeys(cards(ready), "The first day."), out=ready.out)
    assert (result.remaining, result.to_approve_again) == (0, ["order.list"])


def test_a_broken_file_is_named_and_the_rest_is_asked(drafted):
    replace(drafted.schema("Line"), "type: object", "type: [object")
    listing = questions(out=drafted.out).to_json()
    assert [problem.partition(":")[0] for problem in listing["unreadable"]] == ["out/schemas/shop/Line.yaml"]
    assert USE_WHEN in [card["id"] for card in listing["questions"]]


def test_one_tool_may_be_named_without_a_list(drafted):
    assert questions("order.get", out=drafted.out) == questions(["order.get"], out=drafted.out)


def test_gen_manifests_counts_the_same_questions(drafted):
    said = gen(drafted.folder, "manifests").stdout
    assert f"asks {questions(out=drafted.out).open} open questions" in said
    fill({SHOP_CODE: {"hide": {"value": "EU"}}}, out=drafted.out)  # its TODO stays in the file
    drafted.answer_all()
    assert "Next: gen lint" in gen(drafted.folder, "manifests").stdout


def test_obscure_optional_parameters_can_be_hidden_at_once(drafted):
    drafted.generate(lambda spec: spec["paths"]["/orders"]["get"]["parameters"].append(query("flg", {})))
    assert "1 answered" in gen(drafted.folder, "fill", "--hide-optional").stdout
    assert read_yaml(drafted.manifest("order.list"))["hidden"] == {"flg": {}}
    assert SHOP_CODE in cards(drafted)


@pytest.mark.parametrize("seed", range(4))
def test_any_answer_file_is_taken_or_refused_with_nothing_written(drafted, seed):
    chance, ids = random.Random(seed), list(cards(drafted))
    keys = [
        *ids,
        "answer",
        "accept",
        "hide",
        "risk_level",
        "id",
        "questions",
        "offers",
        "value",
        "P",
        "",
        "shop/:",
    ]
    plain = [*keys, None, True, 0, 1.5, 10**30, "TODO", "\0", "\ud800", "a\nb", "high", "Some words."]

    def value(depth):
        kind = chance.randrange(4) if depth else 0
        if kind == 1:
            return [value(depth - 1) for _ in range(chance.randrange(3))]
        return (
            {chance.choice(keys): value(depth - 1) for _ in range(chance.randrange(3))}
            if kind
            else chance.choice(plain)
        )

    for _ in range(40):
        before = drafted.files()
        try:
            result = fill(chance.choice([value(3), {chance.choice(ids): value(2)}]), out=drafted.out)
        except InputError:
            assert drafted.files() == before
        else:
            assert not result.unreadable
