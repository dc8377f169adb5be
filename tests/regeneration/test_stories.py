"""Generate, edit, change the spec, regenerate. `Shop.run` also checks that a further run changes nothing."""

import shutil

import msgspec
import pytest

from codegen.api.sources import Settings
from codegen.manifest.documents import Document
from codegen.manifest.registry import load_registry
from codegen.manifest.system import Filter
from codegen.manifest.workspace import Workspace
from tests.regeneration.support import Shop, returning
from tests.support import edit_yaml, gen, write_yaml

MINE = "Use it when a customer asks where an order is."


def write_use_when(manifest):
    manifest["description"]["use_when"] = MINE


def describe_note(manifest):
    manifest["parameters"]["properties"]["note"]["description"] = MINE


def loaded(shop, tool_id):
    return load_registry(Workspace(shop.out)).tools[tool_id]


def approve(shop, tool_id):
    shop.edit(tool_id, lambda manifest: manifest.update(status="ready"))
    write_yaml(shop.out / "pins" / f"{tool_id}.yaml", msgspec.to_builtins(loaded(shop, tool_id).current_pin))


def test_untouched_files_become_what_a_first_run_would_write(shop, tmp_path_factory):
    shop.operation("get", "/orders")["summary"] = "List every order"
    shop.operation("post", "/orders")["parameters"] = []
    shop.spec["components"]["schemas"]["Order"]["properties"]["total"] = {"type": "integer"}
    shop.run()
    other = Shop(tmp_path_factory.mktemp("other"))
    other.spec = shop.spec
    shutil.rmtree(other.out)
    other.run()
    assert shop.files(base=False) == other.files(base=False)


def test_words_comments_and_layout_stay_while_the_rest_follows_the_spec(shop):
    shop.edit("order.get", write_use_when)
    shop.replace(
        shop.path("order.get"), "risk_level: low", "# Checked with finance.\nrisk_level:   'L0'  # sure"
    )
    before = shop.text("order.get")
    shop.operation("get", "/orders/{id}")["parameters"][1]["description"] = "Any remark."
    shop.run()
    assert shop.text("order.get") == before.replace("Free text.", "Any remark.")


def test_what_a_person_deleted_added_or_hid_stays_so(shop):
    def change(manifest):
        del manifest["parameters"]["properties"]["note"], manifest["http"]["arguments"]["note"]
        manifest["parameters"]["properties"]["shop"] = {"type": "string"}
        manifest["http"]["arguments"]["shop"] = {"in": "header", "name": "X-Shop"}
        manifest["hidden"] = {"shop": {"caller": "tenant"}}

    shop.edit("order.list", change)
    shop.operation("get", "/orders")["parameters"].append(
        {"name": "page", "in": "query", "schema": {"type": "integer"}}
    )
    shop.run()
    manifest = shop.tool("order.list")
    assert set(manifest["parameters"]["properties"]) == set(manifest["http"]["arguments"]) == {"shop", "page"}
    assert manifest["hidden"] == {"shop": {"caller": "tenant"}}


@pytest.mark.parametrize(("keep", "text"), [("mine", MINE), ("draft", "Newest remark.")])
def test_when_both_changed_the_draft_waits_beside_the_persons_value(shop, keep, text):
    shop.edit("order.list", describe_note)
    for remark in ("Any remark.", "Newest remark."):
        shop.operation("get", "/orders")["parameters"][0]["description"] = remark
        shop.run()
    field = ["parameters", "properties", "note", "description"]
    assert shop.tool("order.list")["conflicts"] == [{"field": field, "draft": "Newest remark."}]
    assert f"mine: {MINE}" in gen(shop.folder, "resolve", expect=1).stdout
    gen(shop.folder, "resolve", "order.*", "--keep", keep)
    shop.run()
    assert shop.tool("order.list")["parameters"]["properties"]["note"]["description"] == text
    assert "conflicts" not in shop.tool("order.list")


def test_a_wire_fact_follows_the_spec_and_the_person_is_told(shop):
    shop.edit("order.get", lambda manifest: manifest["http"].update(path="/v2/orders/{id}"))
    (finding,) = shop.run().findings
    assert shop.tool("order.get")["http"]["path"] == "/orders/{id}"
    assert '"/v2/orders/{id}"' in finding.message


def test_a_renamed_tool_keeps_its_manifest_and_pin_and_others_learn_its_name(shop):
    approve(shop, "order.get")
    shop.edit("order.get", lambda manifest: manifest.update(tool_id="order.show"))
    shop.run()
    assert not shop.path("order.get").exists()
    assert loaded(shop, "order.show").withheld() is None
    assert not any(b"order.get" in content for content in shop.files().values())


def test_a_renamed_parameter_keeps_its_name_and_follows_the_spec(shop):
    shop.replace(shop.path("order.list"), "    note:", "    remark:")
    shop.operation("get", "/orders")["parameters"][0]["schema"]["maxLength"] = 9
    shop.run()
    manifest = shop.tool("order.list")
    assert manifest["http"]["arguments"] == {"remark": {"in": "query", "name": "note"}}
    assert manifest["parameters"]["properties"]["remark"]["maxLength"] == 9
    assert "conflicts" not in manifest


@pytest.mark.parametrize(
    "change", [{"name": "remark"}, {"name": "Note", "in": "header", "description": "Text."}]
)
def test_a_parameter_that_the_spec_renames_or_moves_stays_hidden(shop, change):
    shop.edit("order.list", lambda manifest: manifest.update(hidden={"note": {"value": "agent"}}))
    shop.operation("get", "/orders")["parameters"][0] |= change
    shop.run()
    assert shop.tool("order.list")["http"]["arguments"] == {
        "note": {"in": change.get("in", "query"), "name": change["name"]}
    }


@pytest.mark.parametrize(
    ("path", "operation_id"),
    [("/purchases/{id}", "getOrder"), ("/orders/{id}", "fetch"), ("/v2/orders/{id}", "fetch")],
)
def test_a_moved_path_or_changed_operation_id_keeps_its_manifest(shop, path, operation_id):
    shop.edit("order.get", write_use_when)
    operation = shop.spec["paths"]["/orders/{id}"].pop("get") | {"operationId": operation_id}
    shop.spec["paths"].setdefault(path, {})["get"] = operation
    shop.run()
    manifest = shop.tool("order.get")
    assert (manifest["http"]["path"], manifest["http"]["operation_id"]) == (path, operation_id)
    assert manifest["description"]["use_when"] == MINE
    assert len(list(shop.path("order.get").parent.iterdir())) == 4


def test_renumbered_operation_ids_do_not_swap_manifests(shop):
    listing, one = shop.operation("get", "/orders"), shop.operation("get", "/orders/{id}")
    for listing["operationId"], one["operationId"] in (
        ("getUsingGET", "getUsingGET_1"),
        ("getUsingGET_1", "getUsingGET"),
    ):
        shop.run()
    assert shop.tool("order.list")["http"]["path"] == "/orders"


def test_a_vanished_operation_is_obsolete_until_it_returns(shop):
    shop.edit("order.get", write_use_when)
    approve(shop, "order.get")
    before = shop.files()
    operation = shop.spec["paths"]["/orders/{id}"].pop("get")
    shop.run()
    assert shop.tool("order.get")["status"] == "obsolete"
    shop.spec["paths"]["/orders/{id}"] = {"get": operation} | shop.spec["paths"]["/orders/{id}"]
    shop.run()
    assert shop.files() == before


def test_narrowing_loses_nothing_and_only_prune_deletes(shop):
    shop.edit("order.get", write_use_when)
    approve(shop, "order.get")
    before = shop.files()
    only_delete = Settings(include=Filter(methods=["delete"]))
    shop.run(settings=only_delete, yes=True)
    assert shop.files().keys() == before.keys()
    shop.run(settings=Settings(select_all=True))
    assert shop.files() == before
    shop.run(settings=only_delete, prune=True, yes=True)
    assert [name for name in shop.files() if name.startswith(("manifests", "pins", "schemas"))] == [
        "manifests/shop/order.delete.yaml"
    ]


def test_a_deleted_manifest_stays_deleted_until_restored(shop):
    shop.path("order.delete").unlink()
    assert "--restore" in shop.run().findings[0].message
    assert not shop.path("order.delete").exists()
    shop.run(restore=True)
    assert shop.tool("order.delete")["http"]["method"] == "DELETE"


def explain_codes(schema):
    schema["properties"]["status"]["x-enum-descriptions"] = {"P": "paid", "S": "shipped"}


def test_a_new_code_in_a_shared_schema_keeps_the_answers_and_needs_review(shop):
    path = shop.out / "schemas" / "shop" / "Order.yaml"
    edit_yaml(path, explain_codes)
    approve(shop, "order.get")
    shop.spec["components"]["schemas"]["Order"]["properties"]["status"]["enum"].append("X")
    shop.run()
    meanings = Document.read(path).data["properties"]["status"]["x-enum-descriptions"]
    assert meanings == {"P": "paid", "S": "shipped", "X": "TODO: what does X mean?"}
    assert loaded(shop, "order.get").withheld() == "changed since it was approved"


@pytest.mark.parametrize("name", ["SalesOrder", "order"])
def test_a_renamed_schema_keeps_its_answers(shop, name):
    edit_yaml(shop.out / "schemas" / "shop" / "Order.yaml", explain_codes)
    shop.save()
    shop.spec = msgspec.json.decode(msgspec.json.encode(shop.spec).replace(b'/Order"', f'/{name}"'.encode()))
    shop.spec["components"]["schemas"] = {name: shop.spec["components"]["schemas"]["Order"]}
    shop.run()
    assert [
        b"P: paid" in content for path, content in shop.files().items() if path.startswith("schemas")
    ] == [True]
    assert f"schemas/shop/{name}.yaml" in shop.files()


@pytest.mark.parametrize(
    ("change", "needs_review"),
    [
        ({"summary": "Place an order"}, False),
        ({"parameters": [{"name": "note", "in": "query", "description": "Other words.", "schema": {"type": "string"}}]}, False),
        ({"parameters": [{"name": "note", "in": "query", "required": True, "schema": {"type": "string"}}]}, True),
        ({"security": [{"key": []}]}, True),
        ({"x-agent": {"risk_level": "critical"}}, True),
    ],
)  # fmt: skip
def test_only_a_changed_contract_needs_review_again(shop, change, needs_review):
    shop.spec["components"]["securitySchemes"] = {"key": {"type": "apiKey", "in": "header", "name": "Key"}}
    shop.spec["security"] = []
    shop.run()
    approve(shop, "order.create")
    shop.operation("post", "/orders").update(change)
    shop.run()
    assert bool(loaded(shop, "order.create").withheld()) == needs_review


def test_an_approved_risk_is_never_lowered_by_a_new_draft(shop):
    shop.operation("post", "/orders")["x-agent"] = {"risk_level": "critical"}
    shop.run()
    approve(shop, "order.create")
    del shop.operation("post", "/orders")["x-agent"]
    shop.run()
    manifest = shop.tool("order.create")
    assert (manifest["risk_level"], manifest["auto_execute"], manifest["inferred_risk"]) == (
        "critical",
        False,
        "medium",
    )


def test_with_no_base_nothing_is_overwritten(shop):
    shop.edit("order.list", describe_note)
    shop.edit("order.list", write_use_when)
    shutil.rmtree(shop.out / "base")
    shop.run()
    manifest = shop.tool("order.list")
    assert (
        manifest["description"]["use_when"]
        == manifest["parameters"]["properties"]["note"]["description"]
        == MINE
    )


def test_the_systems_file_is_merged_too(shop):
    path = shop.out / "systems" / "shop.yaml"
    shop.replace(path, "owner: null", "owner: sales  # ask in #orders")
    shop.spec["servers"] = [{"url": "http://127.0.0.1:1/api"}]
    shop.run()
    assert "owner: sales  # ask in #orders" in path.read_text(encoding="utf-8")
    assert Document.read(path).data["base_url"] == "http://127.0.0.1:1/api"


def test_an_answer_stays_under_a_reworded_draft_with_no_conflict(shop):
    shop.replace(
        shop.path("order.delete"), "TODO: what goes with it, who is notified, and can it be restored?", MINE
    )
    shop.operation("delete", "/orders/{id}")["description"] = (
        "The order is gone for good. This cannot be undone."
    )
    base = (shop.out / "base" / "shop.jsonl").read_bytes()
    for _ in range(2):  # the second time as after a kill, before the base was written
        (shop.out / "base" / "shop.jsonl").write_bytes(base)
        shop.run()
        manifest = shop.tool("order.delete")
        assert manifest["description"]["visible_effects"].endswith(f"This cannot be undone.\n{MINE}")
        assert "conflicts" not in manifest


def write_boundaries(manifest):
    manifest["description"].update(do_not_use=MINE, parameter_notes=MINE)


def test_renaming_or_leaving_out_other_tools_is_no_conflict_with_a_written_boundary(shop):
    shop.edit("order.get", write_boundaries)
    mine = shop.text("order.get")
    shop.edit("order.list", lambda manifest: manifest.update(tool_id="order.browse"))
    for settings in (Settings(), Settings(Filter(operations=["getOrder"])), Settings(select_all=True)):
        shop.run(settings=settings)
        assert shop.text("order.get") == mine


def test_a_new_sibling_is_shown_beside_a_written_boundary(shop):
    shop.edit("order.get", write_boundaries)
    search = shop.operation("get", "/orders") | {"operationId": "searchOrders", "summary": "Search orders"}
    shop.spec["paths"]["/orders/search"] = {"get": search}
    shop.run()
    assert "order.search" in shop.tool("order.get")["conflicts"][0]["draft"]


def test_narrowing_keeps_the_rules_that_the_wider_selection_showed(shop):
    trace = {"name": "X-Request-Id", "in": "header", "schema": {"type": "string"}}
    for item in shop.spec["paths"].values():
        item["parameters"] = [trace]
    shop.run()
    approve(shop, "order.get")
    shop.run(settings=Settings(Filter(operations=["getOrder"])))
    assert "request_id" not in shop.tool("order.get")["parameters"]["properties"]
    assert loaded(shop, "order.get").withheld() is None


def test_narrowing_hands_no_variable_to_another_secret(shop):
    bearer = {"type": "http", "scheme": "bearer"}
    shop.spec["components"]["securitySchemes"] = {"admin": bearer, "reader": bearer}
    shop.operation("delete", "/orders/{id}")["security"] = [{"admin": []}]
    shop.operation("get", "/orders/{id}")["security"] = [{"reader": []}]
    shop.run()
    before = loaded(shop, "order.get").system.credentials
    shop.run(settings=Settings(Filter(operations=["getOrder"])))
    assert loaded(shop, "order.get").system.credentials == before


def test_another_way_to_sign_in_under_the_same_name_needs_review(shop):
    shop.spec["security"] = [{"main": []}]
    shop.spec["components"]["securitySchemes"] = {"main": {"type": "http", "scheme": "bearer"}}
    shop.run()
    approve(shop, "order.get")
    shop.spec["components"]["securitySchemes"]["main"]["scheme"] = "basic"
    shop.run()
    assert "the authentication changed" in [why for _, why in loaded(shop, "order.get").drift]


def test_a_conflict_over_the_status_ends_when_the_spec_takes_it_back(shop):
    approve(shop, "order.get")
    shop.operation("get", "/orders/{id}")["deprecated"] = True
    shop.run()
    assert shop.tool("order.get")["conflicts"] == [{"field": ["status"], "draft": "not_recommended"}]
    del shop.operation("get", "/orders/{id}")["deprecated"]
    shop.run()
    assert "conflicts" not in shop.tool("order.get")


def test_files_may_end_in_yml(shop):
    approve(shop, "order.get")
    for path in (shop.out / "pins" / "order.get.yaml", shop.out / "systems" / "shop.yaml"):
        path.rename(path.with_suffix(".yml"))
    assert shop.run().findings == []
    assert loaded(shop, "order.get").withheld() is None


def test_a_renamed_spec_does_not_become_a_second_system_by_accident(shop):
    moved = (shop.folder / "shop.json").rename(shop.folder / "store.json")
    for arguments in ((), (moved,)):
        assert "--system shop" in gen(shop.folder, "manifests", *arguments, expect=2).stderr
    gen(shop.folder, "manifests", moved, "--system", "shop")
    assert Workspace(shop.out).system_names() == ["shop"]


def test_a_schema_that_is_renamed_and_changed_at_once_keeps_its_answers(shop):
    fields = shop.spec["components"]["schemas"]["Order"]["properties"]
    fields["city"] = {"type": "string"}
    shop.run()
    edit_yaml(shop.out / "schemas" / "shop" / "Order.yaml", explain_codes)
    fields["street"] = {"type": "string"}
    shop.spec = msgspec.json.decode(msgspec.json.encode(shop.spec).replace(b'Order"}', b'OrderVO"}'))
    shop.spec["components"]["schemas"] = {"OrderVO": shop.spec["components"]["schemas"]["Order"]}
    shop.run(prune=True)
    (schema,) = (content for path, content in shop.files().items() if path.startswith("schemas"))
    assert b"P: paid" in schema
    assert b"street" in schema


def test_a_lookalike_schema_does_not_take_the_answers_from_a_tool_that_was_left_out(shop):
    schemas = shop.spec["components"]["schemas"]
    schemas["Quote"] = schemas["Order"]
    quote = {"operationId": "getQuote", "responses": returning({"$ref": "#/components/schemas/Quote"})}
    shop.spec["paths"]["/quote"] = {"get": quote}
    order = shop.out / "schemas" / "shop" / "Order.yaml"
    edit_yaml(order, explain_codes)
    mine = order.read_bytes()
    shop.run(settings=Settings(Filter(operations=["getQuote"])))
    shop.run(settings=Settings(select_all=True))
    assert order.read_bytes() == mine


def test_a_parameter_that_goes_and_returns_conflicts_only_in_what_was_written(shop):
    shop.edit("order.create", describe_note)
    note = shop.operation("post", "/orders").pop("parameters")
    shop.run()
    shop.operation("post", "/orders")["parameters"] = note
    shop.run()
    assert [each["field"][2:] for each in shop.tool("order.create")["conflicts"]] == [["note", "description"]]
