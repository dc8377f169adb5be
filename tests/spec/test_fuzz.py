"""Whatever a spec holds, every operation is read and every schema compiles."""

import json
from pathlib import Path

import jsonschema_rs
from hypothesis import given, settings
from hypothesis import strategies as st

from codegen.spec.patterns import usable_pattern
from codegen.spec.read import read_spec
from tests.spec.support import content, schemas_of, validator
from tests.support import openapi, ref

quick = settings(derandomize=True, max_examples=200, deadline=None, database=None)

POINTERS = [
    *(
        f"#/components/schemas/{each}"
        for each in ("A", "B", "C", "A/properties/a", "B/allOf/0", "C/items", "Gone")
    ),
    *(
        "#",
        "",
        "#/",
        "#a",
        "A",
        "#/paths/~1a~1{a}/post/parameters/0",
        "#/paths",
        "#/openapi",
        "#/%",
        "#/$defs/a",
    ),
]
KEYWORDS = """type properties items allOf oneOf anyOf not enum const default example examples required nullable
    minimum exclusiveMinimum maxLength pattern format additionalProperties patternProperties prefixItems $ref
    additionalItems dependencies $defs $anchor x-enum-descriptions description a
    name in schema content style collectionFormat application/json multipart/form-data encoding 200""".split()
WORDS = [
    "string",
    "integer",
    "array",
    "object",
    "null",
    "file",
    "a",
    "1",
    "(",
    "query",
    "path",
    "body",
    "formData",
]

references = st.sampled_from(POINTERS).map(lambda pointer: {"$ref": pointer})
anything = st.recursive(
    st.sampled_from([*WORDS, None, True, False, 0, -1, 2.5, 10**400, float("nan"), "\ud800"]) | references,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYWORDS), inner, max_size=5),
    max_leaves=12,
)
schemas = st.recursive(
    references | st.dictionaries(st.sampled_from(KEYWORDS), anything, max_size=3),
    lambda inner: st.fixed_dictionaries(
        {},
        optional={
            "properties": st.fixed_dictionaries({"a": inner}),
            "allOf": st.lists(inner, max_size=3),
            "oneOf": st.lists(inner, max_size=2),
            "items": inner,
            "$ref": st.sampled_from(POINTERS),
            "nullable": st.booleans(),
        },
    ),
    max_leaves=5,
)


def check(document):
    path = Path(__file__).with_name("fuzzed.json")
    reading = read_spec(path, project=path.parent, content={path: json.dumps(document).encode()})
    assert len(reading.spec.operations) == 1
    assert "unreadable" not in {each.rule for each in reading.warnings}
    assert reading.warnings or not reading.spec.operations[0].flaws
    json.dumps(
        [reading.spec.schemas, *schemas_of(reading.spec)], allow_nan=False, ensure_ascii=False
    ).encode()
    for schema in schemas_of(reading.spec):
        reading.spec.resolve(schema)
        validator(reading.spec, schema).is_valid({"a": [{"a": None}]})


@quick
@given(schemas, schemas, schemas)
def test_any_web_of_references(a, b, c):
    operation = {
        "requestBody": content(ref("A")),
        "responses": {"200": content({"allOf": [ref("B"), ref("C")]})},
    }
    check(openapi({"/a": {"post": operation}}, components={"schemas": {"A": a, "B": b, "C": c}}))


FIELDS = [
    "requestBody",
    "responses",
    "security",
    "servers",
    "tags",
    "consumes",
    "produces",
    "summary",
    "x-agent",
]


@quick
@given(
    st.dictionaries(st.sampled_from(FIELDS), anything, max_size=3),
    st.dictionaries(st.sampled_from(KEYWORDS), anything, max_size=3),
    st.sampled_from(WORDS[-4:]),
)
def test_any_value_anywhere_in_an_operation(fields, parameter, location):
    operation = fields | {"parameters": [{"name": "a", "in": location} | parameter]}
    check(openapi({"/a/{a}": {"post": operation}}))


@quick
@given(
    st.lists(st.sampled_from([*"az9^$.*+?|()[]-\\", "(?:", "{2}", "{1,0}", r"\d", "a-z"]), max_size=8).map(
        "".join
    )
)
def test_a_kept_pattern_always_compiles(pattern):
    if kept := usable_pattern(pattern):
        assert jsonschema_rs.Draft202012Validator({"pattern": kept}).is_valid(0)
