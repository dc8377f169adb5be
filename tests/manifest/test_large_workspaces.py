"""What is done differently for thousands of tools gives the same result."""

import json

import pytest

from codegen.api import catalog as api
from codegen.api.lint import lint
from codegen.catalog import release
from tests.catalog.support import draft, edit, make_ready, shop


@pytest.fixture
def out(tmp_path):
    return draft(tmp_path, shop())


def test_a_catalog_that_is_rendered_in_batches_is_the_same(out, monkeypatch):
    whole = api.catalog(out=out, drafts=True, write=False)
    monkeypatch.setattr(release, "_BATCH", 3)
    assert len(whole.tool_ids) == 4
    assert api.catalog(out=out, drafts=True, write=False).texts == whole.texts


def test_a_changed_spec_stops_the_release_when_it_is_drafted_first(out, monkeypatch):
    make_ready(out, "order.get")
    monkeypatch.setattr(api, "_MANY_TOOLS", 1)
    assert api.catalog(out=out, write=False).refusal is None
    spec = shop()
    del spec["paths"]["/orders/{orderId}"]["get"]
    (out.parent / "shop.json").write_text(json.dumps(spec), encoding="utf-8")
    assert "a spec has changed" in api.catalog(out=out, write=False).refusal


def test_an_edit_is_told_from_the_draft_beside_manifests_that_stand_for_their_own(out):
    edit(out, "order.get", {"parameter_notes": "TBD"})
    found = [each for each in lint(out=out, strict=True).findings if "placeholder" in each.message]
    assert [each.tool_id for each in found] == ["order.get"]
