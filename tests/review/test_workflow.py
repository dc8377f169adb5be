"""The workflow that users copy: its syntax, and its commands run for real."""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.support import ROOT, read_yaml

WORKFLOW = ROOT / "docs" / "github-actions.yml"

needs_bash = pytest.mark.skipif(not shutil.which("bash"), reason="there is no bash on PATH")


def run_gen_steps(shop, job):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = {"PATH": path, "WORKSPACE": "out", "TAG": "v1.2", "GITHUB_STEP_SUMMARY": "summary.md"}
    scripts = [step.get("run", "") for step in read_yaml(WORKFLOW)["jobs"][job]["steps"]]
    options = {"cwd": shop.folder, "env": os.environ | variables, "capture_output": True, "encoding": "utf-8"}
    return [subprocess.run(["bash", "-ec", each], **options) for each in scripts if each.startswith("gen ")]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="there is no actionlint on PATH")
def test_actionlint_accepts_it():
    done = subprocess.run(["actionlint", WORKFLOW], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout


@needs_bash
def test_a_pull_request_that_lowers_a_risk_fails_and_says_so(ready):
    ready.commit()
    ready.put("order.refund", "risk_level", "high")
    ready.commit()
    check, lint, diff = run_gen_steps(ready, "review")
    assert (check.returncode, lint.returncode, diff.returncode) == (0, 1, 0)
    assert lint.stdout.startswith("::error file=out/manifests/shop/order.refund.yaml,")
    assert "risk lowered" in (ready.folder / "summary.md").read_text(encoding="utf-8")


@needs_bash
def test_a_release_packs_the_catalog(ready):
    [render] = run_gen_steps(ready, "catalog")
    assert render.returncode == 0, render.stderr
    with tarfile.open(ready.folder / "tool-catalog.tar.gz") as archive:
        assert any(b"v1.2" in archive.extractfile(each).read() for each in archive if each.isfile())
