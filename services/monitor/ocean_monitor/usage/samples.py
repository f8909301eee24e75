"""Stores samples, and keeps them within bounds: for each workload, and in total."""

from collections.abc import Sequence
from dataclasses import asdict

import sqlalchemy as sa
from sqlmodel import col, delete, func, select

from ocean_monitor.tables import SampleRow, WorkloadRow
from ocean_monitor.usage.stretches import Stretch, thinned
from ocean_shared.store.functions import as_json
from ocean_shared.store.transaction import Transaction

MAX_PER_RANK = 900
NEWEST_UNTHINNED = 360
OLDER_THINNED_TO = 360
SHRINK_AFTER = 7 * 86400
SHRUNK_TO = 60
DROP_AFTER = 90 * 86400
_WORKLOADS_AT_ONCE = 100
_HAS_SAMPLES = sa.text("samples > 0")  # as the index has it


def load(tx: Transaction, workload_id: str, rank: int, *where: sa.ColumnElement[bool]) -> list[Stretch]:
    table = sa.inspect(SampleRow).local_table
    query = sa.select(*(table.c[name] for name in Stretch.__slots__)).filter_by(id=workload_id, rank=rank)
    return [Stretch(*row) for row in tx.connection().execute(query.where(*where).order_by(table.c.end))]


def add(tx: Transaction, new: Sequence[tuple[WorkloadRow, int, Stretch]]) -> None:
    _insert(tx, new)
    for row in {row.id: row for row, _, _ in new}.values():
        if row.samples > MAX_PER_RANK * row.demand.ranks:
            _thin(tx, row, OLDER_THINNED_TO, NEWEST_UNTHINNED)


def drop(tx: Transaction, row: WorkloadRow) -> None:
    if row.samples:
        tx.connection().execute(delete(SampleRow).where(col(SampleRow.id) == row.id))
        row.samples = 0


def prune(tx: Transaction, now: float, most: int) -> bool:
    """A share of what is to do, so that readings are stored in between. False when nothing was."""
    ended_at = col(WorkloadRow.ended_at)
    oldest = select(WorkloadRow).where(_HAS_SAMPLES, ended_at.is_not(None)).order_by(ended_at).limit(_WORKLOADS_AT_ONCE)
    excess = (tx.exec(select(func.sum(WorkloadRow.samples)).where(_HAS_SAMPLES)).one() or 0) - most
    changed = False
    for row in tx.exec(oldest).all():
        if excess > 0 or (row.ended_at or now) < now - DROP_AFTER:
            excess, changed = excess - row.samples, True
            drop(tx, row)
    long_ended = oldest.where(ended_at < now - SHRINK_AFTER, WorkloadRow.samples > SHRUNK_TO * _ranks())
    for row in tx.exec(long_ended.limit(_WORKLOADS_AT_ONCE // 10)).all():
        changed = True
        _thin(tx, row, SHRUNK_TO, 0)
    return changed


def _ranks() -> sa.ColumnElement[int]:
    ranks: sa.ColumnElement[int] = as_json(WorkloadRow.demand)["ranks"].as_integer()
    return ranks


def _thin(tx: Transaction, row: WorkloadRow, older: int, newest: int) -> None:
    kept = []
    for rank in range(row.demand.ranks):
        stretches = load(tx, row.id, rank)
        cut = max(0, len(stretches) - newest)
        kept += [(row, rank, each) for each in (*thinned(stretches[:cut], older), *stretches[cut:])]
    drop(tx, row)
    _insert(tx, kept)


def _insert(tx: Transaction, new: Sequence[tuple[WorkloadRow, int, Stretch]]) -> None:
    if new:
        rows = [{"id": row.id, "rank": rank, **asdict(stretch)} for row, rank, stretch in new]
        tx.connection().execute(sa.insert(SampleRow), rows)
    for row, _, _ in new:
        row.samples += 1
