"""Ends the work of someone who has lost the right to it."""

import sqlalchemy as sa
from sqlmodel import select

from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import attempts, bulk, dependencies
from ocean_workloads.lifecycle.queries import LIVE
from ocean_workloads.tables import SweepRow, WorkloadRow


def end_all(tx: Transaction, which: sa.ColumnElement[bool], reason: str) -> None:
    """A sweep goes whole: its Jobs have one owner, and the same Volumes."""
    for workload in tx.exec(select(WorkloadRow).where(LIVE, which).filter_by(sweep=None)).all():
        attempts.stop(tx, workload, reason)
    for sweep_id in tx.exec(select(WorkloadRow.sweep).where(LIVE, which).distinct()).all():
        if sweep_id and bulk.cancel(tx, sweep := tx.get_one(SweepRow, sweep_id), reason):
            dependencies.refresh(tx, sweep, "updated")
