"""What a list of Jobs costs does not grow with the runs of its owner's past sweeps."""

import pytest
import sqlalchemy as sa

from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.workloads import JobFilter
from ocean_workloads.lifecycle import queries
from ocean_workloads.tables import WorkloadRow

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
