"""Fitting schemas to the budget."""

import json
import random

import jsonschema_rs
import pytest

from codegen.catalog.entries import Entries
from codegen.catalog.tokens import json_size
from codegen.manifest.registry import load_registry
from codegen.manifest.workspace import Workspace
from tests.catalog.support import TEXT, manifest_file, mcp_tools, one_tool, record
from tests.support import edit_yaml, ref


def validator(schema):
    return jsonschema_rs.Draft202012Validator(schema).is_valid


def loaded(out, **options):
    registry = load_registry(Workspace(out))
    return Entries(registry, registry.tools.values(), **options), registry.tools["thing.create"]


@pytest.fixture
def tangle(tmp_path):
    """Forty schemas, each of which refers to eight others: far too many paths to write out."""
    schemas = {
        f"Part{n}": record(
            **{f"to{step}": ref(f"Part{(n + step) % 40}") for step in range(1, 9)},
            **{f"own{n}": {**TEXT, "description": "Words from the spec. " * 8}},
        )
        for n in range(40)
    }
    needed = record("city", city=record("code", code={"type": "integer"}), note=ref("Part5"))
    return one_tool(tmp_path, record("address", address=needed, extra=ref("Part0")), schemas)


def test_a_small_recursive_schema_stays_whole(tmp_path):
    menu = record("label", label=TEXT, entries={"type": "array", "items": ref("Menu")})
    tools = mcp_tools(one_tool(tmp_path, record(menu=ref("Menu")), {"Menu": menu}))
    accepts = validator(tools["thing_create"]["inputSchema"])
    for label, valid in (("deep", True), (7, False)):
        nested = {"label": label}
        for _ in range(20):
            nested = {"label": "a", "entries": [nested]}
        assert accepts({"menu": nested, "idempotency_key": "k"}) is valid
    assert list(tools) == ["thing_create"]


def test_a_large_graph_is_folded_and_the_model_can_ask_for_the_rest(tangle):
    tools = mcp_tools(tangle, budget=1500)
    assert 1200 < json_size(tools["thing_create"]["inputSchema"]) < 1700
    assert "gateway_describe" in tools and "gateway_describe" in tools["thing_create"]["description"]
    entries, tool = loaded(tangle)
    whole = json.dumps(entries.describe(tool)["input_schema"], ensure_ascii=False)
    assert all(f'"own{n}"' in whole for n in range(40)) and "[…]" not in whole
    assert entries.describe(tool, "extra.to3.own3")["schema"]["description"].count("Words") == 8
    with pytest.raises(LookupError, match="Did you mean own3"):
        entries.describe(tool, "extra.to3.own")


def test_required_structure_survives_any_budget(tangle):
    accepts = validator(mcp_tools(tangle, budget=0)["thing_create"]["inputSchema"])
    assert accepts({"address": {"city": {"code": 1}}, "idempotency_key": "k"})
    assert not accepts({"address": {"city": {"code": "one"}}, "idempotency_key": "k"})


def test_what_a_person_wrote_survives_any_budget_however_deep(tangle):
    words = "Ask the buyer first. " * 30 + "Never guess it."
    edit_yaml(
        tangle / "schemas/shop/Part33.yaml",
        lambda data: data["properties"]["own33"].update(description=words),
    )
    text = json.dumps(mcp_tools(tangle, budget=0)["thing_create"])
    assert words in text
    assert text.count('"own') < 15


def test_a_long_optional_enum_is_folded_but_a_required_one_is_not(tmp_path):
    codes = {**TEXT, "enum": [f"zone-{number}" for number in range(300)]}
    out = one_tool(tmp_path, record("home", home=codes, away=dict(codes)))
    properties = mcp_tools(out, budget=500)["thing_create"]["inputSchema"]["properties"]
    assert len(properties["home"]["enum"]) == 300
    assert "enum" not in properties["away"] and properties["away"]["examples"][0] == "zone-0"


def random_schema(chance, depth):
    def inner():
        return random_schema(chance, depth - 1)

    if depth == 0:
        return chance.choice(
            [TEXT, {"type": "integer"}, {"const": 1}, {"enum": list(range(30))}, {"$ref": "Loop.yaml"}]
        )
    fields = {
        "properties": {name: inner() for name in "ab"},
        "required": chance.sample("ab", chance.randrange(2)),
    }
    return chance.choice(
        [
            lambda: {"type": "object", **fields},
            lambda: {**fields, "additionalProperties": False},
            lambda: {"allOf": [fields], "unevaluatedProperties": False},
            lambda: {"$ref": "Loop.yaml", "unevaluatedProperties": False},
            lambda: {"type": "array", "items": inner()},
            lambda: {"type": "array", "prefixItems": [inner()], "unevaluatedItems": False},
            lambda: {"contains": inner(), "maxContains": 1},
            lambda: {"oneOf": [inner(), inner()]},
            lambda: {"oneOf": [inner(), inner()], "anyOf": [inner(), inner()]},
            lambda: {"not": inner()},
            lambda: {"if": inner(), "then": inner(), "else": inner()},
        ]
    )()


def random_value(chance, depth):
    kind = chance.randrange(4 if depth else 2)
    if kind < 2:
        return chance.choice(["x", 1, 99, None])
    members = [random_value(chance, depth - 1) for _ in range(chance.randrange(3))]
    return members if kind == 2 else dict(zip("ab", members, strict=False))


def test_folding_never_rejects_a_valid_call(tmp_path):
    chance = random.Random(4)
    loop = record(a=ref("Loop"), b=record(a={"type": "integer"}, b=ref("Loop")))
    out = one_tool(tmp_path, record(value=ref("Loop")), {"Loop": loop})
    values = [{"value": random_value(chance, 3), "idempotency_key": "k"} for _ in range(150)]
    folded = valid = 0
    for _ in range(120):
        required = chance.choice([[], ["value"]])
        redraft(
            out, {"type": "object", "required": required, "properties": {"value": random_schema(chance, 3)}}
        )
        for budget in (0, 200, 600):
            entries, tool = loaded(out, budget=budget)
            entry = entries.of(tool)
            calls = list(filter(validator(tool.schemas.bundle(tool.manifest.parameters)), values))
            assert all(map(validator(entry.input_schema), calls)), (
                tool.manifest.parameters,
                entry.input_schema,
            )
            folded, valid = folded + entry.folded, valid + len(calls)
    assert folded > 100 and valid > 5000


def redraft(out, parameters):
    """Puts the schema in the merge base too, since one that a person wrote would never be folded."""
    base = out / "base/shop.jsonl"
    rows = [json.loads(line) for line in base.read_text(encoding="utf-8").splitlines()]
    manifest = next(draft for kind, _, draft in rows if kind == "tool")
    manifest["parameters"] = parameters
    base.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    manifest_file(out, "thing.create").write_text(json.dumps(manifest), encoding="utf-8")
