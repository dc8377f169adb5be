import pytest

from codegen.common.errors import InputError
from codegen.gateway.masking.internals import without_internals
from tests.call.harness import INTEGER, TEXT, fields, parameter, text_of
from tests.support import write_yaml

WRAPPER = {"code": "code", "message": "msg", "data": "data", "success": [0]}


def test_failures_behind_http_200(shop):
    shop.draft()
    for body, message in [
        ({"success": False, "message": "Out of stock"}, "Out of stock"),
        ({"ok": False, "error": "channel_not_found"}, "channel_not_found"),
        ({"code": -1, "msg": "库存不足"}, "库存不足 (code -1)"),
        ({"errcode": 40013, "errmsg": "invalid appid"}, "invalid appid (code 40013)"),
        ({"success": False}, "The system refused the request."),
    ]:
        refused = shop.answer(body)
        assert (refused.success, refused.code, refused.message, refused.data) == (
            False,
            "BUSINESS_ERROR",
            message,
            None,
        )


def test_results_that_only_look_like_failures(shop):
    shop.draft(returns=fields(id=INTEGER, success={"type": "boolean"}))
    for body in (
        {"errcode": 0, "errmsg": "ok"},
        {"code": -5, "name": "UTC-5"},
        {"code": 200, "msg": "ok"},
        {"id": 1, "success": False},
        [{"ok": False}],
    ):
        assert shop.answer(body).data == body


def test_a_wrapper_is_taken_off_and_its_codes_translated(shop):
    known = {
        "meaning": "The order is closed.",
        "code": "PRECONDITION_FAILED",
        "customer_message": "It's closed.",
    }
    errors = {"1001": known, "1002": {"meaning": "TODO: what is it?"}}
    shop.draft(returns=fields(code=TEXT)).system(wrapper=WRAPPER, errors=errors)
    done = shop.answer({"code": "0", "msg": "ok", "data": {"n": 1}, "timestamp": 5, "roles": ["a"]})
    assert (done.data, done.meta) == ({"n": 1}, {"beside": {"roles": ["a"]}})
    assert shop.answer({"code": 0, "msg": "ok"}).data is None
    assert shop.answer({"code": "CN", "name": "China"}).data == {"code": "CN", "name": "China"}
    closed = shop.answer({"code": 1001, "msg": "", "data": None})
    assert (closed.code, closed.message, closed.customer_message) == tuple(
        map(known.get, ("code", "meaning", "customer_message"))
    )
    assert shop.answer({"code": 1002, "msg": "No stock"}).message == "No stock (code 1002)"
    assert shop.answer({"code": 404, "msg": "gone"}).code == "NOT_FOUND"
    assert shop.answer({"code": 1001}, 500).code == "PRECONDITION_FAILED"


def test_a_wrapper_whose_success_codes_are_not_known(shop):
    shop.draft().system(wrapper=WRAPPER | {"success": []})
    outcomes = [
        shop.answer({"code": code, "msg": "m", "data": None}).success for code in (0, "0000", 200, 500, -1)
    ]
    assert outcomes == [True, True, True, False, False]


def test_statuses(shop):
    shop.draft("post")
    for status, code, may_have_run in [
        (400, "BUSINESS_ERROR", True),
        (401, "UPSTREAM_ERROR", False),
        (403, "PERMISSION_DENIED", False),
        (404, "NOT_FOUND", True),
        (409, "BUSINESS_ERROR", True),
        (429, "QUOTA_EXCEEDED", False),
        (500, "UPSTREAM_ERROR", True),
        (504, "OUTCOME_UNKNOWN", True),
    ]:
        refused = shop.answer(status=status)
        assert (refused.code, shop.context.may_have_run, shop.context.upstream_status) == (
            code,
            may_have_run,
            status,
        )
        assert "do not" in refused.agent_hint.lower()


def test_the_systems_own_field_errors_take_the_parameters_names(shop):
    shop.draft(parameters=[parameter("pageSize")])
    for body in (
        {"errors": [{"field": "pageSize", "defaultMessage": "too big"}]},
        {"detail": [{"loc": ["query", "pageSize"], "msg": "too big"}]},
        {"errors": {"pageSize": ["too big"]}},
        {"error": {"param": "pageSize", "message": "too big"}},
    ):
        refused = shop.answer(body, 400)
        assert (refused.code, refused.fields, refused.message) == (
            "PARAM_FORMAT_ERROR",
            ["page_size"],
            "pageSize: too big",
        )


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("java.lang.NullPointerException: null\n\tat com.acme.Orders.get(Orders.java:42)", ""),
        ("Could not save. org.hibernate.JDBCException: bad grammar", "Could not save."),
        ('Traceback (most recent call last):\n  File "/srv/app.py", line 3', ""),
        ("Query failed; select id, salary from staff where id = 3", "Query failed"),
        ("### Error updating database. Cause: x", ""),
        ("Duplicate entry 'a' for key 'uk_mail'", ""),
        ("保存失败。ORA-00942: 表或视图不存在", "保存失败。"),
        ("保存失败：com.acme.Orders", ""),
        ("连接db01.prod.corp失败", "连接[address]失败"),
        ("Object reference not set to an instance of an object.", ""),
        ("Cannot open C:\\inetpub\\web.config", ""),
        ("No answer from 10.2.3.4:8080 or db01.prod.internal", "No answer from [address] or [address]"),
        ("See http://wiki.corp/x?id=1.", "See [address]."),
        ("Card 4242 4242 4242 4242 was declined", "Card *** was declined"),
        ("身份证11010519491231002X已存在", "身份证***已存在"),
    ],
)
def test_internals_are_cut(said, kept):
    assert without_internals(said) == kept


@pytest.mark.parametrize(
    "said",
    [
        "Please select a size from the list.",
        "Order 20250331000123 can't be changed after 18:45.",
        "ada@example.com is already registered",
        "items[0].price must be above 0.5",
        "etcdserver: key is not provided",
        "Version 1.2.3 is not supported",
        "You can't delete from a closed order.",
    ],
)
def test_plain_words_are_kept(said):
    assert without_internals(said) == said


def test_error_pages_never_reach_the_model(shop):
    shop.draft(returns=fields(n=INTEGER)).manifest(retryable=False)
    page, trace = (
        "<html><body>nginx at web-07</body></html>",
        "java.lang.IllegalStateException: web-07\n\tat a.B.c(B.java:1)",
    )
    for status in (200, 400, 404, 502):
        for body, kind in (
            (page, "text/html"),
            (page, "application/json"),
            (trace, "text/plain"),
            ('{"a": "web-07', "application/json"),
        ):
            refused = shop.answer(body, status, kind)
            assert not refused.success
            assert "web-07" not in text_of(refused)
    assert "web-07" not in text_of(shop.answer({"message": "web-07 is down"}, 500))


def test_html_is_a_result_where_the_spec_says_so(shop):
    assert (
        shop.draft(returns=TEXT, accept="text/html").answer("<h1>Hi</h1>", kind="text/html").data
        == "<h1>Hi</h1>"
    )


def test_links_and_the_users_own_wording(shop):
    shop.draft().links = {"request_access_url": "https://example.com/access"}
    own = write_yaml(shop.out / "templates/gateway/messages.en.yaml", {"PERMISSION_DENIED": "Not for you."})
    refused = shop.answer(status=403)
    assert refused.customer_message == "Not for you. You can ask for access here: https://example.com/access"
    assert refused.agent_hint.endswith("https://example.com/access")
    write_yaml(own, {"NOT_FOUND": "No {thing}."})
    shop.unload()
    with pytest.raises(InputError, match="NOT_FOUND can use no placeholders"):
        shop.load()


def test_a_write_that_crashed_the_system_is_not_to_be_tried_again(shop):
    errors = {"9999": {"meaning": "System error", "code": "UPSTREAM_ERROR"}, "7": {"meaning": "Closed."}}
    shop.draft("post").system(wrapper=WRAPPER, errors=errors)
    for refused in (shop.answer({"code": 9999, "msg": "web-07 fell over"}), shop.answer(status=500)):
        assert "may have taken effect" in refused.agent_hint
        assert "don't send it again" in refused.customer_message
        assert "web-07" not in text_of(refused)
    assert shop.answer({"code": 7, "msg": "since Monday"}).message == "Closed: since Monday (code 7)"


CRASHES = [
    "TypeError: x is not a function\n    at /app/src/orders.js:10:5",
    "panic: runtime error: index out of range\n\ngoroutine 1 [running]:\n\t/go/src/orders.go:8 +0x1d",
    "divided by 0 (ZeroDivisionError)\n\tapp/models/orders.rb:10:in `total'",
    "<br />\n<b>Warning</b>: Division by zero in <b>/var/www/orders.php</b> on line <b>3</b>",
    'Warning: Undefined variable $x in /var/www/orders.php on line 3\n{"id": 1}',
    "thread 'main' panicked at src/orders.rs:2:5:\ncalled `Option::unwrap()` on a `None` value",
    "Illegal division by zero at lib/orders.pm line 42.",
    "** (MatchError) no match of right hand side value: nil\n    lib/orders.ex:12: Shop.total/1",
    "Microsoft OLE DB Provider for ODBC Drivers error '80040e14'\n/orders.asp, line 12",
    "You have an error in your SQL syntax; check the manual near 'orders' at line 1",
]


def test_no_languages_crash_reaches_the_model_however_it_is_sent(shop):
    shop.draft()
    for crash in CRASHES:
        for refused in (
            shop.answer(crash, kind="text/plain"),
            shop.answer({"message": crash}, 400),
            shop.answer({"error": crash}),
            shop.answer({"status": "error", "message": crash}),
            shop.answer({"code": 500, "msg": crash, "data": None}),
            shop.answer({"timestamp": 1, "status": 500, "error": "Failed", "trace": crash}),
        ):
            assert not refused.success
            assert "orders" not in refused.message
            assert "<" not in refused.message
        assert shop.answer({"id": 1, "stackTrace": crash}).data == {"id": 1, "stackTrace": "***"}
    fault = "<Envelope><Body><Fault><faultstring>a.B.c</faultstring></Fault></Body></Envelope>"
    assert shop.answer(fault, kind="text/xml").code == "UPSTREAM_ERROR"


def test_a_result_may_tell_of_a_failure(shop):
    shop.draft(returns=fields(status=TEXT, message=TEXT, trace=TEXT))
    for body in (
        {"status": "failed", "message": "The disk is full."},
        {"id": 7, "status": "error", "error": "Out of paper", "trace": CRASHES[0]},
        {"code": 415, "description": "San Francisco"},
        {"error": "0", "message": "Done"},
        {"id": 7, "stack": "blue"},
    ):
        assert shop.answer(body).data == body
    assert not shop.answer({"status": "error", "message": CRASHES[0]}).success
    assert not shop.answer("Invalid object name 'dbo.orders'.", kind="text/plain").success
