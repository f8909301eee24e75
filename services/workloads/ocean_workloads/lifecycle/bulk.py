"""Moves many Jobs of a sweep in one statement. Only those that no other service is following, so with no events."""

from typing import Any

import sqlalchemy as sa
from sqlmodel import col, select, update

from ocean_shared.clock import now
from ocean_shared.contracts.messages import Caller, GroupRef
from ocean_shared.contracts.workloads import Gate, Status
from ocean_shared.ids import new_id
from ocean_shared.store.functions import numbered
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import attempts, gates, queries
from ocean_workloads.tables import AwaitRow, SweepRow, WorkloadRow


def add(tx: Transaction, first: WorkloadRow, size: int) -> None:
    """The database copies the first Job's row, which is many times quicker than sending each."""
    tx.add(first)
    tx.flush()
    table = sa.inspect(WorkloadRow).local_table
    # One statement, as the driver would give up the interpreter's lock for each of many, and wait to get it back.
    others = numbered(tx.connection(), [new_id("job") for _ in range(1, size)])
    own = {"id": others.c.value, "index": others.c.number}
    copies = sa.select(*(own.get(column.name, column) for column in table.c)).join_from(table, others, sa.true())
    tx.connection().execute(sa.insert(WorkloadRow).from_select(table.c.keys(), copies.where(table.c.id == first.id)))


def cancel(tx: Transaction, sweep: SweepRow, reason: str, by: Caller | None = None) -> bool:
    """False if there was nothing left to cancel."""
    ended = {"status": Status.CANCELLED, "reason": reason, "gate": None, "ended_at": now(), "settled": True}
    cancelled = bool(_move(tx, sweep, queries.DORMANT, ended))
    # Last first, or cancelling each running Job would admit one that is about to be cancelled.
    for row in reversed(followed(tx, sweep)):
        cancelled |= attempts.stop(tx, row, reason, by)
    if cancelled:
        sweep.cancelled, sweep.reason = True, reason
    return cancelled


def change(tx: Transaction, sweep: SweepRow, values: dict[str, Any], by: Caller | None = None) -> None:
    """Those that failed or were cancelled too, for when they are run again."""
    _update(tx, sweep, queries.DORMANT | col(WorkloadRow.status).in_([Status.FAILED, Status.CANCELLED]), values)
    for row in followed(tx, sweep):
        if not row.status.ended:
            row.sqlmodel_update(values)
            attempts.announce(tx, row, "updated", by)


def tie(tx: Transaction, row: WorkloadRow, node: str) -> None:
    """Its Volume has been bound to a node, which the rest of its sweep need not find out one by one."""
    row.required_node = node
    if row.sweep:
        change(tx, tx.get_one(SweepRow, row.sweep), {"required_node": node})


def rerun_failed(tx: Transaction, sweep: SweepRow, group: GroupRef | None) -> int:
    restarts = WorkloadRow.restarts + sa.case((col(WorkloadRow.started_at).is_(None), 0), else_=1)
    again = attempts.FRESH | attempts.NEW_CHANCES | {"attempt": WorkloadRow.attempt + 1, "restarts": restarts}
    failed = (col(WorkloadRow.status) == Status.FAILED) & ~col(WorkloadRow.deleted)
    fenced = col(WorkloadRow.fenced).is_not(None)
    queued = again | {"status": Status.QUEUED, "group": group}
    return sum(
        _move(tx, sweep, failed & which, queued | {"gate": gate, "reason": gates.reason(gate)})
        for gate, which in ((Gate.FENCE, fenced), (Gate.SWEEP, ~fenced))
    )


def revive(tx: Transaction, sweep: SweepRow, group: GroupRef | None) -> None:
    """Undoes the cancelling of a sweep that had not begun."""
    again = attempts.FRESH | {"status": Status.QUEUED, "group": group}
    again |= {"attempt": WorkloadRow.attempt + 1, "cleared": WorkloadRow.attempt}
    for gate, held in ((Gate.HELD, True), (Gate.SWEEP, False)):
        which = _cancelled_with(sweep) & col(WorkloadRow.held).is_(held)
        _move(tx, sweep, which, again | {"gate": gate, "reason": gates.reason(gate)})
    sweep.cancelled = False


def restate(tx: Transaction, sweep: SweepRow, reason: str) -> None:
    """Why it is cancelled."""
    _update(tx, sweep, _cancelled_with(sweep), {"reason": reason})
    sweep.reason = reason


def delete(tx: Transaction, sweep: SweepRow, by: Caller) -> None:
    cancel(tx, sweep, "Deleted.", by)
    _update(tx, sweep, col(WorkloadRow.settled).is_(True), {"deleted": True})
    for row in followed(tx, sweep):
        attempts.delete(tx, row, by, with_sweep=True)


def followed(tx: Transaction, sweep: SweepRow) -> list[WorkloadRow]:
    unsettled = select(WorkloadRow).filter_by(settled=False, owner_id=sweep.owner_id, sweep=sweep.id)
    return sorted(tx.exec(unsettled.where(~queries.DORMANT)), key=lambda row: row.id)


def _cancelled_with(sweep: SweepRow) -> sa.ColumnElement[bool]:
    cancelled = (col(WorkloadRow.status) == Status.CANCELLED) & ~col(WorkloadRow.deleted)
    return cancelled & (col(WorkloadRow.reason) == sweep.reason)


def _move(tx: Transaction, sweep: SweepRow, which: sa.ColumnElement[bool], values: dict[str, Any]) -> int:
    """Other work may come after a single run."""
    awaited = select(WorkloadRow).filter_by(sweep=sweep.id).where(col(WorkloadRow.id).in_(select(AwaitRow.awaited)))
    attempts.moved(tx).update({row.id: row for row in tx.exec(awaited.where(which))})
    return _update(tx, sweep, which, values)


def _update(tx: Transaction, sweep: SweepRow, which: sa.ColumnElement[bool], values: dict[str, Any]) -> int:
    statement = update(WorkloadRow).filter_by(sweep=sweep.id).where(which)
    return tx.exec(statement.values(**values, version=WorkloadRow.version + 1)).rowcount
