"""Finding the tools that a request needs."""

import json
import statistics

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codegen.api.search import search, search_index
from tests.catalog import cinema
from tests.catalog.support import draft, edit, make_ready, operation, parameter, shop
from tests.support import gen, openapi, write_yaml


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return search_index(out=draft(tmp_path_factory.mktemp("shop"), shop()), drafts=True)


def ids(hits):
    return [hit.tool_id for hit in hits]


@pytest.mark.parametrize(
    ("request_text", "first"),
    [
        ("place a new order", "order.create"),
        ("Please get rid of this purchase", "order.delete"),
        ("has my order been shipped?", "order.get"),
        ("look up a client", "customer.search"),
        ("删除这个订单", "order.delete"),
        ("帮我查一下订单", "order.get"),
        ("order_delete", "order.delete"),
    ],
)
def test_the_tool_that_was_asked_for_comes_first(index, request_text, first):
    assert ids(index.search(request_text))[0] == first


@pytest.mark.parametrize("request_text", ["Place an order for Ada Lovelace", "给张三新建订单"])
def test_a_name_brings_the_tool_that_turns_it_into_an_id(index, request_text):
    hits = index.search(request_text, limit=2)
    assert [(hit.tool_id, hit.supplies) for hit in hits] == [
        ("order.create", None),
        ("customer.search", "order.create"),
    ]


def test_the_words_that_every_draft_has_find_nothing(index):
    assert any("identify" in tool.manifest.description.use_when for tool in index.tools)
    assert index.search("identify") == []


def test_a_word_in_quotes_is_part_of_a_name_though_it_is_also_a_kind_of_thing(tmp_path):
    paths = {
        f"/{kind}s/{{{kind}_id}}": {
            "get": operation(f"get_{kind}", f"Get a {kind}", parameters=[parameter(f"{kind}_id", "path")])
        }
        for kind in ("build", "ticket")
    }
    hits = search('the ticket "Flaky build"', out=draft(tmp_path, openapi(paths)), drafts=True)
    assert ids(hits) == ["ticket.get", "build.get"]
    assert hits[1].score < 0.2


def test_a_caller_finds_only_what_it_may_use(index):
    assert ids(index.search("Place an order for Ada Lovelace", allowed={"order.get"})) == ["order.get"]


@pytest.mark.parametrize("request_text", ["", "   ", "zxqv blorp", "the of and"])
def test_nothing_is_found_for_nothing(index, request_text):
    assert index.search(request_text) == []


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"order Delete and like to my 订单 的 张 《 》 ' \" , . 7 é".split(), " ", "\n"])
        | st.text(max_size=3)
    )
)
def test_any_text_gives_an_ordered_answer(index, pieces):
    scores = [hit.score for hit in index.search("".join(pieces), limit=3)]
    assert (
        len(scores) <= 3 and scores == sorted(scores, reverse=True) and all(0 < each <= 1 for each in scores)
    )


def test_requests_of_several_steps_on_an_api_with_a_search_for_each_kind(tmp_path):
    films = search_index(out=draft(tmp_path, cinema.SPEC, "cinema"), drafts=True)
    recalls = []
    for request_text, paths in cinema.TASKS.items():
        found = {hit.tool.manifest.http.path for hit in films.search(request_text)}
        recalls.append(len(found & set(paths.split())) / len(paths.split()))
    assert statistics.mean(recalls) >= 0.9


def test_a_chinese_spec_is_searched_in_either_language(tmp_path):
    number = [parameter("id", "query")]
    summaries = {"a1": "查询合同台账", "a2": "作废发票", "a3": "开具发票", "a4": "导出考勤记录"}
    paths = {
        f"/{name}": {"post": operation(name, summary, parameters=number)}
        for name, summary in summaries.items()
    }
    found = search_index(out=draft(tmp_path, openapi(paths)), drafts=True)
    for request_text, path in {
        "给客户开具一张发票": "/a3",
        "上个月的考勤": "/a4",
        "cancel the invoice": "/a2",
    }.items():
        assert found.search(request_text)[0].tool.manifest.http.path == path


def test_people_s_words_count_but_boundaries_and_questions_do_not(out):
    edit(out, "order.get", {"use_when": "Tracing a lorry. TODO: zeppelin?", "do_not_use": "For submarines."})
    assert ids(search("lorries", out=out, drafts=True))[0] == "order.get"
    assert search("zeppelin", out=out, drafts=True) == search("submarines", out=out, drafts=True) == []


def test_a_workspace_adds_its_own_synonyms(out):
    assert search("punter", out=out, drafts=True) == []
    write_yaml(out / "words/search.yaml", {"same": ["punter, customer"]})
    assert ids(search("punter", out=out, drafts=True))[0] == "customer.search"


def test_the_command_searches_ready_tools_unless_told_otherwise(out):
    assert "--drafts" in gen(out.parent, "search", "delete an order").stderr
    make_ready(out, "order.get")
    assert ids(search("delete an order", out=out)) == ["order.get"]
    rows = json.loads(
        gen(out.parent, "search", "delete an order", "--drafts", "--limit", 2, "--format", "json").stdout
    )
    assert [row["tool_id"] for row in rows] == ["order.delete", "order.get"]


def test_an_action_sent_by_post_is_not_taken_for_creating(tmp_path):
    key = parameter("id", "path", required=True)
    paths = {
        "/orders": {"post": operation("createOrder", "Create a sales order for a customer")},
        "/orders/{id}/refund": {"post": operation("refundOrder", "Refund an order", parameters=[key])},
    }
    hits = search("Place an order", out=draft(tmp_path, openapi(paths)), drafts=True)
    assert ids(hits)[0] == "order.create"
