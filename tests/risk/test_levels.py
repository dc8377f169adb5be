"""The level that words and shapes call for. The sample operations are model-written."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codegen.draft.risk.judge import RiskJudge
from codegen.draft.vocabulary import Vocabulary
from codegen.spec.model import Operation, Spec
from codegen.text.todo import questions
from tests.analysis.examples import drafted, unmet
from tests.risk.support import assess, assess_all, record, returns, takes

# Method and path, then `|` and a summary, then `|` and an operation id.
LEVELS = {
    "low": """
        GET /refunds | List refunds
        GET /refund/{id}
        GET /order/cancelReasons
        GET /order/refundDetail
        GET /order/canDelete
        GET /orders/deleted
        GET /daemonsets | | watchDaemonSetList
        GET /patients/{id}/archive | Create a ZIP archive
        GET /password/policy
        GET /account/ssh/keys | List SSH keys
        GET /order/deletedList | 已删除订单列表
        GET /order/qx | 订单能否取消
        GET /login/history
        POST /search
        POST /order/detail
        POST /user/selectById
        POST /users:batchGet
        POST /transfer/get | | transferGet
        POST /addresses/actions/validate | Validate an address
        POST /password/validate | Validate a password
        POST /searches | Run a search
        POST /kc/cx | 查询库存 | cxUsingPOST
        POST /refund/list | 退款记录
        POST /tk/cx | 退款查询
        POST /#X-Amz-Target=Shop_2020.ListStackSetOperations
        POST /kv/range | Range gets the keys from the key-value store | KV_Range
    """,
    "medium": """
        POST /drafts | Create a private draft
        GET /newOrder | Create an order | createOrder
        POST /messages | Create a draft message
        POST /lists | Create a list
        POST /searches | Save a search
        POST /search/index | Index a document
        POST /order/detail | 新增订单明细
        POST /notifications/read
        POST /notifications/{id}/read
        POST /leads/convert | Convert a lead
        POST /files/{id}/extract | Extract an archive
        POST /orders/{id}/return | Return an order
        POST /stock/check | 库存盘点
        POST /#Action=StartFaceDetection
        POST /purchaseOrders | Create a purchase order
        POST /payment-methods | Create a payment method
        POST /lists/{id}/members | Add a list member
        POST /carts | Get or create a cart
        PUT /refunds/{id} | Update a refund
        PUT /variables/{key} | | putVariablesKey
        GET /addwebhook
        GET /order/getAndLock
        GET /user/logout | 注销
        DELETE /playlists/{id}/tracks/{track} | Remove a track from a playlist
        DELETE /posts/{id}/like | Unlike a post
    """,
    "high": """
        DELETE /orders/{id}
        DELETE /batches/{id} | Delete a batch
        DELETE /bank-accounts/{id} | Delete a bank account
        DELETE /sites/{id}/settings | Delete settings
        GET /order/delete | | getOrderDelete
        GET /order/{id}/cancel
        GET /deleteOrder.do
        GET /api.php?action=delete
        GET /article/sc | 永久删除文章 | scUsingGET
        GET /#Action=DeleteQueue | | GET_DeleteQueue
        GET /apps/{id}/apikeys
        GET /login
        POST /oauth/token | Get an access token
        POST /user/resetPwd | 重置密码
        POST /keys/ssh | Add an SSH key
        POST /chat.postMessage
        POST /issues/{id}/comments
        POST /refunds/{id}/email | Email a refund
        POST /graphql | Run a GraphQL query
        POST /sql/query
        POST /databases/{id}/restore | Restore a backup
        POST /users/{id}/disable
        POST /queue/next | Finds the next job and deletes it
    """,
    "critical": """
        POST /refunds
        POST /payroll/run | Run payroll
        POST /invoices/{id}/pay
        POST /payments | Make a payment
        POST /transfer | Transfer money between two accounts
        POST /move | Transfer credits between two users
        POST /dd/tk | 订单退款
        POST /account/balance | 调整余额
        POST /teams/{id}/members
        POST /roles/{id}/menus
        POST /user/assignRole
        POST /projects/{id}/transfer | Transfer a project
        PUT /users/{id}/admin | Make a user an admin
        DELETE /groups/{id}/users/{user} | Remove a user from a group
        POST /contacts/bulk-delete
        POST /images/prune
        DELETE /contacts
        DELETE /notes/{ids}
        GET /goods/delAll
        GET /log/qk | 清空全表数据
        DELETE /users/me
        GET /user/delete
        POST /accounts/{id}/close
        POST /user/zx | 注销账号
    """,
}
CASES = [(line.strip(), level) for level, lines in LEVELS.items() for line in lines.strip().splitlines()]


@pytest.mark.parametrize(("line", "level"), CASES)
def test_level(tmp_path, line, level):
    key, *texts = map(str.strip, line.split("|"))
    operation = {name: text for name, text in zip(("summary", "operationId"), texts, strict=False) if text}
    found = assess(tmp_path, key, operation)
    assert found.risk_level == level, found.risk_reason


def _operations():
    level = ""
    for line in Path(__file__).with_name("operations.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            level = line.strip("[]")
        elif line and not line.startswith("#"):
            yield f"{line} => {'medium asks' if level == 'ask' else level}"


def test_the_operations_of_typical_back_ends():
    assert not {example: found for example in _operations() if (found := unmet(example))}


def test_a_description_speaks_when_the_names_do_not(tmp_path):
    reads = {"description": "<p>This endpoint returns the matching orders.</p>"}
    makes = {"description": "Returns the newly created order."}
    found = assess_all(tmp_path, {"POST /a": reads, "POST /b": makes})
    assert [each.risk_level for each in found.values()] == ["low", "medium"]


@pytest.mark.parametrize(
    ("said", "level"),
    [
        ("It charges the customer.", "critical"),
        ("The guest gets a text message.", "high"),
        ("An email is sent.", "high"),
        ("The owner is notified.", "high"),
        ("It notifies the owner.", "high"),
        ("This is <b>irreversible</b>.", "high"),
        ("The action is permanent.", "high"),
        ("It can no longer be changed.", "high"),
        ("将自动扣款", "critical"),
        ("并通知客户", "high"),
        ("不可撤销", "high"),
    ],
)
def test_what_a_description_says_raises_a_write(tmp_path, said, level):
    operation = {"summary": "Update a note", "description": said}
    assert assess(tmp_path, "PUT /notes/{id}", operation).risk_level == level


def test_a_list_of_ids_makes_a_delete_bulk(tmp_path):
    many = takes(record(orderIds={"type": "array", "items": {"type": "string"}}))
    assert assess(tmp_path, "POST /order/delete", many).risk_level == "critical"
    assert assess(tmp_path, "POST /order/delete", takes(record("orderId"))).risk_level == "high"


def test_a_body_that_is_a_list_makes_a_delete_bulk(tmp_path):
    many = takes({"type": "array", "items": {"type": "string"}})
    assert assess(tmp_path, "POST /order/delete", many).risk_level == "critical"


def test_a_secret_that_is_only_written_is_not_revealed(tmp_path):
    result = returns(record(password={"type": "string", "writeOnly": True}))
    assert assess(tmp_path, "GET /users", result).risk_level == "low"


def test_an_amount_makes_a_transfer_money(tmp_path):
    assert assess(tmp_path, "POST /transfers", takes(record("to", "amount"))).risk_level == "critical"
    assert assess(tmp_path, "POST /transfers", takes(record("to", "sku"))).risk_level == "medium"


def test_paging_makes_a_search_only_if_a_list_comes_back(tmp_path):
    paged = takes(record("pageNum", "pageSize"))
    page = returns(record(data=record(records={"type": "array", "items": record("id")})))
    assert assess(tmp_path, "POST /order/page", paged | page).risk_level == "low"
    assert assess(tmp_path, "POST /order/page", paged | returns(record("id"))).risk_level == "medium"


def test_the_result_decides_whether_a_secret_is_revealed(tmp_path):
    def level(key, *fields):
        return assess(tmp_path, key, returns(record(*fields))).risk_level

    assert level("GET /secrets", "name", "created_at") == "low"
    assert level("GET /secrets", "name", "value") == "high"
    assert level("GET /database", "host", "access_token") == "high"
    assert level("GET /orders", "id", "next_page_token") == "low"
    assert level("POST /robots", "name", "client_secret") == "high"


def test_scopes_speak_when_words_do_not(tmp_path):
    flows = {"implicit": {"authorizationUrl": "https://example.com", "scopes": {}}}
    schemes = {"securitySchemes": {"o": {"type": "oauth2", "flows": flows}}}
    operations = {
        "POST /freebusy": {"security": [{"o": ["calendar.readonly"]}]},
        "POST /calendar/delete": {"security": [{"o": ["calendar.readonly"]}]},
        "GET /nudge": {"security": [{"o": ["chat:write"]}]},
        "POST /rooms.convertToPrivate": {"security": [{"o": ["rooms:write"]}]},
    }
    found = assess_all(tmp_path, operations, components=schemes)
    assert [each.risk_level for each in found.values()] == ["low", "high", "medium", "medium"]


def test_an_unknown_get_is_asked_about_where_others_write(tmp_path):
    operations = {key: {} for key in ("GET /menu/up", "GET /refund", "GET /menu/detail", "GET /menus")}
    assert {each.risk_level for each in assess_all(tmp_path, operations).values()} == {"low"}

    def without_the_delete(heading):
        return "delete" not in heading.path

    found = assess_all(tmp_path, operations | {"GET /menu/delete": {}}, selected=without_the_delete)
    assert [each.risk_level for each in found.values()] == ["medium", "critical", "low", "low"]
    unknown = found["GET /menu/up"]
    assert questions(unknown.risk_reason)
    assert not (unknown.retryable or unknown.idempotent or unknown.auto_execute)


def test_one_stray_write_does_not_make_a_large_api_suspect(tmp_path):
    operations = {f"GET /thing{number}": {} for number in range(50)} | {"GET /cache/delete": {}}
    assert assess_all(tmp_path, operations)["GET /thing1"].risk_level == "low"


PIECES = (
    "delete|get|list|or|and|all|user|key|one|more|from|this|run|post|批量|删除|已|查询|并|TODO|{id}|{|}|x|é"
)
TEXT = st.lists(st.sampled_from([*PIECES.split("|"), *" /_.:#?=-[(,\n"]), max_size=9).map("".join)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(["GET", "POST", "PUT", "DELETE"]), *[TEXT] * 4), min_size=20, max_size=40
    ),
    st.sampled_from(["en", "zh"]),
)
def test_any_wording_gives_consistent_fields(headings, language):
    operations = tuple(Operation(method, f"/{path}", *texts) for method, path, *texts in headings)
    spec, vocabulary = Spec("", "", None, {}, operations, (), {}), Vocabulary()
    judge = RiskJudge(spec, language, vocabulary)
    for facts in vocabulary.facts(spec).values():
        found, operation = judge.assess(facts, "order"), facts.operation
        assert not (found.auto_execute and found.risk_level in ("high", "critical"))
        assert found.idempotent or not found.retryable
        assert bool(found.side_effects) == (found.risk_level != "low")
        assert not any("/" in text for text in (found.risk_reason, *found.side_effects))
        assert '""' not in found.risk_reason
        assert not any("TODO" in text for text in found.side_effects)
        if operation.method in ("PUT", "DELETE"):
            assert found.risk_level != "low"


def _on_every_method(path, name, spelling="{name}Using{method}"):
    methods = ("GET", "POST", "PUT", "PATCH", "DELETE")
    return [f"{method} {path} {spelling.format(name=name, method=method)}" for method in methods]


@pytest.mark.parametrize("spelling", ["{name}Using{method}", "DevController_{name}_{method}"])
@pytest.mark.parametrize(
    ("path", "name", "level"),
    [
        ("/dev/notes", "findNotes", "low"),
        ("/dev/changeTitle", "changeTitle", "medium"),
        ("/dev/note", "deleteNote", "high"),
    ],
)
def test_a_handler_for_every_method_is_rated_by_its_name(spelling, path, name, level):
    lines = _on_every_method(path, name, spelling)
    for at, line in enumerate(lines):
        _, _, found = drafted("; ".join(lines[at:] + lines[:at]))
        assert found.risk_level == level, line
        assert found.retryable == (level == "low"), line


@pytest.mark.parametrize(
    "lines",
    [
        _on_every_method("/dev/notes", "findNotes", "{name}"),  # pasted by hand
        _on_every_method("/dev/notes", "findNotes")[1:],
        _on_every_method("/dev/notes", "handleNotes"),
        _on_every_method("/dev/**", "fetchUpstream"),
    ],
)
def test_a_delete_stays_a_delete_where_the_shared_name_proves_nothing(lines):
    _, _, found = drafted("; ".join(reversed(lines)))
    assert found.risk_level in ("high", "critical")
