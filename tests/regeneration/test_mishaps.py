"""Broken files, interrupted runs, runs at once and git branches."""

import io
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from codegen.api.manifests import manifests
from codegen.common.errors import InputError
from tests.regeneration.test_stories import MINE, approve, write_use_when
from tests.support import ROOT, gen, write_yaml


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ("name: [unclosed\n", "order.get.yaml:"),
        ("<<<<<<< HEAD\nowner: a\n=======\nowner: b\n>>>>>>> theirs\n", "conflict markers"),
        ("risk_level: low\n", "risk_level"),
    ],
)
def test_a_broken_manifest_is_named_and_left_alone_and_catches_up_when_mended(shop, damage, said):
    good = shop.path("order.get").read_bytes()
    shop.path("order.get").write_bytes(good + damage.encode())
    for path in ("/orders", "/orders/{id}"):
        shop.operation("get", path)["summary"] = "Look at orders"
    shop.save()
    assert said in gen(shop.folder, "manifests", expect=1).stderr
    assert shop.path("order.get").read_bytes() == good + damage.encode()
    assert shop.tool("order.list")["name"] == "Look at orders"
    shop.path("order.get").write_bytes(good)
    shop.run()
    assert shop.tool("order.get")["name"] == "Look at orders"


def test_check_writes_nothing(shop):
    before = shop.files()
    assert gen(shop.folder, "manifests", "--check").stdout == "Up to date.\n"
    shop.operation("get", "/orders")["summary"] = "Look at orders"
    shop.save()
    assert (
        "would change out/manifests/shop/order.list.yaml"
        in gen(shop.folder, "manifests", "--check", expect=1).stdout
    )
    assert shop.files() == before


def change_much(shop):
    for tool_id in ("order.get", "order.list", "order.create"):
        shop.edit(tool_id, write_use_when)
    approve(shop, "order.create")
    shop.edit("order.create", lambda manifest: manifest.update(tool_id="order.place"))
    shop.spec["paths"]["/purchases/{id}"] = {"get": shop.spec["paths"].pop("/orders/{id}")["get"]}
    shop.spec["paths"]["/refunds"] = {"get": {"summary": "List refunds", "responses": {}}}
    shop.operation("get", "/orders")["parameters"][0]["name"] = "remark"
    shop.spec["components"]["schemas"]["Order"]["description"] = "An order."
    shop.save()


def test_a_run_that_stops_at_any_write_is_finished_by_the_next(shop, monkeypatch):
    change_much(shop)
    start = shutil.copytree(shop.out, shop.folder / "start")
    steps = len(shop.run().changes)
    finished = shop.files(base=False)
    for allowed in range(steps):
        shutil.rmtree(shop.out)
        shutil.copytree(start, shop.out)
        left = iter(range(allowed))

        def until_full(move, left=left):
            def limited(source, target):
                if next(left, None) is None:
                    raise OSError(28, "No space left on device")
                move(source, target)

            return limited

        with monkeypatch.context() as patch, pytest.raises(InputError, match="No space left"):
            patch.setattr(os, "replace", until_full(os.replace))
            patch.setattr(os, "rename", until_full(os.rename))
            manifests(out=shop.out)
        shop.run()
        assert shop.files(base=False) == finished


def test_a_first_run_that_cannot_finish_leaves_nothing(shop, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    before = set(shop.folder.iterdir())
    monkeypatch.setattr(os, "write", full)
    with pytest.raises(InputError, match="new: can't be written: No space left"):
        manifests(ROOT / "specs" / "orders.yaml", out=shop.folder / "new")
    assert set(shop.folder.iterdir()) == before


def test_a_first_run_joins_the_workspace_that_another_created_meanwhile(tmp_path, monkeypatch):
    spec, out = ROOT / "specs" / "orders.yaml", tmp_path / "out"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(spec.read_bytes()), encoding="utf-8"))
    manifests("-", out=out, system="piped", progress=lambda _: out.exists() or manifests(spec, out=out))
    ids = [path.stem for path in out.glob("manifests/*/*.yaml")]
    assert sorted(path.stem for path in (out / "systems").iterdir()) == ["orders", "piped"]
    assert len(set(ids)) == len(ids) > 0


def test_runs_at_once_give_what_one_run_gives(shop):
    change_much(shop)
    alone = shutil.copytree(shop.out, shop.folder / "alone")
    manifests(out=alone)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: gen(shop.folder, "manifests"), range(3)))
    assert all(content == (alone / name).read_bytes() for name, content in shop.files().items())
    assert shop.tool("order.place")["description"]["use_when"] == MINE


def test_a_file_saved_during_a_run_is_not_overwritten(shop):
    shop.operation("get", "/orders")["summary"] = "Look at orders"
    shop.spec["paths"]["/refunds"] = {"get": {"summary": "List refunds", "responses": {}}}
    shop.save()
    with pytest.raises(InputError, match="edited while"):
        manifests(
            out=shop.out,
            progress=lambda stage: stage == "writing" and shop.edit("order.list", write_use_when),
        )
    shop.run()
    assert shop.tool("order.list")["description"]["use_when"] == MINE


def test_a_windows_checkout_is_up_to_date_and_keeps_its_line_ends(shop):
    for name, content in shop.files().items():
        (shop.out / name).write_bytes(content.replace(b"\n", b"\r\n"))
    assert shop.run().changes == []
    shop.operation("get", "/orders")["summary"] = "Look at orders"
    shop.run()
    assert b"name: Look at orders\r\n" in shop.path("order.list").read_bytes()


def test_branches_that_approve_different_tools_merge(shop):
    def git(*args):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *identity, *args], cwd=shop.folder, check=True, capture_output=True)

    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "Draft")
    for tool_id in ("order.get", "order.list"):
        git("checkout", "-b", tool_id, "main")
        shop.edit(tool_id, write_use_when)
        approve(shop, tool_id)
        shop.run()
        git("add", ".")
        git("commit", "-m", "Approve")
    git("merge", "--no-edit", "order.get")
    assert shop.run().changes == []
    assert shop.tool("order.get")["status"] == shop.tool("order.list")["status"] == "ready"


def test_a_lock_that_cannot_be_taken_is_named(shop):
    lock = shop.out / ".state" / "lock"
    lock.unlink(missing_ok=True)
    lock.mkdir()
    with pytest.raises(InputError, match="lock: can't be written"):
        shop.run()


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_a_linked_file_stays_linked_and_keeps_its_mode(shop):
    elsewhere = shop.path("order.get").rename(shop.folder / "get.yaml")
    elsewhere.chmod(0o640)
    shop.path("order.get").symlink_to(elsewhere)
    shop.operation("get", "/orders/{id}")["summary"] = "Get one order"
    shop.run()
    assert "Get one order" in elsewhere.read_text(encoding="utf-8")
    assert elsewhere.stat().st_mode & 0o777 == 0o640


def test_a_base_that_git_could_not_merge_is_read_from_both_sides(shop):
    shop.edit("order.get", lambda manifest: manifest["description"].update(purpose=MINE))
    shop.edit("order.list", lambda manifest: manifest["description"].update(purpose=MINE))
    before, base = shop.files(), shop.out / "base" / "shop.jsonl"
    lines = base.read_text(encoding="utf-8").splitlines(keepends=True)
    ours, theirs = (
        [line for line in lines if f'"{key}"' not in line] for key in ("GET /orders", "GET /orders/{id}")
    )
    base.write_text(
        "".join(["<<<<<<< HEAD\n", *ours, "=======\n", *theirs, ">>>>>>> other\n"]), encoding="utf-8"
    )
    shop.run()
    assert shop.files() == before


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (
            "manifests/shop/order.get.yaml",
            "auto_execute: true",
            "auto_execute: yes",
            "should be true or false",
        ),
        ("manifests/shop/order.get.yaml", "tool_id: order.get", "tool_id: Get", "should be resource.action"),
        ("manifests/shop/order.get.yaml", "tool_id: order.get", "tool_id: gateway.search", "a built-in tool"),
        ("systems/shop.yaml", "owner: null", "parameters:", "parameters is blank"),
        ("systems/shop.yaml", "owner: null", "parameters: {token: {action: hide}}", "token names no place"),
        ("systems/shop.yaml", "system_version: 1", "system_version: 2", "Upgrade manifestgen"),
    ],
)
def test_a_wrong_value_is_explained_once_in_plain_words(shop, file, old, new, said):
    shop.replace(shop.out / file, old, new)
    assert gen(shop.folder, "lint", expect=1).stdout.count(said) == 1


def test_the_summary_counts_a_risk_in_any_spelling(shop):
    shop.edit("order.get", lambda manifest: manifest.update(risk_level="L3"))
    assert "1 critical" in gen(shop.folder, "manifests").stdout


def test_a_misnamed_word_list_is_not_passed_over(shop):
    write_yaml(shop.out / "words" / "risks.yaml", {"pay": ["write off"]})
    with pytest.raises(InputError, match=r"risks\.yaml: is no word list"):
        shop.run()


def test_a_reworded_question_stays_a_question(shop):
    write_yaml(shop.out / "templates" / "draft" / "description.en.yaml", {"ask_use_when": "paste a request."})
    shop.run()
    assert shop.tool("order.delete")["description"]["use_when"] == "TODO: paste a request."


def test_a_template_that_fails_is_named(shop):
    template = shop.out / "templates" / "catalog" / "prompt.en.md.j2"
    template.parent.mkdir(parents=True)
    template.write_text("{{ 'Tools: ' + tools | length }}", encoding="utf-8")
    assert "prompt.en.md.j2" in gen(shop.folder, "catalog", "--drafts", expect=2).stderr
