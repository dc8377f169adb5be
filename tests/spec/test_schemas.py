import json

import pytest

from codegen.common.errors import InputError
from codegen.spec.patterns import usable_pattern
from tests.spec.support import body_validator, content, only, posting, read
from tests.support import openapi, ref

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}


def record(required=(), **properties):
    return {"type": "object", "properties": properties} | ({"required": list(required)} if required else {})


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        (TEXT | {"nullable": True, "enum": ["a"]}, {"type": ["string", "null"], "enum": ["a", None]}),
        ({"x-nullable": True, "const": "a"}, {"enum": ["a", None]}),
        ({"type": ["string", None]}, {"type": ["string", "null"]}),
        (
            WHOLE
            | {"minimum": "0", "exclusiveMinimum": True, "maximum": 2**63 - 1, "exclusiveMaximum": False},
            WHOLE | {"exclusiveMinimum": 0, "maximum": 2**63 - 1},
        ),
        (WHOLE | {"minimum": 5, "maximum": 1, "multipleOf": 0, "minLength": -1}, WHOLE),
        ({"type": "number", "maximum": float("inf"), "example": float("nan")}, {"type": "number"}),
        (WHOLE | {"example": "7", "default": "many"}, WHOLE | {"examples": [7]}),
        ({"type": "Long"}, WHOLE | {"format": "int64"}),
        ({"type": "ref"}, {}),
        ({"type": "file"}, TEXT | {"format": "binary"}),
        (TEXT | {"enum": [1, True], "default": 1}, TEXT | {"enum": ["1", "true"], "default": "1"}),
        (WHOLE | {"enum": ["1", "02"], "default": 3}, WHOLE | {"enum": [1, 2]}),
        (
            WHOLE | {"enum": ["0-new", "1-paid"]},
            {"type": ["integer", "string"], "description": "0-new, 1-paid"},
        ),
        ({"type": "object", "enum": ["a"]}, TEXT | {"enum": ["a"]}),
        ({"enum": ["a", "a", "b"], "x-enumNames": [1, 2, 3]}, {"enum": ["a", "b"], "x-enumNames": [1, 3]}),
        ({"type": "array", "enum": ["a"], "items": TEXT}, {"type": "array", "items": TEXT | {"enum": ["a"]}}),
        ({"type": "array"}, {"type": "array", "items": {}}),
        ({"type": "array", "items": [TEXT, WHOLE]}, {"type": "array", "items": {"anyOf": [TEXT, WHOLE]}}),
        (TEXT | {"xml": {}, "x-go-name": "A", "x-unit": "ms", "$id": "a"}, TEXT | {"x-unit": "ms"}),
        ({"properties": {"a": TEXT | {"required": True}, "b": "int"}}, record(["a"], a=TEXT, b=WHOLE)),
        (
            record(**{"$ref": TEXT, "type": TEXT, "allOf": TEXT}),
            record(**{"$ref": TEXT, "type": TEXT, "allOf": TEXT}),
        ),
    ],
)
def test_keywords_become_json_schema_2020_12(tmp_path, given, wanted):
    operation = only(tmp_path, posting(given))
    assert (operation.body.schema, operation.flaws) == (wanted, ())


@pytest.mark.parametrize("padding", [0, 600_000])
def test_text_that_yaml_reads_as_other_types_keeps_its_spelling(tmp_path, padding):
    operation = only(
        tmp_path,
        f"""
        openapi: 3.0
        x-padding: a{"a" * padding}
        paths:
          /a:
            get:
              parameters:
                - name: 010
                  in: query
                  schema:
                    type: string
                    enum: [1.10, 007, 1_000, 1e3, TRUE, NULL]
                    example: 007
                    x-enum-descriptions: {{007: Bond, true: Yes}}
        """,
    )
    assert operation.parameters[0].name == "010"
    assert operation.parameters[0].schema == {
        "type": "string",
        "enum": ["1.10", "007", "1_000", "1e3", "TRUE", "NULL"],
        "examples": ["007"],
        "x-enum-descriptions": {"007": "Bond", "true": "Yes"},
    }


@pytest.mark.parametrize(
    ("given", "kept"),
    [(r"^\p{L}+$", r"^\p{L}+$"), ("/^[a-z]+$/", "^[a-z]+$"), ("/^a$/i", None), ("[z-a]", None), ("(a", None)],
)
def test_only_usable_patterns_are_kept(given, kept):
    assert usable_pattern(given) == kept


def test_all_of_is_folded_with_the_strictest_limits(tmp_path):
    base = record(
        ["id"], id=WHOLE | {"maximum": 9}, kind=TEXT | {"enum": ["a", "b"], "x-enumNames": ["A", "B"]}
    )
    extra = {"properties": {"id": {"maximum": 20, "minimum": 1}, "kind": {"enum": ["b"]}, "note": TEXT}}
    document = posting({"allOf": [ref("Base"), extra, {"required": ["note"]}]}, Base=base)
    assert only(tmp_path, document).body.schema == record(
        ["id", "note"],
        id=WHOLE | {"maximum": 9, "minimum": 1},
        kind=TEXT | {"enum": ["b"], "x-enumNames": ["B"]},
        note=TEXT,
    )


def test_a_reference_stays_one_unless_its_siblings_constrain(tmp_path):
    fields = record(
        noted={"allOf": [ref("Code"), {"description": "Why."}], "default": 12},
        empty=ref("Code") | {"nullable": True},
        short=ref("Code") | {"maxLength": 4},
    )
    assert only(tmp_path, posting(fields, Code=TEXT | {"minLength": 2})).body.schema["properties"] == {
        "noted": {"$ref": "Code", "description": "Why.", "default": "12"},
        "empty": {"anyOf": [{"$ref": "Code"}, {"type": "null"}]},
        "short": TEXT | {"minLength": 2, "maxLength": 4},
    }


def test_a_schema_may_extend_itself_inside_itself(tmp_path):
    node = record(size=WHOLE, child={"allOf": [ref("Node"), record(["tag"], tag=TEXT)]})
    check = body_validator(tmp_path, ref("Node"), Node=node)
    assert check.is_valid({"child": {"tag": "a", "child": {"tag": "b", "size": 1}}})
    assert not check.is_valid({"child": {"tag": "a", "child": {"size": 1}}})


def test_children_of_a_discriminated_parent_do_not_inherit_its_union(tmp_path):
    named = {
        "Pet": record(["kind"], kind=TEXT) | {"oneOf": [ref("Cat"), ref("Dog")]},
        "Cat": {"allOf": [ref("Pet"), record(lives=WHOLE)]},
        "Dog": {"allOf": [ref("Pet"), record(tricks=WHOLE)]},
    }
    spec = read(tmp_path, posting(ref("Pet"), **named)).spec
    assert spec.schemas["Cat"] == record(["kind"], kind=TEXT, lives=WHOLE)
    assert body_validator(tmp_path, ref("Pet"), **named).is_valid({"kind": "cat", "lives": 9})


def test_one_of_stays_only_where_its_branches_exclude_each_other(tmp_path):
    assert body_validator(tmp_path, {"oneOf": [WHOLE, {"type": "number"}]}).is_valid(1)
    either = body_validator(tmp_path, {"oneOf": [{"required": ["a"]}, {"required": ["b"]}]})
    assert either.is_valid({"a": 1})
    assert not either.is_valid({"a": 1, "b": 1})


def test_two_unions_both_hold(tmp_path):
    unions = [{"anyOf": [{"required": [name]} for name in names]} for names in ("ab", "cd")]
    check = body_validator(tmp_path, {"allOf": unions})
    assert [check.is_valid(dict.fromkeys(keys)) for keys in ("ad", "a", "d")] == [True, False, False]


def test_rings_that_never_reach_into_a_value_are_cut(tmp_path):
    named = {
        "A": {"allOf": [ref("B")], "title": "A"},
        "B": {"anyOf": [ref("A"), TEXT]},
        "C": {"allOf": [ref("C")]},
    }
    spec = read(tmp_path, posting(record(a=ref("A"), c=ref("C")), **named)).spec
    assert spec.schemas == {"A": {"title": "A"}, "B": {"anyOf": [{}, TEXT]}, "C": {}}


def test_a_long_cycle_is_read_once(tmp_path):
    named = {f"S{n}": record(a=ref(f"S{(n + 1) % 3000}"), b=ref(f"S{(n + 2) % 3000}")) for n in range(3000)}
    assert len(read(tmp_path, posting(ref("S0"), **named)).spec.schemas) == 3000


def test_nested_all_of_does_not_multiply(tmp_path):
    def extended(n):
        return {"allOf": [ref(f"S{n + 1}"), record(extra=TEXT)]}

    named = {f"S{n}": record(a=extended(n), b=extended(n)) for n in range(40)} | {"S40": record(end=TEXT)}
    assert len(json.dumps(read(tmp_path, posting(ref("S0"), **named)).spec.schemas)) < 20_000


def test_inheritance_that_copies_without_bound_is_refused(tmp_path):
    named = {f"S{n}": {"allOf": [ref("Wide"), record(own=TEXT)]} for n in range(200)}
    wide = record(**{f"f{n}": True for n in range(2000)})
    with pytest.raises(InputError, match="allOf copies"):
        read(tmp_path, posting({"anyOf": list(map(ref, named))}, Wide=wide, **named))


def test_a_schema_nested_absurdly_is_refused(tmp_path):
    schema = TEXT
    for _ in range(80):
        schema = record(a=schema)
    with pytest.raises(InputError, match="nested more than"):
        read(tmp_path, posting(schema))


def test_shared_responses_and_aliases_become_named_schemas(tmp_path):
    spec = read(
        tmp_path,
        """
        openapi: 3.0.3
        x-shapes: [&point {properties: {x: {type: number}}}]
        paths:
          /a:
            put:
              requestBody: {content: {application/json: {schema: {properties: {from: *point, to: *point}}}}}
              responses: {200: {$ref: "#/components/responses/Saved"}}
        components:
          responses:
            Saved: {content: {application/json: {schema: {properties: {id: {type: string}}}}}}
        """,
    ).spec
    assert spec.operations[0].body.schema["properties"] == {
        "from": {"$ref": "point"},
        "to": {"$ref": "point"},
    }
    assert spec.operations[0].response.schema == {"$ref": "responses.Saved"}


def test_names_are_safe_unique_and_independent_of_the_selection(tmp_path):
    awkward = ["pet", "Pet", "Page«会员»", "CON", "../up", "Café", "Заказ", "Счёт", "x" * 300]
    paths = {
        f"/{n}": {"put": {"requestBody": content(ref(name.replace("/", "~1")))}}
        for n, name in enumerate(awkward)
    }
    document = openapi(paths, components={"schemas": {name: record(a=TEXT) for name in awkward}})
    names = [each.body.schema["$ref"] for each in read(tmp_path, document).spec.operations]
    assert names[1:6] == ["Pet", "Page_会员", "_CON", "up", "Cafe"]
    assert len({name.lower() for name in names}) == len(awkward)
    assert max(len(name.encode()) for name in names) <= 100
    assert list(read(tmp_path, document, selected=lambda each: each.path == "/0").spec.schemas) == names[:1]


def test_xml_keywords_are_kept_only_where_xml_is_sent(tmp_path):
    def fields(media_type):
        schema = record(code=TEXT | {"xml": {"nodeType": "attribute", "name": "id"}})
        document = openapi({"/a": {"post": {"requestBody": content(schema, media_type)}}})
        return only(tmp_path, document).body.schema["properties"]

    assert fields("application/xml") == {"code": TEXT | {"xml": {"name": "id", "attribute": True}}}
    assert fields("application/json") == {"code": TEXT}
