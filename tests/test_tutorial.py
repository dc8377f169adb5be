"""The whole story, by the tutorial's own commands: generate, fill, approve, change, regenerate, diff."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, gen, read_yaml


@pytest.mark.skipif(not shutil.which("bash"), reason="there is no bash on PATH")
def test_the_tutorial(tmp_path):
    shutil.copytree(ROOT / "specs", tmp_path / "specs")
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    draft, *blocks = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    identity = {
        f"GIT_{who}_{what}": "test@example.com"
        for who in ("AUTHOR", "COMMITTER")
        for what in ("NAME", "EMAIL")
    }
    variables = (
        os.environ | identity | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    )
    shop = tmp_path / "demo-shop"

    def run(script, folder=shop):
        done = subprocess.run(
            ["bash", "-ec", script], cwd=folder, env=variables, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == ("# exits 1" in script), done.stdout + done.stderr
        return done.stdout

    assert re.search(r"```\n\n```\n(.*?)```", page, re.DOTALL)[1] in run(draft, tmp_path)
    preview, fill, release, change, review = blocks
    assert "order_refund" in run(preview)
    run(fill)
    run(release)
    said = run(change)
    assert "field orderStatus gains the value H" in said
    assert "unreviewed-drift" in said
    offered = json.loads(gen(shop, "search", "order", "--format", "json").stdout)
    assert [each["tool_id"] for each in offered] == ["order.refund"]
    refund = read_yaml(shop / "out" / "manifests" / "orders" / "order.refund.yaml")
    assert "it arrived broken" in refund["description"]["use_when"]
    run(review)
    assert "H = on hold" in (shop / "out" / "catalog" / "mcp.json").read_text(encoding="utf-8")
    gen(shop, "manifests", "--check")
