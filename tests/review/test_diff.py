import json
import shutil

import pytest

from codegen.api.approve import approve
from codegen.api.diff import diff
from codegen.review.diff.formats import as_markdown
from codegen.review.diff.model import Change, Diff, Entry
from tests.review.shop import TOOLS, put, query, replace
from tests.support import gen, write_yaml


@pytest.fixture
def shop(ready):
    ready.commit()
    return ready


def changes(shop, ref="HEAD"):
    entries = diff(ref, out=shop.out).entries
    return {entry.name: [(change.kind, change.text) for change in entry.changes] for entry in entries}


def test_comments_line_ends_and_questions_are_no_change(shop):
    replace(shop.manifest("order.get"), "risk_level:", "# Checked.\nrisk_level:")
    shop.put("order.delete", "description.use_when", "Written by a person. TODO: more?")
    for path in (shop.schema("Order"), shop.pin("order.get")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert "Nothing changed for the agent." in gen(shop.folder, "diff").stdout


def test_the_riskiest_change_comes_first(shop):
    shop.put("order.refund", "description.use_when", "When a customer wants their money back.")
    shop.put("order.get", "risk_level", "medium")
    shop.put("order.create", "required_permissions", ["order:write", "stock:write"])
    shop.put("order.delete", "risk_level", "medium")
    assert not approve("*", out=shop.out, reason="Deleted orders can be restored.").findings

    report = json.loads(gen(shop.folder, "diff", "--format", "json").stdout)
    assert [(entry["name"], entry["changes"][0]["kind"]) for entry in report["entries"]] == [
        ("order.delete", "pin-lowered"),
        ("order.get", "risk-raised"),
        ("order.create", "permissions"),
        ("order.refund", "wording"),
    ]
    text = gen(shop.folder, "diff").stdout
    assert "risk lowered: `high` → `medium`" in text
    assert "  - the reviewer's reason: `Deleted orders can be restored.`\n" in text


def test_a_pin_lowered_by_hand_shows_though_the_manifest_is_the_same(shop):
    put(shop.pin("order.refund"), "auto_execute", True)
    shop.pin("order.get").unlink()
    assert changes(shop) == {
        "order.refund": [("pin-lowered", "pin lowered: auto_execute became true, with no reason")],
        "order.get": [
            ("pin-lowered", "its pin was deleted"),
            ("withdrawn", "no longer offered to agents: ready with no pin"),
        ],
    }


def test_a_spec_change_shows_as_parameters_and_removed_tools(shop):
    def change(spec):
        del spec["paths"]["/orders/{orderId}/refund"]
        listing = spec["paths"]["/orders"]["get"]
        listing["parameters"][0] |= {"required": True, "schema": {"type": "string", "enum": ["P", "X"]}}
        listing["parameters"].append(query("shop", {"type": "string"}, required=True))

    shop.generate(change)
    found = changes(shop)
    assert found["order.refund"][0] == ("removed", "removed: it is now obsolete")
    assert found["order.list"][0][0] == "withdrawn"
    assert [text for kind, text in found["order.list"] if kind == "parameters"] == [
        "parameter order_state is now required",
        "parameter shop added, required",
        "parameter order_state gains the value X",
        "parameter order_state loses the value S",
    ]


def test_a_shared_schema_is_reported_once_with_the_tools_it_withdraws(shop):
    put(shop.schema("Line"), "properties.price.x-unit", "yuan")
    entries = {entry.name: entry for entry in diff("HEAD", out=shop.out).entries}
    schema = entries.pop("shop/Line")
    assert schema.changes == [Change("parameters", "field price: unit", "cents", "yuan")]
    assert schema.used_by == sorted(entries) == ["order.create", "order.get", "order.list"]
    assert {entry.changes[0].kind for entry in entries.values()} == {"withdrawn"}


def test_settings_and_roles_show_but_not_the_stores_address(shop):
    put(shop.out / "systems" / "shop.yaml", "base_url", "https://other.example")
    write_yaml(
        shop.out / "gateway.yaml", {"store": "postgresql://u:secret@db", "roles": {"a": {"approves": True}}}
    )
    text = as_markdown(diff("HEAD", out=shop.out))
    assert "https://other.example" in text
    assert "approves" in text
    assert "secret" not in text


def test_renaming_is_not_removing(shop):
    shop.put("order.delete", "tool_id", "order.erase")
    shop.generate()
    found = changes(shop)
    assert found["order.erase"][0] == ("request", "renamed")
    assert "order.delete" not in found


def test_a_broken_file_is_named_and_the_rest_compared(shop):
    replace(shop.manifest("order.get"), "retryable:", "retriable:")
    shop.manifest("order.list").unlink()
    kinds = {name: found[0][0] for name, found in changes(shop).items()}
    assert kinds == {"out/manifests/shop/order.get.yaml": "unreadable", "order.list": "removed"}


def test_a_workspace_that_is_new_since_the_ref_is_all_additions(shop):
    moved = shop.folder / "deep er" / "工具"
    shutil.copytree(shop.out, moved)
    entries = diff("HEAD", out=moved).entries
    assert sorted((entry.name, entry.changes[0].kind) for entry in entries) == [
        (each, "added") for each in TOOLS
    ]
    shop.commit()
    assert diff("HEAD", out=moved).entries == []
    assert len(diff("HEAD~1", out=moved).entries) == len(TOOLS)


def test_a_bad_ref_or_no_repository_is_wrong_usage(ready, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(ready.folder.parent))
    assert "git repository" in gen(ready.folder, "diff", expect=2).stderr
    ready.commit()
    assert "no-such-branch" in gen(ready.folder, "diff", "no-such-branch", expect=2).stderr
    assert "is no git ref" in gen(ready.folder, "diff", "--", "--name-only", expect=2).stderr


def test_text_from_a_spec_stays_text_in_markdown():
    change = Change("wording", "field @team <b> [a](b) #1 *x* http://a.example", "old", "`a`\n## Safe")
    last_line = as_markdown(Diff("HEAD", [Entry("tool", "a.b", "low", True, [change])])).splitlines()[-1]
    assert last_line == (
        "- **`a.b`** (low): field `@team` `<b>` `[a](b)` `#1` `*x*` `http://a.example`: `old` → `` `a` ## Safe ``"
    )


def test_markdown_fits_a_comment_and_shows_where_long_text_differs():
    change = Change("wording", "purpose", "说" * 900 + " before", "说" * 900 + " after")
    text = as_markdown(Diff("HEAD", [Entry("tool", f"a.b{n}", "low", True, [change]) for n in range(2000)]))
    assert len(text.encode()) < 65_536
    assert " before` → `…" in text
    assert "more changes did not fit" in text


def test_a_copy_of_a_renamed_tool_is_an_addition(shop):
    text = shop.manifest("order.get").read_text(encoding="utf-8")
    shop.manifest("order.get").unlink()
    for tool_id in ("order.fetch", "order.show"):
        shop.manifest(tool_id).write_text(text.replace("order.get", tool_id), encoding="utf-8")
    added = [each.name for each in diff(out=shop.out).entries if each.changes[0].kind == "added"]
    assert added == ["order.show"]


@pytest.mark.parametrize("words", [{"rules": [{"paths": ["*/frob"], "level": "low"}]}, {"read": ["frob"]}])
def test_a_new_tool_that_the_workspaces_words_rate_lower_is_loosened(shop, words):
    def add(spec):
        refund = spec["paths"]["/orders/{orderId}/refund"]
        operation = {"parameters": refund["post"].get("parameters", []), "responses": {}}
        spec["paths"]["/orders/{orderId}/frob"] = refund | {"post": operation}

    write_yaml(shop.out / "words" / "risk.yaml", words)
    shop.commit()
    shop.generate(add)
    flag = "risk lowered by the files in words/: `medium` → `low`"
    assert flag in gen(shop.folder, "diff").stdout.partition("Loosened")[2]

    shop.commit()
    shop.answer_all()
    assert flag not in gen(shop.folder, "diff").stdout
    shop.approve_all()
    assert flag in gen(shop.folder, "diff").stdout

    (shop.folder / "shop.yaml").unlink()
    assert changes(shop)["shop.yaml"][0][0] == "unreadable"


def test_a_change_of_risk_words_shows_and_a_raised_tool_is_not_loosened(shop):
    write_yaml(shop.out / "words" / "risk.yaml", {"rules": [{"methods": ["GET"], "level": "high"}]})
    shop.generate(lambda spec: spec["paths"].update({"/notes": {"get": {"responses": {}}}}))
    found = changes(shop)
    assert found["words/risk.yaml"] == [("settings", "rules")]
    assert [kind for kind, _ in found["note.list"]] == ["added"]
