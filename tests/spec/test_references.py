import os

import pytest

from tests.spec.support import content, only, posting, read, write
from tests.support import openapi, ref

CODE = {"type": "string", "enum": ["a"]}


def body_of(folder, document, **options):
    spec = read(folder, document, **options).spec
    assert spec.operations[0].flaws == ()
    return spec, spec.resolve(spec.operations[0].body.schema)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("a/b~", "#/components/schemas/a~1b~0"),
        ("List«a b»", "#/components/schemas/List%C2%ABa%20b%C2%BB"),
        ("List«a/b»", "#/components/schemas/List«a/b»"),
        ("100%25", "#/components/schemas/100%25"),
        ("Code", "#/definitions/Code"),
        ("Code", "Code"),
        ("Code", "#components/schemas/Code"),
        ("Code", "spec.yaml#/components/schemas/Code"),
    ],
)
def test_pointers_as_people_write_them(tmp_path, name, written):
    assert body_of(tmp_path, posting({"$ref": written}, **{name: CODE}))[1] == CODE


@pytest.mark.parametrize(
    ("marks", "written"),
    [({"$anchor": "code"}, "#code"), ({"$id": "urn:shop:code"}, "urn:shop:code"), ({}, "#/$defs/Code")],
)
def test_json_schema_identifiers_and_pasted_definitions(tmp_path, marks, written):
    outer = {"properties": {"code": {"$ref": written}}, "$defs": {"Code": CODE | marks}}
    spec, body = body_of(tmp_path, posting(ref("Outer"), Outer=outer))
    assert spec.resolve(body["properties"]["code"]) == CODE


def test_a_recursive_reference_names_its_own_schema(tmp_path):
    _, body = body_of(tmp_path, posting(ref("Tree"), Tree={"items": {"$recursiveRef": "#"}}))
    assert body == {"items": {"$ref": "Tree"}}


def test_files_refer_to_each_other_from_their_own_folders(tmp_path):
    write(
        tmp_path / "paths/pet.yaml",
        {"put": {"requestBody": content({"$ref": "../spec.yaml#/components/schemas/Pet"})}},
    )
    write(tmp_path / "schemas/index.yaml", {"Pet": {"$ref": "Pet.yaml"}})
    write(tmp_path / "schemas/Pet.yaml", {"properties": {"kind": {"$ref": "../my%20shared.yaml#/Kind"}}})
    write(tmp_path / "my shared.yaml", {"Kind": CODE})
    document = openapi(
        {"/pet": {"$ref": "paths/pet.yaml"}}, components={"schemas": {"$ref": "schemas/index.yaml"}}
    )
    assert body_of(tmp_path, document)[0].schemas == {
        "Pet": {"type": "object", "properties": {"kind": {"$ref": "my_shared.Kind"}}},
        "my_shared.Kind": CODE,
    }


def test_a_flaw_costs_only_the_operations_that_reach_it(tmp_path):
    def returning(name):
        return {"get": {"responses": {"200": content(ref(name)), "404": content(ref("Ignored"))}}}

    named = {
        "Outer": {"items": ref("Inner")},
        "Inner": {"items": ref("Gone")},
        "Fine": CODE,
        "Unused": ref("Lost"),
    }
    paths = {f"/{name}": returning(name) for name in ("Outer", "Fine", "Inner")}
    reading = read(tmp_path, openapi(paths, components={"schemas": named}))
    reason = "The reference #/components/schemas/Gone leads to nothing."
    assert [each.flaws for each in reading.spec.operations] == [(reason,), (), (reason,)]
    (warning,) = reading.warnings
    assert "Gone" in (tmp_path / "spec.yaml").read_text().splitlines()[warning.line - 1]


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("#/components/schemas/Ring", "ring"),
        ("missing.yaml", "no file"),
        ("broken.yaml", "can't be read"),
        ("a" * 5000, "no file"),
        ("nul%00.yaml", "no valid address"),
        (None, "holds no text"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_broken_references_are_flaws_without_local_paths(tmp_path, written, words):
    write(tmp_path / "broken.yaml", "a: [")
    (flaw,) = only(tmp_path, posting({"$ref": written}, Ring=ref("Round"), Round=ref("Ring"))).flaws
    assert words in flaw
    assert str(tmp_path) not in flaw


def test_an_unreadable_path_item_is_not_dropped_silently(tmp_path):
    reading = read(tmp_path, openapi({"/a": {"$ref": "gone.yaml"}, "/b": {"get": {}}}))
    assert [each.key for each in reading.spec.operations] == ["GET /b"]
    assert {each.rule for each in reading.warnings} == {"broken-reference", "unreadable-path"}


def test_files_outside_the_project_need_permission(tmp_path):
    secret = write(tmp_path / "project-private/code.yaml", CODE)
    project = tmp_path / "project"
    for written in (
        "../project-private/code.yaml",
        str(secret),
        secret.as_uri(),
        "%2e%2e/project-private/code.yaml",
    ):
        reading = read(project, posting({"$ref": written}))
        assert [each.rule for each in reading.warnings] == ["refused-reference"]
        assert reading.spec.operations[0].body.schema == {}
    document = posting({"$ref": "../project-private/code.yaml"})
    assert body_of(project, document, allow_refs=["../project-private"])[1] == CODE
    assert body_of(project, document, project=tmp_path)[1] == CODE


@pytest.mark.skipif(os.name == "nt", reason="symbolic links need a privilege on Windows")
def test_a_symbolic_link_is_no_way_out(tmp_path):
    (tmp_path / "project").mkdir()
    (tmp_path / "project/link.yaml").symlink_to(write(tmp_path / "secret.yaml", CODE))
    assert "outside the project" in only(tmp_path / "project", posting({"$ref": "link.yaml"})).flaws[0]


def test_a_map_of_properties_may_be_a_reference_even_to_itself(tmp_path):
    fields = {"$ref": "#/components/schemas/Tree/properties"}
    spec, body = body_of(
        tmp_path, posting(ref("Tree"), Tree={"properties": {"child": {"properties": fields}}})
    )
    inner = body["properties"]["child"]["properties"]["child"]
    assert spec.resolve(inner)["properties"] == {"child": inner}
