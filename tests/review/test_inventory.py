import asyncio
import csv
import io
import json
import subprocess
import sys

import pytest

from codegen.api.fill import questions
from codegen.api.inventory import inventory
from codegen.api.manifests import manifests
from codegen.gateway.caller import Caller
from codegen.gateway.pipeline.gateway import Gateway
from codegen.review.inventory.rows import triage
from tests.review.shop import TOOLS, put, replace
from tests.support import gen


def rows(shop, **options):
    return {row.tool_id: row for row in inventory(out=shop.out, **options).rows}


def test_the_table_has_a_line_for_each_tool_and_a_summary(ready):
    put(ready.out / "systems" / "shop.yaml", "owner", "销售部")
    ready.put("order.get", "owner", "support")
    ready.pin("order.list").unlink()
    lines = gen(ready.folder, "inventory").stdout.splitlines()
    assert [line.split()[0] for line in lines[1:6]] == TOOLS
    assert lines[3].split()[1:9] == "shop GET /orders/{orderId} low internal support ready 0".split()
    assert "销售部   ready (withheld)" in lines[4]
    assert lines[-1] == "5 tools, 5 ready; 0 open questions."


def test_open_questions_are_those_that_fill_would_ask(drafted):
    listed = json.loads(gen(drafted.folder, "inventory", "--format", "json").stdout)
    counts = {row["tool_id"]: row["open_questions"] for row in listed}
    assert counts == {tool_id: questions([tool_id], out=drafted.out).open for tool_id in TOOLS}
    assert all(counts.values())


def test_csv_opens_in_excel_with_no_formula(ready):
    ready.put("order.get", "name", '=SUM(1,2);@A1 "订单"\nnext')
    command = [sys.executable, "-m", "codegen", "inventory", "--format", "csv"]
    content = subprocess.run(command, cwd=ready.folder, capture_output=True, check=True).stdout
    assert content.startswith(b"\xef\xbb\xbftool_id,")
    assert content.count(b"\r\n") == content.count(b"\n") == 6
    table = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert table[2]["name"] == "'=SUM(1,2);'@A1 \"订单\" next"
    gen(ready.folder, "inventory", "--format", "csv", "--output", "tools.csv")
    assert (ready.folder / "tools.csv").read_bytes() == content


def test_unselected_operations_are_listed_when_asked_for(drafted):
    put(drafted.out / "systems" / "shop.yaml", "select.exclude.methods", ["DELETE"])
    manifests(out=drafted.out, prune=True)
    assert "order.delete" not in rows(drafted)
    extra = rows(drafted, unselected=True)["order.delete"]
    assert (extra.method, extra.risk_level, extra.status) == ("DELETE", "high", "unselected")


def test_a_selected_operation_with_no_manifest_is_listed(drafted):
    drafted.manifest("order.delete").unlink()
    lines = gen(drafted.folder, "inventory", "--unselected").stdout.splitlines()
    assert lines[5].split()[:8] == "- shop DELETE /orders/{orderId} - - - missing".split()
    assert lines[-1].endswith("1 selected operation with no manifest.")


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [
        ("page.HTML", [], "<!doctype html>"),
        ("tools.json", [], "["),
        ("tools.csv", [], "\ufefftool_id,"),
        ("tools.txt", [], "TOOL"),
        ("page.html", ["--format", "json"], "["),
    ],
)
def test_the_outputs_name_gives_the_format(ready, name, options, start):
    gen(ready.folder, "inventory", "--output", name, *options)
    assert (ready.folder / name).read_text(encoding="utf-8").startswith(start)


def test_the_same_workspace_gives_the_same_page(ready):
    assert len({gen(ready.folder, "inventory", "--format", "html").stdout for _ in range(2)}) == 1


@pytest.mark.parametrize(
    ("frequency", "value", "difficulty", "verdict"),
    [
        ("high", "high", "medium", "now"),
        (None, "high", "low", "now"),
        ("high", "high", "high", "later"),
        (None, None, "low", "later"),
        ("low", "high", "medium", "later"),
        ("low", "low", "low", "not yet"),
        (None, None, "high", "not yet"),
    ],
)
def test_triage(frequency, value, difficulty, verdict):
    assert triage(frequency, value, difficulty) == verdict


def test_the_gateways_calls_stand_in_for_a_frequency_that_nobody_gave(ready):
    async def call():
        async with Gateway.load(ready.out) as gateway:
            for _ in range(30):  # refused for want of a role, which counts and reaches no upstream
                await gateway.execute(Caller(user="ann"), "order.get", {"order_id": "1"})

    ready.put("order.list", "triage.frequency", "high")
    assert rows(ready)["order.get"].frequency is None
    asyncio.run(call())
    found = {tool_id: (row.calls, row.frequency) for tool_id, row in rows(ready).items()}
    assert found["order.get"] == (30, "medium")
    assert found["order.list"] == (0, "high")
    assert found["order.delete"] == (0, "low")


@pytest.mark.parametrize("form", ["table", "html"])
def test_broken_files_are_named_and_the_rest_is_listed(ready, form):
    replace(ready.manifest("order.delete"), "retryable:", "retriable:")
    replace(ready.schema("Line"), "type: object", "type: [object")
    done = gen(ready.folder, "inventory", "--format", form)
    assert "order.delete.yaml" in done.stderr
    assert "Line.yaml" in done.stderr
    assert "order.refund" in done.stdout


@pytest.mark.parametrize("cause", ["a deleted manifest", "a new operation"])
def test_the_page_reads_the_spec_when_a_manifest_may_be_missing(drafted, cause):
    assert "missing" not in {row.status for row in rows(drafted, missing=True).values()}
    if cause == "a deleted manifest":
        drafted.manifest("order.delete").unlink()
    else:
        drafted.change_spec(lambda spec: spec["paths"].update({"/returns": spec["paths"]["/orders"]}))
    assert "missing" in {row.status for row in rows(drafted, missing=True).values()}
