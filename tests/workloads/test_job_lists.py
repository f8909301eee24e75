"""Lists of Jobs give what was asked for, at a cost that does not grow with their owner's past."""

from itertools import product

import pytest
import sqlalchemy as sa

from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.sweeps import SweepFilter, SweepStatus
from ocean_shared.contracts.workloads import Demand, Gate, JobFilter, Kind, Status
from ocean_workloads.lifecycle import queries
from ocean_workloads.tables import SweepRow, WorkloadRow
from tests.lab.stores import database_of

SWEEP = "swp-" + "0" * 18
IN_ORDER = "ix_workloads_in_order (sweep=? AND kind=? AND owner_id=?)"


@pytest.mark.parametrize(
    ("wanted", "steps"),
    [
        ({"active": True}, ["ix_workloads_unsettled (settled=? AND owner_id=?)"]),
        ({"active": True, "in_sweep": False}, ["ix_workloads_unsettled (settled=? AND owner_id=? AND sweep=?)"]),
        ({"in_sweep": False}, [IN_ORDER]),
        ({"in_sweep": False, "status": "succeeded"}, ["ix_workloads_ended (owner_id=? AND kind=? AND status=?)"]),
        ({"status": "failed", "all": True}, ["ix_workloads_by_status (kind=? AND status=?)"]),
        ({"sweep": SWEEP}, [IN_ORDER]),
        ({"sweep": SWEEP, "all": True}, [IN_ORDER]),
        ({"sweep": SWEEP, "status": "succeeded"}, [IN_ORDER]),
        ({"gate": "held"}, ["ix_workloads_unsettled (settled=? AND owner_id=?)"]),
    ],
)
def test_a_list_is_read_in_order_from_a_narrow_index(wanted, steps):
    engine = sa.create_engine("sqlite://")
    WorkloadRow.metadata.create_all(engine)
    caller = Caller(id="me", approved=True, admin=True)
    query = queries.listed_jobs(caller, JobFilter(**wanted)).order_by(WorkloadRow.id.desc())

    with engine.connect() as connection:
        sql = query.compile(engine, compile_kwargs={"literal_binds": True})
        plan = str([row.detail for row in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}")])
    engine.dispose()

    assert all(step in plan for step in steps), plan
    assert not any(walk in plan for walk in ("SCAN", "TEMP B-TREE", "by_owner (owner_id=? AND kind=?)")), plan


def a_workload(number, kind, owner, status, sweep):
    return WorkloadRow(
        **dict.fromkeys(["owner_name", "name", "type", "image"], "x"),
        id=str(number),
        kind=kind,
        owner_id=owner,
        status=status,
        sweep=sweep,
        demand=Demand(cpus=1, memory=1 << 20, gpus=0),
        volumes=[],
        volume_ids=[],
        env={},
        gate=Gate.HELD if number % 2 else None,
        settled=status.ended,
    )


def a_sweep(id, owner, status):
    return SweepRow(
        **dict.fromkeys(["owner_name", "name", "type", "command"], "x"),
        **dict.fromkeys(["canary", "on_trial", "held"], False),
        id=id,
        owner_id=owner,
        status=status,
        env={},
        size=1,
        after=[],
        priority=0,
    )


async def test_whichever_index_is_read_each_mix_of_filters_gives_what_it_says(store, tmp_path):
    me, either = Caller(id="me", approved=True, admin=True), (None, True, False)
    places = [("me", None), ("me", SWEEP), ("other", None), ("other", "swp-other")]
    mixes = product(Kind, places, Status, range(2))
    rows = [a_workload(n, kind, owner, status, sweep) for n, (kind, (owner, sweep), status, _) in enumerate(mixes)]
    sweeps = [a_sweep(f"{owner}-{status}", owner, status) for owner in ("me", "other") for status in SweepStatus]
    sweeps.append(a_sweep(SWEEP, "me", SweepStatus.ACTIVE))

    def found(tx, query):
        return {row.id for row in tx.exec(query)}

    def check(tx):
        tx.add_all([*rows, *sweeps])
        statuses = (None, Status.QUEUED, Status.RUNNING, Status.FAILED)
        for all, status, active, in_sweep, sweep, gate in product(
            (False, True), statuses, either, either, (None, SWEEP), (None, Gate.HELD)
        ):
            wanted = JobFilter(all=all, status=status, active=active, in_sweep=in_sweep, sweep=sweep, gate=gate)
            assert found(tx, queries.listed_jobs(me, wanted)) == {
                row.id
                for row in rows
                if row.kind is Kind.JOB and (all or row.owner_id == "me")
                if status in (None, row.status) and active in (None, not row.status.ended)
                if in_sweep in (None, bool(row.sweep)) and sweep in (None, row.sweep)
                if not gate or (row.gate, row.status) == (gate, Status.QUEUED)
            }, wanted
        for all, status, active in product((False, True), (None, *SweepStatus), either):
            assert found(tx, queries.listed_sweeps(me, SweepFilter(all=all, status=status, active=active))) == {
                row.id
                for row in sweeps
                if (all or row.owner_id == "me") and status in (None, row.status)
                if active in (None, row.status is not SweepStatus.ENDED)
            }

    db = database_of("workloads", tmp_path)
    db.open()
    await db.write(check)
    db.close()
