"""Stores an agent's readings."""

from collections import defaultdict

import sqlalchemy as sa
from sqlmodel import col, select

from ocean_monitor.lab import ledger
from ocean_monitor.tables import PartRow, WorkloadRow
from ocean_monitor.usage import samples
from ocean_monitor.usage.following import UNSETTLED
from ocean_monitor.usage.tally import Tally
from ocean_shared.contracts.messages import Person
from ocean_shared.contracts.readings import Reading
from ocean_shared.store.transaction import Transaction


def unheard_of(tx: Transaction, readings: list[Reading]) -> list[str]:
    """The workloads whose readings were quicker than their events."""
    attempts = {reading.workload: reading.attempt for reading in sorted(readings, key=lambda each: each.attempt)}
    known = select(WorkloadRow.id, WorkloadRow.attempt, WorkloadRow.waiting).where(col(WorkloadRow.id).in_(attempts))
    admitted = {workload_id: attempt - waiting for workload_id, attempt, waiting in tx.exec(known)}
    return [workload_id for workload_id, attempt in attempts.items() if attempt > admitted.get(workload_id, 0)]


def record(tx: Transaction, readings: list[Reading], gap_seconds: float) -> list[Person]:
    """The owners who have news."""
    by_part = defaultdict(list)
    for reading in sorted(readings, key=lambda each: each.at):
        by_part[reading.workload, reading.attempt, reading.rank].append(reading)
    query = select(WorkloadRow, PartRow).where(
        PartRow.id == WorkloadRow.id,
        col(PartRow.id).in_({workload_id for workload_id, _, _ in by_part}),
        sa.tuple_(col(PartRow.attempt), col(PartRow.rank)).in_({(attempt, rank) for _, attempt, rank in by_part}),
    )
    new, owners = [], []
    for row, part in tx.exec(query).all():
        own = by_part.get((part.id, part.attempt, part.rank), [])
        tally = part.tally.model_copy(deep=True) if part.tally else Tally()
        stretches = [tally.take(reading, row.demand.gpus, gap_seconds) for reading in own]
        if not own or (part.tally and (tally.at, tally.peaks) == (part.tally.at, part.tally.peaks)):
            continue
        with ledger.entering(tx, row, part, own[-1].at):
            part.tally, part.settled = tally, False
        new += [(row, part.rank, stretch) for stretch in stretches if stretch]
        owners.append(row.owner)
        if part.ended_at:
            tx.touch(UNSETTLED)
    samples.add(tx, new)
    return owners
