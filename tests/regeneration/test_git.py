"""Whatever git does to a workspace, a change of the spec arrives or is reported."""

import random
import shutil
import subprocess

import pytest

from codegen.api.lint import lint
from codegen.api.manifests import manifests
from codegen.api.resolve import resolve
from codegen.manifest.base import without_stamp
from codegen.manifest.documents import Document
from codegen.manifest.inputs import changed_inputs
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace
from tests.support import ROOT, edit_yaml, gen, write_yaml

TOOLS = {"order.list": ("get", "/orders"), "order.create": ("post", "/orders")}


@pytest.fixture
def git(shop):
    def run(*arguments):
        settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        return subprocess.run(["git", *settings, *arguments], cwd=shop.folder, capture_output=True).returncode

    for tool_id in TOOLS:
        note(shop, tool_id)["schema"]["maxLength"] = 900
    shop.run()
    (shop.folder / ".gitignore").write_text("shop.json\n", encoding="utf-8")
    run("init", "-b", "main")
    commit(run)
    return run


def commit(git):
    git("add", "-A")
    assert git("commit", "--allow-empty", "-m", "Save") == 0


def note(shop, tool_id):
    return shop.operation(*TOOLS[tool_id])["parameters"][0]


def properties(shop, tool_id):
    return shop.tool(tool_id)["parameters"]["properties"]


def describe(shop, tool_id, words):
    shop.edit(tool_id, lambda data: data["parameters"]["properties"]["note"].update(description=words))


def conflicts(shop):
    return [each.field for each in resolve(out=shop.out)]


def test_a_restored_manifest_gets_the_change_again_with_no_conflict(shop, git):
    describe(shop, "order.list", "Mine.")
    commit(git)
    note(shop, "order.list")["schema"]["maxLength"] = 5
    shop.run()
    git("restore", "out/manifests")
    assert manifests(out=shop.out, check=True).changes
    shop.run()
    assert properties(shop, "order.list")["note"] == {
        "type": "string",
        "description": "Mine.",
        "maxLength": 5,
    }
    assert conflicts(shop) == []


def test_without_the_history_each_difference_is_a_conflict(shop, git):
    describe(shop, "order.list", "Mine.")
    commit(git)
    del note(shop, "order.list")["schema"]["maxLength"]
    shop.run()
    git("restore", "out/manifests")
    shutil.rmtree(shop.folder / ".git")
    shop.run()
    assert "parameters.properties.note.maxLength" in conflicts(shop)


def test_a_change_that_half_a_merge_undid_is_a_conflict_until_a_person_chooses(shop, git):
    git("checkout", "-b", "spec")
    note(shop, "order.list")["schema"]["maxLength"] = 5
    shop.run()
    commit(git)
    git("checkout", "main")
    describe(shop, "order.list", "Mine.")
    commit(git)
    assert git("merge", "-X", "ours", "--no-edit", "spec") == 0
    shop.run()
    assert conflicts(shop) == ["parameters.properties.note.maxLength"]
    resolve(out=shop.out, keep="mine")
    assert (shop.run().changes, properties(shop, "order.list")["note"]["maxLength"]) == ([], 900)


def test_a_manifest_whose_base_row_git_lost_still_retires(shop, git):
    operation = shop.spec["paths"]["/orders"].pop("post")
    shop.run(prune=True)
    git("restore", "out/manifests")
    shop.run()
    assert shop.tool("order.create")["status"] == "obsolete"
    shop.spec["paths"]["/orders"]["post"] = operation
    shop.run()
    assert (shop.tool("order.create")["status"], conflicts(shop)) == ("draft", [])


def work(shop, git, chance):
    """A commit that changes the spec, a person's words, or both."""
    tool_id, number = chance.choice(sorted(TOOLS)), chance.randrange(10**6)
    kinds = chance.sample(["limit", "parameter", "code", "words"], 2)
    if "words" in kinds:
        describe(shop, tool_id, f"Mine {number}.")
    if "limit" in kinds:
        note(shop, tool_id)["schema"]["maxLength"] = number
    if "code" in kinds:
        shop.spec["components"]["schemas"]["Order"]["properties"]["status"]["enum"].append(f"C{number}")
    if "parameter" in kinds:
        parameters = shop.operation(*TOOLS[tool_id])["parameters"]
        parameters[1:] = [{"name": f"p{number}", "in": "query", "schema": {"type": "boolean"}}]
    if chance.random() < 0.8:
        shop.run()
        resolve(out=shop.out, keep="draft")
    commit(git)


def mishap(shop, git, chance, branch):
    side, part = (
        chance.choice(["ours", "theirs"]),
        chance.choice(["out/manifests", "out/base", "out/schemas"]),
    )
    match chance.choice(["checkout", "strategy", "revert", "restore"]):
        case "restore":
            work(shop, git, chance)
            git("restore", f"--source=HEAD~{chance.randint(1, 2)}", part)
        case "revert":
            work(shop, git, chance)
            work(shop, git, chance)
            git("revert", "--no-commit", "-X", side, "HEAD~1")
        case kind:
            git("checkout", "-b", branch)
            work(shop, git, chance)
            git("checkout", "main")
            work(shop, git, chance)
            git("merge", "--no-commit", *(["-X", side] if kind == "strategy" else []), branch)
            git("checkout", f"--{side}", "out/manifests", "out/schemas")


@pytest.mark.parametrize("seed", range(8))
def test_no_change_of_the_spec_is_lost_in_merges_reverts_and_restores(shop, git, seed):
    chance = random.Random(seed)
    for step in range(4):
        mishap(shop, git, chance, f"branch{step}")
        words = {tool_id: properties(shop, tool_id)["note"]["description"] for tool_id in TOOLS}
        shop.run()
        assert words == {tool_id: properties(shop, tool_id)["note"]["description"] for tool_id in TOOLS}
        resolve(out=shop.out, keep="draft")
        for tool_id, key in TOOLS.items():
            limits = {
                each["name"]: each["schema"].get("maxLength") for each in shop.operation(*key)["parameters"]
            }
            assert {name: each.get("maxLength") for name, each in properties(shop, tool_id).items()} == limits
        order = Document.read(shop.out / "schemas" / "shop" / "Order.yaml").data
        assert (
            order["properties"]["status"]["enum"]
            == shop.spec["components"]["schemas"]["Order"]["properties"]["status"]["enum"]
        )
        commit(git)


def changed(shop):
    workspace = Workspace(shop.out)
    registry = load_registry(workspace)
    documents = [tool.document for tool in registry.tools.values()]
    return [path.name for path in changed_inputs(registry, "shop", documents)]


def test_changed_inputs_are_told_without_the_spec_being_parsed(shop, git):
    system = shop.out / "systems" / "shop.yaml"
    edit_yaml(system, lambda data: data.update(owner="sales", base_url="https://shop.example.com"))
    assert changed(shop) == []
    edit_yaml(system, lambda data: data.update(parameters={"query.note": {"action": "hide"}}))
    write_yaml(shop.out / "words" / "names.yaml", {})
    (shop.folder / "shop.json").write_text("not even JSON", encoding="utf-8")
    assert changed(shop) == ["shop.yaml", "shop.json", "names.yaml"]
    shop.run()
    assert changed(shop) == []
    git("restore", "out/manifests/shop/order.list.yaml")
    assert changed(shop) == ["order.list.yaml"]


def test_line_ends_are_no_change_of_an_input(shop):
    spec = write_yaml(shop.folder / "shop.yaml", shop.spec)
    manifests(spec, out=shop.out, system="shop")
    for path in (spec, shop.out / "base" / "shop.jsonl"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert changed(shop) == []


def test_a_missing_stamp_fails_no_check_and_comes_back(shop):
    before = shop.files()
    shop.path("order.get").write_text(without_stamp(shop.text("order.get")), encoding="utf-8")
    assert manifests(out=shop.out, check=True).changes == []
    shop.run()
    assert shop.files() == before


def test_formatting_with_prettier_fails_no_check(shop):
    if not (prettier := shutil.which("prettier", path=ROOT / "tests" / "node_modules" / ".bin")):
        pytest.skip("prettier is not installed: run npm ci in tests/")
    gen(shop.folder, "catalog", "--drafts")
    findings, before = [each.message for each in lint(out=shop.out).findings], shop.files()
    subprocess.run([prettier, "--write", "."], cwd=shop.folder, check=True, capture_output=True)
    assert shop.files() != before
    gen(shop.folder, "catalog", "--drafts", "--check")
    assert manifests(out=shop.out, check=True).changes == []
    assert sorted(each.message for each in lint(out=shop.out).findings) == sorted(findings)


def test_a_renamed_system_keeps_its_variables(shop):
    shop.spec["components"]["securitySchemes"] = {"key": {"type": "apiKey", "in": "header", "name": "X-Key"}}
    shop.run()
    before = Document.read(shop.out / "systems" / "shop.yaml").data
    for path in list(shop.out.glob("*/shop*")):
        path.rename(path.with_name(path.name.replace("shop", "outlet")))
    shop.run()
    assert Document.read(shop.out / "systems" / "outlet.yaml").data == before
    assert before["credentials"]["key"]["env"] == "SHOP_KEY"
