"""How much work one user may have waiting or running."""

from sqlalchemy import bindparam
from sqlmodel import col, func, select

from ocean_shared.problems import conflict
from ocean_shared.store.queries import count
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import queries
from ocean_workloads.tables import SweepRow, WorkloadRow

MAX_LIVE_JOBS = 5000
MAX_LIVE_SWEEPS = 100
MAX_LIVE_RUNS = 50_000
_UNSETTLED = (
    select(func.count())
    .where(col(WorkloadRow.settled).is_(False), col(WorkloadRow.sweep).is_(None))
    .where(WorkloadRow.owner_id == bindparam("owner_id"))
)


def require_for_job(tx: Transaction, owner_id: str) -> None:
    """Far from the limit, an index alone answers, and the Jobs of one batch need not be written one by one."""
    unsettled = tx.connection().scalar(_UNSETTLED, {"owner_id": owner_id}) or 0
    if unsettled + len(tx.new) + len(tx.dirty) < MAX_LIVE_JOBS:
        return
    if count(tx, select(WorkloadRow.id).where(queries.LIVE).filter_by(owner_id=owner_id, sweep=None)) >= MAX_LIVE_JOBS:
        raise conflict("too_many_jobs", f"You may have {MAX_LIVE_JOBS} Jobs waiting or running. Let some end first.")


def require_for_sweep(tx: Transaction, owner_id: str, runs: int) -> None:
    sizes = tx.exec(select(SweepRow.size).filter_by(owner_id=owner_id, ended_at=None)).all()
    if len(sizes) >= MAX_LIVE_SWEEPS or sum(sizes) + runs > MAX_LIVE_RUNS:
        detail = f"You may have {MAX_LIVE_SWEEPS} sweeps going, with {MAX_LIVE_RUNS} runs in all. Let some end first."
        raise conflict("too_many_jobs", detail)
