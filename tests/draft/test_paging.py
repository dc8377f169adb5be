import pytest

from codegen.common.errors import InputError
from tests.draft.drafting import draft_one, operation, parameter, record

ITEMS = {"type": "array", "items": record(id="string")}


def number(name, **schema):
    return parameter(name, type="integer", **schema)


@pytest.mark.parametrize(
    ("parameters", "returns", "paging"),
    [
        (
            [number("pageNum", default=1), number("pageSize")],
            ITEMS,
            {"page": "page_num", "first": 1, "size": "page_size"},
        ),
        (
            [number("page", description="Zero-based page index (0..N)"), number("size")],
            record(content=ITEMS, totalElements="integer"),
            {"page": "page", "first": 0, "size": "size", "items": "content", "total": "totalElements"},
        ),
        ([number("page")], None, {"page": "page"}),
        (
            [parameter("pageToken")],
            record(books=ITEMS, nextPageToken="string"),
            {"cursor": "page_token", "items": "books", "next": "nextPageToken"},
        ),
        ([number("start"), number("rows")], ITEMS, {"offset": "start", "size": "rows"}),
        ([number("start", description="Unix time"), number("limit")], ITEMS, {"size": "limit"}),
        ([number("start"), number("end"), number("limit")], ITEMS, {"size": "limit"}),
        ([number("startAt"), number("maxResults")], ITEMS, {"offset": "start_at", "size": "max_results"}),
        ([number("startAt"), number("endAt"), number("page")], ITEMS, {"page": "page"}),
        ([parameter("startAt"), number("page")], ITEMS, {"page": "page"}),
        ([number("size")], ITEMS, None),
        ([number("limit")], record(id="string", name="string"), None),
    ],
)
def test_paging_is_drafted_from_what_the_spec_shows(tmp_path, parameters, returns, paging):
    assert (
        draft_one(tmp_path, "GET /books", operation(None, *parameters, returns=returns)).get("paging")
        == paging
    )


def test_x_paging_is_laid_over_the_draft(tmp_path):
    stated = {"x-paging": {"page": "seiteNr", "first": 0, "size": None}}
    tool = draft_one(tmp_path, "GET /books", operation(None, number("seiteNr"), number("limit"), **stated))
    assert tool["paging"] == {"page": "seite_nr", "first": 0}


@pytest.mark.parametrize(
    ("stated", "problem"), [({"page": "p"}, "names no parameter: p"), ({"frist": 0}, "frist")]
)
def test_a_wrong_x_paging_is_named(tmp_path, stated, problem):
    with pytest.raises(InputError, match=f"x-paging of GET /books .*{problem}"):
        draft_one(tmp_path, "GET /books", operation(None, number("page"), **{"x-paging": stated}))
