"""A Job's output is asked for from its admission on, when the runtime has never heard of it."""

import asyncio

import pytest

from ocean_shared.contracts.logs import SpoolQuery
from ocean_shared.contracts.quota import Placement
from ocean_shared.contracts.workloads import Demand, Kind, Status
from ocean_shared.keyed import Signals
from ocean_workloads.lifecycle import attempts, output
from ocean_workloads.runtimes.port import Attempt, Cause, Ended, Output, Running, Starting
from ocean_workloads.tables import WorkloadRow
from tests.lab.stores import database_of

ATTEMPT, QUERY = Attempt("job", 1, 0), SpoolQuery(id="job", attempt=1, rank=0, offset=0)


class Runtime:
    """As the real ones, it takes an attempt that it does not know for one that is gone."""

    def __init__(self):
        self.seen, self.asked = {}, asyncio.Queue()

    def attempts(self):
        self.asked.put_nowait(None)
        return self.seen

    async def observe(self, attempt):
        return self.seen[attempt]

    async def read_output(self, attempt, offset, most, wait):
        return Output(b"hello") if self.seen.get(attempt) == Running() else Output(b"", final=True, lost=True)


def admit(tx):
    fields = dict.fromkeys(["owner_id", "owner_name", "name", "type", "image"], "") | {"volumes": [], "volume_ids": []}
    tx.add(row := WorkloadRow(id="job", kind=Kind.JOB, demand=Demand(cpus=1, memory="1Gi", gpus=0), env={}, **fields))
    attempts.admit(tx, row, [Placement(node="node")])


@pytest.fixture
async def db(store, tmp_path):
    db = database_of("workloads", tmp_path)
    db.open()
    await db.write(admit)
    yield db
    db.close()


async def test_the_answer_waits_for_the_start(db):
    runtime, moved = Runtime(), Signals()
    reading = asyncio.create_task(output.read(db, runtime, moved, QUERY))

    for seen in (Starting(""), Running()):
        await runtime.asked.get()
        assert not reading.done()
        runtime.seen[ATTEMPT] = seen
        moved.send("job")

    assert (await reading).data == b"hello"


@pytest.mark.parametrize(
    ("seen", "gone"),
    [({}, False), ({ATTEMPT: Ended(Cause.CANNOT_START)}, False), ({ATTEMPT: Ended(Cause.EXITED, 0)}, True)],
)
async def test_with_no_ending_stored_only_an_exit_ends_the_output_and_a_loss_is_told(db, monkeypatch, seen, gone):
    monkeypatch.setattr(output, "WAIT_SECONDS", 0)
    runtime = Runtime()
    runtime.seen = seen

    spooled = await output.read(db, runtime, Signals(), QUERY)

    assert (spooled.data, spooled.final, spooled.lost) == (b"", gone, gone)


async def test_what_ends_before_its_start_has_no_output_and_lost_none(db):
    runtime, moved = Runtime(), Signals()
    reading = asyncio.create_task(output.read(db, runtime, moved, QUERY))
    await runtime.asked.get()

    await db.write(lambda tx: setattr(tx.get_one(WorkloadRow, "job"), "status", Status.CANCELLED))
    moved.send("job")

    spooled = await reading
    assert (spooled.data, spooled.final, spooled.lost) == (b"", True, False)
