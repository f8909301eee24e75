"""What runs, with its latest readings."""

from collections.abc import Callable
from datetime import UTC, datetime
from statistics import fmean

from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from ocean_monitor.tables import PartRow, WorkloadRow
from ocean_monitor.usage import following
from ocean_monitor.usage.judging import Judge, latest_run
from ocean_shared.clock import now
from ocean_shared.contracts.efficiency import Activity, TopFilter
from ocean_shared.contracts.messages import Access, Caller, Page
from ocean_shared.contracts.readings import Metric
from ocean_shared.store.queries import matching, page
from ocean_shared.store.transaction import Transaction


def running() -> SelectOfScalar[WorkloadRow]:
    return select(WorkloadRow).where(
        col(WorkloadRow.ended_at).is_(None), WorkloadRow.running, ~col(WorkloadRow.deleted)
    )


def latest(part: PartRow, at: float, gap_seconds: float) -> dict[str, float]:
    """Nothing, once its readings have stopped coming."""
    return part.tally.latest if part.tally and part.tally.at and at - part.tally.at <= gap_seconds else {}


def list_activity(
    judge: Judge, gap_seconds: float, tx: Transaction, caller: Caller, wanted: TopFilter
) -> Page[Activity]:
    if wanted.all:
        Access.ADMIN.require(caller)
    query = matching(running(), owner_id=None if wanted.all else caller.id)
    return page(tx, query, wanted, lambda row: _view(tx, row, judge, gap_seconds))


def _view(tx: Transaction, row: WorkloadRow, judge: Judge, gap_seconds: float) -> Activity:
    run, at = latest_run(following.load(tx, row.id).parts), now().timestamp()
    values = [each for part in run for each in latest(part, at, gap_seconds).items()]
    tallies = [part.tally for part in run if part.tally]
    measured_at = max((tally.at or 0 for tally in tallies), default=None)

    def figure(metric: Metric, combine: Callable[[list[float]], float] = sum) -> float | None:
        """Part of a sum would pass for the whole."""
        found = [value for key, value in values if key.partition(":")[0] == metric]
        expected = len(run) * (row.demand.gpus if metric.startswith("gpu") else 1)
        return combine(found) if found and len(found) >= expected else None

    return Activity(
        id=row.id,
        kind=row.kind,
        name=row.name,
        owner=row.owner,
        nodes=[part.node for part in run],
        demand=row.demand,
        started_at=datetime.fromtimestamp(min((part.started_at or at for part in run), default=at), UTC),
        measured_at=datetime.fromtimestamp(measured_at, UTC) if measured_at else None,
        cpus=figure(Metric.CPU),
        memory_bytes=_whole(figure(Metric.MEMORY)),
        gpu_use=figure(Metric.GPU_USE, fmean),
        gpu_memory_bytes=_whole(figure(Metric.GPU_MEMORY)),
        watts=figure(Metric.GPU_POWER),
        simulated=row.simulated or any(gpu.simulated for tally in tallies for gpu in tally.gpus),
        findings=[finding.code for finding in judge.current(tx, row, run, at)],
    )


def _whole(value: float | None) -> int | None:
    return None if value is None else round(value)
