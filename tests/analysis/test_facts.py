from pathlib import Path

import pytest
from msgspec.structs import replace

from codegen.analysis.facts import Fact
from codegen.spec.model import OperationSummary
from tests.analysis.examples import VOCABULARY, drafted, spec_of, unmet
from tests.draft.drafting import draft, operation
from tests.support import write_yaml

GITEA = "GET /a issueListA; GET /b issueGetB; POST /c issueCreateC; GET /d repoGetD; POST /e repoCreateE"
LINES = Path(__file__).with_name("examples.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("example", [line for line in LINES if line and not line.startswith("#")])
def test_example(example):
    assert not unmet(example)


def test_each_fact_has_its_evidence():
    facts, _, _ = drafted('POST /shops/{shop}/orders/{id}/qx "取消订单"')
    assert facts.action == Fact("cancel", "summary", True, "取消")
    assert facts.effect == Fact("write", "summary", True, "取消")
    assert (facts.resource, facts.parents) == (Fact(("order",), "path", True), (("shop",),))


@pytest.mark.parametrize(
    "text", ["POST /login MainController_login", "PUT /me/personal", "PUT /directionTo/{id}"]
)
def test_a_word_that_names_no_thing_is_no_certain_resource(text):
    assert not drafted(text)[0].resource.certain


def test_facts_do_not_depend_on_the_selection():
    whole = spec_of(f"GET /menu/up; POST /tag; GET /menu/delete; GET /tag; PUT /tag/{{id}}; {GITEA}")
    headings = tuple(
        OperationSummary(each.method, each.path, each.operation_id) for each in whole.operations[2:]
    )
    part = replace(whole, operations=whole.operations[:2], unselected=headings)
    among_all = {key: (facts.action, facts.effect) for key, facts in VOCABULARY.facts(whole).items()}
    assert {(key, (f.action, f.effect)) for key, f in VOCABULARY.facts(part).items()} < set(among_all.items())


def test_the_name_that_ids_give_a_path_does_not_depend_on_the_selection():
    whole = spec_of("DELETE /keys/{id}; GET /keys listDeployKeys; POST /keys addDeployKey")
    part = replace(whole, operations=whole.operations[:1], unselected=whole.operations[1:])
    assert VOCABULARY.facts(part)["DELETE /keys/{id}"].resource.value == ("deploy", "key")


def test_users_keep_a_compound_whole(tmp_path):
    write_yaml(tmp_path / "out/words/names.yaml", {"compounds": ["orderline"]})
    tools = draft(tmp_path, {"GET /orderlines": operation(), "GET /orderlogs": operation()})
    assert {each["tool_id"] for each in tools.values()} == {"orderline.list", "order_log.list"}
