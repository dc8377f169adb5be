import pytest

from codegen.api.manifests import manifests
from tests.draft.drafting import draft_one, drafted, operation, record
from tests.spec.support import write
from tests.support import ref

KEY = {"propertyName": "petType"}


def child(parent, **fields):
    return {"allOf": [ref(parent), record(list(fields), **fields)]}


def pets(discriminator=KEY):
    return {
        "Pet": record(["petType"], petType="string", name="string") | {"discriminator": discriminator},
        "Cat": child("Pet", lives="integer", size="string"),
        "Dog": child("Pet", bark={"type": "string", "description": "Its sound."}, size="integer"),
        "Lion": child("Cat", mane="boolean"),
    }


def posted(folder, name, schemas):
    return draft_one(folder, "POST /pets", operation(body=ref(name)), components={"schemas": schemas})


def test_a_parent_offers_its_childrens_fields_as_optional(tmp_path):
    parameters = posted(tmp_path, "Pet", pets())["parameters"]
    fields = parameters["properties"]
    assert list(fields) == ["pet_type", "name", "lives", "size", "bark", "mane"]
    assert parameters["required"] == ["pet_type"]
    assert fields["bark"]["description"] == "Its sound. (petType: Dog)"
    assert fields["lives"]["description"] == "(petType: Cat, Lion)"
    assert [each["type"] for each in fields["size"]["anyOf"]] == ["string", "integer"]


@pytest.mark.parametrize(("name", "added"), [("Cat", {"lives", "size", "mane"}), ("Dog", {"bark", "size"})])
def test_a_child_offers_nothing_of_its_siblings(tmp_path, name, added):
    mapping = {each.lower(): ref(each)["$ref"] for each in ("Cat", "Dog", "Lion")}
    fields = posted(tmp_path, name, pets(KEY | {"mapping": mapping}))["parameters"]["properties"]
    assert fields.keys() - {"pet_type", "name"} == added


def test_a_mapping_gives_the_values_and_may_name_strangers_or_nothing(tmp_path):
    schemas = pets(KEY | {"mapping": {"dog": "Dog", "fish": ref("Fish")["$ref"], "gone": "Gone"}})
    schemas |= {"Fish": record(fins="integer"), "Unused": child("Missing")}
    manifest = posted(tmp_path, "Pet", schemas)
    fields = manifest["parameters"]["properties"]
    assert fields["bark"]["description"].endswith("(petType: dog)")
    assert fields["fins"]["description"] == "(petType: fish)"
    assert manifest["status"] == "draft"


def test_too_many_children_leave_the_body_open(tmp_path):
    schemas = pets() | {f"Kind{n}": child("Pet", **{f"field{n}": "string"}) for n in range(50)}
    arguments = posted(tmp_path, "Pet", schemas)["http"]["arguments"]
    assert list(arguments) == ["pet_type", "name", "body"]


def test_swagger_names_the_discriminator_alone(tmp_path):
    body = {"name": "pet", "in": "body", "schema": ref("Pet")}
    spec = {
        "swagger": "2.0",
        "paths": {"/pets": {"post": operation(None, body)}},
        "definitions": pets("petType"),
    }
    manifests(write(tmp_path / "shop.json", spec), out=tmp_path / "out")
    assert (
        "(petType: Dog)" in drafted(tmp_path)["POST /pets"]["parameters"]["properties"]["bark"]["description"]
    )
