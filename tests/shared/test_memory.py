"""What a database remembers is never older than its last commit, and never what was not committed."""

import asyncio
import threading

import pytest
import sqlalchemy as sa
from sqlmodel import select

from ocean_quota.tables import GroupRow, MemberRow
from ocean_shared.settings import ServiceSettings
from ocean_shared.store import memory
from ocean_shared.store.database import Database
from tests.lab.stores import migrations_of


@pytest.fixture
def db(store, tmp_path):
    database = Database("quota", ServiceSettings(data=tmp_path, nats_url="", nats_password=""), migrations_of("quota"))
    database.folder.mkdir()
    while not database.backend.try_lease():
        pass
    database.open()
    yield database
    database.close()


def put(tx, name, id="g"):
    tx.merge(GroupRow(id=id, version=1, name=name, gpus=None, deleted=False))


def name_of(tx, id):
    row = tx.get(GroupRow, id)
    return row and row.name


async def test_a_query_runs_again_only_after_a_write_to_a_table_that_it_read(db):
    runs = []

    def groups_of(tx, user):
        runs.append(user)
        theirs = select(MemberRow.group_id).filter_by(user_id=user)
        return tuple(tx.exec(select(GroupRow.name).where(GroupRow.id.in_(theirs))))

    assert await db.recall(groups_of, "u") == await db.recall(groups_of, "u") == ()
    await db.write(lambda tx: tx.execute(sa.text("DELETE FROM durations")))
    assert await db.read(lambda tx: tx.recall(groups_of, "u")) == ()
    assert runs == ["u"]

    await db.write(put, "vision")
    assert await db.recall(groups_of, "u") == ()
    await db.write(lambda tx: tx.add(MemberRow(group_id="g", user_id="u")))
    assert await db.recall(groups_of, "u") == ("vision",)
    await db.write(lambda tx: tx.connection().execute(sa.update(GroupRow).values(name="speech")))
    assert await db.recall(groups_of, "u") == ("speech",)


async def test_a_transaction_sees_its_own_change_and_nobody_sees_one_that_failed(db):
    await db.write(put, "old")
    assert await db.recall(name_of, "g") == "old"

    def change_and_fail(tx):
        row = tx.get(GroupRow, "g")
        row.name = "new"
        raise RuntimeError(tx.recall(name_of, "g"))

    with pytest.raises(RuntimeError, match="new"):
        await db.write(change_and_fail)
    assert await db.recall(name_of, "g") == "old"


async def test_an_answer_rests_also_on_rows_held_already_and_on_answers_that_it_recalled(db):
    def shouted(tx):
        return tx.recall(name_of, "g").upper()

    await db.write(put, "old")
    await db.read(lambda tx: (tx.get(GroupRow, "g"), tx.recall(name_of, "g")))
    assert await db.recall(shouted) == "OLD"

    await db.write(put, "new")
    assert await db.recall(shouted) == "NEW"


async def test_what_was_read_beside_a_write_is_not_remembered_past_it(db):
    has_read, has_written = threading.Event(), threading.Event()

    def slow_name(tx):
        name = name_of(tx, "g")
        has_read.set()
        has_written.wait()
        return name

    await db.write(put, "old")
    reading = asyncio.create_task(db.recall(slow_name))
    await asyncio.to_thread(has_read.wait)
    await db.write(put, "new")
    has_written.set()

    assert await reading == "old"
    assert await db.recall(slow_name) == "new"


async def test_it_keeps_a_bounded_number_of_answers(db, monkeypatch):
    monkeypatch.setattr(memory, "MAX_ANSWERS", 3)
    runs = []

    def noted(tx, key):
        runs.append(key)

    for key in (1, 2, 3, 1, 4, 1):
        await db.recall(noted, key)
    assert runs == [1, 2, 3, 4, 1]


async def test_rows_loaded_together_are_found_and_one_that_was_absent_once_it_is_added(db):
    await db.write(put, "there", "a")

    def look(tx):
        tx.load(GroupRow, ["a", "b", "c"])
        before = [name_of(tx, id) for id in "abc"]
        tx.add(GroupRow(id="b", version=1, name="added", gpus=None, deleted=False))
        put(tx, "merged", "c")
        return before, [name_of(tx, id) for id in "abc"]

    assert await db.write(look) == (["there", None, None], ["there", "added", "merged"])
