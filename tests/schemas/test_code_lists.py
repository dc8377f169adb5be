import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.schemas.support import drafted

PAID = {"P": "paid", "S": "shipped"}
STEPS = {"0": "待支付", "1": "已支付"}
NUMBERS = {"0": "off", "1": "on"}


@pytest.mark.parametrize(
    ("text", "kind", "meanings", "rest"),
    [
        ("Status: P=paid, S=shipped", "string", PAID, "Status"),
        ("Status (P = paid; S = shipped). Set by billing.", "string", PAID, "Status. Set by billing."),
        ("P: paid, S: shipped", "string", PAID, None),
        ("P - paid / S - shipped", "string", PAID, None),
        ("P-paid,S-shipped", "string", PAID, None),
        ("Status. 'P' -> paid or 'S' -> shipped", "string", PAID, "Status."),
        ("Status: P (paid), S (shipped)", "string", PAID, "Status"),
        ("Use `P` for paid and `S` for shipped.", "string", PAID, "Use `P` for paid and `S` for shipped."),
        ("Status: paid (P), shipped (S)", "string", PAID, "Status"),
        (
            "Status:\n* `P` - paid\n* `S` - shipped\n\nSet by billing.",
            "string",
            PAID,
            "Status. Set by billing.",
        ),
        ("Status<ul><li><b>P</b>: paid</li><li><b>S</b>: shipped</li></ul>", "string", PAID, "Status"),
        ("Status<br>P: paid<br/>S: shipped", "string", PAID, "Status"),
        ("| Meaning | Code |\n|--|--|\n| paid | P |\n| shipped | S |", "string", PAID, None),
        (
            "<table><tr><th>Code</th><th>Is</th></tr><tr><td>P</td><td>paid</td></tr><tr><td>S</td><td>shipped</td></tr></table>",
            "string",
            PAID,
            None,
        ),
        ("m=male, f=female", "string", {"m": "male", "f": "female"}, None),
        ("0 = off, 1 = on, default 0", "integer", NUMBERS, "default 0"),
        ("Mode: 0 off, 1 on", "integer", NUMBERS, "Mode"),
        ("Mode: off=0, on=1", "integer", NUMBERS, "Mode"),
        ("-1: deleted, 0: off", "integer", {"-1": "deleted", "0": "off"}, None),
        ("Term: 1=7 days, 2=30 days", "integer", {"1": "7 days", "2": "30 days"}, "Term"),
        ("Period: 1=day, 2=week", "integer", {"1": "day", "2": "week"}, "Period"),
        ("01=cash, 02=card", "string", {"01": "cash", "02": "card"}, None),
        ("状态 0-待支付 1-已支付", "integer", STEPS, "状态"),
        ("状态：0->待支付；1->已支付", "integer", STEPS, "状态"),
        ("状态（0：待支付，1：已支付）", "integer", STEPS, "状态"),
        ("状态(0待支付1已支付)", "integer", STEPS, "状态"),
        ("状态（0待支付 1已支付）", "string", STEPS, "状态"),
        ("状态 0、待支付 1、已支付", "integer", STEPS, "状态"),
        ("状态 0.待支付 1.已支付", "integer", STEPS, "状态"),
        ("状态，0表示待支付，1表示已支付，默认0", "integer", STEPS, "状态。默认0"),
        ("状态：待支付(0)、已支付(1)", "integer", STEPS, "状态"),
        ("状态 待支付=0,已支付=1", "integer", STEPS, "状态"),
        ("状态【0：待支付；1：已支付】", "integer", STEPS, "状态"),
        ("周期 1-日 2-月 3-年", "integer", {"1": "日", "2": "月", "3": "年"}, "周期"),
        ("是否启用 Y-是 N-否", "string", {"Y": "是", "N": "否"}, "是否启用"),
    ],
)
def test_a_code_list_with_no_enum_is_read_and_narrows_nothing(text, kind, meanings, rest):
    schema = drafted("value", {"type": kind, "description": text})
    assert schema.get("x-enum-descriptions") == meanings
    assert schema.get("description") == rest
    assert "enum" not in schema


@pytest.mark.parametrize("kind", ["string", "integer"])
@pytest.mark.parametrize(
    "text",
    [
        "Page size, range 1-100",
        "From 2024-01-15 to 2024-02-01, 09:00-17:00",
        "Letters A-Z, a-z and digits 0-9",
        "A 3-digit code and a 2-letter country",
        "Filters, e.g. A=one, B=two",
        "Min: 1, Max: 100, Default: 20",
        "YYYY=year, MM=month, DD=day",
        "NOTE: slow. WARNING: costs money.",
        "Steps:\n1. Open the page\n2. Press save",
        "Between 1 and 2 items, 0 to 5 retries",
        "See RFC 3339: dates, and ISO 8601: times",
        "Locale such as en-US or zh-CN",
        "page=1&size=20",
        "This costs 1 additional credit for every 2 pages",
        "Formats: MM-DD-CCYY, CCYY-MM-DD",
        "Open port 22 for Linux and port 3389 for Windows",
        "Results per page (max 100), page number (default 1)",
        "每页条数，范围1-100",
        "最少1个，最多2个",
        "长度6到20位",
        "第1页返回20条",
    ],
)
def test_lookalikes_are_left_alone(text, kind):
    assert drafted("value", {"type": kind, "description": text}) == {"type": kind, "description": text}


def test_only_listed_values_get_meanings_and_the_rest_get_questions():
    schema = drafted(
        "status", {"type": "string", "enum": ["P", "S", "X"], "description": "P=paid, S=shipped, Z=old"}
    )
    assert schema["x-enum-descriptions"] == PAID | {"X": "TODO: what does X mean?"}
    assert "Z=old" in schema["description"]


def test_a_lists_codes_go_to_its_members():
    schema = drafted(
        "states", {"type": "array", "description": "States: P=paid, S=shipped", "items": {"type": "string"}}
    )
    assert schema == {
        "type": "array",
        "description": "States",
        "items": {"type": "string", "x-enum-descriptions": PAID},
    }


seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


@seeded
@given(
    st.dictionaries(
        st.sampled_from("0123456789"), st.sampled_from(["open", "on hold", "已完成", "待发货"]), min_size=2
    ),
    st.sampled_from(["=", " = ", ": ", " - ", "->", "：", "-"]),
    st.sampled_from([", ", "; ", " ", "\n", "；", "，"]),
)
def test_any_written_code_list_is_read_back(meanings, arrow, separator):
    assume(len(set(meanings.values())) > 1)
    text = "Stage: " + separator.join(f"{code}{arrow}{meaning}" for code, meaning in meanings.items())
    assert drafted("value", {"type": "integer", "description": text})["x-enum-descriptions"] == meanings


@seeded
@given(
    st.lists(st.sampled_from([*"01AB=:-|(),;.`\n 是否、（", "paid", " for ", "* "]), max_size=30).map(
        "".join
    ),
    st.booleans(),
)
def test_nothing_is_invented_from_any_text(text, has_enum):
    schema = {"type": "string", "description": text} | ({"enum": ["A", "0", "paid"]} if has_enum else {})
    for code, meaning in drafted("value", schema).get("x-enum-descriptions", {}).items():
        assert "TODO" in meaning or (code in text and set(meaning) <= set(text + ": "))


def test_a_pair_inside_an_aside_stays_in_the_description():
    text = "asc to sort upwards (default is desc - descending)"
    schema = drafted("order", {"type": "string", "enum": ["asc", "desc"], "description": text})
    assert schema["description"] == text
