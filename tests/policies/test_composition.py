"""Tools whose stubs call other tools, under a real gateway and under `gen call`."""

import asyncio
import json
import textwrap
from dataclasses import replace

import pytest

from benchmarks.shop import manifest
from codegen.api.call import call_tool
from codegen.api.gateway import Origin, open_gateway
from codegen.gateway.pipeline.steps import MAX_DEPTH, MAX_STEPS
from tests.policies.support import ALICE, APPROVER, CANCEL, CREATE, DELETE, GET, REFUND, race

pytestmark = pytest.mark.anyio

NOTE = manifest("note.create", "POST", "medium")
NOTE_AND_CANCEL = """
note = await call.tool("note.create", {"order_id": "7", "note": "Sorry."})
await call.tool("order.cancel", {"order_id": call.arguments["order_id"]})
return {"note": note["number"]}
"""


def stub(rig, tool_id, body):
    path = rig.out / "adapters" / f"{tool_id.replace('.', '_')}.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    head = "import asyncio\nfrom codegen.gateway.adapter import *\nasync def run(call):\n"
    path.write_text(head + textwrap.indent(body, "    "), encoding="utf-8")
    return path


def composed(rig, body, risk="high", tool_id="order.close", **changes):
    stub(rig, tool_id, body)
    tool = manifest(tool_id, "GET" if risk == "low" else "POST", risk, custom=True) | changes
    del tool["http"]
    return tool


async def approve(rig, tool, *args, **options):
    waiting = await rig.call(tool, *args, **options)
    assert waiting.code == "RISK_NEED_CONFIRM", waiting
    return await rig.gateway.approvals.decide(waiting.approval_id, APPROVER, True)


def sent(rig):
    return [each.tool_id for each in rig.shop.arrivals]


async def test_one_approval_covers_the_steps_and_a_repeat_runs_none_twice(rig):
    tool = composed(rig, NOTE_AND_CANCEL)
    await rig.start(tool, NOTE, CANCEL, nodes=2)
    approval = await approve(rig, tool, key="k")
    assert sent(rig) == []
    assert await race(rig.call(tool, key="k", node=n) for n in range(6)) == {"OK": 6}
    assert sent(rig) == ["note.create", "order.cancel"]

    [whole] = [each for each in await rig.records(tool="order.close", code="OK") if not each.rule]
    records = await rig.records(trace_id=whole.trace_id)
    assert [(each.tool_id, each.step_of, each.user, each.approval_id) for each in records] == [
        ("order.close", None, "alice", approval.id),
        ("note.create", "order.close", "alice", approval.id),
        ("order.cancel", "order.close", "alice", approval.id),
    ]
    assert {each.trace_id for each in rig.shop.arrivals} == {whole.trace_id}


async def test_a_step_needs_the_callers_own_permission(local_rig):
    tool = composed(local_rig, NOTE_AND_CANCEL)
    await local_rig.start(tool, NOTE, CANCEL, roles={"orders": {"permissions": ["order:*"]}})
    clerk = replace(ALICE, roles=("orders",))
    await approve(local_rig, tool, key="k", caller=clerk)
    refused = await local_rig.call(tool, key="k", caller=clerk)
    assert (refused.code, refused.tool_id, sent(local_rig)) == ("PERMISSION_DENIED", "order.close", [])
    assert "note.create" in refused.message


async def test_a_step_meets_its_own_preconditions_and_rules(local_rig):
    check = {
        "tool": "order.get",
        "arguments": {"order_id": "order_id"},
        "field": "status",
        "one_of": ["open"],
    }
    cancel = CANCEL | {"preconditions": [{"text": "It is open.", "check": check}]}
    tool = composed(local_rig, NOTE_AND_CANCEL)
    deletes = "for n in range(9):\n    await call.tool('order.delete', {'order_id': str(n)})"
    sweep = composed(local_rig, deletes, "medium", "order.sweep")
    await local_rig.start(tool, sweep, NOTE, cancel, GET, DELETE)
    await approve(local_rig, tool, key="k")
    assert await local_rig.code(tool, key="k") == "PRECONDITION_FAILED"
    assert await local_rig.code(sweep, key="k") == "TEMPORARILY_LOCKED"
    assert sent(local_rig) == ["note.create", "order.get", *["order.delete"] * 5]


async def test_a_failure_halfway_says_what_was_done_and_is_replayed(rig):
    tool = composed(rig, NOTE_AND_CANCEL)
    await rig.start(tool, NOTE, CANCEL)
    approval = await approve(rig, tool, "http-409", key="k")
    failed, again = [await rig.call(tool, "http-409", key="k") for _ in range(2)]
    steps = [{"tool_id": "note.create", "code": "OK"}, {"tool_id": "order.cancel", "code": failed.code}]
    assert (failed.success, failed.meta["steps"], again.meta["steps"]) == (False, steps, steps)
    assert "stay done: note.create" in failed.message and "Only part" in failed.customer_message
    assert "continues" not in failed.agent_hint and sent(rig) == ["note.create", "order.cancel"]
    assert "note.create" in (await rig.gateway.approvals.get(approval.id, APPROVER)).outcome.message


async def test_a_repeat_continues_at_a_step_that_was_refused(rig):
    tool = composed(rig, NOTE_AND_CANCEL)
    await rig.start(tool, NOTE, CANCEL | {"rate_limit": {"per_minute": 1}})
    await approve(rig, CANCEL, key="other")
    await rig.call(CANCEL, key="other")
    await approve(rig, tool, key="k")
    stopped = await rig.call(tool, key="k")
    assert stopped.code == "QUOTA_EXCEEDED" and "continues" in stopped.agent_hint
    rig.now += stopped.retry_after_seconds
    assert (await rig.call(tool, key="k")).data == {"note": 2}
    assert sent(rig) == ["order.cancel", "note.create", "order.cancel"]


async def test_a_step_whose_arguments_change_on_a_repeat_does_not_run_again(local_rig):
    body = """import uuid
await call.tool("note.create", {"order_id": "7", "note": uuid.uuid4().hex})
await call.tool("order.get", {"order_id": "http-503"})"""
    tool = composed(local_rig, body, "medium")
    await local_rig.start(tool, NOTE, GET)
    assert [await local_rig.code(tool, key="k") for _ in range(2)] == [
        "UPSTREAM_ERROR",
        "IDEMPOTENCY_CONFLICT",
    ]
    assert local_rig.shop.count("note.create") == 1


async def test_equal_steps_are_separate_and_the_header_key_is_not_theirs(local_rig):
    body = "await asyncio.gather(*(call.tool('note.create', {'order_id': '7'}) for _ in range(3)))"
    tool = composed(local_rig, body, "medium")
    await local_rig.start(tool, NOTE)
    assert [await local_rig.code(tool, origin=Origin(idempotency_key="h")) for _ in range(2)] == ["OK"] * 2
    assert local_rig.shop.count("note.create") == 3


@pytest.mark.parametrize(
    ("risk", "changes", "step", "cure"),
    [
        ("low", {}, CREATE, "Raise its risk_level"),
        ("medium", {}, CANCEL, "Raise its risk_level"),
        ("medium", {}, CREATE | {"auto_execute": False}, "auto_execute: false"),
        ("medium", {"idempotent": True}, CREATE, "idempotent: false"),
    ],
)
async def test_a_tool_does_no_more_than_it_was_approved_for(local_rig, risk, changes, step, cure):
    tool = composed(local_rig, f"await call.tool('{step['tool_id']}', {{'order_id': '7'}})", risk, **changes)
    await local_rig.start(tool, step)
    refused = await local_rig.call(tool, key="k")
    assert (refused.code, cure in refused.message, sent(local_rig)) == ("PERMISSION_DENIED", True, [])


async def test_a_misspelt_step_is_a_fault_of_the_set_up_and_not_of_the_caller(local_rig):
    tool = composed(local_rig, "await call.tool('note.creat', {})", "medium")
    await local_rig.start(tool, NOTE)
    refused = await local_rig.call(tool, key="k")
    assert (refused.code, "Did you mean note.create?" in refused.message) == ("UPSTREAM_ERROR", True)


async def test_an_approval_of_a_high_risk_tool_does_not_cover_a_critical_step(local_rig):
    tool = composed(local_rig, "await call.tool('order.refund', {'order_id': '7'})")
    await local_rig.start(tool, REFUND)
    await approve(local_rig, tool, key="k")
    assert (await local_rig.code(tool, key="k"), sent(local_rig)) == ("PERMISSION_DENIED", [])


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("request.headers['X-Signature'] = 'abc'", "OK"),
        ("request.url += '?more=1'", "OK"),
        ("request.url = request.url.replace('order.get', 'unlisted')", "OK"),
        ("request.method = 'DELETE'", "PERMISSION_DENIED"),
        ("request.method = 'POST'", "PERMISSION_DENIED"),
        ("request.url = request.url.replace('order.get', 'order.purge')", "PERMISSION_DENIED"),
    ],
)
async def test_a_changed_request_may_not_be_riskier_than_its_tool(local_rig, change, code):
    body = f"request = await call.request(call.arguments)\n{change}\nreturn call.result(await call.send(request))"
    stub(local_rig, "order.get", body)
    await local_rig.start(GET, manifest("order.purge", "GET", "high"))
    assert (await local_rig.code(GET), len(sent(local_rig))) == (code, code == "OK")


async def test_circles_depth_and_the_number_of_steps_are_bounded(local_rig):
    def calling(tool_id, other, times=1):
        body = f"for _ in range({times}):\n    await call.tool('{other}', {{'order_id': '7'}})"
        return composed(local_rig, body, "low", tool_id)

    chain = [calling(f"chain.n{n}", f"chain.n{n + 1}") for n in range(MAX_DEPTH + 2)]
    others = calling("a.one", "a.two"), calling("a.two", "a.one"), calling("a.many", "order.get", 10**6)
    await local_rig.start(*chain, *others, calling("a.typo", "order.gett"), GET)
    assert "in a circle" in (await local_rig.call("a.one")).message
    assert "levels of tools" in (await local_rig.call("chain.n0")).message
    assert "Did you mean order.get?" in (await local_rig.call("a.typo")).message
    assert (await local_rig.code("a.many"), len(sent(local_rig))) == ("PERMISSION_DENIED", MAX_STEPS)


async def test_a_steps_result_is_whole_but_keeps_its_restrictions(local_rig):
    body = "order = await call.tool('order.get', call.arguments)\nreturn [len(order['lines']), order['pin'], [*order]]"
    tool = composed(local_rig, body, "low")
    await local_rig.start(tool, GET | {"sensitive_fields": ["pin"], "result_fields": {"drop": ["margin"]}})
    local_rig.shop.reply = {"lines": list(range(500)), "pin": "123456", "margin": 3}
    answer = await local_rig.call(tool)
    assert answer.data == [500, "***", ["number", "lines", "pin"]]
    assert answer.meta["steps"] == [{"tool_id": "order.get", "code": "OK", "masked": ["pin"]}]


async def test_a_secret_that_a_step_reveals_is_not_stored_under_another_name(rig):
    tool = composed(
        rig, "return {'text': (await call.tool('order.create', call.arguments))['token']}", "medium"
    )
    await rig.start(tool, CREATE | {"reveals": ["token"]})
    rig.shop.reply = {"token": "tok-5f1c0e"}
    assert [(await rig.call(tool, key="k")).data for _ in range(2)] == [{"text": "tok-5f1c0e"}] * 2
    await rig.records()
    assert "tok-5f1c0e" not in rig.stored_bytes()


async def test_a_failure_that_the_stub_catches_is_still_reported(local_rig):
    body = "try:\n    await call.tool('order.get', {'order_id': 'http-404'})\nexcept ToolError as error:\n    return error.code"
    tool = composed(local_rig, body, "low")
    await local_rig.start(tool, GET)
    answer = await local_rig.call(tool)
    assert (answer.data, answer.meta["steps"]) == (
        "NOT_FOUND",
        [{"tool_id": "order.get", "code": "NOT_FOUND"}],
    )


async def test_a_stub_that_crashes_waits_for_its_running_step_and_reports_it(local_rig):
    body = "asyncio.ensure_future(call.tool('note.create', {'order_id': '7'}))\nawait asyncio.sleep(0)\nraise KeyError"
    tool = composed(local_rig, body, "medium")
    await local_rig.start(tool, NOTE)
    answer = await local_rig.call(tool, key="k")
    assert (answer.code, answer.meta["steps"]) == (
        "OUTCOME_UNKNOWN",
        [{"tool_id": "note.create", "code": "OK"}],
    )


async def test_a_stub_that_was_edited_after_approval_never_runs(local_rig):
    helper = local_rig.out / "adapters" / "helper.py"
    tool = composed(local_rig, "from . import helper\nreturn helper.ANSWER", "low")
    helper.write_text("ANSWER = 'approved'", encoding="utf-8")
    await local_rig.start(tool)
    helper.write_text("ANSWER = 'edited'", encoding="utf-8")
    assert (await local_rig.call(tool)).data == "approved"
    async with open_gateway(out=local_rig.out) as restarted:
        refused = await restarted.execute(ALICE, "order.close", {"order_id": "7"})
    assert (refused.code, "changed since it was approved" in refused.message) == ("TOOL_NOT_FOUND", True)


async def test_gen_call_runs_the_steps_under_the_same_limits(local_rig):
    tool = composed(local_rig, NOTE_AND_CANCEL)
    timid = composed(local_rig, NOTE_AND_CANCEL, "medium", "order.timid")
    local_rig.write(tool, timid, NOTE, CANCEL)
    previews = []

    def run(tool_id):
        return call_tool(
            tool_id, {"order_id": "7"}, out=local_rig.out, confirm=lambda each: not previews.append(each)
        )

    assert (await asyncio.to_thread(run, "order.close")).data == {"note": 1}
    assert json.dumps("order_id") in previews[0].request and previews[0].stub.name == "order_close.py"
    refused = await asyncio.to_thread(run, "order.timid")
    assert (refused.code, refused.meta["steps"][0]["tool_id"]) == ("PERMISSION_DENIED", "note.create")
    assert sent(local_rig) == ["note.create", "order.cancel", "note.create"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("return await call.forward(call.arguments)", "OK"),
        ("return await call.forward(call.arguments | {'note': 'purge'})", "PERMISSION_DENIED"),
        (
            "request = await call.request(call.arguments)\nrequest.url += '&note=purge'\nawait call.send(request)",
            "PERMISSION_DENIED",
        ),
    ],
)
async def test_a_narrowed_copy_cannot_send_what_only_its_original_may(local_rig, body, code):
    original = manifest("rpc.call", "GET", "high")
    only_reads = {
        "type": "object",
        "properties": {"order_id": {"type": "string"}, "note": {"enum": ["read"]}},
    }
    copy = manifest("rpc.read", "GET", "low", custom=True, parameters=only_reads, http=original["http"])
    stub(local_rig, "rpc.read", body)
    await local_rig.start(original, copy)
    assert (await local_rig.code(copy, note="read"), len(sent(local_rig))) == (code, code == "OK")


async def test_a_stubs_own_write_counts_as_done_and_is_never_sent_again(local_rig):
    body = "await call.forward(call.arguments)\nawait call.tool('order.get', {'order_id': 'http-503'})"
    stub(local_rig, "order.create", body)
    await local_rig.start(CREATE, GET)
    failed, _ = [await local_rig.call(CREATE, key="k") for _ in range(2)]
    assert "order.create itself" in failed.message and local_rig.shop.count("order.create") == 1
