import pytest

from codegen.common.errors import InputError
from tests.spec.support import read, write

SPEC = """
openapi: 3.0.3
paths:
  /a:
    get:
      summary: Old
      tags: [one]
      parameters: &shared [{name: p, in: query}, {name: q, in: query}, {name: r, in: query}]
      responses: {200: {description: Fine}}
    put: {x-internal: true, parameters: *shared}
"""
GET = "$.paths['/a'].get"


def overlaid(folder, *actions):
    overlay = write(folder / "fix.yaml", {"overlay": "1.1.0", "actions": list(actions)})
    return read(folder, SPEC, overlays=[overlay])


def test_updates_merge_in_order(tmp_path):
    get, _ = overlaid(
        tmp_path,
        {"target": GET, "update": {"summary": "New", "tags": ["two"]}},
        {"target": f"{GET}.tags", "update": "three"},
        {"target": f"{GET}.responses['200'].description", "update": "Better"},
    ).spec.operations
    assert (get.summary, get.tags, get.response.description) == ("New", ("one", "two", "three"), "Better")


def test_removal_takes_every_match_and_leaves_aliases_alone(tmp_path):
    operations = overlaid(
        tmp_path, {"target": f"{GET}.parameters[?@.name != 'q']", "remove": True}
    ).spec.operations
    assert [[each.name for each in operation.parameters] for operation in operations] == [
        ["q"],
        ["p", "q", "r"],
    ]


def test_the_older_jsonpath_dialect_works(tmp_path):
    spec = overlaid(tmp_path, {"target": "$.paths.*[?(@.x-internal == true)]", "remove": True}).spec
    assert [each.key for each in spec.operations] == ["GET /a"]


def test_a_copy_is_independent_of_its_source(tmp_path):
    operations = overlaid(
        tmp_path,
        {"target": "$.paths", "update": {"/b": {}}},
        {"target": "$.paths['/b']", "copy": "$.paths['/a']"},
        {"target": GET, "update": {"summary": "New"}},
    ).spec.operations
    assert [(each.path, each.summary) for each in operations if each.method == "GET"] == [
        ("/a", "New"),
        ("/b", "Old"),
    ]


def test_an_action_that_matches_nothing_is_a_located_warning(tmp_path):
    (warning,) = overlaid(tmp_path, {"target": "$.paths['/gone']", "remove": True}).warnings
    assert (warning.rule, warning.file[-8:], warning.line) == ("idle-overlay", "fix.yaml", 5)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ({"target": "$.paths[", "remove": True}, "no valid JSONPath"),
        ({"target": "paths", "remove": True}, "must start with"),
        ({"target": GET, "updates": {}}, "needs `target` and one of"),
        ({"target": GET, "update": "text"}, "its update must be one"),
        ({"target": GET, "copy": "$.paths.*.*"}, "matches 2 values"),
        ({"target": "$", "remove": True}, "whole spec"),
    ],
)
def test_a_wrong_action_is_a_located_error(tmp_path, action, words):
    with pytest.raises(InputError, match=words) as caught:
        overlaid(tmp_path, action)
    assert caught.value.file.endswith("fix.yaml")
    assert caught.value.line >= 4


def test_a_file_that_is_no_overlay_is_refused(tmp_path):
    with pytest.raises(InputError, match="not an Overlay"):
        read(tmp_path, SPEC, overlays=[write(tmp_path / "fix.yaml", {"paths": {}})])
