"""The docs against the code: generated pages are current, and links lead somewhere."""

import re
import runpy
import shutil
import subprocess
import sys

import pytest

from codegen.gateway.audit.records import AuditRecord
from codegen.gateway.doors import asgi, tool_routes
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_generated_files_are_current():
    pages = runpy.run_path(str(ROOT / "docs/reference/generate.py"))["pages"]()
    stale = [path.name for path, text in pages.items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run python docs/reference/generate.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_endpoint_and_audit_field_is_in_the_reference():
    named = {
        page: set(re.findall(r"`([^`]+?)(?:\?[^`]*)?`", prose(ROOT / "docs/reference" / page)))
        for page in ("http-api.md", "audit.md")
    }
    served = (*tool_routes.ENDPOINTS, *asgi.FOR_PEOPLE)
    endpoints = {f"{each.method} {each.path}" for each in served if each.documented}
    assert endpoints - named["http-api.md"] == set()
    assert set(AuditRecord.__struct_fields__) - named["audit.md"] == set()


def test_the_python_example_runs(tmp_path):
    shutil.copytree(ROOT / "specs", tmp_path / "specs")
    [example] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL
    )
    said = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, encoding="utf-8")
    assert said.startswith("15 tools drafted") and "order.refund" in said
