"""Follows Jobs and Instances, and gives each a part for every attempt and rank that there is to measure."""

from itertools import pairwise
from typing import Any, NamedTuple

from sqlalchemy import bindparam
from sqlmodel import col, func, select

from ocean_monitor.lab import ledger
from ocean_monitor.tables import IdleRow, Outcome, PartRow, WorkloadRow
from ocean_monitor.usage import samples
from ocean_monitor.usage.sums import Sums
from ocean_shared.clock import now
from ocean_shared.contracts.workloads import Ending, Run, Status, Workload
from ocean_shared.store.transaction import Transaction

ATTEMPTS_KEPT_APART = 20
UNSETTLED = "unsettled"
"""Touched when a part needs settling."""
STARTED_ON = "started on "
"""Touched, with the node's name after it, when its agent should look for an attempt."""
_WITH_PARTS = (
    select(WorkloadRow, PartRow)
    .outerjoin(PartRow, col(PartRow.id) == WorkloadRow.id)
    .where(col(WorkloadRow.id) == bindparam("id"))
    .order_by(col(PartRow.attempt), col(PartRow.rank))
)


class Found(NamedTuple):
    row: WorkloadRow
    parts: list[PartRow]


def was_admitted(workload: Workload) -> bool:
    return bool(workload.admitted_at or workload.attempt > 1)


def stored(tx: Transaction, workload_id: str) -> Found | None:
    rows = tx.exec(_WITH_PARTS, params={"id": workload_id}).all()
    return Found(rows[0][0], [part for _, part in rows if part]) if rows else None


def load(tx: Transaction, workload_id: str) -> Found:
    found = stored(tx, workload_id)
    assert found, "a workload's row is never removed"
    return found


def follow_all(tx: Transaction, workloads: list[Workload]) -> None:
    for workload in filter(was_admitted, workloads):
        follow(tx, workload)


def follow(tx: Transaction, workload: Workload) -> None:
    if not (found := stored(tx, workload.id)):
        found = Found(WorkloadRow(**described(workload)), [])
        tx.add(found.row)
    with tx.no_autoflush:  # one write for each row, however often it changes here
        _follow(tx, *found, workload)


def _follow(tx: Transaction, row: WorkloadRow, parts: list[PartRow], workload: Workload) -> None:
    if row.version == workload.version or (row.deleted and row.ended_at):
        return
    row.simulated |= workload.simulated
    if workload.last_run:  # also from a late event, which may be the only one to tell of that attempt
        _end(tx, row, parts, workload.last_run)
    if workload.version > row.version:
        _update(tx, row, parts, workload)
    if row.deleted and row.ended_at:
        _forget(tx, row, parts)


def described(workload: Workload) -> dict[str, Any]:
    copied = {
        name: getattr(workload, name) for name in ("id", "kind", "name", "type", "demand", "gpu_fraction", "sweep")
    }
    return copied | {"owner_id": workload.owner.id, "owner_name": workload.owner.name}


def fold(tx: Transaction, row: WorkloadRow, parts: list[PartRow]) -> None:
    """Adds the oldest attempts to the next, so that one that restarts for ever has a bounded number of parts."""
    for rank in range(row.demand.ranks):
        own = [part for part in parts if part.rank == rank]
        for part, following in pairwise(own):
            if not part.settled or part.attempt > row.attempt - ATTEMPTS_KEPT_APART:
                break
            following.earlier = (part.earlier or Sums()) + part.sums(0) + (following.earlier or Sums())
            tx.delete(part)


def live_ids(tx: Transaction) -> list[str]:
    return list(tx.exec(select(WorkloadRow.id).where(col(WorkloadRow.ended_at).is_(None))))


def in_sweep(tx: Transaction, sweep: str, limit: int | None = None) -> list[str]:
    return list(tx.exec(select(WorkloadRow.id).where(WorkloadRow.sweep == sweep).limit(limit)))


def one_of_each_sweep(tx: Transaction) -> list[str]:
    of_sweeps = select(func.min(WorkloadRow.id)).where(col(WorkloadRow.sweep).is_not(None))
    return list(tx.exec(of_sweeps.group_by(col(WorkloadRow.sweep))))


def _update(tx: Transaction, row: WorkloadRow, parts: list[PartRow], workload: Workload) -> None:
    live, at = workload.status in (Status.STARTING, Status.RUNNING), now().timestamp()
    row.version, row.attempt, row.deleted = workload.version, workload.attempt, workload.deleted
    row.running, row.waiting = workload.status is Status.RUNNING, workload.status is Status.QUEUED
    row.gpu_fraction = workload.gpu_fraction if live else row.gpu_fraction
    for part in _parts(tx, row, parts, workload.attempt, workload.nodes) if live else []:
        if workload.started_at and not part.started_at:
            with ledger.entering(tx, row, part, at):
                part.started_at = workload.started_at.timestamp()
        if row.running and not part.tally:
            tx.touch(STARTED_ON + part.node)
    for part in parts:
        if not part.ended_at and not (live and part.attempt == workload.attempt):
            # It found no place, or word of its end was lost: it ran for as long as it was seen to.
            _close(tx, row, part, (part.tally and part.tally.at) or part.started_at or at)
    row.ended_at = None if live else max((part.ended_at or at for part in parts), default=at)


def _end(tx: Transaction, row: WorkloadRow, parts: list[PartRow], run: Run) -> None:
    if run.attempt <= row.attempt - ATTEMPTS_KEPT_APART:
        return
    succeeded, ended_at = run.ending is Ending.OWN and run.exit_code == 0, run.ended_at.timestamp()
    for part in _parts(tx, row, parts, run.attempt, run.nodes):
        if not part.outcome:
            totals = run.totals[part.rank] if part.rank < len(run.totals) else None
            with ledger.entering(tx, row, part, ended_at):
                part.ended_at = part.started_at and part.ended_at  # as far as its holding was entered
                part.started_at = run.started_at.timestamp() if run.started_at else None
                part.outcome = Outcome(succeeded=succeeded, out_of_memory=run.out_of_memory, totals=totals)
                _close(tx, row, part, ended_at)


def _close(tx: Transaction, row: WorkloadRow, part: PartRow, at: float) -> None:
    if part.started_at:
        ledger.enter_held(tx, row, max(part.started_at, part.ended_at or 0), at)
    part.ended_at, part.settled = at, False
    tx.touch(UNSETTLED)


def _parts(tx: Transaction, row: WorkloadRow, parts: list[PartRow], attempt: int, nodes: list[str]) -> list[PartRow]:
    if not (own := [part for part in parts if part.attempt == attempt]):
        own = [PartRow(id=row.id, attempt=attempt, rank=rank, node=node) for rank, node in enumerate(nodes)]
        tx.add_all(own)
        parts += own
    return own


def _forget(tx: Transaction, row: WorkloadRow, parts: list[PartRow]) -> None:
    """The row stays, so that a late event does not bring it back."""
    tx.flush()
    for gone in filter(None, (*parts, tx.get(IdleRow, row.id))):
        tx.delete(gone)
    samples.drop(tx, row)
    row.name, row.sweep, row.findings = "", None, None
