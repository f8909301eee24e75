"""Shows the monitor's warnings of idle Instances, and stops those whose warning has stood its time.

An event only makes this ask the monitor, as a late one would stop an Instance that was kept meanwhile.
"""

import asyncio
from collections.abc import Sequence

from sqlmodel import select

from ocean_shared.clock import now
from ocean_shared.contracts.efficiency import IDLE, LIFT_IDLENESS, SYNC_IDLENESS, Idleness
from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.quota import Eviction
from ocean_shared.contracts.workloads import Ending, Kind, Status, Workload
from ocean_shared.resync import RESYNC_SECONDS
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import attempts, rules, views
from ocean_workloads.tables import WorkloadRow


def serve(service: Service) -> None:
    bus, db = service.bus, service.db

    async def look_at(*instance_ids: str) -> None:
        heard = [each async for batch in bus.ask_about(SYNC_IDLENESS, instance_ids) for each in batch]
        for instance_id, seconds in (await db.write(follow_all, instance_ids, heard)).items():
            asyncio.get_running_loop().call_later(seconds, workers.wake, instance_id)

    async def hear(idleness: Idleness) -> None:
        workers.wake(idleness.id)

    async def catch_up() -> None:
        """Not a resync: work must go on while the monitor is down."""
        while True:
            if instance_ids := await db.read(_holding_gpus):
                await look_at(*instance_ids)
            await asyncio.sleep(RESYNC_SECONDS)

    workers = service.workers(look_at)
    bus.consume(IDLE, hear)
    service.writes(LIFT_IDLENESS, lift)
    service.runs(catch_up)


def follow_all(tx: Transaction, asked: Sequence[str], heard: list[Idleness]) -> dict[str, float]:
    """Gives those that are due but for a warning that was shown late, each with the seconds that it has left."""
    known, left = {each.id: each for each in heard}, {}
    for row in filter(None, (tx.get(WorkloadRow, instance_id) for instance_id in asked)):
        if not _take(tx, row, idleness := known.get(row.id)) or not (idleness and idleness.due):
            continue
        if (warning := row.idle_warning) and warning.at > now():
            left[row.id] = (warning.at - now()).total_seconds()
        elif warning:
            reason = f"{warning.reason} Its Volumes and its port are kept. Start it again when you need it."
            grace = rules.GRACE_SECONDS[Kind.INSTANCE]
            attempts.evict(tx, row, Eviction(ending=Ending.IDLE, reason=reason, grace_seconds=grace))
    return left


def lift(tx: Transaction, caller: Caller, idleness: Idleness) -> Workload:
    _take(tx, row := tx.get_one(WorkloadRow, idleness.id), idleness)
    return views.workload(row)


def _take(tx: Transaction, row: WorkloadRow, idleness: Idleness | None) -> bool:
    """False if a later word was taken before."""
    before, shown = row.idleness, row.idle_warning
    if idleness and before and idleness.version < before.version:
        return False
    if idleness and idleness.warned_at and idleness.stops_at:
        same = before and before.warned_at == idleness.warned_at
        stops_at = before.stops_at if before and same else now() + (idleness.stops_at - idleness.warned_at)
        idleness = idleness.model_copy(update={"stops_at": stops_at})
    row.idleness = idleness
    if row.idle_warning != shown:
        attempts.announce(tx, row, "updated")
    return True


def _holding_gpus(tx: Transaction) -> list[str]:
    running = select(WorkloadRow).filter_by(kind=Kind.INSTANCE, status=Status.RUNNING)
    return [row.id for row in tx.exec(running) if row.demand.gpus]
