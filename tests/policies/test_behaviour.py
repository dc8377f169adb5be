import asyncio
from dataclasses import replace

import pytest

from benchmarks.shop import manifest
from codegen.api.gateway import Origin
from codegen.api.unlock import unlock
from codegen.common.errors import InputError
from tests.policies.support import ALICE, BOB, CANCEL, CREATE, DELETE, GET, race, until
from tests.support import gen

pytestmark = pytest.mark.anyio

PURGE = manifest("order.purge", "PUT", "medium", required_permissions=["order:delete"])
SUBMIT = manifest("order.submit", "PUT", "medium")
EDIT = manifest(
    "order.edit", "PUT", "medium", mutually_exclusive=[{"tool": "order.submit", "reason": "It is sent."}]
)
PAID = {
    "text": "The order is paid.",
    "check": {
        "tool": "order.get",
        "arguments": {"order_id": "order_id"},
        "field": "status",
        "one_of": ["paid"],
    },
}
SHIP = manifest("order.ship", "POST", "medium", preconditions=["The address is known.", PAID])


async def test_the_sixth_delete_locks_that_users_deletes_however_they_race(rig):
    await rig.start(DELETE, PURGE, GET, nodes=2)
    rig.shop.delay = 0.02
    calls = (rig.call([DELETE, PURGE][n // 10], str(n), node=n) for n in range(20))
    assert await race(calls) == {"OK": 5, "TEMPORARILY_LOCKED": 15}
    assert [await rig.code(GET), await rig.code(DELETE, caller=BOB)] == ["OK", "OK"]

    rig.now += 29 * 60
    assert (await rig.call(DELETE)).retry_after_seconds == 60
    rig.now += 60
    assert await rig.code(DELETE) == "OK"


async def test_only_deletes_that_were_carried_out_lately_count(rig):
    await rig.start(DELETE)
    assert {await rig.code(DELETE, "http-404") for _ in range(7)} == {"NOT_FOUND"}
    assert {await rig.code(DELETE, key="same") for _ in range(7)} == {"OK"}
    for _ in range(12):
        rig.now += 125
        assert await rig.code(DELETE) == "OK"


async def test_a_rule_of_your_own_stands_beside_the_default_until_that_is_ended(rig):
    rule = {"tools": ["*.create"], "calls": 1, "within_minutes": 60, "lock_minutes": 1}
    await rig.start(CREATE, DELETE, rules={"few": rule})
    assert await rig.code(CREATE, key="a") == "OK"
    refusal = await rig.call(CREATE, key="b")
    assert refusal.code == "TEMPORARILY_LOCKED"
    assert refusal.message.startswith("More than 1 call of this kind in 60 minutes")
    assert (await race(rig.call(DELETE) for _ in range(6)))["OK"] == 5
    rig.now += refusal.retry_after_seconds
    assert await rig.code(CREATE, key="b") == "OK"

    await rig.reload(DELETE, rules={"many-deletes": None})
    assert await race(rig.call(DELETE) for _ in range(9)) == {"OK": 9}


async def test_a_submitted_order_can_be_edited_by_nobody(rig):
    await rig.start(SUBMIT, EDIT, nodes=2)
    assert [await rig.code(EDIT), await rig.code(SUBMIT)] == ["OK", "OK"]
    rig.now += 100 * 86_400
    refusal = await rig.call(EDIT, caller=BOB, node=1)
    assert refusal.code == "MUTUALLY_EXCLUSIVE"
    assert "It is sent." in refusal.message
    assert await rig.code(EDIT, "8") == "OK"


async def test_an_exclusion_holds_while_its_call_runs_and_lifts_if_that_fails(rig):
    await rig.start(SUBMIT, EDIT)
    rig.shop.open.clear()
    submit = asyncio.create_task(rig.call(SUBMIT, "http-400"))
    await until(lambda: rig.shop.arrivals)
    assert await rig.code(EDIT, "http-400") == "MUTUALLY_EXCLUSIVE"
    rig.shop.open.set()
    assert (await submit).code == await rig.code(EDIT, "http-400")


async def test_tenants_do_not_exclude_each_other(rig):
    hidden = {"hidden": {"note": {"caller": "tenant"}}}
    await rig.start(SUBMIT | hidden, EDIT | hidden)
    acme, other = (replace(ALICE, claims={"tenant": name}) for name in ("acme", "other"))
    await rig.call(SUBMIT, caller=acme)
    assert [await rig.code(EDIT, caller=each) for each in (acme, other)] == ["MUTUALLY_EXCLUSIVE", "OK"]


async def test_tools_with_nothing_in_common_exclude_each_other_within_a_task(rig):
    loose = {"parameters": SUBMIT["parameters"] | {"required": []}}
    await rig.start(SUBMIT | loose, EDIT)
    await rig.call(SUBMIT, origin=Origin(task="a"))
    assert [await rig.code(EDIT, origin=Origin(task=task)) for task in "ab"] == ["MUTUALLY_EXCLUSIVE", "OK"]


async def test_a_precondition_is_checked_audited_and_not_checked_again_for_a_replay(rig):
    await rig.start(GET, SHIP)
    rig.shop.reply = {"status": "new"}
    refusal = await rig.call(SHIP, key="k")
    assert refusal.code == "PRECONDITION_FAILED"
    assert "The order is paid." in refusal.message
    assert "status = new" in refusal.agent_hint
    records = await rig.records(trace_id=refusal.trace_id)
    assert [(each.tool_id, each.checked_for) for each in records] == [
        ("order.get", "order.ship"),
        ("order.ship", None),
    ]

    rig.shop.reply = {"status": "paid"}
    assert await rig.code(SHIP, key="k") == "OK"
    rig.shop.reply = {"status": "shipped"}
    assert await rig.code(SHIP, key="k") == "OK"
    assert (rig.shop.count("order.get"), rig.shop.count("order.ship")) == (2, 1)


async def test_a_check_tells_nothing_that_the_caller_may_not_read(local_rig):
    await local_rig.start(GET, SHIP, roles={"shipper": {"permissions": ["order:write"]}})
    shipper = replace(ALICE, roles=("shipper",))
    assert await local_rig.code(SHIP, key="a", caller=shipper) == "OK"
    local_rig.shop.reply = {"status": "fraud-review"}
    refusal = await local_rig.call(SHIP, key="b", caller=shipper)
    assert refusal.code == "PRECONDITION_FAILED"
    assert "fraud" not in repr(refusal)


@pytest.mark.parametrize(
    ("others", "order_id"),
    [
        ([], "7"),
        ([GET | {"status": "draft"}], "7"),
        ([GET | {"risk_level": "medium"}], "7"),
        ([GET], "http-500"),
    ],
)
async def test_a_check_that_cannot_be_made_refuses_the_call(local_rig, others, order_id):
    await local_rig.start(SHIP, *others)
    assert await local_rig.code(SHIP, order_id, key="k") == "PRECONDITION_FAILED"
    assert local_rig.shop.count("order.ship") == 0


@pytest.mark.parametrize(
    ("field", "one_of", "reply", "holds"),
    [
        ("pay.state", [1], {"pay": {"state": "1"}}, True),
        ("pay.state", [1], {"pay": {"state": True}}, False),
        ("pay.state", [1], {}, False),
        ("lock", [None], {}, True),
        ("items.state", ["in"], {"items": [{"state": "in"}, {"state": "out"}]}, False),
        ("items.0.state", ["in"], {"items": [{"state": "in"}, {"state": "out"}]}, True),
        ("items[].state", ["in"], {"items": []}, False),
    ],
)
async def test_how_a_check_reads_its_field(local_rig, field, one_of, reply, holds):
    condition = PAID | {"check": PAID["check"] | {"field": field, "one_of": one_of}}
    await local_rig.start(GET, SHIP | {"preconditions": [condition]})
    local_rig.shop.reply = reply
    assert (await local_rig.call(SHIP, key="k")).success is holds


async def test_nobody_is_asked_about_a_call_whose_precondition_fails(rig):
    await rig.start(GET, CANCEL | {"preconditions": [PAID]})
    rig.shop.reply = {"status": "new"}
    assert await rig.code(CANCEL, key="k") == "PRECONDITION_FAILED"
    rig.shop.reply = {"status": "paid"}
    assert await rig.code(CANCEL, key="k") == "RISK_NEED_CONFIRM"


async def test_gen_unlock_lifts_one_lock_or_exclusion_and_is_audited(rig):
    await rig.start(DELETE, SUBMIT, EDIT)
    await race(rig.call(DELETE, caller=each) for each in (ALICE, BOB) for _ in range(5))
    await race(rig.call(SUBMIT, order) for order in "78")
    locked, barred = await rig.call(DELETE), await rig.call(EDIT, "7")

    assert "rules.many-deletes" in gen(rig.out.parent, "unlock", locked.trace_id).stdout
    assert unlock(barred.trace_id, out=rig.out).rule == "mutually_exclusive.order.submit"
    done = await rig.call(DELETE)
    assert [done.code, await rig.code(DELETE, caller=BOB)] == ["OK", "TEMPORARILY_LOCKED"]
    assert [await rig.code(EDIT, "7"), await rig.code(EDIT, "8")] == ["OK", "MUTUALLY_EXCLUSIVE"]
    assert [each.arguments["tool_id"] for each in await rig.records(tool="gateway.unlock")] == [
        "order.delete",
        "order.edit",
    ]
    for wrong in (done.trace_id, ""):
        with pytest.raises(InputError, match="no call with this trace id"):
            unlock(wrong, out=rig.out)
