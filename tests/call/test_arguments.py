import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codegen.gateway.arguments.check import ArgumentCheck
from tests.call.harness import INTEGER, TEXT, fields, text_of

PAY = {"type": "string", "enum": ["A", "W"], "x-enum-descriptions": {"A": "Alipay", "W": "WeChat Pay"}}
CARD = fields(kind={"const": "card"}, last=INTEGER) | {"required": ["kind", "last"]}
BANK = fields(kind={"const": "bank"}, branch=TEXT) | {"required": ["kind", "branch"]}
ORDER = fields(
    supplier_id={
        "type": "string",
        "pattern": r"^\d{8}$",
        "examples": ["00102400"],
        "description": "Who sells.",
    },
    pay=PAY,
    count={"type": "integer", "minimum": 1},
    day={"type": "string", "format": "date"},
    at={"type": "string", "format": "date-time"},
    items={
        "type": "array",
        "items": fields(sku=TEXT, price=INTEGER | {"x-unit": "cents"}) | {"required": ["sku"]},
    },
    source={"oneOf": [CARD, BANK]},
    note={"type": ["string", "null"]},
    password={"type": "string", "minLength": 12},
    counts={"type": "object", "additionalProperties": INTEGER},
)
CHECK = ArgumentCheck(ORDER)


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (
            {"supplier_id": "SUP-1024"},
            "supplier_id must be 8 digits, such as '00102400'; you sent 'SUP-1024'.",
        ),
        (
            {"pay": "alipay"},
            "pay must be one of 'A' (Alipay), 'W' (WeChat Pay); you sent 'alipay'. Did you mean 'A'?",
        ),
        ({"count": "5"}, "count must be an integer; you sent '5'. Send it without the quotes."),
        ({"count": 0}, "count must be at least 1; you sent 0."),
        ({"day": "tomorrow"}, "day must be a date, such as 2025-03-31; you sent 'tomorrow'."),
        ({"supplierId": "1"}, "supplierId is not a parameter of this tool. Did you mean supplier_id?"),
        ({"items": [{}]}, "items[0].sku is required and must be a string."),
        (
            {"items": [{"sku": "a", "price": 1.5}]},
            "items[0].price must be an integer (unit: cents); you sent 1.5.",
        ),
        ({"source": {"kind": "card", "last": "x"}}, "source.last must be an integer; you sent 'x'."),
        ({"source": {"kind": "bank"}}, "source.branch is required and must be a string."),
        (
            {"source": {}},
            "source must be an object with kind and last, or an object with kind and branch; you sent {}.",
        ),
        ({"counts": {"007": "x"}}, "counts.007 must be an integer; you sent 'x'."),
        ({"count": float("nan")}, "count must be a finite number."),
        ({"note": "\ud800"}, "note must be valid Unicode text."),
        (
            {"password": "hunter2"},
            "password must be at least 12 characters long; what you sent is not shown, as it is sensitive.",
        ),
    ],
)
def test_each_fault_is_told_so_that_it_can_be_mended(arguments, hint):
    assert [problem.hint for problem in CHECK.clean(arguments)[1]] == [hint]


def test_null_is_unset_unless_the_schema_takes_it():
    arguments = {
        "pay": None,
        "note": None,
        "count": 2.0,
        "items": [{"sku": "a", "price": None}],
        "idempotency_key": "k",
    }
    cleaned, problems = CHECK.clean(arguments)
    assert (json.dumps(cleaned), problems) == ('{"note": null, "count": 2, "items": [{"sku": "a"}]}', [])
    assert CHECK.clean({"items": [{"sku": None}]})[1][0].field == "items[0].sku"


def test_rules_that_would_refuse_the_specs_own_values_are_left_out():
    loose = fields(
        a={"type": "string", "pattern": r"\p{javaLowerCase}"},
        b={"format": "date", "examples": ["31/03/2025"]},
    )
    assert ArgumentCheck(loose).clean({"a": "x", "b": "01/04/2025"})[1] == []
    assert CHECK.clean({"at": "2025-03-31 09:30:00"})[1] == []


def test_a_pattern_cannot_hang_the_check():
    check = ArgumentCheck(fields(a={"type": "string", "pattern": r"^(?=a)(a+)+\1$"}))
    assert check.clean({"a": "a" * 200 + "b"})[1][0].field == "a"


def test_deep_nesting_is_refused():
    value = []
    for _ in range(5000):
        value = [value]
    assert "nested at most 64" in CHECK.clean({"items": value})[1][0].hint


def test_the_refusal_names_every_wrong_field(shop):
    shop.draft("post", body=ORDER | {"required": ["supplier_id"]}, openapi="3.1.0")
    refused = shop.call({"pay": "X", "count": 0, "password": "hunter2"})
    assert (refused.code, sorted(refused.fields)) == (
        "PARAM_FORMAT_ERROR",
        ["count", "password", "pay", "supplier_id"],
    )
    assert "hunter2" not in text_of(refused)
    missing = shop.call()
    assert (missing.code, missing.message) == ("PARAM_MISSING", "supplier_id is missing.")
    assert missing.customer_message == "I still need the supplier ID. Could you tell me?"
    assert not shop.legacy.seen


def test_a_chinese_system_speaks_chinese_to_the_customer(shop):
    shop.draft("post", body=fields(no=INTEGER | {"description": "订单编号，必填"})).system(language="zh")
    assert shop.call({"no": "x"}).customer_message == "订单编号好像不太对，麻烦您核对一下。"


def test_a_mask_is_not_written_back(shop):
    assert (
        shop.draft("put", body=fields(password=TEXT)).call({"password": "***"}).code == "PARAM_FORMAT_ERROR"
    )


def test_a_broken_schema_is_the_administrators_problem(shop, caplog):
    refused = shop.draft().manifest(parameters=fields(a={"type": "text"})).call({"a": 1})
    assert (refused.code, refused.message) == ("UPSTREAM_ERROR", "This tool is not set up correctly.")
    assert "not a valid schema" in caplog.text


KEYS = st.sampled_from([*ORDER["properties"], "kind", "sku", "0", "x"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | st.just("card"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.dictionaries(KEYS, VALUES, max_size=3))
def test_any_arguments_are_clean_or_explained(arguments):
    cleaned, problems = CHECK.clean(arguments)
    assert all(problem.hint.startswith(problem.field) for problem in problems)
    assert problems or CHECK.clean(cleaned) == (cleaned, [])


def test_a_missing_list_is_told_with_what_its_items_need():
    (problem,) = ArgumentCheck(ORDER | {"required": ["items"]}).clean({})[1]
    assert problem.hint == "items is required and must be an array of objects with sku."
