import asyncio
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import psycopg
import pytest

from codegen.api.gateway import Origin
from codegen.api.key import create_key, revoke_keys
from codegen.api.store import opened_store
from codegen.gateway.store import store as store_module
from codegen.gateway.store.database import MIGRATIONS, Database
from codegen.gateway.store.dialect import StoreDown
from codegen.manifest.workspace import Workspace
from tests.policies.support import APPROVER, CANCEL, CREATE, GET, until

pytestmark = pytest.mark.anyio

_COUNTER = """
import sys
from pathlib import Path
from codegen.gateway.store.database import MIGRATIONS, Database
from codegen.manifest.workspace import Workspace

database = Database(Workspace(Path(sys.argv[1])), sys.argv[2] or None)
for _ in range(100):
    with database.transaction(durable=False) as tx:
        tx.put("count", (tx.get("count", int) or 0) + 1, tx.now + 600)
"""


@pytest.fixture
def database(tmp_path, store):
    with closing(Database(Workspace(tmp_path), store)) as database:
        yield database


def lose_a_commit(gateway, *, after):
    """The connection breaks at the next commit: `after` it has taken effect, or before."""
    dialect = gateway.store._database.dialect
    commit = dialect.commit

    def breaking(statements):
        del dialect.commit
        if after:
            commit(statements)
        raise dialect.failure("the connection was lost")

    dialect.commit = breaking


def test_processes_that_start_at_once_on_an_empty_store_lose_no_update(tmp_path, store, database):
    workers = [subprocess.Popen([sys.executable, "-c", _COUNTER, tmp_path, store or ""]) for _ in range(3)]
    assert [worker.wait(60) for worker in workers] == [0, 0, 0]
    with database.transaction() as tx:
        assert tx.get("count", int) == 300


def test_a_transaction_that_fails_leaves_nothing(database):
    with pytest.raises(KeyError), database.transaction() as tx:
        tx.put("a:1", 1, tx.now + 60)
        tx.flush()
        raise KeyError
    with database.transaction() as tx:
        assert tx.scan("a", int) == []


def test_more_values_than_one_statement_holds(database):
    with database.transaction() as tx:
        for number in range(1234):
            tx.put(f"a:{number}", number, tx.now + 60)
        tx.put("ab:1", -1, tx.now + 60)
    with database.transaction() as tx:
        tx.load(f"a:{number}" for number in range(1234))
        assert tx.get("a:1233", int) == 1233
        assert sorted(tx.scan("a", int)) == list(range(1234))


def test_a_later_release_migrates_the_store_and_this_one_then_refuses_it(database, monkeypatch):
    with database.transaction() as tx:
        tx.put("kept", 1, tx.now + 60)
    database.close()
    with monkeypatch.context() as later:
        later.setattr(
            "codegen.gateway.store.database.MIGRATIONS",
            (*MIGRATIONS, ("CREATE TABLE gateway_more (id {id})",)),
        )
        assert database.query("SELECT count(*) FROM gateway_more") == [(0,)]
        with database.transaction() as tx:
            assert tx.get("kept", int) == 1
    database.close()
    with pytest.raises(StoreDown, match="Upgrade manifestgen"):
        database.query("SELECT 1")


async def test_a_gateway_sweeps_what_is_past_its_retention(rig):
    await rig.start(CREATE, retention={"audit_days": 10})
    secret, _ = create_key("alice", ["reader"], out=rig.out)
    await rig.call(CREATE, key="old")
    rig.now += 9 * 86_400
    recent = await rig.call(CREATE, key="recent")
    rig.now += 2 * 86_400
    await rig.start(CREATE, retention={"audit_days": 10})  # it sweeps at its start, then each minute
    await rig.nodes[1].healthy()

    assert [each.trace_id for each in await rig.records()] == [recent.trace_id]
    with opened_store(rig.out) as (database, _):
        assert database.query("SELECT count(*) FROM gateway_state WHERE name LIKE 'claim:%'") == [(1,)]
    assert await rig.gateway.find_key(secret)


async def test_a_revocation_reaches_a_running_gateway(rig):
    gateway = await rig.start(GET)
    secret, key = create_key("alice", ["reader"], out=rig.out)
    assert (await gateway.find_key(secret)).caller().roles == ("reader",)
    assert await gateway.find_key(secret + "\ud800") is None
    revoke_keys(key.id, out=rig.out)
    await asyncio.sleep(0.55)
    assert (await gateway.find_key(secret)).lapsed()
    assert secret not in rig.stored_bytes()


@pytest.mark.parametrize("after", [False, True])
async def test_an_admission_whose_commit_is_in_doubt_holds_on_to_nothing(rig, after):
    gateway = await rig.start(CANCEL | {"cost": 1}, budgets={"user": {"cost_per_day": 1}})
    await gateway.approvals.decide((await rig.call(CANCEL, key="k")).approval_id, APPROVER, True)
    lose_a_commit(gateway, after=after)

    assert await rig.code(CANCEL, key="k") == "UPSTREAM_ERROR"
    assert rig.shop.arrivals == []
    assert await rig.code(CANCEL, key="k") == "OK"
    assert [(each.code, each.rule) for each in await rig.records(tool="order.cancel")][1:] == [
        ("UPSTREAM_ERROR", "store"),
        ("OK", None),
    ]


@pytest.mark.parametrize("after", [False, True])
async def test_a_settlement_whose_commit_is_in_doubt_is_applied_once(rig, after):
    gateway = await rig.start(CREATE, budgets={"user": {"tokens_per_day": 10_000}})
    rig.shop.reply = {"text": "word " * 600}
    rig.shop.open.clear()
    call = asyncio.create_task(rig.call(CREATE, key="k"))
    await until(lambda: rig.shop.arrivals)
    lose_a_commit(gateway, after=after)
    rig.shop.open.set()

    assert (await call).data == (await rig.call(CREATE, key="k")).data
    assert len(rig.shop.arrivals) == 1
    assert await rig.left("user", "tokens_per_day") == 10_000 - (await rig.records())[0].tokens


async def test_a_store_that_hangs_refuses_calls_and_gives_back_what_it_took_late(rig, monkeypatch):
    gateway = await rig.start(CREATE)
    await gateway.healthy()
    dialect, thaw = gateway.store._database.dialect, threading.Event()
    with monkeypatch.context() as frozen:
        begin = dialect.begin
        frozen.setattr(store_module, "_TIMEOUT_SECONDS", 0.05)
        frozen.setattr(dialect, "begin", lambda durable: thaw.wait(30) and begin(durable))
        assert await rig.code(CREATE, key="k") == "UPSTREAM_ERROR"
        assert not await gateway.healthy()
    thaw.set()
    while not await gateway.healthy():
        pass
    assert await rig.code(CREATE, key="k") == "OK"
    assert len(rig.shop.arrivals) == 1


async def test_a_store_that_fails_refuses_reads_too_and_their_records_follow(rig):
    await rig.start(GET)
    with opened_store(rig.out) as (database, _):
        database.query("ALTER TABLE gateway_state RENAME TO away")
        refusal = await rig.call(GET)
        database.query("ALTER TABLE away RENAME TO gateway_state")
    assert (refusal.code, refusal.retry_after_seconds, rig.shop.arrivals) == ("UPSTREAM_ERROR", 5, [])
    assert await rig.code(GET) == "OK"
    assert [each.rule for each in await rig.records()] == ["store", None]


def test_a_connection_that_the_server_dropped_is_replaced_unnoticed(tmp_path, postgres):
    with closing(Database(Workspace(tmp_path), postgres)) as database, psycopg.connect(postgres) as other:
        [(backend,)] = database.query("SELECT pg_backend_pid()")
        other.execute("SELECT pg_terminate_backend(%s, 5000)", [backend])
        with database.transaction() as tx:
            assert tx.get("anything", int) is None


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = Workspace(tmp_path).state() / "gateway.db"
    path.write_text("not a database" * 100, encoding="utf-8")
    with pytest.raises(StoreDown, match=r"gateway\.db.*not a database"):
        Database(Workspace(tmp_path), None).query("SELECT 1")
    assert path.read_text(encoding="utf-8") == "not a database" * 100


def test_the_embedded_store_lets_readers_work_beside_a_writer(tmp_path):
    with closing(Database(Workspace(tmp_path), None)) as database, database.transaction():
        reader = sqlite3.connect(tmp_path / ".state" / "gateway.db")
        assert reader.execute("PRAGMA journal_mode").fetchall() == [("wal",)]
        reader.close()


async def test_a_write_that_cannot_be_recorded_is_not_sent_and_holds_on_to_nothing(rig):
    await rig.start(CREATE)
    assert await rig.code(CREATE, key="k", origin=Origin(address="\ud800")) == "UPSTREAM_ERROR"
    assert rig.shop.arrivals == []
    assert await rig.code(CREATE, key="k") == "OK"


@pytest.mark.skipif(sys.platform == "win32", reason="an open file can't be deleted there")
@pytest.mark.parametrize("deleted", ["gateway.db", "*"])
async def test_a_gateway_does_not_go_on_with_a_database_that_was_deleted(local_rig, deleted):
    gateway = await local_rig.start(CREATE)
    secret, _ = create_key("alice", ["operator"], out=local_rig.out)
    for path in (local_rig.out / ".state").glob(deleted):
        path.unlink()
    assert await local_rig.code(CREATE, key="k") == "OK"
    assert await gateway.find_key(secret) is None
    assert [each.code for each in await local_rig.records()] == ["OK"]


@pytest.mark.parametrize("after", [False, True])
async def test_a_request_whose_commit_is_in_doubt_is_still_announced_once(rig, after):
    gateway, told = await rig.start(CANCEL), []
    gateway.hooks.on_approval_needed.append(lambda approval, url: told.append(approval.id))
    await gateway.healthy()
    lose_a_commit(gateway, after=after)
    lost, *repeats = [await rig.call(CANCEL, key="k") for _ in range(3)]
    assert (lost.code, told) == ("UPSTREAM_ERROR", [repeats[0].approval_id])
