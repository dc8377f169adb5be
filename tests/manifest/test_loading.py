import os

import pytest

from codegen.common.errors import InputError
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace
from tests.catalog.support import draft, manifest_file, shop


@pytest.fixture
def out(tmp_path):
    return draft(tmp_path, shop())


def test_a_misspelt_name_gets_a_suggestion_and_no_manifest_is_parsed(out):
    with manifest_file(out, "order.create").open("a") as file:
        file.write("name: [broken\n")
    registry = load_registry(Workspace(out), ["order.gett"])
    with pytest.raises(InputError, match=r"Did you mean order\.get\?"):
        registry.matching(["order.gett"])
    assert (registry.tools, registry.problems) == ({}, [])


@pytest.mark.parametrize("new_id", ["order.fetch", "order.get_one"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_tool_is_found_by_its_id_before_its_file_is_renamed(out, new_id, encoding):
    path = manifest_file(out, "order.get")
    path.write_text(path.read_text().replace("tool_id: order.get", f"tool_id: {new_id}"), encoding=encoding)
    assert list(load_registry(Workspace(out), [new_id]).tools) == [new_id]


def test_loading_again_sees_an_edit_that_keeps_the_size_and_the_time(out):
    before = load_registry(Workspace(out))
    assert "cents" in before.schema_files["shop"].document("Item").text
    for path, old, new in [
        (manifest_file(out, "order.get"), "Get an order", "See an order"),
        (out / "schemas" / "shop" / "Item.yaml", "cents", "pence"),
    ]:
        stat = path.stat()
        path.write_text(path.read_text().replace(old, new))
        os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    manifest_file(out, "order.delete").unlink()
    after = load_registry(Workspace(out), previous=before)
    assert after.tools["order.get"].manifest.name == "See an order"
    assert after.schema_files["shop"]["Item"]["properties"]["price"]["x-unit"] == "pence"
    assert "order.delete" not in after.tool_ids
    assert after.tools["order.create"].document is before.tools["order.create"].document
