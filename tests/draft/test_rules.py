"""Every row of the tables for titles and id sources, by its own examples and counter-example.

Beyond the usual notation, `takes:to=Room_ID` gives a description, and `takes:shopId!` a required parameter.
"""

import pytest
from msgspec.structs import replace

from codegen.analysis.id_sources.finders import SEARCHES, UNFIT
from codegen.analysis.id_sources.references import OWNERS
from codegen.analysis.id_sources.results import FIELDS
from codegen.draft.description.resource_path import NOT_BASIC
from codegen.draft.description.titles import TITLES
from codegen.draft.schemas import SchemaDrafter
from codegen.draft.tool import ToolDrafter
from codegen.manifest.system import System
from codegen.text.todo import without_questions
from tests.analysis.examples import VOCABULARY, spec_of


def completed(operation):
    body = operation.body.schema if operation.body else {"properties": {}}
    body["required"] = [name[:-1] for name in body["properties"] if name.endswith("!")]
    body["properties"] = {name.rstrip("!"): schema for name, schema in body["properties"].items()}
    for schema in body["properties"].values():
        if "_" in schema["type"]:
            schema |= {"type": "string", "description": schema["type"].replace("_", " ")}
    parameters = [
        replace(each, name=each.name[:-1], required=True) if each.name.endswith("!") else each
        for each in operation.parameters
    ]
    return replace(operation, parameters=tuple(parameters))


def first_draft(text):
    """Each tool's id is its operation's method and path."""
    spec = spec_of(text)
    spec = replace(spec, operations=tuple(map(completed, spec.operations)))
    schemas, ids = (
        SchemaDrafter(spec, "shop", "en", VOCABULARY),
        {each.key: each.key for each in spec.operations},
    )
    return ToolDrafter(spec, "shop", System(spec=""), VOCABULARY, schemas, ids, {}).draft(spec.operations[0])


def title(draft):
    return without_questions(draft.description["purpose"]).removesuffix(".") or "?"


def use(draft):
    return "basic" if draft.description["use_when"].startswith("Use it when ") else "special"


def owner(draft):
    *_, last = draft.parameters["properties"].values()
    return without_questions(last.get("description", "")).partition(" of the ")[2].rstrip("s.") or "nothing"


def sources(draft):
    *_, last = draft.parameters["properties"]
    found = (f"{each.tool} {without_questions(each.field) or '?'}" for each in draft.id_sources.get(last, ()))
    return ", ".join(found) or "nothing"


RESULTS = {TITLES: title, NOT_BASIC: use, OWNERS: owner, SEARCHES: sources, UNFIT: sources, FIELDS: sources}
ROWS = [pytest.param(table, row, id=row.__name__) for table in RESULTS for row in table.rows]


@pytest.mark.parametrize(("table", "row"), ROWS)
def test_a_row_decides_its_examples_and_leaves_its_counter_example_alone(table, row, monkeypatch):
    def drafted(example):
        text = example.partition(" => ")[0]
        return f"{text} => {RESULTS[table](first_draft(text))}"

    rule = table.rows[row]
    examples = [*rule.examples, rule.counter_example]
    assert list(map(drafted, examples)) == examples

    monkeypatch.setattr(
        table, "rows", {other: each for other, each in table.rows.items() if other is not row}
    )
    assert [each for each in examples if drafted(each) == each] == [rule.counter_example]
