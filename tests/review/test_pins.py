"""What takes an approved tool out of service, and what does not."""

import msgspec
import pytest

from codegen.api.adapters import write_adapters
from codegen.api.approve import approve
from codegen.api.catalog import catalog
from codegen.api.diff import diff
from codegen.api.lint import lint
from codegen.api.manifests import manifests
from codegen.manifest.model import Manifest, Safeguards
from codegen.manifest.registry import load_registry
from codegen.manifest.system import System
from codegen.manifest.workspace import Workspace
from tests.review.shop import GONE, TOOLS, put, replace
from tests.support import read_yaml

STATE = "properties.orderState"
WRAPPER = {"code": "code", "message": "msg", "success": [0]}
FORWARD = "return await call.forward(call.arguments)"


def withheld(shop, drafts=False):
    return {tool.id for tool in load_registry(Workspace(shop.out)).tools.values() if tool.withheld(drafts)}


def rules(shop):
    return {finding.rule for finding in lint(out=shop.out).findings} - {"stale-file", "stale-workspace"}


def in_system(shop, field, value):
    put(shop.out / "systems" / "shop.yaml", field, value)


def test_each_key_is_pinned_or_known_to_need_no_pin():
    """A new key that limits a tool belongs in Safeguards. One that says how a reply is read belongs in Digests."""
    in_contract = {"tool_id", "inferred_risk", "parameters", "returns", "http", "paging"}
    words = {
        "name",
        "description",
        "risk_reason",
        "side_effects",
        "id_sources",
        "risky_arguments",
        "tags",
        "owner",
        "triage",
    }
    bookkeeping = {
        "manifest_version",
        "status",
        "status_reason",
        "former_status",
        "custom",
        "waive",
        "conflicts",
        "proposals",
    }
    assert (
        set(Manifest.__struct_fields__) - set(Safeguards.__struct_fields__)
        <= in_contract | words | bookkeeping
    )
    pinned = {"base_url", "credentials", "parameters", "wrapper", "charset"}
    drafting = {
        "system_version",
        "spec",
        "source",
        "overlays",
        "allow_refs",
        "select",
        "language",
        "owner",
        "conflicts",
        "proposals",
    }
    deployment = {"base_url_env", "errors", "connection", "public_url"}
    assert set(System.__struct_fields__) <= pinned | drafting | deployment


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            lambda shop: put(
                shop.schema("Order"), f"{STATE}.x-enum-descriptions", {"P": "shipped", "S": "paid"}
            ),
            "Order.orderState",
        ),
        (lambda shop: put(shop.schema("Order"), f"{STATE}.x-enum-descriptions", GONE), "Order.orderState"),
        (lambda shop: in_system(shop, "base_url", "http://127.0.0.1:9/elsewhere"), "base_url"),
        (lambda shop: in_system(shop, "wrapper", WRAPPER), "wrapper"),
    ],
)
def test_a_change_of_meaning_needs_approval_again(ready, change, words):
    change(ready)
    assert "order.get" in withheld(ready)
    assert any(
        words in each.message for each in lint(out=ready.out).errors if each.rule == "unreviewed-drift"
    )


def test_a_further_success_code_needs_approval_again(filled):
    in_system(filled, "wrapper", WRAPPER)
    filled.approve_all()
    in_system(filled, "wrapper.success", [0, 1])
    assert withheld(filled) == set(TOOLS)
    filled.approve_all()
    assert withheld(filled) == set()


def test_an_added_result_field_is_a_warning_and_the_tool_stays(ready):
    put(ready.schema("Order"), "properties.channel", {"enum": ["W"], "x-enum-descriptions": {"W": "web"}})
    assert (withheld(ready), rules(ready)) == (set(), {"unreviewed-addition"})
    ready.approve_all()
    assert rules(ready) == set()


def test_rewording_a_field_changes_nothing(ready):
    put(ready.schema("Order"), f"{STATE}.description", "Where the order stands.")
    assert (withheld(ready), rules(ready)) == (set(), set())


@pytest.mark.parametrize("stage", ["ready", "filled"])
@pytest.mark.parametrize(
    ("change", "affected"),
    [
        (lambda shop: shop.put("order.get", "conflicts", [{"field": ["name"], "draft": "x"}]), "order.get"),
        (lambda shop: put(shop.schema("Order"), "x-conflicts", [{"field": ["description"]}]), "order.get"),
        (lambda shop: in_system(shop, "select", {"exclude": {"methods": ["delete"]}}), "order.delete"),
        (lambda shop: shop.put("order.get", "sensitive_fields", ["lines.prize"]), "order.get"),
        (lambda shop: shop.put("order.get", "result_fields", {"drop": ["lines.prize"]}), "order.get"),
        (lambda shop: in_system(shop, "conflicts", [{"field": ["base_url"]}]), "order.delete"),
        (
            lambda shop: in_system(shop, "parameters", {"body.quantity": {"action": "fix", "value": 1}}),
            "order.create",
        ),
    ],
)
def test_a_conflict_or_a_restriction_with_no_effect_withholds_drafts_too(stage, change, affected, request):
    shop = request.getfixturevalue(stage)
    change(shop)
    assert affected in withheld(shop, drafts=True)
    assert catalog(out=shop.out, drafts=True, write=False).refusal


def test_a_stub_is_pinned_once_it_does_more_than_forward(ready):
    write_adapters(out=ready.out)
    stub, helper = ready.out / "adapters/order_get.py", ready.out / "adapters/shared.py"
    stub.write_bytes(b"# A comment.\n" + stub.read_bytes())
    assert withheld(ready) == set()

    ready.commit()
    helper.write_text("KEY = 'orderId'\n", encoding="utf-8")
    replace(stub, FORWARD, "from .shared import KEY\n    return KEY")
    assert withheld(ready) == {"order.get"}
    changes = [change.text for entry in diff("HEAD", out=ready.out).entries for change in entry.changes]
    assert "its stub's code changed" in changes
    assert approve("order.get", out=ready.out).approved == ["order.get"]

    stub.write_bytes(stub.read_bytes().replace(b"\n", b"\r\n"))
    assert withheld(ready) == set()
    helper.write_text("KEY = 'secret'\n", encoding="utf-8")
    assert withheld(ready) == {"order.get"}


def test_deleting_an_approved_stub_needs_approval_again(filled):
    write_adapters(out=filled.out, drafts=True)
    stub = filled.out / "adapters/order_get.py"
    replace(stub, FORWARD, "return {}")
    filled.approve_all()
    stub.unlink()
    assert withheld(filled) == {"order.get"}


def test_a_renamed_tool_is_not_approved_without_its_stub(filled):
    write_adapters(out=filled.out, drafts=True)
    stub = filled.out / "adapters/order_get.py"
    replace(stub, FORWARD, "return {}")
    filled.approve_all()
    put(next(filled.out.glob("manifests/*/order.get.yaml")), "tool_id", "order.find")
    manifests(out=filled.out)

    [finding] = approve("order.find", out=filled.out).findings
    assert "its stub is still adapters/order_get.py" in finding.message
    stub.rename(stub.with_name("order_find.py"))
    assert withheld(filled) == set()


def test_lint_warns_of_a_stub_that_calls_a_tool_which_is_gone(filled):
    write_adapters(out=filled.out, drafts=True)
    steps = "return await call.tool('order.list', {}), await call.tool('order.find', {})"
    replace(filled.out / "adapters/order_get.py", FORWARD, steps)
    filled.approve_all()
    [finding] = [each for each in lint(out=filled.out).findings if each.rule == "obsolete-tool"]
    assert "its stub calls order.find" in finding.message


def as_version_1(path):
    for key in read_yaml(path).keys() & {"base_url", "stub", "result_names", "meanings"}:
        put(path, key, GONE)
    put(path, "pin_version", 1)


def test_version_1_pins_are_upgraded_before_the_spec_is_merged(ready):
    current = read_yaml(ready.pin("order.refund"))
    for tool_id in TOOLS:
        as_version_1(ready.pin(tool_id))
    assert (withheld(ready), rules(ready)) == (set(), {"old-pin"})
    ready.generate(lambda spec: spec.update(servers=[{"url": "http://127.0.0.1:9/elsewhere"}]))
    assert read_yaml(ready.pin("order.refund")) == current
    assert withheld(ready) == set(TOOLS)


def test_a_safeguard_with_no_comparison_may_not_change(monkeypatch):
    from codegen.manifest import pins

    monkeypatch.delitem(pins._LOOSENINGS, "cost")
    approved = Safeguards(risk_level="low", data_sensitivity="internal", cost=1)
    assert [each.change for each in pins.weakenings(approved, msgspec.structs.replace(approved, cost=2))] == [
        "cost changed"
    ]


def test_the_catalog_notices_a_spec_that_changed(ready):
    def move(spec):
        spec["paths"] = {f"/v2{path}": item for path, item in spec["paths"].items()}

    ready.change_spec(lambda spec: spec["info"].update(version="2"))
    assert catalog(out=ready.out).refusal is None
    ready.change_spec(lambda spec: spec["paths"].update({"/pings": {"get": {"responses": {}}}}))
    release = catalog(out=ready.out)
    assert (release.refusal, {each.severity for each in release.findings}) == (None, {"warning"})
    ready.change_spec(move)
    assert "gen manifests" in catalog(out=ready.out, check=True).refusal
    (ready.folder / "shop.yaml").unlink()
    assert catalog(out=ready.out, check=True).refusal is None


def test_a_rule_that_hides_a_parameter_leaves_a_tool_that_requires_it_in_service(ready):
    address = read_yaml(ready.manifest("order.get"))["http"]["arguments"]["order_id"]
    in_system(ready, "parameters", {f"path.{address['name']}": {"action": "hide"}})
    ready.generate()
    assert withheld(ready) == set()
