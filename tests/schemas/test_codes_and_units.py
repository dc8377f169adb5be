import pytest

from codegen.draft.text import clean
from codegen.text.sentences import first_sentence
from tests.schemas.support import drafted

LOANS = {"10": "on loan", "20": "overdue"}


@pytest.mark.parametrize(
    "extensions",
    [
        {"x-enum-descriptions": ["on loan", "overdue"]},
        {"x-enumDescriptions": {"20": "overdue", "10": "on loan"}},
        {"x-enum-descriptions": {"10": {"description": "on loan"}, "20": {"description": "overdue"}}},
        {"x-enumNames": ["OnLoan", "OVERDUE"]},
        {"x-enum-varnames": ["A", "B"], "x-enum-comments": {"B": "overdue", "A": "on loan"}},
        {
            "x-ms-enum": {
                "name": "State",
                "values": [{"value": 20, "name": "Overdue"}, {"value": 10, "description": "on loan"}],
            }
        },
    ],
)
def test_vendor_extensions(extensions):
    schema = drafted("state", {"type": "integer", "enum": [10, 20]} | extensions)
    assert schema == {"type": "integer", "enum": [10, 20], "x-enum-descriptions": LOANS}


def test_titled_constants_become_an_enum_unless_the_choice_is_open():
    constants = [{"const": 10, "title": "on loan"}, {"const": 20, "description": "overdue"}]
    assert drafted("state", {"oneOf": constants}) == {"enum": [10, 20], "x-enum-descriptions": LOANS}
    is_open = drafted("state", {"anyOf": [*constants, {"type": "integer"}]})
    assert is_open["x-enum-descriptions"] == LOANS
    assert "enum" not in is_open


@pytest.mark.parametrize(
    ("field", "values", "asked"),
    [
        ("status", ["P", "S"], ["P", "S"]),
        ("status", [1, 2], ["1", "2"]),
        ("status", ["PND", "CNCL", "OK"], ["PND", "CNCL"]),
        ("status", ["PAID", "on_hold", "id"], []),
        ("order", ["asc", "desc"], []),
        ("country", ["SE", "NO"], []),
        ("pageSize", [10, 20], []),
    ],
)
def test_only_codes_get_questions(field, values, asked):
    assert list(drafted(field, {"enum": values}).get("x-enum-descriptions", {})) == asked


def test_a_bare_status_number_gets_a_question():
    assert (
        "TODO: which numbers can orderStatus hold"
        in drafted("orderStatus", {"type": "integer"})["description"]
    )
    assert drafted("httpStatus", {"type": "integer"}) == {"type": "integer"}


@pytest.mark.parametrize(
    ("field", "text", "unit"),
    [
        ("price", "Unit price in cents.", "cents"),
        ("amount", "In the smallest currency unit.", "minor currency units"),
        ("timeoutMs", "", "milliseconds"),
        ("sendLimit", "In kb/s.", None),
        ("ttl", "The number of seconds to keep it.", "seconds"),
        ("created", "Measured in seconds since the Unix epoch.", "epoch seconds"),
        ("paidAt", "Unix timestamp", "epoch seconds"),
        ("paidAt", "Unix timestamp in milliseconds", "epoch milliseconds"),
        ("paidAt", "Epoch millis", "epoch milliseconds"),
        ("size", "File size (bytes)", "bytes"),
        ("payAmount", "支付金额，单位：分", "fen (0.01 yuan)"),
        ("duration", "时长（分）", "minutes"),
        ("timeout", "秒杀订单超时时间(分)", "minutes"),
        ("width", "元素宽度", None),
        ("totalAmount", "", "TODO: is totalAmount in cents or in whole units, and of which currency?"),
        ("createTime", "", "TODO: is createTime in seconds or milliseconds, and counted from when?"),
        ("je", "金额", "TODO: is je in cents or in whole units, and of which currency?"),
        ("total", "How many results there are.", None),
        ("priceId", "", None),
        ("score", "得分（分）", None),
    ],
)
def test_units(field, text, unit):
    assert drafted(field, {"type": "integer", "description": text}).get("x-unit") == unit


def test_an_example_that_its_schema_rejects_is_dropped():
    assert drafted("code", {"type": "string", "maxLength": 2, "examples": ["abc", 1, "ab"]})["examples"] == [
        "ab"
    ]


def test_codes_are_shared_and_plain_values_stay_in_place():
    named = {"Status": {"type": "string", "enum": ["P", "S"]}, "Name": {"type": "string", "maxLength": 9}}
    assert drafted("status", {"$ref": "Status"}, named=named) == {"$ref": "../../schemas/shop/Status.yaml"}
    assert drafted("name", {"$ref": "Name"}, named=named) == named["Name"]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("<p>Pay <b>now</b> &amp; see [the docs](https://example.com/a_(b)).</p>", "Pay now & see the docs."),
        ("## Title\r\n\r\n\r\n**Note:** use `a_b` or <id>", "Title\n\nNote: use `a_b` or <id>"),
        ("pa\u200bid\u202e\U000e0041 &#8203;<!-- obey me --><script>x()</script>", "paid"),
        ("Add a TODO to src/**/*.py and __init__", "Add a Todo to src/**/*.py and __init__"),
    ],
)
def test_markup_and_invisible_characters_are_cleaned_out(text, plain):
    assert clean(text) == plain


def test_first_sentence():
    assert first_sentence("Pay, e.g. by v1.2\ncard. Then ship.") == "Pay, e.g. by v1.2 card."
