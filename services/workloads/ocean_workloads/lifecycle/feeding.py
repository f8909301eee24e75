"""Lets a sweep's Jobs into the queue a few at a time, so that its size costs the rest of Ocean nothing."""

from sqlalchemy import bindparam
from sqlmodel import col, func, select
from sqlmodel.sql.expression import SelectOfScalar

from ocean_shared.clock import now
from ocean_shared.contracts.messages import Caller, Page, Person
from ocean_shared.contracts.sweeps import SWEEP, Backlog, SweepState, SweepStatus
from ocean_shared.contracts.workloads import Gate, Status
from ocean_shared.store.queries import count
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import attempts, gates, views
from ocean_workloads.tables import SweepRow, WorkloadRow

WINDOW = 32
"""How many of a sweep's Jobs wait in the quota service's queue."""
_LIVE = [status for status in Status if not status.ended]
_TALLY = select(WorkloadRow.status, func.count()).filter_by(sweep=bindparam("sweep"), deleted=False).group_by("status")


def refresh(tx: Transaction, sweep: SweepRow, verb: str | None = None, by: Caller | None = None) -> None:
    """Brings its queued Jobs and its status in line with its state. With a verb, it is announced in any case."""
    awaiting = bool(sweep.after) and gates.awaits_any(tx, sweep.id)
    _feed(tx, sweep, 0 if sweep.held or awaiting else 1 if sweep.on_trial else sweep.max_running)
    status, reason = _standing(tx, sweep, awaiting)
    if (status, reason) != (sweep.status, sweep.reason):
        ends = status is SweepStatus.ENDED and not sweep.ended_at
        verb = "ended" if ends else verb or ("halted" if sweep.halted and status is SweepStatus.HELD else "updated")
        sweep.status, sweep.reason = status, reason
        sweep.ended_at = (sweep.ended_at or now()) if status is SweepStatus.ENDED else None
    if verb:
        announce(tx, sweep, verb, by)


def announce(tx: Transaction, sweep: SweepRow, verb: str, by: Caller | None) -> None:
    sweep.version += 1
    tx.emit(SWEEP, verb, state(tx, sweep), by)


def state(tx: Transaction, sweep: SweepRow) -> SweepState:
    return SweepState(**vars(sweep), owner=Person(id=sweep.owner_id, name=sweep.owner_name), jobs=_tally(tx, sweep.id))


def _tally(tx: Transaction, sweep_id: str) -> dict[Status, int]:
    tx.flush()
    return {Status(status): jobs for status, jobs in tx.connection().execute(_TALLY, {"sweep": sweep_id})}


def backlog_ids(sweep_id: str) -> SelectOfScalar[str]:
    return select(WorkloadRow.id).filter_by(sweep=sweep_id, status=Status.QUEUED, gate=Gate.SWEEP)


def backlogs(tx: Transaction, after: str | None, limit: int) -> Page[Backlog]:
    """Not of a sweep on trial, as nobody knows whether its other runs will start."""
    active = select(SweepRow.id, SweepRow.max_running).filter_by(status=SweepStatus.ACTIVE)
    sweeps = tx.exec(active.where(SweepRow.id > (after or "")).order_by(SweepRow.id).limit(limit)).all()
    items = [
        Backlog(
            next=views.workload(tx.get_one(WorkloadRow, first[1])),
            count=count(tx, backlog_ids(sweep_id)),
            max_running=max_running,
        )
        for sweep_id, max_running in sweeps
        for first in _next_up(tx, sweep_id, 1)
    ]
    return Page(items=items, next=sweeps[-1][0] if len(sweeps) == limit else None)


def _feed(tx: Transaction, sweep: SweepRow, cap: int | None) -> None:
    """The first few by priority are in the queue, and no others."""
    of_sweep = select(WorkloadRow.priority, WorkloadRow.id).filter_by(sweep=sweep.id)
    room = WINDOW
    if cap is not None:
        started = select(WorkloadRow.id).where(col(WorkloadRow.status).in_([Status.STARTING, Status.RUNNING]))
        room = max(0, min(room, cap - count(tx, started.filter_by(sweep=sweep.id))))
    in_queue = {(-priority, id) for priority, id in tx.exec(of_sweep.filter_by(status=Status.QUEUED, gate=None))}
    wanted = sorted([*in_queue, *_next_up(tx, sweep.id, room)])[:room]
    for turn in sorted(in_queue.symmetric_difference(wanted)):
        row = tx.get_one(WorkloadRow, turn[1])
        row.gate = Gate.SWEEP if turn in in_queue else None
        row.reason = gates.reason(row.gate)
        attempts.announce(tx, row, "updated" if row.version else "submitted")


def _next_up(tx: Transaction, sweep_id: str, most: int) -> list[tuple[int, str]]:
    """One priority at a time, as the index then gives them in order with no sort."""
    backlog = backlog_ids(sweep_id)
    highest = backlog.with_only_columns(func.max(WorkloadRow.priority))
    found: list[tuple[int, str]] = []
    priority = tx.scalar(highest) if most else None
    while priority is not None:
        ids = tx.exec(backlog.filter_by(priority=priority).order_by(WorkloadRow.id).limit(most - len(found)))
        found += [(-priority, id) for id in ids]
        priority = tx.scalar(highest.where(col(WorkloadRow.priority) < priority)) if len(found) < most else None
    return found


def _standing(tx: Transaction, sweep: SweepRow, awaiting: bool) -> tuple[SweepStatus, str]:
    live = select(WorkloadRow.id).filter_by(sweep=sweep.id).where(col(WorkloadRow.status).in_(_LIVE))
    if not tx.exec(live.limit(1)).first():
        return SweepStatus.ENDED, sweep.reason if sweep.cancelled else ""
    if sweep.cancelled:
        return SweepStatus.ACTIVE, sweep.reason
    if sweep.halted:
        return SweepStatus.HELD, (
            "The sweep's canary did not succeed, so its other runs are held. "
            "See its output, then `ocean sweep rerun-failed`, `release` or `cancel`."
        )
    if sweep.held:
        return SweepStatus.HELD, "The sweep is held until it is released: `ocean sweep release`."
    if awaiting:
        return SweepStatus.WAITING, "The sweep waits for the work that it comes after to succeed."
    if sweep.on_trial:
        return SweepStatus.WAITING, "The sweep's canary runs first, and the others once it has succeeded."
    return SweepStatus.ACTIVE, f"The sweep runs {sweep.max_running} at a time." if sweep.max_running else ""
